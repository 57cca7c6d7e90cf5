//! The games of a region.

use crate::algebra::{Game, Outcomes};
use crate::error::Result;
use crate::region::Region;
use crate::solve::{Position, game_of, method, outcomes_of};
use crate::tuning::Budget;

impl Region {
    /// The canonical form of the region's game.
    pub fn value(&self, budget: &Budget) -> Result<Game> {
        method::value_of(self, budget)
    }

    /// The whole game tree, in which every empty cell is a move until none is left.
    pub fn tree(&self, budget: &Budget) -> Result<Game> {
        let position = Position::new(self, budget);
        game_of(&position, position.tree(budget)?, false, budget)
    }

    /// The outcomes of all fillings. Undecided if some of them might be equivalent after all.
    pub fn outcomes(&self, budget: &Budget) -> Result<Outcomes> {
        outcomes_of(self, budget)
    }
}
