//! What an engine asks of a whole board between its moves.

mod connections;
mod graphs;
mod inferior;

pub use self::connections::VirtualConnection;
pub(crate) use self::connections::connections;
pub(crate) use self::graphs::LiveBoard;
pub use self::inferior::{Inferior, InferiorMove};
