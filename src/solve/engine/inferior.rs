//! The cells that fill-in and domination alone rule out.

use super::graphs::{LiveBoard, Sides};
use crate::grid::{Bits, Cell, Colour, vectorised, with_width};
use crate::region::{InferiorMoves, Views};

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
    /// The reversible moves, which a reply kills, and those that a move which is not listed kills or captures.
    pub dominated: Vec<Cell>,
}

/// Why a move is among [`Inferior::dominated`]. It speaks of the board with the dead and captured cells filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InferiorMove {
    /// The move.
    pub cell: Cell,
    /// The opponent's reply that leaves the stone dead, if the move is reversible. Else a move that is at least as good.
    pub by: Cell,
    /// Which of the two.
    pub is_reversible: bool,
}

/// A position after fill-in.
struct Pruned<const W: usize> {
    sides: Sides<W>,
    dead: Bits<W>,
    captured: [Bits<W>; 2],
    /// The moves that are worth searching.
    kept: Bits<W>,
}

impl<const W: usize> Pruned<W> {
    fn new(board: &LiveBoard, mover: Colour) -> Self {
        let mut sides = board.sides::<W>().into_owned();
        vectorised::<W, _>(
            #[inline(always)]
            || {
                let empty = sides.empty_cells();
                let captured = sides.reduce();
                let (useful, own) = (sides.useful_moves(mover), sides.view(mover as usize));
                Self {
                    kept: sides.less_captured(
                        mover,
                        useful,
                        useful,
                        #[inline(always)]
                        |cell| own.captured_by(cell),
                    ),
                    dead: empty - sides.empty_cells() - captured[0] - captured[1],
                    captured,
                    sides,
                }
            },
        )
    }

    fn dominated(&self) -> Bits<W> {
        self.sides.empty_cells() - self.kept
    }

    /// The reply that reverses a dominated move, or else the move that dominates it, a kept one if possible.
    fn reason(&self, mover: Colour, cell: usize) -> (usize, bool) {
        if let Some(reply) = self.sides.killers_of(cell, !mover).first() {
            return (reply, true);
        }
        let own = self.sides.view(mover as usize);
        let captors = (own.near[cell] & own.cells).filter(|&by| own.captured_by(by).has(cell));
        let better = self.sides.killers_of(cell, mover) | captors.collect();
        let by = (better & self.kept).first().or(better.first());
        (by.expect("a move is dropped only for another"), false)
    }
}

impl LiveBoard {
    pub fn inferior(&self, mover: Colour) -> Inferior {
        let network = &self.task().red;
        with_width!(network.vertices(), W => {
            let pruned = Pruned::<W>::new(self, mover);
            // A set does not tell its size as an iterator, so a plain `collect` would grow each list several times.
            let listed = |set: Bits<W>| {
                let mut cells = Vec::with_capacity(set.len());
                set.for_each(|vertex| cells.push(network.cells[vertex - network.ports]));
                cells
            };
            Inferior {
                dead: listed(pruned.dead),
                captured: pruned.captured.map(listed),
                dominated: listed(pruned.dominated()),
            }
        })
    }

    pub fn inferior_moves(&self, mover: Colour) -> Vec<InferiorMove> {
        let network = &self.task().red;
        with_width!(network.vertices(), W => {
            let pruned = Pruned::<W>::new(self, mover);
            Vec::from_iter(pruned.dominated().map(|cell| {
                let (by, is_reversible) = pruned.reason(mover, cell);
                let [cell, by] = [cell, by].map(|vertex| network.cells[vertex - network.ports]);
                InferiorMove { cell, by, is_reversible }
            }))
        })
    }
}
