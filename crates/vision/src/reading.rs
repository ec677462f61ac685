use serde::{Deserialize, Serialize};

/// What the camera can say about one thing.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Reading<T> {
    Sure(T),
    /// Best guess first. The referee looks again or asks.
    Unsure {
        candidates: Vec<T>,
        doubt: Doubt,
    },
    Absent,
}

/// Why a reading is not sure.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Doubt {
    /// Another answer fits the picture nearly as well.
    CloseRival,
    /// Too little of the thing was seen.
    Hidden,
    /// Two ways of telling gave different answers.
    WitnessesDisagree,
}

impl<T> Reading<T> {
    /// `ranked` has the best guess first.
    pub fn from_ranked(mut ranked: Vec<T>, doubt: Option<Doubt>) -> Self {
        match doubt {
            _ if ranked.is_empty() => Self::Absent,
            Some(doubt) => Self::Unsure { candidates: ranked, doubt },
            None => Self::Sure(ranked.swap_remove(0)),
        }
    }

    pub fn candidates(&self) -> &[T] {
        match self {
            Self::Sure(one) => std::slice::from_ref(one),
            Self::Unsure { candidates, .. } => candidates,
            Self::Absent => &[],
        }
    }

    pub fn best(&self) -> Option<&T> {
        self.candidates().first()
    }

    pub fn is_sure(&self) -> bool {
        matches!(self, Self::Sure(_))
    }
}
