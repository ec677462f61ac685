//! What a reload must not lose.

use super::*;

#[test]
fn a_pause_and_a_practice_round_outlast_a_reload() {
    let mut phone = Phone::new();
    phone.tap(&["Play Dog Rush", "Keep score without a camera", "Learn to play"]);
    let mut phone = phone.reload();
    phone.tap(&["End the practice", "red", "Player 1", "red", "Pause"]);
    let mut phone = phone.reload();
    phone.sees("The game is paused.");
    phone.tap(&["Go on"]);
    phone.reload().tap(&["Pause"]);
}

#[test]
fn the_last_releases_bookmark_still_leads_back_to_its_match() {
    let mut phone = Phone::new();
    phone.tap(&["Play Dog Rush", "Keep score without a camera", "Start!", "red", "Player 1", "red"]);
    let mark: serde_json::Value = serde_json::from_slice(&fs::read(phone.bookmark()).unwrap()).unwrap();
    let old = serde_json::json!({ "journal": mark["journal"], "camera": false, "since_unix_s": mark["since_unix_s"] });
    fs::write(phone.bookmark(), old.to_string()).unwrap();
    phone.reload().sees("Player 1 has 2 bones.");
}
