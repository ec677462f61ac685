//! Dog Rush for one child.

use engine::journal::Entrant;
use engine::tracking::Hand;
use household::class::Report;
use household::history::History;

use super::*;

fn alone(name: &str, leads: u8) -> Options<DogRush> {
    let players = vec![Entrant::new(name, seat(ANA))];
    Options::new(Setup { seed: 1, variant: dog_rush::solo::variant(leads), ..Setup::new(players) })
}

fn kept_in(folder: &Path, name: &str, leads: u8) -> Match<DogRush> {
    Match::new(Options { keeping: Keeping::Folder(folder.into()), ..alone(name, leads) })
}

impl Match<DogRush> {
    /// The pull is reported a second after it began, and its arm is not seen.
    fn pull_now(&mut self, is_right: bool) -> Vec<Value> {
        let (at_s, board) = (self.t, self.session.board());
        let dog = board.variant.dogs.iter().find(|&&dog| (Some(dog) == board.called) == is_right).copied();
        self.wait(0.75);
        self.see([pulled([pull(0, dog.unwrap(), at_s)]), OfLeads::Gathered])
    }

    fn search(&mut self, seconds: f64, is_right: bool) -> Vec<Value> {
        self.see([OfLeads::LeadsHeld, LANDED]);
        self.wait(seconds);
        let events = self.pull_now(is_right);
        // Gathering is not timed.
        self.wait(5.0);
        events
    }

    fn win_in(&mut self, seconds: [f64; 3]) {
        seconds.into_iter().for_each(|seconds| drop(self.search(seconds, true)));
        assert_eq!(self.session.winner(), Some(0));
    }

    fn clock_s(&self) -> Option<f64> {
        self.session.board().alone.unwrap().clock_s
    }
}

fn bests(folder: &Path) -> Vec<(String, u8, Option<f64>)> {
    let records = History::read(folder, &games::listed()).unwrap().level_records();
    let mut bests: Vec<_> = records.into_iter().map(|it| (it.name, it.rule.level, it.best_s)).collect();
    bests.sort_by_key(|best| (best.0.clone(), best.1));
    bests
}

#[test]
fn the_time_is_that_of_every_search_until_the_fourth_bone_at_each_level() {
    for leads in dog_rush::solo::LEVELS {
        let mut game = Match::new(alone("Ana", leads));
        assert!(game.last_words().contains("house rule"), "{}", game.last_words());
        assert_eq!(game.session.board().variant.dogs.len(), usize::from(leads));
        game.search(2.0, true);
        assert!(game.last_words().contains("2.0 seconds."), "{}", game.last_words());
        game.search(1.5, false);
        game.see([OfLeads::LeadsHeld, LANDED, OfLeads::Gathered]);
        assert_eq!((game.scores(), game.clock_s()), (vec![1], Some(3.5)));
        game.win_in([3.0, 4.0, 5.0]);
        assert_eq!(game.clock_s(), Some(15.5));
        assert!(game.heard.iter().any(|heard| heard.text.contains("Your time is 15.5 seconds.")));
        assert!(game.heard.iter().all(|heard| heard.json["event"] != "ask"), "nobody else can have pulled");
        assert_eq!(Report::of(&game.session.board()), None);
    }
}

#[test]
fn a_pause_and_a_question_cost_no_time() {
    let mut game = Match::new(alone("Ana", 4));
    game.see([LANDED]);
    game.wait(2.0);
    game.tell(Command::Pause(true));
    game.wait(60.0);
    game.tell(Command::Pause(false));
    game.wait(1.25);
    let called = game.session.board().called.unwrap();
    game.see([pulled([Pull { dog: unsure([called]), ..pull(ANA, called, game.t) }])]);
    game.wait(20.0);
    game.answer(dog_rush::judge::Choice::Yes);
    assert_eq!((game.scores(), game.clock_s()), (vec![2], Some(3.0)));
}

#[test]
fn by_touch_the_clock_starts_at_the_dog_and_never_runs_out() {
    let mut game = Match::new(with_needs(alone("Ana", 3), 0, by_touch()));
    let (dog_at, hand) = (Vec2::new(80.0, 30.0), |fingertips| vec![Hand::moving(fingertips, seat(ANA))]);
    game.stage().view.dogs = Dog::ALL.map(|dog| (dog, dog_at)).to_vec();
    for _ in 0..3 {
        game.stage().view.hands = hand(Vec2::new(80.0, 110.0));
        game.see([LANDED]);
        game.wait(12.0);
        game.stage().view.hands = hand(dog_at);
        game.see([OfLeads::Stirred { by: arm(ANA) }]);
        // The hand must come to rest first. The frame in which it has done so is the clock's first.
        assert!(
            (0..8).any(|_| game.wait(FRAME_S).iter().any(|said| said["text"].to_string().contains("That's the dog")))
        );
        game.wait(40.0 - FRAME_S);
        game.pull_now(true);
    }
    assert!(game.stage().watched.contains(&dog_rush::observation::Watch::Feeling(true)));
    assert_eq!((game.session.winner(), game.clock_s()), (Some(0), Some(120.0)));
}

#[test]
fn with_no_camera_the_clock_runs_from_the_call_to_the_answer() {
    let mut session = Session::start(alone("Ana", 3), None).unwrap();
    for seconds in [1.0, 2.5, 4.0] {
        assert!(!session.wants_ticks());
        session.command(Command::CallGoal(Dog::Red)).unwrap();
        session.tick(seconds);
        session.command(Command::Play(pull_deed(0, Dog::Red))).unwrap();
        session.tick(100.0);
    }
    assert_eq!((session.winner(), session.board().alone.unwrap().clock_s), (Some(0), Some(7.5)));
}

#[test]
fn the_best_time_of_each_child_and_level_follows_undo_corrections_and_deleting() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, best) = (folder.path(), |name: &str, level, seconds| (name.to_owned(), level, Some(seconds)));
    kept_in(folder, "Ana", 3).win_in([4.0; 3]);
    kept_in(folder, "Ana", 6).win_in([9.0; 3]);
    kept_in(folder, "Ben", 3).win_in([1.0; 3]);
    let others = [best("Ana", 6, 27.0), best("Ben", 3, 3.0)];
    let with_ana = |seconds| [&[best("Ana", 3, seconds)], &others[..]].concat();
    assert_eq!(bests(folder), with_ana(12.0));

    let mut game = kept_in(folder, "Ana", 3);
    game.win_in([1.0, 2.0, 3.0]);
    assert_eq!(bests(folder), with_ana(6.0));
    game.tell(Command::Undo);
    assert_eq!(bests(folder), with_ana(12.0));
    game.tell(Command::Redo);
    assert_eq!(bests(folder), with_ana(6.0));
    // The first pull was wrong after all. Its time stands, and two more bones are needed.
    game.tell(Command::Correct { call: 0, deed: Some(pull_deed(0, Dog::Blue)) });
    assert_eq!(bests(folder), with_ana(12.0));
    game.search(1.0, true);
    game.search(1.0, true);
    assert_eq!(bests(folder), with_ana(8.0));
    game.tell(Command::Correct { call: 0, deed: None });
    assert_eq!(bests(folder), with_ana(6.0), "the last pull comes after the win, and no longer counts");
    drop(game);

    assert_eq!(History::read(folder, &games::listed()).unwrap().records(), [], "they are no wins over anyone");
    History::delete_player(folder, "Ana").unwrap();
    assert_eq!(bests(folder), [best("Ben", 3, 3.0)]);
}

#[test]
fn a_match_with_a_pull_that_was_not_timed_sets_no_time() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = kept_in(folder.path(), "Ana", 3);
    game.search(2.0, true);
    game.search(2.0, true);
    game.tell(Command::Play(pull_deed(0, Dog::Red)));
    assert_eq!((game.session.winner(), bests(folder.path())), (Some(0), vec![("Ana".to_owned(), 3, None)]));
}

#[test]
fn a_resumed_match_keeps_its_time() {
    let journal = tempfile::NamedTempFile::new().unwrap();
    let open = || Match::new(Options { keeping: Keeping::File(journal.path().into()), ..alone("Ana", 5) });
    open().search(7.0, true);
    let mut game = open();
    game.search(1.0, true);
    game.search(2.0, true);
    assert_eq!((game.session.winner(), game.clock_s()), (Some(0), Some(10.0)));
}

#[test]
fn nobody_else_plays_and_nobody_starts_ahead() {
    let mut game = Match::new(alone("Ana", 3));
    assert!(game.session.command(Command::Join(Entrant::new("Ben", seat(BEN)))).is_err());
    assert!(game.session.command(Command::Leave(0)).is_err());
    assert!(Setup::<DogRush> { variant: dog_rush::solo::variant(3), ..setup() }.check().is_err());
    assert!(with_needs(alone("Ana", 3), 0, Needs { head_start: 1, ..Needs::default() }).setup.check().is_err());
    assert!(Setup { variant: Variant::default(), ..alone("Ana", 3).setup }.check().is_err());
}
