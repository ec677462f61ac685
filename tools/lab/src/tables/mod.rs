//! Random tables, and lively games on them with their truth. `measure` and `fit` share them.

mod kept;
pub mod stored;

use std::ops::Range;
use std::path::PathBuf;

use anyhow::Result;
use base::seat::Seat;
use base::source::Source;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::game::{GATHER_S, PULL_S, ROUND_S, Reach, ReachKind, Rounds};
use glam::Vec2;
use image::RgbImage;
use serde::{Deserialize, Serialize};
use sim::Random;
use sim::film::{Film, Script};
use sim::onlookers::Watched;
use tongues_out::sim::game::{Shown, Truth, Turns};
use tongues_out::sim::pieces::COLOR_NAMES;
use tongues_out::sim::{PugsTable, color_named};
use tongues_out::teaching;
use vision::calibration::{self, Profile};

/// Rounds or turns in one film.
pub const PER_TABLE: usize = 3;
const TURNS_FPS: f64 = 15.0;

#[derive(Clone, Default, clap::Args)]
pub struct Tables {
    /// Degrees from straight down [default: from 0 to 45, mostly low]
    #[arg(long)]
    tilt: Option<f32>,
    /// Stand the camera at the table's edge, with two to six people round it; one in five is upright
    #[arg(long, conflicts_with = "tilt")]
    pub edge: bool,
    /// Of the picture's shorter side
    #[arg(long, default_value_t = 720)]
    height: u32,
    /// [default: 30 for Dog Rush and 15 for Tongues Out!]
    #[arg(long)]
    pub fps: Option<f64>,
    #[arg(long)]
    uncalibrated: bool,
    /// For pictures, use the profile of another box on another table
    #[arg(long, conflicts_with = "uncalibrated")]
    pub stale: bool,
    /// Set up Tongues Out! without showing the dice's faces or a squeeze
    #[arg(long)]
    untaught: bool,
    /// Keep each lively game's frames in this folder, to look at and to play again without rendering
    #[arg(long)]
    films: Option<PathBuf>,
}

/// Its times are the film's.
pub struct Lively<T, P> {
    pub seats: Vec<Seat>,
    pub profile: Profile<P>,
    pub film: Box<dyn Source>,
    pub truth: T,
}

pub struct Round {
    /// From about when the leads land to when they are gathered.
    pub during_s: Range<f64>,
    /// Each with its time and where its ball had landed, the first first.
    pub pulls: Vec<(Reach, f64, Vec2)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Play {
    /// Each player then starts with one pug.
    pub may_steal: bool,
    /// Each from when its gesture reaches the table.
    pub deeds: Vec<(Range<f64>, Truth)>,
    pub shown: Vec<Shown>,
    pub picture: Vec2,
}

impl Tables {
    pub fn size(&self) -> [u32; 2] {
        [self.height * 16 / 9, self.height]
    }

    fn tilt(&self, rng: &mut Random) -> f32 {
        let random = 45.0 * rng.between(0.0, 1.0).powi(2);
        self.tilt.unwrap_or(random)
    }

    /// The picture's size, and who sits round the table.
    fn at_the_edge(&self, rng: &mut Random, most_players: usize) -> ([u32; 2], Vec<Seat>) {
        let ([long, short], players, first) = (self.size(), 2 + rng.below(most_players - 1), rng.below(12));
        let seat = |player: usize| Seat::all().nth((first + 12 * player / players) % 12);
        (if rng.odds(0.2) { [short, long] } else { [long, short] }, (0..players).filter_map(seat).collect())
    }

    /// Any box, under or before any camera.
    pub fn leads_table(&self, rng: &mut Random) -> LeadsTable {
        if self.edge {
            let (size, seats) = self.at_the_edge(rng, 6);
            return LeadsTable::at_the_edge(rng, size, &seats);
        }
        let tilt = self.tilt(rng);
        LeadsTable::any(rng, self.size(), tilt)
    }

    pub fn pugs_table(&self, rng: &mut Random) -> PugsTable {
        if self.edge {
            let (size, seats) = self.at_the_edge(rng, 6);
            return PugsTable::at_the_edge(rng, size, &seats);
        }
        let (tilt, seats) = (self.tilt(rng), Seat::all().filter(|seat| seat.hour() % 6 == 3).collect::<Vec<_>>());
        PugsTable::any(rng, self.size(), tilt, &seats)
    }

    /// A table whose calibration fails is played without one, as a user would.
    pub fn profile<P: calibration::Pieces>(&self, [empty, pieces]: &[RgbImage; 2]) -> Profile<P> {
        let defaults = Profile::embedded();
        let learnt = (!self.uncalibrated).then(|| calibration::learn(&defaults, empty, pieces).ok()).flatten();
        learnt.map_or(defaults, |learnt| learnt.profile)
    }

    /// What set-up refuses is left untaught, as a user would leave it.
    pub fn taught_profile(&self, table: &PugsTable, rng: &mut Random) -> Result<tongues_out::Profile> {
        let photos = table.calibration_photos(rng)?;
        let (mut profile, rng) = (self.profile::<tongues_out::Pugs>(&photos), &mut Random::new(rng.seed()));
        if !(self.uncalibrated || self.untaught) {
            for face in 0..COLOR_NAMES.len() {
                let photo = table.face_photo(rng, face)?;
                teaching::learn_face(&mut profile, &color_named(face), &photo, Some(&photos[0])).ok();
            }
            let moment = table.moment(rng)?;
            if moment.tongue.is_some() {
                teaching::learn_squeeze(&mut profile, &moment.image)?;
            }
        }
        Ok(profile)
    }

    pub fn of_height(&self, height: u32) -> Self {
        Self { height, ..self.clone() }
    }

    pub fn seated_for_rounds(&self, rng: &mut Random) -> (LeadsTable, Vec<Seat>) {
        if self.edge {
            let (size, seats) = self.at_the_edge(rng, 4);
            (LeadsTable::at_the_edge(rng, size, &seats), seats)
        } else {
            let (tilt, seats) = (self.tilt(rng).min(30.0), any_seats(rng));
            (LeadsTable::random(rng, self.size(), tilt), seats)
        }
    }

    pub fn set_for_rounds(&self, rng: &mut Random) -> Result<(LeadsTable, Vec<Seat>, dog_rush::Profile)> {
        let (table, seats) = self.seated_for_rounds(rng);
        let profile = self.profile::<dog_rush::Leads>(&table.calibration_photos(rng)?);
        Ok((table, seats, profile))
    }

    pub fn rounds(&self, seed: u64) -> Result<Lively<Vec<Round>, dog_rush::Leads>> {
        let (rng, fps) = (&mut Random::new(seed), self.fps.unwrap_or(30.0));
        let (table, seats, profile) = self.set_for_rounds(rng)?;
        let reaches: Vec<Vec<Reach>> = (0..PER_TABLE).map(|_| Reach::any_round(rng, seats.len())).collect();
        let film = || {
            let rng = &mut Random::new(seed + 1);
            Rounds::film(table.clone(), &seats, reaches.clone(), fps, rng).lively(&seats, rng)
        };
        let mut rehearsal = film();
        let (script, tempo) = (&mut rehearsal.script.game, rehearsal.tempo);
        let round = |(number, reaches): (u8, &Vec<Reach>)| {
            let at = |t: f32| f64::from((f32::from(number) * ROUND_S + t) / tempo);
            script.solids_at(f32::from(number) * ROUND_S + PULL_S - 1.0);
            let pulls = reaches.iter().filter(|reach| ReachKind::PULLS.contains(&reach.kind));
            let pulls = pulls.map(|reach| (*reach, at(PULL_S + reach.delay_s), script.ball_px(reach.dog)));
            Round { during_s: at(1.5)..at(GATHER_S), pulls: pulls.collect() }
        };
        let truth = (0..).zip(&reaches).map(round).collect();
        Ok(Lively { film: self.kept(&format!("rounds-{seed}"), fps, film())?, seats, profile, truth })
    }

    /// For games that are not drawn.
    pub fn unrendered(edge: bool) -> Self {
        Self { edge, height: 144, uncalibrated: true, ..Self::default() }
    }

    /// A few turns, in which the children wait so long for each call.
    pub fn staged_turns(
        &self,
        seed: u64,
        wait_s: f32,
    ) -> Result<(Vec<Seat>, tongues_out::Profile, Film<Watched<Turns>>)> {
        let (rng, fps) = (&mut Random::new(seed), self.fps.unwrap_or(TURNS_FPS));
        let (table, seats) = if self.edge {
            let (size, seats) = self.at_the_edge(rng, 4);
            (PugsTable::at_the_edge(rng, size, &seats), seats)
        } else {
            let (tilt, seats) = (self.tilt(rng).min(30.0), any_seats(rng));
            (PugsTable::random(rng, self.size(), tilt, &seats), seats)
        };
        let (profile, may_steal) = (self.taught_profile(&table, rng)?, rng.odds(0.4));
        let mut film = Turns::lively_film(table, may_steal, fps, rng).lively(&seats, rng);
        let game = &mut film.script.game;
        game.truth.truncate(3 * PER_TABLE);
        game.end_at(game.truth[game.truth.len() - 1].0.end);
        game.wait_for_the_calls(wait_s);
        Ok((seats, profile, film))
    }

    pub fn turns(&self, seed: u64) -> Result<Lively<Play, tongues_out::Pugs>> {
        let ((seats, profile, mut film), fps) = (self.staged_turns(seed, 0.0)?, self.fps.unwrap_or(TURNS_FPS));
        let (game, tempo) = (&mut film.script.game, film.tempo);
        // A gesture takes this long to reach anything.
        let at = |t: f32| f64::from((t + 0.7) / tempo);
        let deeds = game.truth.drain(..).map(|(when, deed)| (at(when.start)..at(when.end), deed)).collect();
        let filmed =
            |shown: Shown| Shown { during_s: shown.during_s.start / tempo..shown.during_s.end / tempo, ..shown };
        let picture = game.table.stage.camera.size();
        let truth =
            Play { picture, may_steal: game.may_steal, deeds, shown: game.shown.drain(..).map(filmed).collect() };
        Ok(Lively { film: self.kept(&format!("turns-{seed}"), fps, film)?, seats, profile, truth })
    }

    fn kept(&self, name: &str, fps: f64, film: impl Source + 'static) -> Result<Box<dyn Source>> {
        let view = if self.edge { "-edge" } else { "" };
        let folder = self.films.as_ref().map(|films| films.join(format!("{name}{view}-{}p{fps}", self.height)));
        Ok(Box::new(kept::Kept::new(film, fps, folder)?))
    }
}

fn any_seats(rng: &mut Random) -> Vec<Seat> {
    let hours: &[u8] = rng.pick(&[&[9, 3][..], &[6, 12], &[6, 9, 3], &[6, 9, 12, 3]]);
    hours.iter().filter_map(|&hour| Seat::try_from(hour).ok()).collect()
}
