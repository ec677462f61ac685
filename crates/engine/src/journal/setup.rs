//! Who plays what, fixed when a match starts.

use anyhow::{Context, Result, ensure};
use base::fault::Fault;
use base::names::same_name;
use base::seat::Seat;
use serde::{Deserialize, Serialize, Serializer};

use super::needs::is_default;
use super::{Needs, Rules};

const MAX_NAME_CHARS: usize = 40;
const BETWEEN_PLAYERS: [char; 5] = [';', '/', '|', '+', '&'];
const HOW_TO_WRITE: &str =
    "write each player as a name and a clock position from 1 to 12, such as Ana@6, or give only names";

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct Setup<G: Rules> {
    /// The game's `NAME`.
    pub game: String,
    /// In turn order.
    pub players: Vec<Entrant>,
    #[serde(flatten, serialize_with = "write_variant::<G, _>")]
    pub variant: G::Variant,
    /// For the referee's own calls.
    pub seed: u64,
    /// The length of the recording that is refereed, by which a resumed match knows it again.
    pub recording_ms: Option<u64>,
}

fn write_variant<G: Rules, S: Serializer>(variant: &G::Variant, fields: S) -> Result<S::Ok, S::Error> {
    G::header_fields(variant).serialize(fields)
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entrant {
    pub name: String,
    pub seat: Seat,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Needs,
}

impl<G: Rules> Setup<G> {
    /// The plain game, with no variant or house rule.
    pub fn new(players: Vec<Entrant>) -> Self {
        Self {
            game: G::NAME.to_owned(),
            players,
            variant: G::Variant::default(),
            seed: rand::random::<u32>().into(),
            recording_ms: None,
        }
    }

    /// Whether a match can start like this.
    pub fn check(&self) -> Result<()> {
        G::start(self.players.len(), &self.variant)?;
        self.players.iter().enumerate().try_for_each(|(index, player)| player.check_beside(&self.players[..index]))?;
        let is_ahead = self.players.iter().any(|player| player.needs.head_start > 0);
        ensure!(self.alone().is_none() || !is_ahead, "there is no head start in playing alone: choose an easier level");
        self.start().map(drop)
    }

    /// The same for names that have just been typed. A stored match may hold two spellings of one.
    pub fn check_new(&self) -> Result<()> {
        self.check()?;
        self.players.iter().enumerate().try_for_each(|(index, player)| player.check_new_beside(&self.players[..index]))
    }

    /// The game before its first call.
    pub(super) fn start(&self) -> Result<G> {
        G::start(self.players.len(), &self.variant)?.provide_for(&self.players, self.seed)
    }

    /// Only what makes this the match that it is, by which a journal is known again.
    pub(super) fn essence(&self) -> Self {
        let plain = |player: &Entrant| Entrant { needs: player.needs.in_the_rules(), ..player.clone() };
        Self { players: self.players.iter().map(plain).collect(), seed: 0, recording_ms: None, ..self.clone() }
    }

    pub fn player_called(&self, name: &str) -> Result<usize> {
        let found = self.players.iter().position(|player| same_name(&player.name, name));
        found.with_context(|| format!("nobody is called {name}: use a name from --players"))
    }
}

impl Entrant {
    pub fn new(name: impl Into<String>, seat: Seat) -> Self {
        Self { name: name.into(), seat, needs: Needs::default() }
    }

    /// Whether this player can sit down with those who are at the table.
    fn check_beside(&self, others: &[Self]) -> Result<()> {
        let (name, seat) = (&self.name, self.seat);
        ensure!(!name.trim().is_empty(), Fault::NoName { seat });
        ensure!(
            name.chars().count() <= MAX_NAME_CHARS && !name.chars().any(char::is_control),
            Fault::LongName { seat, most: MAX_NAME_CHARS }
        );
        for other in others {
            ensure!(other.seat != seat, Fault::SameSeat { one: other.name.clone(), other: name.clone(), seat });
            ensure!(other.name.to_lowercase() != name.trim().to_lowercase(), Fault::SameName { name: name.clone() });
        }
        self.needs.check(name)
    }

    pub(super) fn check_new_beside(&self, others: &[Self]) -> Result<()> {
        self.check_beside(others)?;
        let is_taken = others.iter().any(|other| same_name(&other.name, &self.name));
        ensure!(!is_taken, Fault::SameName { name: self.name.clone() });
        Ok(())
    }
}

impl std::str::FromStr for Entrant {
    type Err = anyhow::Error;

    /// Reads `Ana@6`.
    fn from_str(text: &str) -> Result<Self> {
        let (name, hour) = text.split_once('@').context(HOW_TO_WRITE)?;
        let seat = hour.trim().parse::<u8>().ok().and_then(|hour| Seat::try_from(hour).ok()).context(HOW_TO_WRITE)?;
        Ok(Self::new(name.trim(), seat))
    }
}

/// Players as someone lists them with no seats, such as `Ana, Ben and Mary Lou`.
#[derive(Debug, Clone)]
pub struct Names(pub Vec<String>);

impl std::str::FromStr for Names {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.split(|sign| sign == ',' || BETWEEN_PLAYERS.contains(&sign));
        let names = parts.flat_map(|part| part.split(" and ")).flat_map(|part| part.split(" et ")).map(str::trim);
        let names: Vec<String> = names.filter(|name| !name.is_empty()).map(str::to_owned).collect();
        // `Ana:6` and `Ana6` are slips for `Ana@6`, and `Player 6` is none.
        let is_a_slip = |name: &String| {
            let unnumbered = name.trim_end_matches(|sign: char| sign.is_ascii_digit());
            name.contains('@') || (unnumbered != name && !unnumbered.ends_with(' '))
        };
        ensure!(!names.iter().any(is_a_slip), HOW_TO_WRITE);
        Ok(Self(names))
    }
}

/// Players as someone lists them, such as `Ana@9 Ben@3, and Mary Lou@6`.
#[derive(Debug, Clone)]
pub struct Party(pub Vec<Entrant>);

impl std::str::FromStr for Party {
    type Err = anyhow::Error;

    /// A name may hold spaces, so it is the seat that ends a player.
    fn from_str(text: &str) -> Result<Self> {
        let is_gap = |sign: char| sign.is_whitespace() || BETWEEN_PLAYERS.contains(&sign);
        let mut players = Vec::new();
        for mut rest in text.split(',').map(str::trim) {
            while !rest.is_empty() {
                let from_seat = rest.split_once('@').context(HOW_TO_WRITE)?.1.trim_start();
                let (player, after) =
                    rest.split_at(rest.len() - from_seat.trim_start_matches(|sign| !is_gap(sign)).len());
                let unjoined = ["and ", "et "].into_iter().find_map(|word| player.strip_prefix(word));
                players.push(unjoined.unwrap_or(player).parse()?);
                rest = after.trim_start_matches(is_gap);
            }
        }
        Ok(Self(players))
    }
}
