//! The stored forms of cells, regions, frames and links.

use hashbrown::HashSet;

use super::{Serialise, deserialise_all, serialise_all};
use crate::grid::{Board, Cell, Colour, MOST_VERTICES, Place, Side};
use crate::region::{Frame, Links, Region, Shade, Spot, Terminal};

impl Serialise for Cell {
    type Stored = (i16, i16);

    fn serialise(&self) -> Self::Stored {
        (self.x, self.y)
    }

    fn deserialise((x, y): Self::Stored) -> Option<Self> {
        Some(Cell::new(x, y))
    }
}

impl Serialise for Side {
    type Stored = u8;

    fn serialise(&self) -> u8 {
        *self as u8
    }

    fn deserialise(side: u8) -> Option<Self> {
        Side::ALL.get(usize::from(side)).copied()
    }
}

impl Serialise for Terminal {
    type Stored = (Option<u8>, Vec<(i16, i16)>);

    fn serialise(&self) -> Self::Stored {
        (self.edge.serialise(), serialise_all(&self.cells))
    }

    fn deserialise((edge, cells): Self::Stored) -> Option<Self> {
        let (edge, cells) = (Serialise::deserialise(edge)?, deserialise_all(cells)?);
        Some(Terminal { edge, cells })
    }
}

impl Serialise for Shade {
    type Stored = (u8, String);

    fn serialise(&self) -> Self::Stored {
        match self {
            Shade::Grey => (0, String::new()),
            Shade::Red => (1, String::new()),
            Shade::Blue => (2, String::new()),
            Shade::Other(name) => (3, name.clone()),
        }
    }

    fn deserialise((variant, name): Self::Stored) -> Option<Self> {
        let shades = [Shade::Grey, Shade::Red, Shade::Blue, Shade::Other(name)];
        shades.into_iter().nth(variant.into())
    }
}

impl Serialise for Spot {
    type Stored = (Option<bool>, Option<String>, Option<(u8, String)>);

    fn serialise(&self) -> Self::Stored {
        let is_red = self.stone.map(|stone| stone == Colour::Red);
        (is_red, self.label.clone(), self.shade.serialise())
    }

    fn deserialise((is_red, label, shade): Self::Stored) -> Option<Self> {
        Some(Spot {
            stone: is_red.map(red_if),
            label,
            shade: Serialise::deserialise(shade)?,
        })
    }
}

pub(super) fn red_if(is_red: bool) -> Colour {
    if is_red { Colour::Red } else { Colour::Blue }
}

impl Serialise for Board {
    type Stored = (usize, usize, Vec<u8>);

    fn serialise(&self) -> Self::Stored {
        let edges = self.edges().map(|side| side.serialise());
        (self.rows(), self.columns(), edges.collect())
    }

    fn deserialise((rows, columns, edges): Self::Stored) -> Option<Self> {
        Board::new(rows, columns, deserialise_all::<Side>(edges)?).ok()
    }
}

/// The terminals, if there are any, and whether they are walled in.
type Walls = Option<(Vec<<Terminal as Serialise>::Stored>, bool)>;

impl Serialise for Region {
    type Stored = (
        <Board as Serialise>::Stored,
        Vec<((i16, i16), <Spot as Serialise>::Stored)>,
        Walls,
        Vec<(i16, i16)>,
        Vec<u8>,
    );

    fn serialise(&self) -> Self::Stored {
        let spots = self
            .spots()
            .map(|(cell, spot)| (cell.serialise(), spot.serialise()));
        let walls =
            (self.terminals()).map(|terminals| (serialise_all(&terminals), self.is_walled()));
        let (added, required) = (serialise_all(self.added()), serialise_all(self.required()));
        (
            self.board().serialise(),
            spots.collect(),
            walls,
            added,
            required,
        )
    }

    fn deserialise((board, spots, walls, added, required): Self::Stored) -> Option<Self> {
        let spot = |(cell, spot)| Cell::deserialise(cell).zip(Spot::deserialise(spot));
        let spots: Vec<_> = spots.into_iter().map(spot).collect::<Option<_>>()?;
        let region = Region::new(Board::deserialise(board)?, spots).ok()?;
        let region = region.with_provenance(deserialise_all(added)?, &deserialise_all(required)?);
        match walls {
            Some((terminals, walled)) if !terminals.contains(&(None, Vec::new())) => {
                with_terminals(&region, deserialise_all(terminals)?, walled)
            }
            Some(_) => None,
            None => Some(region),
        }
    }
}

impl Region {
    /// Format 1 ends before the added stones and the required edges. All else is stored alike in each.
    pub(crate) fn from_bytes_in(format: u8, bytes: &[u8]) -> Option<Region> {
        const TWO_EMPTY_LISTS: [u8; 8] = [0; 8];
        match format {
            1 => Region::from_bytes(&[bytes, &TWO_EMPTY_LISTS].concat()),
            _ => Region::from_bytes(bytes),
        }
    }
}

/// `None` unless `region` can have these terminals.
fn with_terminals(region: &Region, terminals: Vec<Terminal>, is_walled: bool) -> Option<Region> {
    let is_red = |place| match place {
        Place::Edge(side) => side.owner() == Colour::Red && region.board().has_edge(side),
        Place::Cell(cell) => {
            (region.spot(cell)).is_some_and(|spot| spot.stone == Some(Colour::Red))
        }
    };
    let mut seen = HashSet::new();
    let mut fits = (terminals.iter().flat_map(Terminal::places))
        .all(|place| is_red(place) && seen.insert(place));
    if !is_walled {
        let own = region.terminals()?;
        fits &= own.len() == terminals.len() && own.iter().all(|one| terminals.contains(one));
    }
    fits.then(|| region.with_terminals(terminals, is_walled))
}

impl Serialise for Frame {
    type Stored = (
        <Board as Serialise>::Stored,
        Vec<(i16, i16)>,
        Walls,
        Vec<(i16, i16)>,
    );

    fn serialise(&self) -> Self::Stored {
        let walls =
            (self.terminals()).map(|terminals| (serialise_all(terminals), self.is_walled()));
        let fringe = (0..self.ports())
            .filter(|_| self.is_walled())
            .filter_map(|port| Some(self.place(port)?.cell()?.serialise()));
        let shape = self.shape();
        let cells = serialise_all(shape.cells());
        (shape.board().serialise(), cells, walls, fringe.collect())
    }

    fn deserialise((board, cells, walls, fringe): Self::Stored) -> Option<Self> {
        let (is_open, (terminals, is_walled)) = (walls.is_none(), walls.unwrap_or_default());
        let terminals: Vec<Terminal> = deserialise_all(terminals)?;
        let spots = deserialise_all::<Cell>(cells)?.into_iter().map(|cell| {
            let is_red = terminals.iter().any(|held| held.cells.contains(&cell));
            (cell, Some(red_if(is_red)).into())
        });
        let outline = Region::new(Board::deserialise(board)?, spots).ok()?;
        if is_open {
            return Some(Frame::open(outline.shape()));
        }
        let outline = with_terminals(&outline, terminals, is_walled)?;
        let fringe: Vec<Cell> = deserialise_all(fringe)?;
        // Where a board has no edge, the fringe lies one step beyond it.
        let near = |place: i16, length: usize| (-1..=length as i16).contains(&place);
        let board = outline.board();
        let is_near = |cell: &Cell| near(cell.x, board.columns()) && near(cell.y, board.rows());
        let frame = match is_walled {
            true if !fringe.iter().all(is_near) => return None,
            true => Frame::walled(&outline, fringe),
            false => Frame::of(&outline),
        };
        (frame.ports() <= MOST_VERTICES).then_some(frame)
    }
}

impl Serialise for Links {
    /// For each port, the ports that it is linked to.
    type Stored = Vec<Vec<u16>>;

    fn serialise(&self) -> Self::Stored {
        let row = |port| self.neighbours(port).map(|other| other as u16).collect();
        (0..self.ports()).map(row).collect()
    }

    fn deserialise(rows: Self::Stored) -> Option<Self> {
        let is_port = |&port: &u16| usize::from(port) < rows.len();
        if rows.len() > MOST_VERTICES || !rows.iter().flatten().all(is_port) {
            return None;
        }
        let mut links = Links::none(rows.len());
        for (port, row) in rows.into_iter().enumerate() {
            (row.into_iter()).for_each(|other| links.join(&[port, other.into()]));
        }
        Some(links)
    }
}
