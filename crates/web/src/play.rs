//! The play screen's regions. `web/page/styles/play.css` lays them out.

use screens::Shell;
use screens::form::{Form, Text};
use screens::play::view::{Caption, Handle, MatchView, Stage, Table, Tableau, Tool};

use crate::html::{Html, node};

pub fn show(html: &mut Html, shell: &Shell, view: &MatchView) -> Option<Handle> {
    let state = match (&view.stage, &view.table) {
        (Stage::Victory(_), _) => "won",
        (Stage::Question(..), _) => "asking",
        (_, Table::ByHand(_)) => "by-hand",
        _ => "watching",
    };
    html.within(node("main.play").with("data-state", state), |html| {
        html.title(&view.title);
        scores(html, view);
        if let Some((_, words)) = &view.listening {
            html.add(node("p.ribbon.listening").with("role", "status").text(words));
        }
        let on_stage = html.within(node("div.card.stage"), |html| stage(html, view));
        let on_table = html.within(node("div.table"), |html| (state != "won").then(|| table(html, shell, view))?);
        caption(html, view);
        on_stage.or(on_table).or(html.within(node("div.toolbar"), |html| buttons(html, &view.tools, "button")))
    })
}

/// The first is made of `first`. Each is known by its place, so that Pause keeps the focus as Go on.
fn buttons(html: &mut Html, tools: &[Tool], first: &'static str) -> Option<Handle> {
    tools.iter().enumerate().fold(None, |chosen, (index, Tool { icon, label, action, is_large, .. })| {
        let button = node(if index == 0 { first } else { "button" }).with_if(action.is_none(), "aria-disabled", true);
        let button =
            button.with_if(*is_large, "data-large", true).children([html.gallery.icon(icon), node("span").text(label)]);
        chosen.or(html.clicked(button, first).then_some(*action).flatten())
    })
}

fn scores(html: &mut Html, view: &MatchView) {
    html.within(node("ul.scores").with("data-count", view.scores.len()), |html| {
        for score in &view.scores {
            html.within(node("li").with_if(score.is_up, "aria-current", true), |html| {
                html.image(&score.face);
                html.add(node("bdi").with("aria-hidden", true).text(&score.name));
                html.add(node("b").with("aria-hidden", true).text(&score.count.to_string()));
                html.within(node("span.tokens"), |html| {
                    (0..score.count).for_each(|_| html.image(&view.token));
                    (score.count..view.to_win).for_each(|_| html.add(node("i")));
                });
                html.add(node("span.unseen").text(&score.spoken));
            });
        }
    });
}

fn stage(html: &mut Html, view: &MatchView) -> Option<Handle> {
    let shown = match &view.stage {
        Stage::Question(name, prompt) => return html.scoped(name, |html| html.offers(prompt)),
        Stage::Tableau(shown, _) | Stage::Victory(shown) => shown,
    };
    view.ribbon.iter().chain(&view.diagnostics).for_each(|words| html.add(node("p.ribbon").text(words)));
    tableau(html, shown);
    if let Stage::Victory(_) = view.stage {
        let fall = |index| node("i").with("style", format!("--index: {index}"));
        html.add(node("div.confetti").with("aria-hidden", true).children((0..24).map(fall)));
    }
    if view.endings.is_empty() {
        return html.offers(&view.call.as_ref()?.0);
    }
    html.within(node("div.menu"), |html| buttons(html, &view.endings, "button.primary"))
}

fn tableau(html: &mut Html, Tableau { figures, extras, headline, detail }: &Tableau) {
    // A new headline is a new element, and so makes an entrance.
    html.within(node("div.tableau").with("data-key", headline), |html| {
        for (row, figures) in [("div.figures", figures), ("div.figures.extras", extras)] {
            html.within(node(row), |html| {
                for (icon, sign) in figures {
                    html.within(node("span"), |html| [icon].into_iter().chain(sign).for_each(|icon| html.image(icon)));
                }
            });
        }
        html.within(node("div.words"), |html| {
            html.text(Text::Heading, headline);
            html.text(Text::Paragraph, detail);
        });
    });
}

fn table(html: &mut Html, shell: &Shell, view: &MatchView) -> Option<Handle> {
    match &view.table {
        Table::ByHand(prompt) => html.within(node("div.card"), |html| html.offers(prompt)),
        Table::Picture(picture) => html.picture(shell, picture).and(None),
        Table::Missing(why, remedy) => html.within(node("div.card"), |html| {
            html.no_picture(shell, why);
            html.scoped("remedy", |html| buttons(html, remedy.as_slice(), "button"))
        }),
    }
}

fn caption(html: &mut Html, view: &MatchView) {
    let Caption { number, text, is_news, cue, .. } = &view.caption;
    html.within(node("div.speech.caption"), |html| {
        let (icon, sounds_like) = cue.as_ref().map_or((&view.referee, ""), |(icon, name)| (icon, name));
        let image = html.gallery.icon(icon).with("alt", sounds_like);
        html.add(image);
        let words = node("span").with("data-key", number).text(text);
        html.add(node("p.news").with("role", "status").with("tabindex", 0).children(is_news.then_some(words)));
        if !is_news {
            html.add(node("p").with("tabindex", 0).text(text));
        }
    });
}
