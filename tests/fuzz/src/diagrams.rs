//! The readers of regions. What one accepts must survive each writer, and a refusal must point into the text.

use hexcgt::format::{
    Ink, Position, SyntaxError, games, hdg, hex_tag, hexboard, hexworld, picture, sgf, wiki_page,
};
use hexcgt::lang::Handle;
use hexcgt::{Colour, Region};

/// Writing more cells than this finds nothing new, and slows the search.
const MOST_CELLS_WRITTEN: usize = 400;

pub fn tag(bytes: &[u8]) {
    wrapped(bytes, hexboard::read);
}

pub fn drawing(bytes: &[u8]) {
    wrapped(bytes, picture::read);
}

pub fn old_tag(bytes: &[u8]) {
    wrapped(bytes, hex_tag::read);
}

/// A diagram that may stand in `walled(…)` or `renumber(…)`.
fn wrapped(bytes: &[u8], read: fn(&str) -> Result<Region, SyntaxError>) {
    let text = String::from_utf8_lossy(bytes);
    let bare = accepted(&text, read(&text));
    if let Some(region) = bare.or_else(|| accepted(&text, text.parse())) {
        round_trip(&region);
    }
}

pub fn records(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for record in accepted(&text, sgf::read_collection(&text)).unwrap_or_default() {
        accepted(&text, record.position(Some(2), &[2]));
        if let Some(position) = accepted(&text, record.position(None, &[])) {
            round_trip_with_mover(&position);
        }
    }
}

pub fn link(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    if let Some(position) = accepted(&text, hexworld::read(&text)) {
        round_trip_with_mover(&position);
    }
}

/// Lists of moves and trmph links, beside the other records.
pub fn any_games(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    for found in games::read(&text, None) {
        if let Some(found) = accepted(&text, found) {
            let written = sgf::write_game(&found.game);
            let again = games::read(&written, None).remove(0).unwrap().game;
            assert!(again.moves().eq(found.game.moves()), "{written}");
            assert_eq!(again.region(), found.game.region(), "{written}");
        }
    }
}

pub fn templates(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let read = |entry: &hdg::Entry| accepted(&text, entry.region(&text));
    (hdg::entries(&text).iter().filter_map(read)).for_each(|region| round_trip(&region));
}

pub fn page(bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    let page = wiki_page::Page::new(&text);
    let read = |index| accepted(&text, page.region(index).expect("it was counted"));
    ((0..page.count()).filter_map(read)).for_each(|region| round_trip(&region));
}

fn accepted<T>(text: &str, read: Result<T, SyntaxError>) -> Option<T> {
    read.inspect_err(|error| assert!(text.get(error.span.clone()).is_some(), "{error:?}"))
        .ok()
}

pub fn round_trip(region: &Region) {
    if region.spots().count() > MOST_CELLS_WRITTEN {
        return;
    }
    for text in [hexboard::write(region), picture::write(region, Ink::Plain)] {
        assert_eq!(text.parse().as_ref(), Ok(region), "{text}");
    }
    let stored = Handle::from(region.clone()).to_bytes().unwrap();
    assert_eq!(Handle::from_bytes(&stored).unwrap().region(), Some(region));
}

fn round_trip_with_mover(position: &Position) {
    let Position { region, mover } = position;
    if region.spots().count() > MOST_CELLS_WRITTEN {
        return;
    }
    let text = sgf::write_with_mover(region, Some(*mover)).unwrap();
    let again = sgf::read(&text).unwrap().position(None, &[]).unwrap();
    assert_eq!((&again.region, again.mover), (region, *mover), "{text}");
    // A link has no labels, and its boards are smaller.
    if let Ok(link) = hexworld::write_with_mover(region, Some(*mover)) {
        let again = hexworld::read(&link).unwrap();
        let stones =
            |region: &Region| [Colour::Red, Colour::Blue].map(|colour| region.stones(colour));
        assert_eq!(again.region.board(), region.board(), "{link}");
        assert_eq!(
            (stones(&again.region), again.mover),
            (stones(region), *mover),
            "{link}"
        );
    }
}
