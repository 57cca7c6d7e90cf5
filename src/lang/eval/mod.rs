//! From one expression to its value, in a scope and within the limits of its statement.
//!
//! Start at `evaluator`. The files call one another, as expressions hold calls and functions hold scopes.

mod arguments;
mod budget;
mod builtins;
mod calls;
mod comprehension;
mod connectives;
mod evaluator;
mod grounds;
mod logic;
pub(super) mod names;
mod operators;
mod patterns;
mod reason;
mod scope;
mod value;

pub(super) use self::arguments::{Argument, CELL_KINDS, Call, Comparable};
pub(super) use self::budget::{RunBudget, StatementBudget, limited};
pub(super) use self::builtins::Builtins;
pub use self::builtins::{Function, Topic};
pub(super) use self::calls::{check_definition, uncallable_variable};
pub(super) use self::connectives::MOST_PARTS;
pub(super) use self::evaluator::Evaluator;
pub use self::grounds::Delegate;
pub(super) use self::grounds::{Asking, Grounds, commented};
pub(super) use self::logic::{Evaluated, Halt, all};
pub(super) use self::names::{Callee, LAST_ANSWER, Meaning, meant};
pub(super) use self::patterns::{
    Posed, Shading, pattern_and_goal, pattern_and_terminals, pattern_and_terminals_or_goal,
    terminals, theorem,
};
pub use self::reason::{MovesSoFar, Reason};
pub(super) use self::scope::{Answer, Binding, Deferred, Entry, Scope, Task};
pub(super) use self::value::{List, Proof, Value, goal};
pub use self::value::{MAX_LIST_SIZE, PlaySession};
