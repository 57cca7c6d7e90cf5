//! Walls and the order of terminals, which no diagram can show by itself.
//!
//! The script function `walled(…)` supplies the walls. It also picks the terminals from the red
//! stones, so a `played` attribute lists those that came later and must not be picked. The script
//! function `renumber(…)` supplies an order other than the diagram's.
//!
//! Where a terminal has several stones, a `terminals` attribute lists them all and does both jobs.

use nom::Parser;
use nom::character::complete::{alphanumeric1, char};
use nom::combinator::opt;

use super::cell_set;
use super::join;
use super::syntax::{Checked, Mistake, Parsed, consumed, expect, is_blank, skip_blanks};
use crate::{Cell, Colour, Region, Result, Side, Terminal};

const WALLED: &str = "walled(";
const RENUMBER: &str = "renumber(";

type Reader = fn(&str) -> Parsed<'_, Region>;

pub(super) fn wrap(region: &Region, mut diagram: String) -> String {
    if region.is_walled() {
        diagram = format!("{WALLED}{diagram})");
    }
    if !region.is_renumbered() || lists_terminals(region) {
        return diagram;
    }
    let terminals = region.terminals().unwrap_or_default();
    let names = terminals
        .iter()
        .filter_map(|terminal| terminal.places().next());
    let order: String = names.map(|place| format!(", {place}")).collect();
    format!("{RENUMBER}{diagram}{order})")
}

/// Reads what [`wrap`] writes.
pub(super) fn unwrap(input: &str, diagram: Reader) -> Parsed<'_, Region> {
    let Some(inside) = input.strip_prefix(RENUMBER) else {
        return maybe_walled(input, diagram);
    };
    let (mut rest, region) = maybe_walled(skip_blanks(inside), diagram)?;
    let terminals = region.terminals().unwrap_or_default();
    let (list, mut order) = (rest, Vec::new());
    while let (after, Some(_)) = opt(char::<_, Mistake>(',')).parse(skip_blanks(rest))? {
        let (after, name) = expect("a cell or an edge", alphanumeric1, skip_blanks(after))?;
        let place = terminal(name).and_then(|terminal| terminal.place_among(&terminals));
        order.push(place.map_err(|error| Mistake::refused(name, &error))?);
        rest = after;
    }
    let (rest, _) = expect("`,` or `)`", char(')'), skip_blanks(rest))?;
    let refused = |error| Mistake::refused(consumed(list, rest), &error);
    Ok((rest, region.renumbered(&order).map_err(refused)?))
}

fn maybe_walled(input: &str, diagram: Reader) -> Parsed<'_, Region> {
    let Some(inside) = input.strip_prefix(WALLED) else {
        return diagram(input);
    };
    let (rest, region) = diagram(skip_blanks(inside))?;
    let (rest, _) = expect("`)`", char(')'), skip_blanks(rest))?;
    Ok((rest, region.walled()))
}

fn terminal(name: &str) -> Result<Terminal> {
    match Side::ALL.into_iter().find(|side| side.to_string() == name) {
        Some(side) => Ok(side.into()),
        None => name.parse::<Cell>().map(Terminal::from),
    }
}

fn lists_terminals(region: &Region) -> bool {
    region.compound_walls().next().is_some()
}

/// The attribute that tells the terminals of `region`, if it needs one.
pub(super) fn write_attribute(region: &Region) -> Option<(&'static str, String)> {
    if lists_terminals(region) {
        return Some(("terminals", join(region.terminals()?, ", ")));
    }
    Some(("played", write_played(region)?))
}

/// The region with the walls that either attribute gives it.
pub(super) fn read_attributes<'a>(
    region: Region,
    played: Option<&'a str>,
    terminals: Option<&'a str>,
) -> Checked<'a, Region> {
    match (played, terminals) {
        (None, None) => Ok(region),
        (Some(played), None) => read_played(region, played),
        (None, Some(terminals)) => read_terminals(&region, terminals),
        (Some(played), Some(_)) => Err(Mistake::new(played, "`terminals` says this already")
            .help("leave `played` out")
            .into()),
    }
}

fn read_terminals<'a>(region: &Region, text: &'a str) -> Checked<'a, Region> {
    let mut terminals = Vec::new();
    for list in text.split(',') {
        let malformed = |at| {
            Mistake::new(at, "a terminal is some stones and at most one edge")
                .help("put commas between terminals, as in terminals=\"a1 c1, bottom\"")
        };
        let mut whole = Terminal::default();
        for name in list.split(is_blank).filter(|name| !name.is_empty()) {
            let part = terminal(name).map_err(|error| Mistake::refused(name, &error))?;
            if part.edge.and(whole.edge).is_some() {
                return Err(malformed(name).into());
            }
            whole.edge = whole.edge.or(part.edge);
            whole.cells.extend(part.cells);
        }
        if whole == Terminal::default() {
            return Err(malformed(list).into());
        }
        terminals.push(whole);
    }
    (region.walled_with(&terminals)).map_err(|error| Mistake::refused(text, &error).into())
}

fn write_played(region: &Region) -> Option<String> {
    let terminals = region.is_walled().then(|| region.terminals())??;
    let picked = walled_before(region, &[]).ok()?.terminals()?;
    if picked.len() == terminals.len() && picked.iter().all(|one| terminals.contains(one)) {
        return None;
    }
    let mut played = region.stones(Colour::Red);
    played.retain(|stone| {
        !terminals
            .iter()
            .any(|terminal| terminal.cells.contains(stone))
    });
    Some(cell_set::write(&played))
}

fn read_played(region: Region, text: &str) -> Checked<'_, Region> {
    let played: Vec<Cell> = cell_set::read(region.board(), text)?.iter().collect();
    let is_red = |cell| {
        region
            .spot(cell)
            .is_some_and(|spot| spot.stone == Some(Colour::Red))
    };
    if let Some(cell) = played.iter().find(|&&cell| !is_red(cell)) {
        return Err(Mistake::new(text, format!("{cell} holds no red stone"))
            .help("`played` lists the red stones that came after the walls")
            .into());
    }
    walled_before(&region, &played).map_err(|error| Mistake::refused(text, &error).into())
}

/// The region as if it had been walled before Red played `moves`, which are in reading order.
fn walled_before(region: &Region, moves: &[Cell]) -> Result<Region> {
    let earlier = region.spots().map(|(cell, spot)| {
        let mut spot = spot.clone();
        spot.stone = spot.stone.filter(|_| moves.binary_search(&cell).is_err());
        (cell, spot)
    });
    Region::new(region.board(), earlier)?
        .walled()
        .play(Colour::Red, moves)
}
