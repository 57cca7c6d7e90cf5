//! Games over a poset: the interned store, the order and the simplifier. Nothing here knows of Hex.

mod atom;
mod cache;
mod census;
mod dag;
mod error;
mod order;
mod packed;
mod signature;
mod simplify;
mod store;
mod sum;

pub use atom::{Atom, Poset};
pub use dag::Form;
pub(crate) use dag::{Dag, Forms};
pub(crate) use error::GameError;
pub(crate) use order::Relation;
pub(crate) use packed::{Packed, Packer};
pub(crate) use signature::{Tests, mix_tests};
pub use simplify::Rule;
pub(crate) use store::{Arena, Calculator, Outcome, OutcomeOrder, Store, StoredGame};

/// Left wants greater outcomes, and Right lesser ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Player {
    Left,
    Right,
}

impl Player {
    pub const BOTH: [Player; 2] = [Self::Left, Self::Right];
}

impl std::ops::Not for Player {
    type Output = Player;

    fn not(self) -> Player {
        Self::BOTH[1 - self as usize]
    }
}
