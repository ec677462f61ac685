//! The speech model that the program fetches, from its publisher and at a fixed revision.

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

pub const BASE: Model = Model {
    name: "whisper-base",
    url: "https://huggingface.co/openai/whisper-base/resolve/e37978b90ca9030d5170a5c07aadb050351a65bb",
    files: [
        ModelFile {
            name: "vocab.json",
            bytes: 835_550,
            sha256: "8f680bba319e01a653d2e8a5dbc17a9157179e0576e6ce74ce0c06356c6e24f9",
        },
        ModelFile {
            name: "model.safetensors",
            bytes: 290_403_936,
            sha256: "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b",
        },
    ],
};
