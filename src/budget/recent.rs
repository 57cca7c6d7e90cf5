//! One thread's table of its latest results, which takes no lock and stays in the processor's cache.

use super::{Lease, Limits};

/// Each digest has one slot, and a newcomer pushes out what is there.
pub(crate) struct RecentTable<V> {
    slots: Vec<Option<([u64; 2], V)>>,
    stored: usize,
    most_slots: usize,
    lease: Lease,
}

impl<V: Copy> RecentTable<V> {
    /// It starts small, and grows with use to at most `most_slots`.
    pub fn new(most_slots: usize, limits: &Limits) -> Self {
        Self {
            slots: vec![None; 16],
            stored: 0,
            most_slots: most_slots.min(limits.slack() / size_of::<([u64; 2], V)>()),
            lease: limits.lease(),
        }
    }

    #[inline(always)]
    fn index(&self, key: [u64; 2]) -> usize {
        (key[1] >> 16) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn get(&self, key: u128) -> Option<V> {
        let key = bytemuck::cast(key);
        let (known, value) = self.slots[self.index(key)]?;
        (known == key).then_some(value)
    }

    #[inline]
    pub fn insert(&mut self, key: u128, value: V) {
        self.stored += 1;
        if self.stored > self.slots.len() && 4 * self.slots.len() <= self.most_slots {
            self.grow();
        }
        self.place((bytemuck::cast(key), value));
    }

    #[inline(always)]
    fn place(&mut self, entry: ([u64; 2], V)) {
        let index = self.index(entry.0);
        self.slots[index] = Some(entry);
    }

    #[cold]
    fn grow(&mut self) {
        let larger = vec![None; 4 * self.slots.len()];
        for entry in std::mem::replace(&mut self.slots, larger)
            .into_iter()
            .flatten()
        {
            self.place(entry);
        }
        self.lease.set_cache_size(size_of_val(&self.slots[..]));
    }
}
