//! Each player's record, past matches round by round, exports, and deleting.

use engine::journal::{Deed, Ruling, Seating};
use household::class::Child;
use household::history::{self, History, LevelRecord, PastMatch, Record, Round};
use serde::Deserialize;

use crate::art::{Icon, Mood};
use crate::backup::Backups;
use crate::form::{File, Form, Page, TableRow, Text};
use crate::job::{Job, finished};
use crate::play::Plan;
use crate::{Destination, GameScreen, Screen, Shell, alone, transfer};

const MATCHES_PLOTTED: usize = 20;
const MATCHES_AT_ONCE: usize = 10;

pub struct PastMatches {
    reading: Option<Job<History>>,
    history: History,
    players: Vec<Career>,
    /// Each child's records at the levels that they have played alone.
    levels: Vec<Vec<LevelRecord>>,
    listed: usize,
    opened: Option<usize>,
    /// Whether to show the class and its matches, and not every player.
    by_class: bool,
    /// Whether something else is being said, in place of the records that are being read.
    is_told: bool,
    deleting: Option<Deletion>,
    deleted: Option<Job<()>>,
    backups: Backups,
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
            is_told: false,
            history: History::default(),
            players: Vec::new(),
            levels: Vec::new(),
            listed: MATCHES_AT_ONCE,
            opened: None,
            deleting: None,
            backups: Backups::default(),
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
        self.levels.clear();
        for record in history.level_records() {
            let is_alike = |other: &LevelRecord| other.is_of(&record.name, record.game, other.rule.level);
            match self.levels.iter_mut().find(|theirs| theirs.iter().any(is_alike)) {
                Some(theirs) => theirs.push(record),
                None => self.levels.push(vec![record]),
            }
        }
        (self.history, self.opened) = (history, None);
    }

    fn show_buttons(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        form.row(|form| {
            for extension in ["csv", "json"].into_iter().filter(|_| !self.history.matches.is_empty()) {
                if form.button(&shell.text(&format!("export-{extension}")))
                    && let Some(contents) = shell.or_notice(self.history.exported(extension))
                {
                    form.save_file(shell, File { name: format!("pugeye-history.{extension}"), contents });
                }
            }
            if form.button(&shell.text("delete-everything")) {
                self.deleting = Some(Deletion::Everything.announced(shell));
            }
        });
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
                    form.icon(&face.unwrap_or_else(shell.game(record.game).token), 40.0);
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

    fn show_levels(&mut self, form: &mut dyn Form, shell: &Shell) {
        for records in &self.levels {
            let LevelRecord { name, game, .. } = &records[0];
            if self.by_class && shell.class.called(name).is_none() {
                continue;
            }
            form.card(|form| {
                form.row(|form| {
                    let face = alone::avatar_of(shell, *game, name).map(|avatar| Icon::Face(avatar, Mood::Calm));
                    form.icon(&face.unwrap_or_else(shell.game(*game).token), 40.0);
                    form.text(Text::Heading, name);
                });
                form.text(Text::Hint, &format!("{}. {}", shell.for_game("game", *game), alone::label(shell, *game)));
                records.iter().for_each(|record| alone::records::show(form, shell, record));
                if form.named_button(&shell.text("delete"), &shell.about("delete-player", name)) {
                    self.deleting = Some(Deletion::Player(name.clone()).announced(shell));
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
                alone::records::of_match(shell, past).iter().for_each(|rule| form.text(Text::Hint, rule));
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
                    if form.named_button(&shell.text("save-journal"), &numbered(shell, "save-numbered")) {
                        transfer::save(&past.path, form, shell);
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

    fn confirm_deletion(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(deletion) = &self.deleting else { return };
        let Some(confirmed) = form.confirm(shell, &deletion.warning(shell), "delete-for-good") else { return };
        if let Some(deletion) = self.deleting.take().filter(|_| confirmed) {
            self.deleted = Some(deletion.start(shell));
        }
    }

    fn show_all(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        if let Some(result) = finished(&mut self.deleted) {
            shell.or_notice(result);
            self.reading = Some(read(shell));
        }
        if let Some(history) = finished(&mut self.reading).and_then(|history| shell.or_notice(history)) {
            self.take_in(history);
            let each =
                self.players.iter().map(|Career { record, .. }| format!("{}. {}.", record.name, wins(record, shell)));
            let levels = self.levels.iter().flatten();
            let each = each.chain(levels.map(|it| format!("{}. {}", it.name, alone::records::in_words(shell, it))));
            let records = each.reduce(|all, next| format!("{all} {next}")).unwrap_or_else(|| shell.text("no-matches"));
            if !std::mem::take(&mut self.is_told) {
                shell.say(&records);
            }
        }
        self.show_buttons(form, shell);
        if self.history.matches.is_empty() && self.reading.is_none() {
            form.card(|form| form.text(Text::Paragraph, &shell.text("no-matches")));
        }
        if shell.class.children.is_empty() {
            self.by_class = false;
        } else {
            let views = [(true, shell.text("class")), (false, shell.text("history-everyone"))];
            form.options(&shell.text("history-of"), &mut self.by_class, &views);
        }
        form.columns(0.5, &mut |form, column| match column {
            0 => {
                if self.by_class {
                    self.show_class(form, shell)
                } else {
                    self.show_players(form, shell)
                }
                self.show_levels(form, shell);
            }
            _ => self.show_matches(form, shell),
        });
        let (is_opened, is_restored) = (transfer::show(form, shell, &mut self.backups), self.backups.show(form, shell));
        // A class that has just come is shown.
        self.by_class |= is_restored;
        if is_opened || is_restored {
            (self.reading, self.is_told) = (Some(read(shell)), true);
        }
        self.confirm_deletion(form, shell);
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
    let (folder, games) = (shell.folders.matches(), shell.listed.clone());
    Job::start(shell, "history", move |_| History::read(&folder, &games))
}

impl Screen for PastMatches {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        let page = Page { name: "history".into(), title: shell.text("history"), ..Page::default() };
        form.page(shell, &page, |form, shell| self.show_all(form, shell));
    }
}

fn shown(name: &str, shell: &Shell) -> String {
    if history::is_forgotten(name) { shell.text("deleted-player") } else { name.to_owned() }
}

fn players(past: &PastMatch, shell: &Shell) -> String {
    past.players.iter().map(|name| shown(name, shell)).collect::<Vec<_>>().join(", ")
}

fn wins(record: &Record, shell: &Shell) -> String {
    let game = shell.for_game("game", record.game);
    shell.fill("record", &[("game", game.into()), ("wins", record.wins.into()), ("matches", record.matches.into())])
}

pub fn recalled<G: GameScreen>(shell: &Shell, round: &Round, over: bool) -> String {
    let player = &shown(round.player.as_deref().unwrap_or_default(), shell);
    let Ok(deed) = G::Deed::deserialize(&round.deed) else { return String::new() };
    match deed.seating() {
        Some(Seating::Join(_)) => shell.about("joined", player),
        Some(Seating::Leave { .. }) => shell.about("left", player),
        None => G::recall(&deed, player, over, shell),
    }
}

fn show_round(form: &mut dyn Form, shell: &Shell, past: &PastMatch, round: &Round) {
    let text = (shell.game(past.game).recall)(shell, round, past.winner.is_some());
    let (icon, verdict) = match round.ruling {
        Ruling::Right | Ruling::Match | Ruling::Take => (Icon::Right, shell.text("past-right")),
        Ruling::Wrong | Ruling::Miss => (Icon::Wrong, shell.text("past-wrong")),
        Ruling::Rolled => (Icon::Die, String::new()),
        _ => (Icon::Again, String::new()),
    };
    let scores: Vec<_> = round.scores.iter().map(u8::to_string).collect();
    form.figure(&icon, Text::Paragraph, &format!("{}. {text} {verdict} ({})", round.number, scores.join("–")));
}
