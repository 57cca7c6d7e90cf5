//! Which move to try first in a position with few ports.

use crate::grid::{Bits, Colour};
use crate::region::Graph;

/// How likely a move at `cell` is to be the best. It depends on the graph alone, so that searches choose alike and meet.
#[inline(always)]
pub(in crate::solve::value) fn score(graph: &Graph<1>, mover: Colour, cell: usize) -> f32 {
    let (near, urgency) = (graph.near[cell], (graph.urgency(cell) + 1) as f32);
    // A terminal's clique makes its neighbours look more urgent than they are.
    let ports = (near - graph.cells).len().min(2);
    match mover {
        Colour::Red => {
            let captured = graph.captured_by(cell).len() as f32;
            urgency * [1.0, 1.0, 0.75][ports] * (1.0 + 0.45 * captured)
        }
        Colour::Blue => {
            // A cell with few neighbours is about to be captured.
            let weak: Bits<1> = (near & graph.cells)
                .filter(|&cell| graph.near[cell].len() <= 4)
                .collect();
            urgency * [1.0, 0.5, 0.3][ports] * (1.0 + 0.4 * weak.len() as f32)
        }
    }
}
