//! Claims that are made about polyhexes: where they hold, and the counterexamples where they do not.

use super::*;

fn has_outside_gap_of_two_or_three(shape: &Polyhex) -> bool {
    let outside = &shape.sliding_components()[0].cells;
    (outside.iter()).any(|&cell| matches!(shape.profile(cell).run(), Some(2 | 3)))
}

/// The edges of the graph of sliding components.
fn narrow_tunnels(shape: &Polyhex) -> usize {
    let cells = cells_of(shape);
    let steps = |from: Cell| from.neighbours().map(|to| (from, to));
    let steps = shape.fringe().into_iter().flat_map(steps);
    steps
        .filter(|&(from, to)| {
            from < to && !shape.contains(to) && plain::is_narrow(&cells, from, to)
        })
        .count()
}

#[test]
fn every_connected_shape_but_the_single_cell_has_a_gap_of_two_or_three_outside() {
    let exceptions = up_to(8).filter(|shape| !has_outside_gap_of_two_or_three(shape));
    assert_eq!(
        Vec::from_iter(exceptions),
        [Polyhex::new([ORIGIN]).unwrap()]
    );
}

#[test]
fn any_cell_can_leave_a_solid_shape_of_two_or_three_but_not_of_one() {
    for shape in up_to(3).filter(Polyhex::is_solid) {
        for &cell in shape.cells() {
            assert_eq!(check_change(&shape, cell), shape.cells().len() > 1);
        }
    }
}

#[test]
fn the_profiles_of_its_neighbours_do_not_show_that_an_inner_cell_must_stay() {
    let rest = within(2, |cell| matches!(cell.distance(ORIGIN), 1 | 2));
    assert_eq!(
        ORIGIN.neighbours().map(|near| rest.profile(near).run()),
        [Some(5); 6]
    );
    assert!(!check_change(
        &within(2, |cell| cell.distance(ORIGIN) <= 2),
        ORIGIN
    ));
}

/// Not only twelve: the single cell has `000000`, and the middle of a ring `111111`.
#[test]
fn all_fourteen_profiles_occur_on_boundaries() {
    let mut profiles = BTreeSet::new();
    for shape in up_to(8) {
        let inner = shape.boundaries().concat();
        profiles.extend(
            inner
                .iter()
                .chain(&shape.fringe())
                .map(|&cell| shape.profile(cell)),
        );
    }
    assert_eq!(profiles.len(), 14);
}

#[test]
fn the_sliding_components_of_a_connected_shape_make_one_tree_outside_and_one_in_each_hole() {
    for shape in up_to(8) {
        let trees = 1 + shape.holes().len();
        assert_eq!(
            shape.sliding_components().len(),
            narrow_tunnels(&shape) + trees
        );
    }
}

#[test]
fn the_sliding_components_of_a_scattered_shape_with_no_hole_may_make_no_tree() {
    let three = Polyhex::new(ORIGIN.neighbours().into_iter().step_by(2)).unwrap();
    assert!(!three.has_hole());
    assert_eq!(
        (three.sliding_components().len(), narrow_tunnels(&three)),
        (2, 3)
    );
}

/// So sliding components are not the biconnected components of the vacant cells, even round a solid shape.
#[test]
fn one_more_cell_may_cut_a_sliding_component_in_two() {
    let bay = [Cell::new(-1, 1), Cell::new(0, 1)];
    let shape = within(3, |cell| {
        cell.y >= 0 && cell != ORIGIN && !bay.contains(&cell)
    });
    assert!(shape.is_solid());
    assert_eq!(shape.sliding_components().len(), 1);
    assert_eq!(
        plain::holes(&plain::toggled(&cells_of(&shape), ORIGIN)),
        [bay]
    );
}
