//! Interned games. A store lasts for one question or until it is collected, and threads share it.

use std::hash::{BuildHasher, Hasher};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use bumpalo_herd::Member;
use hashbrown::{DefaultHashBuilder, HashTable};

use super::cache::{ComparisonCache, SharedCache};
use super::signature::Signature;
use super::simplify::SpareLists;
use super::{Dag, Form, Packer, Player, Tests};
use crate::budget::Limits;
use crate::budget::{Lease, Meter, RecentTable, ReplacementPriority, Stopped, lock};

/// The memory that a store's games live in.
pub(crate) type Arena = bumpalo_herd::Herd;

/// The number of an outcome. Equivalent outcomes have the same number.
pub(crate) type Outcome = usize;

/// The poset that a store's games are played over.
pub(crate) trait OutcomeOrder: Sync {
    fn leq(&self, lower: Outcome, upper: Outcome, meter: &mut Meter) -> Result<bool, Stopped>;

    /// The monotone tests that the outcome passes.
    fn tests(&self, outcome: Outcome) -> Tests;
}

/// A game. Within a store, equal trees are the same node.
#[derive(Debug)]
pub(crate) struct StoredGame<'s> {
    pub(super) signature: Signature,
    pub(super) id: u32,
    /// The number of left options, or the outcome if there are no options.
    pub(super) split: u32,
    pub(super) options: &'s [&'s StoredGame<'s>],
}

impl<'s> StoredGame<'s> {
    pub fn id(&self) -> u32 {
        self.id
    }

    #[inline(always)]
    pub fn outcome(&self) -> Option<Outcome> {
        self.options.is_empty().then_some(self.split as Outcome)
    }

    #[inline(always)]
    pub fn options(&self, player: Player) -> &'s [&'s StoredGame<'s>] {
        let (left, right) = self
            .options
            .split_at_checked(self.split as usize)
            .unwrap_or_default();
        [left, right][player as usize]
    }
}

impl PartialEq for StoredGame<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl ReplacementPriority for &StoredGame<'_> {
    fn priority(&self) -> u32 {
        self.options.len() as u32
    }
}

pub(crate) struct Store<'s> {
    arena: &'s Arena,
    pub(super) order: &'s dyn OutcomeOrder,
    shards: Box<[Mutex<Shard<'s>>]>,
    hasher: DefaultHashBuilder,
    nodes: AtomicU32,
    cache: SharedCache,
    /// Without them, every comparison is played out, and no digest is trusted.
    has_shortcuts: bool,
}

#[repr(align(64))]
struct Shard<'s> {
    nodes: HashTable<(u64, &'s StoredGame<'s>)>,
    lease: Lease,
}

/// Stored games have ids below this; the simplifier's drafts have ids from it up.
pub(super) const FIRST_DRAFT: u32 = 1 << 30;

const MOST_SIMPLIFIED: usize = 1 << 14;

const SHARDS: usize = 16;

impl<'s> Store<'s> {
    /// Without `shortcuts` it trusts neither signatures nor digests.
    pub fn new(
        arena: &'s Arena,
        order: &'s dyn OutcomeOrder,
        shortcuts: bool,
        limits: &Limits,
    ) -> Arc<Self> {
        let shard = |_| {
            Mutex::new(Shard {
                nodes: HashTable::new(),
                lease: limits.lease(),
            })
        };
        Arc::new(Self {
            arena,
            order,
            shards: (0..SHARDS).map(shard).collect(),
            hasher: DefaultHashBuilder::default(),
            nodes: AtomicU32::new(1),
            cache: SharedCache::new(limits),
            has_shortcuts: shortcuts,
        })
    }

    /// A packer for the games that are in the store by now.
    pub fn packer(&self, limits: &Limits) -> Packer {
        Packer::new(self.nodes.load(Relaxed) as usize - 1, limits)
    }

    pub fn calculator(self: &Arc<Self>, limits: &Limits) -> Calculator<'s> {
        Calculator {
            store: Arc::clone(self),
            arena: self.arena.get(),
            full_arenas: Vec::new(),
            cache: self.cache.access(),
            draft_cache: SharedCache::new(limits).access(),
            simplified: (self.has_shortcuts).then(|| RecentTable::new(MOST_SIMPLIFIED, limits)),
            meter: limits.meter(),
            next_draft: FIRST_DRAFT,
            depth: 0,
            spare: SpareLists::default(),
        }
    }
}

/// One thread's access to a store.
pub(crate) struct Calculator<'s> {
    pub(super) store: Arc<Store<'s>>,
    arena: Member<'s>,
    /// They are kept out of the herd, which would hand them out again.
    full_arenas: Vec<Member<'s>>,
    pub(super) cache: ComparisonCache,
    /// For comparisons with a draft, which is this thread's own, and soon gone.
    pub(super) draft_cache: ComparisonCache,
    /// The canonical forms of lists of options that have been simplified, by their digests.
    pub(super) simplified: Option<RecentTable<&'s StoredGame<'s>>>,
    pub meter: Meter,
    pub(super) next_draft: u32,
    /// How many comparisons are in progress.
    pub(super) depth: usize,
    pub(super) spare: SpareLists<'s>,
}

impl<'s> Calculator<'s> {
    pub fn atom(&mut self, outcome: Outcome) -> Result<&'s StoredGame<'s>, Stopped> {
        let (order, has_shortcuts) = (self.store.order, self.store.has_shortcuts);
        self.intern(outcome as u32, &[], || {
            Signature::of_atom(if has_shortcuts {
                order.tests(outcome)
            } else {
                0
            })
        })
    }

    /// The game with exactly these options.
    pub fn unsimplified(
        &mut self,
        mut sides: [Vec<&'s StoredGame<'s>>; 2],
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        for side in &mut sides {
            side.sort_unstable_by_key(|option| option.id);
            side.dedup();
        }
        let [left, right] = &sides;
        self.intern(left.len() as u32, &sides.concat(), || {
            Signature::of_options(left, right)
        })
    }

    pub(super) fn intern(
        &mut self,
        split: u32,
        options: &[&'s StoredGame<'s>],
        signature: impl FnOnce() -> Signature,
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        let mut hasher = self.store.hasher.build_hasher();
        hasher.write_u32(split);
        options
            .iter()
            .for_each(|option| hasher.write_u32(option.id));
        let hash = hasher.finish();
        let mut shard = lock(&self.store.shards[(hash >> 40) as usize % SHARDS]);
        let same = |&(other, node): &(u64, &StoredGame)| {
            other == hash && node.split == split && node.options == options
        };
        if let Some(&(_, node)) = shard.nodes.find(hash, same) {
            return Ok(node);
        }
        const TABLE_SHARE: usize = 32;
        let bytes = size_of::<StoredGame>() + size_of_val(options);
        shard.lease.take(bytes + TABLE_SHARE)?;
        let id = self.store.nodes.fetch_add(1, Relaxed);
        if id >= FIRST_DRAFT {
            return Err(Stopped::Memory);
        }
        // An arena doubles its chunks, so a large one is changed for a new one.
        while self.arena.as_bump().chunk_capacity() < bytes + align_of::<StoredGame>()
            && self.arena.as_bump().allocated_bytes() > self.meter.limits().slack()
        {
            let full = std::mem::replace(&mut self.arena, self.store.arena.get());
            self.full_arenas.push(full);
        }
        let options = self.arena.alloc_slice_copy(options);
        let node = &*self.arena.alloc(StoredGame {
            signature: signature(),
            id,
            split,
            options,
        });
        shard
            .nodes
            .insert_unique(hash, (hash, node), |entry| entry.0);
        Ok(node)
    }

    /// Each position of `game` as a node, made from its options by `build`. The game itself is last.
    pub fn import(
        &mut self,
        game: &Dag,
        outcomes: &[Outcome],
        build: impl Fn(&mut Self, [Vec<&'s StoredGame<'s>>; 2]) -> Result<&'s StoredGame<'s>, Stopped>,
    ) -> Result<Vec<&'s StoredGame<'s>>, Stopped> {
        let mut nodes = Vec::with_capacity(game.0.len());
        for form in &game.0 {
            self.meter.spend(4)?;
            nodes.push(match form {
                Form::Atom(index) => self.atom(outcomes[*index])?,
                Form::Options(sides) => build(
                    self,
                    sides
                        .each_ref()
                        .map(|side| side.iter().map(|&index| nodes[index]).collect()),
                )?,
            });
        }
        Ok(nodes)
    }
}
