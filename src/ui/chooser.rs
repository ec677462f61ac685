//! A dialog for choosing a file or a folder. It is our own so that it has the keys, the voice and the large text.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use egui::{Key, Ui, vec2};

use super::Shell;
use super::art::Icon;
use super::job::{Job, finished};
use super::widgets::{self, Tile};

const PHOTOS_AND_CLIPS: [&str; 15] =
    ["jpg", "jpeg", "png", "webp", "bmp", "heic", "heif", "mp4", "m4v", "mov", "avi", "mkv", "webm", "3gp", "mpg"];
const ITEMS_AT_ONCE: usize = 48;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    PhotoOrClip,
    /// To save in. It need not exist yet.
    Folder,
}

pub enum Answer {
    Chosen(PathBuf),
    Cancelled,
}

pub struct Chooser {
    wanted: Wanted,
    /// The folders that are always one tap away.
    places: Vec<PathBuf>,
    folder: PathBuf,
    typed: String,
    listing: Option<Job<Vec<Item>>>,
    items: Vec<Item>,
    shown: usize,
    status: String,
}

struct Item {
    path: PathBuf,
    is_folder: bool,
}

impl Chooser {
    /// It opens in the first of `places`.
    pub fn new(wanted: Wanted, places: Vec<PathBuf>, shell: &Shell) -> Self {
        let first = places.first().cloned().unwrap_or_else(|| shell.folders.data.clone());
        let (folder, typed, status) = Default::default();
        let mut chooser = Self { wanted, places, folder, typed, listing: None, items: Vec::new(), shown: 0, status };
        chooser.enter(first, shell);
        chooser
    }

    pub fn show(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Answer> {
        if let Some(listed) = finished(&mut self.listing) {
            self.status = match &listed {
                Ok(items) => {
                    shell.fill("folder-holds", &[("name", name_of(&self.folder).into()), ("count", items.len().into())])
                }
                Err(error) => shell.explain(error),
            };
            self.items = listed.unwrap_or_default();
            shell.say(&self.status);
        }
        let title = if self.wanted == Wanted::Folder { "choose-folder" } else { "choose-file" };
        let mut chosen = None;
        let closed = widgets::dialog(ui, shell, title, |ui, shell| {
            self.show_places(ui, shell);
            chosen = self.show_path(ui, shell);
            widgets::live(&widgets::paragraph(ui, &self.status));
            chosen = self.show_items(ui, shell).or(chosen.take());
        });
        chosen.map(Answer::Chosen).or(closed.then_some(Answer::Cancelled))
    }

    fn enter(&mut self, folder: PathBuf, shell: &Shell) {
        let (wanted, listed) = (self.wanted, folder.clone());
        self.listing = Some(Job::start(shell, "folder", move |_| list(&listed, wanted)));
        (self.typed, self.folder) = (folder.display().to_string(), folder);
        (self.items, self.shown) = (Vec::new(), ITEMS_AT_ONCE);
    }

    fn show_places(&mut self, ui: &mut Ui, shell: &Shell) {
        let mut next = None;
        ui.horizontal_wrapped(|ui| {
            let above = self.folder.parent();
            if widgets::button_if(ui, above.is_some(), &shell.text("folder-above")).clicked() {
                next = above.map(Path::to_owned);
            }
            for place in &self.places {
                if widgets::option(ui, *place == self.folder, &name_of(place)).clicked() {
                    next = Some(place.clone());
                }
            }
        });
        next.into_iter().for_each(|folder| self.enter(folder, shell));
    }

    fn show_path(&mut self, ui: &mut Ui, shell: &Shell) -> Option<PathBuf> {
        let width = ui.available_width() - 20.0;
        let entered = widgets::field(ui, &mut self.typed, &shell.text("typed-path"), width, false).lost_focus()
            && ui.input(|input| input.key_pressed(Key::Enter));
        let saving = self.wanted == Wanted::Folder && widgets::primary(ui, true, &shell.text("save-here")).clicked();
        // A name that is not Unicode cannot be shown as it is.
        let is_untouched = self.typed == self.folder.display().to_string();
        let path = if is_untouched { self.folder.clone() } else { self.folder.join(self.typed.trim()) };
        if entered && (self.wanted == Wanted::Folder || path.is_dir()) {
            self.enter(path, shell);
            return None;
        }
        (entered || saving).then_some(path)
    }

    fn show_items(&mut self, ui: &mut Ui, shell: &Shell) -> Option<PathBuf> {
        let mut picked = None;
        ui.horizontal_wrapped(|ui| {
            for (index, item) in self.items.iter().enumerate().take(self.shown) {
                let (icon, label) = (if item.is_folder { Icon::Folder } else { Icon::Photo }, name_of(&item.path));
                let name =
                    if item.is_folder { shell.fill("folder", &[("name", (&label).into())]) } else { label.clone() };
                if (Tile { name: &name, ..Tile::new(&icon, &label) }).show(ui, vec2(210.0, 56.0)).clicked() {
                    picked = Some(index);
                }
            }
        });
        if self.items.len() > self.shown && widgets::button(ui, &shell.text("more")).clicked() {
            self.shown += ITEMS_AT_ONCE;
        }
        let Item { path, is_folder } = self.items.remove(picked?);
        if is_folder {
            self.enter(path, shell);
            return None;
        }
        Some(path)
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The newest photo comes first, since it is the likely one. Folders follow, by name.
fn list(folder: &Path, wanted: Wanted) -> Result<Vec<Item>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound && wanted == Wanted::Folder => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read the folder {}", folder.display()))?,
    };
    let visible = entries.flatten().map(|entry| entry.path()).filter(|path| !name_of(path).starts_with('.'));
    let (mut folders, mut files): (Vec<_>, Vec<_>) = visible.partition(|path| path.is_dir());
    files.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        wanted == Wanted::PhotoOrClip && PHOTOS_AND_CLIPS.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    files.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    folders.sort_by(|one, other| natord::compare_ignore_case(&name_of(one), &name_of(other)));
    let files = files.into_iter().map(|path| Item { path, is_folder: false });
    Ok(files.chain(folders.into_iter().map(|path| Item { path, is_folder: true })).collect())
}
