//! Takes a name out of a journal's text, whole or damaged.

use anyhow::{Result, ensure};
use base::fault::Fault;
use base::names::{folded, same_name};
use base::storage::mentions;
use engine::journal::{Lines, is_journal, parse_journal};

use super::FORGOTTEN;

const BARE_HEADER: &[u8] = b"{\"pugeye_journal\":1}\n";
/// Each takes the place of a damaged line. The first still shows that the file is a journal.
const BLANK_HEADER: &[u8] = b"{\"pugeye_journal\":?\n";
const BLANK_ENTRY: &[u8] = b"?\n";

/// `None` if the name is not there.
pub(super) fn without(journal: &[u8], name: &str) -> Result<Option<Vec<u8>>> {
    let left = match parse_journal(journal) {
        Ok((mut lines, torn)) => {
            let was_there = lines.as_mut().is_some_and(|lines| forget(lines, name));
            let is_changed = was_there || mentions(&journal[journal.len() - torn..], name);
            is_changed.then(|| lines.map(|lines| lines.to_text().into_bytes()).unwrap_or_default())
        }
        Err(error) if !is_journal(journal) || error.downcast_ref() == Some(&Fault::NewerJournal) => {
            return if mentions(journal, name) { Err(error) } else { Ok(None) };
        }
        Err(_) => {
            let lines = journal.split_inclusive(|byte| b"\n\r".contains(byte));
            Some(lines.flat_map(|line| line_without(line, name)).collect()).filter(|left: &Vec<u8>| left != journal)
        }
    };
    let text = folded(&String::from_utf8_lossy(left.as_deref().unwrap_or(journal)));
    ensure!(!text.contains(&format!("\"name\":\"{}\"", folded(name))), "that player's place in it is damaged");
    Ok(left)
}

/// Whether the name was there.
fn forget(lines: &mut Lines, name: &str) -> bool {
    lines.rename(|entrant| same_name(&entrant.name, name).then(|| format!("{FORGOTTEN}{}", entrant.seat)))
}

fn line_without(line: &[u8], name: &str) -> Vec<u8> {
    // An entry is read only behind a header.
    let (header, blank) = if is_journal(line) { (&[][..], BLANK_HEADER) } else { (BARE_HEADER, BLANK_ENTRY) };
    match Lines::parse(&[header, line].concat()) {
        Ok((Some(mut lines), 0)) => match forget(&mut lines, name) {
            true => lines.to_text().into_bytes().split_off(header.len()),
            false => line.to_vec(),
        },
        _ if mentions(line, name) => blank.to_vec(),
        _ => line.to_vec(),
    }
}
