//! The positions of a search for bounds, each stored once, with its facts and with links to its options.
//!
//! A position meets many games, and a link saves making its option again for each. Threads read without locks. A word
//! is published after those that it leads to, and a fact that two threads write at once is at worst lost.

use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use hashbrown::HashTable;

use super::list::List;
use super::packed::{PackedGraph, Size};
use super::words::{Address, Cursor, Full, KEPT_ONE_IN, Words, halves, whole};
use crate::budget::{Limits, lock};
use crate::grid::{Bits, Colour};

const SHARDS: usize = 64;

/// The places of a position's words. The graph comes last.
const HEAD: usize = 0;
const FACTS: std::ops::Range<usize> = 1..6;
const LISTS: usize = 6;
const ENDS: usize = 7;
const GRAPH: usize = 8;

/// The positions by half of their hashes.
#[repr(align(64))]
#[derive(Default)]
struct Shard(Mutex<HashTable<(u32, Address)>>);

pub(super) struct Table {
    pub words: Words,
    shards: Box<[Shard]>,
}

impl Table {
    /// It takes what memory it needs until [`Words::obey_the_limit`].
    pub fn new(limits: &Limits) -> Self {
        Self {
            words: Words::new(limits),
            shards: (0..SHARDS).map(|_| Shard::default()).collect(),
        }
    }

    #[inline(always)]
    pub fn node(&self, address: Address) -> Node<'_> {
        let (fixed, rest) = self
            .words
            .at(address)
            .split_first_chunk()
            .expect("a position is there");
        Node {
            table: self,
            address,
            fixed,
            rest,
            size: Size::from_bits(fixed[HEAD].load(Relaxed) as u32),
        }
    }

    #[inline(always)]
    pub fn intern(&self, graph: &PackedGraph, cursor: &mut Cursor) -> Result<Node<'_>, Full> {
        let [hash, shard] = halves(graph.hash());
        let spread = |hash: u32| u64::from(hash).wrapping_mul(0x1_0000_0001);
        let mut index = lock(&self.shards[shard as usize % SHARDS].0);
        let is_same = |&(other, address): &(u32, Address)| {
            other == hash && {
                let node = self.node(address);
                node.size == graph.size
                    && graph
                        .words()
                        .iter()
                        .zip(node.rest)
                        .all(|(&one, other)| one == other.load(Relaxed))
            }
        };
        if let Some(&(_, address)) = index.find(spread(hash), is_same) {
            return Ok(self.node(address));
        }
        let address = self.words.allocate(cursor, GRAPH + graph.words().len())?;
        let record = self.words.at(address);
        record[HEAD].store(graph.size.bits().into(), Relaxed);
        for (place, &word) in record[GRAPH..].iter().zip(graph.words()) {
            place.store(word, Relaxed);
        }
        index.insert_unique(spread(hash), (hash, address), |entry| spread(entry.0));
        Ok(self.node(address))
    }

    /// The largest positions, which took the most work, as far as they fit in the share that is kept.
    pub fn dearest(&self) -> Vec<Address> {
        let for_each = |visit: &mut dyn FnMut(Node)| {
            for shard in &self.shards {
                lock(&shard.0)
                    .iter()
                    .for_each(|entry| visit(self.node(entry.1)));
            }
        };
        let mut lengths = [0; 65];
        for_each(&mut |node| lengths[node.size.cells()] += GRAPH + node.size.words());
        let fits = |&fewest: &usize| {
            lengths[fewest..].iter().sum::<usize>() <= self.words.capacity() / (KEPT_ONE_IN + 1)
        };
        let (fewest, mut dearest) = ((0..=65).find(fits).unwrap_or_default(), Vec::new());
        for_each(&mut |node| dearest.extend((node.size.cells() >= fewest).then_some(node.address)));
        dearest
    }

    /// Adds what another table knows of `old`, without its links.
    pub fn adopt(&self, old: Node, cursor: &mut Cursor) -> Result<(), Full> {
        let mut graph = PackedGraph::EMPTY;
        old.load(&mut graph);
        let new = self.intern(&graph, cursor)?;
        if let Some(value) = old.value() {
            new.set_value(value);
        }
        for (place, fact) in new.fixed[FACTS].iter().zip(old.facts()) {
            let [code, carrier] = halves(fact);
            place.store(
                whole([code, new.pack(old.unpack(carrier), cursor)?]),
                Release,
            );
        }
        Ok(())
    }
}

/// A position in a table. Its sets of cells are by their ranks, so that the first cell is 0.
#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    pub table: &'t Table,
    fixed: &'t [AtomicU64; GRAPH],
    rest: &'t [AtomicU64],
    pub address: Address,
    pub size: Size,
}

impl<'t> Node<'t> {
    #[inline(always)]
    pub fn load(self, graph: &mut PackedGraph) {
        graph.size = self.size;
        for (index, word) in self.rest[..self.size.words()].iter().enumerate() {
            graph.rows[index] = word.load(Relaxed);
        }
    }

    /// The id of its value, if that is known.
    #[inline(always)]
    pub fn value(self) -> Option<u32> {
        Some(halves(self.fixed[HEAD].load(Acquire))[1]).filter(|&id| id != 0)
    }

    pub fn set_value(self, id: u32) {
        self.fixed[HEAD].store(whole([self.size.bits(), id]), Release);
    }

    /// The ids of the outcomes if Red fills every cell and if Blue does, once they are set.
    #[inline(always)]
    pub fn ends(self) -> Option<[u32; 2]> {
        Some(self.fixed[ENDS].load(Acquire))
            .filter(|&word| word != 0)
            .map(halves)
    }

    pub fn set_ends(self, ids: [u32; 2]) {
        self.fixed[ENDS].store(whole(ids), Release);
    }

    /// The newest first. Each has its code in the low half, and its packed carrier in the high.
    #[inline(always)]
    pub fn facts(self) -> impl Iterator<Item = u64> {
        self.fixed[FACTS]
            .iter()
            .map(|fact| fact.load(Acquire))
            .take_while(|&fact| fact != 0)
    }

    /// Adds a fact in the place of the one at `replaced`, or else of the oldest.
    #[inline(always)]
    pub fn add_fact(
        self,
        code: u32,
        carrier: Bits<1>,
        replaced: Option<usize>,
        cursor: &mut Cursor,
    ) -> Result<(), Full> {
        let mut fact = whole([code, self.pack(carrier, cursor)?]);
        for place in &self.fixed[FACTS][..replaced.map_or(FACTS.len(), |index| index + 1)] {
            let older = place.load(Acquire);
            place.store(std::mem::replace(&mut fact, older), Release);
        }
        Ok(())
    }

    /// Half a word: the set itself if it fits, and else its address.
    #[inline(always)]
    pub fn pack(self, cells: Bits<1>, cursor: &mut Cursor) -> Result<u32, Full> {
        if self.size.cells() <= 32 {
            return Ok(cells.0[0] as u32);
        }
        let address = self.table.words.allocate(cursor, 1)?;
        self.table.words.at(address)[0].store(cells.0[0], Relaxed);
        Ok(address)
    }

    #[inline(always)]
    pub fn unpack(self, packed: u32) -> Bits<1> {
        match self.size.cells() <= 32 {
            true => Bits([packed.into()]),
            false => Bits([self.table.words.at(packed)[0].load(Relaxed)]),
        }
    }

    /// The moves of `mover`, once they are listed.
    #[inline(always)]
    pub fn list(self, mover: Colour) -> Option<List<'t>> {
        let address = halves(self.fixed[LISTS].load(Acquire))[mover as usize];
        (address != 0).then(|| List::at(self, address))
    }

    /// Lists the moves at `cells`.
    pub fn set_list(
        self,
        mover: Colour,
        cells: &[u8],
        cursor: &mut Cursor,
    ) -> Result<List<'t>, Full> {
        let address = List::write(self, cells, cursor)?;
        let _ = self.fixed[LISTS].fetch_update(Release, Relaxed, |lists| {
            let mut lists = halves(lists);
            lists[mover as usize] = address;
            Some(whole(lists))
        });
        Ok(List::at(self, address))
    }
}
