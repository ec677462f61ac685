use std::fs;

use dog_rush::sight::leads;
use glam::Vec2;
use image::imageops::{self, FilterType};
use image::{Rgb, RgbImage};
use rules::{Color, Dog};
use serde_json::json;
use sim::Random;
use sim::random::hsv;
use tongues_out::sight::toys;
use tongues_out::teaching;
use vision::calibration::advice::{Advice, advise};
use vision::{Stages, cords, overlay};

use super::{json_lines, relight, right_sure_and_misled, seats};
use crate::command_line::pugeye;

#[test]
fn most_leads_are_right_and_the_sure_ones_nearly_all() {
    let [right, sure, misled] = right_sure_and_misled((0..12).map(|seed| {
        let rng = &mut Random::new(seed);
        dog_rush::sim::LeadsTable::random(rng, [1280, 720], 10.0).drop(rng, 4).unwrap()
    }));
    assert!(right >= 41 && sure >= 28 && misled <= 1, "of 48: {right} right, {sure} sure, {misled} sure and wrong");
}

#[test]
fn calibrate_and_inspect_work_from_files_and_one_bad_photo_stops_nothing() {
    let (rng, folder) = (&mut Random::new(3), tempfile::tempdir().unwrap());
    let table = dog_rush::sim::LeadsTable::homely(rng);
    let ([empty, pieces], drop) = (table.calibration_photos(rng).unwrap(), table.drop(rng, 3).unwrap());
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    // The profile is made at twice the resolution at which it is used.
    let doubled = |image| imageops::resize(image, 1920, 1080, FilterType::Triangle);
    for (name, image) in
        [("empty.jpg", &doubled(&empty)), ("pieces.jpg", &doubled(&pieces)), ("drop é.PNG", &drop.image)]
    {
        image.save(path(name)).unwrap();
    }
    fs::write(path("broken.jpg"), "not a picture").unwrap();
    let calibrate = |empty, pieces| {
        pugeye(
            &[
                "calibrate",
                "--game",
                "Dog-Rush",
                "--empty",
                &path(empty),
                "--pieces",
                &path(pieces),
                "--out",
                &path("box.toml"),
            ],
            &[],
        )
    };
    assert!(calibrate("pieces.jpg", "empty.jpg").2.contains("swap the two pictures"));
    assert!(calibrate("empty.jpg", "pieces.jpg").1.starts_with("Found 6 leads"));

    let flags = [
        "inspect",
        "--game",
        "dog-rush",
        "--json",
        "--calibration",
        &path("box.toml"),
        "--overlay",
        &path("seen"),
        "--debug",
        &path("seen"),
    ];
    let (code, out, err) =
        pugeye(&[&flags[..], &[&path("broken.jpg"), &path("drop é.PNG"), &path("empty.jpg")]].concat(), &[]);
    assert!(code != 0 && err.lines().count() == 1 && err.contains("broken.jpg"), "{err}");
    let [broken, dropped, bare] = &json_lines(&out)[..] else { panic!("{out}") };
    assert!(broken["error"].is_string() && bare["leads"] == json!([]));
    assert_eq!(dropped["leads"].as_array().unwrap().len(), 3);
    for lead in dropped["leads"].as_array().unwrap() {
        assert_eq!(json!(drop.dog_of_ball(serde_json::from_value(lead["ball"].clone()).unwrap())), lead["dog"]);
    }
    assert!(folder.path().join("seen/drop é-seen.png").exists());
    assert!(fs::read_to_string(path("seen/drop é-seen-times.txt")).unwrap().contains("network"));
}

#[test]
fn crossing_cords_are_traced_whether_thin_or_thick() {
    for radius in [2.0, 6.0, 14.0] {
        let mut image = RgbImage::from_pixel(900, 700, Rgb([200, 180, 150]));
        let wave = |phase: f32| {
            (60..=840)
                .map(|x| Vec2::new(x as f32, 350.0 + 220.0 * (x as f32 / 150.0 + phase).sin()))
                .collect::<Vec<_>>()
        };
        let truths = [wave(0.0), wave(3.6)];
        truths.iter().for_each(|truth| overlay::path(&mut image, truth, radius, [40, 40, 45]));
        let cords = cords::trace(&imageops::blur(&image, 0.8), &mut Stages::default()).unwrap();
        assert_eq!(cords.len(), 2, "radius {radius}");
        for truth in &truths {
            let follows = |cord: &cords::Cord| {
                truth.iter().all(|at| cord.path.iter().any(|point| point.distance(*at) < 8.0 + 2.0 * radius))
            };
            assert!(cords.iter().any(follows), "radius {radius}");
        }
    }
}

#[test]
fn pictures_of_any_shape_are_read_without_finding_anything() {
    for (width, height) in [(1, 1), (2, 900), (3000, 3), (33, 17)] {
        let (image, stages) = (RgbImage::from_pixel(width, height, Rgb([120; 3])), &mut Stages::default());
        assert!(cords::trace(&image, stages).unwrap().is_empty());
        assert!(leads::read(&image, &dog_rush::Profile::embedded(), &Dog::ALL, stages).unwrap().leads.is_empty());
        assert!(toys::read(&image, &tongues_out::Profile::embedded(), stages).unwrap().dice.is_empty());
    }
}

fn names(patches: &[toys::Patch], profile: &tongues_out::Profile) -> Vec<Color> {
    let mut names: Vec<Color> =
        patches.iter().map(|patch| patch.color(&profile.palette).best().unwrap().clone()).collect();
    names.sort();
    names
}

#[test]
fn dice_and_tongues_are_read_in_warm_cool_and_dim_light() {
    let (rng, profile) = (&mut Random::new(5), tongues_out::Profile::embedded());
    let table = tongues_out::sim::PugsTable::homely(rng, &seats(&[9, 3]));
    for light in [[1.0, 0.9, 0.75], [0.82, 0.92, 1.0], [0.5; 3]].repeat(4) {
        let mut moment = table.moment(rng).unwrap();
        relight(&mut moment.image, light);
        let toys = toys::read(&moment.image, &profile, &mut Stages::default()).unwrap();
        moment.dice.sort();
        assert_eq!(names(&toys.dice, &profile), moment.dice, "{light:?}");
        assert_eq!(names(&toys.tongues, &profile), Vec::from_iter(moment.tongue), "{light:?}");
    }
}

#[test]
fn another_editions_colour_is_taught_from_the_dice() {
    let (rng, mut profile) = (&mut Random::new(6), tongues_out::Profile::embedded());
    let mut table = tongues_out::sim::PugsTable::homely(rng, &seats(&[9, 3]));
    table.pieces.colors[0] = hsv(275.0, 0.65, 0.65);
    let mut photo = || {
        let mut layout = table.set_up(rng);
        layout.dice.iter_mut().for_each(|die| die.top = 0);
        table.stage.photo(&table.solids(&layout), rng).unwrap()
    };
    let purple = Color::new("purple");
    teaching::learn_face(&mut profile, &purple, &photo(), None).unwrap();
    let toys = toys::read(&photo(), &profile, &mut Stages::default()).unwrap();
    assert_eq!(names(&toys.dice, &profile), [purple.clone(), purple]);
}

#[test]
fn advice_names_what_is_wrong_with_the_picture() {
    let rng = &mut Random::new(7);
    let [empty, pieces] = tongues_out::sim::PugsTable::homely(rng, &seats(&[9, 3])).calibration_photos(rng).unwrap();
    let advice = |image: &RgbImage| advise::<tongues_out::Pugs>(image).unwrap();
    assert_eq!(advice(&pieces), []);
    assert_eq!(advice(&empty), [Advice::NoPieces]);
    assert!(advice(&imageops::blur(&pieces, 3.5)).contains(&Advice::Blurred));
    assert!(advice(&imageops::resize(&pieces, 480, 270, FilterType::Triangle)).contains(&Advice::TooFar));
    let cut = imageops::crop_imm(&pieces, 0, 0, 560, 540).to_image();
    assert!(advice(&cut).contains(&Advice::OutOfView { across: 1, down: 0 }));
    for (gain, expected) in [(0.2, Advice::TooDark), (1.6, Advice::Glare)] {
        let mut image = pieces.clone();
        relight(&mut image, [gain; 3]);
        assert!(advice(&image).contains(&expected));
    }
}
