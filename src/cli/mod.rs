//! The command line: arguments, the REPL and reports. It uses only the library's public API.

mod arguments;
mod batch;
mod draw;
mod editor;
mod errors;
mod files;
mod generate;
mod gtp;
mod heap;
mod help;
mod input;
mod journal;
mod output;
mod play;
mod progress;
mod repl;
mod report;
mod status;

use std::io::{self, BufReader, ErrorKind, IsTerminal};

use clap::{CommandFactory, Parser};
use clap_complete::Shell;

use arguments::{Arguments, Command, Options};
use input::Input;
use status::Status;

/// Does what the command line asks.
pub fn run() -> Status {
    files::survive_size_limits();
    let Arguments { command, options } = Arguments::parse();
    match command {
        None if io::stdin().is_terminal() => repl::run(&options),
        None => batch::eval(&Input::Standard, &options),
        Some(Command::Eval(script)) => batch::eval(&script.into(), &options),
        Some(Command::Check(batch)) => batch::check(&batch, &options),
        Some(Command::Draw(drawing)) => draw::run(drawing, &options),
        Some(Command::Generate(request)) => generate::run(&request, &options),
        Some(Command::Gtp) => engine(&options),
        Some(Command::Completions { shell }) => completions(shell),
    }
}

fn engine(options: &Options) -> Status {
    let input = BufReader::new(io::stdin());
    match gtp::serve(input, io::stdout(), &options.settings()) {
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
