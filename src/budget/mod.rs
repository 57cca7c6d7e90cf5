//! Limits on time, memory, work and threads, and the tables and stacks that keep within them.
//!
//! Nothing here knows what is being calculated. The public [`Budget`](crate::Budget) wraps [`Limits`].

mod busy;
mod database;
mod host;
mod limits;
mod memory;
mod meter;
mod progress;
mod proof_store;
mod recent;
mod stack;
mod stop;
#[cfg(not(target_family = "wasm"))]
mod system;
mod table;
mod threads;

pub(crate) use busy::Busy;
pub use database::{Database, DatabaseError, Entry, Stage};
pub use host::Host;
pub(crate) use host::{Bare, default_host};
pub use limits::Limits;
pub(crate) use memory::Lease;
pub(crate) use meter::Meter;
pub(crate) use progress::Progress;
pub use proof_store::ProofStore;
pub(crate) use recent::RecentTable;
pub(crate) use stack::with_stack;
pub use stop::{Cancel, Stopped};
pub(crate) use table::{ReplacementPriority, TranspositionTable};
pub(crate) use threads::lock;
