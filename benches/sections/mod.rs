//! The sections on all but the prover.

pub mod algebra;
pub mod batches;
pub mod database;
pub mod engine;
pub mod finding;
pub mod functions;
pub mod interfaces;
pub mod memory;
pub mod reach;
pub mod reasons;
pub mod shapes;
pub mod techniques;
pub mod theorems;
pub mod values;
pub mod witness;
