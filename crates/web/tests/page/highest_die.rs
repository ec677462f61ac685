//! The example's game on the page, which has been told of it only by one more entry in the list of games.

use ::highest_die::HighestDie;
use ::highest_die::table::Throws;
use screens::FromGame;

use super::*;

#[test]
fn it_is_set_up_played_corrected_and_found_in_the_history() {
    let games = [games::all(), vec![GameEntry::of::<HighestDie>()]].concat();
    let (mut phone, mut film) =
        (Phone::open(games, tempfile::tempdir().unwrap()), Throws::film(1, engine::demo_children().1));
    phone.tap(&["Play Highest Die"]);
    phone.page.see(base::source::Frame { t: 0.0, image: Arc::new(image::RgbImage::new(480, 270)) });
    phone.look();
    phone.tap(&["Use this camera"]);
    phone.fill("Name of player 2", "Ben");
    phone.tap(&["Start!"]);
    let second = film.script.pips[1];
    phone.film(&mut film, &format!("Ben rolled {second}."));
    phone.tap(&["Fix a call", "Call 1: The die showed 1", "Fix a call", "Call 2: The die showed 6"]);
    phone.sees("Ben has 1 point.");
    phone.film(&mut film, "wins the game!");

    let mut phone = phone.restart();
    phone.tap(&["History"]);
    phone.fill("Show the rounds of match 1", "true");
    phone.sees("Highest Die");
    phone.sees("Ben rolled 6. Right! (0–1)");
}
