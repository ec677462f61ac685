//! A sound file, or a video's sound, read a little at a time.

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use base::fault::Fault;
use speech::hearing::{Resampler, SAMPLE_RATE};
use symphonia::core::codecs::audio::{AudioDecoder, AudioDecoderOptions};
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatOptions, FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::meta::MetadataOptions;

const KINDS: &str = "use WAV, FLAC, MP3, Ogg Vorbis, M4A or AIFF, or install ffmpeg for other kinds";

pub struct SoundFile {
    path: PathBuf,
    decoder: Decoder,
}

enum Decoder {
    BuiltIn(Box<BuiltIn>),
    Ffmpeg(Ffmpeg),
}

impl SoundFile {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display();
        ensure!(path.exists(), Fault::NoFile { path: name.to_string() });
        ensure!(!path.is_dir(), "{name} is a folder: name the sound files in it");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        let decoder = match BuiltIn::open(file) {
            Some(built_in) => Some(Decoder::BuiltIn(Box::new(built_in))),
            None => Ffmpeg::open(path).map(Decoder::Ffmpeg),
        };
        let decoder = decoder.with_context(|| format!("{name} has no sound that can be read: {KINDS}"))?;
        Ok(Self { path: path.to_owned(), decoder })
    }

    /// The next samples, mono and at hearing's rate, or `None` at the end.
    pub fn read(&mut self) -> Result<Option<Vec<f32>>> {
        let samples = match &mut self.decoder {
            Decoder::BuiltIn(built_in) => built_in.read(),
            Decoder::Ffmpeg(ffmpeg) => ffmpeg.read(),
        };
        samples.with_context(|| format!("the sound in {} is damaged (save it again)", self.path.display()))
    }
}

struct BuiltIn {
    format: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    /// Made for the first sound, whose rate a header does not always give.
    resampler: Option<Resampler>,
    failures_in_a_row: u32,
}

impl BuiltIn {
    /// A file that was cut or joined can have a few bad packets.
    const MOST_FAILURES: u32 = 20;

    fn open(file: File) -> Option<Self> {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Hint::new(), stream, FormatOptions::default(), MetadataOptions::default()).ok()?;
        let track = format.default_track(TrackType::Audio)?;
        let codec = track.codec_params.as_ref()?.audio()?;
        let decoder =
            symphonia::default::get_codecs().make_audio_decoder(codec, &AudioDecoderOptions::default()).ok()?;
        Some(Self { track: track.id, format, decoder, resampler: None, failures_in_a_row: 0 })
    }

    fn read(&mut self) -> Result<Option<Vec<f32>>> {
        let packet = match self.format.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.track => packet,
            Ok(Some(_)) => return Ok(Some(Vec::new())),
            // A recorder that wrote to a pipe, or was stopped, leaves a header that promises more.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return self.end(),
            Ok(None) => return self.end(),
            Err(error) => bail!(error),
        };
        let sound = match self.decoder.decode(&packet) {
            Ok(sound) => sound,
            Err(_) if self.failures_in_a_row < Self::MOST_FAILURES => {
                self.failures_in_a_row += 1;
                return Ok(Some(Vec::new()));
            }
            Err(error) => bail!(error),
        };
        self.failures_in_a_row = 0;
        let mut woven = vec![0.0_f32; sound.samples_interleaved()];
        sound.copy_to_slice_interleaved(&mut woven);
        let resampler = match &mut self.resampler {
            Some(resampler) => resampler,
            none => none.insert(Resampler::new(sound.spec().rate())?),
        };
        resampler.push(&mono(&woven, sound.spec().channels().count())).map(Some)
    }

    fn end(&self) -> Result<Option<Vec<f32>>> {
        ensure!(self.resampler.is_some() || self.failures_in_a_row == 0, "none of it can be decoded");
        Ok(None)
    }
}

pub(super) fn mono(woven: &[f32], channels: usize) -> Vec<f32> {
    woven.chunks_exact(channels.max(1)).map(|frame| frame.iter().sum::<f32>() / frame.len() as f32).collect()
}

/// For Opus and the like, if the program is installed.
struct Ffmpeg {
    child: Child,
    output: BufReader<ChildStdout>,
}

impl Ffmpeg {
    fn open(path: &Path) -> Option<Self> {
        // An absolute path cannot be taken for a flag or an address.
        let mut child = Command::new("ffmpeg")
            .args(["-nostdin", "-protocol_whitelist", "file", "-i"])
            .arg(std::path::absolute(path).ok()?)
            .args(["-vn", "-ac", "1", "-ar", &SAMPLE_RATE.to_string(), "-f", "f32le", "-"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .ok()?;
        let mut ffmpeg = Self { output: BufReader::new(child.stdout.take()?), child };
        io::BufRead::fill_buf(&mut ffmpeg.output).is_ok_and(|first| !first.is_empty()).then_some(ffmpeg)
    }

    fn read(&mut self) -> Result<Option<Vec<f32>>> {
        let mut bytes = Vec::new();
        if self.output.by_ref().take(4096).read_to_end(&mut bytes)? == 0 {
            ensure!(self.child.wait()?.success(), "ffmpeg gave up on it");
            return Ok(None);
        }
        Ok(Some(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()))
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
