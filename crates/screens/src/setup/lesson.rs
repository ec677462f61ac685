//! Teaching this box's pieces and colours: each step and its words.

use std::ops::Range;
use std::sync::Arc;

use image::RgbImage;
use rules::Color;
use vision::calibration::{self, Caution, Learnt, Pieces};
use vision::color;

use crate::art::{Icon, Paint};
use crate::job::{Job, finished};
use crate::picture::Pointed;
use crate::{GameScreen, Piece, Shell, Survey};

const FEWEST_COLORS: usize = 2;
const MOST_COLORS: usize = 9;
const SAME_PLACE_PX: f32 = 6.0;
/// By how much the channels of one surface may change from one picture to the next: against each other, and together.
const SAME_TINT: f32 = 1.2;
const SAME_SHADE: Range<f32> = 0.5..1.3;
/// Below this level, a channel is mostly noise.
const BLACK: f32 = 0.05;

pub struct Lesson<G: GameScreen> {
    pub profile: G::Profile,
    pub empty: Option<Arc<RgbImage>>,
    pieces: Option<Arc<RgbImage>>,
    /// What was found, drawn over `pieces`.
    pub overlay: Option<Arc<RgbImage>>,
    pub found: Vec<Piece>,
    learning: Option<Job<Learnt<G::Pieces>>>,
    /// A die's face, or a squeeze.
    learning_more: Option<Job<(G::Profile, Vec<Caution>)>>,
    surveying: Option<Job<Survey>>,
    pub fixing: Option<Fix>,
    /// The mark that the survey under way should no longer find.
    disowned: Option<glam::Vec2>,
    pub status: String,
    /// The name of another colour, as it is being typed.
    pub new_color: String,
}

#[derive(Clone, PartialEq)]
pub enum Fix {
    Color(Color),
    /// Something on the table was taken for a piece.
    NotAPiece,
    /// A pug is to be shown with its tongue out.
    Squeeze,
}

impl<G: GameScreen> Lesson<G> {
    pub fn new(shell: &mut Shell) -> Self {
        let mut lesson = Self {
            profile: shell.profile::<G>(),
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
            new_color: String::new(),
        };
        lesson.tell(shell.text("teach-empty"), shell);
        lesson
    }

    fn tell(&mut self, status: String, shell: &Shell) {
        shell.say(&status);
        self.status = status;
        shell.redraw.now();
    }

    pub fn collect(&mut self, shell: &mut Shell) {
        match finished(&mut self.learning) {
            Some(Ok(learnt)) => {
                (self.profile, self.overlay) = (learnt.profile, Some(Arc::new(learnt.overlay)));
                self.save_and_look_again(shell);
                let found = shell.fill(&format!("learnt-{}", G::id()), &[("count", learnt.pieces.into())]);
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
                    shell.save_profile::<G>(&self.profile);
                }
                self.tell(shell.text(if stays { "mark-stays" } else { "mark-ignored" }), shell);
            }
        }
    }

    /// The picture always shows what the saved profile makes of the pieces.
    fn save_and_look_again(&mut self, shell: &mut Shell) {
        shell.save_profile::<G>(&self.profile);
        let (Some(pieces), Some(_)) = (self.pieces.clone(), &self.overlay) else { return };
        let profile = self.profile.clone();
        self.surveying =
            Some(Job::start(shell, "survey", move |equipment| equipment.sight::<G>().survey(&pieces, &profile)));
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
        let is_live = matches!(self.fixing, Some(Fix::Color(_) | Fix::Squeeze)) && G::Pieces::SHOWN_COLORS.is_some();
        let overlay = self.overlay.as_ref().filter(|_| !is_live)?;
        Some(self.pieces.as_ref().filter(|_| self.fixing.is_some()).unwrap_or(overlay))
    }

    /// The colours that were found in the still, each with its place.
    pub fn named(&self) -> impl Iterator<Item = (&Color, glam::Vec2)> {
        let shown = self.found.iter().filter(|_| self.fixing.is_none());
        shown.filter_map(|piece| Some((piece.color.as_ref()?, piece.at)))
    }

    /// The pieces that can be pointed at, if anything is to be.
    pub fn candidates(&self) -> Option<Vec<Piece>> {
        let fix = self.fixing.as_ref().filter(|&fix| *fix != Fix::Squeeze)?;
        let can_be_it = |piece: &&Piece| *fix == Fix::NotAPiece || piece.rgb.is_some();
        Some(self.found.iter().filter(|_| self.still().is_some()).filter(can_be_it).cloned().collect())
    }

    pub fn point(&mut self, pointed: Pointed, live: Option<Arc<RgbImage>>, shell: &mut Shell) {
        let image = if self.still().is_some() { self.pieces.clone() } else { live };
        let Some(image) = image else { return };
        let (at, piece) = match pointed {
            Pointed::Spot(at) => (at, None),
            Pointed::Target(index) => {
                let Some(piece) = self.candidates().and_then(|all| all.into_iter().nth(index)) else { return };
                (piece.at, Some(piece))
            }
        };
        match (self.fixing.clone(), piece) {
            (None | Some(Fix::Squeeze), _) => {}
            (Some(Fix::Color(name)), None) if self.is_bare_table(&image, at) => {
                self.tell(shell.fill("color-missed", &[("color", shell.words.color(&name).into())]), shell);
            }
            (Some(Fix::Color(name)), piece) => {
                self.teach_color(&name, at, piece, &image);
                self.taught(&[], shell);
            }
            (Some(Fix::NotAPiece), Some(_)) => self.disown(at, &image, shell),
            (Some(Fix::NotAPiece), None) => self.tell(shell.text("fix-not-a-piece"), shell),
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

    fn teach_color(&mut self, name: &Color, at: glam::Vec2, piece: Option<Piece>, image: &RgbImage) {
        let rgb = match piece.and_then(|piece| piece.color.zip(piece.rgb)) {
            Some((taken_for, rgb)) => {
                // If another piece was taken for this colour, the two were mixed up.
                for other in self.found.iter().filter(|other| other.color.as_ref() == Some(name)) {
                    self.profile.teach(&taken_for, other.rgb.unwrap_or(rgb), 1.0);
                }
                rgb
            }
            None => self.profile.light_in(image).unwrap_or_default().own(around(image, at)),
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
                shell.fill(&format!("fix-color-{}", G::id()), &[("color", shell.words.color(color).into())])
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
                self.tell(shell.for_game("lay-out", G::id()), shell);
            }
            (Some(empty), Some(pieces)) => {
                let start = self.profile.clone();
                self.pieces = Some(pieces.clone());
                self.learning = Some(Job::start(shell, "learn", move |equipment| {
                    equipment.sight::<G>().learn(&start, &empty, &pieces)
                }));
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
            paint.fill = ecolor::Color32::from_rgb(*r, *g, *b);
            (name.clone(), Icon::Badge(paint))
        };
        self.profile.palette.iter().map(swatch).collect()
    }

    /// What can be put right besides a colour, each with the id of its words.
    pub fn other_fixes(&self) -> Vec<(Fix, &'static str)> {
        let strays = (!self.found.is_empty()).then_some((Fix::NotAPiece, "not-a-piece"));
        let shows_colors = self.profile.pieces.is_some() && G::Pieces::SHOWN_COLORS.is_some();
        strays.into_iter().chain(shows_colors.then_some((Fix::Squeeze, "show-a-squeeze"))).collect()
    }

    pub fn takes_more_colors(&self) -> bool {
        G::Pieces::SHOWN_COLORS.is_some() && self.profile.palette.len() < MOST_COLORS
    }

    pub fn can_spare_a_color(&self) -> bool {
        self.profile.palette.len() > FEWEST_COLORS
    }

    /// The colour that the dice are being turned to.
    pub fn face(&self) -> Option<Color> {
        let Some(Fix::Color(name)) = &self.fixing else { return None };
        G::Pieces::SHOWN_COLORS.map(|_| name.clone())
    }

    /// Learns that face, or the squeeze, from the live picture.
    pub fn learn_shown(&mut self, live: Option<Arc<RgbImage>>, shell: &Shell) {
        let Some(image) = live else { return };
        let (mut profile, face, empty) = (self.profile.clone(), self.face(), self.empty.clone());
        self.learning_more = Some(Job::start(shell, "learn", move |equipment| {
            let cautions = match face {
                Some(name) => equipment.sight::<G>().learn_face(&mut profile, &name, &image, empty.as_deref()),
                None => equipment.sight::<G>().learn_squeeze(&mut profile, &image),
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
