//! The search that settles a claim on a stored position.
//!
//! Positions are monotone, so whoever would win by passing wins by any move too, and no pass is tried.

use super::Halt;
use super::facts::{Claim, Fact};
use super::list::List;
use super::table::Node;
use crate::budget::with_stack;
use crate::grid::{Bits, Colour, vectorised};
use crate::region::InferiorMoves;
use crate::solve::value::oracle::Stones;
use crate::solve::value::{Builder, NEVER_TURNED_AWAY};
use crate::tuning::Technique;

/// Threads tell each other only of work on positions this large.
const FEWEST_CELLS_TO_SHARE: usize = 12;

/// How far the search for one claim on one position has come.
#[derive(Clone, Copy)]
pub(super) struct Progress {
    /// Each move outside it is refuted, by replies that need the `carrier`.
    mustplay: Bits<1>,
    carrier: Bits<1>,
    /// The index of the move in hand.
    current: Option<usize>,
    /// How many moves in the claim's game are refuted.
    game_moves: usize,
}

impl<'s> Builder<'_, 's> {
    /// As [`Builder::decide`], with the carrier by the ranks of the cells.
    #[inline(always)]
    pub(super) fn decide_at(
        &mut self,
        node: Node,
        stones: Option<Stones>,
        claim: Claim<'s>,
        can_wait: bool,
    ) -> Result<Option<Fact<'s>>, Halt> {
        match self.recall(node, claim)? {
            Some(fact) => Ok(Some(fact)),
            None => self.investigate(node, stones, claim, can_wait),
        }
    }

    #[inline(never)]
    fn investigate(
        &mut self,
        node: Node,
        stones: Option<Stones>,
        claim: Claim<'s>,
        can_wait: bool,
    ) -> Result<Option<Fact<'s>>, Halt> {
        vectorised::<1, _>(
            #[inline(always)]
            || self.settle(node, stones, claim, can_wait),
        )
    }

    #[inline(always)]
    fn settle(
        &mut self,
        node: Node,
        stones: Option<Stones>,
        claim: Claim<'s>,
        can_wait: bool,
    ) -> Result<Option<Fact<'s>>, Halt> {
        self.games.meter.spend(6)?;
        if self.is_cheaper_to_evaluate(node.size.cells(), node.size.ports()) {
            return self.evaluate(node, claim);
        }
        if let Some(fact) = self.settle_by_ends(node, claim)? {
            return Ok(Some(fact));
        }
        if let Some(fact) = self.settle_by_worse_position(node, claim)? {
            return self.record(node, fact).map(Some);
        }
        let mark = (node.size.cells() >= FEWEST_CELLS_TO_SHARE).then(|| {
            let key = u128::from(claim.digest() << 31 ^ u64::from(node.address));
            self.shared.busy.enter(
                key.wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835),
                can_wait,
            )
        });
        if matches!(mark, Some(None)) {
            return Ok(None);
        }
        self.budget.count(Technique::Bounds, 1);
        let is_large = !node.size.is_canonical()
            && node.size.cells() >= self.budget.tuning().fewest_cells_to_prove;
        let stones = stones.filter(|_| is_large);
        if let Some(stones) = stones
            && let Some(fact) = self.ask_oracle(Some(stones), claim)?
        {
            let ranks = stones
                .empty
                .enumerate()
                .filter(|&(_, cell)| fact.carrier.has(cell));
            let carrier = ranks.map(|(rank, _)| rank).collect();
            return self.record(node, Fact { carrier, ..fact }).map(Some);
        }
        let mut progress = Progress {
            mustplay: Bits::below(node.size.cells()),
            carrier: Bits::EMPTY,
            current: None,
            game_moves: 0,
        };
        if !self.workspace.unfinished.is_empty() {
            let key = self.key_in_any_table(node, claim);
            progress = self.workspace.unfinished.remove(&key).unwrap_or(progress);
        }
        let found = self.search(node, stones, claim, &mut progress);
        if let Err(Halt::Full) = found {
            let key = self.key_in_any_table(node, claim);
            self.workspace.unfinished.insert(key, progress);
        }
        found.map(Some)
    }

    /// A move that wins whatever follows. With many ports there often is one, and it is seldom the likeliest.
    #[inline(never)]
    fn decisive_move(
        &mut self,
        node: Node,
        list: List,
        claim: Claim<'s>,
    ) -> Result<Option<usize>, Halt> {
        for index in 0..list.len {
            let link = self.link(node, list, claim.mover(), index)?;
            let reply =
                self.settle_by_ends(node.table.node(link.option), claim.after_a_move(claim.game))?;
            if reply.is_some_and(|reply| reply.winner() == claim.mover()) {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    #[cold]
    fn key_in_any_table(&mut self, node: Node, claim: Claim) -> (u128, u64) {
        node.load(&mut self.workspace.packed);
        (self.workspace.packed.digest(), claim.digest())
    }

    #[inline(always)]
    fn search(
        &mut self,
        node: Node,
        stones: Option<Stones>,
        claim: Claim<'s>,
        progress: &mut Progress,
    ) -> Result<Fact<'s>, Halt> {
        let (mover, all) = (claim.mover(), Bits::below(node.size.cells()));
        let list = match node.list(mover) {
            Some(list) => list,
            None => self.list_moves(node, mover)?,
        };
        let Progress {
            mustplay,
            carrier,
            current,
            game_moves,
        } = progress;
        let (mut untried, mut postponed) = (Bits::<1>::below(list.len), Bits::<1>::EMPTY);
        if current.is_none() && node.size.ports() > self.budget.tuning().most_ports_to_guess {
            *current = self.decisive_move(node, list, claim)?;
        }
        let mut next = current.or(Some(list.favourite()));
        while let Some(index) = next
            .take()
            .or_else(|| untried.first())
            .or_else(|| postponed.first())
        {
            // The first move often wins, and then work on the others would be wasted.
            let can_wait = untried.has(index) && *mustplay != all;
            (untried, postponed) = (untried.without(index), postponed.without(index));
            if !mustplay.has(list.cell(index)) {
                continue;
            }
            *current = Some(index);
            let link = self.link(node, list, mover, index)?;
            let stones =
                stones.map(|stones| stones.after(link.empty(), link.held[Colour::Red as usize]));
            let option = node.table.node(link.option);
            let Some(reply) =
                self.decide_at(option, stones, claim.after_a_move(claim.game), can_wait)?
            else {
                postponed.insert(index);
                continue;
            };
            let needed = link.carrier(reply.winner(), reply.carrier);
            if reply.winner() == mover {
                list.set_favourite(index);
                // The reply's own game may be stronger than the claim's, and then so is this fact.
                let claim = reply.claim.after_a_move(reply.claim.game);
                return self.record(
                    node,
                    Fact {
                        claim,
                        holds: reply.holds,
                        carrier: needed,
                    },
                );
            }
            // The reply wins even if the mover gets every other cell, so each move outside its carrier fails too.
            (*mustplay, *carrier) = (*mustplay & needed, *carrier | needed);
        }
        for &game in &claim.game.options(!mover.player())[*game_moves..] {
            let claim = claim.after_a_move(game);
            let reply = match self.recall(node, claim)? {
                Some(reply) => reply,
                // The game may be of any depth, unlike the position.
                None => with_stack(|| self.investigate(node, stones, claim, false))?
                    .expect(NEVER_TURNED_AWAY),
            };
            if reply.winner() == mover {
                return Ok(reply);
            }
            (*carrier, *game_moves) = (*carrier | reply.carrier, *game_moves + 1);
        }
        let (mustplay, mut carrier) = (*mustplay, *carrier);
        if !node.size.is_canonical() && !mustplay.is_empty() && carrier != all {
            let ports = node.size.ports();
            let [mustplay, needed] = [
                Bits([mustplay.0[0] << ports]),
                Bits([carrier.0[0] << ports]),
            ];
            let needed = self.with_graph(node, |_, small| {
                small.graph.carrier_against(mover, mustplay, needed)
            });
            carrier = Bits([needed.0[0] >> ports]);
        }
        self.record(
            node,
            Fact {
                claim,
                holds: mover != claim.ally,
                carrier,
            },
        )
    }
}
