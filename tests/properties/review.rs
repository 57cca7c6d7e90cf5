//! A review says of each move what `winner` says of the positions before and after it.

use fastrand::Rng;
use hexcgt::format::{hexworld, sgf};
use hexcgt::{
    Budget, Colour, Engine, Error, GameRecord, JudgedMove, Judgement, Ply, Region, Review, Stopped,
    Technique, Tuning,
};

use crate::generate::colour;
use crate::{BUDGET, Clue, for_each_seed};

/// Players who mostly take one of their likeliest moves, so that the lead changes hands.
fn played(side: usize, rng: &mut Rng) -> GameRecord {
    let mut game = GameRecord::new(side, side).unwrap();
    let mut engine = Engine::new(side, side, &BUDGET).unwrap();
    for _ in 0..rng.usize(2 * side..4 * side) {
        let ranked = engine.ranked_moves(game.mover(), &BUDGET).unwrap();
        let choices = if rng.u8(..4) == 0 { ranked.len() } else { 3 };
        let cell = ranked[rng.usize(..choices)];
        engine.set(cell, Some(game.mover())).unwrap();
        game.play(game.mover(), Ply::Place(cell)).unwrap();
    }
    game
}

/// A small game with all that a record may hold: swaps, passes, moves out of turn, set-up stones and giving up.
fn irregular(rng: &mut Rng) -> GameRecord {
    let mut game = GameRecord::new(rng.usize(1..=3), rng.usize(1..=3)).unwrap();
    for _ in 0..rng.usize(1..12) {
        let player = if rng.u8(..6) == 0 {
            colour(rng)
        } else {
            game.mover()
        };
        let cell = rng.choice(game.region().cells()).unwrap();
        // Those that are against the rules are refused, and leave the game as it is.
        let _ = match rng.u8(..20) {
            0 => game.set_up(cell, rng.bool().then(|| colour(rng))),
            1 => game.set_mover(colour(rng)),
            2 => game.play(player, Ply::Pass),
            3 | 4 => game.play(player, Ply::SwapPieces),
            5 => game.play(player, Ply::SwapSides),
            6 => game.play(player, Ply::Resign),
            7 => game.play(player, Ply::Forfeit),
            _ => game.play(player, Ply::Place(cell)),
        };
    }
    game
}

fn reviewed(game: &GameRecord, budget: &Budget) -> Vec<JudgedMove> {
    let mut review = Review::new(game, budget).unwrap();
    review.run(budget).unwrap();
    review.moves()
}

/// Checks each verdict that is given, and each winner's move in a line. Gives the number of blunders.
fn check(game: &GameRecord, moves: &[JudgedMove], budget: &Budget) -> usize {
    let _clue = Clue(sgf::write_game(game));
    let known = std::cell::RefCell::new(Vec::<(Region, Colour, Colour)>::new());
    let winner = |board: &Region, mover| {
        let mut known = known.borrow_mut();
        let old = known.iter().find(|old| old.0 == *board && old.1 == mover);
        let winner = old.map_or_else(|| board.winner(mover, budget).unwrap(), |old| old.2);
        known.push((board.clone(), mover, winner));
        winner
    };
    assert!(
        game.moves()
            .eq(moves.iter().map(|judged| (judged.player, judged.ply)))
    );
    for judged in moves
        .iter()
        .filter(|judged| judged.verdict != Judgement::Unknown)
    {
        let (player, ply) = (judged.player, judged.ply);
        let mut now = game.after(judged.number - 1).unwrap();
        let mover = if ply == Ply::SwapPieces {
            player
        } else {
            now.mover()
        };
        let mut board = now.region();
        let could_win = winner(&board, mover) == player;
        now.play(player, ply).unwrap();
        let own = if ply == Ply::SwapSides {
            !player
        } else {
            player
        };
        let expected = match (
            could_win,
            !ply.gives_up() && winner(&now.region(), now.mover()) == own,
        ) {
            (_, true) => Judgement::Winning,
            (true, _) => Judgement::Blunder,
            _ => Judgement::Lost,
        };
        assert_eq!(judged.verdict, expected, "{judged:?}");
        let has_better = expected == Judgement::Blunder && !board.empty().is_empty();
        assert_eq!(judged.better().is_some(), has_better, "{judged:?}");
        for (&cell, colour) in judged
            .line
            .iter()
            .zip([player, !player].into_iter().cycle())
        {
            board = board.play(colour, &[cell]).unwrap();
            assert!(
                colour != player || winner(&board, !player) == player,
                "{judged:?}"
            );
        }
    }
    (moves.iter())
        .filter(|judged| judged.verdict == Judgement::Blunder)
        .count()
}

#[test]
fn each_verdict_is_that_of_winner_on_the_two_positions() {
    for (side, games) in [(6, 12), (7, 3)] {
        let mut blunders = 0;
        for_each_seed(games, |rng| {
            let game = played(side, rng);
            let moves = reviewed(&game, &BUDGET);
            assert_eq!(JudgedMove::judged_from(&moves), Some(1));
            blunders += check(&game, &moves, &BUDGET);
        });
        assert!(blunders > games as usize, "{blunders}");
    }
}

#[test]
fn irregular_games_are_judged_as_by_minimax_with_and_without_implied_winners() {
    let plain = BUDGET.clone().with_plain(true);
    let apart = (BUDGET.clone()).with_tuning(Tuning::default().without(Technique::ImpliedWinners));
    for_each_seed(300, |rng| {
        let game = irregular(rng);
        for budget in [&BUDGET, &apart, &plain] {
            let moves = reviewed(&game, budget);
            assert!(
                moves
                    .iter()
                    .all(|judged| judged.verdict != Judgement::Unknown)
            );
            check(&game, &moves, &plain);
        }
    });
}

#[test]
fn a_review_that_is_stopped_again_and_again_keeps_its_verdicts_and_ends() {
    let mut stops = 0;
    for_each_seed(4, |rng| {
        let game = played(7, rng);
        let mut review = Review::new(&game, &BUDGET).unwrap();
        let mut earlier = review.moves();
        while let Err(error) = review.run(&BUDGET.clone().with_work(Budget::ONE_SECOND / 2000)) {
            assert_eq!(error, Error::Stopped(Stopped::Work));
            for (old, new) in earlier.iter().zip(review.moves()) {
                assert!([Judgement::Unknown, new.verdict].contains(&old.verdict));
            }
            (earlier, stops) = (review.moves(), stops + 1);
        }
        check(&game, &earlier, &BUDGET);
        assert_eq!(JudgedMove::judged_from(&review.moves()), Some(1));
    });
    assert!(stops > 0);
}

#[test]
fn a_focus_spares_the_moves_outside_it() {
    let game = hexworld::replayed("13,g7a1g6a2g5a3g4a4g3a5g2a6g8a7g9a8g10b1g11b2g12")
        .unwrap()
        .game;
    let mut review = Review::new(&game, &BUDGET).unwrap();
    review.focus(21..=21);
    review.run(&BUDGET).unwrap();
    let moves = review.moves();
    assert_eq!(
        [moves[0].verdict, moves[20].verdict],
        [Judgement::Unknown, Judgement::Winning]
    );
}

#[test]
fn a_game_reads_back_from_sgf_and_ends_alike_from_a_link() {
    for_each_seed(500, |rng| {
        let game = irregular(rng);
        let text = sgf::write_game(&game);
        let _clue = Clue(&text);
        let again = sgf::read(&text).unwrap().replayed(None, &[]).unwrap().game;
        assert!(again.moves().eq(game.moves()));
        let position = |game: GameRecord| (game.region(), game.mover());
        for moves in 0..=game.count() {
            assert_eq!(
                again.after(moves).map(position),
                game.after(moves).map(position)
            );
        }
        let linked = hexworld::replayed(&hexworld::write_game(&game).unwrap()).unwrap();
        assert_eq!(position(linked.game), position(game));
    });
}
