//! The cure for each error.

use super::{Doubt, Error};
use crate::grid::{MAX_BOARD_SIZE, MAX_POLYHEX_SIZE, MOST_VERTICES, Polyhex};

impl Error {
    /// The cure, if there is a likely one.
    pub fn help(&self) -> Option<String> {
        Some(match self {
            Self::Undecided(Doubt::Hole | Doubt::ShelteredPorts) => {
                "add the cells that it surrounds to the region".into()
            }
            Self::Undecided(Doubt::BrokenRim) => {
                "add the cells between its parts to the region".into()
            }
            Self::NoWitness => "there may be none, or it may need a richer outside".into(),
            Self::ComparisonHolds => "`why` gives the strategy; the converse may have a witness".into(),
            Self::BoardSize { .. } => format!("each is from 1 to {MAX_BOARD_SIZE}"),
            Self::NotACell(_) => "a cell is a column and a row, such as c3".into(),
            Self::OffBoard { .. } => "a size is rows x columns".into(),
            Self::NothingToUndo => "setting a cell or the whole board forgets the moves before".into(),
            Self::OutOfReach(_) => format!("each coordinate is from -{0} to {0}", Polyhex::REACH),
            Self::PolyhexSize => format!("the number of cells is from 1 to {MAX_POLYHEX_SIZE}"),
            Self::RobberEscapes(_) => {
                "use a region in one part with no hole; `cop_wins(P)` tells".into()
            }
            Self::AmbiguousLabel(_) => "name the cell by its column and row".into(),
            Self::NotAnEdge { .. } => {
                "Red owns top and bottom, Blue owns left and right, and the diagram must show the edge"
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
            Self::ShiftedOff(_) => "no cell lies before a1, so shift the other region the other way".into(),
            Self::EdgeCannotMove(_) => "the bottom and the right edge move along, and turn(P) brings a region there".into(),
            Self::StonesDisagree(_) => "take one of the stones off with `lift`".into(),
            Self::EdgesDisagree(_) => "line the two up with `shift`".into(),
            Self::WalledOverlay => "put the walls up afterwards, as in walled(overlay(P, Q))".into(),
            Self::NotWhole => "a whole board shows all its cells and all four edges; for a template, ask connects".into(),
            Self::Open => "put stones round its empty cells, or write walled(P) to make the outside Blue".into(),
            Self::WrongNumberOfNames { .. } => "name each terminal, in the order of their numbers".into(),
            Self::NotPlanar => "check the order of the names; the kept terminals must go round the outside in the order given".into(),
            Self::ValueAtEdges(_) | Self::NoTerminalsToGlue => "glue the region itself".into(),
            Self::NotAnEscape(_) => "mark the column next to the pattern, as in `E +:a1 +:a2`, and a stone that is joined to the edge with an arrow towards it".into(),
            Self::NoSuchLadder { .. } => "a ladder is at most as high as the `+` column; draw one above the fifth row yourself, and ask `stretches`".into(),
            Self::WiredForBlue => "draw the ladder for Red, with ladder(dual(P), …); escapes(P) works as it is".into(),
            Self::NotOneEdge(_) => "show only that edge, as with edges=\"bottom\"".into(),
            Self::NotInDatabase { .. } | Self::PastDatabase { .. } => "make a larger one with `hexcgt database build`, and give it with --database".into(),
            Self::NotThreeTerminal(_) => "the outcomes are ⊤, ⊥, and side by side between them a, b and c".into(),
            Self::Unrealizable => "a stone never harms its owner, so G <| G holds in every position G; why(passable(…)) shows where it fails".into(),
            Self::Database(error) => error.help.into(),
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
