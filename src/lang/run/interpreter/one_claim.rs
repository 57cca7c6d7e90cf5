//! Scripts of a single claim, which is played or certified.

use std::sync::Arc;

use super::{Interpreter, RunResult};
use crate::lang::eval::{Evaluator, PlaySession, Shading, Value};
use crate::lang::source::{Fault, Span};
use crate::lang::syntax::{Expr, Statement, StatementKind};

impl Interpreter<'_> {
    /// The game that a script of one claim is about.
    pub fn play_session(&mut self, script: &[Statement]) -> RunResult<PlaySession> {
        let help = "give `P <= Q`, `connects(P)` or `winner(P, red)`, for example";
        let (span, claim) = self.only_claim(script, "play", help)?;
        let task = self.task(span, claim);
        self.prepare(&task)?;
        let found = self
            .limits
            .run(|budget| Evaluator::new(&task, budget, Shading::default()).play_session(claim));
        found.or_else(|halt| {
            let reason = halt.within(&self.file)?;
            Err(Fault::new(span, reason.to_string()).within(&self.file))
        })
    }

    /// The text of the certificate of a script of one claim, unless that is reported as undecided.
    pub fn certificate(&mut self, script: &[Statement]) -> RunResult<Option<String>> {
        let help = "give `connects(P)` or `winner(P, red) == red`, for example";
        let (span, claim) = self.only_claim(script, "certify", help)?;
        let task = self.task(span, claim);
        let found = self.perform(&task, |evaluator| {
            let text = evaluator.certificate_of(claim)?;
            Ok((Ok(text), Value::Truth(true)))
        })?;
        Ok(found.1)
    }

    fn only_claim<'s>(
        &self,
        script: &'s [Statement],
        purpose: &str,
        help: &str,
    ) -> RunResult<(&'s Span, &'s Arc<Expr>)> {
        match script {
            [
                Statement {
                    kind: StatementKind::Print(claim),
                    span,
                },
            ] => Ok((span, claim)),
            _ => {
                let message = format!("expected one claim to {purpose}");
                Err((Fault::new(&(0..self.file.text.len()), message).help(help)).within(&self.file))
            }
        }
    }
}
