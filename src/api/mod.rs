//! The public types and questions, which join games to regions.

mod algebra;
mod analysis;
mod boards;
mod cells;
mod compare;
mod dual;
mod duel;
mod edge_templates;
mod engine;
mod explanation;
mod game;
mod generation;
mod glue;
mod graphs;
mod naming;
mod outcomes;
pub(crate) mod packing;
mod product;
mod region;
mod renumber;
mod scale;
mod shapes;
mod split;
mod templates;
mod values;

pub use analysis::{Analysis, RatedMove, Status};
pub use compare::{Operand, compare, leq, tri};
pub(crate) use compare::{Standing, between_positions};
pub use duel::Duel;
pub use engine::{Engine, Verdict};
pub use explanation::{Choice, Explanation, Play, Step};
pub use game::Game;
pub use generation::{Difficulty, Generated, Generator, Product, Recipe, Solution};
pub use glue::glue;
pub use outcomes::Outcomes;
pub use split::{Part, Split};
