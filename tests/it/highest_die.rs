//! The example's game, which the engine has never heard of, refereed from simulated frames.

use std::sync::Arc;

use base::language::Language;
use base::source::{Delivery, Source};
use engine::Game;
use engine::journal::Keeping;
use engine::judge::Judging;
use engine::narrator::{Detail, Narration};
use engine::session::{Announcement, Command, Options, Session};
use engine::tracking::Mark;
use highest_die::HighestDie;
use highest_die::table::Throws;
use imageproc::drawing::draw_filled_circle_mut;
use serde_json::json;

fn start(seed: u64, keeping: Keeping, language: Language) -> (Session<HighestDie>, Box<dyn Source>) {
    let (options, camera) = Options::for_demo(HighestDie::demo(seed).unwrap(), seed);
    let narration = Narration { language, detail: Detail::Full, listener: 0 };
    let tracker = HighestDie::tracker(&options.profile).unwrap();
    (Session::start(Options { keeping, narration, ..options }, Some(tracker)).unwrap(), camera)
}

fn play_to_the_end(session: &mut Session<HighestDie>, camera: &mut dyn Source) -> Vec<Announcement<HighestDie>> {
    while session.winner().is_none() && !session.has_ended() {
        session.receive(camera.read().unwrap()).unwrap();
    }
    session.take_announcements()
}

fn true_pips(seed: u64) -> Vec<u8> {
    Throws::film(seed, engine::demo_children().1).script.pips
}

#[test]
fn every_roll_is_read_and_the_first_to_three_points_wins() {
    for (seed, language) in [(1, Language::English), (2, Language::French), (3, Language::English)] {
        let (mut session, mut camera) = start(seed, Keeping::Nowhere, language);
        let heard = play_to_the_end(&mut session, camera.as_mut());
        let read: Vec<u8> = heard.iter().filter_map(|one| Some(one.json["pips"].as_u64()? as u8)).collect();
        let truth = &true_pips(seed)[..read.len()];
        assert_eq!(read, truth);
        let points = |player: usize| truth.chunks(2).filter(|round| round[player] > round[1 - player]).count();
        let win = &heard.last().unwrap().json;
        assert_eq!((&win["event"], &win["scores"]), (&json!("win"), &json!({"Ana": points(0), "Ben": points(1)})));
        assert!(points(0).max(points(1)) == 3 && heard.iter().all(|one| !one.text.contains('{')));
    }
}

#[test]
fn it_is_undone_and_resumed_from_its_journal_like_any_game() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let open = || start(1, Keeping::File(file.path().into()), Language::English);
    let (mut session, mut camera) = open();
    play_to_the_end(&mut session, camera.as_mut());
    session.command(Command::Undo).unwrap();
    let left = session.board();
    drop(session);
    let resumed = open().0.board();
    assert_eq!((resumed.winner, resumed.standing.len()), (None, 1));
    assert_eq!((resumed.players, resumed.calls), (left.players, left.calls));
}

#[test]
fn a_blot_on_the_die_is_a_question_and_its_answer_is_scored() {
    let seed = (1..).find(|&seed| true_pips(seed)[0] == 2).unwrap();
    let (mut session, mut camera) = start(seed, Keeping::Nowhere, Language::English);
    while session.board().question.is_none() {
        let Delivery::Frame(mut frame) = camera.read().unwrap() else { panic!("nothing was asked") };
        if let [Mark::Ring(at)] = session.board().marks[..] {
            draw_filled_circle_mut(Arc::make_mut(&mut frame.image), at.as_ivec2().into(), 8, [0; 3].into());
        }
        session.step(&frame).unwrap();
        assert!(session.board().calls.is_empty());
    }
    session.command(Command::Answer(session.board().question.unwrap().id, 2)).unwrap();
    assert_eq!(session.take_announcements().last().unwrap().text, "Ana rolled 2. Ben, your turn to roll.");
}
