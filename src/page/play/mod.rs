//! The play screen. Nothing on it needs a touch, but for a question.

mod corrections;
mod dialogs;
mod photo_finish;
mod stage;
mod start;
mod tools;

use std::path::PathBuf;
use std::sync::Arc;

pub use start::{forget_match, interrupted, start};

use super::Screen;
use super::html::{Html, node};
use super::picture::{self, Overlay};
use super::protocol::{Feed, Pace};
use crate::calibration::Profile;
use crate::engine::session::{self, Board, Command, SECRET_SHOWN_S, Session};
use crate::hearing::{Conversation, Heard};
use crate::source::Delivery;
use crate::ui::picture::Marker;
use crate::ui::play::{Cast, Draft, Plan, Progress, Tableau, Tally};
use crate::ui::prompt::Prompt;
use crate::ui::{Destination, GameScreen, Shell};
use dialogs::Dialog;

struct Match<G: GameScreen> {
    plan: Plan,
    session: Session<G>,
    profile: Arc<Profile>,
    /// `None` when it only keeps score.
    feed: Option<Feed>,
    draft: Draft<G>,
    tally: Tally,
    conversation: Conversation,
    dialog: Option<Dialog<G>>,
    /// The journal that a reload would go on with.
    remembered: Option<PathBuf>,
    /// How long a secret has been on show with no frames to tell the time.
    secret_s: f64,
    /// The number of the last caption, and its moment's words as they were first said.
    said: (u64, String),
}

impl<G: GameScreen> Screen for Match<G> {
    fn show(&mut self, html: &mut Html, shell: &mut Shell) {
        let board = self.keep_in_step(shell);
        let cast = Cast::new(&board, self.profile.clone(), shell);
        self.ask_of_the_browser(html, &board);
        let state = match () {
            () if board.winner.is_some() => "won",
            () if board.question.is_some() => "asking",
            () if self.feed.is_none() => "by-hand",
            () => "watching",
        };
        html.within(node("main.play").with("data-state", state), |html| {
            html.title(&shell.for_game("game", self.plan.game()));
            stage::scores(html, shell, &cast);
            if shell.settings.hearing.on && !self.is_demo() {
                html.wants.vocabulary = Some(self.conversation.vocabulary(&board));
                let state = shell.text(html.lens.microphone.sentence());
                html.add(node("p.ribbon.listening").with("role", "status").text(&state));
            }
            html.within(node("div.card.stage"), |html| self.show_stage(html, shell, &cast));
            html.within(node("div.table"), |html| self.show_table(html, shell, &cast));
            self.show_caption(html, shell, &cast);
            self.show_toolbar(html, shell, &cast);
        });
        self.show_dialog(html, shell, &cast);
        self.shortcuts(html, shell, &cast);
    }

    fn receive(&mut self, delivery: Delivery, _: &mut Shell) {
        // One frame that cannot be refereed is no reason to stop looking.
        self.session.receive(delivery).unwrap_or_else(|error| self.session.interrupt(error.into()));
    }

    fn hear(&mut self, heard: &[Heard], now_s: f64) {
        let commands = self.conversation.commands(heard, now_s, &self.session.board());
        commands.into_iter().for_each(|command| self.send(command));
    }

    fn tick(&mut self, elapsed_s: f64) {
        if let Some(Dialog::Replay(replay)) = &mut self.dialog {
            replay.advance(elapsed_s);
        }
        self.session.tick(elapsed_s);
        self.secret_s += elapsed_s;
        if self.secret_s > SECRET_SHOWN_S {
            self.session.hide_secrets();
        }
    }
}

impl<G: GameScreen> Match<G> {
    fn send(&mut self, command: Command<G>) {
        self.secret_s = 0.0;
        if let Err(error) = self.session.command(command) {
            self.session.refuse(&error);
        }
    }

    fn is_demo(&self) -> bool {
        matches!(self.plan, Plan::Demo { .. })
    }

    /// Passes changed settings to the session, and what it has said or learnt to the shell.
    fn keep_in_step(&mut self, shell: &mut Shell) -> Board<G> {
        let mut board = self.session.board();
        let narration = shell.narration(board.narration.listener);
        if narration != board.narration {
            self.send(Command::Narrate(narration));
            board = self.session.board();
        }
        for command in self.tally.absences(&board, shell) {
            self.send(command);
            board = self.session.board();
        }
        if let Some(utterance) = session::speech(&self.session.take_announcements()) {
            shell.equipment.announce(utterance);
        }
        self.tally.follow(&board, shell);
        if let Some(taught) = board.taught.as_ref().filter(|taught| **taught != self.profile) {
            self.profile = taught.clone();
            if !self.is_demo() {
                shell.save_profile(taught);
            }
        }
        if let Some(journal) = board.journal.as_ref().filter(|_| board.journal != self.remembered) {
            start::remember_match(journal, self.feed.is_some(), shell);
            self.remembered = Some(journal.clone());
        }
        board
    }

    fn ask_of_the_browser(&self, html: &mut Html, board: &Board<G>) {
        let is_in_play = board.winner.is_none() && !board.paused && !board.ended;
        if let Some(feed) = &self.feed {
            html.watch(feed.clone(), if is_in_play { Pace::Steady } else { Pace::None });
            html.wants.finish = board.photo_finish.as_deref().and_then(photo_finish::span_s);
            html.wants.replay = is_in_play && photo_finish::has_any::<G>();
        }
        let is_untimed = self.feed.is_none() || !is_in_play || board.interruption.is_some();
        html.wants.ticks = self.session.wants_ticks() || (is_untimed && self.session.shows_secret());
        html.wants.awake = is_in_play;
    }

    fn show_stage(&mut self, html: &mut Html, shell: &mut Shell, cast: &Cast<G>) {
        let board = cast.board;
        if let (Some(question), Some(open)) = (cast.question(), &board.question) {
            let answer = html.scoped(format!("{:?}", open.id), |html| html.prompt(question));
            return answer.into_iter().for_each(|command| self.send(command));
        }
        if board.practice || self.is_demo() {
            html.add(node("p.ribbon").text(&shell.text(if board.practice { "practice" } else { "demo-label" })));
        }
        let mut tableau = Tableau::of(shell, cast);
        if let Some(winner) = board.winner.filter(|&winner| self.tally.crowns(cast.name(winner), shell)) {
            tableau.headline = shell.about("tournament-champion", cast.name(winner));
        }
        stage::tableau(html, tableau);
        if board.winner.is_some() || board.ended {
            self.show_ending(html, shell, cast);
        } else if let Some(command) = self.call_prompt(shell, cast).and_then(|prompt| html.prompt(prompt)) {
            self.send(command);
        }
    }

    fn show_ending(&mut self, html: &mut Html, shell: &mut Shell, cast: &Cast<G>) {
        if cast.board.winner.is_some() {
            stage::confetti(html);
        }
        html.within(node("div.menu"), |html| {
            let way_back = self.tally.way_back(cast.board, shell);
            if let Some((tab, _)) = way_back.filter(|(_, id)| html.primary(&shell.text(id))) {
                shell.go(Destination::Class(tab, Some(G::KIND)));
            }
            let label = shell.text("rematch");
            if if way_back.is_some() { html.button(&label) } else { html.primary(&label) } {
                self.rematch(shell);
            }
            let stickers = self.tally.stickers_in_words(shell, cast);
            if !stickers.is_empty() && html.button(&shell.text("stickers")) {
                shell.say(&stickers.into_iter().map(|line| line.1).collect::<Vec<_>>().join(" "));
                self.dialog = Some(Dialog::Stickers);
            }
        });
    }

    /// The live picture or the photo finish. With no camera, the buttons that keep the score.
    fn show_table(&mut self, html: &mut Html, shell: &mut Shell, cast: &Cast<G>) {
        let board = cast.board;
        if self.feed.is_none() {
            let prompt = board.winner.is_none().then(|| self.draft.prompt(shell, cast));
            if let Some(step) = prompt.and_then(|prompt| html.card(|html| html.prompt(prompt))) {
                self.take_step(step, shell, cast);
            }
        } else if let Some(finish) = photo_finish::on_show(board) {
            photo_finish::show(html, shell, cast, finish, 0.0);
        } else if board.paused && self.is_demo() {
            // Its picture stands still, perhaps with a secret on show.
            html.card(|html| html.paragraph(&shell.text("paused")));
        } else if let Some(size) = html.lens.size() {
            let overlay = Overlay::new(size);
            cast.present().for_each(|(number, player)| overlay.seat(player.seat, &cast.face(number), &player.name));
            overlay.marks(&board.hands, &board.marks, shell, &cast.profile.palette);
            html.picture(picture::live(shell), overlay);
        } else if board.winner.is_none() {
            html.card(|html| {
                html.no_picture(shell);
                if html.lens.trouble.is_some() && html.button(&shell.text("no-camera")) {
                    let plan = board.journal.as_deref().and_then(|journal| start::resuming(journal, false).ok());
                    plan.into_iter().for_each(|plan| shell.go(Destination::Play(plan)));
                }
            });
        }
    }

    fn show_caption(&mut self, html: &mut Html, shell: &Shell, cast: &Cast<G>) {
        let board = cast.board;
        let (number, moment) = board.captions.last().map_or((0, 0), |last| (last.number + 1, last.moment));
        let together = &board.captions[board.captions.partition_point(|caption| caption.moment < moment)..];
        let text = stage::as_one(together);
        if self.said.0 != number {
            self.said = (number, text.clone());
        }
        html.within(node("div.speech.caption"), |html| {
            stage::cue(html, shell, cast.mood(None), together.iter().rev().find_map(|caption| caption.cue));
            // A caption is reworded when its secret is hidden, which is no news to read out.
            let is_news = self.said.1 == text;
            let words = node("span").with("data-key", number).text(&text);
            let live = node("p.news").with("role", "status").with("tabindex", 0);
            html.add(live.children(is_news.then_some(words)));
            if !is_news {
                html.add(node("p").with("tabindex", 0).text(&text));
            }
        });
    }

    /// Between rounds, the goals that a player may call.
    fn call_prompt(&self, shell: &Shell, cast: &Cast<G>) -> Option<Prompt<Command<G>>> {
        let board = cast.board;
        let between_rounds =
            board.called.is_none() && board.question.is_none() && !board.paused && board.winner.is_none();
        (between_rounds && self.feed.is_some() && !self.is_demo()).then(|| G::goal_prompt(shell, cast))?
    }

    /// Returns whether the call is now complete.
    fn take_step(&mut self, step: Progress<G>, shell: &Shell, cast: &Cast<G>) -> bool {
        let Some((command, complete)) = self.draft.advance(step, shell, cast) else { return false };
        self.send(command);
        complete
    }

    fn rematch(&mut self, shell: &mut Shell) {
        self.draft = Draft::default();
        match self.plan {
            Plan::Demo { game, seed } => shell.go(Destination::Play(Plan::Demo { game, seed: seed + 1 })),
            Plan::Match { .. } => [Command::Rematch, Command::Pause(false)].into_iter().for_each(|one| self.send(one)),
        }
    }
}
