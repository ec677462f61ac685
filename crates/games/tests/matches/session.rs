//! The players' commands, the photo finish, and the session's own thread.

use dog_rush::observation::{Observation, Watch};
use engine::journal::Keeping;
use engine::narrator::{News, Query};
use engine::tracking::Obstruction;
use household::history::History;
use rules::Dog::{Blue, Red};

use super::*;

#[test]
fn with_no_camera_it_keeps_score_to_a_win_and_a_rematch() {
    let folder = tempfile::tempdir().unwrap();
    let setup = Setup { variant: Variant { head_starts: vec![(2, 3)], ..Variant::default() }, ..setup::<DogRush>() };
    let options = Options { keeping: Keeping::Folder(folder.path().into()), ..Options::new(setup) };
    let mut session = Session::start(options, None).unwrap();
    assert!(session.command(Command::Join("Dev@9".parse().unwrap())).is_err());
    let join = Command::Join("Dev@6".parse().unwrap());
    for command in
        [Command::Leave(0), join, Command::CallAnyGoal, Command::Play(pull_deed(2, Red)), Command::Undo, Command::Redo]
    {
        session.command(command).unwrap();
    }
    assert_eq!(session.take_announcements().iter().filter(|heard| heard.news == News::Won(2)).count(), 2);

    session.command(Command::Rematch).unwrap();
    let players: Vec<_> = session.board().players.into_iter().map(|player| (player.name, player.score)).collect();
    assert_eq!(players, [("Ben".into(), 1), ("Cal".into(), 3), ("Dev".into(), 1)]);
    session.command(Command::Play(pull_deed(0, Red))).unwrap();
    assert_eq!(History::read(folder.path(), &games::listed()).unwrap().matches.len(), 2);
}

#[test]
fn a_late_player_is_watched_for_and_an_undo_keeps_the_round_under_way() {
    let mut game = Match::new(all_red());
    game.tell(Command::Join("Dev@3".parse().unwrap()));
    assert_eq!(game.stage().watched.last(), Some(&Watch::Seats([ANA, BEN, CAL, 3].map(seat).to_vec())));
    game.see(round(ANA, Blue).into_iter().chain([LANDED]));
    game.tell(Command::Undo);
    game.see([pulled([pull(3, Red, 2.0)])]);
    assert_eq!(game.scores(), [1, 1, 1, 2]);
    let said = game.last_words().to_owned();
    assert_eq!(game.tell(Command::Ask(Query::Repeat))[0]["text"], said);
}

#[test]
fn only_a_correction_of_the_last_tongue_teaches_the_tracker() {
    let mut game = Match::new(tongues());
    game.see([roll(ANA, "red", "blue"), squeeze(ANA, 1, "pink"), squeeze(ANA, 2, "green")]);
    game.stage().watched.clear();
    for (call, name) in [(1, "red"), (2, "blue")] {
        let deed = Some(tongues_out::Deed::Reveal { color: Color::new(name), owner: None, pug: None });
        game.tell(Command::Correct { call, deed });
    }
    assert_eq!(game.stage().watched, [tongues_out::observation::Watch::TongueWas(Color::new("blue"))]);
    assert_eq!((game.scores(), game.session.board().turn), (vec![2, 0, 0], 0));
}

#[test]
fn trouble_with_the_picture_is_said_once_and_shown_until_it_ends() {
    let mut game = Match::new(all_red());
    (0..3).for_each(|_| game.session.interrupt(unplugged()));
    assert!(game.session.board().interruption.unwrap().contains("plug it in"));
    assert_eq!(kinds(&game.wait(1.0)), ["interrupted", "restored"]);
    game.see([Observation::Obstructed(Some(Obstruction::Covered))]);
    assert!(game.wait(1.0).is_empty() && game.session.board().interruption.is_some());
    assert_eq!(kinds(&game.see([Observation::Obstructed(None)])), ["restored"]);
}
