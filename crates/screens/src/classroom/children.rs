//! The class list.

use super::adding::Adding;
use super::card::Card;
use super::face_tile;
use crate::Shell;
use crate::form::{Form, Text};

#[derive(Default)]
pub(super) struct Children {
    adding: Adding,
    card: Option<Card>,
}

pub(super) fn summary(shell: &Shell) -> String {
    shell.fill("class-size", &[("count", shell.class.children.len().into())])
}

impl Children {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        form.card(|form| self.adding.show(form, shell));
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
        self.adding.show_review(form, shell);
    }
}
