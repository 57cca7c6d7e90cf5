//! Questions about a position, answered from the values of its independent parts.

use std::sync::Arc;

use hashbrown::HashMap;

use super::{Gluing, LinkedGame, Position, Prover};
use crate::budget::{Budget, Stopped};
use crate::error::Result;
use crate::game::{Dag, Form};
use crate::grid::{Cell, Colour, with_width};
use crate::region::{Cut, CutPart, Goal, Graph, Links, Task};

/// A position with fewer empty cells is searched sooner than it is cut and glued.
const FEWEST_CELLS_TO_CUT: usize = 25;

const LONGEST_TURN: u64 = 5 * Budget::ONE_SECOND;

/// A position that keeps the values of its parts, since a move leaves all but one as they were.
pub(crate) struct ByParts<'a> {
    position: &'a Position,
    known: HashMap<u128, Arc<LinkedGame>>,
}

impl Position {
    pub fn by_parts(&self) -> ByParts<'_> {
        ByParts {
            position: self,
            known: HashMap::new(),
        }
    }

    pub fn cut(&self) -> Result<Cut> {
        Cut::new(&self.region, self.table.frame())
    }

    /// The answer of `search`, or that to `question` if the position is large and its parts give it sooner.
    pub fn if_split<T>(
        &self,
        budget: &Budget,
        search: impl Fn(&Budget) -> Result<T, Stopped>,
        question: impl Fn(&mut ByParts, &Cut, &Budget) -> Result<T>,
    ) -> Result<T, Stopped> {
        if budget.is_plain() || self.network.cells.len() < FEWEST_CELLS_TO_CUT {
            return search(budget);
        }
        let has_value = |part: &CutPart| part.junctions.len() <= 2 || is_small(part);
        let is_promising = |cut: &Cut| cut.parts.len() > 1 && cut.parts.iter().all(has_value);
        let Some(cut) = self.cut().ok().filter(is_promising) else {
            return search(budget);
        };
        // A large part may be as hard as the whole, so the two take ever longer turns. A clear win needs no values.
        let (mut parts, mut turn) = (self.by_parts(), Budget::ONE_SECOND / 200);
        let are_small = cut.parts.iter().all(is_small);
        while turn < LONGEST_TURN {
            if let Some(answer) = budget.attempt(turn, &search)? {
                return Ok(answer);
            }
            turn = if are_small { LONGEST_TURN } else { 4 * turn };
            let work = if are_small { turn } else { turn / 8 };
            match question(&mut parts, &cut, &budget.clone().with_work(work)) {
                Ok(answer) => return Ok(answer),
                Err(_) => budget.check()?,
            }
        }
        search(budget)
    }
}

fn is_small(part: &CutPart) -> bool {
    let most_cells = match part.junctions.len() {
        0..=2 => 36,
        3 => 20,
        4 => 15,
        _ => 10,
    };
    part.region.empty().len() <= most_cells
}

impl ByParts<'_> {
    pub fn value_of_part(&mut self, part: &CutPart, budget: &Budget) -> Result<Arc<LinkedGame>> {
        let position = Position::in_frame(&part.region, part.frame(), budget);
        budget.spend(20 * part.region.cells().len())?;
        let network = &position.network;
        let key = with_width!(network.vertices(), W => Graph::<W>::new(network).digest());
        if let Some(known) = self.known.get(&key) {
            return Ok(Arc::clone(known));
        }
        let dag = position.value(budget)?;
        let occurring: Vec<_> = dag.outcomes().collect();
        let place: HashMap<_, _> = occurring.iter().copied().zip(0..).collect();
        let links = |&outcome| Links::clone(&position.table.links(outcome));
        let value = Arc::new(LinkedGame {
            dag: dag.sorted(|outcome| place[&outcome]),
            outcomes: occurring.iter().map(links).collect(),
        });
        self.known.insert(key, Arc::clone(&value));
        Ok(value)
    }

    /// The value of `cut`, which is of this position or of one that follows from it.
    pub fn value(&mut self, cut: &Cut, budget: &Budget) -> Result<Dag> {
        let values = cut
            .parts
            .iter()
            .map(|part| self.value_of_part(part, budget));
        let values = values.collect::<Result<Vec<_>>>()?;
        let junctions = cut.parts.iter().map(|part| &part.junctions[..]);
        let gluing = Gluing {
            pieces: values.iter().map(Arc::as_ref).zip(junctions).collect(),
            links: &cut.links,
            whole: &self.position.table,
        };
        Ok(gluing.value(budget)?)
    }

    /// The winner of a whole board.
    pub fn winner(&mut self, cut: &Cut, mover: Colour, budget: &Budget) -> Result<Colour> {
        Ok(match self.value(cut, budget)?.0[..] {
            [Form::Atom(outcome)] if self.position.table.links(outcome).has(0, 1) => Colour::Red,
            [Form::Atom(_)] => Colour::Blue,
            _ => mover,
        })
    }

    /// The strongest-looking move in a part with which `mover` wins a whole board.
    pub fn winning_move(
        &mut self,
        cut: &Cut,
        mover: Colour,
        budget: &Budget,
    ) -> Result<Option<Cell>> {
        if self.winner(cut, mover, budget)? == mover {
            let task = Task::new(&cut.filled, &Goal::crossing(Colour::Red));
            for cell in Prover::by_strength(&task, &[], mover, budget)? {
                if self.wins_with(mover, cell, budget)? {
                    return Ok(Some(cell));
                }
            }
        }
        Ok(None)
    }

    /// Whether `mover` wins a whole board by a move on `cell`.
    pub fn wins_with(&mut self, mover: Colour, cell: Cell, budget: &Budget) -> Result<bool> {
        let after = self.position.region.play(mover, &[cell])?;
        let cut = Cut::new(&after, self.position.table.frame())?;
        Ok(self.winner(&cut, !mover, budget)? == mover)
    }
}
