//! The one place that chooses a method for each question. It tells its choices to the `log` crate, at debug level.
//!
//! | Question | Chosen by |
//! |---|---|
//! | a value, or the values after lines of play | [`Position::value`], [`Position::explore`] |
//! | a region against a game, or against a region | [`region_against_game`], [`region_against_region`] |
//! | any question on a position that may fall into parts | [`whole_or_by_parts`] |
//! | one position within the search for a value | [`guesses`], [`most_ports_of_part`] |

mod turns;
mod two_regions;

use std::borrow::Borrow;

use log::debug;

pub(crate) use self::turns::{growing, take_turns};
pub(crate) use self::two_regions::{region_against_region, regions_both_ways};
use super::analysis::lines::{Explorer, Valuer};
use super::named::game_of;
use super::two_outcomes::TwoOutcomes;
use super::{ByParts, Position};
use crate::algebra::common_poset::{read_names, verdict};
use crate::algebra::{Game, games_stand};
use crate::budget::Stopped;
use crate::error::{Error, Result};
use crate::game::{Dag, Relation};
use crate::grid::Colour;
use crate::region::{Cut, CutPart, Region};
use crate::tuning::{Budget, Technique, Threads};

/// The ways to find a value.
enum Values {
    Definition,
    TwoOutcomes(Box<TwoOutcomes>),
    Search,
}

impl Position {
    fn values(&self, budget: &Budget) -> Result<Values, Stopped> {
        let cells = self.network.cells.len();
        if budget.uses(Technique::TwoOutcomes)
            && let Some(two_outcomes) = self.two_outcomes(budget)?
        {
            debug!("a value of {cells} cells has two outcomes, so the prover finds it");
            budget.count(Technique::TwoOutcomes, 1);
            Ok(Values::TwoOutcomes(Box::new(two_outcomes)))
        } else if budget.uses(Technique::ValueSearch) {
            debug!("a value of {cells} cells is searched for");
            Ok(Values::Search)
        } else {
            debug!("a value of {cells} cells is made from every move");
            Ok(Values::Definition)
        }
    }

    /// The canonical form.
    pub fn value(&self, budget: &Budget) -> Result<Dag, Stopped> {
        let method = self.values(budget)?;
        let search = |budget: &Budget| match &method {
            Values::Definition => self.plain_value(budget),
            Values::TwoOutcomes(two_outcomes) => two_outcomes.value_after(&[], budget),
            Values::Search => self.built_value(budget),
        };
        whole_or_by_parts(self.ready(), budget, &search, &|parts, cut, budget| {
            parts.value(cut, budget)
        })
    }

    /// Answers a `question` on the values after lines of play.
    pub fn explore<T: Send>(
        &self,
        budget: &Budget,
        question: impl for<'a, 's> Fn(&mut Explorer<'a, 's>) -> Result<T, Stopped> + Sync,
    ) -> Result<T, Stopped> {
        let ask =
            |valuer: &mut dyn Valuer| question(&mut Explorer::new(&self.network.cells, valuer));
        match self.values(budget)? {
            Values::Definition => self.with_plain_valuer(budget, ask),
            Values::TwoOutcomes(two_outcomes) => two_outcomes.with_valuer(&self.table, budget, ask),
            Values::Search => self.with_builder(budget, ask),
        }
    }
}

/// The canonical form of a region's game, with its outcomes named.
pub(crate) fn value_of(region: &Region, budget: &Budget) -> Result<Game> {
    let position = Position::new(region, budget);
    game_of(&position, position.value(budget)?, true, budget)
}

/// Whether the value of a position with these `ports` and `cells` is guessed and verified.
#[inline]
pub(super) fn guesses(ports: usize, cells: usize, budget: &Budget) -> bool {
    let tuning = budget.tuning();
    ports <= tuning.most_ports_to_guess
        && cells >= tuning.fewest_cells_to_guess
        && budget.uses(Technique::GuessAndVerify)
}

/// The most ports that a part of such a position may have, if it is to be split at all.
///
/// Small positions are played out sooner than a split is found, the more so if their values are guessed.
/// A sum of large values pays only where playing the whole out would not end.
#[inline]
pub(super) fn most_ports_of_part(ports: usize, cells: usize, budget: &Budget) -> Option<usize> {
    let tuning = budget.tuning();
    match cells {
        _ if cells < tuning.fewest_cells_to_split || !budget.uses(Technique::Parts) => None,
        _ if tuning.most_ports_of_part > 0 => Some(ports.max(tuning.most_ports_of_part)),
        ..=17 if ports <= 3 => None,
        ..=17 => Some(3),
        18..=24 => Some(ports.max(3)),
        25..=40 => Some(ports.max(4)),
        _ => Some(ports.max(5)),
    }
}

type OfParts<'a, T> = dyn Fn(&mut ByParts, &Cut, &Budget) -> Result<T> + 'a;

/// The answer of `search` in a game of `cells` empty cells, or that to `question` if the parts of `position` give it sooner.
///
/// A search of independent parts together takes the product of their times. But one part may be as hard as the whole, or
/// another may decide it alone, so the two methods take turns.
pub(super) fn whole_or_by_parts<T, P: Borrow<Position>>(
    (cells, position): (usize, impl FnOnce() -> Option<P>),
    budget: &Budget,
    search: &dyn Fn(&Budget) -> Result<T, Stopped>,
    question: &OfParts<T>,
) -> Result<T, Stopped> {
    #[derive(Debug)]
    enum Method {
        Parts,
        Whole,
    }
    if !budget.uses(Technique::Parts) || cells < budget.tuning().fewest_cells_to_cut {
        debug!("{cells} cells are searched as a whole");
        return search(budget);
    }
    debug!("{cells} cells are searched as a whole, and cut if that is not quick");
    let first = budget.tuning().first_turn_with_parts;
    if let Some(answer) = budget.attempt(first, search)? {
        return Ok(answer);
    }
    let position = position();
    let position = position.as_ref().map(P::borrow);
    let Some((position, cut)) = position
        .and_then(|position| Some((position, position.cut().ok().filter(is_worth_gluing)?)))
    else {
        return search(budget);
    };
    debug!(
        "{cells} cells fall into {} parts, which take turns with the whole",
        cut.parts.len()
    );
    budget.count(Technique::Parts, 1);
    let sizes = || cut.parts.iter().map(|part| part.region.empty().len());
    let is_even = sizes().all(|size| 4 * size <= 3 * sizes().sum::<usize>());
    let has_failed = std::cell::Cell::new(false);
    let work = |method: &Method, round| {
        let turn = growing(first, 4, round);
        match method {
            // Where one part is most of the whole, the parts can gain too little to be tried for long.
            _ if has_failed.get() || (!is_even && turn >= 2 * Budget::ONE_SECOND) => None,
            Method::Parts if is_even => Some(turn.saturating_mul(64)),
            Method::Parts => Some(turn / 2),
            Method::Whole => Some(turn.saturating_mul(4)),
        }
    };
    let mut parts = position.by_parts(budget);
    let answer = take_turns(
        vec![Method::Parts, Method::Whole],
        &work,
        Threads::All,
        budget,
        &mut |method, budget| {
            if let Method::Whole = method {
                return search(budget).map(Some);
            }
            let _timer = budget.timer(Technique::Parts);
            match question(&mut parts, &cut, budget) {
                Err(Error::Stopped(Stopped::Work)) => Err(Stopped::Work),
                answer => Ok(answer.inspect_err(|_| has_failed.set(true)).ok()),
            }
        },
    )?;
    answer.map_or_else(|| search(budget), Ok)
}

/// Whether there are several parts, each with a value that is soon found.
fn is_worth_gluing(cut: &Cut) -> bool {
    let is_small = |part: &CutPart| {
        let most_cells = match part.junctions.len() {
            0..=2 => usize::MAX,
            3 => 20,
            4 => 15,
            _ => 10,
        };
        part.region.empty().len() <= most_cells
    };
    cut.parts.len() > 1 && cut.parts.iter().all(is_small)
}

/// Whether `game relation region` as `ally` sees it. A literal with standard names needs no value of the region.
pub(crate) fn region_against_game(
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
    let is_searched = budget.uses(Technique::Bounds)
        && game.outcomes().is_declared()
        && (frame.ports() != 2 || game.as_atom().is_some());
    if is_searched && let Ok(links) = read_names(game.outcomes().atoms(), frame, &[]) {
        debug!("a region is compared with a game without its value");
        let mut meter = budget.meter();
        let outcomes = links
            .iter()
            .map(|links| position.table.number(links, &mut meter));
        let outcomes = outcomes.collect::<Result<Vec<_>, _>>()?;
        let search =
            |budget: &Budget| position.surpasses(ally, &game.dag, &outcomes, relation, budget);
        let holds = whole_or_by_parts(position.ready(), budget, &search, &|parts, cut, budget| {
            by_value(
                &game_of(&position, parts.value(cut, budget)?, true, budget)?,
                budget,
            )
        });
        return verdict(frame, holds?);
    }
    by_value(&value_of(region, budget)?, budget)
}
