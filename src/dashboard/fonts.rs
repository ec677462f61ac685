//! The system's fonts, found with fontconfig: a round bold face, and whatever a child's name needs.

use std::process::Command;
use std::sync::Arc;

use egui::epaint::text::{FallbackRequest, FontInsert, FontPriority, InsertFontFamily};
use egui::{Context, FontData, FontFamily};

/// Without fontconfig, egui's own Latin, Greek and Cyrillic face is all there is.
pub fn install(ctx: &Context) {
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
    let index = index.parse::<u32>().ok()? & 0xFFFF;
    let data = FontData { index, ..FontData::from_owned(std::fs::read(file).ok()?) };
    let families = vec![InsertFontFamily { family: FontFamily::Proportional, priority: FontPriority::Highest }];
    Some(FontInsert { name, data, families })
}
