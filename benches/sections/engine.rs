//! An engine's inner loop, and labels in bulk, on the 11x11 positions of recorded games.

use std::hint::black_box;
use std::time::Instant;

use hexcgt::{Budget, Colour, Engine, Labelling, Region};

use crate::Result;
use crate::inputs::records;
use crate::measure::question::{Answer, Question};
use crate::measure::table::{self, percentile, ratio, time};
use crate::measure::{Bench, Sampling, process};

const SIDE: usize = 11;
const WORKS: [u64; 2] = [100_000, 1_000_000];

/// Of each game, every so many positions are labelled.
const STRIDE: usize = 7;

type Position = (Region, Colour);

pub fn run(bench: &Bench) -> Result<()> {
    let mut positions = Vec::new();
    for game in records::games(&bench.options.games)? {
        for claim in game.positions {
            let board = claim.region.board();
            if let (Question::Winner(mover), SIDE, SIDE) =
                (claim.question, board.rows(), board.columns())
            {
                positions.push((claim.region, mover));
            }
        }
    }
    if positions.is_empty() {
        return Err("give --games a folder with SGF files of 11x11 games".into());
    }
    positions.truncate(bench.options.count(positions.len()));
    inner_loop(bench, &positions)?;
    labels(
        bench,
        &Vec::from_iter(positions.into_iter().step_by(STRIDE)),
    )
}

fn stones((region, _): &Position) -> Vec<Option<Colour>> {
    Vec::from_iter(region.board().cells().map(|cell| region.spot(cell)?.stone))
}

/// Each move of a position is played once, so no board is seen twice in a row.
fn inner_loop(bench: &Bench, positions: &[Position]) -> Result<()> {
    let (mut engine, mut times) = (Engine::new(SIDE, SIDE, &bench.budget())?, Vec::new());
    for position @ (region, mover) in positions {
        engine.set_board(&stones(position))?;
        let (moves, start) = (region.empty(), Instant::now());
        for &cell in &moves {
            engine.play(*mover, cell)?;
            black_box(engine.inferior(!*mover));
            engine.undo()?;
        }
        times.push(start.elapsed().as_secs_f64() / moves.len().max(1) as f64);
    }
    table::head(&["Play, inferior cells and undo", "Median", "90%", "99%"]);
    let [median, most, nearly_all] = [50, 90, 99].map(|percent| time(percentile(&times, percent)));
    table::row(&[
        format!("{} positions", times.len()),
        median,
        most,
        nearly_all,
    ]);
    Ok(())
}

fn labels(bench: &Bench, positions: &[Position]) -> Result<()> {
    let boards = Vec::from_iter(positions.iter().map(stones));
    let (all, movers) = (
        boards.concat(),
        Vec::from_iter(positions.iter().map(|it| it.1)),
    );
    let code = |stone: &Option<Colour>| stone.map_or('0', |colour| ['1', '2'][colour as usize]);
    let rows = (boards.iter().zip(&movers))
        .map(|(board, &mover)| String::from_iter(board.iter().chain([&Some(mover)]).map(code)));
    let file = bench.write("boards", &String::from_iter(rows))?;
    let benzene = benzene_times(bench, positions)?;

    println!(
        "\nWinners of {} positions, in labels a second.",
        boards.len()
    );
    table::head(&[
        "Work",
        "Decided",
        "Rust loop",
        "Bulk",
        "From Python",
        "Two threads",
        "Gain",
        "Benzene, as many decided",
    ]);
    let rate = |seconds: f64| format!("{:.0}", boards.len() as f64 / seconds);
    for work in WORKS {
        let mut engine = Engine::new(SIDE, SIDE, &bench.budget())?;
        let by_loop = bench.time(Sampling::ONCE, &mut || {
            for (board, &mover) in boards.iter().zip(&movers) {
                let budget = bench.budget().with_work(work);
                engine.forget(&budget);
                engine.set_board(board)?;
                black_box((engine.winner(mover, &budget).ok(), engine.inferior(mover)));
            }
            Ok(())
        })?;
        let (labelling, mut found) = (
            Labelling {
                work: Some(work),
                ..Labelling::default()
            },
            Vec::new(),
        );
        let mut in_bulk = |budget: Budget| {
            bench.time(Sampling::ONCE, &mut || {
                found.push(labelling.label(SIDE, SIDE, &all, &movers, &budget)?);
                Ok(())
            })
        };
        let (one, two) = (
            in_bulk(bench.budget())?,
            in_bulk(bench.budget().with_threads(2))?,
        );
        if found.iter().any(|labels| *labels != found[0]) {
            return Err("the labels depend on the threads".into());
        }
        let winners = Vec::from_iter(found[0].iter().map(|label| label.winner));
        let is_opposed = |(ours, theirs): (&Option<Colour>, &Timed)| {
            ours.is_some() && theirs.0 == ours.map(|it| !it)
        };
        if winners.iter().zip(&benzene).any(is_opposed) {
            return Err("Benzene has another winner".into());
        }
        let decided = winners.iter().flatten().count();
        let from_python = match &bench.options.python {
            Some(python) => {
                let script = concat!(
                    env!("CARGO_MANIFEST_DIR"),
                    "/bindings/python/benches/labels.py"
                );
                rate(
                    process::run(python, &[script, &work.to_string(), &file])?
                        .output
                        .trim()
                        .parse()?,
                )
            }
            None => String::new(),
        };
        table::row(&[
            work.to_string(),
            decided.to_string(),
            rate(by_loop),
            rate(one),
            from_python,
            rate(two),
            ratio(one, two),
            time_to_decide(&benzene, decided).map_or(String::new(), |seconds| {
                format!("{:.1}", boards.len() as f64 / seconds)
            }),
        ]);
    }
    Ok(())
}

/// A winner, if one was found, and the seconds.
type Timed = (Option<Colour>, f64);

fn benzene_times(bench: &Bench, positions: &[Position]) -> Result<Vec<Timed>> {
    let (Some(benzene), mut times) = (&bench.benzene, Vec::new()) else {
        return Ok(Vec::new());
    };
    for (region, mover) in positions {
        let timed =
            (benzene.borrow_mut()).ask(Question::Winner(*mover), region, bench.options.cap(1.0))?;
        times.extend(timed.map(|timed| match timed.answer {
            Answer::Winner(winner) => (Some(winner), timed.seconds),
            _ => (None, timed.seconds),
        }));
    }
    Ok(times)
}

/// The time for all positions, under the least limit for each at which `count` are decided. `None` if the cap is less.
fn time_to_decide(times: &[Timed], count: usize) -> Option<f64> {
    let mut decided = Vec::from_iter(
        times
            .iter()
            .filter_map(|&(winner, seconds)| winner.and(Some(seconds))),
    );
    decided.sort_by(f64::total_cmp);
    let limit = *decided.get(count.checked_sub(1)?)?;
    Some(times.iter().map(|timed| timed.1.min(limit)).sum())
}
