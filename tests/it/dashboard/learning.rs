//! A child who cannot read, with the sound off, is taken through each lesson by what is painted.

use std::cell::RefCell;

use egui::{Color32, Pos2, Rect, Shape};
use screens::art::Icon;
use screens::art::pen::{Canvas, Pen};

use super::*;

/// A picture is known by the colours of its parts, in the order in which they are painted.
#[derive(Default)]
struct Fills(RefCell<Vec<Color32>>);

impl Canvas for Fills {
    fn polygon(&self, _: Vec<Pos2>, fill: Color32, _: f32) {
        self.0.borrow_mut().push(fill);
    }

    fn line(&self, _: Vec<Pos2>, _: f32, _: Color32) {}

    fn pixels_per_point(&self) -> f32 {
        1.0
    }
}

impl Family {
    fn polygons(&self) -> Vec<(Color32, Rect)> {
        let paths = self.window.output().shapes.iter().filter_map(|clipped| match &clipped.shape {
            Shape::Path(path) if path.closed => Some((path.fill, Rect::from_points(&path.points))),
            _ => None,
        });
        paths.collect()
    }

    /// The one of these pictures that is painted largest.
    fn largest<P: Copy + Into<Icon>>(&self, pictures: &[P]) -> Option<P> {
        let painted = self.polygons();
        let size = |picture: P| {
            let fills = Fills::default();
            picture.into().draw(Pen::new(&fills, Rect::from_min_size(Pos2::ZERO, Vec2::splat(100.0))));
            let fills = fills.0.take();
            let found = painted.windows(fills.len()).filter(|parts| parts.iter().map(|part| &part.0).eq(&fills));
            found.map(|parts| parts.iter().fold(Rect::NOTHING, |all, part| all | part.1).area() as u32).max()
        };
        pictures.iter().filter_map(|&picture| Some((size(picture)?, picture))).max_by_key(|it| it.0).map(|it| it.1)
    }

    #[track_caller]
    fn every_button_has_a_picture(&self) {
        let painted = self.polygons();
        // The caption is a button too, which opens more to read.
        let caption_top = self.window.ctx.content_rect().bottom() - 90.0;
        let buttons = self.nodes().filter(|node| node.accesskit_node().role() == Role::Button);
        for button in buttons.filter(|button| button.rect().top() < caption_top) {
            let has_one = painted.iter().any(|part| button.rect().contains_rect(part.1));
            assert!(has_one, "{:?} has no picture", button.accesskit_node().label());
        }
    }

    /// Does what each picture shows until there is none, and returns them in order.
    fn learns<P: Copy + PartialEq + std::fmt::Debug + Into<Icon>>(
        &mut self,
        pictures: &[P],
        mut copy: impl FnMut(&mut Self, P),
    ) -> Vec<P> {
        let mut shown = Vec::new();
        self.until("shown a step", |family| family.largest(pictures).is_some());
        while let Some(picture) = self.largest(pictures) {
            self.every_button_has_a_picture();
            if let Some(folder) = std::env::var_os("PUGEYE_SCREENSHOTS") {
                let path = std::path::Path::new(&folder).join(format!("lesson-{picture:?}.bmp"));
                self.textures.save_frame(&self.window.ctx, self.window.output(), &path);
            }
            shown.push(picture);
            copy(self, picture);
            self.until("shown the next step", |family| family.largest(pictures) != Some(picture));
        }
        self.every_button_has_a_picture();
        shown
    }
}

/// A grown-up starts the lesson.
fn in_each_language(game: &str) -> impl Iterator<Item = Family> {
    [(SETTINGS.to_owned(), "Learn to play"), (in_french(SETTINGS), "Apprendre")].into_iter().map(
        move |(settings, learn)| {
            let mut family = Family::with_settings(&settings.replace("players_call = true", ""));
            family.click(&format!("{learn}: {game}"));
            family
        },
    )
}

#[test]
fn tongues_out_is_learnt_by_its_pictures() {
    use tongues_out::Lesson::*;
    for mut family in in_each_language("Tongues Out!") {
        let (mut hour, mut pug) = (12, 0);
        let shown = family.learns(&[Rows, Roll, Squeeze, Keep, PutBack], |family, picture| {
            hour = if picture == Roll { 18 - hour } else { hour };
            pug += u32::from(picture == Squeeze);
            let put_down =
                |to| OfPugs::PutDown { pug: PugId(pug), from: Zone::Middle, to, moved_spot: picture == Keep };
            family.happens([match picture {
                Roll => roll(hour, ["red", "yellow"]),
                Squeeze => squeeze(hour, pug, &[if pug % 3 == 1 { "red" } else { "green" }]),
                Keep => put_down(Zone::Parklet(seat(hour))),
                PutBack | Rows => put_down(Zone::Middle),
            }]);
        });
        assert_eq!(shown, [Roll, Squeeze, Keep, Squeeze, PutBack, Roll, Squeeze, PutBack, Squeeze, Keep]);
        assert!(family.history().matches.is_empty());
        family.happens([roll(6, ["red", "yellow"]), squeeze(6, 9, &["red"])]);
        family.until("scored", |family| family.shows("Ana has 1 pug.") || family.shows("Ana a 1 carlin."));
    }
}

#[test]
fn dog_rush_is_learnt_by_its_pictures() {
    use dog_rush::Lesson::*;
    let searches = Dog::ALL.into_iter().flat_map(|dog| [Follow(Some(dog)), Pull(Some(dog))]);
    let pictures: Vec<_> = [Gather, Drop].into_iter().chain(searches).collect();
    for mut family in in_each_language("Dog Rush") {
        let shown = family.learns(&pictures, |family, picture| match picture {
            Gather => family.happens([Observation::LeadsHeld]),
            Drop => family.happens([Observation::Landed { all_in_view: true }]),
            Follow(_) => {
                let ball = glam::Vec2::new(240.0, 72.0);
                family.props.stage().view.balls = vec![ball];
                family.props.stage().view.hands = vec![Hand::moving(ball, seat(6))];
            }
            Pull(dog) => family
                .happens([Observation::Pulled(Pulls { pulls: vec![pull(6, dog.unwrap(), 0.0)], leads: Vec::new() })]),
        });
        assert!(matches!(shown[..], [Gather, Drop, Follow(dog), Pull(same)] if dog == same), "{shown:?}");
        // The dog in the picture was the one that had been called.
        family.until("right", |family| family.shows("Right dog, Ana!") || family.shows("Ana a tiré le chien"));
        assert!(family.props.stage().uttered.iter().all(|said| said.cue != Some(engine::narrator::Cue::Miss)));
        assert!(family.history().matches.is_empty());
    }
}

#[test]
fn a_player_by_ear_is_shown_the_rows_and_has_a_button_for_guidance() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Set up: Tongues Out!", "Players", "Needs: Ana", "Plays by touch", "Close", "Start!"]);
    let rows = tongues_out::Lesson::Rows;
    family.learns(&[rows], |family, _| family.happens([roll(6, ["red", "yellow"])]));
    family.click("Guide my hand");
    family.hear("Where shall I guide your hand?");
}
