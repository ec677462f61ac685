//! Whole evenings, from the first start to the winner.

use vision::calibration::advice::Advice;

use super::*;

/// Leaves the wizard at what was learnt of the pieces.
fn set_up_camera(family: &mut Family, game: &str) {
    family.click(&format!("Play {game}"));
    family.props.stage().advice = vec![Advice::TooDark];
    family.clicks(&["Use Kitchen", "Aim"]);
    family.see("It's too dark");
    family.while_time_passes(|family| family.props.stage().said.iter().any(|said| said.contains("It's too dark")));
    family.props.stage().advice.clear();
    family.while_time_passes(|family| family.shows("That's a good picture!"));
    family.click("Pieces");
    family.click("The table is clear");
    family.lay_out(150..170);
    family.click("The pieces are out");
    family.hear("I found 6");
}

fn seat_players_and_start(family: &mut Family) {
    for (number, name) in [(1, "Ana"), (2, "Ben")] {
        family.type_in(&format!("Name of player {number}"), name);
    }
    family.props.stage().arms = Some(Vec::new());
    family.click("Start!");
    family.wave_when_asked("Ana", 3);
    family.wave_when_asked("Ben", 9);
    family.hear("Let's play!");
}

#[test]
fn dog_rush_from_the_first_start_to_the_winner_and_the_next_evening() {
    let mut family = Family::first_start();
    set_up_camera(&mut family, "Dog Rush");
    family.click("red");
    family.tap("The picture: the arrows move a cross, and Enter points");
    family.see("Now I know your red.");
    assert_eq!(family.taught_rgb::<DogRush>("red"), Some(props::TOY_RGB));
    family.click("Next");
    seat_players_and_start(&mut family);

    family.click("red");
    family.see("Find the red dog!");
    family.round(&[(3, Dog::Red, 0.0), (9, Dog::Blue, 0.01)]);
    family.see("Too close to call.");
    family.click("Ana");
    family.see("Ana has 2 bones.");

    family.click("red");
    family.see("Find the red dog!");
    family.round(&[(9, Dog::Red, 0.0), (3, Dog::Blue, 0.25)]);
    family.see("The photo finish");
    family.click("Slow replay");
    family.see("The second pull came 250 ms later.");
    family.click("Step forward");
    family.click("Close");
    family.click("Fix a call");
    family.click("Call 2: It was Ana");
    family.see("Ana has 3 bones.");
    family.click("Undo");
    family.see("Ben has 2 bones.");
    family.click("Redo");
    family.see("Ana has 3 bones.");

    family.click("Menu");
    family.click("Home");
    family.click("Resume the match");
    family.wave_when_asked("Ana", 3);
    family.wave_when_asked("Ben", 9);
    family.hear("Let's go on with our game.");
    family.click("blue");
    family.see("Find the blue dog!");
    family.round(&[(3, Dog::Blue, 0.0)]);
    family.hear("Ana wins the game!");
    family.click("Play again");
    family.see("Ana has 1 bone.");

    let mut family = family.restart();
    family.click("Play Dog Rush");
    family.see("Ben has 1 bone.");
    assert_eq!(family.history().matches[0].winner.as_deref(), Some("Ana"));
}

#[test]
fn tongues_out_from_the_first_start_to_the_winner() {
    let mut family = Family::first_start();
    set_up_camera(&mut family, "Tongues Out!");
    family.type_in("Another colour's name", "Teal");
    family.click("Add");
    family.click("The dice show teal");
    family.see("Now I know your teal.");
    family.click("orange");
    family.click("My box has no orange");
    let taught = ["teal", "orange"].map(|color| family.taught_rgb::<TonguesOut>(color));
    assert_eq!(taught, [Some([0, 255, 255]), None]);
    family.click("Players");
    seat_players_and_start(&mut family);

    family.happens([roll(3, ["red", "teal"]), squeeze(3, 1, &["pink", "red"])]);
    family.see("show me again!");
    family.click("red");
    family.see("Ana has 1 pug.");
    family.happens([squeeze(3, 2, &["green"])]);
    family.see("Ana found green.");
    family.while_time_passes(|family| !family.shows("green"));
    family.click("Fix a call");
    family.click("Call 3: The tongue was teal");
    family.see("Ana has 2 pugs.");
    family.click("Undo");
    family.see("Ana has 1 pug.");
    family.click("Redo");
    family.see("Ana has 2 pugs.");
    for pug in [3, 5] {
        family.happens([roll(3, ["blue", "pink"]), squeeze(3, pug, &["blue"]), squeeze(3, pug + 1, &["pink"])]);
    }
    family.hear("Ana wins the game!");
    family.see("Play again");
}

#[test]
fn with_no_camera_it_offers_the_demo_and_keeps_the_score() {
    let props = Props::default();
    props.stage().unplugged = true;
    let mut family = Family::open(Arc::new(tempfile::tempdir().unwrap()), props, LAPTOP, 1.0);
    family.see("I found no webcam.");
    family.click("Watch the demo: Dog Rush");
    family.hear("Let's play!");
    (0..3).for_each(|_| family.round(&[(12, Dog::Red, 0.0)]));
    family.see("Ben wins the game!");
    assert!(family.history().matches.is_empty());

    family.click("Menu");
    family.click("Home");
    family.click("Play Tongues Out!");
    family.click("Keep score without a camera");
    family.click("Start!");
    family.click("Menu");
    family.type_in("New player", "Zoé");
    family.click("Join the match");
    family.see("Zoé has no pugs.");
    family.click("Menu");
    family.click("Player 2 leaves");
    family.hear("Player 2 leaves the game.");
    for _ in 0..3 {
        for (question, color) in
            [("first die", "red"), ("other die", "blue"), ("squeeze 2", "red"), ("one more pug", "blue")]
        {
            family.see(question);
            family.click(color);
        }
    }
    family.see("Player 1 wins the game!");
}

#[test]
fn a_demo_that_ends_with_no_winner_says_so_and_offers_another() {
    let mut family = Family::first_start();
    family.props.stage().ended = true;
    family.click("Watch the demo: Tongues Out!");
    family.see("The video ended");
    family.props.stage().ended = false;
    family.click("Play again");
    family.see("What the camera sees");
}

#[test]
fn a_camera_that_has_gone_does_not_stop_the_game() {
    let mut family = Family::with_settings(SETTINGS);
    family.props.stage().unplugged = true;
    family.click("Play Dog Rush");
    family.see("Cannot open Kitchen: plug it in.");
    family.click("Keep score without a camera");
    family.see("Ben has 2 bones.");
    family.click("You pick");
    family.click("Drop again");
    family.see("That round doesn't count.");
    family.click("Fix a call");
    family.click("Call 1: Something else");
    ["pink", "Ben", "pink"].into_iter().for_each(|answer| family.click(answer));
    family.see("Ben has 3 bones.");
}

#[test]
fn a_mirrored_camera_is_found_by_two_waves() {
    for (second_wave, verdict, mirrored) in [(3, "the right way round", false), (9, "I have flipped it", true)] {
        let mut family = Family::with_settings(SETTINGS);
        ["Set up: Dog Rush", "Aim", "Is it mirrored?"].into_iter().for_each(|name| family.click(name));
        family.wave(6, "on your right");
        family.wave(second_wave, verdict);
        assert_eq!(family.settings().camera.unwrap().mirrored, mirrored);
    }
}

#[test]
fn checking_a_box_counts_what_was_right_wrong_and_missed() {
    let mut family = Family::with_settings(SETTINGS);
    family.click("Check my box: Tongues Out!");
    family.click("I did, and you missed it");
    for truth in ["pink"].into_iter().chain(["red"; 8]) {
        family.happens([squeeze(6, 1, &["red"])]);
        family.click(truth);
    }
    family.see("I was right in 8 of 10. Sure but wrong: 1. Missed: 1.");
    assert_eq!(fs::read_dir(family.folders.box_checks()).unwrap().count(), 1);
}

#[test]
fn a_clip_is_found_among_the_folders_or_by_its_path() {
    let mut family = Family::first_start();
    let phone = family.folders.personal[0].join("Phone");
    fs::create_dir(&phone).unwrap();
    ["round.mp4", "notes.txt", ".hidden.jpg"].iter().for_each(|name| fs::write(phone.join(name), "").unwrap());
    family.clicks(&["Judge a photo or a clip", "Folder Phone"]);
    family.hear("Phone: one thing to open.");
    family.click("round.mp4");
    family.see("I followed 2 leads.");

    family.clicks(&["Close", "Judge a photo or a clip"]);
    family.type_in("Path", "/Phone/notes.txt");
    family.press(Key::Enter);
    family.see("It is no photo or clip.");
}

#[test]
fn the_cameras_picture_is_judged_with_no_file_and_can_be_magnified() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Judge a photo or a clip", "Use the camera", "Judge this picture"]);
    family.hear("The red dog has ball 2 from the left");
    assert!(family.control("1: blue?").is_some());
    family.clicks(&["2: red", "Zoom, ×2: more"]);
    family.see("Zoom, ×3: more");
    assert!(family.control("2: red").is_some() && family.control("1: blue?").is_none());
}

#[test]
fn a_dropped_file_is_verified_or_refused() {
    let mut family = Family::first_start();
    family.drop_file("round.mp4");
    family.hear("not sure of these: blue. The first pull was on the red dog. The hand came from 3 o'clock");
    family.see("200 ms");
    family.see("If this clip is in slow motion, I could miss a tie.");
    family.drop_file("notes.txt");
    family.see("It is no photo or clip.");
}

#[test]
fn a_paused_match_reads_no_frame_and_still_answers() {
    let mut family = Family::with_settings(SETTINGS);
    family.clicks(&["Play Dog Rush", "red"]);
    family.round(&[(6, Dog::Red, 0.0)]);
    family.hear("Right dog");
    family.click("Pause");
    family.hear("The game is paused");
    // The camera's clock moves on with each frame that is read.
    let paused_at = family.props.stage().t;
    family.press(Key::Y);
    family.hear("nothing to");
    family.press(Key::S);
    family.hear("Ana has 2 bones");
    assert_eq!(family.props.stage().t, paused_at);
}
