//! A folder of frames, in the order a person would number them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::recording::Recording;
use super::{Frame, check_frame_size, read_photo};

const DEFAULT_FPS: f64 = 30.0;
const EXTENSIONS: [&str; 8] = ["jpg", "jpeg", "jfif", "png", "webp", "bmp", "heic", "heif"];

pub fn open(folder: &Path, given_fps: Option<f64>) -> Result<Recording> {
    let fps = given_fps.unwrap_or(DEFAULT_FPS);
    let files = frame_files(folder)
        .with_context(|| format!("cannot list the folder {} (check its permissions)", folder.display()))?;
    ensure!(
        !files.is_empty(),
        "the folder {} has no JPEG, PNG, WebP, BMP or HEIC frames: name the folder that holds them",
        folder.display()
    );
    let duration_s = files.len() as f64 / fps;
    let mut first_size = None;
    let frames = files.into_iter().enumerate().map(move |(index, file)| {
        let image = read_photo(&file)?;
        let (width, height) = image.dimensions();
        check_frame_size(width, height).with_context(|| format!("cannot play {}", file.display()))?;
        let (first_width, first_height) = *first_size.get_or_insert((width, height));
        ensure!(
            (width, height) == (first_width, first_height),
            "{} is {width}×{height}, but the frames before it are {first_width}×{first_height}: move it out of the folder",
            file.display()
        );
        Ok(Frame { t: index as f64 / fps, image: Arc::new(image) })
    });
    Recording::start(frames, Some(duration_s), given_fps)
}

fn frame_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut named = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_picture = name.rsplit_once('.').is_some_and(|(_, extension)| EXTENSIONS.contains(&extension));
        // macOS leaves a hidden `._1.jpg` beside each file that it copies.
        if is_picture && !name.starts_with('.') {
            named.push((without_leading_zeros(&name), entry.path()));
        }
    }
    named.sort_by(|a, b| natord::compare(&a.0, &b.0).then_with(|| a.1.cmp(&b.1)));
    Ok(named.into_iter().map(|(_, path)| path).collect())
}

/// natord takes digits after a zero for a fraction, and would put `010` before `9`.
fn without_leading_zeros(name: &str) -> String {
    let mut kept = String::new();
    let mut letters = name.chars().peekable();
    while let Some(letter) = letters.next() {
        let starts_number = !kept.ends_with(|last: char| last.is_ascii_digit());
        if !(letter == '0' && starts_number && letters.peek().is_some_and(char::is_ascii_digit)) {
            kept.push(letter);
        }
    }
    kept
}
