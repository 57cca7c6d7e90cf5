//! Pictures, wiki markup and pages.

mod browser;
mod command;
mod graphs;
mod page;
mod pictures;
mod proofs;
mod replay;
mod review;
mod wiki;

use hexcgt::format::draw::{self, Format, Part, Subject};
use hexcgt::lang::{RunError, Session, Source};
use hexcgt::{Budget, Colour, Duel, Region, Role, Template};

/// It is markup in each of the formats.
const AWKWARD: &str = r#"<b>&\x{{_%}}"[[''"#;

fn try_drawing(script: &str, format: Format) -> Result<Option<String>, RunError> {
    Session::default().draw(Source::new("test", script), Some(format), &mut |_| {})
}

fn drawn(script: &str, format: Format) -> String {
    try_drawing(script, format).unwrap().unwrap()
}

fn written(subject: Subject, format: Format) -> String {
    draw::write(subject, format, &Budget::default()).unwrap()
}

const NAMES: [&str; 2] = ["P", AWKWARD];

/// The game which shows that a ziggurat, walled in, is as good as filled.
fn comparison() -> Duel {
    let upper = Template::named("ziggurat").unwrap().region().walled();
    let lower = upper.play(Colour::Red, &upper.empty()).unwrap();
    Duel::comparison(&lower, &upper, Role::Falsifier, &Budget::default()).unwrap()
}

fn proof_of_comparison(format: Format) -> String {
    let duel = comparison();
    let part = Part {
        duel: &duel,
        played: &[],
        mover: duel.first(),
        names: NAMES,
    };
    let (remarks, parts) = (&[AWKWARD.into()], &[part]);
    written(Subject::Proof { remarks, parts }, format)
}
