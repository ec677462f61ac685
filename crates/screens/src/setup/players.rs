//! Names, needs and house rules.

use base::GameId;
use base::seat::Seat;
use engine::journal::Needs;
use household::class::{Avatar, Edit, Newcomer};
use household::settings::{Lineup, Regular};

use crate::art::{Icon, Mood};
use crate::classroom::Tab;
use crate::form::{Form, Text, Tile};
use crate::picture::{Image, Overlay};
use crate::play::Plan;
use crate::preview::Preview;
use crate::{Destination, GameScreen, Shell, looks, needs};

pub struct Players {
    lineup: Lineup,
    asking_needs: Option<usize>,
    status: String,
}

/// Whoever played this game last, or else another, and at least two.
fn first_lineup(shell: &Shell, game: GameId) -> Lineup {
    let mut lineup = shell.lineup(game);
    let mut families = shell.listed.iter().map(|other| shell.lineup(other.id).players);
    if lineup.players.is_empty()
        && let Some(family) = families.find(|players| !players.is_empty())
    {
        let level =
            |player: Regular| Regular { head_start: 0, needs: Needs { head_start: 0, ..player.needs }, ..player };
        lineup.players = family.into_iter().take(shell.most_players(game)).map(level).collect();
    }
    // Settings of format 1 may hold a head start apart from the other needs.
    for Regular { head_start, needs, .. } in &mut lineup.players {
        needs.head_start = needs.head_start.max(std::mem::take(head_start));
    }
    while lineup.players.len() < 2 {
        add_player(&mut lineup);
    }
    lineup
}

fn add_player(lineup: &mut Lineup) {
    let seats = Vec::from_iter(Seat::clockwise(lineup.players.len() + 1));
    lineup.players.push(Regular { name: String::new(), seat: seats[0], head_start: 0, needs: Needs::default() });
    // They are only guesses, until each player has waved.
    lineup.players.iter_mut().zip(seats).for_each(|(player, seat)| player.seat = seat);
}

impl Players {
    pub fn new(shell: &Shell, game: GameId) -> Self {
        Self { lineup: first_lineup(shell, game), asking_needs: None, status: String::new() }
    }

    pub fn show<G: GameScreen>(
        &mut self,
        form: &mut dyn Form,
        shell: &mut Shell,
        plan: &Plan,
        preview: Option<&Preview>,
    ) {
        let camera = preview.is_some();
        shell.class.brief(&mut self.lineup);
        form.columns(0.5, &mut |form, column| {
            if column == 0 {
                form.card(|form| self.show_players(form, shell, plan));
            } else if let Some(preview) = preview {
                form.card(|form| {
                    preview.show(form, shell, Image::Live, Overlay::default());
                    form.text(Text::Hint, &shell.text("wave-how"));
                    let names = Vec::from_iter(self.names(shell).into_iter().enumerate());
                    form.options(&shell.text("listener"), &mut self.lineup.listener, &names);
                });
            }
            if column == usize::from(!camera) {
                form.card(|form| {
                    form.text(Text::Heading, &shell.text("variants"));
                    G::show_house_rules(form, shell, &mut self.lineup, camera);
                });
            }
        });
        self.show_needs(form, shell);
    }

    /// A player with no name yet goes by their number.
    fn name(&self, shell: &Shell, index: usize) -> String {
        let typed = self.lineup.players.get(index).map(|player| player.name.trim()).filter(|name| !name.is_empty());
        typed.map_or_else(|| shell.fill("player-number", &[("number", (index + 1).into())]), str::to_owned)
    }

    fn names(&self, shell: &Shell) -> Vec<String> {
        (0..self.lineup.players.len()).map(|index| self.name(shell, index)).collect()
    }

    fn avatars(&self, shell: &Shell) -> Vec<Avatar> {
        shell.class.avatars(self.lineup.players.iter().map(|player| player.name.as_str()))
    }

    fn show_players(&mut self, form: &mut dyn Form, shell: &mut Shell, plan: &Plan) {
        form.text(Text::Heading, &shell.text("who-plays"));
        let (mut removed, game) = (None, plan.game());
        for (index, avatar) in self.avatars(shell).into_iter().enumerate() {
            let (name, face) = (self.name(shell, index), &Icon::Face(avatar, Mood::Calm));
            let removable = self.lineup.players.len() > 2;
            let player = &mut self.lineup.players[index];
            form.row(|form| {
                let tile = Tile { label: "", name: &shell.about("needs-of", &name), ..Tile::new(face, "") };
                if form.tile(tile, 44.0, 44.0) {
                    self.asking_needs = Some(index);
                    shell.say(&format!("{name}. {}", avatar.worded(&shell.words)));
                }
                let label = shell.fill("name-of-player", &[("number", (index + 1).into())]);
                let was_in_class = shell.class.called(&player.name).is_some();
                if form.line(&mut player.name, &label) {
                    // Whoever takes a place does not take over how the last name in it was said, or a classmate's needs.
                    let kept = if was_in_class { Needs::default() } else { player.needs.clone() };
                    player.needs = Needs { said_as: None, recording: None, ..kept };
                }
                if removable && form.named_button("×", &shell.about("remove-player", &name)) {
                    removed = Some(index);
                }
            });
            let summary = needs::summary(shell, &player.needs);
            if !summary.is_empty() {
                form.text(Text::Hint, &summary);
            }
        }
        if let Some(index) = removed {
            self.lineup.remove(index);
        }
        form.text(Text::Hint, &shell.text("needs-how"));
        form.row(|form| {
            if self.lineup.players.len() < shell.most_players(game) && form.button(&shell.text("add-player")) {
                add_player(&mut self.lineup);
            }
            if form.primary(&shell.text("start-match")) {
                self.start(shell, plan.clone());
            }
            if form.button(&shell.text("learn-to-play")) {
                self.start(shell, plan.clone().after_practice());
            }
            if !shell.class.children.is_empty() && form.button(&shell.text("class-pick")) {
                shell.go(Destination::Class(Tab::Picking, Some(game)));
            }
        });
        if !self.status.is_empty() {
            form.text(Text::Status, &self.status);
        }
    }

    /// A child of the class keeps what is chosen here, and whoever chooses an animal joins it.
    fn show_needs(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(index) = self.asking_needs else { return };
        let (name, own) = (self.name(shell, index), self.avatars(shell)[index]);
        let (player, mut chosen) = (&mut self.lineup.players[index], None);
        let closed = form.dialog(shell, "child-card", &mut |form, shell| {
            form.text(Text::Heading, &name);
            form.columns(0.5, &mut |form, column| match column {
                0 => needs::show(form, shell, &mut player.needs),
                _ if player.name.trim().is_empty() => form.text(Text::Hint, &shell.text("animal-needs-name")),
                _ => {
                    chosen = looks::choose_face(form, shell, own);
                    match shell.class.called(&name) {
                        Some(child) => looks::show_stickers(form, shell, child),
                        None => form.text(Text::Hint, &shell.text("animal-for-stickers")),
                    }
                }
            });
        });
        if chosen.is_some() && shell.class.called(&name).is_none() {
            shell.edit(Edit::Add { newcomers: vec![Newcomer { name: name.clone(), say_as: String::new() }] });
        }
        if let Some(child) = shell.class.called(&name).cloned() {
            if child.needs != player.needs {
                shell.edit(Edit::SetNeeds { child: child.id, needs: player.needs.clone() });
            }
            chosen.map(|avatar| shell.edit(Edit::SetAvatar { child: child.id, avatar }));
        }
        self.asking_needs.take_if(|_| closed);
    }

    fn start(&mut self, shell: &mut Shell, plan: Plan) {
        let mut lineup = self.lineup.clone();
        lineup.players.iter_mut().enumerate().for_each(|(index, player)| player.name = self.name(shell, index));
        if let Err(error) = (shell.game(plan.game()).listing.check)(&lineup) {
            self.status = shell.explain(&error);
            return shell.say(&self.status);
        }
        // A child who is seated by name is here after all.
        for player in &lineup.players {
            if let Some(child) = shell.class.called(&player.name).filter(|child| child.away) {
                shell.edit(Edit::SetAway { child: child.id, away: false });
            }
        }
        shell.settings.set_lineup(plan.game(), lineup);
        shell.go(Destination::Play(plan));
    }
}
