//! All the benchmarks, as sections that print Markdown tables. `docs/contributing.md` says how to run them.

mod inputs;
mod measure;
mod options;
mod prover;
mod sections;

use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use measure::{Bench, process};
use options::{Options, Section};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn run(section: Section, bench: &Bench) -> Result<()> {
    match section {
        Section::Prover => prover::totals::run(bench),
        Section::Tournament => prover::race::file(bench, "games/tournament.cgt", 60.0),
        Section::TournamentHard => prover::race::file(bench, "games/tournament-hard.cgt", 60.0),
        Section::Frontier => prover::race::file(bench, "prover/frontier.cgt", 60.0),
        Section::Summit => prover::race::file(bench, "prover/summit.cgt", 3600.0),
        Section::LargeBoards => prover::race::large_boards(bench),
        Section::Games => prover::games::run(bench),
        Section::Review => prover::review::run(bench),
        Section::AllStones => prover::alone::all_stones(bench),
        Section::Threads => prover::alone::threads(bench),
        Section::Resume => prover::resume::run(bench),
        Section::Agreement => prover::agreement::run(bench),
        Section::Goals => prover::goals::run(bench),
        Section::Values => sections::values::run(bench),
        Section::Reach => sections::reach::run(bench),
        Section::Algebra => sections::algebra::run(bench),
        Section::Database => sections::database::run(bench),
        Section::Interfaces => sections::interfaces::run(bench),
        Section::Engine => sections::engine::run(bench),
        Section::Batches => sections::batches::run(bench),
        Section::Shapes => sections::shapes::run(bench),
        Section::Finding => sections::finding::run(bench),
        Section::Theorems => sections::theorems::run(bench),
        Section::Reasons => sections::reasons::run(bench),
        Section::Witness => sections::witness::run(bench),
        Section::Memory => sections::memory::run(bench),
        Section::Functions => sections::functions::run(bench),
        Section::Techniques => sections::techniques::run(bench),
    }
}

fn main() -> Result<ExitCode> {
    if let Some(launched) = process::launch_if_asked() {
        return launched.map(|()| ExitCode::SUCCESS);
    }
    let bench = Bench::new(Options::parse())?;
    for section in bench.options.sections() {
        let value = section.to_possible_value().ok_or("a section has no name")?;
        let (name, summary) = (value.get_name(), value.get_help().unwrap_or_default());
        println!("\n## {name}\n\n{summary}.");
        // A long run is worth finishing.
        if let Err(error) = run(section, &bench) {
            bench.fault(format!("{name}: {error}"));
        }
    }
    Ok(bench.finish())
}
