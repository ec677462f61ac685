use std::fs;

use dog_rush::Leads;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use tongues_out::Pugs;
use vision::calibration::{Pieces, Profile};

const DOG_RUSH_1: &str = include_str!("../../fixtures/profiles/dog-rush-1.toml");
const TONGUES_OUT_1: &str = include_str!("../../fixtures/profiles/tongues-out-1.toml");

fn open<P: Pieces>(bytes: &[u8]) -> Result<Profile<P>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    Profile::open(Some(file.path())).map_err(|error| format!("{error:#}"))
}

#[test]
fn format_1_opens_whole() {
    let leads = open::<Leads>(DOG_RUSH_1.as_bytes()).unwrap();
    assert_eq!((leads.pieces.unwrap().length, leads.light.unwrap().brightness, leads.palette.len()), (0.9, 0.7, 6));
    assert_eq!(leads.table.map(|table| (table.perspective.growth.y, table.decoys.len())), Some((0.125, 1)));
    let pugs = open::<Pugs>(TONGUES_OUT_1.as_bytes()).unwrap().pieces.unwrap();
    assert_eq!((pugs.length, pugs.die_rgb), (0.1, Some([230, 225, 210])));
}

#[test]
fn what_is_saved_opens_the_same() {
    fn saved_and_opened<P: Pieces>(profile: Profile<P>) {
        let file = tempfile::NamedTempFile::new().unwrap();
        profile.save(file.path()).unwrap();
        assert_eq!(Profile::open(Some(file.path())).unwrap(), profile);
    }
    [open::<Leads>(DOG_RUSH_1.as_bytes()).unwrap(), Profile::embedded()].into_iter().for_each(saved_and_opened);
    [open::<Pugs>(TONGUES_OUT_1.as_bytes()).unwrap(), Profile::embedded()].into_iter().for_each(saved_and_opened);
}

#[test]
fn a_profile_edited_on_windows_is_the_same_profile() {
    let (clean, edited) = (
        open::<Leads>(DOG_RUSH_1.as_bytes()),
        format!("\u{feff}{}", DOG_RUSH_1.replace('\n', "\r\n").replace("\"red\"", "\"Red\"")),
    );
    assert_eq!(open::<Leads>(edited.as_bytes()), clean);
    assert_eq!(open::<Leads>(&edited.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
}

#[test]
fn a_bad_profile_is_refused_with_its_cause() {
    for (good, bad, cause) in [
        ("length = 0.9", "length = nan", "size"),
        ("length = 0.9", "length = 0,9", "line"),
        ("[leads]", "[leads]\ndogs.red = { square = 0.004, rows = [\"..\"], mark = [0, 0] }", "a dog's shape"),
        ("version = 1", "", "no format version"),
        ("\"dog-rush\"", "\"tongues-out\"", "it is for tongues-out"),
    ] {
        let error = open::<Leads>(DOG_RUSH_1.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.contains(cause) && error.contains("pugeye calibrate"), "{error}");
    }
}

#[test]
fn a_newer_releases_profile_is_neither_read_nor_replaced() {
    let (file, newer) = (tempfile::NamedTempFile::new().unwrap(), DOG_RUSH_1.replace("version = 1", "version = 2"));
    fs::write(&file, &newer).unwrap();
    assert!(open::<Leads>(newer.as_bytes()).unwrap_err().contains("newer release"));
    assert!(dog_rush::Profile::embedded().save(file.path()).is_err());
    assert_eq!(fs::read_to_string(&file).unwrap(), newer);
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn junk_in_a_profile_gives_a_usable_profile_or_an_error_with_its_remedy(at in 0..DOG_RUSH_1.len(), junk in prop::collection::vec(any::<u8>(), 1..6)) {
        let mut bytes = DOG_RUSH_1.as_bytes().to_vec();
        bytes.splice(at..=at, junk);
        match open::<Leads>(&bytes) {
            Ok(profile) => prop_assert!(profile.pieces.is_none_or(|leads| leads.length > 0.0)),
            Err(error) => prop_assert!(error.contains("pugeye calibrate")),
        }
    }
}
