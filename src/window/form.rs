//! The parts of a screen, as egui's widgets.

use super::taps;
use std::path::PathBuf;

use egui::{Align, Align2, Key, Label, Layout, Rect, RichText, Role, TextEdit, Ui, Vec2, WidgetInfo, vec2};
use screens::Shell;
use screens::art::Icon;
use screens::form::{Button, Content, Field, File, Form, Group, Page, Part, TableRow, Text, Tile, Turn, Typing};
use screens::picture::{Picture, Pointed};
use screens::play::view::{Handle, MatchView};
use screens::prompt::Prompt;
use screens::watch::Feed;

use super::canvas::Painted;
use super::chooser::{Chooser, Wanted};
use super::picture::{self, Textures};
use super::pointer::Pointer;
use super::theme::Colors;
use super::{play, plot, prompt, widgets};

pub struct Window<'a> {
    pub ui: &'a mut Ui,
    pub desk: &'a mut Desk,
}

/// What the window keeps from one frame to the next.
#[derive(Default)]
pub struct Desk {
    pub textures: Textures,
    pub chooser: Option<Chooser>,
    /// What the chooser has just given, for the screen that opened it.
    media: Option<Option<PathBuf>>,
    /// With the extensions that were asked for, since a screen may have two such buttons.
    opened: Option<(File, &'static [&'static str])>,
    pointer: Pointer,
}

impl Desk {
    /// After the screen, so that the chooser lies over any dialog.
    pub fn tidy(&mut self, ui: &mut Ui, shell: &mut Shell) {
        self.textures.drop_unused();
        self.pointer.forget_unless_shown();
        let Some(mut chooser) = self.chooser.take() else { return };
        let Some(chosen) = chooser.show(&mut Window { ui, desk: self }, shell) else {
            return self.chooser = Some(chooser);
        };
        shell.redraw.now();
        match (chooser.wanted, chosen) {
            (Wanted::PhotoOrClip, chosen) => self.media = Some(chosen),
            (Wanted::File(extensions), Some(path)) => {
                self.opened = shell.or_notice(super::chooser::read(&path)).map(|file| (file, extensions))
            }
            (Wanted::Folder(file), Some(folder)) => {
                if let Some(path) = shell.or_notice(super::chooser::save(&file, &folder)) {
                    let notice = shell.notify_saved(&path);
                    shell.say(&notice);
                }
            }
            (_, None) => {}
        }
    }
}

impl Form for Window<'_> {
    fn frame(&mut self, shell: &mut Shell, page: &Page, content: Content) -> Option<Turn> {
        let (desk, mut turn) = (&mut *self.desk, None);
        widgets::page(self.ui, &page.name, |ui| {
            match &page.tagline {
                Some(tagline) => masthead(ui, &page.title, tagline),
                None => turn = ui.horizontal_wrapped(|ui| title_bar(ui, shell, page)).inner,
            }
            content(&mut Window { ui, desk }, shell);
        });
        turn
    }

    fn play(&mut self, _: &Shell, view: &MatchView) -> Option<Handle> {
        play::show(self.ui, &mut self.desk.textures, view)
    }

    fn dialog(&mut self, shell: &mut Shell, title_id: &str, content: Content) -> bool {
        widgets::dialog(self.ui, shell, title_id, |ui, shell| content(&mut Window { ui, desk: self.desk }, shell))
    }

    fn group(&mut self, kind: Group, content: &mut dyn FnMut(&mut dyn Form)) {
        let mut fill = |ui: &mut Ui| content(&mut Window { ui, desk: self.desk });
        match kind {
            Group::Row | Group::Buttons | Group::Tiles => self.ui.horizontal_wrapped(fill).inner,
            Group::Card => widgets::card(self.ui, fill),
            Group::Poster => {
                widgets::card(self.ui, |ui| ui.with_layout(Layout::top_down_justified(Align::Center), &mut fill).inner)
            }
            Group::Plain => self.ui.scope(fill).inner,
        }
    }

    fn columns(&mut self, share: f32, content: &mut dyn FnMut(&mut dyn Form, usize)) {
        widgets::two_columns(self.ui, share, |ui, column| content(&mut Window { ui, desk: self.desk }, column));
    }

    fn picture_and_words(&mut self, content: &mut dyn FnMut(&mut dyn Form, Part)) {
        for part in if self.is_narrow() { [Part::Words, Part::Picture] } else { [Part::Picture, Part::Words] } {
            self.ui.push_id(part, |ui| content(&mut Window { ui, desk: self.desk }, part));
        }
    }

    fn text(&mut self, kind: Text, text: &str) {
        let ui = &mut *self.ui;
        match kind {
            Text::Heading => drop(widgets::subheading(ui, text)),
            Text::Paragraph if ui.layout().main_wrap => widgets::label_at_least(ui, text, 0.0, Align2::LEFT_CENTER),
            Text::Paragraph => drop(widgets::paragraph(ui, text)),
            Text::Line => drop(ui.add(Label::new(text).truncate())),
            Text::Value => widgets::label_at_least(ui, text, 92.0, Align2::CENTER_CENTER),
            Text::Hint => widgets::hint(ui, text),
            Text::Status => widgets::live(&widgets::paragraph(ui, text)),
            Text::News => widgets::live(&widgets::subheading(ui, text)),
        }
    }

    fn icon(&mut self, icon: &Icon, size: f32) {
        widgets::icon(self.ui, icon, size);
    }

    fn figure(&mut self, icon: &Icon, kind: Text, text: &str) {
        self.ui.horizontal(|ui| {
            widgets::icon(ui, icon, 40.0);
            Window { ui, desk: self.desk }.text(kind, text);
        });
    }

    fn drawing(&mut self, icon: &Icon) {
        let (_, room) = self.ui.allocate_space(vec2(self.ui.available_width(), 160.0));
        icon.paint(self.ui.painter(), room);
    }

    fn banner(&mut self, icons: &[Icon; 4]) {
        let ui = &mut *self.ui;
        // What stands under it must fit the window too.
        let height =
            (ui.ctx().content_rect().height() - 300.0 - (ui.cursor().top() - ui.clip_rect().top())).clamp(64.0, 240.0);
        let (_, rect) =
            ui.allocate_space(vec2(ui.available_width(), if widgets::is_narrow(ui) { 64.0 } else { height }));
        let side = rect.height().min(rect.width() / 2.4);
        let places =
            [(-0.85, 0.14, 0.68, -0.12), (0.0, 0.0, 1.0, 0.0), (0.86, 0.14, 0.68, 0.12), (0.68, -0.35, 0.27, 0.3)];
        for (icon, (x, y, size, angle)) in icons.iter().zip(places) {
            let place = Rect::from_center_size(rect.center() + side * vec2(x, y), Vec2::splat(side * size));
            icon.paint_turned(ui.painter(), place, angle);
        }
    }

    fn plot(&mut self, title: &str, values: &[f64], top: f64, format: fn(f64) -> String) {
        plot::show(self.ui, title, values, top, format);
    }

    fn table(&mut self, headings: &[String], rows: &[TableRow]) {
        const LINE: f32 = 34.0;
        let (colors, figures) = (Colors::of(self.ui), headings.len().saturating_sub(1));
        let paint = |ui: &mut Ui, cells: &[String], size: f32, ink| {
            let (id, line) = ui.allocate_space(vec2(ui.available_width(), LINE));
            let width = (0.17 * line.width()).min(90.0);
            let (name, rest) = line.split_left_right_at_x(line.right() - width * figures as f32);
            for (column, cell) in cells.iter().enumerate() {
                let Some(figure) = column.checked_sub(1) else {
                    widgets::fit_name(
                        ui,
                        name.with_min_x(name.left() + LINE + 6.0),
                        cell,
                        size,
                        ink,
                        Align2::LEFT_CENTER,
                    );
                    continue;
                };
                let place = Rect::from_min_size(rest.min + vec2(width * figure as f32, 0.0), vec2(width, LINE));
                widgets::fit_text(ui, place, cell, size, ink, Align2::CENTER_CENTER);
            }
            (id, line)
        };
        self.ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            paint(ui, headings, 15.0, colors.soft_ink);
            for row in rows {
                let (id, line) = paint(ui, &row.cells, 19.0, colors.ink);
                ui.painter().hline(line.x_range(), line.top() - 1.0, (1.0, colors.edge.gamma_multiply(0.4)));
                row.icon.paint(ui.painter(), line.with_max_x(line.left() + LINE));
                widgets::describe(ui, line, id, &row.spoken);
            }
        });
    }

    fn picture(&mut self, shell: &Shell, picture: &Picture) -> Option<Pointed> {
        let room = picture::room(self.ui);
        let placed = picture::show(self.ui, &mut self.desk.textures, room, picture)?;
        self.desk.pointer.show(self.ui, shell, &placed, picture.targets.as_ref()?)
    }

    fn no_picture(&mut self, _: &Shell, why: &str) {
        let room = picture::room(self.ui);
        picture::placeholder(self.ui, room, why);
    }

    fn control(&mut self, kind: Button, label: &str, name: &str) -> bool {
        let ui = &mut *self.ui;
        let (response, info) = match kind {
            Button::Plain => return taps::pressed(&widgets::named_button(ui, label, name), name),
            Button::Step => return taps::pressed_again(&widgets::named_button(ui, label, name), label),
            Button::Disabled => return widgets::button_if(ui, false, label),
            Button::Primary => (widgets::primary(ui, label), WidgetInfo::labeled(Role::Button, true, name)),
            Button::Option(chosen) => {
                (widgets::option(ui, chosen, label), WidgetInfo::selected(Role::RadioButton, true, chosen, name))
            }
        };
        widgets::rename(ui, &response, info);
        taps::pressed(&response, name)
    }

    fn checkbox(&mut self, value: &mut bool, label: &str) -> bool {
        let response = self.ui.checkbox(&mut { *value }, label);
        let is_pressed = taps::pressed(&widgets::focusable(self.ui, response), label);
        *value ^= is_pressed;
        is_pressed
    }

    fn field(&mut self, text: &mut String, name: &str, kind: Field) -> Typing {
        let (whole, ui) = (self.ui.max_rect().width(), &mut *self.ui);
        let add = |ui: &mut Ui, edit: TextEdit, width| {
            let response = ui.add(edit.hint_text(name.to_owned()).desired_width(width).margin(8)).accessible_name(name);
            widgets::focusable(ui, response)
        };
        let response = if kind == Field::Lines {
            let scroll = egui::ScrollArea::vertical().max_height(130.0).min_scrolled_height(130.0);
            scroll.show(ui, |ui| add(ui, TextEdit::multiline(text).desired_rows(2), whole)).inner
        } else {
            let width = if ui.layout().main_wrap { (whole - 105.0).min(200.0) } else { whole - 20.0 };
            add(ui, TextEdit::singleline(text).password(kind == Field::Secret), width)
        };
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        Typing { changed: response.changed(), entered }
    }

    fn tile(&mut self, tile: Tile, width: f32, height: f32) -> bool {
        taps::pressed(&widgets::tile(self.ui, &tile, vec2(width, height)), tile.name)
    }

    fn offers(&mut self, asked: &Prompt<Handle>) -> Option<Handle> {
        let height = (self.ui.ctx().content_rect().height() - 110.0).clamp(160.0, 320.0);
        let (_, rect) = self.ui.allocate_space(vec2(self.ui.available_width(), height));
        prompt::show(self.ui, asked, rect)
    }

    fn choose_media(&mut self, shell: &Shell, at_once: bool) -> Option<Option<Feed>> {
        if widgets::button(self.ui, &shell.text("choose-media")) || at_once {
            self.desk.chooser = Some(Chooser::new(Wanted::PhotoOrClip, shell));
        }
        self.desk.media.take().map(|chosen| chosen.map(Feed::File))
    }

    fn open_file(&mut self, shell: &Shell, label: &str, extensions: &'static [&'static str]) -> Option<File> {
        if widgets::button(self.ui, label) {
            self.desk.chooser = Some(Chooser::new(Wanted::File(extensions), shell));
        }
        self.desk.opened.take_if(|(_, asked)| *asked == extensions).map(|(file, _)| file)
    }

    fn save_file(&mut self, shell: &Shell, file: File) {
        self.desk.chooser = Some(Chooser::new(Wanted::Folder(file), shell));
    }

    fn pressed(&mut self, key: &str) -> bool {
        self.ui.memory(|memory| memory.is_above_modal_layer(self.ui.layer_id())) && self.pressed_anywhere(key)
    }

    fn pressed_anywhere(&mut self, key: &str) -> bool {
        widgets::take_key(self.ui, key)
    }

    fn is_narrow(&self) -> bool {
        widgets::is_narrow(self.ui)
    }

    fn animate(&mut self) -> f64 {
        self.ui.ctx().request_repaint();
        self.ui.input(|input| input.time)
    }
}

fn masthead(ui: &mut Ui, title: &str, tagline: &str) {
    let is_narrow = widgets::is_narrow(ui);
    ui.horizontal(|ui| {
        widgets::icon(ui, &Icon::Referee, if is_narrow { 52.0 } else { 88.0 });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(title).size(if is_narrow { 24.0 } else { 44.0 }));
            widgets::paragraph(ui, tagline);
        });
    });
}

fn title_bar(ui: &mut Ui, shell: &Shell, page: &Page) -> Option<Turn> {
    let home = widgets::button(ui, &shell.text("home")).then_some(Turn::Home);
    if page.tabs.is_empty() || !widgets::is_narrow(ui) {
        ui.heading(&page.title);
    }
    let tabs = page
        .tabs
        .iter()
        .enumerate()
        .filter(|(_, (label, chosen))| taps::pressed(&widgets::option(ui, *chosen, label), label));
    tabs.fold(home, |_, (index, _)| Some(Turn::Tab(index)))
}
