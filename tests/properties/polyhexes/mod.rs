//! The toolkit for polyhexes against plain definitions, on all small shapes and on random larger ones.

mod limits_of_lemmas;
mod plain;

use std::collections::BTreeSet;

use hexcgt::{Budget, Cell, Error, Kind, Only, Polyhex, Region, Space, Stopped};

use crate::samples::{BUDGET, Clue, for_each_seed};
use plain::Cells;

fn up_to(size: usize) -> impl Iterator<Item = Polyhex> {
    (1..=size).flat_map(|size| Polyhex::all(size, &[], &BUDGET).unwrap())
}

fn cells_of(shape: &Polyhex) -> Cells {
    shape.cells().iter().copied().collect()
}

/// The cells of a square round the origin that `wanted` accepts.
fn within(reach: i16, mut wanted: impl FnMut(Cell) -> bool) -> Polyhex {
    let row = |y| (-reach..=reach).map(move |x| Cell::new(x, y));
    Polyhex::new((-reach..=reach).flat_map(row).filter(|&cell| wanted(cell))).unwrap()
}

const ORIGIN: Cell = Cell::new(0, 0);

fn check_structure(shape: &Polyhex) {
    let (cells, _clue) = (cells_of(shape), Clue(format!("{:?}", shape.cells())));
    let (parts, holes) = (plain::parts(&cells), plain::holes(&cells));
    assert_eq!(shape.boundaries().len(), parts.len() + holes.len());
    assert_eq!(shape.has_hole(), !holes.is_empty());
    assert_eq!((shape.parts(), shape.holes()), (parts, holes));
    assert_eq!(shape.cut_cells(), Vec::from_iter(plain::cut_cells(&cells)));
    assert_eq!(shape.is_biconnected(), plain::is_biconnected(&cells));
    assert_eq!(shape.is_solid(), plain::is_solid(&cells));
    let components = shape.sliding_components().into_iter();
    assert_eq!(
        Vec::from_iter(components.map(|found| (found.space, found.cells))),
        plain::sliding_components(&cells)
    );
    let mut gaps = Vec::new();
    for cell in plain::vacant(&cells)
        .into_iter()
        .filter(|&cell| plain::touches(&cells, cell))
    {
        let profile = plain::profile(&cells, cell);
        assert_eq!(shape.profile(cell).to_string(), profile);
        gaps.extend((!profile.contains("10")).then(|| (cell, profile.matches('1').count())));
    }
    assert_eq!(shape.gaps(), gaps);
}

fn check_slides(shape: &Polyhex, tile: Cell) {
    let places = plain::slides(&cells_of(shape), tile);
    assert_eq!(
        shape.slides(tile),
        Ok(places),
        "{tile} in {:?}",
        shape.cells()
    );
}

/// Whether `cell` can be added or removed, as the library and the definition must agree.
fn check_change(shape: &Polyhex, cell: Cell) -> bool {
    let is_solid = plain::is_solid(&plain::toggled(&cells_of(shape), cell));
    let is_in = shape.contains(cell);
    assert_eq!(
        (shape.can_add(cell), shape.can_remove(cell)),
        (is_solid && !is_in, is_solid && is_in),
        "{cell} and {:?}",
        shape.cells()
    );
    is_solid
}

#[test]
fn small_shapes_have_the_holes_cut_cells_and_gaps_of_the_definitions() {
    up_to(8).for_each(|shape| check_structure(&shape));
}

#[test]
fn the_tiles_of_small_shapes_slide_as_defined() {
    for shape in up_to(8) {
        shape
            .cells()
            .iter()
            .for_each(|&tile| check_slides(&shape, tile));
    }
}

#[test]
fn every_change_to_a_small_shape_agrees_with_a_full_check() {
    for shape in up_to(8) {
        for &cell in shape.cells().iter().chain(&shape.fringe()) {
            check_change(&shape, cell);
        }
    }
}

#[test]
fn the_local_test_holds_as_solid_shapes_grow_and_shrink() {
    for_each_seed(6, |rng| {
        let mut shape = within(2, |_| true);
        for _ in 0..150 {
            let cell = rng
                .choice([shape.cells(), &shape.fringe()].concat())
                .unwrap();
            if check_change(&shape, cell) {
                shape = Polyhex::new(plain::toggled(&cells_of(&shape), cell)).unwrap();
            }
        }
    });
}

#[test]
fn scattered_shapes_agree_with_the_definitions() {
    for_each_seed(100, |rng| {
        let density = rng.u8(2..9);
        let shape = within(4, |cell| cell == ORIGIN || rng.u8(..10) < density);
        check_structure(&shape);
        check_slides(&shape, *rng.choice(shape.cells()).unwrap());
    });
}

#[test]
fn an_island_is_no_part_of_the_hole_that_it_lies_in() {
    let rings = within(7, |cell| matches!(cell.distance(ORIGIN), 1 | 3 | 7));
    check_structure(&rings);
    let sizes = Vec::from_iter(rings.holes().iter().map(Vec::len));
    assert_eq!(sizes, [24 + 30 + 36, 12, 1]);
}

#[test]
fn a_long_snake_needs_no_deep_stack() {
    let turn = |y: i16| if y.rem_euclid(4) == 1 { 100 } else { -100 };
    let snake = within(100, |cell| cell.y % 2 == 0 || cell.x == turn(cell.y));
    // Its two ends are no cut cells, and nor is the tip of the acute corner at each of its 100 turns.
    assert_eq!(snake.cut_cells().len(), snake.cells().len() - 2 - 100);
    assert_eq!((snake.parts().len(), snake.holes().len()), (1, 0));
    assert_eq!(snake.sliding_components()[0].space, Space::Outside);
}

#[test]
fn the_list_has_each_shape_once() {
    let mut grown = BTreeSet::from([vec![ORIGIN]]);
    for size in 1..=7 {
        let listed = Polyhex::all(size, &[], &BUDGET).unwrap();
        let forms = listed
            .iter()
            .map(|shape| plain::up_to_symmetry(shape.cells()));
        assert_eq!(
            (listed.len(), forms.collect()),
            (grown.len(), grown.clone())
        );
        let larger = |cells: Vec<Cell>| {
            let fringe = Polyhex::new(cells.clone()).unwrap().fringe().into_iter();
            fringe.map(move |cell| plain::up_to_symmetry(&[&cells[..], &[cell]].concat()))
        };
        grown = grown.into_iter().flat_map(larger).collect();
    }
}

/// OEIS A000228 and A018190.
#[test]
fn the_counts_are_the_known_ones() {
    let count = |size, conditions| Polyhex::all(size, conditions, &BUDGET).unwrap().len();
    assert_eq!([8, 9, 10].map(|size| count(size, &[])), [1448, 6572, 30490]);
    assert_eq!(
        [8, 9].map(|size| count(size, &[Only::HoleFree])),
        [1435, 6505]
    );
    let shapes = Polyhex::all(8, &[], &BUDGET).unwrap().into_iter();
    let biconnected = shapes.filter(|shape| plain::is_biconnected(&cells_of(shape)));
    assert_eq!(
        Polyhex::all(8, &[Only::Biconnected], &BUDGET),
        Ok(biconnected.collect())
    );
}

#[test]
fn listed_regions_are_open_and_sorted_and_read_back() {
    let regions = Region::polyhexes(6, &[], &BUDGET).unwrap();
    assert!(regions.is_sorted_by_key(|region| {
        (
            region.board().rows(),
            region.board().columns(),
            region.cells(),
        )
    }));
    for region in regions {
        assert_eq!(
            (region.kind(), region.board().edges().count()),
            (Kind::Open, 0)
        );
        let text = hexcgt::format::hexboard::write(&region);
        assert_eq!(text.parse::<Region>().unwrap(), region);
    }
}

#[test]
fn the_list_obeys_the_budget() {
    let stop = |budget: Budget| Region::polyhexes(12, &[], &budget).unwrap_err();
    assert!(stop(Budget::default().with_work(10_000)).is_undecided());
    assert_eq!(
        stop(Budget::default().with_memory(1 << 20)),
        Stopped::Memory.into()
    );
}

#[test]
fn far_cells_are_refused_or_vacant() {
    let single = Polyhex::new([ORIGIN, ORIGIN]).unwrap();
    assert_eq!(single.cells(), [ORIGIN]);
    assert_eq!(Polyhex::new([]), Err(Error::NoCells));
    for far in [Cell::new(i16::MAX, 0), Cell::new(i16::MIN, i16::MIN)] {
        assert_eq!(Polyhex::new([far]), Err(Error::OutOfReach(far)));
        assert!(!single.can_add(far) && !single.can_remove(far));
        assert_eq!(single.profile(far).count(), 0);
        assert_eq!(single.slides(far), Err(Error::NotInRegion(far)));
    }
}
