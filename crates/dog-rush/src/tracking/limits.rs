//! The numbers that were set by hand. Those that only measure pixels or scale a fitted feature stay beside that code.

/// In seconds.
pub struct Times {
    /// A camera's first frames are often dark or torn.
    pub warm_up: f64,
    /// A whole drop and more fits into a break in the frames of this length.
    pub long_break: f64,
    /// Leads fall and come to rest sooner than this, and then need no glances, which are dear.
    pub restless: f64,
    /// A ball rolls on for about this long after the dogs have stopped.
    pub rolling: f64,
    /// The leads have landed when nothing has moved for this long.
    pub landed: f64,
    /// The first reading waits no longer than this for the hand that dropped them to get out of the way.
    pub uncovered: f64,
    /// A second reading, of several frames averaged, follows after this long.
    pub second_look: f64,
    /// A lead that was carried away would have shown it after this long.
    pub let_go: f64,
    /// Leads that fall again this soon after they seemed to land were being held still, by a hand that was not seen.
    pub held_still: f64,

    /// Fingers take at least this long to close on a ball or to let it go, and are at it for this long before a pull.
    pub pause: f64,
    pub closing: f64,
    /// A ball takes about this long to move far enough to be seen moving.
    pub lead_in: f64,
    /// Pulls this close go together: one player's balls leave in one pull, and a rival's pull is waited for.
    pub together: f64,
    /// A rival is seldom further behind than this.
    pub head_start: f64,
    /// After the first pull, this long is given to whatever is in doubt about who made it.
    pub patience: f64,
    /// A ball that has been seen gone for this long is not looked for any more.
    pub lost: f64,
    /// The error of a pull whose moment was not seen.
    pub undated: f64,

    /// A yank blurs the dogs, and an arm passes over them, for less than this.
    pub yank: f64,
    /// A pull takes at least this long to drag the heap.
    pub dragging: f64,
    /// A lead may lie still for this long while its slack is taken up, and may be gathered after this long.
    pub shortest_pull: f64,
    pub longest_pull: f64,
    /// A hard pull can move every dog. Unless they were seen to be taken up, nobody has dropped them again this soon.
    pub after_pull: f64,
    /// How long a doubtful pull is watched before the players are asked, and how long its lead may still be drawn out.
    pub keep_pulling: f64,
    pub pull_out: f64,
    /// What a hand did longer ago explains no snatch.
    pub memory: f64,

    /// How often a race is judged, the dogs are glanced at, and a doubtful pull is traced.
    pub judged_every: f64,
    pub glance_every: f64,
    pub retrace_every: f64,
}

pub const TIMES: Times = Times {
    warm_up: 0.1,
    long_break: 3.0,
    restless: 0.7,
    rolling: 0.25,
    landed: 0.2,
    uncovered: 0.45,
    second_look: 0.7,
    let_go: 0.3,
    held_still: 2.0,

    pause: 0.12,
    closing: 0.15,
    lead_in: 0.04,
    together: 0.2,
    head_start: 1.2,
    patience: 1.3,
    lost: 0.25,
    undated: 0.5,

    yank: 0.35,
    dragging: 0.5,
    shortest_pull: 1.2,
    longest_pull: 2.5,
    after_pull: 3.3,
    keep_pulling: 3.5,
    pull_out: 20.0,
    memory: 4.0,

    judged_every: 0.06,
    glance_every: 0.2,
    retrace_every: 0.4,
};

/// Probabilities, unless they say otherwise.
pub struct Odds {
    /// What a call needs while more may still be seen, since it is then tried again and again. A foul needs as much.
    pub at_once: f32,
    /// And when nothing more will be: a wrong call is as bad as 30 questions.
    pub at_last: f32,
    /// From this some ball has been pulled, and from this it may have been.
    pub pulled: f32,
    pub suspected: f32,
    /// A hidden pull can be dated far worse than the network believes. So one that is this likely, and that may have
    /// come first within so many times the spread of its date, leaves the race in doubt.
    pub rival: f32,
    pub spreads: f64,
    /// What the odds of a second ball in one pull are worth.
    pub second_ball: f32,
    /// What a dog needs by its way alone: if the ball is in doubt, and if it was drawn out and all the clues are sure of it.
    pub came: f32,
    pub drawn_out: f32,
    /// However sure the ways of the dogs are, each other dog keeps this chance: two that come at once can be mixed up.
    pub blunder: f32,
    /// The log-odds for a new drop if the leads were seen to be taken up, and against one straight after a pull.
    pub telling: f32,
    /// The log-odds that the same drop needs, since the round of a new one would pass in silence.
    pub same_drop: f32,
}

pub const ODDS: Odds = Odds {
    at_once: 0.995,
    at_last: 0.97,
    pulled: 0.9,
    suspected: 0.5,
    rival: 0.2,
    spreads: 2.5,
    second_ball: 0.01,
    came: 0.99,
    drawn_out: 0.9,
    blunder: 0.003,
    telling: 3.0,
    same_drop: 1.0,
};

/// In ball widths, unless they say otherwise.
pub struct Distances {
    /// From where it lay, a ball is in its place, is the same ball in another trace, and has left.
    pub in_place: f32,
    pub same_ball: f32,
    pub away: f32,
    /// Fingertips may hold a ball this near, may have let it go, and may be about to take it.
    pub holding: f32,
    pub released: f32,
    pub reaching: f32,
    /// A hand's size. Its flow is measured this near a ball, a lead goes out of sight under it, and it may shift a ball
    /// this far in feeling for it.
    pub hand: f32,
    /// A lead can also go out of sight for this share of the hand's way.
    pub hidden_share: f32,
    /// No pull is shorter.
    pub least_pull: f32,
    /// In radians. A ball goes on about the way that it set off.
    pub astray: f32,

    /// In picture heights: a dog that has stayed, fingertips that may have a hidden lead in their grasp, and how far
    /// from the edge the middle of the table begins.
    pub stayed: f32,
    pub grasp: f32,
    pub middle: f32,

    /// In dogs' radii. A dog that has gone no further has only been jostled.
    pub jostled: f32,
    /// In dogs' radii. What passes for a lead in a rendered room with none is nearly always shorter.
    pub shortest_lead: f32,
    /// A dog's radius, in cord widths. Anything smaller is a knot or a speck.
    pub smallest_dog: f32,
    /// How much longer one lead may look than another, as a log.
    pub foreshortened: f32,
}

pub const DISTANCES: Distances = Distances {
    in_place: 0.3,
    same_ball: 0.7,
    away: 0.8,
    holding: 2.2,
    released: 2.5,
    reaching: 3.5,
    hand: 4.0,
    hidden_share: 0.35,
    least_pull: 3.0,
    astray: 0.7,

    stayed: 0.01,
    grasp: 0.1,
    middle: 0.2,

    jostled: 3.0,
    shortest_lead: 11.0,
    smallest_dog: 3.0,
    foreshortened: 0.3,
};
