//! Each player's record, past matches round by round, exports, and deleting.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::Ui;
use serde::Deserialize;

use super::art::{Icon, Mood};
use super::chooser::{Answer, Chooser, Wanted};
use super::form::{Form, TableRow, Text};
use super::job::{Job, finished};
use super::play::Plan;
use super::{Destination, GameScreen, Screen, Shell, widgets};
use crate::class::Child;
use crate::engine::journal::{Deed, Ruling, Seating};
use crate::games::with_game;
use crate::history::{self, History, PastMatch, Record, Round};
use crate::platform::disk;
use crate::storage;

const MATCHES_PLOTTED: usize = 20;
const MATCHES_AT_ONCE: usize = 10;

pub struct PastMatches {
    reading: Option<Job<History>>,
    history: History,
    players: Vec<Career>,
    listed: usize,
    opened: Option<usize>,
    /// Whether to show the class and its matches, and not every player.
    by_class: bool,
    deleting: Option<Deletion>,
    deleted: Option<Job<()>>,
    /// With the file's extension.
    exporting: Option<(Chooser, &'static str)>,
}

struct Career {
    record: Record,
    accuracy: Vec<f64>,
    reaction_s: Vec<f64>,
}

enum Deletion {
    Player(String),
    Match(Box<PastMatch>),
    Everything,
}

impl PastMatches {
    pub fn new(shell: &Shell) -> Self {
        Self {
            reading: Some(read(shell)),
            by_class: !shell.class.children.is_empty(),
            deleted: None,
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

    /// Gives the extension of an export that was asked for.
    fn show_buttons(&mut self, form: &mut dyn Form, shell: &Shell) -> Option<&'static str> {
        let mut export = None;
        form.row(|form| {
            for extension in ["csv", "json"].into_iter().filter(|_| !self.history.matches.is_empty()) {
                if form.button(&shell.text(&format!("export-{extension}"))) {
                    export = Some(extension);
                }
            }
            if form.button(&shell.text("delete-everything")) {
                self.deleting = Some(Deletion::Everything.announced(shell));
            }
        });
        export
    }

    /// Every child, also those who have not played yet.
    fn show_class(&self, form: &mut dyn Form, shell: &Shell) {
        let row = |child: &Child| {
            let is_theirs = |record: &&Record| shell.class.called(&record.name) == Some(child);
            let records = || self.players.iter().map(|career| &career.record).filter(is_theirs);
            let (played, wins) = records().fold((0, 0), |sum, record| (sum.0 + record.matches, sum.1 + record.wins));
            let figures = [("played", played), ("wins", wins), ("stickers", child.stickers.len())];
            let mut args = vec![("player", child.name.as_str().into())];
            args.extend(figures.map(|(name, figure)| (name, figure.into())));
            TableRow {
                icon: Icon::Face(child.avatar, Mood::Calm),
                cells: [child.name.clone()].into_iter().chain(figures.map(|one| one.1.to_string())).collect(),
                spoken: shell.fill("class-record", &args),
            }
        };
        let rows: Vec<_> = shell.class.children.iter().map(row).collect();
        form.card(|form| {
            form.table(&["child-name", "table-played", "table-wins", "stickers"].map(|id| shell.text(id)), &rows);
            if form.button(&shell.text("table-read")) {
                shell.say(&rows.iter().map(|row| row.spoken.as_str()).collect::<Vec<_>>().join(" "));
            }
        });
    }

    fn show_players(&mut self, form: &mut dyn Form, shell: &Shell) {
        for Career { record, accuracy, reaction_s } in &self.players {
            form.card(|form| {
                form.row(|form| {
                    let face = shell.class.called(&record.name).map(|child| Icon::Face(child.avatar, Mood::Calm));
                    form.icon(&face.unwrap_or(Icon::token(record.game)), 40.0);
                    form.text(Text::Heading, &record.name);
                });
                form.text(Text::Paragraph, &wins(record, shell));
                form.plot(&shell.text("plot-accuracy"), accuracy, 1.0, |share| format!("{:.0}%", 100.0 * share));
                let slowest = reaction_s.iter().copied().fold(1.0, f64::max).ceil();
                form.plot(&shell.text("plot-reaction"), reaction_s, slowest, |seconds| format!("{seconds:.1} s"));
                if form.named_button(&shell.text("delete"), &shell.about("delete-player", &record.name)) {
                    self.deleting = Some(Deletion::Player(record.name.clone()).announced(shell));
                }
            });
        }
    }

    fn show_matches(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let is_wanted =
            |past: &PastMatch| !self.by_class || past.players.iter().any(|name| shell.class.called(name).is_some());
        let wanted: Vec<_> =
            self.history.matches.iter().enumerate().rev().filter(|(_, past)| is_wanted(past)).collect();
        for &(index, past) in wanted.iter().take(self.listed) {
            let numbered = |shell: &Shell, id| shell.fill(id, &[("number", (index + 1).into())]);
            form.card(|form| {
                let date = past.started_here().date();
                form.text(Text::Heading, &format!("{}, {date}", shell.for_game("game", past.game)));
                form.text(Text::Hint, &players(past, shell));
                let result = past.winner.as_ref().map(|winner| shell.about("won-by", &shown(winner, shell)));
                form.text(Text::Paragraph, &result.unwrap_or_else(|| shell.text("not-finished")));
                let mut open = self.opened == Some(index);
                if form.checkbox(&mut open, &numbered(shell, "show-rounds")) {
                    self.opened = open.then_some(index);
                }
                past.rounds.iter().filter(|_| open).for_each(|round| show_round(form, shell, past, round));
                form.row(|form| {
                    let resume = numbered(shell, "resume-numbered");
                    if past.can_go_on() && form.named_button(&shell.text("resume-match"), &resume) {
                        shell.go(Destination::Play(Plan::resume(past)));
                    }
                    if form.named_button(&shell.text("delete"), &numbered(shell, "delete-match")) {
                        self.deleting = Some(Deletion::Match(Box::new(past.clone())).announced(shell));
                    }
                });
            });
        }
        if wanted.len() > self.listed && form.button(&shell.text("earlier-matches")) {
            self.listed += MATCHES_AT_ONCE;
        }
        self.history.unreadable.iter().for_each(|problem| form.text(Text::Hint, &shell.cause(problem)));
    }

    fn finish_export(&mut self, ui: &Ui, shell: &mut Shell) {
        let Some((chooser, extension)) = &mut self.exporting else { return };
        let extension = *extension;
        let Some(answer) = chooser.show(ui, shell) else { return };
        if let Answer::Chosen(folder) = answer
            && let Some(path) = shell.or_notice(export(self.history(), &folder, extension))
        {
            shell.notify_saved(&path);
            shell.say(shell.notice().unwrap_or_default());
        }
        self.exporting = None;
        ui.ctx().request_repaint();
    }

    fn confirm_deletion(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(deletion) = &self.deleting else { return };
        let Some(confirmed) = form.confirm(shell, &deletion.warning(shell), "delete-for-good") else { return };
        if let Some(deletion) = self.deleting.take().filter(|_| confirmed) {
            self.deleted = Some(deletion.start(shell));
        }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Gives the extension of an export that was asked for.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> Option<&'static str> {
        if let Some(result) = finished(&mut self.deleted) {
            shell.or_notice(result);
            self.reading = Some(read(shell));
        }
        if let Some(history) = finished(&mut self.reading).and_then(|history| shell.or_notice(history)) {
            self.take_in(history);
            let each =
                self.players.iter().map(|Career { record, .. }| format!("{}. {}.", record.name, wins(record, shell)));
            shell.say(&each.reduce(|all, next| format!("{all} {next}")).unwrap_or_else(|| shell.text("no-matches")));
        }
        let export = self.show_buttons(form, shell);
        if self.history.matches.is_empty() && self.reading.is_none() {
            form.card(|form| form.text(Text::Paragraph, &shell.text("no-matches")));
        }
        if shell.class.children.is_empty() {
            self.by_class = false;
        } else {
            let views = [(true, shell.text("class")), (false, shell.text("history-everyone"))];
            form.options(&shell.text("history-of"), &mut self.by_class, &views);
        }
        form.columns(&mut |form, column| match column {
            0 if self.by_class => self.show_class(form, shell),
            0 => self.show_players(form, shell),
            _ => self.show_matches(form, shell),
        });
        self.confirm_deletion(form, shell);
        export
    }
}

impl Deletion {
    fn warning(&self, shell: &Shell) -> String {
        match self {
            Self::Player(name) => shell.about("delete-player-warning", name),
            Self::Match(past) => shell.fill("delete-match-warning", &[("players", players(past, shell).into())]),
            Self::Everything => shell.text("delete-everything-warning"),
        }
    }

    fn announced(self, shell: &Shell) -> Self {
        shell.say(&format!("{} {}", shell.text("are-you-sure"), self.warning(shell)));
        self
    }

    fn start(self, shell: &mut Shell) -> Job<()> {
        match self {
            Self::Player(name) => shell.forget(&name),
            Self::Match(past) => Job::start(shell, "delete", move |_| History::delete_match(&past.path)),
            Self::Everything => shell.forget_everything(),
        }
    }
}

fn read(shell: &Shell) -> Job<History> {
    let folder = shell.folders.matches();
    Job::start(shell, "history", move |_| History::read(&folder))
}

impl Screen for PastMatches {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::page(ui, "history", |ui| {
            widgets::title_bar(ui, shell, &shell.text("history"));
            if let Some(extension) = PastMatches::show(self, ui, shell) {
                let mut places = shell.folders.personal.clone();
                places.push(History::exports_in(&shell.folders.matches()));
                self.exporting = Some((Chooser::new(Wanted::Folder, places, shell), extension));
            }
        });
        self.finish_export(ui, shell);
    }
}

fn shown(name: &str, shell: &Shell) -> String {
    if history::is_forgotten(name) { shell.text("deleted-player") } else { name.to_owned() }
}

pub fn players(past: &PastMatch, shell: &Shell) -> String {
    past.players.iter().map(|name| shown(name, shell)).collect::<Vec<_>>().join(", ")
}

fn wins(record: &Record, shell: &Shell) -> String {
    let game = shell.for_game("game", record.game);
    shell.fill("record", &[("game", game.into()), ("wins", record.wins.into()), ("matches", record.matches.into())])
}

/// Writes a new file, and replaces none.
fn export(history: &History, folder: &Path, extension: &str) -> Result<PathBuf> {
    let mut numbered = (1..10_000).map(|number| folder.join(format!("pugeye-history-{number}.{extension}")));
    let path = numbered.find(|path| !disk::exists(path)).context("that folder is full of exports: choose another")?;
    let bytes = history.exported(extension)?;
    storage::replace(&path, &bytes).with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(path)
}

fn recalled<G: GameScreen>(shell: &Shell, round: &Round, over: bool) -> String {
    let player = &shown(round.player.as_deref().unwrap_or_default(), shell);
    let Ok(deed) = G::Deed::deserialize(&round.deed) else { return String::new() };
    match deed.seating() {
        Some(Seating::Join(_)) => shell.about("joined", player),
        Some(Seating::Leave { .. }) => shell.about("left", player),
        None => G::recall(&deed, player, over, shell),
    }
}

fn show_round(form: &mut dyn Form, shell: &Shell, past: &PastMatch, round: &Round) {
    let text = with_game!(past.game, G => recalled::<G>(shell, round, past.winner.is_some()));
    let (icon, verdict) = match round.ruling {
        Ruling::Right | Ruling::Match | Ruling::Take => (Icon::Right, shell.text("past-right")),
        Ruling::Wrong | Ruling::Miss => (Icon::Wrong, shell.text("past-wrong")),
        Ruling::Rolled => (Icon::Die(None), String::new()),
        _ => (Icon::Again, String::new()),
    };
    let scores: Vec<_> = round.scores.iter().map(u8::to_string).collect();
    form.figure(&icon, &format!("{}. {text} {verdict} ({})", round.number, scores.join("–")));
}
