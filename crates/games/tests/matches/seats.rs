//! Who sits where: the roll call, and seats that change during a match.

use dog_rush::judge::Choice;
use dog_rush::observation::Watch;
use engine::journal::Keeping;
use rules::Dog::Red;
use vision::arms::DetectedHand;

use super::*;

fn unseated() -> Options<DogRush> {
    Options { asks_seats: true, ..all_red() }
}

/// Hands from these seats, which go `swing` pixels from side to side.
pub fn reach(game: &mut Match<DogRush>, hours: &[u8], swing: f32) -> Vec<Value> {
    for side in [1.0, -1.0].repeat(3) {
        let hand = |&hour: &u8| {
            let outwards = seat(hour).direction();
            let fingertips = Vec2::new(80.0, 60.0) + 30.0 * outwards + side * swing * outwards.perp();
            let shoulder = 1.3 * outwards;
            DetectedHand {
                fingertips,
                to_shoulder: outwards,
                shoulder,
                bearing: outwards,
                strength: 0.9,
                ..DetectedHand::default()
            }
        };
        game.stage().arms = hours.iter().map(hand).collect();
        game.step();
    }
    game.stage().arms.clear();
    game.listen()
}

pub fn wave(game: &mut Match<DogRush>, hour: u8) -> Vec<Value> {
    reach(game, &[hour], 8.0)
}

fn hours(game: &Match<DogRush>) -> Vec<u8> {
    game.session.board().players.iter().map(|player| player.seat.hour()).collect()
}

fn sit(player: usize, hour: u8) -> Command<DogRush> {
    Command::Sit { player, seat: Some(seat(hour)) }
}

#[test]
fn default_seats_go_clockwise() {
    let hours = |count| Vec::from_iter(Seat::clockwise(count).map(Seat::hour));
    assert_eq!([2, 3, 4, 6].map(hours), [vec![6, 12], vec![6, 10, 2], vec![6, 9, 12, 3], vec![6, 8, 10, 12, 2, 4]]);
}

#[test]
fn the_match_starts_when_each_has_waved_alone_from_a_seat_of_their_own() {
    let mut game = Match::new(unseated());
    assert_eq!(game.session.board().captions.last().unwrap().text, "Ana, wave!");
    // A hand over the table is no wave, and no reason to call a dog.
    assert!(reach(&mut game, &[3], 0.0).is_empty() && game.see([OfLeads::LeadsHeld]).is_empty());
    assert!(reach(&mut game, &[3, 9], 8.0).is_empty() && game.wait(3.0).is_empty());
    assert_eq!(kinds(&wave(&mut game, 9)), ["seat", "wave"]);
    assert!(wave(&mut game, 9).is_empty());
    wave(&mut game, 12);
    assert_eq!(kinds(&wave(&mut game, 3)), ["seat", "start"]);
    assert_eq!(game.stage().watched.last(), Some(&Watch::Seats([9, 12, 3].map(seat).to_vec())));
    game.see(round(9, Red));
    assert_eq!((hours(&game), game.scores()), (vec![9, 12, 3], vec![2, 1, 1]));
    assert_eq!(kinds(&game.tell(Command::Rematch)), ["wave"]);
}

#[test]
fn nothing_waits_for_ever_for_a_wave() {
    assert_eq!(kinds(&Match::new(unseated()).wait(32.0)), ["say", "wave", "say", "wave", "say", "start"]);
    assert_eq!(kinds(&Match::new(unseated()).see([LANDED])), ["start", "call"]);
    assert_eq!(kinds(&Match::new(unseated()).tell(Command::Play(pull_deed(0, Red)))), ["start", "pull"]);
    let mut without_a_camera = Session::start(unseated(), None).unwrap();
    assert_eq!(without_a_camera.take_announcements()[0].json["event"], "start");
    assert!(without_a_camera.command(Command::Sit { player: 0, seat: None }).is_err());
}

#[test]
fn a_guessed_seat_is_never_watched_and_an_answer_teaches_the_real_one() {
    let mut game = Match::new(unseated());
    let Some(Watch::Seats(watched)) = game.stage().watched.last().cloned() else { panic!() };
    assert!([ANA, BEN, CAL].iter().all(|&guess| !watched.contains(&seat(guess))));
    game.see([LANDED]);
    reach(&mut game, &[3], 0.0);
    assert_eq!(kinds(&game.see([pulled([pull(3, Red, 1.0)])])), ["say", "ask"]);
    assert_eq!(kinds(&game.answer(Choice::Player(1))), ["pull", "seat"]);
    game.see(round(3, Red));
    assert_eq!(game.scores(), [1, 3, 1]);
}

#[test]
fn a_changed_seat_outlasts_undo_and_resuming() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let options = || Options { keeping: Keeping::File(file.path().into()), ..all_red() };
    let mut game = Match::new(options());
    game.see(round(ANA, Red));
    assert_eq!(kinds(&game.tell(sit(0, BEN))), ["seat", "seat"]);
    game.tell(sit(2, 2));
    game.tell(Command::Undo);
    game.see(round(ANA, Red));
    assert_eq!((hours(&game), game.scores()), (vec![BEN, ANA, 2], vec![1, 2, 1]));
    assert!(game.session.command(sit(3, 4)).is_err());
    drop(game);
    assert_eq!(hours(&Match::new(options())), [BEN, ANA, 2]);

    let mut reseated = options();
    reseated.setup.players[2].seat = seat(3);
    let game = Match::new(reseated);
    assert_eq!((hours(&game), game.scores()), (vec![ANA, BEN, 3], vec![1, 2, 1]));
    drop(game);
    assert_eq!(Match::new(Options { asks_seats: true, ..options() }).last_words(), "Ana, wave!");
}

#[test]
fn a_child_who_waves_from_anothers_seat_has_that_one_asked_too() {
    let mut game = Match::new(all_red());
    assert_eq!(kinds(&game.tell(Command::Sit { player: 0, seat: None })), ["wave"]);
    assert_eq!(wave(&mut game, BEN).last().unwrap()["text"], "Ben, wave!");
    wave(&mut game, 3);
    assert_eq!(hours(&game), [BEN, 3, CAL]);
}

#[test]
fn a_seat_that_was_left_goes_to_whoever_moves_there() {
    let mut game = Match::new(all_red());
    game.tell(Command::Leave(2));
    game.tell(sit(0, CAL));
    game.see(round(CAL, Red));
    assert_eq!(game.scores()[0], 2);
    game.tell(Command::Undo);
    game.tell(Command::Undo);
    assert_eq!(hours(&game), [CAL, BEN, ANA]);
}

#[test]
fn seats_that_are_learnt_before_practice_hold_after_it() {
    let mut game = Match::new(Options { practice: true, ..unseated() });
    wave(&mut game, 9);
    wave(&mut game, 12);
    assert_eq!(kinds(&wave(&mut game, 3)), ["seat", "practice", "practice"]);
    game.tell(Command::Practise(false));
    assert_eq!((hours(&game), game.session.board().practice), (vec![9, 12, 3], false));
}

#[test]
fn the_camera_may_be_turned_until_the_first_player_has_waved() {
    let mut game = Match::new(unseated());
    assert!(!game.session.has_its_bearings());
    wave(&mut game, 9);
    assert!(game.session.has_its_bearings() && game.session.board().waving.is_some());
    assert!(Match::new(all_red()).session.has_its_bearings(), "seats that are given are tied to the picture");
}
