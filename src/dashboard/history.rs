//! Each player's record, past matches round by round, exports, and deleting.

use std::fs;

use anyhow::{Context, Result};
use egui::Ui;

use super::art::Icon;
use super::job::{Job, finished};
use super::{Screen, Shell, plot, widgets};
use crate::journal::{Deed, History, PastMatch, Record, Round, Ruling};
use crate::rules::GameKind;
use crate::settings::{Lineup, Settings};
use crate::storage;

const MATCHES_PLOTTED: usize = 20;
const MATCHES_AT_ONCE: usize = 10;

pub struct PastMatches {
    reading: Option<Job<History>>,
    history: History,
    players: Vec<Career>,
    listed: usize,
    opened: Option<usize>,
    deleting: Option<Deletion>,
}

struct Career {
    record: Record,
    accuracy: Vec<f64>,
    reaction_s: Vec<f64>,
}

#[derive(Clone)]
enum Deletion {
    Player(String),
    Everything,
}

impl PastMatches {
    pub fn new(shell: &Shell) -> Self {
        let folder = shell.folders.matches();
        let reading = Some(Job::start(shell, "history", move |_| History::read(&folder)));
        Self {
            reading,
            history: History::default(),
            players: Vec::new(),
            listed: MATCHES_AT_ONCE,
            opened: None,
            deleting: None,
        }
    }

    fn take_in(&mut self, history: History) {
        let career = |record: Record| {
            let theirs =
                history.matches.iter().filter(|past| past.game == record.game).map(|past| past.record(&record.name));
            let mut each: Vec<_> = theirs.filter(|one| one.matches > 0).collect();
            each.drain(..each.len().saturating_sub(MATCHES_PLOTTED));
            let series = |figure: fn(&Record) -> Option<f64>| each.iter().filter_map(figure).collect();
            Career { accuracy: series(|one| one.accuracy), reaction_s: series(|one| one.median_reaction_s), record }
        };
        self.players = history.records().into_iter().map(career).collect();
        (self.history, self.opened) = (history, None);
    }

    fn show_buttons(&mut self, ui: &mut Ui, shell: &mut Shell) {
        for (id, file) in [("export-csv", "history.csv"), ("export-json", "history.json")] {
            if widgets::button_if(ui, !self.history.matches.is_empty(), &shell.text(id)).clicked() {
                let path = History::exports_in(&shell.folders.matches()).join(file);
                if shell.or_notice(export(&self.history, &path)).is_some() {
                    shell.notify(shell.fill("saved-in", &[("path", path.display().to_string().into())]));
                }
            }
        }
        if widgets::button(ui, &shell.text("delete-everything")).clicked() {
            self.deleting = Some(Deletion::Everything);
        }
    }

    fn show_players(&mut self, ui: &mut Ui, shell: &Shell) {
        for Career { record, accuracy, reaction_s } in &self.players {
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    widgets::icon(ui, &Icon::token(record.game), 40.0);
                    widgets::subheading(ui, &record.name);
                });
                let game = shell.for_game("game", record.game);
                let args = [("game", game.into()), ("wins", record.wins.into()), ("matches", record.matches.into())];
                widgets::paragraph(ui, &shell.fill("record", &args));
                plot::show(ui, &shell.text("plot-accuracy"), accuracy, 1.0, |share| format!("{:.0}%", 100.0 * share));
                let slowest = reaction_s.iter().copied().fold(1.0, f64::max).ceil();
                plot::show(ui, &shell.text("plot-reaction"), reaction_s, slowest, |seconds| format!("{seconds:.1} s"));
                if widgets::named_button(ui, &shell.text("delete"), &shell.about("delete-player", &record.name))
                    .clicked()
                {
                    self.deleting = Some(Deletion::Player(record.name.clone()));
                }
            });
        }
    }

    fn show_matches(&mut self, ui: &mut Ui, shell: &Shell) {
        for (index, past) in self.history.matches.iter().enumerate().rev().take(self.listed) {
            widgets::card(ui, |ui| {
                let date: String = past.started().chars().take_while(|&letter| letter != 'T').collect();
                widgets::subheading(ui, &format!("{}, {date}", shell.for_game("game", past.game)));
                widgets::hint(ui, &past.players.join(", "));
                let result = past.winner.as_ref().map(|winner| shell.about("won-by", winner));
                widgets::paragraph(ui, &result.unwrap_or_else(|| shell.text("not-finished")));
                let mut open = self.opened == Some(index);
                if widgets::checkbox(ui, &mut open, &shell.fill("show-rounds", &[("number", (index + 1).into())]))
                    .changed()
                {
                    self.opened = open.then_some(index);
                }
                past.rounds.iter().filter(|_| open).for_each(|round| show_round(ui, shell, past, round));
            });
        }
        if self.history.matches.len() > self.listed && widgets::button(ui, &shell.text("earlier-matches")).clicked() {
            self.listed += MATCHES_AT_ONCE;
        }
        self.history.unreadable.iter().for_each(|problem| widgets::hint(ui, problem));
    }

    fn confirm_deletion(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(deletion) = self.deleting.clone() else { return };
        let mut confirmed = false;
        let closed = widgets::dialog(ui, shell, "are-you-sure", |ui, shell| {
            let warning = match &deletion {
                Deletion::Player(name) => shell.about("delete-player-warning", name),
                Deletion::Everything => shell.text("delete-everything-warning"),
            };
            widgets::paragraph(ui, &warning);
            confirmed = widgets::primary(ui, true, &shell.text("delete-for-good")).clicked();
        });
        if confirmed {
            self.reading = Some(deletion.start(shell));
        }
        self.deleting.take_if(|_| closed || confirmed);
    }
}

impl Deletion {
    /// The job's result is what is left.
    fn start(self, shell: &mut Shell) -> Job<History> {
        match &self {
            Self::Player(name) => shell.settings.forget_player(name),
            Self::Everything => {
                let Settings { camera, dog_rush, tongues_out, .. } = &mut shell.settings;
                (*camera, *dog_rush, *tongues_out) = (None, Lineup::default(), Lineup::default());
            }
        }
        let folders = shell.folders.clone();
        Job::start(shell, "delete", move |_| {
            if let Self::Player(name) = self {
                History::delete_player(&folders.matches(), &name)?;
            } else {
                History::delete_everything(&folders.matches())?;
                let profiles = [GameKind::DogRush, GameKind::TonguesOut].map(|game| folders.profile(game));
                for path in profiles.into_iter().chain([folders.box_checks()]).filter(|path| path.exists()) {
                    let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                    removed.with_context(|| format!("cannot delete {} (delete it by hand)", path.display()))?;
                }
            }
            History::read(&folders.matches())
        })
    }
}

impl Screen for PastMatches {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(history) = finished(&mut self.reading).and_then(|history| shell.or_notice(history)) {
            self.take_in(history);
        }
        widgets::page(ui, "history", |ui| {
            widgets::title_bar(ui, shell, &shell.text("history"));
            ui.horizontal_wrapped(|ui| self.show_buttons(ui, shell));
            if self.history.matches.is_empty() && self.reading.is_none() {
                widgets::card(ui, |ui| widgets::paragraph(ui, &shell.text("no-matches")));
            }
            widgets::two_columns(ui, |ui, column| {
                if column == 0 { self.show_players(ui, shell) } else { self.show_matches(ui, shell) }
            });
        });
        self.confirm_deletion(ui, shell);
    }
}

fn export(history: &History, path: &std::path::Path) -> Result<()> {
    let mut bytes = Vec::new();
    if path.extension().is_some_and(|extension| extension == "csv") {
        history.write_csv(&mut bytes)?;
    } else {
        serde_json::to_writer_pretty(&mut bytes, &history.to_json())?;
    }
    storage::replace(path, &bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn show_round(ui: &mut Ui, shell: &Shell, past: &PastMatch, round: &Round) {
    let player = round.player.as_deref().unwrap_or_default();
    let told = |id, key, value: String| shell.fill(id, &[("player", player.into()), (key, value.into())]);
    let text = match &round.deed {
        Deed::Pull { dog, .. } => told("pulled", "dog", shell.words.dog(*dog)),
        Deed::PullTwo { .. } => shell.about("pulled-two", player),
        Deed::Foul { .. } => shell.about("past-foul", player),
        Deed::Void { .. } => shell.text("void"),
        Deed::Roll { dice, .. } => {
            let [first, second] = dice.each_ref().map(|color| shell.words.color(color));
            told("rolled", "dice", shell.fill("dice", &[("first", first.into()), ("second", second.into())]))
        }
        // A match that can still be resumed keeps its secrets.
        Deed::Reveal { .. } if past.winner.is_none() => shell.about("squeezed", player),
        Deed::Reveal { color, .. } => told("revealed", "color", shell.words.color(color)),
        Deed::Keep { .. } => shell.about("past-keep", player),
        Deed::Join(_) => shell.about("joined", player),
        Deed::Leave { .. } => shell.about("left", player),
    };
    let (icon, verdict) = match round.ruling {
        Ruling::Right | Ruling::Match | Ruling::Take => (Icon::Right, shell.text("past-right")),
        Ruling::Wrong | Ruling::Miss => (Icon::Wrong, shell.text("past-wrong")),
        Ruling::Rolled => (Icon::Die(None), String::new()),
        _ => (Icon::Again, String::new()),
    };
    let scores: Vec<_> = round.scores.iter().map(u8::to_string).collect();
    ui.horizontal(|ui| {
        widgets::icon(ui, &icon, 24.0);
        widgets::hint(ui, &format!("{}. {text} {verdict} ({})", round.number, scores.join("–")));
    });
}
