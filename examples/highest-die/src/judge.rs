//! Scores a sure roll, and asks about any other.

use anyhow::Result;
use engine::Never;
use engine::journal::{Rules, Scorebook};
use engine::judge::{Caller, Decision, Judge, Judging, Question, Situation};
use engine::tracking::Tracker;
use vision::Reading;

use super::HighestDie;
use super::profile::Profile;
use super::rules::Deed;
use super::sight::{DieTracker, Rolled, View};

impl Judging for HighestDie {
    type Profile = Profile;
    type Observation = Rolled;
    type View = View;
    type Watch = Never;
    /// The only question is what the die shows.
    type Topic = ();
    type Choice = u8;
    type Remark = Never;
    type Finish = Never;

    fn default_profile() -> Profile {
        Profile::embedded()
    }

    fn tracker(_: &Profile) -> Result<Box<dyn Tracker<Self>>> {
        Ok(Box::new(DieTracker::default()))
    }

    fn judge(_: &Scorebook<Self>, _: &Caller<Never>, _: &Profile) -> Box<dyn Judge<Self>> {
        Box::new(DieJudge { asked: None })
    }
}

struct DieJudge {
    asked: Option<Question<HighestDie>>,
}

impl Judge<HighestDie> for DieJudge {
    fn observe(&mut self, Rolled(pips): &Rolled, now: Situation<HighestDie>) -> Vec<Decision<HighestDie>> {
        if let Reading::Sure(pips) = pips {
            return self.answer(pips, now);
        }
        vec![Decision::Ask(self.asked.insert(Question { topic: (), options: (1..=6).collect() }).clone())]
    }

    fn question(&self) -> Option<&Question<HighestDie>> {
        self.asked.as_ref()
    }

    fn answer(&mut self, &pips: &u8, now: Situation<HighestDie>) -> Vec<Decision<HighestDie>> {
        self.asked = None;
        vec![Decision::Play(Deed::Roll { player: now.book.game().turn(), pips })]
    }

    fn give_up(&mut self) -> Vec<Decision<HighestDie>> {
        self.asked = None;
        Vec::new()
    }

    fn scored_by_hand(&mut self) {
        self.asked = None;
    }
}
