//! The commands and their options.

use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueHint, value_parser};
use clap_complete::Shell;
use hexcgt::format::draw::Format;
use hexcgt::format::{Ink, Notation};
use hexcgt::lang::Settings;

use super::database::Task;
use super::generate::Request;
use super::methods::MethodOptions;
use super::review;
use crate::cli::heap;
use crate::cli::streams::input::Input;
use crate::cli::streams::output;

const EXAMPLES: &str = "\
With no command, hexcgt starts the REPL, or runs the script that is piped in.

Examples:
  hexcgt eval '{{top|top}, {top|a} | {a|bot}, {top|bot}}'
  hexcgt eval 'value(<hexboard size=\"2x2\" edges=\"bottom\"/>)'
  hexcgt check --timeout 10 claims/
  hexcgt draw 'why(connects(ziggurat))' -o ziggurat.html
  hexcgt review game.sgf -o game.html
  hexcgt generate puzzle --size 6 --count 10 --seed 1

Exit status: 0 all is well, 1 a claim fails, 2 bad input, 3 undecided, 130 interrupted.";

#[derive(Parser)]
#[command(version, about, after_help = EXAMPLES)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub options: Options,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run a script, and print the answer to each expression
    Eval(Script),
    /// Run scripts, and report the verdict on each `assert`
    Check(Batch),
    /// Judge each move of a game: winning, a blunder, lost already, or unknown
    ///
    /// --timeout limits each game. Without it, the whole run ends within a minute. Ctrl-C prints what is known.
    Review(review::Request),
    /// Draw a region, a game, an order or a proof
    Draw(Drawing),
    /// Grow seeded regions, or puzzles that exactly one move wins
    ///
    /// --timeout limits the search for each one.
    Generate(Request),
    /// Make, extend or count a database of 3-terminal values, for `realize`
    #[command(subcommand)]
    Database(Task),
    /// Be an engine for HexGui, or for scripts in the Go Text Protocol
    ///
    /// --timeout limits each move and each analysis. Without it, a move takes up to 3 seconds.
    Gtp,
    /// Print the completion script for a shell
    Completions {
        /// The shell that will load it
        shell: Shell,
    },
}

#[derive(Args)]
pub struct Batch {
    /// A script, an .hdg file of templates, a folder to search for .cgt files, or - for standard input
    #[arg(required = true, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// Repeat the verdicts of this earlier --json report for the claims that have not changed
    #[arg(long, value_name = "REPORT", value_hint = ValueHint::FilePath)]
    pub resume: Option<PathBuf>,
    /// Keep a JSON report in this file as the check goes, and resume from it if it exists
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, conflicts_with = "resume")]
    pub report: Option<PathBuf>,
    /// Write each claim's certificate to this folder, for hexcgt-verify to check
    #[arg(long, value_name = "FOLDER", value_hint = ValueHint::DirPath)]
    pub certify: Option<PathBuf>,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
pub struct Script {
    /// The script itself, or - for standard input
    #[arg(allow_hyphen_values = true, value_parser = script_text)]
    text: Option<String>,
    /// Read the script from a file, or - for standard input
    #[arg(short, long, value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,
}

impl From<Script> for Input {
    fn from(script: Script) -> Self {
        match (script.text, script.file) {
            (_, Some(file)) => Input::at(file),
            (Some(text), _) => Input::typed(text),
            _ => Input::Standard,
        }
    }
}

#[derive(Args)]
pub struct Drawing {
    /// What to draw, which may follow a script, or - for standard input
    #[arg(value_name = "EXPRESSION", required_unless_present = "file")]
    pub text: Option<String>,
    /// Run this script first; with no EXPRESSION, draw the one that ends it
    #[arg(short, long, value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    /// Write to this file, whose ending is .svg, .tex, .wiki, .html, .sgf, .dot or .json [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// What to write [default: by the file's ending; else html for a proof, and svg for the rest]
    #[arg(long, ignore_case = true, value_parser = format())]
    pub format: Option<Format>,
}

#[derive(Args)]
pub struct Options {
    /// Print one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Run only the claims whose names contain TEXT
    #[arg(long, global = true, value_name = "TEXT")]
    pub only: Option<String>,
    /// How to write games
    #[arg(long, global = true, default_value_t, ignore_case = true, value_parser = notation())]
    notation: Notation,
    /// Leave a statement undecided after this long [default: no limit]
    #[arg(long, global = true, value_name = "SECONDS", value_parser = seconds)]
    #[arg(allow_negative_numbers = true)]
    timeout: Option<Duration>,
    /// Leave a statement undecided after this much work, at the same point on every machine; a second is about 20000000
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    work: Option<u64>,
    /// Leave a statement undecided if it needs more, as in 500M or 4G [default: half the machine's]
    #[arg(long, global = true, value_name = "SIZE", value_parser = bytes)]
    memory: Option<usize>,
    /// How many threads may work at once [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Keep the work of long proofs in this file, and go on from what it holds
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub store: Option<PathBuf>,
    /// Look for 3-terminal values in this file, which `hexcgt database build` has made
    #[arg(long, global = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub database: Option<PathBuf>,
    #[command(flatten)]
    pub methods: MethodOptions,
}

impl Options {
    pub fn settings(&self) -> Settings {
        let mut budget = self.methods.budget().with_memory_gauge(heap::in_use);
        if let Some(bytes) = self.memory {
            heap::keep_tight(bytes);
            budget = budget.with_memory(bytes);
        }
        if let Some(threads) = self.threads {
            budget = budget.with_threads(threads.into());
        }
        if self.work.is_some() {
            budget = budget.repeatable();
        }
        Settings {
            budget,
            timeout: self.timeout,
            work: self.work,
            notation: self.notation,
            ink: if output::is_coloured() {
                Ink::Colour
            } else {
                Ink::Plain
            },
            only: self.only.clone(),
            ..Settings::default()
        }
    }
}

/// A script may start with a negative number, but a mistyped option is no script.
fn script_text(text: &str) -> Result<String, &'static str> {
    if text.starts_with("--") {
        Err("there is no such option")
    } else {
        Ok(text.to_owned())
    }
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(Notation::ALL.map(Notation::name))
        .try_map(|name| name.parse::<Notation>())
}

fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::ALL.map(Format::name))
        .try_map(|name| Format::named(&name).ok_or("there is no such format"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let seconds = seconds.ok_or("give a positive number of seconds, such as 30 or 0.5")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let size = parse_size::Config::new()
        .with_binary()
        .parse_size(text)
        .ok();
    let size = size
        .filter(|&size| size > 0)
        .ok_or("give a size such as 500M or 4G")?;
    Ok(size.try_into().unwrap_or(usize::MAX))
}
