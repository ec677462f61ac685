//! The picture operations that a browser gets, held to OpenCV's answers on a simulated table.

use dog_rush::sim::LeadsTable;
use glam::{Affine2, UVec2, Vec2};
use image::{GrayImage, Luma, RgbImage};
use sim::Random;
use vision::pixels::{Rect, by_opencv as native, portable};

fn table() -> RgbImage {
    let rng = &mut Random::new(3);
    LeadsTable::homely(rng).drop(rng, 6).unwrap().image
}

/// The mean and the largest difference between two pictures' levels.
fn difference(one: &[u8], other: &[u8]) -> (f32, u8) {
    assert_eq!(one.len(), other.len());
    let each = one.iter().zip(other).map(|(one, other)| one.abs_diff(*other));
    (each.clone().map(u32::from).sum::<u32>() as f32 / one.len() as f32, each.max().unwrap())
}

#[test]
fn grey_and_resized_pictures_are_within_a_level_or_two() {
    let table = table();
    assert!(difference(&native::to_gray(&table).unwrap(), &portable::to_gray(&table).unwrap()).1 <= 1);
    let part = Rect { x: 101, y: 50, width: 601, height: 400 };
    for sizes in [&[(300, 200), (150, 100), (112, 72)][..], &[(801, 533)], &[(601, 400)]] {
        let sizes: Vec<UVec2> = sizes.iter().map(|&size| size.into()).collect();
        let [theirs, ours] =
            [native::resize_through, portable::resize_through].map(|resize| resize(&table, part, &sizes));
        let (mean, most) = difference(&theirs.unwrap(), &ours.unwrap());
        assert!(mean < 0.4 && most <= 2, "{sizes:?}: {mean}, {most}");
    }
    assert!(portable::resize_through(&table, Rect { x: 900, ..part }, &[UVec2::ONE]).is_err());
}

#[test]
fn a_picture_is_warped_the_same_way() {
    let (table, shake) = (table(), Affine2::from_angle_translation(0.03, Vec2::new(7.4, -3.2)));
    let [theirs, ours] = [native::warp, portable::warp].map(|warp| warp(&table, shake).unwrap());
    assert!(difference(&theirs, &ours).0 < 0.3 && difference(&theirs, &table).0 > 3.0);
}

#[test]
fn blurs_agree_and_each_reads_the_others_jpeg() {
    let (table, sigmas) = (table(), (1.1, 0.5));
    let gray = native::to_gray(&table).unwrap();
    assert!(difference(&native::box_blur(&gray, 9).unwrap(), &portable::box_blur(&gray, 9).unwrap()).0 < 1.1);
    let [theirs, ours] = [native::gaussian_blur, portable::gaussian_blur].map(|blur| blur(&table, sigmas).unwrap());
    assert!(difference(&theirs, &ours).0 < 0.1);
    let from_theirs = portable::from_jpeg(&native::to_jpeg(&table, 85).unwrap()).unwrap();
    let from_ours = native::from_jpeg(&portable::to_jpeg(&table, 85).unwrap()).unwrap();
    assert!(difference(&from_theirs, &table).0 < 3.0 && difference(&from_ours, &table).0 < 3.0);
}

#[test]
fn the_same_corners_are_found_and_a_mask_is_kept_to() {
    let gray = native::to_gray(&table()).unwrap();
    let left = GrayImage::from_fn(gray.width(), gray.height(), |x, _| Luma([u8::from(x < 480)]));
    for mask in [None, Some(&left)] {
        let [theirs, ours] = [native::corners, portable::corners].map(|corners| corners(&gray, mask, 30, 9.0).unwrap());
        let shared = ours.iter().filter(|at| theirs.contains(at)).count();
        assert!(theirs.len() >= 10 && 10 * shared >= 9 * theirs.len().max(ours.len()), "{theirs:?} {ours:?}");
    }
}

#[test]
fn a_knocked_camera_is_followed_to_the_same_place() {
    let before = native::to_gray(&table()).unwrap();
    let knock = Affine2::from_scale_angle_translation(Vec2::splat(1.01), 0.01, Vec2::new(9.3, -12.6));
    let after = GrayImage::from_fn(before.width(), before.height(), |x, y| {
        let was = knock.inverse().transform_point2(UVec2::new(x, y).as_vec2());
        image::imageops::interpolate_bilinear(&before, was.x, was.y).unwrap_or(Luma([128]))
    });
    let points = native::corners(&before, None, 60, 9.0).unwrap();
    let [theirs, ours] =
        [native::follow, portable::follow].map(|follow| follow(&before, &after, &points, &points, 21).unwrap());
    let agree =
        |(theirs, ours): &(&Option<Vec2>, &Option<Vec2>)| theirs.zip(**ours).is_some_and(|(a, b)| a.distance(b) < 0.1);
    assert!(20 * theirs.iter().zip(&ours).filter(agree).count() >= 19 * points.len(), "{theirs:?} {ours:?}");

    // One point in three lies on something that moved by itself.
    let astray = |(index, at): (usize, &Option<Vec2>)| {
        at.unwrap_or_default() + if index % 3 == 0 { index as f32 + 5.0 } else { 0.0 }
    };
    let moved: Vec<Vec2> = ours.iter().enumerate().map(astray).collect();
    let [theirs, ours] =
        [native::fit_similarity, portable::fit_similarity].map(|fit| fit(&points, &moved, 0.7).unwrap().unwrap());
    assert!(theirs.1.abs_diff(ours.1) <= 1, "{theirs:?} {ours:?}");
    assert!(
        points.iter().all(|&at| ours.0.transform_point2(at).distance(knock.transform_point2(at)) < 0.2),
        "{ours:?}"
    );
}

#[test]
fn a_blank_picture_has_nothing_to_follow() {
    let (blank, middle) = (GrayImage::from_pixel(64, 48, Luma([90])), [Vec2::new(32.0, 24.0)]);
    assert_eq!(portable::corners(&blank, None, 10, 3.0).unwrap(), []);
    assert_eq!(portable::follow(&blank, &blank, &middle, &middle, 21).unwrap(), [None]);
    assert_eq!(portable::fit_similarity(&[middle[0]; 9], &[middle[0]; 9], 1.0).unwrap(), None);
}
