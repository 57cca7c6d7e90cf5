//! A list of outcomes, with their names and what the names mean.

use std::sync::Arc;

use hashbrown::HashSet;

use super::common_poset::{CommonPoset, assemble};
use super::covers::{Passed, covers};
use super::product::Tuples;
use super::{Game, naming};
use crate::budget::Meter;
use crate::error::{Doubt, Error, Result};
use crate::game::{Atom, Dag, Form, Outcome, Poset};
use crate::grid::{ColdSort, Colour, Place, Shape};
use crate::region::{Frame, Links, Terminal};
use crate::tuning::Budget;
use crate::tuning::Technique;

/// The outcomes of a game or region, in the order in which they print.
#[derive(Clone, Debug)]
pub struct Outcomes {
    pub(crate) atoms: Vec<Atom>,
    pub(crate) meaning: Meaning,
}

#[derive(Clone, Debug)]
pub(crate) enum Meaning {
    Declared(Poset),
    Region(Arc<Frame>, Vec<Links>),
    /// The duals of a region's outcomes, place by place.
    Reversed(Box<Outcomes>),
    Product(Tuples),
}

impl Outcomes {
    pub(crate) fn declared(atoms: Vec<Atom>, poset: &Poset) -> Result<Self> {
        match atoms.iter().find(|atom| !poset.holds(atom)) {
            Some(stranger) => Err(unknown_atom(stranger, poset.names())),
            None => Ok(Self {
                atoms,
                meaning: Meaning::Declared(poset.clone()),
            }),
        }
    }

    /// The game that has ended in the first outcome.
    pub(crate) fn into_atom(self) -> Game {
        Game {
            dag: Arc::new(Dag(vec![Form::Atom(0)]).into()),
            outcomes: Arc::new(self),
            is_canonical: true,
        }
    }

    /// The names. A region's outcomes with no standard name are `t_12_34` if it has terminals, and else `o_1`, `o_2`.
    pub fn atoms(&self) -> &[Atom] {
        &self.atoms
    }

    /// Each outcome as a game.
    pub fn games(&self) -> Vec<Game> {
        let game = |place| self.only(&[place]).into_atom();
        (0..self.atoms.len()).map(game).collect()
    }

    fn only(&self, places: &[usize]) -> Self {
        let meaning = match &self.meaning {
            Meaning::Declared(_) => self.meaning.clone(),
            Meaning::Region(frame, links) => Meaning::Region(
                Arc::clone(frame),
                places.iter().map(|&place| links[place].clone()).collect(),
            ),
            Meaning::Reversed(original) => Meaning::Reversed(Box::new(original.only(places))),
            Meaning::Product(tuples) => Meaning::Product(Tuples {
                factors: Arc::clone(&tuples.factors),
                places: places
                    .iter()
                    .map(|&place| tuples.places[place].clone())
                    .collect(),
            }),
        };
        let atoms = places
            .iter()
            .map(|&place| self.atoms[place].clone())
            .collect();
        Self { atoms, meaning }
    }

    /// These outcomes in the order in which atoms print, with their `numbers` moved along.
    pub(crate) fn sorted(&self, numbers: &[Outcome]) -> (Outcomes, Vec<Outcome>) {
        let mut places: Vec<usize> = (0..self.atoms.len()).collect();
        places.cold_sort_by_key(|&place| &self.atoms[place]);
        let numbers = places.iter().map(|&place| numbers[place]).collect();
        (self.only(&places), numbers)
    }

    /// An outcome as a message names it. That of a sum is the list of its parts.
    pub(crate) fn spelt(&self, place: usize) -> String {
        match &self.meaning {
            Meaning::Product(tuples) => {
                let parts = tuples.parts(place).map(|(factor, at)| factor.spelt(at));
                format!("({})", Vec::from_iter(parts).join(", "))
            }
            _ => self.atoms[place].to_string(),
        }
    }

    /// The canonical game of `dag`, in which these outcomes have `numbers`. They keep their names.
    pub(crate) fn value(&self, dag: &Dag, numbers: &[Outcome]) -> Game {
        let mut unplaced: HashSet<Outcome> = dag.outcomes().collect();
        let occurring = numbers
            .iter()
            .enumerate()
            .filter(|(_, number)| unplaced.remove(*number));
        let (places, order): (Vec<usize>, Vec<Outcome>) = occurring.unzip();
        assemble(dag.clone(), (self.only(&places), order), true)
    }

    /// Each name with its meaning, if these outcomes come from a region.
    pub fn legend(&self) -> Vec<(String, String)> {
        let names = self.atoms.iter().map(Atom::to_string);
        names.zip(self.meanings().unwrap_or_default()).collect()
    }

    fn meanings(&self) -> Option<Vec<String>> {
        match &self.meaning {
            Meaning::Declared(_) => None,
            Meaning::Region(frame, links) => Some(naming::meanings(frame, links)),
            Meaning::Reversed(original) => {
                let dual = |meaning| format!("the dual of ({meaning})");
                Some(original.meanings()?.into_iter().map(dual).collect())
            }
            Meaning::Product(tuples) => {
                let meanings: Vec<_> = tuples.factors.iter().map(Self::meanings).collect();
                let meaning = |outcome| {
                    let parts = tuples.parts(outcome).zip(&meanings);
                    let parts = parts.map(|((factor, place), meanings)| match meanings {
                        Some(meanings) => meanings[place].clone(),
                        None => factor.spelt(place),
                    });
                    Vec::from_iter(parts).join(" + ")
                };
                let has_region = meanings.iter().any(Option::is_some);
                has_region.then(|| (0..self.atoms.len()).map(meaning).collect())
            }
        }
    }

    /// The shape of an open region, and the sets of cells and edges round it that each outcome joins.
    pub(crate) fn joins(&self) -> Option<(&Shape, Vec<Vec<Vec<Place>>>)> {
        let Meaning::Region(frame, outcomes) = &self.meaning else {
            return None;
        };
        let least = frame.best_for(Colour::Blue);
        let places = |block: Vec<usize>| {
            block
                .into_iter()
                .filter_map(|port| frame.place(port))
                .collect()
        };
        let joins = |links: &Links| {
            links
                .blocks_beyond(&least)
                .into_iter()
                .map(places)
                .collect()
        };
        (frame.terminals().is_none())
            .then(|| (&**frame.shape(), outcomes.iter().map(joins).collect()))
    }

    /// The terminals whose partitions these outcomes are, in the order of their numbers.
    pub fn terminals(&self) -> Option<&[Terminal]> {
        self.frame()?.terminals()
    }

    /// Why some of these outcomes might be equivalent or in order after all.
    pub fn doubt(&self) -> Option<Doubt> {
        match &self.meaning {
            Meaning::Declared(_) => None,
            Meaning::Region(frame, _) => frame.doubt(),
            Meaning::Reversed(original) => original.doubt(),
            Meaning::Product(tuples) => tuples.factors.iter().find_map(Self::doubt),
        }
    }

    /// Whether these are mere names, which can be read in whatever they meet.
    pub(crate) fn is_declared(&self) -> bool {
        matches!(self.meaning, Meaning::Declared(_))
    }

    pub(crate) fn frame(&self) -> Option<&Arc<Frame>> {
        match &self.meaning {
            Meaning::Region(frame, _) => Some(frame),
            _ => None,
        }
    }

    /// What each of a region's outcomes joins.
    pub(crate) fn links(&self) -> &[Links] {
        match &self.meaning {
            Meaning::Region(_, links) => links,
            _ => &[],
        }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Atom> + Clone {
        self.atoms
            .iter()
            .filter(|atom| matches!(atom, Atom::Name(_)))
    }

    /// Whether the default poset lacks one of these names, or orders them otherwise.
    pub fn needs_declaration(&self, budget: &Budget) -> Result<bool> {
        let default = Poset::default();
        if !self.atoms.iter().all(|atom| default.holds(atom)) {
            return Ok(true);
        }
        let names = || (0..self.atoms.len()).filter(|&place| self.atoms[place].name().is_some());
        let mut meter = budget.meter();
        for one in names() {
            for other in names().filter(|&other| other != one) {
                if self.might_rise(one, other, &mut meter)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// False only if the outcome at `lower` is known not to be at most that at `upper`.
    fn might_rise(&self, lower: usize, upper: usize, meter: &mut Meter) -> Result<bool> {
        Ok(match &self.meaning {
            Meaning::Declared(poset) => poset.leq(&self.atoms[lower], &self.atoms[upper]),
            Meaning::Region(frame, links) => frame.leq(&links[lower], &links[upper], meter)?,
            Meaning::Reversed(original) => original.might_rise(upper, lower, meter)?,
            Meaning::Product(_) => true,
        })
    }

    /// The steps of the order: the pairs of places `(lower, upper)` with no outcome of the list between them.
    pub fn covers(&self, budget: &Budget) -> Result<Vec<(usize, usize)>> {
        let uses_tests = budget.uses(Technique::Signatures);
        if let Meaning::Region(frame, links) = &self.meaning
            && uses_tests
            && frame.is_by_links()
        {
            let passed = links_as_tests(frame, links, &mut budget.meter())?;
            return covers(&passed, budget, &mut |lower, upper, _| {
                Ok(links[lower] != links[upper] && links[lower].within(&links[upper]))
            });
        }
        let (poset, numbers) = CommonPoset::common(&[self], budget)?;
        let (order, numbers) = (poset.order(), &numbers[0]);
        let tests = |&number| {
            let tests = if uses_tests { order.tests(number) } else { 0 };
            vec![(tests >> 64) as u64, tests as u64]
        };
        let passed = Passed {
            tests: numbers.iter().map(tests).collect(),
            is_exact: false,
        };
        covers(&passed, budget, &mut |lower, upper, meter| {
            let (lower, upper) = (numbers[lower], numbers[upper]);
            Ok(lower != upper && order.leq(lower, upper, meter)?)
        })
    }
}

/// Where the order is the inclusion of links, a test for each link that only some `outcomes` have is the whole order.
fn links_as_tests(frame: &Frame, outcomes: &[Links], meter: &mut Meter) -> Result<Passed> {
    let (mut tests, mut count) = (vec![vec![0_u64]; outcomes.len()], 0);
    for [one, other] in frame.pairs() {
        meter.spend(1 + outcomes.len() / 16)?;
        let has = |links: &Links| links.has(one, other);
        if outcomes.iter().all(has) || !outcomes.iter().any(has) {
            continue;
        }
        for (words, links) in tests.iter_mut().zip(outcomes) {
            words.resize(count / 64 + 1, 0);
            words[count / 64] |= u64::from(has(links)) << (63 - count % 64);
        }
        count += 1;
    }
    Ok(Passed {
        tests,
        is_exact: true,
    })
}

pub(crate) fn unknown_atom<'a>(atom: &Atom, names: impl Iterator<Item = &'a str>) -> Error {
    const MOST_LISTED: usize = 12;
    let mut known: Vec<&str> = names.take(MOST_LISTED + 1).collect();
    if let Some(last) = known.get_mut(MOST_LISTED) {
        *last = "…";
    }
    let known = ["⊤"]
        .into_iter()
        .chain(known)
        .chain(["⊥"])
        .map(String::from)
        .collect();
    Error::UnknownAtom {
        name: atom.to_string(),
        known,
    }
}
