//! A region as hexagons, stones, edges and coordinates.

use std::collections::BTreeMap;

use super::scene::{Point, Rgb, SMALL_TEXT, Scene, Style, TEXT, point, text_width};
use crate::{Cell, Colour, Node, Polyhex, Region, Shade, Side};

/// From the centre of a cell to a corner.
const RADIUS: f64 = 24.0;
const STONE_RADIUS: f64 = 15.5;
/// An edge reaches as far as a cell that is enlarged by this.
const EDGE_REACH: f64 = 1.3;
const RIM_WIDTH: f64 = 2.0;
const AREA_WIDTH: f64 = 1.7;

const CELL: Rgb = Rgb(0xF7F1E1);
const OTHER_SHADE: Rgb = Rgb(0xF5E07A);
const NAMED_SHADES: [(&str, Rgb); 6] = [
    ("green", Rgb(0xB5E0AE)),
    ("orange", Rgb(0xFACB8E)),
    ("purple", Rgb(0xD5B8E8)),
    ("pink", Rgb(0xFAD0E2)),
    ("cyan", Rgb(0xB0EAEA)),
    ("white", Rgb::WHITE),
];

/// Where a cell, a side or a corner is drawn.
pub fn place(node: Node) -> Point {
    let (x, y) = node.position();
    let (x, y) = (f64::from(x) / 6.0, f64::from(y) / 6.0);
    point((x + y / 2.0) * 3_f64.sqrt(), y * 1.5) * RADIUS
}

pub fn centre(cell: Cell) -> Point {
    place(Node::Cell(cell))
}

pub fn hexagon(cell: Cell) -> impl Iterator<Item = Point> {
    (0..6).map(move |n| place(Node::Corner(cell, n)))
}

pub fn scene(region: &Region) -> Scene {
    among(region, &region.cells())
}

/// The region, with coordinates for all of `cells`.
pub fn among(region: &Region, cells: &[Cell]) -> Scene {
    let mut scene = outlined(region);
    coordinates(&mut scene, cells);
    for (cell, spot) in region.spots() {
        contents(&mut scene, cell, spot.stone, spot.drawn_label());
    }
    scene
}

/// The board with no stones or labels.
pub fn bare(region: &Region) -> Scene {
    let mut scene = outlined(region);
    coordinates(&mut scene, &region.cells());
    scene
}

/// The cells and edges alone.
pub fn outlined(region: &Region) -> Scene {
    let mut scene = Scene::default();
    let rims = region.polyhex().outlines();
    for &(cell, n) in rims.iter().flatten() {
        edges(&mut scene, region, cell, n);
    }
    for (cell, spot) in region.spots() {
        let fill = spot.shade.as_ref().map_or(CELL, shade);
        scene.path(hexagon(cell), Style::line(Rgb::BLACK, 1.0).filled(fill));
    }
    shaded_areas(&mut scene, region);
    for rim in &rims {
        outline(&mut scene, rim, RIM_WIDTH);
    }
    scene
}

/// Red is a dark disc and Blue a light one in a ring, so that they differ without colour too.
pub fn contents(scene: &mut Scene, cell: Cell, stone: Option<Colour>, label: Option<&str>) {
    let at = centre(cell);
    if let Some(colour) = stone {
        scene.circle(at, STONE_RADIUS, piece(colour, 2.5));
    }
    if let Some(label) = label {
        let ink = match stone {
            Some(Colour::Red) => Rgb::WHITE,
            _ => Rgb::BLACK,
        };
        let size = fitted(label, TEXT + 2.0, 1.7 * STONE_RADIUS);
        scene.text(at, label, size, ink);
    }
}

/// The look of a stone, or of another mark that is one player's.
pub fn piece(colour: Colour, outline: f64) -> Style {
    Style::line(Rgb::of(colour), outline).filled(match colour {
        Colour::Red => Rgb::of(colour),
        Colour::Blue => Rgb(0xA9CBFA),
    })
}

/// The largest size up to `size` at which `text` fits in `width`.
pub fn fitted(text: &str, size: f64, width: f64) -> f64 {
    size.min(width / text_width(text, 1.0))
}

fn shade(shade: &Shade) -> Rgb {
    match shade {
        Shade::Grey => Rgb(0xC4C4C4),
        Shade::Red => Rgb(0xF4B0A8),
        Shade::Blue => Rgb(0xC5DAF7),
        Shade::Other(name) => other_shade(name).unwrap_or(OTHER_SHADE),
    }
}

fn other_shade(name: &str) -> Option<Rgb> {
    let digits = match name.strip_prefix('#') {
        Some(digits) if digits.len() == 3 => digits.chars().flat_map(|d| [d, d]).collect(),
        Some(digits) if digits.len() == 6 => digits.to_owned(),
        _ => {
            let mut shades = NAMED_SHADES.iter();
            return Some(shades.find(|shade| shade.0.eq_ignore_ascii_case(name))?.1);
        }
    };
    u32::from_str_radix(&digits, 16).ok().map(Rgb)
}

/// A closed line with nothing inside, through the corners of one outline.
fn outline(scene: &mut Scene, steps: &[(Cell, usize)], width: f64) {
    // Going along the first side again gives the first corner the same joint as the rest.
    let round = steps.iter().chain(steps.iter().take(2));
    let corners = round.map(|&(cell, n)| place(Node::Corner(cell, n)));
    scene.path(corners, Style::line(Rgb::BLACK, width));
}

/// An outline round the cells of each shade, which shows the area without colour too.
fn shaded_areas(scene: &mut Scene, region: &Region) {
    let mut areas = BTreeMap::<Rgb, Vec<Cell>>::new();
    for (cell, spot) in region.spots() {
        if let Some(fill) = spot.shade.as_ref().map(shade) {
            areas.entry(fill).or_default().push(cell);
        }
    }
    for cells in areas.into_values() {
        for steps in Polyhex::on(region.board(), cells).outlines() {
            outline(scene, &steps, AREA_WIDTH);
        }
    }
}

/// A band along side `n` of `cell`, if it faces an edge. Where two edges meet, each gets half.
fn edges(scene: &mut Scene, region: &Region, cell: Cell, n: usize) {
    let sides: Vec<Side> = region.board().edges_at(cell.neighbours()[n]).collect();
    let [start, end] = [n, n + 1].map(|n| place(Node::Corner(cell, n)) - centre(cell));
    for (part, side) in sides.iter().enumerate() {
        let along = |part: usize| start + (end - start) * (part as f64 / sides.len() as f64);
        let (from, to) = (along(part), along(part + 1));
        let ink = match side.owner() {
            Colour::Red => Rgb::of(Colour::Red),
            Colour::Blue => Rgb(0x6C9EEB),
        };
        scene.path(
            [from, to, to * EDGE_REACH, from * EDGE_REACH].map(|at| centre(cell) + at),
            Style::line(ink, 0.6).filled(ink),
        );
    }
}

/// Letters go above and numbers on the left, unless the region has more cells along the other side.
fn coordinates(scene: &mut Scene, cells: &[Cell]) {
    let axis = |of: fn(&Cell) -> i16| {
        let lines = || cells.iter().map(of);
        let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
        let count = |line| lines().filter(|&other| other == line).count();
        let margin = if count(last) > count(first) {
            last + 1
        } else {
            first - 1
        };
        (first..=last, margin)
    };
    let ((columns, margin_x), (rows, margin_y)) = (axis(|cell| cell.x), axis(|cell| cell.y));
    for cell in columns.map(|x| Cell::new(x, margin_y)) {
        scene.text(centre(cell), &cell.column_name(), SMALL_TEXT, Rgb::GREY);
    }
    for cell in rows.map(|y| Cell::new(margin_x, y)) {
        let number = (cell.y + 1).to_string();
        scene.text(centre(cell), &number, SMALL_TEXT, Rgb::GREY);
    }
}
