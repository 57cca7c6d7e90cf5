//! Fuzzes the parsers, the GTP loop and the checker with libFuzzer. `TARGET` picks one of [`TARGETS`].
//!
//! `docs/contributing.md` says how to run it.

#![no_main]

mod certificates;
mod diagrams;
#[path = "../../../src/cli/gtp/mod.rs"]
mod gtp;
mod sessions;

use std::sync::LazyLock;

type Target = fn(&[u8]);

const TARGETS: &[(&str, Target)] = &[
    ("syntax", sessions::syntax),
    ("script", sessions::script),
    ("report", sessions::report),
    ("pickle", sessions::pickle),
    ("gtp", sessions::protocol),
    ("hexboard", diagrams::tag),
    ("picture", diagrams::drawing),
    ("hex", diagrams::old_tag),
    ("sgf", diagrams::records),
    ("hexworld", diagrams::link),
    ("games", diagrams::any_games),
    ("hdg", diagrams::templates),
    ("wiki", diagrams::page),
    ("certificate", certificates::certificate),
];

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let wanted = std::env::var("TARGET").unwrap_or_default();
    let names = Vec::from_iter(TARGETS.iter().map(|(name, _)| name));
    let found = TARGETS.iter().find(|(name, _)| *name == wanted);
    found
        .unwrap_or_else(|| panic!("set TARGET to one of {names:?}"))
        .1
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| TARGET(bytes));
