//! Why a question has no answer: it was undecided, or it made no sense.

mod checked;
mod doubt;
mod help;

pub use doubt::Doubt;

use crate::budget::{DatabaseError, Stopped};
use crate::grid::{Cell, Colour, Place, Side};

/// The result of a library call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Everything that can go wrong in the library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    // Questions that were not settled.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Undecided(#[from] Doubt),
    #[error(
        "the lengths {first} to {last} connect, but no induction was found that gives the rest"
    )]
    OpenInduction { first: usize, last: usize },
    #[error("the search found no such board")]
    NoWitness,
    #[error(
        "no position with this value is known, in a database that is finished up to {cells} cells"
    )]
    NotInDatabase { cells: usize },
    #[error("the database is finished only up to {cells} cells")]
    PastDatabase { cells: usize },

    // Cells, boards and shapes.
    #[error("a board cannot have {rows} rows and {columns} columns")]
    BoardSize { rows: usize, columns: usize },
    #[error("`{0}` is not a cell")]
    NotACell(String),
    #[error("{cell} is not on this {rows}x{columns} board")]
    OffBoard {
        cell: Cell,
        rows: usize,
        columns: usize,
    },
    #[error("the board has {wanted} cells, but {given} were given")]
    CellCount { given: usize, wanted: usize },
    #[error("{boards} boards of {cells} cells were expected, but {given} cells were given")]
    BatchSize {
        boards: usize,
        cells: usize,
        given: usize,
    },
    #[error("there is no move to take back")]
    NothingToUndo,
    #[error("the region has no cells")]
    NoCells,
    #[error("the cell ({}, {}) is too far from the origin for a polyhex", .0.x, .0.y)]
    OutOfReach(Cell),
    #[error("polyhexes of this size cannot be listed")]
    PolyhexSize,
    #[error("the robber escapes, because the region {0}")]
    RobberEscapes(&'static str),

    // Regions.
    #[error("{0} is not in the region")]
    NotInRegion(Cell),
    #[error("{0} is not empty")]
    Occupied(Cell),
    #[error("this game has a swap already")]
    SecondSwap,
    #[error("{0} holds no stone")]
    NoStone(Cell),
    #[error("no cell is labelled `{0}`")]
    NoSuchLabel(String),
    #[error("several cells are labelled `{0}`")]
    AmbiguousLabel(String),
    #[error("this region is not a whole board")]
    NotWhole,
    #[error("this region is open, so it has no terminals to join")]
    Open,
    #[error("a walled region has no dual, because walls are always Blue")]
    WalledDual,
    #[error("after this turn the {0} edge would not run as a {owner} edge does", owner = .0.owner())]
    EdgeCannotTurn(Side),
    #[error("this region shows edges of both colours, and no mirror keeps both")]
    NoMirrorImage,
    #[error("this shift would take cells past the {0} side of the board")]
    ShiftedOff(Side),
    #[error("the {0} edge cannot move, so the region cannot leave it or come to touch it")]
    EdgeCannotMove(Side),
    #[error("{0} is red in one region and blue in the other")]
    StonesDisagree(Cell),
    #[error("the {0} edge of one region runs through the other, or is not where the other has it")]
    EdgesDisagree(Side),
    #[error("a walled region cannot be overlaid")]
    WalledOverlay,

    // Terminals.
    #[error("{cell} cannot be a terminal, because it holds no {owner} stone")]
    NotATerminal { cell: Cell, owner: Colour },
    #[error("the {side} edge cannot be a terminal for {owner}")]
    NotAnEdge { side: Side, owner: Colour },
    #[error("there is nothing to connect: {0} has fewer than two terminals")]
    TooFewTerminals(Colour),
    #[error("there are too many terminals for a region of this size")]
    TooManyTerminals,
    #[error("{0} is given twice as part of a terminal")]
    SharedByTerminals(Place),
    #[error("no terminal of this region is `{0}`")]
    NoSuchTerminal(String),
    #[error("this does not name each terminal once: the region has {0}")]
    NotANumbering(usize),
    #[error("this game is not the value of a region with terminals")]
    NoTerminalsToNumber,

    // Ladders, stretches and pivots.
    #[error("this pattern is no ladder escape, because {0}")]
    NotAnEscape(&'static str),
    #[error("this escape takes ladders on the rows 2 to {most}, and not on row {row}")]
    NoSuchLadder { row: usize, most: usize },
    #[error("a diagram cannot say that a blue stone counts as joined to the edge")]
    WiredForBlue,
    #[error("no cell names the columns to repeat")]
    NotAPiece,
    #[error("the stone to connect must be on the board, and {0} is empty")]
    NothingToPivot(Cell),
    #[error("a pivot needs just one {0} edge to connect to")]
    NotOneEdge(Colour),
    #[error("there is nothing to cut down, because the theorem is false")]
    FalseTheorem,

    // Games and posets.
    #[error("a game needs at least one option for each player")]
    NoOptions,
    #[error("`{name}` is not one of the outcomes here")]
    UnknownAtom { name: String, known: Vec<String> },
    #[error("the order runs in a circle through `{0}`")]
    CyclicOrder(String),
    #[error("a number cannot be declared in a poset")]
    NumberInPoset,
    #[error("a game that is not passable cannot be added")]
    NotPassable,
    #[error("a game with moves is not an outcome")]
    NotAnAtom,
    #[error("the table has no row for {0}")]
    NotMapped(String),
    #[error("the table has two rows for {0}")]
    MappedTwice(String),
    #[error(
        "the table is not monotone: {} ≤ {}, but their images are {} and {}",
        pair[0], pair[1], images[0], images[1]
    )]
    NotMonotone {
        pair: Box<[String; 2]>,
        images: Box<[String; 2]>,
    },

    // Games and regions that share no order.
    #[error("numbers and named outcomes have no order between them")]
    NumbersAndNames,
    #[error("these games come from posets that order their outcomes differently")]
    DifferentPosets,
    #[error("a dual has its outcomes in the opposite order, so these games share no poset")]
    OppositeOrders,
    #[error("the outcomes of a value's dual are not matched with those of a region")]
    DualOfValue,
    #[error("these games are not sums of equally many parts")]
    DifferentSums,
    #[error("these regions have different shapes")]
    DifferentShapes {
        /// Whether their values can be compared terminal by terminal.
        values_compare: bool,
    },
    #[error("these values come from diagrams whose untouched edges order the outcomes differently")]
    DifferentEdges,

    // Witnesses that cannot exist.
    #[error("this comparison holds on every board, so it has no witness")]
    ComparisonHolds,
    #[error("{cell} is never the only winning move: {}", rival.map_or("it loses".into(), |rival| format!("{rival} is at least as good")))]
    NeverOnlyMove { cell: Cell, rival: Option<Cell> },

    // Gluing.
    #[error("piece {piece} has {terminals} terminals, but {names} names")]
    WrongNumberOfNames {
        piece: usize,
        terminals: usize,
        names: usize,
    },
    #[error("a sum or a dual has no terminals to glue")]
    NoTerminalsToGlue,
    #[error("no piece has a terminal named {0}")]
    UnknownJunction(String),
    #[error("a gluing has at most {0} names and kept terminals")]
    TooManyJunctions(usize),
    #[error("these pieces cannot be joined in the plane without a crossing")]
    NotPlanar,
    #[error(
        "piece {0} is a value that ignores links which are worthless where its region lies, but may count here"
    )]
    ValueAtEdges(usize),

    // From a value to a region.
    #[error("no 3-terminal position has this value: {0}")]
    NotThreeTerminal(&'static str),
    #[error("no Hex position has this value, because it is not passable")]
    Unrealizable,
    #[error(transparent)]
    Database(#[from] DatabaseError),

    // Writing and drawing.
    #[error("this cannot be drawn as {format}")]
    WrongFormat {
        format: &'static str,
        possible: Vec<&'static str>,
    },
    #[error("this cannot be written as {format}: {reason}")]
    CannotWrite {
        format: &'static str,
        reason: &'static str,
        cure: &'static str,
    },
    #[error(
        "{format} cannot say that the terminal `{terminal}` is joined already, since it is not one group"
    )]
    Wired {
        terminal: String,
        format: &'static str,
    },
    #[error("this has {size} {parts}, and a picture holds at most {most}")]
    TooLargeToDraw {
        size: usize,
        most: usize,
        parts: &'static str,
    },
    #[error("the order has no element number {0}")]
    NoSuchElement(usize),

    // Requests that are out of reach.
    #[error("{0}")]
    NoCertificate(&'static str),
    #[error("{0}")]
    NoJobs(&'static str),
    #[error(
        "a search for templates takes a row from 1 up, at least one stone, and at most {0} empty cells"
    )]
    TemplateSearch(usize),
    #[error("there are too many values to list beyond depth {reached}, which has {count} already")]
    TooManyValues { reached: usize, count: usize },
    #[error("{reason}")]
    CannotGenerate { reason: String, cure: &'static str },
    #[error("there may be at most {most} {what}")]
    PastLimit { what: &'static str, most: usize },
}

impl Error {
    /// Whether the question made sense, but was not settled. Such an error never means "false".
    pub fn is_undecided(&self) -> bool {
        matches!(
            self,
            Self::Stopped(_)
                | Self::Undecided(_)
                | Self::OpenInduction { .. }
                | Self::NoWitness
                | Self::NotInDatabase { .. }
                | Self::PastDatabase { .. }
        )
    }
}
