//! Who can be picked to play alone.

use base::GameId;
use base::names::same_name;
use engine::journal::Needs;
use household::class::{Animal, Avatar, Hat};

use crate::{Shell, capitalised};

/// Enough to choose from, and few enough to leave the levels in sight.
const GUESTS: usize = 4;

#[derive(Clone)]
pub(super) struct Face {
    pub name: String,
    pub avatar: Avatar,
    pub needs: Needs,
}

/// The class, whoever played last, and a few animals for a child who cannot type a name. None of those joins the
/// class, where they would be drawn into its groups.
pub(super) fn faces(shell: &Shell, game: GameId) -> Vec<Face> {
    let here = shell.class.children.iter().filter(|child| !child.away);
    let mut known: Vec<_> = here.map(|child| (child.name.clone(), child.needs.clone())).collect();
    let games = [game].into_iter().chain(shell.listed.iter().map(|other| other.id));
    for player in games.flat_map(|game| shell.lineup(game).players) {
        let name = player.name.trim();
        if !name.is_empty() && known.iter().all(|(other, _)| !same_name(other, name)) {
            known.push((name.to_owned(), player.needs));
        }
    }
    let avatars = shell.class.avatars(known.iter().map(|(name, _)| name.as_str()));
    let mut faces: Vec<_> =
        known.into_iter().zip(avatars).map(|((name, needs), avatar)| Face { name, avatar, needs }).collect();
    let is_free =
        |guest: &Face| faces.iter().all(|face| face.avatar != guest.avatar && !same_name(&face.name, &guest.name));
    let guests: Vec<_> = Animal::ALL.iter().map(|&animal| guest(shell, animal)).filter(is_free).take(GUESTS).collect();
    faces.extend(guests);
    faces
}

fn guest(shell: &Shell, animal: Animal) -> Face {
    let name = capitalised(&shell.text(animal.word_id()));
    Face { name, avatar: Avatar { animal, hat: Hat::Bare }, needs: Needs::default() }
}

/// The face by which this child was picked.
pub fn avatar_of(shell: &Shell, game: GameId, name: &str) -> Option<Avatar> {
    let guests = Animal::ALL.iter().map(|&animal| guest(shell, animal));
    faces(shell, game).into_iter().chain(guests).find(|face| same_name(&face.name, name)).map(|face| face.avatar)
}
