//! One player's moves in a stored position, each with a link to its option once it has been played.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::packed::Size;
use super::table::Node;
use super::words::{Address, Cursor, Full, halves, whole};
use crate::grid::{Bits, Colour};

/// A position is small if it has no more cells.
const SET_BITS: usize = 13;

/// The first word holds the number of moves, and the index of the last one that won. A move's word holds the address
/// of its option, then its sets if the position is small, and then its cell. Larger sets take a second word.
#[derive(Clone, Copy)]
pub(super) struct List<'t> {
    node: Node<'t>,
    words: &'t [AtomicU64],
    pub len: usize,
}

/// Where a move leads.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub option: Address,
    /// For each player, the cells that stay empty and those that the player gets. All others are dead.
    pub held: [Bits<1>; 2],
}

impl Link {
    #[inline(always)]
    pub fn empty(self) -> Bits<1> {
        self.held[0] & self.held[1]
    }

    /// The cells that `winner` needs before the move, given the `carrier` after it.
    #[inline(always)]
    pub fn carrier(self, winner: Colour, carrier: Bits<1>) -> Bits<1> {
        if carrier == Size::ALL_CELLS {
            return self.held[winner as usize];
        }
        // Few cells are filled, so it is quickest to open a gap for each.
        let (empty, mut spread) = (self.empty().0[0], carrier.0[0]);
        for gap in Bits([!empty]) & Bits::below(empty.checked_ilog2().unwrap_or(0) as usize) {
            spread += spread & !0 << gap;
        }
        Bits([spread]) | (self.held[winner as usize] - self.empty())
    }
}

#[inline(always)]
fn is_small(node: Node) -> bool {
    node.size.cells() <= SET_BITS
}

/// The words of a move, and the place of its cell in the first.
#[inline(always)]
fn layout(node: Node) -> (usize, usize) {
    if is_small(node) {
        (1, 32 + 2 * SET_BITS)
    } else {
        (2, 32)
    }
}

impl<'t> List<'t> {
    pub fn write(node: Node, cells: &[u8], cursor: &mut Cursor) -> Result<Address, Full> {
        let (stride, shift) = layout(node);
        let address = node
            .table
            .words
            .allocate(cursor, 1 + stride * cells.len())?;
        let words = node.table.words.at(address);
        words[0].store(cells.len() as u64, Relaxed);
        for (index, &cell) in cells.iter().enumerate() {
            words[1 + stride * index].store(u64::from(cell) << shift, Relaxed);
        }
        Ok(address)
    }

    #[inline(always)]
    pub fn at(node: Node<'t>, address: Address) -> Self {
        let words = node.table.words.at(address);
        Self {
            node,
            words,
            len: halves(words[0].load(Relaxed))[0] as usize,
        }
    }

    /// The index of the move that won last, or else of the first.
    #[inline(always)]
    pub fn favourite(self) -> usize {
        halves(self.words[0].load(Relaxed))[1] as usize
    }

    #[inline(always)]
    pub fn set_favourite(self, index: usize) {
        self.words[0].store(whole([self.len as u32, index as u32]), Relaxed);
    }

    #[inline(always)]
    pub fn cell(self, index: usize) -> usize {
        let (stride, shift) = layout(self.node);
        (self.words[1 + stride * index].load(Relaxed) >> shift) as usize
    }

    #[inline(always)]
    pub fn option(self, index: usize) -> Option<Address> {
        let word = self.words[1 + layout(self.node).0 * index].load(Acquire);
        Some(word as Address).filter(|&address| address != 0)
    }

    #[inline(always)]
    pub fn link(self, index: usize) -> Option<Link> {
        let option = self.option(index)?;
        let held = if is_small(self.node) {
            let sets = self.words[1 + index].load(Relaxed) >> 32;
            [
                Bits([sets]) & Bits::below(SET_BITS),
                Bits([sets >> SET_BITS]) & Bits::below(SET_BITS),
            ]
        } else {
            let [red, blue] = halves(self.words[2 + 2 * index].load(Acquire));
            [self.node.unpack(red), self.node.unpack(blue)]
        };
        Some(Link { option, held })
    }

    /// Threads that set one link at once give it the same sets, as those depend on the stored graph alone.
    #[inline(always)]
    pub fn set_link(self, index: usize, link: Link, cursor: &mut Cursor) -> Result<(), Full> {
        let ((stride, shift), [red, blue]) = (layout(self.node), link.held);
        let mut word = u64::from(link.option) | (self.cell(index) as u64) << shift;
        if is_small(self.node) {
            word |= (red.0[0] | blue.0[0] << SET_BITS) << 32;
        } else {
            let sets = [self.node.pack(red, cursor)?, self.node.pack(blue, cursor)?];
            self.words[2 + 2 * index].store(whole(sets), Release);
        }
        self.words[1 + stride * index].store(word, Release);
        Ok(())
    }
}
