//! Scripts from the editor.

use std::sync::Arc;

use hexcgt::lang::{
    Data, Diagnostic, Event, MemoryLoader, RunError, Source, Verdict, check_syntax,
};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::host::{Call, Limits};
use crate::picture::Picture;
use crate::subject::items;

const NAME: &str = "script";

/// More pictures would only slow the page, and the text has them all.
const MOST_PICTURES: usize = 24;

/// Its place is counted as JavaScript counts, in UTF-16 units.
#[derive(Serialize, Tsify)]
pub struct Mistake {
    from: usize,
    to: usize,
    message: String,
}

/// A file that `load` and `include` can read.
#[derive(Deserialize, Tsify)]
pub struct Attachment {
    name: String,
    text: String,
}

/// What a statement did.
#[derive(Default, Serialize, Tsify)]
pub struct Outcome {
    /// Counted from 1. It is 0 for a line of an included file.
    line: usize,
    #[tsify(type = r#""holds" | "fails" | "undecided" | "answer" | "note""#)]
    kind: String,
    text: String,
    notes: Vec<String>,
    pictures: Vec<Picture>,
}

impl Mistake {
    fn of(mistake: &Diagnostic) -> Self {
        if mistake.file != NAME {
            return Self {
                from: 0,
                to: 0,
                message: mistake.to_string(),
            };
        }
        let place = |bytes| mistake.text[..bytes].encode_utf16().count();
        let label = mistake.label.iter().map(|label| format!(" ({label})"));
        let cause = mistake.message.clone() + &String::from_iter(label);
        Self {
            from: place(mistake.span.start),
            to: place(mistake.span.end),
            message: Failure::new(cause, mistake.help.as_ref()).0,
        }
    }
}

fn mistake_in(result: std::result::Result<(), RunError>) -> Result<Option<Ts<Mistake>>> {
    match result {
        Ok(()) => Ok(None),
        Err(RunError::BadInput(mistake)) => Ok(Some(Mistake::of(&mistake).into_ts()?)),
        Err(error) => Err(error.into()),
    }
}

impl Outcome {
    fn new(
        kind: impl ToString,
        file: &str,
        line: usize,
        text: String,
        case: Option<String>,
    ) -> Self {
        Self {
            line: if file == NAME { line } else { 0 },
            kind: kind.to_string(),
            text: text + &String::from_iter(case.map(|case| format!(" ({case})"))),
            ..Self::default()
        }
    }

    fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Started { .. } => return None,
            Event::Note { file, line, text } => Self::new("note", &file, line, text, None),
            Event::Undecided {
                file,
                line,
                what,
                case,
                reason,
            } => Self {
                notes: vec![reason.message],
                ..Self::new("undecided", &file, line, what, case)
            },
            Event::Claim(mut claim) => {
                if let Verdict::Undecided(reason) = &claim.verdict {
                    claim.notes.insert(0, reason.message.clone());
                }
                Self {
                    notes: claim.notes,
                    ..Self::new(
                        claim.verdict,
                        &claim.file,
                        claim.line,
                        claim.name,
                        claim.case,
                    )
                }
            }
            Event::Printed(printed) => {
                let picture = |item: &Data| {
                    if let Data::Region(text) = item {
                        Some(Picture::of(&text.parse().ok()?))
                    } else {
                        None
                    }
                };
                let pictures = items(&printed.data)
                    .into_iter()
                    .filter_map(picture)
                    .take(MOST_PICTURES)
                    .collect();
                Self {
                    pictures,
                    notes: printed.notes,
                    ..Self::new("answer", &printed.file, printed.line, printed.plain, None)
                }
            }
        })
    }
}

/// The first mistake that shows without a run.
#[wasm_bindgen]
pub fn check(script: &str) -> Result<Option<Ts<Mistake>>> {
    mistake_in(check_syntax(Source::new(NAME, script)))
}

/// Tells of each statement as it ends, and then of nothing. It gives the mistake that ended the run, if one did.
#[wasm_bindgen]
pub fn run(
    script: &str,
    files: Vec<Ts<Attachment>>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
    #[wasm_bindgen(unchecked_param_type = "(outcome?: Outcome) => void")] tell: &Function,
) -> Result<Option<Ts<Mistake>>> {
    let call = Call::new(limits.to_rust()?, report);
    let mut session = call.session();
    let files = files
        .iter()
        .map(|file| file.to_rust().map(|file| (file.name, file.text)));
    session.settings.loader = Arc::new(files.collect::<std::result::Result<MemoryLoader, _>>()?);
    let ended = session.run(Source::new(NAME, script), &mut |event| {
        if let Some(Ok(outcome)) = Outcome::of(event).map(|outcome| outcome.into_ts()) {
            let _ = tell.call1(&JsValue::NULL, &outcome.js_value());
        }
    });
    let _ = tell.call0(&JsValue::NULL);
    mistake_in(ended)
}
