//! The reasons for a value: its moves, its simplification and its parts.

use crate::algebra::Game;
use crate::error::Result;
use crate::grid::Cell;
use crate::region::Region;
use crate::solve::{self, Analysis, Explanation, Part, Split};
use crate::tuning::Budget;

impl Game {
    /// How this game, as it is written, simplifies to its value.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation> {
        solve::explain_game(self, budget)
    }
}

impl Region {
    /// How the values of all moves simplify to the region's value, and the cells behind that value's options.
    pub fn explain(&self, budget: &Budget) -> Result<Explanation> {
        solve::explain_region(self, budget)
    }

    /// Every move of both players, with the value that it leads to and its status.
    ///
    /// Where [`Outcomes::doubt`](crate::Outcomes::doubt) has a reason, a move may be worse than its status says.
    pub fn analyze(&self, budget: &Budget) -> Result<Analysis> {
        solve::analyze(self, budget)
    }

    /// The independent parts with their values, and the value of the whole.
    pub fn split(&self, budget: &Budget) -> Result<Split> {
        solve::split(self, budget)
    }

    /// The part of [`Region::split`] in which `cell` is empty, if there is one. No other part is evaluated.
    pub fn part_at(&self, cell: Cell, budget: &Budget) -> Result<Option<Part>> {
        solve::part_at(self, cell, budget)
    }
}
