//! From a position to the next: fill-in, renumbering, and the change to a narrower width.

use super::Search;
use super::entry::{Entry, ProofNumbers, Solved};
use crate::budget::{Stopped, with_stack};
use crate::grid::{Bits, Colour, at_same_width, vectorised, with_width};
use crate::solve::prover::evaluator::Origin;
use crate::solve::prover::state::State;
use crate::tuning::{Budget, Technique};

#[derive(Clone, Copy)]
pub(crate) enum Action<const W: usize> {
    Move(usize),
    /// Gives cells to the first player, and the turn to the second.
    Grant(Colour, Bits<W>, Colour),
}

impl<const W: usize> Action<W> {
    /// Who gets which cells, who moves next, and the cells at which fill-in starts.
    #[inline(always)]
    pub(in crate::solve::prover) fn effect(
        self,
        state: &State<W>,
        budget: &Budget,
    ) -> (Colour, Bits<W>, Colour, Bits<W>) {
        let (colour, played, mover, suspects) = match self {
            Action::Grant(colour, cells, mover) => (colour, cells, mover, state.cells()),
            Action::Move(cell) => {
                let near =
                    (state.views.iter()).fold(Bits::EMPTY, |all, view| all | view.graph.near[cell]);
                (state.mover, Bits::one(cell), !state.mover, near)
            }
        };
        match budget.uses(Technique::FillIn) {
            true => (colour, played, mover, suspects),
            false => (colour, played, mover, Bits::EMPTY),
        }
    }
}

/// A position one step on, and how its cells relate to those before the step.
pub(super) struct Step<const W: usize> {
    pub key: u128,
    kept: Bits<W>,
    /// The cells that Red and Blue played or captured.
    won: [Bits<W>; 2],
}

/// The part of a position's entry that its parent needs, in the parent's numbering.
#[derive(Clone, Copy)]
pub(super) enum Report<const W: usize> {
    Solved(Solved<W>),
    Unsolved { numbers: ProofNumbers, visitors: u8 },
}

impl<const W: usize> Step<W> {
    /// The winner's carrier also takes the cells that the step gave to the winner.
    fn report<const V: usize>(&self, entry: &Entry<V>) -> Report<W> {
        match entry {
            &Entry::Solved(Solved {
                winner,
                carrier,
                work,
            }) => Report::Solved(Solved {
                winner,
                carrier: self.kept.select(carrier) | self.won[winner as usize],
                work,
            }),
            Entry::Unsolved(entry) => Report::Unsolved {
                numbers: entry.numbers,
                visitors: entry.visitors,
            },
        }
    }
}

impl Search<'_> {
    /// Leaves in `next` the reduced position after `action`.
    pub(super) fn step<const W: usize>(
        &mut self,
        state: &State<W>,
        action: Action<W>,
        next: &mut State<W>,
    ) -> Step<W> {
        let (colour, played, mover, suspects) = action.effect(state, self.budget);
        let timer = self.budget.timer(Technique::FillIn);
        let (mut won, kept) = vectorised::<W, _>(
            #[inline(always)]
            || {
                next.copy(state);
                if let Action::Move(cell) = action {
                    next.last_moves = [
                        state.names.get(cell).copied().unwrap_or(0),
                        state.last_moves[0],
                    ];
                    next.near_last_move = (state.views.iter())
                        .fold(Bits::FULL, |all, view| all & view.graph.near[cell]);
                }
                next.fill(colour, played);
                next.mover = mover;
                (next.reduce(suspects), next.close_gaps())
            },
        );
        drop(timer);
        self.budget
            .count(Technique::FillIn, (state.cells() - kept - played).len());
        won[colour as usize] |= played;
        let key =
            with_width!(kept.len(), V => self.narrowed::<W, V, _>(next, |_, next| next.key()));
        Step {
            key: key ^ self.rules.goal_key,
            kept,
            won,
        }
    }

    fn narrowed<const W: usize, const V: usize, T>(
        &mut self,
        state: &State<W>,
        task: impl FnOnce(&mut Self, &State<V>) -> T,
    ) -> T {
        if const { V > W } {
            unreachable!("a step adds no vertex");
        }
        if let Some(state) = at_same_width(state) {
            return task(self, state);
        }
        let mut narrow = self.scratch.spare_state();
        narrow.copy(state);
        let result = task(self, &narrow);
        self.scratch.put_back(narrow);
        result
    }

    /// Works on `state`, which `step` has led to from `parent`, until it is solved or reaches `limit`.
    pub(super) fn descend<const W: usize>(
        &mut self,
        step: &Step<W>,
        parent: Option<&State<W>>,
        views_key: u128,
        state: &State<W>,
        limit: ProofNumbers,
    ) -> Result<Report<W>, Stopped> {
        let origin = parent.map(|parent| Origin {
            parent: views_key,
            gaps: parent.cells() - step.kept,
            won: step.won,
        });
        with_width!(step.kept.len(), V => {
            // Connections are not carried over to a narrower width.
            let origin = at_same_width(&origin).copied().flatten();
            let entry = self.narrowed::<W, V, _>(state, |search, state| with_stack(|| search.visit(state, step.key, origin, limit)))?;
            Ok(step.report(&entry))
        })
    }

    /// The mustplay of the unsolved position after a `step` of fill-in, in the numbering before it. `None` if it is all cells.
    ///
    /// A mustplay is what some carriers have in common, with each of which the opponent wins moving first. Before the
    /// step each also takes the cells that the opponent captured, so a move on any other filled cell is refuted too.
    pub(super) fn mustplay_before<const W: usize>(
        &self,
        step: &Step<W>,
        mover: Colour,
    ) -> Option<Bits<W>> {
        let cells = step.kept.len() - self.rules.task.red.ports;
        with_width!(step.kept.len(), V => match self.table.get::<V>(step.key)? {
            Entry::Unsolved(entry) if entry.mustplay.len() < cells => {
                Some(step.kept.select(entry.mustplay) | step.won[!mover as usize])
            }
            _ => None,
        })
    }

    pub(super) fn look_up<const W: usize>(&self, step: &Step<W>) -> Option<Report<W>> {
        with_width!(step.kept.len(), V => Some(step.report(&self.table.get::<V>(step.key)?)))
    }
}
