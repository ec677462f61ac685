//! Several files as one ZIP file. It is packed and unpacked in memory, so no name in it is ever used as a path here.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use anyhow::{Context, Result, ensure};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

const MOST_UNPACKED_BYTES: u64 = 256 << 20;
const DAMAGED: &str = "it is damaged or cut short";

/// Each file's contents by its name, in which `/` parts folders.
pub type Files = BTreeMap<String, Vec<u8>>;

pub fn is_archive(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

pub fn pack(files: &Files) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Deflated))?;
        zip.write_all(contents)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// The files beside and under the one called `index`, or `None` if this is no archive with such a file.
/// They may lie in a folder, since a Mac unpacks what it downloads, and packs it again that way.
pub fn unpack(bytes: &[u8], index: &str) -> Result<Option<Files>> {
    if !is_archive(bytes) {
        return Ok(None);
    }
    let mut zip = ZipArchive::new(Cursor::new(bytes)).ok().context(DAMAGED)?;
    let names: Vec<String> = zip.file_names().map(|name| name.unwrap_or_default().into_owned()).collect();
    let folders = names.iter().filter_map(|name| name.strip_suffix(index));
    let Some(folder) = folders.filter(|it| it.is_empty() || it.ends_with('/')).min_by_key(|it| it.len()) else {
        return Ok(None);
    };
    let (mut files, mut room) = (Files::new(), MOST_UNPACKED_BYTES);
    for (number, name) in names.iter().enumerate() {
        let Some(name) = name.strip_prefix(folder).filter(|_| !name.ends_with('/')) else { continue };
        let mut contents = Vec::new();
        zip.by_index(number)
            .ok()
            .and_then(|file| file.take(room + 1).read_to_end(&mut contents).ok())
            .context(DAMAGED)?;
        ensure!(contents.len() as u64 <= room, "it unpacks to more than 256 MiB");
        room -= contents.len() as u64;
        files.insert(name.to_owned(), contents);
    }
    Ok(Some(files))
}
