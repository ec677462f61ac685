//! The natural voices, which are fetched only when the user asks.

use std::io::{Read, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use base::fault::Fault;
use base::folders;
use sha2::{Digest, Sha256};
use speech::voice::Download;
use ureq::tls::{RootCerts, TlsConfig};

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
    // Another thread waits for the network, so that a stalled download can still be stopped.
    let (url, most_bytes, (sender, chunks)) = (url.to_owned(), expected.bytes + 1, mpsc::sync_channel(16));
    thread::Builder::new()
        .name("download".into())
        .spawn(move || receive(&url, most_bytes, &sender).or_else(|error| sender.send(Err(error))))?;
    let (mut hash, mut received) = (Sha256::new(), 0);
    loop {
        match chunks.recv_timeout(Duration::from_millis(100)) {
            Ok(chunk) => {
                let chunk = chunk.map_err(|error| Fault::Offline { error: error.to_string() })?;
                hash.update(&chunk);
                draft.write_all(&chunk).with_context(unwritable)?;
                received += chunk.len() as u64;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        ensure!(progress(received).is_continue(), STOPPED);
    }
    ensure!(
        format!("{:x}", hash.finalize()) == expected.sha256,
        "what arrived has the wrong checksum and was thrown away; try again, or update Pugeye"
    );
    draft.as_file().sync_all().with_context(unwritable)?;
    draft.persist(path).map(drop).with_context(unwritable)
}

/// Passes the body on in chunks, for as long as they are wanted.
fn receive(url: &str, most_bytes: u64, chunks: &SyncSender<Result<Vec<u8>>>) -> Result<()> {
    let config = ureq::Agent::config_builder()
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(30)))
        .timeout_per_read(Some(Duration::from_secs(60)));
    let mut body = config.build().new_agent().get(url).call()?.into_body().into_reader().take(most_bytes);
    loop {
        let mut chunk = Vec::new();
        if body.by_ref().take(1 << 16).read_to_end(&mut chunk)? == 0 || chunks.send(Ok(chunk)).is_err() {
            return Ok(());
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::net::TcpListener;

    use super::*;

    const ABC: Contents =
        Contents { bytes: 3, sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" };

    /// The outcome of getting this reply where "abc" is expected, and the files that this leaves.
    fn fetched(reply: &'static str, answer: ControlFlow<()>) -> (String, Vec<String>) {
        let (voices, server) = (tempfile::tempdir().unwrap(), TcpListener::bind("127.0.0.1:0").unwrap());
        let url = format!("http://{}/voice", server.local_addr().unwrap());
        thread::spawn(move || {
            let (mut client, _) = server.accept()?;
            BufReader::new(&client).lines().map_while(Result::ok).find(String::is_empty);
            write!(client, "HTTP/1.1 {reply}")
        });
        let mut seen = 0;
        let outcome = fetch(&url, &ABC, &voices.path().join("voice"), &mut |bytes| {
            seen = bytes;
            if bytes == 0 { ControlFlow::Continue(()) } else { answer }
        });
        let left = fs::read_dir(&voices).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap());
        (outcome.map_or_else(|error| error.to_string(), |()| format!("{seen} bytes")), left.collect())
    }

    #[test]
    fn only_a_whole_download_with_the_right_hash_is_kept() {
        let go_on = ControlFlow::Continue(());
        assert_eq!(fetched("200 OK\r\n\r\nabc", go_on), ("3 bytes".to_owned(), vec!["abc".to_owned()]));
        for (reply, answer, cause) in [
            ("200 OK\r\n\r\nabd", go_on, "wrong checksum"),
            ("200 OK\r\n\r\nabcdef", go_on, "wrong checksum"),
            ("200 OK\r\nContent-Length: 3\r\n\r\nab", go_on, "check the internet connection"),
            ("404 Not Found\r\n\r\n", go_on, "check the internet connection"),
            ("200 OK\r\n\r\nabc", ControlFlow::Break(()), "stopped"),
        ] {
            let (outcome, left) = fetched(reply, answer);
            assert!(outcome.contains(cause) && left.is_empty(), "{reply:?}: {outcome}, {left:?}");
        }
    }
}
