//! Reading and writing regions and games.

mod game;
mod games;
mod hdg;
mod hex_tag;
mod hexboard;
mod picture;
mod random;
mod records;
mod wiki_page;

use hexcgt::{Cell, Region};

fn region(text: &str) -> Region {
    text.parse()
        .unwrap_or_else(|error| panic!("{error:?} in\n{text}"))
}

fn names(cells: Vec<Cell>) -> String {
    cells
        .iter()
        .map(Cell::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Checks that `text` is refused at `place`, and that the error says `words` somewhere.
#[track_caller]
fn assert_refused(text: &str, place: &str, words: &str) {
    let error = text.parse::<Region>().expect_err(text);
    assert_eq!(&text[error.span.clone()], place, "{error:?}");
    let said = [Some(error.message), error.label, error.help];
    assert!(
        said.iter().flatten().any(|part| part.contains(words)),
        "{said:?}"
    );
}
