//! A board or region as its independent parts.

use crate::algebra::Game;
use crate::error::Result;
use crate::grid::{Cell, Colour, Place};
use crate::region::{Cut, CutPart, Frame, Region, Terminal};
use crate::solve::{ByParts, Position, game_of};
use crate::tuning::Budget;

/// A region cut into parts that meet only at red groups, and at the outside.
///
/// A junction goes by its edge, by its first stone, or by the outside cell that it is.
#[derive(Clone, Debug)]
pub struct Split {
    /// The region.
    pub region: Region,
    /// The same with its captured cells filled, and its dead ones blue. Only the parts are left empty.
    pub filled: Region,
    /// The parts, in the reading order of their first cells.
    pub parts: Vec<Part>,
    /// The junction of each of the region's terminals. An open region has none.
    pub terminals: Option<Vec<Place>>,
    /// The region's value, glued from those of the parts.
    pub value: Game,
    /// On a whole board, a winning move for Red and one for Blue, where there is one.
    pub best_moves: Option<[Option<Cell>; 2]>,
}

/// One of the independent parts of a region.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its empty cells with the red groups beside them, walled in.
    pub region: Region,
    /// The junction of each of its terminals, and then the outside cells that it touches.
    pub junctions: Vec<Place>,
    /// Its value, whose outcomes tell which of the junctions Red joins.
    pub value: Game,
}

fn junction_name(cut: &Cut, frame: &Frame, junction: usize) -> Option<Place> {
    match junction.checked_sub(cut.ports) {
        Some(group) => cut.groups[group].first().copied(),
        None => frame.place(junction),
    }
}

fn evaluated(
    part: &CutPart,
    name: impl Fn(usize) -> Option<Place>,
    by_parts: &mut ByParts,
    budget: &Budget,
) -> Result<Part> {
    let value = by_parts.value_of_part(part, budget)?;
    Ok(Part {
        region: part.region.clone(),
        junctions: part.junctions.iter().copied().filter_map(name).collect(),
        value: value.in_frame(part.frame(), true, budget)?,
    })
}

pub(crate) fn part_at(region: &Region, cell: Cell, budget: &Budget) -> Result<Option<Part>> {
    let position = Position::new(region, budget);
    let cut = position.cut()?;
    let name = |junction| junction_name(&cut, position.table.frame(), junction);
    let part = (cut.parts.iter()).find(|part| part.region.empty().contains(&cell));
    part.map(|part| evaluated(part, name, &mut position.by_parts(budget), budget))
        .transpose()
}

pub(crate) fn split(region: &Region, budget: &Budget) -> Result<Split> {
    let position = Position::new(region, budget);
    let (cut, frame) = (position.cut()?, position.table.frame());
    let mut by_parts = position.by_parts(budget);
    let name = |junction| junction_name(&cut, frame, junction);
    let mut parts = Vec::new();
    for part in &cut.parts {
        parts.push(evaluated(part, name, &mut by_parts, budget)?);
    }
    let terminals = frame.terminals().map(|terminals| {
        let junction = |(port, terminal): (usize, &Terminal)| {
            let group = cut.links.neighbours(port).find(|&near| near >= cut.ports);
            group.and_then(name).or(terminal.places().next())
        };
        terminals.iter().enumerate().filter_map(junction).collect()
    });
    let value = game_of(&position, by_parts.value(&cut, budget)?, true, budget)?;
    let best_moves = match region.whole_board() {
        Ok(_) => {
            let [red, blue] = Colour::BOTH.map(|mover| by_parts.winning_move(&cut, mover, budget));
            Some([red?, blue?])
        }
        Err(_) => None,
    };
    Ok(Split {
        region: region.clone(),
        filled: cut.filled,
        parts,
        terminals,
        value,
        best_moves,
    })
}
