//! The example's game in the window, which has been told of it only by one more entry in the list of games.

use ::highest_die::HighestDie;
use ::highest_die::table::Throws;
use base::source::{Delivery, Source};
use screens::{FromGame, GameEntry};

use super::seeing::Studio;
use super::*;

#[test]
fn it_is_set_up_played_corrected_and_found_in_the_history() {
    let film = || Throws::film(1, engine::demo_children().1);
    let mut still = film();
    let Some(Ok(Delivery::Frame(landed))) = (0..10).map(|_| still.read()).last() else { panic!("no frame") };
    let studio = Studio::showing(&image::RgbImage::new(480, 270));
    studio.voice.stage().more_games = vec![GameEntry::of::<HighestDie>()];
    let mut family = studio.family(Arc::new(tempfile::tempdir().unwrap()));
    family.clicks(&["Play Highest Die", "Use Kitchen", "Pieces", "The table is clear"]);
    studio.show(&landed.image);
    studio.settle(&mut family);
    family.click("The pieces are out");
    family.hear("I found the die.");
    assert!(family.profile::<HighestDie>().pieces.is_some());

    studio.show(&image::RgbImage::new(480, 270));
    studio.load(film());
    family.clicks(&["Next", "Start!"]);
    family.hear("Let's play!");
    studio.play_until(2.7);
    let truth = film().script.pips;
    family.hear(&format!("Player 2 rolled {}.", truth[1]));
    for fix in ["Call 1: The die showed 1", "Call 2: The die showed 6"] {
        family.clicks(&["Fix a call", fix]);
    }
    family.see("Player 2 has 1 point.");

    let mut family = studio.family({
        family.clicks(&["Menu", "Home"]);
        family.home.clone()
    });
    family.clicks(&["History", "Show the rounds of match 1"]);
    family.see("Highest Die");
    family.see("Player 2 rolled 6. Right! (0–1)");
}
