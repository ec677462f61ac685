//! Lays the play screen out, so that it needs no scrolling.

mod caption;
mod scoreboard;
mod stage;
mod victory;

use super::taps;
use egui::{Align2, Atom, Button, Color32, FontId, Rect, Role, Ui, Vec2, WidgetInfo, vec2};
use scoreboard::Cards;
use screens::play::view::{Handle, MatchView, Stage, Table, Tool};

use super::canvas::Painted;
use super::picture::{self, Textures};
use super::theme::Colors;
use super::{prompt, widgets};

/// The heights of the parts around the two panes, which get the rest.
struct Heights {
    scoreboard: Cards,
    caption: f32,
    gap: f32,
}

const ROOMY: Heights =
    Heights { scoreboard: Cards { narrowest: 210.0, heights: [88.0, 58.0] }, caption: 70.0, gap: 10.0 };
/// For a small window or large text. It too needs no scrolling.
const TIGHT: Heights =
    Heights { scoreboard: Cards { narrowest: 122.0, heights: [46.0, 40.0] }, caption: 48.0, gap: 3.0 };
/// With more than this in the toolbar, the plainest pictures go without their words.
const ROOMY_TOOLS: usize = 7;
const LOWEST_PANE: f32 = 110.0;
/// In less width than this, answers to choose from need all of it.
const TWO_PANES_FROM: f32 = 480.0;

pub fn show(ui: &mut Ui, textures: &mut Textures, view: &MatchView) -> Option<Handle> {
    if let Stage::Victory(_) = view.stage {
        victory::paint_backdrop(ui);
    }
    let (whole, heights) = (ui.available_rect_before_wrap(), if widgets::is_narrow(ui) { TIGHT } else { ROOMY });
    let ((above, below), mut chosen) = (whole.split_top_bottom_at_y(whole.bottom() - heights.caption), None);
    widgets::within(ui, above.with_max_y(above.bottom() - heights.gap), "table", |ui| {
        widgets::page(ui, "play", |ui| {
            ui.spacing_mut().item_spacing = Vec2::splat(heights.gap);
            let tool = toolbar(ui, view);
            if !matches!(view.stage, Stage::Victory(_)) {
                scoreboard::show(ui, view, &heights.scoreboard);
            }
            // Rounding must not bring up a scroll bar.
            let (_, both) =
                ui.allocate_space(vec2(ui.available_width(), (ui.available_height() - 1.0).max(LOWEST_PANE)));
            chosen = tool.or(match &view.stage {
                Stage::Victory(tableau) => victory::show(ui, view, &tableau.headline, both),
                _ => panes(ui, textures, view, both),
            });
            view.diagnostics.iter().for_each(|text| diagnostics(ui, text, both.shrink(8.0)));
        });
    });
    chosen.or(caption::show(ui, view, below))
}

fn toolbar(ui: &mut Ui, view: &MatchView) -> Option<Handle> {
    if widgets::is_narrow(ui) {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding.y) = (28.0, 2.0);
    }
    let row = ui.horizontal_wrapped(|ui| {
        let is_crowded = widgets::is_narrow(ui) || view.tools.len() + usize::from(view.ribbon.is_some()) > ROOMY_TOOLS;
        ui.spacing_mut().button_padding.x = 7.0;
        let chosen = view.tools.iter().fold(None, |chosen, tool| chosen.or(button(ui, tool, is_crowded)));
        if let Some((icon, words)) = &view.listening {
            let (_, sign) = ui.allocate_space(Vec2::splat(ui.spacing().interact_size.y));
            icon.paint(ui.painter(), sign);
            // In a narrow window the words would add a row to the toolbar, and the play screen has none to spare.
            widgets::live(&if widgets::is_narrow(ui) {
                widgets::describe(ui, sign, "listening", words)
            } else {
                ui.label(words)
            });
        }
        if let Some(label) = &view.ribbon {
            let rest = ui.available_rect_before_wrap();
            widgets::fit_text(ui, rest, label, 15.0, Colors::of(ui).soft_ink, Align2::RIGHT_CENTER);
            widgets::describe(ui, rest, "demo", label);
        }
        chosen
    });
    row.inner
}

fn button(ui: &mut Ui, tool: &Tool, is_crowded: bool) -> Option<Handle> {
    let picture = picture_of(tool, if widgets::is_narrow(ui) { 22.0 } else { 26.0 });
    let button = if is_crowded && tool.is_plain { Button::new(picture) } else { Button::new((picture, &tool.label)) };
    let response = ui.add_enabled(tool.action.is_some(), button);
    widgets::rename(ui, &response, WidgetInfo::labeled(Role::Button, tool.action.is_some(), &tool.label));
    taps::pressed(&widgets::focusable(ui, response), &tool.label).then_some(tool.action)?
}

fn picture_of(tool: &Tool, side: f32) -> Atom<'_> {
    Atom::paint(Vec2::splat(side), |ui, args| tool.icon.paint(ui.painter(), args.rect))
}

/// In a row along the bottom of `room`, which loses that row. The first is the likeliest.
fn endings<'a>(ui: &mut Ui, tools: impl IntoIterator<Item = &'a Tool>, room: &mut Rect) -> Option<Handle> {
    let (mut chosen, row) = (None, room.with_min_y(room.bottom() - 44.0));
    room.max.y = row.top();
    widgets::centred_row(ui, row, "endings", |ui| {
        for (index, tool) in tools.into_iter().enumerate() {
            chosen = chosen.or(match index {
                0 => taps::pressed(&widgets::primary_after(ui, Some(picture_of(tool, 32.0)), &tool.label), &tool.label)
                    .then_some(tool.action)
                    .flatten(),
                _ => button(ui, tool, false),
            });
        }
    });
    chosen
}

fn panes(ui: &mut Ui, textures: &mut Textures, view: &MatchView, both: Rect) -> Option<Handle> {
    let (is_tight, is_tiny, gap) = (widgets::is_narrow(ui), both.width() < TWO_PANES_FROM, ui.spacing().item_spacing.x);
    let split = |share: f32| {
        let (left, right) = both.split_left_right_at_fraction(share);
        (left, right.with_min_x(right.left() + gap))
    };
    let ask = |ui: &mut Ui, asked, pane| prompt::show(ui, asked, widgets::paint_card(ui, pane));
    match (&view.table, &view.call) {
        _ if is_tiny && matches!(view.stage, Stage::Question(..)) => return show_stage(ui, view, both),
        (Table::ByHand(asked), _) if is_tiny => return ask(ui, asked, both),
        (Table::ByHand(asked), _) => return ask(ui, asked, split(0.58).0).or(show_stage(ui, view, split(0.58).1)),
        // Where three things do not fit, the live picture gives way, unless nobody needs to call.
        (_, Some((call, true))) if is_tiny => return ask(ui, call, both),
        (_, Some((call, true))) if is_tight => {
            return ask(ui, call, split(0.4).1).or(show_stage(ui, view, split(0.4).0));
        }
        _ => {}
    }
    let ((left, mut right), mut called) = (split(if is_tight { 0.58 } else { 0.6 }), None);
    if !is_tight {
        let below;
        (right, below) =
            right.split_top_bottom_at_y(right.top() + (right.width() * 9.0 / 16.0).min(0.6 * right.height()));
        let below = below.with_min_y(below.top() + gap);
        match &view.call {
            Some((call, _)) => called = ask(ui, call, below),
            None => stage::show_goal(ui, view, widgets::paint_card(ui, below)),
        }
    }
    called.or(show_stage(ui, view, left)).or(show_table(ui, textures, &view.table, right))
}

fn show_stage(ui: &mut Ui, view: &MatchView, pane: Rect) -> Option<Handle> {
    let mut room = widgets::paint_card(ui, pane);
    match &view.stage {
        Stage::Question(name, asked) => widgets::within(ui, room, name, |ui| prompt::show(ui, asked, room)),
        Stage::Tableau(tableau, calls) => {
            let chosen = (!view.endings.is_empty()).then(|| endings(ui, &view.endings, &mut room));
            stage::show(ui, tableau, *calls, room);
            chosen?
        }
        Stage::Victory(_) => None,
    }
}

fn show_table(ui: &mut Ui, textures: &mut Textures, table: &Table, pane: Rect) -> Option<Handle> {
    if let Table::Picture(picture) = table {
        picture::show(ui, textures, pane, picture);
    }
    let Table::Missing(why, remedy) = table else { return None };
    let mut room = widgets::paint_card(ui, pane);
    let chosen = remedy.as_ref().and_then(|remedy| {
        let row = room.with_min_y(room.bottom() - 44.0);
        room.max.y = row.top();
        widgets::within(ui, row, "remedy", |ui| ui.centered_and_justified(|ui| button(ui, remedy, false)).inner)
    });
    picture::placeholder(ui, room, why);
    chosen
}

fn diagnostics(ui: &Ui, text: &str, room: Rect) {
    let galley = ui.painter().layout(text.to_owned(), FontId::proportional(15.0), Color32::WHITE, room.width() - 16.0);
    let place = Align2::LEFT_TOP.align_size_within_rect(galley.size(), room.shrink(8.0));
    ui.painter().rect_filled(place.expand(6.0), 8, Color32::BLACK);
    ui.painter().galley(place.min, galley, Color32::WHITE);
    widgets::describe(ui, place, "diagnostics", text);
}
