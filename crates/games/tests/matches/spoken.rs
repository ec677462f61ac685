//! What the players' words do to a match.

use base::language::Language;
use dog_rush::observation::Observation::LeadsHeld;
use engine::narrator::Narration;
use rules::Dog::{Blue, Red};
use speech::hearing::{Conversation, Heard};

use super::*;

const NOTHING: [&str; 0] = [];

struct Table<G: Game> {
    game: Match<G>,
    conversation: Conversation,
}

impl<G: Game> Table<G> {
    fn new(options: Options<G>) -> Self {
        Self { game: Match::new(options), conversation: Conversation::default() }
    }

    fn see(&mut self, observations: impl IntoIterator<Item = G::Observation>) -> Vec<Value> {
        let events = self.game.see(observations);
        self.conversation.commands(&[], self.game.t, &self.game.session.board());
        events
    }

    /// It begins in a quarter of a second, and is known half a second later. With "?" after it, it is unsure.
    fn say(&mut self, text: &str) -> Vec<Value> {
        let t = self.game.t + 0.25;
        self.game.wait(0.75);
        self.heard(text, t)
    }

    fn heard(&mut self, text: &str, t: f64) -> Vec<Value> {
        let board = self.game.session.board();
        let word =
            self.conversation.vocabulary(&board).written(text.trim_end_matches('?')).map(|word| word.name.clone());
        let heard = Heard { word, sure: !text.ends_with('?'), t, end: t + 0.2 };
        let commands = self.conversation.commands(&[heard], self.game.t, &board);
        commands.into_iter().flat_map(|command| self.game.tell(command)).collect()
    }
}

fn players_call() -> Table<DogRush> {
    Table::new(Options { caller: Caller::Players, ..Options::new(setup()) })
}

fn pull_now(table: &mut Table<DogRush>, by: u8, dog: Dog) -> Vec<Value> {
    table.see([pulled([pull(by, dog, table.game.t)])])
}

#[test]
fn a_call_can_be_changed_until_the_leads_land_and_is_only_talk_after_that() {
    let mut table = players_call();
    table.see([LeadsHeld]);
    assert_eq!(table.say("red?")[0]["text"], "I didn't catch that. Say it again!");
    assert_eq!(table.say("the red dog")[0]["dog"], "red");
    assert_eq!(table.game.session.book().ledger().latest_t(), table.game.t - 0.5);
    assert_eq!(table.say("blue")[0]["dog"], "blue");
    table.see([LANDED]);
    assert_eq!(kinds(&[table.say("red"), table.say("green?")].concat()), NOTHING);
    assert_eq!(pull_now(&mut table, BEN, Blue)[0]["right"], true);
}

#[test]
fn a_colour_between_rounds_is_a_call_only_if_the_drop_follows() {
    let mut table = players_call();
    assert_eq!(kinds(&table.say("blue")), NOTHING);
    table.game.wait(6.0);
    assert_eq!(kinds(&table.see([LeadsHeld, LANDED])), NOTHING);

    let mut table = players_call();
    table.say("blue");
    assert_eq!(table.see([LANDED])[0]["dog"], "blue");
}

#[test]
fn a_pull_before_the_call_is_a_foul_whichever_is_known_first() {
    let mut table = players_call();
    table.see([LeadsHeld, LANDED]);
    assert_eq!(kinds(&pull_now(&mut table, BEN, Red)), ["ask"]);
    let events = table.say("red");
    assert_eq!((kinds(&events), &events[1]["player"]), (vec!["say", "foul"], &"Ben".into()));

    table.game.wait(7.0);
    table.see([LeadsHeld, LANDED]);
    let early = [pulled([pull(BEN, Red, table.game.t)])];
    table.say("red");
    assert_eq!(table.see(early)[1]["penalty"], true);
    assert_eq!(table.game.scores(), [1, 0, 1]);
}

#[test]
fn a_call_that_was_missed_or_is_known_late_costs_the_puller_nothing() {
    for (earlier, wait_s, said_after_s) in [("mumble", 0.0, 0.5), ("", 4.0, 3.5), ("", 0.0, -0.5)] {
        let mut table = players_call();
        table.see([LeadsHeld, LANDED]);
        if !earlier.is_empty() {
            table.say(earlier);
        }
        let pulled_at = table.game.t;
        pull_now(&mut table, BEN, Red);
        table.game.wait(wait_s + 1.0);
        assert_eq!(kinds(&table.heard("red", pulled_at + said_after_s)), ["call", "pull"]);
        assert_eq!(table.game.scores(), [1, 2, 1]);
    }
}

#[test]
fn a_question_is_answered_by_a_name_or_a_number_that_is_said_after_it() {
    for answer in ["ben", "2"] {
        let mut table = Table::new(all_red());
        table.see([LeadsHeld]);
        assert_eq!(kinds(&[table.say("blue"), table.say("Ben")].concat()), NOTHING);
        table.see([LANDED]);
        assert_eq!(kinds(&pull_now(&mut table, 0, Red)), ["say", "ask"]);
        assert_eq!(kinds(&table.heard("Cal", table.game.t - 0.5)), NOTHING);
        assert_eq!(kinds(&table.say("Ana?")), ["say"]);
        assert_eq!(table.say(answer)[0]["player"], "Ben");
    }

    let mut table = Table::new(tongues());
    table.see([roll(ANA, "red", "blue"), squeeze(ANA, 0, "red/pink")]);
    table.say("red");
    assert!(table.game.session.board().question.is_none() && table.game.scores()[0] == 1);
}

#[test]
fn only_the_referees_name_lets_a_command_change_the_score_and_it_is_read_back() {
    let mut table = Table::new(all_red());
    table.see(round(BEN, Red));
    assert_eq!(table.say("undo")[0]["text"], "To change the score, say my name first: referee, undo.");
    table.say("referee");
    table.game.wait(5.0);
    assert_eq!(kinds(&[table.say("undo"), table.say("referee undo?")].concat()), ["say", "say"]);
    assert_eq!(table.game.scores(), [1, 2, 1]);

    let events = table.say("Pugeye, undo");
    let read_back = events[0]["text"].as_str().unwrap();
    assert!(read_back.starts_with("You said undo. The last call was: ") && read_back.contains("Ben"), "{read_back}");
    assert_eq!(table.game.scores(), [1, 1, 1]);
    table.say("referee");
    assert_eq!(kinds(&table.say("redo")), ["say", "redo"]);
}

#[test]
fn the_other_commands_need_no_name_and_work_in_french() {
    let narration = Narration { language: Language::French, ..Narration::default() };
    let mut table = Table::new(Options { narration, caller: Caller::Players, ..all_red() });
    table.see([LeadsHeld]);
    let score = table.say("arbitre, score");
    assert!(score[0]["text"].as_str().unwrap().contains("Cal"));
    table.say("pause");
    assert_eq!((table.game.session.board().paused, kinds(&table.say("rouge"))), (true, Vec::new()));
    table.say("on reprend");
    let call = table.say("le chien vert");
    assert_eq!((&call[0]["dog"], &call[0]["text"]), (&"green".into(), &table.say("répète")[0]["text"]));
}
