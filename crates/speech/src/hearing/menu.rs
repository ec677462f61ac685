//! What can be said to the referee as the board stands, and what each word means.

use engine::Game;
use engine::session::{Board, QuestionId};

use super::vocabulary::listed;
use super::{Word, catalogue};

pub enum Meaning<G: Game> {
    Goal(G::Goal),
    /// Where a hand is to be guided.
    Target(G::Target),
    Answer(QuestionId, G::Choice),
    /// The referee's name alone.
    Name,
    Order {
        order: Order,
        named: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Score,
    Repeat,
    Pause,
    Resume,
    Undo,
    Redo,
}

impl Order {
    pub fn sentence_id(self) -> &'static str {
        match self {
            Self::Score => "say-score",
            Self::Repeat => "say-repeat",
            Self::Pause => "say-pause",
            Self::Resume => "say-resume",
            Self::Undo => "say-undo",
            Self::Redo => "say-redo",
        }
    }
}

/// The players' own names come first, so that one who is called Rose can still be an answer.
pub fn menu<G: Game>(board: &Board<G>) -> Vec<(Word, Meaning<G>)> {
    let words = catalogue(board.narration.language);
    let mut menu = Vec::new();
    match &board.question {
        _ if board.paused || board.winner.is_some() => {}
        Some(question) => {
            // The voice numbers the options, and a number is said by its word where there is one.
            let numbers = words.plain("same-words");
            let mut numbers = numbers.lines().skip(1).take(10).filter_map(|line| listed(line).next());
            let mut by_number = Vec::new();
            for (choice, label) in &question.options {
                let meaning = || Meaning::Answer(question.id, choice.clone());
                menu.push((Word::new(label), meaning()));
                by_number.extend(numbers.next().map(|number| (Word::new(number), meaning())));
            }
            menu.extend(by_number);
        }
        None => {
            let goals =
                board.goals.iter().filter_map(|(goal, said)| Some((word_of(said.clone())?, Meaning::Goal(*goal))));
            menu.extend(goals);
            let targets = board.targets.iter();
            menu.extend(targets.filter_map(|(to, said)| Some((word_of(said.clone())?, Meaning::Target(*to)))));
        }
    }

    let ways = |id| listed(&words.plain(id)).map(str::to_owned).collect::<Vec<_>>();
    let names = ways("say-name");
    let pause = if board.paused { Order::Resume } else { Order::Pause };
    for order in [Order::Score, Order::Repeat, pause, Order::Undo, Order::Redo] {
        let bare = ways(order.sentence_id());
        let after = |name| bare.iter().flat_map(move |order| [format!("{name} {order}"), format!("{name}, {order}")]);
        let named: Vec<_> = names.iter().flat_map(after).collect();
        if matches!(order, Order::Undo | Order::Redo) {
            menu.extend(word_of(named).map(|word| (word, Meaning::Order { order, named: true })));
            menu.extend(word_of(bare).map(|word| (word, Meaning::Order { order, named: false })));
        } else {
            menu.extend(word_of([bare, named].concat()).map(|word| (word, Meaning::Order { order, named: false })));
        }
    }
    menu.extend(word_of(names).map(|word| (word, Meaning::Name)));
    menu
}

fn word_of(ways: Vec<String>) -> Option<Word> {
    let mut ways = ways.into_iter();
    Some(Word { name: ways.next()?, spellings: ways.collect() })
}
