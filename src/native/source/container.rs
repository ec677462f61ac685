//! What a video file says about itself, and OpenCV does not pass on.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};

use super::boxes::{self, find, number};
use super::hdr::Transfer;

const MAX_INDEX_BYTES: u64 = 64 << 20;
/// Matroska describes its tracks before their data.
const HEADER_BYTES: u64 = 1 << 16;

#[derive(Default)]
pub struct Facts {
    /// How long the picture runs after any trimming. FFmpeg's figure can count the sound, or the frames trimmed off.
    pub picture_s: Option<f64>,
    /// Whether the file stops before the end that it states.
    pub is_cut: bool,
    pub hdr: Option<Transfer>,
    /// The frames a second at which it was filmed, whatever it plays at.
    pub capture_fps: Option<f64>,
}

pub fn read(mut file: File) -> io::Result<Facts> {
    let size = file.metadata()?.len();
    let start = read_at(&mut file, 0, HEADER_BYTES)?;
    Ok(match start[..] {
        [0x1A, 0x45, 0xDF, 0xA3, ..] => of_matroska(&start, size),
        [b'R', b'I', b'F', b'F', a, b, c, d, ..] => {
            Facts { is_cut: u64::from(u32::from_le_bytes([a, b, c, d])) > size, ..Facts::default() }
        }
        _ if matches!(start.get(4..8), Some(b"ftyp" | b"moov" | b"wide" | b"mdat")) => of_mp4(&mut file, size)?,
        _ => Facts::default(),
    })
}

fn read_at(file: &mut File, at: u64, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.seek(SeekFrom::Start(at))?;
    file.take(most).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn of_mp4(file: &mut File, size: u64) -> io::Result<Facts> {
    let (mut at, mut index, mut is_cut) = (0, Vec::new(), false);
    while at < size {
        let start = read_at(file, at, 16)?;
        let Some((length @ 1.., header)) = boxes::lengths(&start) else { break };
        if start.get(4..8) == Some(b"moov") {
            index = read_at(file, at + header as u64, (length - header as u64).min(MAX_INDEX_BYTES))?;
        }
        at = at.saturating_add(length);
        // Some phones append notes of their own, which are no box.
        is_cut = at > size && matches!(start.get(4..8), Some(b"mdat" | b"moof"));
    }
    let is_picture = |track: &&[u8]| find(track, "mdia/hdlr").and_then(|handler| handler.get(8..12)) == Some(b"vide");
    let track = boxes::within(&index).filter(|atom| atom.kind == b"trak").map(|atom| atom.body).find(is_picture);
    Ok(Facts {
        picture_s: track.and_then(|track| length_s(&index, track)),
        is_cut,
        hdr: track.and_then(transfer),
        capture_fps: ["meta", "udta/meta"].into_iter().find_map(|place| capture_fps(find(&index, place)?)),
    })
}

fn length_s(index: &[u8], track: &[u8]) -> Option<f64> {
    let time_bytes = |header: &[u8]| if header.first() == Some(&1) { 8 } else { 4 };
    let ticks = |header, after: usize| number(header, after + 2 * time_bytes(header), time_bytes(header));
    let seconds = |ticks: u64, clock| {
        let ticks_a_second = number(clock, 4 + 2 * time_bytes(clock), 4)?;
        (ticks > 0 && ticks_a_second > 0).then(|| ticks as f64 / ticks_a_second as f64)
    };
    let media = find(track, "mdia/mdhd")?;
    // What is shown leaves out frames that were trimmed off, and what is stored a wait for the first frame.
    let shown_s = seconds(ticks(find(track, "tkhd")?, 12)?, find(index, "mvhd")?)?;
    let stored_s = seconds(ticks(media, 8)?, media)?;
    // The header of a file in fragments does not cover them.
    find(index, "mvex").is_none().then_some(shown_s.min(stored_s))
}

fn transfer(track: &[u8]) -> Option<Transfer> {
    const BEFORE_ENTRIES: usize = 8;
    const BEFORE_EXTENSIONS: usize = 78;
    let entry = boxes::within(find(track, "mdia/minf/stbl/stsd")?.get(BEFORE_ENTRIES..)?).next()?;
    let colour = find(entry.body.get(BEFORE_EXTENSIONS..)?, "colr").filter(|colour| colour.starts_with(b"ncl"))?;
    Transfer::numbered(number(colour, 6, 2)?)
}

fn capture_fps(meta: &[u8]) -> Option<f64> {
    const TEXT: u64 = 1;
    const FLOAT: u64 = 23;
    let key = boxes::within(find(meta, "keys")?.get(8..)?).position(|key| key.body == b"com.android.capture.fps")?;
    let item = boxes::within(find(meta, "ilst")?).find(|item| number(item.kind, 0, 4) == Some(key as u64 + 1))?;
    let data = find(item.body, "data")?;
    match number(data, 0, 4)? {
        TEXT => str::from_utf8(data.get(8..)?).ok()?.parse().ok(),
        FLOAT => Some(f32::from_bits(number(data, 8, 4)? as u32).into()),
        _ => None,
    }
}

fn of_matroska(start: &[u8], size: u64) -> Facts {
    const SEGMENT: u64 = 0x1853_8067;
    const TRANSFER: u64 = 0x55BA;
    /// The segment, its tracks, one track, its video, and that one's colour.
    const WAY_TO_TRANSFER: [u64; 5] = [SEGMENT, 0x1654_AE6B, 0xAE, 0xE0, 0x55B0];
    let (mut facts, mut at) = (Facts::default(), 0);
    while let Some((id, length, body_at)) = element(start, at) {
        let end = length.map(|length| body_at as u64 + length);
        match (id, length) {
            (SEGMENT, _) => facts.is_cut = end.is_some_and(|end| end > size),
            (TRANSFER, Some(1)) => facts.hdr = number(start, body_at, 1).and_then(Transfer::numbered),
            _ => {}
        }
        at = if WAY_TO_TRANSFER.contains(&id) { body_at } else { end.unwrap_or(u64::MAX).min(HEADER_BYTES) as usize };
    }
    facts
}

/// An EBML element's id, its length if that is stated, and where its body starts.
fn element(bytes: &[u8], at: usize) -> Option<(u64, Option<u64>, usize)> {
    let width = |at: usize| Some(bytes.get(at)?.leading_zeros() as usize + 1).filter(|&width| width <= 8);
    let length_at = at + width(at)?;
    let unstated = (1 << (7 * width(length_at)?)) - 1;
    let length = number(bytes, length_at, width(length_at)?)? & unstated;
    Some((number(bytes, at, width(at)?)?, (length != unstated).then_some(length), length_at + width(length_at)?))
}
