//! Questions on the values of regions, and on their order.

mod analysis;
mod cells;
mod compare;
mod database;
mod glue;
mod region;
mod witness;

pub use self::compare::{compare, leq, tri};
pub use self::database::{grow_database, known_values};
pub use self::glue::glue;
pub use self::witness::witness;
