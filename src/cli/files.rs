//! Writes files so that a full disk leaves none half written.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Makes a write past `ulimit -f` fail as one to a full disk does, where it would kill the process.
pub fn survive_size_limits() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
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

/// Adds all of `text` to the end of `file`, or none of it.
pub fn append(file: &mut File, text: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    // If the cut fails too, the first error is still the one to report.
    (file.write_all(text.as_bytes())).inspect_err(|_| _ = file.set_len(length))
}
