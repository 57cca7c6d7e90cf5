//! The value builder: canonical forms of position graphs.
//!
//! A position is split into parts if it can be. Else, with few ports and so a small value, the value is
//! guessed and verified; with many, it is made from all useful moves.

mod bounds;
mod facts;
mod guess;
mod lines;
mod oracle;
mod parts;
#[cfg(test)]
mod tests;
mod thresholds;

use std::sync::atomic::AtomicU32;

use hashbrown::HashMap;

use self::facts::{Claim, Dossier};
use self::guess::Chosen;
use self::oracle::Oracle;
pub(super) use self::parts::Scales;
use self::thresholds::Thresholds;
use super::moves::best_of;
use super::{Position, if_split};
use crate::budget::{Budget, Busy, Cache, Stopped, deeper};
use crate::game::{Arena, Calculator, Dag, Node, Outcome, Relation, Store};
use crate::grid::{Bits, Colour, vectorised, with_width};
use crate::region::{Filled, Graph};

type Game<'s> = &'s Node<'s>;

impl Position {
    pub fn value(&self, budget: &Budget) -> Result<Dag, Stopped> {
        if budget.is_plain() {
            return self.plain_value(budget);
        }
        let two_outcomes = self.two_outcomes(budget)?;
        let search = |budget: &Budget| match &two_outcomes {
            Some(two_outcomes) => two_outcomes.value_after(&[], budget),
            None => self.build(Thresholds::TUNED, budget, |builder, root| {
                let value = builder.root_value(root)?;
                builder.games.export(value)
            }),
        };
        if_split(self.ready(), budget, search, |parts, cut, budget| {
            parts.value(cut, budget)
        })
    }

    /// Whether `game relation self` as `ally` sees it. The game's atoms are `outcomes` of this position's table.
    pub fn surpasses(
        &self,
        ally: Colour,
        game: &Dag,
        outcomes: &[Outcome],
        relation: Relation,
        budget: &Budget,
    ) -> Result<bool, Stopped> {
        self.build(Thresholds::TUNED, budget, |builder, root| {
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

    /// Runs `question` on all threads, with the reduced position as a site if it is narrow enough.
    fn build<T: Send>(
        &self,
        thresholds: Thresholds,
        budget: &Budget,
        question: impl for<'a, 's> Fn(&mut Builder<'a, 's>, Option<&Site>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let (oracle, root) = Oracle::new(self, thresholds.most_vertices_of_site);
        let (arena, scales) = (Arena::new(), Scales::new(&self.table));
        let store = Store::new(&arena, &scales, budget);
        let shared = Shared {
            position: self,
            thresholds,
            scales: &scales,
            oracle,
            values: Cache::new(budget),
            dossiers: Cache::new(budget),
            chosen: Cache::new(budget),
            busy: Busy::new(budget),
            history: std::array::from_fn(|_| {
                std::array::from_fn(|_| AtomicU32::new(1f32.to_bits()))
            }),
        };
        budget.race(|_, budget| {
            let mut builder = Builder {
                games: store.calculator(budget),
                shared: &shared,
                scope: Scope::Whole,
                atoms: HashMap::new(),
                spare_sites: Vec::new(),
            };
            question(&mut builder, root.as_ref())
        })
    }
}

struct Shared<'a, 's> {
    position: &'a Position,
    thresholds: Thresholds,
    scales: &'a Scales<'a>,
    oracle: Oracle<'a>,
    values: Cache<Game<'s>>,
    dossiers: Cache<Dossier<'s>>,
    chosen: Cache<Chosen>,
    busy: Busy,
    /// For each colour, how often each cell has been the winning move, as the bits of a float.
    history: [[AtomicU32; 64]; 2],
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
struct Site {
    graph: Graph<1>,
    red: Bits<1>,
}

impl Site {
    #[inline(always)]
    fn follow(&mut self, parent: &Site, mover: Colour, cell: usize) -> Filled<1> {
        self.graph.clone_from(&parent.graph);
        let mut filled = self.graph.play_and_reduce(mover, cell);
        filled.captured[mover as usize] |= Bits::one(cell);
        self.red = parent.red | filled.captured[Colour::Red as usize];
        filled
    }
}

struct Builder<'a, 's> {
    games: Calculator<'s>,
    shared: &'a Shared<'a, 's>,
    scope: Scope,
    atoms: HashMap<u128, Game<'s>>,
    spare_sites: Vec<Site>,
}

impl<'s> Builder<'_, 's> {
    fn root_value(&mut self, root: Option<&Site>) -> Result<Game<'s>, Stopped> {
        if let Some(site) = root {
            return self.value(site);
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

    fn root_verdict(&mut self, root: Option<&Site>, claim: Claim<'s>) -> Result<bool, Stopped> {
        let position = self.shared.position;
        let mut end = |links| {
            let outcome = position.table.number(links, &mut self.games.meter)?;
            self.games.atom(outcome)
        };
        let ends = Dossier::new([end(&position.greatest)?, end(&position.least)?], 0);
        if let Some(fact) = ends.settle(claim, &mut self.games)? {
            return Ok(fact.winner() == claim.ally);
        }
        if let Some(site) = root
            && self.split(&site.graph)?.is_none()
        {
            return Ok(self
                .decide(site, claim, false)?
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
        let result = deeper(|| task(self));
        self.scope = outer;
        result
    }

    #[inline(always)]
    fn scoped(&self, digest: u128) -> u128 {
        digest ^ u128::from(self.scope == Scope::Part)
    }

    /// The value of a reduced graph of any width. A wide one is played out until it is narrow.
    fn value_of_any<const W: usize>(&mut self, graph: &Graph<W>) -> Result<Game<'s>, Stopped> {
        self.games.meter.spend(graph.bytes() / 8)?;
        let order = graph.canonical_order();
        if graph.ports + order.len() <= self.shared.thresholds.most_vertices_of_site {
            return self.value(&Site {
                graph: graph.renumbered(&order),
                red: Bits::EMPTY,
            });
        }
        let key = self.scoped(graph.canonical_digest());
        if let Some(value) = self.shared.values.get(key) {
            return Ok(value);
        }
        let mut lease = self.games.meter.budget().lease();
        lease.take(3 * graph.bytes())?;
        let value = match self.shortcut(graph)? {
            Some(value) => value,
            None => {
                let mut sides = [Vec::new(), Vec::new()];
                for mover in Colour::BOTH {
                    for cell in graph.useful_moves(mover) {
                        let mut option = graph.clone();
                        option.play_and_reduce(mover, cell);
                        sides[mover as usize].push(deeper(|| self.value_of_any(&option))?);
                    }
                }
                self.games.simplified(sides)?
            }
        };
        self.shared.values.insert(key, value);
        Ok(value)
    }

    fn value(&mut self, site: &Site) -> Result<Game<'s>, Stopped> {
        Ok(self
            .value_unless_busy(site, false)?
            .expect("only a caller that can wait is turned away"))
    }

    fn value_unless_busy(
        &mut self,
        site: &Site,
        can_wait: bool,
    ) -> Result<Option<Game<'s>>, Stopped> {
        let graph = &site.graph;
        self.games.meter.spend(4 + graph.cells.len() / 2)?;
        let key = self.scoped(vectorised(
            #[inline(always)]
            || graph.canonical_digest(),
        ));
        if let Some(value) = self.shared.values.get(key) {
            return Ok(Some(value));
        }
        let Some(_mark) = self.shared.busy.enter(key, can_wait) else {
            return Ok(None);
        };
        let value = match self.shortcut(graph)? {
            Some(value) => value,
            None => {
                let mut option = self.spare_sites.pop().unwrap_or_default();
                let thresholds = &self.shared.thresholds;
                let is_guessed = graph.ports <= thresholds.most_ports_to_guess
                    && graph.cells.len() >= thresholds.fewest_cells_to_guess;
                let method = if is_guessed {
                    Self::guess_and_verify
                } else {
                    Self::try_all_moves
                };
                let value = deeper(|| method(self, site, &mut option))?;
                self.spare_sites.push(option);
                value
            }
        };
        self.shared.values.insert(key, value);
        Ok(Some(value))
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
        let outcome = self.shared.scales.number(
            &graph.links_if_all(colour),
            is_part,
            &mut self.games.meter,
        )?;
        let atom = self.games.atom(outcome)?;
        self.atoms.insert(key, atom);
        Ok(atom)
    }

    fn try_all_moves(&mut self, site: &Site, option: &mut Site) -> Result<Game<'s>, Stopped> {
        let graph = &site.graph;
        let mut sides = [Vec::new(), Vec::new()];
        let mut untried = vectorised(
            #[inline(always)]
            || {
                Colour::BOTH.map(
                    #[inline(always)]
                    |mover| graph.useful_moves(mover),
                )
            },
        );
        for can_wait in [true, false] {
            for mover in Colour::BOTH {
                let (side, mut waiting) = (mover as usize, Bits::EMPTY);
                while let Some(cell) = best_of(untried[side] - waiting, |cell| {
                    graph.near[cell].len() as f32
                }) {
                    let filled = vectorised(
                        #[inline(always)]
                        || option.follow(site, mover, cell),
                    );
                    match self.value_unless_busy(option, can_wait)? {
                        Some(value) => {
                            sides[side].push(value);
                            untried[side] -= filled.dominated.with(cell);
                        }
                        None => waiting = waiting.with(cell),
                    }
                }
            }
        }
        self.games.simplified(sides)
    }
}
