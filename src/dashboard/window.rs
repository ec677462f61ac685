//! The dashboard in a real window.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use egui::{Ui, Vec2, ViewportBuilder, vec2};

use super::{Dashboard, Folders, Household, Opening};

/// Screens are laid out for this size, and magnified in a larger window.
const DESIGN_SIZE: Vec2 = vec2(1024.0, 640.0);

/// Returns when the window is closed. `adjust` may change the settings first.
pub fn open(opening: Opening, adjust: impl FnOnce(&mut crate::settings::Settings)) -> Result<()> {
    let folders = Folders { config: crate::folders::config()?, data: crate::folders::data()? };
    let viewport = ViewportBuilder::default()
        .with_app_id("pugeye")
        .with_inner_size(DESIGN_SIZE)
        .with_min_inner_size([640.0, 480.0]);
    let options =
        eframe::NativeOptions { viewport, system_font_fallback: false, dithering: false, ..Default::default() };
    let start = |creation: &eframe::CreationContext| {
        creation.egui_ctx.options_mut(|options| options.zoom_with_keyboard = false);
        let mut dashboard = Dashboard::new(&creation.egui_ctx, Arc::new(Household::default()), folders, opening);
        dashboard.shell.adjust_for_now(adjust);
        Ok(Box::new(dashboard) as Box<dyn eframe::App>)
    };
    eframe::run_native("Pugeye", options, Box::new(start))
        .map_err(|error| anyhow!("the window cannot open ({error}): run `pugeye doctor`, or `pugeye demo --headless`"))
}

impl eframe::App for Dashboard {
    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        visuals.panel_fill.to_normalized_gamma_f32()
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let ctx = ui.ctx();
        let fit = (ctx.viewport_rect().size() * ctx.zoom_factor() / DESIGN_SIZE).min_elem().clamp(1.0, 4.0);
        let zoom = fit * f32::from(self.shell.settings.text_percent) / 100.0;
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
