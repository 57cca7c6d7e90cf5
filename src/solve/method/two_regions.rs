//! Comparing two regions: by the searches that need no value for as long as that is cheaper, and then by values.

use log::debug;

use super::value_of;
use crate::algebra::common_poset::verdict;
use crate::algebra::{Game, games_stand};
use crate::budget::Stopped;
use crate::error::{Error, Result};
use crate::game::Relation;
use crate::grid::{Colour, with_width};
use crate::region::{Frame, Graph, Region};
use crate::solve::Position;
use crate::solve::comparison::{compare_positions, in_one_frame};
use crate::tuning::{Budget, Technique, Threads};

/// Whether `lower relation upper`.
pub(crate) fn region_against_region(
    lower: &Region,
    relation: Relation,
    upper: &Region,
    budget: &Budget,
) -> Result<bool> {
    TwoRegions::new(lower, upper, budget)?.stand([0, 1], relation, budget)
}

/// Whether `one ≤ other`, and whether `other ≤ one`. A value that the first question needs serves the second too.
pub(crate) fn regions_both_ways(
    one: &Region,
    other: &Region,
    budget: &Budget,
) -> Result<[bool; 2]> {
    let mut regions = TwoRegions::new(one, other, budget)?;
    let mut leq = |order| regions.stand(order, Relation::Leq, budget);
    Ok([leq([0, 1])?, leq([1, 0])?])
}

struct TwoRegions {
    frame: Frame,
    regions: [Region; 2],
    /// The values that have been found, each with the work that it took.
    values: [Option<(Game, u64)>; 2],
}

/// The places of the lower region and of the upper.
type Order = [usize; 2];

impl TwoRegions {
    fn new(one: &Region, other: &Region, budget: &Budget) -> Result<Self> {
        let (frame, regions) = in_one_frame(one, other, budget)?;
        Ok(Self {
            frame,
            regions,
            values: [None, None],
        })
    }

    fn stand(&mut self, order: Order, relation: Relation, budget: &Budget) -> Result<bool> {
        if !budget.uses(Technique::ComparisonGame) {
            return self.by_values(order, relation, budget);
        }
        // A value that an earlier question left is worth a try, but says nothing of the cost of the other.
        if self.values.iter().any(Option::is_some)
            && self.frame.doubt().is_none()
            && let Some(holds) = self.by_one_value(order, relation, budget)?
        {
            return Ok(holds);
        }
        let usual = budget.tuning().work_before_values;
        let planned = match &self.values {
            [Some((_, one)), Some((_, other))] => Some(usual.min(one.min(other) / 8)),
            _ => self
                .cost_of_values()
                .map(|cost| (usual as f64 * cost) as u64),
        };
        let quick = Budget::ONE_SECOND / 4;
        let (search_first, search_again) = match planned {
            Some(planned) if planned <= quick.max(usual) => (planned, false),
            _ => (usual, true),
        };
        // Where the order is in doubt, a patch may know better than the values.
        let least = self.frame.doubt().map_or(0, |_| usual);
        if let Some(holds) = self.search(order, relation, Some(search_first.max(least)), budget)? {
            return Ok(holds);
        }
        if search_again {
            // However large, a region that splits into small parts has its value at once.
            if self.frame.terminals().is_some() {
                match self.by_values(order, relation, &budget.clone().with_work(quick)) {
                    Err(Error::Stopped(Stopped::Work | Stopped::Memory)) => {}
                    result => return result,
                }
            }
            if let Some(holds) = self.search(order, relation, planned, budget)? {
                return Ok(holds);
            }
        }
        match self.by_values(order, relation, budget) {
            // The searches can forget, so they need less memory.
            Err(Error::Stopped(Stopped::Memory)) if search_again => {
                (self.search(order, relation, None, budget)?).ok_or(Stopped::Memory.into())
            }
            result => result,
        }
    }

    /// About how much dearer the values are than those that take a sixth of a second. `None` if they are out of reach.
    fn cost_of_values(&self) -> Option<f64> {
        const FOR_EACH_CELL: f64 = 2.5;
        let cost = |region: &Region| {
            let cells = region.empty().len() as i32;
            let (usual_cells, most_cells) = match region.terminals().map(|all| all.len()) {
                Some(0..=2) => (cells, 50),
                Some(3) => (23, 30),
                Some(4) => (15, 21),
                Some(5) => (13, 18),
                Some(_) => (12, 16),
                None => (10, 13),
            };
            // Sizes vary by a few cells' worth, so a search is cut short only well below the usual one.
            let more = cells - usual_cells;
            let power = if more < 0 {
                (more + 2).clamp(-2, 0)
            } else {
                more
            };
            (cells <= most_cells).then(|| FOR_EACH_CELL.powi(power))
        };
        Some(cost(&self.regions[0])?.max(cost(&self.regions[1])?))
    }

    /// The verdict of the searches that need no value, or `None` if `work` is too little.
    fn search(
        &self,
        order: Order,
        relation: Relation,
        work: Option<u64>,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        debug!("two regions are compared without their values");
        let regions = order.map(|place| &self.regions[place]);
        let search = |budget: &Budget| compare_positions(&self.frame, regions, relation, budget);
        let holds = match work {
            None => Some(search(budget)?),
            Some(work) if work <= budget.tuning().work_before_values => {
                budget.attempt(work, search)?
            }
            Some(work) => budget.attempt_on(Threads::All, work, search)?,
        };
        holds.map(|holds| verdict(&self.frame, holds)).transpose()
    }

    fn by_values(&mut self, order: Order, relation: Relation, budget: &Budget) -> Result<bool> {
        if let Some(holds) = self.by_one_value(order, relation, budget)? {
            return verdict(&self.frame, holds);
        }
        debug!("two regions are compared by their values");
        let (lower, _) = self.value(order[0], budget)?;
        let (upper, _) = self.value(order[1], budget)?;
        games_stand(&lower, relation, &upper, budget)
    }

    /// Compares one region with the value of the other, which with few terminals is mostly far cheaper than its own.
    ///
    /// A region is equivalent to its value, and both regions have one frame, in which the value's outcomes are read.
    fn by_one_value(
        &mut self,
        order: Order,
        relation: Relation,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let terminals = self.frame.sole_terminals().map_or(0, <[_]>::len);
        if !budget.uses(Technique::Bounds) || !(3..=5).contains(&terminals) {
            return Ok(None);
        }
        let valued = match &self.values {
            [Some(_), Some(_)] => return Ok(None),
            [Some(_), None] => 0,
            [None, Some(_)] => 1,
            [None, None] => usize::from(self.live_cells(1) < self.live_cells(0)),
        };
        debug!("a region is compared with the value of the other");
        let (value, work) = self.value(valued, budget)?;
        let position = Position::in_frame(&self.regions[1 - valued], self.frame.clone(), budget);
        let mut outcomes = Vec::new();
        for links in value.outcomes().links() {
            outcomes.push(position.table.number(links, &mut budget.meter())?);
        }
        let ally = Colour::BOTH[usize::from(valued == order[1])];
        // Against a large value, or where only the parts made it cheap, the second value may come sooner.
        let allowed = work.saturating_mul(if terminals == 3 { 4 } else { 1 });
        Ok(budget.attempt_on(
            Threads::All,
            allowed.max(Budget::ONE_SECOND / 1000),
            |budget| position.surpasses(ally, &value.dag, &outcomes, relation, budget),
        )?)
    }

    fn live_cells(&self, place: usize) -> usize {
        let region = &self.regions[place];
        let network = self.frame.network(region, region.empty());
        with_width!(network.vertices(), W => {
            let mut graph = Graph::<W>::new(&network);
            graph.reduce();
            graph.cells.len()
        })
    }

    fn value(&mut self, place: usize, budget: &Budget) -> Result<(Game, u64)> {
        if let Some(known) = &self.values[place] {
            return Ok(known.clone());
        }
        let before = budget.work_done();
        let value = value_of(&self.regions[place], budget)?;
        let work = budget.work_done().saturating_sub(before);
        Ok(self.values[place].insert((value, work)).clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::layouts::Layout;
    use crate::samples::{BUDGET, Clue, decided, for_each_layout, for_each_seed};

    for_each_layout!(values_that_are_shared_agree_with_the_plain_method);
    fn values_that_are_shared_agree_with_the_plain_method(layout: Layout) {
        let plain = BUDGET.clone().with_plain(true);
        for_each_seed(20, |rng| {
            let sketches = layout.pair(rng, layout.small() - 1);
            let _clue = Clue(format!("{} {}", sketches[0], sketches[1]));
            let [one, other] = sketches.each_ref().map(|sketch| sketch.region());
            let [mut quick, mut slow] =
                [0; 2].map(|_| TwoRegions::new(&one, &other, &BUDGET).unwrap());
            for relation in [Relation::Leq, Relation::Tri] {
                for order in [[0, 1], [1, 0]] {
                    let expected = decided(slow.stand(order, relation, &plain));
                    let by_values = decided(quick.by_values(order, relation, &BUDGET));
                    assert_eq!(by_values, expected, "{order:?} {relation:?}");
                    let as_planned = decided(quick.stand(order, relation, &BUDGET));
                    assert!(
                        expected.is_none() || as_planned == expected,
                        "{order:?} {relation:?}"
                    );
                }
            }
        });
    }
}
