//! The narration and the JSON.

use base::language::Language;
use engine::Never;
use engine::journal::{Call, Rules, Ruling, Scorebook};
use engine::judge::Situation;
use engine::narrator::{Line, Narrator, Words};
use serde_json::{Value, json};

use super::HighestDie;
use super::rules::Deed;

impl Words for HighestDie {
    const SCORE: &str = "points";

    type Target = Never;
    type Places = ();

    fn sentences(language: Language) -> &'static str {
        match language {
            Language::English => include_str!("en.ftl"),
            Language::French => include_str!("fr.ftl"),
        }
    }

    fn tell_call(line: &mut Line, call: &Call<Self>, narrator: &Narrator<Self>, book: &Scorebook<Self>) {
        let Deed::Roll { player, pips } = call.deed else { return };
        line.add(narrator.words.text("pips-rolled", &[("player", book.name(player).into()), ("pips", pips.into())]));
        match call.outcome.ruling {
            Ruling::Right => line.add(narrator.about_call("highest", call, book, &[])),
            Ruling::Void => line.add(narrator.words.plain("tie")),
            _ => {}
        }
    }

    fn call_fields(call: &Call<Self>, book: &Scorebook<Self>) -> Value {
        let Deed::Roll { player, pips } = call.deed else { return Value::Null };
        json!({ "event": "roll", "player": book.name(player), "pips": pips })
    }

    fn tell_turn(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        narrator.about("pips-turn", book.game().turn(), book)
    }

    fn tell_question((): (), narrator: &Narrator<Self>, _: &Scorebook<Self>) -> String {
        narrator.words.plain("ask-pips")
    }

    fn tell_choice(pips: &u8, _: &Narrator<Self>, _: &Scorebook<Self>) -> String {
        pips.to_string()
    }

    fn tell_remark(_: &mut Line, remark: &Never, _: &Narrator<Self>, _: &Scorebook<Self>) {
        match *remark {}
    }

    fn tell_wanted(narrator: &Narrator<Self>, book: &Scorebook<Self>) -> String {
        narrator.words.text("to-beat", &[("pips", book.game().rolls.iter().copied().max().unwrap_or(0).into())])
    }

    fn tell_table(narrator: &Narrator<Self>, now: Situation<Self>) -> String {
        narrator.words.plain(if now.view.die.is_some() { "die-seen" } else { "no-die" })
    }
}
