//! The one list of games.

use household::{Games, Listing};
use screens::FromGame;

/// In the order in which they are offered.
pub fn all<T: FromGame>() -> Vec<T> {
    vec![
        T::of::<dog_rush::DogRush>(),
        T::of::<tongues_out::TonguesOut>(),
        #[cfg(feature = "highest-die")]
        T::of::<highest_die::HighestDie>(),
    ]
}

pub fn listed() -> Games {
    Games::new(all::<Listing>())
}
