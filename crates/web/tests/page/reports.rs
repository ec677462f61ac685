//! A wrong call and a box check on the page, through the real vision.

use base::archive::{self, Files};
use base::source::{Frame, Source};
use serde_json::Value;

use super::*;

impl Phone {
    /// With a camera and two players.
    pub(super) fn set_up() -> Self {
        let home = tempfile::tempdir().unwrap();
        let players = "{ players = [{ name = 'Ana', seat = 9 }, { name = 'Ben', seat = 3 }] }";
        let settings = format!("version = 1\ncamera.source = ''\ndog_rush = {players}\ntongues_out = {players}");
        base::disk::write(&folders(&home).settings(), settings.as_bytes()).unwrap();
        Self::open(games::all(), home)
    }

    fn saved_report(&mut self) -> Files {
        self.sees("Look before you save it");
        assert!(within(&self.tree).iter().any(|node| node.attributes.get("alt").is_some_and(|it| it == "Picture")));
        archive::unpack(&self.download("Save this file"), "report.json").unwrap().unwrap()
    }
}

fn demo(game: usize) -> Box<dyn Source> {
    (games::all::<GameEntry>()[game].film)(1).unwrap()
}

fn json(files: &Files, name: &str) -> Value {
    serde_json::from_slice(&files[name]).unwrap()
}

#[test]
fn a_wrong_roll_is_shown_and_then_saved_with_its_picture_and_no_name() {
    let mut phone = Phone::set_up();
    phone.tap(&["Play Tongues Out!"]);
    phone.film(demo(1).as_mut(), " rolled ");
    phone.tap(&["Fix a call"]);
    phone.fill("That call was wrong: make a file of it", "true");
    let is_another_color =
        |button: &&Node| name_of(button).contains("die") && !button.attributes.contains_key("aria-pressed");
    let correction = name_of(phone.buttons().into_iter().find(is_another_color).unwrap());
    phone.tap(&[&correction]);
    let files = phone.saved_report();
    let table = ["tongues-out/table/01.jpg", "tongues-out/table/photos.json"];
    assert!(files.keys().eq(["profile.toml", "report.json"].iter().chain(&table)), "{:?}", files.keys());
    let dice = json(&files, table[1])["01.jpg"]["dice"].clone();
    assert!(dice.as_array().unwrap().iter().any(|color| correction.ends_with(color.as_str().unwrap())));
    assert!(!json(&files, "report.json").to_string().contains("Ana"));
}

#[test]
fn a_box_check_is_saved_with_its_pictures_only_on_the_users_word() {
    let (mut phone, mut film) = (Phone::set_up(), demo(0));
    phone.tap(&["Check my box: Dog Rush"]);
    phone
        .page
        .see(Frame { t: -1.0, image: Arc::new(image::RgbImage::from_pixel(960, 540, image::Rgb([190, 160, 120]))) });
    phone.fill("Keep the pictures and my answers", "true");
    phone.tap(&["The table is clear", "The pieces are out"]);
    phone.film(film.as_mut(), "There was none");
    phone.tap(&["pink", "Save as a file", "Close", "Save as a file"]);
    phone.sees("3 pictures");
    let files = phone.saved_report();
    assert_eq!(json(&files, "dog-rush/table/photos.json")["01.jpg"]["leads"][0]["dog"], "pink");
    assert_eq!(json(&files, "report.json")["tries"][0]["truth"], "pink");
    assert!(!folders(&phone.home).box_checks().exists());
}
