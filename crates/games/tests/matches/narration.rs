//! The words: enough to follow a game by, in both languages, and true from the listener's seat.

use std::collections::{BTreeSet, HashSet};

use base::language::{Catalogue, Language};
use engine::narrator::{Detail, Direction, Narration, News, Query, Words};
use engine::tracking::Hand;
use proptest::prelude::*;
use tongues_out::{Spot, Target};

use super::*;

const NAMES: [&str; 3] = ["Ana", "Ben", "Cal"];

/// What a listener who knows only the sentences would believe.
#[derive(Debug, PartialEq)]
struct Belief {
    turn: usize,
    scores: Vec<u8>,
    winner: Option<usize>,
}

impl Belief {
    fn hear(&mut self, text: &str) {
        for sentence in text.split(['.', '!']).map(str::trim) {
            let Some(player) = NAMES.iter().position(|name| sentence.starts_with(name)) else { continue };
            match sentence[3..].split_whitespace().collect::<Vec<_>>()[..] {
                [",", "your", "turn", ..] | [",", "à", "toi", ..] | ["rolls", "again"] => self.turn = player,
                ["has", "no", _] | ["n'a", "pas", ..] => self.scores[player] = 0,
                ["a", "un", _] => self.scores[player] = 1,
                ["has" | "a", count, _] => self.scores[player] = count.parse().unwrap(),
                ["wins" | "gagne", ..] => self.winner = Some(player),
                _ => {}
            }
        }
    }
}

fn every_narration() -> impl Iterator<Item = Narration> {
    let details = [Detail::Brief, Detail::Normal, Detail::Full];
    Language::ALL
        .into_iter()
        .flat_map(move |language| details.map(|detail| Narration { language, detail, listener: 0 }))
}

fn follows_from_the_narration<G: Game>(options: Options<G>, script: &[G::Observation], first_score: u8) {
    let (narration, mut game) = (options.narration, Match::new(options));
    let mut belief = Belief { turn: 9, scores: vec![first_score; 3], winner: None };
    for observation in script {
        game.see([observation.clone()]);
        game.heard.drain(..).for_each(|heard| belief.hear(&heard.text));
        let board = game.session.board();
        let turn = if game.session.book().game().winner().is_some() { belief.turn } else { board.turn };
        assert_eq!(belief, Belief { turn, scores: game.scores(), winner: board.winner }, "{narration:?}");
    }
    // A round that nobody answered for holds up the win for a while.
    game.wait(40.0);
    game.heard.drain(..).for_each(|heard| belief.hear(&heard.text));
    assert!(belief.winner.is_some());
}

#[test]
fn the_turns_scores_and_winner_follow_from_the_narration_alone() {
    let pulls = [(BEN, Dog::Blue), (CAL, Dog::Red), (BEN, Dog::Blue), (0, Dog::Red), (CAL, Dog::Red), (CAL, Dog::Red)];
    let dog_rush: Vec<_> = pulls.into_iter().flat_map(|(by, dog)| round(by, dog)).collect();
    for narration in every_narration() {
        follows_from_the_narration(Options { narration, ..all_red() }, &dog_rush, 1);
        follows_from_the_narration(Options { narration, ..tongues() }, &super::squeezes::whole_game(), 0);
    }
}

/// Every word in quotes in the narrator's code and in the game's own is a sentence or an argument.
fn has_every_sentence<G: Game>(own_code: &str, coaching: &str) {
    let files = |language: Language| [engine::narrator::sentences(language), G::sentences(language)].concat();
    let [english, french] = Language::ALL.map(files);
    assert_eq!(BTreeSet::from_iter(Catalogue::ids(&english)), BTreeSet::from_iter(Catalogue::ids(&french)));
    let (before_json, rest) = own_code.split_once("fn call_fields").unwrap();
    let code = [
        include_str!("../../../engine/src/narrator/mod.rs"),
        include_str!("../../../engine/src/narrator/calls.rs"),
        include_str!("../../../engine/src/narrator/lesson.rs"),
        include_str!("../../../engine/src/narrator/guide.rs"),
        before_json,
        coaching,
        rest.split_once("fn tell_turn").unwrap().1,
    ];
    let literals = code.iter().flat_map(|code| code.split('"').skip(1).step_by(2));
    let is_word =
        |text: &&str| !text.is_empty() && text.chars().all(|letter| letter.is_ascii_lowercase() || letter == '-');
    let words =
        literals.filter(is_word).filter(|word| !["right", "opposite", "lowercase", "kebab-case"].contains(word));
    for language in Language::ALL {
        let (catalogue, files) = (engine::narrator::catalogue(language, &[G::sentences(language)]), files(language));
        assert!(catalogue.faults().is_empty(), "{:?}", catalogue.faults());
        for word in words.clone() {
            assert!(Catalogue::ids(&files).contains(&word) || files.contains(&format!("${word} ")), "{word}");
        }
    }
}

#[test]
fn both_languages_have_every_sentence_that_the_narrator_names() {
    has_every_sentence::<DogRush>(
        include_str!("../../../dog-rush/src/words.rs"),
        include_str!("../../../dog-rush/src/coaching.rs"),
    );
    has_every_sentence::<TonguesOut>(
        include_str!("../../../tongues-out/src/words.rs"),
        include_str!("../../../tongues-out/src/coaching.rs"),
    );
    let french = engine::narrator::catalogue(Language::French, &[]);
    assert!(Dog::ALL.iter().all(|&dog| french.color(&dog.into()) != dog.to_string()));
}

#[test]
fn plurals_follow_each_language_and_other_files_can_be_added() {
    let pugs = |language, count: u8| {
        engine::narrator::catalogue(language, &[TonguesOut::sentences(language)])
            .text("pugs", &[("player", "Zoé".into()), ("count", count.into())])
    };
    assert_eq!(
        [0, 1, 2].map(|count| pugs(Language::English, count)),
        ["Zoé has no pugs.", "Zoé has 1 pug.", "Zoé has 2 pugs."]
    );
    assert_eq!([1, 2].map(|count| pugs(Language::French, count)), ["Zoé a 1 carlin.", "Zoé a 2 carlins."]);
    let more = engine::narrator::catalogue(Language::French, &["button = Chien { color-red }\n"]);
    assert_eq!((more.plain("button"), more.color(&Color::new("teal"))), ("Chien rouge".into(), "teal".into()));
}

#[test]
fn a_cause_is_told_in_the_narrations_language() {
    let narration = Narration { language: Language::French, ..Narration::default() };
    let mut game = Match::new(Options { narration, ..all_red() });
    game.session.interrupt(unplugged());
    game.listen();
    assert!(game.last_words().contains("je ne trouve pas la caméra"), "{}", game.last_words());
}

fn with_pugs(listener: usize) -> Match<TonguesOut> {
    let mut game = Match::new(Options { narration: Narration { listener, ..Narration::default() }, ..tongues() });
    game.stage().view.pugs = pugs_in_rows();
    game.see([roll(ANA, "red", "blue")]);
    game
}

#[test]
fn a_place_keeps_its_name_and_is_named_from_the_listeners_seat() {
    for (listener, place) in [(0, "Back row, far left."), (1, "Near row, far left."), (2, "Near row, far right.")] {
        let mut game = with_pugs(listener);
        game.tell(Command::Ask(Query::Table));
        assert_eq!(game.last_words().split_terminator('.').collect::<HashSet<_>>().len(), 1 + 12);
        game.stage().view.pugs.clear();
        game.see([squeeze(ANA, 0, "pink")]);
        assert!(game.last_words().contains(place), "{}", game.last_words());
    }
}

/// Moves a hand as the voice says, in a player's own left and right, and returns where it stops.
fn follow_the_voice<G: Game>(
    mut game: Match<G>,
    hands: fn(&mut G::View) -> &mut Vec<Hand>,
    hour: u8,
    target: G::Target,
) -> Vec2 {
    let (forward, right) = match hour {
        ANA => (Vec2::NEG_Y, Vec2::X),
        BEN => (Vec2::X, Vec2::Y),
        _ => (Vec2::Y, Vec2::NEG_X),
    };
    game.tell(Command::Guide(Some(target)));
    game.wait(5.0);
    assert!(game.last_words().ends_with(", hold your hand over the table."));
    let mut fingertips = Vec2::new(80.0, 60.0);
    while game.session.board().guiding_to.is_some() {
        *hands(&mut game.stage().view) = vec![Hand::moving(fingertips, seat(hour))];
        game.wait(FRAME_S);
        let ways = [("forward", forward), ("back", -forward), ("right", right), ("left", -right)];
        let words = game.last_words().to_lowercase();
        fingertips +=
            ways.iter().filter(|way| words.contains(way.0) && !words.contains(" row")).map(|way| way.1).sum::<Vec2>();
    }
    assert!(matches!(game.heard.last().unwrap().news, News::Guided(_, Direction::There, _)));
    fingertips
}

#[test]
fn the_voice_guides_a_hand_to_each_kind_of_target() {
    let corner = Vec2::new(20.0, 100.0);
    for (listener, hour) in [ANA, BEN, CAL].into_iter().enumerate() {
        let game = with_pugs(listener);
        game.stage().view.dice = vec![(Color::new("red"), corner)];
        assert!(follow_the_voice(game, |view| &mut view.hands, hour, Target::Dice).distance(corner) < 7.0);
    }
    let spot = Target::Spot(Spot { row: 2, column: 0 });
    assert!(follow_the_voice(with_pugs(0), |view| &mut view.hands, ANA, spot).distance(Vec2::new(35.0, 30.0)) < 7.0);
    assert!(follow_the_voice(with_pugs(0), |view| &mut view.hands, ANA, Target::Parklet(1)).x < 25.0);
    let mut game = Match::new(all_red());
    game.stage().view.dogs = vec![(Dog::Blue, Vec2::ZERO), (Dog::Red, corner)];
    game.see([LANDED]);
    assert!(follow_the_voice(game, |view| &mut view.hands, ANA, dog_rush::Target::CalledDog).distance(corner) < 7.0);
}

#[test]
fn guidance_gives_the_whole_way_first_and_beeps_faster_as_the_hand_nears() {
    let mut game = with_pugs(0);
    game.stage().view.dice = vec![(Color::new("red"), Vec2::new(20.0, 20.0))];
    game.tell(Command::Guide(Some(Target::Dice)));
    let mut hold_at = |x, y| {
        game.stage().view.hands = vec![Hand::moving(Vec2::new(x, y), seat(ANA))];
        game.heard.clear();
        let beeps =
            (0..(3.0 / FRAME_S) as usize).filter(|_| (game.wait(FRAME_S), game.session.take_beep()).1.is_some());
        (beeps.count(), game.heard.iter().map(|said| said.text.clone()).collect::<Vec<_>>())
    };
    let [far, near, there, after] =
        [(92.0, 68.0), (20.0, 34.0), (20.0, 20.0), (30.0, 30.0)].map(|(x, y)| hold_at(x, y));
    assert_eq!(far.1, ["Forward left 3 hands to the dice, Ana."]);
    assert_eq!(near.1, ["Forward a little, Ana."]);
    assert_eq!(there.1, ["Stop, Ana!", "That's it, Ana. Here are the dice."]);
    assert_eq!(after, (0, Vec::new()));
    assert!(far.0 >= 2 && near.0 >= 3 * far.0, "{far:?} {near:?}");
}

#[test]
fn the_table_is_told_to_take_a_bone_or_put_one_back_if_there_is_one() {
    let mut game = Match::new(all_red());
    let told = [Dog::Red, Dog::Blue, Dog::Blue, Dog::Blue].map(|dog| {
        game.see(round(BEN, dog));
        let said = game.heard.iter().rfind(|said| said.json["event"] == "pull").unwrap();
        ["Take a bone.", "Put a bone back."].map(|words| said.text.contains(words))
    });
    assert_eq!(told, [[true, false], [false, true], [false, true], [false, false]]);
}

/// A kind below 16, two arms, two colours and a number below 4.
fn any_gesture() -> impl Strategy<Value = (i32, [u8; 2], [&'static str; 2], u32)> {
    let hour = || prop::sample::select(vec![ANA, ANA, BEN, CAL, 0, 3]);
    let face = || prop::sample::select(vec!["red", "red", "blue", "red/blue", "pink/red", ""]);
    (0..16, [hour(), hour()], [face(), face()], 0..4u32)
}

fn any_of_leads() -> impl Strategy<Value = OfLeads> {
    any_gesture().prop_map(|(kind, [by, other], _, number)| {
        let dog = Dog::ALL[number as usize];
        match kind % 6 {
            0 => OfLeads::LeadsHeld,
            1 => OfLeads::Landed { all_in_view: number > 0 },
            2 => OfLeads::Stirred { by: arm(by) },
            3 => OfLeads::Gathered,
            4 => pulled([pull(by, dog, 1.0), pull(other, Dog::Red, 1.0 + f64::from(number) / 20.0)]),
            _ => pulled([Pull { dog: unsure([dog]), ..pull(by, dog, 1.0) }]),
        }
    })
}

fn any_of_pugs() -> impl Strategy<Value = OfPugs> {
    any_gesture().prop_map(|(kind, [by, other], [first, second], pug)| {
        let place = |hour| Seat::try_from(hour).map_or(Zone::Middle, Zone::Parklet);
        match kind % 10 {
            0 | 1 => roll(by, first, second),
            2 => OfPugs::Counted { middle: 9 + pug as usize },
            3 => OfPugs::PutDown { pug: PugId(pug), from: place(other), to: place(by), moved_spot: pug > 1 },
            4 => kept(ANA, pug),
            5 => squeeze_from(place(other), by, pug, first),
            _ => squeeze(by, pug, first),
        }
    })
}

/// Each step is an observation, and the number of a command that may follow it.
fn is_told_in_whole_sentences<G: Game>(options: Options<G>, steps: Vec<(G::Observation, usize)>) {
    let mut game = Match::new(options);
    for (observation, key) in steps {
        game.see([observation]);
        let queries = [Query::Turn, Query::Wanted, Query::Table].map(Command::Ask);
        let others = [Command::Undo, Command::Redo, Command::Leave(1), Command::Correct { call: 2, deed: None }];
        let answers = game.session.board().question.into_iter().flat_map(|question| {
            question.options.into_iter().map(move |(choice, _)| Command::Answer(question.id, choice))
        });
        let mut commands = queries.into_iter().chain(others).chain(answers);
        commands.nth(key).map(|command| game.session.command(command));
    }
    game.listen();
    for heard in &game.heard {
        assert!(!heard.text.is_empty() && !heard.text.contains(['{', '\n']), "{}", heard.text);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_chaos_at_the_table_is_told_in_whole_sentences(
        is_variant: bool, narration in prop::sample::select(every_narration().collect::<Vec<_>>()),
        leads in prop::collection::vec((any_of_leads(), 0..24usize), 0..80),
        pugs in prop::collection::vec((any_of_pugs(), 0..24usize), 0..80),
    ) {
        let variant = Variant { touch_s: is_variant.then_some(2), ..Variant::default() };
        is_told_in_whole_sentences(Options { narration, caller: Caller::Referee, ..all_red_with(variant) }, leads);
        is_told_in_whole_sentences(Options { narration, ..with_stealing(is_variant) }, pugs);
    }
}
