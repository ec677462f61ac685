use std::io::Write;

use anyhow::Result;
use dog_rush::sight::leads;
use rules::Dog;
use sim::Random;
use vision::Stages;

use super::{Args, PICTURES, Share};

struct Outcome {
    crossings: usize,
    is_right: bool,
    is_sure: bool,
}

pub fn measure(args: &Args, out: &mut dyn Write) -> Result<()> {
    let leads = args.on_tables(PICTURES, on_table)?;
    writeln!(out, "right {}", leads.iter().map(|lead| lead.is_right).collect::<Share>())?;
    for (name, tier) in [("to 24", 0..25), ("25 to 39", 25..40), ("40 and more", 40..usize::MAX)] {
        let right: Share =
            leads.iter().filter(|lead| tier.contains(&lead.crossings)).map(|lead| lead.is_right).collect();
        writeln!(out, "right with {name} crossings {right}")?;
    }
    writeln!(out, "sure {}", leads.iter().map(|lead| lead.is_sure).collect::<Share>())?;
    let sure = || leads.iter().filter(|lead| lead.is_sure);
    writeln!(out, "wrong among the sure {}", sure().map(|lead| !lead.is_right).collect::<Share>())?;
    Ok(())
}

fn on_table(args: &Args, seed: u64) -> Result<Vec<Outcome>> {
    let rng = &mut Random::new(seed);
    let table = args.tables.leads_table(rng);
    let mut photos = table.calibration_photos(rng)?;
    if args.tables.stale {
        let rng = &mut Random::new(!seed);
        photos = args.tables.leads_table(rng).calibration_photos(rng)?;
    }
    let (profile, mut outcomes) = (args.tables.profile::<dog_rush::Leads>(&photos), Vec::new());
    for (number, count) in [3, 4, 6, 6, 6, 6, 6, 6, 6, 6].into_iter().enumerate() {
        let mut drop = table.drop(rng, count)?;
        args.relight(&mut drop.image, rng);
        let tangle = leads::read(&drop.image, &profile, &Dog::ALL, &mut Stages::default())?;
        for &(dog, _) in &drop.balls {
            let lead = tangle.leads.iter().find(|lead| lead.dog == dog);
            let is_right = lead.and_then(|lead| drop.dog_of_ball(lead.options.first()?.ball)) == Some(dog);
            if !is_right && lead.is_none_or(leads::Lead::is_sure) {
                let name = format!("{seed}-{number}-{dog}-{}", if lead.is_some() { "wrong" } else { "unseen" });
                args.note_miss(&name, || tangle.overlay(&drop.image, &profile))?;
            }
            outcomes.push(Outcome {
                crossings: drop.crossings,
                is_right,
                is_sure: lead.is_some_and(leads::Lead::is_sure),
            });
        }
    }
    Ok(outcomes)
}
