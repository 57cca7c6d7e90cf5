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
mod file;
mod tree;
mod writer;

use std::iter;

use hashbrown::HashMap;

use self::dialect::Dialect;
pub(crate) use self::file::{encoding, holds_games};
use self::tree::{SgfNode, Tree};
pub use self::writer::write_game;
pub(in crate::format) use self::writer::{Annotation, annotated, node, property};
use super::replay;
use super::replay::{Position, Replayed};
use crate::format::SyntaxError;
use crate::format::syntax::{Checked, Mistake, locate};
use crate::format::wiki::contents::is_plain_label;
use crate::{Board, Cell, Colour, GameRecord, Ply, Region, Result};

const HEAD: &str = "(;FF[4]GM[11]CA[UTF-8]";

/// The properties that tell who played, where and how it ended.
const DETAILS: [&str; 6] = ["PB", "PW", "EV", "GN", "DT", "RE"];

/// One game with its variations.
pub struct Record<'a> {
    text: &'a str,
    tree: Tree<'a>,
    dialect: Dialect,
    board: Board,
}

/// Reads the first game of a file.
pub fn read(text: &str) -> Result<Record<'_>, SyntaxError> {
    games(text).next().unwrap_or_else(|| {
        let mistake = Mistake::new(&text[..0], "this text holds no SGF game");
        Err(locate(text, mistake.help("a game starts with `(;`").into()))
    })
}

/// Reads every game of a file, of which there is at least one.
pub fn read_collection(text: &str) -> Result<Vec<Record<'_>>, SyntaxError> {
    iter::once(read(text)).chain(games(text).skip(1)).collect()
}

/// Reads the games of a file one by one, and goes on after one that is wrong.
pub fn games(text: &str) -> impl Iterator<Item = Result<Record<'_>, SyntaxError>> {
    let mut next = tree::next_game(text);
    iter::from_fn(move || {
        let start = next?;
        let game = tree::game(start);
        next = match &game {
            Ok((rest, _)) => tree::next_game(rest),
            Err(_) => tree::game_after(start),
        };
        let record = game.and_then(|(_, tree)| {
            Ok(Record {
                text,
                dialect: Dialect::of(&tree)?,
                board: board(&tree)?,
                tree,
            })
        });
        Some(record.map_err(|error| locate(text, error)))
    })
}

fn board<'a>(tree: &Tree<'a>) -> Checked<'a, Board> {
    let mut sizes = tree::game_values(tree, "SZ");
    let first = sizes.next().unwrap_or("11");
    let board = replay::board(first, ':')?;
    for size in sizes {
        if replay::board(size, ':')? != board {
            let mistake = Mistake::new(size, format!("this game has the size {first} already"));
            return Err(mistake.help("keep one `SZ`, in the first node").into());
        }
    }
    Ok(board)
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
        Ok(self.replayed(moves, variation)?.position)
    }

    /// The same position, with its moves.
    pub fn replayed(
        &self,
        moves: Option<usize>,
        variation: &[usize],
    ) -> Result<Replayed, SyntaxError> {
        let position = self
            .line(variation)
            .and_then(|line| self.replay(&line, moves));
        position.map_err(|error| locate(self.text, error))
    }

    /// The numbers of the main line's moves that place a stone, up to the first move that is wrong.
    pub fn stone_moves(&self) -> Vec<usize> {
        let line = self.line(&[]).unwrap_or_default();
        let moves = line
            .iter()
            .map_while(|node| self.dialect.move_at(node, &[]).ok());
        (moves.flatten().zip(1..))
            .filter_map(|((_, played, _), number)| {
                matches!(played, Ply::Place(_)).then_some(number)
            })
            .collect()
    }

    /// What the record says of the players and the event, with no escapes.
    pub(super) fn details(&self) -> Vec<(&'static str, String)> {
        let detail = |name| {
            let mut letters = tree::game_values(&self.tree, name).next()?.chars();
            let next = || {
                letters.next().map(|c| {
                    if c == '\\' {
                        letters.next().unwrap_or(c)
                    } else {
                        c
                    }
                })
            };
            let text = String::from_iter(iter::from_fn(next));
            (!text.is_empty()).then_some((name, text))
        };
        DETAILS.into_iter().filter_map(detail).collect()
    }

    fn line(&self, variation: &[usize]) -> Checked<'a, Vec<&SgfNode<'a>>> {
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

    fn replay(&self, line: &[&SgfNode<'a>], moves: Option<usize>) -> Checked<'a, Replayed> {
        let (mut game, mut last) = (GameRecord::on(self.board), None);
        for (index, &node) in line.iter().enumerate() {
            self.set_up(node, &mut game)?;
            let read = self.dialect.move_at(node, &line[index + 1..]);
            if let Some((colour, ply, at)) = replay::in_next_move(&game, read)? {
                if moves == Some(game.count()) {
                    replay::checked(game.await_move(colour, ply), at)?;
                    break;
                }
                replay::play(&mut game, colour, ply, at)?;
            }
            if let Some(player) = node.value("PL") {
                replay::checked(game.set_mover(self.dialect.player(player)?), player)?;
            }
            last = Some(node);
        }
        let count = game.count();
        if let Some(wanted) = moves.filter(|&wanted| wanted > count) {
            let message = format!("there is no move {wanted}: this line ends with move {count}");
            return Err(Mistake::new(line[line.len() - 1].at, message).into());
        }
        Ok(Replayed::from(game).with_labels(&last.map(labels).unwrap_or_default()))
    }

    fn set_up(&self, node: &SgfNode<'a>, game: &mut GameRecord) -> Checked<'a, ()> {
        let black = self.dialect.black;
        for (name, stone) in [("AE", None), ("AB", Some(black)), ("AW", Some(!black))] {
            for text in node.values(name).filter(|text| !text.is_empty()) {
                let (first, last) = text.split_once(':').unwrap_or((text, text));
                let corners = [dialect::cell(first.trim())?, dialect::cell(last.trim())?];
                // Both come first, so that an error names a cell of the text.
                for corner in corners {
                    replay::checked(game.board().place_of(corner), text)?;
                }
                let [low, high] = Cell::corners_of(corners);
                for y in low.y..=high.y {
                    for x in low.x..=high.x {
                        replay::checked(game.set_up(Cell::new(x, y), stone), text)?;
                    }
                }
            }
        }
        Ok(())
    }
}

/// Labels are only marks, so one that a diagram cannot show is left out.
fn labels(node: &SgfNode) -> HashMap<Cell, Option<String>> {
    let labelled = |text: &str| {
        let (place, label) = text.split_once(':')?;
        let label = Some(label.trim().to_owned()).filter(|label| is_plain_label(label));
        Some((dialect::cell(place.trim()).ok()?, label))
    };
    node.values("LB").filter_map(labelled).collect()
}

/// A warning for the `text` that [`write()`] gave, if HexGui may refuse it. The record is sound, and reads back.
pub fn caution(text: &str) -> Option<&'static str> {
    let board = read(Some(text).filter(|text| text.starts_with(HEAD))?)
        .ok()?
        .board;
    (board.columns() > 26 || board.rows() > 63)
        .then_some("HexGui cannot read a record with stones beyond 26 columns, or with more than 63 rows or columns")
}

/// Writes a whole board as set-up stones with their labels. Other regions are refused.
pub fn write(region: &Region) -> Result<String> {
    write_with_mover(region, None)
}

/// As [`write()`], and says who is to move.
pub fn write_with_mover(region: &Region, mover: Option<Colour>) -> Result<String> {
    replay::require_whole(region, "SGF")?;
    let size = replay::size(region.board(), ':');
    let red = property("AB", region.stones(Colour::Red));
    let blue = property("AW", region.stones(Colour::Blue));
    let (labels, mover) = (
        writer::labels(region),
        property("PL", mover.map(writer::letter)),
    );
    Ok(format!("{HEAD}SZ[{size}];{red}{blue}{labels}{mover})"))
}

/// As [`write_game`], with the labels of the last position.
pub fn write_replayed(replayed: &Replayed) -> String {
    let labels = writer::labels(&replayed.position.region);
    annotated(&replayed.game, "", &labels, |_| Annotation::default())
}
