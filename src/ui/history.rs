//! Each player's record, past matches round by round, exports, and deleting.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::Ui;
use serde::Deserialize;

use super::art::Icon;
use super::chooser::{Answer, Chooser, Wanted};
use super::job::{Job, finished};
use super::{GameScreen, Screen, Shell, plot, widgets};
use crate::engine::journal::{Deed, Ruling, Seating};
use crate::games::{self, with_game};
use crate::history::{History, PastMatch, Record, Round};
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
    /// With the file's extension.
    exporting: Option<(Chooser, &'static str)>,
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
            exporting: None,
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
        for extension in ["csv", "json"] {
            let label = shell.text(&format!("export-{extension}"));
            if widgets::button_if(ui, !self.history.matches.is_empty(), &label).clicked() {
                let mut places = shell.folders.personal.clone();
                places.push(History::exports_in(&shell.folders.matches()));
                self.exporting = Some((Chooser::new(Wanted::Folder, places, shell), extension));
            }
        }
        if widgets::button(ui, &shell.text("delete-everything")).clicked() {
            self.deleting = Some(Deletion::Everything.announced(shell));
        }
    }

    fn show_players(&mut self, ui: &mut Ui, shell: &Shell) {
        for Career { record, accuracy, reaction_s } in &self.players {
            widgets::card(ui, |ui| {
                ui.horizontal(|ui| {
                    widgets::icon(ui, &Icon::token(record.game), 40.0);
                    widgets::subheading(ui, &record.name);
                });
                widgets::paragraph(ui, &wins(record, shell));
                plot::show(ui, &shell.text("plot-accuracy"), accuracy, 1.0, |share| format!("{:.0}%", 100.0 * share));
                let slowest = reaction_s.iter().copied().fold(1.0, f64::max).ceil();
                plot::show(ui, &shell.text("plot-reaction"), reaction_s, slowest, |seconds| format!("{seconds:.1} s"));
                if widgets::named_button(ui, &shell.text("delete"), &shell.about("delete-player", &record.name))
                    .clicked()
                {
                    self.deleting = Some(Deletion::Player(record.name.clone()).announced(shell));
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
        self.history.unreadable.iter().for_each(|problem| widgets::hint(ui, &shell.cause(problem)));
    }

    fn finish_export(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some((chooser, extension)) = &mut self.exporting else { return };
        let Some(answer) = chooser.show(ui, shell) else { return };
        if let Answer::Chosen(folder) = answer
            && let Some(path) = shell.or_notice(export(&self.history, &folder, extension))
        {
            shell.notify_saved(&path);
            shell.say(shell.notice().unwrap_or_default());
        }
        self.exporting = None;
        ui.ctx().request_repaint();
    }

    fn confirm_deletion(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some(deletion) = self.deleting.clone() else { return };
        let mut confirmed = false;
        let closed = widgets::dialog(ui, shell, "are-you-sure", |ui, shell| {
            widgets::paragraph(ui, &deletion.warning(shell));
            confirmed = widgets::primary(ui, true, &shell.text("delete-for-good")).clicked();
        });
        if confirmed {
            self.reading = Some(deletion.start(shell));
        }
        self.deleting.take_if(|_| closed || confirmed);
    }
}

impl Deletion {
    fn warning(&self, shell: &Shell) -> String {
        match self {
            Self::Player(name) => shell.about("delete-player-warning", name),
            Self::Everything => shell.text("delete-everything-warning"),
        }
    }

    fn announced(self, shell: &Shell) -> Self {
        shell.say(&format!("{} {}", shell.text("are-you-sure"), self.warning(shell)));
        self
    }

    /// The job's result is what is left.
    fn start(self, shell: &mut Shell) -> Job<History> {
        match &self {
            Self::Player(name) => shell.settings.forget_player(name),
            Self::Everything => {
                shell.settings.camera = None;
                shell.settings.forget_lineups();
            }
        }
        let folders = shell.folders.clone();
        Job::start(shell, "delete", move |_| {
            let mut doomed = vec![folders.unusable_settings()];
            if let Self::Player(name) = self {
                History::delete_player(&folders.matches(), &name)?;
            } else {
                History::delete_everything(&folders.matches())?;
                doomed.extend(games::ALL.map(|game| folders.profile(game)));
                doomed.push(folders.box_checks());
            }
            for path in doomed.into_iter().filter(|path| path.exists()) {
                let removed = if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) };
                removed.with_context(|| format!("cannot delete {} (delete it by hand)", path.display()))?;
            }
            History::read(&folders.matches())
        })
    }
}

impl Screen for PastMatches {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        if let Some(history) = finished(&mut self.reading).and_then(|history| shell.or_notice(history)) {
            self.take_in(history);
            let each =
                self.players.iter().map(|Career { record, .. }| format!("{}. {}.", record.name, wins(record, shell)));
            shell.say(&each.reduce(|all, next| format!("{all} {next}")).unwrap_or_else(|| shell.text("no-matches")));
        }
        widgets::page(ui, "history", |ui| {
            widgets::title_bar(ui, shell, &shell.text("history"));
            ui.horizontal_wrapped(|ui| self.show_buttons(ui, shell));
            if self.history.matches.is_empty() && self.reading.is_none() {
                widgets::card(ui, |ui| widgets::paragraph(ui, &shell.text("no-matches")));
            }
            widgets::two_columns(ui, 0.5, |ui, column| {
                if column == 0 { self.show_players(ui, shell) } else { self.show_matches(ui, shell) }
            });
        });
        self.finish_export(ui, shell);
        self.confirm_deletion(ui, shell);
    }
}

fn wins(record: &Record, shell: &Shell) -> String {
    let game = shell.for_game("game", record.game);
    shell.fill("record", &[("game", game.into()), ("wins", record.wins.into()), ("matches", record.matches.into())])
}

/// Writes a new file, and replaces none.
fn export(history: &History, folder: &Path, extension: &str) -> Result<PathBuf> {
    let mut numbered = (1..10_000).map(|number| folder.join(format!("pugeye-history-{number}.{extension}")));
    let path = numbered.find(|path| !path.exists()).context("that folder is full of exports: choose another")?;
    let mut bytes = Vec::new();
    if extension == "csv" {
        history.write_csv(&mut bytes)?;
    } else {
        serde_json::to_writer_pretty(&mut bytes, &history.to_json())?;
    }
    storage::replace(&path, &bytes).with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(path)
}

fn recalled<G: GameScreen>(shell: &Shell, round: &Round, over: bool) -> String {
    let player = round.player.as_deref().unwrap_or_default();
    let Ok(deed) = G::Deed::deserialize(&round.deed) else { return String::new() };
    match deed.seating() {
        Some(Seating::Join(_)) => shell.about("joined", player),
        Some(Seating::Leave { .. }) => shell.about("left", player),
        None => G::recall(&deed, player, over, shell),
    }
}

fn show_round(ui: &mut Ui, shell: &Shell, past: &PastMatch, round: &Round) {
    let text = with_game!(past.game, G => recalled::<G>(shell, round, past.winner.is_some()));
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
