//! A no from the prover: a yes-or-no test of the outcome in which Red does better with the lower position.

use super::trials::{ArcWalk, GoalTrial, GoalTrials, goals};
use crate::budget::Stopped;
use crate::game::Relation;
use crate::grid::Colour;
use crate::region::{Frame, Region, Task};
use crate::solve::Prover;
use crate::solve::strategy::Reason;
use crate::tuning::Budget;

/// For each port of the rim: the contexts among which most refutations are found, and the most that are tried.
const LIKELY_CONTEXTS: usize = 40;
const MOST_CONTEXTS: usize = 4000;

pub(super) struct Refutations<'a> {
    frame: &'a Frame,
    regions: [&'a Region; 2],
    relation: Relation,
    /// Whether contexts may have empty cells, which tell more pairs apart but give no [`Reason`].
    has_live_contexts: bool,
    /// For all tests that join two terminals.
    prover: Prover,
}

/// One thread's way through the tests.
pub(super) struct OutcomeTests<'a> {
    shared: &'a Refutations<'a>,
    /// With terminals, the goals that are left, and the one in hand, with a prover of its own if it needs one.
    goals: GoalTrials<'a>,
    current: Option<(GoalTrial, Option<Prover>)>,
    /// Without, the contexts.
    walk: ArcWalk,
    contexts_tried: usize,
    /// What the last test showed, if it settled the question.
    pub reason: Reason,
}

impl<'a> Refutations<'a> {
    pub fn new(
        frame: &'a Frame,
        regions: [&'a Region; 2],
        relation: Relation,
        budget: &Budget,
    ) -> Self {
        Self {
            frame,
            regions,
            relation,
            has_live_contexts: false,
            prover: Prover::new(budget),
        }
    }

    /// Lets contexts have moves of their own. Adding one game to both regions keeps `≤` and `⊲`, so these refute too.
    ///
    /// Where the order is in doubt, a no would be undecided and might come before the yes of a patch.
    pub fn allow_live_contexts(&mut self) {
        self.has_live_contexts = self.frame.doubt().is_none();
    }

    pub fn tests(&self, thread: usize, budget: &Budget) -> Result<OutcomeTests<'_>, Stopped> {
        let walk = ArcWalk::new(self.frame, thread);
        Ok(OutcomeTests {
            shared: self,
            goals: goals(self.frame, thread, budget)?,
            current: None,
            contexts_tried: 0,
            walk,
            reason: Reason::Values,
        })
    }

    /// For the lower and the upper position: 0 if Red loses moving first, 2 if Red wins moving second, else 1.
    ///
    /// If the lower has 0 the test can refute nothing, so the upper is not solved.
    fn levels(
        &self,
        tasks: [Task; 2],
        prover: &Prover,
        budget: &Budget,
    ) -> Result<[u8; 2], Stopped> {
        let mut levels = [0; 2];
        for (level, task) in levels.iter_mut().zip(&tasks) {
            budget.spend(200 + 10 * task.red.vertices())?;
            let red_wins = |mover| {
                Ok::<_, Stopped>(prover.solve(task, &[], mover, budget)?.winner == Colour::Red)
            };
            *level = if red_wins(Colour::Red)? {
                1 + u8::from(red_wins(Colour::Blue)?)
            } else {
                break;
            };
        }
        Ok(levels)
    }

    fn refutes(&self, [lower, upper]: [u8; 2]) -> bool {
        lower > upper + u8::from(self.relation == Relation::Tri)
    }
}

/// Who moves first in the game that Red wins in the lower position only.
fn telling_mover([lower, _]: [u8; 2]) -> Colour {
    if lower == 2 {
        Colour::Blue
    } else {
        Colour::Red
    }
}

impl OutcomeTests<'_> {
    /// Whether so many contexts have failed that the comparison is now more likely to hold.
    pub fn is_late(&self) -> bool {
        self.contexts_tried > LIKELY_CONTEXTS * self.walk.rim.len()
    }

    /// Goes on with the tests. With two terminals the one test also proves a yes.
    pub fn decide(&mut self, budget: &Budget) -> Result<Option<bool>, Stopped> {
        let shared = self.shared;
        loop {
            if self.current.is_none() {
                self.current = self.goals.next().map(|trial| {
                    let prover = (trial.pairs.len() > 1).then(|| Prover::new(budget));
                    (trial, prover)
                });
            }
            let Some((trial, prover)) = &self.current else {
                break;
            };
            let tasks = shared.regions.map(|region| Task::new(region, &trial.goal));
            let levels = shared.levels(tasks, prover.as_ref().unwrap_or(&shared.prover), budget)?;
            let is_refuted = shared.refutes(levels);
            if (is_refuted || shared.frame.ports() == 2)
                && trial.is_monotone(shared.frame, &mut budget.meter())?
            {
                if is_refuted {
                    self.reason = Reason::Test {
                        goal: trial.goal.clone(),
                        mover: telling_mover(levels),
                    };
                }
                return Ok(Some(!is_refuted));
            }
            self.current = None;
        }
        let most = match shared.has_live_contexts {
            true => MOST_CONTEXTS,
            false => LIKELY_CONTEXTS,
        };
        while self.contexts_tried < most * self.walk.rim.len() {
            let result = self.try_arcs(budget);
            self.contexts_tried += 1;
            if result? {
                return Ok(Some(false));
            }
        }
        Ok(None)
    }

    fn try_arcs(&mut self, budget: &Budget) -> Result<bool, Stopped> {
        let shared = self.shared;
        let (arcs, sheltered_are_red) = self.walk.next_context();
        let live = match shared.has_live_contexts {
            true => self.walk.live_ports(),
            false => Vec::new(),
        };
        let tasks = shared
            .regions
            .map(|region| (shared.frame).task_in_context(region, &arcs, sheltered_are_red, &live));
        let [Some(lower), Some(upper)] = tasks else {
            return Ok(false);
        };
        let levels = shared.levels([lower, upper], &shared.prover, budget)?;
        self.walk
            .follow((levels != [1, 1]).then_some(levels[0] == 0));
        if shared.refutes(levels)
            && live.is_empty()
            && let Some(wiring) = shared.frame.wiring_of_arcs(&arcs, sheltered_are_red)
        {
            self.reason = Reason::Context {
                wiring,
                mover: telling_mover(levels),
            };
        }
        Ok(shared.refutes(levels))
    }
}
