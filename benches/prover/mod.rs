//! The sections on yes-or-no questions.

pub mod agreement;
pub mod alone;
pub mod games;
pub mod goals;
mod lap;
pub mod race;
pub mod resume;
pub mod review;
pub mod totals;
