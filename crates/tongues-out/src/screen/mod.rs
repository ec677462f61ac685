//! Tongues Out! on the screens.

mod art;
mod by_hand;
mod lesson;

use anyhow::Result;
use engine::journal::Ruling;
use engine::session::PastCall;
use household::settings::Lineup;
use image::RgbImage;
use rules::{self, Color};
use screens::art::{Icon, Mood, Paint};
use screens::form::Form;
use screens::play::{Cast, Draft, GuideStep, Progress, Row, Tableau};
use screens::prompt::{Offer, Prompt};
use screens::{GameScreen, Piece, Shell, Survey, capitalised};
use vision::Stages;

use self::art::Art;
pub use self::lesson::Lesson;
use super::judge::Choice;
use super::sight::toys;
use super::words::Phrases;
use super::{Deed, Spot, Standing, Target, TonguesOut, Variant};
use crate::Profile;

impl GameScreen for TonguesOut {
    /// Missing is how a memory game is played.
    const AFTER_A_MISS: Mood = Mood::Calm;
    const ALONE: Option<screens::alone::Solo<Self>> = Some(crate::solo::screen::SOLO);
    const CHECKS_BOX: bool = true;
    const TO_WIN: u8 = rules::tongues_out::PUGS_TO_WIN;

    type Answers = by_hand::Answers;

    fn token() -> Icon {
        Art::Pug.into()
    }

    fn banner() -> [Icon; 4] {
        let paint = |name| Paint::of(&Color::new(name), &[]);
        [Art::Tongue(paint("green")), Art::Tongue(paint("pink")), Art::Tongue(paint("orange")), Art::Die(paint("pink"))]
            .map(Icon::from)
    }

    fn survey(picture: &RgbImage, profile: &Profile) -> Result<Survey> {
        let toys = toys::read(picture, profile, &mut Stages::default())?;
        let dice = toys.dice.iter().filter_map(|die| {
            Some(Piece {
                words: "piece-die",
                at: die.at,
                color: Some(die.color(&profile.palette).best()?.clone()),
                rgb: None,
            })
        });
        let pugs = toys.plain_pugs().map(|pug| Piece { words: "piece-pug", at: pug.at, color: None, rgb: None });
        Ok(Survey { overlay: toys.overlay(picture, profile), pieces: dice.chain(pugs).collect() })
    }

    fn show_house_rules(form: &mut dyn Form, shell: &Shell, lineup: &mut Lineup, _: bool) {
        let mut house: Variant = lineup.house_rules().unwrap_or_default();
        form.checkbox(&mut house.steal, &shell.text("steal"));
        lineup.set_house_rules(&house);
    }

    fn tableau(shell: &Shell, cast: &Cast<Self>) -> Tableau {
        let turn = turn(shell, cast);
        let Some((step, picture)) = cast.board.step.as_ref().and_then(|step| Some((step, Lesson::of(step.id)?))) else {
            return turn;
        };
        let ((headline, detail), mut extras) = (step.words(), Vec::new());
        if !matches!(picture, Lesson::Rows | Lesson::Roll)
            || cast.board.standing.attempts.iter().any(|it| it.color.is_some())
        {
            // The dice and the tongues are still to be seen.
            extras = [turn.figures, turn.extras].concat();
        }
        let who = (picture != Lesson::Rows).then(|| cast.figure(step.player));
        let figures = who.into_iter().chain([picture.into()]).map(|icon| (icon, None)).collect();
        Tableau { figures, extras, headline, detail }
    }

    fn choice_icon(choice: &Choice, cast: &Cast<Self>) -> Icon {
        match choice {
            Choice::Dice(dice) => Art::Dice(dice.each_ref().map(|color| cast.paint(color))).into(),
            Choice::Color(color) => Art::Tongue(cast.paint(color)).into(),
            Choice::Won(true) => Icon::Right,
            Choice::Won(false) | Choice::OtherDice => Icon::Wrong,
        }
    }

    fn entry_prompt(draft: &Draft<Self>, shell: &Shell, cast: &Cast<Self>) -> Prompt<Progress<Self>> {
        draft.answers.prompt(draft, shell, cast)
    }

    fn alternatives(past: &PastCall<Self>, shell: &Shell, cast: &Cast<Self>) -> Vec<Row<Self>> {
        by_hand::alternatives(&past.call.deed, shell, cast)
    }

    fn guide_prompt(row: Option<usize>, shell: &Shell, cast: &Cast<Self>) -> Prompt<GuideStep<Self>> {
        let pug = |label, action| Offer { icon: Art::Pug.into(), label, action };
        let offers = match row {
            Some(row) => {
                let spots = (0..Spot::COLUMNS).map(|column| Spot { row, column });
                spots.map(|spot| pug(shell.words.spot(spot), GuideStep::To(Target::Spot(spot)))).collect()
            }
            None => {
                let rows =
                    (0..Spot::ROWS).map(|row| pug(shell.fill("row", &[("row", row.into())]), GuideStep::Group(row)));
                let dice =
                    Offer { icon: Icon::Die, label: shell.text("the-dice"), action: GuideStep::To(Target::Dice) };
                let parklets = cast.players(|owner| GuideStep::To(Target::Parklet(owner)));
                let parklets =
                    parklets.into_iter().map(|offer| Offer { label: shell.about("parklet", &offer.label), ..offer });
                rows.chain([dice]).chain(parklets).collect()
            }
        };
        Prompt { text: shell.text("guide-where"), offers }
    }

    fn recall(deed: &Deed, player: &str, over: bool, shell: &Shell) -> String {
        let told = |id, key, value: String| shell.fill(id, &[("player", player.into()), (key, value.into())]);
        match deed {
            Deed::Roll { dice, .. } => told("rolled", "dice", shell.words.dice(dice)),
            Deed::Reveal { color, .. } if over => told("revealed", "color", shell.words.color(color)),
            Deed::Reveal { .. } => shell.about("squeezed", player),
            Deed::Keep { .. } => shell.about("past-keep", player),
            Deed::Seating(_) => String::new(),
        }
    }
}

/// The dice, and the squeezes since.
fn turn(shell: &Shell, cast: &Cast<TonguesOut>) -> Tableau {
    let Standing { dice, attempts, attempts_left } = &cast.board.standing;
    let turn = shell.words.turn(cast.name(cast.board.turn), *attempts_left);
    let Some(dice) = dice else {
        let figures = vec![(cast.figure(cast.board.turn), Some(Icon::Die))];
        return Tableau { figures, headline: turn, ..Tableau::default() };
    };
    let squeezed = attempts.iter().map(|attempt| {
        let tongue = attempt.color.as_ref().map(|color| cast.paint(color));
        let sign = if attempt.ruling == Ruling::Miss { Icon::Wrong } else { Icon::Right };
        (tongue.map_or(Art::Pug, Art::Tongue).into(), Some(sign))
    });
    let to_come = std::iter::repeat_n((Icon::Paw(ecolor::Color32::GRAY), None), *attempts_left);
    Tableau {
        figures: dice.iter().map(|color| (Art::Die(cast.paint(color)).into(), None)).collect(),
        extras: squeezed.chain(to_come).collect(),
        headline: capitalised(&shell.words.dice(dice)),
        detail: turn,
    }
}
