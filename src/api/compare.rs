//! The order on games and regions.

use std::cmp::Ordering;
use std::sync::Arc;

use super::Game;
use super::region::game_of;
use super::scale::{Scale, read_names, terminals_match, verdict};
use crate::budget::{Budget, Stopped};
use crate::error::{Error, Result};
use crate::game::{Arena, Calculator, Relation, Store};
use crate::grid::{Colour, Shape, Side};
use crate::region::{Frame, Region};
use crate::solve::{Position, compare_positions, if_split};

/// One side of a comparison.
#[derive(Clone, Copy, Debug)]
pub enum Operand<'a> {
    /// A literal, whose names are read in the poset of the other side, or a value.
    Game(&'a Game),
    /// A region. Two regions are compared by the comparison game, which needs neither value.
    Region(&'a Region),
}

impl<'a> From<&'a Game> for Operand<'a> {
    fn from(game: &'a Game) -> Self {
        Self::Game(game)
    }
}

impl<'a> From<&'a Region> for Operand<'a> {
    fn from(region: &'a Region) -> Self {
        Self::Region(region)
    }
}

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
    let (one, other) = (one.into(), other.into());
    Ok(match (leq(one, other, budget)?, leq(other, one, budget)?) {
        (true, true) => Some(Ordering::Equal),
        (true, false) => Some(Ordering::Less),
        (false, true) => Some(Ordering::Greater),
        (false, false) => None,
    })
}

fn holds(lower: Operand, relation: Relation, upper: Operand, budget: &Budget) -> Result<bool> {
    match (lower, upper) {
        (Operand::Game(lower), Operand::Game(upper)) => games_stand(lower, relation, upper, budget),
        (Operand::Region(lower), Operand::Region(upper)) => {
            regions_stand(lower, relation, upper, budget)
        }
        (Operand::Game(game), Operand::Region(region)) => {
            surpasses(region, Colour::Red, game, relation, budget)
        }
        (Operand::Region(region), Operand::Game(game)) => {
            surpasses(region, Colour::Blue, game, relation, budget)
        }
    }
}

/// Whether `game relation region` as `ally` sees it. A literal with standard names needs no value of the region.
fn surpasses(
    region: &Region,
    ally: Colour,
    game: &Game,
    relation: Relation,
    budget: &Budget,
) -> Result<bool> {
    let position = Position::new(region, budget);
    let frame = position.table.frame();
    let by_value = |value: &Game, budget: &Budget| match ally {
        Colour::Red => games_stand(game, relation, value, budget),
        Colour::Blue => games_stand(value, relation, game, budget),
    };
    let is_searched = !budget.is_plain()
        && game.outcomes().is_declared()
        && (frame.ports() != 2 || game.as_atom().is_some());
    if is_searched && let Ok(links) = read_names(game.outcomes().atoms(), frame, &[]) {
        let mut meter = budget.meter();
        let outcomes = links
            .iter()
            .map(|links| position.table.number(links, &mut meter));
        let outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
        let search =
            |budget: &Budget| position.surpasses(ally, &game.dag, &outcomes, relation, budget);
        let holds = if_split(position.ready(), budget, search, |parts, cut, budget| {
            by_value(
                &game_of(&position, &parts.value(cut, budget)?, true, budget)?,
                budget,
            )
        });
        return verdict(frame, holds?);
    }
    by_value(&region.value(budget)?, budget)
}

fn games_stand(lower: &Game, relation: Relation, upper: &Game, budget: &Budget) -> Result<bool> {
    let roots = [lower.nodes() - 1, upper.nodes() - 1];
    between_positions([lower, upper], budget, |stands| stands(roots, relation))
}

/// Whether a position of one game stands in a relation to one of another, given their places in [`Game::forms`].
pub(crate) type Standing<'a> = dyn FnMut([usize; 2], Relation) -> Result<bool> + 'a;

/// Lets `inquiry` compare any positions of two games, in one poset and with one table.
pub(crate) fn between_positions<T>(
    [lower, upper]: [&Game; 2],
    budget: &Budget,
    inquiry: impl FnOnce(&mut Standing) -> Result<T>,
) -> Result<T> {
    let (scale, numbers) = Scale::of_games(&[lower, upper], budget)?;
    let arena = Arena::new();
    let mut games = Store::new(&arena, scale.order(), budget).calculator(budget);
    let lower = games.import(&lower.dag, &numbers[0], Calculator::unsimplified)?;
    let upper = games.import(&upper.dag, &numbers[1], Calculator::unsimplified)?;
    inquiry(&mut |[below, above], relation| {
        scale.verdict(games.holds(lower[below], relation, upper[above])?)
    })
}

fn regions_stand(
    lower: &Region,
    relation: Relation,
    upper: &Region,
    budget: &Budget,
) -> Result<bool> {
    let (frame, [lower, upper]) = in_one_frame(lower, upper, budget)?;
    let search = |budget: &Budget| compare_positions(&frame, [&lower, &upper], relation, budget);
    let by_values = |budget: &Budget| {
        games_stand(
            &lower.value(budget)?,
            relation,
            &upper.value(budget)?,
            budget,
        )
    };
    if budget.is_plain() {
        return by_values(budget);
    }
    if let Some(holds) = budget.attempt(Budget::ONE_SECOND / 20, search)? {
        return verdict(&frame, holds);
    }
    if [&lower, &upper].into_iter().all(has_value_in_reach) {
        return by_values(budget);
    }
    // However large, a region that splits into small parts has its value at once.
    match frame
        .terminals()
        .map(|_| by_values(&budget.clone().with_work(Budget::ONE_SECOND / 4)))
    {
        None | Some(Err(Error::Stopped(Stopped::Work | Stopped::Memory))) => {
            verdict(&frame, search(budget)?)
        }
        Some(result) => result,
    }
}

/// Whether the value is likely to come sooner than the end of a comparison game that is not quick.
fn has_value_in_reach(region: &Region) -> bool {
    let most_cells = match region.terminals().map(|terminals| terminals.len()) {
        Some(0..=2) => 50,
        Some(3) => 27,
        Some(4) => 19,
        Some(_) => 14,
        None => 11,
    };
    region.empty().len() <= most_cells
}

/// The frame in which two regions are compared, and both in the place of the first.
pub(super) fn in_one_frame(
    lower: &Region,
    upper: &Region,
    budget: &Budget,
) -> Result<(Frame, [Region; 2])> {
    let Some([lower, upper]) = on_one_shape(lower, upper) else {
        let values_compare = terminals_match(
            &Frame::of(lower),
            &Frame::of(upper),
            &[],
            &mut budget.meter(),
        )?;
        return Err(Error::DifferentShapes { values_compare });
    };
    let frame = if lower.terminals() == upper.terminals() {
        Frame::of(&lower)
    } else {
        Frame::open(lower.shape())
    };
    Ok((frame, [lower, upper]))
}

/// Both regions in the place of the first, among only those edges on which their diagrams agree.
fn on_one_shape(one: &Region, other: &Region) -> Option<[Region; 2]> {
    let (mine, theirs) = (one.shape(), other.shape());
    if !mine.is_shift_of(theirs) || one.is_walled() != other.is_walled() {
        return None;
    }
    let agreed = |&side: &Side| theirs.board().has_edge(side) && mine.gap(side) == theirs.gap(side);
    let board = mine.board().with_edges(mine.board().edges().filter(agreed));
    let shape = Arc::new(Shape::new(board, one.cells()));
    let [one, other] = [one, other].map(|region| region.moved_to(&shape));
    (!one.is_walled() || one.terminals() == other.terminals()).then_some([one, other])
}
