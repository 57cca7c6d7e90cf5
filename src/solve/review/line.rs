//! How a player who blundered could have won.

use crate::budget::Stopped;
use crate::grid::{Cell, Colour};
use crate::region::{Goal, Region, Task};
use crate::solve::{Prover, WholeBoard};
use crate::tuning::Budget;

/// A longer line tells a player little more.
const LONGEST: usize = 15;

/// A winning move, and then the opponent's likeliest defence and a winning answer to it, again and again.
#[derive(Default)]
pub(super) struct MainLine {
    pub cells: Vec<Cell>,
    pub is_finished: bool,
    /// The work that its next move has had.
    pub spent: u64,
}

impl MainLine {
    /// Adds the next move of `winner`, who moves first on `board` and wins. It ends once virtual connections decide.
    pub fn extend(
        &mut self,
        mut board: Region,
        winner: Colour,
        prover: &Prover,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let play = |board: &Region, colour, cell| {
            (board.with_stones(colour, &[cell])).expect("the prover names empty cells")
        };
        for (&cell, colour) in self.cells.iter().zip([winner, !winner].into_iter().cycle()) {
            board = play(&board, colour, cell);
        }
        let mut defence = None;
        if !self.cells.is_empty() {
            let task = Task::new(&board, &Goal::crossing(Colour::Red));
            let mustplay = Prover::mustplay(&task, !winner, budget)?;
            let ranked = Prover::by_promise(&task, &[], !winner, budget)?;
            defence = ranked.into_iter().find(|cell| mustplay.contains(cell));
            let Some(cell) = defence else {
                self.is_finished = true;
                return Ok(());
            };
            board = play(&board, !winner, cell);
        }
        let answer = WholeBoard::new(board, winner, prover).winning_move(budget)?;
        if let Some(answer) = answer {
            self.cells.extend(defence.into_iter().chain([answer]));
        }
        self.is_finished = answer.is_none() || self.cells.len() >= LONGEST;
        self.spent = 0;
        Ok(())
    }
}
