//! A question that is open when the program stops.

use engine::journal::Keeping;
use rules::Dog::{Blue, Red};

use super::*;

/// Plays until there is a question, and starts the match again from its journal and that question alone.
fn stopped_at<G: Game>(options: impl Fn() -> Options<G>, seen: Vec<G::Observation>) -> (Match<G>, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let kept = || Options { keeping: Keeping::File(folder.path().join("match.jsonl")), ..options() };
    let mut game = Match::new(kept());
    game.see(seen);
    let before = game.session.board();
    drop(game);
    let question = serde_json::from_str(&serde_json::to_string(&before.suspended).unwrap()).unwrap();
    let game = Match::new(Options { question, ..kept() });
    let [before, after] =
        [before, game.session.board()].map(|board| board.question.map(|it| (it.text, it.options)).unwrap());
    assert_eq!(before, after);
    (game, folder)
}

#[test]
fn a_dead_heat_is_asked_again_and_scored() {
    let (mut game, _folder) = stopped_at(all_red, vec![LANDED, pulled([pull(ANA, Blue, 1.0), pull(BEN, Red, 1.01)])]);
    game.answer(dog_rush::judge::Choice::Player(1));
    assert_eq!(game.scores(), [1, 2, 1]);
}

#[test]
fn an_unsure_tongue_is_asked_again_and_settled_by_an_answer_or_a_second_look() {
    let seen = || vec![roll(ANA, "red", "blue"), squeeze(ANA, 3, "red/pink")];
    let (mut game, _folder) = stopped_at(tongues, seen());
    game.answer(tongues_out::judge::Choice::Color(Color::new("red")));
    // The new tracker has given its number to another pug.
    game.see([squeeze(ANA, 3, "blue")]);
    assert_eq!(game.scores(), [2, 0, 0]);

    let (mut game, _folder) = stopped_at(tongues, seen());
    game.see([squeeze(ANA, 7, "red")]);
    assert_eq!((game.scores(), game.session.board().standing.attempts.len()), (vec![1, 0, 0], 1));
}

#[test]
fn a_question_from_before_a_later_call_is_not_asked() {
    let mut game = Match::new(all_red());
    game.see([LANDED, pulled([pull(ANA, Blue, 1.0), pull(BEN, Red, 1.01)])]);
    let question = game.session.board().suspended;
    assert!(question.is_some() && Match::new(Options { question, ..all_red() }).session.board().question.is_none());
}

#[test]
fn undo_takes_back_a_players_call_but_passes_over_the_referees() {
    let mut game = Match::new(all_red());
    game.see(round(ANA, Red));
    game.tell(Command::CallGoal(Blue));
    game.tell(Command::Undo);
    assert_eq!((game.scores(), game.session.board().called), (vec![2, 1, 1], None));
    game.see([LANDED]);
    game.tell(Command::Undo);
    assert_eq!((game.scores(), game.session.board().called), (vec![1, 1, 1], Some(Red)));
}
