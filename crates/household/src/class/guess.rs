//! A first guess at where a list keeps its names. The teacher sees it, and has the last word.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::roll::{Order, in_capitals, unnumbered};

/// A heading has only these words and `FILLERS`, so "Parent's name" is none. The first kind that it has is its own.
const HEADINGS: [(Heading, &str); 5] = [
    (Heading::Say, "pronunciation pronounced say prononciation prononce"),
    (Heading::Family, "last lastname surname family familyname famille nachname apellido apellidos"),
    (Heading::Preferred, "preferred preferredname known nickname usuel"),
    (Heading::Given, "first firstname forename forenames given givenname prenom prenoms vorname nombre"),
    (
        Heading::Name,
        "name names fullname nom noms student students pupil pupils child children eleve eleves enfant enfants",
    ),
];
const FILLERS: &str = "s as and of the full legal d de l se et complet usage";
/// Headings that are family names too.
const ALSO_NAMES: &str = "child last say";
/// What starts a line that is no child's.
const NOT_CHILDREN: &str = "total totals boys girls class teacher mr mrs ms miss effectif garcons filles classe mme";

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Say,
    Family,
    Preferred,
    Given,
    Name,
    /// Such as "Surname, Forename".
    Both(Order),
}

fn words(cell: &str) -> Vec<String> {
    let plain: String = cell.to_lowercase().nfd().filter(|&sign| !is_combining_mark(sign)).collect();
    plain.split(|sign: char| !sign.is_alphanumeric()).filter(|word| !word.is_empty()).map(Into::into).collect()
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|one| one == word)
}

pub(super) fn heading(cell: &str) -> Option<Heading> {
    let mut words = words(cell);
    words.retain(|word| !is_among(FILLERS, word));
    let kind = |word: &String| HEADINGS.iter().find(|(_, list)| is_among(list, word)).map(|(kind, _)| *kind);
    let kinds: Vec<_> = words.iter().map(kind).collect::<Option<_>>()?;
    let place = |wanted| kinds.iter().position(|&kind| kind == wanted);
    // Beside "prénom", "nom" is the family's.
    match (place(Heading::Given), place(Heading::Family).or(words.iter().position(|word| word == "nom"))) {
        (Some(given), Some(family)) if given < family => Some(Heading::Both(Order::GivenFirst)),
        (Some(_), Some(_)) => Some(Heading::Both(Order::FamilyFirst)),
        _ => HEADINGS.iter().map(|(kind, _)| *kind).find(|kind| kinds.contains(kind)),
    }
}

/// The first of the rows with the most headings.
pub(super) fn heading_row(rows: &[Vec<String>]) -> Option<usize> {
    let count = |line: usize| {
        let counts = |cell: &&String| line == 0 || !is_among(ALSO_NAMES, &cell.to_lowercase());
        rows[line].iter().filter(counts).filter_map(|cell| heading(cell)).count()
    };
    // Alone on the last of several lines, "Pupils" starts a total.
    let is_one = |&line: &usize| count(line) > usize::from(line > 0 && line + 1 == rows.len());
    (0..rows.len()).rev().filter(is_one).max_by_key(|&line| count(line))
}

/// The columns of the name and of the family name.
pub(super) fn columns(headings: &[Option<Heading>], rows: &[Vec<String>], is_prose: bool) -> (usize, Option<usize>) {
    let different = |column: usize| {
        rows.iter().map(|row| &row[column]).filter(|cell| could_be_a_child(cell)).collect::<HashSet<_>>().len()
    };
    let of_names: Vec<_> = (0..headings.len()).filter(|&column| 2 * different(column) > rows.len()).collect();
    let headed = |wanted| headings.iter().position(|&kind| kind == Some(wanted));
    let both = headings.iter().position(|kind| matches!(kind, Some(Heading::Both(_))));
    let (whole, family) = (both.or(headed(Heading::Name)), headed(Heading::Family));
    if let Some(given) = headed(Heading::Preferred).or(headed(Heading::Given)) {
        return (given, family.or(whole));
    }
    let is_turned = |one: usize, other: usize| {
        is_prose || mostly(rows.iter(), |row| in_capitals(&row[one]) && !in_capitals(&row[other]))
    };
    match (whole, family, &of_names[..]) {
        // The comma of "Smith, Ana" has parted one column in two.
        (Some(0), None, [0, 1]) if is_prose && headings.len() == 2 => (1, Some(0)),
        (Some(whole), ..) => (whole, family),
        (None, Some(own), _) => (of_names.iter().copied().find(|&column| column != own).unwrap_or(own), family),
        (None, None, &[one, other, ..]) if is_turned(one, other) => (other, Some(one)),
        (None, None, _) => (of_names.first().copied().unwrap_or(0), of_names.get(1).copied()),
    }
}

pub(super) fn order(heading: Option<Heading>, names: &[&str]) -> Order {
    let is_turned = |name: &&str| {
        name.contains(',') || name.split_once(' ').is_some_and(|(first, _)| in_capitals(first) && !in_capitals(name))
    };
    // An initial is no family name.
    let is_full =
        |name: &&str| name.split(' ').filter(|word| word.trim_end_matches('.').chars().count() > 1).count() > 1;
    match heading {
        Some(Heading::Both(order)) => order,
        Some(Heading::Given | Heading::Preferred) => Order::Whole,
        _ if mostly(names.iter().copied(), is_turned) => Order::FamilyFirst,
        _ if mostly(names.iter().copied(), is_full) => Order::GivenFirst,
        _ => Order::Whole,
    }
}

fn mostly<T>(all: impl ExactSizeIterator<Item = T>, is_so: impl Fn(&T) -> bool) -> bool {
    all.len() < 2 * all.filter(is_so).count()
}

/// Not a date, a title, a total, an address or a lone letter such as F.
pub(super) fn could_be_a_child(cell: &str) -> bool {
    let name = unnumbered(cell);
    name.len() > 1
        && !name.contains(|sign: char| sign.is_numeric() || "@:=?".contains(sign))
        && words(name).first().is_some_and(|first| !is_among(NOT_CHILDREN, first))
        && (heading(name).is_none() || is_among(ALSO_NAMES, &name.to_lowercase()))
}

/// The names of a row that runs on, as in a message.
pub(super) fn run_on(row: &[String]) -> Vec<String> {
    let joined = format!(" {} ", row.join(" & ")).replace(" et ", " & ").replace(" and ", " & ");
    joined.split(" & ").map(|name| name.trim_matches([' ', '&']).to_owned()).filter(|name| !name.is_empty()).collect()
}
