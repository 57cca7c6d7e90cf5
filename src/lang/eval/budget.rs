//! The time and memory of a statement.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock};
use std::time::Duration;

use super::grounds::{Asking, Ledger};
use crate::lang::source::RunError;
use crate::{Budget, Error, Result, Stopped};

/// The work that a statement may still do once its time is up, so that `hard or easy` is true.
const OVERTIME: u64 = Budget::ONE_SECOND / 100;

/// So that a statement takes at most 200 steps more once its time is up.
const STEP_IN_OVERTIME: usize = OVERTIME as usize / 200;

pub fn limited(budget: Budget, timeout: Option<Duration>, work: Option<u64>) -> Budget {
    let budget = timeout.into_iter().fold(budget, Budget::with_timeout);
    work.into_iter().fold(budget, Budget::with_work)
}

/// What all the statements of a run share.
pub struct RunBudget {
    budget: Budget,
    timeout: Option<Duration>,
    work: Option<u64>,
    asking: Asking,
    /// A statement holds it shared, or exclusively to have all the memory.
    memory: RwLock<()>,
    begun: AtomicU64,
    ended: AtomicU64,
}

impl RunBudget {
    pub fn new(budget: Budget, timeout: Option<Duration>, work: Option<u64>) -> RunBudget {
        RunBudget {
            budget,
            timeout,
            work,
            asking: Asking::default(),
            memory: RwLock::new(()),
            begun: 0.into(),
            ended: 0.into(),
        }
    }

    pub fn with_asking(self, asking: Asking) -> RunBudget {
        RunBudget { asking, ..self }
    }

    pub fn now(&self) -> Duration {
        self.budget.host.now()
    }

    pub fn check_interrupt(&self) -> Result<(), RunError> {
        match self.budget.check() {
            Err(Stopped::Cancelled) => Err(RunError::Interrupted),
            _ => Ok(()),
        }
    }

    /// Runs a statement. If it runs out of memory in company it runs again alone, so that no
    /// verdict depends on what happened to run beside it.
    pub fn run<T>(&self, statement: impl Fn(&StatementBudget) -> T) -> T {
        let shared = self.memory.read().unwrap_or_else(PoisonError::into_inner);
        let ended_before = self.ended.load(SeqCst);
        self.begun.fetch_add(1, SeqCst);
        let budget = self.for_statement();
        let result = statement(&budget);
        let had_company = self.begun.load(SeqCst) - ended_before > 1;
        self.ended.fetch_add(1, SeqCst);
        drop(shared);
        if !(had_company && budget.ran_out_of_memory.get()) {
            return result;
        }
        drop(result);
        let _alone = self.memory.write().unwrap_or_else(PoisonError::into_inner);
        statement(&self.for_statement())
    }

    fn for_statement(&self) -> StatementBudget<'_> {
        let timed = limited(self.budget.for_statement(), self.timeout, self.work);
        StatementBudget {
            untimed: &self.budget,
            timed,
            overtime: OnceCell::new(),
            ran_out_of_memory: false.into(),
            ledger: Ledger::new(&self.asking),
            remarks: RefCell::default(),
        }
    }
}

/// What one statement may spend.
pub struct StatementBudget<'a> {
    untimed: &'a Budget,
    timed: Budget,
    overtime: OnceCell<Budget>,
    ran_out_of_memory: Cell<bool>,
    pub ledger: Ledger<'a>,
    /// What the user must be told of the statement's value, whatever becomes of that.
    pub remarks: RefCell<BTreeSet<String>>,
}

impl StatementBudget<'_> {
    /// Looks at the limits for a step that may ask the library nothing, since a statement can take very many.
    pub fn step(&self) -> Result<()> {
        let units = self.overtime.get().map_or(0, |_| STEP_IN_OVERTIME);
        match self.spend(|budget| Ok(budget.spend(units)?)) {
            // Only searches are held to a work limit, so that `hard or easy` is true under it too.
            Err(Error::Stopped(Stopped::Work)) => Ok(()),
            result => result,
        }
    }

    /// Puts one question to the library.
    pub fn spend<T>(&self, question: impl FnOnce(&Budget) -> Result<T>) -> Result<T> {
        let budget = self.overtime.get().unwrap_or(&self.timed);
        let answer = budget
            .check()
            .map_err(Error::from)
            .and_then(|()| question(budget));
        match answer {
            Err(Error::Stopped(Stopped::Memory)) => self.ran_out_of_memory.set(true),
            Err(Error::Stopped(Stopped::Time)) => {
                self.overtime
                    .get_or_init(|| self.untimed.clone().with_work(OVERTIME));
            }
            Err(Error::Stopped(Stopped::Work)) if self.overtime.get().is_some() => {
                return Err(Stopped::Time.into());
            }
            _ => {}
        }
        answer
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;

    use super::*;

    fn starve(budget: &StatementBudget) -> Result<()> {
        budget.spend(|_| Err(Stopped::Memory.into()))
    }

    #[test]
    fn a_statement_that_starves_alone_is_not_run_again() {
        let (limits, tries) = (
            RunBudget::new(Budget::default(), None, None),
            AtomicU64::new(0),
        );
        let result = limits.run(|budget| {
            tries.fetch_add(1, SeqCst);
            starve(budget)
        });
        assert_eq!(
            (result, tries.into_inner()),
            (Err(Stopped::Memory.into()), 1)
        );
    }

    #[test]
    fn a_statement_that_starves_in_company_is_run_again_once_the_other_has_ended() {
        let limits = RunBudget::new(Budget::default(), None, None);
        let (both_running, tries) = (Barrier::new(2), AtomicU64::new(0));
        let mut ended_before_the_retry = Ok(0);
        let other = |_| _ = limits.run(|_| both_running.wait());
        limits.budget.host.in_parallel(1, &other, &mut |started| {
            assert_eq!(started, 1);
            ended_before_the_retry = limits.run(|budget| {
                if tries.fetch_add(1, SeqCst) == 0 {
                    both_running.wait();
                    starve(budget)?;
                }
                Ok::<_, Error>(limits.ended.load(SeqCst))
            });
        });
        assert_eq!(ended_before_the_retry, Ok(2));
    }
}
