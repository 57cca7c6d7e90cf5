//! Memory that threads fill with small records, and that is freed all at once.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::budget::{Lease, Limits, lock};

/// Where a record starts. It is half the size of a pointer, and never 0.
pub(super) type Address = u32;

const CHUNK: usize = 1 << 12;

/// A chunk, with its share of the index that finds its records.
const CHUNK_BYTES: usize = CHUNK * size_of::<u64>() / 8 * 9;

/// So many chunks may always be added, since a search that remembers nothing never ends.
const GRANTED_CHUNKS: usize = if cfg!(test) { 2 } else { 8 };

/// The share of the words that may be copied once they are full.
pub(super) const KEPT_ONE_IN: usize = 5;

/// The memory limit allows no more records.
pub(super) struct Full;

pub(super) struct Words {
    chunks: boxcar::Vec<Box<[AtomicU64; CHUNK]>>,
    /// With the numbers of chunks that it may always have, and that it may have while the limit is kept.
    lease: Mutex<(Lease, [usize; 2])>,
    is_full: AtomicBool,
}

/// The part of a chunk that one thread has yet to fill.
pub(super) type Cursor = std::ops::Range<usize>;

#[inline(always)]
pub(super) fn halves(word: u64) -> [u32; 2] {
    [word as u32, (word >> 32) as u32]
}

#[inline(always)]
pub(super) fn whole([low, high]: [u32; 2]) -> u64 {
    u64::from(low) | u64::from(high) << 32
}

impl Words {
    pub fn new(limits: &Limits) -> Self {
        Self {
            chunks: boxcar::Vec::new(),
            lease: Mutex::new((limits.lease(), [usize::MAX; 2])),
            is_full: AtomicBool::new(false),
        }
    }

    /// From now on it grows only as far as the limit allows.
    pub fn obey_the_limit(&self, limits: &Limits) {
        let granted = self.chunks.count() + GRANTED_CHUNKS * limits.threads();
        // Other caches would else take all the room, although they save less work.
        let share = limits.scratch_bytes() * limits.threads() / CHUNK_BYTES;
        lock(&self.lease).1 = [granted, share];
    }

    pub fn capacity(&self) -> usize {
        self.chunks.count() * CHUNK
    }

    /// The record at `address`, and whatever follows it.
    #[inline(always)]
    pub fn at(&self, address: Address) -> &[AtomicU64] {
        &self.chunks[address as usize / CHUNK][address as usize % CHUNK..]
    }

    /// A record of `length` zeros.
    #[inline(always)]
    pub fn allocate(&self, cursor: &mut Cursor, length: usize) -> Result<Address, Full> {
        if cursor.len() < length {
            *cursor = self.grow()?;
        }
        cursor.start += length;
        Ok((cursor.start - length) as Address)
    }

    #[cold]
    fn grow(&self) -> Result<Cursor, Full> {
        let (lease, [granted, share]) = &mut *lock(&self.lease);
        let chunks = self.chunks.count();
        let may_grow = chunks < *granted
            || (chunks < *share && !lease.is_crowded())
            // What is kept when it is full must fit beside it.
            || lease.has_room_for(CHUNK_BYTES + chunks * CHUNK_BYTES / KEPT_ONE_IN);
        if !may_grow || self.is_full.load(Relaxed) || chunks == Address::MAX as usize / CHUNK {
            self.is_full.store(true, Relaxed);
            return Err(Full);
        }
        lease.set_cache_size((chunks + 1) * CHUNK_BYTES);
        let zeros: Box<[AtomicU64]> = (0..CHUNK).map(|_| AtomicU64::new(0)).collect();
        let start = CHUNK
            * self
                .chunks
                .push(zeros.try_into().expect("it has that length"));
        Ok(start.max(1)..start + CHUNK)
    }
}
