//! Real boards that show what a comparison or a move is worth.

use super::leq;
use crate::error::{Error, Result};
use crate::grid::{Cell, Colour};
use crate::region::Region;
use crate::solve::witness::{Effort, MoveWitness, Witness, single_out, tell_apart};
use crate::tuning::Budget;

/// Two whole boards that show `lower ≤ upper` to fail.
///
/// It is an error if the comparison holds. The search ends by itself, in [`Error::NoWitness`], which is undecided.
///
/// ```
/// use hexcgt::{Budget, Colour, Template, witness};
///
/// let (budget, ziggurat) = (Budget::default(), Template::named("ziggurat").unwrap().region());
/// let found = witness(&ziggurat, &ziggurat.play(Colour::Blue, &["d2".parse()?])?, &budget)?;
/// assert_eq!(found.boards[0].winner(found.mover, &budget)?, Colour::Red);
/// assert_eq!(found.boards[1].winner(found.mover, &budget)?, Colour::Blue);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn witness(lower: &Region, upper: &Region, budget: &Budget) -> Result<Witness> {
    // A large comparison can be far harder to lose than a board is to find, and a board also settles a doubt.
    match leq(lower, upper, &budget.clone().with_work(Budget::ONE_SECOND)) {
        Ok(true) => return Err(Error::ComparisonHolds),
        Err(error) if !error.is_undecided() => return Err(error),
        _ => {}
    }
    tell_apart(lower, upper, Effort::FULL, budget)
}

impl Region {
    /// A whole board round this region on which `cell` is the only winning move of `player`.
    ///
    /// It is an error if another move is seen to be as good on every board. The search ends as that of [`witness`].
    pub fn witness(&self, player: Colour, cell: Cell, budget: &Budget) -> Result<MoveWitness> {
        single_out(self, player, cell, budget)
    }
}
