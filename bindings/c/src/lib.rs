//! The C interface: an engine for whole boards, and scripts for everything else.

#![allow(
    clippy::missing_safety_doc,
    reason = "one rule holds for all: a pointer is null, or valid for what it is said to hold"
)]

mod engine;
mod limits;
mod script;
mod status;
