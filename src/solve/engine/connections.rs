//! The virtual connections between any two places of a whole board.

use crate::budget::Stopped;
use crate::grid::{Cell, ColdSort, Colour, Place};
use crate::region::{Goal, Region, Task};
use crate::solve::Prover;
use crate::tuning::Budget;

/// A way in which a player joins two places.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VirtualConnection {
    /// The empty cells that it needs, row by row. All others may go to the opponent.
    pub carrier: Vec<Cell>,
    /// Whether it holds with the opponent to move. If not it is a semi-connection, whose carrier includes the first move.
    pub is_full: bool,
}

/// The connections that H-search finds with `ends` as its terminals, the full and the small ones first.
///
/// An empty end counts as a stone of `owner`.
pub(crate) fn connections(
    board: &Region,
    owner: Colour,
    ends: [Place; 2],
    budget: &Budget,
) -> Result<Vec<VirtualConnection>, Stopped> {
    if ends[0] == ends[1] {
        let (carrier, is_full) = (Vec::new(), true);
        return Ok(vec![VirtualConnection { carrier, is_full }]);
    }
    let is_red = owner == Colour::Red;
    let seen = |cell: Cell| if is_red { cell } else { cell.mirrored() };
    let terminals = ends.map(|end| match end {
        Place::Cell(cell) => seen(cell).into(),
        Place::Edge(side) => if is_red { side } else { side.mirrored() }.into(),
    });
    let (ends, mut empty): (Vec<_>, Vec<_>) =
        (board.empty().into_iter()).partition(|&cell| ends.contains(&Place::Cell(cell)));
    let stones = Vec::from_iter(board.stones(owner).into_iter().chain(ends).map(seen));
    empty.iter_mut().for_each(|cell| *cell = seen(*cell));
    empty.sort_unstable();
    let size = board.board();
    let size = if is_red { size } else { size.mirrored() };
    let task = Task::among(size, empty, &stones, &Goal::Joined(terminals.into()));

    let mut found = Vec::new();
    for (carrier, is_full) in Prover::links(&task, budget)? {
        let mut carrier = Vec::from_iter(carrier.into_iter().map(seen));
        carrier.sort_unstable();
        found.push(VirtualConnection { carrier, is_full });
    }
    found.cold_sort_by_key(|link| (!link.is_full, link.carrier.len()));
    Ok(found)
}
