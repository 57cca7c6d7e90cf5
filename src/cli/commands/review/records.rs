//! From the words of the command line to games.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hexcgt::Board;
use hexcgt::format::games::{self, Found};
use hexcgt::lang::{Diagnostic, FileSystem, Reads};

use crate::cli::streams::errors;
use crate::cli::streams::input::{Input, STANDARD};
use crate::cli::streams::status::Status;

/// The files that are taken from a folder.
const ENDINGS: [&str; 4] = ["sgf", "hsgf", "trmph", "txt"];

pub enum Unread {
    File(String),
    Game(Box<Diagnostic>),
}

impl Unread {
    pub fn message(&self) -> &str {
        match self {
            Self::File(message) => message,
            Self::Game(diagnostic) => &diagnostic.message,
        }
    }

    pub fn show(&self) -> Status {
        match self {
            Self::File(message) => errors::plain(message),
            Self::Game(diagnostic) => errors::in_script(diagnostic),
        }
    }
}

/// Each game with its name. Words that name no file are one text, so a list of moves needs no quotes.
pub fn read(
    words: &[PathBuf],
    size: Option<Board>,
    reads: &Reads,
) -> Vec<(String, Result<Found, Unread>)> {
    let mut inputs = Vec::new();
    for words in words.chunk_by(|one, next| !is_path(one) && !is_path(next)) {
        if is_path(&words[0]) {
            let files = FileSystem::files_at(&words[0], &ENDINGS).into_iter();
            inputs.extend(files.map(|file| match file {
                Ok(path) => (path.display().to_string(), Input::at(path)),
                Err(error) => (
                    words[0].display().to_string(),
                    Input::Missing(error.to_string()),
                ),
            }));
        } else {
            let words = Vec::from_iter(words.iter().map(|word| word.to_string_lossy()));
            inputs.push(("<input>".into(), Input::Text(words.join(" "))));
        }
    }
    let mut all = Vec::new();
    for (name, input) in inputs {
        input.note(reads);
        let source = match input.read() {
            Ok(source) => source,
            Err(message) => {
                all.push((name, Err(Unread::File(message))));
                continue;
            }
        };
        let (games, text) = (
            games::read(&source.text, size),
            Arc::<str>::from(source.text),
        );
        let is_alone = games.len() == 1;
        for (game, number) in games.into_iter().zip(1..) {
            let name = match is_alone {
                true => source.name.clone(),
                false => format!("{} #{number}", source.name),
            };
            let located =
                |error| Unread::Game(Diagnostic::in_text(&source.name, &text, error).into());
            all.push((name, game.map_err(located)));
        }
    }
    all
}

/// A file that is missing must get its own error, and not that of a list of moves.
fn is_path(word: &PathBuf) -> bool {
    let text = word.to_string_lossy();
    let is_record =
        text.contains(['#', '[', '\n']) || text.contains("://") || text.starts_with("www.");
    let is_ending = |ending: &str| {
        ENDINGS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(ending))
    };
    let looks_like_one = text.contains(['/', '\\']) && !text.contains(' ')
        || text
            .rsplit_once('.')
            .is_some_and(|(_, ending)| is_ending(ending));
    word == Path::new(STANDARD) || word.exists() || looks_like_one && !is_record
}
