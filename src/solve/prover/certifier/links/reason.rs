//! Which rule gave a connection.
//!
//! H-search logs only what it adds, so the rule is worked out afterwards, for the few connections that a proof uses.

use smallvec::SmallVec;

use super::Links;
use crate::grid::{Bits, ColdSort};
use crate::solve::prover::connections::{Added, Connections};

/// The rule that gives a connection from earlier ones, which go by their places in the log.
pub(super) enum Reason {
    Touch,
    /// The place of the seed.
    Seed(usize),
    /// Two that meet at an anchor, or at the key.
    And([usize; 2], Option<usize>),
    /// One to the key, and from there a step or a bridge.
    Step(usize, usize),
    Bridge(usize, usize, [usize; 2]),
    Or(SmallVec<[usize; 8]>),
}

impl<const W: usize> Links<W> {
    /// The connections from `anchor` to `end` that lie `within` some cells, and were added `before` some place.
    pub(super) fn earlier(
        &self,
        anchor: usize,
        end: usize,
        before: usize,
        within: Bits<W>,
    ) -> impl Iterator<Item = usize> + Clone {
        let pair = match end.checked_sub(self.near.len()) {
            Some(other) if other < anchor => [other, self.connections.end_of(anchor)],
            _ => [anchor, end],
        };
        let places = self
            .pairs
            .get(&pair)
            .into_iter()
            .flatten()
            .map(|&place| place as usize);
        places.filter(move |&place| place < before && self.log[place].carrier.within(within))
    }

    /// A rule that gives the connection at `place`, and the cell whose captures that needs, if any.
    pub(super) fn reason(&self, place: usize) -> Option<(Reason, Option<usize>)> {
        let Added {
            anchor,
            end,
            carrier,
            is_full,
        } = self.log[place];
        let Connections {
            around,
            anchors,
            seeds,
            ..
        } = &self.connections;
        let earlier = |anchor, end| self.earlier(anchor, end, place, carrier);
        let fulls = |anchor, end| earlier(anchor, end).filter(|&place| self.log[place].is_full);
        // Cells may be shared if the stone on `cell` captures them, and the carrier has all that it captures.
        let sharing = |shared: Bits<W>, cell: usize| match around.get(cell) {
            _ if shared.is_empty() => Some(None),
            Some(own) if shared.within(own.captured) && own.captured.within(carrier) => {
                Some(Some(cell))
            }
            _ => None,
        };
        let shared = |one: usize, other: usize| self.log[one].carrier & self.log[other].carrier;
        if end < around.len() && anchors[anchor].near.has(end) {
            return Some((Reason::Touch, None));
        }
        for middle in (0..anchors.len())
            .filter(|&middle| middle != anchor && self.connections.end_of(middle) != end)
        {
            for first in earlier(anchor, self.connections.end_of(middle)) {
                for second in earlier(middle, end) {
                    let moves = [first, second]
                        .iter()
                        .filter(|&&part| !self.log[part].is_full)
                        .count();
                    if moves <= usize::from(!is_full)
                        && let Some(captor) = sharing(shared(first, second), end)
                    {
                        return Some((Reason::And([first, second], None), captor));
                    }
                }
            }
        }
        if is_full {
            let mut semis: SmallVec<[usize; 8]> = earlier(anchor, end).collect();
            let core = |semis: &[usize], but: usize| {
                let others = semis.iter().filter(|&&semi| semi != but);
                others.fold(Bits::FULL, |core, &semi| core & self.log[semi].carrier)
            };
            if let Some(captor) = sharing(core(&semis, place), end) {
                let allowed = captor.map_or(Bits::EMPTY, |cell| around[cell].captured);
                semis.cold_sort_by_key(|&semi| self.log[semi].carrier.len());
                for index in (0..semis.len()).rev() {
                    if core(&semis, semis[index]).within(allowed) {
                        semis.remove(index);
                    }
                }
                return Some((Reason::Or(semis), captor));
            }
        }
        for key in carrier.filter(|_| !is_full) {
            for first in fulls(anchor, key) {
                let Some(target) = around.get(end) else {
                    for second in fulls(end - around.len(), key) {
                        if let Some(captor) = sharing(shared(first, second), key) {
                            return Some((Reason::And([first, second], Some(key)), captor));
                        }
                    }
                    continue;
                };
                let common = around[key].near & target.near & carrier;
                let mut free = common - self.log[first].carrier;
                if self.near[key].has(end) {
                    return Some((Reason::Step(first, key), None));
                } else if let (Some(one), Some(other)) = (free.next(), free.next()) {
                    return Some((Reason::Bridge(first, key, [one, other]), None));
                } else if let Some(captor @ Some(_)) = sharing(common & around[key].captured, key) {
                    return Some((Reason::Step(first, key), captor));
                }
            }
        }
        let seed = seeds.iter().position(|seed| {
            (seed.anchor, seed.end) == (anchor, end)
                && seed.is_full >= is_full
                && seed.carrier.within(carrier)
        });
        Some((Reason::Seed(seed?), None))
    }
}
