//! How a game is told.

use base::language::{Language, Rank, Sentence};
use glam::Vec2;
use serde::Serialize;
use serde_json::Value;

use super::{Aim, Bearings, Errand, Line, Narrator, Step};
use crate::Data;
use crate::journal::{Call, Scorebook};
use crate::judge::{Judging, Situation};
use crate::narrator::Cue;

/// A game's sentences and JSON. Joining, leaving, undoing and winning are told by the narrator itself.
pub trait Words: Judging {
    /// The id of the sentence that gives a `$player` and the `$count` of their score.
    const SCORE: &str;
    /// The sound before a question.
    const QUESTION_CUE: Option<Cue> = None;

    /// What a hand can be guided to.
    type Target: Data + Copy + Serialize;
    /// What the narrator remembers of the table, to name its places and to say what comes next.
    type Places: Default + Send;

    /// The game's Fluent file. Its sentence `how-NAME` says how to play. Any that has a twin ending in `-short`
    /// gives way to that in quick play.
    fn sentences(language: Language) -> &'static str;

    /// The verdict comes first. What is added with no rank is never cut off.
    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>);

    /// The call's fields in `--json`, from `event` on.
    fn call_fields(call: &Call<Self>, book: &Scorebook<Self>) -> Value;

    /// Who is to do what now.
    fn tell_turn(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String;

    fn tell_question(topic: Self::Topic, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String;

    fn tell_choice(choice: &Self::Choice, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String;

    fn tell_remark(line: &mut Line, remark: &Self::Remark, narrator: &Narrator<Self>, book: &Scorebook<Self>);

    /// What the players are to find or beat just now.
    fn tell_wanted(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String;

    /// What lies on the table.
    fn tell_table(narrator: &Narrator<Self>, now: Situation<Self>) -> String;

    /// The goal that has just been called.
    fn tell_goal(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Sentence {
        Sentence::new(Rank::Passing, Self::tell_wanted(narrator, book))
    }

    /// A goal that was entered after the move, when there is nothing left to find.
    fn tell_late_goal(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        Self::tell_wanted(narrator, book)
    }

    /// What must be known or done before the first round, for the sake of the players' needs.
    fn tell_arrangements(_narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Vec<String> {
        Vec::new()
    }

    /// What is said at the start of a practice round. A game that has steps needs only a sentence.
    fn tell_lesson(narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Vec<String> {
        vec![narrator.words.plain(&format!("how-{}", Self::NAME))]
    }

    /// What the player is to do after the book's last call, so that the tokens on the table agree with the score.
    fn tell_token(_call: &Call<Self>, _narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Option<String> {
        None
    }

    /// What a call in practice has to teach.
    fn coach(_call: &Call<Self>, _narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Option<String> {
        None
    }

    /// Whether the calls in this book are practice enough.
    fn has_practised(book: &Scorebook<Self>) -> bool {
        book.ledger().calls().iter().any(|call| call.outcome.ruling.is_right().is_some())
    }

    /// What is to be tried now, in practice or in laying the table. Practice is not over while there is one.
    fn step(_narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Option<Step> {
        None
    }

    /// What wins the real game, and what must be put back before it.
    fn tell_closing(_narrator: &Narrator<Self>, _book: &Scorebook<Self>) -> Vec<String> {
        Vec::new()
    }

    /// The name of what lies under fingertips that are `at` this place. They touch whatever `is_touched`.
    fn tell_what_is_at(
        _at: Vec2,
        _is_touched: &dyn Fn(Vec2) -> bool,
        _narrator: &Narrator<Self>,
        _now: Situation<Self>,
    ) -> Option<String> {
        None
    }

    /// The ways in which a player may call this goal aloud. The first is its label as a question's option.
    fn goal_words(_goal: Self::Goal, _narrator: &Narrator<Self>) -> Vec<String> {
        Vec::new()
    }

    /// What follows a call and its score.
    fn tell_next(call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) -> Option<Sentence> {
        call.outcome.next.map(|_| narrator.whose_turn(book))
    }

    /// Another player whose score this deed can change.
    fn also_scored(_deed: &Self::Deed) -> Option<usize> {
        None
    }

    /// Whether the scores are worth telling before the first round.
    fn starts_uneven(_variant: &Self::Variant) -> bool {
        false
    }

    /// Takes in each frame's view.
    fn follow(_places: &mut Self::Places, _bearings: Bearings, _now: Situation<Self>) {}

    /// Takes in each frame in which a hand is being guided.
    fn note_guidance(_places: &mut Self::Places, _errand: Errand<Self::Target>, _t: f64) {}

    /// Takes in an observation, before the judge does.
    fn notice(_places: &mut Self::Places, _observation: &Self::Observation, _now: Situation<Self>) {}

    /// What the journal must keep with this deed, so that a resumed match names the same places.
    fn note_places(_places: &Self::Places, _deed: &Self::Deed) -> Option<Value> {
        None
    }

    /// Takes in a note that was kept with the call made at `t`.
    fn recall_places(_places: &mut Self::Places, _t: f64, _note: &Value) {}

    /// Where a target is in the picture now. Of several places, a hand is led to the nearest.
    fn locate(_target: Self::Target, _bearings: Bearings, _places: &Self::Places, _now: Situation<Self>) -> Vec<Aim> {
        Vec::new()
    }

    /// The player whose hand is guided when someone asks, if it is not the listener's.
    fn guided_player(_book: &Scorebook<Self>) -> Option<usize> {
        None
    }

    /// The reaches that are guided unasked just now, in their order.
    fn errands(_bearings: Bearings, _narrator: &Narrator<Self>, _now: Situation<Self>) -> Vec<Errand<Self::Target>> {
        Vec::new()
    }

    /// Where a reach goes, as in "to the dice".
    fn tell_target(
        _errand: Errand<Self::Target>,
        _narrator: &Narrator<Self>,
        _book: &Scorebook<Self>,
    ) -> Option<String> {
        None
    }

    /// What to do or know, now that the hand has reached a target `at` this place.
    fn tell_arrival(
        _target: Self::Target,
        _at: Vec2,
        _narrator: &Narrator<Self>,
        _now: Situation<Self>,
    ) -> Option<String> {
        None
    }

    /// Whether the hand has long work to do from this target on, so that it must not be led back there.
    fn is_only_a_start(_target: Self::Target) -> bool {
        false
    }

    /// What this player may ask aloud to be guided to, each with its ways of being said.
    fn target_words(_player: usize, _narrator: &Narrator<Self>) -> Vec<(Self::Target, Vec<String>)> {
        Vec::new()
    }
}
