//! What is known of a position's place among games. One fact answers many questions, since the order is transitive.

use std::sync::Mutex;

use hashbrown::HashMap;

use crate::budget::{Stopped, lock};
use crate::game::{Calculator, Relation};
use crate::grid::{Bits, Colour};
use crate::solve::value::Game;

/// Whether `game relation position`, as `ally` sees it: the position is the one that `ally` would prefer.
#[derive(Clone, Copy)]
pub(in crate::solve::value) struct Claim<'s> {
    pub game: Game<'s>,
    pub relation: Relation,
    pub ally: Colour,
}

impl<'s> Claim<'s> {
    /// The ally is Truthifier, and so moves first for `⊲`.
    pub fn mover(self) -> Colour {
        if self.relation == Relation::Tri {
            self.ally
        } else {
            !self.ally
        }
    }

    pub fn digest(self) -> u64 {
        u64::from(self.game.id()) << 2 | (self.relation as u64) << 1 | self.ally as u64
    }

    /// What is left to show after a move that leaves `game`.
    pub fn after_a_move(self, game: Game<'s>) -> Self {
        Self {
            game,
            relation: self.relation.after_a_move(),
            ..self
        }
    }
}

#[derive(Clone, Copy)]
pub(in crate::solve::value) struct Fact<'s> {
    pub claim: Claim<'s>,
    pub holds: bool,
    /// The fact stands even if all other cells go to the player whom it goes against.
    pub carrier: Bits<1>,
}

impl<'s> Fact<'s> {
    /// The position is at least as good for `ally` as `game`.
    pub fn at_least(ally: Colour, game: Game<'s>, carrier: Bits<1>) -> Self {
        Self {
            claim: Claim {
                game,
                relation: Relation::Leq,
                ally,
            },
            holds: true,
            carrier,
        }
    }

    /// The player whom the fact favours.
    pub fn winner(&self) -> Colour {
        if self.holds {
            self.claim.ally
        } else {
            !self.claim.ally
        }
    }

    /// Whether the fact decides `claim`, which then goes the way of [`Fact::winner`].
    #[inline(always)]
    pub fn settles(&self, claim: Claim, games: &mut Calculator) -> Result<bool, Stopped> {
        let (player, known) = (claim.ally.player(), self.claim);
        // A chain may have one `⊲`, and is then a `⊲` itself.
        let link = |whole: Relation, part: Relation| match (whole, part) {
            (_, Relation::Leq) => Some(whole),
            (Relation::Tri, Relation::Tri) => Some(Relation::Leq),
            (Relation::Leq, Relation::Tri) => None,
        };
        Ok(match (known.ally == claim.ally, self.holds) {
            (true, true) => match link(claim.relation, known.relation) {
                Some(relation) => games.holds_for(player, claim.game, relation, known.game)?,
                None => false,
            },
            (true, false) => match link(known.relation, claim.relation) {
                Some(relation) => games.holds_for(player, known.game, relation, claim.game)?,
                None => false,
            },
            (false, true) => match (claim.relation, known.relation) {
                (Relation::Leq, relation) | (relation, Relation::Leq) => {
                    !games.holds_for(player, claim.game, relation, known.game)?
                }
                _ => false,
            },
            (false, false) => false,
        })
    }
}

impl<'s> Claim<'s> {
    /// The fact that settles it for a position with this `value`.
    #[inline(always)]
    pub fn settle_by_value(
        self,
        value: Game<'s>,
        carrier: Bits<1>,
        games: &mut Calculator,
    ) -> Result<Fact<'s>, Stopped> {
        let holds = games.holds_for(self.ally.player(), self.game, self.relation, value)?;
        Ok(Fact::at_least(
            if holds { self.ally } else { !self.ally },
            value,
            carrier,
        ))
    }

    /// The fact that settles it, if the outcomes when Red fills every cell and when Blue does are enough.
    #[inline(always)]
    pub fn settle_by_ends(
        self,
        ends: [Game<'s>; 2],
        games: &mut Calculator,
    ) -> Result<Option<Fact<'s>>, Stopped> {
        for ally in Colour::BOTH {
            let fact = Fact::at_least(ally, ends[!ally as usize], Bits::EMPTY);
            if fact.settles(self, games)? {
                return Ok(Some(fact));
            }
        }
        Ok(None)
    }
}

/// The games that a table names by their ids.
#[derive(Default)]
pub(super) struct Names<'s>(Mutex<HashMap<u32, Game<'s>>>);

/// One thread's copy of the [`Names`] that it has met.
pub(super) struct Namer<'a, 's> {
    all: &'a Names<'s>,
    met: Vec<Option<Game<'s>>>,
}

impl<'a, 's> Namer<'a, 's> {
    pub fn new(all: &'a Names<'s>) -> Self {
        Self {
            all,
            met: Vec::new(),
        }
    }

    #[inline(always)]
    pub fn id(&mut self, game: Game<'s>) -> u32 {
        if self.met.get(game.id() as usize).is_none_or(Option::is_none) {
            self.meet(game.id(), Some(game));
        }
        game.id()
    }

    #[inline(always)]
    pub fn game(&mut self, id: u32) -> Game<'s> {
        match self.met.get(id as usize) {
            Some(&Some(game)) => game,
            _ => self.meet(id, None),
        }
    }

    #[cold]
    fn meet(&mut self, id: u32, game: Option<Game<'s>>) -> Game<'s> {
        let game = *lock(&self.all.0)
            .entry(id)
            .or_insert_with(|| game.expect("an id is named before it is stored"));
        self.met.resize(self.met.len().max(id as usize + 1), None);
        self.met[id as usize] = Some(game);
        game
    }

    /// All of `fact` but its carrier, in half a word. `None` if the id of its game is too large for that.
    #[inline(always)]
    pub fn code(&mut self, fact: Fact<'s>) -> Option<u32> {
        let Claim {
            game,
            relation,
            ally,
        } = fact.claim;
        let flags = (relation as u32) << 2 | (ally as u32) << 1 | u32::from(fact.holds);
        Some(self.id(game).checked_mul(8)? | flags)
    }

    #[inline(always)]
    pub fn fact(&mut self, code: u32, carrier: Bits<1>) -> Fact<'s> {
        let claim = Claim {
            game: self.game(code >> 3),
            relation: if code & 4 == 0 {
                Relation::Leq
            } else {
                Relation::Tri
            },
            ally: Colour::BOTH[code as usize >> 1 & 1],
        };
        Fact {
            claim,
            holds: code & 1 == 1,
            carrier,
        }
    }
}
