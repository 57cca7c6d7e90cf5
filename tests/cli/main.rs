//! The program, run as a user runs it.

mod certify;
mod commands;
mod database;
mod errors;
mod faults;
mod generate;
mod gtp;
mod program;
mod resume;
mod review;
mod signals;
mod store;
mod techniques;
