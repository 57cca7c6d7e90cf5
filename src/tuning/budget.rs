//! What every call that searches is given.

use std::ops::{Deref, Range};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use super::stats::Timer;
use super::{Stats, Technique, Tuning};
use crate::budget::{
    Bare, Cancel, Database, Host, Limits, Progress, ProofStore, Stopped, default_host,
};
use crate::game::{Arena, Calculator, OutcomeOrder, Store};
use crate::grid::Colour;
use crate::region::{Frame, Links, OutcomeTable};

/// What a calculation may spend: its [`Limits`]. Clones share one memory pool and one count of work.
///
/// It also takes a [`Tuning`] to the searches. The default has no deadline, half the machine's memory, all its cores
/// and every technique.
///
/// ```
/// use std::time::Duration;
///
/// let budget = hexcgt::Budget::default().with_timeout(Duration::from_secs(5)).with_threads(1);
/// assert!(budget.check().is_ok());
/// ```
#[derive(Clone, Debug)]
pub struct Budget {
    limits: Limits,
    tuning: Arc<Tuning>,
    stats: Option<Arc<Stats>>,
    proof_store: Option<Arc<dyn ProofStore>>,
    database: Option<Arc<dyn Database>>,
    progress: Option<Arc<Progress>>,
    positions: Option<Arc<AtomicU64>>,
}

/// How many threads an attempt may use. With one, it goes the same way on every run.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Threads {
    One,
    All,
}

/// On WebAssembly it has one thread, 1 GB and no clock, so a timeout there needs [`Budget::on`].
impl Default for Budget {
    fn default() -> Self {
        Self::on(default_host())
    }
}

impl Deref for Budget {
    type Target = Limits;

    fn deref(&self) -> &Limits {
        &self.limits
    }
}

impl Budget {
    /// The units of work that one core does in about a second.
    pub const ONE_SECOND: u64 = 20_000_000;

    /// The default budget on another machine than the operating system's.
    pub fn on(host: &'static dyn Host) -> Self {
        Self {
            limits: Limits::on(host),
            tuning: Arc::default(),
            stats: None,
            proof_store: None,
            database: None,
            progress: None,
            positions: None,
        }
    }

    /// For the few calls that take no budget. It asks nothing of the machine.
    pub(crate) fn fixed(work: u64) -> Self {
        Self::on(&Bare).with_work(work)
    }

    /// Stops once `timeout` has passed, counted from this call.
    #[must_use]
    pub fn with_timeout(mut self, timeout: Duration) -> Self {
        self.limits.set_timeout(timeout);
        self
    }

    /// Starts a new pool of `bytes` for tables and games.
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.limits.set_memory(bytes);
        self
    }

    /// Starts a new pool whose limit holds for the whole process, whose size in bytes `gauge` gives.
    ///
    /// Results that the caller keeps then count too. The process is never held to less than 32 MB. Searches
    /// call `gauge` very often, so it should only read a counter, which must fall when memory is freed.
    #[must_use]
    pub fn with_memory_gauge(mut self, gauge: fn() -> usize) -> Self {
        self.limits.set_gauge(gauge);
        self
    }

    /// Uses up to `threads` threads on one question.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.limits.set_threads(threads);
        self
    }

    /// Starts all of `threads` together on even the shortest search. It is slower, and is meant for tests.
    #[must_use]
    pub fn with_forced_threads(mut self, threads: usize) -> Self {
        Arc::make_mut(&mut self.tuning).head_start = 0;
        self.with_threads(threads)
    }

    /// Also stops when `cancel` is thrown.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.limits.add_cancel(cancel);
        self
    }

    /// Stops after `units` of work, on one thread, so at the same point on every machine.
    #[must_use]
    pub fn with_work(mut self, units: u64) -> Self {
        self.limits.add_quota(units, true);
        self
    }

    /// Makes the sizes of tables, and so the reach of [`Budget::with_work`], independent of the machine.
    ///
    /// It takes one thread, and 1 GB unless [`Budget::with_memory`] has chosen an amount.
    #[must_use]
    pub fn repeatable(mut self) -> Self {
        self.limits.ignore_the_machine();
        self
    }

    /// For a search on one thread that shares neither its `bytes` of memory nor a store with any other.
    pub(crate) fn alone(&self, bytes: usize) -> Self {
        let mut alone = self.clone();
        alone.limits.set_alone(bytes);
        (alone.proof_store, alone.progress) = (None, None);
        alone
    }

    /// Starts a count of the positions that the prover evaluates.
    pub(crate) fn counting_positions(mut self) -> Self {
        self.positions = Some(Arc::default());
        self
    }

    pub(crate) fn add_positions(&self, more: u64) {
        if let Some(positions) = &self.positions {
            positions.fetch_add(more, Relaxed);
        }
    }

    pub(crate) fn positions(&self) -> u64 {
        (self.positions.as_ref()).map_or(0, |positions| positions.load(Relaxed))
    }

    /// Gives the searches other switches and values.
    #[must_use]
    pub fn with_tuning(mut self, tuning: Tuning) -> Self {
        self.tuning = Arc::new(tuning);
        self
    }

    /// Switches every [`Technique`] off, which leaves the definitions. They reach about 13 empty cells.
    #[must_use]
    pub fn with_plain(self, is_plain: bool) -> Self {
        let tuning = self.tuning().clone().with_plain(is_plain);
        self.with_tuning(tuning)
    }

    /// Starts to count and time the techniques, which costs a few percent.
    #[must_use]
    pub fn with_stats(mut self) -> Self {
        self.stats = Some(Arc::new(Stats::new()));
        self
    }

    /// Makes the prover keep its work in `store`, and go on from what is there.
    #[must_use]
    pub fn with_store(mut self, store: Arc<dyn ProofStore>) -> Self {
        self.proof_store = Some(store);
        self
    }

    /// Makes [`Game::realize`](crate::Game::realize) and [`known_values`](crate::known_values) look in `database` first.
    #[must_use]
    pub fn with_database(mut self, database: Arc<dyn Database>) -> Self {
        self.database = Some(database);
        self
    }

    /// Makes the prover estimate how far it is, for [`Budget::progress`].
    #[must_use]
    pub fn with_progress(mut self) -> Self {
        self.progress = Some(Arc::default());
        self
    }

    /// An estimate of the share of a proof that is done, from 0 to 1, after [`Budget::with_progress`].
    ///
    /// Another thread asks it of a clone. It is about the oldest question that is running, if that is one for the prover.
    pub fn progress(&self) -> Option<f32> {
        self.progress.as_ref()?.of_whole()
    }

    /// For a statement, whose progress is shown once those that began before it have ended.
    pub(crate) fn for_statement(&self) -> Self {
        Self {
            progress: self.progress.as_ref().map(|all| all.inner(None)),
            ..self.clone()
        }
    }

    /// The progress of a search that is `part` of a proof, if anyone watches.
    pub(crate) fn progress_of(&self, part: Range<f32>) -> Option<Arc<Progress>> {
        Some(self.progress.as_ref()?.inner(Some(part)))
    }

    pub(crate) fn proof_store(&self) -> Option<&Arc<dyn ProofStore>> {
        self.proof_store.as_ref()
    }

    pub(crate) fn database(&self) -> Option<&dyn Database> {
        self.database.as_deref()
    }

    /// The switches and values.
    #[inline(always)]
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// Whether every technique is off.
    pub fn is_plain(&self) -> bool {
        self.tuning.is_plain()
    }

    /// The counters, after [`Budget::with_stats`].
    pub fn stats(&self) -> Option<&Stats> {
        self.stats.as_deref()
    }

    #[inline(always)]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.tuning.uses(technique)
    }

    /// Whether `technique` is on. If so, this use of it is counted.
    #[inline(always)]
    pub(crate) fn applies(&self, technique: Technique) -> bool {
        self.count(technique, usize::from(self.uses(technique)));
        self.uses(technique)
    }

    #[inline(always)]
    pub(crate) fn count(&self, technique: Technique, uses: usize) {
        if let Some(stats) = &self.stats {
            stats.count(technique, uses);
        }
    }

    /// Times `technique` until the result is dropped.
    #[inline(always)]
    pub(crate) fn timer(&self, technique: Technique) -> Option<Timer<'_>> {
        let stats = self.stats.as_ref().filter(|_| self.uses(technique))?;
        Some(stats.timer(technique, self.host))
    }

    /// Runs `task` for at most `units` of work, and gives `None` if they were too few.
    pub(crate) fn attempt<T>(
        &self,
        units: u64,
        task: impl FnOnce(&Budget) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        self.attempt_on(Threads::One, units, task)
    }

    pub(crate) fn attempt_on<T>(
        &self,
        threads: Threads,
        units: u64,
        task: impl FnOnce(&Budget) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let mut limited = self.clone();
        limited.limits.add_quota(units, threads == Threads::One);
        match task(&limited) {
            Err(Stopped::Work) => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Runs `search` on each thread, with the thread's number, and takes the first answer.
    ///
    /// The searches share their tables, so each helps the others.
    pub(crate) fn race<T: Send>(
        &self,
        search: &(dyn Fn(usize, &Budget) -> Result<T, Stopped> + Sync),
    ) -> Result<T, Stopped> {
        if self.threads() == 1 {
            return search(0, self);
        }
        let head_start = self.tuning.head_start;
        if head_start > 0
            && let Some(answer) = self.attempt(head_start, |alone| search(0, alone))?
        {
            return Ok(answer);
        }
        self.limits.race(head_start == 0, |thread, finished| {
            search(thread, &self.clone().with_cancel(finished.clone()))
        })
    }

    pub(crate) fn store<'s>(
        &self,
        arena: &'s Arena,
        order: &'s dyn OutcomeOrder,
    ) -> Arc<Store<'s>> {
        Store::new(arena, order, self.applies(Technique::Signatures), self)
    }

    /// A new store for one thread.
    pub(crate) fn calculator<'s>(
        &self,
        arena: &'s Arena,
        order: &'s dyn OutcomeOrder,
    ) -> Calculator<'s> {
        self.store(arena, order).calculator(self)
    }

    /// A table for the outcomes of `frame` from `least` to `greatest`.
    pub(crate) fn outcomes_between(&self, frame: Arc<Frame>, ends: [&Links; 2]) -> OutcomeTable {
        OutcomeTable::new(
            frame,
            self.uses(Technique::Signatures).then_some(ends),
            self,
        )
    }

    /// A table for all the outcomes of `frame`.
    pub(crate) fn outcome_table(&self, frame: impl Into<Arc<Frame>>) -> OutcomeTable {
        let frame = frame.into();
        let ends = [Colour::Blue, Colour::Red].map(|colour| frame.best_for(colour));
        self.outcomes_between(frame, ends.each_ref())
    }
}
