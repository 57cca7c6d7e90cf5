//! The drawing of a value.

use crate::format::draw::{Format, Part, Subject};
use crate::format::{Position, draw};
use crate::lang::eval::{Argument, Evaluated, PlaySession, Value};
use crate::lang::source::Fault;
use crate::{Error, Region, Shade, Spot};

pub fn drawing(shown: &Argument, format: Option<Format>) -> Evaluated<String> {
    let write = |subject: Subject| {
        let format = format.unwrap_or(subject.formats()[0]);
        (shown.evaluator).ask(shown.span, |budget| draw::write(subject, format, budget))
    };
    match &shown.value {
        Value::Region(position) => match (position.replayed(), position.region.clone(), position.mover) {
            (Some(replayed), ..) => write(Subject::Replayed(&replayed)),
            (_, region, Some(mover)) => write(Subject::Position(&Position { region, mover })),
            (_, region, None) => write(Subject::Region(&region)),
        },
        Value::Game(_) | Value::Number(_) => write(Subject::Game(&shown.canonical()?)),
        Value::Tree(tree) => write(Subject::Game(tree)),
        Value::Outcomes(outcomes) => write(Subject::Outcomes(outcomes)),
        Value::Analysis(analysis) => write(Subject::Analysis(analysis)),
        Value::Proof(proof) if proof.plays.is_empty() => {
            let fault = Fault::new(shown.span, "this proof has no game on a board to draw");
            Err(fault.help("print it instead").into())
        }
        Value::Proof(proof) => write(Subject::Proof {
            remarks: &proof.remarks,
            parts: &Vec::from_iter(proof.plays.iter().map(part)),
        }),
        Value::List(list) if matches!(list.iter().next(), Some(Value::Region(_))) => {
            let items: Vec<Argument> = list.iter().map(|item| shown.item(item)).collect();
            write(Subject::Region(&marked(&items[0], &items[1..])?))
        }
        Value::List(list) if (list.iter().next()).is_some_and(|first| shown.item(first).is_game_or_region()) => {
            let games = list.iter().map(|item| shown.item(item).canonical());
            write(Subject::Games(&games.collect::<Evaluated<Vec<_>>>()?))
        }
        _ => Err(shown
            .mismatch("something to draw")
            .help(
                "draw a region, a game, a list of games, `outcomes(P)`, `analyze(P)`, `why(claim)`, or `[P, cells]`",
            )
            .into()),
    }
}

fn part(play: &PlaySession) -> Part<'_> {
    Part {
        duel: &play.duel,
        played: &play.played,
        mover: play.mover,
        names: play.names(),
    }
}

/// The region with the red shading that only marks a cell.
fn marked(base: &Argument, marks: &[Argument]) -> Result<Region, Fault> {
    let region = base.region()?;
    let refused = |error| Fault::from_error(base.span, &error);
    let mut spots: Vec<_> = region
        .spots()
        .map(|(at, spot)| (at, spot.clone()))
        .collect();
    for mark in marks {
        for cell in mark
            .item(mark.value.clone())
            .described_in(&base.value)
            .cells()?
        {
            let spot = region.spot(cell).ok_or(Error::NotInRegion(cell));
            let spot = Spot {
                shade: Some(Shade::Red),
                ..spot.map_err(refused)?.clone()
            };
            spots.push((cell, spot));
        }
    }
    let shaded = Region::new(region.board(), spots).map_err(refused)?;
    Ok(region.with_spots(shaded.spots().map(|(_, spot)| spot.clone())))
}
