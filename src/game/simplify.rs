//! Canonical forms: no option is dominated, reversible or passing.
//!
//! HexWiki's "Combinatorial game theory" describes these values, and refers for the mathematics to P. Selinger, "On
//! the combinatorial value of Hex positions" (arXiv:2101.06694). Each rule keeps the value of any game, passable or not:
//!
//! - *Dominated.* Whoever would move to the option does as well with its rival, which stays.
//! - *Reversible.* The opponent has a reply that is no better for the mover than the game itself, so the move is only
//!   worth what the mover can go on to from there. An atom has no such moves, and stands for itself.
//! - *Passing.* An option that is equivalent to the game is a shallower form of it.
//!
//! The options must be canonical already, and equivalent outcomes must have one number. The result is then unique, so
//! that equivalent games are the same node of a store.

use smallvec::SmallVec;

use super::cache::SharedCache;
use super::signature::Signature;
use super::store::FIRST_DRAFT;
use super::{Calculator, Player, StoredGame};
use crate::budget::Stopped;

type Options<'s> = Vec<&'s StoredGame<'s>>;

/// Lists that the simplifier uses again, to save allocating them.
#[derive(Default)]
pub(super) struct SpareLists<'s> {
    sides: [Options<'s>; 2],
    draft: Options<'s>,
    unchecked: Options<'s>,
}

/// What the simplifier does with an option, and why. `G` is the type of games.
#[derive(Clone, Debug)]
pub enum Rule<G> {
    /// It goes, since this other option is at least as good.
    Dominated(G),
    /// The opponent has this reply, after which the mover has gained nothing. The mover's options from there
    /// take its place, or the reply itself if it is an atom.
    Reversible(G),
    /// It is equivalent to the whole game, and so is the value.
    Passing,
}

/// Hears of each step: whose option, which, and by what rule.
pub(crate) trait Log<'s>:
    FnMut(Player, &'s StoredGame<'s>, Rule<&'s StoredGame<'s>>)
{
}

impl<'s, F: FnMut(Player, &'s StoredGame<'s>, Rule<&'s StoredGame<'s>>)> Log<'s> for F {}

impl<'s> Calculator<'s> {
    /// The canonical form of the game with these left and right options, which are canonical already.
    pub fn simplified(
        &mut self,
        mut sides: [Options<'s>; 2],
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        self.recall_or_simplify(&mut sides)
    }

    /// The same, which leaves the lists as they are, and allocates none.
    pub fn simplified_from(
        &mut self,
        sides: &[Options<'s>; 2],
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        let mut copy = std::mem::take(&mut self.spare.sides);
        copy.clone_from(sides);
        let value = self.recall_or_simplify(&mut copy);
        self.spare.sides = copy;
        value
    }

    fn recall_or_simplify(
        &mut self,
        sides: &mut [Options<'s>; 2],
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        let log = &mut |_, _, _| {};
        for player in Player::BOTH {
            self.drop_dominated(player, &mut sides[player as usize], log)?;
        }
        let key = digest(sides);
        if let Some(value) = self.simplified.as_ref().and_then(|known| known.get(key)) {
            return Ok(value);
        }
        // Every step keeps the value, so this one draft stands for the game throughout.
        let mut options = std::mem::take(&mut self.spare.draft);
        options.clear();
        options.extend(sides.iter().flatten());
        let draft = StoredGame {
            signature: Signature::of_options(&sides[0], &sides[1]),
            id: self.draft_id(),
            split: sides[0].len() as u32,
            options: &options,
        };
        let value = self.canonical_form(&draft, sides, log)?;
        self.spare.draft = options;
        if let Some(known) = &mut self.simplified {
            known.insert(key, value);
        }
        Ok(value)
    }

    /// As [`Calculator::simplified`], with each step told to `log`.
    pub fn simplified_aloud(
        &mut self,
        mut sides: [Options<'s>; 2],
        log: &mut impl Log<'s>,
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        for player in Player::BOTH {
            self.drop_dominated(player, &mut sides[player as usize], log)?;
        }
        let game = self.unsimplified(sides.clone())?;
        self.canonical_form(game, &mut sides, log)
    }

    /// `game` has just the options `sides`, of which none is dominated.
    fn canonical_form(
        &mut self,
        game: &StoredGame,
        sides: &mut [Options<'s>; 2],
        log: &mut impl Log<'s>,
    ) -> Result<&'s StoredGame<'s>, Stopped> {
        if let Some(option) = self.passing_option(game, sides, log)? {
            return Ok(option);
        }
        let mut changed = false;
        for player in Player::BOTH {
            changed |= self.bypass_reversible(game, player, &mut sides[player as usize], log)?;
        }
        if changed && let Some(option) = self.passing_option(game, sides, log)? {
            return Ok(option);
        }
        let [options, right] = sides;
        let split = options.len() as u32;
        options.append(right);
        self.intern(split, options, || game.signature)
    }

    fn draft_id(&mut self) -> u32 {
        if self.next_draft == 2 * FIRST_DRAFT {
            self.draft_cache = SharedCache::new(self.meter.limits()).access();
            self.next_draft = FIRST_DRAFT;
        }
        self.draft_cache.expire();
        self.next_draft += 1;
        self.next_draft - 1
    }

    /// Leaves the best options, sorted by id.
    fn drop_dominated(
        &mut self,
        player: Player,
        options: &mut Options<'s>,
        log: &mut impl Log<'s>,
    ) -> Result<(), Stopped> {
        options.sort_unstable_by_key(|option| option.id);
        options.dedup();
        let mut index = 0;
        while let Some(&option) = options.get(index) {
            if self.is_dominated(player, option, options, log)? {
                options.remove(index);
            } else {
                index += 1;
            }
        }
        Ok(())
    }

    fn is_dominated(
        &mut self,
        player: Player,
        option: &'s StoredGame<'s>,
        rivals: &[&'s StoredGame<'s>],
        log: &mut impl Log<'s>,
    ) -> Result<bool, Stopped> {
        for &rival in rivals {
            if rival.id != option.id && self.at_least_as_good_for(player, rival, option)? {
                log(player, option, Rule::Dominated(rival));
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives whether any option was reversible.
    fn bypass_reversible(
        &mut self,
        game: &StoredGame,
        player: Player,
        options: &mut Options<'s>,
        log: &mut impl Log<'s>,
    ) -> Result<bool, Stopped> {
        let mut unchecked = std::mem::take(&mut self.spare.unchecked);
        unchecked.clone_from(options);
        let mut changed = false;
        while let Some(option) = unchecked.pop() {
            let Some(reply) = self.reversing_reply(game, player, option)? else {
                continue;
            };
            log(player, option, Rule::Reversible(reply));
            changed = true;
            options.retain(|kept| *kept != option);
            let heirs = if reply.outcome().is_some() {
                &[reply]
            } else {
                reply.options(player)
            };
            for &heir in heirs {
                if !options.contains(&heir) && !self.is_dominated(player, heir, options, log)? {
                    options.push(heir);
                    unchecked.push(heir);
                }
            }
        }
        self.spare.unchecked = unchecked;
        if changed {
            self.drop_dominated(player, options, log)?;
        }
        Ok(changed)
    }

    /// The reply through which `option` reverses, if `player` gains nothing by moving there.
    pub fn reversing_reply(
        &mut self,
        game: &StoredGame,
        player: Player,
        option: &StoredGame<'s>,
    ) -> Result<Option<&'s StoredGame<'s>>, Stopped> {
        for &reply in option.options(!player) {
            if self.at_least_as_good_for(player, game, reply)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    fn passing_option(
        &mut self,
        game: &StoredGame,
        sides: &[Options<'s>; 2],
        log: &mut impl Log<'s>,
    ) -> Result<Option<&'s StoredGame<'s>>, Stopped> {
        for player in Player::BOTH {
            for &option in &sides[player as usize] {
                if self.equivalent(option, game)? {
                    log(player, option, Rule::Passing);
                    return Ok(Some(option));
                }
            }
        }
        Ok(None)
    }
}

fn digest([left, right]: &[Options; 2]) -> u128 {
    let mut words = SmallVec::<[u32; 32]>::new();
    words.push(left.len() as u32);
    for side in [left, right] {
        words.extend(side.iter().map(|option| option.id));
    }
    xxhash_rust::xxh3::xxh3_128(bytemuck::cast_slice(&words))
}
