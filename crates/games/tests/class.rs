//! The class list, its groups, its tournament and its stickers.
#![allow(clippy::unwrap_used)]

use base::language::Language;
use engine::journal::{Outcome, Ruling};
use household::Listing;
use household::class::*;
use household::history::Register;
use household::settings::Lineup;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn game(index: usize) -> Listing {
    pugeye_games::all()[index]
}

fn tournament_of(game: Listing) -> Edit {
    Edit::StartTournament { game: game.id, most_players: game.most_players }
}

fn roll(text: &str) -> Result<Roll, Refusal> {
    Roll::readings(Sheet::pasted(text)).map(|mut rolls| rolls.remove(0))
}

/// As the first guess has it.
fn add(class: &mut Class, text: &str) -> Result<(), Refusal> {
    class.apply(Edit::Add { newcomers: roll(text)?.newcomers(class) })
}

fn class_of(count: usize) -> Class {
    let mut class = Class::default();
    let name = |number: usize| {
        format!("Child{}{}\n", char::from(b'a' + (number / 26) as u8), char::from(b'a' + (number % 26) as u8))
    };
    add(&mut class, &(0..count).map(name).collect::<String>()).unwrap();
    class
}

/// Each attempt is a player's, and gains or loses a point.
fn report(class: &Class, players: &[ChildId], attempts: &[(usize, bool)]) -> Report {
    let mut scores = vec![1u8; players.len()];
    let outcome = |&(player, right): &(usize, bool)| {
        scores[player] = scores[player].saturating_add_signed(if right { 1 } else { -1 });
        let ruling = if right { Ruling::Right } else { Ruling::Wrong };
        Outcome { ruling, player: Some(player), scores: scores.clone(), next: None, winner: None }
    };
    Report {
        game: game(0).id,
        players: players.iter().map(|&id| class.child(id).unwrap().name.clone()).collect(),
        winner: attempts.last().unwrap().0,
        outcomes: attempts.iter().map(outcome).collect(),
    }
}

/// Its first player wins the next fixture. Gives the match's key.
fn play_next(class: &mut Class) -> Option<String> {
    let (fixture, next) = class.tournament.as_ref()?.fixtures().find(|(_, fixture)| !fixture.decided)?;
    let (key, report) = (format!("{fixture:?}"), report(class, &next.players, &[(0, true); 3]));
    class.apply(Edit::Begin { fixture, key: key.clone() }).unwrap();
    class.apply(Edit::Finish { key: key.clone(), report }).unwrap();
    Some(key)
}

#[test]
fn a_list_gives_its_names_however_it_was_pasted() {
    for (text, names) in [
        ("Ana\r\nBen\r\n\r\nZoé\r\n", "Ana|Ben|Zoé"),
        ("\u{feff} Ana\u{a0}\rBen \r\u{200e}Zoe\u{301}", "Ana|Ben|Zoé"),
        ("Ana, Ben, and Mary Lou.", "Ana|Ben|Mary Lou"),
        ("Ana; Ben et Zoé", "Ana|Ben|Zoé"),
        ("Ana, Ben, Cleo,\nDan, Eve", "Ana|Ben|Cleo|Dan|Eve"),
        ("Ana,\nBen,\nCleo", "Ana|Ben|Cleo"),
        ("Ana\tBen\tZoé\n", "Ana|Ben|Zoé"),
        ("李明、小美，王芳", "李明|小美|王芳"),
        ("1. Ana\n2) Ben B.\n• Zoé\n- مريم علي", "Ana|Ben B.|Zoé|مريم علي"),
        ("1.\tAna\n2.\tBen", "Ana|Ben"),
        ("Name\nAna\nBen", "Ana|Ben"),
        ("Class 2B\n\nPupil's name\nAna\nBen", "Ana|Ben"),
        ("Name\nSmith, Ana\nJones, Ben", "Ana|Ben"),
        ("Smith, Ana\nJones, Ben", "Ana|Ben"),
        ("Ana,Smith\nBen,Child", "Ana|Ben"),
        ("DUPONT\tZoé\nMARTIN\tLéo", "Zoé|Léo"),
        ("1\tAna\tF\t03/04/2020\tana@school.test\n2\tBen\tM\t12/11/2019\tben@school.test", "Ana|Ben"),
        ("Ana\tuses a cane\nBen\t\nZoé\tnew", "Ana|Ben|Zoé"),
        ("Ana\tGirl\nBen\tBoy\nZoé\tGirl\nLéo\tBoy", "Ana|Ben|Zoé|Léo"),
        ("Oak class\t\t\nNo.\tSurname\tFirst Name\n1\tSmith\tAna\n2\tJones\tBen\n3\t\t\n", "Ana|Ben"),
        ("\"Nom\";\"Prénom(s)\";\"Né(e) le\"\n\"DUPONT\";\"Zoé\";\"03/04/2020\"", "Zoé"),
        ("Student Name,Notes\n\"Smith, Ana\",\"two\nlines\"\n\"Jones, Ben\",", "Ana|Ben"),
        ("First name,Notes\nAna,\nBen,reads; counts\nZoé,new\tpupil", "Ana|Ben|Zoé"),
        ("First\tLast\nEmma\tBell\nＥｍｍａ\tCole", "Emma B.|Ｅｍｍａ C."),
        ("| Name | Age |\n| --- | --- |\n| Ana | 5 |\n| Ben | 6 |", "Ana|Ben"),
        ("First\tLast\nEmma\tBell\nEmma\tCole\nemma\tCook\nBen\tDay", "Emma B.|Emma Cole|emma Cook|Ben"),
        ("Emma\nBen\nEMMA", "Emma|Ben|EMMA 2"),
        ("\"Ana\nBen\nO'Neil", "Ana|Ben|O'Neil"),
        ("Mary Lou\nBen\nZoé", "Mary Lou|Ben|Zoé"),
        ("Wrens: Mr Hale\nTomi Adeyemi\nFinn Reid\nNour Haddad\n3 children", "Tomi|Finn|Nour"),
        ("Nom Prénom;Classe\nLE GALL Marie Lou;CP\nROUX Noé;CP\nEffectif : 2;", "Marie Lou|Noé"),
        ("Child (Surname, Forename)\nReid, Finn\nLund, Freja", "Finn|Freja"),
        ("\"Child (Surname, Forename)\"\n\"Reid, Finn\"\n\"Lund, Freja\"", "Finn|Freja"),
        ("Forename,Known as,Surname\nFinlay,Finn,Reid\nFreja,,Lund", "Finn|Freja"),
        ("Parent name\tPupil name\nJo Reid\tFinn Reid\nIda Lund\tFreja Lund", "Finn|Freja"),
        ("sep=;\nName;Surname\nFinn;Reid\nName;Surname\nFreja;Lund\nGirls;1", "Finn|Freja"),
        ("Prénom;Remarque\nNoé;lit\tbien\nIda;", "Noé|Ida"),
        ("Surname,Forename,Gender", ""),
        ("Finn\tReid\t30/11/2019", "Finn"),
    ] {
        let read: Vec<_> = roll(text).unwrap().newcomers(&Class::default()).into_iter().map(|one| one.name).collect();
        assert_eq!(read.join("|"), names, "{text:?}");
    }
    assert_eq!(roll("Name\tPronunciation\n李明\tLee Ming").unwrap().newcomers(&Class::default())[0].say_as, "Lee Ming");
}

#[test]
fn only_new_names_that_are_taken_as_written_need_no_checking() {
    let mut class = Class::default();
    add(&mut class, "Dev").unwrap();
    for text in ["Ana, Ben and Zelda", "Ana Smith", "Emma 2", "1. Ana\n2. Mary Lou\n3. Ben B.", "Ana,\nBen,"] {
        assert!(roll(text).unwrap().is_plain(&class), "{text:?}");
    }
    for text in
        ["Ana, Dev", "Ana, Ana", "Name\nAna", "Ana Bell\nBen Day", "Ana,Bell\nBen,Day", "Year 2\nAna", "Ana\n??"]
    {
        assert!(!roll(text).unwrap().is_plain(&class), "{text:?}");
    }
}

#[test]
fn a_growing_list_adds_each_namesake_once() {
    for (lists, names) in [
        (["Ana", "Ana\nAna", "Ana\nAna\nAna"], "Ana|Ana 2|Ana 3"),
        (
            ["Ana\tBell\nBo\tDay", "Ana\tBell\nAna\tCole\nBo\tDay", "First\tLast\nAna\tCole\nAna\tBell\nAna\tCook"],
            "Ana|Bo|Ana C.|Ana Cook",
        ),
        (["Ana Bell", "Ana Cole\nAna Bell", "Ana\nBo"], "Ana Bell|Ana C.|Bo"),
    ] {
        let mut class = Class::default();
        for list in lists {
            assert_eq!((add(&mut class, list), add(&mut class, list)), (Ok(()), Err(Refusal::NobodyNew)), "{list:?}");
        }
        assert_eq!(class.children.iter().map(|child| child.name.as_str()).collect::<Vec<_>>().join("|"), names);
    }
}

#[test]
fn a_list_that_is_pasted_again_adds_only_who_is_new_and_a_bad_one_adds_nobody() {
    let mut class = Class::default();
    let mut add = |text: &str| add(&mut class, text);
    assert_eq!((add("Ana\nBen"), add("ana\nBen\nZoé"), add("Zoe\u{301}")), (Ok(()), Ok(()), Err(Refusal::NobodyNew)));
    assert_eq!(add("12\n\t\n"), Err(Refusal::NoName));
    assert!(matches!(add(&format!("Léo\n{}", "x".repeat(41))), Err(Refusal::LongName { .. })));
    assert_eq!(add(&"Léo\n".repeat(58)), Err(Refusal::ClassFull { most: 60 }));
    assert_eq!(add(&"Léo\n".repeat(5000)), Err(Refusal::LongList { most: 300 }));
    assert_eq!(class.children.len(), 3);
}

#[test]
fn every_child_of_a_full_class_and_every_guest_has_a_face_of_their_own() {
    let class = class_of(MOST_CHILDREN);
    let faces: Vec<_> = class.children.iter().map(|child| child.avatar).collect();
    assert!(faces.iter().enumerate().all(|(index, face)| !faces[..index].contains(face)));
    let table = class.avatars(["A guest", "childaa", "Another"]);
    assert_eq!(table.iter().map(|face| face.animal).collect::<Vec<_>>(), [Animal::Frog, Animal::Fox, Animal::Panda]);
}

#[test]
fn rotating_gives_everyone_only_new_partners() {
    let mut class = class_of(24);
    class.apply(Edit::MakeGroups { size: 4, seed: 1 }).unwrap();
    let before = class.groups.clone();
    class.apply(Edit::Rotate).unwrap();
    for (old, new) in before.iter().flat_map(|old| class.groups.iter().map(move |new| (old, new))) {
        assert!(new.len() == 4 && old.iter().filter(|child| new.contains(child)).count() <= 1);
    }
}

#[test]
fn any_class_plays_any_game_down_to_one_champion() {
    for (count, game) in [2, 3, 7, 13, 24, 25, 60].into_iter().flat_map(|count| [(count, game(0)), (count, game(1))]) {
        for size in [2, 4, 6] {
            let mut class = class_of(count);
            class.apply(Edit::MakeGroups { size, seed: 2 }).unwrap();
            class.apply(tournament_of(game)).unwrap();
            while play_next(&mut class).is_some() {}
            let (tournament, table) = (class.tournament.as_ref().unwrap(), class.table());
            for (_, fixture) in tournament.fixtures() {
                (game.check)(&class.lineup(&fixture.players, game.most_players, Lineup::default()).unwrap()).unwrap();
            }
            assert_eq!((Some(table[0].child), table[1].place, table.len()), (tournament.champion(), 2, count));
            assert!(class.child(table[0].child).unwrap().stickers.contains_key(&Sticker::Champion));
        }
    }
}

#[test]
fn a_win_that_is_undone_leaves_no_trace_until_the_next_stage_has_begun() {
    let mut class = class_of(8);
    class.apply(tournament_of(game(0))).unwrap();
    let (first, second) = (play_next(&mut class).unwrap(), play_next(&mut class).unwrap());
    class.apply(Edit::Unfinish { key: second.clone() }).unwrap();
    assert!(class.stickers_from(&second).is_empty() && class.tournament.as_ref().unwrap().the_final().is_none());

    while play_next(&mut class).is_some() {}
    let (fixture, over) = (FixtureId { stage: 0, index: 0 }, class.tournament.clone());
    assert_eq!(class.apply(Edit::NameWinner { fixture, child: ChildId(3) }), Err(Refusal::TooLate));
    class.apply(Edit::Unfinish { key: first }).unwrap();
    assert_eq!(class.tournament, over);
}

#[test]
fn stickers_are_earned_once_and_by_losers_too() {
    use Sticker::*;
    let (mut class, players) = (class_of(3), [1, 2, 3].map(ChildId));
    let played = report(&class, &players, &[(1, true), (1, true), (2, false), (0, true), (0, true), (0, true)]);
    for key in ["a", "a", "b", "c", "d"] {
        class.apply(Edit::Finish { key: key.into(), report: played.clone() }).unwrap();
    }
    let earned: Vec<Vec<_>> = class.children.iter().map(|child| child.stickers.keys().copied().collect()).collect();
    assert_eq!(
        earned,
        [&[FirstMatch, Winner, HatTrick, SharpEyes, Comeback][..], &[FirstMatch, SoClose, SharpEyes], &[FirstMatch]]
    );
    class.apply(Edit::Finish { key: "e".into(), report: Report { game: game(1).id, ..played } }).unwrap();
    assert_eq!(class.stickers_from("e").iter().map(|one| one.1).collect::<Vec<_>>(), [AllRounder, Regular].repeat(3));
}

#[test]
fn every_face_sticker_and_refusal_has_its_words() {
    for language in Language::ALL {
        let words = engine::narrator::catalogue(language, &[sentences(language)]);
        let stickers = Sticker::ALL.iter().flat_map(|one| [one.word_id().into(), format!("{}-how", one.word_id())]);
        let name = || "Ana".to_owned();
        let refusals = [
            Refusal::NoName,
            Refusal::LongName { name: name(), most: 1 },
            Refusal::SameName { name: name() },
            Refusal::SameId { name: name() },
            Refusal::NobodyNew,
            Refusal::ClassFull { most: 1 },
            Refusal::LongList { most: 1 },
            Refusal::NotAList { name: "a.pdf".into() },
            Refusal::Gone,
            Refusal::TooFew,
            Refusal::TableFull { most: 1 },
            Refusal::TournamentOn,
            Refusal::TooLate,
            Refusal::Newer,
        ];
        let all = (stickers.map(|id: String| words.plain(&id)))
            .chain(Avatar::all().map(|avatar| avatar.worded(&words)))
            .chain(refusals.map(|refusal| refusal.worded(&words)));
        all.for_each(|text| assert!(!text.contains('{'), "{text}"));
    }
}

fn any_edit() -> impl Strategy<Value = Option<Edit>> {
    (0..12, 0u32..14, 0usize..7, "[A-Bé \t,\n\"1]{0,12}").prop_map(|(kind, child, number, text)| {
        let (child, fixture) = (ChildId(child), FixtureId { stage: number / 4, index: number % 4 });
        let mut edits = vec![
            Edit::Add { newcomers: roll(&text).map(|roll| roll.newcomers(&Class::default())).unwrap_or_default() },
            Edit::Rename { child, name: text },
            Edit::SetAway { child, away: number > 2 },
            Edit::Remove { child },
            Edit::MakeGroups { size: number, seed: 3 },
            Edit::Rotate,
            Edit::Move { child, group: number },
            tournament_of(game(number % 2)),
            Edit::NameWinner { fixture, child },
            Edit::Unfinish { key: format!("{fixture:?}") },
        ];
        edits.drain(..).nth(kind as usize)
    })
}

proptest! {
    #![proptest_config(Config { cases: 60, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_edits_leave_a_class_that_reads_back_as_it_is(edits in prop::collection::vec(any_edit(), 0..40)) {
        let mut class = class_of(10);
        for edit in edits {
            let before = class.clone();
            let Some(edit) = edit else {
                play_next(&mut class);
                continue;
            };
            let sent = serde_json::from_value(serde_json::to_value(&edit).unwrap()).unwrap();
            prop_assert!(class.apply(sent).is_ok() || class == before);
        }
        let data = tempfile::tempdir().unwrap();
        let register = Register::in_data_folder(data.path(), &pugeye_games::listed());
        register.save(&class).unwrap();
        prop_assert_eq!(register.load().unwrap(), class);
    }
}
