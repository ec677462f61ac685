//! The first screen: one tap to play again, to resume, or to watch the demo.

use household::history::{History, PastMatch};

use crate::alone::OneChild;
use crate::classroom::Tab;
use crate::form::{Form, Group, Page, Text, Tile};
use crate::job::{Job, finished};
use crate::play::Plan;
use crate::setup::Step;
use crate::{Destination, GameEntry, Screen, Shell};

pub struct Home {
    reading: Option<Job<Option<PastMatch>>>,
    unfinished: Option<PastMatch>,
    searching: Option<Job<bool>>,
    no_camera: bool,
}

impl Home {
    pub fn new(shell: &Shell) -> Self {
        let (folder, games) = (shell.folders.matches(), shell.listed.clone());
        let search = || Job::start(shell, "cameras", |equipment| Ok(equipment.cameras().is_empty()));
        // A page may make no sound until it has been touched.
        if !shell.in_browser() {
            shell.say(&shell.text("welcome"));
        }
        Self {
            reading: Some(Job::start(shell, "history", move |_| {
                Ok(History::read(&folder, &games)?.unfinished().cloned())
            })),
            unfinished: None,
            searching: shell.settings.camera.is_none().then(search),
            no_camera: false,
        }
    }

    fn offer_to_resume(&self, form: &mut dyn Form, shell: &mut Shell) {
        let Some(past) = &self.unfinished else { return };
        form.card(|form| {
            form.row(|form| {
                if form.primary(&shell.text("resume-match")) {
                    shell.go(Destination::Play(Plan::resume(past)));
                }
                let args =
                    [("game", shell.for_game("game", past.game).into()), ("players", past.players.join(", ").into())];
                form.text(Text::Line, &shell.fill("unfinished-match", &args));
            });
        });
    }
}

impl Screen for Home {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        if let Some(result) = finished(&mut self.reading) {
            self.unfinished = shell.or_notice(result).flatten();
        }
        self.no_camera |= matches!(finished(&mut self.searching), Some(Ok(true)));
        let tagline = Some(shell.text(if self.no_camera { "no-camera-found" } else { "tagline" }));
        let page = Page { name: "home".into(), title: "Pugeye".into(), tagline, tabs: Vec::new() };
        form.page(shell, &page, |form, shell| {
            shell.lead_to_home_screen(form);
            form.plain(|form| self.offer_to_resume(form, shell));
            form.columns(0.5, &mut |form, column| {
                for game in shell.games.clone().into_iter().skip(column).step_by(2) {
                    form.group(Group::Poster, &mut |form| show_game(form, shell, game));
                }
            });
            form.buttons(|form| {
                if form.button(&shell.text("class")) {
                    shell.go(Destination::Class(Tab::likely(shell), None));
                }
                if form.button(&shell.text("history")) {
                    shell.go(Destination::History);
                }
                if form.button(&shell.text("settings")) {
                    shell.open_preferences();
                }
                if let Some(game) = shell.disputed_game().filter(|_| form.button(&shell.text("settle-dispute"))) {
                    shell.open_dispute(game);
                }
            });
            if shell.in_browser() {
                form.text(Text::Hint, &shell.text("page-privacy"));
            }
        });
    }
}

fn show_game(form: &mut dyn Form, shell: &mut Shell, entry: GameEntry) {
    let (game, has_camera) = (entry.listing.id, shell.settings.camera.is_some());
    let (lineup, title, plan) = (shell.lineup(game), shell.for_game("game", game), Plan::fresh(game));
    let is_ready = (entry.listing.check)(&lineup).is_ok();
    form.banner(&(entry.banner)());
    let names: Vec<_> = lineup.players.iter().map(|player| player.name.trim()).collect();
    form.text(Text::Line, &if is_ready { names.join(", ") } else { shell.for_game("blurb", game) });
    if form.primary(&shell.fill("play-game", &[("game", title.as_str().into())])) {
        let first = if has_camera { Step::Players } else { Step::Camera };
        shell.go(if is_ready { Destination::Play(plan.clone()) } else { Destination::Setup(plan.clone(), first) });
    }
    form.buttons(|form| {
        let (icon, label) = (OneChild((entry.token)()).into(), shell.text("play-alone"));
        let alone = Tile { name: &format!("{label}: {title}"), ..Tile::new(&icon, &label) };
        if entry.level_picture.is_some() && form.tile(alone, 116.0, 84.0) {
            shell.go(Destination::Alone(game));
        }
        for (id, offered, destination) in [
            ("watch-demo", true, Destination::Play(Plan::Demo { game, seed: 1 })),
            ("learn-to-play", is_ready, Destination::Play(plan.clone().after_practice())),
            ("change-setup", is_ready, Destination::Setup(plan.clone(), Step::Players)),
            ("check-box", has_camera && entry.checks_box, Destination::BoxCheck(game)),
        ] {
            if offered && form.named_button(&shell.text(id), &format!("{}: {title}", shell.text(id))) {
                shell.go(destination);
            }
        }
    });
}
