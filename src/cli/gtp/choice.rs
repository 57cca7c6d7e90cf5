//! The move to play when time is short.

use std::time::Duration;

use hexcgt::{Budget, Cell, Colour, Engine, Result};

/// The work allowed for a guess when the time is up at once.
const GRACE: u64 = Budget::ONE_SECOND / 50;

/// A move that is proven to win, or else the likeliest that is not refuted. `None` on a full board.
///
/// Two thirds of the time go to a proof, and the rest to testing the guesses.
pub fn choose(
    engine: &mut Engine,
    mover: Colour,
    time: Duration,
    budget: &Budget,
) -> Result<Option<Cell>> {
    let [proving, whole] = [time / 3 * 2, time].map(|time| budget.clone().with_timeout(time));
    let guesses = guesses(engine, mover, &whole);
    if let Ok(verdict) = engine.solve(mover, &proving) {
        return Ok(verdict.winning_move.or(guesses.first().copied()));
    }
    for &cell in &guesses {
        engine.set(cell, Some(mover))?;
        let winner = engine.winner(!mover, &whole);
        engine.set(cell, None)?;
        if winner != Ok(!mover) {
            return Ok(Some(cell));
        }
    }
    Ok(guesses.first().copied())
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
