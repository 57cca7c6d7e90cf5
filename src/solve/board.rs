//! Who wins a whole board, and with which moves.

use std::cell::RefCell;
use std::ops::Range;

use super::method::{growing, take_turns, whole_or_by_parts};
use super::prover::{FIRST_PART, Proof, Query, part_of_proof};
use super::{ByParts, LiveBoard, Position, Prover};
use crate::budget::Stopped;
use crate::grid::{Cell, ColdSort, Colour};
use crate::region::{Cut, Goal, Region, Task};
use crate::tuning::{Budget, Technique, Threads};

/// A whole board of bare stones, with a player to move.
pub(crate) struct WholeBoard<'a> {
    pub board: Region,
    mover: Colour,
    /// The game on the empty board, so that the lemmas of one position serve the next.
    pub task: Task,
    pub stones: Vec<(Colour, Cell)>,
    prover: &'a Prover,
    /// The caller's choice of the moves to try first.
    order: &'a [Cell],
}

impl<'a> WholeBoard<'a> {
    pub fn new(board: Region, mover: Colour, prover: &'a Prover) -> Self {
        let (size, goal) = (board.board(), Goal::crossing(Colour::Red));
        let of = |colour| {
            board
                .stones(colour)
                .into_iter()
                .map(move |cell| (colour, cell))
        };
        // A board that is too large for lemmas may still have few empty cells.
        let (task, stones) = match Prover::has_lemmas_for(size.rows() * size.columns()) {
            true => (
                Task::among(size, size.cells().collect(), &[], &goal),
                Colour::BOTH.into_iter().flat_map(of).collect(),
            ),
            false => (Task::new(&board, &goal), Vec::new()),
        };
        Self {
            task,
            stones,
            board,
            mover,
            prover,
            order: &[],
        }
    }

    pub fn in_order(self, order: &'a [Cell]) -> Self {
        Self { order, ..self }
    }

    fn position(&self, budget: &Budget) -> (usize, impl FnOnce() -> Option<Position>) {
        (self.task.red.cells.len() - self.stones.len(), || {
            Some(Position::new(&self.board, budget))
        })
    }

    /// The position, or the one after the mover's `stone`.
    pub fn query(&self, stone: Option<Cell>) -> Query {
        let stones = (self.stones.iter().copied()).chain(stone.map(|cell| (self.mover, cell)));
        (stones.collect(), stone.map_or(self.mover, |_| !self.mover))
    }

    fn proof(
        &self,
        stone: Option<Cell>,
        part: Option<Range<f32>>,
        budget: &Budget,
    ) -> Result<Proof, Stopped> {
        let (stones, mover) = self.query(stone);
        let order = stone.map_or(self.order, |_| &[]);
        self.prover
            .solve_in_order(order, part, &self.task, &stones, mover, budget)
    }

    /// The half turn, if it keeps the position.
    pub fn half_turn(&self, budget: &Budget) -> Option<impl Fn(Cell) -> Cell + use<>> {
        let board = &self.board;
        let (columns, rows) = (board.board().columns() as i16, board.board().rows() as i16);
        let turned = move |cell: Cell| Cell::new(columns - 1 - cell.x, rows - 1 - cell.y);
        let is_kept = (board.spots()).all(|(cell, spot)| board.spot(turned(cell)) == Some(spot));
        (is_kept && budget.applies(Technique::Symmetry)).then_some(turned)
    }

    /// All moves, the likeliest first.
    pub fn ranked_moves(&self, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
        let mut moves = Prover::by_promise(&self.task, &self.stones, self.mover, budget)?;
        if !self.order.is_empty() {
            let place = |cell: &Cell| self.order.iter().position(|first| first == cell);
            moves.cold_sort_by_key(|cell| place(cell).unwrap_or(usize::MAX));
        }
        Ok(moves)
    }

    pub fn winner(&self, budget: &Budget) -> Result<Colour, Stopped> {
        whole_or_by_parts(
            self.position(budget),
            budget,
            &|budget| Ok(self.proof(None, Some(0.0..1.0), budget)?.winner),
            &|parts, cut, budget| parts.winner(cut, self.mover, budget),
        )
    }

    /// One winning move, on a board that the mover is known to win.
    pub fn winning_move(&self, budget: &Budget) -> Result<Option<Cell>, Stopped> {
        whole_or_by_parts(
            self.position(budget),
            budget,
            &|budget| self.search_winning_move(budget),
            &|parts, cut, budget| parts.winning_move(cut, self.mover, budget),
        )
    }

    /// Sorts the moves into those that win and those that lose, as far as the limits allow.
    pub fn settle_moves(&self, budget: &Budget) -> SettledMoves {
        self.settle_moves_by(Self::search_moves, budget)
    }

    /// The same, for a caller who expects the limit to come first. No hard move holds up the others.
    pub fn settle_most_moves(&self, budget: &Budget) -> SettledMoves {
        match budget.has_end() {
            true => self.settle_moves_by(Self::search_moves_in_turns, budget),
            false => self.settle_moves(budget),
        }
    }

    fn settle_moves_by(
        &self,
        search: fn(&Self, &mut SettledMoves, &Budget) -> Result<(), Stopped>,
        budget: &Budget,
    ) -> SettledMoves {
        let moves = RefCell::new(SettledMoves {
            unknown: self.board.empty(),
            ..SettledMoves::default()
        });
        let by_parts = |parts: &mut ByParts, cut: &Cut, budget: &Budget| {
            let (moves, can_win) = (
                &mut *moves.borrow_mut(),
                parts.winner(cut, self.mover, budget)? == self.mover,
            );
            while let Some(&cell) = moves.unknown.first() {
                moves.settle(
                    can_win && parts.wins_with(self.mover, cell, budget)?,
                    |other| other == cell,
                );
            }
            Ok(())
        };
        let search = |budget: &Budget| search(self, &mut moves.borrow_mut(), budget);
        let stopped = whole_or_by_parts(self.position(budget), budget, &search, &by_parts).err();
        let mut moves = SettledMoves {
            stopped,
            ..moves.into_inner()
        };
        moves.winning.sort_unstable();
        moves.losing.sort_unstable();
        moves
    }

    pub fn winning_moves(&self, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
        let moves = self.settle_moves(budget);
        moves.stopped.map_or(Ok(moves.winning), Err)
    }

    /// The table soon confirms the move that won, while refuting another may take long. So all get ever longer turns.
    fn search_winning_move(&self, budget: &Budget) -> Result<Option<Cell>, Stopped> {
        let mover = self.mover;
        let proof = self.proof(None, None, budget)?;
        let mut moves = self.ranked_moves(budget)?;
        // A move outside the carrier is a pass, which wins only if every move does.
        if !proof.carrier.is_empty() {
            moves.retain(|cell| proof.carrier.contains(cell));
        }
        let work = |_: &Cell, round| Some(growing(Budget::ONE_SECOND / 10_000, 4, round));
        take_turns(moves, &work, Threads::One, budget, &mut |&cell, budget| {
            let proof = self.proof(Some(cell), None, budget)?;
            Ok((proof.winner == mover).then_some(cell))
        })
    }

    fn search_moves(&self, moves: &mut SettledMoves, budget: &Budget) -> Result<(), Stopped> {
        let mover = self.mover;
        if self.proof(None, Some(FIRST_PART), budget)?.winner != mover {
            moves.settle(false, |_| true);
        }
        let turn = self.half_turn(budget);
        let twin = |cell: Cell| turn.as_ref().map_or(cell, |turn| turn(cell));

        // Strong moves go first, because one that fails takes with it all moves outside the refutation's carrier.
        let strongest_first = if moves.unknown.is_empty() {
            Vec::new()
        } else {
            self.ranked_moves(budget)?
        };
        for cell in strongest_first {
            if moves.unknown.contains(&cell) {
                let settled = moves.winning.len() + moves.losing.len();
                let next = settled
                    ..settled
                        + 1
                        + usize::from(twin(cell) != cell && moves.unknown.contains(&twin(cell)));
                let part = part_of_proof(next, settled + moves.unknown.len());
                let proof = self.proof(Some(cell), Some(part), budget)?;
                moves.settle_by(cell, proof.winner == mover, &proof.carrier, twin);
            }
        }
        Ok(())
    }

    fn search_moves_in_turns(
        &self,
        moves: &mut SettledMoves,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        let (mover, proof) = (self.mover, self.proof(None, None, budget));
        if proof.is_err()
            && let Some(left) = self
                .prover
                .unrefuted(&self.task, &self.stones, mover, budget)
        {
            moves.settle(false, |cell| !left.contains(&cell));
        }
        if proof?.winner != mover || moves.unknown.is_empty() {
            moves.settle(false, |_| true);
            return Ok(());
        }
        let turn = self.half_turn(budget);
        let twin = |cell: Cell| turn.as_ref().map_or(cell, |turn| turn(cell));
        let mut open = self.ranked_moves(budget)?;
        for round in 0.. {
            // The strong moves get the long turns, since their refutations serve for the weak ones too.
            let (longest, mut rank) = (growing(Budget::ONE_SECOND / 1000, 4, round), 0);
            for &cell in &open {
                let search = |budget: &Budget| self.proof(Some(cell), None, budget);
                if !moves.unknown.contains(&cell) {
                    continue;
                }
                match budget.attempt_on(Threads::All, longest / (1 + rank), search)? {
                    Some(proof) => {
                        moves.settle_by(cell, proof.winner == mover, &proof.carrier, twin)
                    }
                    None => rank += 1,
                }
            }
            open.retain(|cell| moves.unknown.contains(cell));
            if open.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// The winner with a carrier and a main line. `live` has the same stones.
    pub fn prove(&self, mut live: LiveBoard, budget: &Budget) -> Result<BoardProof, Stopped> {
        let budget = &budget.clone().counting_positions();
        let Proof { winner, carrier } = self.proof(None, Some(0.0..1.0), budget)?;
        let (positions, mut main_line, mut later) = (budget.positions(), Vec::new(), None);
        while !live.has_won(winner) {
            let now: &Self = later.as_ref().unwrap_or(self);
            let next = match now.mover == winner {
                true => now.search_winning_move(budget),
                false => now.strongest_resistance(budget),
            };
            // The verdict stands, even if a limit cuts the line short.
            let Ok(Some(cell)) = next else { break };
            main_line.push(cell);
            let (place, after) = (now.board.board().place_of(cell))
                .and_then(|place| Ok((place, now.board.play(now.mover, &[cell])?)))
                .expect("a move is on an empty cell");
            live.play(now.mover, place);
            later = Some(Self::new(after, !now.mover, self.prover));
        }
        Ok(BoardProof {
            winner,
            carrier,
            main_line,
            positions,
        })
    }

    /// The likeliest move within the winner's carrier, on a board that the mover is known to lose.
    fn strongest_resistance(&self, budget: &Budget) -> Result<Option<Cell>, Stopped> {
        let carrier = self.proof(None, None, budget)?.carrier;
        let mut moves = self.ranked_moves(budget)?.into_iter();
        Ok(moves.find(|cell| carrier.contains(cell)))
    }
}

/// Who wins a whole board, with which cells, and how the game might go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BoardProof {
    /// The colour that wins with best play.
    pub winner: Colour,
    /// The empty cells with which the winner wins even if the loser gets all others, row by row.
    pub carrier: Vec<Cell>,
    /// Moves in turn, the mover's first, up to the winner's chain. Each of the winner's keeps the win.
    ///
    /// They may need cells outside the carrier. The line is shorter if a limit was reached after the verdict.
    pub main_line: Vec<Cell>,
    /// How many positions were evaluated for the verdict. Those that the tables knew already do not count.
    pub positions: u64,
}

/// What is known of each move on a whole board. Each list is row by row.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SettledMoves {
    /// The moves that are proved to win. They are all that do only if none is unknown.
    pub winning: Vec<Cell>,
    /// The moves that are proved to lose.
    pub losing: Vec<Cell>,
    /// The other empty cells.
    pub unknown: Vec<Cell>,
    /// The limit that left them so.
    pub stopped: Option<Stopped>,
}

impl SettledMoves {
    /// Takes in the proof of the position after `cell`. A refutation answers all moves outside its carrier.
    fn settle_by(&mut self, cell: Cell, wins: bool, carrier: &[Cell], twin: impl Fn(Cell) -> Cell) {
        self.settle(wins, |other| match wins {
            true => [cell, twin(cell)].contains(&other),
            false => !carrier.contains(&other) || !carrier.contains(&twin(other)),
        });
    }

    fn settle(&mut self, wins: bool, is_settled: impl Fn(Cell) -> bool) {
        let settled = self.unknown.extract_if(.., |&mut cell| is_settled(cell));
        if wins {
            &mut self.winning
        } else {
            &mut self.losing
        }
        .extend(settled);
    }
}
