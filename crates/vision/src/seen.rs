//! How what was seen in one photo is reported.

use glam::Vec2;
use image::RgbImage;
use serde_json::{Value, json};

pub trait Seen {
    /// The fields of its JSON line, after `file`.
    fn fields(&self) -> Value;
    fn table(&self) -> Vec<String>;
    fn overlay(&self, image: &RgbImage) -> RgbImage;
}

pub fn position(at: Vec2) -> Value {
    json!([at.x.round() as i32, at.y.round() as i32])
}

pub fn positions(path: &[Vec2]) -> Value {
    path.iter().map(|&at| position(at)).collect()
}

pub fn tenths(value: f32) -> f64 {
    (f64::from(value) * 10.0).round() / 10.0
}

pub fn or_nothing(rows: Vec<String>, nothing: &str) -> Vec<String> {
    if rows.is_empty() { vec![nothing.to_owned()] } else { rows }
}
