//! The stored form of a game's moves.

use super::Serialise;
use super::regions::red_if;
use crate::format::Replayed;
use crate::grid::{Cell, Colour};
use crate::region::{Change, GameRecord, Ply, Region};

/// The kinds of change from 3 on.
const PLIES: [Ply; 5] = [
    Ply::Pass,
    Ply::SwapPieces,
    Ply::SwapSides,
    Ply::Resign,
    Ply::Forfeit,
];

/// Its kind, whether its colour is Red, and its cell.
impl Serialise for Change {
    type Stored = (u8, Option<bool>, Option<(i16, i16)>);

    fn serialise(&self) -> Self::Stored {
        let (kind, colour, cell) = match *self {
            Change::SetUp(cell, stone) => (0, stone, Some(cell)),
            Change::Mover(colour) => (1, Some(colour), None),
            Change::Move(colour, Ply::Place(cell)) => (2, Some(colour), Some(cell)),
            Change::Move(colour, ply) => {
                let place = PLIES.iter().take_while(|&&other| other != ply).count();
                (3 + place as u8, Some(colour), None)
            }
        };
        (
            kind,
            colour.map(|colour| colour == Colour::Red),
            cell.serialise(),
        )
    }

    fn deserialise((kind, is_red, cell): Self::Stored) -> Option<Self> {
        let (colour, cell) = (is_red.map(red_if), cell.and_then(Cell::deserialise));
        Some(match kind {
            0 => Change::SetUp(cell?, colour),
            1 => Change::Mover(colour?),
            2 => Change::Move(colour?, Ply::Place(cell?)),
            _ => Change::Move(colour?, *PLIES.get(usize::from(kind) - 3)?),
        })
    }
}

/// The region, the rows and columns before the first move, and the changes.
impl Serialise for Replayed {
    type Stored = (
        <Region as Serialise>::Stored,
        usize,
        usize,
        Vec<<Change as Serialise>::Stored>,
    );

    fn serialise(&self) -> Self::Stored {
        let (board, changes) = (
            self.game.first_board(),
            super::serialise_all(self.game.changes()),
        );
        (
            self.position.region.serialise(),
            board.rows(),
            board.columns(),
            changes,
        )
    }

    fn deserialise((region, rows, columns, changes): Self::Stored) -> Option<Self> {
        let (region, mut game) = (
            Region::deserialise(region)?,
            GameRecord::new(rows, columns).ok()?,
        );
        for change in changes {
            game.apply(Change::deserialise(change)?).ok()?;
        }
        let stones = region.spots().map(|(_, spot)| spot.stone);
        let fits = stones.eq(game.stones().iter().copied()) && region.board() == game.board();
        fits.then(|| Replayed::showing(game, region))
    }
}
