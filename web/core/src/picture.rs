//! A board as the page draws it.

use hexcgt::format::draw::Canvas;
use hexcgt::format::hexboard;
use hexcgt::{Cell, Kind, Region, Role};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Result;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// The tag.
    board: String,
    view_box: [f64; 4],
    markup: String,
    cells: Vec<PictureCell>,
    rows: usize,
    columns: usize,
    edges: Vec<String>,
    #[tsify(type = r#""open" | "enclosed" | "walled" | "whole""#)]
    kind: &'static str,
    /// The kind, in a sentence.
    summary: String,
}

#[derive(Serialize, Tsify)]
pub struct PictureCell {
    name: String,
    column: i16,
    row: i16,
    centre: [f64; 2],
    outline: String,
    /// For a screen reader.
    contents: String,
}

fn contents(region: &Region, cell: Cell) -> String {
    let Some(spot) = region.spot(cell) else {
        return "outside".into();
    };
    let stone = spot
        .stone
        .map_or("empty".into(), |stone| Role::Player(stone).to_string());
    let label = spot.label.iter().map(|label| format!("label {label}"));
    let shade = spot.shade.iter().map(|_| "shaded".to_owned());
    Vec::from_iter([stone].into_iter().chain(label).chain(shade)).join(", ")
}

impl Picture {
    pub fn of(region: &Region) -> Self {
        Self::on(region, Canvas::of_region(region))
    }

    fn on(
        region: &Region,
        Canvas {
            view_box,
            markup,
            cells,
        }: Canvas,
    ) -> Self {
        let cells = cells.into_iter().map(|place| PictureCell {
            name: place.cell.to_string(),
            column: place.cell.x,
            row: place.cell.y,
            centre: place.centre,
            outline: place.outline,
            contents: contents(region, place.cell),
        });
        let terminals = region.terminals().unwrap_or_default().len();
        let terminals = format!(
            "{terminals} red terminal{}",
            if terminals == 1 { "" } else { "s" }
        );
        let (kind, summary) = match region.kind() {
            Kind::Open => (
                "open",
                "An open region: what lies outside is unknown.".into(),
            ),
            Kind::Enclosed => (
                "enclosed",
                format!("An enclosed region with {terminals}: only stones touch the outside."),
            ),
            Kind::Walled => (
                "walled",
                format!("A walled region with {terminals}: everything outside is Blue's."),
            ),
            Kind::Whole => (
                "whole",
                "A whole board: Red joins top to bottom, and Blue left to right.".into(),
            ),
        };
        let board = region.board();
        Self {
            board: hexboard::write(region),
            view_box,
            markup,
            cells: cells.collect(),
            rows: board.rows(),
            columns: board.columns(),
            edges: board.edges().map(|side| side.to_string()).collect(),
            kind,
            summary: format!("{summary} Empty cells: {}.", region.empty().len()),
        }
    }
}

/// A picture to draw on also has the cells of the board that are outside the region.
#[wasm_bindgen]
pub fn picture(board: &str, to_draw_on: bool) -> Result<Ts<Picture>> {
    let region = &board.parse()?;
    let picture = if to_draw_on {
        Picture::on(region, Canvas::of_board(region))
    } else {
        Picture::of(region)
    };
    Ok(picture.into_ts()?)
}
