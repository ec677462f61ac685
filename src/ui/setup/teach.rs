//! Teaching this box's pieces and colours, and seeing what was learnt.

use std::sync::Arc;

use egui::{Color32, Ui, vec2};
use image::RgbImage;

use super::pointer::{Pointed, Pointer};
use super::{Bench, Page, Step};
use crate::calibration::{self, Caution, Learnt, Profile};
use crate::rules::{Color, GameKind};
use crate::ui::Shell;
use crate::ui::art::{Icon, Paint};
use crate::ui::job::{Job, finished};
use crate::ui::picture::{self, Picture};
use crate::ui::preview::Preview;
use crate::ui::survey::{Piece, PieceKind, Survey};
use crate::ui::widgets::{self, Part, Tile};
use crate::vision::color;

const FEWEST_COLORS: usize = 2;
const MOST_COLORS: usize = 9;
const SAME_PLACE_PX: f32 = 6.0;

pub struct TeachPage {
    profile: Profile,
    empty: Option<Arc<RgbImage>>,
    pieces: Option<Arc<RgbImage>>,
    /// What was found, drawn over `pieces`.
    overlay: Option<Arc<RgbImage>>,
    found: Vec<Piece>,
    picture: Picture,
    learning: Option<Job<Learnt>>,
    /// A die's face, or a squeeze.
    learning_more: Option<Job<(Profile, Vec<Caution>)>>,
    surveying: Option<Job<Survey>>,
    fixing: Option<Fix>,
    pointer: Pointer,
    /// The mark that the survey under way should no longer find.
    disowned: Option<glam::Vec2>,
    new_color: String,
    status: String,
}

#[derive(Clone, PartialEq)]
enum Fix {
    Color(Color),
    /// Something on the table was taken for a piece.
    NotAPiece,
    /// A pug is to be shown with its tongue out.
    Squeeze,
}

impl TeachPage {
    pub fn new(shell: &mut Shell, game: GameKind) -> Self {
        let mut page = Self {
            profile: shell.profile(game),
            empty: None,
            pieces: None,
            overlay: None,
            found: Vec::new(),
            picture: Picture::default(),
            learning: None,
            learning_more: None,
            surveying: None,
            fixing: None,
            pointer: Pointer::default(),
            disowned: None,
            new_color: String::new(),
            status: String::new(),
        };
        page.tell(shell.text("teach-empty"), shell);
        page
    }

    fn tell(&mut self, status: String, shell: &Shell) {
        shell.say(&status);
        self.status = status;
        shell.ctx.request_repaint();
    }

    fn collect(&mut self, shell: &mut Shell) {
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

    fn show_picture(&mut self, ui: &mut Ui, shell: &mut Shell, preview: &mut Preview) {
        // The dice are turned in front of the camera, but everything else lies as it did.
        let is_live =
            matches!(self.fixing, Some(Fix::Color(_) | Fix::Squeeze)) && self.profile.shown_colors().is_some();
        let (placed, image, found) = match self.overlay.as_ref().filter(|_| !is_live) {
            Some(overlay) => {
                let shown = self.pieces.as_ref().filter(|_| self.fixing.is_some()).unwrap_or(overlay);
                let room = picture::room(ui, ui.available_width());
                let placed = self.picture.show(ui, room, shown, &shell.text("what-was-learnt"));
                (Some(placed), self.pieces.clone(), &self.found[..])
            }
            None => (preview.show(ui, shell, ui.available_width()), preview.frame().map(|frame| frame.image), &[][..]),
        };
        let (Some(placed), Some(image)) = (placed, image) else { return };
        let Some(fix) = self.fixing.clone() else {
            for Piece { kind, at } in found {
                if let PieceKind::Dog(color, _) | PieceKind::Die(color) = kind {
                    placed.tag(*at, &Icon::Badge(Paint::of(color, &self.profile.palette)), &shell.words.color(color));
                }
            }
            return;
        };
        if fix == Fix::Squeeze {
            return;
        }
        let can_be_it = |piece: &&Piece| fix == Fix::NotAPiece || matches!(piece.kind, PieceKind::Dog(..));
        let candidates: Vec<_> = found.iter().filter(can_be_it).cloned().collect();
        match (fix, self.pointer.show(ui, shell, &placed, &candidates)) {
            (_, None) | (Fix::Squeeze, _) => {}
            (Fix::Color(name), Some(pointed)) => {
                self.teach_color(&name, pointed, &image);
                self.taught(&[], shell);
            }
            (Fix::NotAPiece, Some(Pointed::Piece(piece))) => self.disown(piece.at, &image, shell),
            (Fix::NotAPiece, Some(Pointed::Spot(_))) => self.tell(shell.text("fix-not-a-piece"), shell),
        }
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
        self.profile.table.iter_mut().for_each(|table| table.decoys.push(crate::calibration::centred(mark, size)));
        (self.fixing, self.disowned) = (None, Some(mark));
        self.save_and_look_again(shell);
        self.tell(shell.text("learning"), shell);
    }

    /// Choosing the same fix again gives it up.
    fn choose(&mut self, fix: Fix, shell: &Shell) {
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
        (self.fixing, self.pointer) = (Some(fix), Pointer::default());
    }

    fn show_photo_buttons(&mut self, ui: &mut Ui, shell: &Shell, preview: &Preview) -> Option<Step> {
        let image = preview.frame().map(|frame| frame.image).filter(|_| self.learning.is_none());
        let id = match (&self.empty, &self.overlay) {
            (None, _) => "table-is-clear",
            (_, None) => "pieces-are-out",
            _ => "next",
        };
        // One button for all three stages, so that the keyboard's focus stays on it.
        if widgets::primary(ui, true, &shell.text(id)).clicked() {
            match (self.empty.clone(), image) {
                _ if self.overlay.is_some() => return Some(Step::Players),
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
        }
        if self.empty.is_some() && widgets::button(ui, &shell.text("start-over")).clicked() {
            (self.empty, self.overlay, self.learning, self.surveying, self.fixing) = (None, None, None, None, None);
            self.found.clear();
            self.tell(shell.text("teach-empty"), shell);
        }
        (self.overlay.is_none() && widgets::button(ui, &shell.text("skip")).clicked()).then_some(Step::Players)
    }

    fn show_palette(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::subheading(ui, &shell.text("your-colors"));
        widgets::hint(ui, &shell.text("your-colors-how"));
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for calibration::Swatch { name, rgb: [r, g, b], .. } in &self.profile.palette {
                let mut paint = Paint::of(name, &self.profile.palette);
                paint.fill = Color32::from_rgb(*r, *g, *b);
                let (icon, label) = (Icon::Badge(paint), shell.words.color(name));
                let fix = Some(Fix::Color(name.clone()));
                let tile = Tile { chosen: Some(self.fixing == fix), ..Tile::new(&icon, &label) };
                if tile.show(ui, vec2(104.0, 88.0)).clicked() {
                    chosen = fix;
                }
            }
        });
        if !self.found.is_empty()
            && widgets::option(ui, self.fixing == Some(Fix::NotAPiece), &shell.text("not-a-piece")).clicked()
        {
            chosen = Some(Fix::NotAPiece);
        }
        if self.profile.pugs.is_some()
            && widgets::option(ui, self.fixing == Some(Fix::Squeeze), &shell.text("show-a-squeeze")).clicked()
        {
            chosen = Some(Fix::Squeeze);
        }
        if self.profile.shown_colors().is_some() && self.profile.palette.len() < MOST_COLORS {
            ui.horizontal_wrapped(|ui| {
                widgets::field(ui, &mut self.new_color, &shell.text("other-color"), 220.0, false);
                if widgets::button_if(ui, !self.new_color.trim().is_empty(), &shell.text("add-color")).clicked() {
                    chosen = Some(Fix::Color(Color::new(&std::mem::take(&mut self.new_color))));
                }
            });
        }
        chosen.into_iter().for_each(|fix| self.choose(fix, shell));
    }

    fn show_face_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, preview: &Preview) {
        if self.fixing == Some(Fix::Squeeze)
            && widgets::primary(ui, true, &shell.text("tongue-is-out")).clicked()
            && let Some(frame) = preview.frame()
        {
            let mut profile = self.profile.clone();
            self.learning_more = Some(Job::start(shell, "learn", move |equipment| {
                equipment.learn_squeeze(&mut profile, &frame.image).map(|cautions| (profile, cautions))
            }));
        }
        let Some(Fix::Color(name)) = self.fixing.clone().filter(|_| self.profile.shown_colors().is_some()) else {
            return;
        };
        let label = |shell: &Shell, id| shell.fill(id, &[("color", shell.words.color(&name).into())]);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, true, &label(shell, "dice-show-color")).clicked()
                && let Some(frame) = preview.frame()
            {
                let (mut profile, name, empty) = (self.profile.clone(), name.clone(), self.empty.clone());
                self.learning_more = Some(Job::start(shell, "learn", move |equipment| {
                    equipment
                        .learn_face(&mut profile, &name, &frame.image, empty.as_deref())
                        .map(|cautions| (profile, cautions))
                }));
            }
            if widgets::button_if(ui, self.profile.palette.len() > FEWEST_COLORS, &label(shell, "remove-color"))
                .clicked()
            {
                self.profile.palette.retain(|swatch| swatch.name != name);
                self.save_and_look_again(shell);
                self.fixing = None;
                self.tell(label(shell, "color-removed"), shell);
            }
        });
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

impl Page for TeachPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        self.collect(shell);
        let (preview, mut next) = (bench.preview.as_mut()?, None);
        widgets::two_columns(ui, 0.62, |ui, column| {
            widgets::card(ui, |ui| {
                if column == 1 {
                    self.show_palette(ui, shell);
                    return self.show_face_buttons(ui, shell, preview);
                }
                widgets::picture_and_words(ui, |ui, part| {
                    if part == Part::Picture {
                        return self.show_picture(ui, shell, preview);
                    }
                    widgets::live(&widgets::subheading(ui, &self.status));
                    next = ui.horizontal_wrapped(|ui| self.show_photo_buttons(ui, shell, preview)).inner;
                });
            });
        });
        next
    }
}
