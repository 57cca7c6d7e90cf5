//! Values made from all useful moves, which is the way for many ports and for few cells.

use super::{Builder, Game, SmallPosition};
use crate::budget::{Stopped, with_stack};
use crate::grid::{Bits, Colour};
use crate::region::Lanes;
use crate::solve::moves::best_of;
use crate::tuning::Technique;

/// With fewer cells, a shortcut is too seldom found to pay for the look.
const FEWEST_CELLS_TO_SHORTCUT: usize = 5;

impl<'s> Builder<'_, 's> {
    /// The value of the game of the moves `untried`, those with the highest `score` first.
    ///
    /// `follow` gives the value after a move and the moves that it dominates, or leaves it to another thread for now.
    #[inline(always)]
    fn value_of_moves(
        &mut self,
        mut untried: [Bits<1>; 2],
        score: impl Fn(usize) -> f32,
        mut follow: impl FnMut(
            &mut Self,
            Colour,
            usize,
            bool,
        ) -> Result<Option<(Game<'s>, Bits<1>)>, Stopped>,
    ) -> Result<Game<'s>, Stopped> {
        let mut sides = self.spare_sides.pop().unwrap_or_default();
        for can_wait in [true, false] {
            for mover in Colour::BOTH {
                let (side, mut waiting) = (mover as usize, Bits::EMPTY);
                while let Some(cell) = best_of(untried[side] - waiting, &score) {
                    match follow(self, mover, cell, can_wait)? {
                        Some((value, dominated)) => {
                            sides[side].push(value);
                            untried[side] -= dominated.with(cell);
                        }
                        None => waiting = waiting.with(cell),
                    }
                }
            }
        }
        let value = self.games.simplified_from(&sides)?;
        // A stone never hurts. Many proofs come down to that, and are long if they must find it out again.
        if self.budget.applies(Technique::HelpfulMoves) {
            self.games.assume_moves_help(value, &sides);
        }
        sides.iter_mut().for_each(Vec::clear);
        self.spare_sides.push(sides);
        Ok(value)
    }

    pub(super) fn try_all_moves(
        &mut self,
        small: &SmallPosition,
        option: &mut SmallPosition,
    ) -> Result<Game<'s>, Stopped> {
        let graph = &small.graph;
        self.value_of_moves(
            Colour::BOTH.map(|mover| self.moves(graph, mover)),
            |cell| graph.near[cell].len() as f32,
            |builder, mover, cell, can_wait| {
                let filled = option.follow(small, mover, cell, builder.budget);
                let value = builder.value_unless_busy(option, can_wait)?;
                Ok(value.map(|value| (value, filled.dominated)))
            },
        )
    }

    /// As [`Builder::value_unless_busy`], if the position suits the lanes, and they are switched on.
    pub(super) fn value_in_lanes(
        &mut self,
        small: &SmallPosition,
        can_wait: bool,
    ) -> Option<Result<Option<Game<'s>>, Stopped>> {
        let needed = [
            Technique::Lanes,
            Technique::FillIn,
            Technique::InferiorMoves,
        ];
        if !needed.iter().all(|&needed| self.budget.uses(needed)) {
            return None;
        }
        let lanes = Lanes::of(&small.graph)?;
        lanes.simd.run(
            #[inline(always)]
            || {
                Some(match lanes.cells() {
                    ..=8 => self.recall_or_expand::<1>(&lanes, can_wait),
                    _ => self.recall_or_expand::<2>(&lanes, can_wait),
                })
            },
        )
    }

    #[inline(always)]
    fn recall_or_expand<const K: usize>(
        &mut self,
        lanes: &Lanes,
        can_wait: bool,
    ) -> Result<Option<Game<'s>>, Stopped> {
        self.games.meter.spend(3)?;
        let ranks = lanes.ranks::<K>();
        let key = self.scoped(lanes.digest(&ranks));
        self.recall_or(
            key,
            lanes.cells(),
            can_wait,
            #[inline(always)]
            |builder| {
                let lanes = lanes.renumbered(&ranks);
                with_stack(|| match lanes.cells() {
                    ..=8 => builder.expand::<1>(&lanes),
                    _ => builder.expand::<2>(&lanes),
                })
            },
        )
    }

    #[inline(never)]
    fn expand<const K: usize>(&mut self, lanes: &Lanes) -> Result<Game<'s>, Stopped> {
        self.budget.count(Technique::Lanes, 1);
        if !(1..FEWEST_CELLS_TO_SHORTCUT).contains(&lanes.cells()) {
            let mut small = self.spare_positions.pop().unwrap_or_default();
            lanes.write_to(&mut small.graph);
            let value = self.shortcut(&small.graph)?;
            self.spare_positions.push(small);
            if let Some(value) = value {
                return Ok(value);
            }
        }
        lanes.simd.run(
            #[inline(always)]
            || {
                let score = |cell| lanes.degree(cell) as f32;
                let mut moves = lanes.useful_moves::<K>();
                let mut options = [[[*lanes; 8]; K]; 2];
                // All moves are played before any is valued, since a later one may dominate it.
                for mover in Colour::BOTH {
                    let (side, mut played) = (mover as usize, Bits::EMPTY);
                    while let Some(cell) = best_of(moves[side] - played, score) {
                        let option = &mut options[side][cell / 8][cell % 8];
                        moves[side] -= option
                            .play_and_reduce::<K>(mover, cell)
                            .dominated
                            .without(cell);
                        played = played.with(cell);
                    }
                }
                self.value_of_moves(
                    moves,
                    score,
                    #[inline(always)]
                    |builder, mover, cell, can_wait| {
                        let option = &options[mover as usize][cell / 8][cell % 8];
                        let value = builder.recall_or_expand::<K>(option, can_wait)?;
                        Ok(value.map(|value| (value, Bits::EMPTY)))
                    },
                )
            },
        )
    }
}
