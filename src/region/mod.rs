//! Regions, their ports and outcomes, and position graphs with their reductions.

mod barriers;
mod border;
mod contexts;
mod diagram;
mod frame;
mod goal;
mod graph;
mod links;
mod network;
mod outcomes;
mod reductions;
mod split;
mod terminals;
mod transform;
mod trials;
mod wires;
mod wiring;

pub use diagram::{Kind, Region, Shade, Spot};
pub(crate) use frame::Frame;
pub use goal::Goal;
pub(crate) use goal::{Aim, Task};
pub(crate) use graph::Graph;
pub(crate) use links::Links;
pub(crate) use network::Network;
pub(crate) use outcomes::OutcomeTable;
pub(crate) use reductions::Filled;
pub(crate) use split::Split;
pub use terminals::Terminal;
pub(crate) use wires::Wire;
pub use wiring::Wiring;
