//! A whole board whose position graphs follow its stones, so that a move costs only the rows that it changes.
//!
//! Nothing is filled in here. The graphs then depend on the stones alone, and not on the order in which they came.

use std::borrow::Cow;
use std::sync::Arc;

use crate::grid::{Bits, Cell, Colour, PerWidth, vectorised, with_width};
use crate::region::{Graph, Task, Views, fill_in, seen_from};

/// The widest sets whose graphs are kept. Past 19x19 they take megabytes, and are made for each question.
const WIDEST_KEPT: usize = 6;

/// Red's graph and Blue's. On a whole board each decides the game.
#[derive(Clone, Default)]
pub(super) struct Sides<const W: usize> {
    graphs: [Graph<W>; 2],
    /// In each, the cells that are not plainly alive. A stone changes that only for the cells that it disturbs.
    doubtful: [Bits<W>; 2],
    /// Those that fill-in has disturbed since they were examined.
    disturbed: [Bits<W>; 2],
}

impl<const W: usize> Sides<W> {
    fn new(task: &Task) -> Self {
        let (blue, _) = (task.blue.as_ref()).expect("Blue has a view of a whole board");
        Self {
            graphs: [&task.red, blue].map(Graph::new),
            ..Self::default()
        }
    }

    #[inline(always)]
    fn put_all(&mut self, stones: &[Option<Colour>]) {
        for (side, graph) in self.graphs.iter_mut().enumerate() {
            for (cell, stone) in (graph.ports..).zip(stones) {
                stone.inspect(|&colour| graph.play(seen_from(side, colour), cell));
            }
        }
        self.examine(0, Bits::FULL);
        self.examine(1, Bits::FULL);
    }

    /// Fills the dead and captured cells, and gives those that Red and Blue captured.
    ///
    /// It goes in sweeps. A fill by an edge disturbs the whole row, which is then looked at once, and not after each.
    #[inline(always)]
    pub fn reduce(&mut self) -> [Bits<W>; 2] {
        let (mut captured, mut suspects) = ([Bits::EMPTY; 2], self.doubtful[0] | self.doubtful[1]);
        while !suspects.is_empty() {
            let filled = fill_in(self, None, std::mem::take(&mut suspects));
            for (side, captured) in captured.iter_mut().enumerate() {
                *captured |= filled.captured[side];
                let disturbed = std::mem::take(&mut self.disturbed[side]);
                self.examine(side, disturbed);
                suspects |= disturbed & self.doubtful[side];
            }
        }
        captured
    }

    /// Tests `cells` of one graph, so that the questions to come need not.
    #[inline(always)]
    fn examine(&mut self, side: usize, cells: Bits<W>) {
        let (graph, doubtful) = (&self.graphs[side], &mut self.doubtful[side]);
        *doubtful -= cells;
        for cell in cells & graph.cells {
            doubtful.0[cell / 64] |= u64::from(!graph.is_plainly_alive(cell)) << (cell % 64);
        }
    }
}

impl<const W: usize> Views<W> for Sides<W> {
    #[inline(always)]
    fn views(&self) -> usize {
        2
    }

    #[inline(always)]
    fn view(&self, side: usize) -> &Graph<W> {
        &self.graphs[side]
    }

    #[inline(always)]
    fn put(&mut self, colour: Colour, cell: usize) {
        for side in 0..2 {
            self.disturbed[side] |= self.graphs[side].disturbed_by(seen_from(side, colour), cell);
            self.graphs[side].play(seen_from(side, colour), cell);
        }
    }

    /// They wait for the next sweep.
    #[inline(always)]
    fn suspects(&self, _: usize, _: Colour, _: usize) -> Bits<W> {
        Bits::EMPTY
    }

    #[inline(always)]
    fn is_doubtful(&self, side: usize, cell: usize) -> bool {
        self.doubtful[side].has(cell)
    }
}

#[derive(Clone, Default)]
struct Kept<const W: usize> {
    empty: Arc<Sides<W>>,
    now: Sides<W>,
    /// For each move and graph, the rows of the cell's neighbours as they were, then the doubtful cells, and the cell's own row.
    rows: Vec<Bits<W>>,
}

impl<const W: usize> Kept<W> {
    fn play(&mut self, colour: Colour, cell: usize) {
        vectorised::<W, _>(
            #[inline(always)]
            || {
                for side in 0..2 {
                    let (graph, colour) = (&mut self.now.graphs[side], seen_from(side, colour));
                    for vertex in graph.near[cell] {
                        self.rows.push(graph.near[vertex]);
                    }
                    self.rows
                        .extend([self.now.doubtful[side], graph.near[cell]]);
                    let disturbed = graph.disturbed_by(colour, cell);
                    graph.play(colour, cell);
                    self.now.examine(side, disturbed);
                }
            },
        );
    }

    fn undo(&mut self, cell: usize) {
        for (graph, doubtful) in self.now.graphs.iter_mut().zip(&mut self.now.doubtful).rev() {
            let mut pop = || self.rows.pop().expect("the move has saved its rows");
            let near = pop();
            *doubtful = pop();
            let saved = self.rows.drain(self.rows.len() - near.len()..);
            for (vertex, row) in near.zip(saved) {
                graph.near[vertex] = row;
            }
            graph.near[cell] = near;
            graph.cells.insert(cell);
        }
    }
}

/// A place is the number of a cell, row by row.
pub(crate) struct LiveBoard {
    /// The game on the empty board.
    task: Arc<Task>,
    stones: Vec<Option<Colour>>,
    /// The places of the moves that can be taken back.
    played: Vec<usize>,
    kept: PerWidth,
}

/// Runs `$body` with `$kept` as the graphs of `$board`, if it keeps any. `$W` is their width.
macro_rules! if_kept {
    ($board:expr, $kept:ident, $W:ident => $body:expr) => {
        with_width!($board.task.red.vertices(), $W => if const { $W <= WIDEST_KEPT } {
            let $kept = $board.kept.get_mut::<$W, Kept<$W>>();
            $body;
        })
    };
}

impl LiveBoard {
    pub fn new(task: Task) -> Self {
        let mut board = Self {
            stones: vec![None; task.red.cells.len()],
            task: Arc::new(task),
            played: Vec::new(),
            kept: PerWidth::default(),
        };
        if_kept!(board, kept, W => kept.empty = Arc::new(Sides::new(&board.task)));
        board.rebuild();
        board
    }

    pub fn task(&self) -> &Task {
        &self.task
    }

    pub fn stones(&self) -> &[Option<Colour>] {
        &self.stones
    }

    pub fn set_all(&mut self, stones: &[Option<Colour>]) {
        self.stones.copy_from_slice(stones);
        self.rebuild();
    }

    pub fn set(&mut self, place: usize, stone: Option<Colour>) {
        self.stones[place] = stone;
        self.rebuild();
    }

    fn rebuild(&mut self) {
        self.played.clear();
        if_kept!(self, kept, W => {
            kept.rows.clear();
            kept.now.graphs.clone_from(&kept.empty.graphs);
            vectorised::<W, _>(#[inline(always)] || kept.now.put_all(&self.stones));
        });
    }

    /// The cell must be empty.
    pub fn play(&mut self, colour: Colour, place: usize) {
        self.stones[place] = Some(colour);
        self.played.push(place);
        if_kept!(self, kept, W => kept.play(colour, self.task.red.ports + place));
    }

    pub fn undo(&mut self) -> Option<Cell> {
        let place = self.played.pop()?;
        self.stones[place] = None;
        if_kept!(self, kept, W => kept.undo(self.task.red.ports + place));
        Some(self.task.red.cells[place])
    }

    pub(super) fn sides<const W: usize>(&self) -> Cow<'_, Sides<W>> {
        if const { W <= WIDEST_KEPT } {
            return Cow::Borrowed(&self.kept.get::<W, _>(Kept::default).now);
        }
        let mut sides = Sides::new(&self.task);
        sides.put_all(&self.stones);
        Cow::Owned(sides)
    }

    pub fn has_won(&self, colour: Colour) -> bool {
        with_width!(self.task.red.vertices(), W => self.sides::<W>().view(colour as usize).near[0].has(1))
    }
}

impl Clone for LiveBoard {
    fn clone(&self) -> Self {
        let kept = PerWidth::default();
        with_width!(self.task.red.vertices(), W => {
            kept.get::<W, _>(|| self.kept.get::<W, _>(Kept::<W>::default).clone());
        });
        Self {
            task: Arc::clone(&self.task),
            stones: self.stones.clone(),
            played: self.played.clone(),
            kept,
        }
    }
}
