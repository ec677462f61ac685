//! Text as Whisper's tokens, which are runs of bytes.

use std::collections::HashMap;

use anyhow::{Context, Result};
use base::language::Language;

pub type Token = usize;

pub const COUNT: usize = 51_865;
/// Those before it are text.
pub const END: Token = 50_257;
pub const EARLIER_TEXT: Token = 50_361;

/// "Write down what is said, in this language and without times."
pub fn opening(language: Language) -> [Token; 4] {
    let language = match language {
        Language::English => 50_259,
        Language::French => 50_265,
    };
    [50_258, language, 50_359, 50_363]
}

pub struct Tokens(HashMap<Vec<u8>, Token>);

impl Tokens {
    pub fn parse(vocab_json: &[u8]) -> Result<Self> {
        // The file writes each byte that is not a visible character as a letter from U+0100 on.
        let (visible, hidden): (Vec<u8>, Vec<u8>) =
            (0..=255).partition(|byte| matches!(byte, b'!'..=b'~' | 0xA1..=0xAC | 0xAE..));
        let letters = visible.into_iter().map(|byte| (char::from(byte), byte)).chain(('\u{100}'..).zip(hidden));
        let bytes: HashMap<_, _> = letters.collect();
        let written: HashMap<String, Token> = serde_json::from_slice(vocab_json)?;
        let tokens = written.into_iter().filter(|&(_, token)| token < END).map(|(text, token)| {
            Some((text.chars().map(|letter| bytes.get(&letter).copied()).collect::<Option<_>>()?, token))
        });
        let tokens = tokens.collect::<Option<HashMap<_, _>>>();
        let whole = tokens.filter(|tokens| (0..=255).all(|byte| tokens.contains_key(&[byte][..])));
        whole.map(Self).context("its list of tokens is not Whisper's")
    }

    pub fn encode(&self, text: &str) -> Vec<Token> {
        let letters: Vec<_> = text.chars().collect();
        let kind = |letter: char| (letter.is_alphabetic(), letter.is_numeric());
        let joined = |&one: &char, &next: &char| next != ' ' && (one == ' ' || kind(one) == kind(next));
        letters.chunk_by(joined).flat_map(|word| self.merged(String::from_iter(word).as_bytes())).collect()
    }

    pub fn decode(&self, tokens: &[Token]) -> String {
        let bytes = |token| self.0.iter().find(|&(_, known)| known == token).map(|(bytes, _)| bytes.as_slice());
        String::from_utf8_lossy(&tokens.iter().filter_map(bytes).collect::<Vec<_>>().concat()).into_owned()
    }

    /// Byte-pair encoding. Tokens are numbered in the order in which they merge.
    fn merged(&self, word: &[u8]) -> Vec<Token> {
        let mut cuts: Vec<_> = (0..=word.len()).collect();
        let token = |cuts: &[usize]| self.0.get(&word[cuts[0]..cuts[cuts.len() - 1]]).copied();
        while let Some((_, at)) = cuts.windows(3).zip(1..).filter_map(|(pair, at)| Some((token(pair)?, at))).min() {
            cuts.remove(at);
        }
        cuts.windows(2).filter_map(token).collect()
    }
}
