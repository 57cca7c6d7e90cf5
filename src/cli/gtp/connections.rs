//! Virtual connections, in Benzene's words.

use hexcgt::{Budget, Colour, Engine, Place, Side};

use super::Answer;
use super::analyses::list;
use super::request::colour_name;

/// In the order of [`Side::ALL`].
const EDGES: [&str; 4] = ["north", "east", "south", "west"];

fn place(word: &str) -> Answer<Place> {
    match EDGES
        .iter()
        .position(|edge| edge.eq_ignore_ascii_case(word))
    {
        Some(side) => Ok(Place::Edge(Side::ALL[side])),
        None => Ok(Place::Cell(word.parse()?)),
    }
}

fn name(place: Place) -> String {
    match place {
        Place::Edge(side) => EDGES[side as usize].into(),
        Place::Cell(cell) => cell.to_string(),
    }
}

/// A line for each full connection: the owner, the ends, the kind, the last rule, the carrier, and a list that stays empty.
pub fn between(engine: &Engine, owner: Colour, ends: &[String], budget: &Budget) -> Answer {
    let (from, to) = (place(&ends[0])?, place(&ends[1])?);
    let start = format!("{} {} {} full", colour_name(owner), name(from), name(to));
    let found = engine.connections(owner, from, to, budget)?;
    let lines = found.iter().filter(|link| link.is_full).map(|link| {
        let cells = String::from_iter(link.carrier.iter().map(|cell| format!("{cell} ")));
        format!("\n{start} or [ {cells}] [ ]")
    });
    Ok(lines.collect())
}

pub fn connected_to(engine: &Engine, owner: Colour, from: &str, budget: &Budget) -> Answer {
    let places = engine.connected_to(owner, place(from)?, budget)?;
    Ok(list(places.into_iter().map(name)))
}
