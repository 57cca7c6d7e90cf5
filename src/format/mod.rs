//! Reading and writing regions and games, with a module for each notation.
//!
//! ```
//! use hexcgt::Region;
//!
//! let region: Region = r#"<hexboard size="2x2" edges="bottom" visible="-a1" contents="R b1"/>"#.parse()?;
//! let picture = region.to_string();
//! assert_eq!(picture.parse::<Region>()?.empty(), region.empty());
//! # Ok::<(), hexcgt::format::SyntaxError>(())
//! ```

mod certificate;
pub mod draw;
pub mod game;
pub mod hdg;
mod notation;
pub mod picture;
mod records;
mod report;
pub mod review;
pub(crate) mod stored;
mod syntax;
mod wiki;

use std::fmt;
use std::str::FromStr;

pub use notation::{Notation, UnknownNotation};
pub use picture::Ink;
pub use records::replay::{Position, Replayed};
pub use records::{games, hexworld, sgf};
pub(crate) use report::proof;
pub(crate) use report::words::{counted, join};
pub use report::{analysis, shape, split, strategy, value};
pub use syntax::SyntaxError;
pub(crate) use syntax::closest;
pub use wiki::{hex_tag, hexboard, wiki_page};

use crate::Region;
use syntax::{Mistake, Parsed, read_all};

/// Reads a tag or a picture, which may be wrapped in `walled(…)` and then in `renumber(…)`.
impl FromStr for Region {
    type Err = SyntaxError;

    fn from_str(text: &str) -> Result<Self, SyntaxError> {
        read_all(text, |input| wiki::walls::unwrap(input, diagram))
    }
}

/// Draws the plain picture.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&picture::write(self, Ink::Plain))
    }
}

fn diagram(input: &str) -> Parsed<'_, Region> {
    if (input.get(..5)).is_some_and(|opening| opening.eq_ignore_ascii_case("<hex>")) {
        hex_tag::region(input)
    } else if input.starts_with('<') {
        hexboard::region(input, &|| true)
    } else if input.starts_with("board") {
        picture::region(input, &|| true)
    } else {
        Err(Mistake::expected("`<hexboard …/>` or `board { … }`", input).into())
    }
}
