//! Playing against Pugeye on the screens.

use ecolor::Color32;
use engine::journal::{Alone, Ruling};
use screens::Shell;
use screens::alone::Solo;
use screens::art::pen::{Pen, disc, slab};
use screens::art::{Drawing, Icon, Mood, pieces, rgb};
use screens::play::{Cast, Tableau};
use screens::prompt::{Offer, Prompt};

use super::memory::{every_spot, spot_by_hand};
use super::{PUGEYE, memory_span, words};
use crate::words::Phrases;
use crate::{Deed, Spot, Target, TonguesOut};

pub const SOLO: Solo<TonguesOut> =
    Solo { levels: super::LEVELS, variant: super::variant, picture: |level| Art::Level(level).into(), restage };

const CARD: Color32 = rgb(0xFFF8EC);
const FADED: Color32 = rgb(0xC9BFB0);

#[derive(Debug)]
enum Art {
    /// Pugeye, thinking of as many pugs as it can remember.
    Level(u8),
    /// The middle as the child sees it, with one pug picked out.
    Map(Spot),
}

impl Drawing for Art {
    fn draw(&self, pen: Pen) {
        match *self {
            Self::Level(level) => {
                pen.solid(&[slab(3.0, 3.0, 97.0, 39.0, 14.0), disc(19.0, 48.0, 4.0)], CARD);
                let (span, per_row) = (memory_span(level), 6);
                let (rows, columns) = (span.div_ceil(per_row), span.min(per_row));
                let size = (84.0 / columns as f32).min(30.0);
                for pug in 0..span {
                    let across = (pug % per_row) as f32 - (columns - 1) as f32 / 2.0;
                    let down = (pug / per_row) as f32 - (rows - 1) as f32 / 2.0;
                    pieces::pug(pen.inset(50.0 + size * across, 21.0 + size * down, size), None, Mood::Calm);
                }
                let moods = [Mood::Asleep, Mood::Calm, Mood::Wondering, Mood::Triumphant];
                let mood = moods[usize::from(level.saturating_sub(1)).min(moods.len() - 1)];
                pieces::referee(pen.inset(54.0, 70.0, 60.0), mood);
            }
            Self::Map(chosen) => {
                let centre = |spot: Spot| (18.5 + 21.0 * spot.column as f32, 74.0 - 24.0 * spot.row as f32);
                pen.solid(&[slab(3.0, 9.0, 97.0, 91.0, 10.0)], CARD);
                pen.flat(&every_spot().map(centre).map(|(x, y)| disc(x, y, 6.0)).collect::<Vec<_>>(), FADED);
                let (x, y) = centre(chosen);
                pen.solid(&[disc(x, y, 13.0)], pieces::GOLD);
                pieces::pug(pen.inset(x, y, 24.0), None, Mood::Calm);
            }
        }
    }
}

/// The pug that Pugeye wants, on its turn to squeeze.
pub fn wanted(cast: &Cast<TonguesOut>) -> Option<Spot> {
    if let Some(Target::Spot(spot)) = cast.board.alone.as_ref()?.wanted { Some(spot) } else { None }
}

fn restage(tableau: &mut Tableau, shell: &Shell, cast: &Cast<TonguesOut>) {
    let board = cast.board;
    if board.turn == PUGEYE {
        tableau.detail = words::request(&shell.words, cast.name(Alone::CHILD), wanted(cast));
    }
    match wanted(cast) {
        Some(spot) => {
            tableau.figures.push((Art::Map(spot).into(), None));
            // That leaves the map room to be read from across the table.
            tableau.extras.retain(|(_, sign)| sign.is_some());
        }
        // The last dice are still on show, and do not tell a child who cannot read whose roll comes next.
        None if board.standing.attempts_left == 0 && board.standing.dice.is_some() => {
            tableau.figures.push((cast.face(board.turn), Some(Icon::Die)));
        }
        None => {}
    }
}

/// With no camera, Pugeye must be told which pug the child squeezes in order to remember it.
pub fn spot_prompt<A>(shell: &Shell, cast: &Cast<TonguesOut>, action: impl Fn(Spot) -> A) -> Prompt<A> {
    let calls = &cast.board.calls;
    let roll = calls.iter().rposition(|past| past.call.outcome.ruling == Ruling::Rolled).unwrap_or(0);
    let gone = calls.iter().enumerate().filter_map(|(index, past)| match past.call.deed {
        Deed::Reveal { pug, .. } if index > roll || past.call.outcome.ruling == Ruling::Take => spot_by_hand(pug?),
        _ => None,
    });
    let gone: Vec<_> = gone.collect();
    let mut spots: Vec<_> = every_spot().filter(|spot| !gone.contains(spot)).collect();
    // As they stand on the table, with the near row last.
    spots.sort_by_key(|spot| std::cmp::Reverse(spot.row));
    let offer = |spot| Offer { icon: Art::Map(spot).into(), label: shell.words.spot(spot), action: action(spot) };
    Prompt { text: shell.about("enter-spot", cast.name(Alone::CHILD)), offers: spots.into_iter().map(offer).collect() }
}
