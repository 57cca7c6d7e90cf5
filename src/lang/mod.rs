//! The script language. A [`Session`] runs [`Source`]s and reports [`Event`]s.
//!
//! ```
//! use hexcgt::lang::{Event, Session, Settings, Source};
//!
//! let mut session = Session::new(Settings::default());
//! let mut answers = Vec::new();
//! session.run(Source::new("example", "let G = {top | top}; G"), &mut |event| {
//!     if let Event::Printed(printed) = event {
//!         answers.push(printed.text);
//!     }
//! })?;
//! assert_eq!(answers, ["⊤"]);
//! # Ok::<(), hexcgt::lang::RunError>(())
//! ```

// The folders are layers, and each uses only those before it:
// `source`, `syntax`, `eval`, `why`, `functions`, `report`, `run`.
// The parser and the evaluator need the table of functions, so `run` passes it to them.
mod eval;
mod functions;
mod report;
mod run;
mod source;
mod syntax;
mod why;

pub use self::eval::{Delegate, Function, MAX_LIST_SIZE, MovesSoFar, PlaySession, Reason, Topic};
pub use self::functions::{function, functions, similar_function, topics};
#[cfg(not(target_family = "wasm"))]
pub use self::report::ProofFolder;
pub use self::report::json;
pub use self::report::{
    Certification, Certify, Claim, Data, Earlier, Event, NotAReport, Printed, Proof, ProofFile,
    Verdict, merged_report,
};
pub use self::run::{Handle, Outline, Plain, Session, Settings, Share, check_syntax};
#[cfg(not(target_family = "wasm"))]
pub use self::source::FileSystem;
pub use self::source::{
    Diagnostic, Fingerprint, Loader, MAX_FILE_SIZE, MemoryLoader, Reads, RunError, SOURCE_DIGEST,
    Source, Span,
};
pub use self::syntax::{MAX_NESTING, is_incomplete, words as keywords};
pub use crate::format::stored::Unreadable;
