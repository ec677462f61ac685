//! The voice, with the tests in the place of the sound card.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use base::language::Language;
use engine::narrator::{Cue, Utterance};
use pugeye::native::voice::{Playout, Speaker, Studio, Voice};
use speech::voice::{SAMPLE_RATE, VoiceSettings};

use crate::command_line::pugeye;

const PATIENCE: Duration = Duration::from_secs(120);

fn plain() -> VoiceSettings {
    VoiceSettings { natural: false, ..Default::default() }
}

/// Hands the playout to the test, or with `None` is no device at all.
struct TestSpeaker(Option<Sender<Playout>>);

impl Speaker for TestSpeaker {
    fn connect(&mut self, playout: &Playout) -> anyhow::Result<()> {
        let _ = self.0.as_ref().ok_or(anyhow::anyhow!("no speaker"))?.send(playout.clone());
        Ok(())
    }

    fn is_connected(&mut self) -> bool {
        self.0.is_some()
    }
}

/// All that is not silence, until the voice has finished.
fn listen(voice: &Voice, playout: &Playout) -> Vec<f32> {
    let mut heard = Vec::new();
    while voice.is_speaking() {
        let mut buffer = [0.0; 2048];
        playout.fill(&mut buffer);
        heard.extend(buffer.into_iter().filter(|&sample| sample != 0.0));
        std::thread::sleep(Duration::from_millis(1));
    }
    heard
}

fn recorded(text: &str, language: &str, cue: Option<Cue>, settings: &VoiceSettings) -> Vec<i16> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("call.wav");
    let utterance = Utterance { cue, ..Utterance::plain(text, Language::named(language).unwrap()) };
    Studio::new(settings).write(&path, utterance, 0.0).unwrap();
    let wav = hound::WavReader::open(path).unwrap();
    assert_eq!(wav.spec().sample_rate, SAMPLE_RATE);
    wav.into_samples().map(Result::unwrap).collect()
}

#[test]
fn a_new_call_cuts_off_the_old_one() {
    let (sender, playouts) = mpsc::channel();
    let voice = Voice::start_on(plain(), || TestSpeaker(Some(sender)));
    let playout = playouts.recv().unwrap();
    voice.say("Ben wins!", "en", Some(Cue::Win));
    let alone = listen(&voice, &playout);
    assert!(alone.len() > speech::voice::tune(Cue::Win).len());

    voice.say(&"Ana rolled red and blue. ".repeat(50), "en", Some(Cue::Match));
    playout.fill(&mut [0.0; 1000]);
    voice.say("Ben wins!", "en", Some(Cue::Win));
    assert!(listen(&voice, &playout) == alone);

    voice.say("Ben wins!", "en", Some(Cue::Win));
    voice.hush();
    assert!(!voice.is_speaking());
    assert_eq!(voice.take_notice(), None);
}

#[test]
fn without_a_sound_device_the_voice_says_why_once() {
    let voice = Voice::start_on(plain(), || TestSpeaker(None));
    for _ in 0..3 {
        voice.say("Red dog!", "en", Some(Cue::Pull));
        voice.finish(PATIENCE);
        assert!(!voice.is_speaking());
    }
    assert_eq!(
        [(); 2].map(|()| voice.take_notice().map(|notice| notice.to_string())),
        [Some("no speaker".to_owned()), None]
    );
}

#[test]
fn speed_volume_and_language_change_the_speech() {
    let say = |language, speed, volume| {
        recorded("Ana, 3 points.", language, None, &VoiceSettings { speed, volume, ..plain() })
    };
    let peak = |samples: &[i16]| f32::from(samples.iter().map(|sample| sample.unsigned_abs()).max().unwrap());
    let usual = say("en", 1.0, 1.0);
    assert!(usual.len() > SAMPLE_RATE as usize && peak(&usual) > 20_000.0);
    assert!(say("en", 2.0, 1.0).len() < usual.len() * 2 / 3);
    assert!((peak(&say("en", 1.0, 0.5)) / peak(&usual) - 0.5).abs() < 0.01);
    assert!(say("fr", 1.0, 1.0) != usual);
    assert!(say("en", f32::NAN, 7.0) == usual);
}

#[test]
fn the_cues_are_short_and_all_differ_in_length_or_pitch() {
    let traits = [Cue::Match, Cue::Miss, Cue::Pull, Cue::Win].map(|cue| {
        let samples = recorded("", "en", Some(cue), &plain());
        let length_s = samples.len() as f32 / SAMPLE_RATE as f32;
        assert!((0.1..0.8).contains(&length_s));
        (length_s, samples.windows(2).filter(|pair| pair[0] < 0 && pair[1] >= 0).count() as f32 / length_s)
    });
    let far_apart = |a: f32, b: f32| a.max(b) / a.min(b) > 1.5;
    for (index, one) in traits.iter().enumerate() {
        assert!(
            traits[..index].iter().all(|other| far_apart(one.0, other.0) || far_apart(one.1, other.1)),
            "{traits:?}"
        );
    }
}

#[test]
fn a_name_that_looks_like_an_option_is_spoken() {
    assert!(recorded("--version", "en", None, &plain()).len() > SAMPLE_RATE as usize / 4);
}

#[test]
fn a_name_in_another_script_takes_about_as_long_as_any_name() {
    for (name, language) in ["李明", "مريم", "غسان", "דוד", "ליאור", "Саша", "민준", "Nguyễn"]
        .into_iter()
        .zip(["en", "fr"].into_iter().cycle())
    {
        let seconds = recorded(name, language, None, &plain()).len() as f32 / SAMPLE_RATE as f32;
        assert!((0.2..1.0).contains(&seconds), "{name}: {seconds}");
    }
}

/// A hum of this length between two seconds of silence, in stereo at 48 kHz.
fn record_a_name(path: &Path, seconds: f32) {
    let spec = hound::WavSpec {
        channels: 2,
        sample_rate: 48_000,
        bits_per_sample: 24,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::create(path, spec).unwrap();
    for t in (0..((2.0 + seconds) * 48_000.0) as u32).map(|index| index as f32 / 48_000.0) {
        let loudness = if (1.0..1.0 + seconds).contains(&t) { 1e6 } else { 0.0 };
        (0..2).for_each(|_| wav.write_sample((loudness * (t * 2000.0).sin()) as i32).unwrap());
    }
}

#[test]
fn the_referee_says_a_name_from_its_recording_or_respelling_and_explains_a_bad_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let opening_s = |flag: &str, value: &str| {
        let said = tempfile::tempdir().unwrap();
        let (code, out, err) = referee_aloud(&["--speak-to", said.path().to_str().unwrap(), flag, value], &[]);
        assert_eq!((code, out.trim(), &*err), (0, OPENING_WORDS, ""));
        hound::WavReader::open(said.path().join("0001.wav")).unwrap().duration() as f32 / SAMPLE_RATE as f32
    };
    let [short_s, long_s] = [("short.wav", 0.5), ("long.wav", 1.5)].map(|(name, seconds)| {
        record_a_name(Path::new(&path(name)), seconds);
        opening_s("--name-recording", &format!("ana={}", path(name)))
    });
    let usual_s = opening_s("--say-as", "Ben=Benjamin");
    assert!((long_s - short_s - 1.0).abs() < 0.02 && (short_s - usual_s).abs() < 0.4);
    assert!(opening_s("--say-as", "Ana=Anastasia Maria") > usual_s + 0.5);

    record_a_name(Path::new(&path("speech.wav")), 5.0);
    record_a_name(Path::new(&path("silence.wav")), 0.0);
    fs::write(path("name.m4a"), "not a WAV file").unwrap();
    for (name, cause) in [("speech.wav", "longer than 4"), ("silence.wav", "silent"), ("name.m4a", "as a WAV file")] {
        let (code, _, err) = referee_aloud(&["--name-recording", &format!("Ana={}", path(name))], &[]);
        assert!(code == 1 && err.contains(name) && err.contains(cause), "{err}");
    }
}

#[test]
fn the_referee_takes_each_players_needs_as_flags() {
    let (code, out, _) = referee_aloud(&["--practice", "--by-touch", "ben=45", "--guide", "Ben"], &[]);
    assert!(code == 0 && out.starts_with("Let's practise.") && out.contains("Ben, this round is yours alone"), "{out}");
    assert!(referee_aloud(&["--detail-for", "Ben=Full"], &[]).1.contains("Four bones win."));
    for (flag, value, hint) in [
        ("--by-touch", "Zoe", "nobody is called Zoe"),
        ("--by-touch", "Ana=soon", "Ana=45"),
        ("--by-touch", "Ana=0", "at least 1 second"),
        ("--detail-for", "Ana", "Ana=full"),
        ("--say-as", "Ana=", "how it sounds"),
    ] {
        let (code, _, err) = referee_aloud(&[flag, value], &[]);
        assert!(code == 1 && err.contains(hint), "{err}");
    }
}

#[test]
fn the_say_command_plays_through_alsa_or_says_why_not() {
    let (code, _, err) = pugeye(&["voice", "say", "Red!"], &[]);
    assert!(code == 1 && err.lines().count() == 1 && err.contains("no sound device"), "{err}");

    let config = tempfile::NamedTempFile::new().unwrap();
    fs::write(&config, "pcm.default { type null }").unwrap();
    let (code, _, err) = pugeye(&["voice", "say", "Red!"], &[("ALSA_CONFIG_PATH", config.path().to_str().unwrap())]);
    assert_eq!((code, &*err), (0, ""));
}

/// Referees two frames of a bare table, so that only the opening words are said.
fn referee_aloud(flags: &[&str], environment: &[(&str, &str)]) -> (i32, String, String) {
    let frames = tempfile::tempdir().unwrap();
    for name in ["1.bmp", "2.bmp"] {
        image::RgbImage::from_pixel(160, 90, [128; 3].into()).save(frames.path().join(name)).unwrap();
    }
    let command =
        ["referee", "--game", "dog-rush", "--players", "Ana@6,Ben@9", "--source", frames.path().to_str().unwrap()];
    pugeye(&[&command[..], flags].concat(), environment)
}

const OPENING_WORDS: &str = "Let's play! Ana, your turn to drop.";

#[test]
fn the_referee_speaks_through_alsa_or_says_once_why_not_and_goes_on() {
    let (code, out, err) = referee_aloud(&["--speak"], &[]);
    assert_eq!((code, out.trim()), (0, OPENING_WORDS));
    assert!(err.lines().count() == 1 && err.contains("no sound device"), "{err}");

    // ALSA's null device takes silence as fast as it comes, so only the rest is kept.
    let folder = tempfile::tempdir().unwrap();
    let [config, sound] = ["alsa.conf", "sound"].map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    let device = format!(r#"pcm.default {{ type file slave.pcm {{ type null }} file "|tr -d '\\000' >{sound}" }}"#);
    fs::write(&config, device).unwrap();
    let bytes_heard = |volume| {
        let (code, out, err) = referee_aloud(&["--speak", "--volume", volume], &[("ALSA_CONFIG_PATH", &config)]);
        assert_eq!((code, out.trim(), &*err), (0, OPENING_WORDS, ""));
        fs::metadata(&sound).unwrap().len()
    };
    assert!(bytes_heard("1") > u64::from(SAMPLE_RATE));
    assert_eq!(bytes_heard("0"), 0);
}

#[test]
fn the_referee_writes_its_words_as_wav_files_and_replaces_none() {
    let folder = tempfile::tempdir().unwrap();
    for (name, speed) in [("0001.wav", 1.0), ("0002.wav", 2.0)] {
        referee_aloud(&["--speak-to", folder.path().to_str().unwrap(), "--speed", &speed.to_string()], &[]);
        let wav = hound::WavReader::open(folder.path().join(name)).unwrap();
        let samples: Vec<i16> = wav.into_samples().map(Result::unwrap).collect();
        assert!(samples == recorded(OPENING_WORDS, "en", None, &VoiceSettings { speed, ..plain() }));
    }
}

#[cfg(unix)]
#[test]
fn french_is_spoken_through_mbrola_if_it_is_installed_and_without_it_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    // This stand-in notes each voice, and has MBROLA only if told so. The shell writes it, so that it can be run at once.
    let stand_in = r#"printf '#!/bin/sh\necho $2 >>"${0%%/*}/voices"\n[ $2 = fr ] || $HAS_MBROLA || exit 1\nexec %s -v fr --stdout --stdin\n' "$(command -v espeak-ng)" >espeak-ng && chmod +x espeak-ng"#;
    assert!(std::process::Command::new("sh").args(["-c", stand_in]).current_dir(&folder).status().unwrap().success());
    let path = folder.path().to_str().unwrap();
    for (has_mbrola, spoken_by, listed) in [("true", "mb-fr4", "with MBROLA"), ("false", "fr", "package mbrola-fr4")] {
        let run = |args: &[&str]| pugeye(args, &[("PATH", path), ("HAS_MBROLA", has_mbrola)]);
        assert!(run(&["voice"]).1.contains(listed));
        assert_eq!(run(&["voice", "say", "Rouge", "--language", "fr", "--wav", &format!("{path}/a.wav")]).0, 0);
        assert_eq!(fs::read_to_string(folder.path().join("voices")).unwrap().lines().last(), Some(spoken_by));
    }
}

#[test]
fn a_damaged_natural_voice_is_reported_and_can_be_removed() {
    let home = tempfile::tempdir().unwrap();
    let voices = home.path().join("data/voices");
    fs::create_dir_all(&voices).unwrap();
    fs::write(voices.join("en_US-ljspeech-medium.onnx"), "damaged").unwrap();
    let run = |args: &[&str]| pugeye(args, &[("PUGEYE_HOME", home.path().to_str().unwrap())]);
    let wav = home.path().join("hello.wav");
    let say = ["voice", "say", "Hello", "--wav", wav.to_str().unwrap()];

    assert!(run(&say).2.contains("pugeye voice download en"));
    assert!(run(&["voice", "remove", "EN"]).1.starts_with("en: espeak-ng"));
    assert!(run(&say).0 == 0 && wav.exists());
}
