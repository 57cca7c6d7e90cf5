//! What a call may spend.

use std::time::Duration;

use hexcgt::{Budget, Cancel};

use crate::status::{Failure, bad_input};

/// A switch with which another thread, or a signal handler, stops the calls that were given it.
pub struct HexcgtSwitch(Cancel);

/// What one call may spend. A field that is zero sets no limit, and nor does a null pointer to the whole.
#[repr(C)]
pub struct HexcgtLimits {
    /// The time.
    pub seconds: f64,
    /// The work, which stops at the same point on every machine, on one thread. A second is about 20,000,000.
    pub work: u64,
    /// The bytes of memory. With no limit it is half the machine's, and at most 1 GB if the work is limited.
    pub memory: usize,
    /// The threads. With no limit there is one for each core.
    pub threads: usize,
    /// Stops the call when it is thrown.
    pub stop: *const HexcgtSwitch,
}

pub unsafe fn budget(limits: *const HexcgtLimits) -> Result<Budget, Failure> {
    let mut budget = Budget::default();
    let Some(limits) = (unsafe { limits.as_ref() }) else {
        return Ok(budget);
    };
    if limits.seconds.is_nan() || limits.seconds < 0.0 {
        return Err(bad_input("`seconds` must be zero or more"));
    }
    if limits.seconds > 0.0 {
        budget = budget
            .with_timeout(Duration::try_from_secs_f64(limits.seconds).unwrap_or(Duration::MAX));
    }
    if limits.work > 0 {
        budget = budget.with_work(limits.work);
    }
    if limits.memory > 0 {
        budget = budget.with_memory(limits.memory);
    }
    if limits.threads > 0 {
        budget = budget.with_threads(limits.threads);
    }
    if limits.work > 0 {
        budget = budget.repeatable();
    }
    if let Some(stop) = unsafe { limits.stop.as_ref() } {
        budget = budget.with_cancel(stop.0.clone());
    }
    Ok(budget)
}

/// A switch that is not thrown.
#[unsafe(no_mangle)]
pub extern "C" fn hexcgt_switch_new() -> *mut HexcgtSwitch {
    Box::into_raw(Box::new(HexcgtSwitch(Cancel::default())))
}

/// Throws the switch, or with `thrown` zero lets calls run again. Any thread may call this at any time.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_switch_set(stop: *const HexcgtSwitch, thrown: i32) {
    match unsafe { stop.as_ref() } {
        Some(stop) if thrown != 0 => stop.0.cancel(),
        Some(stop) => stop.0.reset(),
        None => {}
    }
}

/// Frees a switch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_switch_free(stop: *mut HexcgtSwitch) {
    if !stop.is_null() {
        drop(unsafe { Box::from_raw(stop) });
    }
}
