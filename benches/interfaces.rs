//! Times the same questions through the library, the program and other interfaces, and prints a Markdown table.
//!
//! Each argument is a command for another interface. It is given a board and two expressions, and prints the seconds
//! that the board's inferior cells take, and then the least that each expression takes on one thread.

#[allow(dead_code, reason = "the other benchmarks use the rest")]
mod support;

use std::hint::black_box;
use std::process::Command;
use std::time::Instant;

use hexcgt::{Budget, Colour, Engine, Region, Template};
use support::{Result, hexcgt, run};

/// Twenty empty cells between three red terminals.
const ENCLOSED: &str = "board {
       B R R B B B
      B . . . . . B
     B . . . . . B
    R . . . . . R
   R . . . . . R
    B B B B B B
}";

const CALLS: u32 = 20_000;
const RUNS: usize = 15;

/// Forty moves, each next to an earlier one or a bridge away, as in a real game.
fn middle_game(seed: u64) -> Vec<Option<Colour>> {
    let (mut rng, mut stones) = (fastrand::Rng::with_seed(seed), vec![None; 121]);
    let mut played = vec![(5, 5)];
    while played.len() <= 40 {
        let (x, y) = played[rng.usize(..played.len())];
        let (dx, dy) = (rng.i32(-2..=2), rng.i32(-2..=2));
        let (x, y) = ((x + dx).clamp(0, 10), (y + dy).clamp(0, 10));
        let stone = &mut stones[(11 * y + x) as usize];
        if stone.is_none() && (dx + dy).abs() <= 2 {
            *stone = Some([Colour::Red, Colour::Blue][played.len() % 2]);
            played.push((x, y));
        }
    }
    stones
}

fn least(mut seconds: impl FnMut() -> Result<f64>) -> Result<f64> {
    (0..RUNS).try_fold(f64::MAX, |least, _| Ok(least.min(seconds()?)))
}

fn timed<T>(question: impl FnOnce() -> hexcgt::Result<T>) -> Result<f64> {
    let start = Instant::now();
    black_box(question()?);
    Ok(start.elapsed().as_secs_f64())
}

fn row(name: &str, inferior: Option<f64>, others: &[f64]) {
    let inferior = inferior.map(|seconds| format!("{:.1} µs", seconds * 1e6));
    let others: String = others
        .iter()
        .map(|seconds| format!(" {:.2} ms |", seconds * 1e3))
        .collect();
    println!("| {name} | {} |{others}", inferior.unwrap_or_default());
}

fn main() -> Result<()> {
    let budget = Budget::default().with_threads(1);
    let mut engine = Engine::new(11, 11, &budget)?;
    let mut boards = Vec::new();
    for stones in (0..9).map(middle_game) {
        let seconds = timed(|| {
            (0..CALLS).try_for_each(|_| {
                engine.set_board(black_box(&stones))?;
                black_box(engine.inferior(Colour::Red));
                Ok(())
            })
        })?;
        boards.push((seconds / f64::from(CALLS), stones));
    }
    boards.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (inferior, slowest) = boards.pop().ok_or("no board")?;

    println!("| Interface | Inferior cells | 20-cell value | IV-1-a |\n|---|--:|--:|--:|");
    let (region, template) = (
        ENCLOSED.parse::<Region>()?,
        Template::named("IV_1_a").ok_or("no template")?.region(),
    );
    let value = least(|| timed(|| region.value(&budget)))?;
    let proof = least(|| timed(|| template.connects(Colour::Red, &[], &budget)))?;
    row("Rust", Some(inferior), &[value, proof]);

    let expressions = [format!("nodes({ENCLOSED})"), "connects(IV_1_a)".into()];
    let process =
        |script: &str| least(|| Ok(run(&mut hexcgt(&["eval", "--threads", "1", script]))?.seconds));
    row(
        "a whole process",
        None,
        &[process(&expressions[0])?, process(&expressions[1])?],
    );

    let symbol = |stone: &Option<Colour>| stone.map_or('.', |colour| ['R', 'B'][colour as usize]);
    let board: String = slowest.iter().map(symbol).collect();
    for command in std::env::args()
        .skip(1)
        .filter(|word| !word.starts_with("--"))
    {
        let mut words = command.split(' ');
        let mut program = Command::new(words.next().unwrap_or_default());
        let output = run(program.args(words).arg(&board).args(&expressions))?.output;
        let times = output
            .lines()
            .map(str::parse)
            .collect::<std::result::Result<Vec<f64>, _>>()?;
        let (inferior, others) = times.split_first().ok_or("the command printed nothing")?;
        row(&command, Some(*inferior), others);
    }
    Ok(())
}
