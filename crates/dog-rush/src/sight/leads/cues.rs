//! Measures the strands and links of one look, for the networks that price them. Each cue is of the order of 1.

use glam::{Vec2, Vec3};
use models::planes::leads as plane;
use rayon::prelude::*;
use vision::color;
use vision::cords::{Field, Link, Links, StrandGraph, length_of};
use vision::network::Maps;

use super::ends::End;
use super::lengths::Extent;
use super::pieces::SeenDog;
use super::puzzle::{ENDING_CUES, JOIN_CUES, Role, Strand, Way};
use super::routes::MOST_STRANDS;

/// Guesses at the cost of a second lead in a strand, and more for each cord width of it; and of no lead, for each width.
const SHARING_COST: f32 = 0.5;
const SHARING_PER_WIDTH: f32 = 0.2;
const NEGLECT_PER_WIDTH: f32 = 0.45;
/// How much of a strand tells what its end is like.
const TAIL_NODES: usize = 9;
/// Less support than this is bare table.
const BARE: f32 = 0.2;
const SHARED_CUES: usize = 16;

pub struct Look<'a> {
    pub maps: &'a Maps,
    pub field: &'a Field,
    pub graph: &'a StrandGraph,
    pub links: &'a Links,
    pub ends: &'a [End],
    pub dogs: &'a [SeenDog],
    pub is_covered: &'a (dyn Fn(Vec2) -> bool + Sync),
    pub measure: &'a (dyn Fn(&[Vec2]) -> Extent + Sync),
}

/// One end of a strand.
pub struct Tail {
    at: Vec2,
    /// Out of the strand.
    heading: Vec2,
    /// In radians for each cord width on the way out.
    bend: f32,
    /// Of the whole strand.
    widths: f32,
    rgb: Vec3,
    thickness: f32,
    cheapest: f32,
}

fn joined<const N: usize>(first: [f32; SHARED_CUES], rest: &[f32]) -> [f32; N] {
    std::array::from_fn(|index| first.get(index).copied().unwrap_or_else(|| rest[index - SHARED_CUES]))
}

fn turn(from: Vec2, to: Vec2) -> f32 {
    from.perp_dot(to).atan2(from.dot(to))
}

fn apart(a: Vec3, b: Vec3) -> f32 {
    (8.0 * a.distance(b)).ln_1p()
}

impl Look<'_> {
    pub fn tails(&self) -> Vec<Tail> {
        let tail = |end: usize| {
            let (points, width) = (self.graph.points_from(end), self.graph.width_px);
            let near = &points[..points.len().min(TAIL_NODES)];
            let [at, middle, last] = [0, near.len() / 2, near.len() - 1].map(|index| near[index]);
            let joins = self.links.to_strands[end].iter().map(|link| link.cost);
            let endings = self.links.to_terminals[end].iter().map(|link| link.cost + self.ends[link.to].cost);
            Tail {
                at,
                heading: (at - near[2]).normalize_or(Vec2::X),
                bend: 2.0 * width * turn(middle - last, at - middle) / (length_of(near) + 2.0 * width),
                widths: length_of(&points) / width,
                rgb: self.color_along(near),
                thickness: self.thickness_along(near),
                cheapest: joins.chain(endings).fold(16.0, f32::min),
            }
        };
        (0..2 * self.graph.strand_count().min(MOST_STRANDS)).map(tail).collect()
    }

    fn color_along(&self, points: &[Vec2]) -> Vec3 {
        points.iter().map(|&at| color::at(&self.maps.view, at)).sum::<Vec3>() / points.len() as f32
    }

    /// Against the usual cord's.
    fn thickness_along(&self, points: &[Vec2]) -> f32 {
        let on_cord =
            points.iter().map(|&at| self.maps.cell_at(at)).filter(|&it| self.maps.logit(plane::CORD, it) > -1.0);
        let (sum, count) = on_cord
            .fold((0.0, 0.0), |(sum, count), cell| (sum + self.maps.value(plane::CORD_WIDTH, cell), count + 1.0));
        if count == 0.0 { 0.0 } else { 3.0 * (models::planes::SIZE_OCTAVES * sum / count - self.graph.width_px.log2()) }
    }

    pub fn strands(&self, tails: &[Tail]) -> Vec<Strand> {
        let long = tails.iter().filter(|tail| tail.widths > 5.0).map(|tail| tail.rgb);
        let usual = color::median_color(&Vec::from_iter(long.chain(tails.first().map(|tail| tail.rgb))));
        let strand = |(number, [first, last]): (usize, &[Tail; 2])| {
            let (points, widths, evidence) =
                (self.graph.points_from(2 * number), first.widths, self.graph.evidence(number));
            let from = |at: Vec2| at.distance(first.at).min(at.distance(last.at)) / self.graph.width_px;
            let nearest_dog = self.dogs.iter().map(|dog| from(dog.at)).fold(200.0, f32::min);
            let cues = [
                widths.ln_1p() - 2.0,
                3.0 * (evidence / (widths + 4.0 / self.graph.width_px) - 0.6),
                (first.thickness + last.thickness) / 2.0,
                apart(first.rgb.midpoint(last.rgb), usual),
                (1.001 - first.at.distance(last.at) / length_of(&points)).ln() / 3.0 + 1.0,
                5.0 * (first.bend.abs() + last.bend.abs()),
                first.cheapest.min(last.cheapest).ln_1p(),
                first.cheapest.max(last.cheapest).ln_1p(),
                nearest_dog.ln_1p() - 3.0,
                [first, last].iter().map(|it| f32::from((self.is_covered)(it.at + 5.0 * it.heading))).sum(),
                f32::from(self.maps.stretch() > 1.0),
            ];
            let (sharing, neglect) = (SHARING_COST + SHARING_PER_WIDTH * widths, NEGLECT_PER_WIDTH * evidence);
            Strand { extent: (self.measure)(&points), sharing, neglect, cues }
        };
        tails.as_chunks().0.iter().enumerate().map(strand).collect()
    }

    /// What is measured of any link.
    fn along(&self, link: &Link, guess: f32, from: &Tail) -> [f32; SHARED_CUES] {
        let (mut length, mut hidden, mut bare, mut least, mut sum) = (0.0, 0.0, 0.0, 1.0_f32, 0.0);
        for step in link.points.windows(2) {
            let (at, span) = (step[0].midpoint(step[1]), step[1] - step[0]);
            let (widths, support) =
                (span.length() / self.graph.width_px, self.field.support(at, span.normalize_or(Vec2::X), 1.0));
            (length, sum) = (length + widths, sum + support * widths);
            if (self.is_covered)(at) {
                hidden += widths;
            } else {
                (bare, least) = (bare + if support < BARE { widths } else { 0.0 }, least.min(support));
            }
        }
        let chord = (link.points[link.points.len() - 1] - from.at).normalize_or_zero();
        [
            guess.ln_1p() - 1.0,
            link.flaws.jumps / 2.0,
            link.flaws.gaps.ln_1p(),
            link.flaws.faintness.ln_1p(),
            link.flaws.strain,
            length.ln_1p() - 2.0,
            hidden.ln_1p(),
            bare.ln_1p(),
            2.0 * least - 1.0,
            3.0 * (sum / (length + 0.01) - 0.5),
            self.thickness_along(&link.points) - from.thickness,
            2.0 * chord.y * chord.y - 1.0,
            f32::from(self.maps.stretch() > 1.0),
            from.widths.ln_1p() - 2.0,
            8.0 * from.bend.abs(),
            (guess - from.cheapest).max(0.0).ln_1p(),
        ]
    }

    pub fn joins(&self, tails: &[Tail]) -> Vec<Vec<Way<usize, [f32; JOIN_CUES]>>> {
        let join = |from: &Tail, link: &Link| {
            let (to, widths) = (tails.get(link.to)?, length_of(&link.points) / self.graph.width_px);
            let (chord, turned) = (to.at - from.at, turn(from.heading, -to.heading));
            let kinks = link
                .points
                .windows(3)
                .map(|it| (it[1] - it[0]).normalize_or_zero().perp_dot((it[2] - it[1]).normalize_or_zero()).abs());
            let rest = [
                to.widths.ln_1p() - 2.0,
                8.0 * to.bend.abs(),
                8.0 * (from.bend + to.bend).abs(),
                (3.0 * (turned - (from.bend - to.bend) / 2.0 * (widths + 2.0)).abs()).ln_1p(),
                turned.abs(),
                (4.0 * (turn(from.heading, chord) - turn(chord, -to.heading)).abs()).ln_1p(),
                apart(from.rgb, to.rgb),
                (link.cost - to.cheapest).max(0.0).ln_1p(),
                (from.thickness - to.thickness).abs(),
                3.0 * kinks.fold(0.0, f32::max),
            ];
            let cues = joined(self.along(link, link.cost, from), &rest);
            Some(Way { to: link.to, guess: link.cost, extent: (self.measure)(&link.points), cues })
        };
        let of_end = |(from, links): (&Tail, &Vec<Link>)| links.iter().filter_map(|link| join(from, link)).collect();
        tails.par_iter().zip(&self.links.to_strands).map(of_end).collect()
    }

    pub fn endings(&self, tails: &[Tail]) -> Vec<Vec<Way<Role, [f32; ENDING_CUES]>>> {
        let ending = |from: &Tail, link: &Link| {
            let (End { terminal, role, cost, doubts }, width) = (&self.ends[link.to], self.graph.width_px);
            let last_leg = terminal.at - link.points[link.points.len() - 2];
            let dog = if let Role::Knot { dog } = *role { Some(&self.dogs[dog]) } else { None };
            let of_dog = |cue: &dyn Fn(&SeenDog) -> f32| dog.map_or(0.0, cue);
            let is_on = |dog: &&SeenDog| dog.at.distance(terminal.at) < dog.radius_px();
            let rest = [
                link.flaws.miss.ln_1p(),
                (last_leg.length() / width).ln_1p() - 1.0,
                f32::from(dog.is_none()),
                f32::from(doubts.is_posed),
                f32::from(doubts.is_unseen),
                doubts.faintness / 2.0,
                doubts.outbid,
                doubts.away.min(4.0) / 2.0,
                doubts.untied / 2.0,
                doubts.odd_size.ln_1p(),
                cost.ln_1p(),
                of_dog(&|dog| apart(from.rgb, dog.rgb) - 1.5),
                of_dog(&|dog| {
                    (terminal.at - from.at).normalize_or_zero().dot((dog.at - terminal.at).normalize_or_zero())
                }),
                self.dogs.iter().filter(is_on).count() as f32 - 1.0,
                of_dog(&|dog| dog.at.distance(terminal.at) / dog.radius_px()),
            ];
            let guess = link.cost + cost;
            Way {
                to: *role,
                guess,
                extent: (self.measure)(&link.points),
                cues: joined(self.along(link, guess, from), &rest),
            }
        };
        let of_end = |(from, links): (&Tail, &Vec<Link>)| links.iter().map(|link| ending(from, link)).collect();
        tails.par_iter().zip(&self.links.to_terminals).map(of_end).collect()
    }
}
