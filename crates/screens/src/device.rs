//! What the page says only on some devices.

use serde::Deserialize;

use crate::Shell;
use crate::form::{Form, Text};

/// What a browser runs on, and what it can fetch.
#[derive(Debug, Clone, Copy, Default, Deserialize)]
pub struct Device {
    pub system: System,
    /// Only iOS tells.
    pub is_on_home_screen: bool,
    /// The size of the speech model, if the site has it.
    pub hearing_mb: Option<u32>,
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

    /// Safari erases a tab's storage over the holidays. It spares a home-screen app, but that starts empty.
    pub(crate) fn lead_to_home_screen(&self, form: &mut dyn Form) {
        if let Device { system: System::Ios, is_on_home_screen: false, .. } = self.device() {
            form.card(|form| {
                form.text(Text::Paragraph, &self.text("page-home-screen"));
                form.text(Text::Hint, &self.text("page-home-screen-why"));
            });
        }
    }
}
