//! From a 3-terminal value back to a region.

use std::ops::ControlFlow;

use crate::algebra::Game;
use crate::algebra::common_poset::terminals_match;
use crate::budget::Database;
use crate::error::{Error, Result};
use crate::game::Atom;
use crate::region::{Frame, Region};
use crate::solve::database::{self, Growth, MAX_DATABASE_CELLS};
use crate::tuning::Budget;

/// The most values in one list.
const MOST_VALUES: usize = 1_000_000;

impl Game {
    /// The enclosed region with the fewest empty cells that is known to have this value, with its three terminals
    /// labelled. Its value is checked first. A position with fewer cells may exist.
    ///
    /// It looks in [the budget's database](Budget::with_database), and in a default of up to 8 cells that grows as it is
    /// needed. A value that is in neither is undecided.
    ///
    /// ```
    /// use hexcgt::{Atom, Budget, Game, Poset};
    ///
    /// let [top, bottom] = [Atom::Top, Atom::Bottom].map(|atom| Game::atom(atom, &Poset::default()));
    /// let region = Game::new(&[top?], &[bottom?])?.realize(&Budget::default())?;
    /// assert_eq!(region.empty().len(), 1);
    /// # Ok::<(), hexcgt::Error>(())
    /// ```
    pub fn realize(&self, budget: &Budget) -> Result<Region> {
        let value = self.value(budget)?;
        if let Some(reason) = value.mismatch_with_three_terminals(budget)? {
            return Err(Error::NotThreeTerminal(reason));
        }
        if !value.passable(budget)? {
            return Err(Error::Unrealizable);
        }
        database::realize(&value, budget)
    }

    fn mismatch_with_three_terminals(&self, budget: &Budget) -> Result<Option<&'static str>> {
        let outcomes = self.outcomes();
        let is_number = |atom: &Atom| matches!(atom, Atom::Number(_));
        Ok(Some(match outcomes.frame() {
            Some(frame) if frame.sole_terminals().is_none_or(|all| all.len() != 3) => {
                "it is the value of a region that is open, or has another number of terminals"
            }
            Some(frame)
                if !terminals_match(frame, &Frame::of_terminals(3), &[], &mut budget.meter())? =>
            {
                "it is the value of a region at edges, which give its outcomes another order"
            }
            Some(_) => return Ok(None),
            None if !outcomes.is_declared() => {
                "its outcomes are those of a sum, or of the dual of a value"
            }
            None if outcomes.atoms().iter().any(is_number) => "its outcomes are numbers",
            None if outcomes.needs_declaration(budget)? => {
                "its outcomes have other names, or another order"
            }
            None => return Ok(None),
        }))
    }
}

/// The 3-terminal values whose smallest known position has exactly so many empty cells, with all their renumberings.
///
/// Past 8 cells it needs [a database](Budget::with_database) that has finished this size, and is undecided without.
pub fn known_values(cells: usize, budget: &Budget) -> Result<Vec<Game>> {
    database::known_values(cells, MOST_VALUES, budget)
}

/// Adds to `database` until it is finished up to `cells`, or `watch` breaks off.
///
/// `watch` is called at the start of each size, and whenever something has been stored. If a limit is reached, what
/// was found stays, and the next call goes on from there.
pub fn grow_database(
    database: &dyn Database,
    cells: usize,
    budget: &Budget,
    mut watch: impl FnMut(Growth) -> ControlFlow<()>,
) -> Result<()> {
    if cells > MAX_DATABASE_CELLS {
        return Err(Error::PastLimit {
            what: "cells in the positions of a database",
            most: MAX_DATABASE_CELLS,
        });
    }
    database::grow(database, cells, budget, &mut watch)
}
