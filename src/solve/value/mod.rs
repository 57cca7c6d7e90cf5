//! The value builder: canonical forms of position graphs.
//!
//! A position is split into parts if it can be. Else, with few ports and so a small value, the value is
//! guessed and verified; with many, it is made from all useful moves.

mod all_moves;
mod bounds;
mod guess;
mod lines;
mod memory;
mod oracle;
mod parts;
#[cfg(test)]
mod tests;

use hashbrown::HashMap;

use self::bounds::{Bounds, Claim, Workspace};
use self::guess::Chosen;
use self::memory::{Headway, OwnValues, Survivors, Values};
use self::oracle::Oracle;
pub(super) use self::parts::OutcomesAndParts;
use super::{Position, method};
use crate::budget::{Busy, Stopped, TranspositionTable, with_stack};
use crate::game::{Arena, Calculator, Dag, Outcome, Relation, StoredGame};
use crate::grid::{Bits, Colour, vectorised, with_width};
use crate::region::{Filled, Graph, InferiorMoves};
use crate::tuning::Budget;
use crate::tuning::Technique;

type Game<'s> = &'s StoredGame<'s>;

const NEVER_TURNED_AWAY: &str = "only a caller that can wait is turned away";

impl Position {
    pub(super) fn built_value(&self, budget: &Budget) -> Result<Dag, Stopped> {
        let packed = self.build(budget, |builder, root| {
            let value = builder.root_value(root)?;
            builder.games.pack(value)
        });
        packed?.into_dag(budget)
    }

    /// Whether `game relation self` as `ally` sees it. The game's atoms are `outcomes` of this position's table.
    pub(super) fn surpasses(
        &self,
        ally: Colour,
        game: &Dag,
        outcomes: &[Outcome],
        relation: Relation,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        self.build(budget, |builder, root| {
            let nodes = builder
                .games
                .import(game, outcomes, Calculator::simplified)?;
            builder.root_verdict(
                root,
                Claim {
                    game: nodes[nodes.len() - 1],
                    relation,
                    ally,
                },
            )
        })
    }

    /// Runs `question` on all threads, with the reduced position if it is small enough.
    ///
    /// It is run again after each collection of a full store.
    fn build<T: Send>(
        &self,
        budget: &Budget,
        question: impl for<'a, 's> Fn(
            &mut Builder<'a, 's>,
            Option<&SmallPosition>,
        ) -> Result<T, Stopped>
        + Sync,
    ) -> Result<T, Stopped> {
        let (oracle, root) = Oracle::new(self, budget);
        let outcomes = OutcomesAndParts::new(&self.table);
        let (mut survivors, mut headway) = (Survivors::default(), Headway::default());
        loop {
            let arena = Arena::new();
            let store = budget.store(&arena, &outcomes);
            let shared = Shared {
                position: self,
                outcomes: &outcomes,
                oracle: &oracle,
                values: Values::new(survivors, &store, budget)?,
                bounds: Bounds::default(),
                chosen: TranspositionTable::new(budget),
                busy: Busy::new(budget),
            };
            let answer = budget.race(&|_, budget| {
                let _timer = budget.timer(Technique::ValueSearch);
                let mut builder = Builder {
                    budget,
                    games: store.calculator(budget),
                    shared: &shared,
                    own: OwnValues::new(budget),
                    scope: Scope::Whole,
                    atoms: HashMap::new(),
                    workspace: Workspace::new(&shared.bounds),
                    spare_positions: Vec::new(),
                    spare_sides: Vec::new(),
                };
                let answer = question(&mut builder, root.as_ref());
                shared.values.inherit(builder.own);
                answer
            });
            if !matches!(answer, Err(Stopped::Memory)) || !budget.applies(Technique::Collection) {
                return answer;
            }
            // All but the games themselves goes first, to make room.
            let (values, packer) = ({ shared }.values, store.packer(budget));
            drop(store);
            survivors = values.collect(packer, budget)?;
            headway.check(&survivors)?;
        }
    }
}

struct Shared<'a, 's> {
    position: &'a Position,
    outcomes: &'a OutcomesAndParts<'a>,
    oracle: &'a Oracle<'a>,
    values: Values<'s>,
    bounds: Bounds<'s>,
    chosen: TranspositionTable<Chosen>,
    busy: Busy,
}

/// What the ports of the graph in hand are.
#[derive(Clone, Copy, PartialEq)]
enum Scope {
    /// The region's own, and the cells have the numbers that the oracle knows.
    Whole,
    /// The region's own, but the cells have other numbers.
    Renumbered,
    /// The junctions round a part.
    Part,
}

/// A position of at most 64 vertices, with the cells that Red has taken on the way to it.
#[derive(Clone, Default)]
struct SmallPosition {
    graph: Graph<1>,
    red: Bits<1>,
}

impl SmallPosition {
    #[inline(always)]
    fn follow(
        &mut self,
        parent: &SmallPosition,
        mover: Colour,
        cell: usize,
        budget: &Budget,
    ) -> Filled<1> {
        self.graph.clone_from(&parent.graph);
        let mut filled = self
            .graph
            .play_and_reduce(mover, cell, budget.uses(Technique::FillIn));
        filled.captured[mover as usize] |= Bits::one(cell);
        self.red = parent.red | filled.captured[Colour::Red as usize];
        filled
    }
}

struct Builder<'a, 's> {
    budget: &'a Budget,
    games: Calculator<'s>,
    shared: &'a Shared<'a, 's>,
    own: OwnValues<'s>,
    scope: Scope,
    atoms: HashMap<u128, Game<'s>>,
    workspace: Workspace<'a, 's>,
    spare_positions: Vec<SmallPosition>,
    spare_sides: Vec<[Vec<Game<'s>>; 2]>,
}

impl<'s> Builder<'_, 's> {
    fn root_value(&mut self, root: Option<&SmallPosition>) -> Result<Game<'s>, Stopped> {
        if let Some(small) = root {
            return self.value(small);
        }
        let network = &self.shared.position.network;
        with_width!(network.vertices(), W => {
            let mut graph = Graph::<W>::new(network);
            graph.reduce();
            if self.split(&graph)?.is_none() {
                for ally in Colour::BOTH {
                    let game = self.outcome_if_all(&graph, ally)?;
                    if self.ask_oracle(None, Claim { game, relation: Relation::Leq, ally })?.is_some_and(|fact| fact.holds) {
                        return Ok(game);
                    }
                }
            }
            self.within(Scope::Renumbered, |builder| builder.value_of_any(&graph))
        })
    }

    fn root_verdict(
        &mut self,
        root: Option<&SmallPosition>,
        claim: Claim<'s>,
    ) -> Result<bool, Stopped> {
        let position = self.shared.position;
        let mut end = |links| {
            let outcome = position.table.number(links, &mut self.games.meter)?;
            self.games.atom(outcome)
        };
        let ends = [end(&position.greatest)?, end(&position.least)?];
        if let Some(fact) = claim.settle_by_ends(ends, &mut self.games)? {
            return Ok(fact.winner() == claim.ally);
        }
        if let Some(small) = root
            && self.split(&small.graph)?.is_none()
        {
            return Ok(self
                .decide(small, claim, false)?
                .is_some_and(|fact| fact.winner() == claim.ally));
        }
        if root.is_none()
            && let Some(fact) = self.ask_oracle(None, claim)?
        {
            return Ok(fact.holds);
        }
        let value = self.root_value(root)?;
        self.games
            .holds_for(claim.ally.player(), claim.game, claim.relation, value)
    }

    fn within<T>(&mut self, scope: Scope, task: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.scope, scope);
        let result = with_stack(|| task(self));
        self.scope = outer;
        result
    }

    #[inline(always)]
    fn moves<const W: usize>(&self, graph: &Graph<W>, mover: Colour) -> Bits<W> {
        match self.budget.uses(Technique::InferiorMoves) {
            true => graph.useful_moves(mover),
            false => graph.cells,
        }
    }

    #[inline(always)]
    fn scoped(&self, digest: u128) -> u128 {
        digest ^ u128::from(self.scope == Scope::Part)
    }

    /// The value of a reduced graph of any width. A wide one is played out until it is narrow.
    fn value_of_any<const W: usize>(&mut self, graph: &Graph<W>) -> Result<Game<'s>, Stopped> {
        self.games.meter.spend(graph.bytes() / 8)?;
        let order = graph.canonical_order();
        if graph.ports + order.len() <= self.budget.tuning().most_small_vertices {
            return self.value(&SmallPosition {
                graph: graph.renumbered(&order),
                red: Bits::EMPTY,
            });
        }
        let key = self.scoped(graph.canonical_digest());
        let value = self.recall_or(key, order.len(), false, |builder| {
            builder.value_of_wide(graph)
        })?;
        Ok(value.expect(NEVER_TURNED_AWAY))
    }

    fn value_of_wide<const W: usize>(&mut self, graph: &Graph<W>) -> Result<Game<'s>, Stopped> {
        let mut lease = self.games.meter.limits().lease();
        lease.take(3 * graph.bytes())?;
        if let Some(value) = self.shortcut(graph)? {
            return Ok(value);
        }
        let mut sides = [Vec::new(), Vec::new()];
        for mover in Colour::BOTH {
            for cell in self.moves(graph, mover) {
                let mut option = graph.clone();
                option.play_and_reduce(mover, cell, self.budget.uses(Technique::FillIn));
                sides[mover as usize].push(with_stack(|| self.value_of_any(&option))?);
            }
        }
        self.games.simplified(sides)
    }

    fn value(&mut self, small: &SmallPosition) -> Result<Game<'s>, Stopped> {
        Ok(self
            .value_unless_busy(small, false)?
            .expect(NEVER_TURNED_AWAY))
    }

    fn value_unless_busy(
        &mut self,
        small: &SmallPosition,
        can_wait: bool,
    ) -> Result<Option<Game<'s>>, Stopped> {
        let graph = &small.graph;
        let guesses = method::guesses(graph.ports, graph.cells.len(), self.budget);
        if !guesses && let Some(value) = self.value_in_lanes(small, can_wait) {
            return value;
        }
        self.games.meter.spend(4 + graph.cells.len() / 2)?;
        let key = self.scoped(vectorised::<1, _>(
            #[inline(always)]
            || graph.canonical_digest(),
        ));
        self.recall_or(key, graph.cells.len(), can_wait, |builder| {
            if let Some(value) = builder.shortcut(graph)? {
                return Ok(value);
            }
            let mut option = builder.spare_positions.pop().unwrap_or_default();
            let method = if guesses && builder.budget.applies(Technique::GuessAndVerify) {
                Self::guess_and_verify
            } else {
                Self::try_all_moves
            };
            let value = with_stack(|| method(builder, small, &mut option))?;
            builder.spare_positions.push(option);
            Ok(value)
        })
    }

    /// The value, if no move matters or the position splits.
    fn shortcut<const W: usize>(&mut self, graph: &Graph<W>) -> Result<Option<Game<'s>>, Stopped> {
        let least = self.outcome_if_all(graph, Colour::Blue)?;
        if least == self.outcome_if_all(graph, Colour::Red)? {
            return Ok(Some(least));
        }
        self.value_by_parts(graph)
    }

    #[inline(always)]
    fn outcome_if_all<const W: usize>(
        &mut self,
        graph: &Graph<W>,
        colour: Colour,
    ) -> Result<Game<'s>, Stopped> {
        let rows = graph.rows_if_all(colour);
        let is_part = self.scope == Scope::Part;
        let key = xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(&rows))
            ^ (W << 1 | usize::from(is_part)) as u128;
        if let Some(&atom) = self.atoms.get(&key) {
            return Ok(atom);
        }
        let outcome = self.shared.outcomes.number(
            &graph.links_if_all(colour),
            is_part,
            &mut self.games.meter,
        )?;
        let atom = self.games.atom(outcome)?;
        self.atoms.insert(key, atom);
        Ok(atom)
    }
}
