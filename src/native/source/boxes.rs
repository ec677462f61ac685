//! The nested boxes that MP4, MOV and HEIC files are made of.

/// A box, or what there is of it.
#[derive(Clone, Copy)]
pub struct Atom<'a> {
    pub kind: &'a [u8],
    pub body: &'a [u8],
}

/// A box's own length and that of its header. A length of 0 runs to the end of the file.
pub fn lengths(start: &[u8]) -> Option<(u64, usize)> {
    match number(start, 0, 4)? {
        1 => Some((number(start, 8, 8)?, 16)),
        length => Some((length, 8)),
    }
    .filter(|&(length, header)| length == 0 || length >= header as u64)
}

pub fn number(bytes: &[u8], at: usize, width: usize) -> Option<u64> {
    Some(bytes.get(at..at + width)?.iter().fold(0, |number, &byte| number << 8 | u64::from(byte)))
}

/// The boxes that follow each other in `bytes`.
pub fn within(mut bytes: &[u8]) -> impl Iterator<Item = Atom<'_>> {
    std::iter::from_fn(move || {
        let (length, header) = lengths(bytes)?;
        let end = if length == 0 { bytes.len() } else { length.min(bytes.len() as u64) as usize };
        let atom = Atom { kind: bytes.get(4..8)?, body: bytes.get(header..end)? };
        bytes = &bytes[end..];
        Some(atom)
    })
}

/// Whether the last box runs past the end.
pub fn is_cut(bytes: &[u8]) -> bool {
    let mut at = 0_u64;
    while let Some((length @ 1.., _)) = bytes.get(at as usize..).and_then(lengths) {
        at = at.saturating_add(length);
    }
    at > bytes.len() as u64
}

/// The body of the first box along a path such as `mdia/hdlr`.
pub fn find<'a>(bytes: &'a [u8], path: &str) -> Option<&'a [u8]> {
    path.split('/').try_fold(bytes, |bytes, kind| {
        let body = within(bytes).find(|atom| atom.kind == kind.as_bytes())?.body;
        // `meta` starts with a version in MP4 and HEIC, and with its first box in MOV.
        Some(body.strip_prefix(&[0; 4]).filter(|_| kind == "meta").unwrap_or(body))
    })
}
