//! The prover's part in values: a position against an atom is a yes-or-no game.

use std::sync::{Arc, Mutex, OnceLock};

use hashbrown::HashMap;

use super::bounds::{Claim, Fact};
use super::{Builder, Scope, SmallPosition};
use crate::budget::{Stopped, lock};
use crate::game::Outcome;
use crate::grid::{Bits, Cell, Colour, with_width};
use crate::region::{Graph, Task};
use crate::solve::{Position, Prover};
use crate::tuning::{Budget, Technique};

/// The task of one ally and one outcome, with a prover that keeps what it learns of it.
type AtomProver = Arc<(Task, Prover)>;

/// What has become of the cells of the root. Those in neither set are Blue's.
#[derive(Clone, Copy)]
pub(super) struct Stones {
    pub empty: Bits<1>,
    pub red: Bits<1>,
}

impl Stones {
    /// After a move that leaves the cells with the ranks `empty`, and gives Red the others of `held`.
    pub fn after(self, empty: Bits<1>, held: Bits<1>) -> Self {
        Self {
            empty: self.empty.select(empty),
            red: self.red | self.empty.select(held - empty),
        }
    }
}

pub(super) struct Oracle<'a> {
    position: &'a Position,
    /// The cells of the root, after its ports.
    cells: Vec<Cell>,
    /// What the reductions filled before that.
    filled: Vec<(Colour, Cell)>,
    is_by_partitions: OnceLock<bool>,
    provers: Mutex<HashMap<(Colour, Outcome), AtomProver>>,
}

impl<'a> Oracle<'a> {
    /// The oracle, and the reduced position if it is small enough.
    pub fn new(position: &'a Position, budget: &Budget) -> (Self, Option<SmallPosition>) {
        let network = &position.network;
        with_width!(network.vertices(), W => {
            let mut graph = Graph::<W>::new(network);
            let red = graph.reduce().captured[Colour::Red as usize];
            let colours = graph.gaps().map(|cell| if red.has(cell) { Colour::Red } else { Colour::Blue });
            let order: Vec<usize> = graph.cells.collect();
            let oracle = Self {
                position,
                cells: network.cells_at(graph.cells),
                filled: colours.zip(network.cells_at(graph.gaps())).collect(),
                is_by_partitions: OnceLock::new(),
                provers: Mutex::default(),
            };
            let small = || SmallPosition { graph: graph.renumbered(&order), red: Bits::EMPTY };
            (oracle, (graph.ports + order.len() <= budget.tuning().most_small_vertices).then(small))
        })
    }

    /// The vertex of `cell` in the root, unless the reductions filled it.
    pub fn vertex(&self, cell: Cell) -> Option<usize> {
        Some(self.position.network.ports + self.cells.binary_search(&cell).ok()?)
    }
}

impl<'s> Builder<'_, 's> {
    /// The prover's verdict, if the claim is one for it. With no `stones` it is on the root, and has no carrier.
    pub(super) fn ask_oracle(
        &mut self,
        stones: Option<Stones>,
        claim: Claim<'s>,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        let oracle = &self.shared.oracle;
        let (Position { region, table, .. }, ports) =
            (oracle.position, oracle.position.network.ports);
        let Some(outcome) = claim.game.outcome().filter(|_| self.scope == Scope::Whole) else {
            return Ok(None);
        };
        if oracle.is_by_partitions.get().is_none() {
            let _ = oracle
                .is_by_partitions
                .set(table.frame().is_by_partitions(&mut self.games.meter)?);
        }
        if oracle.is_by_partitions.get() != Some(&true) || !self.budget.applies(Technique::Oracle) {
            return Ok(None);
        }
        let _timer = self.budget.timer(Technique::Oracle);
        let budget = self.budget.clone().with_threads(1);
        let make = || {
            let goal = table.frame().goal(claim.ally, &table.links(outcome));
            Arc::new((Task::new(region, &goal), Prover::new(&budget)))
        };
        let (task, prover) = &*Arc::clone(
            lock(&oracle.provers)
                .entry((claim.ally, outcome))
                .or_insert_with(make),
        );

        let mut placed = oracle.filled.clone();
        if let Some(Stones { empty, red }) = stones {
            let filled = (ports..)
                .zip(&oracle.cells)
                .filter(|&(vertex, _)| !empty.has(vertex));
            placed.extend(filled.map(|(vertex, &cell)| {
                (
                    if red.has(vertex) {
                        Colour::Red
                    } else {
                        Colour::Blue
                    },
                    cell,
                )
            }));
        }
        let proof = prover.solve(task, &placed, claim.mover(), &budget)?;
        let vertex = |&cell: &Cell| oracle.vertex(cell).filter(|_| stones.is_some());
        Ok(Some(Fact {
            claim,
            holds: proof.winner == claim.ally,
            carrier: proof.carrier.iter().filter_map(vertex).collect(),
        }))
    }
}
