//! The bindings and the poset at one point of a script.

use std::collections::BTreeSet;
use std::mem;
use std::sync::{Arc, OnceLock};

use rpds::HashTrieMapSync;

use super::event::Reason;
use super::source::{File, Span};
use super::syntax::Expr;
use super::value::Value;
use crate::budget::deeper;
use crate::{Cell, Poset};

/// The maps are persistent, so each claim takes its own copy to another thread in constant time.
#[derive(Clone)]
pub struct Scope {
    lets: HashTrieMapSync<String, Binding>,
    /// The variables of the loops that are running. They hide the `let`s.
    variables: HashTrieMapSync<String, Binding>,
    poset: Poset,
    /// For each named atom, the last poset that declared it.
    atoms: HashTrieMapSync<String, Poset>,
}

#[derive(Clone)]
pub enum Binding {
    Known(Answer),
    /// A `let` that is put off until a chosen claim needs it.
    Deferred(Arc<Deferred>),
}

#[derive(Clone)]
pub struct Answer {
    pub value: Result<Value, Reason>,
    /// The shaded cells that were left out on the way to it.
    pub shaded: BTreeSet<Cell>,
}

pub struct Deferred {
    pub task: Task,
    pub answer: OnceLock<Answer>,
}

/// An expression with all that is needed to evaluate it later, or on another thread.
#[derive(Clone)]
pub struct Task {
    pub file: Arc<File>,
    /// The statement that holds it.
    pub statement: Span,
    pub expression: Arc<Expr>,
    pub scope: Scope,
    /// Set inside a loop whose list is undecided, where nothing can be known.
    pub in_the_dark: Option<Reason>,
}

impl Binding {
    /// `None` if it is undecided, or still deferred.
    pub fn value(&self) -> Option<&Value> {
        self.answer()?.value.as_ref().ok()
    }

    pub fn answer(&self) -> Option<&Answer> {
        match self {
            Binding::Known(answer) => Some(answer),
            Binding::Deferred(deferred) => deferred.answer.get(),
        }
    }
}

// Each deferred `let` of a loop holds the one before it.
impl Drop for Deferred {
    fn drop(&mut self) {
        self.task.scope.release();
    }
}

impl Default for Scope {
    fn default() -> Scope {
        let mut scope = Scope {
            lets: Default::default(),
            variables: Default::default(),
            poset: Poset::default(),
            atoms: Default::default(),
        };
        scope.declare(Poset::default());
        scope
    }
}

impl Scope {
    pub fn get(&self, name: &str) -> Option<&Binding> {
        self.variables.get(name).or_else(|| self.lets.get(name))
    }

    pub fn bind(&mut self, name: &str, binding: Binding) {
        let map = if self.variables.contains_key(name) {
            &mut self.variables
        } else {
            &mut self.lets
        };
        map.insert_mut(name.into(), binding);
    }

    /// Sets or removes a loop variable, and gives back the one that had its name.
    pub fn swap_variable(&mut self, name: &str, binding: Option<Binding>) -> Option<Binding> {
        let outer = self.variables.get(name).cloned();
        self.variables.remove_mut(name);
        if let Some(binding) = binding {
            self.variables.insert_mut(name.into(), binding);
        }
        outer
    }

    pub fn outside_loops(&self) -> Scope {
        Scope {
            variables: Default::default(),
            ..self.clone()
        }
    }

    /// This scope with no bindings but those of `names`.
    pub fn keeping(&self, names: &[String]) -> Scope {
        let kept = |name: &String| Some((name.clone(), self.get(name)?.clone()));
        Scope {
            lets: names.iter().filter_map(kept).collect(),
            ..self.outside_loops()
        }
    }

    /// Drops the bindings, which may hold a long chain of earlier scopes.
    pub fn release(&mut self) {
        let maps = [mem::take(&mut self.lets), mem::take(&mut self.variables)];
        deeper(|| drop(maps));
    }

    pub fn bound_names(&self) -> impl Iterator<Item = &str> {
        self.lets
            .keys()
            .chain(self.variables.keys())
            .map(String::as_str)
    }

    pub fn poset(&self) -> &Poset {
        &self.poset
    }

    pub fn declare(&mut self, poset: Poset) {
        for name in poset.names() {
            self.atoms.insert_mut(name.into(), poset.clone());
        }
        self.poset = poset;
    }

    /// The last poset that declared an atom of this name.
    pub fn poset_of(&self, name: &str) -> Option<&Poset> {
        self.atoms.get(name)
    }

    /// The names of the atoms other than `⊤` and `⊥`.
    pub fn atom_names(&self) -> impl Iterator<Item = &str> {
        self.atoms.keys().map(String::as_str)
    }
}
