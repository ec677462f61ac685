//! Follows the crests of the field. A crest ends where it fades or runs into one already followed.

use glam::{IVec2, Vec2};

use super::field::{Field, bin_of, heading_of};
use super::plane::DIRECTIONS;

const STEP_PX: f32 = 2.0;
const SEED_STRENGTH: u8 = 70;
const FADED: f32 = 0.13;

#[derive(Clone, Copy)]
pub struct Node {
    pub at: Vec2,
    pub heading: Vec2,
    pub strength: f32,
}

impl Node {
    pub fn reversed(self) -> Self {
        Self { heading: -self.heading, ..self }
    }
}

/// For each pixel, one bit for each direction that a ridge has taken.
struct Claims<'a> {
    field: &'a Field,
    bits: Vec<u16>,
}

impl Claims<'_> {
    fn has(&self, pixel: IVec2, bin: f32) -> bool {
        self.field.index(pixel).is_some_and(|index| self.bits[index] >> (bin.round() as usize % DIRECTIONS) & 1 == 1)
    }

    fn take(&mut self, node: Node) {
        let bin = bin_of(node.heading).round() as usize;
        let bits = (bin + DIRECTIONS - 1..=bin + DIRECTIONS + 1).fold(0, |bits, bin| bits | 1 << (bin % DIRECTIONS));
        let middle = node.at.round().as_ivec2();
        for pixel in (0..25).map(|index| middle + IVec2::new(index % 5, index / 5) - 2) {
            let apart = pixel.as_vec2() - node.at;
            let inside = apart.dot(node.heading).abs() <= 1.3 && apart.perp_dot(node.heading).abs() <= 1.4;
            if let Some(index) = self.field.index(pixel).filter(|_| inside) {
                self.bits[index] |= bits;
            }
        }
    }
}

/// Ridges as nodes about four pixels apart, each heading for the next.
pub fn follow(field: &Field) -> Vec<Vec<Node>> {
    let mut seeds = Vec::new();
    for &pixel in &field.busy {
        let bins = field.bins(pixel);
        if bins.iter().fold(0, |most, &level| level.max(most)) < SEED_STRENGTH {
            continue;
        }
        let is_top =
            |bin: usize| bins[bin] >= bins[(bin + 1) % DIRECTIONS].max(bins[(bin + DIRECTIONS - 1) % DIRECTIONS]);
        seeds.extend(
            (0..DIRECTIONS)
                .filter(|&bin| bins[bin] >= SEED_STRENGTH && is_top(bin))
                .map(|bin| (bins[bin], pixel, bin as u8)),
        );
    }
    seeds.sort_by_key(|seed| std::cmp::Reverse(seed.0));

    let mut claims = Claims { field, bits: vec![0; field.size.element_product() as usize] };
    let mut ridges = Vec::new();
    for (_, pixel, bin) in seeds {
        if claims.has(pixel, bin.into()) {
            continue;
        }
        let start = (0..2)
            .fold(Node { at: pixel.as_vec2(), heading: heading_of(bin.into()), strength: 0.0 }, |node, _| {
                centred(field, node)
            });
        if claims.has(start.at.round().as_ivec2(), bin_of(start.heading)) {
            continue;
        }
        let (ahead, behind) = (walk(&mut claims, start), walk(&mut claims, start.reversed()));
        claims.take(start);
        let nodes: Vec<Node> = behind.into_iter().rev().map(Node::reversed).chain([start]).chain(ahead).collect();
        if nodes.len() >= 4 {
            ridges.push(nodes.into_iter().step_by(2).collect());
        }
    }
    ridges
}

fn walk(claims: &mut Claims, start: Node) -> Vec<Node> {
    let (mut nodes, mut here, mut turning) = (Vec::new(), start, 0.0_f32);
    loop {
        let (half, whole) = (Vec2::from_angle(turning / 2.0), Vec2::from_angle(turning));
        let guess =
            Node { at: here.at + half.rotate(here.heading) * STEP_PX, heading: whole.rotate(here.heading), ..here };
        let next = centred(claims.field, guess);
        if next.strength < FADED || claims.has(next.at.round().as_ivec2(), bin_of(next.heading)) {
            break;
        }
        turning = 0.8 * turning + 0.2 * here.heading.perp_dot(next.heading);
        // Claim behind, so that the walker does not trip over its own feet.
        if let Some(&behind) = nodes.len().checked_sub(2).and_then(|index| nodes.get(index)) {
            claims.take(behind);
        }
        nodes.push(next);
        here = next;
    }
    nodes.iter().rev().take(2).for_each(|&node| claims.take(node));
    nodes
}

/// Moves a guess sideways and turns it, on to the crest.
fn centred(field: &Field, guess: Node) -> Node {
    let (bin, side) = (bin_of(guess.heading), guess.heading.perp());
    let top = |[low, middle, high]: [f32; 3]| {
        let [low, middle, high] = [low, middle, high].map(|value| (value + 0.02).ln());
        ((high - low) / (2.0 * (2.0 * middle - low - high).max(0.3))).clamp(-0.8, 0.8)
    };
    let at = guess.at + side * top([-1.0, 0.0, 1.0].map(|shift| field.at(guess.at + side * shift, bin)));
    let turn = 0.8 * top([-1.0, 0.0, 1.0].map(|shift| field.at(at, bin + shift)));
    let heading = Vec2::from_angle(turn * std::f32::consts::PI / DIRECTIONS as f32).rotate(guess.heading);
    Node { at, heading, strength: field.at(at, bin + turn) }
}
