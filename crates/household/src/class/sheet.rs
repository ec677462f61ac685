//! Turns pasted text, a CSV file or a workbook into rows of cells.

use std::collections::BTreeMap;
use std::io::Cursor;

use base::names::tidied;
use calamine::{Data, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use super::Refusal;

/// Far more than a class holds, and few enough to look through.
pub const MOST_ROWS: usize = 300;
const MOST_COLUMNS: usize = 256;
const MOST_BYTES: usize = 16 << 20;

#[derive(Debug, Clone, Default)]
pub struct Sheet {
    pub title: String,
    /// All of one width. A sheet that is too long ends one row past `MOST_ROWS`.
    pub rows: Vec<Vec<String>>,
    /// Its commas have a space after them, as in "Smith, Ana".
    pub is_prose: bool,
    /// Its file named no encoding and was not UTF-8.
    pub accents_in_doubt: bool,
}

impl Sheet {
    pub const EXTENSIONS: &[&str] = &["csv", "tsv", "txt", "xlsx"];

    pub fn pasted(text: &str) -> Self {
        let text = text.replace(['，', '、', '،'], ",").replace(['\u{2028}', '\u{B}'], "\n");
        let lines_with = |sign: u8| text.split(['\n', '\r']).filter(|line| line.as_bytes().contains(&sign)).count();
        // A stray tab or semicolon in one cell of a CSV file does not part its columns.
        let parts_cells = |&sign: &u8| 3 * lines_with(sign) > lines_with(b',');
        let delimiter =
            b"|;\t".iter().copied().max_by_key(|&sign| lines_with(sign)).filter(parts_cells).unwrap_or(b',');
        let mut format = csv::ReaderBuilder::new();
        // A quote that is never closed would swallow the rest of the list.
        let quoting = text.matches('"').count().is_multiple_of(2);
        format.has_headers(false).flexible(true).delimiter(delimiter).quoting(quoting);
        let rows = format.from_reader(text.as_bytes()).into_records().flatten();
        let sheet = Self::of(rows.map(|row| row.iter().take(MOST_COLUMNS).map(tidied).collect()));
        Self { is_prose: delimiter == b',' && text.contains(", "), ..sheet }
    }

    /// What a file is called does not decide how it is read.
    pub fn in_file(name: &str, bytes: &[u8]) -> Result<Vec<Self>, Refusal> {
        let unreadable = || Refusal::NotAList { name: name.to_owned() };
        if bytes.len() > MOST_BYTES {
            return Err(Refusal::LongList { most: MOST_ROWS });
        } else if bytes.starts_with(b"PK\x03\x04") {
            return Self::in_workbook(bytes).ok().filter(|sheets| !sheets.is_empty()).ok_or_else(unreadable);
        }
        let unmarked = if str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::WINDOWS_1252 };
        let (text, encoding, is_damaged) = unmarked.decode(bytes);
        if is_damaged || text.contains('\0') || text.starts_with("%PDF") {
            return Err(unreadable());
        }
        let accents_in_doubt = encoding == encoding_rs::WINDOWS_1252;
        Ok(vec![Self { title: name.to_owned(), accents_in_doubt, ..Self::pasted(&text) }])
    }

    fn in_workbook(bytes: &[u8]) -> Result<Vec<Self>, XlsxError> {
        let mut workbook = Xlsx::new(Cursor::new(bytes))?;
        let mut listed = workbook.sheets_metadata().to_vec();
        listed.retain(|sheet| sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible);
        let mut sheets = Vec::new();
        for sheet in listed {
            // Cell by cell, since one stray cell far away would make a whole range huge.
            let (mut cells, mut rows) = (workbook.worksheet_cells_reader(&sheet.name)?, BTreeMap::<_, Vec<_>>::new());
            while let Some(cell) = cells.next_cell()? {
                let ((line, column), text) = (cell.get_position(), shown(cell.get_value().clone().into()));
                if !text.is_empty() && (column as usize) < MOST_COLUMNS {
                    let row = rows.entry(line).or_default();
                    row.resize(row.len().max(column as usize + 1), String::new());
                    row[column as usize] = text;
                }
            }
            sheets.push(Self { title: tidied(&sheet.name), ..Self::of(rows.into_values()) });
        }
        Ok(sheets)
    }

    /// Without the rows that hold no word, or the columns that hold nothing.
    pub(super) fn of(rows: impl Iterator<Item = Vec<String>>) -> Self {
        // Excel saves a letter that its encoding lacks as a question mark, and that row must be seen.
        let is_a_word = |cell: &String| cell.contains(|sign: char| sign.is_alphabetic() || sign == '?');
        let rows: Vec<_> = rows.filter(|row| row.iter().any(is_a_word)).take(MOST_ROWS + 1).collect();
        let is_used = |&column: &usize| rows.iter().any(|row| row.get(column).is_some_and(|cell| !cell.is_empty()));
        let used: Vec<_> = (0..MOST_COLUMNS).filter(is_used).collect();
        let packed = |row: &Vec<String>| used.iter().map(|&at| row.get(at).cloned().unwrap_or_default()).collect();
        Self { rows: rows.iter().map(packed).collect(), ..Self::default() }
    }
}

fn shown(cell: Data) -> String {
    match cell {
        Data::DateTime(date) => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02}")
        }
        Data::Error(_) => String::new(),
        other => tidied(&other.to_string()),
    }
}
