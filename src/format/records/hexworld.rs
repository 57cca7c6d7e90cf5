//! Links to HexWorld's board. A link is only parsed, never opened.
//!
//! ```
//! use hexcgt::{Colour, format::hexworld};
//!
//! let position = hexworld::read("https://hexworld.org/board/#5c1,a2:sc3")?;
//! assert_eq!(position.region.stones(Colour::Blue), ["b1".parse()?]);
//! assert_eq!(hexworld::write(&position.region)?, "https://hexworld.org/board/#5c1,c3b1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::{alpha1, digit0, digit1, one_of};
use nom::combinator::{consumed, opt, recognize, value};
use nom::multi::many0_count;

use super::replay;
use super::replay::{Position, Replayed};
use crate::format::SyntaxError;
use crate::format::syntax::{Checked, Mistake, Parsed, expect, is_blank, locate};
use crate::region::Change;
use crate::{Board, Colour, Error, GameRecord, Ply, Region, Result};

/// The most rows, and the most columns, that HexWorld shows.
const LARGEST: usize = 53;

const FORMAT: &str = "a HexWorld link";

/// The position at the cursor of a link, or of the part after its `#`.
pub fn read(link: &str) -> Result<Position, SyntaxError> {
    Ok(replayed(link)?.position)
}

/// The same position, with its moves.
pub fn replayed(link: &str) -> Result<Replayed, SyntaxError> {
    replayed_to(link, None)
}

/// The position after so many `moves`, which may lie past the cursor, or else that at the cursor.
pub fn replayed_to(link: &str, moves: Option<usize>) -> Result<Replayed, SyntaxError> {
    let trimmed = link.trim_matches(is_blank);
    let game = line(trimmed).and_then(|(game, cursor)| {
        let wanted = moves.unwrap_or(cursor);
        game.after(wanted).ok_or_else(|| {
            let message = format!(
                "there is no move {wanted}: this link ends with move {}",
                game.count()
            );
            Mistake::new(&trimmed[trimmed.len()..], message).into()
        })
    });
    Ok(game.map_err(|error| locate(link, error))?.into())
}

/// All the moves of a link, and how many come before its cursor.
pub(super) fn line(link: &str) -> Checked<'_, (GameRecord, usize)> {
    let (rest, size) = size(fragment(link)?)?;
    let mut game = GameRecord::on(replay::board(size.unwrap_or("11"), separator(size))?);
    let (rest, _) = many0_count((one_of("cmnrCMNR"), digit0)).parse(rest)?;
    if rest.is_empty() {
        return Ok((game, 0));
    }
    let (rest, _) = expect("`,` after the size and flags such as `c1`", comma, rest)?;
    let mut rest = play(rest, &mut game)?;
    let cursor = game.count();
    if let Ok((undone, _)) = comma(rest) {
        rest = play(undone, &mut game)?;
    }
    match rest {
        "" => Ok((game, cursor)),
        _ => Err(Mistake::expected("the end of the link", rest).into()),
    }
}

fn fragment(link: &str) -> Checked<'_, &str> {
    let is_hexworld = |address: &str| address.to_lowercase().contains("hexworld.org/board");
    match link.split_once('#') {
        Some((address, fragment)) if address.is_empty() || is_hexworld(address) => Ok(fragment),
        None if is_hexworld(link) => Ok(&link[link.len()..]),
        None if link.starts_with(|c: char| c.is_ascii_digit()) => Ok(link),
        _ => Err(Mistake::new(link, "this is not a link to HexWorld's board")
            .help("one looks like https://hexworld.org/board/#5c1,c3b4")
            .into()),
    }
}

fn size(input: &str) -> Parsed<'_, Option<&str>> {
    opt(recognize((digit1, opt((one_of("xX"), digit1))))).parse(input)
}

fn separator(size: Option<&str>) -> char {
    if size.is_some_and(|size| size.contains('X')) {
        'X'
    } else {
        'x'
    }
}

// Chat and mail programs escape the commas and colons of a link.
fn comma(input: &str) -> Parsed<'_, &str> {
    alt((tag(","), tag_no_case("%2c"))).parse(input)
}

fn colon(input: &str) -> Parsed<'_, &str> {
    alt((tag(":"), tag_no_case("%3a"))).parse(input)
}

/// Plays the moves up to a comma or the end, and gives what is left.
fn play<'a>(mut input: &'a str, game: &mut GameRecord) -> Checked<'a, &'a str> {
    while !input.is_empty() && comma(input).is_err() {
        let read = expect(
            "a move such as `c3`, `:s` or `:p`",
            consumed(one_move),
            input,
        );
        let (rest, (at, (colour, ply))) = replay::in_next_move(game, read)?;
        replay::play(game, colour.unwrap_or(game.mover()), ply, at)?;
        input = rest;
    }
    Ok(input)
}

/// A move, with its colour if it need not be the mover's.
pub(super) fn one_move(input: &str) -> Parsed<'_, (Option<Colour>, Ply)> {
    if let Ok((rest, _)) = colon(input) {
        let giving_up = alt((value(Ply::Resign, tag("r")), value(Ply::Forfeit, tag("f"))));
        let colour = alt((value(Colour::Red, tag("b")), value(Colour::Blue, tag("w"))));
        return alt((
            value((None, Ply::SwapPieces), tag("s")),
            value((None, Ply::SwapSides), tag("S")),
            value((None, Ply::Pass), tag("p")),
            (giving_up, colour).map(|(ply, colour)| (Some(colour), ply)),
        ))
        .parse(rest);
    }
    let (rest, name) = recognize((alpha1, digit1)).parse(input)?;
    let cell = name
        .parse()
        .map_err(|error| Mistake::refused(name, &error))?;
    Ok((rest, (None, Ply::Place(cell))))
}

/// Writes the stones of a whole board as moves, with passes where a colour has fewer. Other regions are refused.
pub fn write(region: &Region) -> Result<String> {
    write_with_mover(region, None)
}

/// As [`write()`], with one more pass if that is needed to give `mover` the turn.
pub fn write_with_mover(region: &Region, mover: Option<Colour>) -> Result<String> {
    replay::require_whole(region, FORMAT)?;
    let mut link = head(region.board())?;
    let mut stones = Colour::BOTH.map(|colour| region.stones(colour).into_iter());
    let mut turn = Colour::Red;
    while stones.iter().any(|left| left.len() > 0) || mover == Some(!turn) {
        let next = stones[turn as usize].next();
        link += &next.map_or(":p".into(), |cell| cell.to_string());
        turn = !turn;
    }
    Ok(link)
}

/// Writes the moves of a game in their order, with a pass where one colour moves twice.
///
/// A link has no set-up stones, so a game with any is written as its last position.
pub fn write_game(game: &GameRecord) -> Result<String> {
    if (game.changes().iter()).any(|change| matches!(change, Change::SetUp(..))) {
        return write_with_mover(&game.region(), Some(game.mover()));
    }
    let (mut link, mut turn) = (head(game.first_board())?, Colour::Red);
    for (colour, ply) in game.moves() {
        if ply.takes_a_turn() && std::mem::replace(&mut turn, !colour) != colour {
            link += ":p";
        }
        let letter = ["b", "w"][colour as usize];
        link += &match ply {
            Ply::Place(cell) => cell.to_string(),
            Ply::Pass => ":p".into(),
            Ply::SwapPieces => ":s".into(),
            Ply::SwapSides => ":S".into(),
            Ply::Resign => format!(":r{letter}"),
            Ply::Forfeit => format!(":f{letter}"),
        };
    }
    Ok(link + if turn == game.mover() { "" } else { ":p" })
}

/// A link up to its moves.
fn head(board: Board) -> Result<String> {
    if board.rows().max(board.columns()) > LARGEST {
        return Err(Error::CannotWrite {
            format: FORMAT,
            reason: "its boards have at most 53 rows and columns",
            cure: "write it as SGF",
        });
    }
    let size = replay::size(board, 'x');
    Ok(format!("https://hexworld.org/board/#{size}c1,"))
}
