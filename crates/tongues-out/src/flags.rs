//! Tongues Out! on the command line.

use anyhow::{Context, Result};
use engine::session::Options;
use household::Flags;

use super::TonguesOut;

#[derive(clap::Args)]
pub struct TonguesOutFlags {
    /// Tongues Out!: a matching pug is taken from an opponent's parklet
    #[arg(long)]
    steal: bool,
    /// Tongues Out! house rule: players who start with 1 or 2 pugs from the middle, as in Ana=2
    #[arg(long, value_delimiter = ',', value_name = "NAME=PUGS")]
    head_start_pugs: Vec<String>,
    /// Tongues Out! house rule: one player against Pugeye, whose memory grows from level 1 to 4
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, default_missing_value = "1")]
    against_pugeye: Option<u8>,
}

impl Flags<TonguesOut> for TonguesOutFlags {
    fn apply(self, Options { setup, .. }: &mut Options<TonguesOut>) -> Result<()> {
        setup.variant.steal = self.steal;
        setup.variant.against_pugeye = self.against_pugeye;
        for head_start in &self.head_start_pugs {
            let parsed = head_start.rsplit_once('=').and_then(|(name, pugs)| Some((name, pugs.trim().parse().ok()?)));
            let (name, pugs) = parsed.context("write a head start as a name and 1 or 2 pugs, such as Ana=2")?;
            let player = setup.player_called(name)?;
            setup.players[player].needs.head_start = pugs;
        }
        Ok(())
    }
}
