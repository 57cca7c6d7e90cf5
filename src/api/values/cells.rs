//! What single cells are worth, and what chance makes of them.

use num_rational::BigRational;

use crate::error::{Error, Result};
use crate::grid::{Cell, Colour};
use crate::region::{Kind, Region};
use crate::solve::comparison::inferior_moves;
use crate::solve::{captured, chance_of_top, dead_among};
use crate::tuning::Budget;

impl Region {
    /// Exactly the cells whose colour never matters, however the other empty cells are filled, row by row.
    ///
    /// A stone is judged as if it were lifted. Undecided if the answer depends on an order that is in doubt.
    pub fn dead(&self, budget: &Budget) -> Result<Vec<Cell>> {
        match dead_among(self, &self.cells(), budget)? {
            (dead, None) => Ok(dead),
            (_, Some(doubt)) => Err(doubt.into()),
        }
    }

    /// Empty cells that `owner` may fill together at no change in value, row by row. There may be others.
    ///
    /// Pairs, areas between two groups and small chambers show them. Without [`Technique::FillIn`](crate::Technique::FillIn) they count only if the definitions bear that out.
    pub fn captured(&self, owner: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        captured(self, owner, budget)
    }

    /// Exactly the empty cells on which a move of `mover` is dead, reversible or strictly dominated, row by row.
    ///
    /// Comparisons decide it, so no value is needed. Undecided if the order is in doubt, unless every cell is dead.
    pub fn inferior(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        inferior_moves(self, mover, budget)
    }

    /// The exact chance of `⊤` when a fair coin fills each empty cell. The region must not be open.
    pub fn odds(&self, budget: &Budget) -> Result<BigRational> {
        if self.kind() == Kind::Open {
            return Err(Error::Open);
        }
        chance_of_top(self, budget)
    }
}
