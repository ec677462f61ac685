use std::io::Write;

use anyhow::Result;
use sim::Random;
use tongues_out::checking;
use vision::Stages;

use super::{Args, PICTURES, Share};

/// One roll, in every other of which a die is cocked.
struct Outcome {
    is_cocked: bool,
    seems_cocked: bool,
    is_sure: bool,
}

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    let outcomes = args.on_tables(PICTURES, on_table)?;
    for (name, is_cocked) in [("a die is cocked", true), ("both lie flat", false)] {
        let all = || outcomes.iter().filter(|outcome| outcome.is_cocked == is_cocked);
        let again: Share = all().map(|outcome| outcome.seems_cocked).collect();
        writeln!(out, "{name}: rolled again {again}, both sure {}", all().map(|it| it.is_sure).collect::<Share>())?;
    }
    Ok(())
}

fn on_table(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let table = args.tables.pugs_table(rng);
    let profile = args.tables.taught_profile(&table, rng)?;
    let roll = |number: usize| {
        let (mut layout, is_cocked) = (table.set_up(rng), number % 2 == 1);
        if is_cocked {
            layout.dice[0] = layout.dice[0].cocked(rng, table.pieces.die_half_mm);
        }
        let photo = table.stage.photo(&table.solids(&layout), rng)?;
        let (toys, rest) = checking::read(&photo, &profile, &mut Stages::default())?;
        let profile = rest.as_ref().unwrap_or(&profile);
        let sure = toys.dice.iter().filter(|die| die.color(&profile.palette).is_sure()).count();
        let seems_cocked = toys.dice.iter().any(|die| die.top.is_some_and(|top| top.is_cocked));
        if seems_cocked != is_cocked {
            args.note_miss(&format!("{seed}-{number}"), || toys.overlay(&photo, profile))?;
        }
        Ok(Outcome { is_cocked, seems_cocked, is_sure: sure == 2 })
    };
    (0..PICTURES).map(roll).collect()
}
