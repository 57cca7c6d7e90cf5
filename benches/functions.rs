//! Times each function of the language on a small and a large input, and prints a Markdown table.
//!
//! The small input is the function's example. An argument is a command for another interface, as for the benchmark
//! `interfaces`. All times are for one thread, and include reading the input and writing the answer.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::process::Command;
use std::time::Instant;

use hexcgt::Budget;
use hexcgt::lang::{Session, Settings, Source, functions};
use support::{Result, hexcgt, run};

const LARGE: &str = include_str!("functions/large.cgt");

/// The line that times `name`, after those that bind the names in it.
fn large_input(name: &str) -> Result<String> {
    let lines = || LARGE.lines().filter(|line| !line.starts_with('#'));
    let call = format!("{name}(");
    let is_timed = |line: &&str| {
        let within = |wrapper| {
            line.strip_prefix(wrapper)
                .is_some_and(|rest| rest.starts_with(&call))
        };
        ["", "count(", "count(cells("].into_iter().any(within)
    };
    let timed = lines().filter(is_timed).min_by_key(|line| line.find(&call));
    let timed = timed.ok_or(format!("{name} has no large input"))?;
    let is_used = |line: &&str| {
        let bound = line
            .split_once("let ")
            .and_then(|(_, rest)| rest.split(' ').next());
        bound.is_some_and(|bound| timed.contains(bound))
    };
    Ok(Vec::from_iter(lines().filter(is_used).chain([timed])).join("\n"))
}

/// The least of up to 15 runs, or of those that start within a fifth of a second.
fn least(mut seconds: impl FnMut() -> Result<f64>) -> Result<f64> {
    let mut times = vec![seconds()?];
    while times.len() < 15 && times.iter().sum::<f64>() < 0.2 {
        times.push(seconds()?);
    }
    Ok(times.into_iter().fold(f64::MAX, f64::min))
}

fn in_the_library(script: &str) -> Result<f64> {
    let start = Instant::now();
    let settings = Settings {
        budget: Budget::default().with_threads(1),
        ..Settings::default()
    };
    Session::new(settings).run(Source::new("input", script), &mut |_| {})?;
    Ok(start.elapsed().as_secs_f64())
}

fn as_a_process(script: &str) -> Result<f64> {
    let run = run(&mut hexcgt(&["eval", "--threads", "1", script]))?;
    Ok(run
        .succeeded
        .then_some(run.seconds)
        .ok_or(format!("no answer to {script}"))?)
}

fn main() -> Result<()> {
    let mut scripts = Vec::new();
    for function in functions() {
        scripts.extend([function.example.to_owned(), large_input(function.name)?]);
    }
    let mut columns = Vec::new();
    for (name, time) in [
        ("library", in_the_library as fn(&str) -> _),
        ("program", as_a_process),
    ] {
        let times = scripts.iter().map(|script| least(|| time(script)));
        columns.push((name.to_owned(), times.collect::<Result<Vec<_>>>()?));
    }
    for command in std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
    {
        let mut words = command.split(' ');
        let mut program = Command::new(words.next().unwrap_or_default());
        let output = run(program.args(words).arg(".".repeat(121)).args(&scripts))?.output;
        let times = output.lines().skip(1).map(|line| Ok(line.parse()?));
        columns.push((command, times.collect::<Result<_>>()?));
    }

    let names: String = columns
        .iter()
        .map(|column| format!(" {} |", column.0))
        .collect();
    println!(
        "| Small / large, in ms |{names}\n|---|{}",
        "--:|".repeat(columns.len())
    );
    for (place, function) in functions().enumerate() {
        let cell = |(_, times): &(String, Vec<f64>)| match times.get(2 * place..2 * place + 2) {
            Some(pair) => format!(" {:.2} / {:.1} |", pair[0] * 1e3, pair[1] * 1e3),
            None => " failed |".into(),
        };
        println!(
            "| `{}` |{}",
            function.name,
            String::from_iter(columns.iter().map(cell))
        );
    }
    Ok(())
}
