//! Adding children by typing, pasting or opening a list, and taking that back.

use household::class::{Child, Edit, Newcomer, Roll, Sheet};

use super::children::summary;
use super::review::{Answer, Review, preview};
use crate::Shell;
use crate::form::{Field, Form, Text};

#[derive(Default)]
pub(super) struct Adding {
    typed: String,
    /// Whom the typed text would add, or what undoing did.
    status: String,
    review: Option<Review>,
    /// The list on show came from a file, so what is typed is yet to be added.
    is_from_file: bool,
    /// Those last added, as they were then. No file holds this, so it keeps no deleted child's name.
    added: Vec<Child>,
}

impl Adding {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let length = self.typed.len();
        if form.field(&mut self.typed, &shell.text("class-names"), Field::Lines).changed {
            self.status = match Roll::readings(Sheet::pasted(&self.typed)) {
                _ if self.typed.trim().is_empty() => String::new(),
                Ok(rolls) if rolls[0].is_plain(&shell.class) => preview(shell, &rolls[0].newcomers(&shell.class)),
                Ok(_) => shell.text("list-to-check"),
                Err(refusal) => refusal.worded(&shell.words),
            };
            let was_pasted = self.typed.len() > length + char::MAX.len_utf8();
            if was_pasted {
                shell.say(&self.status);
            }
        }
        form.plain(|form| {
            if !self.status.is_empty() {
                form.text(Text::Status, &self.status);
            }
        });
        form.row(|form| self.show_buttons(form, shell));
    }

    fn show_buttons(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        if form.primary(&shell.text("class-add")) {
            self.is_from_file = false;
            match Roll::readings(Sheet::pasted(&self.typed)).as_deref() {
                Ok([roll, ..]) if roll.is_plain(&shell.class) => self.add(roll.newcomers(&shell.class), shell),
                _ => self.review_typed(shell),
            }
        }
        if form.button_if(!self.typed.trim().is_empty(), &shell.text("list-check")) {
            self.review_typed(shell);
        }
        if let Some(file) = form.open_file(shell, &shell.text("list-open"), Sheet::EXTENSIONS) {
            self.is_from_file = true;
            match Sheet::in_file(&file.name, &file.contents) {
                Ok(sheets) => Review::open(&mut self.review, sheets, shell),
                Err(refusal) => shell.refuse(&refusal),
            }
        }
        let can_undo = self.added.iter().any(|child| shell.class.child(child.id).is_some());
        if can_undo && form.button(&shell.fill("list-undo", &[("count", self.added.len().into())])) {
            self.undo(shell);
        }
    }

    pub fn show_review(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        match self.review.as_mut().and_then(|review| review.show(form, shell)) {
            Some(Answer::Add(newcomers)) => self.add(newcomers, shell),
            Some(Answer::Closed) => self.review = None,
            None => {}
        }
    }

    fn review_typed(&mut self, shell: &mut Shell) {
        (self.review, self.is_from_file) = (None, false);
        Review::open(&mut self.review, vec![Sheet::pasted(&self.typed)], shell);
    }

    fn add(&mut self, newcomers: Vec<Newcomer>, shell: &mut Shell) {
        if shell.edit(Edit::Add { newcomers: newcomers.clone() }) {
            let added = newcomers.iter().filter_map(|one| shell.class.called(&one.name)).cloned().collect();
            let typed = if self.is_from_file { std::mem::take(&mut self.typed) } else { String::new() };
            *self = Self { added, typed, ..Self::default() };
            shell.say(&summary(shell));
        }
    }

    fn undo(&mut self, shell: &mut Shell) {
        let added = std::mem::take(&mut self.added);
        shell.edit(Edit::Withdraw { children: added.clone() });
        let kept: Vec<_> = added.iter().filter_map(|child| Some(shell.class.child(child.id)?.name.as_str())).collect();
        self.status = match kept.len() {
            0 => shell.text("list-undone"),
            _ => shell.fill("list-undone-but", &[("names", kept.join(", ").into())]),
        };
        shell.say(&format!("{} {}", self.status, summary(shell)));
        shell.redraw.now();
    }
}
