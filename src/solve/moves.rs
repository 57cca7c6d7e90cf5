//! The moves of one player in one position graph, as the searches with carriers take them.

use crate::game::Player;
use crate::grid::{Bits, Colour};
use crate::region::Graph;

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
    /// The mustplay: each move outside it is refuted.
    open: Bits<W>,
    inferior: Bits<W>,
    postponed: Bits<W>,
    carrier: Bits<W>,
}

impl<'a, const W: usize> Moves<'a, W> {
    #[inline(always)]
    pub fn new(graph: &'a Graph<W>, mover: Colour) -> Self {
        Self {
            graph,
            mover,
            open: graph.cells,
            inferior: Bits::EMPTY,
            postponed: Bits::EMPTY,
            carrier: Bits::EMPTY,
        }
    }

    /// The best move by `score` that no reply kills and no other move kills, and whether it may be postponed.
    #[inline(always)]
    pub fn best(&mut self, score: impl Fn(usize) -> f32) -> Option<(usize, bool)> {
        loop {
            let left = self.open - self.inferior;
            let fresh = left - self.postponed;
            let cell = best_of(if fresh.is_empty() { left } else { fresh }, &score)?;
            if self.graph.killers(!self.mover, cell).is_empty()
                && self.graph.killers(self.mover, cell).within(self.inferior)
            {
                // The first move often wins, and then work on the others would be wasted.
                return Some((cell, fresh.has(cell) && self.open != self.graph.cells));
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

    /// Notes that the opponent needs these cells to refute something else that the mover may do.
    #[inline(always)]
    pub fn require(&mut self, carrier: Bits<W>) {
        self.carrier |= carrier;
    }

    /// Notes that the opponent, moving first, wins with `carrier`.
    #[inline(always)]
    pub fn refute_outside(&mut self, carrier: Bits<W>) {
        self.open &= carrier;
        self.carrier |= carrier;
    }

    /// The opponent's carrier, once no move is left.
    #[inline(always)]
    pub fn carrier(self) -> Bits<W> {
        carrier_of_loss(self.graph.cells, self.open, self.carrier, |cell| {
            self.graph.killers(!self.mover, cell)
        })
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

/// The winner's carrier, given what the refutations need and the moves still `open`, which are all inferior.
///
/// A move that was left out because a reply kills it needs that reply in the carrier.
#[inline(always)]
pub(super) fn carrier_of_loss<const W: usize>(
    cells: Bits<W>,
    open: Bits<W>,
    mut carrier: Bits<W>,
    replies: impl Fn(usize) -> Bits<W>,
) -> Bits<W> {
    if open == cells {
        return cells;
    }
    for cell in open {
        let replies = replies(cell);
        if let Some(reply) = replies.first().filter(|_| !replies.meets(carrier)) {
            carrier = carrier.with(reply);
        }
    }
    carrier
}
