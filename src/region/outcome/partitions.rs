//! The partitions of a frame's terminals, and how far their inclusion is its order.

use indexmap::IndexSet;

use crate::budget::{Meter, Stopped};
use crate::grid::ColdSort;
use crate::region::{Frame, Links};

/// Checking the order of all partitions of more terminals would take too long.
const MOST_TERMINALS_CHECKED: usize = 6;

impl Frame {
    /// The terminals in the order of a walk round the rim, if each is known to have its place there.
    pub fn cycle(&self) -> Option<Vec<usize>> {
        let terminals = self.terminals()?;
        let mut cycle: Vec<usize> = (0..terminals.len()).collect();
        if terminals.len() > 3 && !self.is_bare() {
            let (rim, board) = (self.shape().rim(), self.shape().board());
            let steps = terminals
                .iter()
                .map(|terminal| terminal.step_on(&rim, board));
            let steps: Vec<usize> = steps.collect::<Option<_>>()?;
            cycle.cold_sort_by_key(|&terminal| steps[terminal]);
            return (!self.is_walled()).then_some(cycle);
        }
        Some(cycle)
    }

    /// Every partition of the terminals. There must be few.
    pub fn partitions(&self) -> IndexSet<Links> {
        let mut partitions = IndexSet::from([self.joining(&[])]);
        for pair in self.pairs() {
            for mut partition in partitions.clone() {
                partition.conduct(&pair);
                partitions.insert(partition);
            }
        }
        partitions
    }

    /// The pairs of partitions that are in order although the first has a link that the second lacks.
    ///
    /// `None` if there are too many to check.
    pub fn assumed_order(&self, meter: &mut Meter) -> Result<Option<Vec<[Links; 2]>>, Stopped> {
        if self.is_walled() || self.ports() > MOST_TERMINALS_CHECKED {
            return Ok(self.is_walled().then(Vec::new));
        }
        let (partitions, mut pairs) = (self.partitions(), Vec::new());
        for lower in &partitions {
            for upper in partitions.iter().filter(|upper| !lower.within(upper)) {
                if self.leq(lower, upper, meter)? {
                    pairs.push([lower.clone(), upper.clone()]);
                }
            }
        }
        Ok(Some(pairs))
    }

    /// Whether every outcome above one that joins the terminals `pair` joins them too. There must be few terminals.
    ///
    /// More links never hurt, so it is enough to set the least partition that joins them against the greatest ones that
    /// do not, which have two blocks.
    pub fn keeps_joined(&self, pair: [usize; 2], meter: &mut Meter) -> Result<bool, Stopped> {
        if self.is_walled() {
            return Ok(true);
        }
        let (joined, terminals) = (self.joining(&pair), 0..self.ports());
        for set in (0..1_u32 << self.ports()).filter(|set| pair.map(|end| set >> end & 1) == [0, 1])
        {
            let (inside, outside): (Vec<_>, Vec<_>) =
                (terminals.clone()).partition(|terminal| set >> terminal & 1 == 1);
            let mut apart = self.joining(&inside);
            apart.join(&outside);
            if self.leq(&joined, &apart, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the outcomes are known to be just the partitions of the terminals, so that any goal is a test.
    pub fn is_by_partitions(&self, meter: &mut Meter) -> Result<bool, Stopped> {
        /// Beyond this the check costs more than the prover saves.
        const MOST_TERMINALS: usize = 4;
        Ok(self.sole_terminals().is_some()
            && (self.is_walled() || self.ports() <= MOST_TERMINALS)
            && self
                .assumed_order(meter)?
                .is_some_and(|pairs| pairs.is_empty()))
    }
}
