//! Names, seats and house rules.

use egui::Ui;

use super::{Bench, Page, Step};
use crate::class::{Edit, most_players};
use crate::engine::journal::Needs;
use crate::games::{self, with_game};
use crate::rules::GameKind;
use crate::seat::Seat;
use crate::settings::{Lineup, Regular};
use crate::ui::art::{Icon, Mood};
use crate::ui::classroom::Tab;
use crate::ui::form::{Form, Text};
use crate::ui::picture::Marker;
use crate::ui::play::Plan;
use crate::ui::preview::Preview;
use crate::ui::widgets::Tile;
use crate::ui::{Destination, GameScreen, Shell, needs};

/// Shows the camera's picture, with each seat's face and name on it.
pub type SeatsPicture<'a> = dyn FnMut(&mut dyn Form, &Shell, &[(Seat, Icon, String)]) + 'a;

pub struct PlayersPage {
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
pub fn first_lineup(shell: &Shell, game: GameKind) -> Lineup {
    let mut lineup = shell.lineup(game);
    let mut families = games::ALL.into_iter().map(|other| shell.lineup(other).players);
    if lineup.players.is_empty()
        && let Some(family) = families.find(|players| !players.is_empty())
    {
        let level =
            |player: Regular| Regular { head_start: 0, needs: Needs { head_start: 0, ..player.needs }, ..player };
        lineup.players = family.into_iter().take(most_players(game)).map(level).collect();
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

impl PlayersPage {
    pub fn new(shell: &Shell, lineup: Lineup) -> Self {
        shell.say(&shell.text("who-plays"));
        Self { lineup, seating: None, seated: Vec::new(), asking_needs: None, status: String::new() }
    }

    #[cfg(target_family = "wasm")]
    pub fn awaits_a_wave(&self) -> bool {
        self.seating.is_some()
    }

    /// `waving` has the seats from which a hand is waving, if there is a camera.
    pub fn show(
        &mut self,
        form: &mut dyn Form,
        shell: &mut Shell,
        plan: &Plan,
        waving: Option<&[Seat]>,
        picture: &mut SeatsPicture,
    ) {
        let camera = waving.is_some();
        self.follow_waves(shell, waving.unwrap_or_default());
        shell.class.brief(&mut self.lineup);
        form.columns(&mut |form, column| {
            if column == 0 {
                form.card(|form| self.show_players(form, shell, plan, camera));
            } else if camera {
                let all = self.lineup.players.iter().zip(self.faces(shell)).zip(self.names(shell));
                let seated: Vec<_> = all.map(|((player, face), name)| (player.seat, face, name)).collect();
                form.card(|form| {
                    picture(form, shell, &seated);
                    self.show_seats(form, shell);
                });
            }
            if column == usize::from(!camera) {
                form.card(|form| self.show_rules(form, shell, plan.game(), camera));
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
                if form.field(&mut player.name, &label, false) {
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
            if self.lineup.players.len() < most_players(game) && form.button(&shell.text("add-player")) {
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
        if let Err(error) = lineup.check(plan.game()) {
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

    fn show_rules(&mut self, form: &mut dyn Form, shell: &Shell, game: GameKind, camera: bool) {
        form.text(Text::Heading, &shell.text("variants"));
        with_game!(game, G => G::show_house_rules(form, shell, &mut self.lineup, camera));
    }
}

impl Page for PlayersPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        let waving = bench.preview.as_ref().map(Preview::waving);
        PlayersPage::show(self, ui, shell, &bench.plan, waving.as_deref(), &mut |form, shell, seated| {
            let (Some(ui), Some(preview)) = (form.window(), &mut bench.preview) else { return };
            if let Some(placed) = preview.show(ui, shell, ui.available_width()) {
                let glimpse = preview.glimpse();
                placed.marks(&glimpse.hands, &glimpse.marks, shell, &[]);
                seated.iter().for_each(|(seat, face, name)| placed.seat(*seat, face, name));
            }
        });
        bench.lineup.clone_from(&self.lineup);
        None
    }
}
