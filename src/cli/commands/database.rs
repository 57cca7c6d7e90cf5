//! `database`, and the file of `--database`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Subcommand, ValueHint, value_parser};
use hexcgt::lang::Settings;
use hexcgt::{
    Budget, Cancel, DatabaseError, DatabaseFile, Error, Growth, MAX_DATABASE_CELLS, Result,
    Stopped, grow_database,
};
use serde_json::json;

use crate::cli::report::progress::Progress;
use crate::cli::report::store::refuse;
use crate::cli::report::{interrupted, note};
use crate::cli::streams::output;
use crate::cli::streams::status::Status;

#[derive(Subcommand)]
pub enum Task {
    /// Make a database, or go on with one
    ///
    /// --timeout limits the whole run. Whatever stops it, the same command goes on from there.
    Build {
        /// The database
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// Search the positions of up to N empty cells; each one more takes about five times as long
        #[arg(long, value_name = "N", required_unless_present = "values")]
        #[arg(value_parser = value_parser!(u8).range(..=MAX_DATABASE_CELLS as i64))]
        cells: Option<u8>,
        /// Stop once it has at least N distinct values
        #[arg(long, value_name = "N")]
        values: Option<usize>,
    },
    /// Check a database, and count its values by size
    Info {
        /// The database
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
    },
}

/// Opens the file of `--database`, and gives it to the searches.
pub fn attach(path: &Path, settings: &mut Settings) -> Result<(), Status> {
    let file = DatabaseFile::open(path).map_err(refuse)?;
    // No report or drawing may take its place.
    settings.reads.note(path);
    settings.budget = settings.budget.clone().with_database(Arc::new(file));
    Ok(())
}

pub fn run(task: &Task, is_json: bool, settings: &Settings) -> Status {
    // Ctrl-C lets a change to the file end, so that it can be read at once.
    let cancel = Cancel::default();
    let budget = settings.for_one_question().with_cancel(cancel.clone());
    let _ = ctrlc::set_handler(move || cancel.cancel());
    let progress = Progress::watching(&budget);
    progress.start("reading the file".into(), &budget);
    let ended = match task {
        Task::Build {
            file,
            cells,
            values,
        } => {
            let cells = cells.map_or(MAX_DATABASE_CELLS, usize::from);
            build(file, cells, *values, &budget, &progress, is_json)
        }
        Task::Info { file } => info(file, &budget, &progress, is_json),
    };
    progress.clear();
    match ended {
        Ok(()) => Status::Success,
        Err(Error::Stopped(Stopped::Cancelled)) => interrupted(),
        Err(error) => {
            let status = super::generate::failure(&error, &progress);
            if error.is_undecided() && matches!(task, Task::Build { .. }) {
                note("what was found is in the file, and the same command goes on from there");
            }
            status
        }
    }
}

fn build(
    path: &Path,
    cells: usize,
    most_values: Option<usize>,
    budget: &Budget,
    progress: &Progress,
    is_json: bool,
) -> Result<()> {
    let file = DatabaseFile::open_to_grow(path).map_err(DatabaseError::from)?;
    let mut has_grown = false;
    grow_database(
        &file,
        cells,
        budget,
        |Growth {
             cells,
             done,
             steps,
             values,
         }| {
            let has_enough = most_values.is_some_and(|most| values >= most);
            if done == steps || has_enough {
                progress.clear();
                print_size(cells, values, done == steps, is_json);
                progress.start(String::new(), budget);
                has_grown = true;
            }
            progress.describe(format!(
                "{cells} cells, {}% done, {values} values",
                100 * done / steps.max(1)
            ));
            match has_enough {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        },
    )?;
    if !has_grown {
        progress.clear();
        note(format_args!("it is finished up to {cells} cells already"));
    }
    Ok(())
}

fn info(path: &Path, budget: &Budget, progress: &Progress, is_json: bool) -> Result<()> {
    let counts = DatabaseFile::open(path)
        .map_err(DatabaseError::from)?
        .counts(budget)?;
    progress.clear();
    if counts.is_empty() {
        note("it has no values yet");
    }
    for count in counts {
        print_size(count.cells, count.values, count.is_finished, is_json);
    }
    Ok(())
}

fn print_size(cells: usize, values: usize, is_finished: bool, is_json: bool) {
    let noun = if cells == 1 { "cell" } else { "cells" };
    let rest = if is_finished { "" } else { " so far" };
    match is_json {
        true => output::result(json!({"cells": cells, "values": values, "finished": is_finished})),
        false => output::result(format_args!("up to {cells} {noun}: {values} values{rest}")),
    }
}
