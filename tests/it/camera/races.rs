//! Races that are hard to call: Ana pulls red, and Ben blue a little later.
//! Each test searches for a race in which its difficulty truly occurs, so a change to the simulator cannot lose it.

use dog_rush::sight::leads::{MultiPassTrace, Tangle};
use dog_rush::sim::game::{PULL_S, Rounds};
use glam::{Vec2, Vec3Swizzles};
use rules::Dog;
use serde_json::{Value, json};
use sim::Random;
use sim::film::Script;
use sim::render::{Part, Shot};
use vision::Stages;

use super::pulls::{CALLS, leaves_room_for, names};
use super::{calling, only, start_after_the_drop, watch};

/// When the leads have landed, and when both pulls are over.
const LANDED_S: f32 = PULL_S - 1.0;
const PULLED_S: f32 = PULL_S + 1.0;
/// The fingers are at the balls, which have hardly left their places.
const GRIPPED_S: f32 = PULL_S + 0.05;

/// What truly happens. It must be asked in order of time.
struct Race(Rounds);

impl Race {
    /// Each lead on the table, in millimetres, from its dog to its ball.
    fn leads_at(&mut self, t: f32) -> Vec<Vec<Vec2>> {
        self.0.solids_at(t);
        self.0.tangle.leads().map(|lead| lead.iter().map(|bead| bead.xy()).collect()).collect()
    }

    fn shot_at(&mut self, t: f32) -> Shot {
        let solids = self.0.solids_at(t).unwrap();
        self.0.table.stage.shoot(&solids, &mut Random::new(0)).unwrap()
    }

    /// What the camera sees in the places of red's ball and blue's as they are taken.
    fn over_the_balls(&mut self) -> [Part; 2] {
        let shot = self.shot_at(GRIPPED_S);
        let pixels = [Dog::Red, Dog::Blue].map(|dog| self.0.ball_px(dog).as_uvec2());
        pixels.map(|pixel| shot.parts[(pixel.y * shot.image.width() + pixel.x) as usize])
    }
}

/// The only call in the first race from this seed on that has a difficulty.
fn call_of_race(from: u64, gap_s: f32, fps: f64, has_it: impl Fn(&mut Race) -> bool) -> Value {
    let race = |seed: u64| Rounds::race(&mut Random::new(seed), gap_s, fps);
    let seed = (from..from + 1000).find(|&seed| has_it(&mut Race(race(seed).0.script))).expect("no race has it");
    let (mut film, seats) = race(seed);
    let options = calling(&[Dog::Red], &Vec::from_iter(seats.iter().map(|seat| seat.hour())));
    let events = watch(&mut start_after_the_drop(options), &mut film, 6.4, |_, _| true);
    let [call] = only(&events, &CALLS)[..] else { panic!("{seed}: {events:?}") };
    call.clone()
}

/// Ana truly pulled red first. The referee may say so, or ask a question that leaves room for it.
#[track_caller]
fn assert_right_or_asked(call: &Value) {
    let is_right =
        json!([call["event"], call["player"], call["dog"], call["right"]]) == json!(["pull", "Ana", "red", true]);
    assert!(is_right || (call["event"] == "ask" && leaves_room_for(call, "Ana")), "{call}");
}

#[test]
fn a_pull_under_another_arm_never_goes_to_the_later_player() {
    let crossed = [
        (1_000_001, 0.0, 30.0),
        (1_040_020, 0.04, 60.0),
        (1_100_003, 0.1, 30.0),
        (1_200_020, 0.2, 15.0),
        (3_130_008, 0.13, 15.0),
        (4_000_010, 0.0, 30.0),
        (4_360_011, 0.16, 60.0),
    ];
    for (seed, gap_s, fps) in crossed {
        let call = &call_of_race(seed, gap_s, fps, |race| race.over_the_balls()[0] == Part::Arm(1));
        assert_right_or_asked(call);
        assert!(gap_s >= 0.07 || !names(call, "Ana"), "it is a dead heat: {call}");
    }
}

#[test]
fn two_traces_that_disagree_about_a_dog_that_stayed_give_no_wrong_call() {
    assert_right_or_asked(&call_of_race(4_130_052, 0.13, 30.0, |race| {
        let (image, profile) = (race.shot_at(LANDED_S).image, dog_rush::Profile::embedded());
        let (ball, before, after) = (race.0.ball_px(Dog::Red), race.leads_at(LANDED_S), race.leads_at(PULLED_S));
        let disagree = || {
            let mut trace = MultiPassTrace::of(&image, &profile, &Dog::ALL, &mut Stages::default()).unwrap();
            trace.look_again(&image, &profile).unwrap();
            let is_right = |look: &Tangle| {
                let best = look.lead(Dog::Red).and_then(|lead| lead.options.first());
                best.is_some_and(|best| best.ball.distance(ball) < 10.0)
            };
            trace.looks().iter().any(is_right) && !trace.looks().iter().all(is_right)
        };
        before[Dog::Red as usize][0].distance(after[Dog::Red as usize][0]) < 5.0 && disagree()
    }));
}

#[test]
fn a_dog_that_is_dragged_on_top_of_the_pulled_lead_gives_no_wrong_call() {
    assert_right_or_asked(&call_of_race(6_100_003, 0.1, 30.0, |race| {
        let reach_mm = race.0.table.pieces.build.dog_reach_mm;
        let (before, after) = (race.leads_at(LANDED_S), race.leads_at(PULLED_S));
        let is_dragged = |dog: usize| {
            let lay_on_it = before[Dog::Red as usize].iter().any(|bead| bead.distance(before[dog][0]) < reach_mm);
            lay_on_it && before[dog][0].distance(after[dog][0]) > 0.5 * reach_mm
        };
        Dog::ALL.into_iter().any(|dog| dog != Dog::Red && dog != Dog::Blue && is_dragged(dog as usize))
    }));
}

#[test]
fn two_balls_that_leave_from_under_one_hand_give_no_wrong_call() {
    assert_right_or_asked(&call_of_race(
        6_500_153,
        0.2,
        15.0,
        |race| matches!(race.over_the_balls(), [Part::Arm(one), Part::Arm(other)] if one == other),
    ));
}

#[test]
fn a_dead_heat_that_shifts_most_of_the_dogs_is_no_gathering() {
    let call = call_of_race(6_600_109, 0.0, 60.0, |race| {
        let (before, after) = (race.leads_at(LANDED_S), race.leads_at(PULLED_S));
        before.iter().zip(after).filter(|(was, now)| was[0].distance(now[0]) > 10.0).count() > 3
    });
    assert_eq!(call["options"], json!(["Ana", "Ben", "Drop again"]));
}
