//! Games as users hold them, with outcomes that have names and meanings: their sums, maps, duals and order.

pub(crate) mod common_poset;
mod covers;
mod dual;
mod game;
mod linked;
mod lists;
pub(crate) mod naming;
mod operand;
mod order;
pub(crate) mod outcomes;
pub(crate) mod product;
mod renumber;
mod sum;
pub(crate) mod tree;

pub use game::Game;
pub(crate) use linked::LinkedGame;
pub use operand::Operand;
pub(crate) use order::{Standing, between_positions, games_stand};
pub use outcomes::Outcomes;
