//! The speech models that Pugeye can fetch, from their publisher and at a fixed revision.

pub struct Model {
    pub name: &'static str,
    /// A file's name goes after it and a slash.
    pub url: &'static str,
    /// The tokens, and then the weights.
    pub files: [ModelFile; 2],
}

pub struct ModelFile {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

const TOKENS: ModelFile = ModelFile {
    name: "vocab.json",
    bytes: 835_550,
    sha256: "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
};

const fn weights(bytes: u64, sha256: &'static str) -> ModelFile {
    ModelFile { name: "model.safetensors", bytes, sha256 }
}

/// What the program uses.
pub const BASE: Model = Model {
    name: "whisper-base",
    url: "https://huggingface.co/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb",
    files: [TOKENS, weights(290_403_936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b")],
};

/// Half the size and less sure, for a browser.
pub const TINY: Model = Model {
    name: "whisper-tiny",
    url: "https://huggingface.co/openai/whisper-tiny/resolve/169d4a4341b33bc18d8881c4b69c2e104e1cc0af",
    files: [TOKENS, weights(151_061_672, "7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395")],
};
