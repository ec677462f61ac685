//! The settings dialog: words, looks, the voice and hearing.

use base::language::Language;
use engine::narrator::Detail;
use household::settings::Look;

use crate::download::Downloading;
use crate::form::{Form, Text};
use crate::hearing::HearingChoices;
use crate::{Shell, System};

const LOOKS: [(Look, &str); 4] = [
    (Look::System, "look-system"),
    (Look::Light, "look-light"),
    (Look::Dark, "look-dark"),
    (Look::HighContrast, "look-contrast"),
];
const DETAILS: [(Detail, &str); 3] =
    [(Detail::Brief, "detail-brief"), (Detail::Normal, "detail-normal"), (Detail::Full, "detail-full")];

#[derive(Default)]
pub struct Preferences {
    natural_voice: Downloading,
    hearing: HearingChoices,
}

impl Preferences {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        if self.natural_voice.has_arrived(shell) {
            shell.settings.voice.natural = true;
            try_voice(shell);
        }
        self.hearing.follow_up(shell);
        if shell.preferences_open {
            shell.preferences_open = !form.dialog(shell, "settings", &mut |form, shell| {
                show_words_and_looks(form, shell);
                show_voice(form, shell);
                self.show_other_voices(form, shell);
                self.hearing.show(form, shell);
            });
        }
    }

    fn show_other_voices(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        match shell.equipment.natural_voice(shell.settings.language) {
            Some(voice) if voice.is_downloaded() => {
                form.checkbox(&mut shell.settings.voice.natural, &shell.words.plain("natural-voice"));
            }
            Some(voice) => self.natural_voice.show(form, shell, voice, "download-voice"),
            None if shell.in_browser() => {
                form.checkbox(&mut shell.settings.online_voice, &shell.words.plain("page-online-voice"));
                form.text(Text::Hint, &shell.text("page-online-voice-note"));
                if shell.device().system == System::Android {
                    form.text(Text::Hint, &shell.text("page-android-voice"));
                }
            }
            None => {}
        }
    }
}

fn show_words_and_looks(form: &mut dyn Form, Shell { settings, words, .. }: &mut Shell) {
    let languages = [(Language::English, "English".to_owned()), (Language::French, "Français".to_owned())];
    form.options(&words.plain("language"), &mut settings.language, &languages);
    form.options(&words.plain("detail"), &mut settings.detail, &DETAILS.map(|(one, id)| (one, words.plain(id))));
    form.options(&words.plain("look"), &mut settings.look, &LOOKS.map(|(one, id)| (one, words.plain(id))));
    let sizes = [100, 125, 150, 200].map(|percent| (percent, format!("{percent}%")));
    form.options(&words.plain("text-size"), &mut settings.text_percent, &sizes);
    form.checkbox(&mut settings.reduced_motion, &words.plain("reduced-motion"));
    form.checkbox(&mut settings.speak_controls, &words.plain("speak-controls"));
}

fn show_voice(form: &mut dyn Form, shell: &mut Shell) {
    let mut voice = shell.settings.voice.clone();
    for (id, value) in [("voice-speed", &mut voice.speed), ("voice-volume", &mut voice.volume)] {
        form.row(|form| {
            let step = form.stepper(shell, &shell.text(id), &format!("{:.0}%", 100.0 * *value));
            form.text(Text::Paragraph, &shell.text(id));
            if step != 0 {
                *value = ((10.0 * *value).round() + step as f32) / 10.0;
            }
        });
    }
    if form.button(&shell.text("try-voice")) || voice != shell.settings.voice {
        shell.settings.voice = voice.in_range();
        try_voice(shell);
    }
}

fn try_voice(shell: &Shell) {
    shell.equipment.set_voice(shell.settings.voice.clone());
    shell.say(&shell.text("voice-sample"));
}
