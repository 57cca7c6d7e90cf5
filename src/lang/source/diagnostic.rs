//! Errors that point at the source.

use std::fmt;
use std::sync::Arc;

use super::file::File;
use super::lookalikes;
use super::text::Span;
use crate::Error;
use crate::format::SyntaxError;

/// Why a script did not run to its end. The bindings made up to that point are kept.
#[derive(Clone, Debug, thiserror::Error)]
pub enum RunError {
    /// The script is wrong.
    #[error(transparent)]
    BadInput(Box<Diagnostic>),
    /// The budget was cancelled.
    #[error("interrupted")]
    Interrupted,
}

/// A mistake in a script: its place, its cause and its cure.
#[derive(Clone, Debug, thiserror::Error)]
pub struct Diagnostic {
    /// The name of the script, which may be an included one.
    pub file: String,
    /// The whole text of that script.
    pub text: Arc<str>,
    /// The bytes of `text` that are wrong. It is empty where something is missing.
    pub span: Span,
    /// The cause.
    pub message: String,
    /// A few words to show at the span.
    pub label: Option<String>,
    /// The cure.
    pub help: Option<String>,
}

impl Diagnostic {
    /// The `error` that a reader found in `text`, which is that of `file`.
    pub fn in_text(file: &str, text: &Arc<str>, error: SyntaxError) -> Diagnostic {
        Diagnostic {
            file: file.into(),
            text: text.clone(),
            help: lookalikes::help(text, &error.span, error.help),
            span: error.span,
            message: error.message,
            label: error.label,
        }
    }

    /// The line on which the span starts, counted from 1.
    pub fn line(&self) -> usize {
        self.text[..self.span.start].matches('\n').count() + 1
    }

    /// The character of that line at which the span starts, counted from 1.
    pub fn column(&self) -> usize {
        self.text[..self.span.start]
            .chars()
            .rev()
            .take_while(|&c| c != '\n')
            .count()
            + 1
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{}:{}:{}: {}",
            self.file,
            self.line(),
            self.column(),
            self.message
        )?;
        if let Some(label) = &self.label {
            write!(f, " ({label})")?;
        }
        self.help
            .iter()
            .try_for_each(|help| write!(f, "\nhelp: {help}"))
    }
}

/// A diagnostic that does not know its file yet.
#[derive(Clone, Debug)]
pub struct Fault {
    pub span: Span,
    pub message: String,
    pub label: Option<String>,
    pub help: Option<String>,
    /// Set if the span lies in the body of a function: the file of that, and the call that led there.
    body: Option<(Arc<File>, String)>,
}

impl Fault {
    pub fn new(span: &Span, message: impl Into<String>) -> Fault {
        Fault {
            span: span.clone(),
            message: message.into(),
            label: None,
            help: None,
            body: None,
        }
    }

    pub fn from_error(span: &Span, error: &Error) -> Fault {
        Fault::new(span, error.to_string()).maybe_help(error.help())
    }

    /// An error in the tag or picture that starts at `offset`.
    pub fn in_diagram(offset: usize, error: SyntaxError) -> Fault {
        let SyntaxError {
            span,
            message,
            label,
            help,
        } = error;
        Fault {
            span: offset + span.start..offset + span.end,
            message,
            label,
            help,
            body: None,
        }
    }

    /// The fault as it leaves a body in `file`. It keeps its innermost place and its outermost call.
    pub fn in_body(mut self, file: &Arc<File>, caller: String) -> Fault {
        let innermost = self.body.map_or_else(|| file.clone(), |(file, _)| file);
        self.body = Some((innermost, caller));
        self
    }

    pub fn help(self, help: impl Into<String>) -> Fault {
        self.maybe_help(Some(help))
    }

    pub fn maybe_help(self, help: Option<impl Into<String>>) -> Fault {
        Fault {
            help: help.map(Into::into).or(self.help),
            ..self
        }
    }

    pub fn within(self, file: &File) -> RunError {
        let Fault {
            span,
            message,
            label,
            help,
            body,
        } = self;
        let (file, label) = match (&body, label) {
            (None, label) => (file, label),
            (Some((file, caller)), None) => (&**file, Some(caller.clone())),
            (Some((file, caller)), Some(label)) => (&**file, Some(format!("{label}, {caller}"))),
        };
        let help = lookalikes::help(&file.text, &span, help);
        let (file, text) = (file.name.clone(), file.text.clone());
        RunError::BadInput(Box::new(Diagnostic {
            file,
            text,
            span,
            message,
            label,
            help,
        }))
    }
}
