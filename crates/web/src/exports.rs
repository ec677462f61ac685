//! All that the page's workers call.

use std::path::Path;
use std::sync::Arc;

use base::source::{Delivery, Frame, Source};
use base::{background, disk, helper};
use image::RgbImage;
use screens::{Folders, GameEntry};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::{Outbox, host, pixels};

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| host::report_panic(&panic.to_string())));
}

/// Takes in a stored file, before the page is made.
#[wasm_bindgen(js_name = holdFile)]
pub fn hold_file(path: &str, contents: Vec<u8>) {
    disk::hold(Path::new(path), contents);
}

#[wasm_bindgen]
pub struct Page(crate::Page);

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(locales: &str) -> Self {
        let folders = Folders { config: "config".into(), data: "data".into(), personal: Vec::new() };
        Self(crate::Page::new(games::all(), folders, locales, Outbox(Arc::new(host::emit))))
    }

    pub fn handle(&mut self, event: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.0.handle(serde_json::from_str(event)?, bytes);
        Ok(())
    }

    /// The pixels are RGBA, unless a `coding` is given as JSON.
    pub fn see(&mut self, data: &[u8], width: u32, height: u32, t: f64, coding: Option<String>) -> Result<(), JsError> {
        let image = match coding {
            Some(coding) => pixels::from_planes(data, width, height, serde_json::from_str(&coding)?)?,
            None => pixels::without_alpha(data, width, height),
        };
        self.0.see(Frame { t, image: Arc::new(image) });
        Ok(())
    }

    /// The screen, and what it wants of the browser, as JSON.
    pub fn view(&mut self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.0.view())?)
    }

    #[wasm_bindgen(js_name = hasWork)]
    pub fn has_work(&self) -> bool {
        background::is_waiting()
    }

    /// Does one piece of slow work, and returns whether there was any.
    pub fn work(&self) -> bool {
        background::do_next()
    }
}

/// What the engine wants of its helper.
#[wasm_bindgen]
pub struct Job(helper::Job);

#[wasm_bindgen]
impl Job {
    /// Until this is called, the engine does everything itself.
    #[wasm_bindgen(js_name = hireHelper)]
    pub fn hire_helper() {
        helper::hire();
    }

    /// There is no other until this one's answer is delivered.
    pub fn fetch() -> Option<Self> {
        helper::fetch().map(Self)
    }

    pub fn deliver(answer: Option<String>) {
        helper::deliver(answer);
    }

    #[wasm_bindgen(getter)]
    pub fn game(&self) -> String {
        self.0.game.to_string()
    }

    #[wasm_bindgen(getter)]
    pub fn order(&self) -> String {
        self.0.order.clone()
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.0.image.width()
    }

    /// As RGB.
    #[wasm_bindgen(getter)]
    pub fn pixels(&self) -> Vec<u8> {
        self.0.image.to_vec()
    }
}

/// Works out a job, in the helper.
#[wasm_bindgen]
pub fn help(game: &str, order: &str, width: u32, pixels: Vec<u8>) -> Result<String, JsError> {
    let image = RgbImage::from_raw(width, pixels.len() as u32 / 3 / width, pixels);
    (entry_of(game)?.help)(order, &image.ok_or_else(|| thrown("that is no picture"))?).map_err(thrown)
}

fn entry_of(game: &str) -> Result<GameEntry, JsError> {
    let entry = games::all::<GameEntry>().into_iter().find(|entry| entry.listing.id.to_string() == game);
    entry.ok_or_else(|| thrown("there is no such game"))
}

/// The frames of a game's demo.
#[wasm_bindgen]
pub struct Film {
    source: Box<dyn Source>,
    /// Of the last frame.
    pub t: f64,
    pub width: u32,
}

#[wasm_bindgen]
impl Film {
    #[wasm_bindgen(constructor)]
    pub fn new(game: &str, seed: u32) -> Result<Self, JsError> {
        let source = (entry_of(game)?.film)(seed.into()).map_err(thrown)?;
        Ok(Self { source, t: 0.0, width: 0 })
    }

    /// The next frame as RGBA, until the game is over.
    pub fn shoot(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        let Delivery::Frame(Frame { t, image }) = self.source.read().map_err(thrown)? else { return Ok(None) };
        (self.t, self.width) = (t, image.width());
        let rgba = image.as_chunks().0.iter().map(|&[red, green, blue]| [red, green, blue, u8::MAX]);
        Ok(Some(rgba.collect::<Vec<_>>().into_flattened()))
    }
}

pub(super) fn thrown(error: impl std::fmt::Display) -> JsError {
    JsError::new(&error.to_string())
}
