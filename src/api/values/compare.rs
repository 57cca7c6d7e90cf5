//! The order on games and regions.

use std::cmp::Ordering;

use crate::algebra::{Operand, games_stand};
use crate::error::Result;
use crate::game::Relation;
use crate::grid::Colour;
use crate::solve::method::{region_against_game, region_against_region, regions_both_ways};
use crate::tuning::Budget;

/// Whether `lower ≤ upper`: the second is at least as good for Red wherever it is put.
pub fn leq<'a>(
    lower: impl Into<Operand<'a>>,
    upper: impl Into<Operand<'a>>,
    budget: &Budget,
) -> Result<bool> {
    holds(lower.into(), Relation::Leq, upper.into(), budget)
}

/// Whether `lower ⊲ upper`: Truthifier wins the comparison game moving first.
pub fn tri<'a>(
    lower: impl Into<Operand<'a>>,
    upper: impl Into<Operand<'a>>,
    budget: &Budget,
) -> Result<bool> {
    holds(lower.into(), Relation::Tri, upper.into(), budget)
}

/// How `one` stands to `other`, with `Equal` for equivalent and `None` for incomparable.
pub fn compare<'a>(
    one: impl Into<Operand<'a>>,
    other: impl Into<Operand<'a>>,
    budget: &Budget,
) -> Result<Option<Ordering>> {
    let both_ways = match (one.into(), other.into()) {
        (Operand::Region(one), Operand::Region(other)) => regions_both_ways(one, other, budget)?,
        (one, other) => [leq(one, other, budget)?, leq(other, one, budget)?],
    };
    Ok(match both_ways {
        [true, true] => Some(Ordering::Equal),
        [true, false] => Some(Ordering::Less),
        [false, true] => Some(Ordering::Greater),
        [false, false] => None,
    })
}

fn holds(lower: Operand, relation: Relation, upper: Operand, budget: &Budget) -> Result<bool> {
    match (lower, upper) {
        (Operand::Game(lower), Operand::Game(upper)) => games_stand(lower, relation, upper, budget),
        (Operand::Region(lower), Operand::Region(upper)) => {
            region_against_region(lower, relation, upper, budget)
        }
        (Operand::Game(game), Operand::Region(region)) => {
            region_against_game(region, Colour::Red, game, relation, budget)
        }
        (Operand::Region(region), Operand::Game(game)) => {
            region_against_game(region, Colour::Blue, game, relation, budget)
        }
    }
}
