//! Whatever is on the screen can be read.

use egui::accesskit::Toggled;
use egui::epaint::TextShape;

use super::*;

impl Family {
    fn painted(&self, text: &str) -> Vec<&TextShape> {
        let shapes = self.window.output().shapes.iter();
        let texts =
            shapes.filter_map(|clipped| if let egui::Shape::Text(text) = &clipped.shape { Some(text) } else { None });
        texts.filter(|shape| shape.galley.text().contains(text)).collect()
    }

    fn marked_answers(&self) -> Vec<String> {
        let marked = self.nodes().filter(|node| node.accesskit_node().toggled() == Some(Toggled::True));
        marked.filter_map(|node| node.accesskit_node().label()).collect()
    }
}

#[test]
fn a_right_to_left_name_starts_on_the_right_wherever_it_is_drawn_and_is_heard_as_typed() {
    let settings = without_camera(SETTINGS).replace("Ana", "مريم علي").replace("Ben", "דוד כץ");
    let mut family = Family::with_settings(&settings);
    let in_order = |family: &Family, text: &str, letters: &str| {
        assert!(!family.painted(text).is_empty());
        for shape in family.painted(text) {
            let glyphs =
                || shape.galley.rows.iter().flat_map(|row| &row.glyphs).filter(|glyph| glyph.advance_width > 0.0);
            let xs: Vec<_> =
                letters.chars().map(|letter| glyphs().find(|glyph| glyph.chr == letter).unwrap().pos.x).collect();
            assert!(xs.is_sorted(), "{:?}: {xs:?}", shape.galley.text());
        }
    };
    family.see("مريم علي, דוד כץ");
    in_order(&family, "مريم علي, דוד כץ", "لعر,ץכו");
    family.click("Play Dog Rush");
    family.hear("مريم علي, your turn");
    family.see("مريم علي, your turn");
    in_order(&family, "مريم علي", "لعر");
    family.click("Menu");
    in_order(&family, "דוד כץ leaves", "ץכוl");
}

#[test]
fn fixing_a_call_marks_the_present_answer_but_never_a_tongue() {
    let mut family = Family::with_settings(&without_camera(SETTINGS));
    family.clicks(&["Play Dog Rush", "red", "Ben", "blue", "Fix a call"]);
    assert_eq!(family.marked_answers(), ["Call 1: It was Ben", "Call 1: The dog was blue", "Call 1: The call was red"]);

    family.clicks(&["Close", "Menu", "Home", "Play Tongues Out!", "red", "blue"]);
    family.see("What colour is the tongue?");
    family.click("green");
    family.hear("Good try, but no match.");
    family.click("Fix a call");
    let marked = family.marked_answers();
    assert!(marked.len() == 4 && !marked.iter().any(|answer| answer.contains("tongue")), "{marked:?}");
}

#[test]
fn a_judged_picture_names_each_dog_and_its_ball() {
    let mut family = Family::first_start();
    family.drop_file("round.mp4");
    family.hear("The red dog has ball 2 from the left, at the top right. The blue dog may have ball 1 from the left, on the left.");
    family.see("The red dog has ball 2");
}

#[test]
fn six_names_grow_with_the_text() {
    let more: String = [("Cy", 2), ("Di", 4), ("Ed", 8), ("Wilhelmina Featherstone", 10)]
        .map(|(name, seat)| format!(", {{ name = '{name}', seat = {seat} }}"))
        .concat();
    let settings = without_camera(SETTINGS).replace("extra_bones = 1 }", &format!("extra_bones = 1 }}{more}"));
    let [plain, large] = [1.0, 2.0].map(|zoom| {
        let mut family = Family::open(home_with(&settings), Props::default(), vec2(800.0, 600.0), zoom);
        family.click("Play Dog Rush");
        family.see("Call a dog!");
        zoom * family.painted("Wilhelmina")[0].galley.job.sections[0].format.font_id.size
    });
    assert!(large >= 34.0 && large >= 1.7 * plain, "{plain} px became {large} px");
}
