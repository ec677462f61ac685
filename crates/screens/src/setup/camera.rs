//! Choosing a camera by its live picture, a phone by its address, or no camera at all.

use crate::art::Icon;
use base::GameId;
use base::source::hide_passwords;
use household::settings::Camera;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use super::Step;
use crate::form::{Button, Field, Form, Part, Text};
use crate::job::{Job, finished};
use crate::picture::{Image, Overlay};
use crate::play::Plan;
use crate::preview::Preview;
use crate::{CameraChoice, Destination, Shell};

#[derive(Default)]
pub struct Cameras {
    searching: Option<Job<Vec<CameraChoice>>>,
    /// Any stream comes first.
    choices: Vec<CameraChoice>,
    tried: Option<Camera>,
    address: String,
    password: String,
    user: String,
}

impl Cameras {
    pub fn new(shell: &Shell) -> Self {
        shell.say(&shell.text("choose-camera"));
        let mut cameras = Self { searching: Some(search(shell)), ..Self::default() };
        match shell.settings.camera.clone() {
            Some(stream) if is_stream(&stream.source) => cameras.try_stream(stream),
            // A webcam that is open would be listed as busy.
            camera => cameras.tried = camera.filter(|_| shell.in_browser()),
        }
        cameras
    }

    pub fn tried(&self) -> Option<&Camera> {
        self.tried.as_ref()
    }

    fn try_stream(&mut self, camera: Camera) {
        self.choices.retain(|choice| choice.source != camera.source);
        let (name, source) = (hide_passwords(&camera.source), camera.source.clone());
        self.choices.insert(0, CameraChoice { name, source, trouble: None });
        self.tried = Some(camera);
    }

    fn try_out(&mut self, source: &str, shell: &Shell) {
        let remembered = shell.settings.camera.clone().filter(|camera| camera.source == source);
        self.tried = Some(remembered.unwrap_or(Camera { source: source.to_owned(), mirrored: false }));
    }

    fn take_in(&mut self, found: Vec<CameraChoice>, shell: &Shell) {
        self.choices.retain(|choice| is_stream(&choice.source));
        self.choices.extend(found);
        let usable = || self.choices.iter().filter(|choice| choice.trouble.is_none()).map(|choice| &choice.source);
        let remembered = usable().find(|&source| shell.settings.camera.iter().any(|camera| camera.source == *source));
        if let Some(source) = remembered.or(usable().next()).cloned().filter(|_| self.tried.is_none()) {
            self.try_out(&source, shell);
        }
    }

    /// Returns the step to go on to.
    pub fn show(
        &mut self,
        form: &mut dyn Form,
        shell: &mut Shell,
        preview: &mut Option<Preview>,
        game: GameId,
    ) -> Option<Step> {
        if let Some(found) = finished(&mut self.searching).and_then(|found| shell.or_notice(found)) {
            self.take_in(found, shell);
        }
        if shell.equipment.browser().is_some_and(|browser| browser.has_other_cameras()) {
            self.searching = Some(search(shell));
        }
        let mut next = None;
        form.columns(0.52, &mut |form, column| {
            if column == 0 {
                return form.card(|form| {
                    form.text(Text::Heading, &shell.text("choose-camera"));
                    form.plain(|form| next = self.show_tried(form, shell, preview.as_ref()));
                    self.show_others(form, shell, game);
                });
            }
            form.card(|form| {
                form.drawing(&Icon::Mount);
                form.text(Text::Paragraph, &shell.text("mount-how"));
            });
            // A browser cannot open a stream, and a phone needs none.
            if !shell.in_browser() {
                form.card(|form| self.show_phone(form, shell, preview));
            }
            form.card(|form| {
                if form.button(&shell.text("no-camera")) {
                    (shell.settings.camera, next) = (None, Some(Step::Players));
                }
                form.text(Text::Hint, &shell.text(if shell.in_browser() { "page-privacy" } else { "privacy" }));
            });
        });
        next
    }

    fn show_tried(&self, form: &mut dyn Form, shell: &mut Shell, preview: Option<&Preview>) -> Option<Step> {
        let (preview, mut next) = (preview?, None);
        let label = match self.choices.iter().find(|choice| choice.source == preview.camera.source) {
            Some(choice) if !shell.in_browser() => shell.fill("use-camera", &[("name", choice.name.as_str().into())]),
            _ => shell.text("use-this-camera"),
        };
        let kind = if preview.frame().is_some() { Button::Primary } else { Button::Disabled };
        form.picture_and_words(&mut |form, part| match part {
            Part::Picture => preview.show(form, shell, Image::Live, Overlay::default()),
            Part::Words if form.control(kind, &label, &label) && kind == Button::Primary => {
                (shell.settings.camera, next) = (Some(preview.camera.clone()), Some(Step::Players));
            }
            Part::Words => {}
        });
        next
    }

    fn show_others(&mut self, form: &mut dyn Form, shell: &mut Shell, game: GameId) {
        let mut chosen = None;
        form.row(|form| {
            for CameraChoice { name, source, trouble } in &self.choices {
                let name = match source.as_str() {
                    CameraChoice::FRONT => &shell.text("page-front-camera"),
                    CameraChoice::BACK => &shell.text("page-back-camera"),
                    _ => name,
                };
                let is_tried = self.tried.as_ref().is_some_and(|tried| tried.source == *source);
                match trouble {
                    Some(cause) => form.text(Text::Paragraph, &format!("{name}: {}", shell.cause(cause))),
                    None if self.choices.len() > 1 && form.option(is_tried, name) => chosen = Some(source.clone()),
                    None => {}
                }
            }
        });
        chosen.inspect(|source| self.try_out(source, shell));
        if shell.in_browser() {
            return;
        } else if self.searching.is_some() {
            form.text(Text::Paragraph, &shell.text("looking-for-cameras"));
        } else if self.choices.is_empty() {
            form.text(Text::Status, &shell.text("no-camera-found"));
            if form.primary(&shell.text("watch-demo")) {
                shell.go(Destination::Play(Plan::Demo { game, seed: 1 }));
            }
        }
        if form.button_if(self.searching.is_none(), &shell.text("look-again")) {
            self.tried.take_if(|tried| !is_stream(&tried.source));
            self.searching = Some(search(shell));
        }
    }

    fn show_phone(&mut self, form: &mut dyn Form, shell: &Shell, preview: &mut Option<Preview>) {
        form.text(Text::Heading, &shell.text("use-phone"));
        form.text(Text::Paragraph, &shell.text("phone-how"));
        let kind = if hide_passwords(&self.address) == self.address { Field::Line } else { Field::Secret };
        let entered = form.field(&mut self.address, &shell.text("phone-address"), kind).entered;
        form.line(&mut self.user, &shell.text("phone-user"));
        form.field(&mut self.password, &shell.text("phone-password"), Field::Secret);
        let is_ready = !self.address.trim().is_empty();
        if (form.button_if(is_ready, &shell.text("connect")) || entered) && is_ready {
            let source = stream_address(self.address.trim(), self.user.trim(), &self.password);
            self.try_stream(Camera { source, mirrored: false });
            // The same address is tried afresh.
            *preview = None;
        }
    }
}

fn is_stream(source: &str) -> bool {
    source.contains("://")
}

fn search(shell: &Shell) -> Job<Vec<CameraChoice>> {
    Job::start(shell, "cameras", |equipment| Ok(equipment.cameras()))
}

fn stream_address(address: &str, user: &str, password: &str) -> String {
    let escape = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
    let (scheme, rest) = address.split_once("://").unwrap_or(("http", address));
    match (user, password) {
        ("", "") => format!("{scheme}://{rest}"),
        _ => format!("{scheme}://{}:{}@{rest}", escape(user), escape(password)),
    }
}
