//! Small graphs with a vector lane for each cell, so that all cells are examined at once and with no branches.
//!
//! The rules are those of `neighbourhoods.rs`, `fill_in.rs` and `inferior.rs`, where they are argued. A search that
//! tries every move spends most of its time on graphs of a few cells, whose short loops the processor cannot predict.

use super::Graph;
use super::fill_in::Filled;
use super::inferior::useful_among;
use crate::grid::{Bits, Colour, Simd, Vector};

const VERTICES: usize = 32;

/// A vector with a lane for each vertex.
type All = Vector<{ VERTICES / 8 }>;

/// Each vertex's number, and the set of it alone.
const NUMBERS_AND_SETS: [[u32; VERTICES]; 2] = {
    let (mut lists, mut vertex) = ([[0; VERTICES]; 2], 0);
    while vertex < VERTICES {
        (lists[0][vertex], lists[1][vertex]) = (vertex as u32, 1 << vertex);
        vertex += 1;
    }
    lists
};

/// A position in which the cells are the lowest vertices, and the ports the highest.
///
/// The methods work on `8 * K` lanes, which must hold all the cells.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(crate) struct Lanes {
    /// Each vertex with its neighbours. A filled cell has none, and not itself.
    closed: [u32; VERTICES],
    cells: u32,
    ports: u32,
    pub simd: Simd,
}

/// What the neighbours of each cell show.
struct Survey<const K: usize> {
    dead: u32,
    /// The cells where a red stone kills it, and where a blue one does.
    killers: [Vector<K>; 2],
}

/// For each cell, its number in an order that mostly depends on the graph alone.
pub(crate) struct Ranks<const K: usize>(Vector<K>);

#[inline(always)]
fn singletons<const K: usize>(simd: Simd) -> Vector<K> {
    simd.load(&NUMBERS_AND_SETS[1])
}

#[inline(always)]
fn scramble<const K: usize>(colours: Vector<K>) -> Vector<K> {
    let simd = colours.simd;
    (colours ^ colours.shifted_down(15)) * simd.splat(0x9e37_79b1)
}

#[inline(always)]
fn rotated_down(rows: All, bits: u32) -> All {
    rows.shifted_down(bits) | rows.shifted_up(u32::BITS - bits)
}

#[inline(always)]
fn members(set: u32) -> Bits<1> {
    Bits([u64::from(set)])
}

impl<const K: usize> Survey<K> {
    /// A pair that `owner` has captured, or no cells.
    #[inline(always)]
    fn captured(&self, owner: Colour) -> u32 {
        let killers = self.killers[owner as usize];
        // Few cells are killed by a cell that can be killed itself.
        for cell in members((killers & killers.simd.splat(killers.occupied())).occupied()) {
            let killers_of = |cell: usize| members(killers.lanes()[cell % (8 * K)]);
            if let Some(partner) = killers_of(cell).find(|&other| killers_of(other).has(cell)) {
                return 1 << cell | 1 << partner;
            }
        }
        0
    }
}

impl Lanes {
    /// `graph` with its cells in their order, if it is small enough and the processor has vectors.
    #[inline(always)]
    pub fn of(graph: &Graph<1>) -> Option<Self> {
        let (ports, cells) = (graph.ports, graph.cells.len());
        if cells > 16 || ports + cells > VERTICES || ports == 0 {
            return None;
        }
        let first_port = VERTICES - ports;
        let row = |vertex: usize| {
            let near = graph.near[vertex].with(vertex);
            let mut row = (near.0[0] as u32) << first_port;
            for cell in near & graph.cells {
                row |= 1 << (graph.cells & Bits::below(cell)).len();
            }
            row
        };
        let mut closed = [0; VERTICES];
        for port in 0..ports {
            closed[first_port + port] = row(port);
        }
        for (lane, cell) in graph.cells.enumerate() {
            closed[lane] = row(cell);
        }
        Some(Self {
            closed,
            cells: (1 << cells) - 1,
            ports: ports as u32,
            simd: Simd::new()?,
        })
    }

    /// Makes `graph` this position, which has no gaps.
    #[inline(always)]
    pub fn write_to(&self, graph: &mut Graph<1>) {
        let (ports, vertices) = (self.ports as usize, self.ports as usize + self.cells());
        graph.near.resize(vertices, Bits::EMPTY);
        for vertex in 0..vertices {
            let row = self.closed[(vertex + VERTICES - ports) % VERTICES];
            graph.near[vertex] = members(row.rotate_left(self.ports)).without(vertex);
        }
        (graph.cells, graph.ports) = (Bits::below(vertices) - Bits::below(ports), ports);
    }

    /// The graph with no gaps whose vertices, the ports first, have the neighbours `rows`, if it fits.
    #[inline(always)]
    pub fn of_rows(rows: &[u32; VERTICES], ports: usize, cells: usize) -> Option<Self> {
        if cells > 16 || ports + cells > VERTICES || ports == 0 {
            return None;
        }
        let (simd, mut twice) = (Simd::new()?, [[0; VERTICES]; 2]);
        let vertices = simd
            .splat(!0 >> (VERTICES - ports - cells))
            .has(singletons(simd));
        let closed: All = (simd.load(rows) | singletons(simd)) & vertices;
        let closed = rotated_down(closed, ports as u32);
        twice[0].copy_from_slice(closed.lanes());
        twice[1] = twice[0];
        Some(Self {
            closed: *twice.as_flattened()[ports..].first_chunk()?,
            cells: (1 << cells) - 1,
            ports: ports as u32,
            simd,
        })
    }

    /// The reverse of [`Lanes::of_rows`], for a position that has no gaps.
    #[inline(always)]
    pub fn to_rows(self) -> [u32; VERTICES] {
        let (twice, shift) = ([self.closed; 2], VERTICES - self.ports as usize);
        let mut rows = *twice.as_flattened()[shift..]
            .first_chunk()
            .expect("it is there twice");
        let open = rotated_down(self.simd.load(&rows), shift as u32) - singletons(self.simd);
        rows.copy_from_slice(open.lanes());
        rows
    }

    #[inline(always)]
    pub fn empty_cells(&self) -> Bits<1> {
        members(self.cells)
    }

    /// How many cells are empty.
    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.cells.count_ones() as usize
    }

    #[inline(always)]
    pub fn degree(&self, cell: usize) -> u32 {
        self.closed[cell % VERTICES].count_ones()
    }

    #[inline(always)]
    fn port_set<const K: usize>(&self) -> Vector<K> {
        self.simd.splat(!0 << (VERTICES as u32 - self.ports))
    }

    /// All bits in the lanes of `vertices`.
    #[inline(always)]
    fn lanes_of<const K: usize>(&self, vertices: u32) -> Vector<K> {
        self.simd.splat(vertices).has(singletons(self.simd))
    }

    /// The rows of the cells. Where there are many ports, some of them lie in these lanes too, and are left out.
    #[inline(always)]
    fn rows<const K: usize>(&self) -> Vector<K> {
        self.simd.load(&self.closed) & self.lanes_of(self.cells)
    }

    /// Fills `cells`, and makes `joined` a clique.
    #[inline(always)]
    fn fill(&mut self, cells: u32, joined: u32) {
        let simd = self.simd;
        let rows: All = simd.load(&self.closed) | simd.splat(joined) & self.lanes_of(joined);
        let rows = rows - simd.splat(cells) - self.lanes_of(cells);
        self.closed.copy_from_slice(rows.lanes());
        self.cells &= !cells;
    }

    /// Gives `mover` one cell, or a captured pair. Red's pair has the same neighbours.
    #[inline(always)]
    fn play(&mut self, mover: Colour, cells: u32) {
        let near = self.closed[cells.trailing_zeros() as usize % VERTICES];
        self.fill(cells, if mover == Colour::Red { near } else { 0 });
    }

    #[inline(always)]
    fn survey<const K: usize>(&self) -> Survey<K> {
        let (simd, rows) = (self.simd, self.rows::<K>());
        let mut red = (rows & simd.splat(self.cells)) - singletons(simd);
        let (mut blue, mut alive) = (red, simd.splat(0));
        let all: All = simd.load(&self.closed);
        for index in members((all & simd.splat(self.cells)).occupied()) {
            let vertex = simd.splat(1 << (index % VERTICES));
            let near = simd.splat(self.closed[index % VERTICES]);
            let beyond = rows.has(vertex) - near;
            let strangers = rows & beyond;
            let lone = strangers & (strangers & (strangers + simd.splat(!0))).is_zero();
            alive = alive | strangers;
            blue = blue & (lone | vertex | strangers.is_zero());
            red = red - beyond;
        }
        Survey {
            dead: self.cells & !alive.occupied(),
            killers: [red, blue],
        }
    }

    /// Plays a move and fills in. The move's own cell is among those that it dominates.
    #[inline(always)]
    pub fn play_and_reduce<const K: usize>(&mut self, mover: Colour, cell: usize) -> Filled<1> {
        let before = self.cells;
        self.play(mover, 1 << cell);
        let (mut own, mut opponents, mut before_opponent) = (0, 0, 0);
        while self.cells != 0 {
            let survey = self.survey::<K>();
            // What is left of a clique is a clique, so all dead cells can go at once.
            if survey.dead != 0 {
                self.fill(survey.dead, 0);
            } else if let pair @ 1.. = survey.captured(mover) {
                own |= pair;
                self.play(mover, pair);
            } else if let pair @ 1.. = survey.captured(!mover) {
                before_opponent |= self.cells;
                opponents |= pair;
                self.play(!mover, pair);
            } else {
                break;
            }
        }
        let [red, blue] = if mover == Colour::Red {
            [own, opponents]
        } else {
            [opponents, own]
        };
        Filled {
            captured: [members(red), members(blue)],
            dominated: members(before & !(self.cells | before_opponent)),
        }
    }

    /// Each player's moves that are not inferior, in a position that has no dead cells.
    #[inline(always)]
    pub fn useful_moves<const K: usize>(&self) -> [Bits<1>; 2] {
        let survey = self.survey::<K>();
        [
            self.useful_by(&survey, Colour::Red),
            self.useful_by(&survey, Colour::Blue),
        ]
    }

    #[inline(always)]
    pub fn useful_moves_of<const K: usize>(&self, mover: Colour) -> Bits<1> {
        self.useful_by(&self.survey::<K>(), mover)
    }

    #[inline(always)]
    fn useful_by<const K: usize>(&self, survey: &Survey<K>, mover: Colour) -> Bits<1> {
        let (own, other) = (
            survey.killers[mover as usize],
            survey.killers[!mover as usize],
        );
        useful_among(members(self.cells), |cell, kept| {
            other.lanes()[cell] | own.lanes()[cell] & kept.0[0] as u32 != 0
        })
    }

    /// Two rounds of colour refinement. Ties fall by number, which at worst gives two forms to one graph.
    #[inline(always)]
    pub fn ranks<const K: usize>(&self) -> Ranks<K> {
        let (simd, rows) = (self.simd, self.rows::<K>());
        let mut colours = scramble(rows & self.port_set() ^ simd.splat(0x5bd1_e995));
        for _ in 0..2 {
            let mut sums = scramble(colours);
            let near = rows - self.port_set();
            for other in 0..8 * K {
                sums =
                    sums + (simd.splat(colours.lanes()[other]) & near.has(simd.splat(1 << other)));
            }
            colours = scramble(sums);
        }
        // The filled cells come last.
        let entries = (colours.shifted_down(2) - simd.splat(0xf))
            | simd.splat(1 << 30) & rows.is_zero()
            | simd.load(&NUMBERS_AND_SETS[0]);
        let mut ranks = simd.splat(0);
        for other in 0..8 * K {
            ranks = ranks + (entries.exceeds(simd.splat(entries.lanes()[other])) & simd.splat(1));
        }
        Ranks(ranks)
    }

    /// `rows` with the cells in them renumbered.
    #[inline(always)]
    fn renumber<const K: usize, const N: usize>(
        &self,
        rows: Vector<N>,
        ranks: &Ranks<K>,
    ) -> Vector<N> {
        let (simd, near) = (self.simd, rows - self.port_set());
        let images = simd.splat(1).each_shifted_up(ranks.0);
        let mut rows = rows & self.port_set();
        for cell in 0..8 * K {
            rows = rows | simd.splat(images.lanes()[cell]) & near.has(simd.splat(1 << cell));
        }
        rows
    }

    /// The same position with its cells in their order, and no gaps.
    #[inline(always)]
    pub fn without_gaps(mut self) -> Self {
        let (simd, ports) = (self.simd, self.port_set());
        while self.cells & (self.cells + 1) != 0 {
            let below = self.cells & !(self.cells + 1);
            let (fixed, rows): (All, All) = (simd.splat(below) | ports, simd.load(&self.closed));
            let rows = rows & fixed | (rows - fixed).shifted_down(1);
            let mut next = [0; VERTICES];
            next[..VERTICES - 1].copy_from_slice(&rows.lanes()[1..]);
            self.cells = below | (self.cells & !below) >> 1;
            let stays = fixed.has(singletons(simd));
            let rows = rows & stays | simd.load(&next) & self.lanes_of(self.cells & !below);
            self.closed.copy_from_slice(rows.lanes());
        }
        self
    }

    /// The same position with its cells in the order of `ranks`, and no gaps.
    #[inline(always)]
    pub fn renumbered<const K: usize>(&self, ranks: &Ranks<K>) -> Self {
        let rows: All = self.renumber(self.simd.load(&self.closed), ranks);
        let mut closed = [0; VERTICES];
        closed.copy_from_slice((rows - self.lanes_of(self.cells)).lanes());
        for cell in members(self.cells) {
            closed[ranks.0.lanes()[cell] as usize] = rows.lanes()[cell];
        }
        Self {
            closed,
            cells: (1 << self.cells()) - 1,
            ..*self
        }
    }

    /// A digest of [`Lanes::renumbered`]: of the links between the ports, and the rows of the cells.
    #[inline(always)]
    pub fn digest<const K: usize>(&self, ranks: &Ranks<K>) -> u128 {
        let rows = self.renumber(self.rows::<K>(), ranks);
        let links: All = self.simd.load(&self.closed) & self.port_set();
        let mut words = [0; VERTICES + 16];
        words[..VERTICES].copy_from_slice(links.lanes());
        for lane in 0..8 * K {
            words[VERTICES + ranks.0.lanes()[lane] as usize % 16] = rows.lanes()[lane];
        }
        let words = &words[VERTICES - self.ports as usize..VERTICES + self.cells()];
        xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(words)) ^ u128::from(self.ports) << 32
    }
}
