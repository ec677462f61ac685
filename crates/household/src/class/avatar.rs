//! The faces by which children who cannot read find themselves.

use base::language::Catalogue;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Avatar {
    pub animal: Animal,
    pub hat: Hat,
}

/// An enum whose every value has a word and an emoji.
macro_rules! pictured {
    ($(#[$meta:meta])* $kind:ident, $stem:literal: $($(#[$about:meta])* $one:ident $word:literal $emoji:literal,)+) => {
        $(#[$meta])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $kind {
            $($(#[$about])* #[serde(rename = $word)] $one,)+
        }

        impl $kind {
            pub const ALL: &[Self] = &[$(Self::$one),+];

            /// Of its name in the Fluent file.
            pub fn word_id(self) -> &'static str {
                match self {
                    $(Self::$one => concat!($stem, "-", $word),)+
                }
            }

            /// For a screen that has no drawings.
            pub fn emoji(self) -> &'static str {
                match self {
                    $(Self::$one => $emoji,)+
                }
            }
        }
    };
}
pub(super) use pictured;

pictured! {
    #[derive(Default)]
    Animal, "animal":
    Fox "fox" "🦊",
    Frog "frog" "🐸",
    Panda "panda" "🐼",
    Pig "pig" "🐷",
    Lion "lion" "🦁",
    Owl "owl" "🦉",
    Cat "cat" "🐱",
    Rabbit "rabbit" "🐰",
    Bear "bear" "🐻",
    Penguin "penguin" "🐧",
    Koala "koala" "🐨",
    #[default]
    Pug "pug" "🐶",
}

pictured! {
    #[derive(Default)]
    Hat, "hat":
    #[default]
    Bare "none" "",
    Party "party" "🎉",
    Cap "cap" "🧢",
    Flower "flower" "🌼",
    Top "top" "🎩",
    Bow "bow" "🎀",
}

impl Avatar {
    /// Every animal comes once before any comes again.
    pub fn all() -> impl Iterator<Item = Self> {
        let hats = &Hat::ALL[1..];
        let hatted = (0..hats.len()).flat_map(|first| Animal::ALL.iter().zip(hats.iter().cycle().skip(first)));
        Animal::ALL.iter().map(|animal| (animal, &Hat::Bare)).chain(hatted).map(|(&animal, &hat)| Self { animal, hat })
    }

    pub fn worded(self, words: &Catalogue) -> String {
        let animal = words.plain(self.animal.word_id());
        if self.hat == Hat::Bare { animal } else { format!("{animal}, {}", words.plain(self.hat.word_id())) }
    }
}
