//! Inferior moves: the dominated and the reversible ones, which every search leaves out by these tests.
//!
//! A move is **dominated** by one that kills or captures its cell. After that other move the cell may as well be the
//! mover's too, so the mover has both, and a stone never hurts. Domination can run in a circle, so a move is only
//! dropped for one that is still kept.
//!
//! A move is **reversible** if a reply kills it. The stone is then dead, so it may as well be the opponent's, who has
//! gained two cells for nothing. The winner's carrier must hold that reply.
//!
//! Both need a game in which a stone never hurts, as every Hex position is. See Hayward, Björnsson, Johanson, Kan, Po
//! and van Rijswijck (2005) for domination.

use super::views::Views;
use crate::grid::{Bits, Colour};

/// The `cells` that are not inferior to those still kept, or one of them if all are.
#[inline(always)]
pub(super) fn useful_among<const W: usize>(
    cells: Bits<W>,
    is_inferior: impl Fn(usize, Bits<W>) -> bool,
) -> Bits<W> {
    let mut kept = cells;
    for cell in cells {
        if is_inferior(cell, kept) {
            kept = kept.without(cell);
        }
    }
    if kept.is_empty() {
        cells.first().into_iter().collect()
    } else {
        kept
    }
}

/// The tests for the inferior moves of a position.
pub(crate) trait InferiorMoves<const W: usize>: Views<W> {
    #[inline(always)]
    fn is_reversible(&self, mover: Colour, cell: usize) -> bool {
        !self.killers_of(cell, !mover).is_empty()
    }

    /// Whether one of the moves `kept` kills `cell`.
    #[inline(always)]
    fn is_dominated(&self, mover: Colour, cell: usize, kept: Bits<W>) -> bool {
        self.killers_of(cell, mover).meets(kept)
    }

    #[inline(always)]
    fn is_inferior(&self, mover: Colour, cell: usize, kept: Bits<W>) -> bool {
        self.is_reversible(mover, cell) || self.is_dominated(mover, cell, kept)
    }

    /// Whether one of the moves `kept` captures `cell`.
    fn is_captured(&self, mover: Colour, cell: usize, kept: Bits<W>) -> bool {
        (mover as usize) < self.views() && {
            let own = self.view(mover as usize);
            (own.near[cell] & kept).any(|other| own.captured_by(other).has(cell))
        }
    }

    /// `kept` less the cells that a move in it captures, going through those moves in the order `best_first`.
    ///
    /// `captured_by` is that of the mover's own view, without which nothing is dropped.
    #[inline(always)]
    fn less_captured(
        &self,
        mover: Colour,
        mut kept: Bits<W>,
        best_first: impl Iterator<Item = usize>,
        captured_by: impl Fn(usize) -> Bits<W>,
    ) -> Bits<W> {
        if (mover as usize) < self.views() {
            for cell in best_first {
                if kept.has(cell) {
                    kept -= captured_by(cell);
                }
            }
        }
        kept
    }

    /// The moves that no reply kills and no kept move kills. One stays even so, since a game needs an option.
    #[inline(always)]
    fn useful_moves(&self, mover: Colour) -> Bits<W> {
        useful_among(
            self.empty_cells(),
            #[inline(always)]
            |cell, kept| {
                (self.is_doubtful(0, cell) | self.is_doubtful(self.views() - 1, cell))
                    && self.is_inferior(mover, cell, kept)
            },
        )
    }

    /// The carrier of the win against `mover`, given what the refutations need, and a `mustplay` that is all inferior.
    ///
    /// A move outside the mustplay misses the carrier of some refutation, which then answers it. A dominated move is
    /// answered as the one that dominates it. A reversible move needs its reply, which is added.
    #[inline(always)]
    fn carrier_against(&self, mover: Colour, mustplay: Bits<W>, mut carrier: Bits<W>) -> Bits<W> {
        if mustplay == self.empty_cells() {
            return mustplay;
        }
        for cell in mustplay {
            let replies = self.killers_of(cell, !mover);
            if let Some(reply) = replies.first().filter(|_| !replies.meets(carrier)) {
                carrier.insert(reply);
            }
        }
        carrier
    }
}

impl<const W: usize, P: Views<W>> InferiorMoves<W> for P {}
