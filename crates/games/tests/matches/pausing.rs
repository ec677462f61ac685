//! What the board still shows when the referee stops looking.

use engine::tracking::Mark;

use super::*;

fn during_a_squeeze() -> Match<TonguesOut> {
    let mut game = Match::new(tongues());
    game.stage().view.tongues = vec![(Color::new("green"), Vec2::ONE)];
    game.see([roll(ANA, "red", "blue"), squeeze(ANA, 1, "green")]);
    assert_eq!(game.session.board().marks, [Mark::Named(Color::new("green"), Vec2::ONE)]);
    game
}

fn shows_the_tongue(game: &Match<TonguesOut>) -> bool {
    let board = game.session.board();
    board.frame.is_some() || !board.marks.is_empty()
}

#[test]
fn a_pause_or_a_lost_camera_leaves_no_tongue_on_the_board() {
    let mut game = during_a_squeeze();
    for paused in [true, false] {
        game.tell(Command::Pause(paused));
        assert!(!shows_the_tongue(&game));
        assert!(!serde_json::to_string(&game.session.board()).unwrap().contains("green"));
    }
    game.step();
    assert!(shows_the_tongue(&game), "it is still out");
    game.session.interrupt(unplugged());
    assert!(!shows_the_tongue(&game));
}
