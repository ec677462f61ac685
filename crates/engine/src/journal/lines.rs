//! A journal's text, read before its game is known.

use anyhow::{Context, Result, anyhow, ensure};
use base::fault::Fault;
use serde_json::{Value, json};

use super::{Entrant, FORMAT, Ledger, Rules};

const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
const FORMAT_KEY: &str = "pugeye_journal";

/// Each line has its number in the file.
#[derive(Clone)]
pub struct Lines {
    header: (Value, usize),
    entries: Vec<(Value, usize)>,
}

impl Lines {
    /// There are none until the header is whole. Also gives the length of a last line that breaks off.
    /// A formatter may have spread an entry over several lines.
    pub fn parse(bytes: &[u8]) -> Result<(Option<Self>, usize)> {
        ensure!(is_journal(bytes), "it is not a Pugeye journal, or is no longer in UTF-8");
        let text = unmarked(bytes);
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<Value>();
        let (mut lines, mut start, mut number) = (None::<Self>, 0, 1);
        loop {
            let rest = text[values.byte_offset()..].trim_ascii_start();
            let previous_start = std::mem::replace(&mut start, text.len() - rest.len());
            number += text[previous_start..start].iter().filter(|&&byte| byte == b'\n').count();
            let Some(Ok(value)) = values.next() else {
                ensure!(!rest.contains(&b'\n') && !rest.contains(&b'\r'), damaged(number));
                return Ok((lines, rest.len()));
            };
            if let Some(lines) = &mut lines {
                lines.entries.push((value, number));
            } else {
                ensure!(value[FORMAT_KEY].as_f64().is_none_or(|format| format <= FORMAT as f64), Fault::NewerJournal);
                lines = Some(Self { header: (value, number), entries: Vec::new() });
            }
        }
    }

    /// The `NAME` of its game.
    pub fn game(&self) -> Result<&str> {
        self.header.0["setup"]["game"].as_str().with_context(|| damaged(self.header.1))
    }

    pub fn ledger<G: Rules>(self) -> Result<Ledger<G>> {
        let (header, number) = self.header;
        let mut ledger = Ledger::new(serde_json::from_value(header).with_context(|| damaged(number))?);
        for (entry, number) in self.entries {
            let entry = serde_json::from_value(entry).with_context(|| damaged(number))?;
            // It is the file that is at fault, whatever the entry was refused for.
            ledger.apply(entry).map_err(|refusal| anyhow!("{}: {refusal}", damaged(number)))?;
        }
        Ok(ledger)
    }

    /// Gives each player for whom `new_name` has one another name, and returns whether there was any.
    /// Of their needs, only those remain that the score depends on.
    pub fn rename(&mut self, new_name: impl Fn(&Entrant) -> Option<String>) -> bool {
        let mut found = false;
        for player in self.players() {
            if let Ok(entrant) = serde_json::from_value(player.clone())
                && let Some(name) = new_name(&entrant)
            {
                (player["name"], found) = (name.into(), true);
                if let Some(needs) = player.get_mut("needs") {
                    *needs = json!(entrant.needs.in_the_rules());
                }
            }
        }
        found
    }

    /// A recording is named by its path, which is no business of another device.
    pub fn without_recordings(mut self) -> Self {
        for needs in self.players().filter_map(|player| player.get_mut("needs")?.as_object_mut()) {
            needs.shift_remove("recording");
        }
        self
    }

    fn players(&mut self) -> impl Iterator<Item = &mut Value> {
        let first = self.header.0.pointer_mut("/setup/players").and_then(Value::as_array_mut).into_iter().flatten();
        let calls = self.entries.iter_mut().flat_map(|(entry, _)| match entry.get("calls").is_some() {
            true => entry["calls"].as_array_mut().map(Vec::as_mut_slice).unwrap_or_default(),
            false => std::slice::from_mut(entry),
        });
        let late = calls.filter_map(|call| call.get_mut("deed")).filter(|deed| deed["kind"] == "join");
        first.chain(late).filter(|player| player.is_object())
    }

    pub fn to_text(&self) -> String {
        [&self.header].into_iter().chain(&self.entries).map(|(line, _)| format!("{line}\n")).collect()
    }
}

/// A whole header may have its keys in any order. One that is torn or damaged is known by how Pugeye starts it.
pub fn is_journal(start: &[u8]) -> bool {
    let text = unmarked(start);
    let first = serde_json::Deserializer::from_slice(text).into_iter::<Value>().next();
    let unspaced = text.iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(first, Some(Ok(header)) if header.get(FORMAT_KEY).is_some())
        || format!("{{\"{FORMAT_KEY}\":").bytes().zip(unspaced).all(|(wanted, &byte)| byte == wanted)
}

fn unmarked(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes)
}

fn damaged(line_number: usize) -> String {
    format!("line {line_number} is damaged")
}
