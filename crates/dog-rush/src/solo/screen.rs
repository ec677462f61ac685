//! Playing against the clock on the screens.

use engine::journal::{Alone, in_tenths};
use engine::session::Command;
use rules::Dog;
use screens::Shell;
use screens::alone::{Solo, Stopwatch};
use screens::art::Drawing;
use screens::art::pen::Pen;
use screens::play::{Cast, Progress, Tableau};
use screens::prompt::{Offer, Prompt};

use crate::DogRush;
use crate::screen::art::Art;

pub const SOLO: Solo<DogRush> =
    Solo { levels: super::LEVELS, variant: super::variant, picture: |leads| Pack(leads).into(), restage };

/// The dogs of a level, which are the ones to take out of the box.
#[derive(Debug)]
struct Pack(u8);

impl Drawing for Pack {
    fn draw(&self, pen: Pen) {
        let dogs = &Dog::ALL[..usize::from(self.0).min(Dog::ALL.len())];
        let rows = dogs.len().div_ceil(2) as f32;
        for (row, pair) in dogs.chunks(2).enumerate() {
            for (column, &dog) in pair.iter().enumerate() {
                let across = column as f32 - (pair.len() - 1) as f32 / 2.0;
                let (down, size) = (row as f32 - (rows - 1.0) / 2.0, 100.0 / rows);
                Art::Dog(dog).draw(pen.inset(50.0 + across * (size + 2.0).min(50.0), 50.0 + down * size, size));
            }
        }
    }
}

fn restage(tableau: &mut Tableau, shell: &Shell, cast: &Cast<DogRush>) {
    let (board, drop) = (cast.board, shell.about("clock-drop", cast.name(Alone::CHILD)));
    let clock_s = board.alone.as_ref().and_then(|alone| alone.clock_s);
    if board.called.is_some() {
        tableau.figures.push((Stopwatch.into(), None));
    } else if board.calls.is_empty() {
        tableau.figures.push((Pack(board.variant.dogs.len() as u8).into(), None));
        tableau.headline = drop;
    } else {
        let so_far = clock_s.map(|seconds| shell.fill("clock-so-far", &in_tenths(seconds)));
        tableau.detail = so_far.into_iter().chain([drop]).collect::<Vec<_>>().join(" ");
    }
}

/// With no camera to see the drop, the child starts each round. The referee picks the dog.
pub fn start_prompt(shell: &Shell) -> Prompt<Progress<DogRush>> {
    let go = Offer {
        icon: Stopwatch.into(),
        label: shell.text("clock-start"),
        action: Progress::Send(Command::CallAnyGoal),
    };
    Prompt { text: shell.text("clock-ready"), offers: vec![go] }
}
