//! Tongues Out! against the referee. Every arm that the camera reports is Ana's.

use base::language::Language;
use engine::journal::{Entrant, Ruling};
use engine::narrator::{Detail, Narration, Query};
use engine::tracking::Hand;
use household::class::Report;
use household::history::History;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use tongues_out::solo::{LEVELS, memory_span};
use tongues_out::{Spot, Target};

use super::*;

const COLORS: [&str; 6] = ["blue", "yellow", "green", "pink", "red", "orange"];
const PUGEYE: usize = 1;
/// The seat opposite Ana's.
const PARKLET: u8 = 12;

fn against(level: u8, seed: u64) -> Options<TonguesOut> {
    let players = vec![Entrant::new("Ana", seat(ANA))];
    let mut setup = Setup { seed, variant: tongues_out::solo::variant(level), ..Setup::new(players) };
    setup.seat_the_referee();
    Options::new(setup)
}

fn laid_out(options: Options<TonguesOut>) -> Match<TonguesOut> {
    let game = Match::new(options);
    game.stage().view.pugs = pugs_in_rows();
    game
}

/// From Ana's seat, the near row is at the bottom of the picture.
fn pug_on(Spot { row, column }: Spot) -> u32 {
    (4 * (2 - row) + column) as u32
}

impl Match<TonguesOut> {
    fn wanted(&self) -> Option<u32> {
        match self.session.board().alone.unwrap().wanted? {
            Target::Spot(spot) => Some(pug_on(spot)),
            other => panic!("{other:?}"),
        }
    }

    /// Squeezes a pug, and puts it where the call says. Returns whether it was won.
    fn show(&mut self, pug: u32, tongue: &str) -> bool {
        self.see([squeeze(ANA, pug, tongue)]);
        let outcome = self.session.board().calls.last().unwrap().call.outcome.clone();
        if outcome.ruling != Ruling::Take {
            self.see([put_back(pug)]);
            return false;
        }
        let hour = if outcome.player == Some(PUGEYE) { PARKLET } else { ANA };
        self.stage().view.pugs[pug as usize].1 = Zone::Parklet(seat(hour));
        self.see([kept(hour, pug)]);
        true
    }

    /// Ana's turn, in which these two show green and blue and match nothing.
    fn show_green_and_blue(&mut self, [green, blue]: [u32; 2]) {
        self.see([roll(ANA, "red", "red")]);
        self.show(green, "green");
        self.show(blue, "blue");
    }
}

/// One of Pugeye's squeezes.
struct Wish {
    pug: u32,
    /// The colours still to be matched, and the pugs that could be squeezed.
    sought: Vec<&'static str>,
    open: Vec<u32>,
    /// Those that had been shown, each once, the latest first.
    shown: Vec<u32>,
}

fn dealt(seed: u64) -> Vec<&'static str> {
    let mut tongues = COLORS.repeat(2);
    tongues.shuffle(&mut StdRng::seed_from_u64(seed));
    tongues
}

/// A whole match with these tongues, in which Ana remembers the last three.
fn play_out(game: &mut Match<TonguesOut>, tongues: &[&'static str], seed: u64) -> Vec<Wish> {
    let (mut rng, mut middle) = (StdRng::seed_from_u64(!seed), Vec::from_iter(0..12));
    let (mut wishes, mut shown) = (Vec::new(), Vec::<u32>::new());
    while game.session.winner().is_none() {
        let (turn, mut sought) =
            (game.session.board().turn, Vec::from_iter((0..2).map(|_| *COLORS.choose(&mut rng).unwrap())));
        game.see([roll(ANA, sought[0], sought[1])]);
        assert_eq!(game.session.board().turn, turn);
        let mut open = middle.clone();
        while game.session.board().standing.attempts_left > 0 {
            let is_good = |pug: &&u32| open.contains(pug) && sought.contains(&tongues[**pug as usize]);
            let own = *shown.iter().take(3).find(is_good).or(open.choose(&mut rng)).unwrap();
            assert_eq!(game.wanted().is_some(), turn == PUGEYE);
            let pug = game.wanted().unwrap_or(own);
            assert!(open.contains(&pug), "pug {pug} is not there to be squeezed");
            if turn == PUGEYE {
                wishes.push(Wish { pug, sought: sought.clone(), open: open.clone(), shown: shown.clone() });
            }
            if game.show(pug, tongues[pug as usize]) {
                middle.retain(|&other| other != pug);
                sought.remove(sought.iter().position(|&color| color == tongues[pug as usize]).unwrap());
            }
            open.retain(|&other| other != pug);
            shown.retain(|&other| other != pug);
            shown.insert(0, pug);
        }
    }
    wishes
}

#[test]
fn whole_matches_are_played_by_one_arm_with_no_complaint_in_either_language() {
    for (seed, (level, language)) in (0..).zip(LEVELS.flat_map(|level| Language::ALL.map(|one| (level, one)))) {
        let narration = Narration { language, detail: Detail::Brief, listener: 0 };
        let mut game = laid_out(Options { narration, ..against(level, seed) });
        let wishes = play_out(&mut game, &dealt(seed), seed);
        let is_a_call =
            |heard: &&Announcement<TonguesOut>| ["roll", "reveal"].iter().any(|it| heard.json["event"] == *it);
        let others: Vec<_> = game.heard.iter().filter(|heard| !is_a_call(heard)).map(|it| it.json.clone()).collect();
        assert_eq!(kinds(&others), ["start", "win"], "{others:?}");
        assert!(game.heard.iter().all(|heard| !heard.text.contains('{')));
        let request =
            if language == Language::English { "squeeze this one for me" } else { "presse celui-ci pour moi" };
        assert_eq!(game.heard.iter().filter(|heard| heard.text.contains(request)).count(), wishes.len());
        let on = |hour| game.stage().view.pugs.iter().filter(|pug| pug.1 == Zone::Parklet(seat(hour))).count() as u8;
        assert_eq!(game.scores(), [on(ANA), on(PARKLET)]);
        assert_eq!(Report::of(&game.session.board()), None);
    }
}

#[test]
fn a_tongue_that_pugeye_has_not_been_shown_never_changes_its_choice() {
    let mut compared = 0;
    for (level, seed) in LEVELS.flat_map(|level| (0..6).map(move |seed| (level, seed))) {
        let tongues = dealt(seed);
        let wishes = play_out(&mut laid_out(against(level, seed)), &tongues, seed);
        for (count, wish) in wishes.iter().enumerate().filter(|(_, wish)| wish.shown.len() < 11) {
            // The same match, but for the pugs that had not been squeezed by then.
            let (mut other, hidden) =
                (tongues.clone(), Vec::from_iter((0..12).filter(|pug| !wish.shown.contains(&(*pug as u32)))));
            hidden.iter().zip(hidden.iter().cycle().skip(1)).for_each(|(&to, &from)| other[to] = tongues[from]);
            let again = play_out(&mut laid_out(against(level, seed)), &other, seed);
            assert_eq!(again[count].pug, wish.pug, "level {level}, seed {seed}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn pugeye_uses_all_that_its_level_remembers_and_beyond_that_only_has_luck() {
    let mut wins = Vec::new();
    for level in LEVELS {
        let (mut won, mut lucky, mut expected) = (0, 0.0, 0.0);
        for seed in 0..60 {
            let (mut game, tongues) = (laid_out(against(level, seed)), dealt(seed));
            for Wish { pug, sought, mut open, mut shown } in play_out(&mut game, &tongues, seed) {
                let matches = |pug: &u32| sought.contains(&tongues[*pug as usize]);
                shown.truncate(memory_span(level));
                if shown.iter().any(|pug| open.contains(pug) && matches(pug)) {
                    assert!(shown.contains(&pug) && matches(&pug), "level {level}, seed {seed}");
                } else if open.iter().any(|pug| !shown.contains(pug)) {
                    open.retain(|pug| !shown.contains(pug));
                    assert!(open.contains(&pug), "it knows that pug {pug} is no match");
                    lucky += f64::from(matches(&pug));
                    expected += open.iter().filter(|pug| matches(pug)).count() as f64 / open.len() as f64;
                }
            }
            won += usize::from(game.session.winner() == Some(PUGEYE));
        }
        println!("level {level}: {won} wins in 60; {lucky} lucky guesses where chance gives {expected:.0}");
        assert!((lucky - expected).abs() < 3.0 * f64::sqrt(expected), "level {level}: {lucky} for {expected}");
        wins.push(won);
    }
    assert!(wins[0] < wins[1] && wins[1] < wins[3], "{wins:?}");
}

#[test]
fn the_wanted_pug_is_named_marked_and_guided_to() {
    let mut game = laid_out(with_needs(against(2, 1), 0, Needs { guidance: true, ..by_touch() }));
    game.show_green_and_blue([1, 8]);
    assert!(game.last_words().ends_with("My turn! Ana, roll the dice for me."), "{}", game.last_words());
    game.see([roll(ANA, "green", "pink")]);
    let request = "Ana, squeeze this one for me: Back row, left.";
    assert_eq!(game.last_words(), format!("I rolled green and pink. {request}"));
    let spoken = engine::session::speech(&game.heard[game.heard.len() - 1..]).unwrap();
    assert_eq!(spoken.sentences.last().unwrap().short, request, "quick play must not lose the place");
    assert_eq!(game.tell(Command::Ask(Query::Turn))[0]["text"], request);
    let at = pugs_in_rows()[1].2;
    assert_eq!(game.session.board().alone.unwrap().wanted_at, Some(at));

    game.stage().view.hands = vec![Hand::moving(at + Vec2::new(0.0, 60.0), seat(ANA))];
    game.wait(15.0);
    assert!(game.last_words().contains("Forward") && game.last_words().contains("Ana"), "{}", game.last_words());
    game.stage().view.hands[0].fingertips = at;
    game.wait(2.0);
    assert!(game.last_words().ends_with("Ana. Back row, left."), "{}", game.last_words());
    game.see([squeeze(ANA, 1, "green")]);
    assert_eq!(game.session.board().guiding_to, Some(tongues_out::Target::Parklet(1)));
    assert!(game.last_words().contains("Put it on my parklet, opposite you. I have 1 pug."), "{}", game.last_words());
}

#[test]
fn pugeye_forgets_what_is_undone_and_believes_what_is_corrected() {
    let wants_after = |change: &dyn Fn(&mut Match<TonguesOut>), seed| {
        let mut game = laid_out(against(4, seed));
        game.show_green_and_blue([1, 8]);
        change(&mut game);
        game.see([roll(ANA, "blue", "pink")]);
        game.wanted().unwrap()
    };
    let pink = tongues_out::Deed::Reveal { color: Color::new("pink"), owner: None, pug: Some(1) };
    let undone = |game: &mut Match<TonguesOut>| {
        game.tell(Command::Undo);
        game.show(5, "yellow");
    };
    let corrected = |game: &mut Match<TonguesOut>| {
        undone(game);
        game.tell(Command::Correct { call: 1, deed: Some(pink.clone()) });
    };
    assert!((0..10).all(|seed| wants_after(&|_| {}, seed) == 8));
    assert!((0..10).filter(|&seed| wants_after(&undone, seed) == 8).count() < 5);
    assert!((0..10).all(|seed| wants_after(&corrected, seed) == 1));
}

#[test]
fn pugeye_asks_for_no_pug_that_was_won_unseen() {
    let mut game = laid_out(against(4, 1));
    game.show_green_and_blue([1, 8]);
    game.see([roll(ANA, "red", "red")]);
    (0..2).for_each(|_| assert!(!game.show(game.wanted().unwrap(), "yellow")));
    game.see([roll(ANA, "green", "pink")]);
    game.show(8, "blue");
    game.stage().view.pugs[1].1 = Zone::Parklet(seat(ANA));
    assert_eq!(kinds(&game.see([kept(ANA, 1)])), ["keep"]);
    game.see([roll(ANA, "green", "green")]);
    assert!(game.wanted().is_some_and(|pug| pug != 1));
}

#[test]
fn a_pug_that_pugeye_won_is_wanted_on_its_own_parklet_even_out_of_sight() {
    let remarks = |seen_at: Option<u8>| {
        let mut game = laid_out(against(4, 1));
        game.show_green_and_blue([1, 8]);
        game.see([roll(ANA, "green", "pink"), squeeze(ANA, 1, "green")]);
        let (pug, _, at) = game.stage().view.pugs.remove(1);
        game.stage().view.pugs.extend(seen_at.map(|hour| (pug, Zone::Parklet(seat(hour)), at)));
        let events = game.see([kept(seen_at.unwrap_or(ANA), 1)]);
        assert_eq!(game.scores(), [0, 1]);
        events.len()
    };
    assert_eq!([Some(PARKLET), None, Some(ANA)].map(remarks), [0, 0, 1]);
}

#[test]
fn only_the_child_waves_and_pugeyes_parklet_stays_opposite() {
    let mut game = laid_out(Options { asks_seats: true, ..against(1, 1) });
    let hours = |game: &Match<TonguesOut>| Vec::from_iter(game.session.board().players.iter().map(|it| it.seat.hour()));
    for frame in 0..12 {
        let outwards = seat(PARKLET).direction();
        game.stage().arms = vec![arms::DetectedHand {
            fingertips: Vec2::new(if frame % 2 == 0 { 65.0 } else { 95.0 }, 30.0),
            to_shoulder: outwards,
            shoulder: 1.3 * outwards,
            bearing: outwards,
            strength: 0.9,
            ..Default::default()
        }];
        game.step();
    }
    game.wait(15.0);
    assert_eq!(hours(&game), [12, 6]);
    game.tell(Command::Sit { player: 0, seat: Some(seat(9)) });
    assert_eq!(hours(&game), [9, 3]);
    assert!(game.session.command(Command::Sit { player: PUGEYE, seat: None }).is_err());
    game.tell(Command::Rematch);
    game.wait(30.0);
    let asked = game.heard.iter().filter(|heard| ["wave", "seat"].iter().any(|it| heard.json["event"] == *it));
    assert_eq!(Vec::from_iter(asked.map(|heard| heard.json["player"].clone())), ["Ana"; 4]);
}

#[test]
fn a_resumed_match_has_the_same_memory_and_pugeye_gets_no_record() {
    let folder = tempfile::tempdir().unwrap();
    let open = || laid_out(Options { keeping: Keeping::File(folder.path().join("match.jsonl")), ..against(3, 1) });
    open().show_green_and_blue([6, 11]);
    let mut game = open();
    game.t = 100.0;
    // A new tracker numbers the pugs afresh.
    game.stage().view.pugs.iter_mut().for_each(|pug| pug.0.0 += 20);
    game.see([roll(ANA, "green", "blue")]);
    assert_eq!(game.wanted(), Some(11));
    game.see([squeeze(ANA, 31, "blue")]);
    assert_eq!(game.wanted(), Some(6));
    drop(game);
    assert!(open().last_words().ends_with("Ana, squeeze this one for me: Middle row, right."));

    let history = History::read(folder.path(), &games::listed()).unwrap();
    assert!(history.records().is_empty() && history.unfinished().is_some());
    let record = serde_json::json!({
        "name": "Ana", "game": "tongues-out", "against": "pugeye", "level": 3, "matches": 1, "wins": 0, "best_s": null
    });
    assert_eq!(history.to_json()["alone"], Value::Array(vec![record]));
}
