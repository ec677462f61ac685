//! A picture, and the marks that show what the referee sees in it.

use emath::{Pos2, Rect};
use glam::Vec2;
use screens::picture::{Image, Label, Line, Overlay, Picture, Pointed};

use crate::html::{Html, Node, node};

/// Marks are laid out as if the picture were shown this wide, which is about the least that it is.
const NOMINAL_WIDTH: f32 = 290.0;
const RING_SCALE: f32 = 0.6;
/// A tag's height, and the width of each of its letters.
const TAG: f32 = 20.0;
const LETTER: f32 = 7.0;
const MOST_LETTERS: usize = 10;
/// More names than this would bury the pieces, and the symbols tell the same. A number stays.
const MOST_NAMED: usize = 4;

pub fn show(html: &mut Html, picture: &Picture) -> Option<Pointed> {
    let size = picture.size();
    let image = match &picture.image {
        // The browser puts its feed in it. Having text, it is given no children of the engine's.
        Image::Live(_) => node("div.live").text("").with("role", "img").with("aria-label", &picture.name),
        Image::Still(image) => html.gallery.still(image).with("alt", &picture.name),
        Image::Replay { at_s, span_s, .. } => {
            html.replayed_s = Some(*span_s);
            node("canvas.still").with("role", "img").with("aria-label", &picture.name).with("data-before", at_s)
        }
    };
    let frame = node("div.picture").with("style", format!("--shape: {:.4}", size.x / size.y));
    let (frame, tapped) = match picture.targets {
        Some(_) => html.keyed(frame.with("data-pointable", ""), "picture"),
        None => (frame, None),
    };
    let spot = tapped.and_then(|used| serde_json::from_str::<Vec2>(&used.value).ok());
    let mut pointed = spot.map(|share| Pointed::Spot(share.clamp(Vec2::ZERO, Vec2::ONE) * (size - 1.0)));
    html.within(frame, |html| {
        html.add(image);
        mark(html, &picture.overlay, size);
        for (index, (at, name)) in picture.targets.iter().flatten().enumerate() {
            if html.clicked(node("button.piece").with("style", position(*at, size)).with("aria-label", name), name) {
                pointed = Some(Pointed::Target(index));
            }
        }
    });
    pointed
}

fn mark(html: &mut Html, overlay: &Overlay, size: Vec2) {
    let zoom = NOMINAL_WIDTH / size.x;
    let (shown, in_picture) = (Pos2::from((zoom * size).to_array()), |at: Pos2| Vec2::new(at.x, at.y) / zoom);
    let labels = overlay.labels((Rect::from_two_pos(Pos2::ZERO, shown), zoom), TAG / 3.0, |text, is_seat| {
        let has_room = is_seat || overlay.tags.len() <= MOST_NAMED;
        let text: String = text.chars().take_while(|letter| has_room || letter.is_ascii_digit()).collect();
        let width = TAG + LETTER * text.chars().count().min(MOST_LETTERS) as f32;
        (text, emath::vec2(width, TAG))
    });
    let lines = overlay.lines.iter().flat_map(|Line { path, color, dashed }| {
        let lit = node(if *dashed { "polyline.dashed" } else { "polyline" }).with("stroke", color.to_hex());
        [node("polyline.light"), node("polyline.dark"), lit].map(|line| through(line, path))
    });
    let rings = overlay.rings.iter().flat_map(|&(at, radius)| {
        let ring = |circle| {
            node(circle).with("cx", at.x.round()).with("cy", at.y.round()).with("r", RING_SCALE * radius / zoom)
        };
        ["circle.dark", "circle.light"].map(ring)
    });
    let ties = labels
        .iter()
        .filter_map(|it| Some(through(node("polyline.tie"), &[it.piece?, it.rect.center()].map(in_picture))));
    let sheet = node("svg").with("viewBox", format!("0 0 {} {}", size.x, size.y)).with("aria-hidden", true);
    html.add(sheet.children(lines.chain(rings).chain(ties)));
    for Label { rect, icon, text, .. } in &labels {
        let tag =
            node("span.tag").with("style", position(in_picture(rect.center()), size)).child(html.gallery.icon(icon));
        html.add(tag.child(node("bdi").text(text)));
    }
}

fn through(line: Node, path: &[Vec2]) -> Node {
    line.with("points", path.iter().map(|at| format!("{:.0},{:.0} ", at.x, at.y)).collect::<String>())
}

fn position(at: Vec2, size: Vec2) -> String {
    let [left, top] = (100.0 * at / size).to_array();
    format!("left: {left:.1}%; top: {top:.1}%")
}
