//! A file of HexProver's templates as a script, with one claim for each diagram.

use std::sync::Arc;

use super::{Diagram, Expr, ExprKind, Statement, StatementKind, Word};
use crate::format::hdg;
use crate::lang::diagnostic::Fault;

pub(super) fn claims(file: &str) -> Result<Vec<Statement>, Fault> {
    let entries = hdg::entries(file);
    if entries.is_empty() {
        return Err(Fault::new(&(0..0), "this file has no diagrams"));
    }
    Ok(entries.into_iter().map(claim).collect())
}

fn claim(hdg::Entry { name, span }: hdg::Entry) -> Statement {
    let word = |text| Word {
        text,
        span: span.clone(),
    };
    let expression = |kind| Expr {
        kind,
        span: span.clone(),
    };
    let diagram = expression(ExprKind::Diagram(Diagram::Hdg));
    let connects = expression(ExprKind::Call(word("connects".into()), vec![diagram]));
    Statement {
        kind: StatementKind::Assert(Some(word(name)), Arc::new(connects)),
        span,
    }
}
