//! The operating system's files. Nothing else in the library opens one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::loader::Loader;
use super::text::{Source, has_ending, read_past_the_limit};

/// The default [`Loader`], except on WebAssembly.
#[derive(Clone, Copy, Debug, Default)]
pub struct FileSystem;

impl Loader for FileSystem {
    /// A pipe or a device is refused, since no time limit could end the wait for it.
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        if !fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a file"));
        }
        read_past_the_limit(fs::File::open(path)?)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        fs::canonicalize(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.exists()
    }

    fn scripts_at(&self, path: &Path) -> Vec<io::Result<PathBuf>> {
        Self::files_at(path, &["cgt"])
    }
}

impl FileSystem {
    /// As [`Loader::scripts_at`], for the files with any of these `endings`.
    pub fn files_at(path: &Path, endings: &[&str]) -> Vec<io::Result<PathBuf>> {
        if !path.is_dir() {
            return vec![Ok(path.to_owned())];
        }
        // Editors and archivers leave hidden files with the ending of the file that they shadow.
        let is_shown = |entry: &DirEntry| {
            entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.')
        };
        let is_wanted = |path: &Path| {
            (endings.iter()).any(|ending| has_ending(&path.to_string_lossy(), ending))
                && !path.is_dir()
        };
        let walk = WalkDir::new(path).follow_links(true).sort_by_file_name();
        let mut files: Vec<_> = (walk.into_iter().filter_entry(is_shown))
            .filter_map(|entry| match entry {
                Ok(entry) => is_wanted(entry.path()).then(|| Ok(entry.into_path())),
                Err(error) => Some(Err(io::Error::other(error))),
            })
            .collect();
        if files.is_empty() {
            let message = format!(
                "there is no .{} file under {}",
                endings.join(" or ."),
                path.display()
            );
            files.push(Err(io::Error::new(io::ErrorKind::NotFound, message)));
        }
        files
    }
}

impl Source {
    /// Reads a file or a pipe of at most [`MAX_FILE_SIZE`](crate::lang::MAX_FILE_SIZE) bytes from the file system.
    pub fn read(path: impl AsRef<Path>) -> io::Result<Source> {
        let path = path.as_ref();
        Source::of_file(path, &read_past_the_limit(fs::File::open(path)?)?)
    }
}
