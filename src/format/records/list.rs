//! Lists of moves as people type them: `a5 swap-pieces d4`, `1.a5 2.swap 3.d4`, `a5d4`, or GTP's `play b a5`.

use std::iter;

use nom::Parser;
use nom::character::complete::{alpha1, digit1, one_of, space0, space1};
use nom::combinator::{opt, recognize};
use nom::sequence::preceded;

use super::{hexworld, replay};
use crate::format::syntax::{Checked, Mistake, Parsed, consumed, is_blank};
use crate::{Board, Colour, GameRecord, Ply, Side};

/// What may stand between moves. A `(` may not, since it may start a variation.
const PUNCTUATION: &str = ",;|\"'“”‘’[])*!?.…-–—→>_/:=，、";

/// A longer word comes before one that it starts with. `_` and a blank serve for `-`.
const WORDS: [(&str, Ply); 11] = [
    ("swap-pieces", Ply::SwapPieces),
    ("swap-sides", Ply::SwapSides),
    ("swaps", Ply::SwapPieces),
    ("swap", Ply::SwapPieces),
    ("passes", Ply::Pass),
    ("pass", Ply::Pass),
    ("resigned", Ply::Resign),
    ("resigns", Ply::Resign),
    ("resign", Ply::Resign),
    ("forfeits", Ply::Forfeit),
    ("forfeit", Ply::Forfeit),
];

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Move(Ply),
    Player(Colour),
    /// `B`, which is Blue beside an `R`, and otherwise Black.
    BlackOrBlue,
    Number(usize),
    ClearBoard,
}

/// The text of each game. A line that starts with a size starts a new one.
pub(super) fn games(text: &str) -> impl Iterator<Item = &str> {
    let mut left = Some(text);
    iter::from_fn(move || {
        let text = left.take()?;
        let first = text.len() - skip(text).len();
        let mut starts = text[first..]
            .match_indices('\n')
            .map(|(at, _)| first + at + 1);
        let end =
            starts.find(|&at| starts_with_size(text[at..].split('\n').next().unwrap_or_default()));
        left = end.map(|end| &text[end..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

pub(super) fn starts_with_size(line: &str) -> bool {
    !matches!(size(skip(line)), Err(nom::Err::Error(_)))
}

/// Whether `line` is meant as a list, though it may hold a mistake. One cell before other words is more likely prose.
pub(super) fn starts_like_one(line: &str) -> bool {
    let (moves, own_size) = opt(size).parse(skip(line)).unwrap_or((line, None));
    let (tokens, fault) = tokens(moves);
    let is_stone = |token: &&(Token, &str)| matches!(token.0, Token::Move(Ply::Place(_)));
    let stones = tokens.iter().filter(is_stone).count();
    stones + usize::from(own_size.is_some()) > usize::from(fault.is_some())
}

pub(super) fn game(text: &str, usual: Option<Board>) -> Checked<'_, GameRecord> {
    let (moves, own) = opt(size).parse(skip(text))?;
    let mut game = match own.or(usual) {
        Some(board) => GameRecord::on(board.with_edges(Side::ALL)),
        None => replay::checked(GameRecord::new(11, 11), text)?,
    };
    play(moves, &mut game)?;
    if game.count() == 0 {
        let cure = "give SGF, a link to HexWorld or trmph, or moves such as `a5 swap-pieces d4`";
        return Err(Mistake::new(moves, "there are no moves here")
            .help(cure)
            .into());
    }
    Ok(game)
}

/// `7x7` or `size 7`, with the rows first, or GTP's `boardsize 7 7` with the columns first.
fn size(input: &str) -> Parsed<'_, Board> {
    let (rest, word) = opt((alpha1, opt(one_of(":=")), space0)).parse(input)?;
    let word = word.map(|(word, ..)| word.to_ascii_lowercase());
    let (rest, first) = digit1(rest)?;
    let (rest, second) = opt(preceded((space0, one_of("xX×"), space0), digit1)).parse(rest)?;
    let (rest, sides) = match (word.as_deref(), second) {
        (None | Some("size" | "boardsize"), Some(second)) => (rest, [first, second]),
        (Some("size"), None) => (rest, [first; 2]),
        (Some("boardsize"), None) => {
            let (rest, rows) = opt(preceded(space1, digit1)).parse(rest)?;
            (rest, [rows.unwrap_or(first), first])
        }
        _ => return Err(nom::Err::Error(Mistake::new(input, ""))),
    };
    let [rows, columns] = sides.map(|side| side.parse().unwrap_or(usize::MAX));
    let board = Board::new(rows, columns, Side::ALL);
    Ok((rest, replay::checked(board, consumed(input, rest))?))
}

/// Skips punctuation, comments and results.
fn skip(mut input: &str) -> &str {
    loop {
        let rest = input.trim_start_matches(|c| is_blank(c) || PUNCTUATION.contains(c));
        let result = ["1-0", "0-1"]
            .iter()
            .find_map(|result| rest.strip_prefix(result));
        input = match rest.chars().next() {
            Some('#') => rest.trim_start_matches(|c| c != '\n'),
            Some('{') if rest.contains('}') => &rest.trim_start_matches(|c| c != '}')[1..],
            _ if result.is_some() => &rest[3..],
            _ => return rest,
        };
    }
}

/// Plays all the moves of `text`.
pub(super) fn play<'a>(text: &'a str, game: &mut GameRecord) -> Checked<'a, ()> {
    let (tokens, fault) = tokens(text);
    let has_red = (tokens.iter())
        .any(|&(token, at)| token == Token::Player(Colour::Red) && at.starts_with(['r', 'R']));
    let colour = |token| match token {
        Token::Player(colour) => Some(colour),
        Token::BlackOrBlue if has_red => Some(Colour::Blue),
        Token::BlackOrBlue => Some(Colour::Red),
        _ => None,
    };
    let (mut named, mut has_ended) = (None, false);
    for (index, &(token, at)) in tokens.iter().enumerate() {
        let mut later = tokens[index + 1..].iter().map(|&(token, _)| token);
        match token {
            Token::Number(number) => replay::in_next_move(game, check_number(number, game, at))?,
            Token::ClearBoard if game.count() == 0 => {}
            Token::ClearBoard => return Err(another_game(at)),
            Token::Move(_) if has_ended => {
                return replay::in_next_move(game, Err(another_game(at)));
            }
            Token::Move(ply) if ply.is_swap() && game.count() != 1 => {
                let mistake = Mistake::new(at, "only the second move can be a swap");
                return replay::in_next_move(game, Err(mistake.into()));
            }
            Token::Move(mut ply) => {
                has_ended = ply.gives_up();
                let player = named.take().unwrap_or(game.mover());
                // After swapping sides the same colour is still to move, which tells more than the word does.
                let next = later.find(|token| !matches!(token, Token::Number(_)));
                if ply == Ply::SwapPieces && next.and_then(colour) == Some(player) {
                    ply = Ply::SwapSides;
                }
                replay::play(game, player, ply, at).map_err(|error| {
                    error.map(|mistake| mistake.help(
                        "check the move, and the size: it is 11x11 unless the list starts with one, as in `13x13`, and a line that does starts a new game",
                    ))
                })?;
            }
            _ => match later.next() {
                Some(Token::Move(_)) => named = colour(token),
                None if fault.is_some() => {}
                _ => {
                    let mistake = Mistake::new(at, format!("no move follows the colour `{at}`"));
                    return replay::in_next_move(game, Err(mistake.into()));
                }
            },
        }
    }
    replay::in_next_move(game, fault.map_or(Ok(()), Err))
}

fn another_game(at: &str) -> nom::Err<Mistake<'_>> {
    let mistake = Mistake::new(at, "the game has ended before this");
    mistake
        .help("start each game on a new line with its size, as in `11x11`")
        .into()
}

/// A number that does not fit shows a lost move, or a size. People count moves or pairs of them, with the swap or without.
fn check_number<'a>(number: usize, game: &GameRecord, at: &'a str) -> Checked<'a, ()> {
    let next = game.count() + 1;
    let has_swap = game.moves().nth(1).is_some_and(|(_, ply)| ply.is_swap());
    let counts = [next, next - usize::from(has_swap)];
    if (counts.iter()).any(|&count| number == count || number == count.div_ceil(2)) {
        return Ok(());
    }
    let cure =
        "a move may be missing; a size is written like `7x7`, and starts each game of a file";
    Err(Mistake::new(at, format!("it has the number {at}"))
        .help(cure)
        .into())
}

/// The tokens up to the first mistake, and that mistake.
fn tokens(mut input: &str) -> (Vec<(Token, &str)>, Option<nom::Err<Mistake<'_>>>) {
    let (mut tokens, mut has_bare_stone, mut bracket) = (Vec::new(), false, None);
    loop {
        // HexWorld's `:s` and its like stand right after a move.
        if let Some((Token::Move(_), _)) = tokens.last()
            && input.starts_with(':')
            && let Ok((rest, (colour, ply))) = hexworld::one_move(input)
            && !rest.starts_with(|c: char| c.is_ascii_digit())
        {
            let at = consumed(input, rest);
            tokens.extend(colour.map(|colour| (Token::Player(colour), &at[..0])));
            tokens.push((Token::Move(ply), at));
            input = rest;
            continue;
        }
        let gap = consumed(input, skip(input));
        if let Some(last) = gap.rfind(['[', ']']) {
            bracket = Some(&gap[last..=last]).filter(|&mark| mark == "[");
        }
        input = &input[gap.len()..];
        if input.is_empty() {
            return (tokens, None);
        }
        let token = token(input);
        if let Ok((_, Some(Token::Move(Ply::Place(_))))) = token {
            // Where only some moves are in brackets, those are a variation.
            if let Some(at) = bracket.filter(|_| has_bare_stone) {
                let mistake = Mistake::new(at, "a list cannot hold a variation");
                return (
                    tokens,
                    Some(
                        mistake
                            .help("leave it out, or put it in `{…}` as a remark")
                            .into(),
                    ),
                );
            }
            has_bare_stone |= bracket.is_none();
        }
        match token {
            Ok((rest, token)) => {
                tokens.extend(token.map(|token| (token, consumed(input, rest))));
                input = rest;
            }
            Err(_) => {
                let cure = "a move is a cell such as `c3`, or swap-pieces, swap-sides, pass or resign; start a remark with `#`";
                return (
                    tokens,
                    Some(Mistake::expected("a move", input).help(cure).into()),
                );
            }
        }
    }
}

/// `None` for a word that only goes with the moves.
fn token(input: &str) -> Parsed<'_, Option<Token>> {
    if let (rest, Some(digits)) = opt(digit1).parse(input)? {
        return Ok((
            rest,
            Some(Token::Number(digits.parse().unwrap_or(usize::MAX))),
        ));
    }
    let starts_with = |word: &str| {
        let fits = |(wanted, own): (u8, u8)| {
            wanted == own.to_ascii_lowercase() || wanted == b'-' && b"_ ".contains(&own)
        };
        input.len() >= word.len() && word.bytes().zip(input.bytes()).all(fits)
    };
    // In a link the next cell follows at once, as in `swaps5`.
    let is_whole = |word: &str| !input[word.len()..].starts_with(|c: char| c.is_ascii_digit());
    if let Some(&(word, ply)) = WORDS
        .iter()
        .find(|(word, _)| starts_with(word) && is_whole(word))
    {
        return Ok((&input[word.len()..], Some(Token::Move(ply))));
    }
    let unknown = || nom::Err::Error(Mistake::new(input, ""));
    if let (rest, Some(name)) = opt(recognize((alpha1, digit1))).parse(input)? {
        let cell = name.parse().map_err(|_| unknown())?;
        return Ok((rest, Some(Token::Move(Ply::Place(cell)))));
    }
    let (rest, word) = alpha1(input)?;
    let token = match word.to_ascii_lowercase().as_str() {
        "r" | "red" | "black" => Some(Token::Player(Colour::Red)),
        "w" | "white" | "blue" => Some(Token::Player(Colour::Blue)),
        "b" => Some(Token::BlackOrBlue),
        "play" | "plays" | "move" | "moves" => None,
        "clear" if starts_with("clear-board") => {
            return Ok((&input["clear_board".len()..], Some(Token::ClearBoard)));
        }
        _ => return Err(unknown()),
    };
    Ok((rest, token))
}
