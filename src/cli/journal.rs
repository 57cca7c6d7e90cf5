//! The reports that `check` resumes from, and the one that `--report` keeps up to date.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use hexcgt::lang::{Claim, Earlier, json};
use same_file::Handle;

use super::status::Status;
use super::{errors, files, output};

fn earlier(path: &Path, report: &[u8]) -> Result<Earlier, Status> {
    Earlier::read(report).map_err(|error| errors::plain(&format!("{}: {error}", path.display())))
}

fn is_standard_output(path: &Path) -> bool {
    // Opening a named pipe a second time could wait for ever.
    path.is_file()
        && matches!((Handle::from_path(path), Handle::stdout()), (Ok(one), Ok(other)) if one == other)
}

fn is_cut_off(report: &[u8]) -> bool {
    report.last().is_some_and(|&last| last != b'\n')
}

/// Reads the report of `--resume`.
pub fn resume(path: &Path) -> Result<Earlier, Status> {
    let name = path.display();
    let cure = format!("`--report {name}` starts a report, resumes from it and updates it safely");
    let report = fs::read(path)
        .map_err(|error| errors::with_help(&format!("cannot read {name}: {error}"), &cure))?;
    let earlier = earlier(path, &report)?;
    let is_output = is_standard_output(path);
    if earlier.is_empty() {
        let cause = if is_output && report.is_empty() {
            format!("the shell emptied {name} for `>` before hexcgt could read it")
        } else {
            format!("{name} holds no verdict to resume from")
        };
        errors::warning(&format!("{cause}, so every claim runs; {cure}"));
    }
    if is_output && is_cut_off(&report) {
        output::result("");
    }
    Ok(earlier)
}

/// A report that loses no row whenever the run is killed: new rows are added at its end, and only a
/// finished run replaces it.
pub struct Journal {
    path: PathBuf,
    file: File,
    rows: String,
}

impl Journal {
    pub fn open(path: &Path) -> Result<(Journal, Earlier), Status> {
        if is_standard_output(path) || (path.exists() && !path.is_file()) {
            return Err(errors::with_help(
                &format!("cannot keep a report in {}", path.display()),
                "give --report an ordinary file, and send the output elsewhere",
            ));
        }
        let failed = |error| unwritable(path, error);
        let opened = File::options().append(true).create(true).open(path);
        let mut file = opened.map_err(failed)?;
        let report = fs::read(path).map_err(failed)?;
        let earlier = earlier(path, &report)?;
        if report.contains(&0) {
            return Err(errors::with_help(
                &format!("cannot add to {}, which is not in UTF-8", path.display()),
                "read it with --resume, and send the output to another file",
            ));
        }
        if is_cut_off(&report) {
            files::append(&mut file, "\n").map_err(failed)?;
        }
        let (path, rows) = (path.to_owned(), String::new());
        Ok((Journal { path, file, rows }, earlier))
    }

    /// Ends the process if the row cannot be kept, since the work after it would be lost too.
    pub fn add(&mut self, claim: &Claim) {
        let row = format!("{}\n", json::claim(claim));
        if !claim.resumed
            && let Err(error) = files::append(&mut self.file, &row)
        {
            unwritable(&self.path, error).exit();
        }
        self.rows += &row;
    }

    /// Leaves just the rows of this run, in their order.
    pub fn finish(self) -> Status {
        let Journal { path, file, rows } = self;
        drop(file);
        match files::replace(&path, |fresh| fs::write(fresh, rows)) {
            Ok(()) => Status::Success,
            Err(error) => unwritable(&path, error),
        }
    }
}

fn unwritable(path: &Path, error: io::Error) -> Status {
    errors::plain(&format!("cannot write {}: {error}", path.display()))
}
