//! Why a question has no answer: it was undecided, or it made no sense.

use crate::budget::Stopped;
use crate::grid::{
    Cell, Colour, MAX_BOARD_SIZE, MAX_POLYHEX_SIZE, MOST_VERTICES, Place, Polyhex, Side,
};

/// The result of a library call.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why the order of a region's outcomes is only partly known. A yes is still right; a no may not be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Doubt {
    /// The region surrounds outside cells that wires could use.
    #[error("the region has a hole, so its links do not settle the order of its outcomes")]
    Hole,
    /// One walk round the region does not pass each port once.
    #[error(
        "the region meets the edges with a rim that one walk does not cover, \
         so its links do not settle the order of its outcomes"
    )]
    BrokenRim,
    /// There are too many sheltered ports to colour.
    #[error("the region has too many sheltered cells beside it to try their colourings")]
    ShelteredPorts,
}

/// Everything that can go wrong in the library.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message describes its variant")]
pub enum Error {
    #[error(transparent)]
    Stopped(#[from] Stopped),
    #[error(transparent)]
    Undecided(#[from] Doubt),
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
    #[error("the region has no cells")]
    NoCells,
    #[error("the cell ({}, {}) is too far from the origin for a polyhex", .0.x, .0.y)]
    OutOfReach(Cell),
    #[error("polyhexes of this size cannot be listed")]
    PolyhexSize,
    #[error("{0} is not in the region")]
    NotInRegion(Cell),
    #[error("the robber escapes, because the region {0}")]
    RobberEscapes(&'static str),
    #[error("{0} is not empty")]
    Occupied(Cell),
    #[error("no cell is labelled `{0}`")]
    NoSuchLabel(String),
    #[error("several cells are labelled `{0}`")]
    AmbiguousLabel(String),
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
    #[error(
        "{format} cannot say that the terminal `{terminal}` is joined already, since it is not one group"
    )]
    Wired {
        terminal: String,
        format: &'static str,
    },
    #[error("no terminal of this region is `{0}`")]
    NoSuchTerminal(String),
    #[error("this does not name each terminal once: the region has {0}")]
    NotANumbering(usize),
    #[error("this game is not the value of a region with terminals")]
    NoTerminalsToNumber,
    #[error("a walled region has no dual, because walls are always Blue")]
    WalledDual,
    #[error("after this turn the {0} edge would not run as a {owner} edge does", owner = .0.owner())]
    EdgeCannotTurn(Side),
    #[error("this region shows edges of both colours, and no mirror keeps both")]
    NoMirrorImage,
    #[error("a search for templates takes a row from 1 up, and at most {0} empty cells")]
    TemplateSearch(usize),
    #[error("this region is not a whole board")]
    NotWhole,
    #[error("this region is open, so it has no terminals to join")]
    Open,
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
    #[error("a game needs at least one option for each player")]
    NoOptions,
    #[error("`{name}` is not one of the outcomes here")]
    UnknownAtom { name: String, known: Vec<String> },
    #[error("the order runs in a circle through `{0}`")]
    CyclicOrder(String),
    #[error("a number cannot be declared in a poset")]
    NumberInPoset,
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
    #[error("there are too many values to list beyond depth {reached}, which has {count} already")]
    TooManyValues { reached: usize, count: usize },
    #[error("these regions have different shapes")]
    DifferentShapes {
        /// Whether their values can be compared terminal by terminal.
        values_compare: bool,
    },
    #[error("these values come from diagrams whose untouched edges order the outcomes differently")]
    DifferentEdges,
    #[error("{reason}")]
    CannotGenerate { reason: String, cure: &'static str },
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
    #[error("this has {size} {parts}, and a picture holds at most {most}")]
    TooLargeToDraw {
        size: usize,
        most: usize,
        parts: &'static str,
    },
    #[error("there may be at most {most} {what}")]
    PastLimit { what: &'static str, most: usize },
    #[error("the order has no element number {0}")]
    NoSuchElement(usize),
}

impl Error {
    /// Whether the question made sense, but was not settled. Such an error never means "false".
    pub fn is_undecided(&self) -> bool {
        matches!(self, Self::Stopped(_) | Self::Undecided(_))
    }

    /// The cure, if there is a likely one.
    pub fn help(&self) -> Option<String> {
        Some(match self {
            Self::Undecided(Doubt::Hole | Doubt::ShelteredPorts) => {
                "add the cells that it surrounds to the region".into()
            }
            Self::Undecided(Doubt::BrokenRim) => {
                "add the cells between its parts to the region".into()
            }
            Self::BoardSize { .. } => format!("each is from 1 to {MAX_BOARD_SIZE}"),
            Self::NotACell(_) => "a cell is a column and a row, such as c3".into(),
            Self::OffBoard { .. } => "a size is rows x columns".into(),
            Self::OutOfReach(_) => format!("each coordinate is from -{0} to {0}", Polyhex::REACH),
            Self::PolyhexSize => format!("the number of cells is from 1 to {MAX_POLYHEX_SIZE}"),
            Self::RobberEscapes(_) => {
                "use a region in one part with no hole; `cop_wins(P)` tells".into()
            }
            Self::AmbiguousLabel(_) => "name the cell by its column and row".into(),
            Self::NotAnEdge { .. } => {
                "Red owns top and bottom, Blue owns left and right, and the region must touch the edge"
                    .into()
            }
            Self::TooFewTerminals(_) => {
                "the terminals are the edges and the stones with arrows, or all stones if none has one"
                    .into()
            }
            Self::TooManyTerminals => format!("the terminals and the empty cells must be fewer than {MOST_VERTICES} together"),
            Self::NoSuchTerminal(_) | Self::NotANumbering(_) => "terminals(P) lists them in the order of their numbers".into(),
            Self::Wired { .. } => "print the region, which keeps its terminals, or join the stones first".into(),
            Self::NoTerminalsToNumber => "the atoms of any game can be renamed with `map`".into(),
            Self::WalledDual => "take the dual before the walls, and ask about Blue, as in connects(dual(P), blue)".into(),
            Self::EdgeCannotTurn(_) => "a region that shows an edge can only make a half turn".into(),
            Self::NoMirrorImage => "dual(P) mirrors it and swaps the colours, and turn(P) gives it a half turn".into(),
            Self::NotWhole => "a whole board shows all its cells and all four edges; for a template, ask connects".into(),
            Self::Open => "put stones round its empty cells, or write walled(P) to make the outside Blue".into(),
            Self::WrongNumberOfNames { .. } => "name each terminal, in the order of their numbers".into(),
            Self::NotPlanar => "check the order of the names; the kept terminals must go round the outside in the order given".into(),
            Self::ValueAtEdges(_) | Self::NoTerminalsToGlue => "glue the region itself".into(),
            Self::NoOptions => "a game with no moves is an atom, such as ⊤ or ⊥".into(),
            Self::UnknownAtom { known, .. } => format!("the outcomes are {}", known.join(", ")),
            Self::NumberInPoset => "numbers are in a chain already".into(),
            Self::DifferentPosets => "declare one poset that holds all their outcomes".into(),
            Self::OppositeOrders => "compare duals with duals, or declare the reversed poset and write the other game in it".into(),
            Self::DualOfValue => "take the dual of the region first, as in value(dual(P))".into(),
            Self::DifferentSums => "a sum has an outcome for each part; map turns them into one".into(),
            Self::NotPassable => "sums keep the order only if G <| G holds in every position G of the parts".into(),
            Self::NotMapped(_) | Self::MappedTwice(_) => "give each outcome of the game one row, with its image last".into(),
            Self::NotMonotone { .. } => "the image of the lesser outcome must be at most that of the greater".into(),
            Self::TooManyValues { reached, .. } => format!("ask for depth {reached}, or for fewer outcomes"),
            Self::DifferentShapes { values_compare: true } => {
                "write value(P) <= value(Q) to compare them terminal by terminal".into()
            }
            Self::DifferentShapes { values_compare: false } => {
                "their cells and touched edges must agree after a shift, and walled ones need the same terminals"
                    .into()
            }
            Self::DifferentEdges => "compare the regions themselves, or show the same edges".into(),
            Self::WrongFormat { possible, .. } => format!("choose {}", possible.join(" or ")),
            Self::CannotWrite { cure, .. } | Self::CannotGenerate { cure, .. } => (*cure).into(),
            Self::TooLargeToDraw { .. } => "print it instead, or draw a part of it".into(),
            _ => return None,
        })
    }
}
