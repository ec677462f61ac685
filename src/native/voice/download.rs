//! The natural voices, which are fetched only when the user asks.

use std::io::{
    Read, Write, {self},
};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::sync::mpsc::{
    RecvTimeoutError, {self},
};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, bail, ensure};
use base::fault::Fault;
use base::folders;
use sha2::{Digest, Sha256};
use speech::voice::Download;

use crate::native::system::Program;

const HUB: &str = "https://huggingface.co/rhasspy/piper-voices/resolve";
const STOPPED: &str = "it was stopped";

pub static NATURAL_VOICES: [NaturalVoice; 2] = [
    NaturalVoice {
        language: "en",
        name: "en_US-ljspeech-medium",
        revision: "787e2bde51f316fdd6727dbe37b765f37c766413",
        hub_folder: "en/en_US/ljspeech/medium",
        model: Contents {
            bytes: 63_531_379,
            sha256: "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22",
        },
        config: Contents { bytes: 4972, sha256: "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860" },
    },
    NaturalVoice {
        language: "fr",
        name: "fr_FR-siwis-medium",
        revision: "v1.0.0",
        hub_folder: "fr/fr_FR/siwis/medium",
        model: Contents {
            bytes: 63_201_294,
            sha256: "641d1ab097da2b81128c076810edb052b385decc8be3381814802a64a73baf99",
        },
        config: Contents { bytes: 4875, sha256: "39479916c2db192b5ac9764daddd0c744d83e023ad890c6976c0633ae4df8959" },
    },
];

pub struct NaturalVoice {
    pub language: &'static str,
    pub name: &'static str,
    /// A commit or a release, so that the files still match their hashes when the voice is retrained.
    revision: &'static str,
    hub_folder: &'static str,
    model: Contents,
    config: Contents,
}

pub struct Contents {
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Download for NaturalVoice {
    fn size_bytes(&self) -> u64 {
        self.model.bytes
    }

    fn is_downloaded(&self) -> bool {
        self.model_path().is_ok_and(|path| path.is_file())
    }

    fn download(&self, progress: &mut dyn FnMut(u64) -> ControlFlow<()>) -> Result<()> {
        let url = format!("{HUB}/{}/{}/{}.onnx", self.revision, self.hub_folder, self.name);
        let mut fetch_both = || {
            // The model comes last, because it is what marks the voice as downloaded.
            fetch(&format!("{url}.json"), &self.config, &self.config_path()?, &mut |_| progress(0))?;
            fetch(&url, &self.model, &self.model_path()?, progress)
        };
        fetch_both().with_context(|| format!("cannot download the voice {}", self.name))
    }
}

impl NaturalVoice {
    pub fn of(language: &str) -> Result<&'static Self> {
        let primary = language.split(['-', '_']).next().unwrap_or_default();
        let voice = NATURAL_VOICES.iter().find(|voice| voice.language.eq_ignore_ascii_case(primary));
        voice.with_context(|| format!("\"{language}\" is not a language of the voice: use en or fr"))
    }

    pub fn remove(&self) -> Result<()> {
        for path in [self.model_path()?, self.config_path()?].into_iter().filter(|path| path.exists()) {
            fs::remove_file(&path)
                .with_context(|| format!("cannot remove {} (check its permissions)", path.display()))?;
        }
        Ok(())
    }

    pub(super) fn model_path(&self) -> Result<PathBuf> {
        Ok(folders::data()?.join("voices").join(format!("{}.onnx", self.name)))
    }

    pub(super) fn config_path(&self) -> Result<PathBuf> {
        Ok(self.model_path()?.with_extension("onnx.json"))
    }
}

/// Leaves either the whole, checked file at `path` or whatever was there before.
pub fn fetch(
    url: &str,
    expected: &Contents,
    path: &Path,
    progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
) -> Result<()> {
    ensure!(progress(0).is_continue(), STOPPED);
    let folder = path.parent().context("the download has no folder")?;
    let unwritable = || format!("cannot write in {} (make room, or set PUGEYE_HOME)", folder.display());
    let mut draft =
        fs::create_dir_all(folder).and_then(|()| tempfile::NamedTempFile::new_in(folder)).with_context(unwritable)?;
    let mut curl = Program::Curl
        .command()
        .args([
            "--fail",
            "--location",
            "--silent",
            "--show-error",
            "--connect-timeout",
            "30",
            "--speed-time",
            "60",
            url,
        ])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .map_err(|_| Program::Curl.missing())?;
    let body = curl.stdout.take().context("curl has no output")?.take(expected.bytes + 1);
    let mut hash = Sha256::new();
    let received = receive(body, progress, |chunk| {
        hash.update(chunk);
        draft.write_all(chunk).with_context(unwritable)
    });
    if received.is_err() {
        let _ = curl.kill();
    }
    let ended = curl.wait_with_output()?;
    if received? < expected.bytes && !ended.status.success() {
        bail!(Fault::Offline { error: String::from_utf8_lossy(&ended.stderr).trim().to_owned() });
    }
    ensure!(
        format!("{:x}", hash.finalize()) == expected.sha256,
        "what arrived has the wrong checksum and was thrown away; try again, or update Pugeye"
    );
    draft.as_file().sync_all().with_context(unwritable)?;
    draft.persist(path).map(drop).with_context(unwritable)
}

/// Reads on another thread, so that a stalled download can still be stopped.
fn receive(
    mut body: impl Read + Send + 'static,
    progress: &mut dyn FnMut(u64) -> ControlFlow<()>,
    mut store: impl FnMut(&[u8]) -> Result<()>,
) -> Result<u64> {
    let (sender, chunks) = mpsc::sync_channel(16);
    thread::Builder::new().name("download".into()).spawn(move || -> io::Result<()> {
        loop {
            let mut chunk = Vec::new();
            if body.by_ref().take(1 << 16).read_to_end(&mut chunk)? == 0 || sender.send(chunk).is_err() {
                return Ok(());
            }
        }
    })?;
    let mut received = 0;
    loop {
        match chunks.recv_timeout(Duration::from_millis(100)) {
            Ok(chunk) => {
                store(&chunk)?;
                received += chunk.len() as u64;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(received),
        }
        ensure!(progress(received).is_continue(), STOPPED);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ABC: Contents =
        Contents { bytes: 3, sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" };

    /// The outcome of fetching `offered` where "abc" is expected, and the files that this leaves.
    fn fetched(offered: Option<&str>, answer: ControlFlow<()>) -> (String, Vec<String>) {
        let scratch = tempfile::tempdir().unwrap();
        let (origin, voices) = (scratch.path().join("origin"), scratch.path().join("voices"));
        if let Some(offered) = offered {
            fs::write(&origin, offered).unwrap();
        }
        let mut seen = 0;
        let outcome = fetch(&format!("file://{}", origin.display()), &ABC, &voices.join("voice"), &mut |bytes| {
            seen = bytes;
            if bytes == 0 { ControlFlow::Continue(()) } else { answer }
        });
        let left = fs::read_dir(voices).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        (outcome.map_or_else(|error| error.to_string(), |()| format!("{seen} bytes")), left.collect())
    }

    #[test]
    fn only_a_whole_download_with_the_right_hash_is_kept() {
        let go_on = ControlFlow::Continue(());
        assert_eq!(fetched(Some("abc"), go_on), ("3 bytes".to_owned(), vec!["abc".to_owned()]));
        for (offered, answer, cause) in [
            (Some("abd"), go_on, "wrong checksum"),
            (Some("abcdef"), go_on, "wrong checksum"),
            (None, go_on, "check the internet connection"),
            (Some("abc"), ControlFlow::Break(()), "stopped"),
        ] {
            let (outcome, left) = fetched(offered, answer);
            assert!(outcome.contains(cause) && left.is_empty(), "{offered:?}: {outcome}, {left:?}");
        }
    }
}
