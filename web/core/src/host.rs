//! The browser's clock, and the limits of one call.

use std::cell::RefCell;
use std::time::Duration;

use hexcgt::lang::{Session, Settings};
use hexcgt::{Budget, Host};
use js_sys::Function;
use serde::Deserialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const REPORT: &str = "export type Report = (done: number | undefined, megabytes: number) => void;";

const REPORT_EVERY: Duration = Duration::from_millis(200);

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;
}

#[derive(Clone, Copy, Deserialize, Tsify)]
pub struct Limits {
    /// For each statement. With none, the page stops the search by ending the worker.
    #[tsify(optional)]
    pub seconds: Option<f64>,
    pub megabytes: u16,
}

struct Watcher {
    budget: Budget,
    report: Function,
    due: Duration,
}

thread_local! {
    static WATCHER: RefCell<Option<Watcher>> = const { RefCell::new(None) };
}

#[derive(Debug)]
struct Browser;

impl Host for Browser {
    /// A search often looks at the clock, which is the worker's only chance to tell of its progress.
    fn now(&self) -> Duration {
        let now = Duration::from_secs_f64(milliseconds() / 1e3);
        WATCHER.with_borrow_mut(|watcher| {
            if let Some(Watcher {
                budget,
                report,
                due,
            }) = watcher.as_mut().filter(|watcher| now >= watcher.due)
            {
                *due = now + REPORT_EVERY;
                let megabytes = budget.memory_used() >> 20;
                let _ = report.call2(&JsValue::NULL, &budget.progress().into(), &megabytes.into());
            }
        });
        now
    }

    fn memory(&self) -> usize {
        2 << 30
    }
}

/// The limits of a call. It reports its progress until it is dropped.
pub struct Call {
    untimed: Budget,
    timeout: Duration,
}

impl Call {
    /// `report` gets the share of a proof that is done, if that is known, and the megabytes in use.
    pub fn new(limits: Limits, report: Function) -> Self {
        let memory = usize::from(limits.megabytes.min(3000)) << 20;
        let untimed = Budget::on(&Browser).with_memory(memory).with_progress();
        let due = Browser.now() + REPORT_EVERY;
        WATCHER.set(Some(Watcher {
            budget: untimed.clone(),
            report,
            due,
        }));
        // Only a search with a deadline looks at the clock.
        const YEAR: Duration = Duration::from_secs(365 * 86_400);
        let timeout = limits
            .seconds
            .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Self {
            untimed,
            timeout: timeout.unwrap_or(YEAR),
        }
    }

    pub fn now() -> Duration {
        Browser.now()
    }

    pub fn budget(&self) -> Budget {
        self.untimed.clone().with_timeout(self.timeout)
    }

    pub fn session(&self) -> Session {
        Session::new(Settings {
            budget: self.untimed.clone(),
            timeout: Some(self.timeout),
            ..Settings::default()
        })
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        WATCHER.set(None);
    }
}
