//! Playing against the solver. The page keeps the moves, and each call plays them again.

use hexcgt::lang::PlaySession;
use hexcgt::{Budget, Move};
use js_sys::Function;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::{Failure, Result};
use crate::host::{Call, Limits};
use crate::picture::Picture;
use crate::subject::{Subject, source};

#[derive(Deserialize, Tsify)]
pub struct Match {
    subject: Subject,
    /// With none, it is the board's own question.
    #[tsify(optional)]
    claim: Option<String>,
    /// As [`PlaySession::read_move`] takes them.
    moves: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct Table {
    rules: String,
    boards: Vec<NamedBoard>,
    mover: String,
    /// The winner, once no move can change it.
    winner: Option<String>,
    /// The moves so far, in words.
    history: Vec<String>,
}

#[derive(Serialize, Tsify)]
pub struct NamedBoard {
    name: String,
    picture: Picture,
    /// Each cell that the mover may take, with the move.
    legal: Vec<(String, String)>,
    /// The cell of the last move, if it was here.
    last: Option<String>,
}

/// On two boards the colour tells which is meant.
fn written(stone: Move) -> String {
    format!("{} {}", stone.colour, stone.cell)
}

fn replayed(
    game: Ts<Match>,
    limits: Ts<Limits>,
    report: Function,
) -> Result<(PlaySession, Budget, Call)> {
    let (call, game) = (Call::new(limits.to_rust()?, report), game.to_rust()?);
    let claim = &game.claim.unwrap_or(game.subject.own_claim()?);
    let mut play = game.subject.session(&call)?.play_session(source(claim))?;
    for text in &game.moves {
        play.play(play.read_move(text).map_err(Failure)?);
    }
    Ok((play, call.budget(), call))
}

#[wasm_bindgen]
pub fn table(
    game: Ts<Match>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
) -> Result<Ts<Table>> {
    let (play, budget, _call) = replayed(game, limits, report)?;
    let (duel, played) = (&play.duel, &play.played);
    let (winner, legal) = (
        duel.result(played, &budget)?,
        duel.legal_moves(played, play.mover),
    );
    let boards = duel
        .after(played)?
        .into_iter()
        .enumerate()
        .map(|(index, region)| NamedBoard {
            name: play.names[index].clone(),
            picture: Picture::of(&region),
            legal: (legal
                .iter()
                .filter(|stone| stone.board == index && winner.is_none()))
            .map(|&stone| (stone.cell.to_string(), written(stone)))
            .collect(),
            last: played
                .last()
                .filter(|stone| stone.board == index)
                .map(|stone| stone.cell.to_string()),
        });
    let table = Table {
        rules: play.rules(),
        boards: boards.collect(),
        mover: play.mover.to_string(),
        winner: winner.map(|winner| winner.to_string()),
        history: played.iter().map(|&stone| play.describe(stone)).collect(),
    };
    Ok(table.into_ts()?)
}

#[wasm_bindgen(js_name = solverMove)]
pub fn solver_move(
    game: Ts<Match>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
) -> Result<Option<String>> {
    let (play, budget, _call) = replayed(game, limits, report)?;
    if play.duel.result(&play.played, &budget)?.is_some() {
        return Ok(None);
    }
    Ok(play.solver_move(&budget)?.map(written))
}

#[wasm_bindgen]
pub fn hint(
    game: Ts<Match>,
    limits: Ts<Limits>,
    #[wasm_bindgen(unchecked_param_type = "Report")] report: Function,
) -> Result<String> {
    let (play, budget, _call) = replayed(game, limits, report)?;
    Ok(play.hint(&budget)?)
}
