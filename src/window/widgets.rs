//! Controls and containers. Each control has a name, and a ring while it has the focus.

use super::taps;
use egui::accesskit::Live;
use egui::text::LayoutJob;
use egui::{
    Align, Align2, Button, Color32, FontId, Frame, Id, Key, Label, Layout, Modal, Rect, Response, RichText, Role,
    ScrollArea, Sense, Stroke, StrokeKind, Ui, UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};
use screens::Shell;
use screens::art::Icon;
use screens::form::Tile;

use super::canvas::Painted;
use super::theme::Colors;

const ROUNDING: u8 = 18;
/// Below this width, what stands side by side is stacked.
const NARROW: f32 = 760.0;
const SMALLEST_TEXT: f32 = 12.0;
const SMALLEST_NAME: f32 = 17.0;

pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().content_rect().width() < NARROW
}

pub fn focusable(ui: &Ui, response: Response) -> Response {
    if response.has_focus() {
        let painter = ui.painter();
        painter.rect_stroke(response.rect, 12, Stroke::new(4.0, Colors::of(ui).focus), StrokeKind::Middle);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    response
}

pub fn button(ui: &mut Ui, label: &str) -> bool {
    button_if(ui, true, label)
}

pub fn button_if(ui: &mut Ui, enabled: bool, label: &str) -> bool {
    let response = ui.add_enabled(enabled, Button::new(label));
    taps::pressed(&focusable(ui, response), label)
}

/// A button whose short label needs a fuller name to make sense by ear.
pub fn named_button(ui: &mut Ui, label: &str, name: &str) -> Response {
    let response = ui.add(Button::new(label).min_size(Vec2::splat(40.0)));
    rename(ui, &response, WidgetInfo::labeled(Role::Button, true, name));
    focusable(ui, response)
}

/// The voice takes the name from the event that the focus raised, so that one is replaced too.
pub fn rename(ui: &Ui, response: &Response, info: WidgetInfo) {
    if response.gained_focus() {
        ui.ctx().output_mut(|output| output.events.clear());
    }
    response.widget_info(|| info.clone());
}

/// The one thing that a screen most expects.
pub fn primary(ui: &mut Ui, label: &str) -> Response {
    primary_after(ui, None, label)
}

pub fn primary_after(ui: &mut Ui, picture: Option<egui::Atom>, label: &str) -> Response {
    let colors = Colors::of(ui);
    let words = RichText::new(label).size(22.0).color(colors.on_accent);
    let button =
        picture.map_or(Button::new(words.clone()), |picture| Button::new((picture, words))).fill(colors.accent);
    let response = ui.add(button.stroke(Stroke::NONE).min_size(vec2(0.0, 42.0)));
    focusable(ui, response)
}

/// One of a few, of which one is chosen. A tick marks it, as well as its colour.
pub fn option(ui: &mut Ui, chosen: bool, label: &str) -> Response {
    let response = ui.add(Button::new(if chosen { format!("✔ {label}") } else { label.to_owned() }).selected(chosen));
    rename(ui, &response, WidgetInfo::selected(Role::RadioButton, true, chosen, label));
    focusable(ui, response)
}

/// Keeps the controls of neighbouring rows in line.
pub fn label_at_least(ui: &mut Ui, text: &str, width: f32, align: Align2) {
    let (font, ink) = (egui::TextStyle::Body.resolve(ui.style()), Colors::of(ui).ink);
    let galley = ui.painter().layout(text.to_owned(), font, ink, ui.max_rect().width());
    let (id, place) = ui.allocate_space(galley.size().max(vec2(width, 40.0)));
    ui.painter().galley(align.align_size_within_rect(galley.size(), place).min, galley, ink);
    describe(ui, place, id, text);
}

pub fn tile(ui: &mut Ui, tile: &Tile, size: Vec2) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| match tile.chosen {
        Some(chosen) => WidgetInfo::selected(Role::CheckBox, true, chosen, tile.name),
        None => WidgetInfo::labeled(Role::Button, true, tile.name),
    });
    if ui.is_rect_visible(rect) {
        let (colors, chosen) = (Colors::of(ui), tile.chosen == Some(true));
        let (fill, ink) = if chosen { (colors.sunny, colors.on_sunny) } else { (colors.button, colors.ink) };
        ui.painter().rect(rect, 12, fill, ui.style().interact(&response).bg_stroke, StrokeKind::Inside);
        let inner = rect.shrink(4.0);
        let (picture, label) = if tile.label.is_empty() {
            (inner, inner)
        } else if size.x > 1.7 * size.y {
            let beside_digit = inner.with_min_x(inner.left() + if tile.key.is_some() { 10.0 } else { 4.0 });
            beside_digit.split_left_right_at_x(beside_digit.left() + inner.height().min(0.36 * inner.width()))
        } else {
            let two_lines = if tile.label.contains([' ', '-']) && size.y >= 70.0 { 31.0 } else { 17.0 };
            let height = (0.26 * size.y).max(size.y - size.x).clamp(two_lines, 34.0);
            let (mut picture, label) = inner.split_top_bottom_at_y(inner.bottom() - height);
            if tile.key.is_some() && size.x < 1.2 * picture.height() + 20.0 {
                // It would fill the digit's corner.
                picture.min.y += (0.3 * picture.height()).min(10.0);
            }
            (picture, label.expand2(vec2(if size.x < 60.0 { 2.0 } else { 0.0 }, 0.0)))
        };
        tile.icon.paint(ui.painter(), picture);
        // In a row of narrow tiles, a short word is no larger than its neighbours.
        fit_text(ui, label, tile.label, (0.3 * label.width()).clamp(SMALLEST_TEXT, 22.0), ink, Align2::CENTER_CENTER);
        let corner = tile.key.map(|key| key.to_string()).or(chosen.then(|| "✔".to_owned())).unwrap_or_default();
        ui.painter().text(inner.min + vec2(3.0, 0.0), Align2::LEFT_TOP, corner, FontId::proportional(14.0), ink);
    }
    focusable(ui, response)
}

/// Paints text as large as fits, and cuts it short only when it would be too small to read.
pub fn fit_text(ui: &Ui, rect: Rect, text: &str, largest: f32, color: Color32, align: Align2) {
    let words = text.split_inclusive('-').flat_map(|part| part.split(' '));
    let longest_word = words.max_by_key(|word| word.chars().count()).unwrap_or_default();
    let mut size = largest;
    loop {
        let font = FontId::proportional(size);
        let unbroken =
            ui.painter().layout_no_wrap(longest_word.to_owned(), font.clone(), color).size().x <= rect.width();
        let mut job = LayoutJob::simple(text.to_owned(), font, color, rect.width());
        job.halign = align.x();
        if size <= SMALLEST_TEXT {
            let is_one_word = longest_word == text;
            job.wrap.max_rows = if is_one_word { 1 } else { (rect.height() / (1.25 * size)).max(1.0) as usize };
            job.wrap.break_anywhere = job.wrap.max_rows == 1;
        }
        let galley = ui.painter().layout_job(job);
        if size <= SMALLEST_TEXT || (galley.size().y <= rect.height() + 2.0 && unbroken) {
            let top = align.align_size_within_rect(galley.size(), rect).top();
            return ui.painter().galley(pos2(align.pos_in_rect(&rect).x, top), galley, color);
        }
        size = (0.88 * size).floor().max(SMALLEST_TEXT);
    }
}

/// Paints a name on one line, and cuts a long one short before it gets too small to read from across the table.
pub fn fit_name(ui: &Ui, rect: Rect, name: &str, largest: f32, color: Color32, align: Align2) {
    let largest = largest.min(0.8 * rect.height());
    let full_width = ui.painter().layout_no_wrap(name.to_owned(), FontId::proportional(largest), color).size().x;
    let size = (largest * rect.width() / full_width)
        .clamp((0.6 * largest).max(SMALLEST_NAME).min(largest), largest)
        .max(SMALLEST_TEXT)
        .floor();
    let mut job = LayoutJob::simple_singleline(name.to_owned(), FontId::proportional(size), color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(rect.width() + 1.0);
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(align.align_size_within_rect(galley.size(), rect).min, galley, color);
}

/// Tells a screen reader what has been painted in `rect`.
pub fn describe(ui: &Ui, rect: Rect, salt: impl std::hash::Hash + std::fmt::Debug, text: &str) -> Response {
    let response = ui.interact(rect, Id::unique(salt), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    response
}

/// A screen reader reads this label out whenever it changes.
pub fn live(response: &Response) {
    response.ctx.accesskit_node_builder(response.id, |node| node.set_live(Live::Polite));
}

pub fn paragraph(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(text).wrap())
}

pub fn hint(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().color(Colors::of(ui).soft_ink)).wrap());
}

pub fn subheading(ui: &mut Ui, text: &str) -> Response {
    ui.add(Label::new(RichText::new(text).size(22.0).color(Colors::of(ui).accent)).wrap())
}

pub fn icon(ui: &mut Ui, icon: &Icon, size: f32) {
    let (_, rect) = ui.allocate_space(Vec2::splat(size));
    icon.paint(ui.painter(), rect);
}

fn card_frame(ui: &Ui) -> Frame {
    let colors = Colors::of(ui);
    Frame::new().fill(colors.card).stroke(colors.card_edge()).corner_radius(ROUNDING).inner_margin(14)
}

pub fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let fill_width = |ui: &mut Ui| {
        ui.set_width(ui.available_width());
        content(ui)
    };
    card_frame(ui).show(ui, fill_width).inner
}

/// Paints a card, and returns the room inside it.
pub fn paint_card(ui: &Ui, rect: Rect) -> Rect {
    let colors = Colors::of(ui);
    ui.painter().rect(rect, ROUNDING, colors.card, colors.card_edge(), StrokeKind::Inside);
    rect.shrink(if is_narrow(ui) { 6.0 } else { 12.0 })
}

/// Lays widgets out in `rect`, without moving the cursor.
pub fn within<R>(ui: &mut Ui, rect: Rect, salt: &str, content: impl FnOnce(&mut Ui) -> R) -> R {
    content(&mut ui.new_child(UiBuilder::new().id_salt(salt).max_rect(rect).layout(Layout::top_down(Align::Min))))
}

/// A row in the middle of `rect`.
pub fn centred_row(ui: &mut Ui, rect: Rect, salt: &str, content: impl FnOnce(&mut Ui)) {
    let id = Id::unique(("centred", salt));
    let known: f32 = ui.ctx().data(|data| data.get_temp(id)).unwrap_or(rect.width());
    let place = rect.with_min_x(rect.left() + (rect.width() - known).max(0.0) / 2.0);
    let width = within(ui, place, salt, |ui| ui.horizontal(content).response.rect.width());
    if (width - known).abs() > 1.0 {
        ui.ctx().data_mut(|data| data.insert_temp(id, width));
        ui.ctx().request_repaint();
    }
}

/// Two columns, the first with `share` of the width, or one above the other in a narrow window. `content` gets 0, then 1.
pub fn two_columns(ui: &mut Ui, share: f32, mut content: impl FnMut(&mut Ui, usize)) {
    if is_narrow(ui) {
        return (0..2).for_each(|column| content(ui, column));
    }
    let (whole, gap) = (ui.available_rect_before_wrap(), ui.spacing().item_spacing.x);
    let (left, right) = whole.split_left_right_at_fraction(share);
    let mut used = Rect::from_min_size(whole.min, Vec2::ZERO);
    for (column, place) in
        [left.with_max_x(left.right() - gap / 2.0), right.with_min_x(right.left() + gap / 2.0)].into_iter().enumerate()
    {
        used |= within(ui, place, &format!("column {column}"), |ui| {
            content(ui, column);
            ui.min_rect()
        });
    }
    ui.advance_cursor_after_rect(used);
}

pub fn page(ui: &mut Ui, salt: &str, content: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(salt).auto_shrink(false).show(ui, |ui| {
        content(ui);
        // Last, or a box that scrolls within the page would take the keys.
        turn_pages(ui);
    });
}

/// Tab reaches only the controls, so the text between them needs keys of its own.
fn turn_pages(ui: &Ui) {
    let pages = ui.input(|input| input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32);
    if pages != 0.0 && ui.memory(|memory| memory.is_above_modal_layer(ui.layer_id())) {
        ui.scroll_with_delta(vec2(0.0, 0.8 * pages * ui.clip_rect().height()));
    }
}

/// Returns whether the user closed it.
pub fn dialog(ui: &Ui, shell: &mut Shell, title_id: &str, content: impl FnOnce(&mut Ui, &mut Shell)) -> bool {
    let room = ui.ctx().content_rect().size() - Vec2::splat(if is_narrow(ui) { 40.0 } else { 56.0 });
    let shown = Modal::new(Id::unique(title_id)).frame(card_frame(ui)).show(ui.ctx(), |ui| {
        ui.set_width(room.x.min(900.0));
        let header =
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 40.0), Layout::right_to_left(Align::Center), |ui| {
                let closed =
                    tile(ui, &Tile { name: &shell.text("close"), ..Tile::new(&Icon::Back, "") }, Vec2::splat(48.0))
                        .clicked();
                let ((_, rest), title) = (ui.allocate_space(ui.available_size()), shell.text(title_id));
                fit_text(ui, rest, &title, 28.0, Colors::of(ui).ink, Align2::LEFT_CENTER);
                describe(ui, rest, ("title", title_id), &title);
                closed
            });
        let height = room.y - 48.0;
        let scroll = ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        scroll.show(ui, |ui| {
            turn_pages(ui);
            content(ui, shell);
        });
        header.inner
    });
    (shown.should_close() && !taps::is_second(ui.ctx())) || shown.inner
}

/// Whether a key such as `R` or `ctrl+Z` was just pressed outside any text field. One press counts once.
pub fn take_key(ui: &Ui, name: &str) -> bool {
    let (name, with_control) = name.strip_prefix("ctrl+").map_or((name, false), |name| (name, true));
    let Some(wanted) = Key::from_name(name).filter(|_| !ui.ctx().text_edit_focused()) else { return false };
    let is_wanted = |event: &egui::Event| match *event {
        egui::Event::Key { key, physical_key, pressed: true, repeat: false, modifiers } => {
            // A French keyboard's digits are on the same keys, but need Shift.
            let digit = name.parse::<u8>().is_ok() && physical_key == Some(wanted);
            (key == wanted || digit) && modifiers.command == with_control && !modifiers.alt
        }
        _ => false,
    };
    ui.input_mut(|input| input.events.iter().position(is_wanted).map(|index| input.events.remove(index))).is_some()
}
