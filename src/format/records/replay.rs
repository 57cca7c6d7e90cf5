//! A whole board on which the moves of a game record are played.

use hashbrown::HashMap;

use crate::format::syntax::{Checked, Mistake};
use crate::{Board, Cell, Colour, Error, GameRecord, Ply, Region, Result, Side};

/// A moment in a recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The whole board.
    pub region: Region,
    /// The colour that moves next.
    pub mover: Colour,
}

/// A position with the moves that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replayed {
    /// The position, with the labels that the record gives it.
    pub position: Position,
    /// The moves.
    pub game: GameRecord,
}

impl From<GameRecord> for Replayed {
    fn from(game: GameRecord) -> Self {
        let region = game.region();
        Replayed::showing(game, region)
    }
}

impl Replayed {
    /// `region` has the stones of `game`, and may have labels.
    pub(crate) fn showing(game: GameRecord, region: Region) -> Self {
        let mover = game.mover();
        let position = Position { region, mover };
        Replayed { position, game }
    }

    pub(super) fn with_labels(mut self, labels: &HashMap<Cell, Option<String>>) -> Self {
        if !labels.is_empty() {
            let region = &self.position.region;
            let mut spots = Vec::from_iter(region.spots().map(|(cell, spot)| (cell, spot.clone())));
            for (cell, spot) in &mut spots {
                spot.label = labels.get(cell).cloned().flatten();
            }
            self.position.region = Region::new(region.board(), spots).expect("a board has cells");
        }
        self
    }
}

/// What the game made of a change that the text names `at`.
pub(super) fn checked<T>(result: Result<T>, at: &str) -> Checked<'_, T> {
    result.map_err(|error| match error {
        Error::OffBoard {
            cell,
            rows,
            columns,
        } => {
            let message =
                format!("{cell} is not on this board of {columns} columns and {rows} rows");
            let cure = "check the size, which has the columns first";
            Mistake::new(at, message).help(cure).into()
        }
        _ => Mistake::refused(at, &error).into(),
    })
}

/// Makes a mistake in `read` name the move that comes next in `game`.
pub(super) fn in_next_move<'a, T>(game: &GameRecord, read: Checked<'a, T>) -> Checked<'a, T> {
    read.map_err(|error| error.map(|mistake| mistake.within(&format!("move {}", game.count() + 1))))
}

/// Plays the move that the text names `at`.
pub(super) fn play<'a>(
    game: &mut GameRecord,
    colour: Colour,
    ply: Ply,
    at: &'a str,
) -> Checked<'a, ()> {
    let played = checked(game.play(colour, ply), at);
    in_next_move(game, played)
}

/// The board of a `size` such as `11`, or with columns and rows on either side of `separator`.
pub(in crate::format) fn board(size: &str, separator: char) -> Checked<'_, Board> {
    let (columns, rows) = size.split_once(separator).unwrap_or((size, size));
    let (Ok(columns), Ok(rows)) = (columns.trim().parse(), rows.trim().parse()) else {
        let cure = format!("a size is like 11, or 7{separator}5 for 7 columns and 5 rows");
        return Err(Mistake::new(size, "this is not a board's size")
            .help(cure)
            .into());
    };
    Ok(Board::new(rows, columns, Side::ALL).map_err(|error| Mistake::refused(size, &error))?)
}

/// Refuses a region that a game record cannot hold.
pub(in crate::format) fn require_whole(region: &Region, format: &'static str) -> Result<()> {
    region.check_no_wires(format)?;
    region
        .whole_board()
        .map(drop)
        .map_err(|_| Error::CannotWrite {
            format,
            reason: "it holds only whole boards",
            cure: "whole(P) turns a template into a whole board, and hexboard(P) writes it as it is",
        })
}

/// What [`board`] reads.
pub(in crate::format) fn size(board: Board, separator: char) -> String {
    match (board.columns(), board.rows()) {
        (columns, rows) if columns == rows => columns.to_string(),
        (columns, rows) => format!("{columns}{separator}{rows}"),
    }
}
