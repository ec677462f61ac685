//! What the page says only on some devices.

use serde::Deserialize;

use crate::Shell;

/// What a browser runs on.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Device {
    pub system: System,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum System {
    /// An iPhone or an iPad.
    Ios,
    Android,
    #[default]
    Other,
}

impl Shell {
    pub fn device(&self) -> Device {
        self.equipment.browser().map(|browser| browser.device()).unwrap_or_default()
    }
}
