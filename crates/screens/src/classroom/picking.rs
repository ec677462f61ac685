//! Starting a match by picking faces.

use base::GameId;
use household::class::{ChildId, Refusal};

use super::{choose_game, face_tile, names, start_match};
use crate::Shell;
use crate::form::{Form, Text};
use crate::play::Plan;

#[derive(Default)]
pub(super) struct Picking {
    /// In turn order.
    picked: Vec<ChildId>,
}

pub(super) fn summary(shell: &Shell, game: GameId) -> String {
    shell.fill("pick-how", &[("most", shell.most_players(game).into())])
}

impl Picking {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, game: &mut GameId) {
        self.picked = shell.class.present(&self.picked).iter().map(|child| child.id).collect();
        form.card(|form| {
            choose_game(form, shell, game);
            form.text(Text::Paragraph, &summary(shell, *game));
            let mut pressed = None;
            form.row(|form| {
                for child in shell.class.children.iter().filter(|child| !child.away) {
                    if face_tile(form, shell, child, Some(self.picked.contains(&child.id))) {
                        pressed = Some(child.id);
                    }
                }
            });
            pressed.into_iter().for_each(|child| self.toggle(child, shell, shell.most_players(*game)));
            form.row(|form| {
                if form.primary(&shell.text("pick-play")) {
                    start_match(shell, &self.picked, Plan::fresh(*game));
                }
                if form.button(&shell.text("learn-to-play")) {
                    start_match(shell, &self.picked, Plan::fresh(*game).after_practice());
                }
            });
            form.text(Text::Status, &names(shell, &self.picked));
        });
    }

    fn toggle(&mut self, child: ChildId, shell: &mut Shell, most: usize) {
        if self.picked.contains(&child) {
            self.picked.retain(|&other| other != child);
        } else if self.picked.len() < most {
            self.picked.push(child);
        } else {
            return shell.refuse(&Refusal::TableFull { most });
        }
        shell.say(&names(shell, &self.picked));
    }
}
