//! A scramble with everyone who is in view of it.

use base::seat::Seat;
use dog_rush::sim::LeadsTable;
use dog_rush::sim::physics::Ropes;
use dog_rush::sim::scramble::Scramble;
use sim::Random;
use sim::film::Script;
use sim::onlookers::Watched;
use sim::render::Solid;

pub struct Cast(pub Watched<Scramble>);

/// From above there may be six players. From the table's edge, two to the left and right may be out of the picture.
pub fn reseat(rng: &mut Random, table: &mut LeadsTable, seats: &mut Vec<Seat>) {
    if table.stage.people.is_empty() && rng.odds(0.1) {
        *seats = Seat::all().filter(|seat| seat.hour() % 2 == 1).collect();
    } else if !table.stage.people.is_empty() && rng.odds(0.3) {
        table.stage.people.clear();
        *seats = Seat::all().filter(|seat| seat.hour() % 6 == 3).collect();
    }
}

impl Cast {
    pub fn any(rng: &mut Random, table: &LeadsTable, seats: &[Seat]) -> Self {
        let mut table = table.clone();
        table.looseness = rng.between(0.6, 1.1);
        let leads = rng.pick(&[4, 6, 6, 6, 6, 6]);
        let onlookers = if table.stage.people.is_empty() && rng.odds(0.7) { seats } else { &[] };
        Self(Watched::new(Scramble::any(rng, &table, seats, leads), &table.stage.camera, onlookers, rng))
    }

    /// The leads and the people at a time, which only ever grows.
    pub fn at(&mut self, t: f64) -> (Ropes, Vec<Solid>) {
        let (tangle, mut people) = (self.0.game.tangle_at(t as f32), self.0.solids_at(t as f32).unwrap_or_default());
        self.0.game.table.stage.people.iter().for_each(|person| person.solids(t as f32, &mut people));
        (tangle, people)
    }
}
