//! Time, memory, threads and Ctrl-C.

use std::ffi::CString;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use hexcgt::lang::Settings;
use hexcgt::{Budget, Cancel, DatabaseFile, FileError, StoreFile};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;

use crate::errors::InputError;

/// How long Ctrl-C may go unnoticed. An answer is noticed at once.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);
/// As much as the main thread of the command line has.
const STACK: usize = 8 << 20;

/// `hexcgt.Limits`, which has checked its fields.
#[derive(FromPyObject)]
pub struct Limits {
    timeout: Option<f64>,
    work: Option<u64>,
    memory: Option<usize>,
    threads: Option<usize>,
    plain: bool,
    store: Option<PathBuf>,
    database: Option<PathBuf>,
}

impl Limits {
    /// The memory, the threads and the techniques.
    pub fn machine(&self) -> Budget {
        let budget = Budget::default().with_plain(self.plain);
        let budget = self.memory.into_iter().fold(budget, Budget::with_memory);
        self.threads.into_iter().fold(budget, Budget::with_threads)
    }

    pub fn settings(&self) -> Settings {
        Settings {
            budget: match self.work {
                Some(_) => self.machine().repeatable(),
                None => self.machine(),
            },
            work: self.work,
            timeout: (self.timeout).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            print: false,
            ..Settings::default()
        }
    }

    /// Runs `work` under these limits, as [`watched`] does.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(Settings) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        watched(py, None, |cancel| self.until(cancel, work))
    }

    /// Runs `work` on this thread, with the store and the database open.
    pub fn until<T>(
        &self,
        cancel: Cancel,
        work: impl FnOnce(Settings) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut settings = self.settings();
        settings.budget = settings.budget.with_cancel(cancel);
        if let Some(path) = &self.database {
            let database = DatabaseFile::open(path).map_err(refusal)?;
            settings.reads.note(path);
            settings.budget = settings.budget.with_database(Arc::new(database));
        }
        let Some(path) = &self.store else {
            return work(settings);
        };
        let store = Arc::new(StoreFile::open(path, warn).map_err(refusal)?);
        settings.reads.note(path);
        settings.budget = settings.budget.with_store(store.clone());
        let result = work(settings);
        store.flush().unwrap_or_else(|error| warn(&error));
        result
    }
}

/// Runs `work` with the interpreter lock released, and cancels it if a signal handler or `watch` raises an exception.
///
/// Python runs its handlers only on the main thread, so that one waits while another works.
pub fn watched<T: Send>(
    py: Python,
    watch: Option<&Py<PyAny>>,
    work: impl FnOnce(Cancel) -> PyResult<T> + Send,
) -> PyResult<T> {
    let cancel = Cancel::default();
    let look = |py: Python| {
        py.check_signals()?;
        watch.map_or(Ok(()), |watch| watch.call0(py).map(drop))
    };
    py.detach(|| {
        thread::scope(|scope| {
            let ((running, ended), switch) = (mpsc::channel::<()>(), cancel.clone());
            let worker = thread::Builder::new().stack_size(STACK);
            let worker = worker.spawn_scoped(scope, move || {
                let _running = running;
                work(switch)
            })?;
            while ended.recv_timeout(SIGNAL_CHECK) == Err(RecvTimeoutError::Timeout) {
                Python::attach(look).inspect_err(|_| cancel.cancel())?;
            }
            (worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    })
}

pub fn refusal(error: FileError) -> PyErr {
    InputError::new_err(explained(&error))
}

fn explained(error: &FileError) -> String {
    format!("{error}\nhelp: {}", error.help())
}

/// The search goes on, even if warnings are turned into errors.
fn warn(error: &FileError) {
    let message = CString::new(explained(error)).unwrap_or_default();
    Python::attach(|py| {
        if let Err(error) = PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &message, 1) {
            error.write_unraisable(py, None);
        }
    });
}

/// The bytes in a size such as `500M`.
#[pyfunction]
pub fn bytes_in(size: &str) -> PyResult<usize> {
    match parse_size::Config::new().with_binary().parse_size(size) {
        Ok(bytes @ 1..) => Ok(bytes.try_into().unwrap_or(usize::MAX)),
        _ => Err(InputError::new_err(format!(
            "`{size}` is not an amount of memory\nhelp: give a number of bytes, or a size such as \"500M\" or \"4G\""
        ))),
    }
}
