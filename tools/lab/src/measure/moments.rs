use std::io::Write;

use anyhow::Result;
use rules::Color;
use sim::Random;
use tongues_out::checking;
use tongues_out::sight::toys;
use tongues_out::sim::pieces::COLOR_NAMES;
use vision::{Reading, Stages};

use super::{Args, PICTURES, Share};

/// The dice of one picture, or its tongue.
struct Outcome {
    is_dice: bool,
    is_in_sight: bool,
    truth: Vec<Color>,
    said: Vec<Reading<Color>>,
}

impl Outcome {
    /// Each true colour with what it was taken for, and then what was invented.
    fn pairs(&self) -> Vec<(Option<&Color>, Option<&Reading<Color>>)> {
        let (mut said, mut pairs, mut missed): (Vec<_>, _, _) = (self.said.iter().collect(), Vec::new(), Vec::new());
        for truth in &self.truth {
            match said.iter().position(|said| said.best() == Some(truth)) {
                Some(index) => pairs.push((Some(truth), Some(said.remove(index)))),
                None => missed.push(truth),
            }
        }
        while !(missed.is_empty() && said.is_empty()) {
            pairs.push((missed.pop(), said.pop()));
        }
        pairs
    }
}

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    let outcomes = args.on_tables(PICTURES, on_table)?;
    for (name, is_dice) in [("both dice", true), ("the tongue, or none,", false)] {
        let all = || outcomes.iter().filter(|outcome| outcome.is_dice == is_dice);
        let is_right = |outcome: &Outcome| outcome.pairs().iter().all(agrees);
        let in_sight: Share = all().filter(|outcome| outcome.is_in_sight).map(is_right).collect();
        writeln!(
            out,
            "{name} right {}, and where nothing hid them {in_sight}",
            all().map(is_right).collect::<Share>()
        )?;
    }
    let pairs: Vec<_> = outcomes.iter().flat_map(Outcome::pairs).collect();
    let is_sure = |pair: &&(_, Option<&Reading<Color>>)| pair.1.is_some_and(Reading::is_sure);
    writeln!(
        out,
        "sure {}",
        pairs.iter().filter(|pair| pair.0.is_some()).map(|pair| is_sure(&pair)).collect::<Share>()
    )?;
    writeln!(
        out,
        "wrong among the sure {}",
        pairs.iter().filter(is_sure).map(|pair| !agrees(pair)).collect::<Share>()
    )?;

    let names: Vec<&str> = COLOR_NAMES.into_iter().chain(["nothing"]).collect();
    writeln!(out, "| true \\ read | {} |", names.join(" | "))?;
    for row in &names {
        let count = |column: &&str| {
            pairs
                .iter()
                .filter(|(truth, said)| name_of(*truth) == *row && name_of(said.and_then(Reading::best)) == *column)
                .count()
                .to_string()
        };
        writeln!(out, "| {row} | {} |", names.iter().map(count).collect::<Vec<_>>().join(" | "))?;
    }
    Ok(())
}

fn on_table(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let (table, mut outcomes) = (args.tables.pugs_table(rng), Vec::new());
    let other = args.tables.stale.then(|| args.tables.pugs_table(&mut Random::new(!seed)));
    let profile = args.tables.taught_profile(other.as_ref().unwrap_or(&table), rng)?;
    for number in 0..PICTURES {
        let mut moment = table.moment(rng)?;
        args.relight(&mut moment.image, rng);
        let (toys, rest) = checking::read(&moment.image, &profile, &mut Stages::default())?;
        let profile = rest.as_ref().unwrap_or(&profile);
        let colors = |patches: &[toys::Patch]| patches.iter().map(|patch| patch.color(&profile.palette)).collect();
        let dice = Outcome {
            is_dice: true,
            is_in_sight: moment.shows_dice,
            truth: moment.dice.into(),
            said: colors(&toys.dice),
        };
        let tongue = Outcome {
            is_dice: false,
            is_in_sight: moment.shows_tongue,
            truth: Vec::from_iter(moment.tongue),
            said: colors(&toys.tongues),
        };
        for outcome in [dice, tongue] {
            if let Some((truth, said)) = outcome.pairs().into_iter().find(|pair| !agrees(pair)) {
                let (kind, said) = (if outcome.is_dice { "die" } else { "tongue" }, said.and_then(Reading::best));
                let name = format!("{seed}-{number}-{}-{kind}-as-{}", name_of(truth), name_of(said));
                args.note_miss(&name, || toys.overlay(&moment.image, profile))?;
            }
            outcomes.push(outcome);
        }
    }
    Ok(outcomes)
}

fn agrees((truth, said): &(Option<&Color>, Option<&Reading<Color>>)) -> bool {
    *truth == said.and_then(Reading::best)
}

fn name_of(color: Option<&Color>) -> String {
    color.map_or("nothing".to_owned(), Color::to_string)
}
