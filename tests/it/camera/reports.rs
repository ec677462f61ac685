//! Reports from a camera at the table's edge, with children opposite, and `pugeye score` on them.

use std::fs;

use base::archive;
use engine::report::Blanked;
use serde_json::json;
use sim::render::{Part, Stage};
use tongues_out::TonguesOut;

use super::*;
use crate::command_line::pugeye;

/// A person's solids begin with those of the trunk and the shoulders.
const BELOW_THE_NECK: usize = 5;

/// Referees until there are so many calls, and reports the last one with this correction.
fn reported<G: Game>(
    options: Options<G>,
    film: &mut dyn Source,
    calls: usize,
    correct: impl Fn(&G::Deed) -> G::Deed,
) -> Option<Blanked> {
    let mut session = start(Options { replay: true, ..options });
    while session.book().ledger().calls().len() < calls {
        let Delivery::Frame(frame) = film.read().unwrap() else { return None };
        (frame.t < 14.0).then(|| session.step(&frame).unwrap())?;
        session.give_up_question();
    }
    let correction = correct(&session.book().ledger().calls()[calls - 1].deed);
    Some(session.report_wrong(calls - 1, Some(correction)).unwrap().blank().unwrap())
}

/// The first child pulls the red dog, and the players say that it was `dog`.
fn reported_pull(table: LeadsTable, seats: &[Seat], dog: Dog, rng: &mut Random) -> Option<Blanked> {
    let round = vec![pull(0, Dog::Red, 0.5)];
    let options = Options::<DogRush> { caller: Caller::List(vec![Dog::Red]), ..options(seats) };
    let correction = dog_rush::Deed::Pull { player: 0, called: Dog::Red, dog, seen: None };
    reported(options, &mut Rounds::film(table, seats, vec![round], 15.0, rng), 1, |_| correction.clone())
}

/// Every pixel that a head covers at some moment, as the children lean in and sit back.
fn heads(stage: &Stage) -> Vec<usize> {
    let mut solids = Vec::new();
    for (person, t) in stage.people.iter().flat_map(|person| (0..24).map(move |step| (person, step as f32 / 2.0))) {
        let mut own = Vec::new();
        person.solids(t, &mut own);
        solids.extend(own.into_iter().filter(|solid| solid.part == Part::Body).skip(BELOW_THE_NECK));
    }
    let parts = stage.shoot(&solids, &mut Random::new(0)).unwrap().parts;
    (0..parts.len()).filter(|&index| parts[index] == Part::Body).collect()
}

/// How many pixels of heads are in view, and the most that any picture in the report has not blanked.
fn faces_left(report: &Blanked, stage: &Stage) -> (usize, usize) {
    let heads = heads(stage);
    let left = |still: &engine::session::Still| {
        let picture = still.decode().unwrap();
        let (pixels, blank) = (picture.as_chunks::<3>().0, picture[(0, 0)]);
        heads.iter().filter(|&&at| pixels[at].iter().zip(blank.0).any(|(level, own)| level.abs_diff(own) > 6)).count()
    };
    (heads.len(), report.pictures.iter().chain(report.clip.iter().step_by(10)).map(left).max().unwrap())
}

/// In this room the referee takes the eyes of the child opposite for a ball, and for a pug.
#[test]
fn no_face_is_left_in_a_report_from_the_edge() {
    let (rng, seats, size) = (&mut Random::new(8), seats(&[12, 3, 9]), [720, 1280]);
    let (leads, pugs) = (LeadsTable::at_the_edge(rng, size, &seats), PugsTable::at_the_edge(rng, size, &seats));
    let stages = [leads.stage.clone(), pugs.stage.clone()];
    let mut turns = Turns::lively_film(pugs, false, 10.0, rng);
    let squeeze = reported::<TonguesOut>(options(&seats), &mut turns, 2, Clone::clone);
    let reports = [reported_pull(leads, &seats, Dog::Red, rng).expect("a pull"), squeeze.expect("a squeeze")];
    for (report, stage) in reports.iter().zip(&stages) {
        let (in_view, left) = faces_left(report, stage);
        assert!(in_view > 5000 && left == 0, "{left} of {in_view}");
        assert!(report.pictures.len() == 1 && report.clip.len() > 30);
    }
}

#[test]
fn a_folder_of_reports_is_refereed_and_scored() {
    let (folder, seats) = (tempfile::tempdir().unwrap(), seats(&[9, 3]));
    let rng = &mut Random::new(1);
    let report = reported_pull(LeadsTable::homely(rng), &seats, Dog::Blue, rng).unwrap();
    let write = |name: &str, contents: &[u8]| base::disk::write(&folder.path().join(name), contents).unwrap();
    write("a-untrue.zip", &report.contents);
    // The same with the truth for an answer, and unpacked.
    let mut files = archive::unpack(&report.contents, "report.json").unwrap().unwrap();
    let edit = |json: &[u8], from: &str, to: &str| String::from_utf8_lossy(json).replace(from, to).into_bytes();
    for (name, contents) in &files {
        let contents = if name.ends_with(".json") { &edit(contents, "\"blue\"", "\"red\"") } else { contents };
        write(&format!("b-true/{name}"), contents);
    }
    write("c-torn.zip", &report.contents[..1000]);
    let journal = folder.path().join("written.jsonl");
    let flags = format!("\"--journal\", {}", json!(journal));
    files.insert("report.json".into(), edit(&files["report.json"], "\"--json\"", &flags));
    write("d-flags.zip", &archive::pack(&files).unwrap());

    let (code, out, err) = pugeye(&["score", "--json", folder.path().to_str().unwrap()], &[]);
    let lines = json_lines(&out);
    let tally = |right, of, sure_but_wrong| json!({ "right": right, "of": of, "sure_but_wrong": sure_but_wrong });
    for (line, expected) in [(0, tally(0, 1, 1)), (1, tally(1, 1, 0)), (4, tally(1, 2, 1))] {
        assert_eq!([&lines[line]["pictures"], &lines[line]["clips"]], [&expected; 2], "{out}");
    }
    assert!(lines[2]["error"] == "it is damaged or cut short" && lines[3]["error"].is_string(), "{out}");
    assert!(code != 0 && err.contains("2 of 4 could not be scored") && !fs::exists(journal).unwrap(), "{err}");
}
