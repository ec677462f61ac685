//! Reads names as they are typed, or pasted from a spreadsheet, a register or a message.

use std::collections::HashSet;

use base::names::tidied;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Headings, in lower case and without accents, spaces or a plural in brackets.
const HEADINGS: [(Column, &str); 4] = [
    (Column::Say, "pronunciation pronounced sayas say prononciation seprononce"),
    (Column::Given, "preferredname knownas firstname firstnames first givenname forename forenames prenom prenoms"),
    (Column::Family, "lastname last surname familyname nomdefamille"),
    (
        Column::Whole,
        "name names fullname student students pupil pupils child children nom noms eleve eleves enfant enfants nomprenom prenomnom nometprenom",
    ),
];
/// Words that may stand around a heading, as in "Pupil's first name".
const AROUND_HEADINGS: [&str; 10] = ["student", "pupil", "child", "legal", "s", "de", "l", "d", "eleve", "enfant"];
/// A register's title and blank lines may come before its headings.
const HEADINGS_WITHIN: usize = 6;

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Newcomer {
    pub name: String,
    pub say_as: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Say,
    Given,
    Family,
    Whole,
}

#[derive(Default)]
struct Listed {
    name: String,
    /// Used only to tell two children of one name apart.
    family: String,
    say_as: String,
}

pub fn read(text: &str) -> Vec<Newcomer> {
    let rows = rows(text);
    let mut listed = under_headings(&rows).unwrap_or_else(|| without_headings(&rows, text));
    listed.retain(|one| one.name.contains(char::is_alphabetic));
    told_apart(&listed)
}

fn rows(text: &str) -> Vec<Vec<String>> {
    let text = text.replace(['，', '、', '،'], ",").replace(['\u{2028}', '\u{B}'], "\n");
    let lines_with = |sign: u8| text.split(['\n', '\r']).filter(|line| line.as_bytes().contains(&sign)).count();
    // A stray tab or semicolon in one cell of a CSV file does not part its columns.
    let parts_cells = |&sign: &u8| 3 * lines_with(sign) > lines_with(b',');
    let delimiter = b"\t;|".iter().copied().find(parts_cells).unwrap_or(b',');
    let mut format = csv::ReaderBuilder::new();
    // A quote that is never closed would swallow the rest of the list.
    format.has_headers(false).flexible(true).delimiter(delimiter).quoting(text.matches('"').count().is_multiple_of(2));
    let rows = format.from_reader(text.as_bytes()).into_records().flatten();
    let rows = rows.map(|row| row.iter().map(tidied).collect::<Vec<_>>());
    rows.filter(|row| row.iter().any(|cell| cell.contains(char::is_alphabetic))).collect()
}

fn heading(cell: &str) -> Option<Column> {
    let plain: String = cell.to_lowercase().replace("(s)", "").nfd().filter(|&sign| !is_combining_mark(sign)).collect();
    let words = || plain.split(|sign: char| !sign.is_alphanumeric());
    let known = |key: String| HEADINGS.iter().find(|(_, keys)| keys.split(' ').any(|one| one == key)).map(|one| one.0);
    known(words().collect()).or_else(|| known(words().filter(|word| !AROUND_HEADINGS.contains(word)).collect()))
}

fn under_headings(rows: &[Vec<String>]) -> Option<Vec<Listed>> {
    let headings = |row: &Vec<String>| row.iter().map(|cell| heading(cell)).collect::<Vec<_>>();
    // Only the top line may have a heading alone among other cells, since "Child" is also a family name.
    let is_headed = |(line, row): &(usize, &Vec<String>)| {
        let found = headings(row).into_iter().flatten().filter(|&column| column != Column::Say).count();
        found > 0 && rows[..*line].iter().all(|above| is_title(above) && (found > 1 || !looks_like_a_row(above, row)))
    };
    let (line, top) = rows.iter().enumerate().take(HEADINGS_WITHIN).rfind(is_headed)?;
    let columns = headings(top);
    let cell = |row: &[String], wanted: Column| {
        let mut cells = row.iter().zip(&columns).filter(|(cell, column)| **column == Some(wanted) && !cell.is_empty());
        cells.next().map(|(cell, _)| unnumbered(cell))
    };
    let child = |row: &Vec<String>| {
        // Beside a first name, "Nom" is the family's.
        let rest = cell(row, Column::Family).or_else(|| cell(row, Column::Whole)).unwrap_or_default();
        let say_as = cell(row, Column::Say).unwrap_or_default();
        match (cell(row, Column::Given), &row[..]) {
            (Some(name), _) => Listed { name, family: rest, say_as },
            (None, [family, given]) if columns.len() == 1 => {
                Listed { name: format!("{given} {family}"), ..Listed::default() }
            }
            (None, _) => Listed { name: given_first(&rest), family: String::new(), say_as },
        }
    };
    Some(rows[line + 1..].iter().filter(|row| *row != top).map(child).collect())
}

fn filled(row: &[String]) -> usize {
    row.iter().filter(|cell| !cell.is_empty()).count()
}

fn is_title(row: &[String]) -> bool {
    filled(row) <= 2
}

fn looks_like_a_row(above: &[String], row: &[String]) -> bool {
    filled(above) > 1 && filled(above) == filled(row)
}

fn without_headings(rows: &[Vec<String>], text: &str) -> Vec<Listed> {
    let named = |name: String| Listed { name, ..Listed::default() };
    let is_prose = !text.contains('\t') && rows.iter().flatten().all(|cell| could_be_a_name(cell) || cell.is_empty());
    // Names that run on, as in a message.
    if rows.len() == 1 || (is_prose && rows.iter().any(|row| filled(row) > 2)) {
        let cells = rows.iter().flatten().map(|cell| format!(" {cell}").replace(" et ", " & ").replace(" and ", " & "));
        let names = cells.flat_map(|cell| cell.split(" & ").map(unnumbered).collect::<Vec<_>>());
        return names.filter(|name| !name.contains('@')).map(named).collect();
    }
    let cell = |row: &[String], column: usize| row.get(column).map(|cell| unnumbered(cell)).unwrap_or_default();
    let holds_names = |&column: &usize| {
        let cells = rows.iter().map(|row| cell(row, column));
        let different: HashSet<_> = cells.filter(|cell| could_be_a_name(cell)).collect();
        2 * different.len() > rows.len()
    };
    let columns: Vec<_> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).filter(holds_names).collect();
    let first = columns.first().copied().unwrap_or(0);
    let is_family_first = is_prose && text.contains(", ");
    let child = |row: &Vec<String>| {
        let (one, other) = (cell(row, first), columns.get(1).map(|&column| cell(row, column)).unwrap_or_default());
        // A note beside a name starts with a small letter.
        if other.is_empty() || other.starts_with(char::is_lowercase) && !one.starts_with(char::is_lowercase) {
            return named(given_first(&one));
        }
        let in_capitals = |name: &str| name != name.to_lowercase() && name == name.to_uppercase();
        let is_turned = is_family_first || in_capitals(&one) && !in_capitals(&other);
        named(if is_turned { format!("{other} {one}") } else { format!("{one} {other}") })
    };
    rows.iter().map(child).collect()
}

/// Not a date, a number, an address or a lone letter such as F.
fn could_be_a_name(cell: &str) -> bool {
    let name = unnumbered(cell);
    name.len() > 1
        && name.contains(char::is_alphabetic)
        && !name.contains(|sign: char| sign.is_numeric() || sign == '@')
}

/// Without a list's number, bullet or closing stop, but with an initial's.
fn unnumbered(cell: &str) -> String {
    let name = cell.trim_start_matches(|sign: char| sign.is_numeric() || " .):-–—•·*#\"\u{F0B7}".contains(sign));
    let name = name.trim_end_matches([' ', ',', '"']);
    let ends_a_word = name.chars().rev().nth(1).is_some_and(char::is_lowercase);
    name.strip_suffix('.').filter(|_| ends_a_word).unwrap_or(name).to_owned()
}

/// "Smith, Ana" is Ana Smith.
fn given_first(name: &str) -> String {
    name.split_once(',').map_or_else(|| name.to_owned(), |(family, given)| format!("{} {family}", given.trim()))
}

/// Children of one name get their family's initial, or its name, or else a number.
fn told_apart(listed: &[Listed]) -> Vec<Newcomer> {
    let forms = |Listed { name, family, .. }: &Listed| match family.chars().next() {
        Some(initial) => [name.clone(), format!("{name} {initial}."), format!("{name} {family}")],
        None => [name.clone(), name.clone(), name.clone()],
    };
    let all: Vec<_> = listed.iter().map(forms).collect();
    let keys: Vec<_> =
        all.iter().map(|forms| forms.each_ref().map(|form| form.nfkc().collect::<String>().to_lowercase())).collect();
    let mut taken = HashSet::new();
    let newcomer = |(index, one): (usize, &Listed)| {
        let is_own = |&form: &usize| keys.iter().filter(|other| other[form] == keys[index][form]).nth(1).is_none();
        let plain = &all[index][(0..3).find(is_own).unwrap_or(0)];
        let mut numbered =
            [plain.clone()].into_iter().chain((2..=listed.len() + 1).map(|count| format!("{plain} {count}")));
        let name = numbered.find(|name| taken.insert(name.to_lowercase()))?;
        Some(Newcomer { name: tidied(&name), say_as: one.say_as.clone() })
    };
    // Far more than a class holds, so that a whole workbook pasted by mistake is refused quickly.
    listed.iter().enumerate().take(4 * super::MOST_CHILDREN).filter_map(newcomer).collect()
}
