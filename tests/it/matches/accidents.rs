//! Crashes, full disks and read-only folders. Each test changes its process, so it gets one of its own.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]
#![allow(unsafe_code)]

use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::time::Duration;
use std::{env, fs, io, process, thread};

use engine::journal::Keeping;
use engine::narrator::News;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

const SIGKILL: i32 = 9;
const SIGXFSZ: i32 = 25;
const SIG_IGN: usize = 1;
const RLIMIT_FSIZE: i32 = 1;
const NOBODY: u32 = 65534;

unsafe extern "C" {
    fn fork() -> i32;
    safe fn kill(process: i32, signal: i32) -> i32;
    safe fn waitpid(process: i32, status: &mut i32, options: i32) -> i32;
    fn signal(signal: i32, handler: usize) -> usize;
    safe fn setrlimit(resource: i32, soft_and_hard: &[u64; 2]) -> i32;
    safe fn setuid(user: u32) -> i32;
}

fn in_its_own_process(test: &str, body: fn()) {
    const INSIDE: &str = "PUGEYE_TEST_OWN_PROCESS";
    if env::var_os(INSIDE).is_some() {
        return body();
    }
    let name = format!("matches::accidents::{test}");
    let run = process::Command::new(env::current_exe().unwrap()).args([&name, "--exact"]).env(INSIDE, "1").output();
    let report = String::from_utf8(run.unwrap().stdout).unwrap();
    assert!(report.contains("ok. 1 passed"), "{report}");
}

fn journalled(path: &std::path::Path) -> Match<DogRush> {
    Match::new(Options { keeping: Keeping::File(path.into()), ..all_red() })
}

/// Each victim is a fork that does nothing but write, so most kills land in or near a write.
#[test]
fn no_announced_call_is_lost_to_200_kills() {
    in_its_own_process("no_announced_call_is_lost_to_200_kills", || {
        let (folder, mut rng) = (tempfile::tempdir().unwrap(), StdRng::seed_from_u64(1));
        let mut on_disk = 0;
        for number in 0..200 {
            let path = folder.path().join(format!("{}.jsonl", number / 10));
            let (mut heard, mut voice) = io::pipe().unwrap();
            // SAFETY: the only other thread is the test harness's, which is waiting and holds no lock.
            let victim = unsafe { fork() };
            if victim == 0 {
                let mut game = journalled(&path);
                loop {
                    for observation in round(ANA, Dog::Blue) {
                        voice.write_all(&vec![0; game.see([observation]).len()]).unwrap();
                    }
                }
            }
            assert!(victim > 0);
            drop(voice);
            let mut announced = vec![0; rng.random_range(0..3)];
            heard.read_exact(&mut announced).unwrap();
            thread::sleep(Duration::from_micros(rng.random_range(0..3000)));
            assert_eq!((kill(victim, SIGKILL), waitpid(victim, &mut 0, 0)), (0, victim));
            heard.read_to_end(&mut announced).unwrap();

            let before = if number % 10 == 0 { 0 } else { on_disk };
            on_disk = open(&path).unwrap().ledger().entries();
            assert!((announced.len()..=announced.len() + 1).contains(&(on_disk - before)), "kill {number}");
        }
    });
}

#[test]
#[ignore = "needs the small disk that scripts/test-camera mounts"]
fn on_a_small_disk_that_fills_up_every_call_is_saved_before_it_is_announced() {
    let folder = tempfile::tempdir_in(env::var_os("PUGEYE_TEST_SMALL_DISK").unwrap()).unwrap();
    let path = folder.path().join("match.jsonl");
    let mut game = journalled(&path);
    let mut ballast = tempfile::tempfile_in(&folder).unwrap();
    let filled = io::copy(&mut io::repeat(1).take(64 << 20), &mut ballast);
    assert_eq!(filled.unwrap_err().kind(), io::ErrorKind::StorageFull);

    // These fill several blocks.
    for rounds in 1..=60 {
        assert_eq!(kinds(&game.see(round(ANA, Dog::Blue))), ["call", "pull"]);
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), 1 + 2 * rounds);
    }
    let error = format!("{:#}", open(&folder.path().join("next.jsonl")).err().unwrap());
    assert!(error.contains("its disk is full"), "{error}");
    drop(game);
    ballast.write_all(&[1; 100_000]).expect("a closed journal gives its reserve back");
}

#[test]
fn a_failing_disk_is_reported_once_and_caught_up_with() {
    in_its_own_process("a_failing_disk_is_reported_once_and_caught_up_with", || {
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut game = journalled(file.path());
        game.see(round(ANA, Dog::Red));
        // SAFETY: ignoring a signal runs no code.
        unsafe { signal(SIGXFSZ, SIG_IGN) };
        let room_for = |bytes| assert_eq!(setrlimit(RLIMIT_FSIZE, &[bytes, 1 << 30]), 0);
        room_for(fs::metadata(&file).unwrap().len() + 10);
        assert_eq!(kinds(&game.see(round(BEN, Dog::Red))), ["warning", "call", "pull"]);
        assert!(game.session.board().unsaved.is_some());
        room_for(1 << 30);
        game.see(round(CAL, Dog::Red));
        assert!(game.heard.iter().any(|heard| heard.news == News::Saved));
        drop(game);
        assert_eq!(journalled(file.path()).scores(), [2, 2, 2]);
    });
}

#[test]
fn a_read_only_folder_is_refused_before_play_starts() {
    in_its_own_process("a_read_only_folder_is_refused_before_play_starts", || {
        // Permissions do not bind root. For anyone else this fails, and is not needed.
        setuid(NOBODY);
        let folder = tempfile::tempdir_in("/tmp").unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
        let error = format!("{:#}", open(&folder.path().join("match.jsonl")).err().unwrap());
        assert!(error.contains("Permission denied") && error.contains("choose another file"), "{error}");
    });
}
