//! The library's errors as exceptions.

use hexcgt::lang::{Reason, RunError};
use hexcgt::{Error, SettledMoves, Stopped};
use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyValueError};
use pyo3::prelude::*;

use crate::convert::names;

pyo3::create_exception!(
    hexcgt,
    InputError,
    PyValueError,
    "The question makes no sense. The message gives the cause, and the cure if there is a likely one."
);
pyo3::create_exception!(
    hexcgt,
    Undecided,
    PyException,
    "The question was not settled, so it may be true or false. `limit` is \"time\", \"work\", \"memory\", or None if no larger limit would help. If `winning_moves` reached the limit, `winning`, `losing` and `unknown` list the moves as far as they are settled; otherwise they are None."
);

pyo3::create_exception!(
    hexcgt,
    InvalidCertificate,
    PyException,
    "A certificate does not prove what it claims. The message gives the line and the cause."
);

fn with_help(message: String, help: Option<String>) -> PyErr {
    InputError::new_err(match help {
        Some(help) => format!("{message}\nhelp: {help}"),
        None => message,
    })
}

/// A text, and the values of the loop variables if it is about a statement in a loop.
pub fn in_case(text: &str, case: Option<&str>) -> String {
    case.map_or_else(|| text.into(), |case| format!("{text} ({case})"))
}

pub fn undecided(reason: &Reason) -> PyErr {
    undecided_with(reason, reason.moves.as_ref().map(|moves| &moves.settled))
}

pub fn undecided_with(reason: &Reason, moves: Option<&SettledMoves>) -> PyErr {
    let (limit, setting) = match reason.limit {
        Some(Stopped::Time) => (Some("time"), Some("timeout")),
        Some(Stopped::Memory) => (Some("memory"), Some("memory")),
        Some(Stopped::Work) => (Some("work"), Some("work")),
        _ => (None, None),
    };
    let error = Undecided::new_err(match setting {
        Some(setting) => format!("{reason}; raise it with hexcgt.limits({setting}=…)"),
        None => reason.to_string(),
    });
    let marked = Python::attach(|py| {
        let error = error.value(py);
        error.setattr("winning", moves.map(|moves| names(&moves.winning)))?;
        error.setattr("losing", moves.map(|moves| names(&moves.losing)))?;
        error.setattr("unknown", moves.map(|moves| names(&moves.unknown)))?;
        error.setattr("limit", limit)
    });
    marked.err().unwrap_or(error)
}

pub fn of_library(error: Error) -> PyErr {
    match error.is_undecided() {
        true => undecided(&error.into()),
        false => with_help(error.to_string(), error.help()),
    }
}

/// The name of the scripts that the package writes for calls and operators. A place in them helps nobody.
pub const CALL: &str = "<call>";

pub fn of_script(error: RunError) -> PyErr {
    match error {
        RunError::BadInput(mistake) if mistake.file == CALL => {
            with_help(mistake.message, mistake.help)
        }
        RunError::BadInput(mistake) => InputError::new_err(mistake.to_string()),
        RunError::Interrupted => PyKeyboardInterrupt::new_err(()),
    }
}
