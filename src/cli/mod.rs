//! The command line. It uses only the library's public API.
//!
//! A module uses only those before it: `heap`, `streams`, `report`, `commands`, `repl`, `gtp`.

mod commands;
mod gtp;
mod heap;
mod repl;
mod report;
mod streams;

use std::io::{self, BufReader, ErrorKind, IsTerminal};

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use hexcgt::lang::Settings;

use self::commands::arguments::{Arguments, Command};
use self::commands::{batch, database, draw, generate, review};
use self::report::{logger, progress, stats, store};
use self::streams::input::Input;
use self::streams::status::Status;
use self::streams::{errors, files, output};

/// Does what the command line asks.
pub fn run() -> Status {
    files::survive_size_limits();
    let Arguments { command, options } = Arguments::parse();
    if options.methods.log {
        logger::start();
    }
    let mut settings = options.settings();
    settings.budget = progress::estimating(settings.budget);
    if let Some(path) = &options.database
        && let Err(status) = database::attach(path, &mut settings)
    {
        return status;
    }
    let file = match options
        .store
        .as_deref()
        .map(|path| store::open(path, &mut settings))
        .transpose()
    {
        Ok(file) => file,
        Err(status) => return status,
    };
    let budget = settings.budget.clone();
    let status = match command {
        None if io::stdin().is_terminal() => repl::run(&options, settings),
        None => batch::eval(&Input::Standard, &options, settings),
        Some(Command::Eval(script)) => batch::eval(&script.into(), &options, settings),
        Some(Command::Check(batch)) => batch::check(&batch, &options, settings),
        Some(Command::Review(request)) => review::run(&request, options.json, &settings),
        Some(Command::Draw(drawing)) => draw::run(drawing, settings),
        Some(Command::Generate(request)) => generate::run(&request, options.json, &settings),
        Some(Command::Database(task)) => database::run(&task, options.json, &settings),
        Some(Command::Gtp) => engine(&settings),
        Some(Command::Completions { shell }) => completions(shell),
    };
    stats::print(&budget);
    file.map_or(status, |file| status.max(store::close(&file)))
}

fn engine(settings: &Settings) -> Status {
    let input = BufReader::new(io::stdin());
    match gtp::serve(input, io::stdout(), settings) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => errors::plain(&error.to_string()),
        _ => Status::Success,
    }
}

fn completions(shell: Shell) -> Status {
    // The generator panics if a write fails, so it does not get standard output itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "hexcgt", &mut script);
    output::result(String::from_utf8_lossy(&script).trim_end());
    Status::Success
}
