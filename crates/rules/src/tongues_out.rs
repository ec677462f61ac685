//! Tongues Out!: roll two colours, then find the pugs whose tongues match them.

use super::{Color, Illegal, Player, Roster};

/// The pugs in the box.
pub const PUGS: u8 = 12;
/// The pugs that win the game at once.
pub const PUGS_TO_WIN: u8 = 6;
/// The most players that the game takes.
pub const MAX_PLAYERS: usize = 4;

/// Where a pug stands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    Middle,
    Parklet(Player),
}

/// Something that happens at the table.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// The next player's roll ends an unfinished turn. A player may also roll afresh before
    /// their first attempt, as they must when a die is cocked.
    Roll { player: Player, dice: [Color; 2] },
    /// One squeeze. `pug` is any number that tells this pug from the others, if one is known.
    Reveal { player: Player, color: Color, from: Place, pug: Option<u32> },
    /// Puts the score in step with the table: the player won this pug with a match that went unseen.
    Keep { player: Player, from: Place },
    /// Puts the turn in step with the table: this player rolls next.
    HandTurn(Player),
    /// House rule: a player joins late with no pug, last in the turn order.
    Join,
    /// House rule: a player leaves. Their pugs stay on their parklet.
    Leave(Player),
}

/// What an action led to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    Rolled(Player),
    /// The tongue matched no die that was still to be matched.
    Missed(Player),
    /// The tongue counts towards rolling again.
    Matched(Player),
    /// The pug goes on this player's parklet.
    Took(Player),
    Joined(Player),
    Left(Player),
    /// This player rolls next.
    Turn(Player),
    Won(Player),
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Roll {
    dice: [Color; 2],
    matched: [bool; 2],
    paid: [bool; 2],
    squeezed: Vec<Option<u32>>,
}

/// The state of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    roster: Roster,
    steal: bool,
    middle: u8,
    pugs: Vec<u8>,
    /// Each player who has taken a pug, the most recent last.
    takers: Vec<Player>,
    turn: Player,
    roll: Option<Roll>,
}

impl Game {
    /// A game with every pug in the middle. Player 0, the youngest, rolls first.
    pub fn new(players: usize) -> Result<Self, Illegal> {
        Ok(Self {
            roster: Roster::new(players, MAX_PLAYERS)?,
            steal: false,
            middle: PUGS,
            pugs: vec![0; players],
            takers: Vec::new(),
            turn: Player(0),
            roll: None,
        })
    }

    /// The advanced variant, in which a matching pug is taken from an opponent's parklet.
    pub fn with_stealing(mut self) -> Self {
        self.steal = true;
        self
    }

    /// Who is playing.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The pugs that stand in this place.
    pub fn pugs(&self, place: Place) -> u8 {
        match place {
            Place::Middle => self.middle,
            Place::Parklet(player) => self.pugs.get(player.0).copied().unwrap_or(0),
        }
    }

    /// Whose turn it is, to roll or to squeeze.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The dice, from the roll until the turn's second attempt.
    pub fn dice(&self) -> Option<&[Color; 2]> {
        self.roll.as_ref().map(|roll| &roll.dice)
    }

    /// The squeezes left to this roll: 0 when the dice must be rolled.
    pub fn attempts_left(&self) -> usize {
        self.roll.as_ref().map_or(0, |roll| 2 - roll.squeezed.len())
    }

    /// Whether a match would let `player` take a pug from this place.
    pub fn may_take(&self, player: Player, from: Place) -> bool {
        from == Place::Middle || (self.steal && from != Place::Parklet(player))
    }

    /// The winner, once the game is over.
    pub fn winner(&self) -> Option<Player> {
        let held = |player| self.pugs(Place::Parklet(player));
        let recency = |player| self.takers.iter().position(|&taker| taker == player);
        let leader = self.roster.players().max_by_key(|&player| (held(player), recency(player)))?;
        (self.middle == 0 || held(leader) >= PUGS_TO_WIN).then_some(leader)
    }

    /// The game after `action`, and what happened.
    pub fn play(&self, action: Action) -> Result<(Self, Vec<Event>), Illegal> {
        if self.winner().is_some() {
            return Err(Illegal::GameOver);
        }
        let mut next = self.clone();
        let mut events = match action {
            Action::Roll { player, dice } => next.roll(player, dice)?,
            Action::Reveal { player, color, from, pug } => next.reveal(player, &color, from, pug)?,
            Action::Keep { player, from } => next.keep(player, from)?,
            Action::HandTurn(player) => self.roster.check(player).map(|()| vec![next.hand_turn(player)])?,
            Action::Join => next.join()?,
            Action::Leave(player) => next.leave(player)?,
        };
        if let Some(winner) = next.winner() {
            next.roll = None;
            events.retain(|event| !matches!(event, Event::Turn(_)));
            events.push(Event::Won(winner));
        }
        Ok((next, events))
    }

    fn roll(&mut self, player: Player, dice: [Color; 2]) -> Result<Vec<Event>, Illegal> {
        self.roster.check(player)?;
        let own_turn = player == self.turn && self.attempts_left() != 1;
        let ends_unfinished_turn = player == self.roster.after(self.turn) && self.roll.is_some();
        if !own_turn && !ends_unfinished_turn {
            return Err(Illegal::OutOfTurn);
        }
        self.turn = player;
        self.roll = Some(Roll { dice, matched: [false; 2], paid: [false; 2], squeezed: Vec::new() });
        Ok(vec![Event::Rolled(player)])
    }

    fn reveal(&mut self, player: Player, color: &Color, from: Place, pug: Option<u32>) -> Result<Vec<Event>, Illegal> {
        let mut roll = self.roll.take().ok_or(Illegal::NotRolled)?;
        if player != self.turn {
            return Err(Illegal::OutOfTurn);
        }
        if pug.is_some() && roll.squeezed.contains(&pug) {
            return Err(Illegal::SamePug);
        }
        self.check_occupied(from)?;

        // Each die gives one match and one pug, and not always to the same squeeze.
        let free_die = |used: [bool; 2]| (0..2).find(|&die| roll.dice[die] == *color && !used[die]);
        let (to_match, to_pay) = (free_die(roll.matched), free_die(roll.paid));
        let mut events = vec![if to_match.is_some() { Event::Matched(player) } else { Event::Missed(player) }];
        if let Some(die) = to_match {
            roll.matched[die] = true;
        }
        if let Some(die) = to_pay.filter(|_| self.may_take(player, from)) {
            roll.paid[die] = true;
            events.retain(|&event| event != Event::Missed(player));
            events.push(self.take(player, from));
        }

        roll.squeezed.push(pug);
        match (roll.squeezed.len(), roll.matched) {
            (1, _) => self.roll = Some(roll),
            (_, [true, true]) => events.push(self.hand_turn(player)),
            _ => events.push(self.hand_turn(self.roster.after(player))),
        }
        Ok(events)
    }

    fn keep(&mut self, player: Player, from: Place) -> Result<Vec<Event>, Illegal> {
        self.roster.check(player)?;
        self.check_occupied(from)?;
        if !self.may_take(player, from) {
            return Err(Illegal::NotTakeable);
        }
        Ok(vec![self.take(player, from)])
    }

    fn check_occupied(&self, place: Place) -> Result<(), Illegal> {
        if self.pugs(place) == 0 { Err(Illegal::NoPugThere) } else { Ok(()) }
    }

    fn take(&mut self, player: Player, from: Place) -> Event {
        match from {
            Place::Middle => self.middle -= 1,
            Place::Parklet(owner) => self.pugs[owner.0] -= 1,
        }
        self.pugs[player.0] += 1;
        self.takers.retain(|&taker| taker != player);
        self.takers.push(player);
        Event::Took(player)
    }

    fn hand_turn(&mut self, player: Player) -> Event {
        (self.turn, self.roll) = (player, None);
        Event::Turn(player)
    }

    fn join(&mut self) -> Result<Vec<Event>, Illegal> {
        let player = self.roster.join()?;
        self.pugs.push(0);
        Ok(vec![Event::Joined(player)])
    }

    fn leave(&mut self, player: Player) -> Result<Vec<Event>, Illegal> {
        self.roster.leave(player)?;
        let mut events = vec![Event::Left(player)];
        if self.turn == player {
            events.push(self.hand_turn(self.roster.after(player)));
        }
        Ok(events)
    }
}
