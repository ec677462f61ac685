//! Names, seats and house rules.

use egui::Ui;

use super::{Bench, Page, Step};
use crate::games::{self, with_game};
use crate::rules::GameKind;
use crate::seat::Seat;
use crate::settings::{Lineup, Regular, Settings};
use crate::ui::art::Icon;
use crate::ui::play::Plan;
use crate::ui::{Destination, GameScreen, Shell, widgets};

pub struct PlayersPage {
    lineup: Lineup,
    /// The player whose wave is awaited.
    seating: Option<usize>,
    /// Who has taken a seat by waving, and so keeps it from a later wave.
    seated: Vec<Seat>,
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

pub fn seat_stepper(ui: &mut Ui, shell: &Shell, whose: &str, seat: &mut Seat) {
    let value = shell.fill("o-clock", &[("hour", seat.hour().into())]);
    let step = widgets::stepper(ui, shell, &shell.about("seat-of", whose), &value);
    *seat = Seat::all().nth((i32::from(seat.hour()) - 1 + step).rem_euclid(12) as usize).unwrap_or(*seat);
}

/// Whoever played this game last, or else another, and at least two.
pub(super) fn first_lineup(settings: &Settings, game: GameKind) -> Lineup {
    let mut lineup = settings.lineup(game);
    let mut families = games::ALL.into_iter().map(|other| settings.lineup(other).players);
    if lineup.players.is_empty()
        && let Some(family) = families.find(|players| !players.is_empty())
    {
        let level = |player| Regular { head_start: 0, ..player };
        lineup.players = family.into_iter().take(most_players(game)).map(level).collect();
    }
    while lineup.players.len() < 2 {
        add_player(&mut lineup);
    }
    lineup
}

fn add_player(lineup: &mut Lineup) {
    let taken: Vec<_> = lineup.players.iter().map(|player| player.seat).collect();
    lineup.players.push(Regular { name: String::new(), seat: free_seat(&taken), head_start: 0 });
}

impl PlayersPage {
    pub fn new(shell: &Shell, lineup: Lineup) -> Self {
        shell.say(&shell.text("who-plays"));
        Self { lineup, seating: None, seated: Vec::new(), status: String::new() }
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

    fn show_players(&mut self, ui: &mut Ui, shell: &mut Shell, game: GameKind, camera: bool) {
        widgets::subheading(ui, &shell.text("who-plays"));
        let mut removed = None;
        for index in 0..self.lineup.players.len() {
            let name = self.name(shell, index);
            let removable = self.lineup.players.len() > 2;
            let player = &mut self.lineup.players[index];
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                widgets::icon(ui, &Icon::Player(index), 40.0);
                let label = shell.fill("name-of-player", &[("number", (index + 1).into())]);
                widgets::field(ui, &mut player.name, &label, if camera { 200.0 } else { 300.0 }, false);
                if camera
                    && widgets::named_button(ui, &shell.text("wave"), &shell.about("wave-to-sit", &name)).clicked()
                {
                    (self.seating, self.status) = (Some(index), shell.about("wave-now", &name));
                    shell.say(&self.status);
                }
                if removable && widgets::named_button(ui, "×", &shell.about("remove-player", &name)).clicked() {
                    removed = Some(index);
                }
            });
        }
        if let Some(index) = removed {
            self.lineup.remove(index);
            self.seating = None;
        }
        ui.horizontal_wrapped(|ui| {
            if widgets::button_if(ui, self.lineup.players.len() < most_players(game), &shell.text("add-player"))
                .clicked()
            {
                add_player(&mut self.lineup);
            }
            if widgets::primary(ui, true, &shell.text("start-match")).clicked() {
                self.start(shell, game);
            }
        });
        if !self.status.is_empty() {
            widgets::live(&widgets::subheading(ui, &self.status));
        }
    }

    fn start(&mut self, shell: &mut Shell, game: GameKind) {
        let mut lineup = self.lineup.clone();
        lineup.players.iter_mut().enumerate().for_each(|(index, player)| player.name = self.name(shell, index));
        if let Err(error) = lineup.check(game) {
            self.status = shell.explain(&error);
            return shell.say(&self.status);
        }
        shell.settings.set_lineup(game, lineup);
        shell.go(Destination::Play(Plan::fresh(game)));
    }

    fn show_seats(&mut self, ui: &mut Ui, shell: &Shell) {
        let names = self.names(shell);
        widgets::subheading(ui, &shell.text("seats"));
        for (index, player) in self.lineup.players.iter_mut().enumerate() {
            ui.horizontal_wrapped(|ui| {
                widgets::icon(ui, &Icon::Player(index), 40.0);
                seat_stepper(ui, shell, &names[index], &mut player.seat);
            });
        }
        widgets::options(ui, &shell.text("listener"), &mut self.lineup.listener, names.into_iter().enumerate());
    }

    fn show_rules(&mut self, ui: &mut Ui, shell: &Shell, game: GameKind, camera: bool) {
        widgets::subheading(ui, &shell.text("variants"));
        let names = self.names(shell);
        with_game!(game, G => G::show_house_rules(ui, shell, &mut self.lineup, &names, camera));
    }
}

fn most_players(game: GameKind) -> usize {
    with_game!(game, G => G::MOST_PLAYERS)
}

impl Page for PlayersPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        let (game, camera) = (bench.game, bench.preview.is_some());
        bench.preview.iter().for_each(|preview| self.follow_waves(shell, &preview.waving()));
        widgets::two_columns(ui, 0.5, |ui, column| {
            if column == 0 {
                widgets::card(ui, |ui| self.show_players(ui, shell, game, camera));
            } else if let Some(preview) = &mut bench.preview {
                widgets::card(ui, |ui| {
                    if let Some(placed) = preview.show(ui, shell, ui.available_width()) {
                        let glimpse = preview.glimpse();
                        placed.marks(&glimpse.hands, &glimpse.marks, shell, &[]);
                        for (index, player) in self.lineup.players.iter().enumerate() {
                            placed.seat(player.seat, index, &self.name(shell, index));
                        }
                    }
                    self.show_seats(ui, shell);
                });
            }
            if column == usize::from(!camera) {
                widgets::card(ui, |ui| self.show_rules(ui, shell, game, camera));
            }
        });
        bench.lineup.clone_from(&self.lineup);
        None
    }
}
