//! Times the prover beside Benzene, checks that the two agree, and prints Markdown tables.

mod support;

mod prover {
    pub mod agreement;
    pub mod alone;
    pub mod benzene;
    pub mod claims;
    pub mod question;
    pub mod race;
    pub mod random;
    pub mod table;
}

use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use prover::benzene::Benzene;
use prover::claims::Claims;
use prover::race::{self, Race};
use prover::{agreement, alone, random};
use support::Result;

#[derive(Parser)]
struct Options {
    /// Benzene's `mohex`, as it is built by default
    #[arg(long, value_name = "PATH")]
    benzene: PathBuf,
    /// A `mohex` built for 14x14, for the templates that are too wide for the other
    #[arg(long, value_name = "PATH")]
    wide_benzene: Option<PathBuf>,
    /// The folder of claims that holds `prover/`
    #[arg(long, value_name = "FOLDER")]
    claims: PathBuf,
    /// Run only these sections [default: all but `agreement`]
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    only: Vec<Section>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// The whole boards of `boards.cgt`
    Boards,
    /// The edge patterns of `boards.cgt`
    Patterns,
    /// The templates of `published.cgt`
    Published,
    /// The sixth-row template VI-1-a
    #[value(name = "vi-1-a")]
    SixthRow,
    /// All 7x7 openings
    Openings,
    /// 8x8 after d5
    #[value(name = "8x8")]
    EightByEight,
    /// Random templates with one marked stone
    Random,
    /// Random templates that must join all their stones, for hexcgt alone
    AllStones,
    /// One thread against two
    Threads,
    /// VI-1-a under memory limits
    Memory,
    /// The verdicts of both on random whole boards
    Agreement,
}

impl Options {
    fn wants(&self, section: Section) -> bool {
        self.only.contains(&section) || self.only.is_empty() && section != Section::Agreement
    }

    fn claims(&self, file: &str, only: &'static str) -> Claims {
        let path = self.claims.join("prover").join(file);
        Claims { path, only }
    }
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut benzene = Benzene::new(&options.benzene, options.wide_benzene.as_deref())?;
    let hard = ["VI-1-a", "7x7 openings", "8x8 after d5"];
    let hard = hard.map(|name| options.claims("hard.cgt", name));
    let [sixth_row, openings, eight_by_eight] = &hard;
    let boards = options.claims("boards.cgt", "board");
    let patterns = options.claims("boards.cgt", "pattern");
    let published = options.claims("published.cgt", "");

    let mut races = Vec::new();
    for (section, title, claims) in [
        (Section::Boards, "whole boards", &boards),
        (Section::Patterns, "edge patterns", &patterns),
        (Section::Published, "published templates", &published),
        (Section::SixthRow, sixth_row.only, sixth_row),
        (Section::Openings, openings.only, openings),
        (Section::EightByEight, eight_by_eight.only, eight_by_eight),
    ] {
        if options.wants(section) {
            races.push(Race::run(title, claims, &mut benzene)?);
        }
    }
    if options.wants(Section::Random) {
        let file = tempfile::NamedTempFile::new()?;
        let claims = Claims::write(file.path(), &random::marked_templates()?)?;
        races.push(Race::run("random templates", &claims, &mut benzene)?);
    }
    race::report(&races);

    if options.wants(Section::AllStones) {
        alone::all_stones()?;
    }
    if options.wants(Section::Threads) {
        alone::threads(&hard)?;
    }
    if options.wants(Section::Memory) {
        alone::memory(sixth_row)?;
    }
    if options.wants(Section::Agreement) {
        agreement::check(&mut benzene)?;
    }
    Ok(())
}
