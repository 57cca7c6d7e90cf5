//! Yes-or-no questions on a whole board.

mod engine;
mod labels;

pub use self::engine::{Engine, Verdict};
pub use self::labels::{Label, Labelling};

use crate::error::Result;
use crate::grid::{Cell, Colour};
use crate::region::Region;
use crate::solve::{Prover, SettledMoves, WholeBoard};
use crate::tuning::Budget;

impl Region {
    /// The colour that wins this whole board, with `mover` to move.
    pub fn winner(&self, mover: Colour, budget: &Budget) -> Result<Colour> {
        Ok(WholeBoard::new(self.whole_board()?, mover, &Prover::new(budget)).winner(budget)?)
    }

    /// Every move with which `mover` wins this whole board, inferior ones too, row by row.
    pub fn winning_moves(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        Ok(
            WholeBoard::new(self.whole_board()?, mover, &Prover::new(budget))
                .winning_moves(budget)?,
        )
    }

    /// As [`Region::winning_moves`], but a limit leaves some moves unknown instead of ending in an error.
    pub fn settle_moves(&self, mover: Colour, budget: &Budget) -> Result<SettledMoves> {
        Ok(WholeBoard::new(self.whole_board()?, mover, &Prover::new(budget)).settle_moves(budget))
    }
}
