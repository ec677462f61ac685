//! Dog Rush on the command line.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use engine::judge::Caller;
use engine::session::Options;
use household::Flags;
use rules::Dog;

use super::{DogRush, solo};

#[derive(clap::Args)]
pub struct DogRushFlags {
    /// Dog Rush: the colour called at each drop, void ones included [default: the referee calls]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    calls: Vec<Dog>,
    /// Dog Rush: the dogs in play [default: all six]
    #[arg(long, value_delimiter = ',', value_name = "COLORS")]
    dogs: Vec<Dog>,
    /// Dog Rush house rule: players who start with 2 or 3 bones, as in Ana=3
    #[arg(long, value_delimiter = ',', value_name = "NAME=BONES")]
    head_start: Vec<String>,
    /// Dog Rush house rule: the touch game, with this long for each drop
    #[arg(long, value_name = "SECONDS", num_args = 0..=1, default_missing_value = "30")]
    touch: Option<u16>,
    /// Dog Rush house rule: one player against the clock, with 3 to 6 leads [default: the dogs in play]
    #[arg(long, value_name = "LEADS", num_args = 0..=1)]
    against_clock: Option<Option<u8>>,
    /// Dog Rush: save a picture and a clip of each round here
    #[arg(long, value_name = "DIR")]
    evidence: Option<PathBuf>,
}

impl Flags<DogRush> for DogRushFlags {
    fn apply(self, options: &mut Options<DogRush>) -> Result<()> {
        let setup = &mut options.setup;
        setup.variant.touch_s = self.touch;
        setup.variant.against_clock = self.against_clock.is_some();
        if let Some(leads) = self.against_clock.flatten() {
            ensure!(solo::LEVELS.contains(&leads), "play against the clock with 3 to 6 leads");
            let fits = self.dogs.is_empty() || self.dogs.len() == usize::from(leads);
            ensure!(fits, "--dogs does not name {leads} dogs: leave the number out of --against-clock");
            setup.variant.dogs = solo::variant(leads).dogs;
        }
        if !self.dogs.is_empty() {
            setup.variant.dogs = self.dogs;
        }
        for head_start in &self.head_start {
            let parsed = head_start.rsplit_once('=').and_then(|(name, bones)| Some((name, bones.trim().parse().ok()?)));
            let (name, bones) = parsed.context("write a head start as a name and 1 to 3 bones, such as Ana=3")?;
            let player = setup.player_called(name)?;
            setup.variant.head_starts.push((player, bones));
        }
        if let Some(dog) = self.calls.iter().find(|dog| !setup.variant.dogs.contains(dog)) {
            bail!("the {dog} dog is called but is not in play: add it to the dogs, or call another");
        }
        (options.caller, options.evidence) = (Caller::List(self.calls), self.evidence);
        Ok(())
    }
}
