//! Games and outcomes, printed as scripts that read back.
//!
//! ```
//! use hexcgt::format::{Notation, game};
//! use hexcgt::{Atom, Budget, Game, Poset};
//!
//! let poset = Poset::default();
//! let switch = Game::new(&[Game::atom(Atom::Top, &poset)?], &[Game::atom(Atom::Bottom, &poset)?])?;
//! assert_eq!(switch.to_string(), "{⊤ | ⊥}");
//! assert_eq!(game::write(&switch, Notation::Ascii, &Budget::default())?, "<top | bot>");
//! # Ok::<(), hexcgt::Error>(())
//! ```

use std::fmt;

use super::Notation;
use super::join;
use crate::{Atom, Budget, Form, Game, Outcomes, Result, Terminal};

// Sizes count the atoms and names in a text, so that all notations name the same parts.

/// A game up to this size is written out in full.
const ONE_LINE: usize = 40;
/// In a larger game, a part over this size gets a line of its own.
const LONG_PART: usize = 12;
/// So does a part over this size that is used more than once.
const SHARED_PART: usize = 3;

/// Writes the tree of `game` as it is: a `poset` line and a legend if its outcomes need them, a
/// `let` for each named part if it is large, and last the game itself.
pub fn write(game: &Game, notation: Notation, budget: &Budget) -> Result<String> {
    let outcomes = game.outcomes();
    let mut lines = Vec::new();
    if outcomes.needs_declaration(budget)? {
        lines.push(format!("poset {}", order(outcomes, notation, budget)?));
        lines.extend(legend(outcomes, notation));
    }
    // The text is about as large as the game, and is held as lines and joined.
    budget.require_room(2 * game.bytes())?;
    let mut meter = budget.meter();
    for line in definitions(game, notation) {
        meter.spend(line.len() / 16)?;
        lines.push(line);
    }
    Ok(lines.join("\n"))
}

/// Writes the outcomes as a list, after their order and their legend.
pub fn write_outcomes(outcomes: &Outcomes, notation: Notation, budget: &Budget) -> Result<String> {
    let mut lines = Vec::new();
    if outcomes.needs_declaration(budget)? {
        lines.push(format!("poset {}", order(outcomes, notation, budget)?));
        lines.extend(legend(outcomes, notation));
    } else if outcomes.atoms().len() > 1 {
        lines.push(format!("# {}", order(outcomes, notation, budget)?));
    }
    let names = outcomes.atoms().iter().map(|atom| notation.atom(atom));
    lines.push(format!("[{}]", join(names, ", ")));
    Ok(lines.join("\n"))
}

/// Writes the game in braces, as [`write()`] does.
///
/// It has no budget, so the search for the order of a region's outcomes gets about a second. Past that, a comment
/// takes the place of the `poset` line. [`write()`] obeys the caller's limits instead.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let notation = Notation::default();
        // Going through the pairs of outcomes is no search, so it is allowed for apart.
        let pairs = (self.outcomes().atoms().len() as u64).pow(2);
        let allowance = Budget::fixed(Budget::ONE_SECOND + pairs);
        match write(self, notation, &allowance) {
            Ok(text) => f.write_str(&text),
            // `to_string` would panic on an error, and without the `poset` line little can fail.
            Err(error) => write!(
                f,
                "# no poset: {error}\n{}",
                join(definitions(self, notation), "\n")
            ),
        }
    }
}

/// Comments that explain the outcomes, and the numbers by which they call the terminals.
pub(super) fn legend(outcomes: &Outcomes, notation: Notation) -> Vec<String> {
    let meanings = outcomes.legend();
    let terminals = outcomes.terminals().filter(|_| !meanings.is_empty());
    let key = terminals.map(|terminals| format!("# terminals: {}", numbering(terminals)));
    let lines = meanings
        .iter()
        .map(|(name, meaning)| format!("# {name}: {meaning}"));
    key.into_iter()
        .chain(lines)
        .map(|line| notation.respell(line))
        .collect()
}

pub(super) fn numbering(terminals: &[Terminal]) -> String {
    if terminals.contains(&Terminal::default()) {
        return format!("{}, glued", terminals.len());
    }
    let numbered = (1..)
        .zip(terminals)
        .map(|(number, terminal)| format!("{number} is {terminal}"));
    join(numbered, ", ")
}

/// The order as chains, which between them hold each covering pair once.
fn order(outcomes: &Outcomes, notation: Notation, budget: &Budget) -> Result<String> {
    let atoms = outcomes.atoms();
    let mut above = vec![Vec::new(); atoms.len()];
    let mut is_minimal = vec![true; atoms.len()];
    for (lower, upper) in outcomes.covers(budget)?.into_iter().rev() {
        above[lower].push(upper);
        is_minimal[upper] = false;
    }
    let mut chains: Vec<Vec<&Atom>> = Vec::new();
    for (index, atom) in atoms.iter().enumerate() {
        // A name that is in no pair must still be declared.
        if matches!(atom, Atom::Name(_)) && is_minimal[index] && above[index].is_empty() {
            chains.push(vec![&Atom::Bottom, atom, &Atom::Top]);
        }
    }

    // Chains that start at the bottom come out longest.
    let minimal = (0..atoms.len()).filter(|&atom| is_minimal[atom]);
    for start in minimal.chain(0..atoms.len()) {
        while !above[start].is_empty() {
            let chain = std::iter::successors(Some(start), |&atom| above[atom].pop());
            chains.push(chain.map(|atom| &atoms[atom]).collect());
        }
    }
    let text = |chain: &Vec<&Atom>| join(chain.iter().map(|atom| notation.atom(atom)), " < ");
    Ok(join(chains.iter().map(text), ", "))
}

/// A `let` for each named part, then the game. One pass suffices, as options precede their parents.
fn definitions(game: &Game, notation: Notation) -> impl Iterator<Item = String> {
    let (forms, atoms) = (game.forms(), game.outcomes().atoms());
    let [open, bar, close] = notation.punctuation();
    let prefix = name_prefix(atoms);

    let mut names = 0;
    let mut texts: Vec<String> = Vec::with_capacity(forms.len());
    let parts = forms.iter().zip(parts_to_name(forms));
    parts.filter_map(move |(form, is_named)| {
        let text = match form {
            Form::Atom(atom) => notation.atom(&atoms[*atom]),
            Form::Options(sides) => {
                let [left, right] = sides
                    .each_ref()
                    .map(|side| join(side.iter().map(|&option| &texts[option]), ", "));
                format!("{open}{left}{bar}{right}{close}")
            }
        };
        if texts.len() + 1 == forms.len() {
            return Some(text);
        }
        if !is_named {
            texts.push(text);
            return None;
        }
        names += 1;
        texts.push(format!("{prefix}{names}"));
        Some(format!("let {prefix}{names} = {text}"))
    })
}

/// The game alone, if that is at most `most_atoms` long.
pub(super) fn inline(game: &Game, notation: Notation, most_atoms: usize) -> Option<String> {
    // Each position that is no atom has two options or more, so there are fewer of them than atoms in the text.
    let is_short = game.nodes() < 2 * ONE_LINE
        && sizes(game.forms()).last() <= Some(&most_atoms.min(ONE_LINE));
    is_short.then(|| definitions(game, notation).collect())
}

/// The game on one line, with no poset or legend. A large one is only described.
pub(crate) fn label(game: &Game, notation: Notation) -> String {
    inline(game, notation, ONE_LINE)
        .unwrap_or_else(|| format!("({} positions, depth {})", game.nodes(), game.depth()))
}

fn size(form: &Form, sizes: &[usize]) -> usize {
    form.options()
        .map(|option| sizes[option])
        .fold(0, usize::saturating_add)
        .max(1)
}

/// The size of each form when it is written out in full.
fn sizes(forms: &[Form]) -> Vec<usize> {
    let mut sizes = Vec::with_capacity(forms.len());
    for form in forms {
        sizes.push(size(form, &sizes));
    }
    sizes
}

/// Which forms get a name. Every other form is short, so the text grows only as the graph does.
fn parts_to_name(forms: &[Form]) -> Vec<bool> {
    let mut uses = vec![0_usize; forms.len()];
    forms
        .iter()
        .flat_map(Form::options)
        .for_each(|option| uses[option] += 1);
    let mut sizes = sizes(forms);

    let mut named = vec![false; forms.len()];
    if sizes.last() > Some(&ONE_LINE) {
        for (index, form) in forms[..forms.len() - 1].iter().enumerate() {
            let size = size(form, &sizes);
            named[index] = size
                > if uses[index] > 1 {
                    SHARED_PART
                } else {
                    LONG_PART
                };
            sizes[index] = if named[index] { 1 } else { size };
        }
    }
    named
}

/// `G`, or as many of them as keep the names apart from the atoms. Cells are lower case.
pub(super) fn name_prefix(atoms: &[Atom]) -> String {
    let taken = |prefix: &str| {
        atoms.iter().any(|atom| {
            matches!(atom, Atom::Name(name) if name.trim_end_matches(|c: char| c.is_ascii_digit()) == prefix)
        })
    };
    let mut prefix = "G".to_owned();
    while taken(&prefix) {
        prefix.push('G');
    }
    prefix
}

impl Notation {
    /// What stands before, between and after the two players' options.
    fn punctuation(self) -> [&'static str; 3] {
        match self {
            Self::Braces => ["{", " | ", "}"],
            Self::Angles => ["⟨", " | ", "⟩"],
            Self::Ascii => ["<", " | ", ">"],
            Self::Latex => [r"\{", r" \mid ", r"\}"],
        }
    }

    pub(super) fn atom(self, atom: &Atom) -> String {
        match (self, atom) {
            (Self::Ascii, Atom::Top) => "top".to_owned(),
            (Self::Ascii, Atom::Bottom) => "bot".to_owned(),
            (Self::Latex, Atom::Top) => r"\top".to_owned(),
            (Self::Latex, Atom::Bottom) => r"\bot".to_owned(),
            _ => atom.to_string(),
        }
    }

    /// Keeps `comment` to ASCII in the notations that are.
    pub(super) fn respell(self, comment: String) -> String {
        match self {
            Self::Braces | Self::Angles => comment,
            Self::Ascii | Self::Latex => comment
                .replace('⊤', &self.atom(&Atom::Top))
                .replace('⊥', &self.atom(&Atom::Bottom))
                .replace('–', "-"),
        }
    }
}
