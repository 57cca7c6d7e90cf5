//! Regions, games and outcomes as bytes. Their text will not do: it leaves out what the atoms mean.
//!
//! Deserialising checks that the parts fit together, so that no later use panics. It cannot check that a value is right.

mod games;
mod questions;
mod records;
mod regions;

use borsh::{BorshDeserialize, BorshSerialize};
use xxhash_rust::xxh3::xxh3_64;

/// Something that is stored as nested tuples and lists.
pub(crate) trait Serialise: Sized {
    type Stored: BorshSerialize + BorshDeserialize;

    fn serialise(&self) -> Self::Stored;

    fn deserialise(stored: Self::Stored) -> Option<Self>;

    fn to_bytes(&self) -> Vec<u8> {
        borsh::to_vec(&self.serialise()).expect("no list has 2³² items")
    }

    fn from_bytes(bytes: &[u8]) -> Option<Self> {
        Self::deserialise(borsh::from_slice(bytes).ok()?)
    }
}

/// The first byte. Whatever changes the layout, or the numbering of the ports of a frame, takes the next
/// number, and keeps a reader for each earlier one.
const FORMAT: u8 = 3;

/// Why stored bytes give no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unreadable {
    /// They are not as they were written.
    #[error("this stored value is damaged")]
    Damaged,
    /// They have this format, which came after this release.
    #[error("this value was stored in format {0}, and this hexcgt reads up to format {FORMAT}")]
    Newer(u8),
}

impl Unreadable {
    /// The cure.
    pub fn help(self) -> &'static str {
        match self {
            Self::Damaged => "restore it from a copy, or compute it again",
            Self::Newer(_) => "upgrade hexcgt",
        }
    }
}

/// Puts the format first and a checksum last. Every format does, so that a newer one is told from damage.
pub(crate) fn sealed(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.insert(0, FORMAT);
    bytes.extend(xxh3_64(&bytes).to_le_bytes());
    bytes
}

/// The format, and what was sealed.
pub(crate) fn unsealed(bytes: &[u8]) -> Result<(u8, &[u8]), Unreadable> {
    let intact =
        (bytes.split_last_chunk()).filter(|(bytes, sum)| xxh3_64(bytes).to_le_bytes() == **sum);
    match intact {
        Some(([format @ 1..=FORMAT, bytes @ ..], _)) => Ok((*format, bytes)),
        Some((&[format, ..], _)) if format > FORMAT => Err(Unreadable::Newer(format)),
        _ => Err(Unreadable::Damaged),
    }
}

fn serialise_all<T: Serialise>(items: &[T]) -> Vec<T::Stored> {
    items.iter().map(T::serialise).collect()
}

fn deserialise_all<T: Serialise>(items: Vec<T::Stored>) -> Option<Vec<T>> {
    items.into_iter().map(T::deserialise).collect()
}

impl<T: Serialise> Serialise for Option<T> {
    type Stored = Option<T::Stored>;

    fn serialise(&self) -> Self::Stored {
        self.as_ref().map(T::serialise)
    }

    fn deserialise(stored: Self::Stored) -> Option<Self> {
        stored.map_or(Some(None), |inner| T::deserialise(inner).map(Some))
    }
}
