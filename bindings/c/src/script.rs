//! Scripts, through which C reaches values, comparisons and templates.

use std::ffi::{CStr, CString, c_char};

use hexcgt::lang::{Event, RunError, Session, Settings, Source, Verdict};

use crate::limits::{HexcgtLimits, budget};
use crate::status::HexcgtStatus::{HexcgtFails, HexcgtUndecided};
use crate::status::{Failure, HexcgtStatus, bad_input, c_string, guarded, null};

/// Runs a script in UTF-8. The limits hold for all its statements together.
///
/// `answers` gets what it printed, each answer ending in a line feed, also if the status is not HEXCGT_OK. Free that
/// with `hexcgt_text_free`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_eval(
    script: *const c_char,
    limits: *const HexcgtLimits,
    answers: *mut *mut c_char,
) -> HexcgtStatus {
    let mut printed = String::new();
    let status = guarded(|| {
        if script.is_null() || answers.is_null() {
            return Err(null(if script.is_null() {
                "script"
            } else {
                "answers"
            }));
        }
        let text = unsafe { CStr::from_ptr(script) }
            .to_str()
            .map_err(bad_input)?;
        let settings = Settings {
            budget: unsafe { budget(limits) }?,
            ..Settings::default()
        };
        run(text, settings, &mut printed)
    });
    if !answers.is_null() {
        unsafe { answers.write(c_string(&printed).into_raw()) };
    }
    status
}

fn run(script: &str, settings: Settings, printed: &mut String) -> Result<(), Failure> {
    let (mut failed, mut undecided) = (None, None);
    let result =
        Session::new(settings).run(Source::new("script", script), &mut |event| match event {
            Event::Printed(answer) => printed.extend([&answer.plain, "\n"]),
            Event::Undecided { reason, .. } => undecided = Some(reason.to_string()),
            Event::Claim(claim) => match claim.verdict {
                Verdict::Fails => {
                    failed = Some(format!("line {}: {} fails", claim.line, claim.name))
                }
                Verdict::Undecided(reason) => undecided = Some(reason.to_string()),
                Verdict::Holds => {}
            },
            _ => {}
        });
    match (result, failed, undecided) {
        (Err(RunError::BadInput(mistake)), ..) => Err(bad_input(mistake)),
        (_, Some(claim), _) => Err(Failure(HexcgtFails, claim)),
        (Err(interruption), ..) => Err(Failure(HexcgtUndecided, interruption.to_string())),
        (_, _, Some(reason)) => Err(Failure(HexcgtUndecided, reason)),
        _ => Ok(()),
    }
}

/// Frees the answers of a script.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexcgt_text_free(text: *mut c_char) {
    if !text.is_null() {
        drop(unsafe { CString::from_raw(text) });
    }
}
