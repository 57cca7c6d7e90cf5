//! Fill-in: colouring the dead and captured cells, which changes no value.
//!
//! `neighbourhoods.rs` says why each step is sound. The steps are taken one after another, each in the position that
//! the last has left, since two cells may each be dead only while the other is empty.

use super::Graph;
use super::views::{Views, seen_from};
use crate::grid::{Bits, Colour, inlined_if_narrow};

/// The cells that a reduction filled.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Filled<const W: usize> {
    /// Captured by Red, and by Blue. All other filled cells were dead.
    pub captured: [Bits<W>; 2],
    /// Those that the mover could be given for nothing. The move dominates them.
    pub dominated: Bits<W>,
}

/// Fills the dead and captured cells that `suspects` lead to.
///
/// If a `mover` is named, the opponent's captures wait, since what is filled after them is not the mover's for nothing.
#[inline(always)]
pub(crate) fn fill_in<const W: usize>(
    position: &mut impl Views<W>,
    mover: Option<Colour>,
    suspects: Bits<W>,
) -> Filled<W> {
    let before = position.empty_cells();
    let mut filled = Filled::default();
    let (mut suspects, mut waiting) = ([suspects; 2], [Bits::EMPTY; 2]);
    let mut must_wait = mover.map(|mover| !mover);
    loop {
        while let Some(side) =
            (0..position.views()).find(|&side| suspects[side].meets(position.empty_cells()))
        {
            let cell = (suspects[side] & position.empty_cells())
                .first()
                .unwrap_or_default();
            suspects[side] = suspects[side].without(cell);
            if !position.is_doubtful(side, cell) {
                continue;
            }
            let first = mover.map_or(Colour::Red, |mover| seen_from(side, mover));
            let Some((owner, cells)) = position.view(side).settled_for(first, cell) else {
                continue;
            };
            // A dead cell is simply taken out of the graph that shows it to be dead.
            let colour = seen_from(side, owner.unwrap_or(Colour::Blue));
            if owner.is_some() && must_wait == Some(colour) {
                waiting[side].insert(cell);
                continue;
            }
            if owner.is_some() {
                filled.captured[colour as usize] |= cells;
            }
            for cell in cells {
                for (side, suspects) in suspects.iter_mut().enumerate().take(position.views()) {
                    *suspects |= position.suspects(side, colour, cell);
                }
                position.put(colour, cell);
            }
        }
        if must_wait.take().is_none() {
            return filled;
        }
        (filled.dominated, suspects) = (before - position.empty_cells(), waiting);
    }
}

impl<const W: usize> Graph<W> {
    /// Plays a move, and then fills in if `fills`.
    #[inline(always)]
    pub fn play_and_reduce(&mut self, mover: Colour, cell: usize, fills: bool) -> Filled<W> {
        let suspects = if fills {
            self.disturbed_by(mover, cell)
        } else {
            Bits::EMPTY
        };
        self.play(mover, cell);
        self.reduce_among(mover, suspects)
    }

    /// Fills dead and captured cells until none is left.
    #[inline(never)]
    pub fn reduce(&mut self) -> Filled<W> {
        self.reduce_among(Colour::Red, self.cells)
    }

    /// The cells that `owner` has captured, without those that need the opponent's captures filled first.
    #[inline(never)]
    pub fn captures_of(mut self, owner: Colour) -> Bits<W> {
        let filled = self.reduce_among(owner, self.cells);
        filled.captured[owner as usize] & filled.dominated
    }

    /// Fills the dead cells that `suspects` lead to, and no captured ones.
    pub fn remove_dead(&mut self, mut suspects: Bits<W>) {
        while let Some(cell) = suspects.next() {
            if self.cells.has(cell) && self.blue_killers(cell).is_none() {
                suspects |= self.near[cell];
                self.play(Colour::Blue, cell);
            }
        }
    }

    #[inline(always)]
    fn reduce_among(&mut self, mover: Colour, suspects: Bits<W>) -> Filled<W> {
        inlined_if_narrow::<W, _>(
            #[inline(always)]
            || fill_in(self, Some(mover), suspects),
        )
    }
}
