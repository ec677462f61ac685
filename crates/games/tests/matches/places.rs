//! A place keeps its name when a match is stopped and resumed.

use std::path::Path;

use engine::journal::Keeping;
use engine::narrator::Query;
use glam::Affine2;

use super::*;

const TAKEN: [u32; 4] = [8, 9, 1, 6];

fn open(journal: &Path) -> Match<TonguesOut> {
    Match::new(Options { keeping: Keeping::File(journal.into()), ..tongues() })
}

/// Two turns in which Ana takes four pugs, and then the past calls as they are listed.
fn first_half(game: &mut Match<TonguesOut>) -> Vec<String> {
    game.stage().view.pugs = pugs_in_rows();
    for pugs in TAKEN.chunks(2) {
        game.see([roll(ANA, "red", "red"), squeeze(ANA, pugs[0], "red"), squeeze(ANA, pugs[1], "red")]);
    }
    game.session.board().calls.iter().map(|past| past.text.clone()).collect()
}

/// Squeezes each pug that is left. A new tracker numbers them from `first_id` on.
fn second_half(game: &mut Match<TonguesOut>, camera: Affine2, first_id: u32) -> Vec<String> {
    let left = pugs_in_rows().into_iter().filter(|(id, _, _)| !TAKEN.contains(&id.0));
    // No pug goes back to just where it was.
    let seen = |(id, (_, place, at)): (u32, (_, _, Vec2))| {
        (PugId(id), place, camera.transform_point2(at + 1.5 * Vec2::from_angle(at.x)))
    };
    game.stage().view.pugs = (first_id..).zip(left).map(seen).collect();
    game.heard.clear();
    for (by, pug) in [ANA, BEN, CAL, ANA].into_iter().zip((first_id..).step_by(2)) {
        game.see([roll(by, "red", "red"), squeeze(by, pug, "blue"), squeeze(by, pug + 1, "blue")]);
    }
    game.tell(Command::Ask(Query::Table));
    game.heard.iter().map(|heard| heard.text.clone()).collect()
}

#[test]
fn places_are_named_alike_with_and_without_a_resume_even_if_the_camera_has_moved() {
    let mut unbroken = Match::new(tongues());
    first_half(&mut unbroken);
    let expected = second_half(&mut unbroken, Affine2::IDENTITY, 20);
    assert!(expected.concat().contains("Near row, right. Near row, far right."), "{expected:?}");

    let nudged = Affine2::from_translation(Vec2::new(14.0, -9.0));
    let set_up_anew = Affine2::from_scale_angle_translation(Vec2::splat(1.5), 0.4, Vec2::new(40.0, 10.0));
    for camera in [Affine2::IDENTITY, nudged, set_up_anew] {
        let journal = tempfile::NamedTempFile::new().unwrap();
        let past = first_half(&mut open(journal.path()));
        let mut resumed = open(journal.path());
        assert_eq!(second_half(&mut resumed, camera, 1), expected, "{camera}");
        assert!(resumed.session.board().calls.iter().map(|past| &past.text).take(past.len()).eq(&past));
    }
}
