//! What can be done at any time in a match, by its key or by its button.

use super::Bookmark;
use crate::Screen;
use crate::art::signs::Sign;
use crate::setup::Step;
use engine::judge::Finish;
use engine::narrator::Query;
use engine::session::{Board, Command};

use super::corrections::Corrections;
use super::dialogs::{Dialog, GuideStep};
use super::photo_finish::SlowReplay;
use super::{Cast, Draft, Match, Plan};
use crate::art::Icon;
use crate::classroom::Tab;
use crate::form::Form;
use crate::prompt::Offer;
use crate::{Destination, GameScreen, Shell};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Action {
    Ask(Query),
    ReadAnswers,
    Captions,
    /// Asks where to, or stops the guidance that is under way.
    Guide,
    /// Asks where to, whatever is under way.
    GuideTo,
    Pause,
    Undo,
    Redo,
    Correct,
    Enter,
    Replay,
    Menu,
    Help,
    Diagnostics,
    Practise(bool),
    /// Goes on with this match, with the camera or without.
    Camera(bool),
    /// Goes on with it after the box has been taught.
    Teach,
    Rematch,
    Stickers,
    Class(Tab),
    Settings,
    Dispute,
    Home,
}

impl Action {
    /// For a child who cannot read its label.
    pub(super) fn icon(self, is_paused: bool) -> Icon {
        match self {
            Self::Pause if is_paused => Sign::Play.into(),
            Self::Pause => Icon::Pause,
            Self::Guide | Self::GuideTo => Sign::Hand.into(),
            Self::Undo => Sign::Undo.into(),
            Self::Redo => Sign::Redo.into(),
            Self::Correct | Self::Enter | Self::Camera(false) => Sign::Pencil.into(),
            Self::Ask(_) | Self::ReadAnswers | Self::Help => Sign::Question.into(),
            Self::Practise(false) => Sign::Skip.into(),
            Self::Practise(true) | Self::Captions => Icon::Referee,
            Self::Replay | Self::Dispute | Self::Camera(true) | Self::Teach => Icon::Photo,
            Self::Rematch => Icon::Again,
            Self::Stickers => Icon::Crown,
            Self::Class(_) | Self::Home => Icon::Back,
            Self::Menu | Self::Settings | Self::Diagnostics => Sign::Menu.into(),
        }
    }
}

/// Each action with its key and the id of its label.
pub const ACTIONS: [(Action, &str, &str); 17] = [
    (Action::Ask(Query::Repeat), "R", "query-repeat"),
    (Action::Ask(Query::Turn), "T", "query-turn"),
    (Action::Ask(Query::Score), "S", "query-score"),
    (Action::Ask(Query::Wanted), "D", "query-wanted"),
    (Action::Ask(Query::Table), "A", "query-table"),
    (Action::ReadAnswers, "Q", "query-answers"),
    (Action::Captions, "L", "last-captions"),
    (Action::Guide, "G", "guide-hand"),
    (Action::Pause, "P", "pause"),
    (Action::Undo, "U", "undo"),
    (Action::Redo, "Y", "redo"),
    (Action::Correct, "C", "fix-call"),
    (Action::Enter, "E", "enter-call"),
    (Action::Replay, "V", "slow-replay"),
    (Action::Menu, "M", "menu"),
    (Action::Help, "H", "ask-and-keys"),
    (Action::Diagnostics, "F3", "diagnostics"),
];

/// How many buttons a narrow screen shows. The menu has the others.
const FEW_BUTTONS: usize = 4;

/// An action, the id of its label, and whether it can be done now.
pub type Tool = (Action, &'static str, bool);

impl<G: GameScreen> Match<G> {
    /// Those of the toolbar, and those for which it has no room.
    pub(super) fn tools(&self, is_narrow: bool, board: &Board<G>) -> (Vec<Tool>, Vec<Tool>) {
        let mut tools = vec![
            (Action::Menu, "menu", true),
            (Action::Pause, if board.paused { "go-on" } else { "pause" }, true),
            (Action::Correct, "fix-call", !board.calls.is_empty()),
            (Action::Undo, "undo", board.can_undo),
            (Action::Redo, "redo", board.can_redo),
            (Action::Help, "ask-and-keys", true),
        ];
        if board.practice {
            tools.insert(1, (Action::Practise(false), "end-practice", true));
        }
        let is_guided = self.is_watching && board.players.iter().any(|it| it.present && it.needs.goes_by_ear());
        if is_guided && board.winner.is_none() {
            tools.insert(1, (Action::GuideTo, "guide-hand", true));
        }
        if self.is_watching && G::Finish::unseen().is_some() {
            tools.push((Action::Replay, "slow-replay", SlowReplay::of(board).is_some()));
        }
        let left_over =
            tools.split_off(if is_narrow { FEW_BUTTONS - usize::from(board.practice) } else { tools.len() });
        (tools, left_over)
    }

    /// Under a dialog, only the questions to the referee work.
    pub(super) fn shortcuts(&mut self, form: &mut dyn Form, shell: &mut Shell, cast: &Cast<G>, is_uncovered: bool) {
        let keys = ACTIONS.into_iter().map(|(action, key, _)| (action, key));
        for (action, key) in keys.chain([(Action::Undo, "ctrl+Z"), (Action::Redo, "ctrl+Y"), (Action::Menu, "back")]) {
            if if matches!(action, Action::Ask(_)) {
                form.pressed_anywhere(key)
            } else {
                is_uncovered && form.pressed(key)
            } {
                self.act(action, shell, cast);
            }
        }
    }

    pub(super) fn act(&mut self, action: Action, shell: &mut Shell, cast: &Cast<G>) {
        let board = cast.board;
        if matches!(action, Action::Undo | Action::Redo | Action::Enter) {
            self.draft = Draft::default();
        }
        let going_on = |camera| {
            self.bookmark().map_or(self.plan.clone(), |mark| self.plan.clone().going_on(&Bookmark { camera, ..mark }))
        };
        shell.redraw.now();
        match action {
            Action::Ask(query) => self.send(Command::Ask(query)),
            Action::Pause => self.send(Command::Pause(!board.paused)),
            Action::Practise(wanted) => self.send(Command::Practise(wanted)),
            Action::Undo => self.send(Command::Undo),
            Action::Redo => self.send(Command::Redo),
            Action::Diagnostics => self.drawn_at_s = self.drawn_at_s.take().xor(Some(Vec::new())),
            Action::ReadAnswers => shell.say(&match cast.question().or_else(|| self.call_prompt(shell, cast)) {
                Some(prompt) => prompt.spoken(shell),
                None if self.is_watching || board.winner.is_some() => shell.text("no-question"),
                None => self.draft.prompt(shell, cast).spoken(shell),
            }),
            Action::Guide if !self.is_watching => shell.say(&shell.text("guide-no-camera")),
            Action::Guide if board.guiding_to.is_some() => self.send(Command::Guide(None)),
            Action::Guide | Action::GuideTo => {
                let prompt = G::guide_prompt(None, shell, cast);
                match prompt.offers[..] {
                    [] => shell.say(&prompt.text),
                    [Offer { action: GuideStep::To(target), .. }] => self.send(Command::Guide(Some(target))),
                    _ => self.open(Dialog::Guide(None), &prompt.spoken(shell), shell),
                }
            }
            Action::Enter => self.open(Dialog::Enter, &self.draft.prompt(shell, cast).spoken(shell), shell),
            Action::Correct => {
                self.open(Dialog::Corrections(Corrections(board.calls.len())), &shell.text("fix-call"), shell)
            }
            Action::Menu => self.open(Dialog::menu(board), &shell.text("menu"), shell),
            Action::Captions => self.open(Dialog::Captions, &shell.text("captions"), shell),
            Action::Replay => {
                if let Some(replay) = SlowReplay::of(board) {
                    self.open(Dialog::Replay(replay), &shell.text("slow-replay"), shell);
                }
            }
            Action::Help => {
                let keys = ACTIONS.map(|(_, key, id)| format!("{key}: {}.", shell.text(id)));
                self.open(Dialog::Help, &keys.join(" "), shell);
            }
            Action::Stickers => {
                let lines: Vec<_> =
                    self.tally.stickers_in_words(shell, cast.board).into_iter().map(|line| line.1).collect();
                self.open(Dialog::Stickers, &lines.join(" "), shell);
            }
            Action::Camera(true) if shell.settings.camera.is_none() => {
                shell.go(Destination::Setup(going_on(true), Step::Camera))
            }
            Action::Camera(camera) => shell.go(Destination::Play(going_on(camera))),
            Action::Teach => shell.go(Destination::Setup(going_on(true), Step::Teach)),
            Action::Rematch
                if board.winner.is_none() && !board.calls.is_empty() && !self.is_demo() && !board.practice =>
            {
                let warning = format!("{} {}", shell.text("are-you-sure"), shell.text("rematch-warning"));
                self.open(Dialog::Rematch, &warning, shell);
            }
            Action::Rematch => self.rematch(shell),
            Action::Class(tab) => shell.go(Destination::Class(tab, Some(G::id()))),
            Action::Settings => shell.open_preferences(),
            Action::Dispute => shell.open_dispute(G::id()),
            Action::Home => shell.go(Destination::Home),
        }
    }

    pub(super) fn rematch(&mut self, shell: &mut Shell) {
        self.draft = Draft::default();
        match self.plan {
            Plan::Demo { game, seed } => shell.go(Destination::Play(Plan::Demo { game, seed: seed.wrapping_add(1) })),
            Plan::Match(_) => [Command::Rematch, Command::Pause(false)].into_iter().for_each(|one| self.send(one)),
        }
    }

    fn open(&mut self, dialog: Dialog<G>, spoken: &str, shell: &Shell) {
        shell.say(spoken);
        self.dialog = Some(dialog);
    }
}
