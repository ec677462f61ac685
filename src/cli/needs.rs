//! The flags that say what each player needs.

use std::path::{self, Path};

use anyhow::{Context, Result, anyhow};
use clap::ValueEnum;
use engine::Game;
use engine::journal::{Needs, Setup};
use engine::narrator::Detail;
use engine::session::Options;

use crate::native::voice;

#[derive(clap::Args)]
pub struct NeedsFlags {
    /// Open a new match with a practice round, which teaches the rules and the places and scores nothing
    #[arg(long, alias = "practise")]
    practice: bool,
    /// Players who play by touch, beside those who look. Ana=45 gives her 45 seconds a round in place of 30
    #[arg(long, value_delimiter = ',', value_name = "NAME[=SECONDS]")]
    by_touch: Vec<String>,
    /// Players whose hands the voice guides without being asked
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    guide: Vec<String>,
    /// A player's own level of narration: brief, normal or full
    #[arg(long, value_delimiter = ',', value_name = "NAME=DETAIL")]
    detail_for: Vec<String>,
    /// A name as it sounds, as in Siobhan=Shivawn
    #[arg(long, value_delimiter = ',', value_name = "NAME=RESPELLING")]
    say_as: Vec<String>,
    /// A recording of a name, of up to 4 seconds, as in Ana=ana.wav
    #[arg(long, value_name = "NAME=FILE")]
    name_recording: Vec<String>,
}

impl NeedsFlags {
    pub fn apply<G: Game>(&self, options: &mut Options<G>) -> Result<()> {
        options.practice = self.practice;
        let setup = &mut options.setup;
        for flag in &self.by_touch {
            let (needs, seconds) = needs_of(flag, setup)?;
            let seconds = seconds.map(str::parse).transpose();
            (needs.touch, needs.touch_s) = (true, seconds.context("write a name and whole seconds, such as Ana=45")?);
        }
        for name in &self.guide {
            let player = setup.player_called(name)?;
            setup.players[player].needs.guidance = true;
        }
        for flag in &self.detail_for {
            let (needs, level) = needs_of(flag, setup)?;
            let level = Detail::from_str(level.unwrap_or_default(), true);
            needs.detail =
                Some(level.map_err(|_| anyhow!("write a name and brief, normal or full, such as Ana=full"))?);
        }
        for flag in &self.say_as {
            let (needs, said) = needs_of(flag, setup)?;
            needs.said_as = Some(said.context("write a name and how it sounds, such as Siobhan=Shivawn")?.to_owned());
        }
        for flag in &self.name_recording {
            let (needs, file) = needs_of(flag, setup)?;
            let file = Path::new(file.context("write a name and a WAV file, such as Ana=ana.wav")?);
            voice::read_recording(file)?;
            // The match may be resumed from another folder.
            needs.recording = Some(path::absolute(file)?);
        }
        Ok(())
    }
}

/// The needs of the player in `NAME` or `NAME=VALUE`, and the value if it is not blank.
fn needs_of<'a, 'b, G: Game>(flag: &'a str, setup: &'b mut Setup<G>) -> Result<(&'b mut Needs, Option<&'a str>)> {
    let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
    let player = setup.player_called(name)?;
    Ok((&mut setup.players[player].needs, Some(value.trim()).filter(|value| !value.is_empty())))
}
