//! What the program that wrote a record meant by its colours, cells and swaps.

use super::tree::{SgfNode, Tree, game_values};
use crate::format::syntax::{Checked, Mistake};
use crate::{Cell, Colour, Ply};

/// Little Golem writes no `GM`, and starts the name of an event with that of the game.
const OTHER_EVENTS: [&str; 8] = [
    "havannah.",
    "twixt.",
    "go9.",
    "go13.",
    "go19.",
    "gomoku.",
    "reversi.",
    "connect6.",
];

#[derive(Clone, Copy)]
enum Writer {
    /// It wrote `swap-pieces` for `swap-sides`.
    OldHexGui,
    /// From 0.10 on, and hexcgt. Each lets either colour move next, so that tells nothing of a swap.
    HexGui,
    LittleGolem,
    Other,
}

pub(super) struct Dialect {
    writer: Writer,
    /// The colour of the stones that the record calls `B`.
    pub black: Colour,
}

impl Dialect {
    pub fn of<'a>(tree: &Tree<'a>) -> Checked<'a, Dialect> {
        require_hex(tree)?;
        let first_move = tree.iter().find_map(written_move);
        let is_little_golem = game_values(tree, "GM").next().is_none()
            && first_move.is_some_and(|(_, cell)| two_letters(cell).is_some());
        let version = game_values(tree, "AP").find_map(|ap| ap.strip_prefix("HexGui:"));
        let writer = match version {
            _ if is_little_golem => Writer::LittleGolem,
            Some(version) if is_old(version) => Writer::OldHexGui,
            Some(_) => Writer::HexGui,
            None if game_values(tree, "AP").any(|ap| ap.starts_with("hexcgt:")) => Writer::HexGui,
            None => Writer::Other,
        };
        let black = match first_move {
            Some((false, _)) if is_little_golem => Colour::Blue,
            _ => Colour::Red,
        };
        Ok(Dialect { writer, black })
    }

    /// The move of `node`, with its colour and its text. The `later` nodes are the rest of its line.
    pub fn move_at<'a>(
        &self,
        node: &SgfNode<'a>,
        later: &[&SgfNode<'a>],
    ) -> Checked<'a, Option<(Colour, Ply, &'a str)>> {
        let Some((is_black, text)) = written_move(node) else {
            return Ok(None);
        };
        let count = |name| node.values(name).count();
        if count("B") + count("W") > 1 {
            let cure = "put `;` before each move, and use AB and AW for several stones";
            return Err(Mistake::new(text, "this node has several moves")
                .help(cure)
                .into());
        }
        let next = later.iter().find_map(|node| written_move(node));
        // After swapping sides the same colour is still to move, which tells more than the word does.
        let next_stone = next.filter(|&(_, text)| cell(text).is_ok());
        let moves_again = next_stone.map(|(next_is_black, _)| next_is_black == is_black);
        let played = match (text.to_ascii_lowercase().as_str(), self.writer, moves_again) {
            ("" | "pass", ..) => Ply::Pass,
            ("resign", ..) => Ply::Resign,
            ("forfeit", ..) => Ply::Forfeit,
            ("swap-pieces", Writer::HexGui, _) => Ply::SwapPieces,
            ("swap-sides", ..)
            | ("swap" | "swap-pieces", Writer::OldHexGui, _)
            | ("swap" | "swap-pieces", _, Some(true))
            | ("swap", Writer::HexGui | Writer::Other, None) => Ply::SwapSides,
            ("swap" | "swap-pieces", ..) => Ply::SwapPieces,
            _ => Ply::Place(cell(text)?),
        };
        let colour = if is_black { self.black } else { !self.black };
        Ok(Some((colour, played, text)))
    }

    /// The colour that a `PL` names.
    pub fn player<'a>(&self, text: &'a str) -> Checked<'a, Colour> {
        match text.to_ascii_lowercase().as_str() {
            "b" | "black" | "1" => Ok(self.black),
            "w" | "white" | "2" => Ok(!self.black),
            _ => Err(Mistake::new(text, "this is not a colour")
                .help("write PL[B] or PL[W]")
                .into()),
        }
    }
}

fn require_hex<'a>(tree: &Tree<'a>) -> Checked<'a, ()> {
    let first = |name| game_values(tree, name).next();
    let other_game = match first("GM") {
        Some(game) => Some(game).filter(|game| game.parse() != Ok(11)),
        None => {
            let is_other = |event: &&str| OTHER_EVENTS.iter().any(|name| event.starts_with(name));
            // Only Go has komi.
            first("EV").filter(is_other).or(first("KM"))
        }
    };
    other_game.map_or(Ok(()), |at| {
        Err(
            Mistake::new(at, "this is a record of another game than Hex")
                .help("a record of Hex says GM[11]")
                .into(),
        )
    })
}

/// Whether a version such as `0.9.GIT` comes before 0.10, as the `1.0.` of Benzene's own records does.
fn is_old(version: &str) -> bool {
    let minor = version.strip_prefix("0.");
    matches!(version, "1.0." | "1.0.200")
        || minor.is_some_and(|minor| minor.bytes().take_while(u8::is_ascii_digit).count() == 1)
}

/// Whether the move of `node` is `B`'s, and its text.
fn written_move<'a>(node: &SgfNode<'a>) -> Option<(bool, &'a str)> {
    let black = node.value("B").map(|text| (true, text));
    black.or_else(|| node.value("W").map(|text| (false, text)))
}

fn two_letters(text: &str) -> Option<Cell> {
    let index = |letter: u8| i16::from(letter.to_ascii_lowercase() - b'a');
    match *text.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            Some(Cell::new(index(x), index(y)))
        }
        _ => None,
    }
}

/// Reads `a13`, or `am` for the same cell.
pub(super) fn cell(text: &str) -> Checked<'_, Cell> {
    let cell = two_letters(text).map_or_else(|| text.parse(), Ok);
    Ok(cell.map_err(|error| Mistake::refused(text, &error))?)
}
