//! What a Hex engine might ask: how a game ends, which local moves are worth searching, and how to defend a template.
//!
//! Run it with `cargo run --release --example engine`.

use std::thread;
use std::time::Duration;

use hexcgt::{Budget, Cell, Colour, Engine, Error, Region, Stopped, leq};

const ZIGGURAT: &str = r"board {
      R .
     . . .
    . . . .
   =========
}";

const CORNER: &str = r#"<hexboard size="3x3" edges="top left" visible="area(a1,c1,a3)"/>"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Clones of a budget share its deadline and its memory, so these limits hold for all threads.
    let budget = Budget::default()
        .with_timeout(Duration::from_secs(60))
        .with_memory(256 << 20)
        .with_threads(1);

    let ziggurat: Region = ZIGGURAT.parse()?;
    println!("{ziggurat}");
    for (intrusion, replies) in defences(&ziggurat, &budget)? {
        println!(
            "after Blue {intrusion}, Red stays connected with {}",
            listed(&replies)
        );
    }

    let corner: Region = CORNER.parse()?;
    let moves = moves_worth_searching(&corner, &budget)?;
    println!(
        "{corner}\nin this corner Red need only consider {}",
        listed(&moves)
    );

    let mut engine = Engine::new(6, 6, &budget)?;
    let openings = winning_openings(&mut engine, &budget)?;
    println!("on 6x6, Red wins by opening at {}", listed(&openings));
    engine.set_order(&openings[..1])?;
    let proof = engine.prove(Colour::Red, &budget)?;
    println!(
        "one line is {}, within {} cells",
        listed(&proof.main_line),
        proof.carrier.len()
    );

    // Errors are values to match on, and a limit is one of them.
    match ziggurat.value(&budget.clone().with_work(10_000)) {
        Ok(value) => println!("the open ziggurat's value has {} nodes", value.nodes()),
        Err(Error::Stopped(Stopped::Work)) => {
            println!("the open ziggurat's value takes over 10,000 steps")
        }
        Err(error) => return Err(error.into()),
    }
    if let Err(Error::Occupied(cell)) = ziggurat.play(Colour::Blue, &["c1".parse()?]) {
        println!("Blue cannot play {cell} in the ziggurat");
    }
    Ok(())
}

/// An inner loop: play, ask and undo, on one set of tables. It skips the inferior moves.
fn winning_openings(engine: &mut Engine, budget: &Budget) -> Result<Vec<Cell>, Error> {
    let (dominated, mut winning) = (engine.inferior(Colour::Red).dominated, Vec::new());
    for cell in engine
        .board()
        .cells()
        .filter(|cell| !dominated.contains(cell))
    {
        engine.play(Colour::Red, cell)?;
        let winner = engine.winner(Colour::Blue, budget);
        engine.undo()?;
        winning.extend((winner? == Colour::Red).then_some(cell));
    }
    Ok(winning)
}

/// Each Blue move in a template, with the Red replies that keep the connection.
fn defences(template: &Region, budget: &Budget) -> Result<Vec<(Cell, Vec<Cell>)>, Error> {
    // Walling fixes the terminals, so that Red's replies do not become new ones.
    let template = &template.walled();
    let defend = |intrusion| {
        let attacked = template.play(Colour::Blue, &[intrusion])?;
        let mut replies = Vec::new();
        for reply in attacked.empty() {
            if attacked
                .play(Colour::Red, &[reply])?
                .connects(Colour::Red, &[], budget)?
            {
                replies.push(reply);
            }
        }
        Ok((intrusion, replies))
    };
    thread::scope(|scope| {
        let spawn = |intrusion| scope.spawn(move || defend(intrusion));
        let workers: Vec<_> = template.empty().into_iter().map(spawn).collect();
        workers
            .into_iter()
            .map(|worker| worker.join().expect("no worker panics"))
            .collect()
    })
}

/// Red's moves, less those that are proved no better than a kept one, whatever lies outside.
fn moves_worth_searching(region: &Region, budget: &Budget) -> Result<Vec<Cell>, Error> {
    let mut kept = region.empty();
    for candidate in region.empty() {
        for &rival in kept.iter().filter(|&&rival| rival != candidate) {
            if is_proved_no_better(region, candidate, rival, budget)? {
                kept.retain(|&cell| cell != candidate);
                break;
            }
        }
    }
    Ok(kept)
}

fn is_proved_no_better(
    region: &Region,
    cell: Cell,
    rival: Cell,
    budget: &Budget,
) -> Result<bool, Error> {
    let [worse, better] = [cell, rival].map(|cell| region.play(Colour::Red, &[cell]));
    // A limit on work gives the same moves on every machine, which a deadline would not.
    let allowance = budget.clone().with_work(Budget::ONE_SECOND / 10);
    match leq(&worse?, &better?, &allowance) {
        // Undecided is no proof, so the move stays in the search.
        Err(error) if error.is_undecided() => Ok(false),
        answer => answer,
    }
}

fn listed(cells: &[Cell]) -> String {
    Vec::from_iter(cells.iter().map(Cell::to_string)).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_intrusion_into_the_ziggurat_has_a_reply() {
        let defences = defences(&ZIGGURAT.parse().unwrap(), &Budget::default()).unwrap();
        assert_eq!(defences.len(), 8);
        assert!(defences.iter().all(|(_, replies)| !replies.is_empty()));
    }

    #[test]
    fn the_cell_in_the_acute_corner_is_not_worth_searching() {
        let moves = moves_worth_searching(&CORNER.parse().unwrap(), &Budget::default()).unwrap();
        assert!(!moves.is_empty() && !moves.contains(&Cell::new(0, 0)));
    }
}
