//! Refuting many comparisons at once: one yes-or-no game on the region is tried on all that are open.
//!
//! If `lower ≤ upper`, Red wins with `upper` in every game that Red wins with `lower`, whoever moves first. That includes
//! contexts with empty cells, since sums respect the order.

use std::sync::Mutex;

use hashbrown::HashMap;

use super::standings::{Standings, Stones};
use crate::budget::{Stopped, lock};
use crate::grid::Colour;
use crate::region::{Frame, Goal, Region, Task};
use crate::solve::Prover;
use crate::solve::comparison::trials::{ArcWalk, goals};
use crate::solve::prover::Proof;
use crate::tuning::{Budget, Technique};

/// One thread's way through the games.
pub(super) struct Sweep<'a> {
    region: &'a Region,
    frame: &'a Frame,
    standings: &'a Mutex<Standings>,
    prover: &'a Prover,
    goals: Vec<Goal>,
    walk: ArcWalk,
}

impl<'a> Sweep<'a> {
    pub fn new(
        (region, frame): (&'a Region, &'a Frame),
        (standings, prover): (&'a Mutex<Standings>, &'a Prover),
        thread: usize,
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let mut goals = match frame.is_by_partitions(&mut budget.meter())? {
            // Each goal is played after every move, so only the first pay, which mostly have up to two pairs.
            true => Vec::from_iter(
                (goals(frame, 0, budget)?.take(frame.pairs().count().pow(2) + 2))
                    .map(|trial| trial.goal),
            ),
            false => Vec::new(),
        };
        if thread % 2 == 1 {
            goals.reverse();
        }
        Ok(Self {
            region,
            frame,
            standings,
            prover,
            goals,
            walk: ArcWalk::new(frame, thread),
        })
    }

    /// Tries each goal, or goes on through contexts until the budget stops it.
    pub fn run(&mut self, budget: &Budget) -> Result<(), Stopped> {
        let _timer = budget.timer(Technique::Refutations);
        let is_unfinished = || !lock(self.standings).open().is_empty();
        for goal in &self.goals {
            let task = Task::new(self.region, goal);
            // With two terminals the one game is the whole order.
            let is_complete = self.frame.ports() == 2;
            self.try_game(&task, is_complete, budget)?;
            while is_complete && is_unfinished() {
                self.try_game(&task, is_complete, budget)?;
            }
        }
        while !self.walk.rim.is_empty() && is_unfinished() {
            let (arcs, sheltered_are_red) = self.walk.next_context();
            let live = self.walk.live_ports();
            budget.spend(200 + 20 * self.region.shape().cells().len())?;
            if let Some(task) =
                (self.frame).task_in_context(self.region, &arcs, sheltered_are_red, &live)
            {
                let red_lost = self.try_game(&task, false, budget)?;
                self.walk.follow(red_lost);
            }
        }
        Ok(())
    }

    /// Tells whether Red loses the region itself, unless that depends on who moves first.
    fn try_game(
        &self,
        task: &Task,
        is_complete: bool,
        budget: &Budget,
    ) -> Result<Option<bool>, Stopped> {
        budget.count(Technique::Refutations, 1);
        let mut game = Winners {
            task,
            prover: self.prover,
            budget,
            known: HashMap::new(),
            proofs: Vec::new(),
        };
        let [first, second] =
            [Colour::Red, Colour::Blue].map(|mover| game.red_wins(&Stones::new(), mover));
        let (first, second) = (first?, second?);
        let open = lock(self.standings).open();
        for charge in open {
            budget.spend(4)?;
            let Some([lower, upper]) = lock(self.standings).sides(charge) else {
                continue;
            };
            let is_refuted = game.tells_apart(&lower, &upper)?;
            if is_refuted || is_complete {
                lock(self.standings).record(charge, !is_refuted);
            }
        }
        Ok((first == second).then_some(!first))
    }
}

/// Who wins one game after various stones.
struct Winners<'a> {
    task: &'a Task,
    prover: &'a Prover,
    budget: &'a Budget,
    known: HashMap<(Stones, Colour), bool>,
    proofs: Vec<(Stones, Colour, Proof)>,
}

impl Winners<'_> {
    fn tells_apart(&mut self, lower: &Stones, upper: &Stones) -> Result<bool, Stopped> {
        for mover in Colour::BOTH {
            // The side with fewer stones is shared with more comparisons.
            let differ = match lower.len() <= upper.len() {
                true => self.red_wins(lower, mover)? && !self.red_wins(upper, mover)?,
                false => !self.red_wins(upper, mover)? && self.red_wins(lower, mover)?,
            };
            if differ {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn red_wins(&mut self, stones: &Stones, mover: Colour) -> Result<bool, Stopped> {
        let key = (stones.clone(), mover);
        if let Some(&known) = self.known.get(&key) {
            return Ok(known);
        }
        // A proof holds wherever its winner has the same stones and the carrier, and moves no later.
        let applies = |(given, first, proof): &&(Stones, Colour, Proof)| {
            (*first == mover || mover == proof.winner)
                && (given.iter()).all(|stone| stone.0 != proof.winner || stones.contains(stone))
                && (stones.iter())
                    .all(|stone| stone.0 == proof.winner || !proof.carrier.contains(&stone.1))
        };
        self.budget.spend(1 + self.proofs.len() / 8)?;
        let winner = match self.proofs.iter().find(applies) {
            Some((.., proof)) => proof.winner,
            None => {
                self.budget.spend(100 + 5 * self.task.red.vertices())?;
                let proof = self.prover.solve(self.task, stones, mover, self.budget)?;
                let winner = proof.winner;
                self.proofs.push((stones.clone(), mover, proof));
                winner
            }
        };
        Ok(*self.known.entry(key).or_insert(winner == Colour::Red))
    }
}
