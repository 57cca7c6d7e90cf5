//! The system's allocator with a count of what is in use, so that `--memory` bounds the whole process.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// The code, the constants and the first stacks, which no allocator sees.
const PROGRAM: usize = 10 << 20;

/// A block counts for the multiples of this that lie among its addresses. That is right on average,
/// and it is the same when the block is freed, so the count never drifts. Above all, few small blocks
/// touch the count, which threads would otherwise fight over.
const GRAIN: usize = 16 << 10;

static GRAINS: AtomicUsize = AtomicUsize::new(0);

/// The highest count since freed pages were last given back, and how far the count may fall below it.
static PEAK: AtomicUsize = AtomicUsize::new(0);
static MOST_IDLE: AtomicUsize = AtomicUsize::new(usize::MAX);

struct Counting;

#[global_allocator]
static HEAP: Counting = Counting;

/// The bytes that the process holds.
pub fn in_use() -> usize {
    PROGRAM + GRAIN * GRAINS.load(Relaxed)
}

/// Keeps the memory that is freed but still resident small beside `limit`.
pub fn keep_tight(limit: usize) {
    MOST_IDLE.store((limit / 8).max(2 << 20) / GRAIN, Relaxed);
    // Left alone, glibc raises these two as large blocks are freed, and then keeps up to 64 MB for each thread.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for setting in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        let bytes = (limit / 64).clamp(128 << 10, 32 << 20);
        // SAFETY: it only tunes the allocator, and takes any value.
        unsafe { libc::mallopt(setting, bytes as libc::c_int) };
    }
}

#[cold]
fn grow(grains: usize) {
    let now = GRAINS.fetch_add(grains, Relaxed) + grains;
    let peak = PEAK.load(Relaxed);
    if now > peak {
        PEAK.store(now, Relaxed);
    } else if peak - now > MOST_IDLE.load(Relaxed) {
        PEAK.store(now, Relaxed);
        // SAFETY: it touches only free blocks, and this thread holds no lock of the allocator.
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        unsafe {
            libc::malloc_trim(0);
        }
    }
}

#[inline(always)]
fn grains(address: usize, size: usize) -> usize {
    // Allocators add a word to each block, and round it up.
    let taken = (size + 8).next_multiple_of(16).max(32);
    (address % GRAIN + taken) / GRAIN
}

#[inline(always)]
fn count(block: *mut u8, size: usize) -> *mut u8 {
    let grains = grains(block.addr(), size);
    if grains > 0 && !block.is_null() {
        grow(grains);
    }
    block
}

#[inline(always)]
fn discount(block: *mut u8, size: usize) {
    let grains = grains(block.addr(), size);
    if grains > 0 {
        GRAINS.fetch_sub(grains, Relaxed);
    }
}

// SAFETY: each call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc(layout) }, layout.size())
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(unsafe { System.alloc_zeroed(layout) }, layout.size())
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        discount(block, layout.size());
        unsafe { System.dealloc(block, layout) }
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let moved = unsafe { System.realloc(block, layout, size) };
        if !moved.is_null() {
            discount(block, layout.size());
        }
        count(moved, size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_side_by_side_count_for_the_addresses_that_they_fill() {
        let (mut rng, start) = (fastrand::Rng::with_seed(1), 7 * GRAIN + 48);
        let (mut address, mut counted) = (start, 0);
        for _ in 0..10_000 {
            let taken = 16 * rng.usize(2..4) * rng.usize(1..30).pow(2);
            counted += GRAIN * grains(address, taken - 8);
            address += taken;
        }
        assert!(counted.abs_diff(address - start) < GRAIN);
    }
}
