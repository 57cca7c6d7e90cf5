//! The games in any text that a player has: SGF, links to HexWorld or trmph, or lists of moves.
//!
//! ```
//! use hexcgt::format::games;
//!
//! for text in ["5x5 1.a2 2.swap 3.c3", "https://hexworld.org/board/#5c1,a2:sc3"] {
//!     let read = games::read(text, None).remove(0)?;
//!     assert_eq!(read.game.count(), 3);
//! }
//! # Ok::<(), hexcgt::format::SyntaxError>(())
//! ```

use nom::Offset;

use super::{hexworld, list, replay, sgf};
use crate::format::SyntaxError;
use crate::format::syntax::{Checked, Mistake, is_blank, locate};
use crate::{Board, Cell, Colour, GameRecord, Ply};

/// One game of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Its main line. That of a link goes on past the cursor.
    pub game: GameRecord,
    /// What the record says of the players and the event, as SGF properties such as `PB`.
    pub details: Vec<(&'static str, String)>,
}

impl From<GameRecord> for Found {
    fn from(game: GameRecord) -> Self {
        let details = Vec::new();
        Found { game, details }
    }
}

/// Each game of `text`, of which there is at least one. A bad one keeps its place.
///
/// `size` is for a list of moves that gives none, which is otherwise on 11x11. A game of another size is refused.
pub fn read(text: &str, size: Option<Board>) -> Vec<Result<Found, SyntaxError>> {
    let located =
        |game: Checked<'_, GameRecord>| Ok(game.map_err(|error| locate(text, error))?.into());
    let mut games = Vec::from_iter(sgf::games(text).map(|record| {
        let record = record?;
        Ok(Found {
            game: record.replayed(None, &[])?.game,
            details: record.details(),
        })
    }));
    if games.is_empty() {
        games.extend(
            links(text)
                .into_iter()
                .map(|(link, after)| located(of_link(link, after))),
        );
    }
    if games.is_empty() {
        games.extend(list::games(text).map(|list| located(list::game(list, size))));
    }
    let fitting = |found: Result<Found, SyntaxError>| {
        let own = found.as_ref().ok().map(|found| found.game.first_board());
        let measure = |board: Board| format!("{}x{}", board.rows(), board.columns());
        match own.map(measure).zip(size.map(measure)) {
            Some((own, given)) if own != given => {
                let mistake =
                    Mistake::new(&text[..0], format!("this game is on {own}, not on {given}"));
                Err(locate(text, mistake.help("leave the size out").into()))
            }
            _ => found,
        }
    };
    games.into_iter().map(fitting).collect()
}

/// The links of a text, each with all that follows it. The words round them are skipped.
fn links(text: &str) -> Vec<(&str, &str)> {
    let words = text.split(|c| is_blank(c) || "<>()[]\"'`|“”".contains(c));
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_alone = words.len() == 1;
    let link = |word: &str| {
        let lower = word.to_ascii_lowercase();
        let marks = ["http://", "https://", "www.", "hexworld.org/", "trmph.com/"];
        let start = marks.iter().filter_map(|mark| lower.find(mark)).min();
        let is_known = lower.contains("hexworld.org/") || lower.contains("trmph.com/");
        let start = start.filter(|_| is_known || is_alone);
        start.or(is_fragment(word, is_alone).then_some(0))
    };
    let found = words.iter().filter_map(|word| {
        let rest = &word[link(word)?..];
        let link = rest.split(';').next()?.trim_end_matches(['.', '!']);
        Some((link, &text[text.offset(rest) + link.len()..]))
    });
    found.collect()
}

/// Whether `word` is the end of a link, such as `#13,a1b2`. Alone it needs no `#`, if its size is no move number.
fn is_fragment(word: &str, is_alone: bool) -> bool {
    let marked = word.strip_prefix('#');
    let Some((head, moves)) = marked.unwrap_or(word).split_once(',') else {
        return false;
    };
    head.starts_with(|c: char| c.is_ascii_digit())
        && head
            .chars()
            .all(|c| c.is_ascii_digit() || "xcmnr".contains(c))
        && (marked.is_some() || is_alone && head != "1" && !moves.contains(','))
}

fn of_link<'a>(link: &'a str, after: &'a str) -> Checked<'a, GameRecord> {
    let lower = link.to_ascii_lowercase();
    if !link.contains('#') && lower.contains('/') {
        let cure = "a link is only parsed, never opened; save the game as SGF, or copy a link that has its moves after a `#`";
        return Err(Mistake::new(link, "this link holds no moves")
            .help(cure)
            .into());
    }
    // Mail programs break long lines, and half a game would pass for a whole one.
    let gap = after
        .trim_start_matches([' ', '\t', '\r'])
        .strip_prefix('\n');
    let next = gap.and_then(|rest| {
        rest.trim_start_matches([' ', '\t', '>'])
            .split(is_blank)
            .next()
    });
    if let Some(word) = next.filter(|word| is_end_of_link(word)) {
        let mistake = Mistake::new(word, "this looks like the rest of the link above");
        return Err(mistake.help("put the whole link on one line").into());
    }
    let (address, fragment) = link.split_once('#').unwrap_or((&link[..0], link));
    let (size, moves) = fragment
        .split_once(',')
        .unwrap_or((fragment, &fragment[fragment.len()..]));
    let swap = repeated_opening(moves);
    if !(lower.contains("trmph.com/hex/") || address.is_empty() && swap.is_some()) {
        return Ok(hexworld::line(link)?.0);
    }
    let board = replay::board(size, 'x')?;
    let mut game = GameRecord::on(swap.map_or(board, |_| board.mirrored()));
    if let Some((cell, _)) = swap {
        replay::play(&mut game, Colour::Red, Ply::Place(cell.mirrored()), moves)?;
        replay::play(&mut game, Colour::Blue, Ply::SwapPieces, moves)?;
    }
    list::play(swap.map_or(moves, |(_, rest)| rest), &mut game)?;
    Ok(game)
}

/// trmph writes a swap as the same cell twice. That is the cell of the second player's stone.
fn repeated_opening(moves: &str) -> Option<(Cell, &str)> {
    let cell = |input| match hexworld::one_move(input) {
        Ok((rest, (_, Ply::Place(cell)))) => Some((cell, rest)),
        _ => None,
    };
    let (first, rest) = cell(moves)?;
    cell(rest).filter(|&(second, _)| second == first)
}

fn is_end_of_link(word: &str) -> bool {
    let is_cell = |letters: &str| letters.len() <= 1 || letters.starts_with(':');
    word.chars().all(|c| c.is_ascii_alphanumeric() || c == ':')
        && word.contains(|c: char| c.is_ascii_digit())
        && word.split(|c: char| c.is_ascii_digit()).all(is_cell)
}
