//! One diagram. Its spacing is free, as long as each row's symbols lie between those of the row above.

use super::split_comment;
use crate::format::syntax::{Checked, Mistake, is_blank, is_invisible};
use crate::{Board, Cell, Colour, Region, Side, Spot, Terminal};

/// The letter, the edge and the arrow of each terminal.
const TERMINALS: [(&str, Side, &str); 2] = [("A", Side::Top, "↑"), ("V", Side::Bottom, "↓")];

#[derive(Clone, Copy)]
struct Symbol<'a> {
    text: &'a str,
    indent: usize,
}

pub(super) fn read(text: &str) -> Checked<'_, Region> {
    let mut lines: Vec<&str> = text.lines().map(|line| split_comment(line).0).collect();
    let first = lines.first().map_or(text, |line| line.trim_start());
    let is_edge = |line: &&str| line.chars().all(|c| c == '-' || is_blank(c));
    let has_top = lines.first().is_some_and(is_edge);
    let has_bottom = lines.len() > 1 && lines.pop_if(|line| is_edge(line)).is_some();
    let edges = [(Side::Top, has_top), (Side::Bottom, has_bottom)];
    let edges = edges.into_iter().filter(|edge| edge.1).map(|edge| edge.0);
    let rows = lines[usize::from(has_top)..].iter().copied().map(symbols);
    let rows: Vec<Vec<Symbol>> = rows.collect::<Checked<_>>()?;
    if rows.is_empty() {
        return Err(Mistake::new(first, "this edge has no cells beside it")
            .help("a blank line or a comment ends a diagram, so leave none inside one")
            .into());
    }
    check_no_holes(&rows)?;

    let mut starts = vec![0];
    for pair in rows.windows(2) {
        starts.push(starts[starts.len() - 1] + shift(&pair[0], &pair[1])?);
    }
    let leftmost = starts.iter().copied().min().unwrap_or(0);
    let placed = || (starts.iter().map(|start| (start - leftmost) as usize)).zip(&rows);
    let columns = placed().map(|(start, row)| start + row.len()).max();
    let refused = |error| Mistake::refused(first, &error);
    let board = Board::new(rows.len(), columns.unwrap_or(0), edges).map_err(refused)?;
    let cells: Vec<(Cell, &str)> = (placed().zip(0..))
        .flat_map(|((start, row), y)| {
            let symbols = (start as i16..).zip(row);
            symbols.map(move |(x, symbol)| (Cell::new(x, y), symbol.text))
        })
        .filter(|&(_, symbol)| symbol != "X")
        .collect();
    let spots = cells.iter().map(|&(cell, symbol)| (cell, spot(symbol)));
    let region = Region::new(board, spots).map_err(refused)?;

    let mut terminals = Vec::new();
    for (letter, side, _) in TERMINALS {
        let stones = cells.iter().filter(|&&(_, symbol)| symbol == letter);
        let terminal = Terminal {
            edge: region.touches(side).then_some(side),
            cells: stones.map(|&(cell, _)| cell).collect(),
        };
        if terminal == Terminal::default() {
            let message =
                format!("this diagram has no `{letter}` stone and no cell at a {side} edge");
            return Err(Mistake::new(first, message)
                .help("a template joins `A` or a line of dashes above to `V` or a line of dashes below")
                .into());
        }
        terminals.push(terminal);
    }
    Ok(region.walled_at(terminals))
}

fn spot(symbol: &str) -> Spot {
    let terminal = TERMINALS.iter().find(|terminal| terminal.0 == symbol);
    Spot {
        stone: (symbol != ".").then_some(Colour::Red),
        label: terminal.map(|terminal| terminal.2.into()),
        shade: None,
    }
}

fn symbols(line: &str) -> Checked<'_, Vec<Symbol<'_>>> {
    let mut symbols = Vec::new();
    let visible = line.char_indices().filter(|&(_, c)| !is_invisible(c));
    for (indent, (at, c)) in visible.enumerate() {
        let text = &line[at..at + c.len_utf8()];
        match c {
            'A' | 'V' | 'O' | 'X' | '.' => symbols.push(Symbol { text, indent }),
            '\t' => {
                let mistake = Mistake::new(text, "a tab has no fixed width");
                return Err(mistake.help("line the rows up with spaces").into());
            }
            _ if is_blank(c) => {}
            _ => {
                let help = match c {
                    '-' => {
                        "an edge is a line of dashes above the first row or below the last, and a blank line parts two diagrams"
                    }
                    _ => {
                        "`.` is empty, `O` red, `A` and `V` are the terminals, `X` is outside the carrier, and `;` starts a comment"
                    }
                };
                let mistake = Mistake::new(text, format!("`{c}` is not a cell"));
                return Err(mistake.help(help).into());
            }
        }
    }
    Ok(symbols)
}

/// The symbols of a row are neighbours however far apart they stand, so a gap would be misread.
fn check_no_holes<'a>(rows: &[Vec<Symbol<'a>>]) -> Checked<'a, ()> {
    let pairs = rows.iter().flat_map(|row| row.windows(2));
    let mut steps = pairs.map(|pair| (pair[1].indent - pair[0].indent, pair[1].text));
    let shortest = steps.clone().min().map_or(0, |(step, _)| step);
    match steps.find(|&(step, _)| step >= 2 * shortest) {
        Some((_, after)) => Err(Mistake::new(after, "this row has a gap")
            .help("write `X` for a cell that is outside the carrier")
            .into()),
        None => Ok(()),
    }
}

/// How many columns further right `row` starts than the row `above`.
fn shift<'a>(above: &[Symbol<'a>], row: &[Symbol<'a>]) -> Checked<'a, isize> {
    let before = |symbols: &[Symbol], other: &[Symbol]| {
        symbols.partition_point(|symbol| symbol.indent < other[0].indent) as isize
    };
    let shift = match before(above, row) {
        0 => -before(row, above),
        count => count - 1,
    };
    // A cell lies to the right of the one above it in its column, and to the left of the next.
    for (x, symbol) in (shift..).zip(row) {
        let indent = |x: isize| Some(above.get(usize::try_from(x).ok()?)?.indent);
        if indent(x).is_some_and(|left| left >= symbol.indent)
            || indent(x + 1).is_some_and(|right| right <= symbol.indent)
        {
            return Err(Mistake::new(symbol.text, "this cell is not in line")
                .help("each cell stands halfway between two of the row above")
                .into());
        }
    }
    Ok(shift)
}
