//! Times the work on shapes, and prints a Markdown table.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::hint::black_box;
use std::time::Instant;

use hexcgt::{Cell, Polyhex, format};
use support::{Result, hexcgt, typical};

/// Rows, columns, and which of those cells are left out.
type Layout = (i16, i16, fn(Cell, i16) -> bool);

/// Bands of three rows with holes along the middle, joined by one cell at alternate ends.
fn is_off_snake(cell: Cell, columns: i16) -> bool {
    match cell.y % 8 {
        1 | 5 => cell.x % 3 == 1,
        3 => cell.x != columns - 1,
        7 => cell.x != 0,
        _ => false,
    }
}

/// The middle time of many reports on the first `size` cells, each from the bare list of cells.
fn report_seconds((rows, columns, is_off): Layout, size: usize) -> Result<f64> {
    let all = (0..rows).flat_map(|y| (0..columns).map(move |x| Cell::new(x, y)));
    let cells: Vec<Cell> = all
        .filter(|&cell| !is_off(cell, columns))
        .take(size)
        .collect();
    assert_eq!(cells.len(), size);
    let mut times = Vec::new();
    for _ in 0..201 {
        let start = Instant::now();
        black_box(format::shape::write(&Polyhex::new(
            black_box(&cells).clone(),
        )?));
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[times.len() / 2])
}

fn reports() -> Result<()> {
    let kinds: [(&str, [Layout; 2]); 2] = [
        (
            "compact",
            [20, 64].map(|side| (side, side, (|_, _| false) as _)),
        ),
        (
            "snaky, with holes",
            [25, 79].map(|side| (side, side, is_off_snake as _)),
        ),
    ];
    for (kind, [small, large]) in kinds {
        let (small, large) = (report_seconds(small, 400)?, report_seconds(large, 4000)?);
        println!("| `shape`, 400 cells, {kind} | {:.3} ms | |", small * 1e3);
        println!(
            "| `shape`, 4,000 cells, {kind} | {:.3} ms | {:.1} times as long |",
            large * 1e3,
            large / small
        );
    }
    Ok(())
}

fn census() -> Result<()> {
    let run = typical(&mut hexcgt(&["eval", "count(polyhexes(10))"]))?;
    if !run.succeeded {
        return Err("the polyhexes were not listed".into());
    }
    println!(
        "| `polyhexes(10)`, whole process | {:.1} ms | {} shapes, {:.0} MB |",
        run.seconds * 1e3,
        run.output.trim(),
        run.megabytes
    );
    Ok(())
}

fn main() -> Result<()> {
    println!("| Task | Time | Note |\n|---|---|---|");
    reports()?;
    census()
}
