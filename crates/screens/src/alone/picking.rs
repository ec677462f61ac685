//! One face, and then one level, both picked by their pictures.

use base::GameId;
use base::names::same_name;
use base::seat::Seat;
use engine::journal::{Entrant, Needs};
use household::history::{History, LevelRecord};

use super::art::{ByTouch, Faces};
use super::faces::{Face, faces};
use super::{label, level_name, records};
use crate::art::{Icon, Mood};
use crate::form::{Form, Page, Text, Tile};
use crate::job::{Job, finished};
use crate::play::Plan;
use crate::setup::Step;
use crate::{Destination, GameScreen, Screen, Shell};

const LEVEL_SIZE: f32 = 170.0;
const SWITCH_SIZE: f32 = 104.0;

pub struct Picking {
    game: GameId,
    levels: Vec<(u8, Icon)>,
    reading: Option<Job<Vec<LevelRecord>>>,
    records: Vec<LevelRecord>,
    picked: Option<Face>,
    with_camera: bool,
}

impl Picking {
    pub fn new<G: GameScreen>(shell: &Shell) -> Self {
        let (game, folder, games) = (G::id(), shell.folders.matches(), shell.listed.clone());
        let levels = G::ALONE.into_iter().flat_map(|solo| solo.levels.map(move |level| (level, (solo.picture)(level))));
        shell.say(&format!("{}. {}", label(shell, game), shell.text("alone-who")));
        Self {
            game,
            levels: levels.collect(),
            reading: Some(Job::start(shell, "history", move |_| Ok(History::read(&folder, &games)?.level_records()))),
            records: Vec::new(),
            picked: None,
            with_camera: shell.settings.camera.is_some(),
        }
    }

    fn show_faces(&mut self, form: &mut dyn Form, shell: &Shell) {
        form.text(Text::Heading, &shell.text("alone-who"));
        let faces = faces(shell, self.game);
        form.row(|form| {
            for face in &faces {
                if form.tile(Tile::new(&Icon::Face(face.avatar, Mood::Calm), &face.name), 120.0, 120.0) {
                    self.picked = Some(face.clone());
                    shell.say(&format!("{}. {}", face.name, shell.for_game("alone-how", self.game)));
                    shell.redraw.now();
                    form.scroll_up();
                }
            }
        });
    }

    fn show_levels(&mut self, form: &mut dyn Form, shell: &mut Shell, mut face: Face) {
        let icon = Icon::Face(face.avatar, Mood::Glad);
        form.figure(&icon, Text::Heading, &format!("{}. {}", face.name, shell.for_game("alone-how", self.game)));
        let (mut chosen, mut goes_back) = (None, false);
        form.row(|form| {
            for (level, picture) in &self.levels {
                if form.tile(Tile::new(picture, &level_name(shell, self.game, *level)), LEVEL_SIZE, LEVEL_SIZE) {
                    chosen = Some(*level);
                }
            }
        });
        form.row(|form| {
            goes_back = form.tile(Tile::new(&Faces.into(), &shell.text("alone-not-me")), SWITCH_SIZE, SWITCH_SIZE);
            switch(form, shell, &Icon::Photo, "alone-camera", &mut self.with_camera);
            if switch(form, shell, &ByTouch.into(), "alone-touch", &mut face.needs.touch) {
                // There is nobody else to put their hand on things.
                face.needs.guidance = face.needs.touch;
            }
        });
        for record in
            self.records.iter().filter(|record| record.game == self.game && same_name(&record.name, &face.name))
        {
            records::show(form, shell, record);
        }
        if let Some(level) = chosen {
            self.start(shell, &face, level);
        } else if goes_back {
            shell.say(&shell.text("alone-who"));
            shell.redraw.now();
        }
        self.picked = Some(face).filter(|_| !goes_back);
    }

    fn start(&self, shell: &mut Shell, face: &Face, level: u8) {
        // It is only a guess, until the child has waved.
        let seat = Seat::clockwise(1).next().expect("one seat was asked for");
        let child = Entrant { name: face.name.clone(), seat, needs: Needs { head_start: 0, ..face.needs.clone() } };
        let plan = Plan::alone(self.game, child, level);
        shell.go(match self.with_camera {
            true if shell.settings.camera.is_none() => Destination::Setup(plan, Step::Camera),
            camera => Destination::Play(plan.changed(|planned| planned.camera = camera)),
        });
    }
}

/// Returns whether it was just turned on or off, which is then said.
fn switch(form: &mut dyn Form, shell: &Shell, icon: &Icon, id: &str, is_on: &mut bool) -> bool {
    let name = shell.text(id);
    let is_pressed = form.tile(Tile { chosen: Some(*is_on), ..Tile::new(icon, &name) }, SWITCH_SIZE, SWITCH_SIZE);
    if is_pressed {
        *is_on = !*is_on;
        shell.say(&shell.fill(if *is_on { "control-on" } else { "control-off" }, &[("name", name.into())]));
        shell.redraw.now();
    }
    is_pressed
}

impl Screen for Picking {
    fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) {
        if let Some(records) = finished(&mut self.reading) {
            self.records = shell.or_notice(records).unwrap_or_default();
        }
        let page = Page { name: "alone".into(), title: shell.for_game("game", self.game), ..Page::default() };
        form.page(shell, &page, |form, shell| {
            form.card(|form| {
                form.text(Text::Hint, &label(shell, self.game));
                match self.picked.clone() {
                    Some(face) => self.show_levels(form, shell, face),
                    None => self.show_faces(form, shell),
                }
            });
        });
    }
}
