//! A list as a table, for the teacher to put right before anyone is added.

use household::class::{Fate, Newcomer, Order, Refusal, Roll, Sheet};

use crate::Shell;
use crate::form::{Form, Text};

/// Beside the name's own. Every column can still be chosen.
const OTHER_COLUMNS_SHOWN: usize = 3;
const LONGEST_CELL: usize = 40;
const ORDERS: [(Order, &str); 3] =
    [(Order::GivenFirst, "list-given-first"), (Order::FamilyFirst, "list-family-first"), (Order::Whole, "list-whole")];

#[derive(Default)]
pub(super) struct Review {
    /// Each sheet, in each way that it can be read.
    rolls: Vec<Roll>,
    chosen: usize,
    /// Why the other sheets are not offered.
    refused: Vec<(String, Refusal)>,
}

pub(super) enum Answer {
    Add(Vec<Newcomer>),
    Closed,
}

/// Who would be added, or why nobody would.
pub(super) fn preview(shell: &Shell, newcomers: &[Newcomer]) -> String {
    if let Err(refusal) = shell.class.has_room_for(newcomers) {
        return refusal.worded(&shell.words);
    }
    let names: Vec<_> = newcomers.iter().map(|newcomer| newcomer.name.as_str()).collect();
    shell.fill("class-preview", &[("count", names.len().into()), ("names", names.join(", ").into())])
}

impl Review {
    /// Files that are chosen together come one at a time, and join those that are on show.
    pub fn open(review: &mut Option<Self>, sheets: Vec<Sheet>, shell: &mut Shell) {
        let mut all = review.take().unwrap_or_default();
        for sheet in sheets {
            let title = sheet.title.clone();
            match Roll::readings(sheet) {
                Ok(rolls) => all.rolls.extend(rolls),
                Err(refusal) => all.refused.push((title, refusal)),
            }
        }
        if let Some(roll) = all.rolls.get(all.chosen) {
            shell.say(&format!("{} {}", shell.text("list-how"), summary(shell, &roll.fates(&shell.class))));
            shell.redraw.now();
            *review = Some(all);
        } else if let Some((_, refusal)) = all.refused.first() {
            shell.refuse(refusal);
        }
    }

    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> Option<Answer> {
        let mut answer = None;
        let closed = form.dialog(shell, "list-check", &mut |form, shell| {
            form.text(Text::Hint, &shell.text("list-how"));
            let before = self.choices();
            form.plain(|form| self.choose_sheet(form, shell));
            form.plain(|form| choose_columns(form, shell, &mut self.rolls[self.chosen]));
            let has_changed = self.choices() != before;
            let roll = &mut self.rolls[self.chosen];
            let fates = roll.fates(&shell.class);
            let summary = summary(shell, &fates);
            if has_changed {
                shell.say(&summary);
                shell.redraw.now();
            }
            form.text(Text::Status, &summary);
            if form.primary(&shell.text("list-add")) {
                answer = Some(Answer::Add(roll.newcomers(&shell.class)));
            }
            show_rows(form, shell, roll, &fates);
        });
        answer.or(closed.then_some(Answer::Closed))
    }

    fn choices(&self) -> (usize, usize, Option<usize>, Order) {
        let roll = &self.rolls[self.chosen];
        (self.chosen, roll.name_column(), roll.family, roll.order)
    }

    fn choose_sheet(&mut self, form: &mut dyn Form, shell: &Shell) {
        let label = |roll: &Roll| {
            let title = &roll.sheet.title;
            let count = self.rolls.iter().filter(|other| other.sheet.title == *title).count();
            let way = shell.text(if roll.runs_on { "list-by-cell" } else { "list-by-row" });
            match count {
                1 => cut(title),
                _ if count == self.rolls.len() => way,
                _ => format!("{} ({way})", cut(title)),
            }
        };
        let all: Vec<_> = self.rolls.iter().map(label).enumerate().collect();
        if all.len() > 1 {
            form.options(&shell.text("list-sheet"), &mut self.chosen, &all);
        }
        for (title, refusal) in self.refused.iter().filter(|(_, refusal)| *refusal != Refusal::NoName) {
            form.text(Text::Hint, &format!("{}: {}", cut(title), refusal.worded(&shell.words)));
        }
        if self.rolls[self.chosen].sheet.accents_in_doubt {
            form.text(Text::Hint, &shell.text("list-accents"));
        }
    }
}

fn summary(shell: &Shell, fates: &[Fate]) -> String {
    let newcomers: Vec<_> = fates.iter().filter_map(Fate::newcomer).cloned().collect();
    let (mut lines, mut known) = (vec![preview(shell, &newcomers)], Vec::new());
    for fate in fates {
        match fate {
            Fate::Known(name) => known.push(name.as_str()),
            Fate::New(_, Some(namesake)) => lines.push(shell.about("list-namesake", namesake)),
            _ => {}
        }
    }
    lines.dedup();
    if !known.is_empty() {
        lines.push(shell.fill("list-all-known", &[("names", known.join(", ").into())]));
    }
    lines.iter().map(|line| format!("{}.", line.trim_end_matches('.'))).collect::<Vec<_>>().join(" ")
}

fn choose_columns(form: &mut dyn Form, shell: &Shell, roll: &mut Roll) {
    let label = |(column, (heading, first)): (usize, (&str, &str))| {
        let is_a_word = |cell: &str| cell.contains(char::is_alphabetic);
        let words = roll.sheet.rows.iter().filter(|row| is_a_word(&row[column])).count();
        let holds_words = is_a_word(first) || 3 * words > 2 * roll.sheet.rows.len();
        let like = || shell.fill("list-column-like", &[("cell", cut(first).into())]);
        (holds_words || column == roll.name_column())
            .then(|| (column, if heading.is_empty() { like() } else { cut(heading) }))
    };
    let columns: Vec<_> = roll.columns().enumerate().filter_map(label).collect();
    if columns.len() > 1 {
        let mut name = roll.name_column();
        form.options(&shell.text("list-name-column"), &mut name, &columns);
        if name != roll.name_column() {
            roll.choose_name_column(name);
        }
        let others = columns.into_iter().filter(|(column, _)| *column != name).map(|(at, label)| (Some(at), label));
        let others: Vec<_> = others.chain([(None, shell.text("list-no-column"))]).collect();
        form.options(&shell.text("list-family-column"), &mut roll.family, &others);
    }
    if roll.has_full_names() {
        form.options(&shell.text("list-order"), &mut roll.order, &ORDERS.map(|(order, id)| (order, shell.text(id))));
    }
}

fn show_rows(form: &mut dyn Form, shell: &Shell, roll: &mut Roll, fates: &[Fate]) {
    let headings: Vec<_> = roll.columns().map(|(heading, _)| heading.to_owned()).collect();
    let (name, family) = (roll.name_column(), roll.family);
    let others = (0..headings.len()).filter(|&column| column != name && Some(column) != family);
    let others: Vec<_> = others.take(OTHER_COLUMNS_SHOWN).collect();
    let beside = |cells: &[String], last: String| others.iter().map(|&at| cut(&cells[at])).chain([last]).collect();
    if !form.is_narrow() {
        let rest: Vec<_> = beside(&headings, shell.text("list-outcome"));
        line(form, Text::Hint, &rest, &mut |form| form.text(Text::Hint, &shell.text("child-name")));
    }
    for (row, fate) in fates.iter().enumerate() {
        let cells = &roll.sheet.rows[row];
        if *fate == Fate::Nameless {
            let text = cut(&joined(cells.iter().map(String::as_str), " · "));
            form.text(Text::Hint, &shell.fill("list-nameless", &[("row", text.into())]));
            continue;
        }
        let label = cut(&joined([roll.name_cell(row), family.map_or("", |column| &cells[column])], " "));
        let (rest, mut is_ticked): (Vec<_>, _) = (beside(cells, outcome(shell, fate)), fate.newcomer().is_some());
        line(form, Text::Paragraph, &rest, &mut |form| {
            if form.checkbox(&mut is_ticked, &label) {
                roll.ticks[row] = Some(is_ticked);
                shell.say(&outcome(shell, &roll.fates(&shell.class)[row]));
                shell.redraw.now();
            }
        });
    }
}

fn outcome(shell: &Shell, fate: &Fate) -> String {
    match fate {
        Fate::New(newcomer, _) => shell.about("list-new", &newcomer.name),
        Fate::Known(name) => shell.about("list-known", name),
        Fate::LeftOut | Fate::Nameless => shell.text("list-left-out"),
    }
}

/// A row of the table. With no room for columns, its other cells stand under the first.
fn line(form: &mut dyn Form, kind: Text, rest: &[String], first: &mut dyn FnMut(&mut dyn Form)) {
    form.columns(0.3, &mut |form, column| match column {
        0 => first(form),
        _ if form.is_narrow() => form.text(Text::Hint, &joined(rest.iter().map(String::as_str), " · ")),
        _ => side_by_side(form, kind, rest),
    });
}

/// The last cell is twice as wide as the others.
fn side_by_side(form: &mut dyn Form, kind: Text, cells: &[String]) {
    match cells {
        [] => {}
        // In a row, a paragraph stands level with a checkbox.
        [last] if kind == Text::Paragraph => form.row(|form| form.text(kind, last)),
        [last] => form.text(kind, last),
        [_, rest @ ..] => form.columns(1.0 / (cells.len() + 1) as f32, &mut |form, column| match column {
            0 => side_by_side(form, kind, &cells[..1]),
            _ => side_by_side(form, kind, rest),
        }),
    }
}

fn joined<'a>(cells: impl IntoIterator<Item = &'a str>, between: &str) -> String {
    cells.into_iter().filter(|cell| !cell.is_empty()).collect::<Vec<_>>().join(between)
}

fn cut(cell: &str) -> String {
    cell.char_indices().nth(LONGEST_CELL).map_or_else(|| cell.to_owned(), |(at, _)| format!("{}…", &cell[..at]))
}
