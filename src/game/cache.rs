//! A memory of comparisons: a word for each, where a newcomer may push out an old one.
//!
//! Threads share it with no lock. A word holds both a question and its answer, so a race can only lose one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::budget::{Lease, Limits, lock};

/// Pairs of slots, the newer first. A slot holds a question, with the answer in its lowest bit.
type Buckets = Arc<[[AtomicU64; 2]]>;

/// The buckets that all threads turn to, once one of them has changed their number.
#[derive(Clone)]
pub(super) struct SharedCache(Arc<Mutex<(Buckets, Lease)>>);

/// One thread's access to the memory.
pub(super) struct ComparisonCache {
    buckets: Buckets,
    latest: SharedCache,
    /// How many answers this thread has stored in these buckets, and how many there are when it next looks at their size.
    stored: usize,
    due: usize,
}

/// Whether one game is `≤` another, as their ids of 31 bits. No id is zero, so no question looks like an empty slot.
#[derive(Clone, Copy)]
pub(super) struct Question(u64);

impl Question {
    #[inline(always)]
    pub fn new(lower: u32, upper: u32) -> Self {
        Self(u64::from(lower) << 33 | u64::from(upper) << 2)
    }
}

const FEWEST_BUCKETS: usize = 64;

/// A cache may always have this many, since comparing with none takes exponential time.
const GRANTED_BUCKETS: usize = 4096;

/// Most questions come again soon or never, so beyond this size it grows only once it has been filled several times.
const QUICK_BUCKETS: usize = 1 << 14;
const TURNOVER: usize = 4;

fn empty(size: usize) -> Buckets {
    (0..size).map(|_| Default::default()).collect()
}

#[inline(always)]
fn bucket(buckets: &Buckets, question: u64) -> &[AtomicU64; 2] {
    let mixed = (question ^ question >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    &buckets[(mixed >> 32) as usize & (buckets.len() - 1)]
}

#[inline(always)]
fn place(buckets: &Buckets, slot: u64) {
    let [newer, older] = bucket(buckets, slot & !1);
    older.store(newer.load(Relaxed), Relaxed);
    newer.store(slot, Relaxed);
}

impl SharedCache {
    pub fn new(limits: &Limits) -> Self {
        Self(Arc::new(Mutex::new((
            empty(FEWEST_BUCKETS),
            limits.lease(),
        ))))
    }

    pub fn access(&self) -> ComparisonCache {
        ComparisonCache {
            buckets: Arc::clone(&lock(&self.0).0),
            latest: self.clone(),
            stored: 0,
            due: 2 * FEWEST_BUCKETS,
        }
    }
}

impl ComparisonCache {
    #[inline(always)]
    pub fn get(&self, question: Question) -> Option<bool> {
        let [newer, older] = bucket(&self.buckets, question.0);
        let differences = [newer.load(Relaxed), older.load(Relaxed)].map(|slot| slot ^ question.0);
        let least = differences[0].min(differences[1]);
        (least <= 1).then_some(least == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, question: Question, holds: bool) {
        self.stored += 1;
        if self.stored > self.due {
            self.resize();
        }
        place(&self.buckets, question.0 | u64::from(holds));
    }

    /// Tells it that its answers will not be asked for again, so they are no reason to grow.
    pub fn expire(&mut self) {
        (self.stored, self.due) = (0, 2 * self.buckets.len().min(GRANTED_BUCKETS));
    }

    #[cold]
    fn resize(&mut self) {
        let (latest, lease) = &mut *lock(&self.latest.0);
        let size = latest.len();
        let is_full = Arc::ptr_eq(latest, &self.buckets)
            && self.stored > 2 * size * if size < QUICK_BUCKETS { 1 } else { TURNOVER };
        let wanted = match is_full {
            true if size < GRANTED_BUCKETS => 4 * size,
            true if lease.has_room_for(2 * size_of_val(&**latest)) => 2 * size,
            _ if size > GRANTED_BUCKETS && lease.is_crowded() => size / 2,
            _ => size,
        };
        if wanted < size {
            // There is no room for a copy.
            self.buckets = empty(FEWEST_BUCKETS);
            *latest = Arc::clone(&self.buckets);
        }
        if wanted != size {
            let old = std::mem::replace(latest, empty(wanted));
            let slots = old.iter().flat_map(|[newer, older]| [older, newer]);
            for slot in slots
                .map(|slot| slot.load(Relaxed))
                .filter(|&slot| slot != 0)
            {
                place(latest, slot);
            }
            lease.set_cache_size(size_of_val(&**latest));
        }
        if !Arc::ptr_eq(latest, &self.buckets) {
            (self.buckets, self.stored) = (Arc::clone(latest), 0);
        }
        self.due = self.stored + 2 * latest.len().min(GRANTED_BUCKETS);
    }
}
