//! Seeded property tests: the library against a plain reference, and against real boards.
//!
//! Each case has a seed of its own, and a failure prints it with the position.
//! `HEXCGT_EFFORT=20 cargo test --test properties` runs twenty times as many cases.

mod algebra;
mod analysis;
mod checker;
mod comparison;
mod dressing;
mod edge_templates;
mod engine;
mod families;
mod games;
mod gluing;
mod graphs;
mod inferior;
mod jobs;
mod methods;
mod monotony;
mod planting;
mod polyhexes;
mod printing;
mod prover;
mod pursuit;
mod reference;
mod review;
mod samples;
mod strategies;
mod symmetry;
mod transforms;
mod values;
mod wires;
mod witness;

use samples::{BUDGET, Clue, decided, for_each_family, for_each_seed, generate, sketch};
