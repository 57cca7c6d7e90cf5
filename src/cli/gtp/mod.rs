//! `gtp`: an engine that speaks the Go Text Protocol, as HexGui and Benzene use it for Hex.
//!
//! It uses nothing else of the command line, so that the fuzzer can include it.

mod analyses;
mod choice;
mod clock;
mod commands;
mod connections;
mod distance;
mod game;
mod parameters;
mod request;

use std::io::{self, BufRead, Write};
use std::sync::mpsc::sync_channel;
use std::thread;

use hexcgt::lang::Settings;

use commands::Player;

/// Why a command was not carried out. It goes to the controller after `?`.
struct Refusal(String);

type Answer<T = String> = Result<T, Refusal>;

impl Refusal {
    fn with_help(message: impl ToString, help: Option<String>) -> Refusal {
        let parts = Vec::from_iter([message.to_string()].into_iter().chain(help));
        Refusal(parts.join("; "))
    }
}

impl From<hexcgt::Error> for Refusal {
    fn from(error: hexcgt::Error) -> Refusal {
        match error {
            hexcgt::Error::Stopped(limit) => Refusal(format!("undecided: {limit}")),
            // The library writes the rows first.
            hexcgt::Error::OffBoard {
                cell,
                rows,
                columns,
            } => Refusal(format!(
                "{cell} is not on this {columns}x{rows} board; `boardsize {columns} {rows}` has the columns first"
            )),
            hexcgt::Error::BoardSize { rows, columns } => Refusal::with_help(
                format!("a board cannot have {columns} columns and {rows} rows"),
                error.help(),
            ),
            _ => Refusal::with_help(&error, error.help()),
        }
    }
}

fn refuse<T>(message: impl Into<String>) -> Answer<T> {
    Err(Refusal(message.into()))
}

/// Answers the commands of `input`, up to `quit` or its end.
pub fn serve(
    input: impl BufRead + Send + 'static,
    mut output: impl Write,
    settings: &Settings,
) -> io::Result<()> {
    let mut player = Player::new(settings).map_err(|refusal| io::Error::other(refusal.0))?;
    let (sender, requests) = sync_channel(0);
    // It listens for `# interrupt` during a command. Nobody waits for it, since a read may never end.
    thread::Builder::new().spawn(move || request::forward(input, &sender))?;
    for request in requests {
        let (sign, text) = match player.answer(&request) {
            Ok(text) => ('=', text),
            Err(Refusal(text)) => ('?', text),
        };
        let mut lines = text.lines();
        let mut reply = format!("{sign}{} {}\n", request.id, lines.next().unwrap_or(""));
        // An empty line would end the reply.
        for line in lines.filter(|line| !line.trim().is_empty()) {
            reply.extend([line, "\n"]);
        }
        reply.push('\n');
        output.write_all(reply.as_bytes())?;
        output.flush()?;
        if player.has_quit {
            break;
        }
    }
    Ok(())
}
