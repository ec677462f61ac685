//! The system's fonts: a round bold face, and whatever a child's name needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily};

pub fn install(ctx: &Context) {
    let shipped = match env::consts::OS {
        "macos" => PathBuf::from("/System/Library/Fonts/Supplemental/Arial Rounded Bold.ttf"),
        "windows" => PathBuf::from(env::var_os("SystemRoot").unwrap_or_default()).join(r"Fonts\segoeuib.ttf"),
        _ => return install_with_fontconfig(ctx),
    };
    load(&shipped, 0).into_iter().for_each(|face| ctx.add_font(face));
}

/// Without fontconfig, egui's own Latin, Greek and Cyrillic face is all there is.
fn install_with_fontconfig(ctx: &Context) {
    // The later one comes first. Quicksand has no Greek or Cyrillic, and egui's own face is too thin beside it.
    for face in ["sans-serif:bold", "Quicksand,sans-serif:bold"].into_iter().filter_map(find) {
        ctx.add_font(face);
    }
    ctx.add_font_provider(Arc::new(|request: &FallbackRequest<'_>| {
        let wanted = u32::from(request.cluster.chars().next()?);
        find(&format!("sans-serif:bold:charset={wanted:x}"))
    }));
}

fn find(pattern: &str) -> Option<FontInsert> {
    let answer = Command::new("fc-match").args(["--format", "%{index} %{file}", pattern]).output().ok()?;
    let name = String::from_utf8(answer.stdout).ok()?;
    let (index, file) = name.split_once(' ')?;
    // egui cannot read the bitmap and PostScript fonts that fontconfig may fall back on.
    if ![".ttf", ".otf", ".ttc"].iter().any(|extension| file.to_lowercase().ends_with(extension)) {
        return None;
    }
    // The upper half names an instance of a variable font.
    load(Path::new(file), index.parse::<u32>().ok()? & 0xFFFF)
}

fn load(file: &Path, index: u32) -> Option<FontInsert> {
    let data = FontData { index, ..FontData::from_owned(std::fs::read(file).ok()?) };
    let families = vec![InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest }];
    Some(FontInsert { name: format!("{index} {}", file.display()), data, families })
}
