//! What an expression evaluates to.

mod definition;
pub(in crate::lang) mod goal;
mod list;
mod play_session;
mod proof;

use std::sync::{Arc, OnceLock};

use num_rational::BigRational;

pub use self::definition::Definition;
pub use self::list::{BadList, List, MAX_LIST_SIZE};
pub use self::play_session::PlaySession;
pub use self::proof::Proof;
use crate::format::Replayed;
use crate::{
    Analysis, Budget, Cell, Colour, Explanation, Game, GameRecord, Goal, Outcomes, Region, Result,
    Side,
};

/// Every variant is cheap to clone.
#[derive(Clone)]
pub enum Value {
    Truth(bool),
    Number(Arc<BigRational>),
    Cell(Cell),
    Colour(Colour),
    /// `left` or `right`. The other two edges share their names with atoms.
    Side(Side),
    Text(Arc<str>),
    /// A plain word that a function takes, such as `starred`.
    Option(&'static str),
    Game(Game),
    /// A game that prints as it is, and not as its value.
    Tree(Game),
    Region(Arc<RegionValue>),
    Outcomes(Arc<Outcomes>),
    Analysis(Arc<Analysis>),
    Explanation(Arc<Explanation>),
    Split(Arc<crate::Split>),
    Goal(Arc<Goal>),
    Proof(Arc<Proof>),
    Function(Arc<Definition>),
    List(List),
    /// Keeps the place of a bad diagram or game in a loaded list, and says what is wrong with it.
    Unreadable(Arc<str>),
}

/// A region, and its value once that is known: the library keeps nothing between calls.
pub struct RegionValue {
    pub region: Region,
    /// Who moves next, if the region was read from a record of a game.
    pub mover: Option<Colour>,
    /// The moves of that record.
    pub game: Option<GameRecord>,
    /// With the shortcuts and without, since the second is asked for to check the first.
    values: [OnceLock<Game>; 2],
}

impl RegionValue {
    /// The region with its moves, if it has any to tell.
    pub fn replayed(&self) -> Option<Replayed> {
        let game = self.game.clone().filter(|game| game.count() > 0)?;
        Some(Replayed::showing(game, self.region.clone()))
    }

    pub fn value(&self, budget: &Budget) -> Result<Game> {
        let kept = &self.values[usize::from(budget.is_plain())];
        if let Some(known) = kept.get() {
            return Ok(known.clone());
        }
        // Waiting for a thread that is already at it would put this one under that one's limits.
        let value = self.region.value(budget)?;
        Ok(kept.get_or_init(|| value).clone())
    }
}

impl Value {
    fn position(region: Region, mover: Option<Colour>, game: Option<GameRecord>) -> Value {
        Value::Region(Arc::new(RegionValue {
            region,
            mover,
            game,
            values: Default::default(),
        }))
    }

    pub fn mover(&self) -> Option<Colour> {
        match self {
            Value::Region(position) => position.mover,
            _ => None,
        }
    }

    /// The type, as a message names it.
    pub fn kind(&self) -> &'static str {
        match self {
            Value::Truth(_) => "a truth value",
            Value::Number(_) => "a number",
            Value::Cell(_) => "a cell",
            Value::Colour(_) => "a colour",
            Value::Side(_) => "an edge",
            Value::Text(_) => "a string",
            Value::Option(_) => "an option",
            Value::Game(_) | Value::Tree(_) => "a game",
            Value::Region(_) => "a region",
            Value::Outcomes(_) => "a list of outcomes",
            Value::Analysis(_) => "a table of moves",
            Value::Explanation(_) => "an account of a value",
            Value::Split(_) => "a list of parts",
            Value::Goal(_) => "a goal",
            Value::Proof(_) => "a proof",
            Value::Function(_) => "a function",
            Value::List(_) => "a list",
            Value::Unreadable(_) => "an item that could not be read",
        }
    }

    pub fn as_list(&self) -> Option<List> {
        match self {
            Value::List(list) => Some(list.clone()),
            Value::Split(split) => {
                Some(List::flat(split.parts.iter().map(
                    |part| match split.terminals {
                        Some(_) => part.region.clone().into(),
                        None => Value::Game(part.value.clone()),
                    },
                )))
            }
            Value::Outcomes(outcomes) => {
                Some(List::flat(outcomes.games().into_iter().map(Value::Game)))
            }
            _ => None,
        }
    }

    /// How a report names the item at `index` of a loop's list.
    pub fn as_item(&self, index: usize) -> String {
        (self.brief()).unwrap_or_else(|| format!("item {}", index + 1))
    }

    /// The value in a few words, if it can be shown with no calculation.
    pub fn brief(&self) -> Option<String> {
        const MOST_ITEMS: usize = 64;
        Some(match self {
            Value::Truth(truth) => truth.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Cell(cell) => cell.to_string(),
            Value::Colour(colour) => colour.to_string(),
            Value::Side(side) => side.to_string(),
            Value::Text(text) => format!("\"{text}\""),
            Value::Game(game) | Value::Tree(game) => game.as_atom()?.to_string(),
            Value::Option(word) => (*word).into(),
            Value::Function(definition) => definition.name().into(),
            Value::Goal(goal) => goal::write(goal),
            Value::List(list) if list.size() <= MOST_ITEMS => {
                let items: Option<Vec<_>> = list.iter().map(|item| item.brief()).collect();
                format!("[{}]", items?.join(", "))
            }
            Value::List(_)
            | Value::Unreadable(_)
            | Value::Region(_)
            | Value::Outcomes(_)
            | Value::Analysis(_)
            | Value::Split(_)
            | Value::Explanation(_)
            | Value::Proof(_) => {
                return None;
            }
        })
    }
}

impl From<BigRational> for Value {
    fn from(number: BigRational) -> Value {
        Value::Number(Arc::new(number))
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Value {
        BigRational::from_integer(count.into()).into()
    }
}

impl From<Region> for Value {
    fn from(region: Region) -> Value {
        Value::position(region, None, None)
    }
}

impl From<crate::format::Position> for Value {
    fn from(position: crate::format::Position) -> Value {
        Value::position(position.region, Some(position.mover), None)
    }
}

impl From<Replayed> for Value {
    fn from(Replayed { position, game }: Replayed) -> Value {
        Value::position(position.region, Some(position.mover), Some(game))
    }
}

impl From<crate::Answer> for Value {
    fn from(answer: crate::Answer) -> Value {
        match answer {
            crate::Answer::Truth(truth) => Value::Truth(truth),
            crate::Answer::Winner(colour) => Value::Colour(colour),
            crate::Answer::Moves(cells) => cells.into(),
        }
    }
}

/// A cell, or a word such as `swap-pieces`.
impl From<crate::Ply> for Value {
    fn from(ply: crate::Ply) -> Value {
        match ply {
            crate::Ply::Place(cell) => Value::Cell(cell),
            _ => Value::Text(ply.to_string().into()),
        }
    }
}

impl From<Vec<Cell>> for Value {
    fn from(cells: Vec<Cell>) -> Value {
        Value::List(List::flat(cells.into_iter().map(Value::Cell)))
    }
}
