//! The dashboard, used by its labels and keys. No test here needs a display, a camera or a speaker.

mod access;
mod alone;
mod backups;
mod classroom;
mod clipboard;
mod evenings;
mod fixing;
mod hearing;
mod highest_die;
mod keeping;
mod learning;
mod props;
mod reading;
mod registers;
mod screenshot;
mod seeing;
mod sharing;
mod starting;
mod tapping;
mod tour;
mod tournament;
mod window;

use std::any::Any;
use std::fs;
use std::sync::Arc;
use std::time::{Duration, Instant};

use base::archive::Files;
use dog_rush::DogRush;
use dog_rush::observation::{LeadPath, Observation, Pull, Pulls};
use egui::{Key, Role, Vec2, vec2};
use egui_kittest::kittest::NodeT;
use egui_kittest::{Harness, Node};
use engine::journal::Rules;
use engine::tracking::Hand;
use household::Listed;
use household::history::History;
use household::settings::Settings;
use props::{Props, pull, seat};
use pugeye::window::Dashboard;
use rules::{Color, Dog};
use screens::{Equipment, Folders, Opening};
use screenshot::Textures;
use tempfile::TempDir;
use tongues_out::TonguesOut;
use tongues_out::observation::{Observation as OfPugs, PugId, Zone};
use vision::calibration::Profile;
use vision::{Doubt, Reading};

/// Only a test that is going to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(20);
const LAPTOP: Vec2 = vec2(1024.0, 640.0);
/// Ana sits at 6 and Ben at 12. In Dog Rush they call the dogs, and Ben starts with two bones.
const SETTINGS: &str = include_str!("../../fixtures/settings/format-1.toml");

struct Family {
    window: Harness<'static, Option<Dashboard>>,
    props: Props,
    textures: Textures,
    folders: Folders,
    home: Arc<TempDir>,
}

impl Family {
    fn first_start() -> Self {
        Self::open(Arc::new(tempfile::tempdir().unwrap()), Props::default(), LAPTOP, 1.0)
    }

    fn with_settings(settings: &str) -> Self {
        Self::open(home_with(settings), Props::default(), LAPTOP, 1.0)
    }

    fn open(home: Arc<TempDir>, props: Props, size: Vec2, zoom: f32) -> Self {
        Self::equipped(Arc::new(props.clone()), home, props, size, zoom)
    }

    fn equipped(equipment: Arc<dyn Equipment>, home: Arc<TempDir>, props: Props, size: Vec2, zoom: f32) -> Self {
        let [config, data, own] = ["config", "data", "Documents"].map(|name| home.path().join(name));
        fs::create_dir_all(&own).unwrap();
        let folders = Folders { config, data, personal: vec![own] };
        let games = [games::all(), props.stage().more_games.clone()].concat();
        let (places, textures) = (folders.clone(), Textures::default());
        let mut window = Harness::builder()
            .with_size(size / zoom + Vec2::splat(2.0 * screenshot::MARGIN))
            .with_pixels_per_point(zoom)
            .with_step_dt(0.1)
            .allow_missing_glyphs()
            .renderer(textures.clone())
            .build_ui_state(
                |ui, dashboard: &mut Option<Dashboard>| dashboard.iter_mut().for_each(|one| one.show(ui)),
                None,
            );
        *window.state_mut() = Some(Dashboard::new(&window.ctx, games, equipment, places, Opening::Home));
        Self { window, props, textures, folders, home }
    }

    /// Closes the window without a goodbye, and opens it again.
    fn restart(self) -> Self {
        drop(self.window);
        Self::open(self.home, self.props, LAPTOP, 1.0)
    }

    fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.window.root().children_recursive()
    }

    fn texts(&self) -> Vec<String> {
        self.nodes().flat_map(|node| [node.accesskit_node().label(), node.value()]).flatten().collect()
    }

    fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    fn control(&self, name: &str) -> Option<Node<'_>> {
        let is_it = |node: &Node| {
            let node = node.accesskit_node();
            node.role() != Role::Label && !node.is_disabled() && node.label().as_deref() == Some(name)
        };
        // A dialog's controls come after those that it covers.
        self.nodes().filter(is_it).last()
    }

    /// Every screen that a test passes is also checked for unnamed controls and missing sentences.
    #[track_caller]
    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        self.window.step();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "never {what}: {:#?}\n{:#?}", self.texts(), self.props.stage().said);
            std::thread::sleep(Duration::from_millis(3));
            self.window.step();
        }
        self.window.check_accessibility();
        assert!(!self.shows("{"), "{:#?}", self.texts());
        assert!(!self.props.stage().said.iter().any(|said| said.contains('{')));
    }

    #[track_caller]
    fn see(&mut self, text: &str) {
        self.until(text, |family| family.shows(text));
    }

    /// Waits for words that have not been waited for before.
    #[track_caller]
    fn hear(&mut self, text: &str) {
        let position = |family: &Self| family.props.stage().said.iter().position(|said| said.contains(text));
        self.until(text, |family| position(family).is_some());
        let heard = position(self).unwrap();
        self.props.stage().said.drain(..=heard);
    }

    #[track_caller]
    fn click(&mut self, name: &str) {
        self.until(name, |family| family.control(name).is_some());
        self.control(name).unwrap().click_accesskit();
        self.window.run_steps(2);
    }

    /// With a finger, after a moment's look.
    #[track_caller]
    fn tap(&mut self, name: &str) {
        self.until(name, |family| family.control(name).is_some());
        self.window.run_steps(6);
        self.touch(self.control(name).unwrap().rect().center());
    }

    /// It takes a tenth of a second.
    fn touch(&mut self, pos: egui::Pos2) {
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.window.input_mut().events.extend([egui::Event::PointerMoved(pos), button(true), button(false)]);
        self.window.step();
    }

    #[track_caller]
    fn wave_when_asked(&mut self, name: &str, hour: u8) {
        self.hear(&format!("{name}, wave!"));
        let outwards = seat(hour).direction();
        let shown_t = std::cell::Cell::new(f64::NAN);
        self.until("seated", |family| {
            let mut stage = family.props.stage();
            let side = 12.0 * (12.0 * stage.t).sin() as f32;
            // Each frame moves the clock a little, and the hand waits for that.
            if stage.t != shown_t.get() {
                stage.t += 0.05;
                shown_t.set(stage.t);
            }
            stage.arms = Some(vec![vision::arms::DetectedHand {
                fingertips: glam::Vec2::new(160.0, 90.0) + 40.0 * outwards + side * outwards.perp(),
                to_shoulder: outwards,
                shoulder: 1.3 * outwards,
                bearing: outwards,
                strength: 0.9,
                ..Default::default()
            }]);
            stage.said.iter().any(|said| said.contains(name) && said.contains(&format!("{hour} o'clock")))
        });
        self.props.stage().arms = Some(Vec::new());
    }

    #[track_caller]
    fn type_in(&mut self, name: &str, text: &str) {
        self.until(name, |family| family.control(name).is_some());
        self.control(name).unwrap().focus();
        self.window.step();
        self.control(name).unwrap().type_text(text);
        self.window.run_steps(2);
    }

    #[track_caller]
    fn clicks(&mut self, names: &[&str]) {
        for name in names {
            self.click(name);
        }
    }

    fn press(&mut self, key: Key) {
        self.window.key_press(key);
        self.window.run_steps(2);
    }

    #[track_caller]
    fn happens(&mut self, observations: impl IntoIterator<Item = impl Any + Send>) {
        self.props.stage().queue(observations);
        self.until("observed", |family| family.props.stage().next.is_empty());
    }

    /// Puts a toy over these columns of the picture, and waits until the camera has shown it.
    fn lay_out(&mut self, toy: std::ops::Range<usize>) {
        self.props.stage().toy = toy;
        let since = self.props.stage().t;
        self.until("laid out", |family| family.props.stage().t > since + 0.003);
    }

    /// Waves until `text` is on the screen.
    #[track_caller]
    fn wave(&mut self, hour: u8, text: &str) {
        self.props.stage().view.hands = vec![Hand::moving(glam::Vec2::splat(90.0), seat(hour))];
        self.while_time_passes(|family| family.shows(text));
        self.props.stage().view.hands.clear();
    }

    #[track_caller]
    fn while_time_passes(&mut self, done: impl Fn(&Self) -> bool) {
        self.until("in time", |family| {
            family.props.stage().t += 0.2;
            done(family)
        });
    }

    /// A drop, and pulls by seat, dog and delay in seconds.
    #[track_caller]
    fn round(&mut self, pulls: &[(u8, Dog, f64)]) {
        self.happens([Observation::Landed { all_in_view: true }]);
        let now = self.props.stage().t;
        let pulls: Vec<_> = pulls.iter().map(|&(hour, dog, delay_s)| pull(hour, dog, now + delay_s)).collect();
        let path = |y: f32| {
            (0..=20)
                .map(|step| step as f32)
                .map(|step| glam::Vec2::new(40.0 + 10.0 * step, y + 20.0 * (0.314 * step).sin()))
                .collect()
        };
        let leads = [(Dog::Red, 144.0), (Dog::Blue, 72.0)].map(|(dog, y)| LeadPath { dog, path: path(y) }).to_vec();
        self.happens([Observation::Pulled(Pulls { pulls, leads })]);
    }

    /// Corrects a call and reports it.
    #[track_caller]
    fn report(&mut self, correction: &str) -> Files {
        self.clicks(&["Fix a call", "That call was wrong: make a file of it", correction]);
        self.save_report()
    }

    /// Saves the report on show among the exports, and unpacks it.
    #[track_caller]
    fn save_report(&mut self) -> Files {
        self.clicks(&["Save this file", "pugeye-exports", "Save here"]);
        self.hear("Saved in");
        let saved = base::disk::list(&History::exports_in(&self.folders.matches())).unwrap();
        base::archive::unpack(&fs::read(saved.last().unwrap()).unwrap(), "report.json").unwrap().unwrap()
    }

    fn settings(&self) -> Settings {
        Settings::load(&self.folders.settings(), &games::listed()).unwrap().unwrap()
    }

    fn profile<G: Listed>(&self) -> G::Profile {
        Profile::open(Some(&self.folders.profile(G::id()))).unwrap()
    }

    fn taught_rgb<G: Listed>(&self, color: &str) -> Option<[u8; 3]> {
        self.profile::<G>().palette.iter().find(|swatch| swatch.name.name() == color).map(|swatch| swatch.rgb)
    }

    fn history(&self) -> History {
        History::read(&self.folders.matches(), &games::listed()).unwrap()
    }
}

fn home_with(settings: &str) -> Arc<TempDir> {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("config")).unwrap();
    fs::write(home.path().join("config/settings.toml"), settings).unwrap();
    Arc::new(home)
}

fn in_french(settings: &str) -> String {
    settings.replace("language = \"en\"", "language = \"fr\"")
}

fn without_camera(settings: &str) -> String {
    settings.replace("[camera]\nsource = \"Kitchen\"\nmirrored = false\n", "")
}

fn roll(hour: u8, dice: [&str; 2]) -> OfPugs {
    OfPugs::Rolled { dice: dice.map(|name| Reading::Sure(Color::new(name))), by: Reading::Sure(seat(hour)) }
}

/// More than one colour makes the reading unsure.
fn squeeze(hour: u8, pug: u32, colors: &[&str]) -> OfPugs {
    let doubt = (colors.len() > 1).then_some(Doubt::CloseRival);
    let color = Reading::from_ranked(colors.iter().map(|name| Color::new(name)).collect(), doubt);
    OfPugs::Revealed { color, pug: PugId(pug), from: Zone::Middle, at: glam::Vec2::ZERO, by: Reading::Sure(seat(hour)) }
}

#[derive(Debug)]
struct Dropped(&'static str);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        self.0.as_ref()
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        Err("only its path is used".into())
    }
}

impl Family {
    fn drop_file(&mut self, name: &'static str) {
        self.window.input_mut().dropped_files.push(Arc::new(Dropped(name)));
        self.window.run_steps(2);
    }
}
