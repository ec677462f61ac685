//! One look at a tangle as plain data: all that the search needs, so that its prices can be fitted with no picture.

use std::sync::LazyLock;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use vision::perceptron::Perceptron;

use super::lengths::{Expectation, Extent};

pub const STRAND_CUES: usize = 11;
pub const JOIN_CUES: usize = 26;
pub const ENDING_CUES: usize = 31;
pub const TRUST_CUES: usize = 12;
/// Added to each guess, so that what seems free can be made dear.
const LEAST_GUESS: f32 = 0.2;
/// A guess is corrected by at most this factor, as a log.
const MOST_CORRECTION: f32 = 3.5;

pub static PRICER: LazyLock<Pricer> =
    LazyLock::new(|| serde_json::from_str(include_str!("prices.json")).expect("the embedded prices are valid"));

#[derive(Serialize, Deserialize)]
pub struct Puzzle {
    pub strands: Vec<Strand>,
    /// These two have a list for each end of each strand.
    pub joins: Vec<Vec<Way<usize, [f32; JOIN_CUES]>>>,
    pub endings: Vec<Vec<Way<Role, [f32; ENDING_CUES]>>>,
    pub expected: Expectation,
    pub dogs: usize,
    pub ball_strengths: Vec<f32>,
    pub is_stretched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Strand {
    pub extent: Extent,
    /// Guesses at the cost of a second lead in it, and of none.
    pub sharing: f32,
    pub neglect: f32,
    pub cues: [f32; STRAND_CUES],
}

/// A way on from the end of a strand, with a guess at its cost.
#[derive(Serialize, Deserialize)]
#[serde(bound(deserialize = "To: DeserializeOwned, Cues: DeserializeOwned"))]
pub struct Way<To, Cues> {
    pub to: To,
    pub guess: f32,
    pub extent: Extent,
    pub cues: Cues,
}

/// What a lead may end in.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Role {
    Knot { dog: usize },
    Ball { ball: usize, is_adrift: bool },
}

/// Each gives the log of the factor by which a guess is corrected. `lab fit leads` writes them.
#[derive(Clone, Serialize, Deserialize)]
pub struct Pricer {
    pub join: Perceptron,
    pub ending: Perceptron,
    pub sharing: Perceptron,
    pub neglect: Perceptron,
    /// What a dog's margins are worth.
    pub trust: Perceptron,
}

/// In the puzzle's order.
pub struct Prices {
    pub joins: Vec<Vec<f32>>,
    pub endings: Vec<Vec<f32>>,
    pub sharing: Vec<f32>,
    pub neglect: Vec<f32>,
}

pub fn corrected(guess: f32, by: &Perceptron, cues: &[f32]) -> f32 {
    guess * by.value(cues).clamp(-MOST_CORRECTION, MOST_CORRECTION).exp()
}

impl Pricer {
    pub fn prices(&self, puzzle: &Puzzle) -> Prices {
        fn of_ways<To, const N: usize>(ends: &[Vec<Way<To, [f32; N]>>], by: &Perceptron) -> Vec<Vec<f32>> {
            let price = |way: &Way<To, [f32; N]>| corrected(way.guess + LEAST_GUESS, by, &way.cues);
            ends.iter().map(|ways| ways.iter().map(price).collect()).collect()
        }
        Prices {
            joins: of_ways(&puzzle.joins, &self.join),
            endings: of_ways(&puzzle.endings, &self.ending),
            sharing: puzzle.strands.iter().map(|it| corrected(it.sharing, &self.sharing, &it.cues)).collect(),
            neglect: puzzle.strands.iter().map(|it| corrected(it.neglect, &self.neglect, &it.cues)).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_embedded_prices_have_a_row_for_each_cue() {
        let Pricer { join, ending, sharing, neglect, trust } = &*PRICER;
        let rows = [join, ending, sharing, neglect, trust].map(|network| network.0.len() - 2);
        assert_eq!(rows, [JOIN_CUES, ENDING_CUES, STRAND_CUES, STRAND_CUES, TRUST_CUES]);
    }
}
