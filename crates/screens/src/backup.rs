//! Saving everything as one file, and restoring it.

use household::backup::{self, Backup, Part, Saved};

use crate::Shell;
use crate::form::{File, Form, Text};
use crate::job::{Job, finished};

#[derive(Default)]
pub struct Backups {
    saving: Option<Job<Saved>>,
    opening: Option<Job<Opened>>,
    /// One that waits for the user's word on its conflicts.
    asking: Option<Opened>,
    restoring: Option<Job<usize>>,
}

struct Opened(Box<Backup>, Vec<Part>);

impl Backups {
    /// Returns whether the stored files may have changed.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> bool {
        let is_idle = self.saving.is_none() && self.opening.is_none() && self.restoring.is_none();
        form.card(|form| {
            form.text(Text::Heading, &shell.text("backup"));
            form.text(Text::Hint, &shell.text("backup-how"));
            form.buttons(|form| {
                if form.button_if(is_idle, &shell.text("backup-save")) {
                    let (folders, games) = (shell.folders.clone(), shell.listed.clone());
                    self.saving = Some(Job::start(shell, "backup", move |_| backup::save(&folders, &games)));
                }
                if let Some(file) = form.open_file(shell, &shell.text("backup-restore"), &["zip"]) {
                    self.open(file, shell);
                }
            });
        });
        self.follow(form, shell)
    }

    pub fn open(&mut self, File { name, contents }: File, shell: &Shell) {
        let (folders, games) = (shell.folders.clone(), shell.listed.clone());
        self.opening = Some(Job::start(shell, "backup", move |_| {
            let backup = Backup::open(&name, &contents, &folders, &games)?;
            backup.conflicts().map(|conflicts| Opened(Box::new(backup), conflicts))
        }));
    }

    fn follow(&mut self, form: &mut dyn Form, shell: &mut Shell) -> bool {
        match finished(&mut self.saving) {
            Some(Ok(Saved { contents, left_out })) => {
                for cause in left_out {
                    shell.notify(format!("{} {}", shell.text("backup-left-out"), shell.cause(&cause)));
                }
                form.save_file(shell, File { name: "pugeye-backup.zip".into(), contents });
            }
            Some(Err(error)) => tell(shell.explain(&error), shell),
            None => {}
        }
        match finished(&mut self.opening) {
            Some(Ok(Opened(backup, conflicts))) if conflicts.is_empty() => self.restore(backup, conflicts, shell),
            Some(Ok(opened)) => {
                shell.say(&question(&opened.1, shell));
                self.asking = Some(opened);
            }
            Some(Err(error)) => tell(shell.explain(&error), shell),
            None => {}
        }
        self.ask(form, shell);
        let Some(restored) = finished(&mut self.restoring) else { return false };
        shell.catch_up();
        let done = |count: usize| shell.fill("backup-restored", &[("count", count.into())]);
        tell(restored.map_or_else(|error| shell.explain(&error), done), shell);
        true
    }

    fn ask(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(Opened(backup, conflicts)) = self.asking.take() else { return };
        let mut replaced = None;
        let closed = form.dialog(shell, "backup-restore", &mut |form, shell| {
            form.text(Text::Paragraph, &question(&conflicts, shell));
            form.buttons(|form| {
                if form.primary(&shell.text("backup-keep")) {
                    replaced = Some(Vec::new());
                }
                if form.button(&shell.text("backup-replace")) {
                    replaced = Some(conflicts.clone());
                }
            });
        });
        match replaced {
            Some(replaced) => self.restore(backup, replaced, shell),
            None => self.asking = (!closed).then_some(Opened(backup, conflicts)),
        }
    }

    fn restore(&mut self, backup: Box<Backup>, replaced: Vec<Part>, shell: &Shell) {
        self.restoring = Some(Job::start(shell, "restore", move |_| backup.restore(&replaced)));
    }
}

fn tell(news: String, shell: &mut Shell) {
    shell.say(&news);
    shell.notify(news);
}

fn question(conflicts: &[Part], shell: &Shell) -> String {
    let name = |part: &Part| match *part {
        Part::Settings => shell.text("backup-settings"),
        Part::Class => shell.text("backup-class"),
        Part::Profile(game) => shell.fill("backup-profile", &[("game", shell.for_game("game", game).into())]),
    };
    shell.fill("backup-conflict", &[("parts", conflicts.iter().map(name).collect::<Vec<_>>().join(", ").into())])
}
