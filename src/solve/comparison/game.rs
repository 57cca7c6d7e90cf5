//! The comparison game: a memoised search on two position graphs at once.

use xxhash_rust::xxh3::xxh3_128;

use crate::budget::{Busy, Meter, ReplacementPriority, Stopped, TranspositionTable, with_stack};
use crate::game::Relation;
use crate::grid::{Bits, Cell, Colour, PerWidth, vectorised, with_width};
use crate::region::{Frame, Graph, Links, Region};
use crate::solve::moves::Moves;
use crate::solve::strategy::Move;
use crate::tuning::Budget;
use crate::tuning::Technique;

/// A pair of positions, and what has been learned of it. Threads may play it together, and go on after a stop.
pub(crate) struct ComparisonGame {
    pub regions: [Region; 2],
    /// The cells that are empty in either region. They follow the ports as vertices.
    cells: Vec<Cell>,
    frame: Frame,
    /// The order of links, where it is more than their inclusion.
    order: TranspositionTable<bool>,
    /// The `Start` at the width for the vertices.
    board: PerWidth,
    busy: Busy,
}

struct Start<const W: usize> {
    graphs: [Graph<W>; 2],
    verdicts: TranspositionTable<Solved<W>>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Solved<const W: usize> {
    pub holds: bool,
    /// The cells of each graph that the winner needs.
    pub carriers: [Bits<W>; 2],
    /// If Falsifier wins: the ports of the links that Truthifier lacks after the likeliest replies.
    blamed: Bits<W>,
}

impl<const W: usize> ReplacementPriority for Solved<W> {
    fn priority(&self) -> u32 {
        (self.carriers[0].len() + self.carriers[1].len()) as u32
    }
}

impl ReplacementPriority for bool {
    /// A yes takes the longer search.
    fn priority(&self) -> u32 {
        u32::from(*self)
    }
}

impl ComparisonGame {
    pub fn new(frame: Frame, regions: [&Region; 2], budget: &Budget) -> Self {
        // One numbering serves both graphs, so that a cell can be matched with itself.
        let mut cells = regions.map(Region::empty).concat();
        cells.sort_unstable();
        cells.dedup();
        let vertices = frame.ports() + cells.len();
        let board = PerWidth::default();
        with_width!(vertices, W => {
            let graphs = regions.map(|region| {
                let mut graph = Graph::<W>::new(&frame.network(region, cells.clone()));
                for (vertex, &cell) in (frame.ports()..).zip(&cells) {
                    if let Some(stone) = region.spot(cell).and_then(|spot| region.stone_in_play(spot)) {
                        graph.play(stone, vertex);
                    }
                }
                graph
            });
            board.get::<W, _>(|| Start { graphs, verdicts: TranspositionTable::new(budget) });
        });
        Self {
            frame,
            order: TranspositionTable::new(budget),
            regions: regions.map(Region::clone),
            cells,
            board,
            busy: Busy::new(budget),
        }
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    /// `None` if Truthifier wins, and else the ports at which the links fell short.
    pub fn play(&self, relation: Relation, budget: &Budget) -> Result<Option<Vec<usize>>, Stopped> {
        with_width!(self.vertices(), W => {
            let verdict = self.verdict_after::<W>(&[], relation, budget)?;
            Ok((!verdict.holds).then(|| verdict.blamed.collect()))
        })
    }

    /// Whether the lower position is at most the upper once these stones are added.
    pub(super) fn holds_after(&self, played: &[Move], budget: &Budget) -> Result<bool, Stopped> {
        with_width!(self.vertices(), W => Ok(self.verdict_after::<W>(played, Relation::Leq, budget)?.holds))
    }

    pub(super) fn vertices(&self) -> usize {
        self.frame.ports() + self.cells.len()
    }

    pub(super) fn vertex(&self, cell: Cell) -> Option<usize> {
        Some(self.frame.ports() + self.cells.binary_search(&cell).ok()?)
    }

    pub(super) fn cell(&self, vertex: usize) -> Cell {
        self.cells[vertex - self.frame.ports()]
    }

    fn board<const W: usize>(&self) -> &Start<W> {
        self.board
            .get::<W, _>(|| unreachable!("it was made at this width"))
    }

    pub(super) fn graphs_after<const W: usize>(&self, played: &[Move]) -> [Graph<W>; 2] {
        let mut graphs = self.board().graphs.clone();
        for stone in played {
            self.vertex(stone.cell)
                .into_iter()
                .for_each(|vertex| graphs[stone.board].play(stone.colour, vertex));
        }
        graphs
    }

    pub(super) fn verdict_after<const W: usize>(
        &self,
        played: &[Move],
        relation: Relation,
        budget: &Budget,
    ) -> Result<Solved<W>, Stopped> {
        let mut graphs = self.graphs_after::<W>(played);
        let mut captured = [[Bits::EMPTY; 2]; 2];
        // Reductions could spoil a likeness that wins by copying.
        if !copying_wins(&graphs[0], &graphs[1]) {
            captured = graphs.each_mut().map(|graph| graph.reduce().captured);
        }
        let _timer = budget.timer(Technique::ComparisonGame);
        let mut search = Search {
            game: self,
            budget,
            verdicts: &self.board().verdicts,
            spare: Vec::new(),
            meter: budget.meter(),
        };
        let mut verdict = search
            .verdict(graphs.each_ref(), relation, None, false)?
            .unwrap_or_default();
        for (board, carrier) in verdict.carriers.iter_mut().enumerate() {
            *carrier |= captured[board][board ^ usize::from(verdict.holds)];
        }
        Ok(verdict)
    }
}

/// The side on which it was made, and its cell.
type LastMove = (usize, usize);

struct Search<'a, const W: usize> {
    game: &'a ComparisonGame,
    budget: &'a Budget,
    verdicts: &'a TranspositionTable<Solved<W>>,
    spare: Vec<Graph<W>>,
    meter: Meter,
}

impl<const W: usize> Search<'_, W> {
    /// `None` if another thread is at these positions and the caller `can_wait`.
    fn verdict(
        &mut self,
        graphs: [&Graph<W>; 2],
        relation: Relation,
        last: Option<LastMove>,
        can_wait: bool,
    ) -> Result<Option<Solved<W>>, Stopped> {
        let [lower, upper] = graphs;
        self.meter.spend(6 + lower.bytes() / 32)?;
        if copying_wins(lower, upper) {
            return Ok(Some(Solved {
                holds: true,
                carriers: [lower.cells & upper.cells; 2],
                blamed: Bits::EMPTY,
            }));
        }
        let key = lower.digest() ^ upper.digest().rotate_left(1) ^ relation as u128;
        if let Some(verdict) = self.verdicts.get(key) {
            return Ok(Some(verdict));
        }
        for (filler, holds) in [(Colour::Blue, false), (Colour::Red, true)] {
            let blamed = self.shortfall(graphs, filler)?;
            if blamed.is_empty() == holds {
                return Ok(Some(Solved {
                    holds,
                    carriers: [Bits::EMPTY; 2],
                    blamed,
                }));
            }
        }
        let Some(_mark) = self.game.busy.enter(key, can_wait) else {
            return Ok(None);
        };
        let mut lease = self.meter.limits().lease();
        if W > 3 {
            lease.take(lower.bytes())?;
        }
        self.budget.count(Technique::ComparisonGame, 1);
        let mut option = self.spare.pop().unwrap_or_default();
        let verdict = with_stack(|| {
            vectorised::<W, _>(
                #[inline(always)]
                || self.search(graphs, relation, last, &mut option),
            )
        })?;
        self.spare.push(option);
        self.verdicts.insert(key, verdict);
        Ok(Some(verdict))
    }

    /// The ports of the missing links, if the outcomes are not in order once `filler` takes the
    /// lower position and the other colour the upper.
    fn shortfall(
        &mut self,
        [lower, upper]: [&Graph<W>; 2],
        filler: Colour,
    ) -> Result<Bits<W>, Stopped> {
        let rows = [lower.rows_if_all(filler), upper.rows_if_all(!filler)];
        let missing = rows[0]
            .iter()
            .zip(&rows[1])
            .fold(Bits::EMPTY, |all, (&mine, &theirs)| all | (mine - theirs));
        let ComparisonGame { frame, order, .. } = self.game;
        if missing.is_empty() || frame.is_by_links() {
            return Ok(missing);
        }
        let key = xxh3_128(bytemuck::cast_slice(&rows[0]))
            ^ xxh3_128(bytemuck::cast_slice(&rows[1])).rotate_left(1);
        let is_in_order = match order.get(key) {
            Some(known) => known,
            None => {
                let holds = frame.leq(
                    &Links::from_rows(&rows[0]),
                    &Links::from_rows(&rows[1]),
                    &mut self.meter,
                )?;
                order.insert(key, holds);
                holds
            }
        };
        Ok(if is_in_order { Bits::EMPTY } else { missing })
    }

    /// Positions are monotone, so a player who would win by passing wins by any move too.
    #[inline(always)]
    fn search(
        &mut self,
        graphs: [&Graph<W>; 2],
        relation: Relation,
        last: Option<LastMove>,
        option: &mut Graph<W>,
    ) -> Result<Solved<W>, Stopped> {
        let is_truthifier = relation == Relation::Tri;
        let colours = if is_truthifier {
            [Colour::Blue, Colour::Red]
        } else {
            [Colour::Red, Colour::Blue]
        };
        let score = |side: usize, cell: usize| {
            // Truthifier first copies the last move, and prefers the other side. Play goes where the positions differ.
            let differences = (graphs[0].near[cell] - graphs[1].near[cell]).len()
                + (graphs[1].near[cell] - graphs[0].near[cell]).len();
            let as_reply = match last.filter(|_| is_truthifier) {
                Some((_, last_cell)) if last_cell == cell => 1e3,
                Some((last_side, _)) if last_side == side => 0.3,
                _ => 1.0,
            };
            ((1 + graphs[side].urgency(cell)) * (1 + differences.min(4))) as f32 * as_reply
        };
        let mut scores =
            [0, 1].map(|_| smallvec::SmallVec::<[f32; 64]>::from_elem(0.0, graphs[0].near.len()));
        for side in 0..2 {
            for cell in graphs[side].cells {
                scores[side][cell] = score(side, cell);
            }
        }
        let mut moves = [0, 1].map(|side| Moves::new(graphs[side], colours[side], self.budget));
        let (mut blamed, mut tried) = (Bits::EMPTY, 0);
        loop {
            let best = [0, 1].map(|side| {
                moves[side]
                    .best(|cell| scores[side][cell])
                    .map(|(cell, can_wait)| (side, cell, can_wait))
            });
            let rank = |&(side, cell, _): &(usize, usize, bool)| {
                (
                    !moves[side].is_postponed(cell),
                    scores[side][cell].to_bits(),
                )
            };
            let Some((side, cell, can_wait)) = best.into_iter().flatten().max_by_key(rank) else {
                return Ok(Solved {
                    holds: !is_truthifier,
                    carriers: moves.map(Moves::carrier),
                    blamed,
                });
            };
            let mover = colours[side];
            option.clone_from(graphs[side]);
            let captured = option
                .play_and_reduce(mover, cell, self.budget.uses(Technique::FillIn))
                .captured;
            let mut after = graphs;
            after[side] = option;
            let Some(mut reply) =
                self.verdict(after, relation.after_a_move(), Some((side, cell)), can_wait)?
            else {
                moves[side].postpone(cell);
                continue;
            };
            if reply.holds == is_truthifier {
                reply.carriers[side] |= captured[mover as usize].with(cell);
                return Ok(reply);
            }
            // The opponent wins moving first with these carriers, so every move outside them fails, in either graph.
            reply.carriers[side] |= captured[!mover as usize];
            (0..2).for_each(|side| moves[side].refute_outside(reply.carriers[side]));
            tried += 1;
            if tried <= 2 {
                blamed |= reply.blamed;
            }
        }
    }
}

/// Whether Truthifier wins by copying moves, even if Falsifier gets every cell that only one graph has.
pub(super) fn copying_wins<const W: usize>(lower: &Graph<W>, upper: &Graph<W>) -> bool {
    let mut extra = lower.cells - upper.cells;
    let mut shared = (lower.cells & upper.cells) | Bits::below(lower.ports);
    while let Some(seed) = extra.first() {
        let (part, around) = lower.spread(Bits::one(seed), extra);
        let joined = around & shared;
        if !{ joined }.all(|vertex| joined.without(vertex).within(upper.near[vertex])) {
            return false;
        }
        extra -= part;
    }
    let all = shared;
    shared.all(|vertex| (lower.near[vertex] & all).within(upper.near[vertex]))
}
