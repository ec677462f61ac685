//! Takes that the camera did not see, worked out from where the pugs end up.

use super::*;

fn moved(pug: u32, from: Zone, to: Zone) -> OfPugs {
    OfPugs::PutDown { pug: PugId(pug), from, to, moved_spot: from != to }
}

/// Ana holds pug 0, and Ben has rolled red and blue.
fn bens_turn_with_stealing() -> Match<TonguesOut> {
    let mut game = Match::new(with_stealing(true));
    game.see([roll(ANA, "red", "blue"), squeeze(ANA, 0, "red"), kept(ANA, 0), squeeze(ANA, 1, "pink"), put_back(1)]);
    game.see([roll(BEN, "red", "blue")]);
    game
}

#[test]
fn an_unseen_steal_is_scored_whenever_its_pug_turns_up() {
    let stolen = moved(0, Zone::Parklet(seat(ANA)), Zone::Parklet(seat(BEN)));
    // A second red pug is no match and goes back; a blue one is kept.
    for (tongue, put_down, scores) in [("red", put_back(2), [0, 1, 0]), ("blue", kept(BEN, 2), [0, 2, 0])] {
        for place in 0..4 {
            let mut seen = vec![squeeze(BEN, 2, tongue), put_down.clone(), roll(CAL, "pink", "pink")];
            seen.insert(place, stolen.clone());
            let mut game = bens_turn_with_stealing();
            game.see(seen);
            assert_eq!(game.scores(), scores, "{tongue}, with the steal seen at {place}");
        }
    }
}

#[test]
fn a_pug_held_up_with_no_tongue_seen_is_asked_for_again_but_only_in_turn() {
    let handled = |by| OfPugs::Handled { pug: PugId(2), from: Zone::Middle, by: arm(by) };
    let mut game = bens_turn_with_stealing();
    assert!(game.see([handled(CAL)]).is_empty());
    assert_eq!(kinds(&game.see([handled(BEN)])), ["ask"]);
    game.see([squeeze(BEN, 2, "blue")]);
    assert_eq!(game.scores(), [1, 1, 0]);
}
