//! One piece of news as words and as a line of `pugeye referee --json`, whose fields are a public interface.

use base::language::{Language, Rank};
use serde_json::{Map, Value, json};

use crate::Game;
use crate::journal::{Call, Deed, Ruling, Scorebook, Seating};
use crate::judge::Situation;
use crate::narrator::{Cue, Line, Narrator, News, Occasion, Utterance};

#[derive(Debug, Clone, PartialEq)]
pub struct Announcement<G: Game> {
    pub news: News<G>,
    pub text: String,
    pub language: Language,
    pub cue: Option<Cue>,
    pub json: Value,
    pub(super) utterance: Utterance,
}

impl<G: Game> Announcement<G> {
    pub(super) fn new(news: News<G>, line: Line, narrator: &Narrator<G>, now: Situation<G>) -> Self {
        let when = json!({ "t": now.t });
        let json = merged([when, fields(&news, narrator, now.book), json!({ "text": line.text })]);
        let (Line { text, cue, sentences, .. }, language) = (line, narrator.narration().language);
        let occasion = match news.occasion() {
            // Nobody is hurried in practice.
            Occasion::Opening | Occasion::Verdict if narrator.is_practice => Occasion::Lesson,
            occasion => occasion,
        };
        let utterance = Utterance { sentences, language, cue, occasion, names: Vec::new() };
        Self { news, text, language, cue, json, utterance: utterance.naming(&now.book.ledger().players()) }
    }
}

/// The announcements of one moment as one thing to say.
pub fn speech<G: Game>(announcements: &[Announcement<G>]) -> Option<Utterance> {
    let mut utterance = announcements.iter().map(|one| one.utterance.clone()).reduce(Utterance::followed_by)?;
    if let [.., Announcement { news: News::Played(last), .. }, Announcement { news: News::Called(_), .. }] =
        announcements
        && last.outcome.ruling == Ruling::Void
    {
        // The turn has not changed, and the new goal must not wait for it to be said again.
        utterance.sentences.retain(|sentence| sentence.rank != Rank::Turn);
    }
    Some(utterance)
}

fn fields<G: Game>(news: &News<G>, narrator: &Narrator<G>, book: &Scorebook<G>) -> Value {
    let scores = || {
        let present = book.present().into_iter();
        Value::Object(present.map(|(player, entrant)| (entrant.name, book.game().score(player).into())).collect())
    };
    let standing = |event| json!({ "event": event, "turn": book.name(book.game().turn()), "scores": scores() });
    match news {
        News::Practice(_) => json!({ "event": "practice" }),
        News::Step(_) | News::Played(_) | News::Corrected { .. } | News::Undone | News::Redone
            if narrator.is_practice =>
        {
            json!({ "event": "practice" })
        }
        News::Started { resumed } => {
            merged([standing("start"), json!({ "game": book.setup().game, "resumed": resumed })])
        }
        News::Wave(player) => json!({ "event": "wave", "player": book.name(*player) }),
        News::Seated(player, seat) => json!({ "event": "seat", "player": book.name(*player), "seat": seat }),
        News::Turned | News::Step(_) => json!({ "event": "say" }),
        News::Called(goal) | News::CalledLate(goal) => json!({ "event": "call", G::GOAL_FIELD: goal }),
        News::Played(call) => merged([call_fields(call, book), json!({ "scores": scores() })]),
        News::Corrected { index, now } => merged([
            standing("correction"),
            json!({ "call": index, "now": now.as_ref().map(|call| call_fields(call, book)) }),
        ]),
        News::Undone => standing("undo"),
        News::Redone => standing("redo"),
        News::Asked(question) => {
            let options: Vec<_> =
                question.options.iter().map(|choice| G::tell_choice(choice, narrator, book)).collect();
            json!({ "event": "ask", "question": G::tell_question(question.topic, narrator, book), "options": options })
        }
        News::Won(player) => json!({ "event": "win", "player": book.name(*player), "scores": scores() }),
        News::Interrupted(_) => json!({ "event": "interrupted" }),
        News::Restored => json!({ "event": "restored" }),
        News::Unsaved(_) | News::Refused(_) => json!({ "event": "warning" }),
        News::Remarked(_) | News::Saved | News::Paused(_) | News::Reply(_) | News::Guided(..) | News::Pointed(_) => {
            json!({ "event": "say" })
        }
    }
}

fn call_fields<G: Game>(call: &Call<G>, book: &Scorebook<G>) -> Value {
    let player = call.outcome.player.map(|player| book.name(player));
    match call.deed.seating() {
        Some(Seating::Join(entrant)) => json!({ "event": "join", "player": player, "seat": entrant.seat }),
        Some(Seating::Leave { .. }) => json!({ "event": "leave", "player": player }),
        None => G::call_fields(call, book),
    }
}

fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Map::new() };
    Value::Object(objects.into_iter().flat_map(fields).collect())
}
