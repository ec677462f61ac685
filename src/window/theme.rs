//! Colours, sizes and motion.

use egui::{Color32, CornerRadius, FontId, Id, Stroke, Style, TextStyle, Theme, Ui, Visuals, vec2};
use household::settings::{Look, Settings};
use screens::art::rgb;

use super::scenery::Park;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Colors {
    pub ground: Color32,
    /// The paw prints on the ground.
    pub pattern: Color32,
    pub card: Color32,
    pub button: Color32,
    pub ink: Color32,
    pub soft_ink: Color32,
    /// The outline of a control.
    pub edge: Color32,
    pub accent: Color32,
    pub on_accent: Color32,
    /// Marks whose turn it is, and what is chosen.
    pub sunny: Color32,
    pub on_sunny: Color32,
    pub focus: Color32,
    /// Scenery, which high contrast does without.
    pub park: Option<Park>,
    pub rays: Option<[Color32; 2]>,
}

const LIGHT: Colors = Colors {
    ground: rgb(0xCDEEF7),
    pattern: rgb(0xBFE6F2),
    card: rgb(0xFFFDF6),
    button: rgb(0xFFF1D2),
    ink: rgb(0x33261F),
    soft_ink: rgb(0x62524A),
    edge: rgb(0x86705F),
    accent: rgb(0x12667F),
    on_accent: rgb(0xFFFFFF),
    sunny: rgb(0xFFD75E),
    on_sunny: rgb(0x33261F),
    focus: rgb(0xB0158C),
    park: Some([rgb(0xA9E3FA), rgb(0xF2FBFF), rgb(0x6CC46A), rgb(0x9ADB74)]),
    rays: Some([rgb(0xFFD75E), rgb(0xFFE89B)]),
};

const DARK: Colors = Colors {
    ground: rgb(0x192038),
    pattern: rgb(0x202947),
    card: rgb(0x323E63),
    button: rgb(0x252E4D),
    ink: rgb(0xFFF6E3),
    soft_ink: rgb(0xCBD0E3),
    edge: rgb(0x94A0C8),
    accent: rgb(0x86DBF3),
    on_accent: rgb(0x10202B),
    focus: rgb(0xFF9CE6),
    park: Some([rgb(0x5568B4), rgb(0x7183C8), rgb(0x2E7D62), rgb(0x3F9A6E)]),
    rays: Some([rgb(0x43307F), rgb(0x553F9B)]),
    ..LIGHT
};

const HIGH_CONTRAST: Colors = Colors {
    ground: Color32::BLACK,
    pattern: Color32::BLACK,
    card: Color32::BLACK,
    button: Color32::BLACK,
    ink: Color32::WHITE,
    soft_ink: Color32::WHITE,
    edge: Color32::WHITE,
    accent: rgb(0x00FFFF),
    on_accent: Color32::BLACK,
    sunny: rgb(0xFFFF00),
    on_sunny: Color32::BLACK,
    focus: rgb(0xFF80FF),
    park: None,
    rays: None,
};

impl Colors {
    pub fn of(ui: &Ui) -> Self {
        ui.ctx().data(|data| data.get_temp(Id::NULL)).unwrap_or(LIGHT)
    }

    /// A card that has the ground's colour needs an outline.
    pub fn card_edge(self) -> Stroke {
        if self.card == self.ground { Stroke::new(2.0, self.edge) } else { Stroke::NONE }
    }
}

pub fn apply(ui: &mut Ui, settings: &Settings) {
    let colors = match (settings.look, ui.ctx().system_theme()) {
        (Look::HighContrast, _) => HIGH_CONTRAST,
        (Look::Dark, _) | (Look::System, Some(Theme::Dark)) => DARK,
        _ => LIGHT,
    };
    ui.ctx().data_mut(|data| data.insert_temp(Id::NULL, colors));
    let style = std::sync::Arc::new(style(colors, settings.reduced_motion, super::widgets::is_narrow(ui)));
    ui.ctx().set_global_style(style.clone());
    ui.set_style(style);
}

pub fn motion_allowed(ui: &Ui) -> bool {
    ui.style().animation_time > 0.0
}

fn style(colors: Colors, reduced_motion: bool, is_narrow: bool) -> Style {
    let mut style =
        Style { visuals: if colors == LIGHT { Visuals::light() } else { Visuals::dark() }, ..Style::default() };
    for (kind, size) in
        [(TextStyle::Small, 15.0), (TextStyle::Body, 18.0), (TextStyle::Button, 18.0), (TextStyle::Heading, 28.0)]
    {
        style.text_styles.insert(kind, FontId::proportional(size));
    }
    style.interaction.selectable_labels = false;
    style.spacing.item_spacing = vec2(8.0, 8.0);
    style.spacing.button_padding = vec2(if is_narrow { 8.0 } else { 14.0 }, 6.0);
    style.spacing.interact_size = vec2(40.0, 40.0);
    (style.spacing.icon_width, style.spacing.icon_width_inner, style.spacing.icon_spacing) = (26.0, 16.0, 8.0);
    style.spacing.scroll =
        egui::style::ScrollStyle { bar_width: 10.0, foreground_color: true, ..egui::style::ScrollStyle::solid() };
    if reduced_motion {
        (style.animation_time, style.scroll_animation) = (0.0, egui::style::ScrollAnimation::none());
    }

    let visuals = &mut style.visuals;
    visuals.text_cursor.blink = !reduced_motion;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (colors.ground, colors.card, colors.button);
    visuals.weak_text_color = Some(colors.soft_ink);
    (visuals.selection.bg_fill, visuals.selection.stroke) = (colors.sunny, Stroke::new(2.0, colors.on_sunny));
    let egui::style::Widgets { noninteractive, inactive, hovered, active, open } = &mut visuals.widgets;
    let (plain, lit) = (colors.edge, colors.accent);
    for (widget, edge) in [(noninteractive, plain), (inactive, plain), (hovered, lit), (active, lit), (open, lit)] {
        (widget.bg_fill, widget.weak_bg_fill) = (colors.button, colors.button);
        (widget.bg_stroke, widget.fg_stroke) = (Stroke::new(2.0, edge), Stroke::new(2.5, colors.ink));
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(12), 0.0);
    }
    style
}

#[cfg(test)]
mod tests {
    use screens::art::contrast;

    use super::*;

    #[test]
    fn text_outlines_and_focus_meet_wcag_aa_in_every_theme() {
        for (colors, least) in [(LIGHT, 4.5), (DARK, 4.5), (HIGH_CONTRAST, 7.0)] {
            for ground in [colors.ground, colors.pattern, colors.card, colors.button] {
                for (ink, least) in [
                    (colors.ink, least),
                    (colors.soft_ink, least),
                    (colors.accent, least),
                    (colors.edge, 3.0),
                    (colors.focus, 3.0),
                ] {
                    assert!(contrast(ink, ground) >= least, "{ink:?} on {ground:?}");
                }
            }
            assert!(contrast(colors.on_accent, colors.accent) >= least);
            assert!(contrast(colors.on_sunny, colors.sunny) >= least);
        }
    }
}
