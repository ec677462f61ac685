//! The argument parser against junk. Nothing that is parsed here is run.

use std::collections::BTreeSet;

use clap::CommandFactory;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;

const GOOD_LINES: [&str; 11] = [
    "hear --json --language FR --words rouge,bleu --model whisper a.wav b.ogg",
    "referee --game Dog-Rush --source 0 --players Ana@6,Ben@9 --calls RED,blue --head-start ana=3 --touch 20 --seed 1",
    "referee --game TONGUES-OUT --calibration a.toml --source a.mp4 --players Ana@6,Ben@9 --steal --language FR",
    "referee --game dog-rush --source 0 --players Ana --against-clock 4 --by-touch Ana",
    "referee --game tongues-out --source 0 --players Ana@6 --against-pugeye 2 --guide Ana",
    "demo --game tongues-out --seed 2 --detail Full --speak --speed 0,8",
    "calibrate --game tongues-out --empty a.jpg --pieces b.jpg --out a.toml --face Red=c.jpg",
    "inspect --game dog-rush --json --overlay seen a.jpg b.jpg",
    "verify a.mp4 --called Pink",
    "history --folder matches --match 3",
    "voice say hello --cue WIN --volume 0.5",
];

fn parse(words: &[OsString]) -> Result<Cli, clap::Error> {
    Cli::try_parse_from([OsString::from("pugeye")].iter().chain(words))
}

fn words(line: &str) -> Vec<OsString> {
    line.split(' ').map(OsString::from).collect()
}

fn junk() -> impl Strategy<Value = OsString> {
    let known: BTreeSet<_> = GOOD_LINES.iter().flat_map(|line| line.split(' ')).collect();
    let text = prop_oneof![
        prop::sample::select(Vec::from_iter(known)).prop_map(String::from),
        "(?s).{0,12}",
        "[-=@,. Aa0-9]{0,8}",
        "-?[0-9]{0,24}|NaN|inf|1e99",
        "(Ana|Ben|)[@=][0-9]{0,3}(,Ben@9)?",
        Just("rtsp://ana:hunter2@phone.test/live".to_owned()),
    ]
    .prop_map(OsString::from);
    #[cfg(unix)]
    let text = prop_oneof![9 => text, 1 => any::<[u8; 3]>().prop_map(|bytes| std::os::unix::ffi::OsStringExt::from_vec(bytes.to_vec()))];
    text
}

#[test]
fn the_flags_are_well_formed_and_take_words_in_any_letter_case() {
    Cli::command().debug_assert();
    for line in GOOD_LINES {
        assert_eq!(parse(&words(line)).err().map(|error| error.to_string()), None, "{line}");
    }
}

#[test]
fn playing_alone_takes_one_player_and_a_level_that_there_is() {
    let complaint = |flags: &str| match parse(&words(&format!("referee --source 0 --game {flags}"))).unwrap().command {
        Some(Command::Referee(args)) => (args.game.kind.check)(&args).err().map(|error| error.to_string()),
        _ => unreachable!(),
    };
    for (flags, wanted) in [
        ("dog-rush --players Ana --against-clock", None),
        ("dog-rush --players Ana --against-clock 3 --dogs pink,red,green", None),
        ("dog-rush --players Ana --against-clock 4 --dogs pink,red,green", Some("does not name 4 dogs")),
        ("dog-rush --players Ana --against-clock 7", Some("3 to 6 leads")),
        ("dog-rush --players Ana,Ben --against-clock", Some("for one player")),
        ("dog-rush --players Ana --against-clock --touch", Some("--by-touch")),
        ("dog-rush --players Ana", Some("at least 2 players")),
        ("tongues-out --players Ana --against-pugeye", None),
        ("tongues-out --players Ana --against-pugeye 5", Some("from 1 to 4")),
        ("tongues-out --players Ana,Ben --against-pugeye", Some("for one player")),
        ("tongues-out --players Ana --against-pugeye --steal", Some("stealing")),
        ("tongues-out --players Ana --against-pugeye --head-start-pugs Ana=1", Some("no head start")),
        ("tongues-out --players Ana --against-pugeye --listener Pugeye", Some("nobody is called Pugeye")),
    ] {
        let complaint = complaint(flags);
        assert_eq!(complaint.is_some(), wanted.is_some(), "{flags}: {complaint:?}");
        assert!(complaint.as_ref().zip(wanted).is_none_or(|(said, wanted)| said.contains(wanted)), "{complaint:?}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn junk_among_the_arguments_is_accepted_or_gets_one_line_with_no_password(
        line in prop::sample::select(&GOOD_LINES[..]),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..2_usize, junk()), 1..3),
    ) {
        let mut words = words(line);
        for (place, replaced, junk) in edits {
            let at = place.index(words.len());
            words.splice(at..at + replaced, [junk]);
        }
        let complaint = match parse(&words) {
            Ok(Cli { command: Some(Command::Referee(args)) }) => {
                (args.game.kind.check)(&args).err().map(|error| format!("{error:#}"))
            }
            Ok(_) => None,
            Err(error) => error.use_stderr().then(|| terminal::usage_line(&error)),
        };
        if let Some(line) = complaint.as_deref().map(terminal::one_safe_line) {
            prop_assert!(line.len() > 20 && !line.contains(char::is_control) && !line.contains("hunter2"), "{:?}", line);
        }
    }
}
