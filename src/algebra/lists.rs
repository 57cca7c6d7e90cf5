//! Lists of values, and the order on a list.

use indexmap::IndexSet;

use super::Game;
use super::common_poset::CommonPoset;
use super::covers::{Passed, covers};
use super::sum::require_atoms;
use crate::error::Result;
use crate::game::{Arena, Calculator, Outcome, Relation};
use crate::tuning::Budget;

impl Game {
    /// Every passable value over `atoms` that is at most `depth` deep, the shallowest first.
    ///
    /// It ends early once a depth brings no new value, and refuses a depth that has too many.
    ///
    /// ```
    /// use hexcgt::{Atom, Budget, Game, Poset};
    ///
    /// let ends = [Atom::Bottom, Atom::Top].map(|end| Game::atom(end, &Poset::default()).unwrap());
    /// assert_eq!(Game::values(&ends, 9, &Budget::default())?.len(), 3);
    /// # Ok::<(), hexcgt::Error>(())
    /// ```
    pub fn values(atoms: &[Game], depth: usize, budget: &Budget) -> Result<Vec<Game>> {
        require_atoms(atoms)?;
        let (poset, numbers) = CommonPoset::of_games(&Vec::from_iter(atoms), budget)?;
        let distinct: IndexSet<Outcome> = numbers.into_iter().flatten().collect();
        let distinct = Vec::from_iter(distinct);
        // Values that are apart as far as the order is known might be one.
        poset.verdict(distinct.len() < 2)?;
        let arena = Arena::new();
        let mut games = budget.calculator(&arena, poset.order());
        let values = games.passable_values(&distinct, depth)?;

        let (outcomes, numbers) = poset.named(distinct, budget)?;
        let mut lease = budget.lease();
        let game = |value| {
            let dag = games.export(value)?;
            lease.take(dag.bytes())?;
            Ok(outcomes.value(&dag, &numbers))
        };
        values.into_iter().map(game).collect()
    }

    /// The steps of the order on `list`: the places `(lower, upper)` with no game of the list strictly between them.
    pub fn covers(list: &[Game], budget: &Budget) -> Result<Vec<(usize, usize)>> {
        let (poset, numbers) = CommonPoset::of_games(&Vec::from_iter(list), budget)?;
        let arena = Arena::new();
        let mut games = budget.calculator(&arena, poset.order());
        let mut values = Vec::new();
        for (game, numbers) in list.iter().zip(&numbers) {
            values.extend((games.import(&game.dag, numbers, Calculator::simplified)?).pop());
        }
        let no_tests = Passed {
            tests: vec![vec![0]; list.len()],
            is_exact: false,
        };
        covers(&no_tests, budget, &mut |lower, upper, _| {
            let (lower, upper) = (values[lower], values[upper]);
            Ok(lower != upper && poset.verdict(games.holds(lower, Relation::Leq, upper)?)?)
        })
    }
}
