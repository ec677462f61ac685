//! Keeps a tap from landing on something that the user has not seen yet. Keys and screen readers are not held up.

use egui::{Context, Id, PointerButton, Pos2, Response};

/// A second tap comes sooner than this, and nobody aims at something so soon after it appears.
const SETTLING_S: f64 = 0.45;
/// A finger that comes down again lands this near.
const NEAR: f32 = 48.0;

#[derive(Clone, Default)]
struct Taps {
    last: Option<(f64, Pos2)>,
    is_second: bool,
}

/// Call it at the start of each frame.
pub fn follow(ctx: &Context) {
    let tap = ctx
        .input(|input| Some((input.time, input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked())?)));
    ctx.data_mut(|data| {
        let taps: &mut Taps = data.get_temp_mut_or_default(Id::NULL);
        taps.is_second =
            tap.zip(taps.last).is_some_and(|(tap, last)| tap.0 - last.0 < SETTLING_S && tap.1.distance(last.1) < NEAR);
        taps.last = tap.or(taps.last);
    });
}

pub fn is_second(ctx: &Context) -> bool {
    ctx.data(|data| data.get_temp::<Taps>(Id::NULL)).is_some_and(|taps| taps.is_second)
}

/// Whether a control was used. It counts as new when its `meaning` changes.
pub fn pressed(response: &Response, meaning: &str) -> bool {
    pressed_again(response, meaning) && !(response.clicked_by(PointerButton::Primary) && is_second(&response.ctx))
}

/// The same, for a control that is meant to be tapped several times running.
pub fn pressed_again(response: &Response, meaning: &str) -> bool {
    let ctx = &response.ctx;
    let (now_s, frame, meaning) = (ctx.input(|input| input.time), ctx.cumulative_frame_nr(), Id::unique(meaning));
    let shown_s = ctx.data_mut(|data| {
        let (meant, since_s, last_frame) = data.get_temp_mut_or(response.id, (meaning, now_s, frame));
        if *meant != meaning || frame > *last_frame + 1 {
            (*meant, *since_s) = (meaning, now_s);
        }
        *last_frame = frame;
        now_s - *since_s
    });
    response.clicked() && (shown_s >= SETTLING_S || !response.clicked_by(PointerButton::Primary))
}
