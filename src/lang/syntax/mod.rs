//! The parser. `grammar/hexcgt.ebnf` describes what it accepts.

mod choices;
mod context;
mod expression;
#[cfg(test)]
mod grammar_tests;
mod lexical;
mod mistakes;
pub(super) mod number;
mod statement;
mod templates;
mod tree;
mod vocabulary;

use nom::Finish;

use self::context::{Context, ParseFailure, Signatures};
pub(super) use self::tree::*;
pub use self::vocabulary::words;
use crate::lang::source::{Fault, File, RunError, has_ending};

/// How deep brackets, loops, `if`, `not` and `-` may be nested, all counted together.
pub const MAX_NESTING: usize = 5000;

fn statements(text: &str, signatures: Signatures) -> Result<Vec<Statement>, ParseFailure> {
    Context::new(text, signatures, &Default::default())
        .script(text)
        .finish()
        .map(|(_, script)| script)
}

pub(super) fn parse(file: &File, signatures: Signatures) -> Result<Vec<Statement>, RunError> {
    if has_ending(&file.name, "hdg") {
        return templates::claims(&file.text).map_err(|fault| fault.within(file));
    }
    statements(&file.text, signatures).map_err(|failure| match failure {
        ParseFailure::Wrong(fault) | ParseFailure::Unfinished(fault) => fault.within(file),
        ParseFailure::NoMatch => Fault::new(&(0..0), "this is not a script").within(file),
    })
}

/// Whether `text` ends inside a bracket, a loop, an `if`, a tag or a picture, so that more lines are due.
pub fn is_incomplete(text: &str) -> bool {
    matches!(statements(text, |_| None), Err(ParseFailure::Unfinished(_)))
}
