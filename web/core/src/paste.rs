//! Whatever is pasted or dropped: diagrams, pages of them, game records, links and scripts.

use hexcgt::format::{SyntaxError, games, hdg, hexboard, hexworld, sgf, wiki_page};
use hexcgt::lang::{MAX_FILE_SIZE, Source, check_syntax};
use hexcgt::{Region, Template};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::picture::Picture;
use crate::subject::Player;

/// Each gets a picture to choose it by.
const MOST_DIAGRAMS: usize = 300;

#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Pasted {
    Board {
        board: String,
    },
    /// With what is wrong with those that are left out.
    Diagrams {
        text: String,
        pictures: Vec<Picture>,
        problems: Vec<String>,
    },
    Record {
        text: String,
        board: String,
        mover: Player,
    },
    Script {
        text: String,
    },
}

fn diagrams(
    text: &str,
    count: usize,
    read: impl Fn(usize) -> Option<std::result::Result<Region, SyntaxError>>,
) -> Result<Pasted> {
    let (mut regions, mut problems) = (Vec::new(), Vec::new());
    for (number, region) in (1..).zip((0..count.min(MOST_DIAGRAMS)).filter_map(read)) {
        match region {
            Ok(region) => regions.push(region),
            Err(error) if count == 1 => return Err(error.into()),
            Err(error) => problems.push(format!("Diagram {number}: {}", Failure::from(error).0)),
        }
    }
    if count > MOST_DIAGRAMS {
        problems.push(format!("Only the first {MOST_DIAGRAMS} of {count} diagrams are shown. `load` in a script reads them all."));
    }
    Ok(match &regions[..] {
        [] => {
            return Err(Failure(
                problems
                    .into_iter()
                    .next()
                    .unwrap_or("there is no diagram here".into()),
            ));
        }
        [only] if count == 1 => Pasted::Board {
            board: hexboard::write(only),
        },
        _ => Pasted::Diagrams {
            text: text.into(),
            pictures: regions.iter().map(Picture::of).collect(),
            problems,
        },
    })
}

fn record(text: &str) -> Result<Pasted> {
    let mut games = games::read(text, None);
    let game = games
        .swap_remove(games.iter().position(|game| game.is_ok()).unwrap_or(0))?
        .game;
    // A link shows the position at its cursor, and a record also has labels.
    let shown = hexworld::read(text).or_else(|_| sgf::read(text)?.position(None, &[]));
    let (region, mover) = shown.map_or_else(
        |_| (game.region(), game.mover()),
        |shown| (shown.region, shown.mover),
    );
    Ok(Pasted::Record {
        text: text.into(),
        board: hexboard::write(&region),
        mover: mover.into(),
    })
}

fn recognise(source: &Source) -> Result<Pasted> {
    let (text, ending) = (
        source.text.trim(),
        source
            .name
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_ascii_lowercase(),
    );
    let script = || {
        Ok(Pasted::Script {
            text: source.text.clone(),
        })
    };
    let templates = || {
        let entries = hdg::entries(text);
        diagrams(text, entries.len(), |index| {
            Some(entries.get(index)?.region(text))
        })
    };
    match ending.as_str() {
        "cgt" => return script(),
        "hdg" => return templates(),
        "sgf" | "hsgf" => return record(text),
        _ if text.is_empty() => return Err("there is nothing to read".into()),
        _ => {}
    }
    let named = Template::name_like(text)
        .and_then(Template::named)
        .map(Template::region);
    let diagram = match named.map_or_else(|| text.parse::<Region>(), Ok) {
        Ok(region) => {
            return Ok(Pasted::Board {
                board: hexboard::write(&region),
            });
        }
        Err(error) => error,
    };
    let (page, syntax) = (wiki_page::Page::new(text), check_syntax(source.clone()));
    let is_script = text.lines().any(|line| {
        ["let ", "assert ", "for "]
            .iter()
            .any(|word| line.starts_with(word))
    });
    match record(text) {
        _ if is_script && syntax.is_ok() => script(),
        Ok(record) if page.count() == 0 => Ok(record),
        Err(error)
            if page.count() == 0
                && (text.contains("://") || text.starts_with('(') && text.contains(';')) =>
        {
            Err(error)
        }
        _ if syntax.is_ok() && text.contains(['(', '{', '<']) && !text.starts_with("<hex") => {
            script()
        }
        _ if page.count() > 0 => diagrams(text, page.count(), |index| page.region(index)),
        _ if text.starts_with("board") || text.starts_with('<') => Err(diagram.into()),
        _ if is_script => script(),
        other => templates().or(other),
    }
}

/// `name` is that of the file, or empty.
#[wasm_bindgen]
pub fn read(name: &str, bytes: &[u8]) -> Result<Ts<Pasted>> {
    let source = Source::from_reader(name, bytes)
        .map_err(|error| Failure(format!("cannot read this: {error}")))?;
    Ok(recognise(&source)?.into_ts()?)
}

/// The page need not fetch more of a file than this, and one byte.
#[wasm_bindgen(js_name = mostBytes)]
pub fn most_bytes() -> u32 {
    MAX_FILE_SIZE as u32
}
