//! Values in the hands of another program, which binds them to names and reads names back.

use num_rational::BigRational;

use crate::format::stored::{Serialise, Unreadable, sealed, unsealed};
use crate::format::{Position, Replayed};
use crate::lang::eval::{Answer, Binding, Grounds, List, Reason, Scope, Shading, Value, names};
use crate::lang::functions::BUILTINS;
use crate::lang::report::{caution, doubt_note};
use crate::lang::source::{File, RunError, Source};
use crate::lang::syntax::Word;
use crate::{Cell, Colour, Game, Outcomes, Region, Side};

/// Any value of the language. Clones are cheap.
///
/// ```
/// use hexcgt::Region;
/// use hexcgt::lang::{Handle, Plain, Session, Source};
///
/// let mut session = Session::default();
/// session.bind("P", Region::whole(2, 3)?.into())?;
/// session.run(Source::new("example", "count(cells(P))"), &mut |_| {})?;
/// let (count, _notes) = session.handle("_").unwrap().unwrap();
/// assert!(matches!(count.plain(), Some(Plain::Number(n)) if n.to_string() == "6"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Handle(Value);

/// A value for which any program has a type of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Plain {
    Truth(bool),
    Number(BigRational),
    Cell(Cell),
    Colour(Colour),
    Side(Side),
    /// A string, or a word that functions take as an option, such as `starred`.
    Text(String),
}

impl From<Plain> for Handle {
    fn from(plain: Plain) -> Handle {
        Handle(match plain {
            Plain::Truth(truth) => Value::Truth(truth),
            Plain::Number(number) => number.into(),
            Plain::Cell(cell) => Value::Cell(cell),
            Plain::Colour(colour) => Value::Colour(colour),
            Plain::Side(side) => Value::Side(side),
            Plain::Text(text) => BUILTINS
                .option(&text)
                .map_or_else(|| Value::Text(text.into()), Value::Option),
        })
    }
}

impl From<Region> for Handle {
    fn from(region: Region) -> Handle {
        Handle(region.into())
    }
}

impl Handle {
    /// A list, or the limit that it breaks.
    pub fn list(items: Vec<Handle>) -> Result<Handle, String> {
        let list = List::new(items.into_iter().map(|item| item.0).collect());
        Ok(Handle(Value::List(
            list.map_err(|limit| limit.to_string())?,
        )))
    }

    /// The type as a message names it, such as `a game` or `a list`.
    pub fn kind(&self) -> &'static str {
        self.0.kind()
    }

    /// The value, if it is a plain one.
    pub fn plain(&self) -> Option<Plain> {
        Some(match &self.0 {
            Value::Truth(truth) => Plain::Truth(*truth),
            Value::Number(number) => Plain::Number(BigRational::clone(number)),
            Value::Cell(cell) => Plain::Cell(*cell),
            Value::Colour(colour) => Plain::Colour(*colour),
            Value::Side(side) => Plain::Side(*side),
            Value::Text(text) | Value::Unreadable(text) => Plain::Text(text.to_string()),
            Value::Option(word) => Plain::Text(word.to_string()),
            _ => return None,
        })
    }

    /// The items of a list, or of something that serves as one.
    pub fn items(&self) -> Option<Vec<Handle>> {
        Some(self.0.as_list()?.iter().map(Handle).collect())
    }

    /// The region, if it is one.
    pub fn region(&self) -> Option<&Region> {
        match &self.0 {
            Value::Region(position) => Some(&position.region),
            _ => None,
        }
    }

    /// The game, if it is one.
    pub fn game(&self) -> Option<&Game> {
        match &self.0 {
            Value::Game(game) | Value::Tree(game) => Some(game),
            _ => None,
        }
    }

    /// An exact copy of a region, a game or a list of outcomes, for [`Handle::from_bytes`] of this or a later release.
    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        let (mut bytes, variant) = match &self.0 {
            Value::Region(position) => match (position.game.clone(), position.mover) {
                (Some(game), _) => (
                    Replayed::showing(game, position.region.clone()).to_bytes(),
                    b'M',
                ),
                (_, None) => (position.region.to_bytes(), b'P'),
                (_, Some(Colour::Red)) => (position.region.to_bytes(), b'R'),
                (_, Some(Colour::Blue)) => (position.region.to_bytes(), b'B'),
            },
            Value::Game(game) => (game.to_bytes(), b'G'),
            Value::Tree(game) => (game.to_bytes(), b'T'),
            Value::Outcomes(outcomes) => (outcomes.to_bytes(), b'O'),
            _ => return None,
        };
        bytes.push(variant);
        Some(sealed(bytes))
    }

    /// The value that [`Handle::to_bytes`] stored. Nothing is searched again, so the source must be trusted.
    pub fn from_bytes(bytes: &[u8]) -> Result<Handle, Unreadable> {
        Handle::unpack(unsealed(bytes)?).ok_or(Unreadable::Damaged)
    }

    fn unpack((format, bytes): (u8, &[u8])) -> Option<Handle> {
        let (variant, bytes) = bytes.split_last()?;
        let region = || Region::from_bytes_in(format, bytes);
        let with_mover = |mover| region().map(|region| Position { region, mover });
        Some(Handle(match variant {
            b'R' => with_mover(Colour::Red)?.into(),
            b'B' => with_mover(Colour::Blue)?.into(),
            b'M' => Replayed::from_bytes(bytes)?.into(),
            b'P' => region()?.into(),
            b'G' => Value::Game(Game::from_bytes(bytes)?),
            b'T' => Value::Tree(Game::from_bytes(bytes)?),
            b'O' => Value::Outcomes(Outcomes::from_bytes(bytes)?.into()),
            _ => return None,
        }))
    }
}

pub fn bind(scope: &mut Scope, name: &str, Handle(value): Handle) -> Result<(), RunError> {
    let word = Word {
        text: name.into(),
        span: 0..name.len(),
    };
    names::check_bindable(scope, &word)
        .map_err(|fault| fault.within(&File::from(Source::new("<name>", name))))?;
    let answer = Answer::of(value, Grounds::Given);
    scope.bind(name, Binding::Known(answer));
    Ok(())
}

pub fn get(scope: &Scope, name: &str) -> Option<Result<(Handle, Vec<String>), Reason>> {
    let answer = scope.get(name)?.answer()?;
    Some(answer.value.clone().map(|value| {
        let shading = Shading::default();
        let value = shading.inherit(&answer.shaded, value);
        let doubt = match &value {
            Value::Game(game) => game.outcomes().doubt(),
            _ => None,
        };
        let notes = shading.note().into_iter().chain(doubt.map(doubt_note));
        let notes = notes.chain(caution(&value)).collect();
        (Handle(value), notes)
    }))
}
