//! Weighs the stories of a tongue against its being no squeeze at all. The weights are in `squeezes.toml`.

use std::sync::LazyLock;

use engine::judge::scales::{Scales, chances};

use super::origin::Story;

static SCALES: LazyLock<Scales> = LazyLock::new(|| Scales::embedded(include_str!("squeezes.toml")));

/// The likeliest story, and the chance that any is true.
pub fn of(stories: &[Story]) -> Option<(&Story, f32)> {
    let odds = stories.iter().map(|story| SCALES.odds(&story.signs));
    let chances = chances(&Vec::from_iter([0.0].into_iter().chain(odds)));
    let (likeliest, _) = stories.iter().zip(&chances[1..]).max_by(|a, b| a.1.total_cmp(b.1))?;
    Some((likeliest, 1.0 - chances[0]))
}
