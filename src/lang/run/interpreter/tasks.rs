//! Evaluates the expression of one statement, and reports what it leaves undecided.

use super::{Interpreter, RunResult};
use crate::budget::with_stack;
use crate::lang::eval::{
    Answer, Argument, Binding, Callee, Evaluated, Evaluator, Meaning, Shading, Task, Value,
    check_definition, names, uncallable_variable,
};
use crate::lang::report::Event;
use crate::lang::source::{Fault, Fingerprint};
use crate::lang::syntax::{Clause, ExprKind};

impl Interpreter<'_> {
    /// Finds a task's misspelt names before any search starts, even those that `or` would skip,
    /// and evaluates the deferred `let`s that it uses.
    pub(super) fn prepare(&mut self, task: &Task) -> RunResult {
        let bad_input = |fault: Fault| fault.within(&task.file);
        task.expression
            .walk_scoped(&mut |part, variables| match &part.kind {
                ExprKind::Name(name) if variables.contains(&**name) => Ok(()),
                ExprKind::Call(name, _)
                    if variables.contains(&*name.text)
                        && task.scope.builtins.reserved(&name.text).is_none() =>
                {
                    Err(bad_input(uncallable_variable(name)))
                }
                ExprKind::Comprehension(_, clauses) => {
                    clauses.iter().try_for_each(|clause| match clause {
                        Clause::For(variable, _) => {
                            names::check_bindable(&task.scope, variable).map_err(bad_input)
                        }
                        Clause::If(_) => Ok(()),
                    })
                }
                ExprKind::Call(name, arguments) => {
                    let callee = || names::callee(&task.scope, name, arguments.len(), &part.span);
                    if let Callee::Undecided(binding) = callee().map_err(bad_input)? {
                        self.settle(binding)?;
                        callee().map_err(bad_input)?;
                    }
                    Ok(())
                }
                ExprKind::Name(name) => {
                    match names::look_up(task, name, &part.span).map_err(bad_input)? {
                        Meaning::Bound(binding) => self.settle(binding),
                        _ => Ok(()),
                    }
                }
                ExprKind::Function(formula) => {
                    self.prepare(&check_definition(formula, task).map_err(bad_input)?)
                }
                _ => Ok(()),
            })
    }

    pub(super) fn settle(&mut self, binding: &Binding) -> RunResult {
        if let Binding::Deferred(deferred) = binding
            && deferred.answer.get().is_none()
        {
            let answer = with_stack(|| self.answer(&deferred.task, deferred.inputs))?;
            deferred.answer.get_or_init(|| answer);
        }
        Ok(())
    }

    pub(super) fn start(&mut self, task: &Task, what: String) -> RunResult {
        self.prepare(task)?;
        self.sink.report(Event::Started {
            file: task.file.name.clone(),
            line: task.file.line(&task.statement),
            what,
        });
        Ok(())
    }

    /// Evaluates a task here and now, and gives its value to `finish` under the same limits.
    pub fn evaluate<T>(
        &mut self,
        task: &Task,
        finish: impl Fn(&Argument) -> Evaluated<T>,
    ) -> RunResult<(Answer, Option<T>)> {
        self.perform(task, |evaluator| {
            let result = evaluator.run()?;
            Ok((evaluator.ledger().aside(|| finish(&result)), result.value))
        })
    }

    /// Reports it if `work` leaves the value undecided, or what is made of the value.
    pub(super) fn perform<T>(
        &mut self,
        task: &Task,
        work: impl Fn(&Evaluator) -> Evaluated<(Evaluated<T>, Value)>,
    ) -> RunResult<(Answer, Option<T>)> {
        let (file, what) = (&task.file, task.file.excerpt(&task.statement));
        self.start(task, what.clone())?;
        let (evaluated, shaded, grounds, remarks) = self.limits.run(|budget| {
            let evaluator = Evaluator::new(task, budget, Shading::default());
            let (evaluated, grounds) = evaluator.ledger().apart(|| work(&evaluator));
            (
                evaluated,
                evaluator.shading.left_out(),
                grounds,
                budget.remarks.take(),
            )
        });
        for text in remarks {
            let (file, line) = (file.name.clone(), file.line(&task.statement));
            self.sink.report(Event::Note { file, line, text });
        }
        let (value, finished) = match evaluated {
            Ok((Ok(finished), value)) => (Ok(value), Ok(finished)),
            Ok((Err(halt), value)) => (Ok(value), Err(halt.within(file)?)),
            Err(halt) => {
                let reason = halt.within(file)?;
                (Err(reason.clone()), Err(reason))
            }
        };
        if let Err(reason) = &finished {
            let (file, line) = (file.name.clone(), file.line(&task.statement));
            self.sink.report(Event::Undecided {
                file,
                line,
                what,
                case: task.case.as_deref().map(String::from),
                reason: reason.clone(),
            });
        }
        Ok((
            Answer {
                value,
                shaded,
                grounds,
            },
            finished.ok(),
        ))
    }

    pub(super) fn answer(&mut self, task: &Task, inputs: Option<Fingerprint>) -> RunResult<Answer> {
        let answer = self.evaluate(task, |_| Ok(()))?.0;
        self.deferrals.note_answer(task, inputs, &answer);
        Ok(answer)
    }
}
