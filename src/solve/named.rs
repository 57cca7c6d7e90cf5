//! From what a search found to games whose outcomes have names.

use std::collections::BTreeSet;

use super::Position;
use crate::algebra::common_poset::assemble;
use crate::algebra::{Game, Outcomes, naming};
use crate::error::Result;
use crate::game::{Dag, Outcome};
use crate::region::{Links, Region};
use crate::tuning::Budget;

pub(crate) fn game_of(
    position: &Position,
    dag: Dag,
    is_canonical: bool,
    budget: &Budget,
) -> Result<Game> {
    let named = name_outcomes(position, dag.outcomes().collect(), budget)?;
    Ok(assemble(dag, named, is_canonical))
}

/// The values that `dags` hold, with one name for each outcome throughout.
pub(crate) fn values_of(position: &Position, dags: Vec<Dag>, budget: &Budget) -> Result<Vec<Game>> {
    let occurring: BTreeSet<Outcome> = dags.iter().flat_map(Dag::outcomes).collect();
    let (outcomes, numbers) = name_outcomes(position, occurring.into_iter().collect(), budget)?;
    let value = |dag| {
        budget.check()?;
        Ok(outcomes.value(&dag, &numbers))
    };
    // Each is let go as it is copied, since together they may be many times the size of one value.
    dags.into_iter().map(value).collect()
}

/// The outcomes of all fillings. Undecided if some of them might be equivalent after all.
pub(crate) fn outcomes_of(region: &Region, budget: &Budget) -> Result<Outcomes> {
    let position = Position::new(region, budget);
    let fillings = position.first_fillings(None, budget)?;
    match position.table.frame().doubt() {
        Some(doubt) if fillings.len() > 1 => Err(doubt.into()),
        _ => Ok(naming::name(&position.table, fillings.into_iter().collect(), budget)?.0),
    }
}

fn name_outcomes(
    position: &Position,
    wanted: Vec<Outcome>,
    budget: &Budget,
) -> Result<(Outcomes, Vec<Outcome>)> {
    let table = &position.table;
    let has_standard_names = table
        .frame()
        .terminals()
        .is_some_and(|terminals| terminals.len() <= 3);
    let outcomes: Vec<(Outcome, Links)> = if table.frame().is_by_links() || has_standard_names {
        let linked = |&outcome: &Outcome| (outcome, Links::clone(&table.links(outcome)));
        wanted.iter().map(linked).collect()
    } else {
        let mut first = position.first_fillings(Some(wanted.clone()), budget)?;
        wanted
            .iter()
            .filter_map(|outcome| first.remove_entry(outcome))
            .collect()
    };
    Ok(naming::name(table, outcomes, budget)?)
}
