//! Reviewing a game, with what is known so far told as it grows.

use std::time::Duration;

use hexcgt::format::games::{self, Found};
use hexcgt::format::review::Reviewed;
use hexcgt::{Error, Ply, Review, Role, Stopped};
use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Result;
use crate::host::{Call, Limits};
use crate::picture::Picture;
use crate::subject::Player;

const TELL_EVERY: Duration = Duration::from_millis(300);

#[derive(Serialize, Tsify)]
pub struct Judged {
    /// How many games the text holds.
    games: usize,
    moves: Vec<JudgedMove>,
    /// Where knowledge stops, and what was found.
    findings: Vec<String>,
    sgf: String,
}

#[derive(Serialize, Tsify)]
pub struct JudgedMove {
    number: usize,
    player: String,
    name: String,
    #[tsify(type = r#""winning" | "blunder" | "lost" | "unknown""#)]
    verdict: String,
    comment: String,
    /// For a blunder, a better move and how the game might go on.
    line: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Moment {
    picture: Picture,
    mover: Player,
    /// The cell of the last move.
    last: Option<String>,
}

/// The game at `index`, and how many there are.
fn game(text: &str, index: usize) -> Result<(Found, usize)> {
    let games = games::read(text, None);
    let count = games.len();
    Ok((
        games
            .into_iter()
            .nth(index)
            .ok_or("there is no such game")??,
        count,
    ))
}

fn judged(
    found: &Found,
    games: usize,
    review: &Review,
    stopped: Option<Stopped>,
) -> Result<Ts<Judged>> {
    let reviewed = Reviewed::new("game", found.clone(), review, stopped);
    let moves = reviewed.moves.iter().map(|judged| JudgedMove {
        number: judged.number,
        player: Role::Player(judged.player).to_string(),
        name: judged.ply.to_string(),
        verdict: judged.verdict.to_string(),
        comment: reviewed.comment(judged),
        line: judged.line.iter().map(ToString::to_string).collect(),
    });
    Ok(Judged {
        games,
        moves: moves.collect(),
        findings: reviewed.findings(),
        sgf: reviewed.sgf(),
    }
    .into_ts()?)
}

/// The board after so many moves.
#[wasm_bindgen]
pub fn moment(text: &str, index: usize, moves: usize) -> Result<Ts<Moment>> {
    let game = game(text, index)?.0.game;
    let game = game.after(moves).unwrap_or(game);
    let last = game.moves().last().and_then(|(_, ply)| {
        if let Ply::Place(cell) = ply {
            Some(cell.to_string())
        } else {
            None
        }
    });
    Ok(Moment {
        picture: Picture::of(&game.region()),
        mover: game.mover().into(),
        last,
    }
    .into_ts()?)
}

#[wasm_bindgen]
pub fn review(
    text: &str,
    index: usize,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
    #[wasm_bindgen(unchecked_param_type = "(known: Judged) => void")] tell: &Function,
) -> Result<Ts<Judged>> {
    let (call, (found, games)) = (Call::new(limits.to_rust()?, report), game(text, index)?);
    let (budget, mut due) = (call.budget(), Call::now() + TELL_EVERY);
    let mut review = Review::new(&found.game, &budget)?;
    loop {
        match review.step(&budget) {
            Ok(true) if Call::now() >= due => {
                let _ = tell.call1(
                    &JsValue::NULL,
                    &judged(&found, games, &review, Some(Stopped::Cancelled))?.js_value(),
                );
                due = Call::now() + TELL_EVERY;
            }
            Ok(true) => {}
            Ok(false) => return judged(&found, games, &review, None),
            Err(Error::Stopped(stopped)) => return judged(&found, games, &review, Some(stopped)),
            Err(error) => return Err(error.into()),
        }
    }
}
