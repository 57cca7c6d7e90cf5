//! The comparison game between a position and a known game, which needs no value of the position.
//!
//! This file enters the table of positions and renews it when it is full. `search.rs` plays the game on it.

mod expand;
mod facts;
mod list;
mod packed;
mod ranking;
mod recall;
mod search;
mod table;
mod words;

use std::sync::{Arc, Mutex};

use hashbrown::HashMap;

pub(super) use self::facts::{Claim, Fact};
use self::facts::{Namer, Names};
use self::packed::PackedGraph;
pub(super) use self::ranking::score;
use self::search::Progress;
use self::table::{Node, Table};
use self::words::{Cursor, Full};
use super::oracle::Stones;
use super::{Builder, Game, Scope, SmallPosition};
use crate::budget::{Stopped, lock};
use crate::region::Graph;
use crate::tuning::{Budget, Technique};

/// What the threads know of positions and games.
#[derive(Default)]
pub(super) struct Bounds<'s> {
    /// The table in use, and how many there have been. Most questions need none.
    table: Mutex<(Option<Arc<Table>>, usize)>,
    names: Names<'s>,
}

/// What one thread keeps from one search to the next.
pub(super) struct Workspace<'a, 's> {
    namer: Namer<'a, 's>,
    /// The number of the table that `cursor` is in.
    generation: usize,
    cursor: Cursor,
    packed: PackedGraph,
    graph: Graph<1>,
    /// The searches that a full table has cut short. They go on where they were, so no table is too small.
    unfinished: HashMap<(u128, u64), Progress>,
}

impl<'a, 's> Workspace<'a, 's> {
    pub fn new(bounds: &'a Bounds<'s>) -> Self {
        Self {
            namer: Namer::new(&bounds.names),
            generation: 0,
            cursor: 0..0,
            packed: PackedGraph::EMPTY,
            graph: Graph::default(),
            unfinished: HashMap::new(),
        }
    }
}

/// Why a search ends early.
enum Halt {
    Stopped(Stopped),
    /// The table is full, or a search within this one has found it so.
    Full,
}

impl From<Stopped> for Halt {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

impl From<Full> for Halt {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

impl Bounds<'_> {
    #[cfg(test)]
    pub fn tables(&self) -> usize {
        lock(&self.table).1
    }

    /// The table in use and its number. If that is the `full` one, a new one takes over its dearest positions.
    fn table(&self, full: Option<&Table>, budget: &Budget) -> (Arc<Table>, usize) {
        let (current, generation) = &mut *lock(&self.table);
        if current
            .as_deref()
            .is_none_or(|table| full.is_some_and(|full| std::ptr::eq(table, full)))
        {
            let (table, cursor) = (Table::new(budget), &mut (0..0));
            if let Some(full) = full {
                log::debug!("the table of bounds is full, and keeps its largest positions");
                let _ = full
                    .dearest()
                    .into_iter()
                    .try_for_each(|address| table.adopt(full.node(address), cursor));
            }
            table.words.obey_the_limit(budget);
            (*current, *generation) = (Some(Arc::new(table)), *generation + 1);
        }
        (
            Arc::clone(current.as_ref().expect("there is one now")),
            *generation,
        )
    }
}

impl<'s> Builder<'_, 's> {
    /// A fact that settles `claim`, or `None` if another thread is at it and the caller `can_wait`.
    pub(super) fn decide(
        &mut self,
        small: &SmallPosition,
        claim: Claim<'s>,
        can_wait: bool,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        let cells = small.graph.cells;
        if self.is_cheaper_to_evaluate(cells.len(), small.graph.ports)
            || !self.budget.uses(Technique::Bounds)
        {
            let value = self.value(small)?;
            return claim
                .settle_by_value(value, cells, &mut self.games)
                .map(Some);
        }
        let stones = (self.scope == Scope::Whole).then_some(Stones {
            empty: cells,
            red: small.red,
        });
        let mut table = self.enter(None);
        loop {
            let found = (self.intern(&table, &small.graph).map_err(Halt::from))
                .and_then(|node| self.decide_at(node, stones, claim, can_wait));
            match found {
                Ok(fact) => {
                    self.workspace.unfinished.clear();
                    return Ok(fact.map(|fact| Fact {
                        carrier: cells.select(fact.carrier),
                        ..fact
                    }));
                }
                Err(Halt::Stopped(stopped)) => return Err(stopped),
                Err(Halt::Full) => table = self.enter(Some(&table)),
            }
        }
    }

    /// Each port past the third makes a value about as much dearer as a cell does.
    #[inline(always)]
    fn is_cheaper_to_evaluate(&self, cells: usize, ports: usize) -> bool {
        let most = self.budget.tuning().most_cells_to_evaluate;
        cells <= most.saturating_sub(ports.saturating_sub(3))
    }

    /// Lets the value of a large position answer all claims on it.
    pub(super) fn note_value(&mut self, graph: &Graph<1>, value: Game<'s>) {
        let table = self.enter(None);
        if let Ok(node) = self.intern(&table, graph) {
            node.set_value(self.workspace.namer.id(value));
        }
    }

    fn enter(&mut self, full: Option<&Table>) -> Arc<Table> {
        let (table, generation) = self.shared.bounds.table(full, self.budget);
        if std::mem::replace(&mut self.workspace.generation, generation) != generation {
            self.workspace.cursor = 0..0;
        }
        table
    }

    fn intern<'t>(&mut self, table: &'t Table, graph: &Graph<1>) -> Result<Node<'t>, Full> {
        let Workspace {
            packed,
            graph: scratch,
            cursor,
            ..
        } = &mut self.workspace;
        scratch.clone_from(graph);
        packed.pack(scratch, self.scope == Scope::Part, self.budget);
        table.intern(packed, cursor)
    }
}
