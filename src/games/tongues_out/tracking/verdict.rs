//! Weighs the stories of a tongue against its being no squeeze at all. The weights are in `squeezes.toml`.

use std::sync::LazyLock;

use super::origin::Story;
use crate::engine::judge::scales::{Scales, chances};

static SCALES: LazyLock<Scales> = LazyLock::new(|| Scales::embedded(include_str!("squeezes.toml")));

pub fn likeliest(stories: &[Story]) -> Option<&Story> {
    stories.iter().max_by(|a, b| SCALES.odds(&a.signs).total_cmp(&SCALES.odds(&b.signs)))
}

pub fn chance_of_any(stories: &[Story]) -> f32 {
    let odds = stories.iter().map(|story| SCALES.odds(&story.signs));
    1.0 - chances(&Vec::from_iter([0.0].into_iter().chain(odds)))[0]
}
