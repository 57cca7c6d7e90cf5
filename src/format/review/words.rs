//! The sentences that the table, the SGF and the page share.

use super::Reviewed;
use crate::format::draw::printable;
use crate::format::{counted, join};
use crate::{Colour, JudgedMove, Judgement, Ply};

pub fn name(colour: Colour) -> &'static str {
    ["Red", "Blue"][colour as usize]
}

/// The name, the size, and who played where.
pub fn title(reviewed: &Reviewed) -> String {
    let detail = |name| {
        let found = reviewed
            .found
            .details
            .iter()
            .find(|detail| detail.0 == name);
        found.map(|detail| detail.1.clone())
    };
    let board = reviewed.found.game.first_board();
    let players = (detail("PB").zip(detail("PW")))
        .map(|(one, other)| format!("{one} (first) against {other}"));
    let size = format!("{}x{}", board.rows(), board.columns());
    let parts = players.into_iter().chain(detail("EV"));
    let parts = join(
        parts.chain([size, counted(reviewed.moves.len(), "move")]),
        ", ",
    );
    printable(&format!("{}: {parts}", reviewed.name))
}

/// What a reader needs beside the verdict, with the colours called by `name`.
pub fn remark(
    moves: &[JudgedMove],
    judged: &JudgedMove,
    name: fn(Colour) -> &'static str,
) -> Option<String> {
    let JudgedMove {
        number,
        player,
        ply,
        ..
    } = *judged;
    let is_opening = matches!(moves[0].ply, Ply::Place(_));
    let wins = |winner: Option<Colour>, when| Some(format!("{} wins {when} it", name(winner?)));
    match judged.verdict {
        Judgement::Blunder => Some(match &judged.line[..] {
            [] => format!("{} had won", name(player)),
            [better] => format!("{better} wins"),
            line => format!("{} wins: {}", line[0], join(line, " ")),
        }),
        Judgement::Winning
            if number == 1 && moves.get(1).is_some_and(|next| next.ply.is_swap()) =>
        {
            Some("but for the swap".into())
        }
        Judgement::Lost if number == 2 && is_opening && moves[0].player != player => {
            Some("a swap wins, if the rules allow one".into())
        }
        Judgement::Unknown if judged.winner_after.is_some() => wins(judged.winner_after, "after"),
        Judgement::Unknown if judged.winner_before.is_some() => {
            wins(judged.winner_before, "before")
        }
        _ if ply == Ply::SwapPieces => Some(format!(
            "the stone is mirrored, and is now {}'s",
            name(player)
        )),
        _ if ply == Ply::SwapSides => Some("the players change colours".into()),
        _ => None,
    }
}

/// The verdict and the remark as a sentence or two.
pub fn comment(
    moves: &[JudgedMove],
    judged: &JudgedMove,
    name: fn(Colour) -> &'static str,
) -> String {
    let JudgedMove {
        number,
        player,
        ply,
        ..
    } = *judged;
    let verdict = match judged.verdict {
        Judgement::Winning => "winning",
        Judgement::Blunder => "a blunder",
        Judgement::Lost => "lost already",
        Judgement::Unknown => "unknown",
    };
    let remark = remark(moves, judged, name).map(|remark| format!("; {remark}"));
    format!(
        "Move {number}, {} {ply}: {verdict}{}.",
        name(player),
        remark.unwrap_or_default()
    )
}

/// Such as `12 (c3), 15 (resign)`.
pub fn blunders(reviewed: &Reviewed) -> String {
    let one = |judged: &JudgedMove| format!("{} ({})", judged.number, judged.ply);
    join(reviewed.blunders().map(one), ", ")
}

/// Where knowledge stops, and what was found.
pub fn findings(reviewed: &Reviewed) -> Vec<String> {
    let moves = &reviewed.moves;
    let is_unknown = |judged: &JudgedMove| judged.verdict == Judgement::Unknown;
    let runs = moves.chunk_by(|one, next| is_unknown(one) == is_unknown(next));
    let unknown = join(
        runs.filter(|run| is_unknown(&run[0])).map(|run| match run {
            [first, .., last] => format!("{} to {}", first.number, last.number),
            _ => run[0].number.to_string(),
        }),
        ", ",
    );
    let why = reviewed.stopped.map(|limit| format!(" ({limit})"));
    let unknown = format!("Unknown: {unknown}{}.", why.unwrap_or_default());
    let reach = match JudgedMove::judged_from(moves) {
        None if moves.is_empty() => return vec!["This game has no moves.".into()],
        None => unknown,
        Some(1) => "Every move is judged.".into(),
        Some(first) => format!("Solved back to move {first}. {unknown}"),
    };
    let found = match reviewed.blunders().count() {
        0 if moves.iter().any(is_unknown) => "No blunder was found.".into(),
        0 => "There is no blunder.".into(),
        count => format!("{}: {}.", counted(count, "blunder"), blunders(reviewed)),
    };
    vec![reach, found]
}
