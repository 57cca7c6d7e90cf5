//! Yes-or-no questions on a whole board.

use crate::budget::{Budget, Stopped};
use crate::error::{Error, Result};
use crate::grid::{Cell, Colour};
use crate::region::{Goal, Region, Task};
use crate::solve::{Position, Prover};

impl Region {
    /// The colour that wins this whole board, with `mover` to move.
    pub fn winner(&self, mover: Colour, budget: &Budget) -> Result<Colour> {
        let board = self.whole_board()?;
        let (task, prover) = (
            Task::new(&board, &Goal::crossing(Colour::Red)),
            Prover::new(budget),
        );
        let search = |budget: &Budget| Ok(prover.solve(&task, &[], mover, budget)?.winner);
        Ok(
            Position::new(&board, budget).if_split(budget, search, |parts, cut, budget| {
                parts.winner(cut, mover, budget)
            })?,
        )
    }

    /// Every move with which `mover` wins this whole board, inferior ones too, row by row.
    pub fn winning_moves(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        let board = self.whole_board()?;
        let search = |budget: &Budget| search_winning_moves(&board, mover, budget);
        Ok(
            Position::new(&board, budget).if_split(budget, search, |parts, cut, budget| {
                let mut winning = Vec::new();
                if parts.winner(cut, mover, budget)? == mover {
                    for cell in board.empty() {
                        winning.extend(parts.wins_with(mover, cell, budget)?.then_some(cell));
                    }
                }
                Ok(winning)
            })?,
        )
    }

    /// The bare stones, if this is a whole board. Shading means nothing there.
    pub(super) fn whole_board(&self) -> Result<Region> {
        let board = self.board();
        if board.edges().count() == 4
            && self.cells().len() == board.rows() * board.columns()
            && !self.is_walled()
        {
            Ok(self.unshaded().pattern_for(Colour::Red))
        } else {
            Err(Error::NotWhole)
        }
    }
}

fn search_winning_moves(
    board: &Region,
    mover: Colour,
    budget: &Budget,
) -> Result<Vec<Cell>, Stopped> {
    let task = Task::new(board, &Goal::crossing(Colour::Red));
    let prover = Prover::new(budget);
    if prover.solve(&task, &[], mover, budget)?.winner != mover {
        return Ok(Vec::new());
    }
    let (columns, rows) = (board.board().columns() as i16, board.board().rows() as i16);
    let turned = |cell: Cell| Cell::new(columns - 1 - cell.x, rows - 1 - cell.y);
    let is_symmetric = !budget.is_plain()
        && board
            .spots()
            .all(|(cell, spot)| board.spot(turned(cell)) == Some(spot));
    let twin = |cell: Cell| if is_symmetric { turned(cell) } else { cell };

    // Strong moves go first, because one that fails takes with it all moves outside the refutation's carrier.
    let mut unsettled = Prover::by_strength(&task, &[], mover, budget)?;
    let mut winning = Vec::new();
    while let Some(&cell) = unsettled.first() {
        let proof = prover.solve(&task, &[(mover, cell)], !mover, budget)?;
        if proof.winner == mover {
            winning.extend(unsettled.extract_if(.., |other| [cell, twin(cell)].contains(other)));
        } else {
            unsettled.retain(|&other| {
                proof.carrier.contains(&other) && proof.carrier.contains(&twin(other))
            });
        }
    }
    winning.sort_unstable();
    Ok(winning)
}
