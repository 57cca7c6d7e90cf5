//! What the neighbours of a cell show: that it is dead, that a stone would kill it, or that it is captured.
//!
//! A cell whose neighbours are a clique is **dead**: a red path through it can step from one neighbour to the other,
//! so its colour changes no link. A stone **kills** a cell if it leaves it dead. A player has **captured** a pair if
//! that player's stone on either cell kills the other: the answer to a move on one is the other, after which the
//! pair is as good as that player's. These are the graph forms of the rules of Björnsson, Hayward, Johanson and van
//! Rijswijck (2007). They need only that no port is a cell, and hold for every goal that is monotone in the links.

use super::Graph;
#[cfg(test)]
use super::faults::Fault;
use crate::grid::{Bits, Colour, inlined_if_narrow};

impl<const W: usize> Graph<W> {
    /// `None` if `cell` is dead, its neighbours being a clique; else the cells where a blue stone kills it.
    #[inline(always)]
    pub(super) fn blue_killers(&self, cell: usize) -> Option<Bits<W>> {
        let near = self.near[cell];
        let mut killers = near & self.cells;
        let mut alive = false;
        for vertex in near {
            let strangers = (near - self.near[vertex]).without(vertex);
            if !strangers.is_empty() {
                alive = true;
                let lone = if strangers.len() == 1 {
                    strangers
                } else {
                    Bits::EMPTY
                };
                killers &= lone.with(vertex);
                if killers.is_empty() {
                    break;
                }
            }
        }
        alive.then_some(killers)
    }

    /// The cells next to `cell` and to all its other neighbours.
    ///
    /// A red stone there kills it, and either player likes a move there at least as much.
    #[inline(always)]
    fn coverers(&self, cell: usize) -> Bits<W> {
        let near = self.near[cell];
        let mut coverers = near & self.cells;
        for vertex in near {
            coverers &= self.near[vertex].with(vertex);
            if coverers.is_empty() {
                break;
            }
        }
        coverers
    }

    /// A quick test that most cells of an open board pass. If so, `cell` is alive, and no stone kills it.
    ///
    /// It takes a neighbour, and the first and last of the others that this one is not next to. A blue stone must leave
    /// no such strangers, which it cannot if two neighbours that are strangers each have a second one. A red stone
    /// must be next to all three. A captured cell has a killer, so it fails too.
    #[inline(always)]
    pub fn is_plainly_alive(&self, cell: usize) -> bool {
        let near = self.near[cell];
        let strangers_of = |vertex: usize| near - self.near[vertex].with(vertex);
        let strangers = strangers_of(near.ends()[0]);
        let [first, last] = strangers.ends();
        let (of_first, of_last) = (strangers_of(first), strangers_of(last));
        (first != last)
            & (of_last.len() > 1)
            & (near & self.cells).within(strangers | of_first | of_last)
    }

    /// The cells where a stone of `colour` leaves `cell` dead.
    #[inline(always)]
    pub fn killers(&self, colour: Colour, cell: usize) -> Bits<W> {
        inlined_if_narrow::<W, _>(
            #[inline(always)]
            || match colour {
                Colour::Red => self.coverers(cell),
                Colour::Blue => self.blue_killers(cell).unwrap_or_default(),
            },
        )
    }

    /// How many pairs of vertices a red stone on `cell` would newly join, which is what both players fight over.
    #[inline(always)]
    pub fn urgency(&self, cell: usize) -> usize {
        let near = self.near[cell];
        let mut strangers = 0;
        for vertex in near {
            strangers += (near - self.near[vertex]).len() - 1;
        }
        strangers / 2
    }

    /// The first of `owners` to have captured `cell`, and its partner: the owner's stone on either kills the other.
    #[inline(always)]
    fn capture(
        &self,
        owners: [Colour; 2],
        cell: usize,
        blue_killers: Bits<W>,
    ) -> Option<(Colour, usize)> {
        let closed = self.near[cell].with(cell);
        for owner in owners {
            for other in if owner == Colour::Red {
                self.near[cell] & self.cells
            } else {
                blue_killers
            } {
                let is_mutual = match owner {
                    Colour::Red => self.near[other].with(other) == closed,
                    Colour::Blue => self.blue_killers(other).is_none_or(|back| back.has(cell)),
                };
                if is_mutual {
                    return Some((owner, other));
                }
            }
        }
        None
    }

    /// `cell` alone if it is dead, or with its partner and their owner if it is captured.
    #[inline(always)]
    pub fn settled_with(&self, cell: usize) -> Option<(Option<Colour>, Bits<W>)> {
        self.settled_for(Colour::Red, cell)
    }

    /// The same, where a pair that both have captured goes to `first`.
    #[inline(always)]
    pub fn settled_for(&self, first: Colour, cell: usize) -> Option<(Option<Colour>, Bits<W>)> {
        #[cfg(test)]
        if Fault::KillsTooSoon.is_planted() && self.near[cell].len() == 2 {
            return Some((None, Bits::one(cell)));
        }
        let Some(killers) = self.blue_killers(cell) else {
            return Some((None, Bits::one(cell)));
        };
        let (owner, partner) = self.capture([first, !first], cell, killers)?;
        Some((Some(owner), Bits::one(cell).with(partner)))
    }

    /// The neighbours that a red stone on `cell` captures: those that then have the same neighbours as another.
    #[inline(always)]
    pub fn captured_by(&self, cell: usize) -> Bits<W> {
        let closed = self.near[cell].with(cell);
        let (mut captured, mut rest) = (Bits::EMPTY, self.near[cell] & self.cells);
        while let Some(one) = rest.next() {
            let beyond = self.near[one] - closed;
            // A twin is next to everything beyond, so the first and last such vertex narrow the search.
            let [first, last] = beyond.ends();
            let mut twins = rest & self.near[first] & self.near[last];
            if !twins.is_empty()
                && !beyond.is_empty()
                && let Some(twin) = twins.find(|&other| self.near[other] - closed == beyond)
            {
                captured = captured.with(one).with(twin);
            }
        }
        captured
    }

    /// The cells that a move may leave dead or captured. One of each captured pair is enough.
    #[inline(always)]
    pub fn disturbed_by(&self, mover: Colour, cell: usize) -> Bits<W> {
        let near = self.near[cell];
        if mover == Colour::Blue {
            return near;
        }
        let (mut once, mut twice) = (Bits::EMPTY, Bits::EMPTY);
        for vertex in near {
            twice |= once & self.near[vertex];
            once |= self.near[vertex];
        }
        near | twice
    }
}
