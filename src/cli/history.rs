//! `pugeye history`: past matches and each player's record.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use base::folders;
use household::history::{History, LevelRecord, PastMatch, PlayedAlone, Register, Round, all_of};
use household::settings::Settings;

use super::terminal::printable;

#[derive(clap::Args)]
pub struct Args {
    /// The folder of journals [default: the dashboard's]
    #[arg(long, value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Show this match round by round
    #[arg(long = "match", value_name = "NUMBER", group = "task")]
    one_match: Option<usize>,
    /// Print every call as CSV
    #[arg(long, group = "task")]
    csv: bool,
    /// Print every match and record as JSON
    #[arg(long, group = "task")]
    json: bool,
    /// Take this player's name out of every match, and out of the class
    #[arg(long, value_name = "NAME", group = "task")]
    delete_player: Option<String>,
    /// Delete every match
    #[arg(long, group = "task")]
    delete_everything: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (is_the_dashboards, games) = (args.folder.is_none(), &games::listed());
    let folder = match args.folder {
        Some(folder) => {
            ensure!(folder.is_dir(), "there is no folder {}: check the path", folder.display());
            folder
        }
        None => History::default_folder()?,
    };
    if let Some(name) = args.delete_player {
        let mut steps = vec![History::delete_player(&folder, &name)];
        if is_the_dashboards {
            let class = Register::in_data_folder(&folders::data()?, games).forget(&name);
            let settings = Settings::forget_in(&folders::config()?.join(Settings::FILE_NAME), &name, games);
            steps.extend([class, settings].map(|was_there| was_there.map(usize::from)));
        }
        let found = all_of(steps).with_context(|| format!("{name} is not deleted everywhere"))?;
        ensure!(
            found.iter().any(|&count| count > 0),
            "nobody called {name} has played: `pugeye history` lists the players"
        );
        let matches = found[0];
        println!("Matches that no longer name {name}: {matches}");
        return Ok(());
    }
    if args.delete_everything {
        println!("Matches deleted: {}", History::delete_everything(&folder)?);
        return Ok(());
    }
    let history = History::read(&folder, games)?;
    history.unreadable.iter().for_each(|problem| eprintln!("pugeye: {problem}"));
    if args.csv {
        return history.write_csv(io::stdout());
    } else if args.json {
        writeln!(io::stdout(), "{}", printable(&history.to_json().to_string()))?;
    } else if let Some(number) = args.one_match {
        let past = number.checked_sub(1).and_then(|index| history.matches.get(index));
        print_match(past.with_context(|| format!("there is no match {number}: `pugeye history` lists them"))?);
    } else {
        print_summary(&history);
    }
    Ok(())
}

fn print_summary(history: &History) {
    if history.matches.is_empty() {
        return println!("No match has been played yet.");
    }
    for (number, past) in (1..).zip(&history.matches) {
        println!("{number:>3}  {}", headline(past));
    }
    let records = history.records();
    if !records.is_empty() {
        println!("\n{:<12} {:>7} {:>5} {:>9} {:>9}  player", "game", "matches", "wins", "accuracy", "reaction");
    }
    for record in records {
        let accuracy = record.accuracy.map_or("-".into(), |share| format!("{:.0}%", 100.0 * share));
        let reaction = record.median_reaction_s.map_or("-".into(), |seconds| format!("{seconds:.1} s"));
        let (game, matches, wins, name) = (record.game, record.matches, record.wins, record.name);
        println!("{game:<12} {matches:>7} {wins:>5} {accuracy:>9} {reaction:>9}  {name}");
    }
    let alone = history.level_records();
    if !alone.is_empty() {
        println!("\n{:<12} {:>7} {:>5} {:>9} {:>9}  player", "alone", "matches", "wins", "level", "best");
    }
    for LevelRecord { name, game, rule, matches, wins, best_s } in alone {
        let best = best_s.map_or("-".into(), |seconds| format!("{seconds:.1} s"));
        println!("{game:<12} {matches:>7} {wins:>5} {:>9} {best:>9}  {name}", rule.level);
    }
}

fn print_match(past: &PastMatch) {
    println!("{}", headline(past));
    for Round { number, player, digest, ruling, scores, .. } in &past.rounds {
        let what = &digest.gist;
        let ruling = format!("{ruling:?}").to_lowercase();
        println!("{number:>3}  {:<12} {ruling:<7} {what:<28} {scores:?}", player.as_deref().unwrap_or_default());
    }
}

fn headline(past: &PastMatch) -> String {
    let result = past.winner.as_ref().map_or("unfinished".into(), |winner| format!("won by {winner}"));
    let alone = past.alone.map(|PlayedAlone { rule, time_s }| {
        let time = time_s.map(|seconds| format!(", in {seconds:.1} s")).unwrap_or_default();
        format!("{time} (house rule: alone, level {})", rule.level)
    });
    let result = result + &alone.unwrap_or_default();
    format!("{}  {:<12} {}: {result}", past.started_here().strftime("%F %R"), past.game, past.players.join(", "))
}
