//! The settings dialog: words, looks and the voice.

use super::html::Html;
use crate::engine::narrator::{Detail, Language};
use crate::hearing::TINY;
use crate::settings::Look;
use crate::ui::Shell;
use crate::ui::form::Form;

const LOOKS: [(Look, &str); 4] = [
    (Look::System, "look-system"),
    (Look::Light, "look-light"),
    (Look::Dark, "look-dark"),
    (Look::HighContrast, "look-contrast"),
];
const DETAILS: [(Detail, &str); 3] =
    [(Detail::Brief, "detail-brief"), (Detail::Normal, "detail-normal"), (Detail::Full, "detail-full")];

pub fn show(html: &mut Html, shell: &mut Shell) {
    if shell.preferences_open {
        shell.preferences_open = !html.dialog(shell, "settings", |html, shell| {
            show_words_and_looks(html, shell);
            show_voice(html, shell);
            let label = shell.text("hearing-on");
            html.checkbox(&mut shell.settings.hearing.on, &label);
            html.hint(&shell.fill("page-hearing-size", &[("mb", (TINY.files[1].bytes / 1_000_000).into())]));
        });
    }
}

fn show_words_and_looks(html: &mut Html, Shell { settings, words, .. }: &mut Shell) {
    let languages = [(Language::English, "English".to_owned()), (Language::French, "Français".to_owned())];
    html.options(&words.plain("language"), &mut settings.language, languages);
    html.options(&words.plain("detail"), &mut settings.detail, DETAILS.map(|(one, id)| (one, words.plain(id))));
    html.options(&words.plain("look"), &mut settings.look, LOOKS.map(|(one, id)| (one, words.plain(id))));
    let sizes = [100, 125, 150, 200].map(|percent| (percent, format!("{percent}%")));
    html.options(&words.plain("text-size"), &mut settings.text_percent, sizes);
    html.checkbox(&mut settings.reduced_motion, &words.plain("reduced-motion"));
}

fn show_voice(html: &mut Html, shell: &mut Shell) {
    let mut voice = shell.settings.voice.clone();
    for (id, value) in [("voice-speed", &mut voice.speed), ("voice-volume", &mut voice.volume)] {
        html.heading(&shell.text(id));
        let percent = format!("{:.0}%", 100.0 * *value);
        let step = html.row(|html| (html as &mut dyn Form).stepper(shell, &shell.text(id), &percent));
        if step != 0 {
            *value = ((10.0 * *value).round() + step as f32) / 10.0;
        }
    }
    let label = shell.text("page-online-voice");
    html.checkbox(&mut shell.settings.online_voice, &label);
    html.hint(&shell.text("page-online-voice-note"));
    if html.button(&shell.text("try-voice")) || voice != shell.settings.voice {
        shell.settings.voice = voice.in_range();
        shell.equipment.set_voice(shell.settings.voice.clone());
        shell.say(&shell.text("voice-sample"));
    }
}
