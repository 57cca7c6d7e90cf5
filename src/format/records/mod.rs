//! Records of games on a whole board.

pub mod games;
pub mod hexworld;
mod list;
pub(super) mod replay;
pub mod sgf;
