//! Seeded compact regions. The library's own generator grows thin ones, most of which are decided already.

use fastrand::Rng;
use hexcgt::{Board, Cell, Colour, Region, Side, Spot};

use super::pick;
use crate::Result;

const SIDE: usize = 15;

/// What lies round the empty cells.
#[derive(Clone, Copy)]
pub enum Rim {
    /// Runs of stones, with this many terminals.
    Enclosed(usize),
    Edge,
    /// The acute or the obtuse one.
    Corner,
    Open,
}

impl Rim {
    pub fn name(self) -> String {
        match self {
            Self::Enclosed(terminals) => format!("{terminals} terminals"),
            Self::Edge => "at an edge".into(),
            Self::Corner => "in a corner".into(),
            Self::Open => "open".into(),
        }
    }

    pub fn title(self, cells: usize) -> String {
        format!("{}, {cells} cells", self.name())
    }
}

pub fn seeded(count: usize, rim: Rim, cells: usize) -> Result<Vec<Region>> {
    let mut rng = Rng::with_seed(cells as u64);
    (0..count).map(|_| region(&mut rng, rim, cells)).collect()
}

pub fn region(rng: &mut Rng, rim: Rim, cells: usize) -> Result<Region> {
    let edge = matches!(rim, Rim::Edge | Rim::Corner).then_some(Side::Bottom);
    let (flank, column) = match rim {
        Rim::Corner => [(Some(Side::Left), 0), (Some(Side::Right), SIDE - 2)][pick(rng, 0..=1)],
        _ => (None, SIDE / 2),
    };
    let board = Board::new(SIDE, SIDE, edge.into_iter().chain(flank))?;
    loop {
        let row = if edge.is_some() { SIDE - 2 } else { SIDE / 2 };
        let centre = [column, row].map(|at| at as f64 + rng.f64());
        let offset = |cell: &Cell| {
            let (x, y) = (f64::from(cell.x) - centre[0], f64::from(cell.y) - centre[1]);
            (x + y / 2.0, y * 0.866)
        };
        let mut all = Vec::from_iter(board.cells());
        all.sort_by_cached_key(|cell| {
            let (x, y) = offset(cell);
            ((x * x + y * y) * (1e3 + 4e2 * rng.f64())) as u64
        });
        let (empty, rest) = all.split_at(cells);
        let mut spots = Vec::from_iter(empty.iter().map(|&cell| (cell, Spot::default())));
        let Rim::Enclosed(terminals) = rim else {
            return Ok(Region::new(board, spots)?);
        };
        let touches = |cell: &&Cell| empty.iter().any(|other| other.distance(**cell) == 1);
        let mut ring = Vec::from_iter(rest.iter().filter(touches));
        ring.sort_by_key(|cell| (offset(cell).1.atan2(offset(cell).0) * 1e6) as i64);
        let start = pick(rng, 0..=ring.len() - 1);
        ring.rotate_left(start);
        for (place, &&cell) in ring.iter().enumerate() {
            let run = place * 2 * terminals / ring.len();
            spots.push((cell, Spot::from(Some([Colour::Red, Colour::Blue][run % 2]))));
        }
        let region = Region::new(board, spots)?;
        if region
            .terminals()
            .is_some_and(|found| found.len() == terminals)
        {
            return Ok(region);
        }
    }
}

/// The two empty cells that are nearest the middle, of which the second touches the first.
pub fn middle(region: &Region) -> Option<[Cell; 2]> {
    let mut empty = region.empty();
    let all = empty.clone();
    empty.sort_by_key(|cell| {
        all.iter()
            .map(|&other| cell.distance(other) as usize)
            .sum::<usize>()
    });
    let first = *empty.first()?;
    Some([first, *empty.iter().find(|cell| cell.distance(first) == 1)?])
}
