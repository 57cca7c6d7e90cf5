//! `review`.

mod records;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, ValueHint};
use hexcgt::format::games::Found;
use hexcgt::format::review::{self, Entry, Reviewed, Summary};
use hexcgt::format::{Ink, sgf};
use hexcgt::lang::Settings;
use hexcgt::{Board, Budget, Cancel, Error, JudgedMove, Review, Side};

use self::records::Unread;
use super::generate;
use crate::cli::report::progress::Progress;
use crate::cli::report::{interrupted, note};
use crate::cli::streams::status::Status;
use crate::cli::streams::{errors, files, output};

/// What all the games share if no limit is given. It leaves time to write the results within a minute.
const USUAL_TIME: Duration = Duration::from_secs(50);

#[derive(Args)]
pub struct Request {
    /// An SGF file, a HexWorld or trmph link, moves such as `a5 swap-pieces d4`, a file or folder of these, or -
    #[arg(required = true, value_name = "RECORD", value_hint = ValueHint::AnyPath)]
    records: Vec<PathBuf>,
    /// The board for a list of moves, as in 7 or 5x8 [default: 11]
    #[arg(long, value_name = "ROWSxCOLUMNS", value_parser = board)]
    size: Option<Board>,
    /// Also write the review to this file, whose ending is .sgf, .html, .json or .txt
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// What to write [default: by the file's ending; else table]
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<Form>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Form {
    #[value(alias = "txt")]
    Table,
    #[value(alias = "jsonl")]
    Json,
    #[value(alias = "hsgf")]
    Sgf,
    #[value(alias = "htm")]
    Html,
}

fn board(text: &str) -> Result<Board, String> {
    let (rows, columns) = generate::size(text)?;
    Board::new(rows, columns, Side::ALL).map_err(|error| error.to_string())
}

pub fn run(request: &Request, is_json: bool, settings: &Settings) -> Status {
    let start = Instant::now();
    let games = records::read(&request.records, request.size, &settings.reads);
    let path = request
        .output
        .as_deref()
        .filter(|&path| path != Path::new("-"));
    let saved = path.map(|path| Ok((path, form_of(path, request.format, settings)?)));
    let saved = match saved.transpose() {
        Ok(saved) => saved,
        Err(status) => return status,
    };
    let printed = match request.format.filter(|_| saved.is_none()) {
        Some(Form::Json) | None if is_json => Form::Json,
        Some(_) if is_json => {
            return errors::with_help(
                "--json and --format ask for different things",
                "leave one out, or write to a file with -o",
            );
        }
        form => form.unwrap_or(Form::Table),
    };
    let is_one = games.len() == 1 && !request.records.iter().any(|path| path.is_dir());
    let width = games
        .iter()
        .map(|(name, _)| name.chars().count())
        .max()
        .unwrap_or(0);
    let writer = |form, ink| Writer {
        form,
        ink,
        width: (!is_one).then_some(width),
    };
    let printer = writer(printed, settings.ink);

    let (cancel, progress) = (Cancel::default(), Progress::watching(&settings.budget));
    let switch = cancel.clone();
    // The first Ctrl-C ends the search, and the second the process. Without the handler the first does both.
    let _ = ctrlc::set_handler(move || match switch.is_cancelled() {
        true => interrupted().exit(),
        false => switch.cancel(),
    });
    let (mut status, mut entries) = (Status::Success, Vec::new());
    let has_limit = settings.timeout.is_some() || settings.work.is_some();
    let mut left = games.iter().filter(|(_, game)| game.is_ok()).count();
    printer.head().inspect(|head| output::result(head));
    for (name, game) in games {
        if cancel.is_cancelled() {
            entries.push(Entry::NotBegun { name });
            continue;
        }
        let reviewed = game.and_then(|found| {
            let share = USUAL_TIME
                .saturating_sub(start.elapsed())
                .div_f64(left as f64);
            left -= 1;
            let mut budget = settings.for_one_question().with_cancel(cancel.clone());
            if !has_limit {
                budget = budget.with_timeout(share);
            }
            let reviewed = reviewed(&name, found, &budget, &progress);
            progress.clear();
            reviewed.map_err(|error| Unread::File(format!("{name}: {error}")))
        });
        let entry = match reviewed {
            Ok(reviewed) => Entry::Reviewed(reviewed.into()),
            Err(unread) if is_one => return unread.show(),
            Err(unread) => {
                status = unread.show();
                let error = unread.message().into();
                Entry::Bad { name, error }
            }
        };
        printer.entry(&entry).inspect(|text| output::result(text));
        entries.push(entry);
    }
    printer.foot(&entries).inspect(|foot| output::result(foot));
    let mut reviews = entries.iter().filter_map(Entry::reviewed);
    // With no game there is nothing that is worth what the file holds.
    if let Some((path, form)) = saved.filter(|_| reviews.clone().next().is_some()) {
        status = status.max(files::write(path, &writer(form, Ink::Plain).all(&entries)));
    }
    if [Some(printed), saved.map(|saved| saved.1)].contains(&Some(Form::Sgf)) {
        reviews
            .clone()
            .find_map(|game| sgf::caution(&game.sgf()))
            .inspect(|caution| note(caution));
    }
    if cancel.is_cancelled() {
        return interrupted();
    }
    if !has_limit && reviews.any(|game| game.stopped.is_some()) {
        note("to go further back, give each game more time, as in --timeout 600");
    }
    status
}

/// What to write to `path`. A mistake shows now, and not after the search.
fn form_of(path: &Path, given: Option<Form>, settings: &Settings) -> Result<Form, Status> {
    files::spare(path, &settings.reads.after(0))?;
    let folder = path.parent().filter(|folder| folder != &Path::new(""));
    if path.is_dir() || folder.is_some_and(|folder| fs::metadata(folder).is_err()) {
        let message = format!("cannot write {}", path.display());
        return Err(errors::with_help(
            &message,
            "name a file in a folder that exists",
        ));
    }
    let by_ending = || Form::from_str(path.extension()?.to_str()?, true).ok();
    given.or_else(by_ending).ok_or_else(|| {
        errors::with_help(
            &format!("cannot tell the format of {}", path.display()),
            "end the name with .sgf, .html, .json or .txt, or give --format",
        )
    })
}

fn reviewed(
    name: &str,
    found: Found,
    budget: &Budget,
    progress: &Progress,
) -> hexcgt::Result<Reviewed> {
    let mut review = Review::new(&found.game, budget)?;
    progress.start(name.into(), budget);
    let stopped = loop {
        match review.step(budget) {
            Ok(true) => {}
            Ok(false) => break None,
            Err(Error::Stopped(limit)) => break Some(limit),
            Err(error) => return Err(error),
        }
        if let Some(first) = JudgedMove::judged_from(&review.moves()) {
            progress.describe(format!("solved back to move {first} of {name}"));
        }
    };
    Ok(Reviewed::new(name, found, &review, stopped))
}

/// One form in parts, so that each game can be printed as soon as it is done.
struct Writer {
    form: Form,
    ink: Ink,
    /// That of the longest name, if there is a summary.
    width: Option<usize>,
}

impl Writer {
    fn head(&self) -> Option<String> {
        (self.width.filter(|_| self.form == Form::Table)).map(Entry::head)
    }

    fn entry(&self, entry: &Entry) -> Option<String> {
        let lines = |objects: Vec<serde_json::Value>| {
            let lines = Vec::from_iter(objects.iter().map(ToString::to_string));
            (!lines.is_empty()).then(|| lines.join("\n"))
        };
        match (self.form, self.width) {
            (Form::Table, Some(width)) => Some(entry.row(width)),
            (Form::Table, None) => Some(entry.reviewed()?.table(self.ink)),
            (Form::Json, Some(_)) => lines(entry.json()),
            (Form::Json, None) => lines(entry.reviewed()?.json()),
            (Form::Sgf, _) => Some(entry.reviewed()?.sgf()),
            (Form::Html, _) => None,
        }
    }

    fn foot(&self, entries: &[Entry]) -> Option<String> {
        match (self.form, self.width) {
            (Form::Table, Some(_)) => Some(format!("\n{}", Summary::of(entries))),
            (Form::Html, _) => Some(review::page(entries).trim_end().into()),
            _ => None,
        }
    }

    fn all(&self, entries: &[Entry]) -> String {
        let parts = self
            .head()
            .into_iter()
            .chain(entries.iter().filter_map(|entry| self.entry(entry)));
        parts
            .chain(self.foot(entries))
            .map(|part| part + "\n")
            .collect()
    }
}
