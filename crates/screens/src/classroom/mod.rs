//! The class: its children, and who plays next.

mod adding;
mod card;
mod children;
mod groups;
mod picking;
mod review;
mod saying;
mod tournament;

use base::GameId;
use household::class::{Child, ChildId};

use super::art::{Icon, Mood};
use super::form::{Form, Text, Tile};
use super::play::Plan;
use super::{Destination, Screen, Shell};
use crate::form::Page;
use crate::setup::Step;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Tab {
    Children,
    Picking,
    Groups,
    Tournament,
}

const TABS: [(Tab, &str); 4] = [
    (Tab::Children, "class-children"),
    (Tab::Picking, "class-pick"),
    (Tab::Groups, "class-groups"),
    (Tab::Tournament, "class-tournament"),
];

pub(crate) struct Classroom {
    tab: Tab,
    game: GameId,
    children: children::Children,
    picking: picking::Picking,
    groups: groups::Groups,
    tournament: tournament::Fixtures,
}

impl Tab {
    /// Where the class left off.
    pub fn likely(shell: &Shell) -> Self {
        match &shell.class {
            class if class.tournament.is_some() => Self::Tournament,
            class if !class.groups.is_empty() => Self::Groups,
            class if !class.children.is_empty() => Self::Picking,
            _ => Self::Children,
        }
    }

    fn announce(self, shell: &Shell, game: GameId) {
        shell.say(&match self {
            Self::Children => children::summary(shell),
            Self::Picking => picking::summary(shell, game),
            Self::Groups => groups::summary(shell),
            Self::Tournament => tournament::summary(shell),
        });
    }
}

impl Classroom {
    pub fn new(tab: Tab, game: Option<GameId>, shell: &Shell) -> Self {
        let game = game
            .or(shell.class.tournament.as_ref().map(|tournament| tournament.game))
            .unwrap_or(shell.games[0].listing.id);
        tab.announce(shell, game);
        Self {
            tab,
            game,
            children: Default::default(),
            picking: Default::default(),
            groups: groups::Groups::new(shell),
            tournament: Default::default(),
        }
    }
}

impl Screen for Classroom {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let tabs = TABS.map(|(tab, id)| (shell.text(id), tab == self.tab)).to_vec();
        let page = Page { name: "class".into(), title: shell.text("class"), tagline: None, tabs };
        let chosen = form.page(shell, &page, |form, shell| match self.tab {
            Tab::Children => {
                shell.lead_to_home_screen(form);
                self.children.show(form, shell);
            }
            Tab::Picking => self.picking.show(form, shell, &mut self.game),
            Tab::Groups => self.groups.show(form, shell, &mut self.game),
            Tab::Tournament => self.tournament.show(form, shell, &mut self.game),
        });
        if let Some(index) = chosen {
            self.tab = TABS[index].0;
            self.tab.announce(shell, self.game);
            shell.redraw.now();
        }
    }
}

fn choose_game(form: &mut dyn Form, shell: &Shell, game: &mut GameId) {
    let all: Vec<_> = shell.listed.iter().map(|game| (game.id, shell.for_game("game", game.id))).collect();
    form.options(&shell.text("class-game"), game, &all);
}

/// With a camera, they are first shown where to sit.
fn start_match(shell: &mut Shell, children: &[ChildId], plan: Plan) {
    let game = plan.game();
    match shell.class.lineup(children, shell.most_players(game), shell.settings.lineup(game)) {
        Ok(lineup) => {
            shell.settings.set_lineup(game, lineup);
            shell.go(if shell.settings.camera.is_some() {
                Destination::Setup(plan, Step::Players)
            } else {
                Destination::Play(plan)
            });
        }
        Err(refusal) => shell.refuse(&refusal),
    }
}

/// Returns whether it was pressed.
fn face_tile(form: &mut dyn Form, shell: &Shell, child: &Child, chosen: Option<bool>) -> bool {
    let mood = match chosen {
        _ if child.away => Mood::Asleep,
        Some(true) => Mood::Glad,
        _ => Mood::Calm,
    };
    let (icon, name) = (Icon::Face(child.avatar, mood), marked_if_away(shell, child));
    form.tile(Tile { chosen, ..Tile::new(&icon, &name) }, 104.0, 104.0)
}

fn marked_if_away(shell: &Shell, child: &Child) -> String {
    if child.away { shell.about("child-away", &child.name) } else { child.name.clone() }
}

/// Their faces, and under them their names.
fn show_faces(form: &mut dyn Form, shell: &Shell, children: &[ChildId], winner: Option<ChildId>) {
    let children = || children.iter().filter_map(|&id| shell.class.child(id));
    form.row(|form| {
        for child in children() {
            let mood = if child.away { Mood::Asleep } else { Mood::Calm };
            form.icon(&Icon::Face(child.avatar, if winner == Some(child.id) { Mood::Triumphant } else { mood }), 52.0);
        }
    });
    form.text(Text::Paragraph, &children().map(|child| marked_if_away(shell, child)).collect::<Vec<_>>().join(", "));
}

fn names(shell: &Shell, children: &[ChildId]) -> String {
    shell.class.present(children).iter().map(|child| child.name.as_str()).collect::<Vec<_>>().join(", ")
}
