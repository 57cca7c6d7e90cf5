//! The cells that the reductions alone rule out.

use super::rules::Rules;
use super::state::State;
use crate::grid::{Bits, Cell, Colour, vectorised, with_width};
use crate::region::Task;

/// The empty cells of a board that a search need not try, each list row by row.
///
/// All dead and captured cells may be filled together, the dead ones in any way, and the winner stays the same. If a move
/// then wins, one that is not dominated does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inferior {
    /// The cells whose colour does not matter once the captured ones are filled.
    pub dead: Vec<Cell>,
    /// The cells that Red has captured, and those that Blue has.
    pub captured: [Vec<Cell>; 2],
    /// The moves that a reply kills, and those that a move which is not listed kills or captures.
    pub dominated: Vec<Cell>,
}

impl Inferior {
    /// The cells of `task` once `stones` are put on it, which must be a whole board.
    pub(crate) fn new(task: &Task, stones: &[(Colour, Cell)], mover: Colour) -> Self {
        let (rules, cells) = (Rules::new(task), &task.red);
        with_width!(cells.vertices(), W => vectorised(#[inline(always)] || {
            let mut state = State::<W>::after(task, stones, mover);
            let empty = state.cells();
            let captured = state.reduce(rules.trusted, empty);
            Self {
                dead: cells.cells_at(empty - state.cells() - captured[0] - captured[1]),
                captured: captured.map(|owned| cells.cells_at(owned)),
                dominated: cells.cells_at(state.cells() - kept_moves(&rules, &state)),
            }
        }))
    }
}

/// Domination runs in circles, so a move is dropped only for one that is still kept.
#[inline(always)]
fn kept_moves<const W: usize>(rules: &Rules, state: &State<W>) -> Bits<W> {
    let (mover, mut kept) = (state.mover, state.cells());
    for cell in state.cells() {
        if !rules.killers(state, !mover, cell).is_empty()
            || rules.killers(state, mover, cell).meets(kept)
        {
            kept = kept.without(cell);
        }
    }
    if let Some(own) = state.views[..rules.trusted].get(mover as usize) {
        for cell in kept {
            if kept.has(cell) {
                kept -= own.graph.captured_by(cell);
            }
        }
    }
    if kept.is_empty() {
        state.cells().first().into_iter().collect()
    } else {
        kept
    }
}
