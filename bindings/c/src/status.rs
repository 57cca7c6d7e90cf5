//! How a call ends. No panic gets past here.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call ended. Unless it is HEXCGT_OK, `hexcgt_last_error` tells why.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::enum_variant_names, reason = "C has one namespace")]
pub enum HexcgtStatus {
    /// The results have been written.
    HexcgtOk = 0,
    /// A claim of the script is false.
    HexcgtFails = 1,
    /// An argument is wrong. Nothing has changed.
    HexcgtBadInput = 2,
    /// A limit or an interruption left the question open. This never means no.
    HexcgtUndecided = 3,
    /// A fault in hexcgt. Free the engine.
    HexcgtInternalError = 4,
}

pub struct Failure(pub HexcgtStatus, pub String);

pub fn bad_input(message: impl ToString) -> Failure {
    Failure(HexcgtStatus::HexcgtBadInput, message.to_string())
}

pub fn null(name: &str) -> Failure {
    bad_input(format_args!("`{name}` is null"))
}

impl From<hexcgt::Error> for Failure {
    fn from(error: hexcgt::Error) -> Self {
        if error.is_undecided() {
            Self(HexcgtStatus::HexcgtUndecided, error.to_string())
        } else {
            bad_input(error)
        }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// A C string cannot hold a zero byte, which a script's text may.
pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub fn guarded(call: impl FnOnce() -> Result<(), Failure>) -> HexcgtStatus {
    let Failure(status, message) = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(())) => return HexcgtStatus::HexcgtOk,
        Ok(Err(failure)) => failure,
        Err(_) => Failure(
            HexcgtStatus::HexcgtInternalError,
            "hexcgt has met a fault of its own".into(),
        ),
    };
    // This fails only while the thread ends, when nobody can ask any more.
    let _ = LAST_ERROR.try_with(|last| last.replace(c_string(&message)));
    status
}

/// Why this thread's last unsuccessful call ended as it did, in UTF-8. The text lasts until the next such call.
#[unsafe(no_mangle)]
pub extern "C" fn hexcgt_last_error() -> *const c_char {
    (LAST_ERROR.try_with(|last| last.borrow().as_ptr())).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(
            guarded(|| panic!("on purpose")),
            HexcgtStatus::HexcgtInternalError
        );
        let message = unsafe { std::ffi::CStr::from_ptr(hexcgt_last_error()) };
        assert!(message.to_str().unwrap().contains("fault"));
    }
}
