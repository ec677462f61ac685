//! Making groups, and giving each its turn at the table.

use base::GameId;
use household::class::{Edit, FEWEST_PLAYERS};

use super::{choose_game, names, show_faces, start_match};
use crate::Shell;
use crate::form::{Button, Form, Text};
use crate::play::Plan;

const USUAL_SIZE: usize = 4;

pub(super) struct Groups {
    size: usize,
    asking_to_replace: bool,
}

pub(super) fn summary(shell: &Shell) -> String {
    let class = &shell.class;
    let Some(next) = class.groups.get(class.up_next) else { return super::children::summary(shell) };
    let args =
        [("fixture", title(shell, "group-number", class.up_next).into()), ("players", names(shell, next).into())];
    let count = shell.fill("groups-made", &[("count", class.groups.len().into())]);
    format!("{count} {}", shell.fill("tournament-next", &args))
}

fn title(shell: &Shell, id: &str, group: usize) -> String {
    shell.fill(id, &[("number", (group + 1).into())])
}

impl Groups {
    pub fn new(shell: &Shell) -> Self {
        Self { size: shell.class.groups.iter().map(Vec::len).max().unwrap_or(USUAL_SIZE), asking_to_replace: false }
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, game: &mut GameId) {
        form.card(|form| self.show_making(form, shell, game));
        // Whoever is up next comes first.
        let (count, up_next) = (shell.class.groups.len(), shell.class.up_next);
        let order: Vec<_> = (up_next..count).chain(0..up_next).collect();
        form.columns(0.5, &mut |form, column| {
            for &group in order.chunks(count.div_ceil(2).max(1)).nth(column).unwrap_or_default() {
                form.card(|form| show_group(form, shell, group, *game));
            }
        });
        let ungrouped = shell.class.ungrouped();
        if count > 0 && !ungrouped.is_empty() {
            form.card(|form| {
                form.text(Text::Heading, &shell.text("group-none"));
                show_faces(form, shell, &ungrouped, None);
            });
        }
        if self.asking_to_replace {
            let answer = form.confirm(shell, &shell.text("groups-replace-warning"), "groups-replace");
            self.asking_to_replace = answer.is_none();
            if answer == Some(true) {
                self.make(shell);
            }
        }
    }

    fn make(&self, shell: &mut Shell) {
        if shell.edit(Edit::MakeGroups { size: self.size, seed: rand::random() }) {
            shell.say(&summary(shell));
        }
    }

    fn show_making(&mut self, form: &mut dyn Form, shell: &mut Shell, game: &mut GameId) {
        choose_game(form, shell, game);
        let sizes: Vec<_> = (FEWEST_PLAYERS..=shell.most_players(*game)).map(|size| (size, size.to_string())).collect();
        self.size = self.size.clamp(FEWEST_PLAYERS, shell.most_players(*game));
        form.options(&shell.text("group-size"), &mut self.size, &sizes);
        form.row(|form| {
            if form.button(&shell.text("groups-make")) {
                self.asking_to_replace = !shell.class.groups.is_empty();
                if self.asking_to_replace {
                    shell.say(&format!("{} {}", shell.text("are-you-sure"), shell.text("groups-replace-warning")));
                } else {
                    self.make(shell);
                }
            }
            if shell.class.groups.len() > 1 && form.button(&shell.text("groups-rotate")) && shell.edit(Edit::Rotate) {
                shell.say(&summary(shell));
            }
        });
    }
}

fn show_group(form: &mut dyn Form, shell: &mut Shell, group: usize, game: GameId) {
    let (members, is_next) = (shell.class.groups[group].clone(), group == shell.class.up_next);
    let heading = title(shell, "group-number", group);
    form.text(Text::Heading, &if is_next { format!("{heading} · {}", shell.text("group-up-next")) } else { heading });
    show_faces(form, shell, &members, None);
    let play = title(shell, "group-play", group);
    form.row(|form| {
        let kind = if is_next { Button::Primary } else { Button::Plain };
        if form.control(kind, &play, &format!("{play}. {}", names(shell, &members))) {
            start_match(shell, &members, Plan::fresh(game));
        }
        if is_next && form.button(&shell.text("learn-to-play")) {
            start_match(shell, &members, Plan::fresh(game).after_practice());
        }
    });
}
