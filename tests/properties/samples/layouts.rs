//! Regions with a given number of empty cells, in the layouts that the faster methods are made for.

use fastrand::Rng;
use hexcgt::Side::{Bottom, Top};
use hexcgt::{Cell, Colour};

use super::generate::{Family, any_edges, colour, patch, stone};
use super::sketch::{CLOCKWISE_SIDES, Place, Sketch, rectangle, rim};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// Open, at one edge or none, and perhaps with sheltered ports.
    Open,
    /// Open, at several edges.
    Corner,
    Whole,
    /// These four are walled or enclosed, with any edges.
    TwoTerminals,
    ThreeTerminals,
    FourTerminals,
    FiveTerminals,
    /// Chambers that meet only at red stones, walled or enclosed.
    ClosedChain,
    /// The same, open all round or through a gap in its ring.
    OpenChain,
    /// Mostly stones, and so long that its ports need more than one word.
    Strip,
}

impl Layout {
    /// A region with at most `empty` empty cells, and seldom fewer.
    ///
    /// Most closed regions are decided from the start, so mostly the one with the largest value of several is taken.
    pub fn region(self, rng: &mut Rng, empty: usize) -> Sketch {
        let enough_nodes = match self {
            Self::Open | Self::Corner | Self::OpenChain | Self::Strip => 0,
            Self::Whole | Self::TwoTerminals => 3,
            Self::ThreeTerminals
            | Self::FourTerminals
            | Self::FiveTerminals
            | Self::ClosedChain => empty,
        };
        let mut best = (0, self.any_region(rng, empty));
        for _ in 0..if enough_nodes == 0 || rng.u8(..6) == 0 {
            0
        } else {
            30
        } {
            let sketch = self.any_region(rng, empty);
            let nodes = sketch.value().nodes();
            if nodes > best.0 {
                best = (nodes, sketch);
            }
            if nodes >= enough_nodes {
                break;
            }
        }
        best.1
    }

    fn any_region(self, rng: &mut Rng, empty: usize) -> Sketch {
        let size = empty + rng.usize(0..=2);
        let mut sketch = match self {
            Self::Open => {
                let families = [Family::Open, Family::AtOneEdge, Family::Sheltering];
                families[rng.usize(..3)].frame(rng, empty).0
            }
            Self::Corner => Family::AtCorners.frame(rng, empty).0,
            Self::Whole => {
                let rows = size.isqrt() + rng.usize(0..=1);
                let (rows, columns) = (rows as i16, size.div_ceil(rows) as i16);
                Sketch::new((rows, columns), &CLOCKWISE_SIDES, rectangle(rows, columns))
            }
            Self::TwoTerminals => closed(rng, 2, |rng| blob(rng, size)),
            Self::ThreeTerminals => closed(rng, 3, |rng| blob(rng, size)),
            Self::FourTerminals => closed(rng, 4, |rng| blob(rng, size)),
            Self::FiveTerminals => closed(rng, 5, |rng| blob(rng, size)),
            Self::ClosedChain => {
                let terminals = rng.usize(2..=if empty < 13 { 4 } else { 3 });
                closed(rng, terminals, |rng| chain(rng, size))
            }
            Self::OpenChain => open_chain(rng, size),
            Self::Strip => strip(rng, size),
        };
        let mut cells = sketch.empty();
        rng.shuffle(&mut cells);
        for cell in cells.into_iter().skip(empty) {
            sketch.cells.insert(cell, Some(colour(rng)));
        }
        sketch
    }

    /// The most empty cells at which a plain value takes only a moment.
    pub fn small(self) -> usize {
        match self {
            Self::Open | Self::Corner | Self::OpenChain | Self::Strip => 6,
            Self::FourTerminals | Self::FiveTerminals => 8,
            _ => 9,
        }
    }

    /// Two regions with at most `empty` empty cells, which differ in a few cells or in many.
    pub fn pair(self, rng: &mut Rng, empty: usize) -> [Sketch; 2] {
        let differing = if rng.u8(..4) == 0 {
            empty
        } else {
            rng.usize(1..=3)
        };
        let base = self.region(rng, empty + differing / 2);
        let mut cells = base.empty();
        rng.shuffle(&mut cells);
        if let Some(&centre) = cells.first().filter(|_| rng.bool()) {
            cells.sort_by_key(|cell| cell.distance(centre));
        }
        [(); 2].map(|()| {
            let mut sketch = base.clone();
            for &cell in cells.iter().take(differing) {
                let needs_stone = sketch.empty().len() > empty;
                let stone = stone(rng).or(needs_stone.then(|| colour(rng)));
                sketch.cells.insert(cell, stone);
            }
            sketch
        })
    }
}

fn blob(rng: &mut Rng, size: usize) -> Sketch {
    let edges = any_edges(rng);
    patch(rng, size, &edges)
}

/// Chambers of two rows, between rows of stones of which some are red.
fn chain(rng: &mut Rng, size: usize) -> Sketch {
    let columns = rng.i16(2..=(2 + size as i16 / 8).min(4));
    let rows = 3 * size.div_ceil(2 * columns as usize).max(2) as i16 - 1;
    let mut sketch = Sketch::new((rows, columns), &any_edges(rng), rectangle(rows, columns));
    for y in (2..rows).step_by(3) {
        let door = rng.i16(0..columns);
        for x in 0..columns {
            let stone = if x == door { Colour::Red } else { colour(rng) };
            sketch.cells.insert(Cell::new(x, y), Some(stone));
        }
    }
    sketch
}

fn open_chain(rng: &mut Rng, size: usize) -> Sketch {
    if rng.u8(..3) == 0 {
        return chain(rng, size);
    }
    let (inside, arcs) = (chain(rng, size), rng.usize(1..=2));
    let mut sketch = ringed(rng, &inside, arcs);
    if let Some(gap) = rng.choice(inside.outside_cells()) {
        sketch.cells.remove(&gap);
    }
    sketch.cropped()
}

fn strip(rng: &mut Rng, size: usize) -> Sketch {
    let (columns, edges) = if rng.bool() {
        (32, vec![])
    } else {
        (62, vec![Bottom])
    };
    let mut sketch = Sketch::new((2, columns), &edges, rectangle(2, columns));
    // The empty cells lie close together, so that they bear on each other.
    let centre = Cell::new(rng.i16(0..columns), 0);
    let mut cells = sketch.empty();
    cells.sort_by_key(|cell| cell.distance(centre));
    for cell in cells.into_iter().skip(size) {
        sketch.cells.insert(cell, Some(colour(rng)));
    }
    sketch
}

/// One of the shapes, walled or in a ring of stones, with exactly this many terminals.
fn closed(rng: &mut Rng, terminals: usize, shape: impl Fn(&mut Rng) -> Sketch) -> Sketch {
    let is_walled = rng.bool();
    loop {
        let mut sketch = shape(rng);
        let red_edges = [Top, Bottom]
            .iter()
            .filter(|edge| sketch.edges.contains(edge))
            .count();
        if is_walled {
            let mut places = sketch.outside_cells();
            places.extend(sketch.holding(Some(Colour::Red)));
            rng.shuffle(&mut places);
            for cell in places.into_iter().take(terminals - red_edges) {
                sketch.cells.insert(cell, Some(Colour::Red));
                sketch.marked.insert(cell);
            }
            sketch.walled = true;
            // With no mark, every red stone would be a terminal.
            if sketch.marked.is_empty() {
                continue;
            }
        } else {
            sketch = ringed(rng, &sketch, terminals - red_edges);
        }
        let sketch = sketch.cropped();
        if sketch
            .region()
            .terminals()
            .is_some_and(|found| found.len() == terminals)
        {
            return sketch;
        }
    }
}

/// `inside` in a ring of stones with at most `arcs` red arcs.
fn ringed(rng: &mut Rng, inside: &Sketch, arcs: usize) -> Sketch {
    let (mut sketch, rim) = (inside.clone(), rim(inside));
    let cuts: Vec<usize> = (0..2 * arcs)
        .map(|cut| (cut * rim.len() + rng.usize(..rim.len())) / (2 * arcs))
        .collect();
    for (step, place) in rim.into_iter().enumerate() {
        if let Place::Cell(cell) = place {
            let arc = cuts.iter().filter(|&&cut| cut <= step).count();
            sketch
                .cells
                .insert(cell, Some([Colour::Blue, Colour::Red][arc % 2]));
        }
    }
    for hole in inside.outside_cells() {
        sketch.cells.entry(hole).or_insert(Some(colour(rng)));
    }
    sketch
}
