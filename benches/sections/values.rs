//! Whole runs on values and comparisons, beside the textbook algorithm.

use std::path::Path;

use hexcgt::format::hexboard;

use crate::Result;
use crate::inputs::regions::{self, Rim};
use crate::inputs::{read, tags};
use crate::measure::process::{self, Status};
use crate::measure::table::{ratio, time, time_or_more};
use crate::measure::{Bench, Pair};

const LOCAL: &str = include_str!("../inputs/local.cgt");

/// A title, a file of `--claims`, the places of the tags in it, and whether the textbook algorithm can finish them.
const FROM_CLAIMS: [(&str, &str, std::ops::Range<usize>, bool); 5] = [
    ("3 terminals, 14 cells", "core/medium.cgt", 0..3, true),
    ("open or at an edge", "reach/large.cgt", 9..15, true),
    ("3 terminals, 20 cells", "reach/large.cgt", 0..3, false),
    ("4 terminals, 16 cells", "reach/large.cgt", 6..9, false),
    ("3 terminals, 24 cells", "reach/frontier.txt", 0..3, false),
];

const SEEDED: [(Rim, usize, bool); 5] = [
    (Rim::Enclosed(3), 14, true),
    (Rim::Edge, 9, true),
    (Rim::Open, 9, true),
    (Rim::Enclosed(3), 20, false),
    (Rim::Enclosed(4), 15, false),
];

pub fn run(bench: &Bench) -> Result<()> {
    let textbook: &[&str] = match bench.options.baseline {
        Some(_) => &["Textbook", "Textbook / ours"],
        None => &[],
    };
    bench.head("Question", textbook);
    rows(bench, "start-up", &["eval", "{top|bot}"], None)?;
    for (rim, cells, is_small) in SEEDED {
        for (number, region) in (1..).zip(regions::seeded(bench.options.count(3), rim, cells)?) {
            let title = format!("{}, seeded {number}", rim.title(cells));
            value(bench, &title, &hexboard::write(&region), is_small)?;
        }
    }
    for (title, file, places, is_small) in FROM_CLAIMS
        .into_iter()
        .filter(|_| bench.options.claims.is_some())
    {
        let text = read(&bench.options.claim_file(file)?)?;
        let tags = tags(&text);
        let tags = tags.get(places).ok_or(format!("{file} is too short"))?;
        for (number, tag) in (1..=bench.options.count(tags.len())).zip(tags) {
            value(bench, &format!("{title}, `{file}` {number}"), tag, is_small)?;
        }
    }
    let outcomes = r#"outcomes(<hexboard size="4x5" edges="none"/>)"#;
    if !bench.options.is_quick() {
        rows(
            bench,
            "the 30,320 outcomes of an open 4x5",
            &["eval", outcomes],
            None,
        )?;
    }
    let file = bench.write("local.cgt", LOCAL)?;
    for name in LOCAL
        .lines()
        .filter_map(|line| line.strip_prefix("assert \"")?.split('"').next())
    {
        rows(bench, name, &["check", "--only", name, &file], None)?;
    }

    if !bench.options.lists.is_empty() {
        bench.head("The median of a list", &SPREAD);
    }
    for path in &bench.options.lists {
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let text = read(path)?;
        let pairs = text.lines().map(|line| bench.typical(&["eval", line]));
        median_row(bench, &name, pairs.collect::<Result<_>>()?)?;
    }
    Ok(())
}

/// The nodes of the value, and the baseline's own account of its time.
fn textbook(baseline: &Path, tag: &str) -> Result<(String, f64)> {
    let output = process::run(baseline, &[tag])?.output;
    let after = |word| {
        let mut words = output.split_whitespace().skip_while(|&other| other != word);
        words.nth(1).ok_or("the baseline failed")
    };
    Ok((after("nodes")?.into(), after("seconds")?.parse()?))
}

fn value(bench: &Bench, title: &str, tag: &str, is_small: bool) -> Result<()> {
    let baseline = bench.options.baseline.as_ref().filter(|_| is_small);
    let theirs = baseline
        .map(|baseline| textbook(baseline, tag))
        .transpose()?;
    rows(bench, title, &["eval", &format!("nodes({tag})")], theirs)
}

/// A row for one thread, and one for the default.
fn rows(
    bench: &Bench,
    title: &str,
    arguments: &[&str],
    textbook: Option<(String, f64)>,
) -> Result<()> {
    for (name, threads) in [
        ("one thread", &["--threads", "1"][..]),
        ("all threads", &[]),
    ] {
        let pair = bench.typical(&[arguments, threads].concat())?;
        let mut cells = vec![
            String::new();
            if bench.options.baseline.is_some() {
                2
            } else {
                0
            }
        ];
        if let Some((nodes, seconds)) = &textbook {
            cells = vec![time(*seconds), ratio(*seconds, pair.ours.seconds)];
            if pair.ours.status == Status::Answered && pair.ours.output.trim() != nodes {
                bench.fault(format!("the textbook algorithm differs on {arguments:?}"));
            }
        }
        bench.row(&format!("{title}, {name}"), &pair, &cells);
    }
    Ok(())
}

const SPREAD: [&str; 3] = ["Cases", "Worst", "The worst's memory"];

/// The row of the case that is our median.
fn median_row(bench: &Bench, title: &str, mut pairs: Vec<Pair>) -> Result<()> {
    pairs.sort_by(|one, other| one.ours.seconds.total_cmp(&other.ours.seconds));
    let worst = &pairs.last().ok_or("the list is empty")?.ours;
    let cells = [
        pairs.len().to_string(),
        time_or_more(worst.seconds, worst.status == Status::Undecided),
        crate::measure::table::memory(worst.megabytes),
    ];
    bench.row(title, &pairs[pairs.len() / 2], &cells);
    Ok(())
}
