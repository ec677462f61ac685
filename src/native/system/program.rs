//! The other programs that Pugeye runs, and how to get them.

use std::env;
use std::path::Path;
use std::process::Command;

use base::fault::Fault;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Program {
    Espeak,
    HeifConvert,
}

impl Program {
    pub fn command(self) -> Command {
        let name = match self {
            Self::Espeak => "espeak-ng",
            Self::HeifConvert => "heif-convert",
        };
        // A Windows installer need not put its program on the path.
        let installed = env::var_os("ProgramFiles").filter(|_| self == Self::Espeak);
        let installed = installed.map(|folder| Path::new(&folder).join(r"eSpeak NG\espeak-ng.exe"));
        Command::new(installed.filter(|path| path.is_file()).unwrap_or_else(|| name.into()))
    }

    /// With how to get it on this system.
    pub fn missing(self) -> Fault {
        let (debian, elsewhere) = match self {
            Self::Espeak => ("espeak-ng", "espeak-ng"),
            Self::HeifConvert => ("libheif-examples", "libheif"),
        };
        let (command, package) = match env::consts::OS {
            "linux" => ("sudo apt install", debian),
            "macos" => ("brew install", elsewhere),
            _ => ("none", elsewhere),
        };
        match self {
            Self::Espeak => Fault::NoEspeak { package, command },
            Self::HeifConvert => Fault::NoHeif { package, command },
        }
    }
}
