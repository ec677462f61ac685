//! What a session saves, played as a user would play it.

use base::source::Delivery;
use dog_rush::observation::{LeadPath, Observation};
use engine::narrator::News;
use household::history::History;
use pugeye::native::source;
use rules::Dog::{Blue, Red};

use super::*;

/// Blue is pulled at 6 s, and red 150 ms later. The red lead runs along y = 30 and the blue along y = 90.
fn photo_finish(options: Options<DogRush>) -> Match<DogRush> {
    let mut game = Match::new(options);
    game.wait(4.75);
    game.see([LANDED]);
    game.wait(1.25);
    let lead = |dog, y| LeadPath { dog, path: vec![Vec2::new(10.0, y), Vec2::new(150.0, y)] };
    let pulls = vec![pull(BEN, Blue, 6.0), pull(ANA, Red, 6.15)];
    game.see([Observation::Pulled(Pulls { pulls, leads: vec![lead(Red, 30.0), lead(Blue, 90.0)] })]);
    game
}

fn times_in(clip: &std::path::Path) -> Vec<f64> {
    let mut clip = source::open(clip.to_str().unwrap()).unwrap();
    let frames =
        std::iter::from_fn(|| if let Delivery::Frame(frame) = clip.read().unwrap() { Some(frame) } else { None });
    frames
        .inspect(|frame| assert!(frame.image.pixels().any(|pixel| pixel[2] > 180 && pixel[0] < 80)))
        .map(|frame| frame.t)
        .collect()
}

#[test]
fn evidence_is_a_picture_with_the_leads_drawn_and_a_clip_that_plays() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = photo_finish(Options { evidence: Some(folder.path().into()), ..all_red() });
    let finish = game.session.board().photo_finish.unwrap();
    assert_eq!(
        (finish.seen.pulls[0].gap_ms(&finish.seen.pulls[1]).map(f64::round), finish.before_the_move().unwrap().t),
        (Some(150.0), 5.75)
    );

    let picture = image::open(folder.path().join("round-01.jpg")).unwrap().into_rgb8();
    assert!(picture[(15, 30)][1] > 180 && picture[(15, 90)][0] > 180 && picture[(15, 60)][2] > 180);
    assert_eq!(times_in(&folder.path().join("round-01.avi")), [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5]);
    game.see([LANDED]);
    assert!(game.session.board().photo_finish.is_none());
}

#[test]
fn a_clip_keeps_its_timing_across_dropped_frames() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Match::new(Options { evidence: Some(folder.path().into()), ..all_red() });
    game.see([Observation::LeadsHeld, LANDED, Observation::PullInDoubt { by: vision::Reading::Absent }]);
    game.t += 2.0 * FRAME_S;
    game.see([pulled([pull(ANA, Red, 1.0)])]);
    assert_eq!(times_in(&folder.path().join("round-01.avi")), [0.0, 0.25, 0.5, 1.25]);
}

#[test]
fn no_picture_is_held_unless_asked_for_and_then_only_the_last_seconds() {
    assert!(photo_finish(all_red()).session.board().photo_finish.unwrap().stills.is_empty());
    assert!(photo_finish(all_red()).session.report_wrong(0, None).is_err());
    let mut game = photo_finish(Options { replay: true, ..all_red() });
    game.wait(60.0);
    assert!(game.session.report_wrong(0, None).is_err());
}

/// The file of "That call was wrong" for the first call, unpacked.
fn reported<G: Game>(game: &Match<G>, correction: G::Deed) -> tempfile::TempDir {
    let report = game.session.report_wrong(0, Some(correction)).unwrap().blank().unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in base::archive::unpack(&report.contents, "report.json").unwrap().unwrap() {
        base::disk::write(&folder.path().join(name), &contents).unwrap();
    }
    folder
}

/// With its `report.json`.
fn wrong_call() -> (tempfile::TempDir, Value) {
    let folder = reported(&photo_finish(Options { replay: true, ..all_red() }), pull_deed(0, Red));
    let report = serde_json::from_slice(&fs::read(folder.path().join("report.json")).unwrap()).unwrap();
    (folder, report)
}

#[test]
fn a_reported_clip_stops_short_of_a_camera_that_was_moved() {
    let mut game = photo_finish(Options { replay: true, ..all_red() });
    game.wait(2.25);
    game.see([Observation::Obstructed(Some(engine::tracking::Obstruction::Moved))]);
    assert_eq!(times_in(&reported(&game, pull_deed(0, Red)).path().join("clip.avi")).last(), Some(&6.0));
}

#[test]
fn a_wrong_call_is_saved_from_before_the_drop_and_without_names() {
    let (folder, report) = wrong_call();
    assert_eq!([&report["call"]["deed"]["dog"], &report["correction"]["dog"]], ["blue", "red"]);
    assert!(report["clip_starts_at"] == 1.0 && !report.to_string().contains("Ben"));
    assert_eq!(times_in(&folder.path().join("clip.avi")).last(), Some(&5.5));
    dog_rush::Profile::open(Some(&folder.path().join("profile.toml"))).unwrap();
}

#[test]
fn a_reported_roll_is_saved_with_the_frame_in_which_the_dice_lay() {
    let mut game = Match::new(Options { replay: true, ..tongues() });
    game.stage().view.unsure_dice = vec![Vec2::splat(5.0)];
    game.wait(1.0);
    game.stage().next = vec![roll(ANA, "red", "blue")];
    game.session.step(&Frame { t: 1.1, image: Arc::new(RgbImage::from_pixel(160, 120, Rgb([250; 3]))) }).unwrap();
    game.see([squeeze(ANA, 1, "pink"), roll(BEN, "pink", "pink")]);
    let folder = reported(&game, tongues_out::Deed::Roll { player: 0, dice: ["red", "green"].map(Color::new) });
    let table = folder.path().join("tongues-out/table");
    let labels: Value = serde_json::from_slice(&fs::read(table.join("photos.json")).unwrap()).unwrap();
    assert_eq!(labels, serde_json::json!({"01.jpg": {"dice": ["green", "red"], "tongues": [], "confirmed": "dice"}}));
    assert!(image::open(table.join("01.jpg")).unwrap().into_rgb8()[(5, 5)][0] > 240);
}
