//! Pictures and pages to publish: SVG, TikZ, wiki markup and HTML. Boards also go to SGF and links,
//! and their graphs to DOT and JSON.
//!
//! ```
//! use hexcgt::format::draw::{self, Format, Subject};
//! use hexcgt::{Budget, Template};
//!
//! let ziggurat = Template::named("ziggurat").unwrap().region();
//! let svg = draw::write(Subject::Region(&ziggurat), Format::Svg, &Budget::default())?;
//! assert!(svg.starts_with("<svg"));
//! # Ok::<(), hexcgt::Error>(())
//! ```

mod analysis;
mod board;
mod canvas;
mod graph;
mod legend;
mod order;
mod proof;
pub(super) mod review;
mod scene;
mod svg;
mod tikz;
mod tree;

use std::path::Path;

pub use self::canvas::{Canvas, CanvasCell};
pub use self::proof::MOST_STEPS;
pub(super) use self::scene::printable;
use super::records::{hexworld, sgf};
use super::{Position, Replayed, hexboard};
use crate::{Analysis, Budget, Colour, Duel, Error, Game, Move, Outcomes, Region, Result, Role};

/// The most moves that the picture of a game may show.
pub const MOST_MOVES: usize = 200;
/// The most elements that the diagram of an order may have.
pub const MOST_ELEMENTS: usize = 120;

/// What a drawing is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Format {
    /// An SVG image.
    Svg,
    /// A `tikzpicture` for LaTeX.
    Tikz,
    /// Markup for HexWiki.
    Wiki,
    /// One HTML page that needs no other file.
    Html,
    /// An SGF record of a whole board.
    Sgf,
    /// A HexWorld link to a whole board.
    Link,
    /// The graph of a region's cells, sides and corners, for Graphviz.
    Dot,
    /// The same graph as lists of nodes and links.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: [Format; 8] = [
        Self::Svg,
        Self::Tikz,
        Self::Wiki,
        Self::Html,
        Self::Sgf,
        Self::Link,
        Self::Dot,
        Self::Json,
    ];

    /// The name, which is also a file ending.
    pub fn name(self) -> &'static str {
        ["svg", "tikz", "wiki", "html", "sgf", "link", "dot", "json"][self as usize]
    }

    /// The format with this name or file ending, in either case.
    pub fn named(name: &str) -> Option<Format> {
        match name.to_ascii_lowercase().as_str() {
            "tex" => Some(Self::Tikz),
            "gv" => Some(Self::Dot),
            "htm" => Some(Self::Html),
            name => Self::ALL.into_iter().find(|format| format.name() == name),
        }
    }

    /// The format that the ending of `path` stands for.
    pub fn of_path(path: &Path) -> Option<Format> {
        Self::named(path.extension()?.to_str()?)
    }
}

/// Something to draw.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Subject<'a> {
    /// A region with its edges, labels and shading: SVG, TikZ, wiki, DOT or JSON. A whole board: also SGF or a link.
    Region(&'a Region),
    /// As a region, and SGF and links say who is to move.
    Position(&'a Position),
    /// As a region, and SGF and links have the moves.
    Replayed(&'a Replayed),
    /// A region once for each player, with a mark on each move: SVG or TikZ.
    Analysis(&'a Analysis),
    /// A game's tree as it is, with each shared part once: SVG or TikZ.
    Game(&'a Game),
    /// The Hasse diagram of outcomes, with their legend: SVG or TikZ.
    Outcomes(&'a Outcomes),
    /// The Hasse diagram of games: SVG or TikZ.
    Games(&'a [Game]),
    /// The Hasse diagram of any order: SVG or TikZ.
    Order {
        /// The text of each element.
        labels: &'a [String],
        /// The steps `(lower, upper)`, as places in `labels`.
        covers: &'a [(usize, usize)],
    },
    /// The proof for each of the games that settle a claim: HTML, wiki, SVG or TikZ.
    Proof {
        /// Lines of text to put first.
        remarks: &'a [String],
        /// The games.
        parts: &'a [Part<'a>],
    },
}

/// A position of a duel, whose strategy is to be shown.
#[derive(Clone, Copy, Debug)]
pub struct Part<'a> {
    /// The game.
    pub duel: &'a Duel,
    /// The moves so far.
    pub played: &'a [Move],
    /// The side to move.
    pub mover: Role,
    /// What a comparison's two boards are called.
    pub names: [&'a str; 2],
}

impl Part<'_> {
    fn title(&self, winner: Role) -> String {
        let [lower, upper] = self.names;
        let sign = if self.duel.first() == Role::Truthifier {
            '⊲'
        } else {
            '≤'
        };
        match (winner, self.played) {
            (Role::Truthifier, []) => format!("Why {lower} {sign} {upper} holds"),
            (Role::Falsifier, []) => format!("Why {lower} {sign} {upper} fails"),
            _ => format!("How {winner} wins"),
        }
    }
}

impl Subject<'_> {
    /// The formats that can show this, the most usual first.
    pub fn formats(&self) -> &'static [Format] {
        match self {
            Self::Region(_) | Self::Position(_) | Self::Replayed(_) => &[
                Format::Svg,
                Format::Tikz,
                Format::Wiki,
                Format::Sgf,
                Format::Link,
                Format::Dot,
                Format::Json,
            ],
            Self::Proof { .. } => &[Format::Html, Format::Wiki, Format::Svg, Format::Tikz],
            _ => &[Format::Svg, Format::Tikz],
        }
    }
}

/// Draws `subject`. The text ends with a line end, and is the same on every run.
pub fn write(subject: Subject, format: Format, budget: &Budget) -> Result<String> {
    if !subject.formats().contains(&format) {
        return Err(Error::WrongFormat {
            format: format.name(),
            possible: subject.formats().iter().map(|one| one.name()).collect(),
        });
    }
    let scene = match subject {
        Subject::Proof { remarks, parts } => return proof::write(remarks, parts, format, budget),
        Subject::Region(region) => return write_region(region, None, format),
        Subject::Position(Position { region, mover }) => {
            return write_region(region, Some(*mover), format);
        }
        Subject::Replayed(replayed) => {
            return match format {
                Format::Sgf => Ok(sgf::write_replayed(replayed) + "\n"),
                Format::Link => Ok(hexworld::write_game(&replayed.game)? + "\n"),
                _ => write_region(&replayed.position.region, None, format),
            };
        }
        Subject::Analysis(analysis) => analysis::scene(analysis),
        Subject::Game(game) => tree::scene(game)?,
        Subject::Outcomes(outcomes) => {
            order::check_size(outcomes.atoms().len())?;
            order::of_outcomes(outcomes, &outcomes.covers(budget)?)?
        }
        Subject::Games(games) => {
            order::check_size(games.len())?;
            order::of_games(games, &Game::covers(games, budget)?)?
        }
        Subject::Order { labels, covers } => order::scene(labels, covers)?,
    };
    Ok(picture(&scene, format))
}

fn picture(scene: &scene::Scene, format: Format) -> String {
    match format {
        Format::Tikz => tikz::picture(scene),
        _ => svg::image(scene, ""),
    }
}

/// A whole HTML page. `body` is markup, and `title` is text.
fn document(title: &str, style: &str, body: &str, script: &str) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title>
<style>
{style}</style>
</head>
<body>
{body}<script>
{script}</script>
</body>
</html>
"#,
        svg::escaped(title)
    )
}

fn write_region(region: &Region, mover: Option<Colour>, format: Format) -> Result<String> {
    let line = match format {
        Format::Wiki => tag(region)?,
        Format::Sgf => sgf::write_with_mover(region, mover)?,
        Format::Link => hexworld::write_with_mover(region, mover)?,
        Format::Dot => return Ok(graph::dot(region)),
        Format::Json => return Ok(graph::json(region)),
        _ => return Ok(picture(&board::scene(region), format)),
    };
    Ok(line + "\n")
}

/// The wiki knows no walls, so a walled region is written as it was drawn.
fn tag(region: &Region) -> Result<String> {
    const MARKUP: &str = "HexWiki's markup";
    region.check_no_wires(MARKUP)?;
    if hexboard::is_too_wide(region.board()) {
        return Err(Error::CannotWrite {
            format: MARKUP,
            reason: hexboard::TOO_WIDE,
            cure: "draw it as svg or tikz, or print it",
        });
    }
    let spots = region.spots().map(|(cell, spot)| (cell, spot.clone()));
    Ok(hexboard::write(&Region::new(region.board(), spots)?))
}
