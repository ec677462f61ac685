//! What one frame shows, each thing with its doubt.

pub mod advice;
pub mod arms;
pub mod color;
pub mod cords;
pub mod leads;
pub mod network;
pub mod overlay;
mod reading;
mod stages;
pub mod toys;

pub use reading::{Doubt, Reading};
pub use stages::Stages;

// TEMPORARY
pub static TUNED: std::sync::atomic::AtomicPtr<[f32; 1024]> = std::sync::atomic::AtomicPtr::new(std::ptr::null_mut());
pub const fn slot(name: &str) -> usize {
    let (b, mut h, mut i) = (name.as_bytes(), 7usize, 0);
    while i < b.len() {
        h = (h * 131 + b[i] as usize) % 1021;
        i += 1;
    }
    h
}
#[inline(always)]
#[allow(unsafe_code)]
pub fn tune(name: &'static str, default: f32) -> f32 {
    let p = TUNED.load(std::sync::atomic::Ordering::Relaxed);
    if p.is_null() {
        return default;
    }
    let v = unsafe { (*p)[slot(name)] };
    if v.is_nan() { default } else { v }
}
