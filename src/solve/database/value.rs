//! The five outcomes of three terminals, and the one way in which the database writes a value over them.

use crate::budget::{Meter, Stopped};
use crate::game::{Dag, Form, Forms, Outcome, OutcomeOrder, Tests, mix_tests};

/// The outcomes by number. Each of the first three joins all terminals but the one with its own number.
pub const NAMES: [&str; 5] = ["a", "b", "c", "top", "bot"];
pub const ALL_JOINED: Outcome = 3;
pub const NONE_JOINED: Outcome = 4;
pub const OUTCOMES: [Outcome; 5] = [0, 1, 2, ALL_JOINED, NONE_JOINED];

/// The new number of each terminal.
pub type Renumbering = [usize; 3];

/// The first changes nothing.
pub const RENUMBERINGS: [Renumbering; 6] = [
    [0, 1, 2],
    [0, 2, 1],
    [1, 0, 2],
    [1, 2, 0],
    [2, 0, 1],
    [2, 1, 0],
];

/// A position that is this deep, and an option more than once, gets a name. Texts would grow exponentially without.
const NAMED_DEPTH: usize = 2;

pub fn renumbered(outcome: Outcome, renumbering: Renumbering) -> Outcome {
    renumbering.get(outcome).copied().unwrap_or(outcome)
}

/// The partitions of three terminals, in the order of refinement.
pub struct Partitions;

impl Partitions {
    /// Whether `outcome` joins the two terminals other than `third`.
    pub fn joins(outcome: Outcome, third: usize) -> bool {
        outcome == ALL_JOINED || outcome == third
    }
}

impl OutcomeOrder for Partitions {
    fn leq(&self, lower: Outcome, upper: Outcome, _: &mut Meter) -> Result<bool, Stopped> {
        Ok(lower == NONE_JOINED || Self::joins(upper, lower))
    }

    fn tests(&self, outcome: Outcome) -> Tests {
        mix_tests(&[0, 1, 2].map(|third| Self::joins(outcome, third)))
    }
}

/// A script for `game`, whose atoms stand for the outcomes that `outcome` gives. Equal trees are written alike.
pub fn write(game: &Dag, outcome: impl Fn(usize) -> Outcome) -> String {
    let game = game.clone().sorted(outcome);
    let mut uses = vec![0; game.0.len()];
    (game.0.iter().flat_map(Form::options)).for_each(|option| uses[option] += 1);
    let (mut script, mut texts, mut names) = (String::new(), Vec::<String>::new(), 0);
    for ((form, depth), uses) in game.0.iter().zip(game.depths()).zip(uses) {
        let mut text = match form {
            Form::Atom(outcome) => NAMES[*outcome].into(),
            Form::Options(sides) => {
                let [left, right] = (sides.each_ref()).map(|side| {
                    Vec::from_iter(side.iter().map(|&option| &*texts[option])).join(",")
                });
                ["{", &left, "|", &right, "}"].concat()
            }
        };
        if uses > 1 && depth >= NAMED_DEPTH {
            names += 1;
            let name = format!("G{names}");
            script.extend(["let ", &name, "=", &text, ";"]);
            text = name;
        }
        texts.push(text);
    }
    script + &texts[texts.len() - 1]
}

/// The game that [`write`] wrote, with outcomes for its atoms.
pub fn read(script: &str) -> Option<Dag> {
    let (mut forms, mut named) = (Forms::default(), Vec::new());
    for statement in script.split(';') {
        let text = statement
            .split_once('=')
            .map_or(statement, |binding| binding.1);
        named.push(read_game(text, &named, &mut forms)?);
    }
    let game = forms.finish();
    (named.last() == Some(&(game.0.len() - 1))).then_some(game)
}

fn read_game(mut text: &str, named: &[usize], forms: &mut Forms) -> Option<usize> {
    // The options so far of each game whose brace is open, and the side that is being read.
    let mut open: Vec<([Vec<usize>; 2], usize)> = Vec::new();
    loop {
        while let Some(rest) = text.strip_prefix('{') {
            open.push(Default::default());
            text = rest;
        }
        let word;
        (word, text) = text.split_at(text.find([',', '|', '}']).unwrap_or(text.len()));
        let mut game = match word.strip_prefix('G') {
            Some(number) => *named.get(number.parse::<usize>().ok()?.checked_sub(1)?)?,
            None => forms.add(Form::Atom(NAMES.iter().position(|&name| name == word)?)),
        };
        loop {
            let Some((sides, side)) = open.last_mut() else {
                return text.is_empty().then_some(game);
            };
            sides[*side].push(game);
            let sign;
            (sign, text) = text.split_at_checked(1)?;
            match (sign, *side) {
                (",", _) => break,
                ("|", 0) => break *side = 1,
                ("}", 1) => game = forms.add(Form::of_options(open.pop()?.0)),
                _ => return None,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_reads_back_with_its_options_sorted_and_its_repeats_named() {
        let game = read("{{{top|c}|a},b|{{top|c}|a},{top|c}}").unwrap();
        let text = write(&game, |atom| atom);
        assert_eq!(text, "let G1={{top|c}|a};{b,G1|{top|c},G1}");
        assert_eq!(write(&read(&text).unwrap(), |atom| atom), text);
        for text in [
            "", "{a}", "{a|b", "{a|b}}", "{|a}", "{a|b|c}", "aé", "{{a|b}é", "G1", "a;b;a",
        ] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
