//! The words for a call, and for the score and turn that follow it.

use super::{Detail, Line, Narrator, Spot, by_game};
use crate::engine::journal::{Call, Deed, Game, Ruling, Scorebook, VoidReason};
use crate::engine::tracking::PugId;
use crate::rules::Color;
use crate::voice::Cue;

impl Narrator {
    /// A past call, without any tongue's colour.
    pub fn describe(&self, call: &Call, book: &Scorebook) -> String {
        let mut line = Line::default();
        match call.outcome.ruling {
            Ruling::Ignored => line.add(self.words.plain("ignored")),
            _ => self.add_call(&mut line, call, book),
        }
        line.spoiler_free
    }

    pub(super) fn add_call(&self, line: &mut Line, Call { deed, outcome, .. }: &Call, book: &Scorebook) {
        let name = outcome.player.map(|player| book.name(player)).unwrap_or_default();
        let say =
            |id, key, value: String| self.words.text(id, &[("player", name.as_str().into()), (key, value.into())]);
        let plain = |id| self.words.text(id, &[("player", name.as_str().into())]);
        let right = matches!(outcome.ruling, Ruling::Right | Ruling::Match | Ruling::Take);
        if right || matches!(outcome.ruling, Ruling::Wrong | Ruling::Miss) {
            line.cue = Some(if right { Cue::Match } else { Cue::Miss });
        }
        match deed {
            Deed::Pull { dog, .. } => {
                if self.wants(Detail::Normal) {
                    line.add(say("pulled", "dog", self.words.dog(*dog)));
                }
                line.add(plain(if right { "right-dog" } else { "wrong-dog" }));
            }
            Deed::PullTwo { .. } => line.add(plain("pulled-two")),
            Deed::Foul { .. } => line.add(plain(if outcome.ruling == Ruling::Wrong { "second-foul" } else { "foul" })),
            Deed::Void { reason } => line.add(plain(match reason {
                VoidReason::DeadHeat => "void-dead-heat",
                VoidReason::OutOfView => "void-out-of-view",
                VoidReason::NoPull => "void-no-pull",
                VoidReason::Stirred => "void-stirred",
                VoidReason::Unanswered | VoidReason::Agreed => "void",
                VoidReason::TimeUp => "time-up",
            })),
            Deed::Roll { dice, .. } => line.add(say("rolled", "dice", self.dice(dice))),
            Deed::Reveal { color, owner, pug } => {
                let shown = say("revealed", "color", self.words.color(color));
                line.add_secret(&shown, &plain("squeezed"));
                if let Some(place) = self.place_of(*owner, *pug, book).filter(|_| self.wants(Detail::Normal)) {
                    line.add(format!("{place}."));
                }
                line.add(plain(match outcome.ruling {
                    Ruling::Take => "take",
                    Ruling::Match => "match",
                    _ => "miss",
                }));
            }
            Deed::Keep { .. } => line.add(plain("kept")),
            Deed::Join(_) => line.add(plain("joined")),
            Deed::Leave { .. } => line.add(plain("left")),
        }
    }

    pub(super) fn add_sequel(&self, line: &mut Line, Call { deed, outcome, .. }: &Call, book: &Scorebook) {
        if outcome.winner.is_some() {
            return;
        }
        if matches!(outcome.ruling, Ruling::Right | Ruling::Wrong | Ruling::Take | Ruling::Joined) {
            let robbed = if let Deed::Reveal { owner, .. } | Deed::Keep { owner, .. } = *deed { owner } else { None };
            if self.wants(Detail::Full) {
                line.add(self.scores(book));
            } else {
                outcome.player.into_iter().chain(robbed).for_each(|player| line.add(self.score(player, book)));
            }
        }
        match (outcome.next, deed) {
            (Some(next), Deed::Reveal { .. }) if Some(next) == outcome.player => {
                line.add(self.about("rolls-again", next, book));
            }
            (Some(_), _) => line.add(self.turn(book)),
            (None, Deed::Roll { .. } | Deed::Reveal { .. }) if self.wants(Detail::Full) => line.add(self.turn(book)),
            (None, _) => {}
        }
    }

    pub(super) fn add_standing(&self, line: &mut Line, book: &Scorebook, with_scores: bool) {
        if book.game().winner().is_none() {
            if with_scores {
                line.add(self.scores(book));
            }
            line.add(self.turn(book));
        }
    }

    pub(super) fn turn(&self, book: &Scorebook) -> String {
        let player = book.game().turn();
        match (book.game().winner(), book.game()) {
            (Some(winner), _) => self.about("won", winner, book),
            (_, Game::TonguesOut(game)) if game.attempts_left() > 0 => {
                let args = [("player", book.name(player).into()), ("count", game.attempts_left().into())];
                self.words.text("turn-to-squeeze", &args)
            }
            _ => self.about(by_game(book, "turn-to-drop", "turn-to-roll"), player, book),
        }
    }

    pub(super) fn scores(&self, book: &Scorebook) -> String {
        book.game().roster().players().map(|player| self.score(player.0, book)).collect::<Vec<_>>().join(" ")
    }

    fn score(&self, player: usize, book: &Scorebook) -> String {
        let args = [("player", book.name(player).into()), ("count", book.game().score(player).into())];
        self.words.text(by_game(book, "bones", "pugs"), &args)
    }

    pub(super) fn dice(&self, [first, second]: &[Color; 2]) -> String {
        self.words
            .text("dice", &[("first", self.words.color(first).into()), ("second", self.words.color(second).into())])
    }

    fn place_of(&self, owner: Option<usize>, pug: Option<u32>, book: &Scorebook) -> Option<String> {
        match owner {
            Some(owner) => Some(self.about("on-parklet", owner, book)),
            None => Some(self.spot(self.layout.spot_of(PugId(pug?), self.listener_seat(book)?)?)),
        }
    }

    pub fn spot(&self, spot: Spot) -> String {
        self.words.text("spot", &[("row", spot.row.into()), ("column", spot.column.into())])
    }
}
