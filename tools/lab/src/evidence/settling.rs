//! Takes a stored scramble from its pull to its call, by way of the prompts that the referee would give.

use dog_rush::tracking::after_pull::AfterPull;
use dog_rush::tracking::clues;
use dog_rush::tracking::limits::TIMES;
use dog_rush::tracking::pull_out::Asked;
use dog_rush::tracking::tug::Tug;
use engine::session::gestures::{Gestures, Wave};
use rules::Dog;
use vision::arms::seat_towards;

use super::Record;

/// What the referee has seen at each glance since it judged the race. Nobody waves unless they are `asked_who`.
pub fn stages(record: &Record, judged_s: f64, asked_who: bool) -> impl Iterator<Item = (f64, AfterPull)> {
    let glances = Vec::from_iter(record.glances_with(asked_who).filter(move |glance| glance.t > judged_s));
    (0..=glances.len()).map(move |seen| {
        let t = glances[..seen].last().map_or(judged_s, |glance| glance.t);
        let traces = record.retraces.iter().filter(|trace| trace.0 > judged_s && trace.0 <= t).cloned().collect();
        (t, AfterPull { glances: glances[..seen].iter().copied().cloned().collect(), traces })
    })
}

/// The dog that is named before the players would be asked, and when.
pub fn dog_unasked(record: &Record, tugs: &[Tug], judged_s: f64) -> Option<(Dog, f64)> {
    let mut stages =
        stages(record, judged_s, false).take_while(|(t, _)| t - tugs[0].at_s < TIMES.keep_pulling).peekable();
    while let Some((t, after)) = stages.next() {
        let dog = clues::verdict(&clues::of(&record.landing, &after, tugs, 0), stages.peek().is_none());
        if dog.is_sure() {
            return Some((*dog.best()?, t));
        }
    }
    None
}

/// The dog that is named once a player has been asked to draw the lead out.
pub fn dog_drawn_out(record: &Record, tugs: &[Tug], judged_s: f64, player: usize, asked_who: bool) -> Option<Dog> {
    let prompted = record.prompted.as_ref()?;
    let glances = record.glances.iter().filter(|it| it.t > judged_s && it.t < prompted.during_s.start).count();
    stages(record, judged_s, asked_who).skip(glances + 1).find_map(|(_, after)| {
        Asked { landing: &record.landing, after: &after, tugs, glances }
            .dog_drawn_by(record.seats[player], &record.seats)
    })
}

/// The player who is seen to wave.
pub fn waver(record: &Record) -> Option<usize> {
    let player_at = |bearing| {
        let seat = seat_towards(bearing, &record.seats);
        record.seats.iter().position(|own| seat.is_sure() && seat.best() == Some(own))
    };
    let (mut gestures, mut wave) = (Gestures::default(), Wave::default());
    record.waving.iter().find_map(|moment| {
        gestures.see(moment.t, &Vec::from_iter(moment.hands.iter().map(|(hand, _)| *hand)));
        wave = wave.next(moment.t, &gestures.wavers(moment.t, record.landing.picture.min_element()), player_at);
        wave.answer(moment.t)
    })
}
