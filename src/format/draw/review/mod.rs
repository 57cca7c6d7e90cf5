//! Reviews as a page, with a board to step through each game on.
//!
//! Each shape says after which moves it shows, and the script only hides and shows them. So no text of the user's ever
//! stands in a script, and without the script the page shows the end of each game.

use std::ops::RangeInclusive;

use indexmap::IndexMap;

use super::scene::{Rgb, Scene, Style};
use super::svg::escaped;
use super::{board, svg};
use crate::format::review::{Entry, Reviewed, Summary, words};
use crate::{Board, Cell, Colour, GameRecord, JudgedMove, Judgement, Ply, Region};

const GOOD: Rgb = Rgb(0x137333);
const LAST: Rgb = Rgb(0xE8A800);

/// One HTML page that needs no other file. Several games get a summary at the top.
pub fn page(entries: &[Entry]) -> String {
    let (title, summary) = match entries {
        [Entry::Reviewed(only)] => (format!("Review of {}", words::title(only)), String::new()),
        _ => ("Reviews of Hex games".into(), summary(entries)),
    };
    let sections = entries.iter().zip(1..);
    let sections = sections.filter_map(|(entry, number)| Some(section(entry.reviewed()?, number)));
    super::document(
        &title,
        include_str!("page.css"),
        &(summary + &String::from_iter(sections)),
        include_str!("page.js"),
    )
}

fn summary(entries: &[Entry]) -> String {
    let (totals, mut rows) = (Summary::of(entries), String::new());
    for (entry, number) in entries.iter().zip(1..) {
        let mut cells = entry.cells().map(|cell| escaped(&cell));
        if entry.reviewed().is_some() {
            cells[0] = format!("<a href=\"#game-{number}\">{}</a>", cells[0]);
        }
        rows += &format!("<tr><td>{}</td></tr>\n", cells.join("</td><td>"));
    }
    let head = Entry::COLUMNS.join("</th><th>");
    format!(
        "<h1>Reviews of Hex games</h1>\n<p>{totals}</p>\n<table>\n<tr><th>{head}</th></tr>\n{rows}</table>\n"
    )
}

fn section(reviewed: &Reviewed, number: usize) -> String {
    let moves = &reviewed.moves;
    let row = |judged: &JudgedMove| {
        let JudgedMove {
            number,
            player,
            ply,
            verdict,
            ..
        } = judged;
        let better = judged
            .better()
            .map(|cell| format!("<button data-better=\"{number}\">{cell} wins</button>"));
        format!(
            "<tr class=\"{verdict}\" data-move=\"{number}\" data-comment=\"{}\"><td>{number}</td>\
             <td><button class=\"{player}\" aria-label=\"{player} {ply}\">{ply}</button></td><td>{verdict}</td><td>{}</td></tr>\n",
            escaped(&words::comment(moves, judged, words::name)),
            better.unwrap_or_default(),
        )
    };
    format!(
        r#"<section id="game-{number}" tabindex="-1">
<h2>{title}</h2>
<p>{findings}</p>
<div class="game">
<div class="board">
{boards}<p><button data-by="-Infinity">Start</button> <button data-by="-1">Back</button> <button data-by="1">Next</button> <button data-by="Infinity">End</button></p>
<p role="status"></p>
</div>
<div class="moves"><table>
{rows}</table></div>
</div>
</section>
"#,
        title = escaped(&words::title(reviewed)),
        findings = escaped(&words::findings(reviewed).join(" ")),
        boards = boards(reviewed),
        rows = String::from_iter(moves.iter().map(row)),
    )
}

/// A stone, with the number of the move that put it there.
type Stone = (Cell, Colour, Option<usize>);

/// For each size that the board has: the moves after which it does, and those after which each stone is on it.
type Spans = IndexMap<Board, (RangeInclusive<usize>, Vec<(Stone, RangeInclusive<usize>)>)>;

fn spans(game: &GameRecord) -> Spans {
    let (mut spans, mut latest) = (Spans::new(), IndexMap::<(Board, Cell), usize>::new());
    let mut note = |game: &GameRecord, last: Option<Ply>| {
        let (board, now) = (game.board(), game.count());
        let (shown, stones) = spans.entry(board).or_insert((now..=now, Vec::new()));
        *shown = *shown.start()..=now;
        for (cell, &stone) in board.cells().zip(game.stones()) {
            let Some(colour) = stone else { continue };
            let old = latest.get(&(board, cell)).map(|&place| &mut stones[place]);
            match old.filter(|((_, own, _), span)| *own == colour && span.end() + 1 == now) {
                Some((_, span)) => *span = *span.start()..=now,
                None => {
                    let is_moved = last == Some(Ply::Place(cell)) || last == Some(Ply::SwapPieces);
                    latest.insert((board, cell), stones.len());
                    stones.push(((cell, colour, is_moved.then_some(now)), now..=now));
                }
            }
        }
    };
    let mut last = None;
    let end = game.replay(|game, _, ply| note(game, last.replace(ply)));
    note(&end, last);
    spans
}

fn boards(reviewed: &Reviewed) -> String {
    let end = reviewed.moves.len();
    let during = |span: &RangeInclusive<usize>| {
        let hidden = if span.contains(&end) {
            ""
        } else {
            " class=\"off\""
        };
        format!(
            "data-from=\"{}\" data-to=\"{}\"{hidden}",
            span.start(),
            span.end()
        )
    };
    let group = |attributes: String, draw: &dyn Fn(&mut Scene)| {
        let mut scene = Scene::default();
        draw(&mut scene);
        format!("<g {attributes}>{}</g>\n", svg::elements(&scene))
    };
    let ring = |scene: &mut Scene, cell, ink| {
        scene.path(
            board::hexagon(cell).chain(board::hexagon(cell).take(2)),
            Style::line(ink, 4.0),
        );
    };
    let mut figures = String::new();
    for (size, (shown, stones)) in spans(&reviewed.found.game) {
        let mut shapes = String::new();
        for ((cell, colour, number), span) in stones {
            let label = number.map(|number| number.to_string());
            shapes += &group(during(&span), &|scene| {
                board::contents(scene, cell, Some(colour), label.as_deref())
            });
        }
        for judged in &reviewed.moves {
            let number = judged.number;
            if let (Ply::Place(cell), true) = (judged.ply, shown.contains(&number)) {
                shapes += &group(during(&(number..=number)) + " data-mark", &|scene| {
                    ring(scene, cell, LAST);
                    if let Some(better) = judged.better() {
                        ring(scene, better, GOOD);
                        board::contents(scene, better, None, Some("!"));
                    }
                });
            }
            if judged.verdict == Judgement::Blunder && shown.contains(&(number - 1)) {
                let colours = [judged.player, !judged.player].into_iter().cycle();
                shapes += &group(format!("data-line=\"{number}\" class=\"off\""), &|scene| {
                    for ((&cell, colour), letter) in
                        judged.line.iter().zip(colours.clone()).zip('A'..)
                    {
                        ring(scene, cell, GOOD);
                        board::contents(scene, cell, Some(colour), Some(&letter.to_string()));
                    }
                });
            }
        }
        let empty = Region::of_stones(size, &vec![None; size.rows() * size.columns()]);
        let image = svg::image(&board::bare(&empty), &shapes);
        figures += &format!("<figure {}>\n{image}</figure>\n", during(&shown));
    }
    figures
}
