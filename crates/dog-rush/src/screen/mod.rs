//! Dog Rush on the screens.

pub(crate) mod art;
mod by_hand;
mod dispute;
mod house_rules;
mod lesson;

use anyhow::Result;
use engine::journal::Ruling;
use engine::session::{Command, PastCall, PhotoFinish};
use household::settings::Lineup;
use image::RgbImage;
use rules::{self, Dog};
use screens::art::{Icon, Mood};
use screens::dispute::Viewing;
use screens::form::Form;
use screens::picture::{Line, Overlay};
use screens::play::{Cast, Draft, GuideStep, Progress, Row, Tableau};
use screens::prompt::{Offer, Prompt};
use screens::{GameScreen, Piece, Shell, Survey};
use vision::Stages;

use self::art::{Art, paint_of};
use self::dispute::gap_in_words;
pub use self::lesson::Lesson;
use super::judge::Choice;
use super::observation::{Pull, Pulls};
use super::sight::leads;
use super::{Deed, DogRush, Target, VoidReason};
use crate::Profile;
use crate::words::DogNames;

impl GameScreen for DogRush {
    const TO_WIN: u8 = rules::dog_rush::BONES_TO_WIN;
    const ENTERS_AFRESH: bool = true;
    const ALONE: Option<screens::alone::Solo<Self>> = Some(crate::solo::screen::SOLO);
    const CHECKS_BOX: bool = true;
    const VIEWING: Option<fn(bool) -> Box<dyn Viewing>> = Some(dispute::viewing);

    type Answers = by_hand::Answers;

    fn token() -> Icon {
        Art::Bone.into()
    }

    fn banner() -> [Icon; 4] {
        [Art::Dog(Dog::Yellow).into(), Art::Dog(Dog::Red).into(), Art::Dog(Dog::Blue).into(), Art::Bone.into()]
    }

    fn survey(picture: &RgbImage, profile: &Profile) -> Result<Survey> {
        let tangle = leads::read(picture, profile, &Dog::ALL, &mut Stages::default())?;
        let dog = |lead: &leads::Lead| Piece {
            words: "piece-dog",
            at: lead.dog_at,
            color: Some(lead.dog.into()),
            rgb: Some(lead.rgb),
        };
        let dogs = tangle.leads.iter().map(dog);
        let balls = tangle.balls.iter().map(|ball| Piece { words: "piece-ball", at: ball.0, color: None, rgb: None });
        Ok(Survey { overlay: tangle.overlay(picture, profile), pieces: dogs.chain(balls).collect() })
    }

    fn show_house_rules(form: &mut dyn Form, shell: &Shell, lineup: &mut Lineup, has_camera: bool) {
        house_rules::show(form, shell, lineup, has_camera);
    }

    fn tableau(shell: &Shell, cast: &Cast<Self>) -> Tableau {
        let board = cast.board;
        if let Some(lesson) = lesson::tableau(shell, cast) {
            return lesson;
        }
        if let Some(dog) = board.called {
            let headline = shell.fill("called", &[("dog", shell.words.dog(dog).into())]);
            let seeker = board.solo.map(|player| (cast.figure(player), None));
            let figures = seeker.into_iter().chain([(Art::Dog(dog).into(), None)]).collect();
            return Tableau { figures, headline, ..Tableau::default() };
        }
        let turn =
            shell.about(if board.solo.is_some() { "turn-by-touch" } else { "turn-to-drop" }, cast.name(board.turn));
        let last = board.calls.last().map(|past| (&past.call.deed, past.call.outcome.ruling, past.call.outcome.player));
        match last {
            Some((deed, ruling @ (Ruling::Right | Ruling::Wrong), Some(player))) => {
                let (sign, id) =
                    if ruling == Ruling::Right { (Icon::Right, "right-dog") } else { (Icon::Wrong, "wrong-dog") };
                let pulled =
                    if let Deed::Pull { dog, .. } = deed { (Art::Dog(*dog).into(), Some(sign)) } else { (sign, None) };
                let headline = shell.about(id, cast.name(player));
                Tableau {
                    figures: vec![(cast.figure(player), None), pulled],
                    headline,
                    detail: turn,
                    ..Tableau::default()
                }
            }
            Some((_, Ruling::Void, _)) => Tableau {
                figures: vec![(Icon::Again, None)],
                headline: shell.text("void"),
                detail: turn,
                ..Tableau::default()
            },
            _ => Tableau { figures: vec![(cast.figure(board.turn), None)], headline: turn, ..Tableau::default() },
        }
    }

    fn choice_icon(choice: &Choice, cast: &Cast<Self>) -> Icon {
        match *choice {
            Choice::Player(player) => cast.face(player),
            Choice::Dog(dog) => Art::Dog(dog).into(),
            Choice::Yes => Icon::Right,
            Choice::No => Icon::Wrong,
            Choice::DropAgain => Icon::Again,
            Choice::Forgotten => Icon::Watching(Mood::Wondering),
        }
    }

    fn entry_prompt(draft: &Draft<Self>, shell: &Shell, cast: &Cast<Self>) -> Prompt<Progress<Self>> {
        draft.answers.prompt(draft, shell, cast)
    }

    fn alternatives(past: &PastCall<Self>, shell: &Shell, cast: &Cast<Self>) -> Vec<Row<Self>> {
        by_hand::alternatives(past, shell, cast)
    }

    fn voided(deed: &Deed) -> Option<Deed> {
        (!matches!(deed, Deed::Void { .. })).then_some(Deed::Void { reason: VoidReason::Agreed })
    }

    fn goal_prompt(shell: &Shell, cast: &Cast<Self>) -> Option<Prompt<Command<Self>>> {
        Some(Prompt { text: shell.text("call-a-dog"), offers: dogs(shell, cast, Command::CallGoal) })
    }

    fn guide_prompt(_: Option<usize>, shell: &Shell, cast: &Cast<Self>) -> Prompt<GuideStep<Self>> {
        let target = if cast.board.called.is_some() { Target::CalledDog } else { Target::Leads };
        let dog = Offer { icon: Art::Bone.into(), label: shell.text("guide-hand"), action: GuideStep::To(target) };
        Prompt { text: shell.text("guide-where"), offers: vec![dog] }
    }

    fn mark_finish(
        overlay: &mut Overlay,
        finish: &PhotoFinish<Self>,
        is_before: bool,
        shell: &Shell,
        cast: &Cast<Self>,
    ) {
        // The paths say where the leads lay before the pull.
        let lit = || finish.seen.lit(finish.verdict.as_ref()).filter(|_| is_before);
        overlay.lines.extend(lit().map(|(lead, right)| Line {
            path: lead.path.clone(),
            color: paint_of(lead.dog).fill,
            dashed: !right,
        }));
        for (lead, &at) in lit().filter_map(|(lead, _)| Some((lead, lead.path.first()?))) {
            overlay.tag(at, Icon::Badge(paint_of(lead.dog)), shell.words.dog(lead.dog));
        }
        for (rank, pull) in finish.seen.pulls.iter().enumerate() {
            overlay.rings.push((pull.ball, 14.0));
            let Some(player) = puller(cast, finish, rank, pull) else { continue };
            let late_ms = finish.seen.pulls[0].gap_ms(pull).filter(|_| rank > 0);
            let label =
                late_ms.map_or_else(|| cast.name(player).to_owned(), |late_ms| format!("+{} ms", late_ms.round()));
            overlay.tag(pull.ball, cast.face(player), label);
        }
    }

    fn finish_in_words(seen: &Pulls, shell: &Shell) -> String {
        gap_in_words(&seen.pulls, shell).unwrap_or_else(|| shell.text("one-pull"))
    }

    fn recall(deed: &Deed, player: &str, _: bool, shell: &Shell) -> String {
        match *deed {
            Deed::Pull { dog, .. } => {
                shell.fill("pulled", &[("player", player.into()), ("dog", shell.words.dog(dog).into())])
            }
            Deed::PullTwo { .. } => shell.about("pulled-two", player),
            Deed::Foul { .. } => shell.about("past-foul", player),
            Deed::Void { reason: VoidReason::Unanswered } => shell.text("void-unanswered"),
            Deed::Void { .. } => shell.text("void"),
            Deed::Seating(_) => String::new(),
        }
    }
}

fn dogs<A>(shell: &Shell, cast: &Cast<DogRush>, action: impl Fn(Dog) -> A) -> Vec<Offer<A>> {
    let offer = |&dog| Offer { icon: Art::Dog(dog).into(), label: shell.words.dog(dog), action: action(dog) };
    cast.board.variant.dogs.iter().map(offer).collect()
}

fn puller(cast: &Cast<DogRush>, finish: &PhotoFinish<DogRush>, rank: usize, pull: &Pull) -> Option<usize> {
    let seen = cast.present().find(|(_, player)| pull.by.is_sure() && Some(&player.seat) == pull.by.best());
    let judged = finish.verdict.as_ref().and_then(|call| call.outcome.player).filter(|_| rank == 0);
    seen.map(|(number, _)| number).or(judged)
}
