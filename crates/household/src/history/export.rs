//! The history as CSV and JSON.

use std::io::Write;

use anyhow::Result;
use base::clock::local_time;
use jiff::Timestamp;
use jiff::civil::DateTime;
use serde_json::{Value, json};

use super::{History, PastMatch, Round};

impl History {
    pub fn to_json(&self) -> Value {
        json!({ "version": 1, "players": self.records(), "alone": self.level_records(), "matches": self.matches })
    }

    /// The contents of a file that ends in `csv` or `json`.
    pub fn exported(&self, extension: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if extension == "csv" {
            self.write_csv(&mut bytes)?;
        } else {
            serde_json::to_writer_pretty(&mut bytes, &self.to_json())?;
        }
        Ok(bytes)
    }

    /// One row for each call of each match.
    pub fn write_csv(&self, mut out: impl Write) -> Result<()> {
        // Without a byte order mark, Excel reads accented names in the system's own encoding.
        write!(out, "\u{feff}")?;
        let mut csv = csv::Writer::from_writer(out);
        let columns = "match,started,game,round,t,player,action,wanted,shown,ruling,reaction_s,score,winner";
        csv.write_record(columns.split(','))?;
        for (number, past) in (1usize..).zip(&self.matches) {
            for round in &past.rounds {
                let cells = [
                    number.to_string(),
                    past.started(),
                    past.game.to_string(),
                    round.number.to_string(),
                    format!("{:.2}", round.t),
                    or_blank(round.player.as_ref()),
                    word(&round.deed["kind"]),
                    round.digest.wanted.clone(),
                    round.digest.shown.clone(),
                    word(&json!(round.ruling)),
                    or_blank(round.digest.reaction_s.map(|seconds| format!("{seconds:.3}"))),
                    or_blank(past.score_after(round)),
                    or_blank(past.winner.as_ref()),
                ];
                csv.write_record(cells.map(as_text))?;
            }
        }
        Ok(csv.flush()?)
    }
}

impl PastMatch {
    /// When the match started, in UTC, as `2026-01-31T18:05:00Z`.
    pub fn started(&self) -> String {
        self.start().to_string()
    }

    /// When it started, by this device's clock.
    pub fn started_here(&self) -> DateTime {
        local_time(self.start())
    }

    fn start(&self) -> Timestamp {
        self.started_unix_s.try_into().ok().and_then(|s| Timestamp::from_second(s).ok()).unwrap_or(Timestamp::MAX)
    }

    fn score_after(&self, round: &Round) -> Option<u8> {
        let player = self.players.iter().take(round.scores.len()).rposition(|name| Some(name) == round.player.as_ref());
        round.scores.get(player?).copied()
    }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn word(value: &Value) -> String {
    or_blank(value.as_str())
}

/// A spreadsheet would run a cell that starts like a formula, and a terminal one with a control character.
fn as_text(cell: String) -> String {
    let cell = cell.replace(char::is_control, " ");
    if cell.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{cell}") } else { cell }
}
