//! The native part of the Python package. The classes and functions that users see are in `python/hexcgt`.

mod batch;
mod convert;
mod database;
mod delegates;
mod engine;
mod errors;
mod jobs;
mod labels;
mod limits;
mod proofs;
mod script;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Earlier, check, decode, merged_report, outline, scripts_at};
    #[pymodule_export]
    use crate::convert::Handle;
    #[pymodule_export]
    use crate::database::{build_database, database_info};
    #[pymodule_export]
    use crate::delegates::Patience;
    #[pymodule_export]
    use crate::engine::Engine;
    #[pymodule_export]
    use crate::errors::{InputError, InvalidCertificate, Undecided};
    #[pymodule_export]
    use crate::jobs::{JobSolver, JobTree};
    #[pymodule_export]
    use crate::labels::label;
    #[pymodule_export]
    use crate::limits::bytes_in;
    #[pymodule_export]
    use crate::proofs::{ProofFolder, verify};
    #[pymodule_export]
    use crate::script::{draw, evaluate, functions, show, similar_function};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SOURCE_DIGEST: &str = hexcgt::lang::SOURCE_DIGEST;
}
