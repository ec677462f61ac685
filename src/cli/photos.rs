//! What the commands that read a batch of photos have in common.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use image::RgbImage;
use rayon::prelude::*;
use serde_json::{Value, json};
use vision::Stages;
use vision::seen::Seen;

use super::{interrupted, progress_bar};
use crate::native::source::read_photo;

#[derive(clap::Args)]
pub struct Output {
    /// Print one line of JSON for each picture
    #[arg(long)]
    pub json: bool,
    /// Draw what was seen into this folder
    #[arg(long, value_name = "DIR")]
    pub overlay: Option<PathBuf>,
    /// Write each stage's picture and its time into this folder
    #[arg(long, value_name = "DIR")]
    debug: Option<PathBuf>,
}

pub fn save_picture(picture: &RgbImage, folder: &Path, name: &str) -> Result<()> {
    let path = folder.join(format!("{name}.png"));
    let save = || anyhow::Ok(std::fs::create_dir_all(folder).map(|()| picture.save(&path))??);
    save().with_context(|| format!("cannot write {} (choose another folder)", path.display()))
}

/// Answers for each photo in order. One that cannot be read does not stop the others, but fails the command.
pub fn each<'a>(
    paths: &[PathBuf],
    output: &Output,
    look: impl Fn(&RgbImage, &mut Stages) -> Result<Box<dyn Seen + 'a>> + Sync,
) -> Result<()> {
    let answer = |(path, name): &(&PathBuf, String)| -> Result<String> {
        let image = read_photo(path)?;
        let mut stages = if output.debug.is_some() { Stages::recording() } else { Stages::default() };
        let seen = look(&image, &mut stages)?;
        if let Some(folder) = &output.overlay {
            save_picture(&seen.overlay(&image), folder, name)?;
        }
        if let Some(folder) = &output.debug {
            save_stages(&stages, folder, name)?;
        }
        Ok(if output.json {
            line(path, seen.fields())
        } else {
            seen.table().iter().fold(path.display().to_string(), |text, row| text + "\n  " + row)
        })
    };
    let named: Vec<_> = paths.iter().zip(distinct_names(paths)).collect();
    let (bar, mut failures) = (progress_bar("Photos", paths.len() as u64), Vec::new());
    // Two at a time keep two cores busy without holding many large photos at once.
    for batch in named.chunks(if output.debug.is_some() { 1 } else { 2 }).take_while(|_| !interrupted()) {
        for ((path, _), answer) in batch.iter().zip(batch.par_iter().map(answer).collect::<Vec<_>>()) {
            match answer {
                Ok(text) => bar.suspend(|| println!("{text}")),
                Err(error) => {
                    if output.json {
                        bar.suspend(|| println!("{}", line(path, json!({"error": format!("{error:#}")}))));
                    }
                    failures.push(format!("{error:#}"));
                }
            }
            bar.inc(1);
        }
    }
    bar.finish_and_clear();
    if failures.is_empty() { Ok(()) } else { bail!(failures.join("; ")) }
}

fn line(path: &Path, fields: Value) -> String {
    let file = [("file".to_owned(), json!(path.to_string_lossy()))];
    Value::Object(file.into_iter().chain(fields.as_object().cloned().unwrap_or_default()).collect()).to_string()
}

/// Photos from different folders often share a name, and an overlay must never replace a photo.
pub fn distinct_names(paths: &[PathBuf]) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |path: &PathBuf| {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = std::iter::once(format!("{stem}-seen")).chain((2..).map(|copy| format!("{stem}-{copy}-seen")));
        names.find(|name| taken.insert(name.clone())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}

fn save_stages(stages: &Stages, folder: &Path, name: &str) -> Result<()> {
    let mut times = String::new();
    for (index, stage) in stages.done.iter().enumerate() {
        save_picture(&stage.picture, folder, &format!("{name}-{}-{}", index + 1, stage.name))?;
        times += &format!("{:<10}{:>7.1} ms\n", stage.name, stage.took.as_secs_f64() * 1000.0);
    }
    let path = folder.join(format!("{name}-times.txt"));
    base::storage::replace(&path, times.as_bytes())
        .with_context(|| format!("cannot write {} (choose another folder)", path.display()))
}
