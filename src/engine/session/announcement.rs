//! One piece of news as words and as a line of `pugeye referee --json`, whose fields are a public interface.

use serde_json::{Map, Value, json};

use crate::engine::journal::{Call, Deed, Ruling, Scorebook};
use crate::engine::judge::Table;
use crate::engine::narrator::{Language, Line, Narrator, News};
use crate::voice::{Cue, Voice};

#[derive(Debug, Clone, PartialEq)]
pub struct Announcement {
    pub news: News,
    pub text: String,
    pub language: Language,
    pub cue: Option<Cue>,
    pub json: Value,
}

impl Announcement {
    pub(super) fn new(news: News, line: Line, narrator: &Narrator, table: Table) -> Self {
        let when = json!({ "t": table.t });
        let json = merged([when, fields(&news, narrator, table.book), json!({ "text": line.text })]);
        Self { news, text: line.text, language: narrator.narration().language, cue: line.cue, json }
    }
}

/// The announcements of one moment as one thing to say, since each call cuts off the one before.
pub fn utterance(announcements: &[Announcement]) -> Option<(String, Language, Option<Cue>)> {
    let texts: Vec<_> = announcements.iter().map(|one| one.text.as_str()).collect();
    Some((texts.join(" "), announcements.last()?.language, announcements.iter().rev().find_map(|one| one.cue)))
}

pub fn speak(voice: &Voice, announcements: &[Announcement]) {
    if let Some((text, language, cue)) = utterance(announcements) {
        voice.say(&text, language.tag(), cue);
    }
}

fn fields(news: &News, narrator: &Narrator, book: &Scorebook) -> Value {
    let scores = || {
        let present = book.present().into_iter();
        Value::Object(present.map(|(player, entrant)| (entrant.name, book.game().score(player).into())).collect())
    };
    let standing = |event| json!({ "event": event, "turn": book.name(book.game().turn()), "scores": scores() });
    match news {
        News::Started { resumed } => {
            merged([standing("start"), json!({ "game": book.setup().game, "resumed": resumed })])
        }
        News::Called(dog) => json!({ "event": "call", "dog": dog }),
        News::Played(call) => merged([call_fields(call, book), json!({ "scores": scores() })]),
        News::Corrected { index, now } => merged([
            standing("correction"),
            json!({ "call": index, "now": now.as_ref().map(|call| call_fields(call, book)) }),
        ]),
        News::Undone => standing("undo"),
        News::Redone => standing("redo"),
        News::Asked(question) => {
            let options: Vec<_> = question.options.iter().map(|choice| narrator.option(choice, book)).collect();
            json!({ "event": "ask", "question": narrator.question(question.topic, book), "options": options })
        }
        News::Won(player) => json!({ "event": "win", "player": book.name(*player), "scores": scores() }),
        News::Interrupted(_) => json!({ "event": "interrupted" }),
        News::Restored => json!({ "event": "restored" }),
        News::Unsaved(_) | News::Refused(_) => json!({ "event": "warning" }),
        News::Remarked(_) | News::Saved | News::Paused(_) | News::Reply(_) | News::Guided(_) => {
            json!({ "event": "say" })
        }
    }
}

fn call_fields(Call { deed, outcome, .. }: &Call, book: &Scorebook) -> Value {
    let name = |player: Option<usize>| player.map(|player| book.name(player));
    let player = name(outcome.player);
    match deed {
        Deed::Pull { called, .. } | Deed::PullTwo { called, .. } => json!({
            "event": "pull",
            "player": player,
            "pulled_at": deed.sighting().map(|seen| seen.pulled_at),
            "called": called,
            "dog": json!(deed)["dog"],
            "ball": deed.sighting().map(|seen| seen.ball.map(|px| px as i32)),
            "right": outcome.ruling == Ruling::Right,
            "two_balls": matches!(deed, Deed::PullTwo { .. }),
        }),
        Deed::Foul { .. } => json!({ "event": "foul", "player": player, "penalty": outcome.ruling == Ruling::Wrong }),
        Deed::Void { reason } => json!({ "event": "void", "reason": reason }),
        Deed::Roll { dice, .. } => json!({ "event": "roll", "player": player, "colors": dice }),
        Deed::Reveal { color, owner, .. } => json!({
            "event": "reveal",
            "player": player,
            "color": color,
            "match": outcome.ruling != Ruling::Miss,
            "taken": outcome.ruling == Ruling::Take,
            "from": name(*owner),
        }),
        Deed::Keep { owner, .. } => json!({ "event": "keep", "player": player, "from": name(*owner) }),
        Deed::Join(entrant) => json!({ "event": "join", "player": player, "seat": entrant.seat }),
        Deed::Leave { .. } => json!({ "event": "leave", "player": player }),
    }
}

fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Map::new() };
    Value::Object(objects.into_iter().flat_map(fields).collect())
}
