//! What one picture shows of the pugs and dice.

pub mod toys;
