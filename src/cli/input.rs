//! Where scripts come from.

use std::io;
use std::path::{Path, PathBuf};

use hexcgt::lang::Source;

pub enum Input {
    Text(String),
    Standard,
    File(PathBuf),
}

impl Input {
    /// The file at `path`, or standard input for `-`.
    pub fn at(path: PathBuf) -> Self {
        if path == Path::new("-") {
            Self::Standard
        } else {
            Self::File(path)
        }
    }

    /// The script `text`, or standard input for `-`.
    pub fn typed(text: String) -> Self {
        if text == "-" {
            Self::Standard
        } else {
            Self::Text(text)
        }
    }

    /// The script, or a message that says why it cannot be read.
    pub fn read(&self) -> Result<Source, String> {
        let (name, source) = match self {
            Self::Text(text) => return Ok(Source::new("<input>", text)),
            Self::Standard => (
                "<stdin>".to_owned(),
                Source::from_reader("<stdin>", io::stdin()),
            ),
            Self::File(path) => (path.display().to_string(), Source::read(path)),
        };
        source.map_err(|error| format!("cannot read {name}: {error}"))
    }
}
