//! A list on its way into the class: which columns hold the names, and which rows are ticked. It is never stored.

use super::guess::{self, Heading};
use super::namesakes::{self, Fate, Listed};
use super::sheet::{MOST_ROWS, Sheet};
use super::{Class, Newcomer, Refusal};

/// How a cell with several words gives a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Order {
    Whole,
    GivenFirst,
    FamilyFirst,
}

#[derive(Debug, Clone)]
pub struct Roll {
    pub sheet: Sheet,
    /// Each cell of what was pasted has become a row.
    pub runs_on: bool,
    pub order: Order,
    /// Used only to tell two children of one name apart.
    pub family: Option<usize>,
    /// The teacher's own, for each row. Any other row follows the guess.
    pub ticks: Vec<Option<bool>>,
    name: usize,
    heading_row: Option<usize>,
    headings: Vec<Option<Heading>>,
}

impl Roll {
    /// The ways to read a sheet, of which there is at least one. The likeliest is first.
    pub fn readings(sheet: Sheet) -> Result<Vec<Self>, Refusal> {
        let pieces: Vec<_> = sheet.rows.iter().map(|row| guess::run_on(row)).collect();
        let (count, first) = (pieces.iter().map(Vec::len).sum::<usize>(), pieces.first().map_or(0, Vec::len));
        let cells = Sheet::of(pieces.iter().flatten().map(|name| vec![name.clone()])).rows;
        if cells.is_empty() {
            return Err(Refusal::NoName);
        } else if sheet.rows.len() > MOST_ROWS || pieces.len() == 1 && cells.len() > MOST_ROWS {
            return Err(Refusal::LongList { most: MOST_ROWS });
        }
        let by_cell = Self::guessed(Sheet { rows: cells, ..sheet.clone() }, true);
        let by_row = Self::guessed(sheet, false);
        let could_run_on = by_row.heading_row.is_none()
            && (pieces.len() + 1..=MOST_ROWS).contains(&count)
            && pieces.iter().flatten().all(|name| guess::could_be_a_child(name));
        let is_ragged = first > 1 && pieces.iter().any(|row| row.len() != first);
        let is_message = is_ragged && (by_row.sheet.is_prose || by_row.headings.len() == 1);
        Ok(match pieces.len() {
            1 if first == 1 => vec![by_cell],
            // Cells with a date, a number or a heading among them are no list of children.
            1 if by_cell.ticks.len() < count || by_row.heading_row.is_some() => vec![by_row, by_cell],
            1 => vec![by_cell, by_row],
            _ if !could_run_on => vec![by_row],
            _ if is_message => vec![by_cell, by_row],
            _ => vec![by_row, by_cell],
        })
    }

    fn guessed(sheet: Sheet, runs_on: bool) -> Self {
        let heading_row = guess::heading_row(&sheet.rows).filter(|_| !runs_on);
        let heading = |column: usize| guess::heading(&sheet.rows[heading_row?][column]);
        let headings: Vec<_> = (0..sheet.rows[0].len()).map(heading).collect();
        let below = &sheet.rows[heading_row.map_or(0, |line| line + 1)..];
        let (name, family) = guess::columns(&headings, below, sheet.is_prose);
        let ticks = vec![None; sheet.rows.len()];
        let mut roll = Self { sheet, runs_on, order: Order::Whole, family, ticks, name, heading_row, headings };
        if !runs_on {
            roll.choose_name_column(name);
        }
        roll
    }

    pub fn name_column(&self) -> usize {
        self.name
    }

    pub fn choose_name_column(&mut self, column: usize) {
        if self.family == Some(column) {
            self.family = Some(self.name).filter(|&old| old != column);
        }
        self.name = column;
        let names: Vec<_> = self.likely_rows().map(|row| self.name_cell(row)).collect();
        self.order = guess::order(self.headings[column], &names);
    }

    /// Each column's heading, which may be empty, and its first cell under that.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &str)> {
        let (rows, start) = (&self.sheet.rows, self.likely_rows().next().unwrap_or(0));
        (0..self.headings.len()).map(move |column| {
            let first = rows[start..].iter().map(|row| row[column].as_str()).find(|cell| !cell.is_empty());
            (self.heading_row.map_or("", |line| &rows[line][column]), first.unwrap_or_default())
        })
    }

    /// Whether the order makes any difference.
    pub fn has_full_names(&self) -> bool {
        let mut children = (0..self.ticks.len()).filter(|&row| self.ticks[row].unwrap_or(self.is_likely(row)));
        children.any(|row| self.name_cell(row).contains([' ', ',']))
    }

    pub fn name_cell(&self, row: usize) -> &str {
        match unnumbered(&self.sheet.rows[row][self.name]) {
            // Only some children have a preferred name.
            "" if self.headings[self.name] == Some(Heading::Preferred) => self.cell_under(Heading::Given, row),
            name => name,
        }
    }

    /// What becomes of each row.
    pub fn fates(&self, class: &Class) -> Vec<Fate> {
        let listed = |row: usize| {
            let (given, rest) = self.order.split(self.name_cell(row));
            let family = self.family.map(|column| unnumbered(&self.sheet.rows[row][column]));
            Listed {
                given,
                family: family.filter(|family| !family.is_empty()).unwrap_or(rest).to_owned(),
                say_as: self.cell_under(Heading::Say, row).to_owned(),
                is_likely: self.is_likely(row),
                tick: self.ticks[row],
            }
        };
        namesakes::fates(&(0..self.ticks.len()).map(listed).collect::<Vec<_>>(), class)
    }

    pub fn newcomers(&self, class: &Class) -> Vec<Newcomer> {
        self.fates(class).iter().filter_map(Fate::newcomer).cloned().collect()
    }

    /// Whether each row is one new name, to be added just as it is written.
    pub fn is_plain(&self, class: &Class) -> bool {
        let as_written =
            |(row, fate): (usize, &Fate)| fate.newcomer().is_some_and(|one| one.name == self.name_cell(row));
        self.headings.len() == 1 && self.fates(class).iter().enumerate().all(as_written)
    }

    fn cell_under(&self, heading: Heading, row: usize) -> &str {
        self.headings.iter().position(|&kind| kind == Some(heading)).map_or("", |column| &self.sheet.rows[row][column])
    }

    fn is_likely(&self, row: usize) -> bool {
        let name = self.name_cell(row);
        if self.runs_on {
            return !name.contains('@') && guess::heading(name).is_none();
        }
        self.heading_row.is_none_or(|line| row > line) && guess::could_be_a_child(name)
    }

    fn likely_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.ticks.len()).filter(|&row| self.is_likely(row))
    }
}

impl Order {
    /// The name, and the family name. A comma parts them, or else a change to or from capitals.
    fn split(self, cell: &str) -> (String, &str) {
        let spaces = || cell.match_indices(' ').map(|(at, _)| at);
        let is_a_change = |&at: &usize| {
            cell[..at].rsplit(' ').next().map(in_capitals) != cell[at + 1..].split(' ').next().map(in_capitals)
        };
        let space = if self == Self::GivenFirst { spaces().next() } else { spaces().next_back() };
        let at = cell.find(',').or_else(|| spaces().find(is_a_change)).or(space);
        match (self, at.map(|at| (cell[..at].trim(), cell[at + 1..].trim()))) {
            (Self::GivenFirst, Some((given, family))) | (Self::FamilyFirst, Some((family, given))) => {
                (given.to_owned(), family)
            }
            (Self::Whole, Some((family, given))) if cell.contains(',') => (format!("{given} {family}"), ""),
            _ => (cell.to_owned(), ""),
        }
    }
}

/// An initial is not.
pub(super) fn in_capitals(text: &str) -> bool {
    text.matches(char::is_uppercase).count() > 1 && !text.contains(char::is_lowercase)
}

/// Without a list's number, bullet or closing stop, but with an initial's.
pub(super) fn unnumbered(cell: &str) -> &str {
    let name = cell.trim_start_matches(|sign: char| sign.is_numeric() || " .):-–—•·*#\"\u{F0B7}".contains(sign));
    let name = name.trim_end_matches([' ', ',', '"']);
    let ends_a_word = name.chars().rev().nth(1).is_some_and(char::is_lowercase);
    name.strip_suffix('.').filter(|_| ends_a_word).unwrap_or(name)
}
