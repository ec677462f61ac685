//! The dashboard in a real window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use egui::{Context, FullOutput, TextureId, TextureOptions, Ui, Vec2, ViewportBuilder, vec2};
use screens::{Folders, Opening};

use crate::native::Household;
use crate::native::system::Awake;
use crate::window::Dashboard;

/// Screens are laid out for this size, and magnified in a larger window.
const DESIGN_SIZE: Vec2 = vec2(1024.0, 640.0);

/// Returns when the window is closed. `adjust` may change the settings first.
pub fn open(opening: Opening, adjust: impl FnOnce(&mut household::settings::Settings)) -> Result<()> {
    let folders =
        Folders { config: base::folders::config()?, data: base::folders::data()?, personal: personal_folders() };
    let viewport = ViewportBuilder::default()
        .with_app_id("pugeye")
        .with_inner_size(DESIGN_SIZE)
        .with_min_inner_size([640.0, 480.0]);
    // Elsewhere fontconfig finds the letters that a name needs.
    let system_font_fallback = cfg!(any(windows, target_os = "macos"));
    let options = eframe::NativeOptions { viewport, system_font_fallback, dithering: false, ..Default::default() };
    let start = |creation: &eframe::CreationContext| {
        creation.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        creation.egui_ctx.add_plugin(UnsmoothedAtlas);
        let mut dashboard =
            Dashboard::new(&creation.egui_ctx, games::all(), Arc::new(Household::default()), folders, opening);
        dashboard.app.shell.adjust_for_now(adjust);
        Ok(Box::new(Window { dashboard, awake: None }) as Box<dyn eframe::App>)
    };
    eframe::run_native("Pugeye", options, Box::new(start))
        .map_err(|error| anyhow!("the window cannot open ({error}): run `pugeye doctor`, or `pugeye demo --headless`"))
}

/// Every flat colour is read from the texture of the letters, and a computer with no graphics card pays dearly for
/// smoothing it. The letters lie on whole pixels, and look the same without.
struct UnsmoothedAtlas;

impl egui::Plugin for UnsmoothedAtlas {
    fn debug_name(&self) -> &'static str {
        "unsmoothed atlas"
    }

    fn setup(&mut self, ctx: &Context) {
        // These are in the same texture, and do need smoothing.
        ctx.tessellation_options_mut(|options| options.prerasterized_discs = false);
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for change in output.textures_delta.set.get_mut(&TextureId::default()).into_iter().flatten() {
            change.options = TextureOptions::NEAREST;
        }
    }
}

fn personal_folders() -> Vec<PathBuf> {
    let Some(user) = directories::UserDirs::new() else { return Vec::new() };
    let named = [user.download_dir(), user.picture_dir(), user.video_dir(), user.document_dir()];
    let below_home = named.into_iter().flatten().filter(|folder| *folder != user.home_dir() && folder.is_dir());
    [user.home_dir()].into_iter().chain(below_home).map(Path::to_owned).collect()
}

/// The referee and the voice have threads of their own, so a match goes on while this is hidden and not drawn.
struct Window {
    dashboard: Dashboard,
    awake: Option<Awake>,
}

impl eframe::App for Window {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.dashboard.clear_color(visuals)
    }

    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        let is_in_play = self.dashboard.is_in_play();
        self.awake = is_in_play.then(|| self.awake.take().unwrap_or_else(Awake::hold));
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        self.dashboard.ui(ui, frame);
    }
}

impl eframe::App for Dashboard {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx();
        let fit = (ctx.viewport_rect().size() * ctx.zoom_factor() / DESIGN_SIZE).min_elem().clamp(1.0, 4.0);
        let zoom = fit * f32::from(self.settings().text_percent) / 100.0;
        if (zoom - ctx.zoom_factor()).abs() > 0.02 {
            ctx.set_zoom_factor(zoom);
        }
        if ctx.input(|input| input.key_pressed(egui::Key::F11)) {
            let full = ctx.input(|input| input.viewport().fullscreen == Some(true));
            ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!full));
        }
        self.show(ui);
    }
}
