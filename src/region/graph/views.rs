//! A position as one or two graphs, so that the reductions are written once for both.

use super::Graph;
use crate::grid::{Bits, Colour};

/// Red's graph of a position, and perhaps Blue's, in which Blue plays as Red.
///
/// Each view must decide the game by itself, since a cell that is dead in one is taken to be dead.
pub(crate) trait Views<const W: usize> {
    /// How many views there are.
    fn views(&self) -> usize;

    /// The graph of Red, which is side 0, or of Blue.
    fn view(&self, side: usize) -> &Graph<W>;

    /// Puts a stone on `cell` in every graph.
    fn put(&mut self, colour: Colour, cell: usize);

    /// The cells of one view to look at again after a stone of `colour` on `cell`. Missing one only costs speed.
    fn suspects(&self, side: usize, colour: Colour, cell: usize) -> Bits<W>;

    /// Whether `cell` is worth the tests for dead and killed cells in one view. Saying no only costs reductions.
    #[inline(always)]
    fn is_doubtful(&self, _side: usize, _cell: usize) -> bool {
        true
    }

    #[inline(always)]
    fn empty_cells(&self) -> Bits<W> {
        self.view(0).cells
    }

    /// The cells where a stone of `colour` leaves `cell` dead in some view.
    #[inline(always)]
    fn killers_of(&self, cell: usize, colour: Colour) -> Bits<W> {
        let mut killers = Bits::EMPTY;
        for side in 0..self.views() {
            killers |= self.view(side).killers(seen_from(side, colour), cell);
        }
        killers
    }
}

/// What a colour is in the graph of `side`, and the other way round.
#[inline(always)]
pub(crate) fn seen_from(side: usize, colour: Colour) -> Colour {
    if side == 0 { colour } else { !colour }
}

impl<const W: usize> Views<W> for Graph<W> {
    #[inline(always)]
    fn views(&self) -> usize {
        1
    }

    #[inline(always)]
    fn view(&self, _: usize) -> &Graph<W> {
        self
    }

    #[inline(always)]
    fn put(&mut self, colour: Colour, cell: usize) {
        self.play(colour, cell);
    }

    #[inline(always)]
    fn suspects(&self, _: usize, colour: Colour, cell: usize) -> Bits<W> {
        self.disturbed_by(colour, cell)
    }
}
