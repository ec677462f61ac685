//! What the voice says of the narration, and how it says the names in it.

use base::language::{Language, Rank};
use dog_rush::judge::Choice;
use engine::journal::Entrant;
use engine::narrator::{Query, Utterance, Words};
use engine::session;
use proptest::prelude::*;
use speech::voice::{Agenda, Piece, Speech};

use super::*;

/// A voice that takes this long for each letter.
struct Listener {
    game: Match<TonguesOut>,
    agenda: Agenda,
    letter_s: f64,
    t: f64,
    began_s: f64,
    heard: Vec<Speech>,
}

impl Listener {
    fn new(options: Options<TonguesOut>, letter_s: f64) -> Self {
        let game = Match::new(options);
        game.stage().view.pugs = pugs_in_rows();
        Self { game, agenda: Agenda::default(), letter_s, t: 0.0, began_s: 0.0, heard: Vec::new() }
    }

    /// Returns what is heard to its end in the time that follows.
    fn see(&mut self, observation: OfPugs, gap_s: f64) -> String {
        self.game.heard.clear();
        self.game.see([observation]);
        self.listen(gap_s)
    }

    fn listen(&mut self, gap_s: f64) -> String {
        let (was_silent, known) = (self.agenda.current().is_none(), self.heard.len());
        if session::speech(&self.game.heard).is_some_and(|said| self.agenda.add(said, self.t, 1.0)) || was_silent {
            self.began_s = self.t;
        }
        self.t += gap_s;
        while let Some(speech) = self.agenda.current() {
            let end_s = self.began_s + (speech.text.len() + 4) as f64 * self.letter_s / f64::from(speech.haste);
            if end_s > self.t {
                break;
            }
            self.heard.push(speech.clone());
            self.agenda.finish();
            self.began_s = end_s;
        }
        self.heard[known..].iter().map(|speech| speech.text.as_str()).collect::<Vec<_>>().join(" ")
    }

    fn turn(&mut self, by: u8, pug: u32, gap_s: f64) -> [String; 3] {
        [roll(by, "red", "blue"), squeeze(by, pug, "red"), squeeze(by, pug + 1, "pink")]
            .map(|seen| self.see(seen, gap_s))
    }
}

#[test]
fn the_verdict_comes_first_and_the_words_shorten_and_lengthen_with_the_pace() {
    let mut table = Listener::new(tongues(), 0.075);
    let [_, take, miss] = table.turn(ANA, 0, 12.0);
    assert_eq!(take, "A match! Ana found red. Back row, far left. Ana takes the pug. Ana has 1 pug.");
    assert_eq!(miss, "Good try, but no match. Ana found pink. Back row, left. Ben, your turn to roll.");
    table.turn(BEN, 2, 3.0);
    assert_eq!(
        table.turn(CAL, 4, 3.0),
        ["Cal rolled red and blue.", "Match! red. Cal has 1.", "No. pink. Ana's turn."]
    );
    table.turn(ANA, 6, 12.0);
    table.turn(BEN, 8, 12.0);
    assert!(table.turn(CAL, 10, 12.0)[2].starts_with("Good try, but no match. Cal found pink."));
}

#[test]
fn a_sudden_call_waits_for_what_a_blind_player_still_needs() {
    let mut table = Listener::new(with_needs(tongues(), 0, by_touch()), 0.075);
    table.see(roll(ANA, "red", "blue"), 12.0);
    table.see(squeeze(ANA, 0, "green"), 12.0);
    assert_eq!(table.see(squeeze(ANA, 1, "pink"), 0.5), "");
    assert_eq!(
        table.see(roll(BEN, "red", "red"), 12.0),
        "Good try, but no match. pink. Back row left. red and red. Ben's turn."
    );

    table.see(squeeze(BEN, 2, "red"), 0.5);
    table.game.heard.clear();
    table.game.tell(Command::Ask(Query::Wanted));
    assert_eq!(table.listen(12.0), "The dice show red and red.");
}

#[test]
fn a_lesson_goes_on_after_a_call_and_its_end_is_heard_whatever_is_pressed() {
    let mut table = Listener::new(tongues(), 0.075);
    table.game.heard.clear();
    table.game.tell(Command::Practise(true));
    assert_eq!(table.listen(3.0), "Let's practise. Nothing counts yet.");
    let rest = table.see(roll(ANA, "red", "blue"), 60.0);
    assert!(
        rest.starts_with("Ana rolled red and blue.")
            && rest.contains("Each pug hides")
            && rest.contains("squeeze a pug"),
        "{rest}"
    );

    for (command, gap_s) in [(Command::Practise(false), 1.5), (Command::Ask(Query::Wanted), 30.0)] {
        table.game.heard.clear();
        table.game.tell(command);
        let heard = table.listen(gap_s);
        assert_eq!(
            heard.contains("That was practice, and now it counts. The dice have not been rolled yet."),
            gap_s > 2.0,
            "{heard}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn at_any_pace_of_real_play_every_verdict_and_turn_is_heard_and_no_score_is_stale(
        gaps in prop::collection::vec([1.5..6.0, 3.0..12.0, 3.0..12.0], 6), letter_s in 0.05..0.08,
    ) {
        let mut table = Listener::new(with_needs(tongues(), 0, by_touch()), letter_s);
        for ((by, pug), gaps) in [ANA, BEN, CAL].into_iter().cycle().zip((0..).step_by(2)).zip(gaps) {
            for (seen, gap_s) in [roll(by, "red", "blue"), squeeze(by, pug, "red"), squeeze(by, pug + 1, "pink")].into_iter().zip(gaps) {
                table.see(seen, gap_s);
            }
        }
        table.game.heard.clear();
        table.listen(20.0);
        let count = |rank| table.heard.iter().filter(|speech| speech.rank == rank).count();
        // Each turn has a roll, two verdicts, two colours, and the place of the pug that goes back.
        prop_assert_eq!((count(Rank::Needed), count(Rank::Turn)), (6 * 6, 6));
        let last_score = table.heard.iter().rfind(|speech| speech.rank == Rank::Score(2)).unwrap();
        prop_assert!(last_score.text.starts_with("Cal has 2"));
    }
}

fn pieces(text: &str, language: Language, players: &[Entrant]) -> Vec<Piece> {
    let mut agenda = Agenda::default();
    agenda.add(Utterance::plain(text, language).naming(players), 0.0, 1.0);
    agenda.current().unwrap().pieces.clone()
}

fn words(text: &str) -> Piece {
    Piece::Words(text.to_owned())
}

#[test]
fn a_name_in_any_script_is_a_word_and_is_never_spelt_out() {
    let foreign =
        |text: &str, language, respelt: &str| Piece::Foreign { text: text.into(), language, respelt: respelt.into() };
    let english = |text| pieces(text, Language::English, &[]);
    assert_eq!(english("Right, 李明!"), [words("Right, "), foreign("李明", "zh", "lee ming"), words("!")]);
    assert_eq!(english("Саша's turn."), [foreign("Саша", "ru", "Sasha"), words(" turn.")]);
    assert_eq!(english("\u{200f}مريم علي\u{200f} has 2."), [words("mahryahm ahlee has 2.")]);
    assert_eq!(english("דוד, נֹועָה"), [words("dahveed, nohah")]);
    assert_eq!(english("سمير غسان"), [foreign("سمير غسان", "ar", "sahmeer gahsahn")]);
    assert_eq!(english("Nguyễn, Nguye\u{302}\u{303}n, Zoe\u{301}"), [words("Nguyen, Nguyen, Zoé")]);
    assert_eq!(pieces("Non, שרה. حسن !", Language::French, &[]), [words("Non, sara. hassane !")]);
}

#[test]
fn a_respelling_or_a_recording_takes_the_place_of_the_whole_name_only() {
    let player = |name, said_as: Option<&str>, recording: Option<&str>| Entrant {
        needs: Needs { said_as: said_as.map(Into::into), recording: recording.map(Into::into), ..Needs::default() },
        ..Entrant::new(name, seat(1))
    };
    let players = [
        player("Ana", Some("Ah-na"), Some("ana.wav")),
        player("Mat", Some("Matt"), None),
        player("Mat Lou", None, None),
    ];
    assert_eq!(
        pieces("Match! Mat's turn, Mat Lou.", Language::English, &players),
        [words("Match! Matt's turn, Mat Lou.")]
    );
    let recorded = Piece::Recording { path: "ana.wav".into(), otherwise: vec![words("Ah-na")] };
    assert_eq!(pieces("La main d'Ana.", Language::French, &players), [words("La main de "), recorded, words(".")]);
}

#[test]
fn french_agrees_and_elides_whatever_the_name_or_colour() {
    let french = engine::narrator::catalogue(
        Language::French,
        &[TonguesOut::sentences(Language::French), "own = De { $player }\n"],
    );
    let found = |color: &str| {
        french.text("revealed", &[("player", "Zoé".into()), ("color", french.color(&Color::new(color)).into())])
    };
    assert_eq!(["green", "orange"].map(found), ["Zoé trouve du vert.", "Zoé trouve de l'orange."]);
    assert_eq!(["Élise", "Ben", "Yanis"].map(|name| french.about("own", name)), ["D'Élise", "De Ben", "De Yanis"]);
    assert_eq!(french.about("enter-second-die", "Ana"), "Et l'autre dé d'Ana ?");
}

#[test]
fn the_next_dog_does_not_wait_for_whose_drop_it_was() {
    let mut game = Match::new(all_red());
    game.see([LANDED]);
    game.heard.clear();
    game.see([LANDED]);
    assert_eq!(
        session::speech(&game.heard).unwrap().text(),
        "I saw no pull. That round doesn't count. Find the red dog!"
    );
}

#[test]
fn a_dice_question_offers_each_pair_once() {
    let mut game = Match::new(tongues());
    assert_eq!(game.see([roll(ANA, "yellow/red", "red/yellow")])[1]["options"][0], "yellow and red");
    let others = &game.answer(tongues_out::judge::Choice::OtherDice)[0]["options"];
    assert_eq!(*others, serde_json::json!(["yellow and yellow", "red and red"]));
}

#[test]
fn a_dog_that_is_entered_after_the_pull_is_not_there_to_be_found() {
    let mut game = Match::new(Options { caller: Caller::Players, ..all_red() });
    game.see([LANDED, pulled([pull(0, Dog::Pink, 1.0)])]);
    assert_eq!(game.answer(Choice::Dog(Dog::Blue))[0]["text"], "The call was the blue dog.");
    assert_eq!(game.tell(Command::CallGoal(Dog::Pink))[0]["text"], "The call was the pink dog.");
    assert_eq!(game.answer(Choice::Player(1))[0]["right"], true);
    assert_eq!(game.tell(Command::CallGoal(Dog::Pink))[0]["text"], "Find the pink dog!");
}
