//! The window's history and class list, with a browser's way of saving and opening files.

use super::html::{Html, node};
use super::{Screen, transfer};
use crate::history::PastMatch;
use crate::ui::Shell;
use crate::ui::classroom::Classroom;
use crate::ui::history::{PastMatches, players};

pub struct HistoryPage {
    past: PastMatches,
    /// The match to be saved as a file, counted from the newest.
    chosen: usize,
    /// Of the files that were opened.
    told: Vec<String>,
}

impl HistoryPage {
    pub fn new(shell: &Shell) -> Self {
        Self { past: PastMatches::new(shell), chosen: 0, told: Vec::new() }
    }

    fn offer_to_save(&mut self, html: &mut Html, shell: &mut Shell) {
        let matches = &self.past.history().matches;
        let name = |(age, past): (usize, &PastMatch)| {
            let (game, date) = (shell.for_game("game", past.game), past.started_here().date());
            (age, format!("{game}, {date}: {}", players(past, shell)))
        };
        let named: Vec<_> = matches.iter().rev().enumerate().map(name).collect();
        self.chosen = self.chosen.min(named.len().saturating_sub(1));
        let Some(past) = matches.iter().nth_back(self.chosen) else { return };
        html.select(&shell.text("page-match-to-save"), &mut self.chosen, &named);
        if html.button(&shell.text("page-save-journal")) {
            transfer::download_file(&past.path, shell);
        }
    }
}

impl Screen for HistoryPage {
    fn show(&mut self, html: &mut Html, shell: &mut Shell) {
        html.screen(shell, &shell.text("history"), |html, shell| {
            if let Some(extension) = self.past.show(html, shell)
                && let Some(contents) = shell.or_notice(self.past.history().exported(extension))
            {
                transfer::download(&format!("pugeye-history.{extension}"), &contents);
            }
            html.within(node("section.card"), |html| {
                html.heading(&shell.text("page-files"));
                if transfer::show(html, shell, &mut self.told) {
                    (self.past, self.chosen) = (PastMatches::new(shell), 0);
                }
                self.offer_to_save(html, shell);
            });
        });
    }
}

impl Screen for Classroom {
    fn show(&mut self, html: &mut Html, shell: &mut Shell) {
        html.within(node("main.screen.class"), |html| {
            html.title(&shell.text("class"));
            Classroom::show(self, html, shell);
        });
    }
}
