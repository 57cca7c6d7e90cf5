//! A position graph with no gaps, in as few words as it takes, and the moves from one such graph to the next.

use crate::grid::{Bits, Colour};
use crate::region::{Graph, Lanes};
use crate::tuning::{Budget, Technique};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Size(u32);

impl Size {
    /// The carrier of a fact on a graph in canonical order.
    pub const ALL_CELLS: Bits<1> = Bits([u32::MAX as u64]);

    #[inline(always)]
    fn new(cells: usize, ports: usize, is_part: bool, budget: &Budget) -> Self {
        let is_canonical = cells <= budget.tuning().most_cells_up_to_isomorphism
            && budget.uses(Technique::Isomorphs);
        Self(u32::from_le_bytes([
            cells as u8,
            ports as u8,
            is_canonical.into(),
            is_part.into(),
        ]))
    }

    #[inline(always)]
    pub fn from_bits(bits: u32) -> Self {
        Self(bits)
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        self.0
    }

    #[inline(always)]
    pub fn cells(self) -> usize {
        self.0.to_le_bytes()[0].into()
    }

    #[inline(always)]
    pub fn ports(self) -> usize {
        self.0.to_le_bytes()[1].into()
    }

    /// Whether its cells are in canonical order, so that isomorphic graphs share their facts. As the order of its
    /// parents' cells is then lost, those facts need all its cells. Other graphs keep the order, and have carriers.
    #[inline(always)]
    pub fn is_canonical(self) -> bool {
        self.0.to_le_bytes()[2] != 0
    }

    /// The outcomes of a part are not those of the whole, even if the graphs are alike.
    #[inline(always)]
    fn is_part(self) -> bool {
        self.0.to_le_bytes()[3] != 0
    }

    #[inline(always)]
    fn vertices(self) -> usize {
        self.cells() + self.ports()
    }

    #[inline(always)]
    fn is_narrow(self) -> bool {
        self.vertices() <= 32
    }

    #[inline(always)]
    pub fn words(self) -> usize {
        if self.is_narrow() {
            self.vertices().div_ceil(2)
        } else {
            self.vertices()
        }
    }

    #[inline(always)]
    pub fn all_cells(self) -> Bits<1> {
        self.carrier(Bits::below(self.cells()))
    }

    /// `carrier`, as far as this position's parents can read it.
    #[inline(always)]
    pub fn carrier(self, carrier: Bits<1>) -> Bits<1> {
        if self.is_canonical() {
            Self::ALL_CELLS
        } else {
            carrier
        }
    }
}

/// Each vertex's neighbours, in half a word if the graph is narrow.
pub(super) struct PackedGraph {
    pub size: Size,
    pub rows: [u64; 64],
}

impl PackedGraph {
    pub const EMPTY: Self = Self {
        size: Size(0),
        rows: [0; 64],
    };

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.rows[..self.size.words()]
    }

    #[inline(always)]
    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(bytemuck::cast_slice(self.words())) ^ u64::from(self.size.0)
    }

    pub fn digest(&self) -> u128 {
        xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(self.words())) ^ u128::from(self.size.0)
    }

    #[inline(always)]
    fn halves(&self) -> &[u32; 32] {
        bytemuck::cast_slice(&self.rows)
            .first_chunk()
            .expect("there are more")
    }

    #[inline(always)]
    fn halves_mut(&mut self) -> &mut [u32; 32] {
        bytemuck::cast_slice_mut(&mut self.rows)
            .first_chunk_mut()
            .expect("there are more")
    }

    #[inline(always)]
    pub fn lanes(&self, budget: &Budget) -> Option<Lanes> {
        let is_on = budget.uses(Technique::FillIn)
            && budget.uses(Technique::InferiorMoves)
            && budget.uses(Technique::Lanes);
        Lanes::of_rows(self.halves(), self.size.ports(), self.size.cells()).filter(|_| is_on)
    }

    /// It loses the numbers of the cells of `graph`.
    #[inline(always)]
    pub fn pack(&mut self, graph: &mut Graph<1>, is_part: bool, budget: &Budget) {
        self.size = Size::new(graph.cells.len(), graph.ports, is_part, budget);
        if !self.size.is_canonical() {
            graph.close_gaps();
        } else if let Some(lanes) = Lanes::of(graph).filter(|_| budget.uses(Technique::Lanes)) {
            return lanes.simd.run(
                #[inline(always)]
                || self.pack_lanes(&lanes),
            );
        } else {
            *graph = graph.renumbered(&graph.canonical_order());
        }
        if self.size.is_narrow() {
            *self.halves_mut() = [0; 32];
            for vertex in 0..graph.near.len() {
                self.halves_mut()[vertex] = graph.near[vertex].0[0] as u32;
            }
        } else {
            self.rows[..graph.near.len()].copy_from_slice(bytemuck::cast_slice(&graph.near));
        }
    }

    #[inline(always)]
    fn pack_lanes(&mut self, lanes: &Lanes) {
        let closed_up = match self.size.is_canonical() {
            true => lanes.renumbered(&lanes.ranks::<2>()),
            false => lanes.without_gaps(),
        };
        *self.halves_mut() = closed_up.to_rows();
    }

    #[inline(always)]
    pub fn unpack(&self, graph: &mut Graph<1>) {
        let (ports, vertices) = (self.size.ports(), self.size.vertices());
        graph.near.clear();
        match self.size.is_narrow() {
            true => graph.near.extend(
                self.halves()[..vertices]
                    .iter()
                    .map(|&row| Bits([row.into()])),
            ),
            false => graph
                .near
                .extend(self.words().iter().map(|&row| Bits([row]))),
        }
        (graph.cells, graph.ports) = (Bits::below(vertices) - Bits::below(ports), ports);
    }

    /// Plays a move and fills in. For each player it gives the cells that stay empty and those that the player gets.
    #[inline(always)]
    pub fn play(
        &mut self,
        mover: Colour,
        cell: usize,
        scratch: &mut Graph<1>,
        budget: &Budget,
    ) -> [Bits<1>; 2] {
        let (ports, is_part) = (self.size.ports(), self.size.is_part());
        let (empty, mut captured) = if let Some(parent) = self.lanes(budget) {
            parent.simd.run(
                #[inline(always)]
                || {
                    let mut option = parent;
                    let captured = option.play_and_reduce::<2>(mover, cell).captured;
                    self.size = Size::new(option.cells(), ports, is_part, budget);
                    self.pack_lanes(&option);
                    (option.empty_cells(), captured)
                },
            )
        } else {
            self.unpack(scratch);
            let filled =
                scratch.play_and_reduce(mover, ports + cell, budget.uses(Technique::FillIn));
            let ranks = |cells: Bits<1>| Bits([cells.0[0] >> ports]);
            let empty = ranks(scratch.cells);
            self.pack(scratch, is_part, budget);
            (
                empty,
                [ranks(filled.captured[0]), ranks(filled.captured[1])],
            )
        };
        captured[mover as usize].insert(cell);
        [empty | captured[0], empty | captured[1]]
    }
}
