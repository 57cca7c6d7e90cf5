//! SGF, as HexGui, Benzene, PlayHex and Little Golem write it. Its Black is Red, and its White is Blue.
//!
//! ```
//! use hexcgt::{Colour, format::sgf};
//!
//! let record = sgf::read("(;GM[11]SZ[5:4];B[d2];W[b3](;B[a1])(;B[e4];W[c2]))")?;
//! assert_eq!(record.position(None, &[])?.mover, Colour::Blue);
//! let position = record.position(Some(3), &[2])?;
//! assert_eq!(position.region.stones(Colour::Red), ["d2".parse()?, "e4".parse()?]);
//! assert!(sgf::write(&position.region)?.contains("AB[d2][e4]"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod dialect;
mod tree;

use super::SyntaxError;
use super::contents::is_plain_label;
use super::join;
use super::replay::{self, Move, Position, Replay};
use super::syntax::{Checked, Mistake, Parsed, locate};
use crate::{Board, Colour, Region, Result};
use dialect::Dialect;
use tree::{Node, Tree};

/// One game with its variations.
pub struct Record<'a> {
    text: &'a str,
    tree: Tree<'a>,
    dialect: Dialect,
    board: Board,
}

/// Reads the first game of a file.
pub fn read(text: &str) -> Result<Record<'_>, SyntaxError> {
    let first = tree::next_game(text).ok_or_else(|| {
        let mistake = Mistake::new(&text[..0], "this text holds no SGF game");
        locate(text, mistake.help("a game starts with `(;`").into())
    })?;
    let (_, record) = record(text, first).map_err(|error| locate(text, error))?;
    Ok(record)
}

/// Reads every game of a file, of which there is at least one.
pub fn read_collection(text: &str) -> Result<Vec<Record<'_>>, SyntaxError> {
    let (mut records, mut rest) = (Vec::new(), text);
    while let Some(game) = tree::next_game(rest) {
        let (after, record) = record(text, game).map_err(|error| locate(text, error))?;
        records.push(record);
        rest = after;
    }
    if records.is_empty() {
        records.push(read(text)?);
    }
    Ok(records)
}

fn record<'a>(text: &'a str, game: &'a str) -> Parsed<'a, Record<'a>> {
    let (rest, tree) = tree::game(game)?;
    let record = Record {
        text,
        dialect: Dialect::of(&tree)?,
        board: replay::board(tree[0].value("SZ").unwrap_or("11"), ':')?,
        tree,
    };
    Ok((rest, record))
}

impl<'a> Record<'a> {
    /// The position after so many `moves`, or at the end of the line.
    ///
    /// Swaps, passes and resigning count as moves, and set-up stones do not. `variation` has the branch to
    /// take at each fork in turn, counted from 1; once it runs out, the first is taken.
    pub fn position(
        &self,
        moves: Option<usize>,
        variation: &[usize],
    ) -> Result<Position, SyntaxError> {
        let position = self
            .line(variation)
            .and_then(|line| self.replay(&line, moves));
        position.map_err(|error| locate(self.text, error))
    }

    fn line(&self, variation: &[usize]) -> Checked<'a, Vec<&Node<'a>>> {
        let mut choices = variation.iter();
        let mut node = &self.tree[0];
        let mut line = vec![node];
        while let count @ 1.. = node.children.len() {
            let fork = (count > 1).then(|| choices.next()).flatten();
            let choice = fork.copied().unwrap_or(1);
            if !(1..=count).contains(&choice) {
                let message = format!("there is no variation {choice} here");
                let cure = format!("this fork has the variations 1 to {count}");
                return Err(Mistake::new(node.at, message).help(cure).into());
            }
            node = &self.tree[node.children[choice - 1]];
            line.push(node);
        }
        if choices.len() > 0 {
            let (given, forks) = (variation.len(), variation.len() - choices.len());
            let message = format!("this line has too few forks: {forks}, not {given}");
            let cure = "give one number for each place where the game branches";
            return Err(Mistake::new(node.at, message).help(cure).into());
        }
        Ok(line)
    }

    fn replay(&self, line: &[&Node<'a>], moves: Option<usize>) -> Checked<'a, Position> {
        let mut replay = Replay::new(self.board);
        let (mut count, mut last) = (0, None);
        for &node in line {
            self.set_up(node, &mut replay)?;
            if let Some((colour, played, at)) = self.dialect.move_at(&self.tree, node)? {
                if moves == Some(count) {
                    // Colours need not alternate, so the next move knows best whose turn it is.
                    if matches!(played, Move::Place(_) | Move::Pass) {
                        replay.mover = colour;
                    }
                    break;
                }
                replay.play(colour, played, at)?;
                count += 1;
            }
            if let Some(player) = node.value("PL") {
                replay.mover = self.dialect.player(player)?;
            }
            last = Some(node);
        }
        if let Some(wanted) = moves.filter(|&wanted| wanted > count) {
            let message = format!("there is no move {wanted}: this line ends with move {count}");
            return Err(Mistake::new(line[line.len() - 1].at, message).into());
        }
        if let Some(node) = last {
            label(node, &mut replay);
        }
        Ok(replay.finish())
    }

    fn set_up(&self, node: &Node<'a>, replay: &mut Replay) -> Checked<'a, ()> {
        let black = self.dialect.black;
        for (name, stone) in [("AE", None), ("AB", Some(black)), ("AW", Some(!black))] {
            for text in node.values(name).filter(|text| !text.is_empty()) {
                replay.spot(dialect::cell(text)?, text)?.stone = stone;
            }
        }
        Ok(())
    }
}

/// Labels are only marks, so one that a diagram cannot show is left out.
fn label(node: &Node, replay: &mut Replay) {
    for (place, label) in node.values("LB").filter_map(|text| text.split_once(':')) {
        let spot = dialect::cell(place.trim()).and_then(|cell| replay.spot(cell, place));
        if let Ok(spot) = spot {
            spot.label = Some(label.trim().to_owned()).filter(|label| is_plain_label(label));
        }
    }
}

/// Writes a whole board as set-up stones with their labels. Other regions are refused.
pub fn write(region: &Region) -> Result<String> {
    write_with_mover(region, None)
}

/// As [`write()`], and says who is to move.
pub fn write_with_mover(region: &Region, mover: Option<Colour>) -> Result<String> {
    replay::require_whole(region, "SGF")?;
    let size = replay::size(region.board(), ':');
    let mut text = format!("(;FF[4]GM[11]CA[UTF-8]SZ[{size}];");
    let mut add = |name: &str, values: String| {
        if !values.is_empty() {
            text += &format!("{name}[{values}]");
        }
    };
    add("AB", join(region.stones(Colour::Red), "]["));
    add("AW", join(region.stones(Colour::Blue), "]["));
    let labels = region.spots().filter_map(|(cell, spot)| {
        let label = spot
            .label
            .as_ref()?
            .replace('\\', r"\\")
            .replace(']', r"\]");
        Some(format!("{cell}:{label}"))
    });
    add("LB", join(labels, "]["));
    add(
        "PL",
        join(mover.map(|mover| ["B", "W"][mover as usize]), ""),
    );
    Ok(text + ")")
}
