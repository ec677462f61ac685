//! One child's name, face, needs and stickers.

use household::class::{Child, ChildId, Edit};
use household::history::History;

use super::saying::Saying;
use crate::form::{Form, Text};
use crate::job::{Job, finished};
use crate::{Shell, looks, needs};

pub(super) struct Card {
    child: ChildId,
    name: String,
    /// What the child was called when the card was last shown.
    known_as: String,
    /// Why the name could not be changed.
    refusal: String,
    saying: Saying,
    asking_to_delete: bool,
    /// Changing or deleting the name in past matches.
    rewriting: Option<Job<()>>,
}

impl Card {
    pub fn of(child: &Child, shell: &Shell) -> Self {
        let stickers = child.stickers.keys().map(|sticker| shell.text(sticker.word_id()));
        let all = [child.name.clone(), child.avatar.worded(&shell.words), needs::summary(shell, &child.needs)];
        shell.say(&all.into_iter().chain(stickers).filter(|part| !part.is_empty()).collect::<Vec<_>>().join(". "));
        Self {
            child: child.id,
            name: child.name.clone(),
            known_as: child.name.clone(),
            refusal: String::new(),
            saying: Saying::of(child),
            asking_to_delete: false,
            rewriting: None,
        }
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> bool {
        if let Some(result) = finished(&mut self.rewriting) {
            shell.or_notice(result);
        }
        let Some(child) = shell.class.child(self.child).cloned() else { return self.rewriting.is_none() };
        // Or closing the card would undo another window's renaming.
        if self.name == std::mem::replace(&mut self.known_as, child.name.clone()) {
            self.name.clone_from(&child.name);
        }
        if self.asking_to_delete {
            let answer = form.confirm(shell, &shell.about("child-remove-warning", &child.name), "delete-for-good");
            self.asking_to_delete = answer.is_none();
            if answer == Some(true) {
                self.rewriting = Some(shell.forget(&child.name));
                shell.say(&super::children::summary(shell));
            }
            return false;
        }
        let closed = form.dialog(shell, "child-card", &mut |form, shell| {
            form.columns(0.5, &mut |form, column| {
                if column == 0 {
                    self.show_name(form, shell, &child);
                    show_needs(form, shell, &child);
                    self.saying.show(form, shell, &child);
                } else {
                    if let Some(avatar) = looks::choose_face(form, shell, child.avatar) {
                        shell.edit(Edit::SetAvatar { child: child.id, avatar });
                    }
                    looks::show_stickers(form, shell, &child);
                }
            });
            if form.button(&shell.text("child-remove")) {
                self.asking_to_delete = true;
                shell.say(&format!(
                    "{} {}",
                    shell.text("are-you-sure"),
                    shell.about("child-remove-warning", &child.name)
                ));
            }
        });
        if closed {
            self.rename(shell, &child);
            shell.sweep_recordings();
        }
        closed
    }

    fn show_name(&mut self, form: &mut dyn Form, shell: &mut Shell, child: &Child) {
        form.line(&mut self.name, &shell.text("child-name"));
        form.plain(|form| {
            if self.name != child.name && form.button(&shell.text("child-rename")) {
                self.rename(shell, child);
            }
            if !self.refusal.is_empty() {
                form.text(Text::Status, &self.refusal);
            }
        });
        let mut away = child.away;
        if form.checkbox(&mut away, &shell.text("child-is-away")) {
            shell.edit(Edit::SetAway { child: child.id, away });
        }
        let groups: Vec<_> =
            (0..shell.class.groups.len()).map(|group| (Some(group), (group + 1).to_string())).collect();
        let (own, mut chosen) = (shell.class.group_of(child.id), shell.class.group_of(child.id));
        if !groups.is_empty() {
            form.options(&shell.text("child-group"), &mut chosen, &groups);
        }
        if let Some(group) = chosen.filter(|_| chosen != own) {
            shell.edit(Edit::Move { child: child.id, group });
        }
    }

    /// The child's past matches follow, or deleting the child would miss them.
    fn rename(&mut self, shell: &mut Shell, child: &Child) {
        if self.name == child.name {
            return;
        } else if !shell.edit(Edit::Rename { child: child.id, name: self.name.clone() }) {
            return self.refusal = shell.last_said();
        }
        self.name = shell.class.child(child.id).map(|renamed| renamed.name.clone()).unwrap_or_default();
        self.refusal.clear();
        let (folder, old, new) = (shell.folders.matches(), child.name.clone(), self.name.clone());
        shell.settings.rename_player(&old, &new);
        shell.say(&new);
        self.rewriting = Some(Job::start(shell, "rename", move |_| History::rename_player(&folder, &old, &new)));
    }
}

fn show_needs(form: &mut dyn Form, shell: &mut Shell, child: &Child) {
    form.text(Text::Heading, &shell.text("child-needs"));
    let mut wanted = child.needs.clone();
    needs::show(form, shell, &mut wanted);
    if wanted != child.needs {
        shell.edit(Edit::SetNeeds { child: child.id, needs: wanted });
    }
}
