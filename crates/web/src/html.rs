//! A screen as a tree of elements. Like the window, it is described afresh each time, and a control says at once
//! whether it was used.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::art::Gallery;
use crate::equipment::Browser;

#[derive(Default, Serialize)]
pub struct Node {
    pub tag: &'static str,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub attributes: BTreeMap<&'static str, String>,
    /// In place of children.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub children: Vec<Node>,
}

/// A tag and its classes, as in `p.hint.small`.
pub fn node(selector: &'static str) -> Node {
    let (tag, classes) = selector.split_once('.').unwrap_or((selector, ""));
    Node { tag, ..Node::default() }.with_if(!classes.is_empty(), "class", classes.replace('.', " "))
}

impl Node {
    pub fn with(mut self, attribute: &'static str, value: impl ToString) -> Self {
        self.attributes.insert(attribute, value.to_string());
        self
    }

    pub fn with_if(self, wanted: bool, attribute: &'static str, value: impl ToString) -> Self {
        if wanted { self.with(attribute, value) } else { self }
    }

    pub fn text(self, text: &str) -> Self {
        Self { text: Some(text.to_owned()), ..self }
    }

    pub fn child(self, child: Self) -> Self {
        self.children([child])
    }

    pub fn children(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }
}

/// What the user has just done.
pub enum Input {
    Control { key: String, used: Used },
    Key { key: String, covered: bool },
}

pub struct Used {
    pub value: String,
    /// A chosen file's.
    pub bytes: Vec<u8>,
}

pub struct Html<'a> {
    pub browser: &'a Browser,
    pub gallery: &'a mut Gallery,
    pub is_in_dialog: bool,
    pub is_animated: bool,
    /// The part of the replay that is on show.
    pub replayed_s: Option<(f64, f64)>,
    input: Option<Input>,
    /// The element that is being filled.
    open: Node,
    scope: String,
    /// How often each key has been given out.
    keys: HashMap<String, usize>,
}

impl<'a> Html<'a> {
    pub fn new(input: Option<Input>, browser: &'a Browser, gallery: &'a mut Gallery) -> Self {
        let (open, scope, keys) = Default::default();
        Self { browser, gallery, is_in_dialog: false, is_animated: false, replayed_s: None, input, open, scope, keys }
    }

    pub fn finish(self) -> Node {
        self.open
    }

    pub fn add(&mut self, node: Node) {
        self.open.children.push(node);
    }

    pub fn within<R>(&mut self, node: Node, content: impl FnOnce(&mut Self) -> R) -> R {
        let outer = std::mem::replace(&mut self.open, node);
        let result = content(self);
        let filled = std::mem::replace(&mut self.open, outer);
        self.add(filled);
        result
    }

    /// Sets these controls apart from others of the same name. A tap that was meant for another scope does nothing.
    pub fn scoped<R>(&mut self, scope: impl std::fmt::Display, content: impl FnOnce(&mut Self) -> R) -> R {
        let length = self.scope.len();
        self.scope += &format!("{scope}/");
        let result = content(self);
        self.scope.truncate(length);
        result
    }

    /// Makes an element a control, which is known by `name` from one description to the next.
    pub fn keyed(&mut self, node: Node, name: &str) -> (Node, Option<Used>) {
        let stem = format!("{}{name}", self.scope);
        let count = self.keys.entry(stem.clone()).or_default();
        *count += 1;
        let own = format!("{stem}#{count}");
        let used = match self.input.take_if(|input| matches!(input, Input::Control { key, .. } if *key == own)) {
            Some(Input::Control { used, .. }) => Some(used),
            _ => None,
        };
        (node.with("data-key", own), used)
    }

    pub fn add_control(&mut self, node: Node, name: &str) -> Option<Used> {
        let (node, used) = self.keyed(node, name);
        self.add(node);
        used
    }

    pub fn take_key(&mut self, wanted: &str, anywhere: bool) -> bool {
        let is_it = |input: &mut Input| match input {
            Input::Key { key, covered } => {
                key.eq_ignore_ascii_case(wanted) && (anywhere || *covered == self.is_in_dialog)
            }
            Input::Control { .. } => false,
        };
        self.input.take_if(is_it).is_some()
    }
}
