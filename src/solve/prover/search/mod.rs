//! Depth-first proof-number search (Nagai, 2002), with carriers that rule out siblings.

mod by_areas;
mod entry;
mod learn;
mod progress;
mod step;
mod table;

use smallvec::SmallVec;

use self::entry::ProofNumbers;
pub(super) use self::entry::{Area, Entry, Solved, Unsolved};
use self::progress::Elsewhere;
pub(super) use self::step::Action;
use self::step::{Report, Step};
pub(super) use self::table::Table;
use super::evaluator::{Evaluator, Origin};
use super::guide::{History, Log};
use super::rules::Rules;
use super::state::State;
use super::trace::Cause;
use crate::budget::{Lease, Meter, Stopped};
use crate::grid::{Bits, Colour, PerWidth};
use crate::tuning::{Budget, Technique};

/// One thread's working memory, which it keeps from one position to the next.
#[derive(Default)]
pub(super) struct Scratch {
    widths: PerWidth,
    history: History,
}

#[derive(Default)]
struct AtWidth<const W: usize> {
    evaluator: Evaluator<W>,
    spare_states: Vec<State<W>>,
}

impl Scratch {
    fn at<const W: usize>(&mut self) -> &mut AtWidth<W> {
        self.widths.get_mut::<W, _>()
    }

    fn spare_state<const W: usize>(&mut self) -> State<W> {
        self.at().spare_states.pop().unwrap_or_default()
    }

    fn put_back<const W: usize>(&mut self, state: State<W>) {
        self.at().spare_states.push(state);
    }
}

pub(super) struct Search<'a> {
    rules: &'a Rules<'a>,
    table: &'a Table,
    scratch: &'a mut Scratch,
    budget: &'a Budget,
    meter: Meter,
    lease: Lease,
    /// The bytes of each width's evaluator that this search has booked.
    booked: [usize; 8],
    /// The table's abort epoch when this thread last set out from the root.
    abort_epoch: u64,
    /// The key of the position that the search starts from.
    root: u128,
    evaluated: u32,
    /// The sum of the cubes of the sizes of those positions, which is about what they cost.
    effort: u64,
    /// How many of the positions the progress knows of.
    reported: u32,
    /// That of the next position.
    elsewhere: Elsewhere,
}

/// A position that is being worked on.
struct Node<'a, const W: usize> {
    state: &'a State<W>,
    key: u128,
    /// The key, made to tell Blue's views apart as well.
    views_key: u128,
    limit: ProofNumbers,
    elsewhere: Elsewhere,
    /// Room for a position one step on.
    next: State<W>,
    /// The steps of the moves that have been tried.
    steps: SmallVec<[(usize, Step<W>); 4]>,
}

/// What the moves of a position come to.
enum Survey<const W: usize> {
    Solved(Solved<W>),
    /// The move to work on, and the limit for the position after it.
    Next(usize, ProofNumbers),
}

impl<'a> Search<'a> {
    pub fn new(
        rules: &'a Rules,
        table: &'a Table,
        scratch: &'a mut Scratch,
        budget: &'a Budget,
    ) -> Self {
        Self {
            rules,
            table,
            scratch,
            budget,
            meter: budget.meter(),
            lease: budget.lease(),
            booked: [0; 8],
            abort_epoch: 0,
            root: 0,
            evaluated: 0,
            effort: 0,
            reported: 0,
            elsewhere: [0.0; 2],
        }
    }

    /// Searches until the winner of `state` is known. The carrier is in the numbering of `state`.
    pub fn solve<const W: usize>(&mut self, state: &State<W>) -> Result<Solved<W>, Stopped> {
        let mut reduced = self.scratch.spare_state();
        let step = self.step_to_root(state, &mut reduced);
        self.root = step.key;
        loop {
            (self.abort_epoch, self.elsewhere) = (self.table.abort_epoch(), [0.0; 2]);
            if let Report::Solved(solved) =
                self.descend(&step, None, 0, &reduced, ProofNumbers::UNLIMITED)?
            {
                self.scratch.put_back(reduced);
                return Ok(solved);
            }
        }
    }

    fn step_to_root<const W: usize>(&mut self, state: &State<W>, root: &mut State<W>) -> Step<W> {
        self.step(
            state,
            Action::Grant(Colour::Red, Bits::EMPTY, state.mover),
            root,
        )
    }

    /// The moves of `state` that are left by the refutations in the table, if there are any.
    pub fn unrefuted<const W: usize>(&mut self, state: &State<W>) -> Option<Bits<W>> {
        let step = self.step_to_root(state, &mut State::default());
        self.mustplay_before(&step, state.mover)
    }

    pub fn into_evaluated(self) -> u32 {
        self.evaluated
    }

    /// Ranks the caller's moves first. Like any order, it changes no verdict.
    #[cold]
    fn follow_order<const W: usize>(&self, state: &State<W>, entry: &mut Unsolved<W>) {
        let (network, order) = (&self.rules.task.red, self.rules.order.iter());
        let names = order.filter_map(|&cell| network.vertex(cell));
        entry.prefer(names.filter_map(|name| state.names.binary_search(&(name as u16)).ok()));
    }

    /// Works on a position until it is solved or one of its numbers reaches `limit`.
    fn visit<const W: usize>(
        &mut self,
        state: &State<W>,
        key: u128,
        origin: Option<Origin<W>>,
        limit: ProofNumbers,
    ) -> Result<Entry<W>, Stopped> {
        let (known, before) = (self.table.get::<W>(key), self.evaluated);
        if let Some(solved @ Entry::Solved(_)) = known {
            return Ok(solved);
        }
        let views_key = state.with_both_views(key);
        let mut entry =
            match known.map_or_else(|| self.evaluate(state, views_key, origin, true), Ok)? {
                Entry::Unsolved(entry) => entry,
                Entry::Solved(mut solved) => {
                    solved.carrier = self.note(key, state, solved, None)?;
                    self.record(key, Solved { work: 1, ..solved }, false);
                    return Ok(Entry::Solved(solved));
                }
            };
        #[cfg(feature = "training")]
        if known.is_none() {
            super::training::evaluated(key, state, &entry, &self.scratch.at::<W>().evaluator);
        }
        if key == self.root && !self.rules.order.is_empty() && entry.area.is_none() {
            self.follow_order(state, &mut entry);
        }
        self.table.share(key, &mut entry, 1);
        let mut node = Node {
            state,
            key,
            views_key,
            limit,
            elsewhere: self.elsewhere,
            next: self.scratch.spare_state(),
            steps: SmallVec::new(),
        };
        let mut lease = self.budget.lease();
        let result = lease
            .take(if W > 3 { 2 * state.bytes() } else { 0 })
            .and_then(|()| self.work(&mut node, &mut entry, known.is_none()));
        self.scratch.put_back(node.next);
        entry.work = entry
            .work
            .saturating_add(self.evaluated.wrapping_sub(before));
        let Ok(Some(mut solved)) = result else {
            self.table.share(key, &mut entry, -1);
            if let Some(journal) = self.rules.journal {
                journal.leaving(key, &entry);
            }
            return result.map(|_| Entry::Unsolved(entry));
        };
        solved.work = entry.work;
        solved.carrier = self.note(key, state, solved, Some(&entry))?;
        solved.carrier = self.learn(state, solved, Cause::Solved)?;
        self.record(key, solved, true);
        if let Some((key, image)) = self.rules.image(key, state, solved, self.budget)? {
            self.record(key, image, false);
        }
        #[cfg(feature = "training")]
        super::training::solved(key, solved.winner, solved.work);
        Ok(Entry::Solved(solved))
    }

    fn evaluate<const W: usize>(
        &mut self,
        state: &State<W>,
        views_key: u128,
        origin: Option<Origin<W>>,
        ranks: bool,
    ) -> Result<Entry<W>, Stopped> {
        self.evaluated = self.evaluated.wrapping_add(1);
        self.budget.count(Technique::ProofSearch, 1);
        self.effort = self
            .effort
            .saturating_add((state.cells().len() as u64).pow(3));
        let Scratch { widths, history } = &mut *self.scratch;
        let scratch = widths.get_mut::<W, AtWidth<W>>();
        let mut entry =
            scratch
                .evaluator
                .connect(self.rules, state, origin, self.budget, &mut self.meter)?;
        if matches!(entry, Entry::Unsolved(_))
            && self.effort >= self.budget.tuning().effort_before_lemmas
            && self.rules.start_lemmas(self.budget)
        {
            scratch
                .evaluator
                .remember(views_key, self.budget.scratch_bytes());
            return self.evaluate(state, views_key, Some(Origin::itself(views_key)), ranks);
        }
        if let Entry::Unsolved(entry) = &mut entry {
            if ranks {
                scratch.evaluator.choose(
                    self.rules,
                    state,
                    history,
                    entry,
                    self.budget,
                    &mut self.meter,
                )?;
            }
            scratch
                .evaluator
                .remember(views_key, self.budget.scratch_bytes());
        }
        let grown = scratch
            .evaluator
            .bytes()
            .saturating_sub(self.booked[W.min(7)]);
        self.booked[W.min(7)] += grown;
        self.lease.take(grown)?;
        Ok(entry)
    }

    /// Some progress is made on each visit, whatever rounding and other threads do to the numbers.
    fn work<const W: usize>(
        &mut self,
        node: &mut Node<W>,
        entry: &mut Unsolved<W>,
        mut has_progressed: bool,
    ) -> Result<Option<Solved<W>>, Stopped> {
        let (state, start) = (node.state, self.evaluated);
        loop {
            if let Some(decomposition) = entry.decomposition() {
                self.pass(node, entry, None);
                match self.by_areas(node, decomposition)? {
                    Report::Solved(solved) => return Ok(Some(solved)),
                    Report::Unsolved { numbers, .. } => entry.numbers = numbers,
                }
                return Ok(None);
            }
            let (cell, limit) = match self.survey(node, entry)? {
                Survey::Solved(solved) => return Ok(Some(solved)),
                Survey::Next(cell, limit) => (cell, limit),
            };
            let has_reached_limit =
                entry.numbers.win >= node.limit.win || entry.numbers.loss >= node.limit.loss;
            if (has_progressed && has_reached_limit) || self.table.abort_epoch() != self.abort_epoch
            {
                return Ok(None);
            }
            entry.mark_tried(cell);
            self.pass(node, entry, Some(cell));
            if self.budget.threads() > 1 {
                self.table.share(node.key, entry, 0);
            }
            let (step, before) = (
                self.step(state, Action::Move(cell), &mut node.next),
                self.evaluated,
            );
            let report = self.descend(&step, Some(state), node.views_key, &node.next, limit)?;
            has_progressed = true;
            if node.steps.iter().all(|tried| tried.0 != cell) {
                node.steps.push((cell, step));
            }
            let mut has_closed_a_piece = false;
            if let Report::Solved(mut solved) = report {
                self.scratch
                    .history
                    .note(state, cell, solved.winner, solved.work);
                #[cfg(feature = "training")]
                super::training::move_solved(node.key, cell, solved.winner, solved.work);
                if solved.winner == state.mover {
                    return Ok(Some(solved));
                }
                solved.carrier = self.learn(state, solved, Cause::Refuted(cell))?;
                entry.refute_outside(solved.carrier);
                let work = entry
                    .work
                    .saturating_add(self.evaluated.wrapping_sub(start));
                has_closed_a_piece = !entry.live_moves().is_empty()
                    && self.learn_closed_pieces(state, entry, work)?;
            }
            let work = self.evaluated.wrapping_sub(before);
            if (has_closed_a_piece || work >= self.budget.tuning().work_before_reevaluating)
                && self.rules.lemma_count() != entry.lemmas
                && !entry.live_moves().is_empty()
            {
                match self.evaluate(
                    state,
                    node.views_key,
                    Some(Origin::itself(node.views_key)),
                    false,
                )? {
                    Entry::Solved(solved) => return Ok(Some(solved)),
                    Entry::Unsolved(again) => {
                        entry.narrow(again.mustplay, again.carrier);
                        entry.lemmas = again.lemmas;
                    }
                }
            }
        }
    }

    /// What the table knows of the position after a move that has been tried.
    fn after<const W: usize>(
        &mut self,
        node: &mut Node<W>,
        cell: usize,
    ) -> Result<Option<Report<W>>, Stopped> {
        let place = node
            .steps
            .iter()
            .position(|tried| tried.0 == cell)
            .unwrap_or(node.steps.len());
        if place == node.steps.len() {
            self.meter.spend(node.state.bytes() / 32)?;
            node.steps.push((
                cell,
                self.step(node.state, Action::Move(cell), &mut node.next),
            ));
        }
        Ok(self.look_up(&node.steps[place].1))
    }

    /// Sums up the moves, and picks one with its limit.
    fn survey<const W: usize>(
        &mut self,
        node: &mut Node<W>,
        entry: &mut Unsolved<W>,
    ) -> Result<Survey<W>, Stopped> {
        let (tuning, mover) = (self.budget.tuning(), node.state.mover);
        'again: loop {
            if entry.live_moves().is_empty() {
                return Ok(Survey::Solved(Solved::new(
                    !mover,
                    entry.carrier_of_loss(node.state),
                )));
            }
            let mut numbers = ProofNumbers {
                win: f32::INFINITY,
                loss: 0.0,
            };
            let (mut best, mut least, mut second) = (None, f32::INFINITY, f32::INFINITY);
            for candidate in entry.candidates() {
                let report = if candidate.is_tried {
                    self.after(node, candidate.cell)?
                } else {
                    None
                };
                let (known, visitors) = match report {
                    Some(Report::Solved(solved)) if solved.winner == mover => {
                        return Ok(Survey::Solved(solved));
                    }
                    Some(Report::Solved(solved)) => {
                        entry.refute_outside(solved.carrier);
                        continue 'again;
                    }
                    Some(Report::Unsolved { numbers, visitors }) => (Some(numbers), visitors),
                    None => (None, 0),
                };
                let ProofNumbers { win: cost, loss } = match known {
                    Some(known) => ProofNumbers {
                        win: known.loss * Log(-tuning.tried_bias * candidate.chance.0).value(),
                        loss: known.win,
                    },
                    None => {
                        let [win, loss] = entry.estimate.of_move(candidate.chance, tuning);
                        ProofNumbers { win, loss }
                    }
                };
                numbers = ProofNumbers {
                    win: numbers.win.min(cost),
                    loss: numbers.loss + loss,
                };
                // A move that another thread is at looks dearer, so that the threads spread out.
                let cost = cost * (1.0 + tuning.visitor_penalty * f32::from(visitors));
                if cost < least || best.is_none() {
                    (best, second, least) = (Some((candidate.cell, known)), least, cost);
                } else {
                    second = second.min(cost);
                }
            }
            let Some((cell, known)) = best else {
                entry.refill();
                continue;
            };
            entry.numbers = ProofNumbers {
                win: numbers.win.min(1e30),
                loss: numbers.loss.min(1e30),
            };
            // A position that is new is only evaluated, since its own numbers may be far from the guess.
            let limit = known.map_or(ProofNumbers::NONE, |known| ProofNumbers {
                win: node.limit.loss - entry.numbers.loss + known.win,
                loss: node.limit.win.min(second * (1.0 + tuning.epsilon)) * (known.loss / least),
            });
            return Ok(Survey::Next(cell, limit));
        }
    }
}
