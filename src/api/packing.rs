//! Regions, games and outcomes as bytes. Their text will not do: it leaves out what the atoms mean.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Game;
use super::outcomes::{Meaning, Outcomes};
use super::product::Tuples;
use crate::game::{Atom, Dag, Form, Poset};
use crate::grid::{Board, Cell, Colour, Side};
use crate::region::{Frame, Links, Region, Shade, Spot, Terminal};

/// Something that is stored as nested tuples and lists.
pub(crate) trait Pack: Sized {
    type Packed: BorshSerialize + BorshDeserialize;

    fn pack(&self) -> Self::Packed;

    fn unpack(packed: Self::Packed) -> Option<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        borsh::to_vec(&self.pack()).expect("no list has 2³² items")
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::unpack(borsh::from_slice(bytes).ok()?)
    }
}

/// Unpacking trusts its input, and the ports may be numbered otherwise in another version.
fn seal_of(bytes: &[u8]) -> [u8; 8] {
    (xxh3_64(bytes) ^ xxh3_64(env!("CARGO_PKG_VERSION").as_bytes())).to_le_bytes()
}

pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.extend(seal_of(&bytes));
    bytes
}

/// `None` if the bytes are damaged, or come from another version.
pub(crate) fn unsealed(bytes: &[u8]) -> Option<&[u8]> {
    let (bytes, seal) = bytes.split_last_chunk()?;
    (*seal == seal_of(bytes)).then_some(bytes)
}

fn pack_all<T: Pack>(items: &[T]) -> Vec<T::Packed> {
    items.iter().map(T::pack).collect()
}

fn unpack_all<T: Pack>(items: Vec<T::Packed>) -> Option<Vec<T>> {
    items.into_iter().map(T::unpack).collect()
}

impl<T: Pack> Pack for Option<T> {
    type Packed = Option<T::Packed>;

    fn pack(&self) -> Self::Packed {
        self.as_ref().map(T::pack)
    }

    fn unpack(packed: Self::Packed) -> Option<Self> {
        packed.map_or(Some(None), |inner| T::unpack(inner).map(Some))
    }
}

impl Pack for Cell {
    type Packed = (i16, i16);

    fn pack(&self) -> Self::Packed {
        (self.x, self.y)
    }

    fn unpack((x, y): Self::Packed) -> Option<Self> {
        Some(Cell::new(x, y))
    }
}

impl Pack for Side {
    type Packed = u8;

    fn pack(&self) -> u8 {
        *self as u8
    }

    fn unpack(side: u8) -> Option<Self> {
        Side::ALL.get(usize::from(side)).copied()
    }
}

impl Pack for Terminal {
    type Packed = (Option<u8>, Vec<(i16, i16)>);

    fn pack(&self) -> Self::Packed {
        (self.edge.pack(), pack_all(&self.cells))
    }

    fn unpack((edge, cells): Self::Packed) -> Option<Self> {
        let (edge, cells) = (Pack::unpack(edge)?, unpack_all(cells)?);
        Some(Terminal { edge, cells })
    }
}

impl Pack for Shade {
    type Packed = (u8, String);

    fn pack(&self) -> Self::Packed {
        match self {
            Shade::Grey => (0, String::new()),
            Shade::Red => (1, String::new()),
            Shade::Blue => (2, String::new()),
            Shade::Other(name) => (3, name.clone()),
        }
    }

    fn unpack((variant, name): Self::Packed) -> Option<Self> {
        let shades = [Shade::Grey, Shade::Red, Shade::Blue, Shade::Other(name)];
        shades.into_iter().nth(variant.into())
    }
}

impl Pack for Spot {
    type Packed = (Option<bool>, Option<String>, Option<(u8, String)>);

    fn pack(&self) -> Self::Packed {
        let is_red = self.stone.map(|stone| stone == Colour::Red);
        (is_red, self.label.clone(), self.shade.pack())
    }

    fn unpack((is_red, label, shade): Self::Packed) -> Option<Self> {
        Some(Spot {
            stone: is_red.map(red_if),
            label,
            shade: Pack::unpack(shade)?,
        })
    }
}

fn red_if(is_red: bool) -> Colour {
    if is_red { Colour::Red } else { Colour::Blue }
}

impl Pack for Board {
    type Packed = (usize, usize, Vec<u8>);

    fn pack(&self) -> Self::Packed {
        let edges = self.edges().map(|side| side.pack());
        (self.rows(), self.columns(), edges.collect())
    }

    fn unpack((rows, columns, edges): Self::Packed) -> Option<Self> {
        Board::new(rows, columns, unpack_all::<Side>(edges)?).ok()
    }
}

/// The terminals, if there are any, and whether they are walled in.
type Walls = Option<(Vec<<Terminal as Pack>::Packed>, bool)>;

impl Pack for Region {
    type Packed = (
        <Board as Pack>::Packed,
        Vec<((i16, i16), <Spot as Pack>::Packed)>,
        Walls,
    );

    fn pack(&self) -> Self::Packed {
        let spots = self.spots().map(|(cell, spot)| (cell.pack(), spot.pack()));
        let walls = (self.terminals()).map(|terminals| (pack_all(&terminals), self.is_walled()));
        (self.board().pack(), spots.collect(), walls)
    }

    fn unpack((board, spots, walls): Self::Packed) -> Option<Self> {
        let spot = |(cell, spot)| Cell::unpack(cell).zip(Spot::unpack(spot));
        let spots: Vec<_> = spots.into_iter().map(spot).collect::<Option<_>>()?;
        let region = Region::new(Board::unpack(board)?, spots).ok()?;
        Some(match walls {
            Some((terminals, walled)) => region.with_terminals(unpack_all(terminals)?, walled),
            None => region,
        })
    }
}

impl Pack for Frame {
    type Packed = (
        <Board as Pack>::Packed,
        Vec<(i16, i16)>,
        Walls,
        Vec<(i16, i16)>,
    );

    fn pack(&self) -> Self::Packed {
        let walls = (self.terminals()).map(|terminals| (pack_all(terminals), self.is_walled()));
        let fringe = (0..self.ports())
            .filter(|_| self.is_walled())
            .filter_map(|port| Some(self.place(port)?.cell()?.pack()));
        let shape = self.shape();
        let cells = pack_all(shape.cells());
        (shape.board().pack(), cells, walls, fringe.collect())
    }

    fn unpack((board, cells, walls, fringe): Self::Packed) -> Option<Self> {
        let (is_open, (terminals, is_walled)) = (walls.is_none(), walls.unwrap_or_default());
        let terminals: Vec<Terminal> = unpack_all(terminals)?;
        let spots = unpack_all::<Cell>(cells)?.into_iter().map(|cell| {
            let is_red = terminals.iter().any(|held| held.cells.contains(&cell));
            (cell, Some(red_if(is_red)).into())
        });
        let outline = Region::new(Board::unpack(board)?, spots).ok()?;
        if is_open {
            return Some(Frame::open(outline.shape()));
        }
        let outline = outline.with_terminals(terminals, is_walled);
        Some(match is_walled {
            true => Frame::walled(&outline, unpack_all(fringe)?),
            false => Frame::of(&outline),
        })
    }
}

impl Pack for Links {
    /// For each port, the ports that it is linked to.
    type Packed = Vec<Vec<u16>>;

    fn pack(&self) -> Self::Packed {
        let row = |port| self.neighbours(port).map(|other| other as u16).collect();
        (0..self.ports()).map(row).collect()
    }

    fn unpack(rows: Self::Packed) -> Option<Self> {
        let mut links = Links::none(rows.len());
        for (port, row) in rows.into_iter().enumerate() {
            (row.into_iter()).for_each(|other| links.join(&[port, other.into()]));
        }
        Some(links)
    }
}

impl Pack for Atom {
    type Packed = (u8, String);

    fn pack(&self) -> Self::Packed {
        match self {
            Atom::Top => (0, String::new()),
            Atom::Bottom => (1, String::new()),
            Atom::Name(name) => (2, name.clone()),
            Atom::Number(number) => (3, number.to_string()),
        }
    }

    fn unpack((variant, text): Self::Packed) -> Option<Self> {
        match variant {
            0 => Some(Atom::Top),
            1 => Some(Atom::Bottom),
            2 => Some(Atom::Name(text)),
            _ => text.parse().ok().map(Atom::Number),
        }
    }
}

impl Pack for Poset {
    /// The names, the pairs that rise as they were declared, the generation, and whether it is reversed.
    type Packed = (Vec<String>, Vec<[usize; 2]>, usize, bool);

    fn pack(&self) -> Self::Packed {
        let names: Vec<String> = self.names().map(String::from).collect();
        let atoms: Vec<Atom> = names.iter().cloned().map(Atom::Name).collect();
        let places = 0..atoms.len();
        let pairs = (places.clone()).flat_map(|one| places.clone().map(move |other| [one, other]));
        let rising = pairs
            .filter(|&[one, other]| one != other && self.leq(&atoms[one], &atoms[other]))
            .map(|[one, other]| match self.is_reversed() {
                true => [other, one],
                false => [one, other],
            });
        let rising = rising.collect();
        (names, rising, self.generation(), self.is_reversed())
    }

    fn unpack((names, rising, generation, is_reversed): Self::Packed) -> Option<Self> {
        let atom = |place: usize| Atom::Name(names[place].clone());
        // The names come first on their own, to keep their order.
        let alone = (0..names.len()).map(|place| vec![atom(place)]);
        let chains: Vec<_> = alone
            .chain(rising.into_iter().map(|pair| pair.map(atom).into()))
            .collect();
        let mut poset = Poset::default();
        for next in 1..=generation {
            let declared = if next == generation { &chains[..] } else { &[] };
            poset = poset.redeclare(declared).ok()?;
        }
        Some(if is_reversed { poset.reversed() } else { poset })
    }
}

impl Pack for Outcomes {
    /// The atoms, the variant of the meaning, the things that it holds, and the places of a product.
    type Packed = (Vec<(u8, String)>, u8, Vec<Vec<u8>>, Vec<Vec<usize>>);

    fn pack(&self) -> Self::Packed {
        let (variant, parts, places) = match &self.meaning {
            Meaning::Declared(poset) => (0, vec![poset.to_bytes()], Vec::new()),
            Meaning::Region(frame, links) => {
                let parts = links.iter().map(Pack::to_bytes).chain([frame.to_bytes()]);
                (1, parts.collect(), Vec::new())
            }
            Meaning::Reversed(inner) => (2, vec![inner.to_bytes()], Vec::new()),
            Meaning::Product(Tuples { factors, places }) => {
                let parts = factors.iter().map(Pack::to_bytes);
                (3, parts.collect(), places.clone())
            }
        };
        (pack_all(&self.atoms), variant, parts, places)
    }

    fn unpack((atoms, variant, parts, places): Self::Packed) -> Option<Self> {
        fn each<T: Pack>(parts: &[Vec<u8>]) -> Option<Vec<T>> {
            parts.iter().map(|part| T::from_bytes(part)).collect()
        }
        let (last, others) = parts.split_last()?;
        let meaning = match variant {
            0 => Meaning::Declared(Poset::from_bytes(last)?),
            1 => Meaning::Region(Arc::new(Frame::from_bytes(last)?), each(others)?),
            2 => Meaning::Reversed(Box::new(Outcomes::from_bytes(last)?)),
            _ => {
                let factors = each::<Outcomes>(&parts)?.into();
                Meaning::Product(Tuples { factors, places })
            }
        };
        let atoms = unpack_all(atoms)?;
        Some(Outcomes { atoms, meaning })
    }
}

impl Pack for Form {
    /// An atom is a left option with no right one.
    type Packed = [Vec<usize>; 2];

    fn pack(&self) -> Self::Packed {
        match self {
            Form::Atom(outcome) => [vec![*outcome], Vec::new()],
            Form::Options(sides) => sides.clone(),
        }
    }

    fn unpack(sides: Self::Packed) -> Option<Self> {
        Some(match sides[1].is_empty() {
            true => Form::Atom(*sides[0].first()?),
            false => Form::Options(sides),
        })
    }
}

impl Pack for Game {
    type Packed = (Vec<[Vec<usize>; 2]>, <Outcomes as Pack>::Packed, bool);

    fn pack(&self) -> Self::Packed {
        let forms = pack_all(self.forms());
        (forms, self.outcomes.pack(), self.is_canonical)
    }

    fn unpack((forms, outcomes, is_canonical): Self::Packed) -> Option<Self> {
        Some(Game {
            dag: Arc::new(Dag(unpack_all(forms)?).into()),
            outcomes: Arc::new(Outcomes::unpack(outcomes)?),
            is_canonical,
        })
    }
}
