//! Guess and verify: a value from the few best moves, with the others shown to be gift horses.
//!
//! If `H ⊲ G`, then adding H as a left option leaves the value of G as it is, and likewise a right option with
//! `G ⊲ H` (the gift horse lemma). So let G be made of the chosen moves. If every other move passes
//! that test against this same G, they can be added one after another, and G is the value. A move that fails is chosen.

use super::bounds::{Claim, score};
use super::{Builder, Game, SmallPosition};
use crate::budget::{ReplacementPriority, Stopped};
use crate::game::Relation;
use crate::grid::{Bits, Colour};
use crate::solve::moves::best_of;

/// Each player's moves that the guess at a position is made from. Threads share them, so that they verify one guess.
#[derive(Clone, Copy, Default)]
pub(super) struct Chosen([Bits<1>; 2]);

impl ReplacementPriority for Chosen {
    fn priority(&self) -> u32 {
        (self.0[0].len() + self.0[1].len()) as u32
    }
}

/// The first player, from `preferred` on, who has one of `moves`, and the best such move.
fn next_move(
    moves: [Bits<1>; 2],
    preferred: Colour,
    scores: &[[f32; 64]; 2],
) -> Option<(Colour, usize)> {
    let best = |mover: Colour| {
        Some((
            mover,
            best_of(moves[mover as usize], |cell| scores[mover as usize][cell])?,
        ))
    };
    best(preferred).or_else(|| best(!preferred))
}

impl<'s> Builder<'_, 's> {
    pub(super) fn guess_and_verify(
        &mut self,
        small: &SmallPosition,
        option: &mut SmallPosition,
    ) -> Result<Game<'s>, Stopped> {
        let (key, shared) = (self.scoped(small.graph.digest()), self.shared);
        let mut others = Colour::BOTH.map(|mover| self.moves(&small.graph, mover));
        let mut scores = [[0.0; 64]; 2];
        for mover in Colour::BOTH {
            others[mover as usize]
                .for_each(|cell| scores[mover as usize][cell] = score(&small.graph, mover, cell));
        }
        let mut chosen = Chosen([0, 1].map(|side| {
            best_of(others[side], |cell| scores[side][cell])
                .into_iter()
                .collect()
        }));
        let (mut unverified, mut waiting) = (others, [Bits::EMPTY; 2]);
        let (mut sides, mut guess, mut mover) = ([Vec::new(), Vec::new()], None, Colour::Blue);
        loop {
            chosen = shared.chosen.update(
                key,
                || chosen,
                |all| {
                    let mine = if sides.iter().all(Vec::is_empty) {
                        Chosen::default()
                    } else {
                        chosen
                    };
                    *all = Chosen([0, 1].map(|side| all.0[side] | mine.0[side]));
                    *all
                },
            );
            let missing = [0, 1].map(|side| chosen.0[side] & others[side]);
            let ready = |moves: [Bits<1>; 2]| [0, 1].map(|side| moves[side] - waiting[side]);
            // Options come before tests, and of each first those that no other thread is at.
            let choices = [
                (ready(missing), true, true),
                (missing, true, false),
                (ready(unverified), false, true),
                (unverified, false, false),
            ];
            let choose = |(moves, is_option, can_wait)| {
                Some((next_move(moves, mover, &scores)?, is_option, can_wait))
            };
            let choice = choices.into_iter().find_map(choose);
            let Some(((next, cell), is_option, can_wait)) = choice else {
                let value = guess.map_or_else(|| self.games.simplified(sides), Ok)?;
                self.note_value(&small.graph, value);
                return Ok(value);
            };
            let (side, filled) = (next as usize, option.follow(small, next, cell, self.budget));

            if is_option {
                let Some(value) = self.value_unless_busy(option, can_wait)? else {
                    waiting[side] |= Bits::one(cell);
                    continue;
                };
                sides[side].push(value);
                others[side] -= filled.dominated.with(cell);
                // The guess is now better for the mover, so only the opponent's gift horses are in doubt again.
                unverified[side] &= others[side];
                unverified[1 - side] = others[1 - side];
                (guess, waiting) = (None, [Bits::EMPTY; 2]);
                continue;
            }
            mover = next;
            let game = match guess {
                Some(game) => game,
                None => *guess.insert(self.games.simplified(sides.clone())?),
            };
            match self.decide(
                option,
                Claim {
                    game,
                    relation: Relation::Tri,
                    ally: !mover,
                },
                can_wait,
            )? {
                None => waiting[side] |= Bits::one(cell),
                // The same reply answers every move outside its carrier.
                Some(reply) if reply.winner() != mover => {
                    unverified[side] &= reply.carrier | filled.captured[1 - side]
                }
                Some(_) => chosen.0[side] |= Bits::one(cell),
            }
        }
    }
}
