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
        games.extend(links_and_lists(text, size).into_iter().map(located));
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

/// A text with no link is all lists. In one with links, the words round the games are skipped.
fn links_and_lists(text: &str, size: Option<Board>) -> Vec<Checked<'_, GameRecord>> {
    let lists = |text| list::games(text).map(move |list| list::game(list, size));
    let is_one_word = words(text).nth(1).is_none();
    let (mut games, mut list_start, mut read_to) = (Vec::new(), None, 0);
    for line in text.split_inclusive('\n') {
        let (start, links) = (text.offset(line), links(line, is_one_word));
        if links.is_empty() && start >= read_to && list::starts_like_one(line) {
            list_start.get_or_insert(start);
        }
        for link in links {
            games.extend(
                list_start
                    .take()
                    .into_iter()
                    .flat_map(|from| lists(&text[from..start])),
            );
            let rest = rest_of_link(&text[text.offset(link) + link.len()..]);
            read_to = rest.map_or(0, |rest| text.offset(rest) + 1);
            games.push(of_link(link, rest));
        }
    }
    let last = if games.is_empty() {
        Some(0)
    } else {
        list_start
    };
    games.extend(last.into_iter().flat_map(|from| lists(&text[from..])));
    games
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c| is_blank(c) || "<>()[]\"'`|“”".contains(c));
    words.filter(|word| !word.is_empty())
}

/// Those in a list's remark are none. A link to another site counts if it has the line to itself, so that it is reported.
fn links(line: &str, is_whole_text: bool) -> Vec<&str> {
    let is_remark = line.split_once('#').is_some_and(|(before, _)| {
        let starts_with_link = words(line)
            .next()
            .is_some_and(|word| is_fragment(word, false));
        list::starts_like_one(before) && !before.ends_with(|c: char| c == '/' || c.is_alphabetic())
            || before.chars().all(is_blank) && !starts_with_link
    });
    let is_alone = words(line).nth(1).is_none();
    let link = |word: &str| {
        let lower = word.to_ascii_lowercase();
        let marks = ["http://", "https://", "www.", "hexworld.org/", "trmph.com/"];
        let start = marks.iter().filter_map(|mark| lower.find(mark)).min();
        let is_known = lower.contains("hexworld.org/") || lower.contains("trmph.com/");
        let start = start.filter(|_| is_known || is_alone);
        start.or(is_fragment(word, is_whole_text).then_some(0))
    };
    let found = words(line).filter(|_| !is_remark).filter_map(|word| {
        let link = word[link(word)?..].split(';').next()?;
        Some(link.trim_end_matches(['.', '!']))
    });
    found.collect()
}

/// Moves that follow a link. Mail programs break long lines, and half a game would pass for a whole one.
fn rest_of_link(after: &str) -> Option<&str> {
    let gap = after.trim_start_matches([' ', '\t', '\r']);
    let next_line = gap.strip_prefix('\n');
    let rest = next_line.map_or(gap, |line| line.trim_start_matches([' ', '\t', '>']));
    let word = rest.split(is_blank).next()?;
    // Data sets put the number of the winner beside each link.
    let is_winner = next_line.is_none() && word.chars().all(|c| c.is_ascii_digit());
    let is_cell = |letters: &str| letters.len() <= 1 || letters.starts_with(':');
    let is_moves = word.chars().all(|c| c.is_ascii_alphanumeric() || c == ':')
        && word.contains(|c: char| c.is_ascii_digit())
        && word.split(|c: char| c.is_ascii_digit()).all(is_cell);
    (is_moves && !is_winner && !list::starts_with_size(word)).then_some(word)
}

/// Whether `word` is the end of a link, such as `#13,a1b2`. Alone it needs no `#`, if its size is no move number.
fn is_fragment(word: &str, is_alone: bool) -> bool {
    let marked = word.strip_prefix('#');
    let Some((head, moves)) = marked.unwrap_or(word).split_once(',') else {
        return false;
    };
    head.starts_with(|c: char| c.is_ascii_digit())
        && (is_alone || !moves.is_empty())
        && head
            .chars()
            .all(|c| c.is_ascii_digit() || "xcmnr".contains(c))
        && (marked.is_some() || is_alone && head != "1" && !moves.contains(','))
}

fn of_link<'a>(link: &'a str, rest: Option<&'a str>) -> Checked<'a, GameRecord> {
    let lower = link.to_ascii_lowercase();
    if !link.contains('#') && lower.contains('/') {
        let cure = "a link is only parsed, never opened; save the game as SGF, or copy a link that has its moves after a `#`";
        return Err(Mistake::new(link, "this link holds no moves")
            .help(cure)
            .into());
    }
    if let Some(word) = rest {
        let mistake = Mistake::new(word, "this looks like the rest of the link before it");
        return Err(mistake
            .help("write the whole link with no blank or line break in it")
            .into());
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
