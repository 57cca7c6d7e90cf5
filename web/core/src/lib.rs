//! The calls that the web page makes. Each stands alone, so that a worker can be ended at any time and lose nothing.
//!
//! A board is passed as its `<hexboard>` tag. An error has the library's own message, with its cure.

mod catalogue;
mod export;
mod failure;
mod host;
mod paste;
mod picture;
mod play;
mod questions;
mod review;
mod script;
mod sketch;
mod subject;
