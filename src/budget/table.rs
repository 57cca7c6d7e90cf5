//! A transposition table that threads share, which grows while memory lasts and then forgets its cheapest entries.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard};

use hashbrown::HashTable;

use super::limits::Spent;
use super::{Lease, Limits, lock};

/// How much work an entry saves. A full table forgets those that save least.
pub(crate) trait ReplacementPriority: Copy {
    fn priority(&self) -> u32;
}

/// Keys are 128-bit digests of what they stand for, so they need no further hashing.
pub(crate) struct TranspositionTable<V> {
    shards: Box<[Mutex<Shard<V>>]>,
    spent: Arc<Spent>,
}

#[repr(align(64))]
struct Shard<V> {
    entries: HashTable<([u64; 2], V)>,
    hits: u64,
    lease: Lease,
}

const SHARDS: usize = 32;

/// A shard may always hold this many entries, since a search that remembers nothing never ends.
const FLOOR: usize = 56;

impl<V: ReplacementPriority> TranspositionTable<V> {
    pub fn new(limits: &Limits) -> Self {
        let shard = |_| {
            Mutex::new(Shard {
                entries: HashTable::new(),
                hits: 0,
                lease: limits.lease(),
            })
        };
        Self {
            shards: (0..SHARDS).map(shard).collect(),
            spent: Arc::clone(&limits.spent),
        }
    }

    fn shard(&self, key: u128) -> ([u64; 2], MutexGuard<'_, Shard<V>>) {
        let key = [key as u64, (key >> 64) as u64];
        (key, lock(&self.shards[key[1] as usize % SHARDS]))
    }

    pub fn get(&self, key: u128) -> Option<V> {
        let (key, mut shard) = self.shard(key);
        let found = shard.entries.find(key[0], |entry| entry.0 == key)?.1;
        shard.hits += 1;
        Some(found)
    }

    pub fn remove(&self, key: u128) -> Option<V> {
        let (key, mut shard) = self.shard(key);
        let found = shard
            .entries
            .find_entry(key[0], |entry| entry.0 == key)
            .ok()?;
        Some(found.remove().0.1)
    }

    pub fn insert(&self, key: u128, value: V) {
        self.update(key, || value, |old| *old = value);
    }

    /// All entries. Each shard is freed once it has been read.
    pub fn into_entries(self) -> impl Iterator<Item = (u128, V)> {
        (0..SHARDS).flat_map(move |index| {
            let mut shard = lock(&self.shards[index]);
            shard.lease.set_cache_size(0);
            let entries = std::mem::take(&mut shard.entries).into_iter();
            entries.map(|([low, high], value)| (u128::from(high) << 64 | u128::from(low), value))
        })
    }

    /// Applies `change` to the entry, which starts as `fresh` if there is none.
    pub fn update<T>(
        &self,
        key: u128,
        fresh: impl FnOnce() -> V,
        change: impl FnOnce(&mut V) -> T,
    ) -> T {
        let (key, mut shard) = self.shard(key);
        if let Some(entry) = shard.entries.find_mut(key[0], |entry| entry.0 == key) {
            return change(&mut entry.1);
        }
        shard.make_room();
        let mut value = fresh();
        let result = change(&mut value);
        shard
            .entries
            .insert_unique(key[0], (key, value), |entry| entry.0[0]);
        result
    }
}

impl<V> Drop for TranspositionTable<V> {
    fn drop(&mut self) {
        let hits = self.shards.iter().map(|shard| lock(shard).hits).sum();
        self.spent.table_hits.fetch_add(hits, Relaxed);
    }
}

impl<V: ReplacementPriority> Shard<V> {
    fn make_room(&mut self) {
        let size = self.entries.len();
        if size > FLOOR && self.lease.is_crowded() {
            self.forget_cheaper_half(size / 2);
        } else if size == self.entries.capacity() {
            let doubled = 2 * self.entries.allocation_size();
            if self.lease.has_room_for(doubled) || size < FLOOR {
                self.entries.reserve(size.max(7), |entry| entry.0[0]);
                self.lease.set_cache_size(self.entries.allocation_size());
            } else {
                self.forget_cheaper_half(size);
            }
        }
    }

    #[cold]
    fn forget_cheaper_half(&mut self, capacity: usize) {
        let old = std::mem::replace(&mut self.entries, HashTable::with_capacity(capacity));
        let (least, mut ties) = cutoff(
            old.iter().map(|entry| entry.1.priority()).collect(),
            capacity / 2,
        );
        for entry in old {
            let is_tie = entry.1.priority() == least && ties > 0;
            ties -= usize::from(is_tie);
            if is_tie || entry.1.priority() > least {
                self.entries
                    .insert_unique(entry.0[0], entry, |entry| entry.0[0]);
            }
        }
        self.lease.set_cache_size(self.entries.allocation_size());
    }
}

/// The least of the `kept` highest priorities, and how many of them are that low.
fn cutoff(mut priorities: Vec<u32>, kept: usize) -> (u32, usize) {
    let place = priorities.len() - kept;
    let (_, &mut least, higher) = priorities.select_nth_unstable(place);
    (
        least,
        1 + higher.iter().filter(|&&priority| priority == least).count(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    impl ReplacementPriority for u32 {
        fn priority(&self) -> u32 {
            *self
        }
    }

    #[test]
    fn a_full_cache_keeps_its_dearest_entries_within_the_limit() {
        let mut budget = Limits::on(&crate::budget::Bare);
        budget.set_memory(1 << 20);
        let cache = TranspositionTable::new(&budget);
        let key = |n: u32| xxhash_rust::xxh3::xxh3_128(&n.to_le_bytes());
        cache.insert(key(0), u32::MAX);
        for n in 1..200_000 {
            cache.insert(key(n), n % 100);
            assert!(budget.memory_used() <= 1 << 20);
        }
        assert_eq!(cache.get(key(0)), Some(u32::MAX));
        assert_eq!(cache.get(key(100)), None);
        drop(cache);
        assert_eq!(budget.memory_used(), 0);
    }
}
