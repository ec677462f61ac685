//! Makes the play screen's view of a board.

use engine::narrator::Cue;
use engine::session::{self, Board, Command};

use super::actions::Action;
use super::view::{Caption, Handles, MatchView, Score, Stage, Table, Tableau, Tool};
use super::{Cast, Match, Progress, photo_finish};
use crate::art::Icon;
use crate::art::signs::Sign;
use crate::picture::{Image, Picture};
use crate::prompt::Prompt;
use crate::{GameScreen, Shell};

/// What a control on the play screen does.
pub(super) enum Press<G: GameScreen> {
    Act(Action),
    Send(Command<G>),
    Step(Progress<G>),
}

impl<G: GameScreen> Match<G> {
    pub(super) fn view(
        &mut self,
        is_narrow: bool,
        shell: &Shell,
        cast: &Cast<G>,
        presses: &mut Handles<Press<G>>,
    ) -> MatchView {
        let board = cast.board;
        let mut tool = |(action, id, enabled): (Action, &str, bool)| Tool {
            icon: action.icon(board.paused),
            is_plain: matches!(action, Action::Menu | Action::Pause | Action::Undo | Action::Redo),
            is_large: action == Action::GuideTo,
            label: shell.text(id),
            action: enabled.then(|| presses.add(Press::Act(action))),
        };
        let tools = self.tools(is_narrow, board).0.into_iter().map(&mut tool).collect();
        let endings = self.endings(shell, cast).into_iter().map(|(action, id)| tool((action, id, true))).collect();
        let caption = self.caption(shell, board, tool((Action::Captions, "last-captions", true)));
        let do_without =
            (board.interruption.is_some() && !self.is_demo()).then(|| tool((Action::Camera(false), "no-camera", true)));
        let mut sending = |prompt: Prompt<Command<G>>| prompt.map(|command| presses.add(Press::Send(command)));
        let call = self.call_prompt(shell, cast).map(|prompt| (sending(prompt), self.players_call));
        let stage = match (cast.question().zip(board.question.as_ref()), board.winner) {
            (Some((prompt, question)), _) => Stage::Question(format!("{:?}", question.id), sending(prompt)),
            (None, Some(winner)) => {
                let id = if self.tally.crowns(cast.name(winner), shell) { "tournament-champion" } else { "won" };
                Stage::Victory(sign(cast.figure(winner), shell.about(id, cast.name(winner))))
            }
            (None, None) => Stage::Tableau(tableau(shell, cast), board.calls.len()),
        };
        let table = match self.is_watching {
            true => table(shell, cast, do_without),
            false => Table::ByHand(self.draft.prompt(shell, cast).map(|step| presses.add(Press::Step(step)))),
        };
        MatchView {
            title: shell.for_game("game", G::id()),
            tools,
            listening: self.listening.sign(shell),
            ribbon: (self.is_demo().then_some("demo-label").or(board.practice.then_some("practice")))
                .map(|id| shell.text(id)),
            scores: cast.present().map(|(player, _)| self.score(player, shell, cast)).collect(),
            token: G::token(),
            to_win: G::TO_WIN,
            goal: shell.fill("first-to", &[("count", G::TO_WIN.into())]),
            referee: Icon::Watching(cast.mood(None)),
            stage,
            endings,
            table,
            call,
            caption,
            diagnostics: self.drawn_at_s.as_ref().map(|times| diagnostics(times.len(), shell, board)),
        }
    }

    fn score(&self, player: usize, shell: &Shell, cast: &Cast<G>) -> Score {
        let (board, name) = (cast.board, cast.name(player));
        let (count, mood) = (board.players[player].score, cast.mood(Some(player)));
        let stickers = board.winner.map(|_| self.tally.new_stickers(shell, name)).unwrap_or_default();
        Score {
            player,
            name: name.to_owned(),
            count,
            spoken: shell.fill(G::SCORE, &[("player", name.into()), ("count", count.into())]),
            is_up: board.winner.unwrap_or(board.turn) == player,
            face: Icon::Face(cast.avatar(player), mood),
            figure: cast.figure(player),
            stickers: stickers.into_iter().map(|sticker| Icon::Sticker(sticker, true)).collect(),
        }
    }

    fn endings(&self, shell: &Shell, cast: &Cast<G>) -> Vec<(Action, &'static str)> {
        let (board, rematch) = (cast.board, (Action::Rematch, "rematch"));
        if board.winner.is_none() {
            return Vec::from_iter((board.ended && self.is_demo()).then_some(rematch));
        }
        let way_back = self.tally.way_back(board, shell).map(|(tab, id)| (Action::Class(tab), id));
        let stickers =
            (!self.tally.stickers_in_words(shell, cast.board).is_empty()).then_some((Action::Stickers, "stickers"));
        [way_back, Some(rematch), stickers].into_iter().flatten().collect()
    }

    fn caption(&mut self, shell: &Shell, board: &Board<G>, more: Tool) -> Caption {
        let together = moments(board).next_back().unwrap_or_default();
        let (number, text) = (together.last().map_or(0, |last| last.number + 1), as_one(together));
        if self.said.0 != number {
            self.said = (number, text.clone());
        }
        let cue = together.iter().rev().find_map(|caption| caption.cue).map(|cue| match cue {
            Cue::Match => (Icon::Right, shell.text("cue-match")),
            Cue::Miss => (Icon::Wrong, shell.text("cue-miss")),
            Cue::Found => (Sign::Hand.into(), shell.text("cue-match")),
            Cue::Pull | Cue::Beep => (Icon::Referee, shell.text("cue-pull")),
            Cue::Win => (Icon::Crown, shell.text("cue-win")),
        });
        Caption { number, is_news: self.said.1 == text, text, cue, more }
    }
}

/// The captions that were said together, oldest first.
pub(super) fn moments<G: GameScreen>(board: &Board<G>) -> impl DoubleEndedIterator<Item = &[session::Caption]> {
    board.captions.chunk_by(|one, next| one.moment == next.moment)
}

pub(super) fn as_one(captions: &[session::Caption]) -> String {
    captions.iter().map(|caption| caption.text.as_str()).collect::<Vec<_>>().join(" ")
}

fn sign(icon: Icon, headline: String) -> Tableau {
    Tableau { figures: vec![(icon, None)], headline, ..Tableau::default() }
}

fn tableau<G: GameScreen>(shell: &Shell, cast: &Cast<G>) -> Tableau {
    match cast.board {
        Board { ended: true, interruption: None, .. } => sign(Icon::Referee, shell.text("video-ended")),
        Board { paused: true, .. } => sign(Icon::Pause, shell.text("paused")),
        &Board { waving: Some(player), .. } => sign(cast.figure(player), shell.about("ask-wave", cast.name(player))),
        _ => G::tableau(shell, cast),
    }
}

/// The live picture or the photo finish.
fn table<G: GameScreen>(shell: &Shell, cast: &Cast<G>, do_without: Option<Tool>) -> Table {
    let board = cast.board;
    if let Some(trouble) = &board.interruption {
        return Table::Missing(trouble.clone(), do_without);
    }
    let live = || {
        let mut picture = Picture::new(Image::Live(board.frame.as_ref()?.image.clone()), shell.text("live-picture"));
        picture.overlay.seats =
            cast.present().map(|(number, it)| (it.seat, cast.face(number), it.name.clone())).collect();
        picture.overlay.mark(&board.hands, &board.marks, shell, &cast.profile.palette);
        Some(picture)
    };
    match photo_finish::in_the_news(shell, cast).or_else(live) {
        Some(picture) => Table::Picture(Box::new(picture)),
        None => Table::Missing(shell.text(if board.paused { "paused" } else { "opening-camera" }), None),
    }
}

fn diagnostics<G: GameScreen>(drawings_a_second: usize, shell: &Shell, board: &Board<G>) -> String {
    let size =
        board.frame.as_ref().map(|frame| format!("{}×{}, {:.2} s", frame.image.width(), frame.image.height(), frame.t));
    let args = [
        ("fps", drawings_a_second.into()),
        ("frame", size.unwrap_or_default().into()),
        ("hands", board.hands.len().into()),
        ("pieces", board.marks.len().into()),
    ];
    shell.fill("diagnostics-text", &args)
}
