//! Every past call with what else it could have been, so that a correction is one more tap.

use egui::{Align2, Ui, vec2};

use super::Table;
use super::cast::Cast;
use super::dialogs::Dialog;
use super::entry::Entry;
use crate::engine::journal::{Deed, History, VoidReason};
use crate::engine::session::{Command, PastCall, Snapshot};
use crate::rules::{Color, Dog, GameKind};
use crate::ui::Shell;
use crate::ui::art::Icon;
use crate::ui::prompt::Offer;
use crate::ui::theme::Colors;
use crate::ui::widgets::{self, Tile};

const TILE: egui::Vec2 = vec2(80.0, 62.0);

/// A title, and deeds that could stand in a call's place.
type Row = (String, Vec<Offer<Deed>>);

pub struct Corrections {
    /// A call that is made while the list is open stays out of it, or the rows would move under the finger.
    calls: usize,
}

impl Corrections {
    pub fn of(snapshot: &Snapshot) -> Self {
        Self { calls: snapshot.calls.len() }
    }
}

impl Table {
    /// Returns whether a correction was chosen.
    pub(super) fn correct(&mut self, ui: &mut Ui, shell: &Shell, cast: &Cast, list: &Corrections) -> bool {
        let snapshot = cast.snapshot;
        if self.started.watching {
            widgets::checkbox(ui, &mut self.wants_report, &shell.text("report-wrong"));
        }
        let calls = snapshot.calls.iter().enumerate().take(list.calls);
        let mut done = false;
        for (index, past) in calls.rev().filter(|(_, past)| !past.call.deed.changes_players()) {
            ui.separator();
            ui.push_id(index, |ui| done |= self.correct_one(ui, shell, cast, index, past));
        }
        done
    }

    fn correct_one(&mut self, ui: &mut Ui, shell: &Shell, cast: &Cast, index: usize, past: &PastCall) -> bool {
        let name = |what: &str| shell.fill("call-action", &[("number", (index + 1).into()), ("action", what.into())]);
        let (deed, mut chosen, mut afresh) = (&past.call.deed, None, false);
        widgets::subheading(ui, &format!("{}. {}", index + 1, past.text));
        for (title, offers) in alternatives(shell, cast, deed, past.called) {
            let is_stacked = widgets::is_narrow(ui);
            if is_stacked {
                widgets::paragraph(ui, &title);
            }
            ui.horizontal_wrapped(|ui| {
                if !is_stacked {
                    let (_, place) = ui.allocate_space(vec2(150.0, TILE.y));
                    widgets::fit_text(ui, place, &title, 18.0, Colors::of(ui).ink, Align2::RIGHT_CENTER);
                }
                for Offer { icon, label, action } in offers {
                    let name = name(&format!("{title} {label}"));
                    if (Tile { name: &name, ..Tile::new(&icon, &label) }).show(ui, TILE).clicked() {
                        chosen = Some(Some(action));
                    }
                }
            });
        }
        ui.horizontal_wrapped(|ui| {
            let mut button = |id| widgets::named_button(ui, &shell.text(id), &name(&shell.text(id))).clicked();
            let is_a_round = cast.snapshot.setup.game == GameKind::DogRush;
            if is_a_round && !matches!(deed, Deed::Void { .. }) && button("make-void") {
                chosen = Some(Some(Deed::Void { reason: VoidReason::Agreed }));
            }
            if button("strike-out") {
                chosen = Some(None);
            }
            afresh = is_a_round && button("enter-afresh");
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

/// Deeds that differ from this one in one respect. None is marked, since a tongue's colour is a secret.
fn alternatives(shell: &Shell, cast: &Cast, deed: &Deed, called: Option<Dog>) -> Vec<Row> {
    let row = |id, offers| (shell.text(id), offers);
    let pulled = |player, called, seen| {
        let mut offers = cast.dogs(shell, |dog| Deed::Pull { player, called, dog, seen });
        let faults =
            [("two-balls", Deed::PullTwo { player, called, dog: None, seen }), ("fix-touched", Deed::Foul { player })];
        offers.extend(faults.map(|(id, action)| Offer { icon: Icon::Wrong, label: shell.text(id), action }));
        offers
    };
    // With no call on record, a pull can still be entered as the right one.
    let any_pull = cast.present().map(|(player, state)| match called {
        Some(called) => (shell.about("fix-player-pulled", &state.name), pulled(player, called, None)),
        None => {
            let right = cast.dogs(shell, |dog| Deed::Pull { player, called: dog, dog, seen: None });
            (shell.about("fix-player-right", &state.name), right)
        }
    });
    match deed.clone() {
        Deed::Pull { player, called, dog, seen } => vec![
            row("fix-who", cast.players(|player| Deed::Pull { player, called, dog, seen })),
            row("fix-pulled", pulled(player, called, seen)),
            row("fix-called", cast.dogs(shell, |called| Deed::Pull { player, called, dog, seen })),
        ],
        Deed::PullTwo { player, called, dog, seen } => vec![
            row("fix-who", cast.players(|player| Deed::PullTwo { player, called, dog, seen })),
            row("fix-pulled", pulled(player, called, seen)),
        ],
        Deed::Foul { .. } => {
            [row("fix-who", cast.players(|player| Deed::Foul { player }))].into_iter().chain(any_pull).collect()
        }
        Deed::Void { .. } => any_pull.collect(),
        Deed::Roll { player, dice: [first, second] } => {
            let roll = |player, dice: [&Color; 2]| Deed::Roll { player, dice: dice.map(Color::clone) };
            vec![
                row("fix-first-die", cast.colors(shell, Icon::Die, |color| roll(player, [&color, &second]))),
                row("fix-second-die", cast.colors(shell, Icon::Die, |color| roll(player, [&first, &color]))),
                row("fix-who", cast.players(|player| roll(player, [&first, &second]))),
            ]
        }
        Deed::Reveal { color, owner, pug } => {
            let mut places = cast.players(|owner| Deed::Reveal { color: color.clone(), owner: Some(owner), pug });
            let middle = Deed::Reveal { color: color.clone(), owner: None, pug };
            places.insert(0, Offer { icon: Icon::Pug(None), label: shell.text("the-middle"), action: middle });
            let tongues = cast.colors(shell, Icon::Pug, |color| Deed::Reveal { color, owner, pug });
            vec![row("fix-tongue", tongues), row("fix-from", places)]
        }
        Deed::Keep { owner, .. } => vec![row("fix-who", cast.players(|player| Deed::Keep { player, owner }))],
        Deed::Join(_) | Deed::Leave { .. } => Vec::new(),
    }
}
