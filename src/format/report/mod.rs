//! Results in words, for people to read.

pub mod analysis;
pub(super) mod connections;
mod explanation;
pub(super) mod glossary;
mod moves;
pub(crate) mod proof;
pub mod shape;
pub mod split;
pub mod strategy;
pub mod value;
pub(super) mod words;
