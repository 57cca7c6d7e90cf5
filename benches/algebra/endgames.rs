//! Seeded 13x13 endgames that fall into many unsettled parts with three terminals each.

use fastrand::Rng;
use hexcgt::{Budget, Colour, Part, Region, Spot};

/// Nine chambers, each between three red groups.
const WALLS: &str = r#"<hexboard size="13x13" contents="B a5--m5 a9--m9 e1--e13 i1--i13
    R a5 b5 d5--f5 h5--j5 l5 m5 b9 c9 g9 h9 h10 i10 l9 m9 e11"/>"#;

const MOST_STEPS: usize = 3000;

/// Changes a cell or two at a time, and keeps the changes that do no harm, until the board is as wanted.
///
/// The first player wins it, and six or more such parts have `fewest_cells` between them.
pub fn endgame(seed: u64, fewest_cells: usize) -> crate::Result<Region> {
    let (mut rng, walls) = (Rng::with_seed(seed), WALLS.parse::<Region>()?);
    let stone = |rng: &mut Rng| {
        let colour = if rng.u8(..3) == 0 {
            Colour::Red
        } else {
            Colour::Blue
        };
        Spot::from((rng.u8(..3) == 0).then_some(colour))
    };
    let mut spots: Vec<_> = walls
        .empty()
        .into_iter()
        .map(|cell| (cell, stone(&mut rng)))
        .collect();
    let mut best = i64::MIN / 2;
    for _ in 0..MOST_STEPS {
        let mut changed = spots.clone();
        for _ in 0..rng.usize(1..=2) {
            changed[rng.usize(..spots.len())].1 = stone(&mut rng);
        }
        let all = walls.spots().map(|(cell, spot)| (cell, spot.clone()));
        let board = Region::new(walls.board(), all.chain(changed.clone()))?;
        let Ok(split) = board.split(&Budget::default().with_work(Budget::ONE_SECOND / 2)) else {
            spots = if best == i64::MIN / 2 { changed } else { spots };
            continue;
        };
        let is_close = split.value.as_atom().is_none();
        let wanted = split.parts.iter().filter(|part| is_wanted(part));
        let sizes: Vec<usize> = wanted.map(|part| part.region.empty().len()).collect();
        let cells: usize = sizes.iter().sum();
        if is_close && cells >= fewest_cells && sizes.len() >= 6 {
            return Ok(split.filled);
        }
        let score = (cells + 100 * usize::from(is_close)) as i64;
        if score >= best - i64::from(rng.u8(..8) == 0) {
            (best, spots) = (score, changed);
        }
    }
    endgame(rng.u64(..), fewest_cells)
}

fn is_wanted(part: &Part) -> bool {
    part.junctions.len() == 3
        && part.value.depth() > 1
        && (4..=12).contains(&part.region.empty().len())
}
