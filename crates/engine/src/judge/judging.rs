//! How a game is seen and judged.

use anyhow::Result;
use base::seat::Seat;
use image::RgbImage;
use rules::Color;
use serde::Serialize;
use vision::Reading;
use vision::blanking::Spread;

use super::{Caller, Judge};
use crate::journal::{Call, Rules, Scorebook};
use crate::tracking::{Mark, Obstruction, Tracker, Visible};
use crate::{Data, Labeller, Never};

/// A game's tracker and judge, and what passes between them.
pub trait Judging: Rules {
    /// What this table, box and light look like.
    type Profile: Data + Serialize;
    /// One finished gesture, or one change in the scene. Each is reported once.
    type Observation: Data;
    type View: Visible;
    /// What the tracker is told.
    type Watch: Data;
    /// What a question is about.
    type Topic: Data + Copy;
    /// One answer to a question.
    type Choice: Data + Serialize;
    /// A friendly word that changes no score.
    type Remark: Data;
    type Finish: Finish<Self>;

    /// For a table that has not been calibrated.
    fn default_profile() -> Self::Profile;

    fn tracker(profile: &Self::Profile) -> Result<Box<dyn Tracker<Self>>>;

    fn judge(book: &Scorebook<Self>, caller: &Caller<Self::Goal>, profile: &Self::Profile) -> Box<dyn Judge<Self>>;

    /// What the tracker is told at the start, and again whenever the seats may have changed.
    fn briefing(_variant: &Self::Variant, _seats: Vec<Seat>) -> Vec<Self::Watch> {
        Vec::new()
    }

    /// What the tracker is told after each change to the book, about the round to come.
    fn next_round(_book: &Scorebook<Self>) -> Option<Self::Watch> {
        None
    }

    /// What the tracker can learn from the players' correction of the first of these calls.
    fn lesson(_calls: &[Call<Self>], _correction: &Self::Deed) -> Option<Self::Watch> {
        None
    }

    fn beat(_observation: &Self::Observation) -> Option<Beat<Self>> {
        None
    }

    /// Whether this shows that the children are playing, and not waving or setting the table.
    fn is_play(_observation: &Self::Observation) -> bool {
        true
    }

    /// The colour that this observation would be scored by, for trying the referee outside a match.
    fn reading(_observation: &Self::Observation) -> Option<Reading<Color>> {
        None
    }

    /// How to label the picture of this observation, which is `height_px` high, if it is worth saving.
    fn labeller(_: &Self::Observation, _: &Self::View, _: &Self::Profile, _height_px: u32) -> Option<Labeller> {
        None
    }

    /// Where the pieces are in the picture of this observation. A report keeps nothing else of it.
    fn spread(_: &Self::Observation, view: &Self::View) -> Spread {
        Spread { resting: view.marks().iter().map(Mark::at).collect(), held: None }
    }

    /// The colours that this deed says were seen, as a labeller takes them.
    fn colors_seen(_deed: &Self::Deed) -> Vec<Color> {
        Vec::new()
    }

    /// The answer that calling this goal gives, if the question is which goal was called.
    fn goal_as_answer(_topic: Self::Topic, _goal: Self::Goal) -> Option<Self::Choice> {
        None
    }

    /// The answer that this player gives by waving, if the question is who did something.
    fn wave_as_answer(_topic: Self::Topic, _player: usize) -> Option<Self::Choice> {
        None
    }

    /// Whether the photo finish may be seen while this is being asked.
    fn shows_finish(_topic: Self::Topic) -> bool {
        true
    }
}

/// What an observation means to the session itself, apart from the judge.
pub enum Beat<G: Judging> {
    /// The picture has become useless, or with `None` usable again.
    Obstructed(Option<Obstruction>),
    /// A new round lies on the table.
    RoundBegan,
    /// A player has made their move, so no hand needs guiding.
    MoveMade,
    /// The move is over, and this is what was seen of it.
    Finished(G::Finish),
    /// What the last call revealed can no longer be seen on the table.
    SecretHidden,
}

/// What the camera saw of a round's end, for its photo finish.
pub trait Finish<G: Rules>: Data {
    /// That of a round whose end was not seen. `None` if the game has no photo finishes.
    fn unseen() -> Option<Self>;

    /// When the first move was made.
    fn at_s(&self) -> Option<f64>;

    /// Marks it on the last picture from before the move.
    fn draw(&self, picture: &mut RgbImage, verdict: Option<&Call<G>>);
}

impl<G: Rules> Finish<G> for Never {
    fn unseen() -> Option<Self> {
        None
    }

    fn at_s(&self) -> Option<f64> {
        match *self {}
    }

    fn draw(&self, _: &mut RgbImage, _: Option<&Call<G>>) {
        match *self {}
    }
}
