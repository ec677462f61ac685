//! The lesson about this box, as a screen.

use rules::Color;

use super::Step;
use super::lesson::{Fix, Lesson};
use crate::art::{Icon, Paint};
use crate::form::{Button, Form, Group, Part, Text, Tile};
use crate::picture::{Image, Picture};
use crate::preview::Preview;
use crate::{GameScreen, Piece, Shell};

impl<G: GameScreen> Lesson<G> {
    /// Returns the step to go on to.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell, preview: &Preview) -> Option<Step> {
        self.collect(shell);
        let mut is_over = false;
        form.columns(0.62, &mut |form, column| {
            form.card(|form| {
                if column == 1 {
                    return self.show_palette(form, shell);
                }
                form.picture_and_words(&mut |form, part| {
                    if part == Part::Picture {
                        return self.show_picture(form, shell, preview);
                    }
                    form.text(Text::News, &self.status);
                    form.buttons(|form| is_over = self.show_buttons(form, shell, preview));
                });
            });
        });
        is_over.then_some(Step::Players)
    }

    fn show_picture(&mut self, form: &mut dyn Form, shell: &mut Shell, preview: &Preview) {
        let still = self.still().map(|still| Picture::new(Image::Still(still.clone()), shell.text("what-was-learnt")));
        let Some(mut picture) = still.or_else(|| preview.picture(form, shell, Image::Live)) else { return };
        for (color, at) in self.named() {
            picture.overlay.tag(at, Icon::Badge(Paint::of(color, &self.profile.palette)), shell.words.color(color));
        }
        let target = |(number, piece): (usize, &Piece)| {
            let color = piece.color.as_ref().map(|color| shell.words.color(color)).unwrap_or_default();
            (piece.at, shell.fill(piece.words, &[("number", number.into()), ("color", color.into())]))
        };
        picture.targets = self.candidates().map(|pieces| (1..).zip(&pieces).map(target).collect());
        if let Some(pointed) = form.picture(shell, &picture) {
            self.point(pointed, preview.image(), shell);
        }
    }

    /// Returns whether the lesson is over.
    fn show_buttons(&mut self, form: &mut dyn Form, shell: &mut Shell, preview: &Preview) -> bool {
        let (onward, kind) =
            (shell.text(self.stage()), if self.fixing.is_some() { Button::Plain } else { Button::Primary });
        let mut is_over = form.control(kind, &onward, &onward) && self.go_on(preview.image(), shell);
        if self.empty.is_some() && form.button(&shell.text("start-over")) {
            self.start_over(shell);
        }
        is_over |= self.overlay.is_none() && form.button(&shell.text("skip"));
        if self.fixing == Some(Fix::Squeeze) && form.primary(&shell.text("tongue-is-out")) {
            self.learn_shown(preview.image(), shell);
        }
        if let Some(name) = self.face() {
            let label = |shell: &Shell, id| shell.fill(id, &[("color", shell.words.color(&name).into())]);
            if form.primary(&label(shell, "dice-show-color")) {
                self.learn_shown(preview.image(), shell);
            }
            if form.button_if(self.can_spare_a_color(), &label(shell, "remove-color")) {
                self.remove_color(&name, shell);
            }
        }
        is_over
    }

    fn show_palette(&mut self, form: &mut dyn Form, shell: &Shell) {
        let mut chosen = None;
        form.text(Text::Heading, &shell.text("your-colors"));
        form.text(Text::Hint, &shell.text("your-colors-how"));
        form.group(Group::Tiles, &mut |form| {
            for (name, icon) in self.swatches() {
                let (label, fix) = (shell.words.color(&name), Some(Fix::Color(name)));
                if form.tile(Tile { chosen: Some(self.fixing == fix), ..Tile::new(&icon, &label) }, 104.0, 88.0) {
                    chosen = fix;
                }
            }
        });
        for (fix, id) in self.other_fixes() {
            if form.option(self.fixing.as_ref() == Some(&fix), &shell.text(id)) {
                chosen = Some(fix);
            }
        }
        if self.takes_more_colors() {
            form.row(|form| {
                form.line(&mut self.new_color, &shell.text("other-color"));
                if form.button_if(!self.new_color.trim().is_empty(), &shell.text("add-color")) {
                    chosen = Some(Fix::Color(Color::new(&std::mem::take(&mut self.new_color))));
                }
            });
        }
        if let Some(fix) = chosen {
            self.choose(fix, shell);
            form.scroll_up();
        }
    }
}
