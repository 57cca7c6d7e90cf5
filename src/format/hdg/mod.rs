//! HexProver's `.hdg` files of templates.
//!
//! A diagram gives a walled region with two terminals: the `A` stones with the top edge, and the
//! `V` stones with the bottom edge. Each is joined already, even if it is not one group.
//!
//! ```
//! use hexcgt::format::hdg;
//!
//! let file = "; A bridge\n   A\n .   .\n   V\n";
//! let entry = &hdg::entries(file)[0];
//! assert_eq!(entry.name, "A bridge");
//! assert_eq!(entry.region(file)?.empty().len(), 2);
//! # Ok::<(), hexcgt::format::SyntaxError>(())
//! ```

mod diagram;

use std::ops::Range;

use nom::Offset;

use super::SyntaxError;
use super::syntax::{is_blank, locate};
use crate::Region;

/// A diagram of a file, which has been found but not yet read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The nearest comment. Diagrams under one heading are numbered.
    pub name: String,
    /// The bytes of its lines.
    pub span: Range<usize>,
}

impl Entry {
    /// Reads the diagram from the `file` in which it was found.
    pub fn region(&self, file: &str) -> Result<Region, SyntaxError> {
        read_one(&file[self.span.clone()]).map_err(|error| error.shifted(self.span.start))
    }
}

/// Reads every diagram of a file.
pub fn read(file: &str) -> Result<Vec<Region>, SyntaxError> {
    let region = |entry: &Entry| entry.region(file);
    entries(file).iter().map(region).collect()
}

/// Reads the lines of one diagram.
pub(crate) fn read_one(lines: &str) -> Result<Region, SyntaxError> {
    diagram::read(lines).map_err(|error| locate(lines, error))
}

/// What a line draws, and what its comment says.
fn split_comment(line: &str) -> (&str, &str) {
    let (drawn, comment) = line.split_once(';').unwrap_or((line, ""));
    let is_trimming = |c| is_blank(c) || matches!(c, ';' | ':');
    (
        drawn.trim_end_matches(is_blank),
        comment.trim_matches(is_trimming),
    )
}

/// Finds the diagrams of a file: the runs of lines that hold more than a comment.
pub fn entries(file: &str) -> Vec<Entry> {
    let lines: Vec<(&str, &str)> = file.lines().map(split_comment).collect();
    let kind = |(drawn, comment): &(&str, &str)| (!drawn.is_empty(), comment.is_empty());
    let draws = |run: &[(&str, &str)]| !run[0].0.is_empty();
    let runs: Vec<_> = lines
        .chunk_by(|one, next| kind(one) == kind(next) || kind(one).0 && kind(next).0)
        .collect();
    let first_comment = |index: usize| {
        let mut comments = runs.get(index)?.iter().map(|line| line.1);
        comments.find(|comment| !comment.is_empty())
    };
    let is_diagram = |index: usize| runs.get(index).is_some_and(|run| draws(run));
    let is_footnote = |index: usize| {
        index > 0 && is_diagram(index - 1) && !is_diagram(index) && !is_diagram(index + 1)
    };

    let (mut entries, mut heading, mut under_heading) = (Vec::new(), None, 0);
    for (index, run) in runs.iter().enumerate() {
        if !draws(run) {
            if let Some(comment) = first_comment(index).filter(|_| !is_footnote(index)) {
                (heading, under_heading) = (Some(comment), 0);
            }
            continue;
        }
        under_heading += 1;
        let footnote = first_comment(index + 1).filter(|_| is_footnote(index + 1));
        let name = match (heading, first_comment(index)) {
            (Some(heading), _) if under_heading == 1 => heading.to_owned(),
            (_, Some(beside)) => beside.to_owned(),
            (Some(heading), None) => format!("{heading} ({under_heading})"),
            (None, None) => footnote.map_or(format!("diagram {under_heading}"), String::from),
        };
        let last = run[run.len() - 1].0;
        entries.push(Entry {
            name,
            span: file.offset(run[0].0)..file.offset(last) + last.len(),
        });
    }
    entries
}
