//! Every past call with what else it could have been, so that a correction is one more tap.

use egui::{Ui, vec2};

use super::Table;
use super::cast::Cast;
use super::dialogs::Dialog;
use super::entry::Entry;
use crate::dashboard::Shell;
use crate::dashboard::art::Icon;
use crate::dashboard::prompt::Offer;
use crate::dashboard::widgets::{self, Tile};
use crate::journal::{Deed, History};
use crate::rules::GameKind;
use crate::session::{Command, PastCall, Snapshot};

const CALLS_AT_ONCE: usize = 5;

#[derive(Default)]
pub struct Corrections {
    /// How often the user has asked for earlier calls.
    extensions: usize,
}

impl Table {
    /// Returns whether a correction was chosen.
    pub(super) fn correct(&mut self, ui: &mut Ui, shell: &Shell, cast: &Cast, list: &mut Corrections) -> bool {
        let snapshot = cast.snapshot;
        if self.started.watching {
            widgets::checkbox(ui, &mut self.wants_report, &shell.text("report-wrong"));
        }
        let calls: Vec<_> =
            snapshot.calls.iter().enumerate().filter(|(_, past)| !past.call.deed.changes_players()).collect();
        let shown = CALLS_AT_ONCE * (1 + list.extensions);
        let mut done = false;
        for &(index, past) in calls.iter().rev().take(shown) {
            ui.separator();
            ui.push_id(index, |ui| done |= self.correct_one(ui, shell, cast, index, past));
        }
        if calls.len() > shown && widgets::button(ui, &shell.text("earlier-calls")).clicked() {
            list.extensions += 1;
        }
        done
    }

    fn correct_one(&mut self, ui: &mut Ui, shell: &Shell, cast: &Cast, index: usize, past: &PastCall) -> bool {
        let name = |what: &str| shell.fill("call-action", &[("number", (index + 1).into()), ("action", what.into())]);
        let mut chosen = None;
        let mut afresh = false;
        widgets::subheading(ui, &format!("{}. {}", index + 1, past.text));
        for (title, offers) in alternatives(shell, cast, &past.call.deed) {
            ui.horizontal_wrapped(|ui| {
                let title = shell.text(title);
                ui.add_sized([130.0, 60.0], egui::Label::new(&title).wrap());
                for Offer { icon, label, action } in offers {
                    let name = name(&format!("{title} {label}"));
                    if (Tile { name: &name, ..Tile::new(&icon, &label) }).show(ui, vec2(78.0, 60.0)).clicked() {
                        chosen = Some(Some(action));
                    }
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            let mut button = |id| widgets::named_button(ui, &shell.text(id), &name(&shell.text(id))).clicked();
            if button("strike-out") {
                chosen = Some(None);
            }
            afresh = cast.snapshot.setup.game == GameKind::DogRush && button("enter-afresh");
        });
        if afresh {
            (self.entry, self.dialog) = (Entry::replacing(index), Some(Dialog::Enter));
            shell.say(&self.entry.prompt(shell, cast).spoken(shell));
        }
        chosen.map(|deed| self.send_reported(Command::Correct { call: index, deed }, cast.snapshot, shell)).is_some()
            || afresh
    }

    /// Sends a command, and before a correction the report that the user asked for.
    pub(super) fn send_reported(&mut self, command: Command, snapshot: &Snapshot, shell: &Shell) {
        if let Command::Correct { call, deed } = &command
            && std::mem::take(&mut self.wants_report)
        {
            let journal = snapshot.journal.clone().unwrap_or_else(|| shell.folders.matches().join("demo"));
            let numbered = (1..).map(|number| History::reports_of(&journal).join(format!("wrong-call-{number}")));
            if let Some(folder) = numbered.take(10_000).find(|folder| !folder.exists()) {
                self.reporting = Some(folder.clone());
                self.send(Command::ReportWrong { call: *call, correction: deed.clone(), folder });
            }
        }
        self.send(command);
    }
}

/// Rows of deeds that differ from this one in one respect. None is marked, since a tongue's colour is a secret.
fn alternatives(shell: &Shell, cast: &Cast, deed: &Deed) -> Vec<(&'static str, Vec<Offer<Deed>>)> {
    match deed.clone() {
        Deed::Pull { player, called, dog, seen } => vec![
            ("fix-who", cast.players(|player| Deed::Pull { player, called, dog, seen })),
            ("fix-pulled", cast.dogs(shell, |dog| Deed::Pull { player, called, dog, seen })),
        ],
        Deed::PullTwo { player, called, dog, seen } => vec![
            ("fix-who", cast.players(|player| Deed::PullTwo { player, called, dog, seen })),
            ("fix-pulled", cast.dogs(shell, |dog| Deed::Pull { player, called, dog, seen })),
        ],
        Deed::Foul { .. } => vec![("fix-who", cast.players(|player| Deed::Foul { player }))],
        Deed::Roll { player, dice: [first, second] } => vec![
            (
                "fix-first-die",
                cast.colors(shell, Icon::Die, |color| Deed::Roll { player, dice: [color, second.clone()] }),
            ),
            (
                "fix-second-die",
                cast.colors(shell, Icon::Die, |color| Deed::Roll { player, dice: [first.clone(), color] }),
            ),
            ("fix-who", cast.players(|player| Deed::Roll { player, dice: [first.clone(), second.clone()] })),
        ],
        Deed::Reveal { color, owner, pug } => {
            let mut places = cast.players(|owner| Deed::Reveal { color: color.clone(), owner: Some(owner), pug });
            let middle = Deed::Reveal { color: color.clone(), owner: None, pug };
            places.insert(0, Offer { icon: Icon::Pug(None), label: shell.text("the-middle"), action: middle });
            let tongues = cast.colors(shell, Icon::Pug, |color| Deed::Reveal { color, owner, pug });
            vec![("fix-tongue", tongues), ("fix-from", places)]
        }
        Deed::Keep { owner, .. } => vec![("fix-who", cast.players(|player| Deed::Keep { player, owner }))],
        Deed::Void { .. } | Deed::Join(_) | Deed::Leave { .. } => Vec::new(),
    }
}
