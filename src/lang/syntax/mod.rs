//! The parser. `grammar/hexcgt.ebnf` describes what it accepts.

mod context;
mod expression;
#[cfg(test)]
mod grammar_tests;
mod lexical;
mod mistakes;
mod statement;
mod templates;
mod tree;
mod vocabulary;

use nom::Finish;

use context::{Context, Miss};
pub(super) use tree::*;
pub(super) use vocabulary::keywords;

use super::diagnostic::{Fault, RunError};
use super::source::{File, Source, has_ending};

/// How deep brackets, loops, `not` and `-` may be nested, all counted together.
pub const MAX_NESTING: usize = 5000;

fn statements(text: &str) -> Result<Vec<Statement>, Miss> {
    Context::new(text)
        .script(text)
        .finish()
        .map(|(_, script)| script)
}

pub(super) fn parse(file: &File) -> Result<Vec<Statement>, RunError> {
    if has_ending(&file.name, "hdg") {
        return templates::claims(&file.text).map_err(|fault| fault.within(file));
    }
    statements(&file.text).map_err(|miss| match miss {
        Miss::Wrong(fault) | Miss::Unfinished(fault) => fault.within(file),
        Miss::NoMatch => Fault::new(&(0..0), "this is not a script").within(file),
    })
}

/// Parses a script without running it. The insides of tags and pictures are not looked at.
pub fn check_syntax(source: Source) -> Result<(), RunError> {
    parse(&source.into()).map(drop)
}

/// Whether `text` ends inside a bracket, a loop, a tag or a picture, so that more lines are due.
pub fn is_incomplete(text: &str) -> bool {
    matches!(statements(text), Err(Miss::Unfinished(_)))
}
