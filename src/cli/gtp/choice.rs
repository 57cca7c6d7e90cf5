//! The move to play when time is short.

use std::time::Duration;

use hexcgt::{Budget, Cell, Colour, Engine, Result};

use super::distance::Distances;

/// The work allowed for a guess when the time is up at once.
const GRACE: u64 = Budget::ONE_SECOND / 50;

/// How many of the moves on the shortest chains are tried in place of the proof's, and for how long each.
const SHORT_MOVES: usize = 24;
const TRIAL: Duration = Duration::from_millis(100);

/// What a move may take.
#[derive(Clone, Copy)]
pub struct Allowance {
    pub time: Option<Duration>,
    pub work: Option<u64>,
}

impl Allowance {
    /// `budget`, limited to so many `tenths` of this.
    pub fn part(self, tenths: u32, budget: &Budget) -> Budget {
        let time = self.time.map(|time| time / 10 * tenths);
        let work = self
            .work
            .map(|work| work - work / 10 * u64::from(10 - tenths));
        let budget = time.into_iter().fold(budget.clone(), Budget::with_timeout);
        work.into_iter().fold(budget, Budget::with_work)
    }

    /// A short trial is timed only if that makes no answer depend on the machine.
    fn trial(self, whole: &Budget) -> Budget {
        match self.work {
            Some(_) => Allowance { time: None, ..self }.part(1, whole),
            None => Allowance {
                time: self.time.min(Some(10 * TRIAL)),
                ..self
            }
            .part(1, whole),
        }
    }
}

/// A move that is proven to win, or else the likeliest that is not refuted. `None` on a full board.
///
/// Most of the allowance goes to a proof, and the rest to testing the guesses.
pub fn choose(
    engine: &mut Engine,
    mover: Colour,
    allowance: Allowance,
    budget: &Budget,
) -> Result<Option<Cell>> {
    let distances = Distances::new(engine, mover);
    if let Some(&(1, last)) = distances.by_cell().first() {
        return Ok(Some(last));
    }
    let whole = allowance.part(10, budget);
    let proving = allowance.part(7, &whole);
    let guesses = guesses(engine, mover, &whole);
    if let Ok(verdict) = engine.solve(mover, &proving) {
        let Some(proven) = verdict.winning_move else {
            return Ok(guesses.first().copied());
        };
        for cell in shorter_than(proven, &distances, &whole) {
            let trial = allowance.trial(&whole);
            if whole.check().is_ok() && winner_after(engine, mover, cell, &trial)? == Some(mover) {
                return Ok(Some(cell));
            }
        }
        return Ok(Some(proven));
    }
    for &cell in &guesses {
        if winner_after(engine, mover, cell, &whole)? != Some(!mover) {
            return Ok(Some(cell));
        }
    }
    Ok(guesses.first().copied())
}

/// The winner after a move at `cell`, if it is found in time.
fn winner_after(
    engine: &mut Engine,
    mover: Colour,
    cell: Cell,
    budget: &Budget,
) -> Result<Option<Colour>> {
    engine.play(mover, cell)?;
    let winner = engine.winner(!mover, budget);
    engine.undo()?;
    Ok(winner.ok())
}

/// The moves that leave a shorter way than `proven` does, the shortest first. In a won game a proof takes any move.
fn shorter_than(proven: Cell, distances: &Distances, budget: &Budget) -> Vec<Cell> {
    let near = distances.by_cell().into_iter().take(SHORT_MOVES);
    let in_time = near.take_while(|_| budget.check().is_ok());
    let mut moves = Vec::from_iter(in_time.map(|(_, cell)| (distances.after(cell), cell)));
    let to_beat = distances.after(proven);
    moves.retain(|&(left, _)| left < to_beat);
    moves.sort();
    moves.into_iter().map(|(_, cell)| cell).collect()
}

/// All moves, the likeliest first, with the inferior ones and those outside the mustplay last.
fn guesses(engine: &Engine, mover: Colour, budget: &Budget) -> Vec<Cell> {
    let grace = Budget::default().with_work(GRACE);
    let mut moves = (engine.ranked_moves(mover, budget))
        .or_else(|_| engine.ranked_moves(mover, &grace))
        .unwrap_or_else(|_| from_the_centre(engine));
    let inferior = engine.inferior(mover);
    let [red, blue] = inferior.captured;
    let inferior = [inferior.dead, inferior.dominated, red, blue].concat();
    let mustplay = engine.mustplay(mover, budget).unwrap_or_default();
    moves.sort_by_cached_key(|cell| (inferior.contains(cell), !mustplay.contains(cell)));
    moves
}

fn from_the_centre(engine: &Engine) -> Vec<Cell> {
    let (board, mut cells) = (engine.board(), engine.region().empty());
    let centre = Cell::new(board.columns() as i16 / 2, board.rows() as i16 / 2);
    cells.sort_by_key(|cell| cell.distance(centre));
    cells
}
