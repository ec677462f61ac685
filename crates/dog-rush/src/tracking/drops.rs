//! Tells a drop from other things that can be traced: leads that are laid out, and a room's toys and cables.

use vision::color::median;
use vision::cords::length_of;
use vision::network::Region;

use super::limits::DISTANCES;
use crate::sight::leads::{Lead, Tangle};

/// `count` leads are in play.
pub fn is_one(tangle: &Tangle, count: usize) -> bool {
    !is_laid_out(tangle) && (tangle.leads.iter().any(Lead::is_likely) || looks_like_the_box(tangle, count))
}

/// For a tangle too dense for any lead to be followed: long leads, and five in six of the dogs and balls.
fn looks_like_the_box(tangle: &Tangle, count: usize) -> bool {
    let lengths =
        tangle.leads.iter().filter_map(|lead| Some(length_of(&lead.options.first()?.path) / lead.dog_radius_px));
    let pieces = tangle.leads.len() + tangle.balls.len().min(count);
    let radius_px = median(tangle.leads.iter().map(|lead| lead.dog_radius_px)).unwrap_or_default();
    median(lengths).is_some_and(|length| length > DISTANCES.shortest_lead)
        && radius_px > DISTANCES.smallest_dog * tangle.cord_width_px
        && 6 * pieces >= 5 * 2 * count
        && are_a_set(tangle, count)
}

/// Whether every dog has a lead, or else two in three are about equally long, as in a box they all are.
fn are_a_set(tangle: &Tangle, count: usize) -> bool {
    let lengths = || tangle.leads.iter().filter_map(|lead| Some(length_of(&lead.options.first()?.path)));
    let usual = median(lengths()).unwrap_or_default();
    let alike = lengths().filter(|length| (length / usual).ln().abs() < DISTANCES.foreshortened).count();
    lengths().count() >= count || 3 * alike >= 2 * tangle.leads.len().max(count.saturating_sub(1))
}

/// Leads stretched side by side are there to be calibrated, not played.
fn is_laid_out(tangle: &Tangle) -> bool {
    let mut paths = tangle.leads.iter().flat_map(|lead| lead.options.first());
    paths.all(|best| best.path[0].distance(best.ball) > 0.88 * length_of(&best.path))
}

pub fn reaches_edge(tangle: &Tangle, window: Region) -> bool {
    tangle.extent.is_some_and(|extent| {
        (extent.low - window.low).min(window.high - extent.high).min_element() < 2.0 * tangle.cord_width_px
    })
}

#[cfg(test)]
mod tests {
    use glam::{Vec2, Vec3};
    use rules::Dog;

    use super::*;
    use crate::sight::leads::Pairing;

    /// Each lead is folded in two, and so many of its dog's radii long.
    fn tangle(dogs: usize, balls: usize, length: f32, margin: f32) -> Tangle {
        let path = vec![Vec2::ZERO, Vec2::X * length / 2.0, Vec2::ZERO];
        let lead = |&dog| Lead {
            dog,
            options: vec![Pairing { ball: Vec2::ZERO, path: path.clone(), regret: 0.0 }],
            margin,
            dog_at: Vec2::ZERO,
            dog_radius_px: 1.0,
            rgb: Vec3::ONE,
            dog_points: Vec::new(),
        };
        let (leads, balls) = (Dog::ALL[..dogs].iter().map(lead).collect(), vec![(Vec2::ZERO, 1.0); balls]);
        Tangle { leads, balls, ..Tangle::default() }
    }

    #[test]
    fn a_tangle_with_no_likely_lead_is_a_drop_only_if_its_leads_are_long_and_most_pieces_show() {
        let tangles = [(5, 6, 16.0, 0.0), (3, 3, 9.0, 8.0), (6, 6, 7.0, 1.0), (4, 5, 16.0, 1.0), (3, 9, 16.0, 1.0)];
        let are_drops = tangles.map(|(dogs, balls, length, margin)| is_one(&tangle(dogs, balls, length, margin), 6));
        assert_eq!(are_drops, [true, true, false, false, false]);
        assert!(!is_one(&Tangle { cord_width_px: 0.5, ..tangle(6, 6, 16.0, 0.0) }, 6), "its dogs are specks");
    }

    #[test]
    fn lines_of_many_lengths_are_no_drop_unless_every_dog_has_one() {
        let is_a_drop = |lengths: &[f32]| {
            let own = |(dog, &length): (usize, &f32)| tangle(6, 6, length, 0.0).leads.swap_remove(dog);
            is_one(&Tangle { leads: lengths.iter().enumerate().map(own).collect(), ..tangle(6, 6, 1.0, 0.0) }, 6)
        };
        assert!(is_a_drop(&[9.0, 15.0, 16.0, 18.0, 19.0]));
        assert!(!is_a_drop(&[9.0, 15.0, 16.0, 18.0, 40.0]));
        assert!(is_a_drop(&[9.0, 10.0, 15.0, 16.0, 18.0, 40.0]));
    }
}
