//! Cops and robbers, against the game played out in full.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::sync::LazyLock;

use hexcgt::{Budget, Cell, Error, Polyhex, Pursuit, Result};

use crate::graphs::scattered;

static SMALL: LazyLock<Vec<Vec<Cell>>> = LazyLock::new(|| {
    let of_size = |size| Polyhex::all(size, &[], &Budget::default()).unwrap();
    let all = (1..=8).flat_map(of_size);
    all.map(|shape| shape.cells().to_vec()).collect()
});

/// For each cell, the places in `cells` that a piece can move to, staying included.
fn moves(cells: &[Cell]) -> Vec<Vec<usize>> {
    let from = |cell: &Cell| {
        Vec::from_iter((0..cells.len()).filter(|&other| cell.distance(cells[other]) <= 1))
    };
    cells.iter().map(from).collect()
}

/// Whether a cop who picks well among `choices(cop, robber)` wins from every start. Works back from the captures.
fn always_catches(cells: &[Cell], choices: impl Fn(usize, usize) -> Vec<usize>) -> bool {
    let (size, moves) = (cells.len(), moves(cells));
    let mut won = vec![false; size * size];
    let mut open: Vec<_> = (0..size * size)
        .map(|at| (at, choices(at / size, at % size)))
        .collect();
    loop {
        let before = open.len();
        open.retain(|(at, choices)| {
            let (cop, robber) = (at / size, at % size);
            won[*at] = choices.iter().any(|&to| {
                assert!(moves[cop].contains(&to), "the cop jumps in {cells:?}");
                to == robber || moves[robber].iter().all(|&fled| won[to * size + fled])
            });
            !won[*at]
        });
        if open.len() == before {
            return open.is_empty();
        }
    }
}

fn pursuit_on(cells: &[Cell]) -> Result<Pursuit> {
    Pursuit::new(&Polyhex::new(cells.to_vec())?)
}

fn place(cells: &[Cell], cell: Cell) -> usize {
    cells.iter().position(|&other| other == cell).unwrap()
}

/// The small polyhexes, and larger shapes that may have holes or several parts.
fn shapes() -> impl Iterator<Item = Vec<Cell>> {
    let larger = (0..150).map(|seed| scattered(seed, 4 + seed as i16 % 3));
    (SMALL.iter().cloned()).chain(larger.filter(|cells| !cells.is_empty()))
}

fn hexagon(radius: u16) -> Vec<Cell> {
    let all = (0..81).map(|n| Cell::new(n % 9, n / 9));
    all.filter(|cell| cell.distance(Cell::new(4, 4)) <= radius)
        .collect()
}

#[test]
fn the_cop_wins_where_the_game_played_out_says_so() {
    for cells in shapes() {
        let moves = moves(&cells);
        let wins = always_catches(&cells, |cop, _| moves[cop].clone());
        assert_eq!(
            Polyhex::new(cells.clone()).unwrap().cop_wins(),
            wins,
            "{cells:?}"
        );
    }
    let lost = |cells: &&Vec<Cell>| pursuit_on(cells).is_err();
    // Of the polyhexes with 6, 7 and 8 cells, 1, 2 and 13 have a hole.
    assert_eq!((SMALL.len(), SMALL.iter().filter(lost).count()), (1897, 16));
}

#[test]
fn the_cops_moves_catch_every_robber_from_every_start() {
    for cells in shapes().chain([2, 3, 4].map(hexagon)) {
        if let Ok(pursuit) = pursuit_on(&cells) {
            let next = |cop: usize, robber: usize| {
                let to = pursuit.cop_move(cells[cop], cells[robber]).unwrap();
                vec![place(&cells, to)]
            };
            assert!(always_catches(&cells, next), "{cells:?}");
        }
    }
}

fn assert_dismantles(cells: &[Cell], steps: &[(Cell, Cell)]) {
    let mut left = cells.to_vec();
    for &(cell, cover) in steps {
        let mut near = left.iter().filter(|other| other.distance(cell) <= 1);
        assert!(near.all(|other| other.distance(cover) <= 1), "{steps:?}");
        left.remove(place(&left, cell));
        assert!(left.is_empty() || left.contains(&cover), "{steps:?}");
    }
    assert!(left.is_empty(), "{steps:?}");
}

#[test]
fn dismantling_can_end_at_any_cell() {
    for cells in shapes() {
        if let Ok(pursuit) = pursuit_on(&cells) {
            for &last in &cells {
                let steps = pursuit.dismantle(last).unwrap();
                assert_eq!(steps.last(), Some(&(last, last)));
                assert_dismantles(&cells, &steps);
            }
        }
    }
}

#[test]
fn refusals_name_their_cause() {
    let (centre, far) = (Cell::new(1, 1), Cell::new(i16::MAX, i16::MIN));
    let refusal = |cells: &[Cell]| pursuit_on(cells).unwrap_err();
    assert!(
        refusal(&centre.neighbours())
            .to_string()
            .ends_with("has a hole")
    );
    assert!(
        refusal(&[centre, Cell::new(3, 3)])
            .to_string()
            .ends_with("several parts")
    );
    let (pursuit, outside) = (pursuit_on(&[centre]).unwrap(), Error::NotInRegion(far));
    assert_eq!(pursuit.dismantle(far), Err(outside.clone()));
    assert_eq!(pursuit.cop_move(far, centre), Err(outside.clone()));
    assert_eq!(pursuit.cop_move(centre, far), Err(outside));
}

/// The robber runs round the rim of the 19-cell hexagon, and the cop follows two steps behind.
#[test]
fn following_any_shortest_path_is_not_enough() {
    let outline = Polyhex::new(hexagon(2)).unwrap().outlines().concat();
    let mut rim: Vec<Cell> = outline.into_iter().map(|(cell, _)| cell).collect();
    rim.dedup();
    rim.truncate(12);
    for turn in 0..12 {
        let [cop, next, robber, fled] = [0, 1, 2, 3].map(|ahead| rim[(turn + ahead) % 12]);
        assert_eq!((cop.distance(next), robber.distance(fled)), (1, 1));
        assert_eq!((cop.distance(robber), next.distance(robber)), (2, 1));
    }
    assert!(pursuit_on(&hexagon(2)).is_ok());
}

/// A walk round the rim turns by 120° at a cell with two neighbours and by 60° at one with three, not the reverse.
#[test]
fn the_rim_turns_further_at_a_cell_with_fewer_neighbours() {
    let triangle = [(0, 0), (1, 0), (0, 1)].map(|(x, y)| Cell::new(x, y));
    for (cells, neighbours, degrees) in [(triangle.to_vec(), 2, 120), (hexagon(1), 3, 60)] {
        let near = moves(&cells).into_iter().map(|moves| moves.len() - 1);
        let on_rim: Vec<usize> = near.filter(|&near| near < 6).collect();
        assert_eq!(on_rim, vec![neighbours; 360 / degrees]);
    }
}

/// No counterexample is known to this rule: go to the neighbour that is nearest the robber in the tree of covers.
#[test]
fn closing_in_along_the_tree_catches_the_robber_too() {
    for cells in SMALL.iter().chain(&[hexagon(2), hexagon(3)]) {
        let Ok(pursuit) = pursuit_on(cells) else {
            continue;
        };
        let covers = HashMap::<_, _>::from_iter(pursuit.dismantle(cells[0]).unwrap());
        let up = |cell: &Cell| Some(covers[cell]).filter(|cover| cover != cell);
        let line = |&cell: &Cell| HashSet::<_>::from_iter(successors(Some(cell), up));
        let (lines, moves) = (Vec::from_iter(cells.iter().map(line)), moves(cells));
        let next = |cop: usize, robber: usize| {
            let apart = |&to: &usize| lines[to].symmetric_difference(&lines[robber]).count();
            Vec::from_iter(moves[cop].iter().copied().min_by_key(apart))
        };
        assert!(always_catches(cells, next), "{cells:?}");
    }
}
