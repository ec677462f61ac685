//! What opens over the play screen.

use engine::journal::Entrant;
use engine::session::{Board, Command};

use super::actions::{ACTIONS, Action};
use super::corrections::Corrections;
use super::describe::{as_one, moments};
use super::photo_finish::SlowReplay;
use super::seating::free_seat;
use super::{Cast, Draft, Match};
use crate::form::{Form, Text};
use crate::{GameScreen, Shell};

pub(super) enum Dialog<G: GameScreen> {
    /// With whoever is about to join.
    Menu(Entrant),
    Help,
    Captions,
    Stickers,
    /// Asks before a match that is under way is left for another.
    Rematch,
    Enter,
    Corrections(Corrections),
    Replay(SlowReplay<G>),
    /// With the group of places, once that is chosen.
    Guide(Option<usize>),
}

pub enum GuideStep<G: GameScreen> {
    Group(usize),
    To(G::Target),
}

impl<G: GameScreen> Dialog<G> {
    pub fn menu(board: &Board<G>) -> Self {
        let taken: Vec<_> = board.players.iter().filter(|player| player.present).map(|player| player.seat).collect();
        Self::Menu(Entrant::new("", free_seat(&taken)))
    }

    fn title(&self) -> &'static str {
        match self {
            Self::Menu(_) => "menu",
            Self::Help => "ask-and-keys",
            Self::Captions => "captions",
            Self::Rematch => "are-you-sure",
            Self::Stickers => "stickers",
            Self::Enter => "enter-call",
            Self::Corrections(_) => "fix-call",
            Self::Replay(_) => "slow-replay",
            Self::Guide(_) => "guide-hand",
        }
    }
}

impl<G: GameScreen> Match<G> {
    pub(super) fn show_dialog(&mut self, form: &mut dyn Form, shell: &mut Shell, cast: &Cast<G>) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let mut done = false;
        let closed = form.dialog(shell, dialog.title(), &mut |form, shell| match &mut dialog {
            Dialog::Menu(newcomer) => done = self.menu(form, shell, cast) | self.seating(form, shell, cast, newcomer),
            Dialog::Help => done = self.help(form, shell, cast),
            Dialog::Captions => {
                moments(cast.board).rev().for_each(|together| form.text(Text::Heading, &as_one(together)))
            }
            Dialog::Rematch => {
                form.text(Text::Paragraph, &shell.text("rematch-warning"));
                done = form.primary(&shell.text("rematch-anyway"));
                done.then(|| self.rematch(shell));
            }
            Dialog::Stickers => self.tally.show_stickers(form, shell, cast),
            Dialog::Enter => {
                done = form.ask(self.draft.prompt(shell, cast)).is_some_and(|step| self.take_step(step, shell, cast));
            }
            Dialog::Corrections(list) => done = self.correct(form, shell, cast, list),
            Dialog::Replay(replay) => replay.show(form, shell, cast),
            Dialog::Guide(group) => done = self.guide(form, shell, cast, group),
        });
        if closed {
            (self.draft, self.wants_report) = (Draft::default(), false);
        }
        if closed || done {
            shell.redraw.now();
        } else {
            self.dialog = Some(dialog);
        }
    }

    /// Returns whether anything was chosen, as the others here do.
    fn menu(&mut self, form: &mut dyn Form, shell: &mut Shell, cast: &Cast<G>) -> bool {
        let (board, is_real) = (cast.board, !self.is_demo());
        let class = self.tally.way_back(board, shell).map(|(tab, _)| (Action::Class(tab), "class", true));
        let others = [
            (Action::Home, "home", true),
            (Action::Rematch, "rematch", true),
            (Action::Practise(true), "learn-to-play", is_real && !board.practice && board.calls.is_empty()),
            (Action::Enter, "enter-call", true),
            (Action::Guide, "guide-hand", self.is_watching),
            (Action::Camera(true), "use-a-camera", !self.is_watching && board.winner.is_none()),
            (Action::Teach, "teach-box", self.is_watching && is_real),
            (Action::Captions, "last-captions", true),
            (Action::Settings, "settings", true),
            (Action::Dispute, "settle-dispute", is_real && G::VIEWING.is_some()),
        ];
        let (left_over, mut chosen) = (self.tools(form.is_narrow(), board).1, None);
        form.buttons(|form| {
            for &(action, id, enabled) in left_over.iter().chain(others.iter().filter(|other| other.2)).chain(&class) {
                if form.button_if(enabled, &shell.text(id)) {
                    chosen = Some(action);
                }
            }
        });
        chosen.map(|action| self.act(action, shell, cast)).is_some()
    }

    fn help(&mut self, form: &mut dyn Form, shell: &mut Shell, cast: &Cast<G>) -> bool {
        let mut chosen = None;
        form.columns(0.5, &mut |form, column| {
            for &(action, key, id) in ACTIONS.chunks(ACTIONS.len().div_ceil(2)).nth(column).unwrap_or_default() {
                let words = shell.text(id);
                if action == Action::Guide && !self.is_watching {
                    continue;
                }
                if form.named_button(&format!("{key}  ·  {words}"), &format!("{words} ({key})")) || form.pressed(key) {
                    chosen = Some(action);
                }
            }
        });
        form.text(Text::Hint, &shell.text("keys-hint"));
        chosen.map(|action| self.act(action, shell, cast)).is_some()
    }

    fn guide(&mut self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>, group: &mut Option<usize>) -> bool {
        match form.ask(G::guide_prompt(*group, shell, cast)) {
            Some(GuideStep::To(target)) => {
                self.send(Command::Guide(Some(target)));
                return true;
            }
            Some(GuideStep::Group(chosen)) => {
                *group = Some(chosen);
                shell.say(&G::guide_prompt(*group, shell, cast).spoken(shell));
                shell.redraw.now();
            }
            None => {}
        }
        false
    }
}
