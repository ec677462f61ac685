//! The screens' drawings and the engine's pictures, as images that a page can show.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::sync::{Arc, Weak};

use ecolor::Color32;
use emath::{Pos2, Rect, Vec2};
use image::RgbImage;
use screens::art::Icon;
use screens::art::pen::{Canvas, INK, Pen};
use vision::pixels;

use crate::html::{Node, node};
use crate::protocol::{Effect, Outbox};

/// Large enough for an icon to be drawn with all its corners.
const SIDE: f32 = 400.0;
const QUALITY: i32 = 88;

/// What the browser has been handed.
pub struct Gallery {
    outbox: Outbox,
    /// Each one's name, by its `Debug` text.
    icons: HashMap<String, String>,
    /// One picture is on show at a time. Its number is its name.
    still: (Weak<RgbImage>, u32),
}

impl Gallery {
    pub fn new(outbox: Outbox) -> Self {
        Self { outbox, icons: HashMap::new(), still: Default::default() }
    }

    /// It says nothing that the words beside it do not.
    pub fn icon(&mut self, icon: &Icon) -> Node {
        let count = self.icons.len();
        let name = self.icons.entry(format!("{icon:?}")).or_insert_with(|| {
            let name = format!("icon-{count}");
            self.outbox.emit(&Effect::Picture { name: &name, r#type: "image/svg+xml" }, svg(icon).as_bytes());
            name
        });
        node("img.icon").with("src", name).with("alt", "")
    }

    pub fn still(&mut self, image: &Arc<RgbImage>) -> Node {
        let name = |number: u32| format!("still-{number}");
        if !self.still.0.ptr_eq(&Arc::downgrade(image)) {
            self.outbox.emit(&Effect::Forget { name: &name(self.still.1) }, &[]);
            self.still = (Arc::downgrade(image), self.still.1 + 1);
            let jpeg = pixels::to_jpeg(image, QUALITY).unwrap_or_default();
            self.outbox.emit(&Effect::Picture { name: &name(self.still.1), r#type: "image/jpeg" }, &jpeg);
        }
        node("img").with("src", name(self.still.1))
    }
}

fn svg(icon: &Icon) -> String {
    let square = Rect::from_min_size(Pos2::ZERO, Vec2::splat(SIDE));
    let sheet = Svg { paths: RefCell::default(), bounds: Cell::new(square) };
    icon.draw(Pen::new(&sheet, square));
    let (Pos2 { x, y }, Vec2 { x: width, y: height }, paths) =
        (sheet.bounds.get().min, sheet.bounds.get().size(), sheet.paths.take());
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x} {y} {width} {height}" stroke-linejoin="round">{paths}</svg>"#
    )
}

struct Svg {
    paths: RefCell<String>,
    /// A drawing may spill over its square.
    bounds: Cell<Rect>,
}

impl Svg {
    fn path(&self, points: &[Pos2], end: &str, [fill, stroke]: [Color32; 2], width: f32) {
        self.bounds.set(self.bounds.get().union(Rect::from_points(points).expand(width / 2.0)));
        let corners: String = points.iter().map(|at| format!("{:.1},{:.1} ", at.x, at.y)).collect();
        let (fill, stroke) = (fill.to_hex(), stroke.to_hex());
        *self.paths.borrow_mut() +=
            &format!(r#"<path d="M{corners}{end}" fill="{fill}" stroke="{stroke}" stroke-width="{width}"/>"#);
    }
}

impl Canvas for Svg {
    fn polygon(&self, corners: Vec<Pos2>, fill: Color32, outline_width: f32) {
        self.path(&corners, "z", [fill, INK], outline_width);
    }

    fn line(&self, points: Vec<Pos2>, width: f32, color: Color32) {
        self.path(&points, "", [Color32::TRANSPARENT, color], width);
    }

    fn pixels_per_point(&self) -> f32 {
        1.0
    }
}
