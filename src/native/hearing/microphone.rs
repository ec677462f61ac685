//! The microphone.

use std::any::Any;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use base::fault::Fault;
use rodio::cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use rodio::cpal::{self, Device, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};
use speech::hearing::{Resampler, SAMPLE_RATE};

use super::sound_file::mono;

/// Several seconds' worth. If hearing falls further behind, sound is dropped.
const MOST_BLOCKS: usize = 1000;
const PATIENCE: Duration = Duration::from_secs(5);
/// A stream that has been delivering and is silent for this long has stopped.
const STALL: Duration = Duration::from_millis(500);

/// Starts a stream, which runs until what it gives is dropped.
type Starter = Box<dyn Fn(SyncSender<Block>) -> Option<Box<dyn Any>>>;

/// It is open until it is dropped, and belongs to the thread that opened it.
pub struct Microphone {
    start: Starter,
    stream: Option<Box<dyn Any>>,
    blocks: Receiver<Block>,
    has_delivered: bool,
    resampler: Resampler,
}

struct Block {
    samples: Vec<f32>,
    ended: Instant,
}

impl Microphone {
    /// By its number from 0 or a part of its name, or with `None` the system's own choice.
    pub fn open(name: Option<&str>) -> Result<Self> {
        #[cfg(target_os = "linux")]
        crate::native::voice::silence_alsa();
        let device = match name {
            Some(name) => named(name)?,
            None => cpal::default_host().default_input_device().context(Fault::NoMicrophone)?,
        };
        let usual = device.default_input_config().map_err(|_| Fault::NoMicrophone)?;
        let start = match usual.sample_format() {
            SampleFormat::U8 => start::<u8>,
            SampleFormat::I16 => start::<i16>,
            SampleFormat::I32 => start::<i32>,
            _ => start::<f32>,
        };
        let (rate_hz, config) = (usual.sample_rate().0, usual.config());
        Self::started(Box::new(move |blocks| Some(Box::new(start(&device, &config, blocks)?))), rate_hz)
    }

    fn started(start: Starter, rate_hz: u32) -> Result<Self> {
        let (sender, blocks) = mpsc::sync_channel(MOST_BLOCKS);
        let stream = Some(start(sender).context(Fault::NoMicrophone)?);
        Ok(Self { start, stream, blocks, has_delivered: false, resampler: Resampler::new(rate_hz)? })
    }

    /// Waits for the next samples, which are mono and at hearing's rate. With when the last of them came in.
    pub fn read(&mut self) -> Result<(Vec<f32>, Instant)> {
        let mut block = self.blocks.recv_timeout(if self.has_delivered { STALL } else { PATIENCE });
        if block.is_err() && self.has_delivered {
            // A device may allow only one stream at a time.
            self.stream = None;
            let (sender, blocks) = mpsc::sync_channel(MOST_BLOCKS);
            (self.stream, self.blocks) = ((self.start)(sender), blocks);
            block = self.blocks.recv_timeout(PATIENCE);
        }
        self.has_delivered = block.is_ok();
        let block = block.map_err(|_| Fault::MicrophoneLost)?;
        Ok((self.resampler.push(&block.samples)?, block.ended))
    }
}

fn named(wanted: &str) -> Result<Device> {
    let devices = cpal::default_host().input_devices().map_err(|_| Fault::NoMicrophone)?;
    let mut names = Vec::new();
    for (number, device) in devices.enumerate() {
        let name = device.name().unwrap_or_default();
        let by_name = || name.to_lowercase().contains(&wanted.to_lowercase());
        if wanted.parse().map_or_else(|_| by_name(), |wanted: usize| wanted == number) {
            return Ok(device);
        }
        names.push(format!("{number} ({name})"));
    }
    let found = if names.is_empty() { "none was found".into() } else { format!("there are {}", names.join(", ")) };
    anyhow::bail!("\"{wanted}\" is neither a sound file nor a microphone: {found}")
}

fn start<T: SizedSample>(device: &Device, config: &StreamConfig, blocks: SyncSender<Block>) -> Option<Stream>
where
    f32: FromSample<T>,
{
    let channels = config.channels.into();
    let take = move |woven: &[T], _: &_| {
        let woven: Vec<_> = woven.iter().map(|&sample| f32::from_sample_(sample)).collect();
        let _ = blocks.try_send(Block { samples: mono(&woven, channels), ended: Instant::now() });
    };
    // After an overrun, as when the device has gone, nothing more is sent, which `read` notices.
    let stream = device.build_input_stream(config, take, |_| {}, None).ok()?;
    stream.play().ok().map(|()| stream)
}

/// Waits while it records from the system's microphone. Mono, at hearing's rate.
pub fn record(seconds: f64) -> Result<Vec<f32>> {
    let (mut microphone, mut samples) = (Microphone::open(None)?, Vec::new());
    let wanted = (seconds * f64::from(SAMPLE_RATE)) as usize;
    while samples.len() < wanted {
        samples.extend(microphone.read()?.0);
    }
    samples.truncate(wanted);
    Ok(samples)
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn a_stream_that_stops_is_started_again_until_its_device_has_gone() {
        let streams_left = Cell::new(2);
        let overruns_at_once = move |blocks: SyncSender<Block>| -> Option<Box<dyn Any>> {
            streams_left.set(u8::checked_sub(streams_left.get(), 1)?);
            blocks.send(Block { samples: vec![0.0; 480], ended: Instant::now() }).ok()?;
            Some(Box::new(blocks))
        };
        let mut microphone = Microphone::started(Box::new(overruns_at_once), SAMPLE_RATE).unwrap();
        assert!(microphone.read().is_ok() && microphone.read().is_ok());
        assert_eq!(microphone.read().unwrap_err().downcast_ref(), Some(&Fault::MicrophoneLost));
    }
}
