//! An engine that keeps its tables answers as a plain search of each board does.

use fastrand::Rng;
use hexcgt::{Budget, Cell, Colour, Engine, Goal, Labelling, Place, Region, Side, Terminal};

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

fn random_stones(rng: &mut Rng, cells: usize, share: f32) -> Vec<Option<Colour>> {
    Vec::from_iter((0..cells).map(|_| (rng.f32() < share).then(|| colour(rng))))
}

#[test]
fn play_and_undo_leave_what_a_fresh_engine_has() {
    for_each_seed(40, |rng| {
        let most = [5, 8, 11, 14, 22][rng.usize(..5)];
        let (rows, columns) = (rng.usize(most - 4..=most), rng.usize(most - 4..=most));
        let (mut engine, mut played) = (Engine::new(rows, columns, &BUDGET).unwrap(), Vec::new());
        let share = rng.f32();
        engine
            .set_board(&random_stones(rng, rows * columns, share))
            .unwrap();
        for _ in 0..if most > 19 { 4 } else { 40 } {
            match rng
                .choice(engine.region().empty())
                .filter(|_| rng.u8(..3) > 0)
            {
                Some(cell) => {
                    engine.play(colour(rng), cell).unwrap();
                    assert!(engine.play(colour(rng), cell).is_err());
                    played.push(cell);
                }
                None => assert_eq!(engine.undo().ok(), played.pop()),
            }
            if rng.bool() {
                engine = engine.clone();
            }
            let (mut fresh, mover) = (Engine::new(rows, columns, &BUDGET).unwrap(), colour(rng));
            fresh.set_board(engine.stones()).unwrap();
            let _clue = Clue(engine.region());
            assert_eq!(engine.inferior(mover), fresh.inferior(mover));
            assert_eq!(engine.inferior_moves(mover), fresh.inferior_moves(mover));
            assert_eq!(engine.has_won(mover), fresh.has_won(mover));
        }
    });
}

/// `board` with all empty cells but those `kept` given to `colour`.
fn filled_outside(board: &Region, kept: &[Cell], colour: Colour) -> Region {
    let mut others = board.empty();
    others.retain(|cell| !kept.contains(cell));
    board.play(colour, &others).unwrap()
}

#[test]
fn a_carrier_is_enough_and_a_main_line_keeps_the_win() {
    for_each_board(40, |engine, mut mover, rng| {
        let (mut engine, mut order) = (engine.clone(), engine.region().empty());
        rng.shuffle(&mut order);
        order.truncate(rng.usize(..4));
        engine.set_order(&order).unwrap();
        assert!(
            engine
                .ranked_moves(mover, &BUDGET)
                .unwrap()
                .starts_with(&order)
        );
        let proof = engine.prove(mover, &BUDGET).unwrap();
        let worst = filled_outside(&engine.region(), &proof.carrier, !proof.winner);
        assert_eq!(plain_winner(&worst, mover), proof.winner);
        for cell in proof.main_line {
            assert!(!engine.has_won(proof.winner));
            engine.play(mover, cell).unwrap();
            mover = !mover;
            assert_eq!(plain_winner(&engine.region(), mover), proof.winner);
        }
        assert!(engine.has_won(proof.winner));
    });
}

#[test]
fn the_callers_order_decides_which_winning_move_is_proved() {
    for first in ["c4", "d3"] {
        let (mut engine, first) = (Engine::new(6, 6, &BUDGET).unwrap(), first.parse().unwrap());
        engine.set_order(&[first]).unwrap();
        let proof = engine.prove(Colour::Red, &BUDGET).unwrap();
        assert!(proof.main_line[0] == first && proof.positions > 0);
        engine.play(Colour::Red, first).unwrap();
        assert_eq!(engine.prove(Colour::Blue, &BUDGET).unwrap().positions, 0);
    }
}

#[test]
fn a_dominator_is_as_good_and_a_reverser_kills() {
    let seen = std::cell::Cell::new([0; 2]);
    for_each_board(150, |engine, mover, _| {
        let (inferior, found) = (engine.inferior(mover), engine.inferior_moves(mover));
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it.cell)),
            inferior.dominated
        );
        let filled = (engine.region().play(Colour::Red, &inferior.captured[0]))
            .and_then(|board| {
                board.play(
                    Colour::Blue,
                    &[&inferior.captured[1][..], &inferior.dead].concat(),
                )
            })
            .unwrap();
        for it in found {
            let after = |stones: &[(Colour, Cell)], next| {
                let play =
                    |board: Region, &(colour, cell): &_| board.play(colour, &[cell]).unwrap();
                plain_winner(&stones.iter().fold(filled.clone(), play), next)
            };
            // Either way the stone on `by` takes all value out of the cell.
            let (killer, next) = if it.is_reversible {
                (!mover, mover)
            } else {
                (mover, !mover)
            };
            let alone = after(&[(killer, it.by)], next);
            assert_eq!(
                after(&[(killer, it.by), (mover, it.cell)], next),
                alone,
                "{it:?}"
            );
            let mut counts = seen.get();
            counts[usize::from(it.is_reversible)] += 1;
            seen.set(counts);
        }
    });
    assert!(seen.get().iter().all(|&count| count > 20), "{seen:?}");
}

#[test]
fn a_connection_holds_within_its_carrier() {
    let proper = std::cell::Cell::new(0);
    for_each_board(150, |engine, owner, rng| {
        let board = engine.region();
        let edges = Side::ALL.into_iter().filter(|side| side.owner() == owner);
        let cells = [board.empty(), board.stones(owner)].concat();
        let places = Vec::from_iter(
            edges
                .map(Place::Edge)
                .chain(cells.into_iter().map(Place::Cell)),
        );
        let ends = [0, 1].map(|_| places[rng.usize(..places.len())]);
        let found = engine
            .connections(owner, ends[0], ends[1], &BUDGET)
            .unwrap();
        let is_listed = engine
            .connected_to(owner, ends[0], &BUDGET)
            .unwrap()
            .contains(&ends[1]);
        assert_eq!(
            is_listed,
            ends[0] != ends[1] && found.iter().any(|link| link.is_full)
        );

        let mut added = board.empty();
        added.retain(|&cell| ends.contains(&Place::Cell(cell)));
        let board = board.play(owner, &added).unwrap();
        let goal = Goal::Joined(Vec::from_iter(ends.map(|end| match end {
            Place::Cell(cell) => Terminal::from(cell),
            Place::Edge(side) => side.into(),
        })));
        for link in found {
            let _clue = Clue(format!("{owner} {ends:?} {link:?}"));
            let (worst, plain) = (
                filled_outside(&board, &link.carrier, !owner),
                BUDGET.clone().with_plain(true),
            );
            let holds = |board: Region| board.forces(owner, &goal, &plain).unwrap();
            match link.is_full {
                true => assert!(holds(worst)),
                false => assert!(
                    link.carrier
                        .iter()
                        .any(|&key| holds(worst.play(owner, &[key]).unwrap()))
                ),
            }
            proper.set(proper.get() + usize::from(link.is_full && !link.carrier.is_empty()));
        }
    });
    assert!(proper.get() > 20);
}

#[test]
fn what_is_settled_at_a_limit_is_true() {
    let (mut before_the_winner, mut after) = (0, 0);
    for_each_seed(150, |rng| {
        let (mut engine, mover) = (Engine::new(7, 7, &BUDGET).unwrap(), colour(rng));
        engine.set_board(&random_stones(rng, 49, 0.2)).unwrap();
        let _clue = Clue(engine.region());
        let winning = engine
            .region()
            .winning_moves(mover, &BUDGET.clone().with_work(Budget::ONE_SECOND / 20));
        let Ok(winning) = winning else { return };
        for work in [2_000, 5_000, 20_000, u64::MAX] {
            let moves = engine.settle_moves(mover, &BUDGET.clone().with_work(work));
            assert!(moves.winning.iter().all(|cell| winning.contains(cell)));
            assert!(moves.losing.iter().all(|cell| !winning.contains(cell)));
            assert!(moves.stopped.is_some() || moves.unknown.is_empty());
            if !moves.unknown.is_empty() {
                before_the_winner +=
                    usize::from(moves.winning.is_empty() && !moves.losing.is_empty());
                after += usize::from(!moves.winning.is_empty());
            }
        }
    });
    assert!(
        before_the_winner > 5 && after > 5,
        "{before_the_winner} {after}"
    );
}

#[test]
fn labels_under_a_work_limit_depend_on_nothing_but_the_board() {
    let rng = &mut Rng::with_seed(1);
    let boards = Vec::from_iter((0..40).map(|_| (random_stones(rng, 72, 0.25), colour(rng))));
    let labelling = Labelling {
        moves: true,
        work: Some(150_000),
        timeout: None,
    };
    let label = |order: &[usize], budget: Budget| {
        let stones = Vec::from_iter(order.iter().flat_map(|&index| boards[index].0.clone()));
        let movers = Vec::from_iter(order.iter().map(|&index| boards[index].1));
        labelling.label(8, 9, &stones, &movers, &budget).unwrap()
    };
    let mut order = Vec::from_iter(0..boards.len());
    let first = label(&order, BUDGET.clone());
    assert!((1..boards.len()).contains(&first.iter().filter_map(|label| label.winner).count()));
    for (threads, gigabytes) in [(1, 3), (2, 1), (3, 2)] {
        rng.shuffle(&mut order);
        let again = label(
            &order,
            Budget::default()
                .with_threads(threads)
                .with_memory(gigabytes << 30),
        );
        assert!(
            order
                .iter()
                .zip(again)
                .all(|(&index, label)| label == first[index])
        );
    }
    assert!(
        labelling
            .label(8, 9, &[None; 5], &[Colour::Red], &BUDGET)
            .is_err()
    );
}
