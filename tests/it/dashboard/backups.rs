//! A backup on its way between the window and the command line.

use super::*;
use crate::command_line::{PUGEYE, isolated};

const FORMAT_1: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/backups/format-1.zip");

/// Whether `pugeye backup` succeeded, and all that it printed.
fn backup(home: &TempDir, args: &[&str]) -> (bool, String) {
    let output = isolated(PUGEYE, home.path()).arg("backup").args(args).output().unwrap();
    (output.status.success(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn the_window_and_the_command_read_each_others_backups() {
    let (laptop, mut family) = (tempfile::tempdir().unwrap(), Family::with_settings(SETTINGS));
    let own = family.folders.personal[0].clone();
    let [theirs, ours] = ["theirs.zip", "pugeye-backup-1.zip"].map(|name| own.join(name).display().to_string());
    assert_eq!(backup(&laptop, &["restore", FORMAT_1]), (true, "Restored. Matches added: 1\n".into()));
    assert!(backup(&laptop, &["save", &theirs]).0);
    assert!(backup(&laptop, &["save", &theirs]).1.contains("is there already"));

    family.clicks(&["History", "Restore a backup", "theirs.zip"]);
    family.hear("The backup is restored. Matches added: 1.");
    family.see("Cleo");
    assert_eq!(family.settings().camera.unwrap().source, "Kitchen");
    family.clicks(&["Home", "Settings", "Colours: Dark", "Close", "History", "Save everything", "Save here"]);
    family.hear("pugeye-backup-1.zip");

    let settings = || fs::read_to_string(laptop.path().join("config/settings.toml")).unwrap();
    let (is_done, refusal) = backup(&laptop, &["restore", &ours]);
    assert!(!is_done && refusal.contains(": the settings; add --keep or --replace"), "{refusal}");
    assert!(backup(&laptop, &["restore", &ours, "--keep"]).0 && !settings().contains("dark"));
    assert!(backup(&laptop, &["restore", &ours, "--replace"]).0 && settings().contains("dark"));
    let saved = base::archive::unpack(&fs::read(ours).unwrap(), "settings.toml").unwrap().unwrap();
    assert!(!String::from_utf8_lossy(&saved["settings.toml"]).contains("Kitchen"));
}
