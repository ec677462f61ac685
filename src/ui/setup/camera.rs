//! Choosing a webcam by its live picture, a phone by its address, or no camera at all.

use egui::{Key, Ui};

use super::{Bench, Page, Step};
use crate::fault::Cause;
use crate::settings::Camera;
use crate::source::{CameraInfo, hide_passwords};
use crate::ui::job::{Job, finished};
use crate::ui::play::Plan;
use crate::ui::preview::Preview;
use crate::ui::widgets::{self, Part};
use crate::ui::{Destination, Shell};

pub struct CameraPage {
    searching: Option<Job<Vec<CameraInfo>>>,
    candidates: Vec<Candidate>,
    address: String,
    password: String,
    user: String,
}

struct Candidate {
    name: String,
    camera: Camera,
    /// Or why the camera cannot be used.
    preview: Result<Preview, Cause>,
}

impl CameraPage {
    pub fn new(shell: &Shell) -> Self {
        shell.say(&shell.text("choose-camera"));
        let mut page = Self {
            searching: Some(search(shell)),
            candidates: Vec::new(),
            address: String::new(),
            password: String::new(),
            user: String::new(),
        };
        if let Some(stream) = shell.settings.camera.clone().filter(|camera| camera.source.contains("://")) {
            page.offer_stream(stream, shell);
        }
        page
    }

    fn offer_stream(&mut self, camera: Camera, shell: &Shell) {
        self.candidates.retain(|candidate| candidate.camera.source != camera.source);
        let (name, preview) = (hide_passwords(&camera.source), Ok(Preview::open(&camera, shell)));
        self.candidates.insert(0, Candidate { name, camera, preview });
    }

    fn offer_webcams(&mut self, found: &[CameraInfo], shell: &Shell) {
        for info in found {
            // A name outlasts being plugged in again, but only a number tells twins apart.
            let twins = found.iter().filter(|other| other.name == info.name).count() > 1;
            let source = if twins { info.number.to_string() } else { info.name.clone() };
            let name = if twins { format!("{} {}", info.name, info.number) } else { info.name.clone() };
            let remembered = shell.settings.camera.clone().filter(|camera| camera.source == source);
            let camera = remembered.unwrap_or(Camera { source, mirrored: false });
            let preview = info.mode.clone().map(|_| Preview::open(&camera, shell));
            self.candidates.push(Candidate { name, camera, preview });
        }
    }

    fn show_candidates(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        widgets::subheading(ui, &shell.text("choose-camera"));
        let mut chosen = None;
        let width = ui.available_width() * if self.candidates.len() > 1 { 0.6 } else { 1.0 };
        for (index, candidate) in self.candidates.iter_mut().enumerate() {
            match &mut candidate.preview {
                Ok(preview) => {
                    let label = shell.fill("use-camera", &[("name", candidate.name.as_str().into())]);
                    let show = |ui: &mut Ui, part| match part {
                        Part::Picture => drop(preview.show(ui, shell, width)),
                        Part::Words if widgets::primary(ui, preview.frame().is_some(), &label).clicked() => {
                            chosen = Some(index)
                        }
                        Part::Words => {}
                    };
                    ui.push_id(index, |ui| widgets::picture_and_words(ui, show));
                }
                Err(reason) => drop(widgets::paragraph(ui, &format!("{}: {}", candidate.name, shell.cause(reason)))),
            }
        }
        if self.searching.is_some() {
            widgets::paragraph(ui, &shell.text("looking-for-cameras"));
        } else if self.candidates.is_empty() {
            widgets::live(&widgets::paragraph(ui, &shell.text("no-camera-found")));
            if widgets::primary(ui, true, &shell.text("watch-demo")).clicked() {
                shell.go(Destination::Play(Plan::Demo { game: bench.game, seed: 1 }));
            }
        }
        if widgets::button_if(ui, self.searching.is_none(), &shell.text("look-again")).clicked() {
            self.candidates.retain(|candidate| candidate.camera.source.contains("://"));
            self.searching = Some(search(shell));
        }
        let Candidate { camera, preview, .. } = self.candidates.remove(chosen?);
        (shell.settings.camera, bench.preview) = (Some(camera), preview.ok());
        Some(Step::Aim)
    }

    fn show_phone(&mut self, ui: &mut Ui, shell: &Shell) {
        widgets::subheading(ui, &shell.text("use-phone"));
        widgets::paragraph(ui, &shell.text("phone-how"));
        let (width, secret) = (ui.available_width() - 20.0, hide_passwords(&self.address) != self.address);
        let entered = widgets::field(ui, &mut self.address, &shell.text("phone-address"), width, secret).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        widgets::field(ui, &mut self.user, &shell.text("phone-user"), width, false);
        widgets::field(ui, &mut self.password, &shell.text("phone-password"), width, true);
        let ready = !self.address.trim().is_empty();
        if (widgets::button_if(ui, ready, &shell.text("connect")).clicked() || entered) && ready {
            let source = stream_address(self.address.trim(), self.user.trim(), &self.password);
            self.offer_stream(Camera { source, mirrored: false }, shell);
        }
    }
}

impl Page for CameraPage {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell, bench: &mut Bench) -> Option<Step> {
        if let Some(found) = finished(&mut self.searching).and_then(|found| shell.or_notice(found)) {
            self.offer_webcams(&found, shell);
        }
        let mut next = None;
        widgets::two_columns(ui, 0.52, |ui, column| {
            if column == 0 {
                next = widgets::card(ui, |ui| self.show_candidates(ui, shell, bench));
                return;
            }
            widgets::card(ui, |ui| self.show_phone(ui, shell));
            widgets::card(ui, |ui| {
                if widgets::button(ui, &shell.text("no-camera")).clicked() {
                    (shell.settings.camera, next) = (None, Some(Step::Players));
                }
                widgets::hint(ui, &shell.text("privacy"));
            });
        });
        next
    }
}

fn search(shell: &Shell) -> Job<Vec<CameraInfo>> {
    Job::start(shell, "cameras", |equipment| Ok(equipment.cameras()))
}

fn stream_address(address: &str, user: &str, password: &str) -> String {
    let escape = |text: &str| -> String {
        let one =
            |byte: u8| if byte.is_ascii_alphanumeric() { char::from(byte).to_string() } else { format!("%{byte:02X}") };
        text.bytes().map(one).collect()
    };
    let (scheme, rest) = address.split_once("://").unwrap_or(("http", address));
    match (user, password) {
        ("", "") => format!("{scheme}://{rest}"),
        _ => format!("{scheme}://{}:{}@{rest}", escape(user), escape(password)),
    }
}
