//! Follows a round of Dog Rush: gathered, dropped, landed, searched, pulled, gathered again.

mod after_pull;
mod average;
pub mod clues;
mod dog_tracker;
mod drops;
pub mod evidence;
mod finish;
mod glances;
pub mod grip;
mod holders;
mod onset;
mod opening;
mod pull_out;
mod race;
mod reading;
mod rivals;
mod sighting;
mod snatch;
mod staying;
pub mod tug;

use std::sync::Arc;

use anyhow::Result;
use average::Average;
use base::seat::Seat;
use base::source::Frame;
use dog_tracker::{Concern, DogTracker};
use engine::judge::linear_model::Features;
use engine::tracking::{Obstruction, Ruler, Tempo, Tracker};
use evidence::PullEvidence;
use glam::Vec2;
use glances::Glances;
use grip::{Grip, GripFeature};
use holders::Holders;
use image::RgbImage;
use opening::Opening;
use pull_out::PullOut;
use race::Race;
pub use reading::RETRACE_EVERY_S;
use reading::Read;
use rules::Dog;
use snatch::Trail;
use staying::Staying;
use tug::Tug;
use vision::arms::DetectedHand;
use vision::network::Region;
use vision::scene::Scene;
use vision::{Doubt, Reading};

use super::observation::{LeadPath, Observation, Pulls, View, Watch};
use super::sight::leads::{self, MultiPassTrace, Tangle};
use crate::Profile;
use crate::learning::Learning;

/// The leads have landed when nothing has moved for this long.
const LANDED_S: f64 = 0.2;
/// A lead may lie still for this long while its slack is taken up.
const SHORTEST_PULL_S: f64 = 1.2;
/// How long a doubtful pull is watched before the players are asked.
const KEEP_PULLING_S: f64 = 3.5;

/// The dogs are followed for this long after a doubtful pull. Later they may be gathered.
pub const FOLLOW_S: f64 = 2.5;

/// A hard pull can move every dog. Unless they were seen to be taken up, nobody has dropped them again this soon after it.
const AFTER_PULL_S: f64 = 3.3;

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
    /// Set after a pull whose dog is in doubt.
    pull_out: Option<PullOut>,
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
            pull_out: None,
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

    /// Every stay of fingers at a ball that is being weighed, for fitting the weights.
    pub fn grips(&mut self) -> Vec<(Grip, Features<GripFeature>)> {
        if let Phase::Searching(race) = &mut self.phase { race.grips() } else { Vec::new() }
    }

    /// The verdict on whatever has been seen, for when a clip ends.
    pub(crate) fn last_verdict(&mut self) -> Result<Option<Pulls>> {
        Ok(match std::mem::replace(&mut self.phase, Phase::Spent) {
            _ if self.holders.is_some() => None,
            Phase::Searching(mut race) => race.tugs(true, &self.learning.profile)?.map(|tugs| self.pulls(&race, &tugs)),
            Phase::Doubting(race, tugs) => Some(self.pulls(&race, &tugs).doubted_if(race.seemed_swept_up)),
            Phase::Gathered | Phase::Spent => None,
        })
    }

    fn pulls(&self, race: &Race, tugs: &[Tug]) -> Pulls {
        let path = |lead: &leads::Lead| Some(LeadPath { dog: lead.dog, path: race.evidence.path_of(lead.dog)? });
        let pull = |tug: &Tug| tug.pull(&self.seats, race.dog_of(tug, true));
        Pulls {
            pulls: tugs.iter().map(pull).collect(),
            leads: race.evidence.before.leads.iter().filter_map(path).collect(),
        }
    }

    fn land(&mut self, all_in_view: bool, news: &mut Vec<Observation>) {
        news.push(Observation::Landed { all_in_view });
        self.has_seen_held = false;
    }

    /// Whether no round is known to be on.
    fn is_waiting(&self) -> bool {
        matches!(self.phase, Phase::Gathered | Phase::Spent) || self.holders.is_some()
    }

    fn at_rest(&mut self, trace: MultiPassTrace, image: Arc<RgbImage>, news: &mut Vec<Observation>) -> Result<()> {
        let (tangle, t) = (trace.tangle(), self.scene.t);
        let traced = tangle.leads.iter().filter(|lead| !lead.options.is_empty()).count();
        // The veins of a marble top can pass for a few leads, but not for most of the dogs or for a plain lead.
        let is_plain = 2 * tangle.leads.len() > self.in_play.len() || tangle.leads.iter().any(leads::Lead::is_likely);
        let is_there = traced >= 2 && 2 * traced >= self.in_play.len() && is_plain;
        // Leads do not leave by themselves, so the round waits for the camera to be put back.
        if !std::mem::take(&mut self.has_seen_arms)
            && !is_there
            && matches!(self.phase, Phase::Searching(_))
            && self.holders.is_none()
        {
            self.scene.report_a_move();
            return Ok(());
        }
        let Staying { dogs, balls, .. } = Staying::between(&self.lying, &tangle);
        let has_stayed = 3 * dogs >= tangle.leads.len() || 2 * (dogs + balls) >= tangle.leads.len();
        if let Some(holders) = self.holders.take() {
            match &self.phase {
                // A ball was pulled and the rest stayed, so the leads had landed.
                Phase::Doubting(..) if is_there && 2 * dogs > tangle.leads.len() => {
                    // Or the hand was letting go of a ball that it had pulled before they were read.
                    let foul = self.snatch(&self.lying.clone());
                    news.extend(foul.into_iter().flat_map(|foul| [Observation::LeadsHeld, foul]));
                    self.land(holders.all_in_view, news)
                }
                _ => self.phase = Phase::Gathered,
            }
        }
        let is_swept_up = matches!(&self.phase, Phase::Doubting(race, _) if race.seemed_swept_up);
        let is_after_pull = matches!(self.phase, Phase::Doubting(..)) || t - self.pulled_s < AFTER_PULL_S;
        let is_same_drop = is_there && ((is_after_pull && !self.dog_tracker.was_lifted()) || has_stayed);
        if is_there {
            self.dog_tracker.lies_again();
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Gathered) {
            Phase::Doubting(mut race, tugs) => {
                if is_same_drop {
                    let dogs = tangle.leads.iter().map(|lead| (lead.dog, lead.dog_at));
                    race.evidence.after.follow(dogs, &tugs);
                    race.evidence.after.add(tangle.clone(), &self.learning.profile);
                }
                news.push(Observation::Pulled(
                    self.pulls(&race, &tugs).doubted_if(is_swept_up && !(is_there && has_stayed)),
                ));
                Phase::Spent
            }
            Phase::Searching(race) if is_same_drop => {
                match (Staying::between(&race.evidence.before, &tangle).balls_moved, race.first_to_leave()) {
                    (moved @ 1.., Some(tug)) if race.was_touched() && !self.is_feeling => {
                        // One or two balls may have been pulled unseen, and only the players can say.
                        news.push(match moved {
                            3.. => Observation::Stirred { by: self.last_hand.clone() },
                            _ => Observation::Pulled(self.pulls(&race, &[tug])),
                        });
                        Phase::Spent
                    }
                    _ => Phase::Searching(Box::new(Race::new(
                        race.evidence.updated(trace.clone(), image.clone()),
                        self.is_feeling,
                    ))),
                }
            }
            phase => phase,
        };
        if !is_same_drop && !matches!(self.phase, Phase::Gathered) {
            news.push(Observation::Gathered);
            self.phase = Phase::Gathered;
        }
        let is_new = matches!(self.phase, Phase::Gathered) && is_there && drops::is_one(&tangle, self.in_play.len());
        let was_there = is_there && self.opening.as_mut().is_some_and(|it| it.held(&tangle, self.read.since_s));
        if is_new {
            self.learning.learn(&tangle, &image);
        }
        if is_new && was_there {
            news.push(Observation::LeftLying);
            (self.phase, self.trail) = (Phase::Spent, Trail::default());
        } else if is_new {
            // What is missing may be under a head, and not beyond the edge.
            let is_overhung = |extent: Region| self.scene.unseen(self.read.since_s).any(|at| extent.contains(at));
            let all_in_view = traced == self.in_play.len()
                || !drops::reaches_edge(&tangle, self.scene.window)
                || tangle.extent.is_some_and(is_overhung);
            self.holders = Holders::of(&tangle, &self.scene, self.read.since_s, all_in_view);
            self.phase = Phase::Searching(Box::new(Race::new(PullEvidence::new(trace, image), self.is_feeling)));
            if self.holders.is_none() {
                news.extend(self.snatch(&tangle).into_iter().flat_map(|foul| [Observation::LeadsHeld, foul]));
                self.land(all_in_view, news);
            }
        } else if self.holders.is_none() && matches!(self.phase, Phase::Searching(_)) {
            // The hand that seemed to hold the leads may have been letting go of a ball.
            news.extend(self.snatch(&tangle));
        } else if self.holders.is_none() && is_same_drop {
            self.trail = Trail::default();
        }
        self.glances.know(&tangle, self.read.since_s, self.in_play.len());
        self.lying = tangle;
        Ok(())
    }

    /// Spoils the round if a ball was pulled before the leads were seen to land.
    fn snatch(&mut self, tangle: &Tangle) -> Option<Observation> {
        let grip = std::mem::take(&mut self.trail).snatch(tangle, &self.scene).filter(|_| !self.is_feeling)?;
        self.phase = Phase::Spent;
        // If the leads may have landed unseen, under the hands, it is nobody's foul.
        let by = if grip.lain_s < LANDED_S / 2.0 { grip.hand.seat(&self.seats) } else { Reading::Absent };
        Some(Observation::Stirred { by })
    }

    fn note_any_pull(&mut self, news: &[Observation]) {
        for news in news {
            if let Observation::Pulled(Pulls { pulls, .. }) = news {
                self.pulled_s = pulls.first().map_or(self.scene.t, |pull| pull.at_s);
            }
        }
    }

    fn is_a_gathering_hand_at_the_dogs(&self) -> bool {
        let may_gather = match &self.phase {
            Phase::Doubting(race, tugs) => race.seemed_swept_up || self.scene.t - tugs[0].at_s > SHORTEST_PULL_S,
            _ => self.scene.t - self.pulled_s > SHORTEST_PULL_S,
        };
        let is_at_a_dog =
            |at: Vec2| self.lying.leads.iter().any(|lead| lead.dog_at.distance(at) < 4.0 * lead.dog_radius_px);
        may_gather && self.scene.reaching().any(|hand| is_at_a_dog(hand.fingertips))
    }

    fn follow_race(&mut self, frame: &Frame, news: &mut Vec<Observation>) -> Result<()> {
        let mut dogs = Vec::new();
        if matches!(self.phase, Phase::Searching(_)) {
            self.dog_tracker.forget();
        } else {
            let concern = match self.phase {
                Phase::Doubting(..) => Concern::Pull,
                _ if (SHORTEST_PULL_S..AFTER_PULL_S).contains(&(frame.t - self.pulled_s)) => Concern::Lifting,
                _ => Concern::Landing,
            };
            if self.is_a_gathering_hand_at_the_dogs() {
                self.dog_tracker.note_a_grasp();
            }
            let glance = || self.glances.dogs(&self.scene, &frame.image, &self.learning.profile);
            dogs = self.dog_tracker.see(&self.scene, self.in_play.len(), concern, glance)?;
        }
        self.phase = match std::mem::replace(&mut self.phase, Phase::Spent) {
            Phase::Searching(mut race) => {
                race.see(frame, &self.scene)?;
                if let Some(holders) = self.holders.take_if(|holders| holders.have_let_go(&self.scene, &race)) {
                    self.land(holders.all_in_view, news);
                }
                match race.tugs(false, &self.learning.profile)? {
                    _ if self.holders.take_if(|_| race.evidence.most_dogs_have_left()).is_some() => Phase::Gathered,
                    Some(tugs) if self.holders.is_some() => Phase::Doubting(race, tugs),
                    None => {
                        if !self.scene.has_arms() && frame.t - self.read.t > LANDED_S && race.evidence.is_plain() {
                            race.evidence.prepare(&self.learning.profile)?;
                        }
                        Phase::Searching(race)
                    }
                    // A yank can look like a gathering until it is seen that the leads still lie there.
                    Some(tugs) if race.is_swept_up() => {
                        race.seemed_swept_up = true;
                        Phase::Doubting(race, tugs)
                    }
                    Some(tugs)
                        if race.dog_of(&tugs[0], false).is_sure()
                            || matches!(&self.pulls(&race, &tugs).pulls[..], [first, second, ..] if first.ties_with(second)) =>
                    {
                        news.push(Observation::Pulled(self.pulls(&race, &tugs)));
                        Phase::Spent
                    }
                    Some(tugs) => {
                        news.push(Observation::PullInDoubt { by: tugs[0].pull(&self.seats, Reading::Absent).by });
                        Phase::Doubting(race, tugs)
                    }
                }
            }
            Phase::Doubting(mut race, tugs) => {
                let mut is_settled = false;
                if frame.t - tugs[0].at_s < FOLLOW_S && !self.dog_tracker.was_lifted() {
                    race.evidence.after.follow(dogs, &tugs);
                    if let Some(trace) = self.retrace_if_due(frame, tugs[0].at_s)? {
                        race.evidence.after.add(trace, &self.learning.profile);
                        is_settled = race.dog_of(&tugs[0], false).is_sure() && !race.seemed_swept_up;
                    }
                }
                if frame.t - tugs[0].at_s > KEEP_PULLING_S || (is_settled && self.holders.is_none()) {
                    if self.holders.take().is_some() {
                        Phase::Gathered
                    } else {
                        news.push(Observation::Pulled(self.pulls(&race, &tugs).doubted_if(race.seemed_swept_up)));
                        Phase::Spent
                    }
                } else {
                    Phase::Doubting(race, tugs)
                }
            }
            phase => phase,
        };
        Ok(())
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
            let is_over_the_middle = self.scene.outwards(hand.fingertips).length() < 0.5;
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
                && let Some(tugs) = race.tugs(true, &self.learning.profile)?.or_else(|| race.suspected(&trace.tangle()))
                && let Phase::Searching(mut race) = std::mem::replace(&mut self.phase, Phase::Spent)
            {
                race.seemed_swept_up = race.is_swept_up();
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
