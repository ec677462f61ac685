//! The class list, and adding to it.

use household::class::Edit;

use super::card::Card;
use super::face_tile;
use crate::Shell;
use crate::form::{Field, Form, Text};

#[derive(Default)]
pub(super) struct Children {
    typed: String,
    /// Whom the typed text would add, or why it would not.
    preview: String,
    card: Option<Card>,
}

pub(super) fn summary(shell: &Shell) -> String {
    shell.fill("class-size", &[("count", shell.class.children.len().into())])
}

impl Children {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        form.card(|form| self.show_adding(form, shell));
        form.card(|form| {
            form.text(Text::Heading, &summary(shell));
            form.row(|form| {
                for child in &shell.class.children {
                    if face_tile(form, shell, child, None) {
                        self.card = Some(Card::of(child, shell));
                    }
                }
            });
        });
        self.card.take_if(|card| card.show(form, shell));
    }

    fn show_adding(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let length = self.typed.len();
        if form.field(&mut self.typed, &shell.text("class-names"), Field::Lines).changed {
            self.preview = match shell.class.newcomers(&self.typed) {
                _ if self.typed.trim().is_empty() => String::new(),
                Ok(newcomers) => {
                    let names: Vec<_> = newcomers.into_iter().map(|newcomer| newcomer.name).collect();
                    shell.fill("class-preview", &[("count", names.len().into()), ("names", names.join(", ").into())])
                }
                Err(refusal) => refusal.worded(&shell.words),
            };
            let was_pasted = self.typed.len() > length + char::MAX.len_utf8();
            if was_pasted {
                shell.say(&self.preview);
            }
        }
        form.plain(|form| {
            if !self.preview.is_empty() {
                form.text(Text::Status, &self.preview);
            }
        });
        if form.primary(&shell.text("class-add")) && shell.edit(Edit::Add { text: self.typed.clone() }) {
            *self = Self::default();
            shell.say(&summary(shell));
        }
    }
}
