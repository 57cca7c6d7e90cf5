//! Characters that editors and web pages put in place of those that were meant.

use super::source::Span;

const NOT_UTF_8: &str = "`\u{fffd}` stands for bytes that are not UTF-8; save the file as UTF-8";

/// The cure for a text that is in UTF-16 or UTF-32 and does not say so.
pub fn zero_bytes(text: &str) -> Option<&'static str> {
    text.contains('\0').then_some(
        "the file has zero bytes, as UTF-32 has, or UTF-16 with no byte order mark; save it as UTF-8",
    )
}

fn cure(found: char) -> Option<&'static str> {
    Some(match found {
        '\u{fffd}' => NOT_UTF_8,
        '‐'..='―' | '−' => {
            "this dash is not the keyboard's; type the `-` or `--` that it stands for"
        }
        '«' | '»' | '″' => "write quotation marks as `\"`",
        '\u{300}'..='\u{36f}' => {
            "this accent is saved apart from its letter; type the two as one character"
        }
        '\u{1b}' => "this starts a colour code of a terminal; save the text without colours",
        _ => return None,
    })
}

/// The cure for a mistake at `span`: `usual`, unless the way the text was saved explains it better.
pub fn help(text: &str, span: &Span, usual: Option<String>) -> Option<String> {
    let (Some(before), Some(rest)) = (text.get(..span.start), text.get(span.start..)) else {
        return usual;
    };
    let at_the_start = || match rest.starts_with("&nbsp;") {
        true => Some("`&nbsp;` is a web page's blank; type a space"),
        false => cure(rest.chars().next()?),
    };
    if let Some(cure) = zero_bytes(text).or_else(at_the_start) {
        return Some(cure.into());
    }
    // A quotation mark that was lost shows only further along its line.
    let mut line = (before.rsplit('\n').take(1)).chain(rest.split('\n').take(1));
    match (line.any(|half| half.contains('\u{fffd}')), usual) {
        (true, Some(usual)) => Some(format!("{NOT_UTF_8}. Otherwise: {usual}")),
        (true, None) => Some(NOT_UTF_8.into()),
        (false, usual) => usual,
    }
}
