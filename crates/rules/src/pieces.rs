//! The names of the games and of what is in their boxes.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A name that is not one of those allowed.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("\"{given}\" is not a {kind}: use {allowed}")]
pub struct UnknownName {
    given: String,
    kind: &'static str,
    allowed: String,
}

/// The one whose name was typed, in any letter case.
#[doc(hidden)]
pub fn by_name<T: Copy + fmt::Display>(all: &[T], kind: &'static str, given: &str) -> Result<T, UnknownName> {
    let wanted = given.trim().replace([' ', '_'], "-");
    all.iter().copied().find(|one| one.to_string().eq_ignore_ascii_case(&wanted)).ok_or_else(|| UnknownName {
        given: given.to_owned(),
        kind,
        allowed: all.iter().map(T::to_string).collect::<Vec<_>>().join(", "),
    })
}

/// Which of the games is being played.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum GameKind {
    DogRush,
    TonguesOut,
}

impl GameKind {
    /// As in journals and `--game`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::DogRush => "dog-rush",
            Self::TonguesOut => "tongues-out",
        }
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for GameKind {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(&[Self::DogRush, Self::TonguesOut], "game", text.trim_end_matches('!'))
    }
}

/// A dog of Dog Rush, named by its colour.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Dog {
    Yellow,
    Blue,
    Red,
    Green,
    Pink,
    Purple,
}

impl Dog {
    /// The six dogs in the box.
    pub const ALL: [Self; 6] = [Self::Yellow, Self::Blue, Self::Red, Self::Green, Self::Pink, Self::Purple];
}

impl fmt::Display for Dog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Yellow => "yellow",
            Self::Blue => "blue",
            Self::Red => "red",
            Self::Green => "green",
            Self::Pink => "pink",
            Self::Purple => "purple",
        })
    }
}

impl FromStr for Dog {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        by_name(&Self::ALL, "dog's colour", text)
    }
}

/// The colour of a die's face or a tongue. Editions differ, so any name is one.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String")]
pub struct Color(String);

impl Color {
    /// The colour with this name, in any letter case.
    pub fn new(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }

    /// Its name, in lower case.
    pub fn name(&self) -> &str {
        &self.0
    }
}

impl From<Dog> for Color {
    fn from(dog: Dog) -> Self {
        Self(dog.to_string())
    }
}

impl From<String> for Color {
    fn from(name: String) -> Self {
        Self::new(&name)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
