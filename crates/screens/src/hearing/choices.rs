//! Hearing's part of the settings: the switch, the model, and a child's own words.

use anyhow::Context;
use base::fault::Fault;
use speech::hearing::{self, Lesson, Vocabulary};

use crate::Shell;
use crate::download::Downloading;
use crate::form::{Form, Text};
use crate::job::{Job, finished};

#[derive(Default)]
pub struct HearingChoices {
    model: Downloading,
    /// The folder as it is being typed.
    folder: Option<String>,
    learning: Option<Job<Lesson>>,
    /// The one that is being learnt.
    word: String,
    lesson_news: String,
}

impl HearingChoices {
    /// Takes what has finished, whether or not the settings are open.
    pub fn follow_up(&mut self, shell: &mut Shell) {
        self.model.has_arrived(shell);
        let Some(result) = finished(&mut self.learning) else { return };
        self.lesson_news = match result {
            Ok(lesson) => {
                let word = std::mem::take(&mut self.word);
                lesson.keep(&word, &mut shell.settings.hearing.own_words);
                match lesson {
                    Lesson::Known => shell.text("own-word-known"),
                    Lesson::Learnt { spelling } => {
                        shell.fill("own-word-learnt", &[("spelling", spelling.into()), ("word", word.into())])
                    }
                    Lesson::Taken { other } => shell.fill("own-word-taken", &[("other", other.into())]),
                    Lesson::Unclear => shell.text("own-word-unclear"),
                }
            }
            Err(error) => shell.explain(&error),
        };
        shell.say(&self.lesson_news);
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let equipment = shell.equipment.clone();
        let Some(hearing) = equipment.hearing() else { return };
        let label = shell.text("hearing-on");
        form.checkbox(&mut shell.settings.hearing.on, &label);
        let Some(model) = hearing.model() else {
            let mb = shell.device().hearing_mb.unwrap_or_default();
            form.text(Text::Hint, &shell.fill("page-hearing-size", &[("mb", mb.into())]));
            return form.plain(|form| {
                if shell.settings.hearing.on {
                    self.show_words(form, shell);
                }
            });
        };
        if !shell.settings.hearing.on {
            return;
        }
        form.text(Text::Hint, &shell.text("hearing-help"));
        form.plain(|form| match hearing.has_model(&shell.settings.hearing) {
            true => self.show_words(form, shell),
            false => self.model.show(form, shell, model, "hearing-download"),
        });
        form.text(Text::Hint, &shell.text("hearing-folder"));
        let chosen = &shell.settings.hearing.folder;
        let folder = self.folder.get_or_insert_with(|| chosen.iter().map(|path| path.display().to_string()).collect());
        if form.line(folder, &shell.text("hearing-folder")) {
            // A path that is copied from a file manager may come in quotes.
            let path = folder.trim().trim_matches(['"', '\'']);
            shell.settings.hearing.folder = (!path.is_empty()).then(|| path.into());
        }
    }

    fn show_words(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let (language, settings) = (shell.settings.language, shell.settings.hearing.clone());
        let vocabulary = Vocabulary::of(language, &hearing::teachable(language), &settings.own_words);
        form.text(Text::Paragraph, &shell.text("own-words"));
        form.row(|form| {
            for word in &vocabulary.words {
                if form.button(&word.name) && self.learning.is_none() {
                    self.lesson_news = shell.fill("own-word-now", &[("word", word.name.as_str().into())]);
                    shell.say(&self.lesson_news);
                    let (word, vocabulary, settings) = (word.name.clone(), vocabulary.clone(), settings.clone());
                    self.word.clone_from(&word);
                    self.learning = Some(match shell.equipment.browser() {
                        Some(browser) => browser.learn_word(&word, &vocabulary),
                        None => Job::start(shell, "learn a word", move |equipment| {
                            equipment.hearing().context(Fault::NoMicrophone)?.learn(&word, &vocabulary, &settings)
                        }),
                    });
                }
            }
        });
        if !self.lesson_news.is_empty() {
            form.text(Text::Status, &self.lesson_news);
        }
        if !settings.own_words.is_empty() && form.button(&shell.text("own-words-forget")) {
            shell.settings.hearing.own_words.clear();
            self.lesson_news.clear();
        }
    }
}
