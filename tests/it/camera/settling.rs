//! A doubtful pull that is settled at the table.

use dog_rush::sim::game::PULL_S;
use image::RgbImage;
use rules::Dog;
use serde_json::json;

use super::{calling, fields, film_of_rounds, pull, start, watch};

/// Glare hides the cords in the middle of the heap, so the pulled lead cannot be traced.
pub fn dazzle(image: &mut RgbImage) {
    let (width, height) = image.dimensions();
    let table = *image.get_pixel(width / 2, 10);
    for (x, y, pixel) in image.enumerate_pixels_mut() {
        if x.abs_diff(width / 2) < 35 && y.abs_diff(height / 2) < 35 {
            *pixel = table;
        }
    }
}

#[test]
fn a_lead_that_is_pulled_right_out_answers_which_dog_came() {
    let mut film = film_of_rounds(1, &[9, 3], 15.0, &[&[pull(1, Dog::Green, 0.0)]]);
    film.script.patience_s = 8.0;
    let (mut session, asked_s) = (start(calling(&[Dog::Red], &[9, 3])), f64::from(PULL_S) + 4.0);
    let events = watch(&mut session, &mut film, asked_s, |_, image| {
        dazzle(image);
        true
    });
    assert_eq!(fields(&events, &["pull", "ask"], &["event"]), json!([["ask"]]), "{events:?}");
    film.script.pull_out(1, Dog::Green, 1.5);
    let events = watch(&mut session, &mut film, asked_s + 7.0, |_, _| true);
    assert_eq!(fields(&events, &["pull", "ask", "void"], &["player", "dog"]), json!([["Ben", "green"]]), "{events:?}");
}
