//! Follows each turn of Tongues Out! A doubtful reading is acted on at once and put right later, unless it would score.

mod doubts;
mod overdue;
mod pugs;
mod takes;
mod tally;
mod terms;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashSet};

use base::seat::Seat;
use engine::journal::Rules as _;
use engine::judge::{self, Judge};
use rules::tongues_out::{self, Game as Rules};
use rules::{Color, Player};
use vision::Reading;

use self::doubts::Claim;
use self::takes::Takes;
use self::tally::{Census, Turn};
pub use self::terms::{Choice, Remark, Topic};
use super::observation::{Observation, PugId, Watch, Zone};
use super::{Deed, TonguesOut};

type Decision = judge::Decision<TonguesOut>;
type Question = judge::Question<TonguesOut>;
type Situation<'a> = judge::Situation<'a, TonguesOut>;

const MOST_DICE_OPTIONS: usize = 6;
/// Marks the number that an earlier tracker gave a pug.
const FORMER_PUG: u32 = 1 << 31;

/// A pug that has been squeezed since the last roll.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Squeeze {
    pug: PugId,
    player: usize,
    color: Reading<Color>,
    owner: Option<usize>,
    /// The call that it became, if it counted.
    call: Option<usize>,
    /// It would win a pug on a guess, so it is not called yet.
    waits: bool,
}

/// An open question, and the call that its answer replaces. With no call, the answer makes one.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Asked {
    question: Question,
    call: Option<usize>,
    pug: Option<PugId>,
    /// The options that are offered if the best guess is wrong.
    others: Vec<Choice>,
}

#[derive(Default)]
struct TurnJudge {
    palette: Vec<Color>,
    asked: Option<Asked>,
    squeezes: Vec<Squeeze>,
    /// Something in this turn was unsure or unseen, so the table is believed over the score.
    doubtful: bool,
    /// A turn that seems to be under way although its roll was not seen.
    unrolled: Option<Turn>,
    /// Who seemed to throw the last roll or was due to, when that is not the player to whom it was given.
    other_roller: Option<usize>,
    /// A die was out of view or cocked, and both must be thrown again.
    rethrow: bool,
    /// The colours of this roll that are only a guess, and the question about them.
    guessed: Option<(Vec<Color>, Asked)>,
    /// Oldest first.
    claims: Vec<Claim>,
    /// Those that play went past unanswered.
    overdue: Vec<Claim>,
    takes: Takes,
    census: Census,
}

impl TurnJudge {
    fn new(palette: Vec<Color>) -> Self {
        Self { palette, ..Self::default() }
    }

    fn rolled(
        &mut self,
        dice: &[Reading<Color>; 2],
        by: &Reading<Seat>,
        game: &Rules,
        now: Situation,
    ) -> Vec<Decision> {
        let (Some(first), Some(second)) = (dice[0].best(), dice[1].best()) else {
            (self.rethrow, self.unrolled) = (true, None);
            return vec![Decision::Say(Remark::RollAgain)];
        };
        let latest = Turn::latest(now.book).next().map(|(_, turn)| turn);
        let unfinished = self.unrolled.filter(|turn| turn.attempts >= 2).or(latest.filter(|_| game.dice().is_some()));
        let expected = unfinished.map_or(game.turn().0, |turn| turn.next_roller(now));
        let in_step = latest.is_some() && game.dice().is_none() && !self.doubtful;
        let seen = now.surely(by);
        let player = seen.filter(|_| !in_step).unwrap_or(expected);

        let sure = dice.iter().all(Reading::is_sure);
        self.begin_turn(!sure || seen.is_some_and(|seen| seen != player));
        self.other_roller = [seen, Some(expected)].into_iter().flatten().find(|&other| other != player);
        let mut decisions = vec![Decision::Play(Deed::Roll { player, dice: [first.clone(), second.clone()] })];
        // A squeeze can be hidden whole under a head, and then only the turn's end shows it.
        let short = unfinished.filter(|turn| turn.attempts == 1 || (turn.attempts == 0 && turn.player != player));
        decisions.extend(short.map(|turn| Decision::Say(Remark::MissedSqueeze { player: turn.player })));
        if !sure {
            let call = Some(now.book.ledger().calls().len());
            decisions.push(self.ask_the_dice(self.dice_options(dice), call));
            let guesses = dice.iter().filter(|die| !die.is_sure()).filter_map(Reading::best).cloned().collect();
            self.guessed = self.asked.clone().map(|asked| (guesses, asked));
        }
        decisions
    }

    fn begin_turn(&mut self, doubtful: bool) {
        self.squeezes.clear();
        self.asked.take_if(|asked| !asked.is_a_claim());
        self.age_claims();
        (self.guessed, self.unrolled, self.other_roller) = (None, None, None);
        (self.doubtful, self.rethrow) = (doubtful, false);
    }

    fn dice_options(&self, dice: &[Reading<Color>; 2]) -> Vec<Choice> {
        let faces = |die: &Reading<Color>| match die.candidates() {
            [guess] if !die.is_sure() => {
                [guess].into_iter().chain(self.palette.iter().filter(|&color| color != guess)).cloned().collect()
            }
            candidates => candidates.to_vec(),
        };
        let (firsts, seconds) = (faces(&dice[0]), faces(&dice[1]));
        let mut ranks: Vec<_> = (0..firsts.len()).flat_map(|i| (0..seconds.len()).map(move |j| (i, j))).collect();
        ranks.sort_by_key(|(i, j)| i + j);
        let mut offered = HashSet::new();
        ranks.retain(|&(i, j)| offered.insert(BTreeSet::from([&firsts[i], &seconds[j]])));
        ranks.truncate(MOST_DICE_OPTIONS);
        ranks.into_iter().map(|(i, j)| Choice::Dice([firsts[i].clone(), seconds[j].clone()])).collect()
    }

    fn revealed(&mut self, mut squeeze: Squeeze, by: Option<usize>, game: &Rules, now: Situation) -> Vec<Decision> {
        let turn = game.turn().0;
        squeeze.player = by.unwrap_or(turn);
        // The first pug to be shown after "show me again" is that one, though its number is lost.
        if let Some(former) = self.asked.as_mut().and_then(|asked| asked.pug.as_mut()).filter(|pug| pug.0 >= FORMER_PUG)
        {
            self.squeezes
                .iter_mut()
                .filter(|earlier| earlier.pug == *former)
                .for_each(|earlier| earlier.pug = squeeze.pug);
            *former = squeeze.pug;
        }
        let same_pug = |earlier: &Squeeze| earlier.pug == squeeze.pug;
        let repeated = match game.dice() {
            Some(_) => self.squeezes.iter().any(|earlier| same_pug(earlier) && earlier.player == squeeze.player),
            None => self.squeezes.last().is_some_and(|last| same_pug(last) && by.is_none_or(|by| by == last.player)),
        };
        if repeated {
            return self.shown_again(&squeeze, game, now);
        }
        if self.rethrow {
            // The dice in the book, if any, are those of an earlier throw.
            return self.unscored(squeeze, by.is_some(), game, now);
        }
        let waiting = self.squeezes.iter().filter(|earlier| earlier.waits).count();
        if squeeze.player == turn && waiting > 0 && waiting >= game.attempts_left() {
            self.squeezes.push(squeeze);
            return vec![Decision::Say(Remark::NoSqueezesLeft { next: now.book.after(turn) })];
        }
        let (mut decisions, mut rolled) = (Vec::new(), None);
        let mut next_call = now.book.ledger().calls().len();
        let latest = Turn::latest(now.book).next();

        if let Some((index, _)) = latest.filter(|_| by.is_some() && by == self.other_roller.take()) {
            // That player squeezes too, so it was their turn after all.
            if let Deed::Roll { dice, .. } = now.book.ledger().calls()[index].deed.clone() {
                decisions.push(Decision::Correct(index, Some(Deed::Roll { player: squeeze.player, dice })));
            }
        } else if game.dice().is_none() || squeeze.player != turn {
            let Some(dice) = self.unseen_roll(squeeze.player, game, now) else {
                return self.unscored(squeeze, by.is_some(), game, now);
            };
            self.begin_turn(true);
            rolled = Some(dice.clone());
            decisions.push(Decision::Say(Remark::MissedRoll { player: squeeze.player }));
            decisions.push(Decision::Play(Deed::Roll { player: squeeze.player, dice }));
            next_call += 1;
        }

        (self.asked, self.unrolled) = (self.asked.take().filter(|asked| asked.pug.is_none()), None);
        let may_take = game.may_take(Player(squeeze.player), place_of(squeeze.owner));
        squeeze.waits = squeeze.color.best().is_some_and(|color| {
            let matches = rolled.map_or_else(|| pugs::is_on_dice(color, now), |dice| dice.contains(color));
            may_take && matches && (!squeeze.color.is_sure() || self.is_guessed(color))
        });
        if let Some(color) = squeeze.color.best().filter(|_| !squeeze.waits) {
            squeeze.call = Some(next_call);
            decisions.push(Decision::Play(squeeze.showing(color)));
        }
        if !squeeze.color.is_sure() {
            self.doubtful = true;
            let options = self.palette.iter().cloned().map(Choice::Color).collect();
            let topic = Topic::WhichTongue { player: squeeze.player };
            decisions.push(self.ask(topic, options, squeeze.call, Some(squeeze.pug)));
        }
        let is_held_up_by_the_dice = squeeze.waits && squeeze.color.is_sure();
        self.squeezes.push(squeeze);
        if is_held_up_by_the_dice {
            decisions.extend(self.release(now));
        }
        decisions
    }

    /// One attempt however often it is squeezed, but a second look answers "show me again".
    fn shown_again(&mut self, squeeze: &Squeeze, game: &Rules, now: Situation) -> Vec<Decision> {
        let asked_for = self.asked.as_ref().is_some_and(|asked| asked.pug == Some(squeeze.pug));
        match &squeeze.color {
            Reading::Sure(color) if asked_for => self.settle(&Choice::Color(color.clone()), now),
            _ if !asked_for && game.dice().is_some() => vec![Decision::Say(Remark::SamePug)],
            _ => Vec::new(),
        }
    }

    /// The dice as they lie, if they have changed since the last roll and this player was due to throw them.
    fn unseen_roll(&self, player: usize, game: &Rules, now: Situation) -> Option<[Color; 2]> {
        let [(first, _), (second, _)] = &now.view.dice[..] else { return None };
        let (index, _) = Turn::latest(now.book).next()?;
        let Deed::Roll { dice: last, .. } = &now.book.ledger().calls()[index].deed else { return None };
        let unchanged = [first, second] == [&last[0], &last[1]] || [second, first] == [&last[0], &last[1]];
        (self.is_due(player, game, now) && !unchanged).then(|| [first.clone(), second.clone()])
    }

    fn is_due(&self, player: usize, game: &Rules, now: Situation) -> bool {
        let turn = game.turn().0;
        player == if game.dice().is_some() { now.book.after(turn) } else { turn }
    }

    /// A squeeze with no roll to match. If its player was due, any pug that they keep will count.
    fn unscored(&mut self, squeeze: Squeeze, by_is_sure: bool, game: &Rules, now: Situation) -> Vec<Decision> {
        let (player, turn) = (squeeze.player, game.turn().0);
        let last_player = Turn::latest(now.book).next().map(|(_, turn)| turn.player);
        let first_of_turn = self.unrolled.is_none();
        let due = self.is_due(player, game, now);
        if due {
            self.doubtful = true;
            self.unrolled.get_or_insert(Turn::begun_by(player)).count(false);
        }
        self.squeezes.push(squeeze);
        let remark = match game.dice() {
            _ if self.rethrow => Remark::RollAgain,
            Some(_) => Remark::OutOfTurn { turn },
            None if due && !first_of_turn => return Vec::new(),
            None if due && (by_is_sure || last_player.is_none()) => Remark::MissedRoll { player },
            None if due || last_player == Some(player) => Remark::NoSqueezesLeft { next: turn },
            None => Remark::OutOfTurn { turn },
        };
        vec![Decision::Say(remark)]
    }

    fn ask(&mut self, topic: Topic, options: Vec<Choice>, call: Option<usize>, pug: Option<PugId>) -> Decision {
        let question = Question { topic, options };
        self.asked = Some(Asked { question: question.clone(), call, pug, others: Vec::new() });
        Decision::Ask(question)
    }

    /// The best guess comes alone, unless the whole list is as short.
    fn ask_the_dice(&mut self, mut options: Vec<Choice>, call: Option<usize>) -> Decision {
        let others = if options.len() > 2 { options.splice(1.., [Choice::OtherDice]).collect() } else { Vec::new() };
        let question = Question { topic: Topic::WhichDice, options };
        self.asked = Some(Asked { question: question.clone(), call, pug: None, others });
        Decision::Ask(question)
    }

    fn offer_the_other_dice(&mut self) -> Vec<Decision> {
        let Some(Asked { others, call, .. }) = self.asked.take() else { return Vec::new() };
        let decision = self.ask(Topic::WhichDice, others, call, None);
        if let Some(((_, to_repeat), asked)) = self.guessed.as_mut().zip(self.asked.clone()) {
            *to_repeat = asked;
        }
        vec![decision]
    }

    /// Closes the open question, and changes its call if the guess was wrong.
    fn settle(&mut self, choice: &Choice, now: Situation) -> Vec<Decision> {
        let Some(asked) = self.asked.take() else { return Vec::new() };
        let calls = now.book.ledger().calls();
        let guess = asked.call.and_then(|index| calls.get(index)).map(|call| &call.deed);
        let squeeze = self.squeezes.iter_mut().rfind(|squeeze| Some(squeeze.pug) == asked.pug);
        let deed = match (choice, guess, squeeze) {
            (Choice::Dice(dice), Some(&Deed::Roll { player, .. }), _) => {
                self.guessed = None;
                Deed::Roll { player, dice: dice.clone() }
            }
            (Choice::Color(color), _, Some(squeeze)) => {
                (squeeze.color, squeeze.waits) = (Reading::Sure(color.clone()), squeeze.call.is_none());
                squeeze.showing(color)
            }
            _ => return Vec::new(),
        };
        let correction = asked.call.filter(|_| guess != Some(&deed)).map(|index| Decision::Correct(index, Some(deed)));
        correction.into_iter().chain(self.release(now)).collect()
    }
}

impl Asked {
    fn is_a_claim(&self) -> bool {
        matches!(self.question.topic, Topic::WonAPug { .. })
    }
}

impl Squeeze {
    fn showing(&self, color: &Color) -> Deed {
        Deed::Reveal { color: color.clone(), owner: self.owner, pug: Some(self.pug.0).filter(|&pug| pug < FORMER_PUG) }
    }
}

fn place_of(owner: Option<usize>) -> tongues_out::Place {
    owner.map_or(tongues_out::Place::Middle, |owner| tongues_out::Place::Parklet(Player(owner)))
}

/// Whose parklet a place is. An empty seat's counts as the middle.
fn owner_of(place: Zone, now: Situation) -> Option<usize> {
    match place {
        Zone::Middle => None,
        Zone::Parklet(seat) => now.book.seated_at(seat),
    }
}

/// A parklet with no pug on it, by the score, holds one that belongs in the middle.
fn collector_of(place: Zone, now: Situation) -> Option<usize> {
    owner_of(place, now).filter(|&owner| now.book.game().score(owner) > 0)
}

impl Judge<TonguesOut> for TurnJudge {
    fn observe(&mut self, observation: &Observation, now: Situation) -> Vec<Decision> {
        let game = &now.book.game().0;
        let observation = &crate::solo::as_played(observation, now);
        let mut decisions = match *observation {
            Observation::Rolled { ref dice, ref by } => self.rolled(dice, by, game, now),
            Observation::Revealed { ref color, pug, from, ref by, .. } => {
                let owner = collector_of(from, now);
                let squeeze =
                    Squeeze { pug, player: game.turn().0, color: color.clone(), owner, call: None, waits: false };
                self.revealed(squeeze, now.surely(by), game, now)
            }
            Observation::Handled { pug, from, ref by } => {
                let player = game.turn().0;
                let is_new = self.squeezes.iter().all(|squeeze| squeeze.pug != pug);
                if game.dice().is_none() || !is_new || now.surely(by) != Some(player) {
                    return Vec::new();
                }
                let owner = collector_of(from, now);
                let squeeze = Squeeze { pug, player, color: Reading::Absent, owner, call: None, waits: false };
                self.revealed(squeeze, Some(player), game, now)
            }
            Observation::PutDown { pug, from, to, moved_spot } => {
                self.put_down(pug, [from, to].map(|place| owner_of(place, now)), moved_spot, game, now)
            }
            Observation::TongueStuck { at } => vec![Decision::Say(Remark::TongueStuck { at })],
            Observation::Counted { middle } => self.counted(middle, now),
            Observation::Obstructed(_) => {
                self.looked_away();
                Vec::new()
            }
        };
        decisions.extend(self.raise_a_claim());
        decisions
    }

    fn looked_away(&mut self) {
        self.doubtful = true;
    }

    fn question(&self) -> Option<&Question> {
        self.asked.as_ref().map(|asked| &asked.question)
    }

    fn suspend(&self) -> Option<Value> {
        let state = (&self.asked, &self.squeezes, &self.guessed, &self.claims, &self.overdue);
        (self.asked.is_some() || !self.overdue.is_empty()).then(|| json!(state))
    }

    fn resume(&mut self, suspended: Value) {
        let Ok(state) = serde_json::from_value(suspended) else { return };
        (self.asked, self.squeezes, self.guessed, self.claims, self.overdue) = state;
        // A new tracker numbers the pugs afresh, so no number may be taken for one of its own.
        let asked_about = self.asked.iter_mut().flat_map(|asked| &mut asked.pug);
        for pug in self.squeezes.iter_mut().map(|squeeze| &mut squeeze.pug).chain(asked_about) {
            pug.0 |= FORMER_PUG;
        }
        self.doubtful = true;
    }

    fn answer(&mut self, choice: &Choice, now: Situation) -> Vec<Decision> {
        let (lesson, settled) = match choice {
            Choice::Dice(dice) => (Some(Watch::DiceWere(dice.clone())), self.settle(choice, now)),
            Choice::Color(color) => (Some(Watch::TongueWas(color.clone())), self.settle(choice, now)),
            Choice::OtherDice => return self.offer_the_other_dice(),
            &Choice::Won(has_more) if self.is_counting() => return self.settle_a_count(has_more, now),
            &Choice::Won(was_won) => (None, self.settle_a_claim(was_won)),
        };
        lesson.map(Decision::Teach).into_iter().chain(settled).chain(self.raise_a_claim()).collect()
    }

    fn ask_at_a_pause(&mut self, now: Situation) -> Option<Question> {
        self.ask_for_a_count(|_| true, now)
    }

    fn ask_before_the_win(&mut self, now: Situation) -> Option<Question> {
        self.asked = None;
        self.overdue.append(&mut self.claims);
        let claims = self.overdue.clone();
        self.ask_for_a_count(|player| overdue::could_change_the_winner(&claims, player, now), now)
    }

    fn give_up(&mut self) -> Vec<Decision> {
        (self.asked, self.claims, self.overdue) = (None, Vec::new(), Vec::new());
        Vec::new()
    }

    fn scored_by_hand(&mut self) {
        self.overruled();
    }

    fn overruled(&mut self) {
        self.begin_turn(true);
        // Whatever the players have put right, a count of the parklet will allow for.
        self.overdue.append(&mut self.claims);
        (self.asked, self.takes) = (None, Takes::default());
    }
}
