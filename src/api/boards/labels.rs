//! Verdicts and masks for many whole boards at once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::Engine;
use crate::error::{Error, Result};
use crate::grid::Colour;
use crate::solve::{Inferior, SettledMoves};
use crate::tuning::{Budget, Technique};

/// The tables of one board under a work limit. They must not follow the machine or the number of threads.
const REPEATABLE_MEMORY: usize = 256 << 20;

/// What to find for each board, and what each may spend.
#[derive(Clone, Copy, Debug, Default)]
pub struct Labelling {
    /// Whether each move is judged too.
    pub moves: bool,
    /// The work for each board. With no `timeout`, a label then depends on nothing but its board.
    pub work: Option<u64>,
    /// The time for each board.
    pub timeout: Option<Duration>,
}

/// What is known of one board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// `None` if the board's limit came first.
    pub winner: Option<Colour>,
    /// The verdict on each move, if [`Labelling::moves`] asked for them.
    pub moves: Option<SettledMoves>,
    /// The cells that need no search.
    pub inferior: Inferior,
    /// How many positions were evaluated.
    pub positions: u64,
}

impl Labelling {
    /// Labels a board for each of `movers`, on the threads of `budget`. `stones` has one after another, row by row.
    ///
    /// Each board gets one thread and tables of its own. A limit of `budget` ends the whole call in an error.
    ///
    /// ```
    /// use hexcgt::{Budget, Colour, Labelling};
    ///
    /// let labelling = Labelling { moves: true, work: Some(100_000), ..Labelling::default() };
    /// let labels = labelling.label(2, 2, &[None; 8], &[Colour::Red, Colour::Blue], &Budget::default())?;
    /// assert_eq!(labels[1].winner, Some(Colour::Blue));
    /// # Ok::<(), hexcgt::Error>(())
    /// ```
    pub fn label(
        &self,
        rows: usize,
        columns: usize,
        stones: &[Option<Colour>],
        movers: &[Colour],
        budget: &Budget,
    ) -> Result<Vec<Label>> {
        let (engine, cells) = (Engine::new(rows, columns, budget)?, rows * columns);
        if stones.len() != cells * movers.len() {
            return Err(Error::BatchSize {
                boards: movers.len(),
                cells,
                given: stones.len(),
            });
        }
        let (threads, each) = self.share(budget, movers.len());
        let labels = Vec::from_iter(movers.iter().map(|_| OnceLock::new()));
        let next = AtomicUsize::new(0);
        let work = |_| {
            let mut engine = engine.clone();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let Some(&mover) = movers.get(index) else {
                    break;
                };
                let label = (engine.set_board(&stones[index * cells..][..cells]))
                    .map(|()| self.label_one(&mut engine, mover, &each))
                    .and_then(|label| Ok(budget.check().map(|()| label)?));
                if labels[index].get_or_init(|| label).is_err() {
                    break;
                }
            }
        };
        budget
            .host
            .in_parallel(threads - 1, &work, &mut |_| work(0));
        // The boards are begun in order, so an error comes before any that was left out.
        labels.into_iter().map_while(OnceLock::into_inner).collect()
    }

    /// The number of threads, and the budget from which each board's is made.
    fn share(&self, budget: &Budget, boards: usize) -> (usize, Budget) {
        let (threads, all) = (budget.threads().min(boards).max(1), budget.memory_limit());
        if self.work.is_none() {
            return (threads, budget.alone(all / threads));
        }
        // The values of parts take other steps where the processor has no vectors, so their work is not the same.
        let tuning = budget.tuning().clone().without(Technique::Parts);
        let bytes = all.clamp(1, REPEATABLE_MEMORY);
        let each = budget.alone(bytes).with_tuning(tuning);
        (threads.min(all / bytes).max(1), each)
    }

    fn label_one(&self, engine: &mut Engine, mover: Colour, each: &Budget) -> Label {
        let budget = each.alone(each.memory_limit()).counting_positions();
        let budget = self.work.into_iter().fold(budget, Budget::with_work);
        let budget = &self.timeout.into_iter().fold(budget, Budget::with_timeout);
        engine.forget(budget);
        let winner = engine.winner(mover, budget).ok();
        Label {
            winner,
            moves: self.moves.then(|| engine.settle_moves(mover, budget)),
            inferior: engine.inferior(mover),
            positions: budget.positions(),
        }
    }
}
