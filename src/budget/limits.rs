//! The limits of one calculation, and what it has spent of them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::memory::{Gauge, Pool};
use super::threads::Cores;
use super::{Cancel, Host, Lease, Meter, Stopped};

/// The limits of a [`Budget`](crate::Budget), and what has been spent under it and its clones.
#[derive(Clone, Debug)]
pub struct Limits {
    pub(crate) host: &'static dyn Host,
    deadline: Option<Duration>,
    pub(super) threads: usize,
    pub(super) cores: Arc<Cores>,
    cancels: Vec<Cancel>,
    memory: Arc<Pool>,
    /// If not, the limit follows the machine.
    is_memory_chosen: bool,
    pub(super) spent: Arc<Spent>,
    quotas: Vec<Arc<Quota>>,
}

#[derive(Debug, Default)]
pub(super) struct Spent {
    work: AtomicU64,
    pub table_hits: AtomicU64,
}

#[derive(Debug)]
struct Quota {
    limit: u64,
    /// Whether it must run out at the same point on every machine, which takes one thread.
    is_exact: bool,
    spent: AtomicU64,
}

impl Limits {
    pub(crate) fn on(host: &'static dyn Host) -> Self {
        Self {
            host,
            deadline: None,
            threads: host.cores().max(1),
            cores: Arc::default(),
            cancels: Vec::new(),
            memory: Pool::new(host.memory() / 2, None),
            is_memory_chosen: false,
            spent: Arc::default(),
            quotas: Vec::new(),
        }
    }

    pub(crate) fn set_timeout(&mut self, timeout: Duration) {
        self.deadline = self.host.now().checked_add(timeout);
    }

    pub(crate) fn set_memory(&mut self, bytes: usize) {
        self.memory = Pool::new(bytes, self.memory.gauge);
        self.is_memory_chosen = true;
    }

    /// Takes one thread, and unless the memory was chosen an amount that most machines have.
    pub(crate) fn ignore_the_machine(&mut self) {
        self.threads = 1;
        if !self.is_memory_chosen {
            self.set_memory(self.memory.limit.min(1 << 30));
        }
    }

    /// Takes one thread, and a pool that nothing else in the process counts against.
    pub(crate) fn set_alone(&mut self, bytes: usize) {
        (self.threads, self.memory) = (1, Pool::new(bytes, None));
    }

    pub(crate) fn memory_limit(&self) -> usize {
        self.memory.limit
    }

    /// Whether the time or the work is limited.
    pub(crate) fn has_end(&self) -> bool {
        self.deadline.is_some() || !self.quotas.is_empty()
    }

    pub(crate) fn set_gauge(&mut self, gauge: Gauge) {
        self.memory = Pool::new(self.memory.limit, Some(gauge));
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    pub(crate) fn add_cancel(&mut self, cancel: Cancel) {
        self.cancels.push(cancel);
    }

    pub(crate) fn add_quota(&mut self, limit: u64, is_exact: bool) {
        self.quotas.push(Arc::new(Quota {
            limit,
            is_exact,
            spent: AtomicU64::new(0),
        }));
    }

    /// The threads that one question may use.
    pub fn threads(&self) -> usize {
        if self.quotas.iter().all(|quota| !quota.is_exact) {
            self.threads
        } else {
            1
        }
    }

    /// The units of work done so far under this budget and its clones.
    pub fn work_done(&self) -> u64 {
        self.spent.work.load(Relaxed)
    }

    /// The bytes that running calculations hold, or with a gauge the whole process.
    pub fn memory_used(&self) -> usize {
        self.memory.used()
    }

    /// The most that [`Limits::memory_used`] has been, as far as it was seen when memory was booked.
    pub fn peak_memory(&self) -> usize {
        self.memory.peak()
    }

    /// How often a table held what was looked up. A table is counted once it is dropped.
    pub fn table_hits(&self) -> u64 {
        self.spent.table_hits.load(Relaxed)
    }

    /// Fails once a limit is reached.
    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancels.iter().any(Cancel::is_cancelled) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|end| self.host.now() >= end) {
            Err(Stopped::Time)
        } else if self.quotas.iter().any(|q| q.spent.load(Relaxed) > q.limit) {
            Err(Stopped::Work)
        } else if self.memory.is_overdrawn() {
            Err(Stopped::Memory)
        } else {
            Ok(())
        }
    }

    /// Counts work and looks at the limits at once, for a loop whose steps are too short to fill a meter.
    pub(crate) fn spend(&self, units: usize) -> Result<(), Stopped> {
        self.record(units as u64);
        self.check()
    }

    pub(super) fn record(&self, units: u64) {
        self.spent.work.fetch_add(units, Relaxed);
        for quota in &self.quotas {
            quota.spent.fetch_add(units, Relaxed);
        }
    }

    /// Fails unless `bytes` more would fit now, for a step that cannot stop halfway.
    pub(crate) fn require_room(&self, bytes: usize) -> Result<(), Stopped> {
        self.lease().take(bytes)
    }

    /// The most that a structure should allocate ahead of its needs.
    pub(crate) fn slack(&self) -> usize {
        (self.memory.limit / 128).max(64 << 10)
    }

    /// The most that one thread should keep only to save work.
    pub(crate) fn scratch_bytes(&self) -> usize {
        self.memory.limit / 4 / self.threads
    }

    pub(crate) fn lease(&self) -> Lease {
        Lease::new(&self.memory)
    }

    pub(crate) fn meter(&self) -> Meter {
        Meter::new(self)
    }
}
