//! The engine. `hexcgt.Engine` documents it.

use std::sync::{Mutex, MutexGuard, TryLockError};

use hexcgt::{Budget, Cell, Colour, Error, Place, Side};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::convert::{Handle, colour_name, colour_named, names};
use crate::errors::{InputError, of_library, undecided_with};
use crate::limits::Limits;

#[pyclass(frozen, module = "hexcgt._native")]
pub struct Engine(Mutex<hexcgt::Engine>);

fn colour(name: &str) -> PyResult<Colour> {
    colour_named(name).ok_or_else(|| {
        InputError::new_err(format!(
            "`{name}` is not a colour\nhelp: the colours are \"red\" and \"blue\""
        ))
    })
}

fn cell(name: &str) -> PyResult<Cell> {
    name.parse().map_err(of_library)
}

fn place(name: &str) -> PyResult<Place> {
    match Side::ALL.into_iter().find(|side| side.to_string() == name) {
        Some(side) => Ok(Place::Edge(side)),
        None => cell(name).map(Place::Cell),
    }
}

impl Engine {
    /// Waiting for another thread's search could take for ever, and would ignore Ctrl-C.
    fn inner(&self) -> PyResult<MutexGuard<'_, hexcgt::Engine>> {
        match self.0.try_lock() {
            Ok(engine) => Ok(engine),
            Err(TryLockError::Poisoned(engine)) => Ok(engine.into_inner()),
            Err(TryLockError::WouldBlock) => Err(PyRuntimeError::new_err(
                "another thread is using this engine\nhelp: give each thread an engine of its own",
            )),
        }
    }

    fn search<T: Send>(
        &self,
        py: Python,
        mover: &str,
        limits: Limits,
        question: impl FnOnce(&hexcgt::Engine, Colour, &Budget) -> hexcgt::Result<T> + Send,
    ) -> PyResult<T> {
        let mover = colour(mover)?;
        limits.run(py, |settings| {
            question(&*self.inner()?, mover, &settings.for_one_question()).map_err(of_library)
        })
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(rows: usize, columns: usize, limits: Limits) -> PyResult<Self> {
        let engine = hexcgt::Engine::new(rows, columns, &limits.settings().budget);
        Ok(Self(engine.map_err(of_library)?.into()))
    }

    fn set_board(&self, board: &str) -> PyResult<()> {
        let stone = |symbol: char| match symbol {
            '.' => Ok(None),
            'R' | 'r' => Ok(Some(Colour::Red)),
            'B' | 'b' => Ok(Some(Colour::Blue)),
            _ => Err(InputError::new_err(format!(
                "`{symbol}` is not a cell of a board\nhelp: write R, B or . for each cell, row by row"
            ))),
        };
        let symbols = board.chars().filter(|symbol| !symbol.is_whitespace());
        let stones = symbols.map(stone).collect::<PyResult<Vec<_>>>()?;
        self.inner()?.set_board(&stones).map_err(of_library)
    }

    fn set(&self, at: &str, stone: Option<&str>) -> PyResult<()> {
        let stone = stone.map(colour).transpose()?;
        self.inner()?.set(cell(at)?, stone).map_err(of_library)
    }

    fn copy(&self) -> PyResult<Self> {
        Ok(Self(self.inner()?.clone().into()))
    }

    fn play(&self, player: &str, at: &str) -> PyResult<()> {
        self.inner()?
            .play(colour(player)?, cell(at)?)
            .map_err(of_library)
    }

    fn undo(&self) -> PyResult<String> {
        Ok(self.inner()?.undo().map_err(of_library)?.to_string())
    }

    fn set_order(&self, moves: Vec<String>) -> PyResult<()> {
        let moves = moves
            .iter()
            .map(|name| cell(name))
            .collect::<PyResult<Vec<_>>>()?;
        self.inner()?.set_order(&moves).map_err(of_library)
    }

    fn stone(&self, at: &str) -> PyResult<Option<&'static str>> {
        let stone = self.inner()?.stone(cell(at)?).map_err(of_library)?;
        Ok(stone.map(colour_name))
    }

    fn region(&self) -> PyResult<Handle> {
        Ok(Handle(self.inner()?.region().into()))
    }

    /// It takes microseconds, so it keeps the interpreter lock and starts no thread.
    fn inferior(&self, mover: &str) -> PyResult<[Vec<String>; 4]> {
        let found = self.inner()?.inferior(colour(mover)?);
        let [by_red, by_blue] = &found.captured;
        Ok([&found.dead, by_red, by_blue, &found.dominated].map(|cells| names(cells)))
    }

    fn inferior_moves(&self, mover: &str) -> PyResult<Vec<(String, String, bool)>> {
        let found = self.inner()?.inferior_moves(colour(mover)?).into_iter();
        Ok(Vec::from_iter(found.map(|it| {
            (it.cell.to_string(), it.by.to_string(), it.is_reversible)
        })))
    }

    fn connections(
        &self,
        py: Python,
        owner: &str,
        from: &str,
        to: &str,
        limits: Limits,
    ) -> PyResult<Vec<(Vec<String>, bool)>> {
        let (from, to) = (place(from)?, place(to)?);
        let found = self.search(py, owner, limits, |engine, owner, budget| {
            engine.connections(owner, from, to, budget)
        })?;
        Ok(Vec::from_iter(
            found
                .iter()
                .map(|link| (names(&link.carrier), link.is_full)),
        ))
    }

    fn connected_to(
        &self,
        py: Python,
        owner: &str,
        from: &str,
        limits: Limits,
    ) -> PyResult<Vec<String>> {
        let from = place(from)?;
        let found = self.search(py, owner, limits, |engine, owner, budget| {
            engine.connected_to(owner, from, budget)
        })?;
        Ok(Vec::from_iter(found.iter().map(Place::to_string)))
    }

    fn settle_moves(&self, py: Python, mover: &str, limits: Limits) -> PyResult<[Vec<String>; 3]> {
        let moves = self.search(py, mover, limits, |engine, mover, budget| {
            Ok(engine.settle_moves(mover, budget))
        })?;
        Ok([moves.winning, moves.losing, moves.unknown].map(|cells| names(&cells)))
    }

    fn prove(
        &self,
        py: Python,
        mover: &str,
        limits: Limits,
    ) -> PyResult<(&'static str, Vec<String>, Vec<String>, u64)> {
        let proof = self.search(py, mover, limits, hexcgt::Engine::prove)?;
        Ok((
            colour_name(proof.winner),
            names(&proof.carrier),
            names(&proof.main_line),
            proof.positions,
        ))
    }

    fn mustplay(&self, py: Python, mover: &str, limits: Limits) -> PyResult<Vec<String>> {
        Ok(names(&self.search(
            py,
            mover,
            limits,
            hexcgt::Engine::mustplay,
        )?))
    }

    fn winning_moves(&self, py: Python, mover: &str, limits: Limits) -> PyResult<Vec<String>> {
        let moves = self.search(py, mover, limits, |engine, mover, budget| {
            Ok(engine.settle_moves(mover, budget))
        })?;
        match moves.stopped {
            Some(limit) => Err(undecided_with(&Error::from(limit).into(), Some(&moves))),
            None => Ok(names(&moves.winning)),
        }
    }

    fn ranked_moves(&self, py: Python, mover: &str, limits: Limits) -> PyResult<Vec<String>> {
        Ok(names(&self.search(
            py,
            mover,
            limits,
            hexcgt::Engine::ranked_moves,
        )?))
    }

    fn solve(
        &self,
        py: Python,
        mover: &str,
        limits: Limits,
    ) -> PyResult<(&'static str, Option<String>)> {
        let verdict = self.search(py, mover, limits, hexcgt::Engine::solve)?;
        let winning_move = verdict.winning_move.as_ref().map(Cell::to_string);
        Ok((colour_name(verdict.winner), winning_move))
    }

    fn guess(&self, py: Python, mover: &str) -> PyResult<Option<String>> {
        let mover = colour(mover)?;
        py.detach(|| Ok(self.inner()?.guess(mover).as_ref().map(Cell::to_string)))
    }

    fn has_won(&self, player: &str) -> PyResult<bool> {
        Ok(self.inner()?.has_won(colour(player)?))
    }
}
