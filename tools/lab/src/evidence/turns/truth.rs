//! Where the pugs and dice truly are in the picture, and what hides them.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use sim::render::Solid;
use tongues_out::sim::game::Turns;
use tongues_out::sim::pieces::{Die, Pug};

use crate::evidence::truth::{Silhouettes, TrueHand};

/// The errors of hands are kept in ball widths, and a ball is about this many pug lengths wide.
pub const BALL_WIDTH: f32 = 0.4;

#[derive(Clone, Serialize, Deserialize)]
pub struct TrueTable {
    pub t: f64,
    /// The pugs, and then the dice.
    pub pieces: Vec<TruePiece>,
    pub hands: Vec<TrueHand>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct TruePiece {
    pub is_a_die: bool,
    pub at: Vec2,
    /// A pug's length there, pointing the way that this piece faces.
    pub axis: Vec2,
    /// Of its tongue or top face.
    pub color: usize,
    /// How far its tongue is out, from 0 to 1.
    pub tongue: f32,
    pub is_lifted: bool,
    /// From whoever is nearest in front of it, in pug lengths. It is negative under them.
    pub clearance: f32,
}

impl TrueTable {
    /// As the `game` was last posed, with all the `solids` that were in view.
    pub fn of<'a>(t: f64, game: &'a Turns, solids: &[Solid]) -> (Self, Silhouettes<'a>) {
        let (stage, pieces) = (&game.table.stage, &game.table.pieces);
        let (camera, people) = (&stage.camera, Silhouettes::of(solids, stage));
        let piece = |at: Vec3, ahead: Vec3, color: usize| {
            let (length_px, seen_at) = (pieces.pug_length_mm * camera.px_per_mm(at), camera.project(at));
            let axis = (camera.project(at + ahead) - seen_at).normalize_or(Vec2::X) * length_px;
            let clearance = people.clearance_before(at) / length_px;
            TruePiece { is_a_die: false, at: seen_at, axis, color, tongue: 0.0, is_lifted: false, clearance }
        };
        let pug = |pug: &Pug| TruePiece {
            tongue: pug.tongue,
            is_lifted: pug.at.z > 1.0,
            ..piece(pieces.middle_of(pug), pug.turn.x_axis, pug.color)
        };
        let die = |die: &Die| TruePiece { is_a_die: true, ..piece(pieces.top_of(die), Vec3::X, die.top) };
        let all = game.now.pugs.iter().map(pug).chain(game.now.dice.iter().map(die)).collect();
        (Self { t, pieces: all, hands: people.hands(BALL_WIDTH * pieces.pug_length_mm) }, people)
    }

    /// Whether a piece has moved since an `earlier` frame.
    pub fn has_moved(&self, piece: usize, earlier: &Self) -> bool {
        self.pieces[piece].at != earlier.pieces[piece].at
    }
}
