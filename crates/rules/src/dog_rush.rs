//! Dog Rush: be the first to pull the ball of the dog that was called.

use super::{Dog, Illegal, Player, Roster};

/// The bones that win the game, the starting one included.
pub const BONES_TO_WIN: u8 = 4;
/// The most players that the game takes.
pub const MAX_PLAYERS: usize = 6;
const BONES_IN_ALL: u8 = 19;
const FEWEST_DOGS: usize = 3;

/// Something that happens at the table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Names the round's dog, in place of any earlier call. It may follow the pull.
    Call(Dog),
    /// The round's first pull, on the ball of `dog`.
    Pull { player: Player, dog: Dog },
    /// The round's first pull, on two balls at once.
    PullTwo(Player),
    /// The player stirred the tangle, or pulled before it had landed.
    Foul(Player),
    /// The round does not count, through nobody's fault: a dead heat, a drop out of view, no pull.
    Void,
    /// In the touch game, the player ran out of time.
    TimeUp,
    /// House rule: a player joins late with one bone, last in the turn order.
    Join,
    /// House rule: a player leaves, and their bones go back in the box.
    Leave(Player),
}

/// What an action led to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    Called(Dog),
    /// A ball was pulled, and the verdict waits for the call.
    AwaitingCall,
    /// The player won a bone.
    Right(Player),
    /// The player lost a bone, if they had one.
    Wrong(Player),
    /// The round ended with no change of score.
    Voided,
    Joined(Player),
    Left(Player),
    /// This player drops next.
    Turn(Player),
    Won(Player),
}

/// The state of a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    roster: Roster,
    bones: Vec<u8>,
    in_box: u8,
    dogs: Vec<Dog>,
    touch: bool,
    turn: Player,
    called: Option<Dog>,
    /// A pull made before the call was entered. It has no dog if it was on two balls.
    unjudged: Option<(Player, Option<Dog>)>,
    fouled_last_round: Option<Player>,
}

impl Game {
    /// A game with all six dogs and one bone each. Player 0, the youngest, drops first.
    pub fn new(players: usize) -> Result<Self, Illegal> {
        Roster::new(players, MAX_PLAYERS).map(Self::among)
    }

    /// House rule: a game for one player, whom nobody can join.
    pub fn alone() -> Self {
        Self::among(Roster::alone())
    }

    fn among(roster: Roster) -> Self {
        let players = roster.players().count();
        Self {
            roster,
            bones: vec![1; players],
            in_box: BONES_IN_ALL - players as u8,
            dogs: Dog::ALL.to_vec(),
            touch: false,
            turn: Player(0),
            called: None,
            unjudged: None,
            fouled_last_round: None,
        }
    }

    /// The younger players' variant, with only these dogs.
    pub fn with_dogs(mut self, dogs: &[Dog]) -> Result<Self, Illegal> {
        let distinct = Dog::ALL.iter().filter(|dog| dogs.contains(dog)).count();
        if distinct != dogs.len() || distinct < FEWEST_DOGS {
            return Err(Illegal::BadDogs);
        }
        self.dogs = dogs.to_vec();
        Ok(self)
    }

    /// House rule: this player starts with `bones` in all, from 1 to 3.
    pub fn with_head_start(mut self, player: Player, bones: u8) -> Result<Self, Illegal> {
        self.roster.check(player)?;
        if !(1..BONES_TO_WIN).contains(&bones) {
            return Err(Illegal::BadHeadStart);
        }
        self.set_bones(player, bones);
        Ok(self)
    }

    /// House rule: the touch game, in which only the player whose turn it is may pull.
    pub fn with_touch(mut self) -> Self {
        self.touch = true;
        self
    }

    /// Who is playing.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The bones that this player holds.
    pub fn bones(&self, player: Player) -> u8 {
        self.bones.get(player.0).copied().unwrap_or(0)
    }

    /// The bones that nobody holds.
    pub fn bones_in_box(&self) -> u8 {
        self.in_box
    }

    /// The dogs in play.
    pub fn dogs(&self) -> &[Dog] {
        &self.dogs
    }

    /// Whose turn it is to drop.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// The dog called in this round.
    pub fn called(&self) -> Option<Dog> {
        self.called
    }

    /// The winner, once the game is over.
    pub fn winner(&self) -> Option<Player> {
        self.roster.players().find(|&player| self.bones(player) == BONES_TO_WIN)
    }

    /// The game after `action`, and what happened.
    pub fn play(&self, action: Action) -> Result<(Self, Vec<Event>), Illegal> {
        if self.winner().is_some() {
            return Err(Illegal::GameOver);
        }
        let mut next = self.clone();
        let events = match action {
            Action::Call(dog) => next.call(dog)?,
            Action::Pull { player, dog } => next.pull(player, Some(dog))?,
            Action::PullTwo(player) => next.pull(player, None)?,
            Action::Foul(player) => next.foul(player)?,
            Action::Void => next.void(self.turn),
            Action::TimeUp if self.touch => next.void(self.roster.after(self.turn)),
            Action::TimeUp => return Err(Illegal::NoTimeLimit),
            Action::Join => next.join()?,
            Action::Leave(player) => next.leave(player)?,
        };
        Ok((next, events))
    }

    fn check_in_play(&self, dog: Dog) -> Result<(), Illegal> {
        if self.dogs.contains(&dog) { Ok(()) } else { Err(Illegal::DogNotInPlay(dog)) }
    }

    fn call(&mut self, dog: Dog) -> Result<Vec<Event>, Illegal> {
        self.check_in_play(dog)?;
        self.called = Some(dog);
        let mut events = vec![Event::Called(dog)];
        if let Some((player, pulled)) = self.unjudged {
            events.extend(self.judge(player, pulled == Some(dog)));
        }
        Ok(events)
    }

    fn pull(&mut self, player: Player, dog: Option<Dog>) -> Result<Vec<Event>, Illegal> {
        self.roster.check(player)?;
        dog.map_or(Ok(()), |dog| self.check_in_play(dog))?;
        if self.touch && player != self.turn {
            return Err(Illegal::OutOfTurn);
        }
        if self.unjudged.is_some() {
            return Err(Illegal::AlreadyPulled);
        }
        if self.called.is_none() {
            self.unjudged = Some((player, dog));
            return Ok(vec![Event::AwaitingCall]);
        }
        Ok(self.judge(player, dog == self.called))
    }

    fn foul(&mut self, player: Player) -> Result<Vec<Event>, Illegal> {
        self.roster.check(player)?;
        if self.fouled_last_round == Some(player) {
            return Ok(self.judge(player, false));
        }
        let events = self.void(self.turn);
        self.fouled_last_round = Some(player);
        Ok(events)
    }

    fn judge(&mut self, player: Player, right: bool) -> Vec<Event> {
        let held = self.bones(player);
        self.set_bones(player, if right { held + 1 } else { held.saturating_sub(1) });
        let next = self.end_round(self.roster.after(self.turn));
        vec![if right { Event::Right(player) } else { Event::Wrong(player) }, self.winner().map_or(next, Event::Won)]
    }

    fn void(&mut self, next: Player) -> Vec<Event> {
        vec![Event::Voided, self.end_round(next)]
    }

    fn end_round(&mut self, next: Player) -> Event {
        (self.called, self.unjudged, self.fouled_last_round) = (None, None, None);
        self.turn = next;
        Event::Turn(next)
    }

    fn join(&mut self) -> Result<Vec<Event>, Illegal> {
        let player = self.roster.join()?;
        self.bones.push(0);
        self.set_bones(player, 1);
        Ok(vec![Event::Joined(player)])
    }

    fn leave(&mut self, player: Player) -> Result<Vec<Event>, Illegal> {
        self.roster.leave(player)?;
        self.set_bones(player, 0);
        self.unjudged.take_if(|(puller, _)| *puller == player);
        let mut events = vec![Event::Left(player)];
        if self.turn == player {
            self.turn = self.roster.after(player);
            events.push(Event::Turn(self.turn));
        }
        Ok(events)
    }

    /// The box cannot run out: six players hold at most 5 × 3 + 4 = 19.
    fn set_bones(&mut self, player: Player, bones: u8) {
        self.in_box = self.in_box + self.bones(player) - bones;
        self.bones[player.0] = bones;
    }
}
