//! The connections of one position, from which its proof is put together.

mod reason;
mod rows;

use hashbrown::HashMap;
use smallvec::SmallVec;

use self::rows::{Row, twins};
use super::ledger::{Id, Ledger, Win};
use super::{Certifier, Found, Job, filled, found, stones_of};
use crate::budget::lock;
use crate::grid::{Bits, ColdSort, Colour};
use crate::solve::prover::connections::{Added, Connections, Replay};
use crate::solve::prover::lemmas::{Layout, Lemmas};
use crate::solve::prover::plans::{Plan, Plans};

pub(super) struct Links<const W: usize> {
    owner: Colour,
    stones: Bits<W>,
    empty: Bits<W>,
    /// The owner's graph.
    near: Vec<Bits<W>>,
    /// The cells round each anchor that is no terminal, before the others were taken away.
    groups: Vec<Bits<W>>,
    connections: Connections<W>,
    log: Vec<Added<W>>,
    /// The places in the log of each anchor and end, the last first.
    pairs: HashMap<[usize; 2], SmallVec<[u32; 6]>>,
    plans: Vec<Plan<W>>,
    rows: HashMap<usize, Option<Row<W>>>,
}

impl<const W: usize> Links<W> {
    /// The winner's connections within the job's cells. `None` if the winner has no graph.
    pub fn new(certifier: &mut Certifier<W>, job: Job<W>) -> Found<Self> {
        let (owner, side) = (job.winner, job.winner as usize);
        if side >= job.state.views.len() {
            return Ok(None);
        }
        let mut state = filled(job.state, owner, [job.given, Bits::EMPTY]);
        let (mut groups, empty) = (state.views[side].groups.clone(), state.cells());
        let near = state.views[side].graph.near.clone();
        // With fewer cells more would be captured, and carriers would grow by them.
        let captures = |cell| {
            let captured = state.views[side].graph.captured_by(cell) & job.within;
            captured
                .filter(|&one| twins(&near, cell, captured, one).len() > 1)
                .collect()
        };
        let captures = job.within.map(captures).collect();
        state.fill(!owner, empty - job.within);
        // A group stays an anchor however few of its cells are left, as it was for the search.
        groups.retain(|group| group.meets(job.within));
        state.views[side].groups = groups.iter().map(|&group| group & job.within).collect();

        let learned = lock(&certifier.prover.learned)
            .clone()
            .filter(|_| job.scope.horizon > 0);
        let lemmas =
            learned.map(|learned| Lemmas::up_to(learned, job.scope.horizon, certifier.budget));
        let mut connections = certifier.spare_connections.pop().unwrap_or_default();
        connections.replay = Some(Replay {
            captures,
            log: Vec::new(),
        });
        connections.seeds.clear();
        connections.build(
            &state,
            owner,
            None,
            lemmas.as_ref(),
            certifier.budget,
            &mut certifier.meter,
        )?;
        let (log, mut pairs) = (
            connections.replay.take().unwrap_or_default().log,
            HashMap::<_, SmallVec<_>>::new(),
        );
        for (place, added) in log.iter().enumerate().rev() {
            pairs
                .entry([added.anchor, added.end])
                .or_default()
                .push(place as u32);
        }
        let mut plans = Plans::list(&certifier.rules.ways[side], &connections);
        plans.cold_sort_by_key(|plan| plan.carrier.len());
        Ok(Some(Self {
            owner,
            stones: stones_of(&state, owner),
            empty,
            near,
            groups,
            connections,
            log,
            pairs,
            plans,
            rows: HashMap::new(),
        }))
    }

    pub fn put_back(self, certifier: &mut Certifier<W>) {
        certifier.spare_connections.push(self.connections);
    }

    /// The place and the cells of each plan that wins by the first move, the smallest first.
    pub fn threats(&self) -> impl Iterator<Item = (usize, Bits<W>)> {
        let threats = self
            .plans
            .iter()
            .enumerate()
            .filter(|(_, plan)| plan.has_moved);
        threats.map(|(place, plan)| (place, plan.carrier))
    }

    pub fn any_plan(&mut self, certifier: &mut Certifier<W>) -> Found<Win> {
        self.first_plan(certifier, true)
    }

    pub fn full_plan(&mut self, certifier: &mut Certifier<W>) -> Found<Win> {
        self.first_plan(certifier, false)
    }

    fn first_plan(&mut self, certifier: &mut Certifier<W>, may_move: bool) -> Found<Win> {
        for place in 0..self.plans.len() {
            if (may_move || !self.plans[place].has_moved)
                && let Some(win) = self.plan(certifier, place)?
            {
                return Ok(Some(win));
            }
        }
        Ok(None)
    }

    pub fn plan(&mut self, certifier: &mut Certifier<W>, place: usize) -> Found<Win> {
        let mut row = Row::default();
        // Terminals that are joined already share an anchor.
        for anchor in 0..self.connections.terminals {
            row.stones |= found!(self.end(certifier, self.connections.end_of(anchor))).1;
        }
        for link in self.plans[place].links.clone() {
            let mut alike = self.earlier(link.anchor, link.end, self.log.len(), link.carrier);
            let place = found!(alike.find(|&place| self.log[place].is_full >= link.is_full));
            drop(alike);
            row = row.then(found!(self.row(certifier, place)?));
        }
        let lemma = certifier
            .ledger
            .and(self.owner, None, &row.premises, row.stones);
        Ok(lemma.map(|lemma| Win {
            lemma,
            key: row.key,
        }))
    }

    /// A full connection between two anchors that `is_wanted`.
    pub fn between_anchors(
        &mut self,
        certifier: &mut Certifier<W>,
        is_wanted: &dyn Fn(&Ledger<W>, [usize; 2]) -> bool,
    ) -> Found<Id> {
        for place in (0..self.log.len()).rev() {
            if self.log[place].is_full
                && self.log[place].end >= self.near.len()
                && let Some((ends, _)) = self.ends(certifier, place)
                && is_wanted(&certifier.ledger, ends)
                && let Some(win) = self.written(certifier, place)?
            {
                return Ok(Some(win.lemma));
            }
        }
        Ok(None)
    }

    fn layout<'c>(&self, certifier: &'c Certifier<W>) -> &'c Layout<W> {
        &certifier.ledger.layouts[self.owner as usize]
    }

    /// The stones of the groups that have one of `members`.
    fn groups_of(&self, layout: &Layout<W>, members: Bits<W>) -> Bits<W> {
        let own = self.stones | layout.fixed;
        crate::region::spread(&layout.near, members & own, own).0 - layout.fixed
    }

    /// The stones of the groups next to `cells`, which make the steps from there.
    fn groups_beside(&self, layout: &Layout<W>, cells: Bits<W>) -> Bits<W> {
        self.groups_of(
            layout,
            cells.fold(Bits::EMPTY, |all, cell| all | layout.near[cell]),
        )
    }

    /// The vertex that stands for an end, and the stones that it is.
    fn end(&self, certifier: &Certifier<W>, end: usize) -> Option<(usize, Bits<W>)> {
        let Some(anchor) = end.checked_sub(self.near.len()) else {
            return Some((end, Bits::one(end)));
        };
        let layout = self.layout(certifier);
        let own = self.stones | layout.fixed;
        let vertex = match anchor.checked_sub(self.connections.terminals) {
            None => {
                (self.connections.anchor_of_port.iter()).position(|&port| port == Some(anchor))?
            }
            Some(place) => {
                let near = self.groups[place];
                let mut groups =
                    (layout.near[near.first()?] & own).map(|stone| layout.group(stone, own));
                groups
                    .find(|&(_, around)| around & self.empty == near)?
                    .0
                    .first()?
            }
        };
        Some((vertex, self.groups_of(layout, Bits::one(vertex))))
    }

    fn ends(&self, certifier: &Certifier<W>, place: usize) -> Option<([usize; 2], Bits<W>)> {
        let Added { anchor, end, .. } = self.log[place];
        let (from, to) = (
            self.end(certifier, self.connections.end_of(anchor))?,
            self.end(certifier, end)?,
        );
        Some(([from.0, to.0], from.1 | to.1))
    }
}
