//! The public questions. Each checks its input, and calls one thing in the layers below.

mod boards;
mod certify;
mod duel;
mod shapes;
mod spread;
mod templates;
mod theorems;
mod values;

pub use self::boards::{Engine, Label, Labelling, Verdict};
pub use self::certify::Question;
pub use self::duel::Duel;
pub use self::spread::{JobSolver, JobTree};
pub use self::values::{compare, glue, grow_database, known_values, leq, tri, witness};
