//! Building and counting a database of 3-terminal values.

use std::ops::ControlFlow;
use std::path::PathBuf;

use hexcgt::{DatabaseFile, grow_database};
use pyo3::prelude::*;

use crate::errors::of_library;
use crate::limits::{Limits, refusal};

#[pyfunction]
pub fn build_database(
    py: Python,
    path: PathBuf,
    cells: usize,
    values: Option<usize>,
    limits: Limits,
) -> PyResult<()> {
    limits.run(py, |settings| {
        let file = DatabaseFile::open_to_grow(&path).map_err(refusal)?;
        let grown = grow_database(
            &file,
            cells,
            &settings.for_one_question(),
            |growth| match values {
                Some(enough) if growth.values >= enough => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            },
        );
        grown.map_err(of_library)
    })
}

#[pyfunction]
pub fn database_info(
    py: Python,
    path: PathBuf,
    limits: Limits,
) -> PyResult<Vec<(usize, usize, usize, bool)>> {
    limits.run(py, |settings| {
        let file = DatabaseFile::open(&path).map_err(refusal)?;
        let counts = file
            .counts(&settings.for_one_question())
            .map_err(of_library)?
            .into_iter();
        Ok(Vec::from_iter(counts.map(|size| {
            (size.cells, size.entries, size.values, size.is_finished)
        })))
    })
}
