//! Compares where the pugs end up with what the score says.

use engine::journal::Ruling;
use rules::tongues_out::Game as Rules;
use rules::{Color, Player};

use super::takes::{self, Fate, Takes};
use super::tally::Turn;
use super::{Decision, Remark, Situation, TurnJudge, place_of};
use crate::Deed;
use crate::observation::PugId;

/// Nobody puts a pug down, rolls, squeezes another and puts that down in less.
const LEAST_TURN_S: f64 = 5.0;

impl TurnJudge {
    /// `from` and `to` name the owner of a parklet, or with `None` the middle.
    pub(super) fn put_down(
        &mut self,
        pug: PugId,
        [from, to]: [Option<usize>; 2],
        moved_spot: bool,
        game: &Rules,
        now: Situation,
    ) -> Vec<Decision> {
        if Turn::latest(now.book).next().is_none() && self.unrolled.is_none() {
            // The players are still setting up.
            return Vec::new();
        }
        if let Some(index) = self.squeezes.iter().rposition(|squeeze| squeeze.pug == pug && squeeze.waits) {
            let (is_kept, went_back) = (to == Some(self.squeezes[index].player), to == self.squeezes[index].owner);
            if !is_kept && !went_back {
                return vec![Decision::Say(Remark::WrongPlace)];
            } else if !self.rethrow {
                return self.put_down_waiting(index, is_kept, now);
            }
        }
        let squeeze = self.squeezes.iter().rfind(|squeeze| squeeze.pug == pug).cloned();
        let call = squeeze.as_ref().and_then(|squeeze| now.book.ledger().calls().get(squeeze.call?));
        let stayed = from == to;
        let say = |remark| vec![Decision::Say(remark)];

        if let (Some(squeeze), Some(call)) = (&squeeze, call)
            && let Some(index) = squeeze.call
        {
            let (player, taken) = (squeeze.player, call.outcome.ruling == Ruling::Take);
            let kept = to == Some(player);
            let went_back = to == squeeze.owner;
            if taken && (kept || went_back) {
                let was = self.takes.note(index, if kept { Fate::Delivered } else { Fate::PutBack });
                // So the pug that stood in for this one was another, won unseen.
                if let Some(Fate::StoodInFor(owner)) = was.filter(|_| has_a_squeeze_unseen(player, now)) {
                    return if kept { self.keep(player, owner, now) } else { self.keep_instead(index, player, owner) };
                }
                // An unseen match has used the die that this tongue seemed to match.
                if went_back && takes::has_unseen_match(now) {
                    self.squeezes.retain(|squeeze| squeeze.call.is_none_or(|call| call < index));
                    self.takes = Takes::default();
                    return vec![Decision::Correct(index, None)];
                }
            }
            if (taken && !kept && went_back) || (!taken && kept && !went_back) {
                // The children saw the tongue better than a camera that was unsure of it.
                let rival = squeeze.color.candidates().iter().find(|&color| is_on_dice(color, now) == kept);
                if let Some(color) = rival.filter(|_| !squeeze.color.is_sure())
                    && call.deed != squeeze.showing(color)
                {
                    self.asked.take_if(|asked| asked.pug == Some(pug));
                    return vec![Decision::Correct(index, Some(squeeze.showing(color)))];
                }
                return if taken { say(Remark::NotTaken { player }) } else { self.kept_wrongly(from) };
            }
            return match (taken, kept, went_back) {
                (true, false, _) | (false, _, false) => say(Remark::WrongPlace),
                (false, _, true) if stayed && moved_spot => say(Remark::Shuffled),
                _ => Vec::new(),
            };
        }

        if stayed {
            // It may have been squeezed unseen.
            self.doubtful |= squeeze.is_none();
            return Vec::from_iter(moved_spot.then_some(Decision::Say(Remark::Shuffled)));
        }
        let Some(player) = to.filter(|&keeper| game.may_take(Player(keeper), place_of(from))) else {
            // Putting a pug back in the middle is how a wrong take is mended.
            return if to.is_some() { say(Remark::WrongPlace) } else { Vec::new() };
        };
        if let Some(take) = takes::take_of(pug, player, now) {
            self.takes.note(take, Fate::Delivered);
            return Vec::new();
        } else if let Some(take) = self.takes.recent(player, Some(Fate::PutBack), now) {
            return self.keep_instead(take, player, from);
        } else if let Some(take) = self.takes.recent(player, None, now).filter(|_| squeeze.is_none()) {
            self.takes.note(take, Fate::StoodInFor(from));
            return Vec::new();
        }
        let squeezed_in_turn = has_a_squeeze_unseen(player, now);
        // A whole turn can go unseen, but only once the last one is over.
        let roll_unseen = self.unrolled.map_or(game.dice().is_none() && game.turn().0 == player, |unrolled| {
            unrolled.player == player && (game.dice().is_none() || unrolled.attempts >= 2)
        });
        if !squeezed_in_turn && !roll_unseen {
            return self.kept_wrongly(from);
        }
        let since_s = now.book.ledger().calls().last().map_or(f64::MAX, |last| now.t - last.t);
        let is_all_unseen = !squeezed_in_turn && self.unrolled.is_none();
        if is_all_unseen && since_s < LEAST_TURN_S {
            // This is the last pug arriving once more, under another identity.
            return Vec::new();
        } else if !squeezed_in_turn {
            let unrolled = self.unrolled.get_or_insert(Turn::begun_by(player));
            unrolled.matches += 1;
            unrolled.attempts = 2;
        }
        self.asked.take_if(|asked| asked.pug == Some(pug));
        if is_all_unseen || self.rethrow {
            self.claim(player, from, false);
            return Vec::new();
        }
        // It may be the pug of a waiting squeeze, which has lost its identity on the way.
        if let Some(index) = self.squeezes.iter().rposition(|squeeze| squeeze.waits && squeeze.player == player) {
            return self.put_down_waiting(index, true, now);
        }
        self.keep(player, from, now)
    }

    fn keep(&mut self, player: usize, owner: Option<usize>, now: Situation) -> Vec<Decision> {
        self.doubtful = true;
        self.drop_a_claim_of(player);
        self.takes.note(now.book.ledger().calls().len(), Fate::Delivered);
        vec![Decision::Play(Deed::Keep { player, owner })]
    }

    /// The match was the unseen squeeze, and the tongue that was seen only had the same colour.
    fn keep_instead(&mut self, take: usize, player: usize, owner: Option<usize>) -> Vec<Decision> {
        self.doubtful = true;
        self.squeezes.retain(|squeeze| squeeze.call != Some(take));
        self.takes.note(take, Fate::Delivered);
        vec![Decision::Correct(take, Some(Deed::Keep { player, owner }))]
    }

    fn kept_wrongly(&mut self, from: Option<usize>) -> Vec<Decision> {
        self.census.scored(-i32::from(from.is_none()));
        vec![Decision::Say(Remark::KeptWrongly)]
    }

    /// The count shows a take onto a parklet that is out of view. Counts can be wrong, so a player with
    /// a squeeze unaccounted for is asked about a missing pug, until it turns up.
    pub(super) fn counted(&mut self, middle: usize, now: Situation) -> Vec<Decision> {
        let missing = self.census.newly_missing(middle, now.book);
        (missing..0).for_each(|_| self.withdraw_a_count());
        let turns: Vec<_> = Turn::latest(now.book).take(2).map(|(_, turn)| turn).collect();
        let suspect = match (self.unrolled, &turns[..]) {
            _ if missing <= 0 => return Vec::new(),
            (Some(unrolled), _) => Turn { attempts: unrolled.matches, ..unrolled },
            (None, [latest, previous]) if latest.attempts == 0 && previous.attempts == 1 => *previous,
            (None, [latest, ..]) => *latest,
            (None, []) => return Vec::new(),
        };
        if suspect.attempts + missing as usize > 2 {
            return vec![Decision::Say(Remark::PugMissing)];
        }
        if let Some(unrolled) = &mut self.unrolled {
            (unrolled.attempts, unrolled.matches) = (2, unrolled.matches + missing as usize);
        }
        (0..missing).for_each(|_| self.claim(suspect.player, None, true));
        Vec::new()
    }
}

/// An arm can hide a parklet until the next player has rolled, so the turn before counts too.
fn has_a_squeeze_unseen(player: usize, now: Situation) -> bool {
    let mut turns = Turn::latest(now.book).map(|(_, turn)| turn);
    let is_short = |turn: Turn| turn.player == player && turn.attempts < 2;
    turns.next().is_some_and(|latest| is_short(latest) || (latest.attempts == 0 && turns.next().is_some_and(is_short)))
}

pub(super) fn is_on_dice(color: &Color, now: Situation) -> bool {
    let mut calls = now.book.ledger().calls().iter().rev();
    let dice = calls.find_map(|call| if let Deed::Roll { dice, .. } = &call.deed { Some(dice) } else { None });
    dice.is_some_and(|dice| dice.contains(color))
}
