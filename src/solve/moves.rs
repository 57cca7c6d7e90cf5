//! The moves of one player in one position graph, as the comparison game takes them.

use crate::game::Player;
use crate::grid::{Bits, Colour};
use crate::region::{Graph, InferiorMoves};
use crate::tuning::{Budget, Technique};

impl Colour {
    /// Red is Left.
    pub(crate) fn player(self) -> Player {
        Player::BOTH[self as usize]
    }
}

/// Hands out the moves that may still win, and gathers the opponent's carrier as they fail.
pub(super) struct Moves<'a, const W: usize> {
    graph: &'a Graph<W>,
    mover: Colour,
    /// Whether inferior moves are left out.
    prunes: bool,
    /// The mustplay: each move outside it is refuted.
    mustplay: Bits<W>,
    inferior: Bits<W>,
    postponed: Bits<W>,
    carrier: Bits<W>,
}

impl<'a, const W: usize> Moves<'a, W> {
    #[inline(always)]
    pub fn new(graph: &'a Graph<W>, mover: Colour, budget: &Budget) -> Self {
        Self {
            graph,
            mover,
            prunes: budget.uses(Technique::InferiorMoves),
            mustplay: graph.cells,
            inferior: Bits::EMPTY,
            postponed: Bits::EMPTY,
            carrier: Bits::EMPTY,
        }
    }

    /// The best move by `score` that no reply kills and no other move kills, and whether it may be postponed.
    #[inline(always)]
    pub fn best(&mut self, score: impl Fn(usize) -> f32) -> Option<(usize, bool)> {
        loop {
            let left = self.mustplay - self.inferior;
            let fresh = left - self.postponed;
            let cell = best_of(if fresh.is_empty() { left } else { fresh }, &score)?;
            if !self.prunes
                || !self
                    .graph
                    .is_inferior(self.mover, cell, self.graph.cells - self.inferior)
            {
                // The first move often wins, and then work on the others would be wasted.
                return Some((cell, fresh.has(cell) && self.mustplay != self.graph.cells));
            }
            self.inferior = self.inferior.with(cell);
        }
    }

    pub fn is_postponed(&self, cell: usize) -> bool {
        self.postponed.has(cell)
    }

    pub fn postpone(&mut self, cell: usize) {
        self.postponed = self.postponed.with(cell);
    }

    /// Notes that the opponent, moving first, wins with `carrier`.
    ///
    /// That holds even if the mover gets every other cell, so each move outside it fails too.
    #[inline(always)]
    pub fn refute_outside(&mut self, carrier: Bits<W>) {
        self.mustplay &= carrier;
        self.carrier |= carrier;
    }

    /// The opponent's carrier, once no move is left.
    #[inline(always)]
    pub fn carrier(self) -> Bits<W> {
        self.graph
            .carrier_against(self.mover, self.mustplay, self.carrier)
    }
}

#[inline(always)]
pub(super) fn best_of<const W: usize>(
    cells: Bits<W>,
    score: impl Fn(usize) -> f32,
) -> Option<usize> {
    let (mut best, mut most) = (None, f32::NEG_INFINITY);
    for cell in cells {
        if score(cell) > most {
            (best, most) = (Some(cell), score(cell));
        }
    }
    best
}
