//! What the table knows of one position.

use std::io::{self, Read, Write};

use borsh::{BorshDeserialize, BorshSerialize};

use crate::budget::ReplacementPriority;
use crate::grid::{Bits, Colour};
use crate::region::InferiorMoves;
use crate::solve::prover::guide::{Estimate, Log};
use crate::solve::prover::state::State;

/// The proof and disproof numbers: estimates of the work to show that the mover wins, and that the mover loses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ProofNumbers {
    pub win: f32,
    pub loss: f32,
}

impl ProofNumbers {
    pub const NONE: Self = Self {
        win: 0.0,
        loss: 0.0,
    };
    pub const UNLIMITED: Self = Self {
        win: f32::INFINITY,
        loss: f32::INFINITY,
    };

    /// The same for the other player.
    pub fn swapped(self) -> Self {
        Self {
            win: self.loss,
            loss: self.win,
        }
    }
}

/// A position whose winner is known. Most of a table is these, so they are kept small and apart.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Solved<const W: usize> {
    pub winner: Colour,
    /// The winner wins even if all other cells go to the loser.
    pub carrier: Bits<W>,
    /// The positions evaluated at and below this one.
    pub work: u32,
}

impl<const W: usize> Solved<W> {
    pub fn new(winner: Colour, carrier: Bits<W>) -> Self {
        Self {
            winner,
            carrier,
            work: 0,
        }
    }
}

impl<const W: usize> ReplacementPriority for Solved<W> {
    fn priority(&self) -> u32 {
        self.work
    }
}

/// What some cells of a position are, if the search goes on from there and not from its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Area {
    /// This player may be given them at once.
    Pocket(Colour),
    /// They are one of this player's independent ways from terminal to terminal.
    Parallel(Colour),
}

const RANKED: usize = 12;

/// A position that has been evaluated, and is not solved yet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unsolved<const W: usize> {
    pub numbers: ProofNumbers,
    /// The cells outside which every move is proved to lose.
    pub mustplay: Bits<W>,
    /// The cells that those proofs need.
    pub carrier: Bits<W>,
    /// The moves that are not inferior to others.
    pub moves: Bits<W>,
    /// Those that were left out because a reply kills them.
    pub reversible: Bits<W>,
    /// The most promising moves, in order. Port 0 fills the unused places.
    ranked: [u16; RANKED],
    /// The chance that each is the best, in eighths of a bit below 1.
    surprise: [u8; RANKED],
    /// A bit for each ranked move that has been tried.
    tried: u16,
    pub estimate: Estimate,
    pub area: Option<Area>,
    /// The threads that are searching at or below this position.
    pub visitors: u8,
    /// The positions evaluated at and below this one.
    pub work: u32,
    /// How many lemmas there were when it was last evaluated.
    pub lemmas: u32,
}

impl<const W: usize> ReplacementPriority for Unsolved<W> {
    fn priority(&self) -> u32 {
        if self.visitors > 0 {
            u32::MAX
        } else {
            self.work
        }
    }
}

/// A move that may still win.
#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub cell: usize,
    /// The chance that it is the best.
    pub chance: Log,
    pub is_tried: bool,
}

impl<const W: usize> Unsolved<W> {
    pub fn among(cells: Bits<W>) -> Self {
        Self {
            numbers: ProofNumbers {
                win: 1.0,
                loss: 1.0,
            },
            mustplay: cells,
            carrier: Bits::EMPTY,
            moves: Bits::EMPTY,
            reversible: Bits::EMPTY,
            ranked: [0; RANKED],
            surprise: [0; RANKED],
            tried: 0,
            estimate: Estimate::default(),
            area: None,
            visitors: 0,
            work: 0,
            lemmas: 0,
        }
    }

    /// Records moves with their chances, best first.
    pub fn rank(&mut self, moves: impl Iterator<Item = (usize, Log)>) {
        for (place, (cell, chance)) in moves.take(RANKED).enumerate() {
            (self.ranked[place], self.surprise[place]) = (cell as u16, (-8.0 * chance.0) as u8);
        }
    }

    /// Ranks those of `cells` that may still win before the other moves. Each place keeps its chance.
    pub fn prefer(&mut self, cells: impl Iterator<Item = usize>) {
        let (mut left, mut ranked) = (self.live_moves(), [0; RANKED]);
        let cells = cells.chain(self.ranked.map(usize::from)).filter(|&cell| {
            let is_new = left.has(cell);
            left = left.without(cell);
            is_new
        });
        (ranked.iter_mut().zip(cells)).for_each(|(place, cell)| *place = cell as u16);
        if ranked != self.ranked {
            (self.ranked, self.tried) = (ranked, 0);
        }
    }

    /// Notes that `cells` are an area, of which the player who is given it needs only those `needed`.
    ///
    /// Such a position has no moves, so their sets hold these.
    pub fn decompose(&mut self, area: Area, cells: Bits<W>, needed: Bits<W>) {
        (self.area, self.moves, self.reversible) = (Some(area), cells, needed);
    }

    pub fn decomposition(&self) -> Option<(Area, Bits<W>, Bits<W>)> {
        Some((self.area?, self.moves, self.reversible))
    }

    pub fn live_moves(&self) -> Bits<W> {
        self.moves & self.mustplay
    }

    /// The moves that may still win, best first. Those past the ranked ones count only once those are all refuted.
    pub fn candidates(&self) -> impl Iterator<Item = Candidate> + use<W> {
        let (
            live,
            Self {
                ranked,
                surprise,
                tried,
                ..
            },
        ) = (self.live_moves(), *self);
        let candidate = move |place: usize| Candidate {
            cell: ranked[place].into(),
            chance: Log(f32::from(surprise[place]) / -8.0),
            is_tried: tried >> place & 1 == 1,
        };
        (0..RANKED)
            .map(candidate)
            .filter(move |candidate| live.has(candidate.cell))
    }

    pub fn tried_moves(&self) -> Bits<W> {
        (Bits([u64::from(self.tried)]).map(|place| usize::from(self.ranked[place]))).collect()
    }

    /// Ranks the moves that had no place, once no ranked one is left.
    pub fn refill(&mut self) {
        let last = Log(f32::from(self.surprise[RANKED - 1]) / -8.0);
        (self.ranked, self.tried) = ([0; RANKED], 0);
        self.rank(self.live_moves().map(|cell| (cell, last)));
    }

    pub fn mark_tried(&mut self, cell: usize) {
        let place = self
            .ranked
            .iter()
            .position(|&ranked| usize::from(ranked) == cell);
        self.tried |= place.map_or(0, |place| 1 << place);
    }

    /// Notes that the opponent, moving first, wins with `carrier`.
    pub fn refute_outside(&mut self, carrier: Bits<W>) {
        self.narrow(carrier, carrier);
    }

    /// Notes that the opponent needs only `carrier` to answer the moves outside `mustplay`.
    pub fn narrow(&mut self, mustplay: Bits<W>, carrier: Bits<W>) {
        if !self.mustplay.within(mustplay) {
            self.mustplay &= mustplay;
            self.carrier |= carrier;
        }
    }

    /// The winner's carrier, once each of the mover's moves in `state` is known to lose.
    pub fn carrier_of_loss(&self, state: &State<W>) -> Bits<W> {
        // Positions with one key may differ in Blue's view, so the reply that killed a move may not show in this one.
        if !(self.mustplay & self.reversible).all(|cell| state.is_reversible(state.mover, cell)) {
            return state.cells();
        }
        state.carrier_against(state.mover, self.mustplay, self.carrier)
    }

    /// Takes in what a thread has found, and gives that thread what others have found.
    pub fn merge(&mut self, found: &mut Self) {
        // Threads may evaluate one graph differently, by the groups and lemmas that they know, so the first evaluation stands.
        if (self.moves, self.reversible, self.area) != (found.moves, found.reversible, found.area) {
            let (mustplay, carrier) = (found.mustplay, found.carrier);
            *found = Self {
                numbers: found.numbers,
                work: found.work,
                ..*self
            };
            found.narrow(mustplay, carrier);
        }
        found.narrow(self.mustplay, self.carrier);
        found.tried |= if found.ranked == self.ranked {
            self.tried
        } else {
            0
        };
        (found.visitors, found.work) = (self.visitors, self.work.max(found.work));
        *self = *found;
    }
}

impl<const W: usize> BorshSerialize for Unsolved<W> {
    fn serialize<T: Write>(&self, bytes: &mut T) -> io::Result<()> {
        let (ProofNumbers { win, loss }, estimate) = (self.numbers, self.estimate);
        let numbers = [win, loss, estimate.win.0, estimate.loss.0].map(f32::to_bits);
        let sets = [self.mustplay, self.carrier, self.moves, self.reversible].map(|set| set.0);
        (numbers, sets, self.ranked, self.surprise, self.tried).serialize(bytes)?;
        (self.area, self.work, self.lemmas).serialize(bytes)
    }
}

impl<const W: usize> BorshDeserialize for Unsolved<W> {
    fn deserialize_reader<T: Read>(bytes: &mut T) -> io::Result<Self> {
        let [win, loss, to_win, to_lose] =
            <[u32; 4]>::deserialize_reader(bytes)?.map(f32::from_bits);
        let [mustplay, carrier, moves, reversible] =
            <[[u64; W]; 4]>::deserialize_reader(bytes)?.map(Bits);
        let (ranked, surprise, tried, area, work, lemmas) =
            BorshDeserialize::deserialize_reader(bytes)?;
        Ok(Self {
            numbers: ProofNumbers { win, loss },
            mustplay,
            carrier,
            moves,
            reversible,
            ranked,
            surprise,
            tried,
            estimate: Estimate {
                win: Log(to_win),
                loss: Log(to_lose),
            },
            area,
            visitors: 0,
            work,
            lemmas,
        })
    }
}

/// What is known of a position.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Entry<const W: usize> {
    Solved(Solved<W>),
    Unsolved(Unsolved<W>),
}
