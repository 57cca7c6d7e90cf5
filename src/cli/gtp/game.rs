//! The board and the moves that led to it. What is refused changes neither.

use std::path::Path;

use hexcgt::format::{SyntaxError, sgf};
use hexcgt::lang::Source;
use hexcgt::{Budget, Cell, Colour, Engine, Error, Region};

use super::{Answer, Refusal, refuse};

/// How far into a loaded record `undo` has every position. The largest board has fewer cells.
const MOST_MOVES_KEPT: usize = 5000;

struct Moment {
    stones: Vec<Option<Colour>>,
    mover: Colour,
}

impl Moment {
    fn new(region: &Region, mover: Colour) -> Moment {
        let stone = |cell| region.spot(cell)?.stone;
        let stones = region.board().cells().map(stone).collect();
        Moment { stones, mover }
    }
}

pub struct Game {
    pub engine: Engine,
    pub mover: Colour,
    before: Vec<Moment>,
}

impl Game {
    pub fn new(rows: usize, columns: usize, budget: &Budget) -> Answer<Game> {
        Ok(Game {
            engine: Engine::new(rows, columns, budget)?,
            mover: Colour::Red,
            before: Vec::new(),
        })
    }

    /// Empties the board. What the engine has learnt is kept if the size stays.
    pub fn start(&mut self, rows: usize, columns: usize, budget: &Budget) -> Answer<()> {
        let empty = Region::whole(rows, columns)?;
        if empty.board() != self.engine.board() {
            *self = Game::new(rows, columns, budget)?;
        }
        self.before.clear();
        self.go_to(&Moment::new(&empty, Colour::Red))
    }

    /// Drops what the engine has learnt.
    pub fn forget(&mut self, budget: &Budget) -> Answer<()> {
        let (now, board) = (self.now(), self.engine.board());
        self.engine = Engine::new(board.rows(), board.columns(), budget)?;
        self.go_to(&now)
    }

    fn now(&self) -> Moment {
        Moment::new(&self.engine.region(), self.mover)
    }

    fn go_to(&mut self, moment: &Moment) -> Answer<()> {
        self.engine.set_board(&moment.stones)?;
        self.mover = moment.mover;
        Ok(())
    }

    pub fn play(&mut self, colour: Colour, word: &str) -> Answer<()> {
        let before = self.now();
        self.mover = match word.to_lowercase().as_str() {
            // As in Benzene, these are no moves for `undo` to take back.
            "resign" | "forfeit" => return Ok(()),
            "pass" => !colour,
            "swap-sides" => self.opening(colour).map(|_| colour)?,
            "swap-pieces" | "swap" => {
                let (opening, board) = (self.opening(colour)?, self.engine.board());
                if board.rows() != board.columns() {
                    return refuse("illegal move: only a square board has a swap of pieces");
                }
                self.engine.set(opening, None)?;
                self.engine.set(opening.mirrored(), Some(colour))?;
                !colour
            }
            _ => {
                let cell: Cell = word.parse()?;
                if self.engine.stone(cell)?.is_some() {
                    return refuse(format!("illegal move: {cell} is occupied"));
                }
                self.engine.set(cell, Some(colour))?;
                !colour
            }
        };
        self.before.push(before);
        Ok(())
    }

    /// The stone that `colour` may swap.
    fn opening(&self, colour: Colour) -> Answer<Cell> {
        let region = self.engine.region();
        match (&region.stones(!colour)[..], &region.stones(colour)[..]) {
            (&[opening], []) if self.before.len() <= 1 => Ok(opening),
            _ => refuse("illegal move: a swap answers the first stone"),
        }
    }

    pub fn undo(&mut self) -> Answer<()> {
        match self.before.pop() {
            Some(moment) => self.go_to(&moment),
            None => refuse("cannot undo: no move has been played"),
        }
    }

    /// Plays the main line of an SGF file, up to so many `moves` if it has more.
    pub fn load(
        &mut self,
        path: &str,
        moves: usize,
        tables: &Budget,
        limits: &Budget,
    ) -> Answer<()> {
        if !Path::new(path).is_file() {
            return refuse(format!("cannot load file: there is no file {path}"));
        }
        let read = Source::read(path).or_else(|error| refuse(format!("cannot load file: {error}")));
        let text = read?.text;
        let wrong = |error: SyntaxError| {
            let line = text[..error.span.start].matches('\n').count() + 1;
            Refusal::with_help(
                format!("cannot load file: line {line}: {error}"),
                error.help,
            )
        };
        let record = sgf::read(&text).map_err(wrong)?;
        let after = |moves| record.position(Some(moves), &[]);
        let last = (after(moves).or_else(|_| record.position(None, &[]))).map_err(wrong)?;
        let board = last.region.board();

        let mut line = Vec::new();
        for position in (0..=moves.min(MOST_MOVES_KEPT)).map_while(|moves| after(moves).ok()) {
            limits.check().map_err(Error::from)?;
            if position.region.board() == board {
                line.push(Moment::new(&position.region, position.mover));
            }
        }
        line.pop();
        self.start(board.rows(), board.columns(), tables)?;
        self.before = line;
        self.go_to(&Moment::new(&last.region, last.mover))
    }
}
