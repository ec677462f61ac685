//! Every past call with what else it could have been, so that a correction is one more tap.

use std::sync::mpsc;

use engine::journal::{Deed, Rules};
use engine::session::Command;

use super::dialogs::Dialog;
use super::{Cast, Draft, Match};
use crate::form::{Form, Group, Text, Tile};
use crate::prompt::Offer;
use crate::sharing::Sharing;
use crate::{GameScreen, Shell};

/// A title, and deeds that could stand in a call's place.
pub type Row<G> = (String, Vec<Offer<<G as Rules>::Deed>>);

/// How many calls are listed. One that is made while the list is open stays out of it, or the rows would move under the
/// finger.
pub struct Corrections(pub(super) usize);

impl<G: GameScreen> Match<G> {
    /// Returns whether a correction was chosen.
    pub(super) fn correct(&mut self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>, list: &Corrections) -> bool {
        if self.is_watching {
            form.checkbox(&mut self.wants_report, &shell.text("report-wrong"));
        }
        let calls = cast.board.calls.iter().enumerate().take(list.0).rev();
        calls.filter(|(_, past)| !past.call.deed.changes_players()).fold(false, |done, (index, past)| {
            form.text(Text::Heading, &format!("{}. {}", index + 1, past.text));
            self.correct_one(form, shell, cast, index) || done
        })
    }

    fn correct_one(&mut self, form: &mut dyn Form, shell: &Shell, cast: &Cast<G>, index: usize) -> bool {
        let name = |what: &str| shell.fill("call-action", &[("number", (index + 1).into()), ("action", what.into())]);
        let (past, mut chosen, mut afresh) = (&cast.board.calls[index], None, false);
        for (title, offers) in G::alternatives(past, shell, cast) {
            form.text(Text::Paragraph, &title);
            form.group(Group::Tiles, &mut |form| {
                for Offer { icon, label, action } in &offers {
                    let (name, stands) =
                        (name(&format!("{title} {label}")), (*action == past.call.deed).then_some(true));
                    if form.tile(Tile { name: &name, chosen: stands, ..Tile::new(icon, label) }, 80.0, 62.0) {
                        chosen = Some(Some(action.clone()));
                    }
                }
            });
        }
        form.buttons(|form| {
            let mut button = |id| form.named_button(&shell.text(id), &name(&shell.text(id)));
            if let Some(void) = G::voided(&past.call.deed).filter(|_| button("make-void")) {
                chosen = Some(Some(void));
            }
            if button("strike-out") {
                chosen = Some(None);
            }
            afresh = G::ENTERS_AFRESH && button("enter-afresh");
        });
        if afresh {
            (self.draft, self.dialog) = (Draft::replacing(index), Some(Dialog::Enter));
            shell.say(&self.draft.prompt(shell, cast).spoken(shell));
        }
        chosen.map(|deed| self.send_reported(Command::Correct { call: index, deed }, shell)).is_some() || afresh
    }

    /// Sends a command, and before a correction asks for the report that the user wants.
    pub(super) fn send_reported(&mut self, command: Command<G>, shell: &Shell) {
        if let Command::Correct { call, deed } = command.clone()
            && std::mem::take(&mut self.wants_report)
        {
            let (answer, report) = mpsc::channel();
            self.referee.send(move |referee| _ = answer.send(referee.session.report_wrong(call, deed)));
            self.sharing = Some(Sharing::start(G::id(), shell, move || report.recv()?));
        }
        self.send(command);
    }
}
