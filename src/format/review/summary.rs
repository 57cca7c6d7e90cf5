//! The reviews of many games, in a line each.

use serde_json::{Value, json};

use super::{Reviewed, words};
use crate::JudgedMove;
use crate::format::counted;
use crate::format::draw::printable;

/// One game among many.
#[derive(Clone, Debug)]
pub enum Entry {
    /// It was read and reviewed.
    Reviewed(Box<Reviewed>),
    /// It could not be read.
    Bad {
        /// What reports call it.
        name: String,
        /// The cause.
        error: String,
    },
    /// The run was stopped before its turn.
    NotBegun {
        /// What reports call it.
        name: String,
    },
}

impl Entry {
    /// The titles of [`Entry::cells`].
    pub(in crate::format) const COLUMNS: [&str; 4] = ["game", "moves", "solved from", "blunders"];

    /// The review, if there is one.
    pub fn reviewed(&self) -> Option<&Reviewed> {
        match self {
            Self::Reviewed(reviewed) => Some(reviewed),
            Self::Bad { .. } | Self::NotBegun { .. } => None,
        }
    }

    pub(in crate::format) fn cells(&self) -> [String; 4] {
        let cells = match self {
            Self::Reviewed(game) => [
                game.name.clone(),
                game.moves.len().to_string(),
                JudgedMove::judged_from(&game.moves).map_or("-".into(), |first| first.to_string()),
                words::blunders(game),
            ],
            Self::Bad { name, error } => [
                name.clone(),
                "-".into(),
                "-".into(),
                format!("not read: {error}"),
            ],
            Self::NotBegun { name } => [name, "-", "-", "not begun"].map(String::from),
        };
        cells.map(|cell| printable(&cell))
    }

    /// The head of a table whose longest name has `width` letters.
    pub fn head(width: usize) -> String {
        line(Self::COLUMNS.map(String::from), width)
    }

    /// Its row in that table.
    pub fn row(&self, width: usize) -> String {
        line(self.cells(), width)
    }

    /// An object for each move and then one for the game, all with its name.
    pub fn json(&self) -> Vec<Value> {
        let game = match self {
            Self::Reviewed(game) => game,
            Self::Bad { name, error } => return vec![json!({ "game": name, "error": error })],
            Self::NotBegun { name } => return vec![json!({ "game": name, "error": "not begun" })],
        };
        let mut objects = game.json();
        objects.push(json!({
            "moves": game.moves.len(),
            "solved_from": JudgedMove::judged_from(&game.moves),
            "blunders": Vec::from_iter(game.blunders().map(|judged| judged.number)),
        }));
        for object in &mut objects {
            object["game"] = game.name.as_str().into();
        }
        objects
    }
}

fn line([name, moves, first, blunders]: [String; 4], width: usize) -> String {
    let width = width.clamp("game".len(), 60);
    let line = format!("{name:width$}  {moves:>5}  {first:>11}  {blunders}");
    line.trim_end().into()
}

/// The totals of many games. It displays as a sentence or two.
#[derive(Clone, Debug)]
pub struct Summary {
    /// The move that each game is solved back to, the least first. It is one past the end if the last is unknown.
    firsts: Vec<usize>,
    with_blunder: usize,
    blunders: usize,
    bad: usize,
    not_begun: usize,
}

impl Summary {
    /// Adds `entries` up.
    pub fn of(entries: &[Entry]) -> Self {
        let games = || entries.iter().filter_map(Entry::reviewed);
        let first =
            |game: &Reviewed| JudgedMove::judged_from(&game.moves).unwrap_or(game.moves.len() + 1);
        let mut firsts = Vec::from_iter(games().map(first));
        firsts.sort_unstable();
        let bad = entries
            .iter()
            .filter(|entry| matches!(entry, Entry::Bad { .. }))
            .count();
        Self {
            with_blunder: games()
                .filter(|game| game.blunders().next().is_some())
                .count(),
            blunders: games().flat_map(Reviewed::blunders).count(),
            bad,
            not_begun: entries.len() - firsts.len() - bad,
            firsts,
        }
    }
}

impl std::fmt::Display for Summary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let firsts = &self.firsts;
        write!(f, "{} reviewed", counted(firsts.len(), "game"))?;
        if self.bad > 0 {
            write!(f, ", and {} not read", self.bad)?;
        }
        if self.not_begun > 0 {
            write!(f, ", and {} not begun", self.not_begun)?;
        }
        if let Some(median) = firsts.get(firsts.len() / 2) {
            let (blunders, games) = (
                counted(self.blunders, "blunder"),
                counted(self.with_blunder, "game"),
            );
            let share = (100 * self.with_blunder + firsts.len() / 2) / firsts.len();
            write!(
                f,
                ". The median game is solved back to move {median}. {blunders} in {games} ({share}%)"
            )?;
        }
        f.write_str(".")
    }
}
