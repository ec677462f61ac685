//! The words before and after a practice round.

use base::language::{Rank, Sentence};

use super::{Line, Narrator, Words};
use crate::journal::Scorebook;

/// A seat that is less far to the side than this, on a table of radius 1, is opposite.
const OPPOSITE: f32 = 0.3;

impl<G: Words> Narrator<G> {
    pub(super) fn add_lesson(&self, line: &mut Line, book: &Scorebook<G>) {
        line.push(Sentence::new(Rank::Needed, self.words.plain("practice-begins")));
        self.add_neighbours(line, book);
        if self.has_camera && book.present().iter().any(|(_, player)| player.needs.goes_by_ear()) {
            line.add(self.words.plain("guide-how"));
        }
        G::tell_lesson(self, book).into_iter().for_each(|sentence| line.add(sentence));
        line.sentences[1..].iter_mut().for_each(|sentence| sentence.rank = Rank::Teaching);
        self.add_standing(line, book, false);
    }

    pub(super) fn add_end_of_practice(&self, line: &mut Line, book: &Scorebook<G>) {
        // As the lesson's last word, it takes the place of whatever is left of that.
        line.push(Sentence::new(Rank::Teaching, self.words.plain("practice-praise")));
        line.push(Sentence::new(Rank::Needed, self.words.plain("practice-over")));
        G::tell_closing(self, book).into_iter().for_each(|text| line.push(Sentence::new(Rank::Needed, text)));
    }

    /// Where everyone sits, for a listener who cannot see it.
    fn add_neighbours(&self, line: &mut Line, book: &Scorebook<G>) {
        let (listener, Some(seat)) = (self.listener(book), self.listener_seat(book)) else { return };
        if !book.needs(listener).goes_by_ear() {
            return;
        }
        for (_, other) in book.present().into_iter().filter(|&(player, _)| player != listener) {
            let side = match seat.seen_from(other.seat.direction()).x {
                across if across < -OPPOSITE => "left",
                across if across > OPPOSITE => "right",
                _ => "opposite",
            };
            let args = [("player", other.name.into()), ("listener", book.name(listener).into()), ("side", side.into())];
            line.add(self.words.text("sits", &args));
        }
    }
}
