//! Regions, their ports and outcomes, and position graphs with their reductions.
//!
//! Each of `diagram`, `graph`, `outcome` and `parts` uses only those before it.

mod diagram;
mod game_record;
mod graph;
mod outcome;
mod parts;

pub(crate) use self::diagram::arrows::is_arrow;
pub use self::diagram::catalogue::Template;
pub(crate) use self::diagram::embed::{embed_in_board, padded_to_square, walls_round};
pub use self::diagram::goal::Goal;
pub(crate) use self::diagram::groups::group_numbers;
pub(crate) use self::diagram::stretch::Piece;
pub use self::diagram::terminals::Terminal;
pub use self::diagram::{Kind, Region, Shade, Spot};
pub(crate) use self::game_record::Change;
pub use self::game_record::{GameRecord, Ply};
#[cfg(test)]
pub(crate) use self::graph::faults::Fault;
pub(crate) use self::graph::fill_in::{Filled, fill_in};
pub(crate) use self::graph::inferior::InferiorMoves;
pub(crate) use self::graph::lanes::Lanes;
pub(crate) use self::graph::links::Links;
pub(crate) use self::graph::network::Network;
pub(crate) use self::graph::task::{LinkFormula, Task};
pub(crate) use self::graph::views::{Views, seen_from};
pub(crate) use self::graph::{Graph, spread};
pub(crate) use self::outcome::context_graph::Wire;
pub(crate) use self::outcome::frame::Frame;
pub use self::outcome::separating_context::Wiring;
pub(crate) use self::outcome::table::OutcomeTable;
pub(crate) use self::parts::cut::{Cut, CutPart};
pub(crate) use self::parts::planarity::fit_in_the_plane;
pub(crate) use self::parts::seam::Seam;
pub(crate) use self::parts::split::Bisection;
