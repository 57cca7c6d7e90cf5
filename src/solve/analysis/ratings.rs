//! The worth of every move in a region.

use crate::algebra::Game;
use crate::budget::Stopped;
use crate::error::Result;
use crate::game::StoredGame;
use crate::grid::{Cell, Colour};
use crate::region::Region;
use crate::solve::{Explorer, Position, dead_among, values_of};
use crate::tuning::Budget;

/// Every move in a region. All its values use one name for each outcome.
#[derive(Clone, Debug)]
pub struct Analysis {
    /// The region.
    pub region: Region,
    /// Its value.
    pub value: Game,
    /// Red's moves row by row, and then Blue's.
    pub moves: Vec<RatedMove>,
}

/// One move, and what it is worth.
#[derive(Clone, Debug)]
pub struct RatedMove {
    /// The player.
    pub colour: Colour,
    /// The cell.
    pub cell: Cell,
    /// The value that it leads to.
    pub value: Game,
    /// How it stands among the player's moves.
    pub status: Status,
}

/// How a move stands. It gets the first of these that fits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The cell's colour never matters.
    Dead,
    /// A move on this cell is strictly better, and no move is better than that.
    Dominated(Cell),
    /// The value that it leads to is a reversible option: after this reply the mover has gained nothing.
    Reversible(Cell),
    /// No move is better. Equivalent moves are all best.
    Best,
}

pub(crate) fn analyze(region: &Region, budget: &Budget) -> Result<Analysis> {
    let position = Position::new(region, budget);
    let (dead, _) = dead_among(region, &region.empty(), budget)?;
    let (ratings, dags) = position.explore(budget, |explorer| {
        let value = explorer.valuer.value_after(&[])?;
        let (mut ratings, mut dags) = (Vec::new(), Vec::new());
        for colour in Colour::BOTH {
            let moves = explorer.moves(&[], colour)?;
            let statuses = statuses(explorer, value, colour, &moves, &dead)?;
            for ((cell, option), status) in moves.into_iter().zip(statuses) {
                ratings.push((colour, cell, status));
                dags.push(explorer.valuer.games().export(option)?);
            }
        }
        dags.insert(0, explorer.valuer.games().export(value)?);
        Ok((ratings, dags))
    })?;
    let mut values = values_of(&position, dags, budget)?;
    let rated = |((colour, cell, status), value)| RatedMove {
        colour,
        cell,
        value,
        status,
    };
    Ok(Analysis {
        region: region.clone(),
        value: values.remove(0),
        moves: ratings.into_iter().zip(values).map(rated).collect(),
    })
}

fn statuses<'s>(
    explorer: &mut Explorer<'_, 's>,
    value: &StoredGame,
    mover: Colour,
    moves: &[(Cell, &'s StoredGame<'s>)],
    dead: &[Cell],
) -> Result<Vec<Status>, Stopped> {
    let mut statuses = Vec::new();
    for &(cell, option) in moves {
        let games = explorer.valuer.games();
        // The order is transitive, so a move that was passed over cannot beat the last one that is taken.
        let mut best = (cell, option);
        for &rival in moves {
            if rival.1 != best.1 && games.at_least_as_good_for(mover.player(), rival.1, best.1)? {
                best = rival;
            }
        }
        statuses.push(if dead.contains(&cell) {
            Status::Dead
        } else if best.0 != cell {
            Status::Dominated(best.0)
        } else if games
            .reversing_reply(value, mover.player(), option)?
            .is_some()
        {
            let reply = explorer.move_reaching(&[(mover, cell)], !mover, value)?;
            reply.map_or(Status::Best, Status::Reversible)
        } else {
            Status::Best
        });
    }
    Ok(statuses)
}
