//! What a view asks about, as the names of a script.

use hexcgt::lang::{Data, Event, Printed, Reason, Session, Source};
use hexcgt::{Colour, Kind, Region};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::failure::{Failure, Result};
use crate::host::Call;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Red,
    Blue,
}

impl From<Player> for Colour {
    fn from(player: Player) -> Self {
        [Colour::Red, Colour::Blue][player as usize]
    }
}

impl From<Colour> for Player {
    fn from(colour: Colour) -> Self {
        [Player::Red, Player::Blue][colour as usize]
    }
}

/// A script knows the boards as `P` and `Q`. The `distance` is that of a ladder.
#[derive(Deserialize, Tsify)]
pub struct Subject {
    pub board: String,
    #[tsify(optional)]
    pub other: Option<String>,
    #[tsify(optional)]
    pub mover: Option<Player>,
    #[tsify(optional)]
    pub distance: Option<u8>,
}

/// Red, unless only Blue has something to join.
pub fn owner(region: &Region) -> Option<Colour> {
    [Colour::Red, Colour::Blue]
        .into_iter()
        .find(|&owner| region.template_terminals(owner).len() >= 2)
}

pub fn source(text: &str) -> Source {
    Source::new("<page>", text)
}

impl Subject {
    pub fn region(&self) -> Result<Region> {
        Ok(self.board.parse()?)
    }

    pub fn mover(&self) -> Colour {
        self.mover.map_or(Colour::Red, Colour::from)
    }

    /// What a proof of the board is about.
    pub fn own_claim(&self) -> Result<String> {
        let (region, mover) = (self.region()?, self.mover());
        Ok(match region.kind() {
            Kind::Whole => format!("winner(P, {mover}) == {mover}"),
            _ => format!("connects(P, {})", owner(&region).unwrap_or(Colour::Red)),
        })
    }

    pub fn session(&self, call: &Call) -> Result<Session> {
        let mut session = call.session();
        session.bind("P", self.region()?.into())?;
        if let Some(other) = &self.other {
            session.bind("Q", other.parse::<Region>()?.into())?;
        }
        Ok(session)
    }
}

/// Why an expression has no answer.
pub enum Unanswered {
    Undecided(Reason),
    Refused(Failure),
}

impl<E: Into<Failure>> From<E> for Unanswered {
    fn from(error: E) -> Self {
        Self::Refused(error.into())
    }
}

pub fn evaluate(
    session: &mut Session,
    expression: &str,
) -> std::result::Result<Printed, Unanswered> {
    let mut answer = None;
    session.run(source(expression), &mut |event| match event {
        Event::Printed(printed) => answer = Some(Ok(printed)),
        Event::Undecided { reason, .. } => answer = Some(Err(Unanswered::Undecided(reason))),
        _ => {}
    })?;
    answer.unwrap_or_else(|| Err("this has no answer".into()))
}

/// The items of an answer that are no lists, however deep.
pub fn items(data: &Data) -> Vec<&Data> {
    match data {
        Data::List(list) => list.iter().flat_map(items).collect(),
        item => vec![item],
    }
}
