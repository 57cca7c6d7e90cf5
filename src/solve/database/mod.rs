//! From a 3-terminal value back to a region: a census of positions, and the layout of what it has found.
//!
//! The idea of such a database is from Demer and Selinger, arXiv:2507.08247.

mod census;
mod gluing;
mod in_memory;
mod layout;
mod recipe;
mod regions;
mod steps;
#[cfg(test)]
mod tests;
mod value;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::{LazyLock, Mutex};

pub use self::census::Growth;
pub(crate) use self::census::grow;
use self::in_memory::InMemory;
pub use self::recipe::MAX_DATABASE_CELLS;
use self::recipe::Recipe;
use self::value::{ALL_JOINED, NAMES, NONE_JOINED, RENUMBERINGS, Renumbering, renumbered};
use super::method::value_of;
use crate::algebra::common_poset::assemble;
use crate::algebra::{Game, Outcomes};
use crate::budget::{Database, DatabaseError, Entry, lock};
use crate::error::{Error, Result};
use crate::game::{Atom, Poset};
use crate::grid::ColdSort;
use crate::region::Region;
use crate::tuning::Budget;

/// The default database goes this far, which takes a fraction of a second.
const DEFAULT_CELLS: usize = 8;

/// The default database, finished up to `cells` at least. It grows no further than it is asked to.
fn default_database(cells: usize, budget: &Budget) -> Result<&'static dyn Database> {
    static DEFAULT: LazyLock<InMemory> = LazyLock::new(InMemory::default);
    static GROWING: Mutex<()> = Mutex::new(());
    if DEFAULT.stage()?.cells <= cells {
        let _alone = lock(&GROWING);
        grow(&*DEFAULT, cells, budget, &mut |_| ControlFlow::Continue(()))?;
    }
    Ok(&*DEFAULT)
}

/// The size up to which the default, or else the caller's database, is finished.
fn reach(budget: &Budget) -> Result<usize> {
    let stage = budget.database().map(Database::stage).transpose()?;
    Ok(stage
        .map_or(0, |stage| stage.cells.saturating_sub(1))
        .max(DEFAULT_CELLS))
}

fn damaged() -> Error {
    Error::Database(DatabaseError {
        message: "an entry of the database is not what it claims to be".into(),
        help: "build the database again",
    })
}

fn each_entry(
    database: &dyn Database,
    cells: RangeInclusive<usize>,
    visit: &mut dyn FnMut(Entry) -> Result<()>,
) -> Result<()> {
    let mut result = Ok(());
    database.read(cells, &mut |entry| {
        result = visit(entry);
        match result {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })?;
    result
}

fn atom(outcome: usize) -> Atom {
    match outcome {
        ALL_JOINED => Atom::Top,
        NONE_JOINED => Atom::Bottom,
        letter => Atom::Name(NAMES[letter].into()),
    }
}

/// The text of a value over the outcomes of three terminals.
fn text_of(value: &Game, renumbering: Renumbering) -> String {
    let outcome = |named: &Atom| (0..NAMES.len()).position(|outcome| atom(outcome) == *named);
    let outcomes = Vec::from_iter(value.outcomes().atoms().iter().flat_map(outcome));
    value::write(&value.dag, |place| renumbered(outcomes[place], renumbering))
}

/// The position with the fewest cells that is known to have `value`, which is canonical and over three terminals.
pub(crate) fn realize(value: &Game, budget: &Budget) -> Result<Region> {
    let not_found = || {
        Ok(Error::NotInDatabase {
            cells: reach(budget)?,
        })
    };
    // Simplifying never makes a game deeper, so a position has at least as many cells as its value is deep.
    if value.depth() > MAX_DATABASE_CELLS {
        return not_found().and_then(Err);
    }
    budget.require_room(8 * value.bytes())?;
    let texts = RENUMBERINGS.map(|renumbering| text_of(value, renumbering));
    let look_in = |database: &dyn Database| -> Result<Option<Region>> {
        for (text, renumbering) in texts.iter().zip(RENUMBERINGS) {
            if let Some(entry) = database.find(text)? {
                let back = [0, 1, 2].map(|new| {
                    renumbering
                        .iter()
                        .take_while(|&&other| other != new)
                        .count()
                });
                return laid_out(&entry, back, &texts[0], budget).map(Some);
            }
        }
        Ok(None)
    };
    let mut fewest = value.depth();
    if let Some(database) = budget.database() {
        // Sizes are searched in turn, so a database that has the value has its least known position.
        fewest = fewest.max(database.stage()?.cells);
        if let Some(region) = look_in(database)? {
            return Ok(region);
        }
    }
    for cells in fewest..=DEFAULT_CELLS {
        if let Some(region) = look_in(default_database(cells, budget)?)? {
            return Ok(region);
        }
    }
    not_found().and_then(Err)
}

/// The region of `entry`. It is given only once the solver has found that its value is written as `wanted`.
fn laid_out(
    entry: &Entry,
    renumbering: Renumbering,
    wanted: &str,
    budget: &Budget,
) -> Result<Region> {
    let recipe = Recipe::read(&entry.position).ok_or_else(damaged)?;
    let sheet = layout::lay_out(&recipe, &mut budget.meter())?.ok_or_else(damaged)?;
    let region = sheet.region(renumbering)?;
    let is_right = region.empty().len() == entry.cells
        && region
            .terminals()
            .is_some_and(|terminals| terminals.len() == 3)
        && text_of(&value_of(&region, budget)?, RENUMBERINGS[0]) == wanted;
    is_right.then_some(region).ok_or_else(damaged)
}

/// The values whose least known position has so many cells, with all their renumberings, in a fixed order.
pub(crate) fn known_values(cells: usize, most: usize, budget: &Budget) -> Result<Vec<Game>> {
    let database = match budget.database() {
        Some(database) if database.stage()?.cells > cells => database,
        _ if cells <= DEFAULT_CELLS => default_database(cells, budget)?,
        _ => {
            return Err(Error::PastDatabase {
                cells: reach(budget)?,
            });
        }
    };
    let (mut values, mut lease, poset) = (Vec::<Game>::new(), budget.lease(), Poset::default());
    each_entry(database, cells..=cells, &mut |entry| {
        let (dag, first) = (value::read(&entry.value).ok_or_else(damaged)?, values.len());
        budget.spend(64 * dag.0.len())?;
        for renumbering in RENUMBERINGS {
            let named = |outcome| atom(renumbered(outcome, renumbering));
            let mut order = Vec::from_iter(dag.outcomes());
            order.cold_sort_by_cached_key(|&outcome| named(outcome));
            let outcomes = Outcomes::declared(order.iter().copied().map(named).collect(), &poset)?;
            let value = assemble(dag.clone(), (outcomes, order), true);
            if !values[first..].iter().any(|other| other.reads_as(&value)) {
                lease.take(value.bytes())?;
                values.push(value);
            }
        }
        let what = "values in a list of known values";
        (values.len() <= most)
            .then_some(())
            .ok_or(Error::PastLimit { what, most })
    })?;
    Ok(values)
}
