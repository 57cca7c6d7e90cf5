//! The definitions, by flood fills alone.

use std::collections::BTreeSet;

use hexcgt::{Cell, Space};

pub type Cells = BTreeSet<Cell>;

pub fn toggled(shape: &Cells, cell: Cell) -> Cells {
    shape ^ &Cells::from([cell])
}

pub fn touches(shape: &Cells, cell: Cell) -> bool {
    cell.neighbours().iter().any(|near| shape.contains(near))
}

/// The classes of `cells` under the steps that are allowed, in the order of their first cells.
fn areas(mut cells: Cells, allows: impl Fn(Cell, Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut areas = Vec::new();
    while let Some(first) = cells.pop_first() {
        let (mut area, mut done) = (vec![first], 0);
        while let Some(&cell) = area.get(done) {
            let steps = cell.neighbours().into_iter();
            area.extend(steps.filter(|&near| allows(cell, near) && cells.remove(&near)));
            done += 1;
        }
        area.sort();
        areas.push(area);
    }
    areas
}

pub fn parts(shape: &Cells) -> Vec<Vec<Cell>> {
    areas(shape.clone(), |_, _| true)
}

/// The vacant cells of a box that leaves two rows and columns free all round.
pub fn vacant(shape: &Cells) -> Cells {
    let range = |along: fn(&Cell) -> i16| {
        let places = || shape.iter().map(along);
        places().min().unwrap() - 2..=places().max().unwrap() + 2
    };
    let row = |y| range(|cell| cell.x).map(move |x| Cell::new(x, y));
    let cells = range(|cell| cell.y).flat_map(row);
    cells.filter(|cell| !shape.contains(cell)).collect()
}

pub fn holes(shape: &Cells) -> Vec<Vec<Cell>> {
    parts(&vacant(shape)).split_off(1)
}

pub fn cut_cells(shape: &Cells) -> impl Iterator<Item = Cell> {
    let before = parts(shape).len();
    let cells = shape.iter().copied();
    cells.filter(move |&cell| parts(&toggled(shape, cell)).len() > before)
}

pub fn is_biconnected(shape: &Cells) -> bool {
    parts(shape).len() == 1 && cut_cells(shape).next().is_none()
}

pub fn is_solid(shape: &Cells) -> bool {
    is_biconnected(shape) && holes(shape).is_empty()
}

/// Whether both cells beside a step are in the shape.
pub fn is_narrow(shape: &Cells, from: Cell, to: Cell) -> bool {
    let around = from.neighbours().into_iter();
    let mut beside = around.filter(|near| near.distance(to) == 1);
    beside.all(|near| shape.contains(&near))
}

pub fn sliding_components(shape: &Cells) -> Vec<(Space, Vec<Cell>)> {
    let in_holes = holes(shape).concat();
    let marked = |(index, mut area): (usize, Vec<Cell>)| {
        let space = match index {
            0 => Space::Outside,
            _ if in_holes.contains(&area[0]) => Space::Hole,
            _ => Space::AlmostHole,
        };
        area.retain(|&cell| touches(shape, cell));
        (space, area)
    };
    let areas = areas(vacant(shape), |from, to| !is_narrow(shape, from, to));
    areas.into_iter().enumerate().map(marked).collect()
}

pub fn slides(shape: &Cells, tile: Cell) -> Vec<Cell> {
    let rest = toggled(shape, tile);
    let room = toggled(&vacant(shape), tile);
    let mut areas = areas(room, |from, to| !is_narrow(&rest, from, to)).into_iter();
    let mut places = areas.find(|area| area.contains(&tile)).unwrap();
    places.retain(|&cell| cell != tile && touches(&rest, cell));
    places
}

pub fn profile(shape: &Cells, cell: Cell) -> String {
    let digit = |near| if shape.contains(&near) { '1' } else { '0' };
    let digits: String = cell.neighbours().into_iter().rev().map(digit).collect();
    let turned = |start| format!("{}{}", &digits[start..], &digits[..start]);
    (0..6).map(turned).min().unwrap()
}

/// The least of the twelve images, each moved to start at the origin.
pub fn up_to_symmetry(shape: &[Cell]) -> Vec<Cell> {
    let mut image = shape.to_vec();
    let next = |step| {
        for cell in &mut image {
            *cell = match step {
                6 => cell.mirrored(),
                _ => Cell::new(-cell.y, cell.x + cell.y),
            };
        }
        image.sort();
        let moved = |cell: &Cell| Cell::new(cell.x - image[0].x, cell.y - image[0].y);
        image.iter().map(moved).collect::<Vec<Cell>>()
    };
    (0..12).map(next).min().unwrap()
}
