//! The syntax that all SGF files share: trees of nodes with properties.

use crate::format::syntax::{Checked, Mistake, Parsed, consumed, skip_blanks};

/// The nodes of one game in the order of the text. Being flat, it is read and dropped without recursion.
pub(super) type Tree<'a> = Vec<Node<'a>>;

pub(super) struct Node<'a> {
    /// Its semicolon.
    pub at: &'a str,
    /// A name for each value, which still has its escapes.
    pub properties: Vec<(&'a str, &'a str)>,
    pub children: Vec<usize>,
}

impl<'a> Node<'a> {
    pub fn values(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let named = self
            .properties
            .iter()
            .filter(move |(own, _)| is_named(own, name));
        named.map(|&(_, value)| value.trim())
    }

    pub fn value(&self, name: &str) -> Option<&'a str> {
        self.values(name).next()
    }
}

/// Old files pad a name with small letters, as in `AddBlack`. One with no capital is a slip of case.
fn is_named(written: &str, name: &str) -> bool {
    let capitals = written.bytes().filter(u8::is_ascii_uppercase);
    capitals.eq(name.bytes()) || written.eq_ignore_ascii_case(name)
}

/// The text from the next game on. What stands round the games, such as a mail's header, is skipped.
pub(super) fn next_game(input: &str) -> Option<&str> {
    let mut brackets = input.match_indices('(').map(|(start, _)| &input[start..]);
    brackets.find(|game| skip_blanks(&game[1..]).starts_with(';'))
}

/// Reads the game that [`next_game`] found.
pub(super) fn game(input: &str) -> Parsed<'_, Tree<'_>> {
    let mut nodes: Tree = Vec::new();
    let mut open = Vec::new();
    let mut last: Option<usize> = None;
    let mut rest = input;
    loop {
        rest = skip_blanks(rest);
        match rest.bytes().next() {
            Some(b'(') => {
                open.push((&rest[..1], last));
                rest = &rest[1..];
            }
            Some(b')') => {
                last = open.pop().and_then(|(_, fork)| fork);
                rest = &rest[1..];
                if open.is_empty() {
                    return Ok((rest, nodes));
                }
            }
            Some(b';') => {
                let index = nodes.len();
                if let Some(parent) = last.replace(index) {
                    nodes[parent].children.push(index);
                }
                let (after, node) = node(rest)?;
                nodes.push(node);
                rest = after;
            }
            Some(_) => return Err(Mistake::expected("a property, `;`, `(` or `)`", rest).into()),
            None => {
                let at = open.last().map_or(rest, |&(bracket, _)| bracket);
                return Err(cut_off(at, "this `(` is never closed").into());
            }
        }
    }
}

fn cut_off<'a>(at: &'a str, message: &str) -> Mistake<'a> {
    Mistake::new(at, message).help("the end of the file may be missing")
}

fn node(input: &str) -> Parsed<'_, Node<'_>> {
    let mut node = Node {
        at: &input[..1],
        properties: Vec::new(),
        children: Vec::new(),
    };
    let mut rest = skip_blanks(&input[1..]);
    while let (after, name) = name(rest)
        && !name.is_empty()
    {
        rest = skip_blanks(after);
        if !rest.starts_with('[') {
            return Err(Mistake::expected(&format!("`[` after `{name}`"), rest).into());
        }
        while rest.starts_with('[') {
            let value = value(rest, matches!(name, "PB" | "PW"))?;
            node.properties.push((name, value));
            rest = skip_blanks(&rest[value.len() + 2..]);
        }
    }
    Ok((rest, node))
}

fn name(input: &str) -> (&str, &str) {
    let rest = input.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    (rest, consumed(input, rest))
}

/// What stands between the `[` that starts `input` and its `]`.
///
/// Little Golem escapes nothing in a player's name, so there the text after a `]` decides.
fn value(input: &str, is_player: bool) -> Checked<'_, &str> {
    let mut is_escaped = false;
    for (index, byte) in input.bytes().enumerate() {
        if byte == b']' {
            let after = &input[index + 1..];
            let closes = match (is_player, is_escaped) {
                (false, _) => !is_escaped,
                (true, false) => may_follow_value(skip_blanks(after)),
                (true, true) => after.starts_with("SZ["),
            };
            if closes {
                return Ok(&input[1..index]);
            }
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    Err(cut_off(&input[..1], "this `[` is never closed").into())
}

fn may_follow_value(input: &str) -> bool {
    input.starts_with([';', '(', ')']) || skip_blanks(name(input).0).starts_with('[')
}
