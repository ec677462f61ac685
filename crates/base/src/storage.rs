//! Versioned TOML files that are replaced whole or not at all.

use std::fmt;
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::Serialize;
use serde::de::{DeserializeOwned, Deserializer, IgnoredAny, MapAccess, Visitor};

use crate::disk;
use crate::fault::Fault;
use crate::names::folded;

const MAX_TOML_BYTES: u64 = 1 << 20;
const MAX_COPIED_BYTES: u64 = 16 << 20;

/// A file that other copies of the program change too.
pub struct Watched {
    path: PathBuf,
    seen: Option<Vec<u8>>,
}

impl Watched {
    pub fn new(path: PathBuf) -> Self {
        Self { path, seen: None }
    }

    /// Since this was last asked. A file's date is too coarse to tell.
    pub fn has_changed(&mut self) -> bool {
        let now = disk::read_start(&self.path, MAX_TOML_BYTES + 1).ok();
        let before = std::mem::replace(&mut self.seen, now);
        before != self.seen
    }
}

/// Where a TOML file that cannot be read is copied to, since the next change replaces it.
pub fn unusable_copy(path: &Path) -> PathBuf {
    path.with_file_name(format!("{}-unusable.toml", path.file_stem().unwrap_or_default().to_string_lossy()))
}

pub fn copy_as_unusable(path: &Path) -> Result<()> {
    replace(&unusable_copy(path), &disk::read_start(path, MAX_COPIED_BYTES)?)
}

/// Whether a file that cannot be parsed may hold this name.
pub fn file_mentions(path: &Path, name: &str) -> bool {
    disk::read_start(path, MAX_COPIED_BYTES).map_or_else(|_| disk::exists(path), |bytes| mentions(&bytes, name))
}

/// Whether the name stands there as whole words, in any encoding that an editor may have left.
pub fn mentions(bytes: &[u8], name: &str) -> bool {
    let plain = |text: &str| folded(&text.replace('\\', ""));
    let name = plain(name);
    let holds = |text: String| {
        let text = plain(&text);
        text.match_indices(&name).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric) && !text[at + name.len()..].starts_with(char::is_alphanumeric)
        })
    };
    let latin_1 = || bytes.iter().copied().map(char::from).collect();
    !name.is_empty()
        && decoded(bytes).map_or_else(|| holds(String::from_utf8_lossy(bytes).into()) || holds(latin_1()), holds)
}

/// Reads a TOML file whose `version` is at most `newest`.
pub fn read_toml<T: DeserializeOwned>(path: &Path, newest: i64) -> Result<T> {
    parse_toml(&read_text(path)?, newest)
}

pub fn parse_toml<T: DeserializeOwned>(text: &str, newest: i64) -> Result<T> {
    let explain = |error| explained(&error, text);
    match version_of(&text.parse().map_err(explain)?) {
        Some(version) if version > newest => bail!(Fault::NewerFile { version }),
        Some(1..) => toml::from_str(text).map_err(explain),
        _ => bail!("it has no format version"),
    }
}

/// One table of a file. It is read in a pass of its own, since `flatten` loses the line number of a mistake.
pub fn parse_section<T: DeserializeOwned>(text: &str, name: &str) -> Result<Option<T>> {
    let section = toml::Deserializer::parse(text).and_then(|file| file.deserialize_map(Section(name, PhantomData)));
    section.map_err(|error| explained(&error, text))
}

struct Section<'a, T>(&'a str, PhantomData<T>);

impl<'de, T: DeserializeOwned> Visitor<'de> for Section<'_, T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a table")
    }

    fn visit_map<M: MapAccess<'de>>(self, mut file: M) -> Result<Option<T>, M::Error> {
        while let Some(key) = file.next_key::<String>()? {
            if key == self.0 {
                return file.next_value().map(Some);
            }
            file.next_value::<IgnoredAny>()?;
        }
        Ok(None)
    }
}

fn explained(error: &toml::de::Error, text: &str) -> anyhow::Error {
    let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
    anyhow!("line {}: {}", before.matches('\n').count() + 1, error.message().replace('\n', "; "))
}

/// Replaces a TOML file, unless a newer release wrote it.
pub fn write_toml(path: &Path, value: &impl Serialize, newest: i64) -> Result<()> {
    let stored = read_text(path).ok().and_then(|text| version_of(&text.parse().ok()?));
    if let Some(version) = stored.filter(|&version| version > newest) {
        bail!(Fault::NewerFile { version });
    }
    replace(path, toml::to_string(value)?.as_bytes())
}

/// Writes a file so that a crash leaves either the old contents or the new.
pub fn replace(path: &Path, contents: &[u8]) -> Result<()> {
    Ok(disk::replace(path, contents)?)
}

fn version_of(table: &toml::Table) -> Option<i64> {
    table.get("version")?.as_integer()
}

pub fn read_text(path: &Path) -> Result<String> {
    text_of(&disk::read_start(path, MAX_TOML_BYTES + 1)?)
}

/// The text of a TOML file.
pub fn text_of(bytes: &[u8]) -> Result<String> {
    if bytes.len() as u64 > MAX_TOML_BYTES {
        bail!("it is larger than 1 MiB");
    }
    decoded(bytes).context("it is not UTF-8 or UTF-16 text")
}

/// Windows editors save UTF-8 with a byte order mark, or UTF-16.
fn decoded(bytes: &[u8]) -> Option<String> {
    let utf16 = |body: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16(&body.chunks_exact(2).map(|pair| unit([pair[0], pair[1]])).collect::<Vec<_>>()).ok()
    };
    match bytes {
        [0xFF, 0xFE, body @ ..] => utf16(body, u16::from_le_bytes),
        [0xFE, 0xFF, body @ ..] => utf16(body, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, body @ ..] | body => String::from_utf8(body.to_vec()).ok(),
    }
}
