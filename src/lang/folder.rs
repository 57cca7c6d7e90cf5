//! The scripts that a folder stands for, which must be the same in every front end.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::source::has_ending;

/// `path` itself, or if it is a folder the `.cgt` files under it in order of name.
///
/// What cannot be searched leaves an error in its place, and so does a folder with no script.
pub fn scripts_at(path: &Path) -> Vec<io::Result<PathBuf>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    // Editors and archivers leave hidden files with the ending of the file that they shadow.
    let is_shown = |entry: &DirEntry| {
        entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
    };
    let is_script = |path: &Path| has_ending(&path.to_string_lossy(), "cgt") && !path.is_dir();
    let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
    let mut scripts: Vec<_> = (walk.into_iter().filter_entry(is_shown))
        .filter_map(|entry| match entry {
            Ok(entry) => is_script(entry.path()).then(|| Ok(entry.into_path())),
            Err(error) => Some(Err(io::Error::other(error))),
        })
        .collect();
    if scripts.is_empty() {
        let message = format!("there is no .cgt file under {}", path.display());
        scripts.push(Err(io::Error::new(io::ErrorKind::NotFound, message)));
    }
    scripts
}
