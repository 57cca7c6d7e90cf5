//! The one poset in which several games are read when they meet.

use std::sync::Arc;

use hashbrown::HashMap;
use indexmap::IndexSet;

use super::dual::Reversed;
use super::outcomes::{Meaning, Outcomes, unknown_atom};
use super::product::ProductPoset;
use super::{Game, naming};
use crate::budget::{Meter, Stopped};
use crate::error::{Doubt, Error, Result};
use crate::game::{Atom, Dag, Outcome, OutcomeOrder, Poset, Tests, mix_tests};
use crate::grid::{ColdSort, Colour};
use crate::region::{Frame, Links, OutcomeTable};
use crate::tuning::Budget;

pub(crate) enum CommonPoset {
    Declared(DeclaredAtoms),
    Region(Box<OutcomeTable>),
    Reversed(Reversed),
    Product(ProductPoset),
}

/// For each list of outcomes, the numbers that they have in a common poset.
pub(crate) type Numbers = Vec<Vec<Outcome>>;

pub(crate) struct DeclaredAtoms {
    poset: Poset,
    /// Sorted, so that their numbers are in print order.
    atoms: IndexSet<Atom>,
}

impl OutcomeOrder for DeclaredAtoms {
    fn leq(&self, lower: Outcome, upper: Outcome, _: &mut Meter) -> Result<bool, Stopped> {
        Ok(self.poset.leq(&self.atoms[lower], &self.atoms[upper]))
    }

    fn tests(&self, outcome: Outcome) -> Tests {
        let places = (0..self.atoms.len()).step_by(1 + self.atoms.len() / Tests::BITS as usize);
        let spread = (places.map(|place| &self.atoms[place])).filter(|atom| **atom != Atom::Bottom);
        mix_tests(
            &spread
                .map(|atom| self.poset.leq(atom, &self.atoms[outcome]))
                .collect::<Vec<_>>(),
        )
    }
}

impl CommonPoset {
    pub fn of_games(games: &[&Game], budget: &Budget) -> Result<(CommonPoset, Numbers)> {
        // Whoever asks goes on to copy the games, and to sort the copy.
        budget.require_room(games.iter().map(|game| 2 * game.dag.bytes()).sum())?;
        Self::common(
            &games.iter().map(|game| game.outcomes()).collect::<Vec<_>>(),
            budget,
        )
    }

    pub fn common(lists: &[&Outcomes], budget: &Budget) -> Result<(CommonPoset, Numbers)> {
        let any = |is: fn(&Meaning) -> bool| lists.iter().any(|list| is(&list.meaning));
        if any(|meaning| matches!(meaning, Meaning::Product(_))) {
            ProductPoset::common(lists, budget)
        } else if any(|meaning| matches!(meaning, Meaning::Reversed(_))) {
            Reversed::common(lists, budget)
        } else if any(|meaning| matches!(meaning, Meaning::Region(..))) {
            Self::of_regions(lists, budget)
        } else {
            Self::of_names(lists)
        }
    }

    fn of_regions(lists: &[&Outcomes], budget: &Budget) -> Result<(CommonPoset, Numbers)> {
        let mut meter = budget.meter();
        let (frame, in_place) = common_frame(lists, &mut meter)?;
        let table = budget.outcome_table(frame);
        let placed = |frame: &Frame, links: &Links| {
            if in_place {
                frame.in_place(links)
            } else {
                links.clone()
            }
        };
        let mut numbers = Vec::new();
        for list in lists {
            let links: Vec<Links> = match &list.meaning {
                Meaning::Region(frame, links) => {
                    links.iter().map(|links| placed(frame, links)).collect()
                }
                _ => read_names(
                    &list.atoms,
                    table.frame(),
                    if in_place { &[] } else { lists },
                )?,
            };
            numbers.push(
                links
                    .iter()
                    .map(|links| table.number(links, &mut meter))
                    .collect::<Result<_, _>>()?,
            );
        }
        Ok((Self::Region(Box::new(table)), numbers))
    }

    /// Names are read in the oldest poset that has them all, so that a new one leaves old games as they were.
    fn of_names(lists: &[&Outcomes]) -> Result<(CommonPoset, Numbers)> {
        let mut atoms: IndexSet<Atom> = lists
            .iter()
            .flat_map(|list| list.atoms.iter().cloned())
            .collect();
        atoms.sort_unstable();
        let named = lists.iter().filter_map(|list| match &list.meaning {
            Meaning::Declared(poset) if list.names().next().is_some() => {
                Some((poset, list.names()))
            }
            _ => None,
        });
        let mut named: Vec<_> = named.collect();
        named.cold_sort_by_key(|(poset, _)| poset.generation());
        if !named.is_empty() && atoms.iter().any(|atom| matches!(atom, Atom::Number(_))) {
            return Err(Error::NumbersAndNames);
        }
        let stranger = |poset: &Poset| atoms.iter().find(|atom| !poset.holds(atom));
        let poset = match named
            .iter()
            .position(|(poset, _)| stranger(poset).is_none())
        {
            Some(chosen) => {
                let poset = named[chosen].0;
                // Where neither poset is the newer, the names must mean the same in both.
                for (other, _) in &named {
                    let is_opposed = other.is_reversed() != poset.is_reversed();
                    let shared = atoms.iter().filter(|atom| other.holds(atom));
                    if (is_opposed || other.is_rival_of(poset)) && !agree(poset, other, shared) {
                        return Err(match is_opposed {
                            true => Error::OppositeOrders,
                            false => Error::DifferentPosets,
                        });
                    }
                }
                for (older, names) in &named[..chosen] {
                    if !agree(poset, older, names.clone()) {
                        return Err(Error::DifferentPosets);
                    }
                }
                poset.clone()
            }
            None => match named
                .first()
                .and_then(|(poset, _)| Some((stranger(poset)?, poset)))
            {
                Some((atom, poset)) => return Err(unknown_atom(atom, poset.names())),
                None => Poset::default(),
            },
        };
        let number = |list: &&Outcomes| {
            list.atoms
                .iter()
                .filter_map(|atom| atoms.get_index_of(atom))
                .collect()
        };
        let numbers = lists.iter().map(number).collect();
        Ok((Self::Declared(DeclaredAtoms { poset, atoms }), numbers))
    }

    pub fn order(&self) -> &dyn OutcomeOrder {
        match self {
            Self::Declared(atoms) => atoms,
            Self::Region(table) => &**table,
            Self::Reversed(reversed) => reversed,
            Self::Product(product) => product,
        }
    }

    fn doubt(&self) -> Option<Doubt> {
        match self {
            Self::Declared(_) => None,
            Self::Region(table) => table.frame().doubt(),
            Self::Reversed(Reversed(original)) => original.doubt(),
            Self::Product(product) => product.factors.iter().find_map(CommonPoset::doubt),
        }
    }

    /// A no is undecided if the order is only partly known.
    pub fn verdict(&self, holds: bool) -> Result<bool> {
        unless_in_doubt(self.doubt(), holds)
    }

    /// The game whose atoms are numbers in this poset.
    pub fn game(&self, dag: &Dag, is_canonical: bool, budget: &Budget) -> Result<Game> {
        let named = self.named(dag.outcomes().collect(), budget)?;
        Ok(assemble(dag.clone(), named, is_canonical))
    }

    /// Names distinct `outcomes`, and gives their numbers in the order in which they then stand.
    pub fn named(
        &self,
        mut outcomes: Vec<Outcome>,
        budget: &Budget,
    ) -> Result<(Outcomes, Vec<Outcome>)> {
        match self {
            Self::Declared(DeclaredAtoms { poset, atoms }) => {
                outcomes.sort_unstable();
                let atoms = outcomes.iter().map(|&outcome| atoms[outcome].clone());
                Ok((Outcomes::declared(atoms.collect(), poset)?, outcomes))
            }
            Self::Region(table) => {
                let linked = |outcome| (outcome, Links::clone(&table.links(outcome)));
                Ok(naming::name(
                    table,
                    outcomes.into_iter().map(linked).collect(),
                    budget,
                )?)
            }
            Self::Reversed(Reversed(original)) => {
                let (outcomes, order) = original.named(outcomes, budget)?;
                Ok(outcomes.dual().sorted(&order))
            }
            Self::Product(product) => product.named(outcomes, budget),
        }
    }
}

/// Whether two posets put `atoms` in the same order.
fn agree<'a>(one: &Poset, other: &Poset, atoms: impl Iterator<Item = &'a Atom> + Clone) -> bool {
    let agrees =
        |lower| (atoms.clone()).all(|upper| one.leq(lower, upper) == other.leq(lower, upper));
    atoms.clone().all(agrees)
}

pub(crate) fn verdict(frame: &Frame, holds: bool) -> Result<bool> {
    unless_in_doubt(frame.doubt(), holds)
}

fn unless_in_doubt(doubt: Option<Doubt>, holds: bool) -> Result<bool> {
    match doubt {
        Some(doubt) if !holds => Err(doubt.into()),
        _ => Ok(holds),
    }
}

/// The game of `dag`, given its outcomes and the numbers that they have in it.
pub(crate) fn assemble(
    dag: Dag,
    (outcomes, order): (Outcomes, Vec<Outcome>),
    is_canonical: bool,
) -> Game {
    let place: HashMap<Outcome, usize> = order.into_iter().zip(0..).collect();
    Game {
        dag: Arc::new(dag.sorted(|outcome| place[&outcome]).into()),
        outcomes: Arc::new(outcomes),
        is_canonical,
    }
}

/// The links that a literal's atoms name in `frame`. Numbered names are those of the values that it meets.
pub(crate) fn read_names(atoms: &[Atom], frame: &Frame, met: &[&Outcomes]) -> Result<Vec<Links>> {
    let standard = naming::standard(frame);
    let mut known: indexmap::IndexMap<&Atom, &Links> =
        standard.iter().map(|(atom, links)| (atom, links)).collect();
    for list in met {
        if let Meaning::Region(_, links) = &list.meaning {
            for (atom, links) in list.atoms.iter().zip(links) {
                known.entry(atom).or_insert(links);
            }
        }
    }
    let read = |atom: &Atom| {
        let partition = || naming::read_partition(frame, &atom.to_string());
        known
            .get(atom)
            .map(|&links| links.clone())
            .or_else(partition)
            .ok_or_else(|| unknown_atom(atom, known.keys().filter_map(|atom| atom.name())))
    };
    atoms.iter().map(read).collect()
}

/// The frame of all regions' outcomes, and whether they must first be put in place on the border.
fn common_frame(lists: &[&Outcomes], meter: &mut Meter) -> Result<(Arc<Frame>, bool)> {
    let frames: Vec<&Arc<Frame>> = lists.iter().filter_map(|list| list.frame()).collect();
    let first = frames[0];
    let others = || frames.iter().filter(|frame| !Arc::ptr_eq(frame, first));
    if others().all(|frame| {
        !frame.is_walled() && !first.is_walled() && frame.shape().is_shift_of(first.shape())
    }) {
        return if !others().all(|frame| frame.has_outside_of(first)) {
            Err(Error::DifferentEdges)
        } else if others().all(|frame| frame.has_ports_of(first)) {
            Ok((Arc::clone(first), false))
        } else {
            Ok((Arc::new(Frame::open(first.shape())), true))
        };
    }
    let occurring = lists.iter().flat_map(|list| list.links());
    let occurring: Vec<Links> = occurring.cloned().collect();
    for frame in others() {
        if !terminals_match(first, frame, &occurring, meter)? {
            return Err(Error::DifferentShapes {
                values_compare: false,
            });
        }
    }
    let doubtful = frames.iter().find(|frame| frame.doubt().is_some());
    Ok((Arc::clone(doubtful.unwrap_or(&first)), false))
}

/// Whether two frames have equally many terminals, and agree on the order of the simplest partitions and of `more`.
pub(crate) fn terminals_match(
    one: &Frame,
    other: &Frame,
    more: &[Links],
    meter: &mut Meter,
) -> Result<bool, Stopped> {
    if one.terminals().is_none() || other.terminals().is_none() || one.ports() != other.ports() {
        return Ok(false);
    }
    let pairs = one.pairs().map(|pair| one.joining(&pair));
    let ends = [Colour::Red, Colour::Blue].map(|colour| one.best_for(colour));
    let partitions: IndexSet<Links> = pairs
        .take(Tests::BITS as usize)
        .chain(ends)
        .chain(more.iter().cloned())
        .collect();
    for lower in &partitions {
        for upper in &partitions {
            if one.leq(lower, upper, meter)? != other.leq(lower, upper, meter)? {
                return Ok(false);
            }
        }
    }
    Ok(true)
}
