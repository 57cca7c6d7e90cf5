//! Position graphs: only the ports and the empty cells, each with a bit mask of neighbours.

mod barriers;
#[cfg(test)]
pub(super) mod faults;
pub(super) mod fill_in;
pub(super) mod inferior;
pub(super) mod lanes;
pub(super) mod links;
mod neighbourhoods;
pub(super) mod network;
pub(super) mod task;
pub(super) mod views;

use smallvec::SmallVec;

use super::{Links, Network};
use crate::grid::{Bits, Colour};

/// A position as Red sees it. Two vertices are neighbours if they touch, or touch one red group.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Graph<const W: usize> {
    /// The first `ports` vertices are the ports. A cell that has been filled has no neighbours.
    pub near: Vec<Bits<W>>,
    pub cells: Bits<W>,
    pub ports: usize,
}

impl<const W: usize> Clone for Graph<W> {
    fn clone(&self) -> Self {
        Self {
            near: self.near.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.near.clone_from(&source.near);
        (self.cells, self.ports) = (source.cells, source.ports);
    }
}

/// The vertices of `within` that paths in it reach from `seeds`, and all their neighbours by the rows `near`.
#[inline(always)]
pub(crate) fn spread<const W: usize>(
    near: &[Bits<W>],
    seeds: Bits<W>,
    within: Bits<W>,
) -> (Bits<W>, Bits<W>) {
    let (mut reached, mut fresh, mut around) = (seeds, seeds, Bits::EMPTY);
    while !fresh.is_empty() {
        fresh.for_each(|vertex| around |= near[vertex]);
        fresh = (around & within) - reached;
        reached |= fresh;
    }
    (reached, around)
}

impl<const W: usize> Graph<W> {
    pub fn new(network: &Network) -> Self {
        let mut graph = Self {
            near: vec![Bits::EMPTY; network.vertices()],
            cells: Bits::below(network.vertices()) - Bits::below(network.ports),
            ports: network.ports,
        };
        for &(one, other) in &network.touching {
            graph.near[one].insert(other);
            graph.near[other].insert(one);
        }
        for group in &network.groups {
            graph.join(group.iter().copied().collect());
        }
        graph
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.near[..])
    }

    /// Makes `vertices` a clique.
    #[inline(always)]
    pub fn join(&mut self, vertices: Bits<W>) {
        for vertex in vertices {
            self.near[vertex] |= vertices.without(vertex);
        }
    }

    /// A blue move deletes the vertex. A red move first makes its neighbours a clique.
    #[inline(always)]
    pub fn play(&mut self, colour: Colour, cell: usize) {
        let near = std::mem::take(&mut self.near[cell]);
        let gained = if colour == Colour::Red {
            near
        } else {
            Bits::EMPTY
        };
        for vertex in near {
            self.near[vertex] = (self.near[vertex] | gained.without(vertex)).without(cell);
        }
        self.cells = self.cells.without(cell);
    }

    /// The vertices of `within` that paths in it reach from `seeds`, and all their neighbours.
    #[inline]
    pub fn spread(&self, seeds: Bits<W>, within: Bits<W>) -> (Bits<W>, Bits<W>) {
        spread(&self.near, seeds, within)
    }

    /// For each port, the ports linked to it once `colour` has filled every empty cell.
    #[inline]
    pub fn rows_if_all(&self, colour: Colour) -> SmallVec<[Bits<W>; 4]> {
        let ports = Bits::below(self.ports);
        let mut rows: SmallVec<_> = self.near[..self.ports]
            .iter()
            .map(|&row| row & ports)
            .collect();
        let mut rest = if colour == Colour::Red {
            self.cells
        } else {
            Bits::EMPTY
        };
        while let Some(seed) = rest.first() {
            let (part, around) = self.spread(Bits::one(seed), rest);
            rest -= part;
            for port in around & ports {
                rows[port] |= (around & ports).without(port);
            }
        }
        rows
    }

    pub fn links_if_all(&self, colour: Colour) -> Links {
        Links::from_rows(&self.rows_if_all(colour))
    }

    /// A digest of the whole graph. Two graphs share one by chance once in 2¹²⁸ times.
    #[inline]
    pub fn digest(&self) -> u128 {
        self.digest_of(&self.near)
    }

    #[inline(always)]
    fn digest_of(&self, rows: &[Bits<W>]) -> u128 {
        // A cell with no neighbours looks like a filled one, so the cells are counted too.
        xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(rows))
            ^ ((self.cells.len() << 16 | self.ports) as u128) << 8
    }

    /// The vertices that have been filled.
    #[inline(always)]
    pub fn gaps(&self) -> Bits<W> {
        Bits::below(self.near.len()) - Bits::below(self.ports) - self.cells
    }

    /// Renumbers the cells, in their order, so that there are no gaps.
    #[inline(always)]
    pub fn close_gaps(&mut self) {
        if W > 1 && self.gaps().len() > 16 {
            *self = self.renumbered(&self.cells.collect::<Vec<_>>());
        }
        for (closed, gap) in self.gaps().enumerate() {
            self.near.remove(gap - closed);
            self.near
                .iter_mut()
                .for_each(|row| *row = row.closed_up(gap - closed));
        }
        self.cells = Bits::below(self.near.len()) - Bits::below(self.ports);
    }

    /// The graph of the ports and of `cells`, renumbered in the order given.
    pub fn renumbered<const V: usize>(&self, cells: &[usize]) -> Graph<V> {
        Graph {
            near: self.renumbered_rows(cells).into_vec(),
            cells: Bits::below(self.ports + cells.len()) - Bits::below(self.ports),
            ports: self.ports,
        }
    }

    #[inline(always)]
    fn renumbered_rows<const V: usize>(&self, cells: &[usize]) -> SmallVec<[Bits<V>; 32]> {
        let kept = || (0..self.ports).chain(cells.iter().copied());
        let mut image = SmallVec::<[u16; 64]>::from_elem(0, self.near.len());
        let mut rows = SmallVec::<[Bits<V>; 32]>::from_elem(Bits::EMPTY, self.ports + cells.len());
        let (image, mut all) = (&mut image[..], Bits::<W>::EMPTY);
        for (new, old) in kept().enumerate() {
            image[old] = new as u16;
            all.insert(old);
        }
        for (new, old) in kept().enumerate() {
            let row = &mut rows[new];
            for near in self.near[old] & all {
                row.insert(image[near].into());
            }
        }
        rows
    }

    /// A digest that is mostly the same for graphs that differ only in the numbers of their cells.
    #[inline(always)]
    pub fn canonical_digest(&self) -> u128 {
        self.digest_of(&self.renumbered_rows(&self.canonical_order()))
    }

    /// The empty cells in an order that mostly depends on the graph alone, and not on its numbering.
    ///
    /// Ties fall by number, which at worst gives two forms to one graph.
    #[inline(always)]
    pub fn canonical_order(&self) -> SmallVec<[usize; 32]> {
        let scramble = |colour: u32| (colour ^ colour >> 15).wrapping_mul(0x9e37_79b1);
        let mut colours = SmallVec::<[u32; 64]>::from_elem(0, self.near.len());
        let (colours, ports) = (&mut colours[..], Bits::below(self.ports));
        for cell in self.cells {
            let at_ports = (self.near[cell] & ports)
                .0
                .iter()
                .fold(0, |sum: u64, word| sum.rotate_left(7) ^ word);
            let seed = (at_ports ^ at_ports >> 32) as u32 ^ 0x5bd1_e995;
            colours[cell] = scramble(scramble(seed).wrapping_add(self.near[cell].len() as u32));
        }
        let mut refined = SmallVec::<[u32; 32]>::from_elem(0, self.cells.len());
        let entries = &mut refined[..];
        for (rank, cell) in self.cells.enumerate() {
            let mut colour = scramble(colours[cell]);
            for near in self.near[cell] & self.cells {
                colour = colour.wrapping_add(colours[near]);
            }
            entries[rank] = colour & !0x1fff | cell as u32;
        }
        // Counting the smaller entries has no branches, which beats sorting on short lists.
        let mut order = SmallVec::<[usize; 32]>::from_elem(0, refined.len());
        let (slots, refined) = (&mut order[..], &refined[..]);
        for &entry in refined {
            let rank: u32 = refined.iter().map(|&other| u32::from(other < entry)).sum();
            slots[rank as usize] = entry as usize & 0x1fff;
        }
        order
    }
}
