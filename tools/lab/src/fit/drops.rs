//! Each landed tangle against itself as a pull has left it, and both of those against the next drop on its table.

use dog_rush::sight::leads::{Lead, Tangle};
use dog_rush::tracking::after_pull::Glance;
use dog_rush::tracking::staying::{DropFeature, Staying};
use glam::Vec2;

use super::cases::Case;
use crate::evidence::{Record, replay};

pub fn cases(on_one_table: &[Record]) -> Vec<Case<DropFeature>> {
    let mut cases = Vec::new();
    for (record, next) in
        on_one_table.iter().zip(on_one_table.iter().cycle().skip(1)).filter(|_| on_one_table.len() > 1)
    {
        let is_unprompted =
            |it: &&Glance| record.prompted.as_ref().is_none_or(|prompted| it.t < prompted.during_s.start);
        let (Some((tugs, _)), Some(glance)) = (replay::race(record), record.glances.iter().rfind(is_unprompted)) else {
            continue;
        };
        let glanced =
            |lead: &Lead| Some(Lead { dog_at: glance.dogs.iter().find(|it| it.dog == lead.dog)?.at, ..lead.clone() });
        let [landed, dropped] =
            [record, next].map(|it| Tangle { balls: it.landing.balls.clone(), ..it.landing.tangle.clone() });
        let leads = landed.leads.iter().filter_map(glanced).collect();
        let pulled = Tangle { leads, balls: record.balls_at(glance.t), ..Tangle::default() };
        let mut add = |before: &Tangle, now: &Tangle, heading: Vec2, is_same: bool| {
            let features = Staying::between(before, now, heading).features;
            cases.push(Case::new(record.table, [(features, is_same), (Vec::new(), !is_same)]));
        };
        // A pull is not always seen.
        for heading in [tugs[0].heading, Vec2::ZERO].into_iter().filter(|_| 2 * pulled.leads.len() >= record.dogs.len())
        {
            add(&landed, &pulled, heading, true);
            add(if heading == Vec2::ZERO { &pulled } else { &landed }, &dropped, heading, false);
        }
    }
    cases
}
