//! OpenAI's Whisper, asked how likely each of a few words is. It transcribes nothing but a word that is being taught.

mod decoder;
mod encoder;
mod layers;
mod mel;
mod tokens;
mod weights;

use std::io::{Read, Seek};

use anyhow::Result;
use base::language::Language;

use self::decoder::{Decoder, Tree};
use self::encoder::Encoder;
use self::tokens::{Token, Tokens};
use self::weights::Weights;
use super::{Recogniser, Vocabulary, Word};

/// A spelling is not followed if its first token is this much less likely than another's, or is hopeless.
const BEAM: f32 = 6.0;
const HOPELESS: f32 = -11.0;
/// A longer list of words would take more time than it is worth.
const LONGEST_HINT: usize = 120;
const LONGEST_SPELLING: usize = 8;
const FOR_EACH_LETTER: f32 = 0.4;
const COUNTED_LETTERS: (usize, usize) = (6, 11);
const FOR_FRENCH: f32 = 1.5;

pub struct Whisper {
    encoder: Encoder,
    decoder: Decoder,
    tokens: Tokens,
    /// Those that show that no other word follows.
    endings: Vec<Token>,
}

struct Spelling<'a> {
    /// Its place in the vocabulary.
    word: usize,
    form: &'a str,
    tokens: Vec<Token>,
}

impl Whisper {
    /// From the files `model.safetensors` and `vocab.json` of any multilingual size up to medium.
    pub fn load(mut weights: impl Read + Seek, vocab_json: &[u8]) -> Result<Self> {
        let tokens = Tokens::parse(vocab_json)?;
        let mut weights = Weights::open(&mut weights)?;
        let (encoder, silence) = Encoder::load(&mut weights)?;
        let marks = [".", "!", "?", "...", " !", " ?", " ."].into_iter().flat_map(|mark| tokens.encode(mark));
        let endings = marks.chain([tokens::END]).collect();
        Ok(Self { encoder, decoder: Decoder::load(&mut weights, &silence)?, tokens, endings })
    }

    /// The node after which a text starts. The `listed` words come before it as if they had just been said.
    /// That hint helps with a poor sound, and with none the model is slower to take another word for one of them.
    fn start(&self, tree: &mut Tree, language: Language, listed: &[&str]) -> usize {
        let mut text = self.tokens.encode(&String::from_iter(listed.iter().map(|word| format!(" {word},"))));
        text.truncate(LONGEST_HINT);
        text.splice(..0, (!listed.is_empty()).then_some(tokens::EARLIER_TEXT));
        let [opening @ .., last] = tokens::opening(language);
        let after = text.into_iter().chain(opening).fold(None, |after, token| Some(tree.add(after, token)));
        tree.add(after, last)
    }

    /// Each way to write each of a word's forms.
    fn spellings<'a>(&self, (word, Word { name, spellings }): (usize, &'a Word)) -> Vec<Spelling<'a>> {
        let mut all: Vec<Spelling> = Vec::new();
        for form in [name].into_iter().chain(spellings) {
            for text in [form.clone(), form.to_lowercase(), capitalised(form)] {
                let tokens = self.tokens.encode(&format!(" {text}"));
                all.extend(all.iter().all(|known| known.tokens != tokens).then_some(Spelling { word, form, tokens }));
            }
        }
        all
    }

    /// The chance that each spelling, and nothing more, follows a start. Nodes before `first` need no answer.
    fn chances(&self, tree: &mut Tree, (start, first): (usize, usize), all: &[Spelling]) -> Result<Vec<f32>> {
        for spelling in all {
            spelling.tokens.iter().fold(start, |after, &token| tree.add(Some(after), token));
        }
        tree.grow(first)?;
        let chance = |spelling: &Spelling| {
            let (mut node, mut log_chance) = (start, 0.0);
            for &token in &spelling.tokens {
                log_chance += tree.next(node)[token];
                node = tree.add(Some(node), token);
            }
            self.endings.iter().map(|&ending| (log_chance + tree.next(node)[ending]).exp()).sum()
        };
        Ok(all.iter().map(chance).collect())
    }
}

impl Recogniser for Whisper {
    fn weigh(&self, samples: &[f32], vocabulary: &Vocabulary) -> Result<Vec<f32>> {
        let mut tree = self.decoder.tree(&self.encoder.encode(samples)?)?;
        let start = self.start(&mut tree, vocabulary.language, &[]);
        tree.grow(start)?;
        let mut all: Vec<_> = vocabulary.words.iter().enumerate().flat_map(|word| self.spellings(word)).collect();
        let first = |spelling: &Spelling| tree.next(start)[spelling.tokens[0]];
        let bar = all.iter().fold(HOPELESS, |bar, spelling| bar.max(first(spelling) - BEAM));
        all.retain(|spelling| first(spelling) > bar);
        let plain = self.chances(&mut tree, (start, start + 1), &all)?;

        // A list of every form would be too long, and one of the names alone would speak against "the red dog".
        let likeliest_form = |(word, Word { name, .. }): (usize, &Word)| -> String {
            let own = all.iter().zip(&plain).filter(|(spelling, _)| spelling.word == word);
            own.max_by(|a, b| a.1.total_cmp(b.1)).map_or(name.as_str(), |(spelling, _)| spelling.form).to_owned()
        };
        let forms: Vec<String> = vocabulary.words.iter().enumerate().map(likeliest_form).collect();
        let start = self.start(&mut tree, vocabulary.language, &Vec::from_iter(forms.iter().map(String::as_str)));
        let hinted = self.chances(&mut tree, (start, start), &all)?;
        let weight = |(word, form): (usize, &String)| {
            let own = |chances: &[f32]| {
                let own = all.iter().zip(chances).filter(|(spelling, _)| spelling.word == word);
                own.fold(f32::MIN_POSITIVE, |sum, (_, chance)| sum + chance).ln()
            };
            (own(&plain) + own(&hinted)) / 2.0 + allowance(form, vocabulary.language)
        };
        Ok(forms.iter().enumerate().map(weight).collect())
    }

    fn spell(&self, samples: &[f32], vocabulary: &Vocabulary) -> Result<String> {
        let mut tree = self.decoder.tree(&self.encoder.encode(samples)?)?;
        let names = Vec::from_iter(vocabulary.words.iter().map(|word| word.name.as_str()));
        let (mut nodes, mut text) =
            ([&[], &names[..]].map(|listed| self.start(&mut tree, vocabulary.language, listed)), Vec::new());
        while text.len() < LONGEST_SPELLING {
            tree.grow(nodes[0])?;
            let both = tree.next(nodes[0]).iter().zip(tree.next(nodes[1])).map(|(plain, hinted)| plain + hinted);
            let likeliest = both.enumerate().max_by(|one, other| one.1.total_cmp(&other.1)).map(|(token, _)| token);
            let Some(token) = likeliest.filter(|token| !self.endings.contains(token)) else { break };
            text.push(token);
            nodes = nodes.map(|node| tree.add(Some(node), token));
        }
        Ok(self.tokens.decode(&text))
    }
}

/// The model gives a long or a French word a lower chance, whether it is right or wrong.
fn allowance(form: &str, language: Language) -> f32 {
    let (from, to) = COUNTED_LETTERS;
    FOR_EACH_LETTER * (form.chars().count().clamp(from, to) - from) as f32
        + FOR_FRENCH * f32::from(language == Language::French)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
