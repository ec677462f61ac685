//! Fits the prices of the search for leads, so that each dog's true ball is its likeliest. The search is run afresh for
//! each step, so a price that lets in a false route is soon put right.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use dog_rush::sight::leads::answer::Answer;
use dog_rush::sight::leads::choice::Solution;
use dog_rush::sight::leads::puzzle::{PRICER, Pricer, Puzzle};
use dog_rush::sight::leads::routes::MOST_NEGLECT;
use engine::judge::linear_model::softmax;
use rayon::prelude::*;
use sim::Random;
use vision::network::sigmoid;
use vision::perceptron::{HIDDEN, Perceptron};

use super::puzzles::{self, Solved};
use crate::evidence;
use crate::measure::Share;

const BATCH: usize = 16;
/// The log-odds of being right, for each unit of one look's margin.
const ODDS_PER_MARGIN: f32 = 0.75;
/// How often the truth is one that no price can bring within reach.
const HOPELESS: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.05;

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value = evidence::FOLDER)]
    evidence: PathBuf,
    /// How often each look is learnt from
    #[arg(long, default_value_t = 2)]
    passes: usize,
    #[arg(long, default_value_t = 3e-3)]
    rate: f32,
    /// [default: the file that is built in, whose prices the fit goes on from]
    #[arg(long)]
    out: Option<PathBuf>,
}

pub fn fit(args: &Args, out: &mut dyn Write) -> Result<()> {
    let all = puzzles::read(&args.evidence)?;
    let (kept_out, mut fitted): (Vec<&Solved>, Vec<_>) = all.iter().partition(|look| look.table.is_multiple_of(8));
    let (mut pricer, mut rng) = (PRICER.clone(), Random::new(1));
    report("kept out, by the prices as they were", &kept_out, &pricer, out)?;
    let (mut adam, steps) = (Adam::new(&pricer), args.passes * fitted.len().div_ceil(BATCH));
    for pass in 1..=args.passes {
        rng.shuffle(&mut fitted);
        for batch in fitted.chunks(BATCH) {
            let slopes: Vec<Pricer> = batch.par_iter().map(|look| gradient(look, &pricer)).collect();
            let done = adam.steps as f32 / steps as f32;
            adam.step(&mut pricer, slopes, args.rate * (20.0 * done + 0.05).min(1.0).min(1.5 * (1.0 - done)));
        }
        report(&format!("kept out, after pass {pass}"), &kept_out, &pricer, out)?;
    }
    weights(&mut pricer).for_each(|weight| *weight = (*weight * 1000.0).round() / 1000.0);
    let built_in = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../crates/dog-rush/src/sight/leads/prices.json");
    Ok(fs::write(args.out.as_ref().unwrap_or(&built_in), serde_json::to_string(&pricer)? + "\n")?)
}

fn weights(Pricer { join, ending, sharing, neglect, trust }: &mut Pricer) -> impl Iterator<Item = &mut f32> {
    [join, ending, sharing, neglect, trust].into_iter().flat_map(|network| network.0.as_flattened_mut())
}

struct Adam {
    steps: i32,
    /// For each weight, the running means of its slope and of that squared.
    moments: Vec<(f32, f32)>,
}

impl Adam {
    fn new(pricer: &Pricer) -> Self {
        Self { steps: 0, moments: weights(&mut pricer.clone()).map(|_| (0.0, 0.0)).collect() }
    }

    fn step(&mut self, pricer: &mut Pricer, slopes: Vec<Pricer>, rate: f32) {
        let mut sums = vec![0.0; self.moments.len()];
        for mut slope in slopes {
            sums.iter_mut().zip(weights(&mut slope)).for_each(|(sum, slope)| *sum += *slope);
        }
        self.steps += 1;
        let unbiased = (1.0 - 0.99_f32.powi(self.steps)).sqrt() / (1.0 - 0.9_f32.powi(self.steps));
        for ((weight, (mean, square)), slope) in weights(pricer).zip(&mut self.moments).zip(sums) {
            (*mean, *square) = (0.9 * *mean + 0.1 * slope, 0.99 * *square + 0.01 * slope * slope);
            *weight -= rate * (unbiased * *mean / (square.sqrt() + 1e-6) + WEIGHT_DECAY * *weight);
        }
    }
}

/// Adds to `slopes` what follows from the loss's slope against the network's value.
fn back(network: &Perceptron, cues: &[f32], slope: f32, slopes: &mut Perceptron) {
    let (hidden, last) = (network.hidden(cues), cues.len() + 1);
    let inner: [f32; HIDDEN] =
        std::array::from_fn(|unit| f32::from(hidden[unit] > 0.0) * slope * network.0[last][unit]);
    for (row, cue) in slopes.0.iter_mut().zip(cues.iter().chain([&1.0])) {
        row.iter_mut().zip(inner).for_each(|(sum, inner)| *sum += inner * cue);
    }
    slopes.0[last].iter_mut().zip(hidden).for_each(|(sum, level)| *sum += slope * level);
}

fn is_right(look: &Solved, answer: &Answer, solution: &Solution, dog: usize) -> bool {
    answer.route(solution, dog).is_some_and(|route| look.truth[dog][route.ball])
}

fn gradient(look: &Solved, pricer: &Pricer) -> Pricer {
    let (answer, mut slopes) = (Answer::to(&look.puzzle, pricer), pricer.clone());
    weights(&mut slopes).for_each(|weight| *weight = 0.0);
    for (dog, pairings) in answer.choice.with_pairing.iter().enumerate() {
        let trust = answer.trust(&look.puzzle, pricer, dog);
        let (sharpness, rivals) = (ODDS_PER_MARGIN * trust.worth, Vec::from_iter(pairings.iter().flatten()));
        let odds = sharpness * answer.gap(dog);
        let error = sigmoid(odds) - f32::from(is_right(look, &answer, &answer.choice.best, dog));
        back(&pricer.trust, &trust.cues, error * odds, &mut slopes.trust);

        // Softer than the margins are, so that a near miss teaches too.
        let sharpness = 0.6 * ODDS_PER_MARGIN;
        let chances = softmax(&Vec::from_iter(rivals.iter().map(|rival| -sharpness * rival.cost)));
        let truths = Vec::from_iter(rivals.iter().map(|rival| f32::from(is_right(look, &answer, rival, dog))));
        let right: f32 = chances.iter().zip(&truths).map(|(chance, truth)| chance * truth).sum();
        for ((rival, chance), truth) in rivals.iter().zip(chances).zip(truths) {
            let slope = sharpness * chance * (truth - right) / (right + HOPELESS);
            if slope.abs() > 1e-3 {
                back_through(rival, (&look.puzzle, &answer, pricer), slope, &mut slopes);
            }
        }
    }
    slopes
}

/// The same as `back`, from the slope against a solution's cost. A price's slope against its network's value is itself.
fn back_through(
    solution: &Solution,
    (puzzle, answer, pricer): (&Puzzle, &Answer, &Pricer),
    slope: f32,
    slopes: &mut Pricer,
) {
    let (prices, mut uses) = (&answer.prices, vec![0_u8; puzzle.strands.len()]);
    for route in (0..puzzle.dogs).filter_map(|dog| answer.route(solution, dog)) {
        let entries = Vec::from_iter(route.entries.iter().map(|&entry| usize::from(entry)));
        entries.iter().for_each(|entry| uses[entry / 2] += 1);
        for (end, index) in [entries[0], entries[entries.len() - 1] ^ 1].into_iter().zip(route.endings.map(usize::from))
        {
            let (ending, price) = (&puzzle.endings[end][index], prices.endings[end][index]);
            back(&pricer.ending, &ending.cues, slope * price, &mut slopes.ending);
        }
        for step in entries.windows(2) {
            let mut joins = puzzle.joins[step[0] ^ 1].iter().zip(&prices.joins[step[0] ^ 1]);
            if let Some((join, price)) = joins.find(|(join, _)| join.to == step[1]) {
                back(&pricer.join, &join.cues, slope * price, &mut slopes.join);
            }
        }
    }
    for (index, (strand, uses)) in puzzle.strands.iter().zip(uses).enumerate() {
        if uses > 1 {
            back(
                &pricer.sharing,
                &strand.cues,
                slope * f32::from(uses - 1) * prices.sharing[index],
                &mut slopes.sharing,
            );
        } else if uses == 0 {
            back(&pricer.neglect, &strand.cues, slope * prices.neglect[index].min(MOST_NEGLECT), &mut slopes.neglect);
        }
    }
}

fn report(name: &str, looks: &[&Solved], pricer: &Pricer, out: &mut dyn Write) -> Result<()> {
    for (view, is_stretched) in [("above", false), ("the edge", true)] {
        let of_look = |look: &&Solved| {
            let answer = Answer::to(&look.puzzle, pricer);
            let of_dog = |dog: usize| {
                let is_right = |solution: &Solution| is_right(look, &answer, solution, dog);
                let margin = answer.trust(&look.puzzle, pricer, dog).worth * answer.gap(dog);
                (is_right(&answer.choice.best), answer.choice.with_pairing[dog].iter().flatten().any(is_right), margin)
            };
            Vec::from_iter((0..look.puzzle.dogs).map(of_dog))
        };
        let leads: Vec<_> =
            looks.par_iter().filter(|look| look.puzzle.is_stretched == is_stretched).flat_map(of_look).collect();
        let (right, listed): (Share, Share) =
            (leads.iter().map(|it| it.0).collect(), leads.iter().map(|it| it.1).collect());
        writeln!(out, "{name}, from {view}: right {right}, among the rivals {listed}")?;
        for least in [3.0, 5.0, 7.0] {
            let wrong: Share = leads.iter().filter(|it| it.2 >= least).map(|it| !it.0).collect();
            writeln!(out, "  wrong with a margin of {least} or more: {wrong}")?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_s_slopes_are_those_that_small_changes_to_its_weights_show() {
        let (network, rng) = (&PRICER.sharing, &mut Random::new(1));
        let cues = Vec::from_iter((2..network.0.len()).map(|_| rng.around(1.0)));
        let mut slopes = Perceptron(vec![[0.0; HIDDEN]; network.0.len()]);
        back(network, &cues, 1.0, &mut slopes);
        for (index, slope) in slopes.0.as_flattened().iter().enumerate() {
            let mut changed = network.clone();
            changed.0.as_flattened_mut()[index] += 1e-3;
            let seen = (changed.value(&cues) - network.value(&cues)) / 1e-3;
            assert!((seen - slope).abs() < 0.01, "{seen} for {slope} at {index}");
        }
        assert!(slopes.0.as_flattened().iter().any(|slope| slope.abs() > 0.1));
    }
}
