//! Guides each reach of a player who goes by ear, and names what their hand rests on.

use std::collections::HashMap;

use base::language::Rank;
use glam::Vec2;

use super::{Announcement, Session};
use crate::Game;
use crate::narrator::{Bearings, CUE_S, Direction, Errand, Guide, News, Occasion, time_to_say_s};
use crate::tracking::{Ruler, Visible};

/// Fingers within this many hands of a thing are on it.
const TOUCHING: f32 = 0.4;
/// A hand that only passes over a thing is not told its name.
const DWELL_S: f64 = 0.5;
/// A hand that wavers at a thing's edge, or is missed for a moment, has not left it.
const LEFT_S: f64 = 2.0;
/// An errand that has come to nothing for this long is run once more.
const REMIND_S: f64 = 30.0;
/// The most that a voice is still saying of earlier news, in play and in a lesson.
const CARRIED_S: f64 = 3.0;
const CARRIED_IN_A_LESSON_S: f64 = 20.0;

pub(super) struct Guiding<G: Game> {
    /// The errands that have been run or called off, for as long as the game still lists them.
    done: Vec<Errand<G::Target>>,
    ended: Option<Ended>,
    /// No errand is run again unasked more than once.
    reminded: Option<Errand<G::Target>>,
    /// The name of what a hand is on, and since when.
    pointed: Option<(String, f64)>,
    /// The last name that was said, and when the hand was last on that thing.
    named: Option<(String, f64)>,
    /// Each player's, as their reaches so far have shown it.
    strides: HashMap<usize, f32>,
    /// When there was last news, and when the voice should be through with it.
    spoke_s: f64,
    quiet_s: f64,
}

/// How the last guidance ended.
#[derive(Clone, Copy)]
struct Ended {
    player: usize,
    t: f64,
    gave_up: bool,
}

impl<G: Game> Default for Guiding<G> {
    fn default() -> Self {
        Self {
            done: Vec::new(),
            ended: None,
            reminded: None,
            pointed: None,
            named: None,
            strides: HashMap::new(),
            spoke_s: f64::MIN,
            quiet_s: f64::MIN,
        }
    }
}

impl<G: Game> Guiding<G> {
    fn begin(&self, errand: Errand<G::Target>, is_asked: bool) -> Guide<G> {
        Guide::new(errand, is_asked, self.strides.get(&errand.player).copied().unwrap_or(1.0))
    }

    /// Nothing is said unasked until this should have been heard. The session has only frames to tell that by.
    pub fn wait_for(&mut self, announcement: &Announcement<G>, t: f64, is_practice: bool) {
        let utterance = &announcement.utterance;
        if utterance.occasion == Occasion::Hint && !matches!(announcement.news, News::Guided(_, Direction::There, _)) {
            return;
        }
        let is_more = std::mem::replace(&mut self.spoke_s, t) == t || utterance.occasion == Occasion::Step;
        let carried_s = if is_more || is_practice { CARRIED_IN_A_LESSON_S } else { CARRIED_S };
        // A score can wait until the hand is there.
        let pressing = utterance.sentences.iter().filter(|sentence| !matches!(sentence.rank, Rank::Score(_)));
        let length_s: f64 = pressing.map(|sentence| time_to_say_s(&sentence.text, utterance.language)).sum();
        self.quiet_s = self.quiet_s.clamp(t, t + carried_s) + CUE_S + length_s;
    }
}

impl<G: Game> Session<G> {
    pub(super) fn bearings(&self) -> Option<Bearings> {
        let (width, height) = self.size();
        let ruler = self.view.ruler().unwrap_or(Ruler::guessed(Vec2::new(width as f32, height as f32)));
        Some(Bearings { seat: self.narrator.listener_seat(&self.book)?, ruler })
    }

    /// The player whose hand is guided when someone asks.
    pub(super) fn guided_player(&self) -> usize {
        G::guided_player(&self.book).unwrap_or(self.narrator.listener(&self.book))
    }

    /// A player's own wish, or with `None` their wish for silence, takes the place of whatever was due.
    pub(super) fn guide_as_asked(&mut self, target: Option<G::Target>) {
        let player = self.guided_player();
        if target.is_some() && self.tracker.is_none() {
            let text = self.narrator.about("guide-not-in-view", player, &self.book);
            return self.announce(News::Guided(player, Direction::NotInView, text));
        }
        (self.guiding.done, self.guiding.ended) = (self.errands(), None);
        self.guide = target.map(|target| self.guiding.begin(Errand { player, target, number: 0 }, true));
    }

    pub(super) fn guide_hand(&mut self) {
        let Some(bearings) = self.bearings().filter(|_| self.trouble.is_none()) else { return };
        let errands = self.errands();
        self.guiding.done.retain(|done| errands.contains(done));
        self.start_again_if_stuck(&errands);
        let due = errands.into_iter().find(|errand| !self.guiding.done.contains(errand) && !self.is_busy());
        let goes_on = |guide: &Guide<G>| if guide.is_asked { due.is_none() } else { Some(guide.errand) == due };
        let Some(mut guide) = self.guide.take().filter(goes_on).or(due.map(|errand| self.guiding.begin(errand, false)))
        else {
            return;
        };
        let has_the_floor = guide.is_asked || self.t() >= self.guiding.quiet_s;
        if let Some((direction, text)) = guide.next(has_the_floor, bearings, &self.narrator, self.situation()) {
            // What the hand has been led to needs no naming.
            self.guiding.named = self.touched(guide.errand.player, bearings).map(|name| (name, self.t()));
            self.announce(News::Guided(guide.errand.player, direction, text));
        }
        let t = self.t();
        G::note_guidance(&mut self.narrator.places, guide.errand, t);
        self.guiding.strides.insert(guide.errand.player, guide.stride);
        self.beeps |= guide.beeps(t);
        if guide.is_over(t) {
            self.guiding.done.push(guide.errand);
            self.guiding.ended = Some(Ended { player: guide.errand.player, t, gave_up: guide.has_given_up(t) });
        } else {
            self.guide = Some(guide);
        }
    }

    /// When a hand that was given up moves again, or when nothing has come of being led somewhere.
    fn start_again_if_stuck(&mut self, errands: &[Errand<G::Target>]) {
        let Some(Ended { player, t, gave_up }) = self.guiding.ended.filter(|_| self.guide.is_none()) else { return };
        let Some(&errand) = errands.iter().find(|errand| errand.player == player) else { return };
        let is_overdue = self.t() - t > REMIND_S && self.guiding.reminded != Some(errand);
        if (is_overdue && (gave_up || !G::is_only_a_start(errand.target))) || (gave_up && self.is_moving_a_hand(player))
        {
            self.guiding.done.retain(|done| done.player != player);
            self.guiding.ended = None;
            self.guiding.reminded = Some(errand).filter(|_| is_overdue).or(self.guiding.reminded);
        }
    }

    fn is_moving_a_hand(&self, player: usize) -> bool {
        let seat = self.book.ledger().players().get(player).map(|player| player.seat);
        self.view.hands().iter().any(|hand| Some(hand.seat) == seat && !hand.is_idle)
    }

    /// In practice for the listener, and in play for whoever goes by ear and has the turn.
    pub(super) fn name_what_is_touched(&mut self) {
        let (turn, t) = (self.book.game().turn(), self.t());
        let listener = self.practice.as_ref().map(|_| self.narrator.listener(&self.book));
        let player = Some(turn).filter(|&turn| self.book.needs(turn).goes_by_ear()).or(listener);
        let Some((player, bearings)) = player.zip(self.bearings()).filter(|_| self.guide.is_none() && !self.is_busy())
        else {
            return;
        };
        let is_moving = self.is_moving_a_hand(player) || self.practice.is_some();
        let (touched, Guiding { pointed, named, quiet_s, .. }) = (self.touched(player, bearings), &mut self.guiding);
        named.take_if(|(_, touched_s)| is_moving && t - *touched_s > LEFT_S);
        let Some(name) = touched else {
            *pointed = pointed.take().filter(|_| self.view.hands().is_empty());
            return;
        };
        let since_s = pointed.take().filter(|(known, _)| *known == name).map_or(t, |(_, since_s)| since_s);
        *pointed = Some((name.clone(), since_s));
        match named {
            Some((known, touched_s)) if *known == name => *touched_s = t,
            _ if t - since_s < DWELL_S || t < *quiet_s => {}
            _ => {
                *named = Some((name.clone(), t));
                self.announce(News::Pointed(name));
            }
        }
    }

    /// The players have a wave or an answer to give first.
    pub(super) fn is_busy(&self) -> bool {
        self.is_calling_the_roll() || self.judge.question().is_some()
    }

    fn errands(&self) -> Vec<Errand<G::Target>> {
        let bearings = self.bearings().filter(|_| self.winner().is_none());
        bearings.map(|bearings| G::errands(bearings, &self.narrator, self.situation())).unwrap_or_default()
    }

    /// In practice, anyone's hand will do if it is the only one.
    fn touched(&self, player: usize, Bearings { ruler, .. }: Bearings) -> Option<String> {
        let (hands, seat) = (self.view.hands(), self.book.ledger().players().get(player)?.seat);
        let mut theirs = hands.iter().filter(|hand| hand.seat == seat || (hands.len() == 1 && self.practice.is_some()));
        theirs.find_map(|hand| {
            let is_touched = |thing| ruler.hands_between(thing, hand.fingertips) < TOUCHING;
            G::tell_what_is_at(hand.fingertips, &is_touched, &self.narrator, self.situation())
        })
    }
}
