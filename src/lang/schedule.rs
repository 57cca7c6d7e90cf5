//! Checks claims in parallel and reports them in order.
//!
//! One thread interprets the script and queues its claims for the workers. The caller's thread
//! only reports, so a verdict is shown at once even while a later `let` is still running. Each claim
//! may use all the budget's threads: the library starts them only for a search that proves long.

use std::sync::Arc;
use std::thread;

use crossbeam_channel::{Receiver, Sender, bounded, unbounded};

use super::claim::Assertion;
use super::diagnostic::RunError;
use super::event::{Claim, Event};
use super::interpret::{Interpreter, Outlet};
use super::limits::Limits;
use super::scope::Scope;
use super::session::Settings;
use super::source::File;
use super::syntax::{Statement, StatementKind};
use super::why::Bout;
use crate::Cancel;

/// How many events the interpreter may be ahead of the report, which bounds the memory they hold.
const LOOKAHEAD: usize = 4096;

pub fn run(
    settings: &Settings,
    scope: &mut Scope,
    file: &Arc<File>,
    script: &[Statement],
    report: &mut dyn FnMut(Event),
) -> Result<(), RunError> {
    let abandon = Cancel::default();
    let limits = &Limits::new(
        settings.budget.clone().with_cancel(abandon.clone()),
        settings.timeout,
    );
    let interpret = |scope: &mut Scope, outlet: &mut dyn Outlet| {
        Interpreter::new(settings, limits, scope, outlet, file).script(script)
    };

    let threads = settings.budget.threads();
    if threads > 1 && script.iter().any(may_hold_claims) {
        let finished = thread::scope(|pool| {
            let (slots, in_order) = bounded(LOOKAHEAD);
            let mut ahead = scope.clone();
            let interpreter = thread::Builder::new().spawn_scoped(pool, move || {
                let (jobs, queue) = unbounded();
                let mut team = Team {
                    pool,
                    limits,
                    slots,
                    jobs,
                    queue,
                    workers: 0,
                    threads,
                };
                (interpret(&mut ahead, &mut team), ahead)
            });
            // If the system refuses a thread, the script runs on this one.
            let interpreter = interpreter.ok()?;
            let reported = Reporter {
                in_order,
                abandon: &abandon,
            }
            .report_all(report);
            let interpreted = interpreter
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            Some(reported.map_or_else(|stop| (Err(stop.error), stop.scope), |()| interpreted))
        });
        if let Some((result, last_scope)) = finished {
            *scope = last_scope;
            return result;
        }
    }
    interpret(scope, &mut OneThread { limits, report })
}

/// The game that a script of one claim is about, found on this thread.
pub fn bout(
    settings: &Settings,
    scope: &mut Scope,
    file: &Arc<File>,
    script: &[Statement],
) -> Result<Bout, RunError> {
    let limits = &Limits::new(settings.budget.clone(), settings.timeout);
    let report = &mut |_| {};
    Interpreter::new(
        settings,
        limits,
        scope,
        &mut OneThread { limits, report },
        file,
    )
    .bout(script)
}

fn may_hold_claims(statement: &Statement) -> bool {
    matches!(
        statement.kind,
        StatementKind::Assert(..) | StatementKind::For { .. } | StatementKind::Include(_)
    )
}

pub struct OneThread<'a> {
    pub limits: &'a Limits,
    pub report: &'a mut dyn FnMut(Event),
}

impl Outlet for OneThread<'_> {
    fn report(&mut self, event: Event) {
        (self.report)(event);
    }

    fn check(&mut self, assertion: Assertion) -> Result<(), RunError> {
        (self.report)(Event::Claim(assertion.check(self.limits)?));
        Ok(())
    }
}

/// A claim that ends the run. The interpreter has gone on, so it brings the bindings to go back to.
struct Stop {
    error: RunError,
    scope: Scope,
}

type Checked = Result<Claim, Box<Stop>>;

/// A place in the report.
enum Slot {
    Ready(Box<Event>),
    Pending(Receiver<Checked>),
}

struct Job {
    assertion: Assertion,
    reply: Sender<Checked>,
}

impl Job {
    fn run(self, limits: &Limits) {
        let checked = self.assertion.check(limits);
        let stop = |error| {
            Box::new(Stop {
                error,
                scope: self.assertion.task.scope.outside_loops(),
            })
        };
        // Sending fails only once the run has been abandoned, here and below.
        let _ = self.reply.send(checked.map_err(stop));
    }
}

struct Team<'pool, 'env> {
    pool: &'pool thread::Scope<'pool, 'env>,
    limits: &'env Limits,
    slots: Sender<Slot>,
    jobs: Sender<Job>,
    queue: Receiver<Job>,
    workers: usize,
    threads: usize,
}

impl Outlet for Team<'_, '_> {
    fn report(&mut self, event: Event) {
        let _ = self.slots.send(Slot::Ready(event.into()));
    }

    fn check(&mut self, assertion: Assertion) -> Result<(), RunError> {
        if self.workers < self.threads {
            let (queue, limits) = (self.queue.clone(), self.limits);
            let work = move || queue.iter().for_each(|job| job.run(limits));
            self.workers +=
                usize::from(thread::Builder::new().spawn_scoped(self.pool, work).is_ok());
        }
        let (reply, pending) = bounded(1);
        let job = Job { assertion, reply };
        if self.workers == 0 {
            job.run(self.limits);
        } else {
            let _ = self.jobs.send(job);
        }
        let _ = self.slots.send(Slot::Pending(pending));
        Ok(())
    }
}

struct Reporter<'a> {
    in_order: Receiver<Slot>,
    abandon: &'a Cancel,
}

impl Reporter<'_> {
    fn report_all(self, report: &mut dyn FnMut(Event)) -> Result<(), Box<Stop>> {
        for slot in &self.in_order {
            report(match slot {
                Slot::Ready(event) => *event,
                Slot::Pending(pending) => match pending.recv() {
                    Ok(checked) => Event::Claim(checked?),
                    // The worker has panicked, and the pool passes that on.
                    Err(_) => break,
                },
            });
        }
        Ok(())
    }
}

// However the report ends, nobody will read what the other threads are still working on.
impl Drop for Reporter<'_> {
    fn drop(&mut self) {
        self.abandon.cancel();
    }
}
