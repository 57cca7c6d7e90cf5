//! An engine that keeps its tables answers as a plain search of each board does.

use fastrand::Rng;
use hexcgt::{Colour, Engine, Region};

use crate::generate::colour;
use crate::{BUDGET, Clue, for_each_seed};

fn plain_winner(board: &Region, mover: Colour) -> Colour {
    board
        .winner(mover, &BUDGET.clone().with_plain(true))
        .unwrap()
}

/// Hands `check` one engine with several boards in turn.
fn for_each_board(count: u64, check: impl Fn(&Engine, Colour, &mut Rng)) {
    for_each_seed(count, |rng| {
        let (rows, columns) = (rng.usize(1..=5), rng.usize(1..=5));
        let mut engine = Engine::new(rows, columns, &BUDGET).unwrap();
        for _ in 0..6 {
            let empty = rng.usize(6..=9);
            let mut stones =
                Vec::from_iter((0..rows * columns).map(|n| (n >= empty).then(|| colour(rng))));
            rng.shuffle(&mut stones);
            engine.set_board(&stones).unwrap();
            let _clue = Clue(engine.region());
            check(&engine, colour(rng), rng);
        }
    });
}

#[test]
fn inferior_cells_may_be_filled_and_skipped() {
    for_each_board(40, |engine, mover, rng| {
        let (board, inferior) = (engine.region(), engine.inferior(mover));
        let mut filled = board.play(Colour::Red, &inferior.captured[0]).unwrap();
        filled = filled.play(Colour::Blue, &inferior.captured[1]).unwrap();
        for &cell in &inferior.dead {
            filled = filled.play(colour(rng), &[cell]).unwrap();
        }
        assert_eq!(plain_winner(&filled, !mover), plain_winner(&board, !mover));
        let winner = plain_winner(&board, mover);
        assert_eq!(plain_winner(&filled, mover), winner);

        let mut kept = filled.empty();
        kept.retain(|cell| !inferior.dominated.contains(cell));
        let wins = |&cell: &_| plain_winner(&filled.play(mover, &[cell]).unwrap(), !mover) == mover;
        assert!(filled.empty().is_empty() || kept.iter().any(wins) == (winner == mover));
    });
}

#[test]
fn verdicts_do_not_depend_on_earlier_boards() {
    for_each_board(30, |engine, mover, _| {
        let (board, verdict) = (engine.region(), engine.solve(mover, &BUDGET).unwrap());
        assert_eq!(verdict.winner, plain_winner(&board, mover));
        let winning = board
            .winning_moves(mover, &BUDGET.clone().with_plain(true))
            .unwrap();
        assert_eq!(engine.winning_moves(mover, &BUDGET).unwrap(), winning);
        assert_eq!(verdict.winning_move.is_none(), winning.is_empty());
        assert!(
            verdict
                .winning_move
                .is_none_or(|cell| winning.contains(&cell))
        );

        let mut ranked = engine.ranked_moves(mover, &BUDGET).unwrap();
        assert_eq!(engine.guess(mover), ranked.first().copied());
        ranked.sort();
        assert_eq!(ranked, board.empty());
        let lost = board.play(!mover, &board.empty()).unwrap();
        assert_eq!(engine.has_won(mover), plain_winner(&lost, mover) == mover);
    });
}
