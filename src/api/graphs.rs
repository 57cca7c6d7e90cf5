//! A region's cells as a graph. Stones and edges play no part.

use crate::{BoardGraph, Pursuit, Region, Result};

impl Region {
    /// The graph of the cells, their sides and their corners.
    pub fn board_graph(&self) -> BoardGraph {
        BoardGraph::new(self.cells())
    }

    /// The cop's strategy, or the reason why there is none.
    pub fn pursuit(&self) -> Result<Pursuit> {
        Pursuit::new(self.polyhex())
    }
}
