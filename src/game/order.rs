//! The relations `≤` and `⊲`, which define each other.

use super::cache::{ComparisonCache, Question};
use super::store::FIRST_DRAFT;
use super::{Calculator, Player, StoredGame};
use crate::budget::{Stopped, with_stack};

/// How a lesser game may stand to a greater one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    /// `≤`: Truthifier wins the comparison game moving second.
    Leq,
    /// `⊲`: Truthifier wins it moving first.
    Tri,
}

impl Relation {
    /// What is left to show after one move of the comparison game.
    pub fn after_a_move(self) -> Relation {
        match self {
            Self::Leq => Self::Tri,
            Self::Tri => Self::Leq,
        }
    }
}

/// A bit for each of a player's options. The last stands for all from there on.
type Moves = u32;

const LAST_MOVE: usize = Moves::BITS as usize - 1;

/// A level takes so little stack that the margin holds this many, and most comparisons need no look at it.
const LEVELS_PER_LOOK: usize = 8;

/// How many moves of each player have their answers looked for in advance.
const MOST_NOTED: usize = 16;

/// The moves of `player` that might show `lower ⊲ upper`.
#[inline(always)]
fn answers<'a>(
    player: Player,
    lower: &StoredGame<'a>,
    upper: &StoredGame<'a>,
) -> &'a [&'a StoredGame<'a>] {
    match player {
        Player::Left => upper.options(player),
        Player::Right => lower.options(player),
    }
}

/// The two games after such a move.
#[inline(always)]
fn after<'a>(
    player: Player,
    option: &'a StoredGame<'a>,
    lower: &'a StoredGame<'a>,
    upper: &'a StoredGame<'a>,
) -> [&'a StoredGame<'a>; 2] {
    match player {
        Player::Left => [lower, option],
        Player::Right => [option, upper],
    }
}

/// Those of them that the signatures allow, or just the one that makes the games equal. Two atoms need no move.
///
/// It has no branch on what it reads, so the processor fetches all the options at once.
#[inline(always)]
fn hopeful(player: Player, lower: &StoredGame, upper: &StoredGame) -> Moves {
    let (mut allowed, mut equal) = (
        Moves::from(lower.options.is_empty() & upper.options.is_empty()),
        0,
    );
    for (index, &option) in answers(player, lower, upper).iter().enumerate() {
        let ([lower, upper], index) = (after(player, option, lower, upper), index.min(LAST_MOVE));
        allowed |= Moves::from(lower.signature.allows(Relation::Leq, &upper.signature)) << index;
        equal |= Moves::from(std::ptr::eq(lower, upper)) << index;
    }
    if equal == 0 { allowed } else { equal }
}

impl Calculator<'_> {
    #[inline(always)]
    pub fn holds(
        &mut self,
        lower: &StoredGame,
        relation: Relation,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        if !lower.signature.allows(relation, &upper.signature) {
            return Ok(false);
        }
        match relation {
            Relation::Leq => self.recall_or_decide(lower, upper),
            Relation::Tri => self.some_move_proves(lower, upper),
        }
    }

    /// Whether `relation` holds as `player` sees it, with `better` as the game that `player` prefers.
    #[inline(always)]
    pub fn holds_for(
        &mut self,
        player: Player,
        worse: &StoredGame,
        relation: Relation,
        better: &StoredGame,
    ) -> Result<bool, Stopped> {
        match player {
            Player::Left => self.holds(worse, relation, better),
            Player::Right => self.holds(better, relation, worse),
        }
    }

    #[inline(always)]
    pub fn at_least_as_good_for(
        &mut self,
        player: Player,
        game: &StoredGame,
        other: &StoredGame,
    ) -> Result<bool, Stopped> {
        self.holds_for(player, other, Relation::Leq, game)
    }

    pub fn equivalent(&mut self, one: &StoredGame, other: &StoredGame) -> Result<bool, Stopped> {
        Ok(one.signature == other.signature
            && self.holds(one, Relation::Leq, other)?
            && self.holds(other, Relation::Leq, one)?)
    }

    #[inline(always)]
    fn cache_for(&mut self, lower: &StoredGame, upper: &StoredGame) -> &mut ComparisonCache {
        match lower.id | upper.id {
            ..FIRST_DRAFT => &mut self.cache,
            _ => &mut self.draft_cache,
        }
    }

    /// Whether `lower ≤ upper`. Only this relation is remembered, since a `⊲` is a short search among such.
    #[inline(always)]
    fn recall_or_decide(
        &mut self,
        lower: &StoredGame,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        if std::ptr::eq(lower, upper) {
            return Ok(true);
        }
        match self
            .cache_for(lower, upper)
            .get(Question::new(lower.id, upper.id))
        {
            Some(holds) => Ok(holds),
            None => self.decide(lower, upper),
        }
    }

    #[inline(never)]
    fn decide(&mut self, lower: &StoredGame, upper: &StoredGame) -> Result<bool, Stopped> {
        self.meter
            .spend(2 + lower.options.len() * upper.options.len() / 16)?;
        let holds = match (lower.outcome(), upper.outcome()) {
            (Some(lower), Some(upper)) => self.store.order.leq(lower, upper, &mut self.meter)?,
            _ => {
                self.depth += 1;
                let holds = match self.depth % LEVELS_PER_LOOK {
                    0 => with_stack(|| self.no_move_refutes_in_vectors(lower, upper)),
                    _ => self.no_move_refutes_in_vectors(lower, upper),
                };
                self.depth -= 1;
                holds?
            }
        };
        self.cache_for(lower, upper)
            .insert(Question::new(lower.id, upper.id), holds);
        Ok(holds)
    }

    /// A signature fits one vector of a newer processor.
    #[inline(always)]
    fn no_move_refutes_in_vectors(
        &mut self,
        lower: &StoredGame,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || self.no_move_refutes(lower, upper),
        )
    }

    #[inline(always)]
    fn no_move_refutes(&mut self, lower: &StoredGame, upper: &StoredGame) -> Result<bool, Stopped> {
        // Most of the work is in proofs, so none is begun until the signatures allow an answer to every move.
        let (lefts, rights) = (lower.options(Player::Left), upper.options(Player::Right));
        let mut mirrors = [[0; MOST_NOTED]; 2];
        for (index, &option) in lefts.iter().take(MOST_NOTED).enumerate() {
            mirrors[0][index] = hopeful(Player::Left, option, upper);
            if mirrors[0][index] == 0 && hopeful(Player::Right, option, upper) == 0 {
                return Ok(false);
            }
        }
        for (index, &option) in rights.iter().take(MOST_NOTED).enumerate() {
            mirrors[1][index] = hopeful(Player::Right, lower, option);
            if mirrors[1][index] == 0 && hopeful(Player::Left, lower, option) == 0 {
                return Ok(false);
            }
        }
        for (index, &option) in lefts.iter().enumerate() {
            let moves = mirrors[0].get(index).map_or(!0, |&moves| moves);
            if !self.is_answered(Player::Left, moves, option, upper)? {
                return Ok(false);
            }
        }
        for (index, &option) in rights.iter().enumerate() {
            let moves = mirrors[1].get(index).map_or(!0, |&moves| moves);
            if !self.is_answered(Player::Right, moves, lower, option)? {
                return Ok(false);
            }
        }
        let either_is_atomic = lower.outcome().or(upper.outcome()).is_some();
        Ok(!either_is_atomic || self.holds(lower, Relation::Tri, upper)?)
    }

    /// Whether `lower ⊲ upper`, where `player` has just moved. The same player's `moves` in the other game come first,
    /// as games that are in order are mostly alike.
    #[inline(always)]
    fn is_answered(
        &mut self,
        player: Player,
        moves: Moves,
        lower: &StoredGame,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        if lower.options.is_empty() && upper.options.is_empty() {
            return self.holds(lower, Relation::Leq, upper);
        }
        Ok(self.one_proves(player, moves, lower, upper)?
            || self.one_proves(!player, hopeful(!player, lower, upper), lower, upper)?)
    }

    #[inline(always)]
    fn one_proves(
        &mut self,
        player: Player,
        mut moves: Moves,
        lower: &StoredGame,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        let options = answers(player, lower, upper);
        while moves != 0 {
            let index = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            let end = if index == LAST_MOVE {
                options.len()
            } else {
                options.len().min(index + 1)
            };
            for &option in options.get(index..end).unwrap_or_default() {
                let [lower, upper] = after(player, option, lower, upper);
                if lower.signature.allows(Relation::Leq, &upper.signature)
                    && self.recall_or_decide(lower, upper)?
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    #[inline(never)]
    fn some_move_proves(
        &mut self,
        lower: &StoredGame,
        upper: &StoredGame,
    ) -> Result<bool, Stopped> {
        self.is_answered(
            Player::Right,
            hopeful(Player::Right, lower, upper),
            lower,
            upper,
        )
    }

    /// Whether `game ⊲ game`.
    pub fn can_pass(&mut self, game: &StoredGame) -> Result<bool, Stopped> {
        self.holds(game, Relation::Tri, game)
    }

    /// Whether none of the moves from `game` to `sides` harms the player who makes it.
    pub fn moves_help(
        &mut self,
        game: &StoredGame,
        sides: [Vec<&StoredGame>; 2],
    ) -> Result<bool, Stopped> {
        for (player, options) in Player::BOTH.into_iter().zip(sides) {
            for option in options {
                if !self.at_least_as_good_for(player, option, game)? {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Remembers that [`Calculator::moves_help`], which the caller knows.
    pub fn assume_moves_help(&mut self, game: &StoredGame, [left, right]: &[Vec<&StoredGame>; 2]) {
        for option in left {
            self.cache.insert(Question::new(game.id, option.id), true);
        }
        for option in right {
            self.cache.insert(Question::new(option.id, game.id), true);
        }
    }
}
