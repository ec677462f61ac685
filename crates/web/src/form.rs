//! The parts of a screen, as elements. `web/page/styles/` gives them their looks.

use std::sync::atomic::{AtomicU32, Ordering};

use screens::art::Icon;
use screens::form::{
    Button, Content, Field, File, Form, Group, Page, Part, TableRow, Text, Tile, Turn, Typing, plot_in_words,
};
use screens::picture::{Picture, Pointed};
use screens::play::view::{Handle, MatchView};
use screens::prompt::Prompt;
use screens::watch::{Feed, locked};
use screens::{Shell, System};

use crate::html::{Html, Node, Used, node};
use crate::protocol::Effect;
use crate::{picture, play};

/// The id of each button's words, what it takes, and whether it opens the camera.
const MEDIA: [(&str, &str, bool); 3] = [
    ("page-take-photo", "image/*", true),
    ("page-film-clip", "video/*", true),
    ("choose-media", "image/*,video/*", false),
];

static FILES_CHOSEN: AtomicU32 = AtomicU32::new(0);

impl Html<'_> {
    pub fn clicked(&mut self, button: Node, name: &str) -> bool {
        self.add_control(button, name).is_some()
    }

    pub fn plain_button(&mut self, selector: &'static str, label: &str) -> bool {
        self.clicked(node(selector).text(label), label)
    }

    /// It takes the focus when its screen opens.
    pub fn title(&mut self, text: &str) {
        self.add(node("h1").with("tabindex", -1).text(text));
    }

    pub fn image(&mut self, icon: &Icon) {
        let image = self.gallery.icon(icon);
        self.add(image);
    }

    /// A button that opens the phone's own chooser. `input` says what kind of file is wanted.
    fn chooser(&mut self, label: &str, input: Node) -> Option<Used> {
        let (input, used) = self.keyed(input.with("type", "file"), label);
        self.add(node("label.button").child(input).child(node("span").text(label)));
        used
    }

    fn header(&mut self, shell: &Shell, page: &Page) -> bool {
        let Some(tagline) = &page.tagline else {
            let home = self.tile(Tile { name: &shell.text("home"), ..Tile::new(&Icon::Back, "") }, 0.0, 0.0);
            self.title(&page.title);
            return home;
        };
        self.image(&Icon::Referee);
        self.within(node("div"), |html| {
            html.title(&page.title);
            html.text(Text::Paragraph, tagline);
        });
        false
    }
}

impl Form for Html<'_> {
    fn frame(&mut self, shell: &mut Shell, page: &Page, content: Content) -> Option<Turn> {
        let main = node(if page.tagline.is_some() { "main.screen.home" } else { "main.screen" });
        self.within(main.with("data-key", &page.name), |html| {
            let mut turn = html.within(node("header"), |html| html.header(shell, page)).then_some(Turn::Home);
            if !page.tabs.is_empty() {
                html.within(node("nav.steps"), |html| {
                    for (index, (label, chosen)) in page.tabs.iter().enumerate() {
                        if html.clicked(node("button").with_if(*chosen, "aria-current", "step").text(label), label) {
                            turn = Some(Turn::Tab(index));
                        }
                    }
                });
            }
            content(html, shell);
            turn
        })
    }

    fn play(&mut self, shell: &Shell, view: &MatchView) -> Option<Handle> {
        play::show(self, shell, view)
    }

    fn dialog(&mut self, shell: &mut Shell, title_id: &str, content: Content) -> bool {
        let title = &shell.text(title_id);
        let (dialog, escaped) = self.keyed(node("dialog").with("aria-label", title), title_id);
        let was_in_dialog = std::mem::replace(&mut self.is_in_dialog, true);
        let closed = self.within(dialog, |html| {
            html.scoped(title_id, |html| {
                let closed = html.within(node("div.dialog-title"), |html| {
                    html.text(Text::Heading, title);
                    html.tile(Tile { name: &shell.text("close"), ..Tile::new(&Icon::Back, "") }, 0.0, 0.0)
                });
                content(html, shell);
                closed
            })
        });
        self.is_in_dialog = was_in_dialog;
        closed || escaped.is_some()
    }

    fn group(&mut self, kind: Group, content: &mut dyn FnMut(&mut dyn Form)) {
        let group = node(match kind {
            Group::Row => "div.row",
            Group::Buttons => "div.menu",
            Group::Tiles => "div.offers",
            Group::Card => "div.card",
            Group::Poster => "div.card.game",
            Group::Plain => "div.plain",
        });
        self.within(group, |html| content(html));
    }

    fn columns(&mut self, _: f32, content: &mut dyn FnMut(&mut dyn Form, usize)) {
        self.within(node("div.columns"), |html| {
            (0..2).for_each(|column| html.within(node("div.column"), |html| content(html, column)));
        });
    }

    fn picture_and_words(&mut self, content: &mut dyn FnMut(&mut dyn Form, Part)) {
        [Part::Picture, Part::Words].into_iter().for_each(|part| content(self, part));
    }

    fn text(&mut self, kind: Text, text: &str) {
        let element = match kind {
            Text::Heading => node("h2"),
            Text::Paragraph | Text::Line => node("p"),
            Text::Hint => node("p.hint"),
            Text::Value => node("output"),
            Text::Status | Text::News => node("p.status").with("role", "status"),
        };
        self.add(element.text(text));
    }

    fn icon(&mut self, icon: &Icon, size: f32) {
        let image = self.gallery.icon(icon);
        self.add(image.with("style", format!("--size: {size}px")));
    }

    fn figure(&mut self, icon: &Icon, kind: Text, text: &str) {
        self.within(node("div.speech"), |html| {
            html.image(icon);
            html.text(kind, text);
        });
    }

    fn drawing(&mut self, icon: &Icon) {
        self.within(node("div.drawing"), |html| html.image(icon));
    }

    fn banner(&mut self, icons: &[Icon; 4]) {
        self.within(node("div.banner"), |html| icons.iter().for_each(|icon| html.image(icon)));
    }

    fn plot(&mut self, title: &str, values: &[f64], top: f64, format: fn(f64) -> String) {
        let Some(&latest) = values.last() else { return };
        self.add(node("p.hint").with("aria-hidden", true).text(&format!("{title}: {}", format(latest))));
        let bar = |value: &f64| node("i").with("style", format!("height: {:.0}%", 100.0 * value / top));
        let plot = node("div.plot").with("role", "img").with("aria-label", plot_in_words(title, values, format));
        self.add(plot.children(values.iter().map(bar)));
    }

    fn table(&mut self, headings: &[String], rows: &[TableRow]) {
        let head = node("tr").children(headings.iter().map(|heading| node("th").with("scope", "col").text(heading)));
        let row = |TableRow { icon, cells, .. }: &TableRow| {
            let (name, figures) = cells.split_first()?;
            let name = node("th").with("scope", "row").child(self.gallery.icon(icon)).child(node("bdi").text(name));
            Some(node("tr").child(name).children(figures.iter().map(|figure| node("td").text(figure))))
        };
        let body = node("tbody").children(rows.iter().filter_map(row));
        self.add(node("table").child(node("thead").child(head)).child(body));
    }

    fn picture(&mut self, _: &Shell, picture: &Picture) -> Option<Pointed> {
        picture::show(self, picture)
    }

    fn no_picture(&mut self, shell: &Shell, why: &str) {
        self.within(node("div.no-picture"), |html| {
            html.text(Text::Status, why);
            let is_trouble = locked(&html.browser.feeds).trouble.is_some();
            if is_trouble && html.plain_button("button", &shell.text("try-again")) {
                html.browser.outbox.emit(&Effect::Retry, &[]);
            }
        });
    }

    /// It is known by its label, since a name may hold a value that it changes. One that cannot be used just now
    /// still takes the focus, so that it is not lost.
    fn control(&mut self, kind: Button, label: &str, name: &str) -> bool {
        let button = match kind {
            Button::Plain => node("button"),
            Button::Step => node("button.step"),
            Button::Primary => node("button.primary"),
            Button::Disabled => node("button").with("aria-disabled", true),
            Button::Option(chosen) => node("button").with("aria-pressed", chosen),
        };
        self.clicked(button.with_if(name != label, "aria-label", name).text(label), label)
    }

    fn checkbox(&mut self, value: &mut bool, label: &str) -> bool {
        let (input, used) = self.keyed(node("input").with("type", "checkbox").with_if(*value, "checked", ""), label);
        self.add(node("label.choice").child(input).child(node("span").text(label)));
        used.map(|used| *value = used.value == "true").is_some()
    }

    fn field(&mut self, text: &mut String, name: &str, kind: Field) -> Typing {
        let input = match kind {
            Field::Line => node("input").with("type", "text").with("autocomplete", "off"),
            Field::Secret => node("input").with("type", "password"),
            Field::Lines => node("textarea").with("rows", 3),
        };
        // A spelling checker may send the children's names away.
        let input = input.with("placeholder", name).with("aria-label", name).with("spellcheck", false);
        let used = self.add_control(input.with("dir", "auto").with("value", &text), name);
        Typing { changed: used.map(|used| *text = used.value).is_some(), entered: false }
    }

    fn tile(&mut self, Tile { icon, label, name, key, chosen }: Tile, _: f32, _: f32) -> bool {
        let mut tile =
            node(if label.is_empty() { "button.round" } else { "button.tile" }).child(self.gallery.icon(icon));
        tile = tile.children((!label.is_empty()).then(|| node("bdi").text(label))).with_if(
            name != label,
            "aria-label",
            name,
        );
        tile = tile.with_if(chosen.is_some(), "aria-pressed", chosen == Some(true));
        self.clicked(tile.with_if(key.is_some(), "aria-keyshortcuts", key.unwrap_or(0)), label)
    }

    fn offers(&mut self, Prompt { text, offers }: &Prompt<Handle>) -> Option<Handle> {
        self.within(node("div.prompt").with("role", "group").with("aria-label", text), |html| {
            html.text(Text::Heading, text);
            html.within(node("div.offers").with("data-count", offers.len()), |html| {
                (1..).zip(offers).fold(None, |chosen, (digit, offer)| {
                    let tile = Tile { key: (digit <= 9).then_some(digit), ..Tile::new(&offer.icon, &offer.label) };
                    chosen.or(html.scoped(text, |html| html.tile(tile, 0.0, 0.0)).then_some(offer.action))
                })
            })
        })
    }

    /// A browser opens its chooser only at a tap.
    fn choose_media(&mut self, shell: &Shell, _: bool) -> Option<Option<Feed>> {
        // Safari films at 480 by 360 when a page asks it to.
        let films_badly = shell.device().system == System::Ios;
        if films_badly {
            self.text(Text::Hint, &shell.text("page-film-elsewhere"));
        }
        let used = self.within(node("div.menu"), |html| {
            MEDIA.into_iter().filter(|&(id, ..)| !(films_badly && id == "page-film-clip")).fold(
                None,
                |used, (id, types, films)| {
                    let input = node("input").with("accept", types).with("data-media", "");
                    used.or(html.chooser(&shell.text(id), input.with_if(films, "capture", "environment")))
                },
            )
        })?;
        Some(Some(Feed::Chosen { number: FILES_CHOSEN.fetch_add(1, Ordering::Relaxed), is_clip: used.value == "clip" }))
    }

    /// With a list of types, an iPhone would offer no file of a type that it does not know.
    fn open_file(&mut self, _: &Shell, label: &str, _: &'static [&'static str]) -> Option<File> {
        self.chooser(label, node("input").with("multiple", ""))
            .map(|used| File { name: used.value, contents: used.bytes })
    }

    /// The browser shows no type but this one in place of saving it.
    fn save_file(&mut self, _: &Shell, File { name, contents }: File) {
        self.browser.outbox.emit(&Effect::Download { name: &name, r#type: "application/octet-stream" }, &contents);
    }

    fn pressed(&mut self, key: &str) -> bool {
        self.take_key(key, false)
    }

    fn pressed_anywhere(&mut self, key: &str) -> bool {
        self.take_key(key, true)
    }

    fn is_narrow(&self) -> bool {
        true
    }

    fn animate(&mut self) -> f64 {
        self.is_animated = true;
        base::clock::now_s()
    }

    fn scroll_up(&mut self) {
        self.browser.outbox.emit(&Effect::ScrollUp, &[]);
    }
}
