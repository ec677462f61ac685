//! Finds who on a list is in the class already, and gives each of the others a name of their own.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::Class;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Newcomer {
    pub name: String,
    pub say_as: String,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fate {
    /// With a child of the class whom this row could be as well as the row that was taken for them.
    New(Newcomer, Option<String>),
    /// Taken for the child of this name.
    Known(String),
    LeftOut,
    Nameless,
}

impl Fate {
    pub fn newcomer(&self) -> Option<&Newcomer> {
        if let Self::New(newcomer, _) = self { Some(newcomer) } else { None }
    }
}

pub(super) struct Listed {
    pub given: String,
    pub family: String,
    pub say_as: String,
    pub is_likely: bool,
    pub tick: Option<bool>,
}

impl Listed {
    /// Emma, Emma B. and Emma Bell.
    fn forms(&self) -> [String; 3] {
        let Self { given, family, .. } = self;
        match family.chars().next() {
            Some(initial) => [given.clone(), format!("{given} {initial}."), format!("{given} {family}")],
            None => [given.clone(), given.clone(), given.clone()],
        }
    }
}

fn key(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase()
}

pub(super) fn fates(rows: &[Listed], class: &Class) -> Vec<Fate> {
    let keys: Vec<_> = rows.iter().map(|row| row.forms().map(|form| key(&form))).collect();
    let known = known(&keys, class);
    let is_new = |row: usize| rows[row].tick.unwrap_or(rows[row].is_likely && known[row].is_none());
    let mut sharing = HashMap::<_, usize>::new();
    for row in (0..rows.len()).filter(|&row| is_new(row) || known[row].is_some()) {
        keys[row].iter().enumerate().for_each(|form| *sharing.entry(form).or_default() += 1);
    }
    let mut taken: HashSet<_> = class.children.iter().map(|child| key(&child.name)).collect();
    let fate = |(row, listed): (usize, &Listed)| {
        if !listed.given.contains(char::is_alphabetic) {
            return Fate::Nameless;
        } else if !is_new(row) {
            return known[row].map_or(Fate::LeftOut, |name| Fate::Known(name.to_owned()));
        }
        let own = listed.forms().into_iter().enumerate().filter(|(form, _)| sharing[&(*form, &keys[row][*form])] == 1);
        let numbered = (2..usize::MAX).map(|count| format!("{} {count}", listed.given));
        let mut names = own.map(|(_, name)| name).chain([listed.given.clone()]).chain(numbered);
        let name = names.find(|name| taken.insert(key(name))).unwrap_or_default();
        let mut namesakes = (0..rows.len()).filter(|&other| other != row).filter_map(|other| known[other]);
        let namesake = namesakes.find(|name| keys[row].contains(&key(name)));
        Fate::New(Newcomer { name, say_as: listed.say_as.clone() }, namesake.map(Into::into))
    };
    rows.iter().enumerate().map(fate).collect()
}

/// For each row, a child of the class. No child is taken twice, and the fullest forms choose first.
fn known<'a>(keys: &[[String; 3]], class: &'a Class) -> Vec<Option<&'a str>> {
    let mut free: Vec<_> = class.children.iter().map(|child| (key(&child.name), child.name.as_str())).collect();
    let mut known = vec![None; keys.len()];
    let fits = |form: usize, forms: &[String; 3], name: &str| match (form, name.rsplit_once(' ')) {
        (0..3, _) => forms[2 - form] == name,
        // Emma 2 could be any Emma, and Emma B. any whose family name is not listed.
        (_, Some((given, mark))) => {
            given == forms[0] && (mark.parse::<u16>().is_ok() || mark.ends_with('.') && forms[0] == forms[2])
        }
        _ => false,
    };
    for form in 0..4 {
        for (forms, child) in keys.iter().zip(&mut known).filter(|(_, child)| child.is_none()) {
            *child = free.iter().position(|(name, _)| fits(form, forms, name)).map(|at| free.remove(at).1);
        }
    }
    known
}
