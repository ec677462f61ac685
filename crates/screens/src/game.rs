//! What the screens need of each game.

use anyhow::Result;
use base::language::Language;
use base::source::Source;
use engine::journal::Lines;
use engine::session::{Command, PastCall, PhotoFinish};
use household::history::Round;
use household::settings::Lineup;
use household::{Listed, Listing};
use image::RgbImage;

use crate::alone::{Picking, Solo};
use crate::art::{Icon, Mood};
use crate::box_check::BoxCheck;
use crate::dispute::Viewing;
use crate::form::Form;
use crate::picture::Overlay;
use crate::play::{Cast, Draft, GuideStep, Match, Plan, Progress, Row, Tableau};
use crate::prompt::Prompt;
use crate::setup::{Step, Wizard};
use crate::{Equipment, Screen, Shell, Survey, history, transfer};

/// It is told whether it will be shown a clip, and not a photo.
type StartViewing = fn(bool) -> Box<dyn Viewing>;

pub trait GameScreen: Listed {
    /// How many tokens win.
    const TO_WIN: u8;
    /// How a player feels who was wrong.
    const AFTER_A_MISS: Mood = Mood::Sad;
    /// Whether a past call can be entered afresh, whatever has happened since.
    const ENTERS_AFRESH: bool = false;
    /// Whether its tracker gives the readings that "Check my box" needs.
    const CHECKS_BOX: bool = false;
    /// For a game whose disputes can be settled from a photo or a clip.
    const VIEWING: Option<StartViewing> = None;
    /// For a game that one child can play.
    const ALONE: Option<Solo<Self>> = None;

    /// What has been answered so far of a call that is entered by hand.
    type Answers: Clone + Default + PartialEq;

    /// What a player collects.
    fn token() -> Icon;

    /// For the first screen: one in the middle of two, and a small one above.
    fn banner() -> [Icon; 4];

    /// The pieces that a profile finds in one picture.
    fn survey(picture: &RgbImage, _profile: &Self::Profile) -> Result<Survey> {
        Ok(Survey { overlay: picture.clone(), pieces: Vec::new() })
    }

    fn show_house_rules(form: &mut dyn Form, shell: &Shell, lineup: &mut Lineup, has_camera: bool);

    /// The one thing to know while play goes on.
    fn tableau(shell: &Shell, cast: &Cast<Self>) -> Tableau;

    fn choice_icon(choice: &Self::Choice, cast: &Cast<Self>) -> Icon;

    /// The next question of a call that is entered by hand.
    fn entry_prompt(draft: &Draft<Self>, shell: &Shell, cast: &Cast<Self>) -> Prompt<Progress<Self>>;

    /// Deeds that differ from a past call in one respect.
    fn alternatives(past: &PastCall<Self>, shell: &Shell, cast: &Cast<Self>) -> Vec<Row<Self>>;

    /// What stands in for this deed if its round is not to count.
    fn voided(_deed: &Self::Deed) -> Option<Self::Deed> {
        None
    }

    /// The goals that a player may call between rounds.
    fn goal_prompt(_shell: &Shell, _cast: &Cast<Self>) -> Option<Prompt<Command<Self>>> {
        None
    }

    /// Where a hand can be guided, within a group of places once one is chosen. A single target is not asked about.
    fn guide_prompt(_group: Option<usize>, shell: &Shell, _cast: &Cast<Self>) -> Prompt<GuideStep<Self>> {
        Prompt { text: shell.text("guide-nowhere"), offers: Vec::new() }
    }

    /// Draws on one frame of a photo finish. `is_before` if the pieces still lie in it as they were seen.
    fn mark_finish(_: &mut Overlay, _finish: &PhotoFinish<Self>, _is_before: bool, _: &Shell, _: &Cast<Self>) {}

    /// The line above the slow replay.
    fn finish_in_words(_seen: &Self::Finish, _shell: &Shell) -> String {
        String::new()
    }

    /// A deed of the history. A match that is not `over` can be resumed, so it keeps its secrets.
    fn recall(deed: &Self::Deed, player: &str, over: bool, shell: &Shell) -> String;
}

/// What a program makes of each game in the list.
pub trait FromGame {
    fn of<G: GameScreen>() -> Self;
}

impl FromGame for Listing {
    fn of<G: GameScreen>() -> Self {
        Self::of::<G>()
    }
}

type ViewingBy = fn(&dyn Equipment, bool) -> Option<Box<dyn Viewing>>;

/// One game, for the screens that deal with any.
#[derive(Clone, Copy)]
pub struct GameEntry {
    pub listing: Listing,
    /// The frames of its demo with this seed.
    pub film: fn(u64) -> Result<Box<dyn Source>>,
    pub help: fn(&str, &RgbImage) -> Result<String>,
    pub(crate) sentences: fn(Language) -> &'static str,
    pub(crate) token: fn() -> Icon,
    pub(crate) banner: fn() -> [Icon; 4],
    pub(crate) recall: fn(&Shell, &Round, bool) -> String,
    pub(crate) set_up: fn(Plan, Step, &mut Shell) -> Box<dyn Screen>,
    pub(crate) play: fn(Plan, &mut Shell) -> Box<dyn Screen>,
    /// `None` if it cannot be played alone.
    pub(crate) level_picture: Option<fn(u8) -> Icon>,
    pub(crate) pick_alone: fn(&mut Shell) -> Box<dyn Screen>,
    pub(crate) checks_box: bool,
    pub(crate) check_box: fn(&mut Shell) -> Box<dyn Screen>,
    pub(crate) viewing: Option<ViewingBy>,
    pub(crate) check_journal: fn(&str, Lines) -> Result<u64>,
    pub(crate) open_profile: fn(&str, &mut Shell) -> Result<()>,
}

impl FromGame for GameEntry {
    fn of<G: GameScreen>() -> Self {
        Self {
            listing: Listing::of::<G>(),
            film: |seed| Ok(G::demo(seed)?.source),
            help: G::help,
            sentences: G::sentences,
            token: G::token,
            banner: G::banner,
            recall: history::recalled::<G>,
            set_up: |plan, step, shell| Box::new(Wizard::<G>::new(plan, step, shell)),
            play: |plan, shell| Box::new(Match::<G>::start(plan, shell)),
            level_picture: G::ALONE.map(|solo| solo.picture),
            pick_alone: |shell| Box::new(Picking::new::<G>(shell)),
            checks_box: G::CHECKS_BOX,
            check_box: |shell| Box::new(BoxCheck::<G>::new(shell)),
            viewing: G::VIEWING.is_some().then_some(|equipment, is_clip| equipment.sight::<G>().viewing(is_clip)),
            check_journal: transfer::check_journal::<G>,
            open_profile: transfer::open_profile::<G>,
        }
    }
}
