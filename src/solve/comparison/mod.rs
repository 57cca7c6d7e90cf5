//! Comparing two regions of one shape, without their values.
//!
//! Three searches take turns, with more work in each round: for a yes, the comparison game on ever larger
//! patches round the differences; for a no, the prover in chosen contexts; and the game on the whole region.

mod certifier;
mod frame;
mod game;
mod inferior;
mod mirror;
mod patches;
mod referee;
mod refutation;
#[cfg(test)]
mod tests;
mod trials;

use std::cell::Cell;
use std::sync::Arc;

pub(crate) use self::certifier::certify;
pub(crate) use self::frame::in_one_frame;
use self::game::ComparisonGame;
pub(crate) use self::inferior::inferior_moves;
use self::patches::Patches;
use self::refutation::Refutations;
use super::method::{growing, take_turns};
use super::strategy::Reason;
use crate::budget::Stopped;
use crate::game::Relation;
use crate::region::{Frame, Region};
use crate::tuning::Budget;
use crate::tuning::{Technique, Threads};

const SEARCHES: [Technique; 3] = [
    Technique::Patches,
    Technique::ComparisonGame,
    Technique::Refutations,
];

/// What settled a comparison.
pub(crate) enum Evidence {
    /// The comparison game, on the whole regions or on a patch.
    Game(Arc<ComparisonGame>),
    Reason(Reason),
}

struct Searches<'a> {
    relation: Relation,
    whole: Arc<ComparisonGame>,
    patches: Patches<'a>,
    refutations: Refutations<'a>,
}

impl<'a> Searches<'a> {
    fn new(
        frame: &'a Frame,
        regions: [&'a Region; 2],
        relation: Relation,
        budget: &Budget,
    ) -> Self {
        Self {
            relation,
            whole: Arc::new(ComparisonGame::new(frame.clone(), regions, budget)),
            patches: Patches::new(regions, relation),
            refutations: Refutations::new(frame, regions, relation, budget),
        }
    }

    /// Gives each of `searches` that is switched on its turns, until one settles the question.
    fn settle(
        &self,
        searches: &[Technique],
        turns: impl Fn(u32) -> Option<u64>,
        thread: usize,
        budget: &Budget,
    ) -> Result<Option<(bool, Evidence)>, Stopped> {
        let mut tests = match searches.contains(&Technique::Refutations) {
            true => Some(self.refutations.tests(thread, budget)?),
            false => None,
        };
        // Strategies need the game on the whole, whatever the switches say.
        let is_on =
            |&search: &Technique| search == Technique::ComparisonGame || budget.uses(search);
        let searches = searches.iter().copied().filter(is_on).collect();
        let is_late = Cell::new(false);
        let work = |&search: &Technique, round| {
            Some(turns(round)? >> u32::from(search == Technique::Refutations && is_late.get()))
        };
        take_turns(
            searches,
            &work,
            Threads::One,
            budget,
            &mut |&search, budget| {
                let whole = || Arc::clone(&self.whole);
                if search == Technique::ComparisonGame {
                    let shortfall = self.whole.play(self.relation, budget)?;
                    return Ok(Some((shortfall.is_none(), Evidence::Game(whole()))));
                }
                budget.count(search, 1);
                let _timer = budget.timer(search);
                Ok(match (search, &mut tests) {
                    (Technique::Refutations, Some(tests)) => {
                        let verdict = tests.decide(budget);
                        is_late.set(tests.is_late());
                        verdict?.map(|holds| (holds, Evidence::Reason(tests.reason.clone())))
                    }
                    _ if self.patches.prove(budget)? => Some((
                        true,
                        Evidence::Game(self.patches.current(budget)?.unwrap_or_else(whole)),
                    )),
                    _ => None,
                })
            },
        )
    }

    fn settle_at_last(&self, thread: usize, budget: &Budget) -> Result<(bool, Evidence), Stopped> {
        let first = budget.tuning().first_turn_of_comparison;
        let found = self.settle(
            &SEARCHES,
            |round| Some(growing(first, 2, round)),
            thread,
            budget,
        )?;
        Ok(found.expect("the game on the whole never retires"))
    }
}

/// Whether `lower relation upper`, for two regions of the frame's shape.
pub(crate) fn compare_positions(
    frame: &Frame,
    regions: [&Region; 2],
    relation: Relation,
    budget: &Budget,
) -> Result<bool, Stopped> {
    // Where the order is in doubt a patch may know better than the whole, so no race may decide between them.
    let budget = &budget.clone().with_threads(if frame.doubt().is_some() {
        1
    } else {
        budget.threads()
    });
    let mut searches = Searches::new(frame, regions, relation, budget);
    searches.refutations.allow_live_contexts();
    Ok(budget
        .race(&|thread, budget| searches.settle_at_last(thread, budget))?
        .0)
}

/// The same verdict with its evidence, which is a game if one is won quickly.
pub(crate) fn evidence(
    frame: &Frame,
    regions: [&Region; 2],
    relation: Relation,
    budget: &Budget,
) -> Result<(bool, Evidence), Stopped> {
    let searches = Searches::new(frame, regions, relation, budget);
    let one_turn = |round| (round == 0).then_some(Budget::ONE_SECOND / 100);
    match searches.settle(&SEARCHES[..2], one_turn, 0, budget)? {
        Some(found) => Ok(found),
        None => searches.settle_at_last(0, budget),
    }
}
