//! Teaching this box's pieces and colours: each step and its words, for the window and the page to show.

use std::ops::Range;
use std::sync::Arc;

use image::RgbImage;

use crate::calibration::{self, Caution, Learnt, Profile};
use crate::rules::{Color, GameKind};
use crate::ui::Shell;
use crate::ui::art::{Icon, Paint};
use crate::ui::job::{Job, finished};
use crate::ui::survey::{Piece, PieceKind, Survey};
use crate::vision::color;

const FEWEST_COLORS: usize = 2;
const MOST_COLORS: usize = 9;
const SAME_PLACE_PX: f32 = 6.0;
/// By how much the channels of one surface may change from one picture to the next: against each other, and together.
const SAME_TINT: f32 = 1.2;
const SAME_SHADE: Range<f32> = 0.5..1.3;
/// Below this level, a channel is mostly noise.
const BLACK: f32 = 0.05;

pub(crate) struct Lesson {
    pub profile: Profile,
    pub empty: Option<Arc<RgbImage>>,
    pieces: Option<Arc<RgbImage>>,
    /// What was found, drawn over `pieces`.
    pub overlay: Option<Arc<RgbImage>>,
    pub found: Vec<Piece>,
    learning: Option<Job<Learnt>>,
    /// A die's face, or a squeeze.
    learning_more: Option<Job<(Profile, Vec<Caution>)>>,
    surveying: Option<Job<Survey>>,
    pub fixing: Option<Fix>,
    /// The mark that the survey under way should no longer find.
    disowned: Option<glam::Vec2>,
    pub status: String,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Fix {
    Color(Color),
    /// Something on the table was taken for a piece.
    NotAPiece,
    /// A pug is to be shown with its tongue out.
    Squeeze,
}

pub(crate) enum Pointed {
    Piece(Piece),
    /// In the picture's pixels.
    Spot(glam::Vec2),
}

impl Lesson {
    pub fn new(shell: &mut Shell, game: GameKind) -> Self {
        let mut lesson = Self {
            profile: shell.profile(game),
            empty: None,
            pieces: None,
            overlay: None,
            found: Vec::new(),
            learning: None,
            learning_more: None,
            surveying: None,
            fixing: None,
            disowned: None,
            status: String::new(),
        };
        lesson.tell(shell.text("teach-empty"), shell);
        lesson
    }

    fn tell(&mut self, status: String, shell: &Shell) {
        shell.say(&status);
        self.status = status;
        shell.ctx.request_repaint();
    }

    pub fn collect(&mut self, shell: &mut Shell) {
        match finished(&mut self.learning) {
            Some(Ok(learnt)) => {
                (self.profile, self.overlay) = (learnt.profile, Some(Arc::new(learnt.overlay)));
                self.save_and_look_again(shell);
                let found = shell.fill(&format!("learnt-{}", self.profile.game), &[("count", learnt.pieces.into())]);
                self.tell(with_cautions(found, &learnt.cautions, shell), shell);
            }
            Some(Err(error)) => self.tell(shell.explain(&error), shell),
            None => {}
        }
        match finished(&mut self.learning_more) {
            Some(Ok((profile, cautions))) => {
                self.profile = profile;
                self.taught(&cautions, shell);
            }
            Some(Err(error)) => self.tell(shell.explain(&error), shell),
            None => {}
        }
        if let Some(survey) = finished(&mut self.surveying).and_then(|survey| shell.or_notice(survey)) {
            (self.overlay, self.found) = (Some(Arc::new(survey.overlay)), survey.pieces);
            if let Some(mark) = self.disowned.take() {
                let stays = self.found.iter().any(|piece| piece.at.distance(mark) < SAME_PLACE_PX);
                if stays && let Some(table) = &mut self.profile.table {
                    table.decoys.pop();
                    shell.save_profile(&self.profile);
                }
                self.tell(shell.text(if stays { "mark-stays" } else { "mark-ignored" }), shell);
            }
        }
    }

    /// The picture always shows what the saved profile makes of the pieces.
    fn save_and_look_again(&mut self, shell: &mut Shell) {
        shell.save_profile(&self.profile);
        let (Some(pieces), Some(_)) = (self.pieces.clone(), &self.overlay) else { return };
        let profile = self.profile.clone();
        self.surveying = Some(Job::start(shell, "survey", move |equipment| equipment.survey(&pieces, &profile)));
    }

    fn taught(&mut self, cautions: &[Caution], shell: &mut Shell) {
        self.save_and_look_again(shell);
        let learnt = match self.fixing.take() {
            Some(Fix::Color(color)) => shell.fill("color-learnt", &[("color", shell.words.color(&color).into())]),
            Some(Fix::Squeeze) if cautions.contains(&Caution::NoTongue) => String::new(),
            Some(Fix::Squeeze) => shell.text("squeeze-learnt"),
            _ => return,
        };
        self.tell(with_cautions(learnt, cautions, shell), shell);
    }

    /// The picture to show in place of the live one. The dice are turned in front of the camera, but everything
    /// else lies as it did.
    pub fn still(&self) -> Option<&Arc<RgbImage>> {
        let is_live =
            matches!(self.fixing, Some(Fix::Color(_) | Fix::Squeeze)) && self.profile.shown_colors().is_some();
        let overlay = self.overlay.as_ref().filter(|_| !is_live)?;
        Some(self.pieces.as_ref().filter(|_| self.fixing.is_some()).unwrap_or(overlay))
    }

    /// The colours that were found in the still, each with its place.
    pub fn named(&self) -> impl Iterator<Item = (&Color, glam::Vec2)> {
        self.found.iter().filter(|_| self.fixing.is_none()).filter_map(|Piece { kind, at }| match kind {
            PieceKind::Dog(color, _) | PieceKind::Die(color) => Some((color, *at)),
            PieceKind::Ball | PieceKind::Pug => None,
        })
    }

    /// The pieces that can be pointed at, if anything is to be.
    pub fn candidates(&self) -> Option<Vec<Piece>> {
        let fix = self.fixing.as_ref().filter(|&fix| *fix != Fix::Squeeze)?;
        let can_be_it = |piece: &&Piece| *fix == Fix::NotAPiece || matches!(piece.kind, PieceKind::Dog(..));
        Some(self.found.iter().filter(|_| self.still().is_some()).filter(can_be_it).cloned().collect())
    }

    pub fn point(&mut self, pointed: Pointed, live: Option<Arc<RgbImage>>, shell: &mut Shell) {
        let image = if self.still().is_some() { self.pieces.clone() } else { live };
        let Some(image) = image else { return };
        match (self.fixing.clone(), pointed) {
            (None | Some(Fix::Squeeze), _) => {}
            (Some(Fix::Color(name)), Pointed::Spot(at)) if self.is_bare_table(&image, at) => {
                self.tell(shell.fill("color-missed", &[("color", shell.words.color(&name).into())]), shell);
            }
            (Some(Fix::Color(name)), pointed) => {
                self.teach_color(&name, pointed, &image);
                self.taught(&[], shell);
            }
            (Some(Fix::NotAPiece), Pointed::Piece(piece)) => self.disown(piece.at, &image, shell),
            (Some(Fix::NotAPiece), Pointed::Spot(_)) => self.tell(shell.text("fix-not-a-piece"), shell),
        }
    }

    /// Whether a spot looks as it did on the bare table, or with no picture of that, as most of this one does.
    fn is_bare_table(&self, image: &RgbImage, at: glam::Vec2) -> bool {
        let size = glam::UVec2::from(image.dimensions()).as_vec2();
        let usual =
            |image: &RgbImage| color::median_color(&color::over_disc(image, size / 2.0, size.min_element() / 2.0, 99));
        let bare = match self.empty.as_ref().filter(|empty| empty.dimensions() == image.dimensions()) {
            // The camera may have changed its exposure since.
            Some(empty) => around(empty, at) * (usual(image) + BLACK) / (usual(empty) + BLACK),
            None => usual(image),
        };
        // A shadow darkens all three channels alike.
        let gain = (around(image, at) + BLACK) / (bare + BLACK);
        gain.max_element() < SAME_TINT * gain.min_element() && SAME_SHADE.contains(&gain.y)
    }

    fn teach_color(&mut self, name: &Color, pointed: Pointed, image: &RgbImage) {
        let rgb = match pointed {
            Pointed::Piece(Piece { kind: PieceKind::Dog(taken_for, rgb), .. }) => {
                // If another dog was taken for this colour, the two were mixed up.
                for other in &self.found {
                    if let PieceKind::Dog(color, rgb) = &other.kind
                        && color == name
                    {
                        self.profile.teach(&taken_for, *rgb, 1.0);
                    }
                }
                rgb
            }
            Pointed::Piece(Piece { at, .. }) | Pointed::Spot(at) => {
                self.profile.light_in(image).unwrap_or_default().own(around(image, at))
            }
        };
        // A colour that is pointed at replaces all that was known of it.
        let swatch = self.profile.teach(name, rgb, 1.0);
        (swatch.face, swatch.moulded) = (None, None);
    }

    fn disown(&mut self, mark: glam::Vec2, image: &RgbImage, shell: &mut Shell) {
        let size = glam::UVec2::from(image.dimensions()).as_vec2();
        self.profile.table.iter_mut().for_each(|table| table.decoys.push(calibration::centred(mark, size)));
        (self.fixing, self.disowned) = (None, Some(mark));
        self.save_and_look_again(shell);
        self.tell(shell.text("learning"), shell);
    }

    /// Choosing the same fix again gives it up.
    pub fn choose(&mut self, fix: Fix, shell: &Shell) {
        if self.fixing.take().as_ref() == Some(&fix) {
            return self.tell(shell.text("your-colors-how"), shell);
        }
        let how = match &fix {
            Fix::Color(color) => {
                shell.fill(&format!("fix-color-{}", self.profile.game), &[("color", shell.words.color(color).into())])
            }
            Fix::NotAPiece => shell.text("fix-not-a-piece"),
            Fix::Squeeze => shell.text("fix-squeeze"),
        };
        self.tell(how, shell);
        self.fixing = Some(fix);
    }

    /// The id of the words on the one button that leads through every stage, and so keeps the keyboard's focus.
    pub fn stage(&self) -> &'static str {
        match (&self.empty, &self.overlay) {
            (None, _) => "table-is-clear",
            (_, None) => "pieces-are-out",
            _ => "next",
        }
    }

    /// Acts on that button, and returns whether the lesson is over.
    pub fn go_on(&mut self, live: Option<Arc<RgbImage>>, shell: &Shell) -> bool {
        match (self.empty.clone(), live.filter(|_| self.learning.is_none())) {
            _ if self.overlay.is_some() => return true,
            (_, None) => {}
            (None, image) => {
                self.empty = image;
                self.tell(shell.for_game("lay-out", self.profile.game), shell);
            }
            (Some(empty), Some(pieces)) => {
                let start = self.profile.clone();
                self.pieces = Some(pieces.clone());
                self.learning =
                    Some(Job::start(shell, "learn", move |equipment| equipment.learn(&start, &empty, &pieces)));
                self.tell(shell.text("learning"), shell);
            }
        }
        false
    }

    pub fn start_over(&mut self, shell: &Shell) {
        (self.empty, self.overlay, self.learning, self.surveying, self.fixing) = (None, None, None, None, None);
        self.found.clear();
        self.tell(shell.text("teach-empty"), shell);
    }

    /// Each colour, with its symbol on the shade that was learnt.
    pub fn swatches(&self) -> Vec<(Color, Icon)> {
        let swatch = |calibration::Swatch { name, rgb: [r, g, b], .. }: &calibration::Swatch| {
            let mut paint = Paint::of(name, &self.profile.palette);
            paint.fill = egui::Color32::from_rgb(*r, *g, *b);
            (name.clone(), Icon::Badge(paint))
        };
        self.profile.palette.iter().map(swatch).collect()
    }

    /// What can be put right besides a colour, each with the id of its words.
    pub fn other_fixes(&self) -> Vec<(Fix, &'static str)> {
        let strays = (!self.found.is_empty()).then_some((Fix::NotAPiece, "not-a-piece"));
        strays.into_iter().chain(self.profile.pugs.is_some().then_some((Fix::Squeeze, "show-a-squeeze"))).collect()
    }

    pub fn takes_more_colors(&self) -> bool {
        self.profile.shown_colors().is_some() && self.profile.palette.len() < MOST_COLORS
    }

    pub fn can_spare_a_color(&self) -> bool {
        self.profile.palette.len() > FEWEST_COLORS
    }

    /// The colour that the dice are being turned to.
    pub fn face(&self) -> Option<Color> {
        let Some(Fix::Color(name)) = &self.fixing else { return None };
        self.profile.shown_colors().map(|_| name.clone())
    }

    /// Learns that face, or the squeeze, from the live picture.
    pub fn learn_shown(&mut self, live: Option<Arc<RgbImage>>, shell: &Shell) {
        let Some(image) = live else { return };
        let (mut profile, face, empty) = (self.profile.clone(), self.face(), self.empty.clone());
        self.learning_more = Some(Job::start(shell, "learn", move |equipment| {
            let cautions = match face {
                Some(name) => equipment.learn_face(&mut profile, &name, &image, empty.as_deref()),
                None => equipment.learn_squeeze(&mut profile, &image),
            };
            Ok((profile, cautions?))
        }));
    }

    pub fn remove_color(&mut self, name: &Color, shell: &mut Shell) {
        self.profile.palette.retain(|swatch| swatch.name != *name);
        self.save_and_look_again(shell);
        self.fixing = None;
        self.tell(shell.fill("color-removed", &[("color", shell.words.color(name).into())]), shell);
    }
}

impl Piece {
    /// `number` tells it from the others.
    pub(crate) fn in_words(&self, number: usize, shell: &Shell) -> String {
        let (id, color) = match &self.kind {
            PieceKind::Dog(color, _) => ("piece-dog", shell.words.color(color)),
            PieceKind::Die(color) => ("piece-die", shell.words.color(color)),
            PieceKind::Ball => ("piece-ball", String::new()),
            PieceKind::Pug => ("piece-pug", String::new()),
        };
        shell.fill(id, &[("number", number.into()), ("color", color.into())])
    }
}

fn with_cautions(status: String, cautions: &[Caution], shell: &Shell) -> String {
    let worded = |caution: &Caution| match caution {
        Caution::Dark => shell.text("caution-dark"),
        Caution::Bright => shell.text("caution-bright"),
        Caution::DoubtfulLeads => shell.text("caution-doubtful-leads"),
        Caution::Alike(one, other) => shell.fill(
            "caution-alike",
            &[("one", shell.words.color(one).into()), ("other", shell.words.color(other).into())],
        ),
        Caution::NoDice => shell.text("caution-no-dice"),
        Caution::NoTongue => shell.text("caution-no-tongue"),
        Caution::Trimmed => shell.text("caution-trimmed"),
    };
    cautions.iter().map(worded).chain([status]).collect::<Vec<_>>().join(" ")
}

/// One pixel could be a glint or noise.
fn around(image: &RgbImage, at: glam::Vec2) -> glam::Vec3 {
    let offsets = (-2..=2).flat_map(|x| (-2..=2).map(move |y| glam::Vec2::new(x as f32, y as f32)));
    color::median_color(&offsets.map(|offset| color::at(image, at + offset)).collect::<Vec<_>>())
}
