//! The prover: who wins a yes-or-no game on a position graph, and with which cells.

mod areas;
mod certifier;
mod connections;
mod evaluator;
mod guide;
mod journal;
mod lemmas;
mod plain;
mod plans;
mod rules;
mod search;
mod state;
mod symmetry;
mod trace;
#[cfg(feature = "training")]
pub mod training;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, Mutex};

pub(crate) use self::certifier::Query;
use self::connections::{Connections, cover};
use self::evaluator::Evaluator;
use self::journal::Journals;
use self::lemmas::Learned;
use self::rules::Rules;
use self::search::{Area, Entry, Scratch, Search, Table};
use self::state::State;
use self::trace::Trace;
use crate::budget::{Stopped, lock};
use crate::grid::{Bits, Cell, Colour, with_width};
use crate::region::Task;
use crate::tuning::{Budget, Technique};

/// The winner, and a carrier: empty cells with which the winner wins even if all others go to the loser.
#[derive(Clone, Debug)]
pub(crate) struct Proof {
    pub winner: Colour,
    pub carrier: Vec<Cell>,
}

/// The part of a proof that a search is, which settles `cases` of `all`. Before any case comes a search of the position itself.
pub(crate) fn part_of_proof(cases: Range<usize>, all: usize) -> Range<f32> {
    let share = |cases| FIRST_PART.end + (1.0 - FIRST_PART.end) * cases as f32 / all as f32;
    share(cases.start)..share(cases.end)
}

pub(crate) const FIRST_PART: Range<f32> = 0.0..0.1;

/// Answers questions on any tasks, and keeps what it learns for the next.
pub(crate) struct Prover {
    table: Table,
    scratches: Mutex<Vec<Scratch>>,
    /// The lemmas of the last task that was hard enough to have any.
    learned: Mutex<Option<Arc<Learned>>>,
    trace: Option<Trace>,
    journals: Journals,
}

impl Prover {
    pub fn new(budget: &Budget) -> Self {
        Self {
            table: Table::new(budget),
            learned: Mutex::default(),
            scratches: Mutex::default(),
            trace: None,
            journals: Journals::default(),
        }
    }

    /// A prover for one task, whose verdicts can be certified.
    pub fn tracing(budget: &Budget) -> Self {
        Self {
            trace: Some(Trace::new(budget)),
            ..Self::new(budget)
        }
    }

    pub fn has_lemmas_for(cells: usize) -> bool {
        cells + 2 <= lemmas::MOST_VERTICES
    }

    /// `task` without Blue's view, if that is switched off or a certificate could not state it.
    fn as_searched<'a>(&self, task: &'a Task, budget: &Budget) -> Cow<'a, Task> {
        let is_unstated = self.trace.is_some() && task.blue.is_some() && task.outline.is_none();
        if is_unstated || (task.has_rays && !budget.applies(Technique::Rays)) {
            Cow::Owned(Task {
                blue: None,
                is_planar: false,
                has_rays: false,
                ..task.clone()
            })
        } else {
            Cow::Borrowed(task)
        }
    }

    /// Who wins with `mover` to move, after `stones` are put on empty cells.
    pub fn solve(
        &self,
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Result<Proof, Stopped> {
        self.solve_as(None, task, stones, mover, budget)
    }

    /// The same, as `part` of the proof whose progress is shown.
    pub fn solve_as(
        &self,
        part: Option<Range<f32>>,
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Result<Proof, Stopped> {
        self.solve_in_order(&[], part, task, stones, mover, budget)
    }

    /// The same, where the first moves to try are those of `order`.
    pub fn solve_in_order(
        &self,
        order: &[Cell],
        part: Option<Range<f32>>,
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Result<Proof, Stopped> {
        let task = &*self.as_searched(task, budget);
        let mut rules = Rules::new(task, stones, Some(&self.learned)).traced(self.trace.as_ref());
        rules.order = order;
        // What the table holds may rest on those lemmas, so each new note must count as later than they.
        if self.trace.is_some() && lock(&self.learned).is_some() {
            rules.start_lemmas(budget);
        }
        let mut progress = part.and_then(|part| budget.progress_of(part));
        let journal = self.journals.open(&rules, mover, &self.table, budget)?;
        if let Some(journal) = &journal {
            journal.resume(progress.get_or_insert_default());
            rules.journal = Some(journal);
        }
        rules.progress = progress.as_deref();
        let proof = self.search(&rules, mover, budget);
        if let Some(journal) = rules.journal {
            self.journals.close(journal);
        }
        proof
    }

    fn search(&self, rules: &Rules, mover: Colour, budget: &Budget) -> Result<Proof, Stopped> {
        let task = rules.task;
        with_width!(task.red.vertices(), W => {
            let state = State::<W>::with_trail(task, rules.stones, mover, self.trace.is_some());
            if !budget.uses(Technique::ProofSearch) {
                let winner = plain::winner(rules, &state, budget)?;
                return Ok(Proof { winner, carrier: task.red.cells_at(state.cells()) });
            }
            let report = budget.race(&|_, budget| {
                let _timer = budget.timer(Technique::ProofSearch);
                let mut scratch = lock(&self.scratches).pop().unwrap_or_default();
                let mut search = Search::new(rules, &self.table, &mut scratch, budget);
                let report = search.solve(&state);
                budget.add_positions(search.into_evaluated().into());
                // On a large board the scratch may be what filled the memory.
                if !matches!(report, Err(Stopped::Memory)) {
                    lock(&self.scratches).push(scratch);
                }
                report
            })?;
            Ok(Proof { winner: report.winner, carrier: task.red.cells_at(report.carrier) })
        })
    }

    /// The moves that an unfinished search of the position has not refuted, if it has refuted any. It makes no search.
    pub fn unrefuted(
        &self,
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Option<Vec<Cell>> {
        let (rules, scratch) = (Rules::new(task, stones, None), &mut Scratch::default());
        let mut search = Search::new(&rules, &self.table, scratch, budget);
        with_width!(task.red.vertices(), W => {
            Some(task.red.cells_at(search.unrefuted(&State::<W>::after(task, stones, mover))?))
        })
    }

    /// The carriers that H-search finds between the two terminals of `task`, each with whether it is full.
    pub fn links(task: &Task, budget: &Budget) -> Result<Vec<(Vec<Cell>, bool)>, Stopped> {
        let (budget, meter) = (&budget.clone().with_plain(false), &mut budget.meter());
        with_width!(task.red.vertices(), W => {
            let state = State::<W>::after(task, &[], Colour::Blue);
            if state.red().near[0].has(1) {
                return Ok(vec![(Vec::new(), true)]);
            }
            let mut connections = Connections::default();
            connections.build(&state, Colour::Red, None, None, budget, meter)?;
            let pair = connections.between(0, 1);
            let (mut fulls, semis) = (Vec::from_iter(pair.fulls.iter()), Vec::from_iter(pair.semis.iter()));
            // H-search stops once the OR rule is sure to give a full connection, and leaves that to its caller.
            if let Some(&smallest) = semis.iter().min_by_key(|carrier| carrier.len()).filter(|_| fulls.is_empty()) {
                let (union, common) = cover(smallest, &semis, Bits::EMPTY);
                fulls.extend(common.is_empty().then_some(union));
            }
            let all = (fulls.iter().map(|&full| (full, true))).chain(semis.iter().map(|&semi| (semi, false)));
            Ok(all.map(|(carrier, is_full)| (task.red.cells_at(carrier), is_full)).collect())
        })
    }

    /// All empty cells, those that carry the most electric current first.
    pub fn by_current(
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Result<Vec<Cell>, Stopped> {
        let (rules, budget, meter) = (
            Rules::new(task, stones, None),
            &ranking_budget(budget),
            &mut budget.meter(),
        );
        with_width!(task.red.vertices(), W => {
            let (state, mut evaluator) = (State::<W>::after(task, stones, mover), Evaluator::default());
            let is_unsolved = matches!(evaluator.connect(&rules, &state, None, budget, meter)?, Entry::Unsolved(_));
            Ok(task.red.cells_at(evaluator.by_current(&rules, &state, is_unsolved, budget, meter)?.into_iter()))
        })
    }

    /// All empty cells in the order in which a search would try them, and then those that it would not.
    pub fn by_promise(
        task: &Task,
        stones: &[(Colour, Cell)],
        mover: Colour,
        budget: &Budget,
    ) -> Result<Vec<Cell>, Stopped> {
        let (rules, budget, meter) = (
            Rules::new(task, stones, None),
            &ranking_budget(budget),
            &mut budget.meter(),
        );
        with_width!(task.red.vertices(), W => {
            let (mut state, mut evaluator) = (State::<W>::after(task, stones, mover), Evaluator::default());
            let empty = state.cells();
            let mut order: Vec<usize> = loop {
                state.reduce(state.cells());
                let mut entry = match evaluator.connect(&rules, &state, None, budget, meter)? {
                    // Where the game is decided, the cells that the winner needs are the ones worth playing.
                    Entry::Solved(solved) => break solved.carrier.chain(state.cells()).collect(),
                    Entry::Unsolved(entry) => entry,
                };
                evaluator.choose(&rules, &state, &guide::History::default(), &mut entry, budget, meter)?;
                if let Some(Area::Pocket(owner)) = entry.area {
                    state.fill(owner, entry.moves);
                    continue;
                }
                let mut rest = evaluator.by_current(&rules, &state, true, budget, meter)?;
                rest.sort_by_key(|&cell| (!entry.mustplay.has(cell), !entry.moves.has(cell) && entry.area.is_none()));
                break entry.candidates().map(|candidate| candidate.cell).chain(rest).collect();
            };
            order.extend(empty);
            let mut listed = Bits::<W>::EMPTY;
            order.retain(|&cell| {
                let is_new = !listed.has(cell);
                listed.insert(cell);
                is_new
            });
            Ok(task.red.cells_at(order.into_iter()))
        })
    }

    /// The cells outside which connections alone refute every move of `mover`.
    pub fn mustplay(task: &Task, mover: Colour, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
        if !budget.uses(Technique::ProofSearch) {
            let wins = |cell| {
                Ok(Self::new(budget)
                    .solve(task, &[(mover, cell)], !mover, budget)?
                    .winner
                    == mover)
            };
            let verdicts = task
                .red
                .cells
                .iter()
                .map(|&cell| wins(cell).map(|wins| wins.then_some(cell)));
            return verdicts.filter_map(Result::transpose).collect();
        }
        with_width!(task.red.vertices(), W => {
            let state = State::<W>::after(task, &[], mover);
            let mut evaluator = Evaluator::default();
            let mustplay = match evaluator.connect(&Rules::new(task, &[], None), &state, None, budget, &mut budget.meter())? {
                Entry::Solved(solved) if solved.winner != mover => Bits::EMPTY,
                _ => evaluator.mustplay,
            };
            Ok(task.red.cells_at(mustplay))
        })
    }
}

/// Ranking moves proves nothing, so a plain budget may rank them as any other does.
fn ranking_budget(budget: &Budget) -> Budget {
    budget.clone().with_plain(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::region::Views;
    use crate::samples::{BUDGET, for_each_seed, generate::colour};
    use crate::{Goal, Region, Side};

    fn random_board(rng: &mut fastrand::Rng) -> Region {
        (0..rng.usize(4..10)).fold(Region::whole(6, 6).unwrap(), |board, _| {
            board
                .play(colour(rng), &[rng.choice(board.empty()).unwrap()])
                .unwrap()
        })
    }

    fn red_only(task: &Task) -> Task {
        Task {
            blue: None,
            is_planar: false,
            ..task.clone()
        }
    }

    #[test]
    fn one_prover_serves_tasks_that_blue_sees_differently() {
        let prover = Prover::new(&BUDGET);
        for_each_seed(40, |rng| {
            let board = random_board(rng);
            let (task, mover) = (Task::new(&board, &Goal::crossing(Colour::Red)), colour(rng));
            let _ = prover.solve(&red_only(&task), &[], mover, &BUDGET.clone().with_work(1));
            let winner = |prover: &Prover| prover.solve(&task, &[], mover, &BUDGET).unwrap().winner;
            assert_eq!(winner(&prover), winner(&Prover::new(&BUDGET)), "{board}");
        });
    }

    #[test]
    fn one_prover_serves_different_goals_on_one_graph() {
        let mut differences = 0;
        for_each_seed(40, |rng| {
            let (board, prover) = (random_board(rng), Prover::new(&BUDGET));
            let cell = rng.choice(board.empty()).unwrap();
            let to_edges =
                [Side::Top, Side::Bottom].map(|side| Goal::Joined(vec![cell.into(), side.into()]));
            let [any, all] = [Goal::Any, Goal::All].map(|join| {
                let task = Task::new(&board, &join(to_edges.to_vec()));
                let winner = |prover: &Prover| {
                    prover
                        .solve(&task, &[], Colour::Red, &BUDGET)
                        .unwrap()
                        .winner
                };
                assert_eq!(winner(&prover), winner(&Prover::new(&BUDGET)), "{board}");
                winner(&prover)
            });
            differences += usize::from(any != all);
        });
        assert!(differences > 0);
    }

    #[test]
    fn a_carrier_keeps_a_reply_that_only_another_view_shows() {
        let mut hidden_replies = 0;
        for_each_seed(40, |rng| {
            let (task, mover) = (
                Task::new(&random_board(rng), &Goal::crossing(Colour::Red)),
                colour(rng),
            );
            let tasks = [task.clone(), red_only(&task)];
            let [first, last] = tasks
                .each_ref()
                .map(|task| State::<1>::after(task, &[], mover));
            for cell in first.cells() {
                let replies = first.killers_of(cell, !mover);
                if !replies.is_empty() && last.killers_of(cell, !mover).is_empty() {
                    let mut entry = search::Unsolved::among(Bits::one(cell));
                    entry.reversible = entry.mustplay;
                    assert!(entry.carrier_of_loss(&last).meets(replies));
                    hidden_replies += 1;
                }
            }
        });
        assert!(hidden_replies > 0);
    }
}
