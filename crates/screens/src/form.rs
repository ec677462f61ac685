//! What screens are made of. Each front end draws these in its own way.

use crate::Shell;
use crate::art::Icon;
use crate::picture::{Picture, Pointed};
use crate::play::view::{Handle, MatchView};
use crate::prompt::Prompt;
use crate::watch::Feed;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Text {
    Heading,
    Paragraph,
    Hint,
    /// It may be cut short, to stay on one line.
    Line,
    /// It changes, and keeps its width.
    Value,
    /// A screen reader reads it out when it changes.
    Status,
    /// A status that is the main thing to read.
    News,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Group {
    /// Side by side, and wrapped.
    Row,
    /// A row of buttons, and one of tiles.
    Buttons,
    Tiles,
    Card,
    /// A card whose contents are centred.
    Poster,
    /// Keeps the focus on the controls after it, whatever comes and goes in it.
    Plain,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Button {
    Plain,
    /// The one thing that a screen most expects.
    Primary,
    Disabled,
    /// One that is meant to be tapped several times running.
    Step,
    /// One of a few, and whether it is the chosen one.
    Option(bool),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    Line,
    Lines,
    Secret,
}

/// What was just done in a field.
#[derive(Default)]
pub struct Typing {
    pub changed: bool,
    pub entered: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub enum Part {
    Picture,
    Words,
}

/// A button that a child who cannot read knows by its picture.
pub struct Tile<'a> {
    pub icon: &'a Icon,
    pub label: &'a str,
    pub name: &'a str,
    /// The digit that presses it.
    pub key: Option<usize>,
    pub chosen: Option<bool>,
}

impl<'a> Tile<'a> {
    pub fn new(icon: &'a Icon, label: &'a str) -> Self {
        Self { icon, label, name: label, key: None, chosen: None }
    }
}

/// A picture before a few cells, of which the first is a name.
pub struct TableRow {
    pub icon: Icon,
    pub cells: Vec<String>,
    /// The whole row as a sentence.
    pub spoken: String,
}

/// What stands at the top of a screen.
#[derive(Default)]
pub struct Page {
    /// Another name starts from the top.
    pub name: String,
    pub title: String,
    /// Only the first screen has one. The others have the way home.
    pub tagline: Option<String>,
    /// Each with whether it is the one on show.
    pub tabs: Vec<(String, bool)>,
}

pub enum Turn {
    Home,
    Tab(usize),
}

pub struct File {
    pub name: String,
    pub contents: Vec<u8>,
}

pub type Content<'a> = &'a mut dyn FnMut(&mut dyn Form, &mut Shell);

/// A screen is described afresh each time that it is drawn. A control returns whether it was just used.
pub trait Form {
    fn frame(&mut self, shell: &mut Shell, page: &Page, content: Content) -> Option<Turn>;
    fn play(&mut self, shell: &Shell, view: &MatchView) -> Option<Handle>;
    /// Returns whether the user closed it.
    fn dialog(&mut self, shell: &mut Shell, title_id: &str, content: Content) -> bool;

    fn group(&mut self, kind: Group, content: &mut dyn FnMut(&mut dyn Form));
    /// Side by side where there is room, the first with about `share` of it. `content` gets 0, then 1.
    fn columns(&mut self, share: f32, content: &mut dyn FnMut(&mut dyn Form, usize));
    /// In whichever order keeps the words in sight.
    fn picture_and_words(&mut self, content: &mut dyn FnMut(&mut dyn Form, Part));

    fn text(&mut self, kind: Text, text: &str);
    fn icon(&mut self, icon: &Icon, size: f32);
    /// A small picture before a line or two.
    fn figure(&mut self, icon: &Icon, kind: Text, text: &str);
    /// A wide drawing.
    fn drawing(&mut self, icon: &Icon);
    /// One in the middle of two, and a small one above.
    fn banner(&mut self, icons: &[Icon; 4]);
    /// One figure from match to match, on a scale from 0 to `top`.
    fn plot(&mut self, title: &str, values: &[f64], top: f64, format: fn(f64) -> String);
    fn table(&mut self, headings: &[String], rows: &[TableRow]);
    fn picture(&mut self, shell: &Shell, picture: &Picture) -> Option<Pointed>;
    /// Stands in for a picture that has not come.
    fn no_picture(&mut self, shell: &Shell, why: &str);

    /// `name` is what is heard.
    fn control(&mut self, kind: Button, label: &str, name: &str) -> bool;
    fn checkbox(&mut self, value: &mut bool, label: &str) -> bool;
    fn field(&mut self, text: &mut String, name: &str, kind: Field) -> Typing;
    fn tile(&mut self, tile: Tile, width: f32, height: f32) -> bool;
    fn offers(&mut self, prompt: &Prompt<Handle>) -> Option<Handle>;

    /// The ways to choose a photo or a clip. With `at_once` none needs pressing, if the platform allows that.
    /// Gives `Some(None)` if the user gave up.
    fn choose_media(&mut self, shell: &Shell, at_once: bool) -> Option<Option<Feed>>;
    /// A button. Files that are chosen together come one at a time.
    fn open_file(&mut self, shell: &Shell, label: &str, extensions: &'static [&'static str]) -> Option<File>;
    fn save_file(&mut self, shell: &Shell, file: File);

    /// A key, such as `R`, `ctrl+Z` or a browser's `back`, that works only while nothing covers this part of the screen.
    fn pressed(&mut self, key: &str) -> bool;
    fn pressed_anywhere(&mut self, key: &str) -> bool;

    /// Whether the match's toolbar has room for only a few buttons.
    fn is_narrow(&self) -> bool;
    /// Asks to be drawn again soon, and gives the time in seconds.
    fn animate(&mut self) -> f64;
    /// What is to be done next stands at the top, which may have been scrolled away.
    fn scroll_up(&mut self) {}
}

impl dyn Form + '_ {
    /// A whole screen. Returns the tab that was chosen.
    pub fn page(
        &mut self,
        shell: &mut Shell,
        page: &Page,
        mut content: impl FnMut(&mut dyn Form, &mut Shell),
    ) -> Option<usize> {
        let turn = self.frame(shell, page, &mut content);
        match turn.or_else(|| (page.tagline.is_none() && self.pressed("back")).then_some(Turn::Home))? {
            Turn::Home => shell.go(crate::Destination::Home),
            Turn::Tab(index) => return Some(index),
        }
        None
    }

    pub fn button_if(&mut self, enabled: bool, label: &str) -> bool {
        self.control(if enabled { Button::Plain } else { Button::Disabled }, label, label) && enabled
    }

    pub fn line(&mut self, text: &mut String, name: &str) -> bool {
        self.field(text, name, Field::Line).changed
    }

    pub fn buttons(&mut self, mut content: impl FnMut(&mut dyn Form)) {
        self.group(Group::Buttons, &mut content);
    }

    /// A question with large answers, each of which also has a digit.
    pub fn ask<A>(&mut self, prompt: Prompt<A>) -> Option<A> {
        let mut actions = crate::play::view::Handles::default();
        let prompt = prompt.map(|action| actions.add(action));
        let chosen = self.offers(&prompt).or_else(|| self.digit(&prompt));
        chosen.map(|handle| actions.take(handle))
    }

    pub(crate) fn digit(&mut self, prompt: &Prompt<Handle>) -> Option<Handle> {
        (1..=9).zip(&prompt.offers).find(|(digit, _)| self.pressed(&digit.to_string())).map(|(_, offer)| offer.action)
    }

    pub fn button(&mut self, label: &str) -> bool {
        self.control(Button::Plain, label, label)
    }

    /// Its short label needs a fuller name to make sense by ear.
    pub fn named_button(&mut self, label: &str, name: &str) -> bool {
        self.control(Button::Plain, label, name)
    }

    pub fn primary(&mut self, label: &str) -> bool {
        self.control(Button::Primary, label, label)
    }

    pub fn option(&mut self, chosen: bool, label: &str) -> bool {
        self.control(Button::Option(chosen), label, label)
    }

    pub fn row(&mut self, mut content: impl FnMut(&mut dyn Form)) {
        self.group(Group::Row, &mut content);
    }

    pub fn card(&mut self, mut content: impl FnMut(&mut dyn Form)) {
        self.group(Group::Card, &mut content);
    }

    pub fn plain(&mut self, mut content: impl FnMut(&mut dyn Form)) {
        self.group(Group::Plain, &mut content);
    }

    /// Each option is heard after the title.
    pub fn options<T: PartialEq + Copy>(&mut self, title: &str, value: &mut T, all: &[(T, String)]) {
        self.row(|form| {
            form.text(Text::Paragraph, title);
            for (one, label) in all {
                if form.control(Button::Option(value == one), label, &format!("{title}: {label}")) {
                    *value = *one;
                }
            }
        });
    }

    /// A dialog that asks before something is lost. Gives the answer, once there is one.
    pub fn confirm(&mut self, shell: &mut Shell, warning: &str, yes_id: &str) -> Option<bool> {
        let mut confirmed = false;
        let closed = self.dialog(shell, "are-you-sure", &mut |form, shell| {
            form.text(Text::Paragraph, warning);
            confirmed = form.primary(&shell.text(yes_id));
        });
        (closed || confirmed).then_some(confirmed)
    }

    /// A value between a minus and a plus, for a row. Returns -1, 0 or 1.
    pub fn stepper(&mut self, shell: &Shell, name: &str, value: &str) -> i32 {
        let named = |id| shell.fill(id, &[("name", name.into()), ("value", value.into())]);
        let less = self.control(Button::Step, "−", &named("step-down"));
        self.text(Text::Value, value);
        i32::from(self.control(Button::Step, "+", &named("step-up"))) - i32::from(less)
    }
}

/// A plot, for the ear.
pub fn plot_in_words(title: &str, values: &[f64], format: fn(f64) -> String) -> String {
    let spelt: Vec<_> = values.iter().map(|&value| format(value)).collect();
    format!("{title}: {}", spelt.join(", "))
}
