//! What settles a claim on a stored position without a move being tried.

use super::facts::{Claim, Fact};
use super::table::Node;
use super::words::halves;
use super::{Halt, Workspace};
use crate::budget::Stopped;
use crate::grid::{Bits, Colour};
use crate::solve::value::{Builder, Scope};
use crate::tuning::Technique;

impl<'s> Builder<'_, 's> {
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        node: Node,
        claim: Claim<'s>,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        let namer = &mut self.workspace.namer;
        if let Some(value) = node.value() {
            return claim
                .settle_by_value(namer.game(value), node.size.all_cells(), &mut self.games)
                .map(Some);
        }
        for word in node.facts() {
            let [code, carrier] = halves(word);
            let fact = namer.fact(code, Bits::EMPTY);
            if fact.settles(claim, &mut self.games)? {
                return Ok(Some(Fact {
                    carrier: node.unpack(carrier),
                    ..fact
                }));
            }
        }
        Ok(None)
    }

    /// Stores a fact, in the place of one that it implies if there is one.
    #[inline(always)]
    pub(super) fn record(&mut self, node: Node, fact: Fact<'s>) -> Result<Fact<'s>, Halt> {
        let Workspace { namer, cursor, .. } = &mut self.workspace;
        let fact = Fact {
            carrier: node.size.carrier(fact.carrier),
            ..fact
        };
        let mut replaced = None;
        for (index, word) in node.facts().enumerate() {
            let old = namer.fact(word as u32, Bits::EMPTY);
            if old.holds == fact.holds
                && old.claim.ally == fact.claim.ally
                && fact.settles(old.claim, &mut self.games)?
            {
                replaced = Some(index);
                break;
            }
        }
        if let Some(code) = namer.code(fact) {
            node.add_fact(code, fact.carrier, replaced, cursor)?;
        }
        Ok(fact)
    }

    #[cold]
    pub(super) fn evaluate(
        &mut self,
        node: Node,
        claim: Claim<'s>,
    ) -> Result<Option<Fact<'s>>, Halt> {
        let scope = if self.scope == Scope::Part {
            Scope::Part
        } else {
            Scope::Renumbered
        };
        let generation = self.workspace.generation;
        let value = self.with_graph(node, |builder, small| {
            builder.within(scope, |builder| builder.value(small))
        })?;
        node.set_value(self.workspace.namer.id(value));
        // The cursor would now be in another table.
        if self.workspace.generation != generation {
            return Err(Halt::Full);
        }
        Ok(Some(claim.settle_by_value(
            value,
            node.size.all_cells(),
            &mut self.games,
        )?))
    }

    #[inline(always)]
    pub(super) fn settle_by_ends(
        &mut self,
        node: Node,
        claim: Claim<'s>,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        let [red, blue] = match node.ends() {
            Some(ends) => ends,
            None => self.find_ends(node)?,
        };
        let namer = &mut self.workspace.namer;
        claim.settle_by_ends([namer.game(red), namer.game(blue)], &mut self.games)
    }

    fn find_ends(&mut self, node: Node) -> Result<[u32; 2], Stopped> {
        let ends = self.with_graph(node, |builder, small| {
            let mut end = |colour| builder.outcome_if_all(&small.graph, colour);
            Ok([end(Colour::Red)?, end(Colour::Blue)?])
        })?;
        let ends = ends.map(|end| self.workspace.namer.id(end));
        node.set_ends(ends);
        Ok(ends)
    }

    /// A stone never hurts, so what the mover wins after a move of the opponent's is won here too.
    #[inline(always)]
    pub(super) fn settle_by_worse_position(
        &mut self,
        node: Node,
        claim: Claim<'s>,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        let mover = claim.mover();
        let Some(list) = node
            .list(!mover)
            .filter(|_| self.budget.uses(Technique::WorsePositions))
        else {
            return Ok(None);
        };
        for index in 0..list.len {
            if let Some(option) = list.option(index)
                && let Some(fact) = self.recall(node.table.node(option), claim)?
                && fact.winner() == mover
                && let Some(link) = list.link(index)
            {
                self.budget.count(Technique::WorsePositions, 1);
                return Ok(Some(Fact {
                    carrier: link.carrier(mover, fact.carrier),
                    ..fact
                }));
            }
        }
        Ok(None)
    }
}
