//! The board and the moves that led to it. What is refused changes neither.

use std::path::Path;

use hexcgt::format::{SyntaxError, sgf};
use hexcgt::lang::Source;
use hexcgt::{Budget, Cell, Colour, Engine, Error, Region};

use super::{Answer, Refusal, refuse};

/// How far into a loaded record `undo` has every position. The largest board has fewer cells.
const MOST_MOVES_KEPT: usize = 5000;

/// A swap of pieces that no move has followed yet.
///
/// Benzene and HexGui up to 0.9 leave the board alone, and the same colour moves again. By the rule of that
/// name the stone is mirrored, and the other colour moves. So the colour that is named next tells which is meant.
#[derive(Clone, Copy)]
struct OpenSwap {
    by: Colour,
    opening: Cell,
}

#[derive(Clone)]
struct Moment {
    stones: Vec<Option<Colour>>,
    mover: Colour,
    swap: Option<OpenSwap>,
}

impl Moment {
    fn new(region: &Region, mover: Colour) -> Moment {
        let stone = |cell| region.spot(cell)?.stone;
        let stones = region.board().cells().map(stone).collect();
        Moment {
            stones,
            mover,
            swap: None,
        }
    }
}

#[derive(Clone)]
pub struct Game {
    pub engine: Engine,
    pub mover: Colour,
    swap: Option<OpenSwap>,
    before: Vec<Moment>,
}

impl Game {
    pub fn new(rows: usize, columns: usize, budget: &Budget) -> Answer<Game> {
        Ok(Game {
            engine: Engine::new(rows, columns, budget)?,
            mover: Colour::Red,
            swap: None,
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

    /// Starts anew from the board in `text`. Black is to move unless it has more stones.
    pub fn set_up(&mut self, text: &str) -> Answer<()> {
        let stone = |symbol: char| match symbol.to_ascii_lowercase() {
            '.' => Ok(None),
            'b' => Ok(Some(Colour::Red)),
            'w' => Ok(Some(Colour::Blue)),
            _ => refuse(format!(
                "`{symbol}` is not a cell; write b, w or . for each, row by row"
            )),
        };
        let stones = (text.chars().filter(|&symbol| symbol != '/').map(stone))
            .collect::<Answer<Vec<_>>>()?;
        let count = |colour| {
            stones
                .iter()
                .filter(|&&stone| stone == Some(colour))
                .count()
        };
        let mover = match count(Colour::Red) > count(Colour::Blue) {
            true => Colour::Blue,
            false => Colour::Red,
        };
        self.go_to(&Moment {
            stones,
            mover,
            swap: None,
        })?;
        self.before.clear();
        Ok(())
    }

    /// Starts anew with `moves` in turn, Black's first.
    pub fn replay(&mut self, moves: &[String], budget: &Budget) -> Answer<()> {
        let (mut game, board) = (self.clone(), self.engine.board());
        game.start(board.rows(), board.columns(), budget)?;
        for (number, word) in (1..).zip(moves) {
            // The colours alternate, so a swap of pieces mirrors the stone.
            let word = if word.eq_ignore_ascii_case("swap-pieces") {
                "swap"
            } else {
                word
            };
            (game.play(game.mover, word))
                .or_else(|Refusal(why)| refuse(format!("{why}, at move {number}")))?;
        }
        *self = game;
        Ok(())
    }

    fn now(&self) -> Moment {
        Moment {
            stones: self.engine.stones().to_vec(),
            mover: self.mover,
            swap: self.swap,
        }
    }

    fn go_to(&mut self, moment: &Moment) -> Answer<()> {
        self.engine.set_board(&moment.stones)?;
        (self.mover, self.swap) = (moment.mover, moment.swap);
        Ok(())
    }

    /// Reads an open swap in the way that gives `mover` the turn.
    fn face(&mut self, mover: Colour) -> Answer<()> {
        if let Some(OpenSwap { by, opening }) = self.swap {
            let (gone, kept) = match mover == by {
                true => (opening.mirrored(), opening),
                false => (opening, opening.mirrored()),
            };
            self.engine.set(gone, None)?;
            self.engine.set(kept, Some(!mover))?;
        }
        Ok(())
    }

    /// Puts a question about the board on which `mover` is to move.
    pub fn study<T>(
        &mut self,
        mover: Colour,
        question: impl FnOnce(&mut Engine) -> Answer<T>,
    ) -> Answer<T> {
        self.face(mover)?;
        let answer = question(&mut self.engine);
        self.face(self.mover)?;
        answer
    }

    pub fn play(&mut self, colour: Colour, word: &str) -> Answer<()> {
        let before = self.now();
        match word.to_lowercase().as_str() {
            // As in Benzene, these are no moves for `undo` to take back.
            "resign" | "forfeit" => return Ok(()),
            "pass" => self.place(colour, None)?,
            "swap-sides" => self.mover = self.opening(colour).map(|_| colour)?,
            "swap-pieces" => self.swap_pieces(colour, colour)?,
            // Benzene does not take this word, which is Little Golem's.
            "swap" => self.swap_pieces(colour, !colour)?,
            _ => self.place(colour, Some(word.parse()?))?,
        }
        self.before.push(before);
        Ok(())
    }

    fn place(&mut self, colour: Colour, cell: Option<Cell>) -> Answer<()> {
        if let Some(cell) = cell
            && self
                .study(colour, |engine| Ok(engine.stone(cell)?))?
                .is_some()
        {
            return refuse(format!("illegal move: {cell} is occupied"));
        }
        self.face(colour)?;
        (self.mover, self.swap) = (!colour, None);
        Ok(cell.map_or(Ok(()), |cell| self.engine.play(colour, cell))?)
    }

    /// Until a colour is named, the board is the one on which `next` is to move.
    fn swap_pieces(&mut self, by: Colour, next: Colour) -> Answer<()> {
        let (opening, board) = (self.opening(by)?, self.engine.board());
        if board.rows() == board.columns() {
            self.swap = Some(OpenSwap { by, opening });
        } else if next != by {
            return refuse("illegal move: only a square board has a swap of pieces");
        }
        self.mover = next;
        self.face(next)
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

    /// Plays the main line of an SGF file, up to so many `stones` if it has more.
    ///
    /// As in Benzene, swaps, passes and resigning are not counted, and `undo` does not stop at them.
    pub fn load(
        &mut self,
        path: &str,
        stones: usize,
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
        let mut numbers = record.stone_moves();
        let is_cut = stones <= numbers.len();
        numbers.truncate(stones);
        let moves = is_cut.then(|| numbers.last().copied().unwrap_or(0));
        let last = record.position(moves, &[]).map_err(wrong)?;
        let board = last.region.board();

        let mut line = Vec::new();
        for number in numbers.into_iter().take(MOST_MOVES_KEPT) {
            limits.check().map_err(Error::from)?;
            let position = record.position(Some(number - 1), &[]).map_err(wrong)?;
            if position.region.board() == board {
                line.push(Moment::new(&position.region, position.mover));
            }
        }
        self.start(board.rows(), board.columns(), tables)?;
        self.before = line;
        self.go_to(&Moment::new(&last.region, last.mover))
    }
}
