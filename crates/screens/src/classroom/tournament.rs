//! The tournament's fixtures and its table.

use base::GameId;
use household::class::{Edit, Fixture, FixtureId, Standing, Sticker, Tournament};
use household::history::History;

use super::{choose_game, face_tile, names, show_faces, start_match};
use crate::art::{Icon, Mood};
use crate::form::{Button, Form, TableRow, Text};
use crate::play::Plan;
use crate::{Destination, Shell};

#[derive(Default)]
pub(super) struct Fixtures {
    naming_winner: Option<FixtureId>,
    asking_to_end: bool,
}

pub(super) fn summary(shell: &Shell) -> String {
    let Some(tournament) = &shell.class.tournament else { return shell.text("tournament-how") };
    if let Some(champion) = tournament.champion().and_then(|id| shell.class.child(id)) {
        return shell.about("tournament-champion", &champion.name);
    }
    let Some((id, next)) = up_next(tournament) else { return shell.text("table-title") };
    let args =
        [("fixture", tournament.title(id, &shell.words).into()), ("players", names(shell, &next.players).into())];
    shell.fill("tournament-next", &args)
}

fn up_next(tournament: &Tournament) -> Option<(FixtureId, &Fixture)> {
    tournament.fixtures().find(|(_, fixture)| !fixture.decided)
}

impl Fixtures {
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, game: &mut GameId) {
        let Some(tournament) = shell.class.tournament.clone() else {
            return form.card(|form| {
                form.text(Text::Paragraph, &summary(shell));
                choose_game(form, shell, game);
                if form.primary(&shell.text("tournament-start"))
                    && shell.edit(Edit::StartTournament { game: *game, most_players: shell.most_players(*game) })
                {
                    shell.say(&summary(shell));
                }
            });
        };
        form.plain(|form| {
            if let Some(champion) = tournament.champion().and_then(|id| shell.class.child(id)) {
                form.card(|form| {
                    form.row(|form| {
                        form.icon(&Icon::Figure(champion.avatar, Mood::Triumphant), 120.0);
                        form.icon(&Icon::Sticker(Sticker::Champion, true), 96.0);
                    });
                    form.text(Text::Heading, &summary(shell));
                });
            }
        });
        form.columns(0.5, &mut |form, column| {
            if column == 1 {
                return form.card(|form| self.show_table(form, shell));
            }
            // What is still to be played comes first, and then the latest results.
            let mut fixtures: Vec<_> = tournament.fixtures().collect();
            fixtures.sort_by_key(|(id, fixture)| (fixture.decided, std::cmp::Reverse(id.stage)));
            fixtures
                .into_iter()
                .for_each(|(id, one)| form.card(|form| self.show_fixture(form, shell, &tournament, id, one)));
        });
        self.show_dialogs(form, shell, &tournament);
    }

    fn show_fixture(
        &mut self,
        form: &mut dyn Form,
        shell: &mut Shell,
        all: &Tournament,
        id: FixtureId,
        fixture: &Fixture,
    ) {
        let title = all.title(id, &shell.words);
        form.text(Text::Heading, &title);
        show_faces(form, shell, &fixture.players, fixture.winner);
        form.row(|form| {
            if let Some(winner) = fixture.winner.and_then(|winner| shell.class.child(winner)) {
                form.text(Text::Paragraph, &shell.about("fixture-won", &winner.name));
            }
            let kind = if up_next(all).is_some_and(|next| next.0 == id) { Button::Primary } else { Button::Plain };
            let name = shell.fill("fixture-play", &[("fixture", title.as_str().into())]);
            if !fixture.decided && form.control(kind, &shell.text("pick-play"), &name) {
                play(shell, all.game, id, fixture);
            }
            let label = shell.text("fixture-name-winner");
            if all.is_open(id) && form.named_button(&label, &format!("{label}: {title}")) {
                self.naming_winner = Some(id);
                shell.say(&label);
            }
        });
    }

    fn show_table(&mut self, form: &mut dyn Form, shell: &Shell) {
        form.text(Text::Heading, &shell.text("table-title"));
        let row = |Standing { place, child, played, wins, collected }| {
            let child = shell.class.child(child)?;
            let figures = [("played", played), ("wins", wins), ("collected", collected as usize)];
            let mut args = vec![("place", place.into()), ("player", child.name.as_str().into())];
            args.extend(figures.map(|(name, figure)| (name, figure.into())));
            Some(TableRow {
                icon: Icon::Face(child.avatar, if wins > 0 { Mood::Glad } else { Mood::Calm }),
                cells: [format!("{place}. {}", child.name)]
                    .into_iter()
                    .chain(figures.map(|one| one.1.to_string()))
                    .collect(),
                spoken: shell.fill("table-row", &args),
            })
        };
        let rows: Vec<_> = shell.class.table().into_iter().filter_map(row).collect();
        form.table(&["child-name", "table-played", "table-wins", "table-collected"].map(|id| shell.text(id)), &rows);
        form.row(|form| {
            if form.button(&shell.text("table-read")) {
                shell.say(&rows.iter().map(|row| row.spoken.as_str()).collect::<Vec<_>>().join(" "));
            }
            if form.button(&shell.text("tournament-end")) {
                self.asking_to_end = true;
                shell.say(&format!("{} {}", shell.text("are-you-sure"), shell.text("tournament-end-warning")));
            }
        });
    }

    fn show_dialogs(&mut self, form: &mut dyn Form, shell: &mut Shell, tournament: &Tournament) {
        if self.asking_to_end {
            let answer = form.confirm(shell, &shell.text("tournament-end-warning"), "tournament-end");
            self.asking_to_end = answer.is_none();
            if answer == Some(true) {
                shell.edit(Edit::EndTournament);
            }
        }
        let Some((id, fixture)) = self.naming_winner.and_then(|id| Some((id, tournament.fixture(id)?))) else { return };
        let mut named = None;
        let closed = form.dialog(shell, "fixture-name-winner", &mut |form, shell| {
            form.row(|form| {
                for child in fixture.players.iter().filter_map(|&child| shell.class.child(child)) {
                    if face_tile(form, shell, child, Some(fixture.winner == Some(child.id))) {
                        named = Some(child.id);
                    }
                }
            });
        });
        if named.is_some_and(|child| shell.edit(Edit::NameWinner { fixture: id, child })) {
            shell.say(&summary(shell));
        }
        self.naming_winner.take_if(|_| closed || named.is_some());
    }
}

/// A match that was begun goes on where it stopped.
fn play(shell: &mut Shell, game: GameId, id: FixtureId, fixture: &Fixture) {
    let begun = fixture.key.as_ref().map(|key| History::read_one(&shell.folders.matches(), key, &shell.listed));
    match begun.and_then(|past| shell.or_notice(past).flatten()) {
        Some(past) => shell.go(Destination::Play(Plan::resume(&past).deciding(id))),
        None => start_match(shell, &fixture.players, Plan::fresh(game).deciding(id)),
    }
}
