//! Writes files so that a full disk leaves none half written, and no input is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::errors;
use super::input::STANDARD;
use super::status::Status;

/// Makes a write past `ulimit -f` fail as one to a full disk does, where it would kill the process.
pub fn survive_size_limits() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Opening a named pipe a second time could wait for ever, so only an ordinary file has one.
pub fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Refuses to write `path` if it is one of the files that were `read`, under any name.
pub fn spare(path: &Path, read: &[PathBuf]) -> Result<(), Status> {
    let is_target = |input: &PathBuf| {
        let input = match input == Path::new(STANDARD) {
            true => Handle::stdin().ok(),
            false => handle(input),
        };
        input.is_some() && input == handle(path)
    };
    if read.iter().any(is_target) {
        let message = format!("cannot write {}, because this run reads it", path.display());
        return Err(errors::with_help(&message, "name another file to write"));
    }
    Ok(())
}

/// Replaces a file with `text`, or says why it cannot.
pub fn write(path: &Path, text: &str) -> Status {
    match replace(path, |fresh| fs::write(fresh, text)) {
        Ok(()) => Status::Success,
        Err(error) => errors::plain(&format!("cannot write {}: {error}", path.display())),
    }
}

/// Lets `write` fill a file beside `path`, which then takes its place.
pub fn replace(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device or a pipe must be written to, and a link must stay a link.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(path);
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    // Opened in the ordinary way, it gets ordinary permissions and not a temporary file's.
    let folder = path.parent().unwrap_or(&path);
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    write(file.path())?;
    if let Some(old) = old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// Adds all of `text` to the end of a file, or none of it.
pub fn append(path: &Path, text: &str) -> io::Result<()> {
    let mut file = File::options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    // Windows does not let a file be cut through a handle that appends.
    let cut = || File::options().write(true).open(path)?.set_len(length);
    // If the cut fails too, the first error is still the one to report.
    (file.write_all(text.as_bytes())).inspect_err(|_| _ = cut())
}
