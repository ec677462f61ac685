//! How a child's name is said: from a respelling, or from a recording that the child chooses to keep.

use std::path::PathBuf;

use base::storage;
use engine::journal::Needs;
use household::class::{Child, Edit};

use crate::Shell;
use crate::form::{Form, Text};
use crate::job::{Job, finished};

pub(super) struct Saying {
    respelling: String,
    listening: Option<Job<Option<Vec<u8>>>>,
    /// A WAV file that is not kept yet. Any change to the class deletes it, so its bytes are held too.
    take: Option<(PathBuf, Vec<u8>)>,
    status: String,
}

impl Saying {
    pub fn of(child: &Child) -> Self {
        let respelling = child.needs.said_as.clone().unwrap_or_default();
        Self { respelling, listening: None, take: None, status: String::new() }
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, child: &Child) {
        self.collect(shell, child);
        let change = |shell: &mut Shell, needs| shell.edit(Edit::SetNeeds { child: child.id, needs });
        form.text(Text::Heading, &shell.text("child-saying"));
        if form.line(&mut self.respelling, &shell.text("child-say-as")) {
            change(shell, Needs { said_as: Some(self.respelling.clone()), ..child.needs.clone() });
        }
        form.row(|form| {
            if form.button(&shell.text("child-hear")) {
                self.play(shell, child);
            }
            if shell.equipment.can_record() && form.button(&shell.text("child-record")) && self.listening.is_none() {
                self.status = shell.text("child-recording");
                self.listening = Some(match shell.equipment.browser() {
                    Some(browser) => browser.record_name(),
                    None => Job::start(shell, "record", |equipment| equipment.record_name()),
                });
            }
            if self.take.is_some() && form.primary(&shell.text("child-keep-recording")) {
                let recording = self.write_take(shell).or(child.needs.recording.clone());
                change(shell, Needs { recording, ..child.needs.clone() });
                self.take = None;
            }
            if (self.take.is_some() || child.needs.recording.is_some())
                && form.button(&shell.text("child-drop-recording"))
            {
                if self.take.take().is_none() {
                    change(shell, Needs { recording: None, ..child.needs.clone() });
                }
                shell.sweep_recordings();
            }
        });
        form.plain(|form| {
            if !self.status.is_empty() {
                form.text(Text::Paragraph, &self.status);
            } else if shell.equipment.can_record() {
                form.text(Text::Hint, &shell.text("child-recording-note"));
            }
        });
    }

    fn collect(&mut self, shell: &mut Shell, child: &Child) {
        self.status = match finished(&mut self.listening) {
            None => return,
            Some(Ok(Some(wav))) => {
                let file = format!("{}-{:08x}.wav", child.id.0, rand::random::<u32>());
                self.take = Some((shell.register.recordings().join(file), wav));
                self.status.clear();
                return self.play(shell, child);
            }
            Some(Ok(None)) => shell.text("child-heard-nothing"),
            Some(Err(error)) => shell.explain(&error),
        };
        shell.say(&self.status);
    }

    fn write_take(&self, shell: &mut Shell) -> Option<PathBuf> {
        let (path, wav) = self.take.as_ref()?;
        shell.or_notice(storage::replace(path, wav)).map(|()| path.clone())
    }

    fn play(&self, shell: &mut Shell, child: &Child) {
        let recording = self.write_take(shell).or(child.needs.recording.clone());
        shell.say_name(&child.name, Needs { recording, ..child.needs.clone() });
    }
}
