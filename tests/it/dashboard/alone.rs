//! A new player plays each game alone in front of the camera, and touches nothing but pictures.

use egui::Shape;

use super::*;

const CAMERA_ONLY: &str = "version = 1\nreduced_motion = true\ncamera = { source = \"Kitchen\" }\n";
const COLORS: [&str; 6] = ["blue", "yellow", "green", "pink", "red", "orange"];

impl Family {
    /// The name only says which control is meant. A plain button has a shape or two, and a picture many.
    #[track_caller]
    fn tap_picture(&mut self, name: &str) {
        self.until(name, |family| family.control(name).is_some());
        self.window.run_steps(3);
        let place = self.control(name).unwrap().rect();
        let is_drawn_there =
            |shape: &&Shape| !matches!(shape, Shape::Text(_)) && place.contains_rect(shape.visual_bounding_rect());
        let shapes = self.window.output().shapes.iter().map(|clipped| &clipped.shape).filter(is_drawn_there);
        assert!(shapes.count() > 5, "{name} has no picture");
        assert!(self.window.ctx.viewport_rect().contains_rect(place), "{name} must be scrolled to");
        self.picture_of(&name.replace(|sign: char| !sign.is_alphanumeric(), ""));
        self.tap(name);
    }

    fn picture_of(&mut self, name: &str) {
        if let Some(folder) = std::env::var_os("PUGEYE_SCREENSHOTS") {
            self.window.run_steps(3);
            let path = std::path::Path::new(&folder).join(format!("alone-{name}.png"));
            self.textures.save_frame(&self.window.ctx, self.window.output(), &path);
        }
    }

    /// Which of these is the first to be said from now on, or was in the last words.
    fn hears_one_of(&mut self, texts: &[String]) -> usize {
        let heard = |family: &Self| {
            texts.iter().position(|text| family.props.stage().said.iter().any(|said| said.contains(text)))
        };
        self.until(&texts[0], |family| heard(family).is_some());
        let index = heard(self).unwrap();
        self.props.stage().said.clear();
        index
    }
}

#[test]
fn dog_rush_against_the_clock() {
    let mut family = Family::with_settings(CAMERA_ONLY);
    ["Play alone: Dog Rush", "Panda", "4 leads"].into_iter().for_each(|name| family.tap_picture(name));
    family.hear("you play against the clock");
    family.see("House rule: Against the clock");
    family.picture_of("drop");
    for _ in 0..3 {
        family.happens([Observation::Landed { all_in_view: true }]);
        let dog = Dog::ALL[family.hears_one_of(&Dog::ALL.map(|dog| format!("Find the {dog} dog!")))];
        family.picture_of("search");
        family.props.stage().t += 2.0;
        let pulls = vec![pull(6, dog, family.props.stage().t)];
        family.happens([Observation::Pulled(Pulls { pulls, leads: Vec::new() })]);
        family.hear("Right dog, Panda!");
    }
    family.see("That is your best time so far!");
    family.hear("That is your best time so far!");
    family.picture_of("best");
    let best = &family.history().level_records()[0];
    assert!(best.is_of("Panda", DogRush::id(), 4) && best.best_s >= Some(6.0), "{best:?}");
    family.clicks(&["Menu", "Home", "History"]);
    family.see("4 leads. Best time:");
    family.picture_of("history");
}

#[test]
fn tongues_out_against_pugeye() {
    let mut family = Family::with_settings(CAMERA_ONLY);
    let at = |pug: u32| glam::Vec2::new((100 + 40 * (pug % 4)) as f32, (130 - 40 * (pug / 4)) as f32);
    family.props.stage().view.pugs = (0..12).map(|pug| (PugId(pug), Zone::Middle, at(pug))).collect();
    let rows = ["Near row", "Middle row", "Back row"];
    let spots = rows.map(|row| ["far left", "left", "right", "far right"].map(|it| format!("for me: {row}, {it}.")));
    ["Play alone: Tongues Out!", "Fox", "Awake: 3 tongues"].into_iter().for_each(|name| family.tap_picture(name));
    family.hear("you play against me");

    // Fox knows every tongue, and is unlucky with the dice only once.
    let color = |pug: u32| COLORS[pug as usize % 6];
    family.happens([roll(6, ["red", "red"]), squeeze(6, 0, &[color(0)]), squeeze(6, 1, &[color(1)])]);
    family.hear("My turn! Fox, roll the dice for me.");
    family.picture_of("roll-for-me");
    family.happens([roll(6, [color(0), "purple"])]);
    assert_eq!(family.hears_one_of(spots.as_flattened()), 0);
    family.see("squeeze this one for me: Near row, far left.");
    family.picture_of("wanted");
    family.happens([squeeze(6, 0, &[color(0)])]);
    let guess = family.hears_one_of(spots.as_flattened()) as u32;
    family.happens([squeeze(6, guess, &[color(guess)])]);
    family.hear("Fox, your turn to roll.");
    for pug in [1, 3, 5] {
        let squeezes = [pug, pug + 1].map(|pug| squeeze(6, pug, &[color(pug)]));
        family.happens([roll(6, [color(pug), color(pug + 1)])].into_iter().chain(squeezes));
    }
    family.see("Fox wins the game!");
    family.picture_of("won");
    assert_eq!(family.history().matches[0].rounds.last().unwrap().scores, [6, 1]);
}

#[test]
fn a_blind_child_switches_to_touch_and_one_with_no_camera_says_which_pug() {
    let mut family = Family::with_settings(SETTINGS);
    ["Play alone: Dog Rush", "Ben", "By touch"].into_iter().for_each(|name| family.tap_picture(name));
    family.tap_picture("3 leads");
    family.hear("from when you touch the dog");
    // The family's own house rule, that the players call, would leave the round waiting.
    family.happens([Observation::Landed { all_in_view: true }]);
    family.hear("Find the");
    family.clicks(&["Menu", "Home"]);

    let names =
        ["Play alone: Tongues Out!", "Ben", "Camera", "Sleepy: 1 tongue", "red", "blue", "Back row, left", "red"];
    names.into_iter().for_each(|name| family.tap_picture(name));
    family.hear("Ben has 1 pug.");
    assert_eq!(family.settings().lineup(DogRush::id()).players.len(), 2, "the family's players stay as they were");
}
