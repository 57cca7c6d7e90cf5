//! `draw` and `:draw`.

use std::path::Path;

use hexcgt::format::draw::Format;
use hexcgt::lang::{Session, Settings};

use super::arguments::Drawing;
use crate::cli::report::{Mode, Report, start};
use crate::cli::streams::input::Input;
use crate::cli::streams::status::Status;
use crate::cli::streams::{errors, files, output};

const ENDINGS: &str = "end the name with .svg, .tex, .wiki, .html, .sgf, .dot or .json";

pub fn run(drawing: Drawing, settings: Settings) -> Status {
    let path = drawing.output.filter(|path| path != Path::new("-"));
    let format = drawing.format.or_else(|| Format::of_path(path.as_ref()?));
    if let (Some(path), None) = (&path, format) {
        let help = format!("{ENDINGS}, or give --format");
        return errors::with_help(&unknown_ending(path), &help);
    }
    let settings = Settings {
        print: false,
        ..settings
    };
    let mut report = start(Mode::Draw, false, &settings);
    let mut session = Session::new(settings);

    let (file, text) = (drawing.file.map(Input::at), drawing.text.map(Input::typed));
    let mut inputs: Vec<Input> = file.into_iter().chain(text).collect();
    let last = inputs.pop().unwrap_or(Input::Standard);
    for input in inputs {
        report.run(&mut session, &input);
    }
    if report.status < Status::BadInput
        && let Some(drawn) = report.draw(&mut session, &last, format)
    {
        match path {
            Some(path) => report.record(save(&path, &drawn, &session)),
            None => output::result(drawn.trim_end()),
        }
    }
    report.status
}

/// Obeys `:draw EXPRESSION FILE`.
pub fn in_repl(argument: &str, session: &mut Session, report: &mut Report) -> Status {
    let Some((expression, path)) = expression_and_file(argument) else {
        return errors::plain("give an expression and a file, as in `:draw ziggurat ziggurat.svg`");
    };
    let Some(format) = Format::of_path(path) else {
        return errors::with_help(&unknown_ending(path), ENDINGS);
    };
    let drawn = report.draw(session, &Input::Text(expression.to_owned()), Some(format));
    let status = drawn.map_or(Status::BadInput, |drawn| save(path, &drawn, session));
    if status == Status::Success {
        output::remark(format_args!("wrote {}", path.display()));
    }
    status
}

/// The file is the last word, or a string in quotes.
pub fn expression_and_file(argument: &str) -> Option<(&str, &Path)> {
    let (expression, file) = match argument.strip_suffix('"') {
        Some(rest) => rest.rsplit_once('"')?,
        None => argument.rsplit_once(char::is_whitespace)?,
    };
    Some((expression, Path::new(file)))
}

fn unknown_ending(path: &Path) -> String {
    format!("cannot tell the format of {}", path.display())
}

pub fn save(path: &Path, text: &str, session: &Session) -> Status {
    if let Err(status) = files::spare(path, &session.settings.reads.after(0)) {
        return status;
    }
    files::write(path, text)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use hexcgt::Budget;

    use super::*;
    use crate::cli::report::progress::Progress;

    #[test]
    fn the_repl_draws_an_expression_into_the_file_that_follows_it() {
        let folder = tempfile::tempdir().unwrap();
        let mut report = Report::new(Mode::Repl, false, Progress::watching(&Budget::default()));
        let mut session = Session::default();
        report.run(&mut session, &Input::Text("let P = bridge".into()));
        let mut draw = |argument: &str| in_repl(argument, &mut session, &mut report);

        let path = folder.path().join("two words.wiki");
        let status = draw(&format!("play(P, red, empty(P)) \"{}\"", path.display()));
        assert_eq!(status, Status::Success);
        assert!(fs::read_to_string(&path).unwrap().starts_with("<hexboard"));
        let status = draw(&format!("load(\"{0}\", 1) \"{0}\"", path.display()));
        assert_eq!(status, Status::BadInput);
        assert_eq!(
            expression_and_file("{a | b} g.svg"),
            Some(("{a | b}", Path::new("g.svg")))
        );
        for argument in ["", "P", "P p.png", "P \"", "{a | b}"] {
            assert_eq!(draw(argument), Status::BadInput, "{argument}");
        }
    }
}
