//! The arguments, and the commands that run to their end with no dialogue.

pub mod arguments;
pub mod batch;
pub mod certify;
pub mod database;
pub mod draw;
pub mod generate;
mod methods;
pub mod review;
