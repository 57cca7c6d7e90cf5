//! Seeded 13x13 endgames that fall into many unsettled parts with three terminals each.

use fastrand::Rng;
use hexcgt::{Board, Budget, Cell, Colour, Part, Region, Side, Split, Spot};

/// The rows and columns of stones between the chambers.
const WALLS: [i16; 2] = [4, 8];
const LARGEST_PART: usize = 12;

/// Changes one cell at a time, and keeps the changes that do no harm, until the board is as wanted.
pub fn endgame(seed: u64, fewest_cells: usize) -> hexcgt::Result<Region> {
    let (mut rng, board) = (Rng::with_seed(seed), Board::new(13, 13, Side::ALL)?);
    let stone = |rng: &mut Rng, cell: Cell| {
        let is_wall = WALLS.contains(&cell.x) || WALLS.contains(&cell.y);
        let colour = if rng.bool() {
            Colour::Red
        } else {
            Colour::Blue
        };
        Spot::from((is_wall || rng.bool()).then_some(colour))
    };
    let mut spots: Vec<_> = board
        .cells()
        .map(|cell| (cell, stone(&mut rng, cell)))
        .collect();
    let mut best = i64::MIN;
    loop {
        let mut changed = spots.clone();
        for _ in 0..rng.usize(1..=3) {
            let (cell, spot) = &mut changed[rng.usize(..spots.len())];
            *spot = stone(&mut rng, *cell);
        }
        let budget = Budget::default().with_work(Budget::ONE_SECOND / 4);
        let Ok(split) = Region::new(board, changed.clone())?.split(&budget) else {
            continue;
        };
        let is_close = split.value.as_atom().is_none();
        let cells = split.filled.empty().len();
        if is_close && cells >= fewest_cells && split.parts.iter().all(is_wanted) {
            return Ok(split.filled);
        }
        let score = score(&split) + 12 * i64::from(is_close);
        if score >= best - i64::from(rng.u8(..8) == 0) {
            (best, spots) = (score, changed);
        }
    }
}

fn is_wanted(part: &Part) -> bool {
    let sizes = 5..=LARGEST_PART;
    part.junctions.len() == 3
        && part.value.depth() > 1
        && sizes.contains(&part.region.empty().len())
}

fn score(split: &Split) -> i64 {
    let worth = |part: &Part| match part.region.empty().len() as i64 {
        cells if is_wanted(part) => cells,
        cells if part.junctions.len() == 3 && cells < 5 => 0,
        _ => -1,
    };
    split.parts.iter().map(worth).sum()
}
