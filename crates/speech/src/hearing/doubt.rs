//! When a word is sure, when it is worth asking again, and when it is none of the words.
//! Every number is the natural logarithm of a chance, or a difference between two.

use super::{Vocabulary, Word};

/// In a room that was quiet, and amid talk, where most of what sounds a little like a word is not one.
const SURE: [f32; 2] = [-3.7, -2.2];
const MAYBE: [f32; 2] = [-6.0, -3.7];
/// Over the next likeliest word.
const LEAST_LEAD: f32 = 1.0;
/// The less likely a word is, the more it must lead by: the two add up to this.
const LEAST_WITH_LEAD: f32 = -1.4;

/// With whether it is sure.
pub fn likeliest<'a>(chances: &[f32], vocabulary: &'a Vocabulary, amid_talk: bool) -> Option<(&'a Word, bool)> {
    let mut ranked: Vec<_> = chances.iter().copied().zip(&vocabulary.words).collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));
    let &(best, word) = ranked.first()?;
    let lead = ranked.get(1).map_or(f32::INFINITY, |&(second, _)| best - second);
    let room = usize::from(amid_talk);
    (best > MAYBE[room]).then_some((word, best > SURE[room] && lead > LEAST_LEAD && best + lead > LEAST_WITH_LEAD))
}
