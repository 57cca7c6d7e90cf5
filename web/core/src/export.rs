//! What can be taken away from a board.

use hexcgt::format::draw::{self, Format};
use hexcgt::format::{Position, hexboard};
use hexcgt::lang::Event;
use js_sys::Function;
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::host::{Call, Limits};
use crate::subject::{Subject, source};

#[derive(Clone, Copy, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Export {
    Tag,
    Svg,
    Tikz,
    Sgf,
    Hexworld,
    WikiProof,
    Certificate,
}

/// A proof or a certificate is of `claim`, or else of the board's own question.
#[wasm_bindgen(js_name = exported)]
pub fn export(
    what: Ts<Export>,
    subject: Ts<Subject>,
    claim: Option<String>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
) -> Result<String> {
    let (call, subject) = (Call::new(limits.to_rust()?, report), subject.to_rust()?);
    let (region, mut session) = (subject.region()?, subject.session(&call)?);
    let claim = &claim.unwrap_or(subject.own_claim()?);
    let mut why_not = String::new();
    let note = &mut |event| {
        if let Event::Undecided { reason, .. } = event {
            why_not = reason.message;
        }
    };
    let position = Position {
        region,
        mover: subject.mover(),
    };
    let drawn = |format| {
        Ok(draw::write(
            draw::Subject::Position(&position),
            format,
            &call.budget(),
        )?)
    };
    let text = match what.to_rust()? {
        Export::Tag => return Ok(hexboard::write(&position.region)),
        Export::Svg => return drawn(Format::Svg),
        Export::Tikz => return drawn(Format::Tikz),
        Export::Sgf => return drawn(Format::Sgf),
        Export::Hexworld => return drawn(Format::Link),
        Export::WikiProof => {
            session.draw(source(&format!("why({claim})")), Some(Format::Wiki), note)?
        }
        Export::Certificate => session.certificate(source(claim), note)?,
    };
    text.ok_or(Failure(why_not))
}
