//! The library's errors, as JavaScript throws them.

use hexcgt::format::SyntaxError;
use hexcgt::lang::RunError;
use wasm_bindgen::{JsError, JsValue};

pub struct Failure(pub String);

pub type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(cause: impl ToString, cure: Option<impl AsRef<str>>) -> Self {
        Self(match cure {
            Some(cure) => format!("{}; {}", cause.to_string(), cure.as_ref()),
            None => cause.to_string(),
        })
    }
}

impl From<&str> for Failure {
    fn from(message: &str) -> Self {
        Self(message.into())
    }
}

impl From<hexcgt::Error> for Failure {
    fn from(error: hexcgt::Error) -> Self {
        Self::new(&error, error.help())
    }
}

impl From<SyntaxError> for Failure {
    fn from(error: SyntaxError) -> Self {
        Self::new(error.message, error.help)
    }
}

impl From<RunError> for Failure {
    fn from(error: RunError) -> Self {
        match error {
            RunError::BadInput(mistake) => Self::new(mistake.message, mistake.help),
            RunError::Interrupted => Self(error.to_string()),
        }
    }
}

impl From<tsify::Error> for Failure {
    fn from(error: tsify::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(message): Failure) -> Self {
        JsError::new(&message).into()
    }
}
