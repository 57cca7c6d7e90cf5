//! The options and the list of sections.

use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use hexcgt::Technique;

use crate::Result;

/// Times hexcgt on seeded inputs, and prints Markdown tables
#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
pub struct Options {
    /// Run only these sections [default: those whose inputs are given, but for the long ones]
    #[arg(long, value_name = "SECTION", value_delimiter = ',')]
    only: Vec<Section>,
    /// Another hexcgt binary, which takes turns with this one on every row that is a whole process
    #[arg(long, value_name = "PATH")]
    pub against: Option<PathBuf>,
    /// Switch these techniques off, on this side only
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    pub without: Vec<Technique>,
    /// Benzene's `mohex`, as it is built by default
    #[arg(long, value_name = "PATH")]
    pub benzene: Option<PathBuf>,
    /// A `mohex` built for 14x14, for the templates that are too wide for the other
    #[arg(long, value_name = "PATH", requires = "benzene")]
    pub wide_benzene: Option<PathBuf>,
    /// A program that takes a tag and prints `… nodes N depth D seconds S` for the textbook algorithm
    #[arg(long, value_name = "PATH")]
    pub baseline: Option<PathBuf>,
    /// A folder of claims that holds `algebra/`, `core/`, `games/`, `prover/` and `reach/`
    #[arg(long, value_name = "FOLDER")]
    pub claims: Option<PathBuf>,
    /// Folders of SGF records, for `games`, `review` and `agreement`
    #[arg(long, value_name = "FOLDER", num_args = 1..)]
    pub games: Vec<PathBuf>,
    /// Files with an expression on each line, of which `values` gives the median and the worst
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub lists: Vec<PathBuf>,
    /// A command that times another interface, for `interfaces` and `functions`; it may be repeated
    #[arg(long, value_name = "COMMAND")]
    pub interface: Vec<String>,
    /// A Python that has hexcgt and NumPy, for `engine`
    #[arg(long, value_name = "PATH")]
    pub python: Option<String>,
    /// The seconds after which a question is stopped [default: each section's own]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    cap: Option<Duration>,
    /// The fewest runs of each process, however long it takes
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub runs: usize,
    /// The cases of `agreement`, `database` and `goals`, and the games of `review` [default: 1,000, 1,000, 10,000 and all]
    #[arg(long, value_name = "N")]
    cases: Option<usize>,
    /// The threads of `review`
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub threads: usize,
    /// Run a few small cases once, to see that the benchmarks work
    #[arg(long)]
    quick: bool,
    /// Passed by `cargo bench`, and not by `cargo test`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Section {
    /// Boards and templates on one thread, in total
    Prover,
    /// Positions from 11x11 games, on one thread (needs --claims)
    Tournament,
    /// Earlier positions of those games, on one thread (needs --claims)
    TournamentHard,
    /// Seventh-row templates and open boards, on one thread (needs --claims)
    Frontier,
    /// Published results, on one thread (long; needs --claims)
    Summit,
    /// Seeded 13x13 positions and 19x19 endgames, on one thread
    LargeBoards,
    /// Records solved backwards from their ends, on one thread (needs --games)
    Games,
    /// Reviews of records, beside solving their positions one by one (long; needs --games; --benzene confirms blunders)
    Review,
    /// Seeded templates that must join all their stones
    AllStones,
    /// One thread against two
    Threads,
    /// Proofs that are killed at half time and go on from a store, on one thread (long)
    Resume,
    /// The verdicts of hexcgt and Benzene on whole boards (long; needs --benzene)
    Agreement,
    /// The verdicts of two binaries on seeded goals (long; needs --against)
    Goals,
    /// Values and comparisons
    Values,
    /// The largest values and comparisons, on one thread (long, unless --cap is a few seconds)
    Reach,
    /// Splitting and gluing
    Algebra,
    /// Building a database of 2 million values, looking in it, and laying out its entries (long)
    Database,
    /// The same questions through each interface, on one thread
    Interfaces,
    /// Play and undo, and labels in bulk, on 11x11 positions (needs --games)
    Engine,
    /// Thousands of small claims
    Batches,
    /// Polyhexes and generators
    Shapes,
    /// `minimize`, `template` and `edge_templates`, on one thread; --claims gives it real games
    Finding,
    /// Ladder escapes with their inductions, a stretch and a pivot
    Theorems,
    /// `why` beside the bare verdict
    Reasons,
    /// Real boards for comparisons that fail, and for probes, on one thread; --benzene confirms them
    Witness,
    /// Questions under a memory limit
    Memory,
    /// Each function on a small and a large input, on one thread
    Functions,
    /// What each technique is worth, on one thread
    Techniques,
}

impl Options {
    pub fn sections(&self) -> Vec<Section> {
        use Section::*;
        if !self.only.is_empty() {
            return self.only.clone();
        }
        let is_wanted = |section: &Section| match section {
            Tournament | TournamentHard | Frontier => self.claims.is_some(),
            Games | Engine => !self.games.is_empty(),
            Summit | Review | Resume | Agreement | Goals | Reach | Database => false,
            _ => true,
        };
        Vec::from_iter(Section::value_variants().iter().copied().filter(is_wanted))
    }

    pub fn is_quick(&self) -> bool {
        self.quick || !self.bench
    }

    /// `full`, unless the run is a quick one.
    pub fn count(&self, full: usize) -> usize {
        if self.is_quick() { full.min(2) } else { full }
    }

    pub fn cases(&self, usual: usize) -> usize {
        self.cases
            .unwrap_or(if self.is_quick() { 8 } else { usual })
    }

    pub fn cap(&self, usual_seconds: f64) -> Duration {
        let seconds = if self.is_quick() { 0.2 } else { usual_seconds };
        self.cap.unwrap_or(Duration::from_secs_f64(seconds))
    }

    pub fn claim_file(&self, name: &str) -> Result<PathBuf> {
        Ok(self.claims.as_ref().ok_or("give --claims")?.join(name))
    }
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a positive number of seconds")
}
