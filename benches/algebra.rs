//! Times split endgames and long gluings, and prints Markdown tables.
//!
//! Each argument is a file or folder of claims, whose `check` is timed too.

#[path = "algebra/endgames.rs"]
mod endgames;
#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use hexcgt::Budget;
use hexcgt::format::hexboard;
use support::{Result, hexcgt, typical};

/// Four empty cells between three red terminals.
const SMALL: &str = "let P = board {
    B 1 B
   B . . B
  3 . . 2
   B B B
}";

fn milliseconds(script: &str) -> Result<(f64, String)> {
    let run = typical(&mut hexcgt(&["eval", "--timeout", "300", script]))?;
    if !run.succeeded {
        return Err(format!("this was not decided:\n{script}").into());
    }
    Ok((run.seconds * 1e3, run.output.trim().into()))
}

fn main() -> Result<()> {
    for path in std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
    {
        let run = typical(&mut hexcgt(&["check", &path]))?;
        let verdict = if run.succeeded {
            "holds"
        } else {
            "does not hold"
        };
        println!("{path} {verdict}: {:.0} ms\n", run.seconds * 1e3);
    }

    println!(
        "| Endgame | Empty cells | Parts | `split` | `winner` | `winning_moves` |\n|---|---|---|---|---|---|"
    );
    let mut tags = Vec::new();
    for seed in 1..=5 {
        let board = endgames::endgame(seed, 60)?;
        let (tag, parts) = (
            hexboard::write(&board),
            board.split(&Budget::default())?.parts.len(),
        );
        print!("| {seed} | {} | {parts} |", board.empty().len());
        for question in ["split(P)", "winner(P, red)", "winning_moves(P, red)"] {
            print!(
                " {:.0} ms |",
                milliseconds(&format!("let P = {tag}; {question}"))?.0
            );
        }
        println!();
        tags.push(tag);
    }
    println!("\n{}\n", tags.join("\n"));

    println!("| Regions in a row | Time | Nodes |\n|---|---|---|");
    for count in [10, 100, 1000] {
        let piece = |n: usize| format!("[P, \"edge\", {n}, {}], ", n + 1);
        let pieces: String = (0..count).map(piece).collect();
        let script = format!("{SMALL}\nnodes(glue({pieces}[\"edge\", 0, {count}]))");
        let (time, nodes) = milliseconds(&script)?;
        println!("| {count} | {time:.1} ms | {nodes} |");
    }
    Ok(())
}
