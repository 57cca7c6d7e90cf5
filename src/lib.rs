//! A combinatorial game theory calculator for regions of the game Hex.

#![warn(missing_docs)]

mod api;
mod budget;
mod error;
pub mod format;
mod game;
mod grid;
pub mod lang;
mod region;
mod solve;
mod templates;

pub use api::{
    Analysis, Choice, Duel, Explanation, Game, Operand, Outcomes, Play, RatedMove, Status, Step,
    compare, leq, tri,
};
pub use api::{Difficulty, Generated, Generator, Product, Recipe, Solution};
pub use api::{Engine, Part, Split, Verdict, glue};
pub use budget::{Budget, Cancel, Stopped};
pub use error::{Doubt, Error, Result};
pub use game::{Atom, Form, Poset, Rule};
pub use grid::{Board, Cell, Colour, MAX_BOARD_SIZE, Place, Side};
pub use grid::{BoardGraph, Node, Pursuit};
pub use grid::{MAX_POLYHEX_SIZE, Only, Polyhex, Profile, SlidingComponent, Space};
pub use region::{Goal, Kind, Region, Shade, Spot, Terminal, Wiring};
pub use solve::Inferior;
pub use solve::strategy::{Case, Move, Plan, Reason, Role, Strategy};
pub use templates::Template;

// The samples of the property tests call this crate by its name, and the unit tests use only some of them.
#[cfg(test)]
extern crate self as hexcgt;
#[cfg(test)]
#[allow(dead_code, unused_imports, unused_macros)]
#[path = "../tests/properties/samples/mod.rs"]
mod samples;

/// Runs the code in the library's manual as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryManual;

#[cfg(doctest)]
#[doc = include_str!("../docs/engines.md")]
struct EngineManual;
