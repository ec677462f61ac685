//! Children who lean in, rest a hand on the table and point, and cameras that stutter or frame the picture in black.

use image::{RgbImage, imageops};
use pugeye::engine::judge::Caller;
use pugeye::games::dog_rush::DogRush;
use pugeye::games::dog_rush::sim::LeadsTable;
use pugeye::games::dog_rush::sim::game::{Reach, ReachKind, Rounds};
use pugeye::games::tongues_out::TonguesOut;
use pugeye::games::tongues_out::sim::PugsTable;
use pugeye::games::tongues_out::sim::game::{Truth, Turns};
use pugeye::rules::Dog;
use pugeye::sim::Chance;
use serde_json::{Value, json};

use super::{only, options, seats, start, watch};

fn round(is_watched: bool, meddle: impl FnMut(f64, &mut RgbImage) -> bool) -> Value {
    let (chance, seats) = (&mut Chance::new(7), seats(&[9, 3]));
    let pull = Reach { player: 1, dog: Dog::Red, delay_s: 0.5, kind: ReachKind::Pull };
    let film = Rounds::film(LeadsTable::homely(chance), &seats, vec![vec![pull]], 15.0, chance);
    let mut options = options::<DogRush>(&seats);
    options.caller = Caller::List(vec![Dog::Red]);
    let mut film = film.watched(if is_watched { &seats } else { &[] }, chance);
    let events = watch(&mut start(options), &mut film, 6.4, meddle);
    let calls = only(&events, &["pull", "ask", "foul", "void"]);
    calls.iter().map(|call| json!([call["event"], call["player"], call["dog"]])).collect()
}

#[test]
fn a_round_is_called_past_heads_and_hands_that_rest_and_point() {
    assert_eq!(round(true, |_, _| true), json!([["pull", "Ben", "red"]]));
}

#[test]
fn a_round_is_called_inside_black_bars_and_beside_a_screen() {
    let calls = round(false, |t, image| {
        let screen = RgbImage::from_fn(150, 90, |x, y| [(x + y + (t * 400.0) as u32) as u8, (9 * y) as u8, 200].into());
        imageops::replace(image, &screen, 800, 10);
        let mut framed = RgbImage::new(1200, 720);
        imageops::replace(&mut framed, image, 120, 90);
        *image = framed;
        true
    });
    assert_eq!(calls, json!([["pull", "Ben", "red"]]));
}

#[test]
fn a_turn_is_called_past_heads_and_hands_on_a_stream_that_stutters() {
    let (chance, seats) = (&mut Chance::new(1), seats(&[9, 3]));
    let mut film = Turns::film(PugsTable::homely(chance, &seats), 15.0, chance).watched(&seats, chance);
    let (truth, mut last) = (film.script.game.truth.clone(), RgbImage::default());
    let events = watch(&mut start(options::<TonguesOut>(&seats)), &mut film, 7.6, |t, image| {
        // The dice are in the air.
        if (2.95..3.3).contains(&t) {
            image.clone_from(&last)
        } else {
            last.clone_from(image)
        }
        true
    });
    let [roll, reveal] = only(&events, &["roll", "reveal", "ask"])[..] else { panic!("{events:?}") };
    let (Truth::Roll { colors, .. }, Truth::Reveal { color, .. }) = (&truth[0].1, &truth[1].1) else { unreachable!() };
    assert!([json!(colors), json!([colors[1], colors[0]])].contains(&roll["colors"]), "{roll}");
    assert_eq!(reveal["color"], json!(color));
}
