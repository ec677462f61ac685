//! Follows a round of Dog Rush: gathered, dropped, landed, searched, pulled, gathered again.

pub mod after_pull;
mod at_rest;
pub mod average;
mod beliefs;
pub mod clues;
pub mod dog_model;
mod dog_tracker;
mod drops;
pub mod evidence;
pub mod finish;
mod following;
pub mod glances;
mod holders;
pub mod landing;
pub mod limits;
pub mod moment;
mod opening;
pub mod pull_model;
pub mod pull_out;
mod race;
mod reading;
pub mod sighting;
mod snatch;
pub mod staying;
pub mod strands;
pub mod tug;

use anyhow::Result;
use average::Average;
use base::seat::Seat;
use base::source::Frame;
use dog_tracker::DogTracker;
use engine::tracking::{Obstruction, Ruler, Tempo, Tracker};
use glam::Vec2;
use glances::Glances;
use holders::Holders;
use opening::Opening;
use race::Race;
use reading::Read;
use rules::Dog;
use snatch::Trail;
use tug::Tug;
use vision::arms::DetectedHand;
use vision::scene::Scene;
use vision::{Doubt, Reading};

use super::observation::{Observation, Pulls, View, Watch};
use super::sight::leads::Tangle;
use crate::Profile;
use crate::learning::Learning;

enum Phase {
    /// No tangle is on the table.
    Gathered,
    Searching(Box<Race>),
    /// The pulls are known, but not yet the first one's dog.
    Doubting(Box<Race>, Vec<Tug>),
    /// The round is decided or spoilt, and its leads still lie there.
    Spent,
}

pub struct RoundTracker {
    learning: Learning,
    scene: Scene,
    seats: Vec<Seat>,
    in_play: Vec<Dog>,
    is_feeling: bool,
    phase: Phase,
    /// Set while a race is watched on trial, since the leads may still be in a hand.
    holders: Option<Holders>,
    /// The table when it last lay still.
    lying: Tangle,
    /// The last round's leads, once it was over.
    spent: Tangle,
    /// That of this round's first pull, or zero.
    heading: Vec2,
    landed_s: f64,
    /// When the leads were last found at rest.
    rested_s: f64,
    read: Read,
    /// How many such places there are now, and when there last became fewer.
    hidden: (usize, f64),
    retraced_s: f64,
    /// When a hand was last among the leads.
    handled_s: f64,
    still_frames: Average,
    last_hand: Reading<Seat>,
    trail: Trail,
    dog_tracker: DogTracker,
    glances: Glances,
    has_seen_held: bool,
    /// Whether any arm has been in view since the table was last read.
    has_seen_arms: bool,
    pulled_s: f64,
    /// A race that has been reported, and whose dog the players may still show. With how many glances it had then.
    in_doubt: Option<(Box<Race>, Vec<Tug>, usize)>,
    /// `None` if leads that lie there from the start have just been dropped.
    opening: Option<Opening>,
}

impl RoundTracker {
    pub fn new(profile: Profile) -> Self {
        Self {
            scene: Scene::new(&profile),
            learning: Learning::new(&profile),
            seats: Vec::new(),
            in_play: Dog::ALL.into(),
            is_feeling: false,
            phase: Phase::Gathered,
            holders: None,
            lying: Tangle::default(),
            spent: Tangle::default(),
            heading: Vec2::ZERO,
            landed_s: f64::MIN,
            rested_s: f64::MIN,
            read: Read::default(),
            retraced_s: f64::MIN,
            hidden: (0, 0.0),
            handled_s: f64::MIN,
            still_frames: Average::default(),
            last_hand: Reading::Absent,
            trail: Trail::default(),
            dog_tracker: DogTracker::default(),
            glances: Glances::default(),
            has_seen_held: false,
            has_seen_arms: false,
            pulled_s: f64::MIN,
            in_doubt: None,
            opening: Some(Opening::default()),
        }
    }

    /// For a clip of one round, which may start after the drop.
    pub fn after_the_drop(self) -> Self {
        Self { opening: None, ..self }
    }

    /// For such a clip that was steadied, in which thin cords still shimmer.
    pub(crate) fn handheld(mut self) -> Self {
        self.scene.shimmer = 70;
        self.after_the_drop()
    }

    /// The table when it last lay still.
    pub(crate) fn lying(&self) -> &Tangle {
        &self.lying
    }

    /// The verdict on whatever has been seen, for when a clip ends.
    pub(crate) fn last_verdict(&mut self) -> Result<Option<Pulls>> {
        Ok(match std::mem::replace(&mut self.phase, Phase::Spent) {
            _ if self.holders.is_some() => None,
            Phase::Searching(mut race) => {
                race.tugs(true, &self.seats, &self.learning.profile)?.map(|tugs| race.pulls(&tugs, &self.seats))
            }
            Phase::Doubting(mut race, tugs) => {
                race.finish_retraces(true)?;
                Some(race.pulls(&tugs, &self.seats).doubted_if(race.seemed_swept_up))
            }
            Phase::Gathered | Phase::Spent => None,
        })
    }

    fn land(&mut self, all_in_view: bool, news: &mut Vec<Observation>) {
        news.push(Observation::Landed { all_in_view });
        (self.has_seen_held, self.landed_s) = (false, self.scene.t);
    }

    /// Reports the pulls, which ends the race.
    fn report(
        &mut self,
        race: Box<Race>,
        tugs: Vec<Tug>,
        may_be_gathering: bool,
        news: &mut Vec<Observation>,
    ) -> Phase {
        let pulls = race.pulls(&tugs, &self.seats).doubted_if(may_be_gathering);
        let is_in_doubt = pulls.pulls.iter().any(|pull| !(pull.dog.is_sure() && pull.by.is_sure()));
        let doubted = |tug: Tug| Tug { may_be_another: tug.may_be_another || may_be_gathering, ..tug };
        let glances = race.after.glances.len();
        self.in_doubt = is_in_doubt.then(|| (race, tugs.into_iter().map(doubted).collect(), glances));
        news.push(Observation::Pulled(pulls));
        Phase::Spent
    }

    /// Whether no round is known to be on.
    fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Gathered | Phase::Spent) || self.holders.is_some()
    }

    fn note_any_pull(&mut self, news: &[Observation]) {
        for news in news {
            if let Observation::Pulled(Pulls { pulls, .. }) = news {
                self.pulled_s = pulls.first().map_or(self.scene.t, |pull| pull.at_s);
                self.spent = self.lying.clone();
            }
        }
    }
}

impl Tracker<super::DogRush> for RoundTracker {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Observation>> {
        let mut news: Vec<Observation> = self.scene.see(frame)?.map(Observation::Obstructed).into_iter().collect();
        if let Some(bump) = self.scene.bump {
            self.still_frames.clear();
            self.glances = Glances::default();
            self.lying.leads.iter_mut().for_each(|lead| lead.dog_at = bump.transform_point2(lead.dog_at));
            if let Phase::Searching(race) = &mut self.phase {
                race.forget_hands();
            }
            self.read.looks = 0;
        }
        if news.contains(&Observation::Obstructed(Some(Obstruction::Moved))) {
            self.opening = self.opening.take().map(|_| Opening::default());
            self.learning.start_again();
        }
        if self.scene.is_useless() || self.scene.is_repeat {
            return Ok(news);
        }
        let frame = &self.scene.readable(frame);
        self.learning.look_at_the_room(&self.scene)?;
        self.scene.area = self.learning.play_area();
        if let Some(opening) = self.opening.as_mut().filter(|_| !self.scene.is_blurred) {
            opening.see(frame, &self.learning.profile)?;
        }
        self.has_seen_arms |= self.scene.has_arms();
        if self.is_waiting() {
            self.trail.follow(&self.scene);
        }
        let is_among_the_leads = |at: Vec2| {
            self.lying
                .extent
                .is_some_and(|extent| at.clamp(extent.low, extent.high).distance(at) < 0.1 * self.scene.window.size().y)
        };
        if self.scene.reaching().any(|hand| is_among_the_leads(hand.fingertips)) {
            self.handled_s = frame.t;
        }
        let depth = |hand: &DetectedHand| self.scene.depth(hand.fingertips);
        if let Some(hand) = self.scene.reaching().max_by(|a, b| depth(a).total_cmp(&depth(b))) {
            self.last_hand = hand.seat(&self.seats);
            let is_over_the_middle = self.scene.bounds().outwards(hand.fingertips).length() < 0.5;
            if matches!(self.phase, Phase::Gathered)
                && is_over_the_middle
                && !std::mem::replace(&mut self.has_seen_held, true)
            {
                news.push(Observation::LeadsHeld);
            }
        }
        self.follow_race(frame, &mut news)?;
        self.note_any_pull(&news);
        if let Some((trace, image)) = self.read_if_due(frame)? {
            if let Phase::Searching(race) = &mut self.phase
                && let Some(tugs) =
                    race.tugs(true, &self.seats, &self.learning.profile)?.or_else(|| race.suspected(&trace.tangle()))
                && let Phase::Searching(mut race) = std::mem::replace(&mut self.phase, Phase::Spent)
            {
                (race.seemed_swept_up, self.heading) = (race.was_swept_up(&tugs[0]), tugs[0].heading);
                self.phase = Phase::Doubting(race, tugs);
            }
            self.at_rest(trace, image, &mut news)?;
        }
        self.note_any_pull(&news);
        self.watch_for_a_pull_out(frame, &mut news)?;
        Ok(news)
    }

    fn finish(&mut self) -> Result<Vec<Observation>> {
        Ok(self.last_verdict()?.map(Observation::Pulled).into_iter().collect())
    }

    fn watch(&mut self, watch: Watch) {
        match watch {
            Watch::Seats(seats) => self.seats = seats,
            Watch::Dogs(dogs) => self.in_play = dogs,
            Watch::Feeling(is_feeling) => self.is_feeling = is_feeling,
        }
    }

    fn tempo(&self) -> Tempo {
        match &self.phase {
            Phase::Searching(race) if race.is_at_hand() => Tempo::Race,
            Phase::Searching(_) if self.scene.has_arms() => Tempo::Reaching,
            _ => Tempo::Handling,
        }
    }

    fn arms(&self) -> Option<&[DetectedHand]> {
        Some(&self.scene.arms.hands)
    }

    fn view(&self) -> View {
        let mut view = View { hands: self.scene.hands(&self.seats), ..View::default() };
        let tilt = self.learning.profile.table.as_ref().map(|table| table.perspective);
        view.ruler = tilt.map(|perspective| Ruler { perspective, ..Ruler::guessed(self.scene.picture) });
        view.leads = self.lying.extent.filter(|_| self.lying.leads.len() > 1).map(|it| it.low.midpoint(it.high));
        if matches!(self.phase, Phase::Searching(_)) && self.holders.is_none() {
            view.dogs = self.lying.leads.iter().map(|lead| (lead.dog, lead.dog_at)).collect();
            view.balls = self.lying.balls.iter().map(|ball| ball.0).collect();
        }
        view
    }
}

impl Pulls {
    /// What looked like a pull may have been the start of gathering, which only the players can say.
    fn doubted_if(mut self, may_be_gathering: bool) -> Self {
        if let Some(first) = self.pulls.first_mut().filter(|_| may_be_gathering) {
            first.dog = Reading::from_ranked(first.dog.candidates().to_vec(), Some(Doubt::Hidden));
        }
        self
    }
}
