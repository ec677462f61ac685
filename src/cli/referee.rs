//! `pugeye referee`: referees a game from a camera or a recording, in the terminal.

use std::path::{Path, PathBuf};

use anyhow::Result;
use base::seat::Seat;
use engine::journal::{Entrant, Keeping, Names, Party, Setup, read_journal};
use engine::narrator::Narration;
use engine::session::{Options, Session};
use household::{Flags, Listed};
use serde_json::json;

use super::commentary::Commentary;
use super::game::{FlagsOfEveryGame, GameOnTable};
use super::listen::ListenFlags;
use super::needs::NeedsFlags;
use crate::native::source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub(super) game: GameOnTable,
    /// A camera's number or name, a stream's URL, a video file or a folder of frames
    #[arg(long)]
    source: String,
    /// In turn order: Ana,Ben. Each is asked to wave, unless all have the clock position where their arm enters the
    /// picture: Ana@6,Ben@9
    #[arg(long, required = true, num_args = 1.., value_name = "NAME[@SEAT]")]
    players: Vec<String>,
    #[command(flatten)]
    flags: FlagsOfEveryGame,
    /// Makes the referee's own calls the same each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the match to this file, or go on with the match that is in it
    #[arg(long, value_name = "FILE")]
    journal: Option<PathBuf>,
    /// The player from whose seat places on the table are named [default: the first]
    #[arg(long, value_name = "NAME")]
    listener: Option<String>,
    #[command(flatten)]
    listen: ListenFlags,
    #[command(flatten)]
    commentary: Commentary,
    #[command(flatten)]
    needs: NeedsFlags,
}

pub fn run(args: Args) -> Result<()> {
    (args.game.kind.referee)(&args)
}

pub fn referee<G: Listed>(args: &Args) -> Result<()> {
    let mut options = args.options_over::<G>(args.journal.as_deref().and_then(stored_variant::<G>))?;
    options.profile = args.game.profile::<G>()?;
    // The model may have to be fetched, and a camera must not wait open for that.
    let players = args.listen.start(&mut options)?;
    let source = source::open(&args.source)?;
    options.setup.recording_ms = source.duration_s().map(|seconds| (seconds * 1000.0) as u64);
    let tracker = G::tracker(&options.profile)?;
    args.commentary.follow_with(Session::start(options, Some(tracker))?, source, players)
}

/// A journal that cannot be read is refused when it is opened.
fn stored_variant<G: Listed>(journal: &Path) -> Option<G::Variant> {
    let lines = journal.is_file().then(|| read_journal(journal).ok())???;
    Some(lines.ledger::<G>().ok()?.header().setup.variant.clone())
}

/// A house rule that is not stated again still holds, as a need does.
fn with_unstated<G: Listed>(asked: &G::Variant, stored: &G::Variant) -> Result<G::Variant> {
    let [mut asked, stored, plain] = [asked, stored, &G::Variant::default()].map(|variant| json!(variant));
    for (rule, value) in asked.as_object_mut().into_iter().flatten().filter(|(rule, value)| **value == plain[*rule]) {
        *value = stored[rule].clone();
    }
    Ok(serde_json::from_value(asked)?)
}

impl Args {
    /// All that can be checked without opening anything.
    pub(super) fn options<G: Listed>(&self) -> Result<Options<G>> {
        self.options_over(None)
    }

    /// `stored` is the variant of the match that goes on.
    fn options_over<G: Listed>(&self, stored: Option<G::Variant>) -> Result<Options<G>> {
        let asks_seats = !self.players.iter().any(|listed| listed.contains('@'));
        let players = if asks_seats {
            let Names(names) = self.players.join(",").parse()?;
            Seat::clockwise(names.len()).zip(names).map(|(seat, name)| Entrant::new(name, seat)).collect()
        } else {
            self.players.join(",").parse::<Party>()?.0
        };
        let mut options = Options { asks_seats, ..Options::new(Setup::new(players)) };
        options.setup.seed = self.seed.unwrap_or(options.setup.seed);
        self.flags.of::<G>()?.apply(&mut options)?;
        self.needs.apply(&mut options)?;
        if let Some(stored) = stored {
            options.setup.variant = with_unstated::<G>(&options.setup.variant, &stored)?;
        }
        let listener = self.listener.as_deref().map_or(Ok(0), |name| options.setup.player_called(name))?;
        options.setup.seat_the_referee();
        options.setup.check_new()?;
        Ok(Options {
            keeping: self.journal.clone().map_or(Keeping::Nowhere, Keeping::File),
            narration: Narration { listener, ..self.commentary.narration() },
            ..options
        })
    }
}
