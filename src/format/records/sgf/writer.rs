//! Writing a game move by move, with comments and variations.

use std::collections::BTreeMap;

use super::HEAD;
use crate::format::join;
use crate::format::records::replay;
use crate::region::Change;
use crate::{Cell, Colour, GameRecord, Ply, Region};

/// What a review adds to a move.
#[derive(Default)]
pub(in crate::format) struct Annotation {
    /// Properties for its node.
    pub properties: String,
    /// The nodes of a variation in its place.
    pub variation: Option<String>,
}

/// `name[value]…`, or nothing if there is no value.
pub(in crate::format) fn property(
    name: &str,
    values: impl IntoIterator<Item = impl ToString>,
) -> String {
    let escaped = |value: String| {
        value
            .replace('\\', r"\\")
            .replace(']', r"\]")
            .replace('[', r"\[")
    };
    let values = String::from_iter(
        values
            .into_iter()
            .map(|value| format!("[{}]", escaped(value.to_string()))),
    );
    match values.is_empty() {
        true => values,
        false => format!("{name}{values}"),
    }
}

pub(super) fn letter(colour: Colour) -> &'static str {
    ["B", "W"][colour as usize]
}

pub(in crate::format) fn node(colour: Colour, ply: Ply) -> String {
    format!(";{}[{ply}]", letter(colour))
}

pub(super) fn labels(region: &Region) -> String {
    let label =
        |(cell, spot): (Cell, &crate::Spot)| Some(format!("{cell}:{}", spot.label.as_ref()?));
    property("LB", region.spots().filter_map(label))
}

/// Writes the moves of a game in their order, with its set-up stones.
pub fn write_game(game: &GameRecord) -> String {
    annotated(game, "", "", |_| Annotation::default())
}

/// The same with more properties in the `first` and the `last` node, and an annotation for the move at each place.
pub(in crate::format) fn annotated(
    game: &GameRecord,
    first: &str,
    last: &str,
    annotation: impl Fn(usize) -> Annotation,
) -> String {
    // Programs differ on what `swap-pieces` means, so a reader must know which one wrote it.
    let is_mirrored = game.moves().any(|(_, ply)| ply == Ply::SwapPieces);
    let writer = property(
        "AP",
        is_mirrored.then_some(concat!("hexcgt:", env!("CARGO_PKG_VERSION"))),
    );
    let size = replay::size(game.first_board(), ':');
    let mut text = format!("{HEAD}SZ[{size}]{writer}{first}");
    let (mut variations, mut place) = (Vec::new(), 0);
    let is_move = |change: &Change| matches!(change, Change::Move(..));
    for changes in game
        .changes()
        .chunk_by(|one, next| !is_move(one) && !is_move(next))
    {
        let [Change::Move(colour, ply)] = *changes else {
            text += &set_up(changes);
            continue;
        };
        let Annotation {
            properties,
            variation,
        } = annotation(place);
        text.extend(variation.iter().map(|_| "\n("));
        text += &(node(colour, ply) + &properties);
        variations.extend(variation);
        place += 1;
    }
    // The game is the first branch of each fork, so the forks close from the last to the first.
    let closed = variations.iter().rev().map(|nodes| format!(")\n({nodes})"));
    format!("{text}{last}{})", join(closed, ""))
}

/// One node for changes that are no moves.
fn set_up(changes: &[Change]) -> String {
    let (mut stones, mut mover) = (BTreeMap::new(), None);
    for &change in changes {
        match change {
            Change::SetUp(cell, stone) => _ = stones.insert(cell, stone),
            Change::Mover(colour) => mover = Some(letter(colour)),
            Change::Move(..) => {}
        }
    }
    let kinds = [
        ("AE", None),
        ("AB", Some(Colour::Red)),
        ("AW", Some(Colour::Blue)),
    ];
    let of_kind =
        |(name, stone)| property(name, stones.keys().filter(|cell| stones[*cell] == stone));
    format!(";{}{}", kinds.map(of_kind).concat(), property("PL", mover))
}
