//! Runs scripts, shows what they do, and keeps the score.

pub mod journal;
pub mod logger;
pub mod progress;
pub mod stats;
pub mod store;

use std::fmt::{self, Display};

use clap::builder::styling::{AnsiColor, Style};
use hexcgt::format::draw::Format;
use hexcgt::lang::{
    Claim, Event, Printed, Proof, ProofFolder, Reason, RunError, Session, Settings, Source,
    Verdict, json,
};
use hexcgt::{Budget, Stopped};

use self::journal::Journal;
use self::progress::Progress;
use super::streams::input::Input;
use super::streams::status::Status;
use super::streams::{errors, output};

const GOOD: Style = AnsiColor::Green.on_default();
const BAD: Style = AnsiColor::Red.on_default().bold();
const UNSURE: Style = AnsiColor::Yellow.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// What the user came for, which decides what goes to standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// The answers. A claim is mentioned only if it does not hold.
    Eval,
    /// The verdicts.
    Check,
    /// Both, with no need to say where they come from.
    Repl,
    /// A drawing, and nothing else.
    Draw,
}

pub struct Report {
    mode: Mode,
    json: bool,
    progress: Progress,
    pub journal: Option<Journal>,
    pub proofs: Option<ProofFolder>,
    pub tally: Tally,
    pub status: Status,
}

#[derive(Default)]
pub struct Tally {
    holding: usize,
    failing: usize,
    undecided: usize,
    resumed: usize,
    certified: usize,
    uncertified: usize,
    bad_inputs: usize,
}

impl Report {
    pub fn new(mode: Mode, json: bool, progress: Progress) -> Self {
        Self {
            mode,
            json,
            progress,
            journal: None,
            proofs: None,
            tally: Tally::default(),
            status: Status::Success,
        }
    }

    /// Runs a script, or reports why it could not be read.
    pub fn run(&mut self, session: &mut Session, input: &Input) {
        self.watch(session, input, Session::run);
    }

    /// Runs a script, and gives the drawing of its last expression if all went well.
    pub fn draw(
        &mut self,
        session: &mut Session,
        input: &Input,
        format: Option<Format>,
    ) -> Option<String> {
        self.watch(session, input, |session, source, report| {
            session.draw(source, format, report)
        })?
        .inspect(|drawn| {
            if let Some(caution) = hexcgt::format::sgf::caution(drawn) {
                note(caution);
            }
        })
    }

    /// Gives `work` the script, shows its events, and gives its result if all went well.
    pub fn watch<T>(
        &mut self,
        session: &mut Session,
        input: &Input,
        work: impl FnOnce(&mut Session, Source, &mut dyn FnMut(Event)) -> Result<T, RunError>,
    ) -> Option<T> {
        let budget = session.settings.budget.clone();
        input.note(&session.settings.reads);
        let ended = input.read().map(|source| {
            work(session, source, &mut |event| {
                self.progress.clear();
                match event {
                    Event::Started { file, line, what } => {
                        self.progress
                            .start(self.located(&file, line, &what, None), &budget);
                    }
                    Event::Printed(printed) => self.answer(&printed),
                    Event::Claim(claim) => self.claim(&claim),
                    Event::Note { file, line, text } => {
                        note(self.located(&file, line, &text, None))
                    }
                    Event::Undecided {
                        file,
                        line,
                        what,
                        case,
                        reason,
                    } => {
                        self.undecided(&file, line, &what, case.as_deref(), &reason);
                    }
                }
            })
        });
        self.progress.clear();
        let status = match &ended {
            Ok(Ok(_)) => Status::Success,
            Ok(Err(RunError::BadInput(diagnostic))) => errors::in_script(diagnostic),
            Ok(Err(RunError::Interrupted)) => interrupted(),
            Err(unreadable) => errors::plain(unreadable),
        };
        self.tally.bad_inputs += usize::from(status == Status::BadInput);
        self.record(status);
        ended.ok()?.ok()
    }

    pub fn record(&mut self, status: Status) {
        self.status = self.status.max(status);
    }

    fn answer(&self, printed: &Printed) {
        if self.json {
            return output::result(json::answer(printed));
        }
        output::result(&printed.text);
        for note in &printed.notes {
            output::remark(format_args!("{FAINT}note: {note}{FAINT:#}"));
        }
    }

    fn claim(&mut self, claim: &Claim) {
        let (count, status, style) = match claim.verdict {
            Verdict::Holds => (&mut self.tally.holding, Status::Success, GOOD),
            Verdict::Fails => (&mut self.tally.failing, Status::Failure, BAD),
            Verdict::Undecided(_) => (&mut self.tally.undecided, Status::Undecided, UNSURE),
        };
        *count += 1;
        self.tally.resumed += usize::from(claim.resumed);
        let certification = self.certify(claim);
        if let Some(journal) = &mut self.journal {
            journal.add(claim);
        }
        self.record(status);
        if self.json {
            return output::result(json::claim(claim));
        }

        let mut title = self.located(&claim.file, claim.line, &claim.name, claim.case.as_deref());
        if claim.resumed {
            title += &format!("  {FAINT}resumed{FAINT:#}");
        } else if claim.seconds >= 1.0 {
            title += &format!("  {FAINT}{:.1} s{FAINT:#}", claim.seconds);
        }
        let mut notes = claim.notes.clone();
        if let Verdict::Undecided(reason) = &claim.verdict {
            notes.splice(..0, self.explained(reason));
        }
        notes.extend(certification);
        let entry = entry(style, &claim.verdict, &title, &notes);
        match self.mode {
            Mode::Check | Mode::Repl => output::result(entry),
            Mode::Eval | Mode::Draw if claim.verdict == Verdict::Holds => {}
            Mode::Eval | Mode::Draw => output::remark(entry),
        }
    }

    /// Keeps a claim's certificate, and gives the note on it. It ends the process if the folder fails, since the work
    /// after it would be lost too.
    fn certify(&mut self, claim: &Claim) -> Option<String> {
        let (folder, file) = (self.proofs.as_mut()?, claim.proof_file()?);
        if let Err(error) = folder.keep(&file) {
            errors::plain(&error.to_string()).exit();
        }
        let path = folder.path().join(file.name);
        match &claim.certification.as_ref()?.proof {
            Proof::Made(_) | Proof::Kept => {
                self.tally.certified += 1;
                Some(format!("{FAINT}certified in {}{FAINT:#}", path.display()))
            }
            Proof::Partial(_, gap) => {
                self.tally.uncertified += 1;
                Some(format!(
                    "settled but not certified: {gap}, in {}",
                    path.display()
                ))
            }
            Proof::Lacking(reason) => {
                self.tally.uncertified += 1;
                let why = self.explained(reason).join("; ");
                Some(format!("settled but not certified: {why}"))
            }
            Proof::Unsettled => None,
        }
    }

    fn undecided(
        &mut self,
        file: &str,
        line: usize,
        what: &str,
        case: Option<&str>,
        reason: &Reason,
    ) {
        self.record(Status::Undecided);
        let title = self.located(file, line, what, case);
        let entry = entry(UNSURE, "undecided", &title, &self.explained(reason));
        match (self.mode, self.json) {
            (Mode::Check | Mode::Draw, _) => output::remark(entry),
            (_, true) => output::result(json::undecided(file, line, case, reason)),
            (_, false) => output::result(entry),
        }
    }

    fn located(&self, file: &str, line: usize, what: &str, case: Option<&str>) -> String {
        let case = case.map(|case| format!(" ({case})")).unwrap_or_default();
        if self.mode == Mode::Repl {
            format!("{what}{case}")
        } else {
            format!("{file}:{line}  {what}{case}")
        }
    }

    /// The reason, with the setting that would help, and then what was settled all the same.
    fn explained(&self, reason: &Reason) -> Vec<String> {
        let why = match reason.limit {
            Some(Stopped::Time) if self.mode == Mode::Repl => {
                format!("{reason}; raise it with :timeout")
            }
            Some(Stopped::Time) => format!("{reason}; raise it with --timeout"),
            Some(Stopped::Memory) => format!("{reason}; raise it with --memory"),
            Some(Stopped::Work) => format!("{reason}; raise it with --work"),
            _ => reason.to_string(),
        };
        let so_far = (reason.moves.iter())
            .map(|moves| format!("so far in `{}`, {}", moves.call, moves.settled));
        [why].into_iter().chain(so_far).collect()
    }
}

pub fn interrupted() -> Status {
    // The line end gets past the `^C` that the terminal has echoed.
    output::remark("\ninterrupted");
    Status::Interrupted
}

/// A verdict and its subject, with each note on a line of its own below the subject.
fn entry(style: Style, verdict: impl Display, title: &str, notes: &[String]) -> String {
    const COLUMN: usize = "undecided  ".len();
    let mut entry = format!("{style}{verdict:COLUMN$}{style:#}{title}");
    for line in notes.iter().flat_map(|note| note.lines()) {
        entry += &format!("\n{:COLUMN$}{line}", "");
    }
    entry
}

impl Tally {
    pub fn claims(&self) -> usize {
        self.holding + self.failing + self.undecided
    }
}

impl Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let counted = |count, one, many| format!("{count} {}", if count == 1 { one } else { many });
        write!(
            out,
            "{}: {}, {}, {} undecided",
            counted(self.claims(), "claim", "claims"),
            counted(self.holding, "holds", "hold"),
            counted(self.failing, "fails", "fail"),
            self.undecided,
        )?;
        if self.certified + self.uncertified > 0 {
            write!(out, "; {} certified", self.certified)?;
        }
        if self.uncertified > 0 {
            write!(out, ", {} settled but not certified", self.uncertified)?;
        }
        if self.resumed > 0 {
            write!(out, "; {} resumed", self.resumed)?;
        }
        if self.bad_inputs > 0 {
            write!(
                out,
                "; {} not run to the end",
                counted(self.bad_inputs, "input", "inputs")
            )?;
        }
        Ok(())
    }
}

pub fn start(mode: Mode, json: bool, settings: &Settings) -> Report {
    Report::new(mode, json, watch(&settings.budget))
}

/// Starts the progress line, and makes Ctrl-C end the process.
pub fn watch(budget: &Budget) -> Progress {
    let progress = Progress::watching(budget);
    let (line, budget) = (progress.clone(), budget.clone());
    // Every result so far has been printed, so there is nothing to wait for. Without the handler,
    // Ctrl-C still ends the process.
    let _ = ctrlc::set_handler(move || {
        line.clear();
        stats::print(&budget);
        interrupted().exit()
    });
    progress
}

/// Prints a remark on the result before it.
pub fn note(text: impl Display) {
    output::remark(format_args!("{FAINT}note: {text}{FAINT:#}"));
}
