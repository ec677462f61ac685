//! `pugeye score`: referees reports again, and compares the result with the players' word.

mod clip;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use base::archive::{self, Files};
use base::fault::{Cause, Fault};
use base::{disk, storage};
use engine::report::{CLIP, Grade, LABELS, NOTES, PROFILE, VERSION};
use household::Listed;
use serde::Serialize;
use serde_json::{Map, Value, json};
use vision::Stages;
use vision::calibration::{Profile, game_of_profile};

use super::game::Game;
use super::interrupted;
use crate::native::source;

const MOST_BYTES: u64 = 128 << 20;
const DEEPEST: usize = 8;

#[derive(clap::Args)]
pub struct Args {
    /// Print one JSON line for each report, and one with the total
    #[arg(long)]
    json: bool,
    /// Files from "That call was wrong" and "Check my box", or folders of them
    #[arg(value_name = "FOLDER|FILE", required = true)]
    places: Vec<PathBuf>,
}

#[derive(Default, Clone, Copy, Serialize)]
pub struct Score {
    pictures: Tally,
    clips: Tally,
}

#[derive(Default, Clone, Copy, Serialize)]
struct Tally {
    right: usize,
    of: usize,
    sure_but_wrong: usize,
}

pub fn run(args: Args) -> Result<()> {
    let mut reports = Vec::new();
    args.places.iter().try_for_each(|place| find_reports(place, DEEPEST, &mut reports))?;
    ensure!(!reports.is_empty(), "there is no report there: give a folder of ZIP files that Pugeye saved");
    let (mut total, mut failures) = (Score::default(), 0);
    let print = |name: &str, mut line: Value, score: &Score| {
        (line["pictures"], line["clips"]) = (json!(score.pictures), json!(score.clips));
        println!("{}", if args.json { line.to_string() } else { format!("{name}: {}", score.in_words()) });
    };
    for path in reports.iter().take_while(|_| !interrupted()) {
        let name = path.display().to_string();
        match read(path).and_then(|files| score_any(&files)).map_err(Cause::from) {
            _ if interrupted() => break,
            Ok(score) => {
                print(&name, json!({ "file": name }), &score);
                total = Score { pictures: total.pictures.and(score.pictures), clips: total.clips.and(score.clips) };
            }
            Err(cause) if args.json => {
                println!("{}", json!({ "file": name, "error": cause.to_string() }));
                failures += 1;
            }
            Err(cause) => {
                eprintln!("pugeye: {name}: {cause}");
                failures += 1;
            }
        }
    }
    print("In all", json!({ "total": true }), &total);
    ensure!(failures == 0, "{failures} of {} could not be scored, and are not in the total", reports.len());
    Ok(())
}

/// A report may also lie unpacked, as a folder.
fn find_reports(place: &Path, depth: usize, found: &mut Vec<PathBuf>) -> Result<()> {
    ensure!(place.exists(), Fault::NoFile { path: place.display().to_string() });
    if !place.is_dir() || [NOTES, LABELS].iter().any(|name| place.join(name).exists()) {
        found.push(place.to_owned());
    } else if depth > 0 {
        let is_zip = |path: &Path| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
        let paths = disk::list(place).with_context(|| format!("cannot read the folder {}", place.display()))?;
        for path in paths.iter().filter(|path| path.is_dir() || is_zip(path)) {
            find_reports(path, depth - 1, found)?;
        }
    }
    Ok(())
}

fn read(path: &Path) -> Result<Files> {
    if path.is_dir() {
        let mut files = Files::new();
        return read_folder(path, "", &mut files).map(|()| files);
    }
    archive::unpack(&disk::read_start(path, MOST_BYTES)?, NOTES)?.context("it is not a report from Pugeye")
}

fn read_folder(folder: &Path, prefix: &str, files: &mut Files) -> Result<()> {
    for path in disk::list(folder)?.into_iter().filter(|path| !path.is_symlink()) {
        let name = format!("{prefix}{}", path.file_name().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            read_folder(&path, &format!("{name}/"), files)?;
        } else {
            files.insert(name, disk::read_start(&path, MOST_BYTES)?);
        }
    }
    Ok(())
}

fn entry<'a>(files: &'a Files, name: &str) -> Result<&'a [u8]> {
    files.get(name).map(Vec::as_slice).with_context(|| format!("it has no {name}"))
}

fn score_any(files: &Files) -> Result<Score> {
    let notes: Option<Value> = files.get(NOTES).map(|json| serde_json::from_slice(json)).transpose().context(NOTES)?;
    let notes = notes.unwrap_or_default();
    if let Some(version) = notes["version"].as_i64() {
        ensure!(version <= VERSION, Fault::NewerFile { version });
    }
    let profile = storage::text_of(entry(files, PROFILE)?).context(PROFILE)?;
    let game: Game = game_of_profile(&profile).context(PROFILE)?.to_string().parse()?;
    (game.score)(files, &notes, &profile)
}

pub fn score<G: Listed>(files: &Files, notes: &Value, profile: &str) -> Result<Score> {
    let (profile, mut score) = (Profile::parse(profile).context(PROFILE)?, Score::default());
    // The readers of photos and videos take paths, and check sizes before they decode.
    let scratch = tempfile::tempdir()?;
    let on_disk = |name: &str, as_name: &str| {
        let path = scratch.path().join(as_name);
        anyhow::Ok(disk::write(&path, entry(files, name)?).map(|()| path)?)
    };
    for (folder, labels) in files.iter().filter_map(|(name, json)| Some((name.strip_suffix(LABELS)?, json))) {
        for (name, label) in serde_json::from_slice::<Map<String, Value>>(labels).context(LABELS)? {
            let photo = source::read_photo(&on_disk(&format!("{folder}{name}"), "photo.jpg")?).context(name.clone())?;
            let seen = G::inspect(&photo, &profile, &mut Stages::default())?.fields();
            let grade = G::grade(&label, &seen).with_context(|| format!("the label of {name} is damaged"))?;
            score.pictures = score.pictures.and(grade.into());
        }
    }
    if files.contains_key(CLIP) {
        score.clips = clip::grade::<G>(&on_disk(CLIP, CLIP)?, notes, profile).context(CLIP)?.into();
    }
    Ok(score)
}

impl From<Grade> for Tally {
    fn from(Grade { is_right, is_sure }: Grade) -> Self {
        Self { right: is_right.into(), of: 1, sure_but_wrong: (is_sure && !is_right).into() }
    }
}

impl Tally {
    fn and(self, other: Self) -> Self {
        let sure_but_wrong = self.sure_but_wrong + other.sure_but_wrong;
        Self { right: self.right + other.right, of: self.of + other.of, sure_but_wrong }
    }
}

impl Score {
    fn in_words(&self) -> String {
        let tallies = [("pictures", self.pictures), ("clips", self.clips)].into_iter().filter(|(_, it)| it.of > 0);
        let each = tallies
            .map(|(what, it)| format!("{what} {} of {} right, {} sure but wrong", it.right, it.of, it.sure_but_wrong));
        each.reduce(|first, second| format!("{first}; {second}")).unwrap_or("nothing to score".into())
    }
}
