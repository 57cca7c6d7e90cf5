//! Cuts a picture into lines of marks, each with its place on the screen.

use nom::Parser;
use nom::character::complete::{alpha1, char, digit1, space0};
use nom::sequence::terminated;

use crate::format::syntax::{Checked, Mistake, consumed, is_blank, is_invisible, skip_blanks};

/// A character that is not blank.
#[derive(Clone, Copy)]
pub struct Mark<'a> {
    pub symbol: char,
    pub text: &'a str,
    /// The characters before it on its line.
    pub indent: i64,
}

pub struct Line<'a> {
    /// The line without its indentation and comment.
    pub text: &'a str,
    /// The digits of a leading `12:`.
    pub number: Option<&'a str>,
    /// What follows the number.
    pub marks: Vec<Mark<'a>>,
}

impl Line<'_> {
    pub fn is_blank(&self) -> bool {
        self.text.is_empty()
    }

    pub fn is_red_edge(&self) -> bool {
        self.text.starts_with('=') && self.marks.iter().all(|mark| mark.symbol == '=')
    }
}

/// The lines of the drawing, less those with only a comment, and the attributes that follow it.
pub fn split(body: &str) -> Checked<'_, (Vec<Line<'_>>, &str)> {
    let mut lines = Vec::new();
    let mut rest = body;
    for text in body.split_inclusive('\n') {
        if starts_attribute(skip_blanks(text)) {
            break;
        }
        rest = &rest[text.len()..];
        match text.split_once('#') {
            Some((drawing, _)) if skip_blanks(drawing).is_empty() => {}
            Some((drawing, _)) => lines.push(line(drawing)?),
            None => lines.push(line(text)?),
        }
    }
    Ok((lines, rest))
}

fn starts_attribute(text: &str) -> bool {
    let name = terminated(alpha1::<_, Mistake>, (space0, char('='))).parse(text);
    name.is_ok_and(|(_, name)| name.len() > 1)
}

fn line(text: &str) -> Checked<'_, Line<'_>> {
    let text = text.trim_end_matches(is_blank);
    if let Some(tab) = text.matches('\t').next() {
        return Err(Mistake::new(tab, "a tab in a picture is ambiguous")
            .label("its width decides which column the cells are in")
            .help("indent and separate the cells with spaces")
            .into());
    }
    let (drawing, number) =
        match terminated(digit1::<_, Mistake>, char(':')).parse(skip_blanks(text)) {
            Ok((rest, number)) => (rest, Some(number)),
            Err(_) => (text, None),
        };
    let before = consumed(text, drawing).chars();
    let indents = before.filter(|&c| !is_invisible(c)).count() as i64..;
    let marks = drawing
        .char_indices()
        .filter(|&(_, symbol)| !is_invisible(symbol))
        .zip(indents)
        .filter(|&((_, symbol), _)| !is_blank(symbol))
        .map(|((start, symbol), indent)| Mark {
            symbol,
            text: &drawing[start..start + symbol.len_utf8()],
            indent,
        })
        .collect();
    Ok(Line {
        text: skip_blanks(text),
        number,
        marks,
    })
}

pub fn skip_comments(mut input: &str) -> &str {
    loop {
        input = skip_blanks(input);
        if !input.starts_with('#') {
            return input;
        }
        input = input.trim_start_matches(|c| c != '\n');
    }
}
