//! What one picture shows of the pugs and dice.

pub mod attention;
pub mod camera;
pub mod toys;
