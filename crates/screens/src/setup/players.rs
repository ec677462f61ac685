//! Names, seats and house rules.

use base::GameId;
use base::seat::Seat;
use engine::journal::Needs;
use household::class::Edit;
use household::settings::{Lineup, Regular};

use crate::art::{Icon, Mood};
use crate::classroom::Tab;
use crate::form::{Form, Text, Tile};
use crate::picture::{Image, Overlay};
use crate::play::Plan;
use crate::preview::Preview;
use crate::{Destination, GameScreen, Shell, needs};

pub struct Players {
    lineup: Lineup,
    /// The player whose wave is awaited.
    seating: Option<usize>,
    /// Who has taken a seat by waving, and so keeps it from a later wave.
    seated: Vec<Seat>,
    asking_needs: Option<usize>,
    status: String,
}

/// The seat farthest from those that are taken.
pub fn free_seat(taken: &[Seat]) -> Seat {
    let room = |seat: &Seat| {
        taken.iter().map(|other| (seat.direction().distance(other.direction()) * 100.0).round() as u32).min()
    };
    let from_the_bottom = || Seat::all().skip(5).chain(Seat::all().take(5));
    let most = from_the_bottom().filter_map(|seat| room(&seat)).max();
    from_the_bottom().find(|seat| room(seat) == most).expect("some seat has the most room")
}

pub fn seat_stepper(form: &mut dyn Form, shell: &Shell, whose: &str, seat: &mut Seat) {
    let value = shell.fill("o-clock", &[("hour", seat.hour().into())]);
    let step = form.stepper(shell, &shell.about("seat-of", whose), &value);
    *seat = Seat::all().nth((i32::from(seat.hour()) - 1 + step).rem_euclid(12) as usize).unwrap_or(*seat);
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
    let taken: Vec<_> = lineup.players.iter().map(|player| player.seat).collect();
    lineup.players.push(Regular {
        name: String::new(),
        seat: free_seat(&taken),
        head_start: 0,
        needs: Needs::default(),
    });
    // Seats that nobody has chosen stay spread round the table in turn order.
    if Seat::clockwise(taken.len()).eq(taken) {
        let seats = Seat::clockwise(lineup.players.len());
        lineup.players.iter_mut().zip(seats).for_each(|(player, seat)| player.seat = seat);
    }
}

impl Players {
    pub fn new(shell: &Shell, game: GameId) -> Self {
        Self {
            lineup: first_lineup(shell, game),
            seating: None,
            seated: Vec::new(),
            asking_needs: None,
            status: String::new(),
        }
    }

    pub fn awaits_a_wave(&self) -> bool {
        self.seating.is_some()
    }

    pub fn show<G: GameScreen>(
        &mut self,
        form: &mut dyn Form,
        shell: &mut Shell,
        plan: &Plan,
        preview: Option<&Preview>,
    ) {
        let (camera, glimpse) = (preview.is_some(), preview.map(Preview::glimpse).unwrap_or_default());
        self.follow_waves(shell, &glimpse.waving);
        shell.class.brief(&mut self.lineup);
        form.columns(0.5, &mut |form, column| {
            if column == 0 {
                form.card(|form| self.show_players(form, shell, plan, camera));
            } else if let Some(preview) = preview {
                let all = self.lineup.players.iter().zip(self.faces(shell)).zip(self.names(shell));
                let seats = all.map(|((player, face), name)| (player.seat, face, name)).collect();
                let mut overlay = Overlay { seats, ..Overlay::default() };
                overlay.mark(&glimpse.hands, &[], shell, &[]);
                form.card(|form| {
                    preview.show(form, shell, Image::Live, overlay.clone());
                    self.show_seats(form, shell);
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

    fn follow_waves(&mut self, shell: &Shell, waving: &[Seat]) {
        let Some(index) = self.seating else { return };
        let players = &mut self.lineup.players;
        let is_kept = |seat: Seat| self.seated.contains(&seat) && seat != players[index].seat;
        let Some(&seat) = waving.iter().find(|&&seat| !is_kept(seat)) else { return };
        let old = players[index].seat;
        players.iter_mut().filter(|other| other.seat == seat).for_each(|other| other.seat = old);
        players[index].seat = seat;
        self.seated.retain(|&kept| kept != old);
        self.seated.push(seat);
        self.seating = None;
        self.status = shell.fill("seated", &[("player", self.name(shell, index).into()), ("hour", seat.hour().into())]);
        shell.say(&self.status);
    }

    fn faces(&self, shell: &Shell) -> Vec<Icon> {
        let avatars = shell.class.avatars(self.lineup.players.iter().map(|player| player.name.as_str()));
        avatars.into_iter().map(|avatar| Icon::Face(avatar, Mood::Calm)).collect()
    }

    fn show_players(&mut self, form: &mut dyn Form, shell: &mut Shell, plan: &Plan, camera: bool) {
        form.text(Text::Heading, &shell.text("who-plays"));
        let (mut removed, game) = (None, plan.game());
        for (index, face) in self.faces(shell).iter().enumerate() {
            let name = self.name(shell, index);
            let removable = self.lineup.players.len() > 2;
            let player = &mut self.lineup.players[index];
            form.row(|form| {
                let tile = Tile { label: "", name: &shell.about("needs-of", &name), ..Tile::new(face, "") };
                if form.tile(tile, 44.0, 44.0) {
                    self.asking_needs = Some(index);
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
                if camera && form.named_button(&shell.text("wave"), &shell.about("wave-to-sit", &name)) {
                    (self.seating, self.status) = (Some(index), shell.about("wave-now", &name));
                    shell.say(&self.status);
                }
            });
            let summary = needs::summary(shell, &player.needs);
            if !summary.is_empty() {
                form.text(Text::Hint, &summary);
            }
        }
        if let Some(index) = removed {
            self.lineup.remove(index);
            self.seating = None;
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

    /// A child of the class keeps what is chosen here.
    fn show_needs(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(index) = self.asking_needs else { return };
        let (name, player) = (self.name(shell, index), &mut self.lineup.players[index]);
        let closed = form.dialog(shell, "child-needs", &mut |form, shell| {
            form.text(Text::Heading, &name);
            needs::show(form, shell, &mut player.needs);
        });
        if let Some(child) = shell.class.called(&name).filter(|child| child.needs != player.needs) {
            shell.edit(Edit::SetNeeds { child: child.id, needs: player.needs.clone() });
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

    fn show_seats(&mut self, form: &mut dyn Form, shell: &Shell) {
        let (names, faces) = (self.names(shell), self.faces(shell));
        form.text(Text::Heading, &shell.text("seats"));
        for (index, player) in self.lineup.players.iter_mut().enumerate() {
            form.row(|form| {
                form.icon(&faces[index], 40.0);
                seat_stepper(form, shell, &names[index], &mut player.seat);
            });
        }
        form.options(
            &shell.text("listener"),
            &mut self.lineup.listener,
            &Vec::from_iter(names.into_iter().enumerate()),
        );
    }
}
