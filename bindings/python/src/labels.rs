//! Labels for many boards. `hexcgt.label` documents it, checks the arrays and unpacks the flags.

use hexcgt::{Board, Colour, Label, Labelling};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{InputError, of_library};
use crate::limits::{Limits, watched};

const STONES: [Option<Colour>; 3] = [None, Some(Colour::Red), Some(Colour::Blue)];

fn decoded<T>(codes: &[u8], decode: impl Fn(Option<Colour>) -> Option<T>) -> PyResult<Vec<T>> {
    let decoded = codes
        .iter()
        .map(|&code| decode(*STONES.get(usize::from(code))?));
    (decoded.collect::<Option<_>>())
        .ok_or_else(|| InputError::new_err("an array has a wrong number"))
}

/// A byte for each winner, a byte of flags for each cell, and eight bytes for each count of positions.
fn packed(labels: Vec<Label>, board: Board) -> hexcgt::Result<[Vec<u8>; 3]> {
    let [mut winners, mut flags, mut positions] = [const { Vec::new() }; 3];
    for label in labels {
        winners.push(label.winner.map_or(0, |winner| 1 + winner as u8));
        positions.extend(label.positions.to_le_bytes());
        let (moves, inferior, start) =
            (label.moves.unwrap_or_default(), label.inferior, flags.len());
        flags.resize(start + board.rows() * board.columns(), 0);
        let [by_red, by_blue] = inferior.captured;
        let lists = [
            moves.winning,
            moves.losing,
            inferior.dead,
            by_red,
            by_blue,
            inferior.dominated,
        ];
        for (bit, cells) in lists.into_iter().enumerate() {
            for cell in cells {
                flags[start + board.place_of(cell)?] |= 1 << bit;
            }
        }
    }
    Ok([winners, flags, positions])
}

#[pyfunction]
pub fn label<'py>(
    py: Python<'py>,
    rows: usize,
    columns: usize,
    stones: &[u8],
    movers: &[u8],
    moves: bool,
    limits: Limits,
) -> PyResult<[Bound<'py, PyBytes>; 3]> {
    let (settings, budget) = (limits.settings(), limits.machine());
    let labelling = Labelling {
        moves,
        work: settings.work,
        timeout: settings.timeout,
    };
    let arrays = watched(py, None, |cancel| {
        let (stones, movers) = (decoded(stones, Some)?, decoded(movers, |mover| mover)?);
        let labels = labelling.label(rows, columns, &stones, &movers, &budget.with_cancel(cancel));
        (labels.and_then(|labels| packed(labels, Board::new(rows, columns, [])?)))
            .map_err(of_library)
    })?;
    Ok(arrays.map(|bytes| PyBytes::new(py, &bytes)))
}
