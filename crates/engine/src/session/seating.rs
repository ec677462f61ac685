//! Learns where each player sits: from a wave when they are asked for one, or else from their first move.

use std::collections::{BTreeSet, VecDeque};

use anyhow::{Result, ensure};
use base::fault::Fault;
use base::seat::Seat;
use base::source::Frame;
use glam::Vec2;
use rules::Illegal;
use vision::arms::seat_towards;

use super::Session;
use super::gestures::Gestures;
use crate::Game;
use crate::journal::{Call, Ruling};
use crate::narrator::News;

/// How long a wave is waited for, while the camera can see.
const PATIENCE_S: f64 = 10.0;
/// Players sit at least so many hours apart.
const ELBOW_ROOM: u8 = 2;

pub(super) struct Seats<G: Game> {
    /// The players whose seat in the book is only a guess. No arm is taken for theirs.
    unseen: BTreeSet<usize>,
    /// Who those were before the camera moved, while it may still be put back.
    unseen_before: Option<BTreeSet<usize>>,
    /// The roll call: who has yet to wave, and for how long the first has been waited for.
    to_wave: VecDeque<usize>,
    waited_s: f64,
    /// The bearings of those who have waved in it.
    waved: Vec<Vec2>,
    /// The opening words, which wait for its end.
    opening: Option<News<G>>,
    gestures: Gestures,
    /// From where the last move was made, if only one arm can have made it.
    mover: Option<Seat>,
}

impl<G: Game> Default for Seats<G> {
    fn default() -> Self {
        let (unseen, unseen_before, to_wave, waited_s, waved, opening, gestures, mover) = Default::default();
        Self { unseen, unseen_before, to_wave, waited_s, waved, opening, gestures, mover }
    }
}

impl<G: Game> Session<G> {
    /// The seats among which the tracker chooses. While any is unseen, they include those where that player may be.
    pub(super) fn seats_to_watch(&self) -> Vec<Seat> {
        let present = self.book.present().into_iter().map(|(player, entrant)| (player, entrant.seat));
        let (guessed, seen): (Vec<_>, Vec<_>) = present.partition(|(player, _)| self.seats.unseen.contains(player));
        let is_free = |seat: &Seat| {
            seen.iter().all(|taken| taken.1.hours_from(*seat) >= ELBOW_ROOM) && self.book.seated_at(*seat).is_none()
        };
        let free = Seat::all().filter(is_free).filter(|_| !guessed.is_empty());
        seen.iter().map(|&(_, seat)| seat).chain(free).collect()
    }

    /// Asks each player in turn to wave. Until they do, their seat counts only if it `was_seen`.
    pub(super) fn call_the_roll(&mut self, was_seen: impl Fn(usize) -> bool) {
        if !self.sees_arms() || self.winner().is_some() {
            return;
        }
        let everyone =
            self.book.present().into_iter().map(|(player, _)| player).filter(|&player| self.has_arms(player));
        let (to_wave, opening) = (VecDeque::from_iter(everyone), self.seats.opening.take());
        let unseen = to_wave.iter().copied().filter(|&player| !was_seen(player)).collect();
        self.seats = Seats { unseen, to_wave, opening, ..Seats::default() };
        self.brief_tracker();
        self.ask_for_a_wave();
    }

    /// `numbers` are the old ones of those who play again.
    pub(super) fn seat_for_a_rematch(&mut self, numbers: &[usize]) {
        let unseen = std::mem::take(&mut self.seats).unseen;
        if self.options.asks_seats || !unseen.is_empty() {
            self.call_the_roll(|player| !unseen.contains(&numbers[player]));
        }
    }

    /// Whether any seat is tied to the picture. Until one is, the camera may still be turned as it is stood up.
    pub fn has_its_bearings(&self) -> bool {
        let mut players = self.book.present().into_iter().map(|(player, _)| player);
        !self.is_calling_the_roll()
            || players.any(|player| self.has_arms(player) && !self.seats.unseen.contains(&player))
    }

    pub(super) fn asked_to_wave(&self) -> Option<usize> {
        self.seats.to_wave.front().copied()
    }

    pub(super) fn is_calling_the_roll(&self) -> bool {
        self.asked_to_wave().is_some()
    }

    /// Announces the start of a match or of its practice, as soon as everyone is seated.
    pub(super) fn open_with(&mut self, news: News<G>) {
        if self.is_calling_the_roll() {
            self.seats.opening = Some(news);
        } else {
            self.announce(news);
        }
    }

    /// Play has begun, whoever has not waved.
    pub(super) fn end_the_roll_call(&mut self) {
        self.seats.to_wave.clear();
        self.seats.waved.clear();
        self.seats.opening.take().into_iter().for_each(|opening| self.announce(opening));
    }

    /// Moves a player to a seat, or with `None` asks them to show it.
    pub(super) fn change_seat(&mut self, player: usize, seat: Option<Seat>) -> Result<()> {
        ensure!(self.book.game().is_playing(player), Illegal::NoSuchPlayer);
        ensure!(seat.is_some() || self.has_arms(player), Fault::AgainstTheRules);
        let was_asked = self.seats.to_wave.front() == Some(&player);
        match seat {
            Some(seat) => self.seat(player, seat)?,
            None => ensure!(self.sees_arms(), "there is no camera to see a wave: choose a seat"),
        }
        self.seats.to_wave.retain(|&other| other != player);
        if seat.is_none() {
            self.seats.to_wave.push_front(player);
            self.seats.waved.clear();
        }
        if was_asked || seat.is_none() {
            self.ask_for_a_wave();
        }
        Ok(())
    }

    /// Takes in the arms of a frame, `elapsed_s` after the last that could be seen.
    pub(super) fn watch_the_seats(&mut self, frame: &Frame, elapsed_s: f64) -> Result<()> {
        if self.seats.unseen_before.is_some() {
            self.settle_a_move();
        }
        let hands = self.tracker.as_ref().and_then(|tracker| tracker.arms()).unwrap_or_default();
        self.seats.gestures.see(frame.t, hands);
        let Some(&player) = self.seats.to_wave.front() else { return Ok(()) };
        self.seats.waited_s += elapsed_s;
        let has_waved = |seat: Seat| self.seats.waved.iter().any(|&other| seat_of(other) == Some(seat));
        let waver = self.seats.gestures.waver(frame.t, height_px(frame), &self.seats.waved);
        match waver.and_then(|bearing| Some((bearing, seat_of(bearing).filter(|&seat| !has_waved(seat))?))) {
            _ if !self.book.game().is_playing(player) => {}
            Some((bearing, seat)) => {
                self.make_room(player, seat);
                self.seats.waved.push(bearing);
                self.seat(player, seat)?;
            }
            None if self.seats.waited_s > PATIENCE_S => {
                self.announce(News::Reply(self.narrator.about("no-wave", player, &self.book)));
            }
            None => return Ok(()),
        }
        self.seats.to_wave.pop_front();
        self.ask_for_a_wave();
        Ok(())
    }

    pub(super) fn wavers(&self, frame: &Frame) -> Vec<(Vec2, bool)> {
        self.seats.gestures.wavers(frame.t, height_px(frame))
    }

    pub(super) fn forget_the_waves(&mut self) {
        self.seats.gestures.forget();
    }

    /// Someone has made a move, or with `is_opening` begun a round.
    pub(super) fn note_a_move(&mut self, is_opening: bool) {
        self.end_the_roll_call();
        self.seats.mover = self.seats.gestures.lone_reacher().and_then(seat_of).filter(|_| !is_opening);
        if is_opening {
            self.seats.gestures.forget();
        }
    }

    /// What is entered by hand was not seen.
    pub(super) fn forget_the_move(&mut self) {
        self.seats.mover = None;
    }

    /// The turn, or the players' answer, has said whose the last move was.
    pub(super) fn seat_the_mover(&mut self, call: &Call<G>) -> Result<()> {
        self.seats.gestures.forget();
        let is_a_move = call.outcome.ruling == Ruling::Rolled || call.outcome.ruling.is_right().is_some();
        let player = call.outcome.player.filter(|player| is_a_move && self.seats.unseen.contains(player));
        match player.zip(self.seats.mover.take()) {
            Some((player, seat)) if self.neighbours(player, seat).is_empty() => self.seat(player, seat),
            _ => Ok(()),
        }
    }

    /// The camera has been moved too far to follow, so anyone may now be anywhere in the picture.
    pub(super) fn doubt_the_seats(&mut self) {
        if self.sees_arms() && self.seats.unseen_before.is_none() {
            let everyone = (0..self.book.ledger().players().len()).filter(|&player| self.has_arms(player)).collect();
            self.seats.unseen_before = Some(std::mem::replace(&mut self.seats.unseen, everyone));
            self.upright.watch_for_the_old_picture();
            self.brief_tracker();
        }
    }

    fn settle_a_move(&mut self) {
        if !self.upright.is_lost() {
            self.seats.unseen = self.seats.unseen_before.take().unwrap_or_default();
            self.brief_tracker();
        } else if self.trouble.is_none() {
            self.upright.give_up_the_old_picture();
            self.call_the_roll(|_| false);
        }
    }

    /// A referee who plays has a seat only for its winnings.
    fn has_arms(&self, player: usize) -> bool {
        !self.book.setup().is_referee(player)
    }

    fn sees_arms(&self) -> bool {
        self.tracker.as_ref().is_some_and(|tracker| tracker.arms().is_some())
    }

    /// Asks whoever is next, if anyone is.
    fn ask_for_a_wave(&mut self) {
        self.seats.waited_s = 0.0;
        self.seats.gestures.forget();
        self.seats.to_wave.retain(|&player| self.book.game().is_playing(player));
        if let Some(&player) = self.seats.to_wave.front() {
            return self.announce(News::Wave(player));
        }
        if self.seats.opening.is_none() {
            self.announce(News::Reply(self.narrator.whose_turn(&self.book).text));
        }
        self.end_the_roll_call();
    }

    /// The others who have been seen to sit at this seat, or too close to it.
    fn neighbours(&self, player: usize, seat: Seat) -> Vec<(usize, Seat)> {
        let others = self.book.present().into_iter().map(|(other, entrant)| (other, entrant.seat));
        let seen = others.filter(|(other, _)| *other != player && !self.seats.unseen.contains(other));
        seen.filter(|&(other, theirs)| self.has_arms(other) && theirs.hours_from(seat) < ELBOW_ROOM).collect()
    }

    /// Whoever sat where this player waves has moved too, unless they have only just waved themselves.
    fn make_room(&mut self, player: usize, seat: Seat) {
        for (other, theirs) in self.neighbours(player, seat) {
            if self.seats.waved.iter().all(|&bearing| seat_of(bearing) != Some(theirs)) {
                self.seats.unseen.insert(other);
                if !self.seats.to_wave.contains(&other) {
                    self.seats.to_wave.push_back(other);
                }
            }
        }
    }

    fn seat(&mut self, player: usize, seat: Seat) -> Result<()> {
        let (t, displaced) = (self.t(), self.book.seated_at(seat).filter(|&other| other != player));
        let displaced = displaced.filter(|&other| self.has_arms(other));
        let (old, was_unseen) = (self.book.ledger().players()[player].seat, self.seats.unseen.remove(&player));
        self.book.seat(t, player, seat)?;
        if let Some(practice) = &mut self.practice {
            practice.real.seat(t, player, seat)?;
        }
        self.announce(News::Seated(player, seat));
        match displaced.filter(|other| self.book.game().is_playing(*other) && !self.seats.unseen.contains(other)) {
            Some(other) if was_unseen => drop(self.seats.unseen.insert(other)),
            Some(other) => self.announce(News::Seated(other, old)),
            None => {}
        }
        self.brief_tracker();
        Ok(())
    }
}

fn height_px(frame: &Frame) -> f32 {
    frame.image.width().min(frame.image.height()) as f32
}

fn seat_of(bearing: Vec2) -> Option<Seat> {
    seat_towards(bearing, &[]).best().copied()
}
