//! How a game is told.

use base::language::{Language, Rank, Sentence};
use base::seat::Seat;
use glam::Vec2;
use serde::Serialize;
use serde_json::Value;

use super::{Line, Narrator};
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
    /// What the narrator remembers of where things stood, to name their places.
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

    /// The rules and the places, at the start of a practice round.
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

    /// What must be put back after practice.
    fn tell_tidying(_narrator: &Narrator<Self>) -> Option<String> {
        None
    }

    /// The name of what lies within `reach_px` of these fingertips, for learning the places.
    fn tell_what_is_at(_at: Vec2, _reach_px: f32, _narrator: &Narrator<Self>, _now: Situation<Self>) -> Option<String> {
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
    fn follow(_places: &mut Self::Places, _now: Situation<Self>) {}

    /// What the journal must keep with this deed, so that a resumed match names the same places.
    fn note_places(_places: &Self::Places, _deed: &Self::Deed) -> Option<Value> {
        None
    }

    /// Takes in a note that was kept with the call made at `t`.
    fn recall_places(_places: &mut Self::Places, _t: f64, _note: &Value) {}

    /// Where a target is now, with places named from `seat`. `known` is where it was last found, and `size` the picture's.
    fn locate(
        _target: Self::Target,
        _known: Option<Vec2>,
        _seat: Seat,
        _places: &Self::Places,
        _now: Situation<Self>,
        _size: Vec2,
    ) -> Option<Vec2> {
        None
    }

    /// The player whose hand is guided, if it is not the listener's.
    fn guided_player(_book: &Scorebook<Self>) -> Option<usize> {
        None
    }

    /// Where a hand is guided unasked when a round begins.
    fn opening_target(_now: Situation<Self>) -> Option<Self::Target> {
        None
    }

    /// Where a hand is guided unasked after a call.
    fn next_target(_now: Situation<Self>) -> Option<Self::Target> {
        None
    }
}
