//! Changes to a board.

use std::collections::BTreeMap;

use hexcgt::format::hexboard;
use hexcgt::{Board, Cell, Colour, Region, Shade, Side, Spot};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};

/// What a click does to a cell. A second click takes it back.
#[derive(Deserialize, Tsify)]
#[serde(tag = "tool", rename_all = "lowercase")]
pub enum Tool {
    Red,
    Blue,
    Erase,
    Cell,
    Terminal,
    Label { label: String },
    Shade { shade: String },
}

#[derive(Deserialize, Tsify)]
#[serde(tag = "edit", rename_all = "lowercase")]
pub enum Edit {
    /// The first cell decides whether the tool adds or takes away, so that a stroke does one thing.
    Paint {
        with: Tool,
        cells: Vec<String>,
    },
    Edge {
        side: String,
    },
    Size {
        rows: usize,
        columns: usize,
    },
    Walls,
    Turn,
    Mirror,
    Dual,
    Clear,
}

/// What one cell shows, by the notation's own rules.
fn read_spot(contents: &str) -> Result<Spot> {
    let contents = contents.replace('&', "&amp;").replace('"', "&quot;");
    let region = hexboard::read(&format!(
        r#"<hexboard size="1x1" contents="{contents}:a1"/>"#
    ))?;
    Ok(region
        .spots()
        .next()
        .map(|(_, spot)| spot.clone())
        .unwrap_or_default())
}

impl Tool {
    /// `spot` with what the tool adds, or without. `None` is a cell outside the region.
    fn apply(&self, spot: Option<Spot>, adds: bool) -> Result<Option<Spot>> {
        let mut spot = spot.unwrap_or_default();
        match self {
            Self::Red => spot.stone = adds.then_some(Colour::Red),
            Self::Blue => spot.stone = adds.then_some(Colour::Blue),
            Self::Erase => spot = Spot::default(),
            Self::Cell => return Ok(adds.then_some(spot)),
            Self::Terminal => {
                spot.stone = spot.stone.or(Some(Colour::Red));
                spot.label = adds.then(|| "↑".into());
            }
            Self::Label { label } if label.trim().is_empty() => spot.label = None,
            Self::Label { label } => {
                spot.label = read_spot(&format!("E {}", label.trim()))?
                    .label
                    .filter(|_| adds)
            }
            Self::Shade { shade } => {
                spot.shade = adds.then(|| match shade.as_str() {
                    "grey" => Shade::Grey,
                    "red" => Shade::Red,
                    "blue" => Shade::Blue,
                    _ => Shade::Other(shade.clone()),
                });
            }
        }
        // An arrow marks a stone, and goes with it.
        if matches!(self, Self::Red | Self::Blue) && !adds && spot.is_marked() {
            spot.label = None;
        }
        Ok(Some(spot))
    }
}

fn edited(region: &Region, edit: Edit) -> Result<Region> {
    let (mut board, mut is_walled) = (region.board(), region.is_walled());
    let mut spots = BTreeMap::from_iter(region.spots().map(|(cell, spot)| (cell, spot.clone())));
    match edit {
        Edit::Turn => {
            return Ok(region.turned(if board.edges().next().is_some() { 3 } else { 1 })?);
        }
        Edit::Mirror => return Ok(region.mirrored()?),
        Edit::Dual => return Ok(region.dual()?),
        Edit::Walls => is_walled = !is_walled,
        Edit::Clear => spots.values_mut().for_each(|spot| *spot = Spot::default()),
        Edit::Edge { side } => {
            let is_shown = |other: &Side| board.has_edge(*other) != (other.to_string() == side);
            board = board.with_edges(Side::ALL.into_iter().filter(is_shown));
        }
        Edit::Size { rows, columns } => {
            let resized = Board::new(rows, columns, board.edges())?;
            spots.retain(|&cell, _| resized.contains(cell));
            spots.extend(
                resized
                    .cells()
                    .filter(|&cell| !board.contains(cell))
                    .map(|cell| (cell, Spot::default())),
            );
            board = resized;
        }
        Edit::Paint { with, cells } => {
            let mut adds = None;
            for cell in cells {
                let cell = cell
                    .parse::<Cell>()
                    .map_err(|error| Failure(error.to_string()))?;
                let old = spots.remove(&cell);
                let adds = *adds.get_or_insert(with.apply(old.clone(), true)? != old);
                spots.extend(with.apply(old, adds)?.map(|spot| (cell, spot)));
            }
        }
    }
    let region = Region::new(board, spots)?;
    Ok(if is_walled { region.walled() } else { region })
}

#[wasm_bindgen]
pub fn edit(board: &str, change: Ts<Edit>) -> Result<String> {
    Ok(hexboard::write(&edited(
        &board.parse()?,
        change.to_rust()?,
    )?))
}
