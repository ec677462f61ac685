//! Polylines, and how much like a stiff cord one is.

use glam::{DVec2, Vec2};

pub fn length_of(points: &[Vec2]) -> f32 {
    points.windows(2).map(|link| link[0].distance(link[1])).sum()
}

/// Points evenly spaced along a polyline, about `step` apart, with both its ends.
pub fn resample(points: &[Vec2], step: f32) -> Vec<Vec2> {
    places_along(points, step).map(|(index, along)| points[index].lerp(points[index + 1], along)).collect()
}

fn places_along(points: &[Vec2], step: f32) -> impl Iterator<Item = (usize, f32)> {
    let length = length_of(points);
    let count = (length / step).round().max(1.0) as usize;
    let (mut index, mut passed) = (0, 0.0);
    (0..=count).take_while(move |_| points.len() > 1).map(move |place| {
        let wanted = length * place as f32 / count as f32;
        while index + 2 < points.len() && passed + points[index].distance(points[index + 1]) < wanted {
            passed += points[index].distance(points[index + 1]);
            index += 1;
        }
        (index, (wanted - passed) / points[index].distance(points[index + 1]).max(1e-6))
    })
}

/// The points of a smooth bridge, without its ends, each with its heading.
pub(crate) fn bridge(from: (Vec2, Vec2), to: (Vec2, Vec2)) -> impl Iterator<Item = (Vec2, Vec2)> {
    let span = from.0.distance(to.0);
    let pull = span * (1.0 + 0.25 * (1.0 - from.1.dot(to.1))) / 3.0;
    let (near, far, count) = (from.0 + from.1 * pull, to.0 - to.1 * pull, (span / 4.0).round().max(2.0));
    (1..count as usize).map(move |step| {
        let t = step as f32 / count;
        let middle = near.lerp(far, t);
        let (a, b) = (from.0.lerp(near, t).lerp(middle, t), middle.lerp(far.lerp(to.0, t), t));
        (a.lerp(b, t), (b - a).normalize_or(from.1))
    })
}

/// Fits the curve whose bend changes least to points known to within `slack_px` each, and returns what is left
/// over: the misfit and the change of bend together. `rigidity` weighs the second against the first.
pub(crate) fn strain(points: &[Vec2], slack_px: &[f32], step: f32, rigidity: f32) -> f32 {
    const THIRD_DIFFERENCE: [f64; 4] = [-1.0, 3.0, -3.0, 1.0];
    let (mut band, mut pulls, mut total) = (Vec::with_capacity(points.len()), Vec::with_capacity(points.len()), 0.0);
    for (index, along) in places_along(points, step) {
        let at: DVec2 = (points[index].lerp(points[index + 1], along) - points[0]).as_dvec2();
        let weight = f64::from(slack_px[index] * (1.0 - along) + slack_px[index + 1] * along).powi(-2);
        band.push([weight, 0.0, 0.0, 0.0]);
        pulls.push(at * weight);
        total += weight * at.length_squared();
    }
    for first in 0..band.len().saturating_sub(3) {
        for row in 0..4 {
            for column in row..4 {
                band[first + row][column - row] +=
                    f64::from(rigidity) * THIRD_DIFFERENCE[row] * THIRD_DIFFERENCE[column];
            }
        }
    }
    // Elimination alone gives the least-squares residual; the curve itself is not needed.
    for pivot in 0..band.len() {
        let (row, pull) = (band[pivot], pulls[pivot]);
        total -= pull.length_squared() / row[0];
        for below in 1..4.min(band.len() - pivot) {
            let factor = row[below] / row[0];
            pulls[pivot + below] -= pull * factor;
            (below..4).for_each(|column| band[pivot + below][column - below] -= factor * row[column]);
        }
    }
    (total / 2.0).max(0.0) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resampling_keeps_the_ends_and_the_length() {
        let even = resample(&[Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(20.0, 0.0)], 5.0);
        assert_eq!(even.iter().map(|at| at.x.round()).collect::<Vec<_>>(), [0.0, 5.0, 10.0, 15.0, 20.0]);
    }

    #[test]
    fn an_arc_is_less_strained_than_an_s_bend_of_the_same_radius() {
        let arc: Vec<Vec2> =
            (-10..=10).map(|step| Vec2::from_angle(step as f32 * 0.1) * 40.0 - Vec2::X * 40.0).collect();
        let s_bend: Vec<Vec2> = arc.iter().map(|at| at.with_x(at.x * at.y.signum())).collect();
        let [arc, s_bend] = [arc, s_bend].map(|points| strain(&points, &[0.3; 21], 4.0, 100.0));
        assert!(s_bend > 3.0 * arc, "{s_bend} against {arc}");
    }
}
