//! The dual of a game: the players swapped, and the order of the outcomes reversed.

use super::Game;
use super::common_poset::{CommonPoset, Numbers, assemble};
use super::outcomes::{Meaning, Outcomes};
use super::product::Tuples;
use crate::budget::{Meter, Stopped};
use crate::error::{Error, Result};
use crate::game::{Atom, Dag, Form, Outcome, OutcomeOrder, Poset, Tests};
use crate::tuning::Budget;

impl Game {
    /// The same tree with the players swapped, over the reversed order.
    ///
    /// `⊤` and `⊥` trade names, numbers are negated, and other outcomes keep their names.
    pub fn dual(&self) -> Game {
        let swapped = self.forms().iter().map(|form| match form {
            Form::Atom(_) => form.clone(),
            Form::Options([left, right]) => Form::Options([right.clone(), left.clone()]),
        });
        let places: Vec<usize> = (0..self.outcomes.atoms.len()).collect();
        let named = self.outcomes.dual().sorted(&places);
        assemble(Dag(swapped.collect()), named, self.is_canonical)
    }
}

impl Outcomes {
    /// The dual of each outcome, in its place.
    pub(crate) fn dual(&self) -> Outcomes {
        let meaning = match &self.meaning {
            Meaning::Declared(poset) => Meaning::Declared(poset.reversed()),
            Meaning::Region(..) => Meaning::Reversed(Box::new(self.clone())),
            Meaning::Reversed(original) => return Outcomes::clone(original),
            Meaning::Product(tuples) => {
                let factors = tuples.factors.iter().map(Outcomes::dual).collect();
                let places = tuples.places.clone();
                return Tuples { factors, places }.named();
            }
        };
        let atoms = self.atoms.iter().map(Atom::dual).collect();
        Outcomes { atoms, meaning }
    }
}

/// The poset of a region's outcomes, upside down.
pub(crate) struct Reversed(pub Box<CommonPoset>);

impl Reversed {
    pub fn common(lists: &[&Outcomes], budget: &Budget) -> Result<(CommonPoset, Numbers)> {
        if let Some(region) = lists.iter().find(|list| list.frame().is_some()) {
            let beside_region = |list: &&Outcomes| match &list.meaning {
                Meaning::Reversed(original) if has_only_ends_of(original, region) => {
                    Outcomes::declared(list.atoms.clone(), &Poset::default())
                }
                Meaning::Reversed(_) => Err(Error::DualOfValue),
                _ => Ok(Outcomes::clone(list)),
            };
            let lists: Vec<_> = lists.iter().map(beside_region).collect::<Result<_>>()?;
            return CommonPoset::common(&Vec::from_iter(&lists), budget);
        }
        let originals: Vec<Outcomes> = lists.iter().map(|list| list.dual()).collect();
        let (poset, numbers) = CommonPoset::common(&Vec::from_iter(&originals), budget)?;
        Ok((CommonPoset::Reversed(Reversed(Box::new(poset))), numbers))
    }
}

/// Whether `original` holds only "all joined" and "none joined", which are each other's duals
/// however the terminals of `region` are numbered.
fn has_only_ends_of(original: &Outcomes, region: &Outcomes) -> bool {
    let counts = [original, region].map(|list| list.terminals().map(<[_]>::len));
    matches!(counts, [Some(one), Some(other)] if one == other)
        && original.names().next().is_none()
        && original.doubt().is_none()
}

impl OutcomeOrder for Reversed {
    fn leq(&self, lower: Outcome, upper: Outcome, meter: &mut Meter) -> Result<bool, Stopped> {
        self.0.order().leq(upper, lower, meter)
    }

    fn tests(&self, outcome: Outcome) -> Tests {
        !self.0.order().tests(outcome)
    }
}
