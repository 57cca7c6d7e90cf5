//! A whole board that a Hex program changes and asks about, with tables that last from one question to the next.

use std::sync::Arc;

use crate::error::{Error, Result};
use crate::grid::{Board, Cell, Colour, Place};
use crate::region::{Goal, Region, Task};
use crate::solve::{
    BoardProof, Inferior, InferiorMove, LiveBoard, Prover, SettledMoves, VirtualConnection,
    WholeBoard, connections,
};
use crate::tuning::Budget;

/// A whole board, and all that the prover has learnt on it.
///
/// A clone has a board and moves of its own, and shares the tables.
///
/// ```
/// use hexcgt::{Budget, Colour, Engine};
///
/// let budget = Budget::default();
/// let mut engine = Engine::new(5, 5, &budget)?;
/// engine.set("c2".parse()?, Some(Colour::Red))?;
/// assert!(engine.inferior(Colour::Blue).captured[0].contains(&"d1".parse()?));
/// assert_eq!(engine.solve(Colour::Blue, &budget)?.winner, Colour::Red);
/// # Ok::<(), hexcgt::Error>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    board: Board,
    live: LiveBoard,
    order: Vec<Cell>,
    prover: Arc<Prover>,
}

/// Who wins a board, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The colour that wins with best play.
    pub winner: Colour,
    /// A move that wins, if the winner is to move and a cell is empty.
    pub winning_move: Option<Cell>,
}

impl Engine {
    /// An empty board. The tables count against the memory of `budget`, and forget what is cheapest when it is used up.
    pub fn new(rows: usize, columns: usize, budget: &Budget) -> Result<Self> {
        let region = Region::whole(rows, columns)?;
        Ok(Self {
            board: region.board(),
            live: LiveBoard::new(Task::new(&region, &Goal::crossing(Colour::Red))),
            order: Vec::new(),
            prover: Arc::new(Prover::new(budget)),
        })
    }

    /// Starts new tables, which count against the memory of `budget`. Clones keep the old ones.
    pub fn forget(&mut self, budget: &Budget) {
        self.prover = Arc::new(Prover::new(budget));
    }

    /// The size of the board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// Replaces all cells, row by row. Earlier moves can no longer be taken back.
    pub fn set_board(&mut self, stones: &[Option<Colour>]) -> Result<()> {
        let (given, wanted) = (stones.len(), self.stones().len());
        if given != wanted {
            return Err(Error::CellCount { given, wanted });
        }
        self.changing().set_all(stones);
        Ok(())
    }

    /// Places, replaces or lifts one stone. Earlier moves can no longer be taken back.
    pub fn set(&mut self, cell: Cell, stone: Option<Colour>) -> Result<()> {
        let place = self.board.place_of(cell)?;
        self.changing().set(place, stone);
        Ok(())
    }

    /// Puts a stone on an empty cell. The colours need not alternate.
    pub fn play(&mut self, colour: Colour, cell: Cell) -> Result<()> {
        let place = self.board.place_of(cell)?;
        if self.stones()[place].is_some() {
            return Err(Error::Occupied(cell));
        }
        self.changing().play(colour, place);
        Ok(())
    }

    /// Takes back the last [`Engine::play`], and gives its cell.
    pub fn undo(&mut self) -> Result<Cell> {
        let cell = self.live.undo().ok_or(Error::NothingToUndo)?;
        self.order.clear();
        Ok(cell)
    }

    /// Makes searches of this position try `moves` first, in this order. It holds until the board changes.
    ///
    /// It changes no verdict. A move that is inferior, or is already refuted, may still be passed over.
    pub fn set_order(&mut self, moves: &[Cell]) -> Result<()> {
        for &cell in moves {
            if self.stone(cell)?.is_some() {
                return Err(Error::Occupied(cell));
            }
        }
        self.order = moves.to_vec();
        Ok(())
    }

    /// The stone on `cell`.
    pub fn stone(&self, cell: Cell) -> Result<Option<Colour>> {
        Ok(self.stones()[self.board.place_of(cell)?])
    }

    /// All cells, row by row.
    pub fn stones(&self) -> &[Option<Colour>] {
        self.live.stones()
    }

    /// The position, for the questions that any region answers.
    pub fn region(&self) -> Region {
        let spots = self
            .board
            .cells()
            .zip(self.stones().iter().map(|&stone| stone.into()));
        Region::new(self.board, spots).expect("a board holds its own cells")
    }

    /// The dead and captured cells, and the dominated moves of `mover`. It makes no search.
    pub fn inferior(&self, mover: Colour) -> Inferior {
        self.live.inferior(mover)
    }

    /// Each of [`Inferior::dominated`], with the move that dominates it or the reply that reverses it.
    pub fn inferior_moves(&self, mover: Colour) -> Vec<InferiorMove> {
        self.live.inferior_moves(mover)
    }

    /// The ways that H-search finds for `owner` to join two places, the full and the small ones first. There may be others.
    ///
    /// A place is an edge or a stone of `owner`, which stands for its group, or an empty cell, which counts as such a stone.
    pub fn connections(
        &self,
        owner: Colour,
        from: Place,
        to: Place,
        budget: &Budget,
    ) -> Result<Vec<VirtualConnection>> {
        let ends = [self.end(owner, from)?, self.end(owner, to)?];
        Ok(connections(&self.region(), owner, ends, budget)?)
    }

    /// The other edges and cells to which [`Engine::connections`] finds a full connection, the cells row by row.
    pub fn connected_to(&self, owner: Colour, from: Place, budget: &Budget) -> Result<Vec<Place>> {
        let (from, board, mut found) = (self.end(owner, from)?, self.region(), Vec::new());
        let places =
            (self.board.edges().map(Place::Edge)).chain(self.board.cells().map(Place::Cell));
        for to in places.filter(|&to| to != from && self.end(owner, to).is_ok()) {
            budget.check()?;
            let links = connections(&board, owner, [from, to], budget)?;
            found.extend(links.iter().any(|link| link.is_full).then_some(to));
        }
        Ok(found)
    }

    /// The cells outside which virtual connections prove that any move of `mover` loses. It makes no search.
    pub fn mustplay(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        self.region().mustplay(mover, &[], budget)
    }

    /// The winner with `mover` to move. After [`Error::Stopped`], a new call goes on from what this one found.
    pub fn solve(&self, mover: Colour, budget: &Budget) -> Result<Verdict> {
        let question = self.question(mover);
        let winner = question.winner(budget)?;
        Ok(Verdict {
            winner,
            winning_move: match winner == mover {
                true => question.winning_move(budget)?,
                false => None,
            },
        })
    }

    /// The winner, with a carrier, a main line and a count of positions. It costs more than [`Engine::solve`].
    pub fn prove(&self, mover: Colour, budget: &Budget) -> Result<BoardProof> {
        Ok(self.question(mover).prove(self.live.clone(), budget)?)
    }

    /// The winner alone, which spares [`Engine::solve`]'s search for the move.
    pub fn winner(&self, mover: Colour, budget: &Budget) -> Result<Colour> {
        Ok(self.question(mover).winner(budget)?)
    }

    /// Every move with which `mover` wins, row by row.
    pub fn winning_moves(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        Ok(self.question(mover).winning_moves(budget)?)
    }

    /// The same, but a limit leaves some moves unknown instead of ending in an error.
    ///
    /// Under a limit the moves take turns, so that a hard one does not hold up the others.
    pub fn settle_moves(&self, mover: Colour, budget: &Budget) -> SettledMoves {
        self.question(mover).settle_most_moves(budget)
    }

    /// All moves of `mover`, the likeliest first. It makes no search, and proves nothing.
    pub fn ranked_moves(&self, mover: Colour, budget: &Budget) -> Result<Vec<Cell>> {
        Ok(self.question(mover).ranked_moves(budget)?)
    }

    /// The first of [`Engine::ranked_moves`], unless the board is full.
    pub fn guess(&self, mover: Colour) -> Option<Cell> {
        let limited = Budget::fixed(Budget::ONE_SECOND);
        let moves = self.ranked_moves(mover, &limited);
        moves
            .unwrap_or_else(|_| self.region().empty())
            .first()
            .copied()
    }

    /// Whether the stones of `colour` join their edges.
    pub fn has_won(&self, colour: Colour) -> bool {
        self.live.has_won(colour)
    }

    fn changing(&mut self) -> &mut LiveBoard {
        self.order.clear();
        &mut self.live
    }

    fn end(&self, owner: Colour, place: Place) -> Result<Place> {
        match place {
            Place::Cell(cell) if self.stone(cell)? == Some(!owner) => {
                Err(Error::NotATerminal { cell, owner })
            }
            Place::Edge(side) if side.owner() != owner => Err(Error::NotAnEdge { side, owner }),
            _ => Ok(place),
        }
    }

    fn question(&self, mover: Colour) -> WholeBoard<'_> {
        WholeBoard::new(self.region(), mover, &self.prover).in_order(&self.order)
    }
}
