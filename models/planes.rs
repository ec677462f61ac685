//! What each network answers, plane by plane. Each value runs from 0 to 1.
//! The sight code reads planes by these names, the lab labels them, and training finds them in its data's header.

/// From each output's name and number of planes, gives each a constant for its first plane.
macro_rules! outputs {
    ($($(#[$doc:meta])* $name:ident: $count:expr,)+) => {
        /// In order, each with its number of planes.
        pub const OUTPUTS: &[(&str, usize)] = &[$((stringify!($name), $count)),+];
        outputs!(@from 0; $($(#[$doc])* $name: $count,)+);
    };
    (@from $first:expr; $(#[$doc:meta])* $name:ident: $count:expr, $($rest:tt)*) => {
        $(#[$doc])*
        pub const $name: usize = $first;
        outputs!(@from $name + $count; $($rest)*);
    };
    (@from $end:expr;) => {
        pub const COUNT: usize = $end;
    };
}

/// A plane of sizes holds log₂(pixels), divided by this.
pub const SIZE_OCTAVES: f32 = 7.0;

pub mod leads {
    pub const DIRECTIONS: usize = 12;

    outputs! {
        /// Centre lines, by pixel of the cell and then by direction.
        LINES: 4 * DIRECTIONS,
        CORD: 1,
        CORD_WIDTH: 1,
        BALL: 1,
        BALL_WIDTH: 1,
        KNOT: 1,
        DOGS: 6,
        KNOT_OF_DOG: 6,
    }

    /// The planes that say whether anything is there.
    pub const PRESENCE: [usize; 9] = [CORD, BALL, KNOT, DOGS, DOGS + 1, DOGS + 2, DOGS + 3, DOGS + 4, DOGS + 5];
}

pub mod pugs {
    outputs! {
        PUG: 1,
        PUG_LENGTH: 1,
        DIE: 1,
        /// The mark on a die's top face.
        INK: 1,
        /// The rest of that face.
        FACE: 1,
        TONGUE: 1,
        /// How far that face is turned from the camera, across and down the picture.
        LEAN: 2,
    }
}

pub mod dice {
    /// The side of its picture, and how many pug lengths that spans.
    pub const VIEW_PX: u32 = 48;
    pub const VIEW_PUGS: f32 = 0.9;

    outputs! {
        /// The middle of the picture, where the face that is asked about lies.
        FACE: 1,
        /// How far that face is turned from the camera, across and down the picture.
        LEAN: 2,
    }
}

pub mod arms {
    pub const OWNERS: usize = 8;

    outputs! {
        ARM: 1,
        TO_SHOULDER: 2,
        /// Sight reads `OWNED_TIPS` instead. This plainer plane is only learnt.
        FINGERTIPS: 1,
        BODY: 1,
        /// Of the arm's owner, from the middle of the game.
        BEARING: 2,
        /// Whether the camera stands at the table's edge, in every cell.
        FROM_THE_EDGE: 1,
        /// The fingertips again by their owner's bearing, clockwise from the top, so that hands that meet stay apart.
        OWNED_TIPS: OWNERS,
    }
}

#[cfg(test)]
mod tests {
    use rten_onnx::onnx::ModelProto;

    use super::{arms, dice, leads, pugs};

    #[test]
    fn each_network_has_as_many_planes_as_are_named() {
        let planes = [
            crate::LEADS,
            crate::LEADS_EDGE,
            crate::PUGS,
            crate::PUGS_EDGE,
            crate::DICE,
            crate::ARMS,
            crate::ARMS_EDGE,
        ]
        .map(|onnx| {
            let tensors = ModelProto::parse_buf(onnx).unwrap().graph.unwrap().initializer;
            tensors.iter().find(|tensor| tensor.name.as_deref() == Some("head.bias")).unwrap().dims[0] as usize
        });
        assert_eq!(
            planes,
            [leads::COUNT, leads::COUNT, pugs::COUNT, pugs::COUNT, dice::COUNT, arms::COUNT, arms::COUNT]
        );
    }
}
