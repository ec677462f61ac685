//! Every screen, with six long and non-Latin names. `PUGEYE_SCREENSHOTS=DIR` saves a picture of each.

use base::language::{Catalogue, Language};
use screens::sentences;
use vision::calibration::advice::Advice;

use super::*;

const NAMES: [&str; 6] = [
    "Anastasia-Wilhelmina",
    "Maximiliana-Josephine Featherstonehaugh",
    "欧阳小美",
    "مريم علي عبد الرحمن",
    "Ελένη Παπαδοπούλου",
    "अनन्या कृष्णमूर्ति",
];

struct Tour {
    family: Family,
    words: Catalogue,
    /// The start of each picture's name.
    title: String,
    zoom: f32,
    stops: usize,
}

impl Tour {
    fn start(look: &str, language: Language, size: Vec2, zoom: f32) -> Self {
        let players = |count: usize| {
            let each = NAMES.iter().zip([6, 12, 2, 4, 8, 10]);
            let each = each.map(|(name, seat)| format!("{{ name = \"{name}\", seat = {seat} }}"));
            each.take(count).collect::<Vec<_>>().join(", ")
        };
        let (tag, six, four) = (language.tag(), players(6), players(4));
        let settings = format!(
            "version = 1\nlook = \"{look}\"\nlanguage = \"{tag}\"\nreduced_motion = true\n\
             camera = {{ source = \"Kitchen\" }}\ndog_rush = {{ players = [{six}] }}\ntongues_out = {{ players = [{four}] }}\n\
             hearing = {{ on = true, folder = \"whisper\" }}\n"
        );
        let props = Props::default();
        props.stage().words_spoken = Some(Vec::new());
        Self {
            family: Family::open(home_with(&settings), props, size, zoom),
            words: engine::narrator::catalogue(language, &sentences(language, &games::all())),
            title: format!("{look}-{tag}-{}x{zoom}", size.x),
            zoom,
            stops: 0,
        }
    }

    /// A sentence's id, perhaps with an argument as in `called dog=color-red`, or with a game as in `check-box: game`.
    /// Anything else stands for itself.
    fn text(&self, id: &str) -> String {
        if let Some((action, game)) = id.split_once(": ") {
            return format!("{}: {}", self.text(action), self.text(game));
        }
        let (id, argument) = id.split_once(' ').filter(|_| id.contains('=')).unwrap_or((id, "="));
        let (name, value) = argument.split_once('=').unwrap();
        let value = if value.is_empty() { String::new() } else { self.text(value) };
        let value = value.parse::<u8>().map_or_else(|_| value.as_str().into(), Into::into);
        Some(self.words.text(id, &[(name, value)])).filter(|text| !text.starts_with('{')).unwrap_or(id.to_owned())
    }

    fn go(&mut self, clicks: &[&str], until: &str) {
        for id in clicks {
            let name = self.text(id);
            self.family.click(&name);
        }
        let text = self.text(until);
        self.family.see(&text);
    }

    fn stop(&mut self, clicks: &[&str], until: &str) {
        self.go(clicks, until);
        self.family.window.run_steps(3);
        self.stops += 1;
        let Family { window, textures, .. } = &self.family;
        if let Some(folder) = std::env::var_os("PUGEYE_SCREENSHOTS") {
            let path = std::path::Path::new(&folder).join(format!("{}-{:02}.bmp", self.title, self.stops));
            textures.save_frame(&window.ctx, window.output(), &path);
            self.picture_the_rest(&path);
        }
        let window = &self.family.window;
        let edges = window.ctx.viewport_rect() * self.zoom;
        let controls = [Role::Button, Role::CheckBox, Role::RadioButton, Role::TextInput];
        for node in self.family.nodes().filter(|node| controls.contains(&node.accesskit_node().role())) {
            let fits = edges.left() <= node.rect().left() && node.rect().right() <= edges.right();
            assert!(fits, "{:?} is cut off at {until}", node.accesskit_node().label());
        }
        if self.family.control(&self.text("menu")).is_some() && self.family.control(&self.text("close")).is_none() {
            let lowest = self.family.nodes().filter(|node| node.accesskit_node().role() == Role::Label);
            let lowest = lowest.map(|node| node.rect().bottom()).fold(0.0, f32::max);
            assert!(lowest <= edges.bottom(), "the play screen must be scrolled at {until}");
        }
    }

    /// What must be scrolled to.
    fn picture_the_rest(&mut self, first: &std::path::Path) {
        for page in 1..=6 {
            let tops = |family: &Family| {
                family.nodes().filter_map(|node| node.accesskit_node().raw_bounds()).collect::<Vec<_>>()
            };
            let before = tops(&self.family);
            self.family.press(Key::PageDown);
            if tops(&self.family) == before {
                break;
            }
            let Family { window, textures, .. } = &self.family;
            textures.save_frame(&window.ctx, window.output(), &first.with_extension(format!("page-{page}.bmp")));
        }
        (0..6).for_each(|_| self.family.press(Key::PageUp));
    }

    fn set_up(&mut self) {
        self.family.props.stage().advice = vec![Advice::Glare, Advice::OutOfView { across: 1, down: 0 }];
        let dogs = Dog::ALL.into_iter().zip(1..);
        self.family.props.stage().pieces =
            dogs.map(|(dog, n)| props::dog_piece(&dog.to_string(), glam::Vec3::ONE, 45.0 * n as f32)).collect();
        self.stop(&[], "class");
        self.stop(&["change-setup: game-dog-rush"], "live-picture");
        self.stop(&["step-camera"], "use-camera name=Kitchen");
        self.stop(&["step-aim"], "advice-glare");
        self.stop(&["step-teach", "table-is-clear", "pieces-are-out"], "not-a-piece");
        self.stop(&["color-red"], "point-here");
    }

    fn dog_rush(&mut self) {
        self.family.props.stage().view.dogs =
            Dog::ALL.into_iter().zip(1..).map(|(dog, n)| (dog, n as f32 * glam::Vec2::new(40.0, 24.0))).collect();
        self.stop(&["step-players", "start-match"], "live-picture");
        self.family.press(Key::Num3);
        self.stop(&[], "called dog=color-red");
        self.family.round(&[(6, Dog::Blue, 0.0), (12, Dog::Red, 0.01)]);
        self.stop(&[], "ask-dead-heat");
        self.stop(&[NAMES[0]], &format!("wrong-dog player={}", NAMES[0]));
        // With large text, the toolbar leaves some of its buttons to the menu.
        let skipped = usize::from(self.zoom != 2.0);
        self.stop(&["menu", "slow-replay"][skipped..], "pull-gap ms=10");
        self.stop(&["close", "fix-call"], "strike-out");
        self.stop(&["close", "menu"], "join-match");
        self.go(&["close"], "menu");
        self.stop(&["menu", "ask-and-keys"][skipped..], "guide-hand");
        self.go(&["close"], "menu");
        for _ in 0..3 {
            let called = self.text("called dog=color-red");
            self.family.until("between rounds", |family| !family.shows(&called));
            self.family.press(Key::Num3);
            self.family.see(&called);
            self.family.round(&[(12, Dog::Red, 0.0)]);
        }
        self.stop(&[], "rematch");
        self.stop(&["last-captions"], "captions");
        self.go(&["close"], "rematch");
        self.family.props.stage().view.dogs.clear();
    }

    fn tongues_out(&mut self) {
        self.go(&["menu", "home", "play-game game=game-tongues-out"], "live-picture");
        self.family.happens([roll(6, ["red", "yellow"]), squeeze(6, 1, &["red"])]);
        self.stop(&[], &format!("take player={}", NAMES[0]));
        self.family.happens([squeeze(6, 2, &["pink", "orange"])]);
        self.stop(&[], &format!("ask-tongue player={}", NAMES[0]));
    }

    fn the_rest(&mut self) {
        self.stop(&["menu", "home"], "resume-match");
        self.stop(&["settings"], "reduced-motion");
        self.stop(&["close", "history", "show-rounds number=1"], "past-right");
        self.go(&["home", "check-box: game-tongues-out"], "live-picture");
        self.family.happens([squeeze(6, 1, &["red"])]);
        self.stop(&[], "check-truth-tongues-out");
        let documents = &self.family.folders.personal[0];
        NAMES.iter().for_each(|name| fs::create_dir(documents.join(name)).unwrap());
        fs::write(documents.join("round.mp4"), "").unwrap();
        self.stop(&["home", "settle-dispute", "use-a-camera"], "judge-this");
        self.stop(&["choose-media"], "round.mp4");
        self.stop(&["round.mp4"], "verify-leads count=2");
        self.stop(&["close", "change-setup: game-dog-rush", "step-camera", "no-camera"], "touch-game");
        self.stop(&[&format!("needs-of player={}", NAMES[0]), "need-touch"], "need-guided");
        self.stop(&["close", "learn-to-play"], "pick-for-us");
        self.stop(&["color-red"], &format!("enter-dog player={}", NAMES[0]));
    }

    fn class(&mut self) {
        self.go(&["menu", "home", "class"], "class-size count=0");
        let others = ('A'..='R').map(|initial| format!("{initial}lex\n"));
        let list: String = NAMES.iter().map(|name| format!("{name}\n")).chain(others).collect();
        self.family.type_in(&self.text("class-names"), &list);
        self.stop(&[], "Rlex");
        self.stop(&["class-add"], "class-size count=24");
        self.stop(&[NAMES[1]], "child-record");
        self.stop(&["close", "class-pick", NAMES[1], "Alex"], "pick-play");
        self.stop(&["class-groups", "groups-make"], "group-up-next");
        self.stop(&["class-tournament", "tournament-start"], "table-title");
        self.go(&["class-pick", "Alex", NAMES[0], NAMES[2]], "pick-play");
        NAMES[3..].iter().for_each(|name| self.family.click(name));
        self.stop(&["learn-to-play"], "end-practice");
        self.go(&["end-practice"], "pause");
        for round in 0..3 {
            self.go(&[], "call-a-dog");
            self.stop_if(round == 0, &["color-red"], "enter-who");
            self.go(&[NAMES[1], "color-red"], &format!("right-dog player={}", NAMES[1]));
        }
        self.stop(&[], "stickers");
        self.stop(&["stickers"], "sticker-hat-trick");
        self.stop(&["close", "class-pick", "class-children", NAMES[1]], "sticker-hat-trick");
        self.stop(&["close", "home", "history"], "delete-match number=3");
        self.go(&["home", "class"], "table-title");
        for heat in 1..=6 {
            self.name_a_winner(&format!("fixture-heat number={heat}"), heat == 1);
        }
        self.name_a_winner("fixture-final", true);
        self.stop(&[], "table-title");
        self.stop(&["tournament-end"], "tournament-end-warning");
    }

    fn name_a_winner(&mut self, fixture: &str, is_new: bool) {
        self.stop_if(is_new, &[&format!("fixture-name-winner: {fixture}")], "close");
        let is_a_face = |node: &Node| node.accesskit_node().role() == Role::CheckBox;
        self.family.nodes().filter(is_a_face).last().unwrap().click_accesskit();
        self.family.window.run_steps(2);
    }

    fn stop_if(&mut self, is_new: bool, clicks: &[&str], until: &str) {
        if is_new { self.stop(clicks, until) } else { self.go(clicks, until) }
    }

    fn take(mut self) {
        self.set_up();
        self.dog_rush();
        self.tongues_out();
        self.the_rest();
        self.class();
    }
}

#[test]
fn on_a_laptop() {
    Tour::start("light", Language::English, LAPTOP, 1.0).take();
}

#[test]
fn on_a_laptop_in_french_in_the_dark() {
    Tour::start("dark", Language::French, LAPTOP, 1.0).take();
}

#[test]
fn on_a_television() {
    Tour::start("light", Language::French, vec2(1920.0, 1080.0), 1.6875).take();
}

#[test]
fn on_a_television_in_the_dark() {
    Tour::start("dark", Language::English, vec2(1920.0, 1080.0), 1.6875).take();
}

#[test]
fn in_french_and_high_contrast_with_text_at_200_percent() {
    Tour::start("high-contrast", Language::French, LAPTOP, 2.0).take();
}

#[test]
fn in_a_small_window_with_text_at_200_percent() {
    Tour::start("light", Language::English, vec2(800.0, 600.0), 2.0).take();
}

#[test]
fn in_a_small_window_in_french_with_text_at_200_percent() {
    Tour::start("dark", Language::French, vec2(800.0, 600.0), 2.0).take();
}
