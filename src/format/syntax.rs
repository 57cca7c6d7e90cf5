//! Errors that point into the text, and the nom plumbing that the readers share.

use std::ops::Range;

use nom::error::{ErrorKind, ParseError};
use nom::{IResult, Offset};

/// Text that does not describe a region: where, why, and what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct SyntaxError {
    /// The offending bytes of the text that was given.
    pub span: Range<usize>,
    /// The cause.
    pub message: String,
    /// A remark to show at the span.
    pub label: Option<String>,
    /// The cure.
    pub help: Option<String>,
}

impl SyntaxError {
    /// The same error in a text that has `offset` more bytes before it.
    pub(super) fn shifted(self, offset: usize) -> Self {
        Self {
            span: offset + self.span.start..offset + self.span.end,
            ..self
        }
    }
}

/// A [`SyntaxError`] whose place is still a slice, since a parser sees only part of the text.
#[derive(Debug)]
pub(super) struct Mistake<'a> {
    at: &'a str,
    message: String,
    label: Option<String>,
    help: Option<String>,
}

pub(super) type Parsed<'a, T> = IResult<&'a str, T, Mistake<'a>>;

/// The result of a step that leaves no input to hand on.
pub(super) type Checked<'a, T> = Result<T, nom::Err<Mistake<'a>>>;

/// Skips what may stand between two items.
pub(super) type Gap = fn(&str) -> &str;

impl<'a> Mistake<'a> {
    pub fn new(at: &'a str, message: impl Into<String>) -> Self {
        Mistake {
            at,
            message: message.into(),
            label: None,
            help: None,
        }
    }

    /// `wanted` should have come at the start of `input`.
    pub fn expected(wanted: &str, input: &'a str) -> Self {
        match first_word(input) {
            "" => Self::new(&input[..0], format!("expected {wanted}")),
            found => Self::new(found, format!("expected {wanted}, found `{found}`")),
        }
    }

    /// The text is well formed, but the core refuses what it describes.
    pub fn refused(at: &'a str, error: &crate::Error) -> Self {
        Mistake {
            help: error.help(),
            ..Self::new(at, error.to_string())
        }
    }

    /// Says which `part` of the text has the mistake.
    pub fn within(self, part: &str) -> Self {
        Mistake {
            message: format!("{part}: {}", self.message),
            ..self
        }
    }

    pub fn label(self, label: impl Into<String>) -> Self {
        Mistake {
            label: Some(label.into()),
            ..self
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Mistake {
            help: Some(help.into()),
            ..self
        }
    }

    /// Helps with the choice nearest to the offending word, or with all of them if none is near.
    pub fn suggest(self, choices: &[&str]) -> Self {
        match closest_within(2, self.at, choices.iter().copied()) {
            Some(choice) => self.help(format!("did you mean `{choice}`?")),
            None => self.help(format!("the choices are {}", choices.join(", "))),
        }
    }
}

/// The candidate that `word` is most likely a slip for, among many, if any is close.
pub(crate) fn closest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Any two single letters are one slip apart, so a short word must match but for its case.
    closest_within((word.chars().count() + 1) / 3, word, candidates)
}

fn closest_within<'a>(
    most_slips: usize,
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let slips = |candidate: &str| strsim::osa_distance(&word, &candidate.to_lowercase());
    let (slips, nearest) = (candidates.into_iter().map(|one| (slips(one), one))).min()?;
    (slips <= most_slips).then_some(nearest)
}

impl<'a> From<Mistake<'a>> for nom::Err<Mistake<'a>> {
    fn from(mistake: Mistake<'a>) -> Self {
        nom::Err::Failure(mistake)
    }
}

// Nearly all of nom's own errors only make `alt` try the next branch, so they allocate nothing.
impl<'a> ParseError<&'a str> for Mistake<'a> {
    fn from_error_kind(input: &'a str, _: ErrorKind) -> Self {
        Mistake::new(input, String::new())
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// Runs `parser` on `text`, which must hold nothing else but blanks.
pub(super) fn read_all<'a, T>(
    text: &'a str,
    parser: impl FnOnce(&'a str) -> Parsed<'a, T>,
) -> Result<T, SyntaxError> {
    let read = parser(skip_blanks(text)).and_then(|(rest, output)| match skip_blanks(rest) {
        "" => Ok(output),
        rest => Err(Mistake::expected("nothing after the diagram", rest).into()),
    });
    read.map_err(|error| locate(text, error))
}

pub(super) fn locate<'a>(text: &'a str, error: nom::Err<Mistake<'a>>) -> SyntaxError {
    let mistake = match error {
        nom::Err::Failure(mistake) => mistake,
        nom::Err::Error(mistake) => Mistake::new(first_word(mistake.at), "unexpected text"),
        nom::Err::Incomplete(_) => Mistake::new(text, "the text ends too soon"),
    };
    let start = text.offset(mistake.at);
    SyntaxError {
        span: start..start + mistake.at.len(),
        message: mistake.message,
        label: mistake.label,
        help: mistake.help,
    }
}

/// Makes `parser` compulsory: if it does not fit, the error names what was `wanted`.
pub(super) fn expect<'a, T>(
    wanted: &str,
    mut parser: impl nom::Parser<&'a str, Output = T, Error = Mistake<'a>>,
    input: &'a str,
) -> Parsed<'a, T> {
    parser.parse(input).map_err(|error| match error {
        nom::Err::Error(_) => Mistake::expected(wanted, input).into(),
        other => other,
    })
}

/// White space, with the invisible characters that come along when a web page is copied.
pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || is_invisible(c)
}

/// A blank that takes no room, and so must not move the cells after it.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200b}' | '\u{feff}')
}

pub(super) fn skip_blanks(input: &str) -> &str {
    input.trim_start_matches(is_blank)
}

/// The part of `input` that was read, if `rest` is what is left.
pub(super) fn consumed<'a>(input: &'a str, rest: &str) -> &'a str {
    &input[..input.offset(rest)]
}

/// The letters and digits at the start of `input`, or else its first character.
fn first_word(input: &str) -> &str {
    let rest = input.trim_start_matches(char::is_alphanumeric);
    match consumed(input, rest) {
        "" => &input[..input.chars().next().map_or(0, char::len_utf8)],
        word => word,
    }
}
