//! Where scripts come from.

use std::io;
use std::path::{Path, PathBuf};

use hexcgt::lang::Source;
use walkdir::WalkDir;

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

/// The scripts that `path` stands for: itself, or the `.cgt` files under it in order of name.
/// What cannot be found leaves a message in its place.
pub fn scripts_at(path: &Path) -> Vec<Result<Input, String>> {
    if !path.is_dir() {
        return vec![Ok(Input::at(path.to_owned()))];
    }
    let is_script = |path: &Path| {
        path.extension()
            .is_some_and(|ending| ending.eq_ignore_ascii_case("cgt"))
            && !path.is_dir()
    };
    let mut scripts: Vec<_> = (WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter())
    // Editors and archivers leave hidden files with the ending of the file that they shadow.
    .filter_entry(|entry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    })
    .filter_map(|entry| match entry {
        Ok(entry) => is_script(entry.path()).then(|| Ok(Input::File(entry.into_path()))),
        Err(error) => Some(Err(error.to_string())),
    })
    .collect();
    if scripts.is_empty() {
        scripts.push(Err(format!(
            "there is no .cgt file under {}",
            path.display()
        )));
    }
    scripts
}
