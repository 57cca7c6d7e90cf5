//! What a front end chooses.

use std::sync::Arc;
use std::time::Duration;

use super::outline::parse;
use super::share::Share;
use crate::Budget;
use crate::format::{Ink, Notation};
use crate::lang::eval::{Asking, Delegate, RunBudget, limited};
use crate::lang::report::{Certify, Earlier};
use crate::lang::source::{File, Loader, Reads, RunError, Source, default_loader};
use crate::lang::syntax::Statement;

/// How a session runs and prints.
#[derive(Clone)]
pub struct Settings {
    /// The clock, the memory, the threads and the means to cancel.
    pub budget: Budget,
    /// The time that each statement may take. A statement in a loop gets it afresh in each round.
    pub timeout: Option<Duration>,
    /// The work that each statement may do. With a [repeatable](Budget::repeatable) budget it ends alike on every machine.
    pub work: Option<u64>,
    /// How games are written.
    pub notation: Notation,
    /// Whether pictures are coloured.
    pub ink: Ink,
    /// Runs only the claims whose names contain this text, and the `let`s that they need.
    pub only: Option<String>,
    /// Whether expression statements are printed. If not, they are still checked for mistakes.
    pub print: bool,
    /// Gives claims their fingerprints, and repeats the verdicts that this report has for them.
    pub resume: Option<Arc<Earlier>>,
    /// Gives each claim its certificate, or the reason why it has none. One whose file is missing is not resumed.
    pub certify: Option<Arc<Certify>>,
    /// Takes over the questions that can have certificates.
    pub delegate: Option<Arc<dyn Delegate>>,
    /// The claims to check. The others are not reported.
    pub share: Share,
    /// The files that scripts can include and load. The default is the file system, and on WebAssembly none.
    pub loader: Arc<dyn Loader>,
    /// Gets the path of each file that a script includes or loads.
    pub reads: Reads,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            budget: Budget::default(),
            timeout: None,
            work: None,
            notation: Notation::default(),
            ink: Ink::Plain,
            only: None,
            print: true,
            resume: None,
            certify: None,
            delegate: None,
            share: Share::All,
            loader: default_loader(),
            reads: Reads::default(),
        }
    }
}

impl Settings {
    /// The budget with the time and the work of one statement, counted from this call.
    pub fn for_one_question(&self) -> Budget {
        limited(self.budget.clone(), self.timeout, self.work)
    }

    /// What the statements of a run under `budget` share.
    pub(super) fn limits(&self, budget: Budget) -> RunBudget {
        RunBudget::new(budget, self.timeout, self.work).with_asking(Asking {
            certifies: self.certify.is_some(),
            delegate: self.delegate.clone(),
        })
    }

    /// Parses a script that is to run with these settings.
    pub(super) fn open(&self, source: Source) -> Result<(Arc<File>, Vec<Statement>), RunError> {
        let file = File::script(source, &self.loader, &self.reads);
        let script = parse(&file)?;
        Ok((file, script))
    }
}
