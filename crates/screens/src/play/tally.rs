//! Tells the class how a match is going, for its stickers, its groups and its tournament.

use base::names::same_name;
use engine::session::{Board, Command};
use household::Listed;
use household::class::{Child, Edit, FixtureId, Report, Sticker};
use household::history::History;

use super::Cast;
use crate::art::Icon;
use crate::classroom::Tab;
use crate::form::{Form, Text};
use crate::{GameScreen, Shell};

pub(crate) struct Tally {
    fixture: Option<FixtureId>,
    /// Of the match under way. A rematch has another, and a demo none.
    key: Option<String>,
    /// What the class was last told.
    told: Option<Report>,
}

impl Tally {
    pub fn new(fixture: Option<FixtureId>) -> Self {
        Self { fixture, key: None, told: None }
    }

    /// Before a match is first followed, its children who are away today must leave it.
    pub fn absences<G: Listed>(&self, board: &Board<G>, shell: &Shell) -> Vec<Command<G>> {
        if self.key.is_some() || board.journal.is_none() || board.winner.is_some() || board.practice {
            return Vec::new();
        }
        let players = board.players.iter().enumerate();
        let away = players.filter(|(_, player)| player.present && shell.class.is_away(&player.name));
        away.map(|(number, _)| Command::Leave(number)).collect()
    }

    pub fn follow<G: Listed>(&mut self, board: &Board<G>, shell: &mut Shell) {
        let Some(key) = board.journal.as_deref().filter(|_| !board.practice).map(History::key_of) else { return };
        if self.key.as_ref() != Some(&key) {
            // Starting an unfinished heat again is still that heat, also after it was resumed.
            let tournament = shell.class.tournament.as_ref();
            self.fixture = self.fixture.or_else(|| tournament?.decided_by(&key));
            if let Some(fixture) =
                self.fixture.filter(|&id| tournament.and_then(|all| all.fixture(id)).is_some_and(|one| !one.decided))
            {
                shell.edit(Edit::Begin { fixture, key: key.clone() });
            }
            (self.key, self.told) = (Some(key.clone()), None);
        }
        let report = Report::of(board);
        if report != self.told {
            self.told.clone_from(&report);
            shell.edit(match report {
                Some(report) => Edit::Finish { key, report },
                None => Edit::Unfinish { key },
            });
            self.stickers_in_words(shell, board).iter().for_each(|(_, line)| shell.say_next(line));
        }
    }

    /// Where the class goes on after this match, with the id of the button that leads there.
    pub fn way_back<G: Listed>(&self, board: &Board<G>, shell: &Shell) -> Option<(Tab, &'static str)> {
        let class = &shell.class;
        self.key.as_ref().filter(|_| board.alone.is_none())?;
        let first = board.players.iter().find_map(|player| class.called(&player.name))?;
        let is_in_group =
            |name: &str| class.called(name).is_some_and(|child| class.group_of(child.id) == class.group_of(first.id));
        // A family that is all at the table has nobody else to pick.
        let is_at_the_table = |child: &Child| board.players.iter().any(|player| same_name(&player.name, &child.name));
        if self.fixture.is_none() && class.groups.is_empty() && class.children.iter().all(is_at_the_table) {
            return None;
        }
        Some(if self.fixture.is_some() {
            (Tab::Tournament, "tournament-back")
        } else if class.group_of(first.id).is_some() && board.players.iter().all(|player| is_in_group(&player.name)) {
            (Tab::Groups, "groups-back")
        } else {
            (Tab::Picking, "class-pick")
        })
    }

    /// Whether this match made its winner the champion, which a guest cannot be.
    pub fn crowns(&self, winner: &str, shell: &Shell) -> bool {
        let last = shell.class.tournament.as_ref().and_then(|tournament| tournament.the_final());
        let last = last.filter(|last| last.key.is_some() && last.key == self.key);
        last.zip(shell.class.called(winner)).is_some_and(|(last, child)| last.winner == Some(child.id))
    }

    pub fn new_stickers(&self, shell: &Shell, name: &str) -> Vec<Sticker> {
        let earned = self.key.as_ref().map(|key| shell.class.stickers_from(key)).unwrap_or_default();
        earned.into_iter().filter(|(child, _)| shell.class.called(name) == Some(child)).map(|one| one.1).collect()
    }

    /// A sentence for each player who earned any.
    pub fn stickers_in_words<G: Listed>(&self, shell: &Shell, board: &Board<G>) -> Vec<(usize, String)> {
        let line = |player: usize| {
            let name = board.players[player].name.as_str();
            let stickers = self.new_stickers(shell, name);
            let all: Vec<_> = stickers.into_iter().map(|sticker| shell.text(sticker.word_id())).collect();
            let args = [("player", name.into()), ("stickers", all.join(", ").into())];
            (!all.is_empty()).then(|| (player, shell.fill("stickers-new", &args)))
        };
        (0..board.players.len()).filter_map(line).collect()
    }

    pub fn show_stickers<G: GameScreen>(&self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>) {
        for (player, line) in self.stickers_in_words(shell, cast.board) {
            form.figure(&cast.face(player), Text::Paragraph, &line);
            let stickers = self.new_stickers(shell, cast.name(player));
            form.row(|form| stickers.iter().for_each(|&sticker| form.icon(&Icon::Sticker(sticker, true), 72.0)));
        }
    }
}
