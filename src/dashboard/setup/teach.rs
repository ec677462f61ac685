//! Teaching this box's pieces and colours, and seeing what was learnt.

use std::sync::Arc;

use egui::{Color32, Sense, Ui, vec2};
use image::RgbImage;

use super::{Bench, Page, Step};
use crate::calibration::{self, Learnt, Profile};
use crate::dashboard::Shell;
use crate::dashboard::art::{Icon, Paint};
use crate::dashboard::job::{Job, finished};
use crate::dashboard::picture::Picture;
use crate::dashboard::preview::Preview;
use crate::dashboard::shell::explain;
use crate::dashboard::widgets::{self, Tile};
use crate::rules::{Color, GameKind};
use crate::vision::color;

const FEWEST_COLORS: usize = 2;
const MOST_COLORS: usize = 9;

pub struct TeachPage {
    profile: Profile,
    empty: Option<Arc<RgbImage>>,
    pieces: Option<Arc<RgbImage>>,
    /// What was found, drawn over `pieces`.
    overlay: Option<Arc<RgbImage>>,
    picture: Picture,
    learning: Option<Job<Learnt>>,
    learning_face: Option<Job<Profile>>,
    /// The colour that is being put right.
    fixing: Option<Color>,
    new_color: String,
    status: String,
}

impl TeachPage {
    pub fn new(shell: &mut Shell, game: GameKind) -> Self {
        let mut page = Self {
            profile: shell.profile(game),
            empty: None,
            pieces: None,
            overlay: None,
            picture: Picture::default(),
            learning: None,
            learning_face: None,
            fixing: None,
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
                shell.save_profile(&self.profile);
                self.tell(
                    shell.fill(&format!("learnt-{}", self.profile.game), &[("count", learnt.pieces.into())]),
                    shell,
                );
            }
            Some(Err(error)) => self.tell(explain(&error), shell),
            None => {}
        }
        match finished(&mut self.learning_face) {
            Some(Ok(profile)) => {
                self.profile = profile;
                self.color_taught(shell);
            }
            Some(Err(error)) => self.tell(explain(&error), shell),
            None => {}
        }
    }

    fn color_taught(&mut self, shell: &mut Shell) {
        shell.save_profile(&self.profile);
        if let Some(color) = self.fixing.take() {
            self.tell(shell.fill("color-learnt", &[("color", shell.words.color(&color).into())]), shell);
        }
    }

    fn show_picture(&mut self, ui: &mut Ui, shell: &mut Shell, preview: &mut Preview) {
        // The dice are turned in front of the camera, but the dogs lie as they did.
        let frozen = self.overlay.as_ref().filter(|_| self.fixing.is_none() || self.profile.game == GameKind::DogRush);
        let (placed, image) = match frozen {
            Some(overlay) => {
                let (_, room) = ui.allocate_space(ui.available_width() * vec2(1.0, 9.0 / 16.0));
                let shown = self.pieces.as_ref().filter(|_| self.fixing.is_some()).unwrap_or(overlay);
                (Some(self.picture.show(ui, room, shown, &shell.text("what-was-learnt"))), self.pieces.clone())
            }
            None => (preview.show(ui, shell, ui.available_width()), preview.frame().map(|frame| frame.image)),
        };
        let (Some(placed), Some(image), Some(name)) = (placed, image, &self.fixing) else { return };
        let target = ui.interact(placed.rect, egui::Id::unique("point"), Sense::CLICK);
        target.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, shell.text("point-here")));
        let target = target.on_hover_cursor(egui::CursorIcon::Crosshair);
        if let Some(at) = target.interact_pointer_pos().filter(|_| target.clicked()) {
            self.profile.teach(name, around(&image, placed.image_from_screen(at)), 1.0);
            self.color_taught(shell);
        }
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
            (self.empty, self.overlay, self.learning) = (None, None, None);
            self.tell(shell.text("teach-empty"), shell);
        }
        (self.overlay.is_none() && widgets::button(ui, &shell.text("skip")).clicked()).then_some(Step::Players)
    }

    fn show_palette(&mut self, ui: &mut Ui, shell: &mut Shell) {
        widgets::subheading(ui, &shell.text("your-colors"));
        widgets::hint(ui, &shell.text("your-colors-how"));
        let mut chosen = None;
        ui.horizontal_wrapped(|ui| {
            for calibration::Swatch { name, rgb: [r, g, b] } in &self.profile.palette {
                let mut paint = Paint::of(name, &self.profile.palette);
                paint.fill = Color32::from_rgb(*r, *g, *b);
                let (icon, label) = (Icon::Badge(paint), shell.words.color(name));
                let tile = Tile { chosen: Some(self.fixing.as_ref() == Some(name)), ..Tile::new(&icon, &label) };
                if tile.show(ui, vec2(68.0, 76.0)).clicked() {
                    chosen = Some(name.clone());
                }
            }
        });
        if self.profile.game == GameKind::TonguesOut && self.profile.palette.len() < MOST_COLORS {
            ui.horizontal_wrapped(|ui| {
                widgets::field(ui, &mut self.new_color, &shell.text("other-color"), 220.0, false);
                if widgets::button_if(ui, !self.new_color.trim().is_empty(), &shell.text("add-color")).clicked() {
                    chosen = Some(Color::new(&std::mem::take(&mut self.new_color)));
                }
            });
        }
        if let Some(color) = chosen {
            let args = [("color", shell.words.color(&color).into())];
            self.tell(shell.fill(&format!("fix-color-{}", self.profile.game), &args), shell);
            self.fixing = Some(color);
        }
    }

    fn show_face_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, preview: &Preview) {
        let Some(name) = self.fixing.clone().filter(|_| self.profile.game == GameKind::TonguesOut) else { return };
        let label = |shell: &Shell, id| shell.fill(id, &[("color", shell.words.color(&name).into())]);
        ui.horizontal_wrapped(|ui| {
            if widgets::primary(ui, true, &label(shell, "dice-show-color")).clicked()
                && let Some(frame) = preview.frame()
            {
                let (mut profile, name) = (self.profile.clone(), name.clone());
                self.learning_face = Some(Job::start(shell, "learn", move |equipment| {
                    equipment.learn_face(&mut profile, &name, &frame.image).map(|()| profile)
                }));
            }
            if widgets::button_if(ui, self.profile.palette.len() > FEWEST_COLORS, &label(shell, "remove-color"))
                .clicked()
            {
                self.profile.palette.retain(|swatch| swatch.name != name);
                shell.save_profile(&self.profile);
                self.fixing = None;
                self.tell(label(shell, "color-removed"), shell);
            }
        });
    }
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
        widgets::two_columns(ui, |ui, column| {
            widgets::card(ui, |ui| {
                if column == 1 {
                    self.show_palette(ui, shell);
                    return self.show_face_buttons(ui, shell, preview);
                }
                self.show_picture(ui, shell, preview);
                widgets::live(&widgets::subheading(ui, &self.status));
                next = ui.horizontal_wrapped(|ui| self.show_photo_buttons(ui, shell, preview)).inner;
            });
        });
        next
    }
}
