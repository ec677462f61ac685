//! A dialog for choosing a file or a folder. It is our own so that it has the keys, the voice and the large text.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use base::{disk, storage};
use household::history::History;
use screens::Shell;
use screens::art::Icon;
use screens::form::{Field, File, Form, Text, Tile};
use screens::job::{Job, finished};

const PHOTOS_AND_CLIPS: [&str; 15] =
    ["jpg", "jpeg", "png", "webp", "bmp", "heic", "heif", "mp4", "m4v", "mov", "avi", "mkv", "webm", "3gp", "mpg"];
const ITEMS_AT_ONCE: usize = 48;

/// One more than is taken, so that a file can be said to be too large.
const MOST_FILE_BYTES: u64 = (16 << 20) + 1;

pub enum Wanted {
    PhotoOrClip,
    /// With one of these extensions.
    File(&'static [&'static str]),
    /// To save this in. It need not exist yet.
    Folder(File),
}

pub struct Chooser {
    pub wanted: Wanted,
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
    pub fn new(wanted: Wanted, shell: &Shell) -> Self {
        let mut places = shell.folders.personal.clone();
        places.extend(matches!(wanted, Wanted::Folder(_)).then(|| History::exports_in(&shell.folders.matches())));
        shell.redraw.now();
        let first = places.first().cloned().unwrap_or_else(|| shell.folders.data.clone());
        let (folder, typed, status) = Default::default();
        let mut chooser = Self { wanted, places, folder, typed, listing: None, items: Vec::new(), shown: 0, status };
        chooser.enter(first, shell);
        chooser
    }

    /// Gives `Some(None)` if the user gave up.
    pub fn show(&mut self, form: &mut dyn Form, shell: &mut Shell) -> Option<Option<PathBuf>> {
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
        let (title, mut chosen) = (if self.is_saving() { "choose-folder" } else { "choose-file" }, None);
        let closed = form.dialog(shell, title, &mut |form, shell| {
            form.row(|form| self.show_places(form, shell));
            chosen = self.show_path(form, shell);
            form.text(Text::Status, &self.status);
            chosen = self.show_items(form, shell).or(chosen.take());
        });
        (closed || chosen.is_some()).then_some(chosen)
    }

    fn is_saving(&self) -> bool {
        matches!(self.wanted, Wanted::Folder(_))
    }

    fn enter(&mut self, folder: PathBuf, shell: &Shell) {
        let (listed, extensions): (_, &[_]) = match self.wanted {
            Wanted::PhotoOrClip => (folder.clone(), &PHOTOS_AND_CLIPS),
            Wanted::File(extensions) => (folder.clone(), extensions),
            Wanted::Folder(_) => (folder.clone(), &[]),
        };
        self.listing = Some(Job::start(shell, "folder", move |_| list(&listed, extensions)));
        (self.typed, self.folder) = (folder.display().to_string(), folder);
        (self.items, self.shown) = (Vec::new(), ITEMS_AT_ONCE);
    }

    fn show_places(&mut self, form: &mut dyn Form, shell: &Shell) {
        let above = self.folder.parent().map(Path::to_owned);
        let mut next = form.button_if(above.is_some(), &shell.text("folder-above")).then_some(above).flatten();
        for place in &self.places {
            if form.option(*place == self.folder, &name_of(place)) {
                next = Some(place.clone());
            }
        }
        next.into_iter().for_each(|folder| self.enter(folder, shell));
    }

    fn show_path(&mut self, form: &mut dyn Form, shell: &Shell) -> Option<PathBuf> {
        let entered = form.field(&mut self.typed, &shell.text("typed-path"), Field::Line).entered;
        let saving = self.is_saving() && form.primary(&shell.text("save-here"));
        // A name that is not Unicode cannot be shown as it is.
        let is_untouched = self.typed == self.folder.display().to_string();
        let path = if is_untouched { self.folder.clone() } else { self.folder.join(self.typed.trim()) };
        if entered && (self.is_saving() || path.is_dir()) {
            self.enter(path, shell);
            return None;
        }
        (entered || saving).then_some(path)
    }

    fn show_items(&mut self, form: &mut dyn Form, shell: &Shell) -> Option<PathBuf> {
        let mut picked = None;
        form.row(|form| {
            for (index, item) in self.items.iter().enumerate().take(self.shown) {
                let (icon, label) = (if item.is_folder { Icon::Folder } else { Icon::Photo }, name_of(&item.path));
                let name =
                    if item.is_folder { shell.fill("folder", &[("name", (&label).into())]) } else { label.clone() };
                if form.tile(Tile { name: &name, ..Tile::new(&icon, &label) }, 210.0, 56.0) {
                    picked = Some(index);
                }
            }
        });
        if self.items.len() > self.shown && form.button(&shell.text("more")) {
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

pub fn read(path: &Path) -> Result<File> {
    let contents =
        disk::read_start(path, MOST_FILE_BYTES).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(File { name: name_of(path), contents })
}

/// Writes a new file, and replaces none.
pub fn save(File { name, contents }: &File, folder: &Path) -> Result<PathBuf> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut numbered = (1..10_000).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    let path = numbered.find(|path| !disk::exists(path)).context("that folder is full of exports: choose another")?;
    storage::replace(&path, contents).with_context(|| format!("cannot write in {}", folder.display()))?;
    Ok(path)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// The newest file comes first, since it is the likely one. Folders follow, by name.
fn list(folder: &Path, extensions: &[&str]) -> Result<Vec<Item>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound && extensions.is_empty() => return Ok(Vec::new()),
        entries => entries.with_context(|| format!("cannot read the folder {}", folder.display()))?,
    };
    let visible = entries.flatten().map(|entry| entry.path()).filter(|path| !name_of(path).starts_with('.'));
    let (mut folders, mut files): (Vec<_>, Vec<_>) = visible.partition(|path| path.is_dir());
    files.retain(|path| {
        let extension = path.extension().unwrap_or_default();
        extensions.iter().any(|known| extension.eq_ignore_ascii_case(known))
    });
    files.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|file| file.modified()).ok()));
    folders.sort_by(|one, other| natord::compare_ignore_case(&name_of(one), &name_of(other)));
    let files = files.into_iter().map(|path| Item { path, is_folder: false });
    Ok(files.chain(folders.into_iter().map(|path| Item { path, is_folder: true })).collect())
}
