//! Joining regions, or their values, at named terminals.

use std::fmt::Display;
use std::hash::Hash;

use indexmap::IndexSet;

use crate::algebra::{Game, Operand};
use crate::error::{Error, Result};
use crate::solve;
use crate::tuning::Budget;

/// The value of `pieces`, joined wherever their terminals have one name, with `kept` as its terminals.
///
/// A piece is an enclosed or walled region, its value, or a literal with the names that such values
/// have. It comes with a name for each terminal, in the order of their numbers. The pieces must fit in the plane,
/// mirrored where need be, with the kept terminals round the outside in the order given.
///
/// ```
/// use hexcgt::{Budget, Region, glue};
///
/// let cell: Region = r#"<hexboard size="1x1"/>"#.parse()?;
/// let between = ["here", "there"];
/// let bridge = glue(&[((&cell).into(), &between), ((&cell).into(), &between)], &between, &Budget::default())?;
/// assert_eq!(bridge.as_atom(), Some(&hexcgt::Atom::Top));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn glue<N: Eq + Hash + Display>(
    pieces: &[(Operand, &[N])],
    kept: &[N],
    budget: &Budget,
) -> Result<Game> {
    let mut names = IndexSet::new();
    let mut number = |name| kept.len() + names.insert_full(name).0;
    let junctions: Vec<Vec<usize>> = (pieces.iter())
        .map(|piece| piece.1.iter().map(&mut number).collect())
        .collect();
    if kept.len() + names.len() > MOST_JUNCTIONS {
        return Err(Error::TooManyJunctions(MOST_JUNCTIONS));
    }
    let junction = |name: &N| match names.get_index_of(name) {
        Some(index) => Ok(kept.len() + index),
        None => Err(Error::UnknownJunction(name.to_string())),
    };
    let outside = kept.iter().map(junction).collect::<Result<_>>()?;
    let pieces = Vec::from_iter(pieces.iter().map(|piece| piece.0));
    solve::glue(&pieces, &junctions, outside, budget)
}

/// The most names and kept terminals in one gluing.
const MOST_JUNCTIONS: usize = 4000;
