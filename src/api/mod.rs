//! The public questions. Each checks its input, and calls one thing in the layers below.

mod analysis;
mod boards;
mod cells;
mod certify;
mod compare;
mod database;
mod duel;
mod engine;
mod glue;
mod labels;
mod region;
mod shapes;
mod spread;
mod templates;
mod theorems;
mod witness;

pub use self::certify::Question;
pub use self::compare::{compare, leq, tri};
pub use self::database::{grow_database, known_values};
pub use self::duel::Duel;
pub use self::engine::{Engine, Verdict};
pub use self::glue::glue;
pub use self::labels::{Label, Labelling};
pub use self::spread::{JobSolver, JobTree};
pub use self::witness::witness;
