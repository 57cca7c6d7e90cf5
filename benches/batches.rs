//! Times `check` on one thousand and ten thousand small claims, and prints a Markdown table.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::fs;

use support::{Result, hexcgt, typical};
use tempfile::TempDir;

const SIZES: [usize; 2] = [1_000, 10_000];

fn written_out(claims: usize) -> String {
    let claim = |n| format!("assert {{{n} | 0}} <= {{{n} | 1/2}}\n");
    (1..=claims).map(claim).collect()
}

fn with_bindings(claims: usize) -> String {
    let claim = |n| format!("let G_{n} = {{{n} | 0}}\nassert G_{n} <= {{{n} | 1/2}}\n");
    (1..=claims).map(claim).collect()
}

fn in_a_loop(claims: usize) -> String {
    format!("for n in 1..{claims} do assert {{n | 0}} <= {{n | 1/2}} end")
}

fn regions(claims: usize) -> String {
    let bridge = r#"<hexboard size="2x2" edges="bottom" contents="R b1 B a1"/>"#;
    let claim = |n| format!("assert \"{n}\" connects({bridge})\n");
    (1..=claims).map(claim).collect()
}

/// The seconds of a first run, and of a run that resumes from its report.
fn times(script: &str, claims: usize) -> Result<[f64; 2]> {
    let folder = TempDir::new()?;
    fs::write(folder.path().join("claims.cgt"), script)?;
    let check = |options: &[&str]| -> Result<f64> {
        let mut command = hexcgt(&["check", "--json", "claims.cgt"]);
        let run = typical(command.args(options).current_dir(&folder))?;
        if !run.succeeded || run.output.lines().count() != claims {
            return Err("a claim did not hold".into());
        }
        fs::write(folder.path().join("report.json"), run.output)?;
        Ok(run.seconds)
    };
    Ok([check(&[])?, check(&["--resume", "report.json"])?])
}

fn main() -> Result<()> {
    println!("| Claims | Run | 1,000 | 10,000 | Ratio |\n|---|---|---|---|---|");
    for (name, script) in [
        ("games, written out", written_out as fn(usize) -> String),
        ("games, each with a `let`", with_bindings),
        ("games, in a loop", in_a_loop),
        ("templates, written out", regions),
    ] {
        let [few, many] = SIZES.map(|claims| times(&script(claims), claims));
        for ((few, many), run) in few?.into_iter().zip(many?).zip(["first", "resumed"]) {
            let (few, many) = (few * 1e3, many * 1e3);
            println!(
                "| {name} | {run} | {few:.1} ms | {many:.1} ms | {:.1} |",
                many / few
            );
        }
    }
    Ok(())
}
