//! Follows a round of Dog Rush: gathered, dropped, landed, searched, pulled, gathered again.

mod average;
mod onset;
mod race;
mod rivals;
mod sighting;
mod snatch;
mod tug;
mod witness;

use std::sync::Arc;

use anyhow::Result;
use glam::Vec2;
use image::RgbImage;

use super::observation::{LeadPath, Observation, Pulls, View, Watch};
use super::sight::leads::{self, Study, Tangle};
use crate::calibration::Profile;
use crate::engine::tracking::Tracker;
use crate::rules::Dog;
use crate::seat::Seat;
use crate::source::Frame;
use crate::vision::cords::length_of;
use crate::vision::scene::Scene;
use crate::vision::{Reading, Stages};
use average::Average;
use race::Race;
use snatch::Trail;
use tug::Tug;
use witness::Witness;

/// The leads have landed when nothing has moved for this long.
const LANDED_S: f64 = 0.2;
/// A second reading, of several frames averaged, follows after this long.
const SECOND_LOOK_S: f64 = 0.7;
/// How long a doubtful pull is watched before the players are asked.
const KEEP_PULLING_S: f64 = 4.0;

/// A hard pull can move every dog, but nobody gathers and drops again this soon after it.
const AFTERMATH_S: f64 = 3.0;

enum Phase {
    /// No tangle is on the table.
    Gathered,
    Searching(Box<Race>),
    /// The pulls are known, but not yet the first one's dog.
    Doubting(Box<Race>, Vec<Tug>),
    /// The round is decided or spoilt, and its leads still lie there.
    Spent,
}

pub struct DogRush {
    profile: Profile,
    scene: Scene,
    seats: Vec<Seat>,
    in_play: Vec<Dog>,
    is_feeling: bool,
    phase: Phase,
    /// The table when it last lay still.
    lying: Tangle,
    /// When the table was last read, and how often since it came to rest.
    read: (f64, u8),
    still_frames: Average,
    last_hand: Reading<Seat>,
    trail: Trail,
    has_seen_held: bool,
    /// Whether any arm has been in view since the table was last read.
    has_seen_arms: bool,
    pulled_s: f64,
}

impl DogRush {
    pub fn new(profile: Profile) -> Self {
        Self {
            scene: Scene::new(&profile),
            profile,
            seats: Vec::new(),
            in_play: Dog::ALL.into(),
            is_feeling: false,
            phase: Phase::Gathered,
            lying: Tangle::default(),
            read: (-1.0, 0),
            still_frames: Average::default(),
            last_hand: Reading::Absent,
            trail: Trail::default(),
            has_seen_held: false,
            has_seen_arms: false,
            pulled_s: f64::MIN,
        }
    }

    /// For a steadied clip, in which thin cords still shimmer.
    pub fn handheld(mut self) -> Self {
        self.scene.shimmer = 70;
        self
    }

    /// The table when it last lay still.
    pub fn lying(&self) -> &Tangle {
        &self.lying
    }

    /// The verdict on whatever has been seen, for when a clip ends.
    pub fn finish(&mut self) -> Result<Option<Pulls>> {
        Ok(match std::mem::replace(&mut self.phase, Phase::Spent) {
            Phase::Searching(mut race) => race.studied_tugs(true, &self.profile)?.map(|tugs| self.pulls(&race, &tugs)),
            Phase::Doubting(race, tugs) => Some(self.pulls(&race, &tugs)),
            Phase::Gathered | Phase::Spent => None,
        })
    }

    fn pulls(&self, race: &Race, tugs: &[Tug]) -> Pulls {
        let path = |lead: &leads::Lead| Some(LeadPath { dog: lead.dog, path: race.witness.path_of(lead.dog)? });
        let pull = |tug: &Tug| tug.pull(&self.seats, race.dog_of(tug, true));
        Pulls {
            pulls: tugs.iter().map(pull).collect(),
            leads: race.witness.before.leads.iter().filter_map(path).collect(),
        }
    }

    /// The tangle, if the table has just come to rest or deserves its second look.
    fn read_if_due(&mut self, frame: &Frame) -> Result<Option<(Study, Arc<RgbImage>)>> {
        let scene = &self.scene;
        // Hands may rest at the table's edge while their owners search.
        let is_waiting = matches!(self.phase, Phase::Gathered | Phase::Spent);
        let is_clear = !scene.has_arms() || (scene.arms.share() < 0.04 && is_waiting);
        let moved_s = if is_waiting { scene.table_moved_s } else { scene.moved_s };
        let still_s = scene.t - moved_s;
        if still_s < LANDED_S / 2.0 || !is_clear {
            self.still_frames.clear();
            return Ok(None);
        }
        self.still_frames.add(&frame.image);
        let looks = if self.read.0 >= moved_s { self.read.1 } else { 0 };
        let is_due = match (looks, &self.phase) {
            (0, _) => still_s >= LANDED_S,
            (1, Phase::Searching(race)) => still_s >= SECOND_LOOK_S && !race.witness.is_plain(),
            // A hand at the edge may have lain on the leads.
            (_, Phase::Gathered) => self.has_seen_arms && !scene.has_arms() && scene.still_s() >= LANDED_S,
            _ => false,
        };
        if !is_due {
            return Ok(None);
        }
        self.read = (scene.t, looks.saturating_add(1));
        let image = Arc::new(self.still_frames.image());
        Ok(Some((Study::of(&image, &self.profile, &self.in_play, &mut Stages::default())?, image)))
    }

    fn at_rest(&mut self, mut study: Study, image: Arc<RgbImage>, news: &mut Vec<Observation>) -> Result<()> {
        let (tangle, t) = (study.tangle(), self.scene.t);
        let traced = tangle.leads.iter().filter(|lead| !lead.options.is_empty()).count();
        let is_there = traced >= 2 && 2 * traced >= self.in_play.len();
        // Leads do not leave by themselves, so the round waits for the camera to be put back.
        if !std::mem::take(&mut self.has_seen_arms) && !is_there && matches!(self.phase, Phase::Searching(_)) {
            self.scene.report_a_move();
            return Ok(());
        }
        let stayed = |lead: &&leads::Lead| {
            self.lying
                .leads
                .iter()
                .any(|was| was.dog == lead.dog && was.dog_at.distance(lead.dog_at) < lead.dog_radius_px)
        };
        let is_aftermath = matches!(self.phase, Phase::Doubting(..)) || t - self.pulled_s < AFTERMATH_S;
        let is_same_drop =
            is_there && (is_aftermath || 3 * tangle.leads.iter().filter(stayed).count() >= tangle.leads.len());
        self.phase = match std::mem::replace(&mut self.phase, Phase::Gathered) {
            // What looked like a pull was the start of gathering.
            Phase::Doubting(_, tugs) if !is_there && t - tugs[0].at_s < AFTERMATH_S => Phase::Spent,
            Phase::Doubting(mut race, tugs) => {
                if is_same_drop {
                    while study.look_again(&image, &self.profile)? {}
                    race.witness.add_aftermath(&study.tangle(), &tugs);
                }
                news.push(Observation::Pulled(self.pulls(&race, &tugs)));
                Phase::Spent
            }
            Phase::Searching(race) if is_same_drop => match race.witness.balls_moved(&tangle) {
                moved if moved > 0 && race.was_touched() && !self.is_feeling => {
                    // One or two balls may have been pulled unseen, and that is nobody's foul.
                    news.push(Observation::Stirred {
                        by: if moved > 2 { self.last_hand.clone() } else { Reading::Absent },
                    });
                    Phase::Spent
                }
                _ => Phase::Searching(Box::new(Race::new(
                    race.witness.updated(study.clone(), image.clone()),
                    self.is_feeling,
                ))),
            },
            phase => phase,
        };
        if !is_same_drop && !matches!(self.phase, Phase::Gathered) {
            news.push(Observation::Gathered);
            self.phase = Phase::Gathered;
        }
        let is_under_a_hand = tangle
            .leads
            .iter()
            .flat_map(|lead| lead.options.first())
            .any(|best| best.path.iter().any(|&at| self.scene.arms.are_near(at, 0.0)));
        if matches!(self.phase, Phase::Gathered) && is_there && !is_under_a_hand && !is_laid_out(&tangle) {
            let snatch = std::mem::take(&mut self.trail).snatch(&tangle, &self.scene).filter(|_| !self.is_feeling);
            if let Some(grip) = &snatch {
                // If the leads may have landed unseen, under the hands, it is nobody's foul.
                let by = if grip.lain_s < LANDED_S / 2.0 { grip.hand.seat(&self.seats) } else { Reading::Absent };
                news.extend([Observation::LeadsHeld, Observation::Stirred { by }]);
            }
            news.push(Observation::Landed {
                all_in_view: traced == self.in_play.len() || !reaches_edge(&tangle, self.scene.picture),
            });
            self.scene.settle(&image);
            self.phase = match snatch {
                Some(_) => Phase::Spent,
                None => Phase::Searching(Box::new(Race::new(Witness::new(study, image), self.is_feeling))),
            };
            self.has_seen_held = false;
        }
        if matches!(self.phase, Phase::Searching(_)) || is_same_drop {
            self.trail = Trail::default();
        }
        self.lying = tangle;
        Ok(())
    }

    fn follow_race(&mut self, frame: &Frame, news: &mut Vec<Observation>) -> Result<()> {
        self.phase = match std::mem::replace(&mut self.phase, Phase::Spent) {
            Phase::Searching(mut race) => {
                race.see(frame, &self.scene)?;
                match race.studied_tugs(false, &self.profile)? {
                    None => Phase::Searching(race),
                    Some(_) if race.is_swept_up() => Phase::Spent,
                    Some(tugs)
                        if race.dog_of(&tugs[0], false).is_sure()
                            || matches!(&self.pulls(&race, &tugs).pulls[..], [first, second, ..] if first.ties_with(second)) =>
                    {
                        news.push(Observation::Pulled(self.pulls(&race, &tugs)));
                        Phase::Spent
                    }
                    Some(tugs) => {
                        news.push(Observation::PullInDoubt);
                        Phase::Doubting(race, tugs)
                    }
                }
            }
            Phase::Doubting(mut race, tugs) => {
                race.witness.see(frame, &self.scene.arms);
                if frame.t - tugs[0].at_s > KEEP_PULLING_S {
                    news.push(Observation::Pulled(self.pulls(&race, &tugs)));
                    Phase::Spent
                } else {
                    Phase::Doubting(race, tugs)
                }
            }
            phase => phase,
        };
        Ok(())
    }
}

impl Tracker<super::DogRush> for DogRush {
    fn observe(&mut self, frame: &Frame) -> Result<Vec<Observation>> {
        let mut news: Vec<Observation> = self.scene.see(frame)?.map(Observation::Obstructed).into_iter().collect();
        if let Some(bump) = self.scene.bump {
            self.still_frames.clear();
            self.lying.leads.iter_mut().for_each(|lead| lead.dog_at = bump.transform_point2(lead.dog_at));
            if let Phase::Searching(race) = &mut self.phase {
                race.forget_hands();
            }
            self.read.1 = 0;
        }
        if self.scene.obstruction.is_some() {
            return Ok(news);
        }
        self.has_seen_arms |= self.scene.has_arms();
        if matches!(self.phase, Phase::Gathered | Phase::Spent) {
            self.trail.follow(&self.scene);
        }
        if let Some(hand) = self.scene.arms.hands.first() {
            self.last_hand = hand.seat(&self.seats);
            let is_over_the_middle = (hand.fingertips / self.scene.picture - 0.5).length() < 0.25;
            if matches!(self.phase, Phase::Gathered)
                && is_over_the_middle
                && !std::mem::replace(&mut self.has_seen_held, true)
            {
                news.push(Observation::LeadsHeld);
            }
        }
        self.follow_race(frame, &mut news)?;
        if let Some((study, image)) = self.read_if_due(frame)? {
            if let Phase::Searching(race) = &mut self.phase
                && let Some(tugs) = race.studied_tugs(true, &self.profile)?.filter(|_| !race.is_swept_up())
                && let Phase::Searching(race) = std::mem::replace(&mut self.phase, Phase::Spent)
            {
                self.phase = Phase::Doubting(race, tugs);
            }
            self.at_rest(study, image, &mut news)?;
        }
        if news.iter().any(|news| matches!(news, Observation::Pulled(_))) {
            self.pulled_s = frame.t;
        }
        Ok(news)
    }

    fn watch(&mut self, watch: Watch) {
        match watch {
            Watch::Seats(seats) => self.seats = seats,
            Watch::Dogs(dogs) => self.in_play = dogs,
            Watch::Feeling(is_feeling) => self.is_feeling = is_feeling,
        }
    }

    fn view(&self) -> View {
        let mut view = View { hands: self.scene.hands(&self.seats), ..View::default() };
        if matches!(self.phase, Phase::Searching(_)) {
            view.dogs = self.lying.leads.iter().map(|lead| (lead.dog, lead.dog_at)).collect();
            view.balls = self.lying.balls.iter().map(|ball| ball.0).collect();
        }
        view
    }
}

/// Leads stretched side by side are there to be calibrated, not played.
fn is_laid_out(tangle: &Tangle) -> bool {
    let mut paths = tangle.leads.iter().flat_map(|lead| lead.options.first());
    paths.all(|best| best.path[0].distance(best.ball) > 0.88 * length_of(&best.path))
}

fn reaches_edge(tangle: &Tangle, picture: Vec2) -> bool {
    tangle.extent.is_some_and(|extent| extent.low.min(picture - extent.high).min_element() < 2.0 * tangle.cord_width_px)
}
