//! Cells, boards and the geometry of sets of cells.

mod bits;
mod board;
mod cell;
mod flood;
mod map;
mod polyhex;
mod shape;
mod sort;
mod vector;
mod widths;

pub(crate) use bits::Bits;
pub use board::{Board, Colour, MAX_BOARD_SIZE, Side};
pub use cell::Cell;
pub(crate) use flood::flood;
pub(crate) use map::CellMap;
pub use polyhex::{MAX_POLYHEX_SIZE, Polyhex};
pub use shape::Place;
pub(crate) use shape::Shape;
pub(crate) use sort::ColdSort;
pub(crate) use vector::{Simd, Vector};
pub(crate) use widths::{
    MOST_VERTICES, PerWidth, apart, array_of, at_same_width, inlined_if_narrow, unrolled_if_narrow,
    vectorised, with_width,
};
