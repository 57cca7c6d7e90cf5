//! The moves of one game on a whole board, in the order of play.

use std::fmt;

use super::{Region, Spot};
use crate::error::{Error, Result};
use crate::grid::{Board, Cell, Colour, Side};

/// A few bytes of SGF can set a whole board up, so the size of a file does not bound its changes.
const MOST_CHANGES: usize = 1_000_000;

/// What a player does on a turn. It displays as SGF writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ply {
    /// Puts a stone on an empty cell.
    Place(Cell),
    /// Gives the turn away.
    Pass,
    /// The board is mirrored and the stones change colour.
    SwapPieces,
    /// The players change colours, which leaves the board and the colour to move as they are.
    SwapSides,
    /// Gives the game up.
    Resign,
    /// Loses by the rules of the event, as on time.
    Forfeit,
}

impl Ply {
    /// Whether it is either kind of swap.
    pub fn is_swap(self) -> bool {
        matches!(self, Self::SwapPieces | Self::SwapSides)
    }

    /// Whether it is a resignation or a forfeit.
    pub fn gives_up(self) -> bool {
        matches!(self, Self::Resign | Self::Forfeit)
    }

    /// Whether the other colour is to move after it. The other plies need not wait for their player's turn.
    pub(crate) fn takes_a_turn(self) -> bool {
        matches!(self, Self::Place(_) | Self::Pass | Self::SwapPieces)
    }
}

impl fmt::Display for Ply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(cell) => f.pad(&cell.to_string()),
            Self::Pass => f.pad("pass"),
            Self::SwapPieces => f.pad("swap-pieces"),
            Self::SwapSides => f.pad("swap-sides"),
            Self::Resign => f.pad("resign"),
            Self::Forfeit => f.pad("forfeit"),
        }
    }
}

/// A move, or a change to the position that is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Change {
    Move(Colour, Ply),
    SetUp(Cell, Option<Colour>),
    Mover(Colour),
}

/// A whole board, and the moves that led to it. Colours need not alternate.
///
/// ```
/// use hexcgt::{Colour, GameRecord, Ply};
///
/// let mut game = GameRecord::new(5, 5)?;
/// game.play(Colour::Red, Ply::Place("a2".parse()?))?;
/// game.play(Colour::Blue, Ply::SwapPieces)?;
/// assert_eq!(game.region().stones(Colour::Blue), ["b1".parse()?]);
/// assert_eq!(game.after(1).unwrap().mover(), Colour::Blue);
/// # Ok::<(), hexcgt::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameRecord {
    first_board: Board,
    changes: Vec<Change>,
    board: Board,
    stones: Vec<Option<Colour>>,
    mover: Colour,
    count: usize,
    has_swapped: bool,
}

impl GameRecord {
    /// An empty board, with Red to move.
    pub fn new(rows: usize, columns: usize) -> Result<Self> {
        Ok(Self::on(Board::new(rows, columns, Side::ALL)?))
    }

    pub(crate) fn on(board: Board) -> Self {
        Self {
            first_board: board,
            changes: Vec::new(),
            board,
            stones: vec![None; board.rows() * board.columns()],
            mover: Colour::Red,
            count: 0,
            has_swapped: false,
        }
    }

    /// Adds a move, unless its cell is taken or off the board, or it is a second swap.
    pub fn play(&mut self, colour: Colour, ply: Ply) -> Result<()> {
        self.apply(Change::Move(colour, ply))
    }

    /// Puts a stone down, or takes one off, by no move.
    pub fn set_up(&mut self, cell: Cell, stone: Option<Colour>) -> Result<()> {
        self.apply(Change::SetUp(cell, stone))
    }

    /// Gives the turn to `colour`, by no move.
    pub fn set_mover(&mut self, colour: Colour) -> Result<()> {
        self.apply(Change::Mover(colour))
    }

    /// Stops short of a move. Colours need not alternate, so that move knows best whose turn it is.
    pub(crate) fn await_move(&mut self, colour: Colour, ply: Ply) -> Result<()> {
        match ply {
            Ply::Place(_) | Ply::Pass => self.set_mover(colour),
            _ => Ok(()),
        }
    }

    pub(crate) fn apply(&mut self, change: Change) -> Result<()> {
        if self.changes.len() == MOST_CHANGES {
            let (what, most) = ("moves and set-up stones in a game", MOST_CHANGES);
            return Err(Error::PastLimit { what, most });
        }
        match change {
            Change::Mover(colour) if colour == self.mover => return Ok(()),
            Change::Mover(colour) => self.mover = colour,
            Change::SetUp(cell, stone) => self.stones[self.board.place_of(cell)?] = stone,
            Change::Move(colour, ply) => {
                match ply {
                    Ply::Place(cell) => match &mut self.stones[self.board.place_of(cell)?] {
                        Some(_) => return Err(Error::Occupied(cell)),
                        empty => *empty = Some(colour),
                    },
                    _ if ply.is_swap() && self.has_swapped => return Err(Error::SecondSwap),
                    Ply::SwapPieces => self.swap_pieces(),
                    _ => {}
                }
                if ply.takes_a_turn() {
                    self.mover = !colour;
                }
                self.has_swapped |= ply.is_swap();
                self.count += 1;
            }
        }
        self.changes.push(change);
        Ok(())
    }

    fn swap_pieces(&mut self) {
        let columns = self.board.columns();
        self.board = self.board.mirrored();
        let old = |cell: Cell| self.stones[cell.x as usize * columns + cell.y as usize];
        let swapped = |cell| old(cell).map(|stone: Colour| !stone);
        self.stones = self.board.cells().map(swapped).collect();
    }

    /// The size of the board now. Swapping pieces exchanges its rows and columns.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The size of the board before the first move.
    pub fn first_board(&self) -> Board {
        self.first_board
    }

    /// The colour that moves next.
    pub fn mover(&self) -> Colour {
        self.mover
    }

    /// How many moves were made. Swaps, passes and resigning count, and set-up stones do not.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Each move as it was played, with the colour that its player had then.
    pub fn moves(&self) -> impl Iterator<Item = (Colour, Ply)> + '_ {
        self.changes.iter().filter_map(|change| match *change {
            Change::Move(colour, ply) => Some((colour, ply)),
            _ => None,
        })
    }

    pub(crate) fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The contents of each cell, row by row.
    pub(crate) fn stones(&self) -> &[Option<Colour>] {
        &self.stones
    }

    /// The position now.
    pub fn region(&self) -> Region {
        Region::of_stones(self.board, &self.stones)
    }

    /// The board and its stones if this move were made.
    pub(crate) fn stones_after(
        &self,
        colour: Colour,
        ply: Ply,
    ) -> Result<(Board, Vec<Option<Colour>>)> {
        let mut next = Self::on(self.board);
        next.stones.copy_from_slice(&self.stones);
        next.play(colour, ply)?;
        Ok((next.board, next.stones))
    }

    /// Calls `visit` with the game as it stood just before each move, and that move. Gives the game at the end.
    pub(crate) fn replay(&self, mut visit: impl FnMut(&Self, Colour, Ply)) -> Self {
        let mut game = Self::on(self.first_board);
        for &change in &self.changes {
            if let Change::Move(colour, ply) = change {
                visit(&game, colour, ply);
            }
            game.apply(change).expect("it was allowed before");
        }
        game
    }

    /// The game after its first `moves`, if it has so many.
    pub fn after(&self, moves: usize) -> Option<Self> {
        let mut then = None;
        let end = self.replay(|game, colour, ply| {
            if game.count == moves {
                let game = then.insert(game.clone());
                game.await_move(colour, ply).expect("the move had room");
            }
        });
        then.or((moves == self.count).then_some(end))
    }

    /// For each move, the cell that now holds its stone, if any does. [`Region::numbered`] shows them.
    pub fn cells_of_moves(&self) -> Vec<Option<Cell>> {
        let (mut cells, mut numbers) = (Vec::new(), hashbrown::HashMap::<Cell, usize>::new());
        for &change in &self.changes {
            match change {
                Change::Move(_, ply) => {
                    if ply == Ply::SwapPieces {
                        let mirrored = |(cell, number): (Cell, _)| (cell.mirrored(), number);
                        numbers = numbers.into_iter().map(mirrored).collect();
                    } else if let Ply::Place(cell) = ply {
                        numbers.insert(cell, cells.len());
                    }
                    cells.push(None);
                }
                Change::SetUp(cell, _) => _ = numbers.remove(&cell),
                Change::Mover(_) => {}
            }
        }
        for (cell, number) in numbers {
            cells[number] = Some(cell);
        }
        cells
    }
}

impl Region {
    /// All of `board`, with these `stones` row by row.
    pub(crate) fn of_stones(board: Board, stones: &[Option<Colour>]) -> Region {
        let spots = stones.iter().map(|&stone| Spot::from(stone));
        Region::new(board, board.cells().zip(spots)).expect("a board holds its own cells")
    }
}
