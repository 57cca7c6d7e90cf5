//! The graph of cells, sides and corners, against the cells that meet at each.

use std::collections::BTreeSet;

use hexcgt::{BoardGraph, Cell, Node, Polyhex};

/// Up to `size` by `size` cells, often with holes and in several parts.
pub fn scattered(seed: u64, size: i16) -> Vec<Cell> {
    let mut random = fastrand::Rng::with_seed(seed);
    let density = random.u8(3..10);
    let all = (0..size * size).map(|n| Cell::new(n % size, n / size));
    all.filter(|_| random.u8(0..10) < density).collect()
}

/// The cells that meet at a node, in the shape or not.
fn meeting(node: Node) -> BTreeSet<Cell> {
    match node {
        Node::Cell(cell) => [cell].into(),
        Node::Side(cell, n) => [cell, cell.neighbours()[n]].into(),
        Node::Corner(cell, n) => {
            [cell, cell.neighbours()[n], cell.neighbours()[(n + 5) % 6]].into()
        }
    }
}

#[test]
fn each_node_comes_once_and_is_linked_to_those_that_it_touches() {
    for seed in 0..40 {
        let cells = scattered(seed, 4);
        let graph = BoardGraph::new(cells.iter().rev().chain(&cells).copied());
        let found: Vec<_> = graph.nodes().iter().map(|&node| meeting(node)).collect();
        let mut wanted = BTreeSet::new();
        for &cell in &cells {
            for n in 0..6 {
                for node in [Node::Cell(cell), Node::Side(cell, n), Node::Corner(cell, n)] {
                    assert_eq!(found[graph.number(node).unwrap()], meeting(node));
                    wanted.insert(meeting(node));
                }
            }
        }
        assert_eq!(found.len(), wanted.len(), "seed {seed}");
        for (one, here) in found.iter().enumerate() {
            for (other, there) in found.iter().enumerate() {
                let touch = one != other && (here.is_subset(there) || there.is_subset(here));
                assert_eq!(graph.neighbours(one).contains(&other), touch, "seed {seed}");
            }
        }
    }
}

#[test]
fn outlines_are_closed_and_take_each_outer_side_once() {
    for seed in 0..100 {
        let cells = scattered(seed, 7);
        let outlines = Polyhex::new(cells.clone()).unwrap().outlines();
        for outline in &outlines {
            for (&(cell, n), &(next, m)) in outline.iter().zip(outline.iter().cycle().skip(1)) {
                let (end, start) = (Node::Corner(cell, (n + 1) % 6), Node::Corner(next, m));
                assert_eq!(meeting(end), meeting(start), "seed {seed}");
            }
        }
        let mut walked = outlines.concat();
        walked.sort();
        let sides = cells
            .iter()
            .flat_map(|&cell| (0..6).map(move |n| (cell, n)));
        let outer = sides.filter(|&(cell, n)| !cells.contains(&cell.neighbours()[n]));
        assert_eq!(walked, Vec::from_iter(outer), "seed {seed}");
    }
}

/// So the cells cannot be recovered as the shortest cycles among the corners.
#[test]
fn a_cycle_of_six_sides_need_not_be_a_cell() {
    let cells = Cell::new(1, 1).neighbours();
    let (ring, outlines) = (
        BoardGraph::new(cells),
        Polyhex::new(cells).unwrap().outlines(),
    );
    let lengths: Vec<usize> = outlines.iter().map(Vec::len).collect();
    assert_eq!(lengths, [18, 6]);
    assert_eq!(ring.number(Node::Cell(Cell::new(1, 1))), None);
}
