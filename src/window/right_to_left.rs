//! Draws names such as مريم علي in their own order. egui turns each word round, but lays the words out from the left.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::Vertex;
use egui::epaint::text::{Glyph, LayoutJob, LayoutSection, Row};
use egui::layers::ShapeIdx;
use egui::text::ByteIndex;
use egui::{Color32, Context, Galley, LayerId, Shape};
use unicode_bidi::{BidiClass, bidi_class};

/// Mends all that has been painted in this frame. What a screen reader or the voice gets stays as it was typed.
pub fn mend_frame(ctx: &Context) {
    let mut layers: Vec<_> = ctx.memory(|memory| memory.layer_ids().collect());
    if !layers.contains(&LayerId::background()) {
        layers.push(LayerId::background());
    }
    for layer in layers {
        let found: Vec<_> = ctx.graphics(|graphics| {
            let shapes = graphics.get(layer).into_iter().flat_map(|list| list.all_entries()).enumerate();
            let job = |(index, clipped): (usize, &egui::epaint::ClippedShape)| match &clipped.shape {
                Shape::Text(text) if text.galley.text().contains(is_right_to_left) => {
                    Some((index, text.galley.job.clone()))
                }
                _ => None,
            };
            shapes.filter_map(job).collect()
        });
        for (index, job) in found {
            let galley = in_order(&ctx.fonts_mut(|fonts| fonts.layout_job(word_by_word(&job))));
            ctx.graphics_mut(|graphics| {
                graphics.entry(layer).mutate_shape(ShapeIdx(index), |clipped| {
                    if let Shape::Text(text) = &mut clipped.shape {
                        text.galley = Arc::new(galley);
                    }
                });
            });
        }
    }
}

fn is_right_to_left(letter: char) -> bool {
    !letter.is_ascii() && matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// The stretches of right-to-left letters, with their vowel marks and joiners.
fn words(letters: impl Iterator<Item = (Range<usize>, char)>) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let is_mark = |letter| matches!(bidi_class(letter), BidiClass::NSM | BidiClass::BN);
    for (place, letter) in letters {
        match words.last_mut().filter(|word| word.end == place.start) {
            Some(word) if is_right_to_left(letter) || is_mark(letter) => word.end = place.end,
            _ if is_right_to_left(letter) => words.push(place),
            _ => {}
        }
    }
    words
}

/// A font that also has Latin letters would shape a whole sentence in the direction of its first word.
fn word_by_word(job: &LayoutJob) -> LayoutJob {
    let letters = job.text.char_indices().map(|(at, letter)| (at..at + letter.len_utf8(), letter));
    let edges: Vec<_> = words(letters).into_iter().flat_map(|word| [word.start, word.end]).collect();
    let mut sections = Vec::new();
    for section in &job.sections {
        let (mut start, end) = (section.byte_range.start.0, section.byte_range.end.0);
        let (first, mut leading_space) = (start, section.leading_space);
        for cut in edges.iter().copied().filter(|&edge| first < edge && edge < end).chain([end]) {
            let byte_range = ByteIndex(start)..ByteIndex(cut);
            sections.push(LayoutSection {
                byte_range,
                leading_space: std::mem::take(&mut leading_space),
                ..section.clone()
            });
            start = cut;
        }
    }
    LayoutJob { sections, ..job.clone() }
}

fn in_order(galley: &Galley) -> Galley {
    let mut galley = galley.clone();
    galley.rows.iter_mut().for_each(|placed| turn_names(Arc::make_mut(&mut placed.row)));
    galley
}

/// A name is words with only spaces or hyphens between them, so a list of names keeps its order.
fn turn_names(row: &mut Row) {
    let words = words(row.glyphs.iter().enumerate().map(|(at, glyph)| (at..at + 1, glyph.chr)));
    let glyphs = row.glyphs.clone();
    let is_one_name = |one: &Range<usize>, next: &Range<usize>| {
        glyphs[one.end..next.start].iter().all(|glyph| " -'’".contains(glyph.chr))
    };
    let edge = |at: usize| glyphs.get(at).map_or_else(|| glyphs.last().map_or(0.0, Glyph::max_x), |glyph| glyph.pos.x);
    for name in words.chunk_by(is_one_name) {
        let mut cuts: Vec<_> = name.iter().flat_map(|word| [word.start, word.end]).collect();
        let rest: String = glyphs[cuts[cuts.len() - 1]..].iter().map(|glyph| glyph.chr).collect();
        if rest.trim_start() == "…" {
            cuts.push(glyphs.len());
        }
        // egui cuts a word short from the right, which here leaves its end without its start.
        let torn = name.last().filter(|_| name.len() > 1 && rest == "…");
        let mut x = edge(cuts[0]);
        for part in cuts.windows(2).rev().map(|ends| ends[0]..ends[1]) {
            let shift = (x - edge(part.start)).round();
            if torn == Some(&part) {
                glyphs[part]
                    .iter()
                    .for_each(|glyph| corners(row, glyph).for_each(|one| one.color = Color32::TRANSPARENT));
                continue;
            }
            x += edge(part.end) - edge(part.start);
            for at in part {
                row.glyphs[at].pos.x += shift;
                corners(row, &glyphs[at]).for_each(|corner| corner.pos.x += shift);
            }
        }
    }
}

fn corners<'a>(row: &'a mut Row, glyph: &Glyph) -> impl Iterator<Item = &'a mut Vertex> {
    let count = if glyph.uv_rect.is_nothing() { 0 } else { 4 };
    row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize).take(count)
}
