//! Boxes that are shown once, and lamps that change afterwards.

use base::fault::Unfit;
use dog_rush::sight::leads;
use glam::{Vec2, Vec3};
use image::{Rgb, RgbImage};
use imageproc::drawing::draw_filled_rect_mut;
use imageproc::rect::Rect;
use rules::{Color, Dog};
use sim::Random;
use tongues_out::sight::toys;
use tongues_out::sim::{PugsTable, color_named};
use tongues_out::teaching;
use vision::calibration::{self, Caution};
use vision::{Reading, Stages};

use super::{learnt, relight, seats};

/// A warm bulb, a candle-coloured one, a grey day, too much light and too little.
const LAMPS: [[f32; 3]; 5] = [[1.12, 0.95, 0.7], [1.17, 0.85, 0.47], [0.78, 0.95, 1.2], [1.6; 3], [0.45; 3]];

fn set_up(table: &PugsTable, rng: &mut Random) -> (tongues_out::Profile, RgbImage) {
    let photos = table.calibration_photos(rng).unwrap();
    (learnt(&photos), photos[0].clone())
}

fn read(image: &RgbImage, profile: &tongues_out::Profile) -> toys::Toys {
    toys::read(image, profile, &mut Stages::default()).unwrap()
}

#[test]
fn another_makers_dice_are_taught_and_keep_their_colours_under_any_lamp() {
    let mut sure = 0;
    for seed in 0..3 {
        let rng = &mut Random::new(seed);
        let mut table = PugsTable::homely(rng, &seats(&[9, 3]));
        table.pieces = tongues_out::sim::pieces::Pieces::any(rng);
        let (mut profile, empty) = set_up(&table, rng);
        for face in 0..6 {
            let photo = table.face_photo(rng, face).unwrap();
            teaching::learn_face(&mut profile, &color_named(face), &photo, Some(&empty)).unwrap();
        }
        for lamp in LAMPS {
            let mut moment = table.moment(rng).unwrap();
            relight(&mut moment.image, lamp);
            for die in read(&moment.image, &profile).dice {
                if let Reading::Sure(color) = die.color(&profile.palette) {
                    assert!(moment.dice.contains(&color), "{seed} {lamp:?}: {color} for {:?}", moment.dice);
                    sure += 1;
                }
            }
        }
    }
    assert!(sure >= 22, "only {sure} of 30 dice were sure");
}

#[test]
fn no_die_is_sure_in_a_green_light() {
    let rng = &mut Random::new(3);
    let table = PugsTable::homely(rng, &seats(&[9, 3]));
    let ((profile, _), mut moment) = (set_up(&table, rng), table.moment(rng).unwrap());
    relight(&mut moment.image, [0.5, 1.0, 0.3]);
    let dice = read(&moment.image, &profile).dice;
    assert_eq!(Vec::from_iter(dice.iter().map(|die| die.color(&profile.palette).is_sure())), [false; 2]);
}

#[test]
fn dogs_keep_their_colours_under_any_lamp() {
    let rng = &mut Random::new(2);
    let (table, defaults) = (dog_rush::sim::LeadsTable::homely(rng), dog_rush::Profile::embedded());
    let (profile, drop) = (learnt(&table.calibration_photos(rng).unwrap()), table.drop(rng, 6).unwrap());
    for (lamp, profile) in LAMPS.into_iter().map(|lamp| (lamp, &profile)).chain([(LAMPS[1], &defaults)]) {
        let mut image = drop.image.clone();
        relight(&mut image, lamp);
        let tangle = leads::read(&image, profile, &Dog::ALL, &mut Stages::default()).unwrap();
        let sure: Vec<_> = tangle.leads.iter().filter(|lead| lead.is_sure()).collect();
        assert!(sure.len() >= 3, "{lamp:?}: {} are sure", sure.len());
        assert!(sure.iter().all(|lead| drop.dog_of_ball(lead.options[0].ball) == Some(lead.dog)), "{lamp:?}");
    }
}

#[test]
fn flat_dice_are_sure_and_right_and_a_roll_with_a_cocked_one_seldom_is() {
    let rng = &mut Random::new(3);
    let table = PugsTable::homely(rng, &seats(&[9, 3]));
    let (profile, _) = set_up(&table, rng);
    let mut sure_rolls = |is_cocked: bool| {
        let is_sure = |_: &usize| {
            let mut layout = table.set_up(rng);
            if is_cocked {
                layout.dice[0] = layout.dice[0].cocked(rng, table.pieces.die_half_mm);
            }
            let dice = read(&table.stage.photo(&table.solids(&layout), rng).unwrap(), &profile).dice;
            let colors = dice.iter().map(|die| die.color(&profile.palette));
            let mut said = Vec::from_iter(colors.filter(Reading::is_sure).filter_map(|it| it.best().cloned()));
            let mut truth = layout.dice.map(|die| color_named(die.top));
            said.sort();
            truth.sort();
            assert!(is_cocked || said.len() < 2 || said == truth, "{said:?} for {truth:?}");
            said.len() == 2
        };
        (0..20).filter(is_sure).count()
    };
    let (flat, cocked) = (sure_rolls(false), sure_rolls(true));
    // A known limit: the rules want no cocked roll to be sure.
    assert!(flat >= 19 && cocked <= 2, "of 20 rolls each, {flat} flat ones are sure, and {cocked} cocked ones");
}

/// Square tiles with a square mark, which are like nothing that the network has seen.
fn with_tiles(bare: &RgbImage, places: impl Iterator<Item = Vec2>) -> RgbImage {
    let mut image = bare.clone();
    for at in places {
        for (half, rgb) in [(22, [20, 60, 90]), (9, [120, 160, 170])] {
            let square = Rect::at(at.x as i32 - half, at.y as i32 - half).of_size(2 * half as u32, 2 * half as u32);
            draw_filled_rect_mut(&mut image, square, Rgb(rgb));
        }
    }
    image
}

#[test]
fn pugs_that_the_network_does_not_know_are_found_by_their_look() {
    let rng = &mut Random::new(4);
    let bare = PugsTable::homely(rng, &seats(&[9, 3])).stage.photo(&[], rng).unwrap();
    let rows = (0..12_u8).map(|tile| Vec2::new(330.0 + 95.0 * f32::from(tile % 4), 170.0 + 95.0 * f32::from(tile / 4)));
    let learnt = calibration::learn(&tongues_out::Profile::embedded(), &bare, &with_tiles(&bare, rows)).unwrap();
    assert_eq!((learnt.pieces, learnt.cautions), (12, vec![Caution::NoDice]));

    let places = [Vec2::new(300.0, 120.0), Vec2::new(520.0, 400.0), Vec2::new(700.0, 90.0)];
    let toys = read(&with_tiles(&bare, places.into_iter()), &learnt.profile);
    assert_eq!(toys.plain_pugs().count(), 3);
    assert!(toys.plain_pugs().all(|pug| places.iter().any(|place| place.distance(pug.at) < 8.0)));
}

#[test]
fn a_picture_that_is_too_dark_is_refused_for_being_dark() {
    let rng = &mut Random::new(5);
    let [mut empty, mut pieces] = dog_rush::sim::LeadsTable::homely(rng).calibration_photos(rng).unwrap();
    [&mut empty, &mut pieces].into_iter().for_each(|image| relight(image, [0.015; 3]));
    let of_leads = calibration::learn(&dog_rush::Profile::embedded(), &empty, &pieces).err().unwrap();
    for error in [of_leads, calibration::learn(&tongues_out::Profile::embedded(), &empty, &pieces).err().unwrap()] {
        assert_eq!(error.downcast_ref(), Some(&Unfit::TooDark), "{error}");
    }
}

#[test]
fn a_squeeze_is_learnt_and_a_slip_about_its_colour_spoils_nothing() {
    let rng = &mut Random::new(6);
    let mut table = PugsTable::homely(rng, &seats(&[9, 3]));
    table.pieces.tongue_colors = [Vec3::new(0.2, 0.66, 0.3); 6];
    let (mut profile, empty) = set_up(&table, rng);
    assert_eq!(teaching::learn_squeeze(&mut profile, &empty).unwrap(), [Caution::NoTongue]);
    let squeeze = std::iter::repeat_with(|| table.moment(rng).unwrap()).find(|moment| moment.tongue.is_some());
    let image = squeeze.unwrap().image;
    assert_eq!(teaching::learn_squeeze(&mut profile, &image).unwrap(), []);
    assert_eq!(profile.pieces.as_ref().and_then(|pugs| pugs.tongues).map(|tongues| tongues.shown), Some(1));

    let (green, before) = (read(&image, &profile).tongues[0], profile.clone());
    assert!(!teaching::correct(&mut profile, &Color::new("red"), &green));
    assert_eq!(profile, before);
    let file = tempfile::NamedTempFile::new().unwrap();
    profile.save(file.path()).unwrap();
    assert_eq!(tongues_out::Profile::open(Some(file.path())).unwrap(), profile);
}
