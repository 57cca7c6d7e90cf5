//! A combinatorial game theory calculator for regions of the game Hex.
//!
//! A [`Region`] is a set of cells, some with stones, among the edges that its diagram shows. Red joins top to
//! bottom. The region's value is a [`Game`] whose outcomes say what Red has joined when it is full. Most questions
//! are methods of these two types.
//!
//! ```
//! use hexcgt::{Budget, Colour, Region, leq};
//!
//! let budget = Budget::default();
//! let region: Region = r#"<hexboard size="2x2" edges="bottom" visible="-a1" contents="R b1"/>"#.parse()?;
//! assert!(region.connects(Colour::Red, &[], &budget)?);
//!
//! let intruded = region.play(Colour::Blue, &["a2".parse()?])?;
//! assert!(leq(&intruded, &region, &budget)?);
//! assert_eq!(intruded.walled().value(&budget)?.to_string(), "{⊤ | ⊥}");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Where to look
//!
//! | To | Start at |
//! |---|---|
//! | make a region | [`str::parse`], [`Region::new`], [`Region::whole`], [`Template`], [`Generator`] |
//! | find a value | [`Region::value`], [`Game::value`] |
//! | compare regions or games | [`leq`], [`tri`], [`compare`] |
//! | check a template | [`Region::connects`], [`Region::minimal`], [`Region::forces`] |
//! | find a template | [`Region::minimize`], [`Region::template`], [`Region::edge_templates`] |
//! | solve a whole board | [`Region::winner`], or an [`Engine`] for one position after another |
//! | judge the moves of a game | [`Review`], with a [`GameRecord`] |
//! | label many boards, on all cores | [`Labelling`] |
//! | see the reasons | [`Duel`], [`Region::analyze`], [`Region::explain`], [`witness`] |
//! | add, map, split and join | [`Game::sum`], [`Game::map`], [`Region::split`], [`glue`] |
//! | go from a value to a region | [`Game::realize`], [`known_values`], [`grow_database`] |
//! | study a bare shape | [`Polyhex`], [`BoardGraph`], [`Pursuit`] |
//! | read, write and draw | [`format`](mod@format) |
//! | run scripts | [`lang`] |
//!
//! # Limits, and answers that are not known
//!
//! Every search takes a [`Budget`] of time, memory and threads. A question that reaches a limit ends in
//! [`Error::Stopped`], and one that the theory leaves open in [`Error::Undecided`]. Neither means false.
//! [`Error::is_undecided`] tells them from bad input, for which [`Error::help`] has the cure.
//!
//! Regions and games never change, are cheap to clone, and may be shared between threads.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the solver: regions, games, searches and the [`Engine`] |
//! | `format` | reading, writing and drawing, with `parse` and `Display` for regions and games |
//! | `lang` | `format`, and the script language |
//! | `sqlite` | `StoreFile`, in which long proofs keep their work, and `DatabaseFile`, for 3-terminal values |
//! | `cli`, the default | `lang`, `sqlite`, and the `hexcgt` program |

#![forbid(unsafe_code)]
#![warn(missing_docs, unnameable_types)]
#![cfg_attr(
    not(feature = "lang"),
    allow(
        dead_code,
        unused_imports,
        reason = "only the layers that are left out use them"
    )
)]

mod algebra;
mod api;
mod budget;
mod error;
#[cfg(feature = "format")]
pub mod format;
mod game;
mod grid;
#[cfg(feature = "lang")]
pub mod lang;
mod region;
mod shapes;
mod solve;
#[cfg(feature = "sqlite")]
mod sqlite;
mod tuning;

pub use algebra::{Game, Operand, Outcomes};
pub use api::{
    Duel, Engine, JobSolver, JobTree, Label, Labelling, Question, Verdict, compare, glue,
    grow_database, known_values, leq, tri, witness,
};
pub use budget::{
    Cancel, Database, DatabaseError, Entry, Host, Limits, ProofStore, Stage, Stopped,
};
pub use error::{Doubt, Error, Result};
pub use game::{Atom, Form, Poset, Rule};
pub use grid::{Board, Cell, Colour, MAX_BOARD_SIZE, MAX_POLYHEX_SIZE, Place, Polyhex, Side};
pub use region::{GameRecord, Goal, Kind, Ply, Region, Shade, Spot, Template, Terminal, Wiring};
pub use shapes::{
    BoardGraph, Difficulty, Generated, Generator, Node, Only, Product, Profile, Pursuit, Recipe,
    SlidingComponent, Solution, Space,
};
pub use solve::certificate::{Answer, Certificate, Certified};
pub use solve::database::{Growth, MAX_DATABASE_CELLS};
pub use solve::families::{Induction, Lengths, Theorem};
pub use solve::review::{JudgedMove, Judgement, Review};
pub use solve::spread::{Job, Shown};
pub use solve::strategy::{
    Basis, Branch, Case, Connection, Gap, Lemma, Move, Plan, Reason, Role, Strategy, WrittenProof,
};
#[cfg(feature = "training")]
pub use solve::training;
pub use solve::witness::{MoveWitness, Witness};
pub use solve::{
    Analysis, Choice, Explanation, Inferior, Part, Play, RatedMove, Split, Status, Step,
};
pub use solve::{BoardProof, InferiorMove, SettledMoves, VirtualConnection};
#[cfg(feature = "sqlite")]
pub use sqlite::{DatabaseFile, Fault, FileError, SizeCount, StoreFile};
pub use tuning::{Budget, Stats, Technique, Tuning, TuningError};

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
