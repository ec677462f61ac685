//! The numbers that were set by hand. Those that only scale a feature stay beside it, since its weight is fitted.

pub struct Limits {
    /// In pug lengths, between two sightings: of a thing that has not stirred, of one place, and of one piece.
    /// The middles of two dice are never as close as the last.
    pub still: f32,
    pub same_place: f32,
    pub same_piece: f32,
    /// Fingers this near a spot are at it, and a pug this near has been put back.
    pub at_spot: f32,
    /// Fingers may hold what is this near, and may have pushed or brought what is this near.
    pub grasp: f32,
    pub nudge: f32,
    /// The pugs of the middle stand closer together than this.
    pub neighbour: f32,
    /// Fingers that stayed further from a pug did not take it.
    pub out_of_reach: f32,
    /// A tongue lies so far from the fingertips, with the pug between them.
    pub held: std::ops::Range<f32>,
    /// In pug lengths a second. No pug that is being shown goes faster.
    pub speed: f32,
    /// From the middle of the game at 0 to its edge at 1: where a player's side begins, and where the middle surely ends.
    pub side: [f32; 2],

    /// A few looks. What has lain or been missed for this long has stopped or gone.
    pub moment_s: f64,
    /// A pug takes this long to be lifted or to stand, and a tongue to come out. Until then it is mostly coat.
    pub settling_s: f64,
    /// A stream may repeat a frame for this long, so a tongue that is unseen for longer has gone back in.
    pub repeat_s: f64,
    /// A pug is shown for at least this long.
    pub shown_s: f64,
    /// A passing shadow may leave dice in doubt for this long.
    pub shadow_s: f64,
    /// Putting one pug down and lifting another takes at least this long.
    pub swapping_s: f64,
    /// A pug has been kept when its player has stayed away from the middle for this long.
    pub kept_s: f64,
    /// What stays for this long is in nobody's hand, though one that is held up can seem to stand.
    /// With an arm about it takes twice as long.
    pub staying_s: f64,
    /// What a hand did longer ago explains nothing.
    pub memory_s: f64,

    /// How plain a die must be to be followed and to count, and a tongue to be followed and to be called stuck.
    pub die: [f32; 2],
    pub tongue: [f32; 2],
    /// A die that is this much plainer than another shows that one to be something else.
    pub plainer: f32,
    /// How plain a pug must be as a share of what is usual: on its spot, and elsewhere.
    pub pug: [f32; 2],
    /// In `color::unlikeness`, for dice and for tongues.
    pub same_color: [f32; 2],
    /// So many plain sightings with nobody near show that a thing stays on the table.
    pub sightings: f32,
    /// How likely a squeeze must be to be called, to be called with a question, and to be asked about once it is over.
    pub believed: f32,
    pub queried: f32,
    pub suspected: f32,

    /// A hand is surely one player's if it has seemed so for this share of its way, and for this many frames.
    pub agreed: (f32, usize),
    /// A thrower was at the dice for about this many looks, and this many times as long as anyone else.
    pub thrower: (f32, f32),
    /// What is left of earlier visits after each look that finds the dice untouched.
    pub fading: f32,
    /// How many sightings of one thing are kept, and how many things that only look like a piece.
    pub most_sightings: usize,
    pub most_decoys: usize,
}

pub const LIMITS: Limits = Limits {
    still: 0.08,
    same_place: 0.15,
    same_piece: 0.24,
    at_spot: 0.7,
    grasp: 1.0,
    nudge: 1.2,
    neighbour: 1.6,
    out_of_reach: 2.5,
    held: 0.15..1.8,
    speed: 6.0,
    side: [0.45, 0.58],

    moment_s: 0.18,
    settling_s: 0.25,
    repeat_s: 0.45,
    shown_s: 0.6,
    shadow_s: 0.8,
    swapping_s: 0.8,
    kept_s: 1.0,
    staying_s: 1.25,
    memory_s: 3.5,

    die: [0.25, 0.4],
    tongue: [0.35, 0.85],
    plainer: 0.12,
    pug: [0.5, 0.65],
    same_color: [6.0, 4.0],
    sightings: 1.8,
    believed: 0.99,
    queried: 0.96,
    suspected: 0.5,

    agreed: (0.8, 4),
    thrower: (0.6, 2.0),
    fading: 0.6,
    most_sightings: 7,
    most_decoys: 32,
};
