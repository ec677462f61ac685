//! "Judge a photo or a clip" on the page, through the real vision.

use base::source::{Delivery, Frame};

use super::*;

impl Phone {
    fn tags(&self) -> Vec<String> {
        let is_tag = |node: &&Node| node.attributes.get("class").is_some_and(|class| class == "tag");
        let dialog = within(&self.tree).into_iter().rfind(|node| node.tag == "dialog").unwrap();
        within(dialog).into_iter().filter(is_tag).map(|tag| text_of(tag).trim().to_owned()).collect()
    }

    /// Hands in one frame of the demo's first tangle.
    fn see_a_tangle(&mut self) {
        let mut film = (games::all::<GameEntry>()[0].film)(1).unwrap();
        let frames = std::iter::from_fn(|| if let Ok(Delivery::Frame(it)) = film.read() { Some(it) } else { None });
        self.page.see(frames.into_iter().find(|frame| frame.t > 2.6).unwrap());
        self.look();
    }
}

#[test]
fn the_live_picture_is_judged_with_numbered_balls_and_can_be_magnified() {
    let mut phone = Phone::new();
    phone.tap(&["Judge a photo or a clip"]);
    assert!(phone.page.view().wants.feed.is_none());
    phone.tap(&["Use the camera"]);
    phone.see_a_tangle();
    phone.tap(&["Judge this picture"]);
    phone.sees("I followed 6 leads.");
    assert!(phone.page.view().wants.feed.is_none() && !phone.shows("no pull"));
    let mut numbers: Vec<_> = phone.tags().into_iter().filter(|tag| !tag.is_empty()).collect();
    numbers.sort();
    assert_eq!(numbers, ["1", "2", "3", "4", "5", "6"]);

    let first = phone.buttons().into_iter().map(name_of).find(|name| name.starts_with("1: ")).unwrap();
    phone.sees(&format!("The {} dog has ball 1 from the left", &first[3..]));
    phone.tap(&[&first, "Zoom, ×2: more", "Zoom, ×3: more"]);
    assert!(phone.tags().len() < 12 && phone.tags().iter().any(|tag| tag.starts_with('1')), "{:?}", phone.tags());
    phone.tap(&["Zoom, ×4: less", "Zoom, ×3: less", "Zoom, ×2: less"]);
    assert_eq!(phone.tags().len(), 12);
}

#[test]
fn a_match_lends_its_picture_and_keeps_its_camera() {
    let mut phone = Phone::set_up();
    phone.tap(&["Play Dog Rush"]);
    phone.see_a_tangle();
    phone.tap(&["Menu", "Judge a photo or a clip", "Judge what the camera sees"]);
    phone.sees("I followed 6 leads.");
    assert!(phone.page.view().wants.feed.is_some());
}

#[test]
fn a_clip_with_no_pull_says_so() {
    let mut phone = Phone::new();
    phone.tap(&["Judge a photo or a clip"]);
    phone.fill("Choose a photo or a clip", "clip");
    phone.page.see(Frame { t: 0.0, image: Arc::new(image::RgbImage::new(320, 180)) });
    phone.page.handle(Event::Ended, Vec::new());
    phone.look();
    phone.sees("I saw no pull in this clip.");
}
