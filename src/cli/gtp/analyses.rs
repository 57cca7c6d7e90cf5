//! The analyses, in the forms that HexGui draws.

use std::fmt::Display;

use hexcgt::format::{Notation, game};
use hexcgt::{Budget, Cell, Colour, Engine, Error, InferiorMove, Stopped};

use super::request::colour_name;
use super::{Answer, Refusal};

/// How HexGui shows the answer, its label, and the command. `%m` is the mover and `%p` the selected cell.
pub const MENU: &str = "\
string/Winner/hexcgt-winner %m
plist/Winning Moves/dfpn-solver-find-winning %m
string/Winning, Losing and Unknown Moves/hexcgt-moves %m
plist/Mustplay/hexcgt-mustplay %m
inferior/Dead and Captured Cells/compute-fillin %m
inferior/Dead, Captured and Dominated Cells/compute-inferior %m
inferior/Reversible Moves/compute-reversible %m
inferior/Moves to Consider/vc-build %m
var/Main Line/dfpn-get-pv %m
plist/Fully Connected to the Selected Cell/vc-connected-to-full %m %p
string/Value of the Selected Part/hexcgt-part-value %p
plist/Suggested Move/reg_genmove %m
param/Time Limits/param_hexcgt";

pub fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(" ")
}

/// HexGui hides a refusal, so an answer for people tells of a limit as well.
fn for_people(answer: hexcgt::Result<String>) -> Answer {
    match answer {
        Err(error @ Error::Stopped(_)) => Ok(Refusal::from(error).0),
        answer => Ok(answer?),
    }
}

/// Benzene's solvers answer with the colour of nobody when their time is up.
pub fn for_scripts(answer: hexcgt::Result<String>) -> Answer {
    match answer {
        Err(Error::Stopped(Stopped::Time | Stopped::Work)) => Ok("empty".into()),
        answer => Ok(answer?),
    }
}

pub fn winner(engine: &Engine, mover: Colour, budget: &Budget) -> Answer {
    for_people(engine.solve(mover, budget).map(|verdict| {
        let with = verdict.winning_move.map(|cell| format!(" with {cell}"));
        format!(
            "{} wins{}",
            colour_name(verdict.winner),
            with.unwrap_or_default()
        )
    }))
}

pub fn moves(engine: &Engine, mover: Colour, budget: &Budget) -> Answer {
    let moves = engine.settle_moves(mover, budget);
    Ok(match moves.stopped {
        Some(limit) => format!("{}\n{moves}", Refusal::from(Error::from(limit)).0),
        None => moves.to_string(),
    })
}

pub fn part_value(engine: &Engine, cell: Cell, budget: &Budget) -> Answer {
    if engine.stone(cell)?.is_some() {
        return Ok(format!("{cell} holds a stone; select an empty cell"));
    }
    for_people(engine.region().part_at(cell, budget).and_then(|part| {
        let Some(part) = part else {
            return Ok(format!("{cell} is dead or captured, so it is in no part"));
        };
        // The protocol is ASCII.
        let value = game::write(&part.value, Notation::Ascii, budget)?;
        let (cells, junctions) = (list(part.region.empty()), list(part.junctions));
        Ok(format!("{value}\ncells: {cells}\nterminals: {junctions}"))
    }))
}

/// A cell with HexGui's code for it.
pub type Mark = (Cell, String);

/// The dead cells, which HexGui must fill with some colour, and the captured ones.
pub fn filled(engine: &Engine, mover: Colour) -> Vec<Mark> {
    let found = engine.inferior(mover);
    let [red, blue] = found.captured;
    [(found.dead, "fdb"), (red, "fcb"), (blue, "fcw")]
        .into_iter()
        .flat_map(|(cells, code)| cells.into_iter().map(move |cell| (cell, code.into())))
        .collect()
}

/// HexGui draws an arrow to the cell in brackets. Benzene calls a move that a reply kills vulnerable.
fn with_arrow(found: &InferiorMove) -> Mark {
    let code = if found.is_reversible { "iv" } else { "id" };
    (found.cell, format!("{code}[{}]", found.by))
}

pub fn reversible(engine: &Engine, mover: Colour) -> Vec<Mark> {
    let moves = engine.inferior_moves(mover);
    Vec::from_iter(moves.iter().filter(|it| it.is_reversible).map(with_arrow))
}

/// The filled cells, and the dominated and reversible moves.
pub fn inferior(engine: &Engine, mover: Colour) -> Vec<Mark> {
    let mut marks = filled(engine, mover);
    marks.extend(engine.inferior_moves(mover).iter().map(with_arrow));
    marks
}

/// Those and the other moves outside the mustplay.
pub fn ruled_out(engine: &Engine, mover: Colour, budget: &Budget) -> Answer<Vec<Mark>> {
    let (mut marks, mustplay) = (inferior(engine, mover), engine.mustplay(mover, budget)?);
    let mut losing = engine.region().empty();
    losing.retain(|cell| !mustplay.contains(cell) && marks.iter().all(|mark| mark.0 != *cell));
    marks.extend(losing.into_iter().map(|cell| (cell, "x".into())));
    Ok(marks)
}

/// The same with one code for all moves that need no search.
pub fn mustplay(engine: &Engine, mover: Colour, budget: &Budget) -> Answer<Vec<Mark>> {
    let mut marks = ruled_out(engine, mover, budget)?;
    for (_, code) in marks.iter_mut().filter(|mark| mark.1.starts_with('i')) {
        *code = "x".into();
    }
    Ok(marks)
}

/// As in Benzene, it is empty while the winner is not known.
pub fn main_line(engine: &Engine, mover: Colour, budget: &Budget) -> Answer {
    match engine.prove(mover, budget) {
        Err(Error::Stopped(Stopped::Time | Stopped::Work)) => Ok(String::new()),
        proof => Ok(list(proof?.main_line)),
    }
}

pub fn pairs(mut marks: Vec<Mark>) -> String {
    marks.sort();
    list(marks.iter().map(|(cell, code)| format!("{cell} {code}")))
}
