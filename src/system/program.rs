//! The other programs that Pugeye runs, and how to get them.

use std::env;
use std::path::Path;
use std::process::Command;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Espeak,
    Curl,
    HeifConvert,
}

#[derive(Debug, thiserror::Error)]
pub enum Missing {
    #[error("espeak-ng is missing, so nothing is spoken: {}", Program::Espeak.how_to_get())]
    Espeak,
    #[error("curl is missing; {}", Program::Curl.how_to_get())]
    Curl,
    #[error("it is HEIC, which needs heif-convert: {}, or save it as JPEG", Program::HeifConvert.how_to_get())]
    HeifConvert,
}

impl Program {
    pub fn command(self) -> Command {
        let name = match self {
            Self::Espeak => "espeak-ng",
            Self::Curl => "curl",
            Self::HeifConvert => "heif-convert",
        };
        // A Windows installer need not put its program on the path.
        let installed = env::var_os("ProgramFiles").filter(|_| self == Self::Espeak);
        let installed = installed.map(|folder| Path::new(&folder).join(r"eSpeak NG\espeak-ng.exe"));
        Command::new(installed.filter(|path| path.is_file()).unwrap_or_else(|| name.into()))
    }

    pub fn how_to_get(self) -> String {
        let (debian, elsewhere) = match self {
            Self::Espeak => ("espeak-ng", "espeak-ng"),
            Self::Curl => ("curl", "curl"),
            Self::HeifConvert => ("libheif-examples", "libheif"),
        };
        match env::consts::OS {
            "linux" => format!("run `sudo apt install {debian}`"),
            "macos" => format!("run `brew install {elsewhere}`"),
            _ => format!("install {elsewhere}"),
        }
    }
}
