//! Sound files as people save them, and what the commands say when something is missing.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use pugeye::native::hearing::{RecordedListener, SoundFile};
use speech::hearing::Listener;

use super::*;
use crate::command_line::{only_through, pugeye};

/// A hum of red from 0.5 s, in the last channel alone.
fn write_wav(path: &Path, rate: u32, channels: u16, bits: u16) {
    let sample_format = if bits == 32 { hound::SampleFormat::Float } else { hound::SampleFormat::Int };
    let spec = hound::WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    for (t, channel) in (0..rate * 3 / 2).flat_map(|at| (1..=channels).map(move |one| (at as f32 / rate as f32, one))) {
        let sample = if channel == channels && (0.5..0.9).contains(&t) { 0.5 * (TAU * RED * t).sin() } else { 0.0 };
        match bits {
            32 => wav.write_sample(sample).unwrap(),
            _ => wav.write_sample((sample * (1 << (bits - 1)) as f32) as i32).unwrap(),
        }
    }
}

fn heard_in(path: &Path) -> Vec<String> {
    let mut listener = RecordedListener::new(SoundFile::open(path).unwrap(), Box::new(ByPitch));
    assert_eq!(listener.listen(&colors(), false, 0.8).unwrap(), [], "it runs ahead of the video");
    told(&listener.listen(&colors(), false, 9.0).unwrap())
}

#[test]
fn every_kind_of_file_gives_the_same_word() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("no extension");
    for (rate, channels, bits) in [(8000, 1, 8), (22_050, 1, 16), (48_000, 2, 24), (44_100, 2, 32), (16_000, 1, 16)] {
        write_wav(&path, rate, channels, bits);
        assert_eq!(heard_in(&path), ["red 0.5"], "{rate} {channels} {bits}");
    }
    let whole = fs::read(&path).unwrap();
    fs::write(&path, &whole[..whole.len() - 9001]).unwrap();
    assert_eq!(heard_in(&path), ["red 0.5"], "cut short");
    for length in [0xFF, 0] {
        let mut piped = whole.clone();
        piped[4..8].fill(length);
        piped[40..44].fill(length);
        fs::write(&path, piped).unwrap();
        assert_eq!(heard_in(&path), ["red 0.5"], "a header with no length: {length}");
    }
    for kind in ["flac", "mp3", "ogg", "m4a", "aiff"] {
        let heard = heard_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/fixtures/hearing/hum.{kind}")));
        assert_eq!(heard, ["red 0.5"], "{kind}");
    }
}

#[test]
fn each_missing_thing_is_named_with_its_remedy() {
    let folder = tempfile::tempdir().unwrap();
    let [wav, text, here] = ["a.wav", "b.wav", ""].map(|name| folder.path().join(name).display().to_string());
    write_wav(Path::new(&wav), 16_000, 1, 16);
    fs::write(&text, "not a sound").unwrap();
    fs::write(folder.path().join("model.safetensors"), [9; 99]).unwrap();
    fs::write(folder.path().join("vocab.json"), "{}").unwrap();
    let offline = format!("http://{}", TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap());
    let referee = ["referee", "--game", "dog-rush", "--source", "a.mp4", "--players", "Ana@6,Ben@9", "--listen"];
    for (args, remedy) in [
        (&["hear", "gone.wav"][..], "no file called gone.wav"),
        (&["hear", &text], "use WAV, FLAC"),
        (&["hear", &here], "is a folder"),
        (&["hear", "--words", " ,", &wav], "--words red,blue"),
        (&["hear", "--json", "--model", &here, &wav], "needs Whisper's model.safetensors"),
        (&["hear", "--json", &wav], "--model"),
        (&[&referee[..], &["gone.wav"]].concat(), "no file called gone.wav"),
        #[cfg(target_os = "linux")]
        (&[&referee[..], &["mic"]].concat(), "no microphone works"),
    ] {
        let (code, out, err) = pugeye(args, &only_through(&offline));
        assert!(code == 1 && out.is_empty() && err.lines().last().unwrap().contains(remedy), "{args:?}: {out}{err}");
    }
    let (_, out, _) = pugeye(&["hear", "--json", "gone.wav"], &[]);
    assert_eq!(out, "{\"file\":\"gone.wav\",\"error\":\"there is no file called gone.wav: check the path\"}\n");
}
