//! How pugs, dice and tongues are found, missed, misread and invented. Each find is put down to the nearest piece
//! or hand, so that a paw which passes for a tongue goes with its pug.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{Vec2, Vec3};
use sim::Random;
use tongues_out::Profile;
use tongues_out::sight::toys::{Patch, Pug};
use tongues_out::sim::color_named;
use tongues_out::sim::pieces::COLOR_NAMES;
use tongues_out::tracking::evidence::Finds;
use vision::color::median;
use vision::light::Light;
use vision::palette::Sample;

use super::TurnRecord;
use super::truth::TrueTable;
use crate::evidence::noise::pool::{Class, Cursor, Outcome, Pool, band};
use crate::evidence::noise::seen_along;

/// In pug lengths. What is found further from every piece and hand belongs to the room.
const REACH: f32 = 0.8;
/// And what is found this near a piece of its kind is that piece.
const ITSELF: f32 = 0.3;
/// The tracker makes nothing of a weaker find.
const PLAIN: f32 = 0.35;

#[derive(Default)]
pub struct FindNoise {
    near: Pool<Vec<Find>>,
    close_ups: Pool<Vec<Find>>,
    /// For each view and table, what each look at the whole picture found in the room.
    rooms: [Vec<Vec<Vec<Find>>>; 2],
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Pug,
    Die,
    Tongue { is_unchanged: bool },
}

#[derive(Clone, Copy)]
pub struct Find {
    kind: Kind,
    /// From its anchor, along and in units of that one's axis.
    offset: Vec2,
    strength: f32,
    /// A die or tongue as it was seen, how many colours on from the true one it was read, and whether surely.
    reading: Option<(Patch, usize, bool)>,
}

/// A piece, a hand or the room.
#[derive(Clone, Copy)]
pub struct Anchor {
    at: Vec2,
    axis: Vec2,
    color: usize,
    class: Class,
}

impl Outcome for Vec<Find> {
    fn kind(&self) -> u8 {
        let read = self
            .iter()
            .filter(|find| find.reading.is_some() && find.strength > PLAIN)
            .max_by(|a, b| a.strength.total_cmp(&b.strength));
        let read =
            read.and_then(|find| find.reading).map_or(0, |(_, off, is_sure)| 1 + u8::from(is_sure) + 2 * off as u8);
        2 * read + u8::from(self.iter().any(|find| find.kind == Kind::Pug && find.strength > PLAIN))
    }
}

/// The pieces and hands of a frame, each with a number that it keeps.
pub fn anchors(now: &TrueTable, before: &TrueTable, is_from_the_edge: bool) -> Vec<(usize, Anchor)> {
    let view = u8::from(is_from_the_edge);
    let pieces = now.pieces.iter().enumerate().map(|(number, it)| {
        let (cover, moves) = (band(it.clearance, &[-0.15, 0.15, 0.6]), u8::from(now.has_moved(number, before)));
        // A pug that is shown is always in a hand, and its runs are short enough already.
        let (cover, moves) = if it.tongue > 0.0 { (0, 0) } else { (cover, moves) };
        let class = [view, it.is_a_die.into(), cover, moves, it.is_lifted.into(), band(it.tongue, &[0.0, 0.9])];
        (number, Anchor { at: it.at, axis: it.axis, color: it.color, class })
    });
    let hands = now.hands.iter().map(|hand| {
        let (axis, class) = (2.5 * hand.width_px * hand.to_shoulder, [view, 2, 0, 0, 0, 0]);
        (now.pieces.len() + usize::from(hand.arm), Anchor { at: hand.fingertips, axis, color: 0, class })
    });
    pieces.chain(hands).collect()
}

impl Anchor {
    /// Its axis is a pug's length.
    fn of_the_room(finds: &Finds) -> Self {
        Self { at: finds.scene.bounds.picture / 2.0, axis: Vec2::X * finds.pug_px, color: 0, class: Class::default() }
    }

    fn is_read(&self, finds: &Finds) -> bool {
        finds.takes_in(self.at) && finds.scene.bounds.window.contains(self.at)
    }

    fn own_kind(&self) -> Option<Kind> {
        [Kind::Pug, Kind::Die].get(usize::from(self.class[1])).copied()
    }

    /// How many pug lengths nearer it counts as, for a find that it is likely to have caused.
    fn preference(&self, kind: Kind) -> f32 {
        match kind {
            Kind::Tongue { .. } if self.class[5] > 0 => REACH,
            _ => ITSELF * f32::from(self.own_kind() == Some(if kind == Kind::Die { kind } else { Kind::Pug })),
        }
    }

    fn note(&self, kind: Kind, (at, strength): (Vec2, f32), patch: Option<Patch>, profile: &Profile) -> Find {
        let read = |patch: Patch| {
            let color = Patch { strength: 1.0, top: None, ..patch }.color(&profile.palette);
            let index = (0..COLOR_NAMES.len()).find(|&index| color.best() == Some(&color_named(index))).unwrap_or(0);
            (patch, (index + COLOR_NAMES.len() - self.color) % COLOR_NAMES.len(), color.is_sure())
        };
        let offset = seen_along(self.axis, at - self.at) / self.axis.length_squared();
        Find { kind, offset, strength, reading: patch.map(read) }
    }

    /// A die or tongue that reads as this find did.
    fn patch(&self, find: &Find, profile: &Profile) -> Option<Patch> {
        let ((seen, off, is_sure), at) = (find.reading?, self.at + self.axis.rotate(find.offset));
        let [read, own] = [self.color + off, self.color].map(|index| color_named(index % COLOR_NAMES.len()));
        let rgb = profile.rgb_of(read.name())?;
        let tinted = |rgb: Vec3| {
            let light = Light { doubt: Vec2::ZERO, ..Light::default() };
            let sample = Sample { seen: rgb, beside: rgb, light, glare: None, ..seen.sample };
            Patch { at, sample, strength: 1.0, top: None }
        };
        let rival = if off > 0 { own } else { tinted(rgb).sample.ranked(&profile.palette).get(1)?.1.clone() };
        let mixed = |step: u8| Some(tinted(rgb.lerp(profile.rgb_of(rival.name())?, 0.05 * f32::from(step))));
        let fits = |patch: &Patch| {
            let color = patch.color(&profile.palette);
            color.best() == Some(&read) && color.is_sure() == is_sure
        };
        let patch = (0..16).filter_map(mixed).find(fits).unwrap_or(tinted(rgb));
        Some(Patch { strength: find.strength, top: seen.top, ..patch })
    }

    fn add(&self, find: &Find, finds: &mut Finds, profile: &Profile) {
        let at = self.at + self.axis.rotate(find.offset);
        match find.kind {
            _ if !finds.takes_in(at) => {}
            Kind::Pug => finds.toys.pugs.push(Pug { at, length_px: self.axis.length(), strength: find.strength }),
            Kind::Die => finds.toys.dice.extend(self.patch(find, profile)),
            Kind::Tongue { is_unchanged } => {
                finds.toys.tongues.extend(self.patch(find, profile));
                finds.unchanged.extend(is_unchanged.then_some(at));
            }
        }
    }
}

/// Each find with its place and strength.
fn listed(finds: &Finds) -> impl Iterator<Item = (Kind, (Vec2, f32), Option<Patch>)> {
    let (toys, of) = (&finds.toys, |kind: Kind, it: &Patch| (kind, (it.at, it.strength), Some(*it)));
    let tongues =
        toys.tongues.iter().map(move |it| of(Kind::Tongue { is_unchanged: finds.unchanged.contains(&it.at) }, it));
    let pugs = toys.pugs.iter().map(|pug| (Kind::Pug, (pug.at, pug.strength), None));
    pugs.chain(toys.dice.iter().map(move |die| of(Kind::Die, die))).chain(tongues)
}

/// A still piece is found a little to one side for as long as it lies there. Runs are joined, so that is taken off.
fn centre(run: &mut [(Anchor, Vec<Find>)]) {
    let kind = run[0].0.own_kind();
    let is_it = |find: &Find| Some(find.kind) == kind && find.offset.length() < ITSELF;
    let own = || run.iter().flat_map(|(_, finds)| finds).filter(|find| is_it(find));
    let bias = Vec2::from([0, 1].map(|axis| median(own().map(|find| find.offset[axis])).unwrap_or(0.0)));
    run.iter_mut().flat_map(|(_, finds)| finds).filter(|find| is_it(find)).for_each(|find| find.offset -= bias);
}

impl FindNoise {
    pub fn learn(&mut self, record: &TurnRecord) -> Result<()> {
        let (profile, mut rooms) = (record.profile()?, Vec::new());
        let mut runs: BTreeMap<usize, Vec<(Anchor, Vec<Find>)>> = BTreeMap::new();
        for (frame, seen) in record.frames.iter().enumerate() {
            let Some(finds) = &seen.moment.finds else { continue };
            let anchors =
                anchors(&record.truths[frame], &record.truths[frame.saturating_sub(1)], record.is_from_the_edge);
            let nearest = |kind: Kind, at: Vec2| {
                let apart = |it: &Anchor| it.at.distance(at) / it.axis.length() - it.preference(kind);
                (0..anchors.len())
                    .filter(|&it| apart(&anchors[it].1) < REACH)
                    .min_by(|&a, &b| apart(&anchors[a].1).total_cmp(&apart(&anchors[b].1)))
            };
            let (mut found, mut room) = (vec![Vec::new(); anchors.len()], Vec::new());
            for (kind, place, patch) in listed(finds) {
                match nearest(kind, place.0) {
                    Some(index) => found[index].push(anchors[index].1.note(kind, place, patch, &profile)),
                    None => room.push(Anchor::of_the_room(finds).note(kind, place, patch, &profile)),
                }
            }
            for (asked, again) in &seen.close_ups {
                let Some(die) = nearest(Kind::Die, asked.at).map(|index| anchors[index].1) else { continue };
                let [asked, again] = [Some(*asked), *again].map(|it| {
                    Vec::from_iter(it.map(|it| die.note(Kind::Die, (it.at, it.strength), Some(it), &profile)))
                });
                self.close_ups.add([(close_up_class(&die, &asked), again)]);
            }
            rooms.extend(finds.is_whole().then_some(room));
            for ((number, anchor), found) in anchors.into_iter().zip(found).filter(|((_, it), _)| it.is_read(finds)) {
                runs.entry(number).or_default().push((anchor, found));
            }
        }
        for mut run in runs.into_values() {
            run.chunk_by_mut(|a, b| a.0.at == b.0.at).filter(|still| still.len() > 2).for_each(centre);
            self.near.add(run.into_iter().map(|(anchor, found)| (anchor.class, found)));
        }
        self.rooms[usize::from(record.is_from_the_edge)].extend((!rooms.is_empty()).then_some(rooms));
        Ok(())
    }

    /// What each look at the whole picture will find in the room of one table.
    pub fn any_room(&self, rng: &mut Random, is_from_the_edge: bool) -> Vec<Vec<Find>> {
        let rooms = &self.rooms[usize::from(is_from_the_edge)];
        if rooms.is_empty() { vec![Vec::new()] } else { rng.pick(rooms) }
    }

    /// Fills in what might be found in the regions that are read.
    pub fn imagine(
        &self,
        rng: &mut Random,
        cursors: &mut BTreeMap<usize, Cursor>,
        (anchors, room): (&[(usize, Anchor)], &[Find]),
        finds: &mut Finds,
        profile: &Profile,
    ) {
        for (number, anchor) in anchors {
            if anchor.is_read(finds) {
                let found = self.near.draw(rng, cursors.entry(*number).or_default(), anchor.class);
                found.iter().for_each(|find| anchor.add(find, finds, profile));
            }
        }
        room.iter().for_each(|find| Anchor::of_the_room(finds).add(find, finds, profile));
        finds.toys.dice.sort_by(|a, b| b.strength.total_cmp(&a.strength));
    }

    /// A closer look, which goes as one did at a die that had been read as well or as badly.
    pub fn close_up(
        &self,
        rng: &mut Random,
        anchors: &[(usize, Anchor)],
        die: &Patch,
        profile: &Profile,
    ) -> Option<Patch> {
        let (_, anchor) = anchors.iter().min_by(|a, b| a.1.at.distance(die.at).total_cmp(&b.1.at.distance(die.at)))?;
        let asked = anchor.note(Kind::Die, (die.at, die.strength), Some(*die), profile);
        let again = self.close_ups.draw(rng, &mut Cursor::default(), close_up_class(anchor, &[asked]));
        anchor.patch(again.first()?, profile)
    }
}

fn close_up_class(anchor: &Anchor, asked: &[Find]) -> Class {
    let (off, is_sure) = asked.first().and_then(|find| find.reading).map_or((0, false), |it| (it.1, it.2));
    [anchor.class[0], anchor.class[1], u8::from(off > 0), is_sure.into(), 0, 0]
}
