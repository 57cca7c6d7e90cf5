//! A board for a page that reacts to its cells.

use super::scene::{Point, Rgb, Scene, Style, rounded};
use super::{board, svg};
use crate::{Cell, Region};

/// The picture of a region, and where each cell lies in it. Lengths are in the units of the markup.
///
/// ```
/// use hexcgt::Template;
/// use hexcgt::format::draw::Canvas;
///
/// let ziggurat = Template::named("ziggurat").unwrap().region();
/// assert_eq!(Canvas::of_region(&ziggurat).cells.len(), 9);
/// assert_eq!(Canvas::of_board(&ziggurat).cells.len(), 12);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// The left, the top, the width and the height.
    pub view_box: [f64; 4],
    /// SVG elements, with no background. Labels are escaped.
    pub markup: String,
    /// Row by row.
    pub cells: Vec<CanvasCell>,
}

/// The place of a cell on a [`Canvas`].
#[derive(Clone, Debug, PartialEq)]
pub struct CanvasCell {
    /// The cell.
    pub cell: Cell,
    /// Its middle.
    pub centre: [f64; 2],
    /// Its corners, as the `points` of a polygon.
    pub outline: String,
}

impl Canvas {
    /// With the cells of the region.
    pub fn of_region(region: &Region) -> Canvas {
        Canvas::new(region, region.cells())
    }

    /// With every cell of the region's board. Those outside the region are dashed.
    pub fn of_board(region: &Region) -> Canvas {
        Canvas::new(region, region.board().cells().collect())
    }

    fn new(region: &Region, cells: Vec<Cell>) -> Canvas {
        let mut scene = Scene::default();
        let dashed = Style {
            is_dashed: true,
            ..Style::line(Rgb::GREY, 0.5)
        };
        for &cell in cells.iter().filter(|&&cell| region.spot(cell).is_none()) {
            scene.path(
                board::hexagon(cell).chain(board::hexagon(cell).take(1)),
                dashed,
            );
        }
        scene.shapes.extend(board::among(region, &cells).shapes);
        let place = |cell| {
            let Point { x, y } = board::centre(cell);
            CanvasCell {
                cell,
                centre: [x, y].map(rounded),
                outline: svg::points(board::hexagon(cell)),
            }
        };
        Canvas {
            view_box: svg::view_box(&scene),
            markup: svg::elements(&scene),
            cells: cells.into_iter().map(place).collect(),
        }
    }
}
