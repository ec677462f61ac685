//! The menu's part about the players: leaving, joining and changing seats.

use base::names::same_name;
use base::seat::Seat;
use engine::journal::{Alone, Entrant};
use engine::session::Command;

use super::{Cast, Match};
use crate::art::{Icon, Mood};
use crate::form::{Form, Text, Tile};
use crate::{GameScreen, Shell};

/// The seat farthest from those that are taken.
pub fn free_seat(taken: &[Seat]) -> Seat {
    let room = |seat: &Seat| {
        taken.iter().map(|other| (seat.direction().distance(other.direction()) * 100.0).round() as u32).min()
    };
    let from_the_bottom = || Seat::all().skip(5).chain(Seat::all().take(5));
    let most = from_the_bottom().filter_map(|seat| room(&seat)).max();
    from_the_bottom().find(|seat| room(seat) == most).expect("some seat has the most room")
}

fn seat_stepper(form: &mut dyn Form, shell: &Shell, whose: &str, seat: &mut Seat, taken: &[Seat]) {
    let value = shell.fill("o-clock", &[("hour", seat.hour().into())]);
    let step = form.stepper(shell, &shell.about("seat-of", whose), &value);
    let mut onward = (1..12)
        .filter_map(|steps| Seat::all().nth((i32::from(seat.hour()) - 1 + steps * step).rem_euclid(12) as usize));
    *seat = onward.find(|next| !taken.contains(next)).unwrap_or(*seat);
}

impl<G: GameScreen> Match<G> {
    /// Nobody joins or leaves, and a referee who plays moves with the child.
    fn seating_alone(&self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>) -> bool {
        let waves = self.is_watching && form.button(&shell.about("wave-again", cast.name(Alone::CHILD)));
        waves.then(|| self.send(Command::Sit { player: Alone::CHILD, seat: None })).is_some()
    }

    /// Returns whether the menu is done with.
    pub(super) fn seating(
        &mut self,
        form: &mut dyn Form,
        shell: &Shell,
        cast: &Cast<G>,
        newcomer: &mut Entrant,
    ) -> bool {
        if cast.board.alone.is_some() {
            return self.seating_alone(form, shell, cast);
        }
        let mut command = None;
        form.text(Text::Heading, &shell.text("step-players"));
        form.buttons(|form| {
            for (number, player) in cast.present() {
                if form.button(&shell.about("leave-match", &player.name)) {
                    command = Some(Command::Leave(number));
                }
            }
        });
        let is_playing = |name: &str| cast.present().any(|(_, player)| same_name(&player.name, name));
        form.row(|form| {
            for child in shell.class.children.iter().filter(|child| !child.away && !is_playing(&child.name)) {
                let (face, name) = (Icon::Face(child.avatar, Mood::Calm), shell.about("join-as", &child.name));
                if form.tile(Tile { name: &name, ..Tile::new(&face, &child.name) }, 88.0, 88.0) {
                    let (name, needs) = (child.name.clone(), child.needs.clone());
                    command = Some(Command::Join(Entrant { name, seat: newcomer.seat, needs }));
                }
            }
        });
        form.row(|form| {
            form.line(&mut newcomer.name, &shell.text("newcomer-name"));
            if form.button(&shell.text("join-match")) {
                let needs = shell.class.called(&newcomer.name).map(|child| child.needs.clone()).unwrap_or_default();
                command =
                    Some(Command::Join(Entrant { name: newcomer.name.trim().to_owned(), seat: newcomer.seat, needs }));
            }
        });
        if self.is_watching {
            let taken: Vec<_> = cast.present().map(|(_, player)| player.seat).collect();
            form.row(|form| seat_stepper(form, shell, &shell.text("newcomer-name"), &mut newcomer.seat, &taken));
            for (player, state) in cast.present() {
                form.row(|form| {
                    let mut seat = state.seat;
                    form.icon(&cast.face(player), 40.0);
                    seat_stepper(form, shell, &state.name, &mut seat, &taken);
                    if seat != state.seat {
                        self.send(Command::Sit { player, seat: Some(seat) });
                    }
                    if form.button(&shell.about("wave-again", &state.name)) {
                        command = Some(Command::Sit { player, seat: None });
                    }
                });
            }
            let mut listener = cast.board.narration.listener;
            let names: Vec<_> = cast.present().map(|(number, player)| (number, player.name.clone())).collect();
            form.options(&shell.text("listener"), &mut listener, &names);
            if listener != cast.board.narration.listener {
                self.send(Command::Narrate(shell.narration(listener)));
            }
        }
        command.map(|command| self.send(command)).is_some()
    }
}
