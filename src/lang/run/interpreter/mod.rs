//! Runs statements in order. Claims are handed on, so that others can check them meanwhile.

mod one_claim;
mod tasks;

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::claim::Assertion;
use super::deferral::{Deferrals, mark_needed_elsewhere};
use super::includes::Includes;
use super::inputs;
use super::settings::Settings;
use crate::budget::with_stack;
use crate::lang::eval::{
    Answer, Binding, Entry, LAST_ANSWER, List, Reason, RunBudget, Scope, Task, Value, names,
};
use crate::lang::report::{Event, print};
use crate::lang::source::{Fault, File, Fingerprint, RunError, Span};
use crate::lang::syntax::{Expr, Statement, StatementKind, Word};

type RunResult<T = ()> = Result<T, RunError>;

/// The most that the lengths of loops inside one another may come to when multiplied.
const MOST_ROUNDS: usize = 100_000_000;

/// Where events and claims go. It keeps them in order.
pub trait Sink {
    fn report(&mut self, event: Event);

    fn check(&mut self, assertion: Assertion) -> RunResult;
}

pub struct Interpreter<'a> {
    settings: &'a Settings,
    limits: &'a RunBudget,
    scope: &'a mut Scope,
    sink: &'a mut dyn Sink,
    /// The file that was asked for, which may include others.
    main: Arc<File>,
    file: Arc<File>,
    includes: Includes<'a>,
    /// The lengths of the running loops, multiplied.
    rounds: usize,
    /// For each running loop, its variable and the present value.
    case: Option<Arc<str>>,
    undecided_loop: Option<Reason>,
    deferrals: Deferrals,
    claims: usize,
    /// How many claims have had each name and case, if they get files.
    namesakes: HashMap<(String, Option<Arc<str>>), usize>,
    /// The start of every fingerprint, if the run needs them.
    method: Option<Fingerprint>,
}

impl<'a> Interpreter<'a> {
    pub fn new(
        settings: &'a Settings,
        limits: &'a RunBudget,
        scope: &'a mut Scope,
        sink: &'a mut dyn Sink,
        file: &Arc<File>,
    ) -> Self {
        Interpreter {
            settings,
            limits,
            scope,
            sink,
            main: file.clone(),
            file: file.clone(),
            includes: Includes::new(&*settings.loader, file),
            rounds: 1,
            case: None,
            undecided_loop: None,
            deferrals: Deferrals::new(settings),
            claims: 0,
            namesakes: HashMap::new(),
            method: (settings.resume.is_some() || settings.certify.is_some())
                .then(|| inputs::of_method(&settings.budget))
                .flatten(),
        }
    }

    /// Runs a whole script.
    pub fn script(&mut self, statements: &[Statement]) -> RunResult {
        self.run(statements)?;
        (self.deferrals.take_leftovers().into_iter()).try_for_each(|binding| self.settle(&binding))
    }

    fn run(&mut self, statements: &[Statement]) -> RunResult {
        self.limits.check_interrupt()?;
        statements
            .iter()
            .try_for_each(|statement| with_stack(|| self.statement(statement)))
    }

    fn statement(&mut self, Statement { kind, span }: &Statement) -> RunResult {
        self.limits.check_interrupt()?;
        match kind {
            StatementKind::Let(name, expression) => {
                names::check_bindable(self.scope, name)
                    .map_err(|fault| fault.within(&self.file))?;
                self.bind(&name.text, self.task(span, expression))
            }
            StatementKind::Print(expression)
                if self.settings.print && self.settings.only.is_none() =>
            {
                self.print(&self.task(span, expression))
            }
            StatementKind::Print(expression) => self.bind(LAST_ANSWER, self.task(span, expression)),
            StatementKind::Assert(name, claim) => match self.chosen_name(name, claim) {
                Some(name) => self.assert(name, self.task(span, claim)),
                None => Ok(()),
            },
            StatementKind::For { body, .. }
                if self.settings.only.is_some() && !self.matters(body) =>
            {
                Ok(())
            }
            StatementKind::For {
                variable,
                list,
                body,
            } => self.for_loop(
                variable,
                &self.task(&(span.start..list.span.end), list),
                body,
            ),
            StatementKind::Poset(chains) => self
                .declare(chains, span)
                .map_err(|fault| fault.within(&self.file)),
            StatementKind::Include(path) => self.include(path),
        }
    }

    pub fn task(&self, statement: &Span, expression: &Arc<Expr>) -> Task {
        Task {
            file: self.file.clone(),
            statement: statement.clone(),
            expression: expression.clone(),
            scope: self.scope.clone(),
            undecided_loop: self.undecided_loop.clone(),
            case: self.case.clone(),
        }
    }

    /// The name of a claim, unless `only` leaves it out.
    fn chosen_name(&self, name: &Option<Word>, claim: &Expr) -> Option<String> {
        let name = name
            .as_ref()
            .map_or_else(|| self.file.one_line(&claim.span), |name| name.text.clone());
        self.settings
            .only
            .iter()
            .all(|part| name.contains(part))
            .then_some(name)
    }

    /// Whether running these statements could affect a chosen claim.
    fn matters(&self, statements: &[Statement]) -> bool {
        statements.iter().any(|statement| match &statement.kind {
            StatementKind::Assert(name, claim) => self.chosen_name(name, claim).is_some(),
            StatementKind::For { body, .. } => with_stack(|| self.matters(body)),
            _ => true,
        })
    }

    fn fingerprint(&self, task: &Task) -> Option<Fingerprint> {
        inputs::of_task(task, self.method?)
    }

    fn bind(&mut self, name: &str, task: Task) -> RunResult {
        let inputs = self.fingerprint(&task);
        let binding = if self.deferrals.should_defer(&task) {
            self.deferrals.defer(task, inputs)
        } else {
            Binding::Known(self.answer(&task, inputs)?)
        };
        self.scope.enter(name, (binding, inputs));
        Ok(())
    }

    fn print(&mut self, task: &Task) -> RunResult {
        let settings = self.settings;
        let inputs = self.fingerprint(task);
        let (answer, printed) = self.evaluate(task, |result| {
            print::answer(result, settings.notation, settings.ink)
        })?;
        self.scope
            .enter(LAST_ANSWER, (Binding::Known(answer), inputs));
        if let Some(printed) = printed {
            self.sink.report(Event::Printed(printed));
        }
        Ok(())
    }

    fn assert(&mut self, name: String, task: Task) -> RunResult {
        let (settings, number) = (self.settings, self.claims);
        self.claims += 1;
        let proof_file = settings.certify.as_ref().map(|certify| {
            let count = (self.namesakes.entry((name.clone(), task.case.clone()))).or_default();
            certify.file(&name, task.case.as_deref(), mem::replace(count, *count + 1))
        });
        if !settings.share.holds(number) {
            mark_needed_elsewhere(&task);
            return Ok(());
        }
        let is_included = !Arc::ptr_eq(&self.main, &task.file);
        let script = (is_included && settings.resume.is_some()).then(|| self.main.name.clone());
        let inputs = self.fingerprint(&task);
        let mut assertion = Assertion {
            name,
            script,
            number,
            inputs,
            proof_file,
            task,
        };
        let resumed = inputs.and_then(|inputs| {
            let row = settings.resume.as_ref()?.row(inputs)?;
            let file = settings.certify.as_ref().zip(assertion.proof_file.as_ref());
            let kept = file.and_then(|(certify, file)| certify.kept.get(file));
            assertion.resumed(row, kept.is_some_and(|kept| *kept == inputs.to_string()))
        });
        if let Some(claim) = resumed {
            mark_needed_elsewhere(&assertion.task);
            self.sink.report(Event::Claim(claim));
            return Ok(());
        }
        self.start(&assertion.task, assertion.name.clone())?;
        assertion.inputs = inputs.filter(|_| !self.deferrals.uses_unsettled(&assertion.task));
        self.sink.check(assertion)
    }

    fn for_loop(&mut self, variable: &Word, list: &Task, body: &[Statement]) -> RunResult {
        names::check_bindable(self.scope, variable).map_err(|fault| fault.within(&self.file))?;
        let (name, inputs) = (&variable.text, self.fingerprint(list));
        let (whole, items) = self.evaluate(list, |result| Ok(result.list()?))?;
        if let Err(reason) = &whole.value {
            // One round with nothing known makes the claims and the `let`s in the body undecided.
            let outer = self.undecided_loop.replace(reason.clone());
            let item = Binding::Known(whole);
            self.round(name, format!("{name} undecided"), (item, None), body)?;
            self.undecided_loop = outer;
            return Ok(());
        }
        let outer = self.rounds;
        self.rounds = outer.saturating_mul(items.as_ref().map_or(0, List::len));
        if self.rounds > MOST_ROUNDS {
            let message =
                format!("this loop and those round it make more than {MOST_ROUNDS} rounds");
            let fault = Fault::new(&list.statement, message).help("loop over shorter lists");
            return Err(fault.within(&self.file));
        }
        items
            .iter()
            .flat_map(|items| items.iter())
            .enumerate()
            .try_for_each(|(index, item): (usize, Value)| {
                let shown = item.as_item(index);
                let item = Answer {
                    value: Ok(item),
                    shaded: whole.shaded.clone(),
                    grounds: whole.grounds.clone(),
                };
                let inputs = inputs.map(|list| inputs::of_item(list, index, &item));
                let entry = (Binding::Known(item), inputs);
                self.round(name, format!("{name} = {shown}"), entry, body)
            })?;
        self.rounds = outer;
        Ok(())
    }

    fn round(
        &mut self,
        variable: &str,
        case: String,
        item: Entry,
        body: &[Statement],
    ) -> RunResult {
        let outer = self.scope.swap_variable(variable, Some(item));
        let case = match &self.case {
            Some(outer) => format!("{outer}, {case}"),
            None => case,
        };
        let outer_case = self.case.replace(case.into());
        let ran = self.run(body);
        self.case = outer_case;
        self.scope.swap_variable(variable, outer);
        ran
    }

    fn declare(&mut self, chains: &[Vec<Word>], span: &Span) -> Result<(), Fault> {
        let atoms = |chain: &Vec<Word>| {
            chain
                .iter()
                .map(|name| names::declared_atom(self.scope, name))
                .collect()
        };
        let chains: Vec<Vec<_>> = chains.iter().map(atoms).collect::<Result<_, _>>()?;
        let poset = self
            .scope
            .poset()
            .redeclare(&chains)
            .map_err(|error| Fault::from_error(span, &error))?;
        self.scope.declare(poset, &self.file.text[span.clone()]);
        Ok(())
    }

    fn include(&mut self, name: &Word) -> RunResult {
        let source = self
            .includes
            .enter(&self.file, name)
            .map_err(|fault| fault.within(&self.file))?;
        let (included, script) = self.settings.open(source)?;
        let outer = mem::replace(&mut self.file, included);
        let ran = self.run(&script);
        self.includes.leave();
        self.file = outer;
        ran
    }
}
