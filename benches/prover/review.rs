//! How far back a review gets in recorded games, beside solving their positions one by one.

use std::time::{Duration, Instant};

use hexcgt::{Budget, Error, GameRecord, JudgedMove, Judgement, Ply, Review};

use crate::Result;
use crate::inputs::claims::Claim;
use crate::inputs::records;
use crate::measure::Bench;
use crate::measure::question::{Answer, Question};
use crate::measure::table::{self, percentile, ratio_or_bound, time, time_or_more};

/// What `hexcgt review` gives to a game by default.
const USUAL_SECONDS: f64 = 50.0;

#[derive(Default)]
struct Totals {
    firsts: Vec<f64>,
    speedups: Vec<f64>,
    alone: f64,
    review: f64,
    was_behind: bool,
    with_blunder: usize,
    blunders: usize,
    confirmed: usize,
}

/// Each way gets the cap for each game. The times are those for the positions that were solved one by one.
pub fn run(bench: &Bench) -> Result<()> {
    let mut games = records::games(&bench.options.games)?;
    games.retain(|game| game.record.count() > 0);
    if games.is_empty() {
        return Err("give --games a folder with SGF files that have moves".into());
    }
    let count = bench.options.cases(games.len()).clamp(1, games.len());
    let (cap, budget) = (bench.options.cap(USUAL_SECONDS), bench.budget());
    let budget = budget.with_threads(bench.options.threads);
    table::head(&[
        "Game",
        "Moves",
        "Solved back to",
        "Blunders",
        "Confirmed",
        "One by one: back to",
        "Its time",
        "Review",
        "Faster by",
    ]);
    let mut totals = Totals::default();
    for game in (0..count).map(|place| &games[place * games.len() / count]) {
        let (name, game) = (&game.name, &game.record);
        let (solved, alone) = one_by_one(game, &budget.clone().with_timeout(cap))?;
        let (moves, caught_up) = review(game, &solved, &budget.clone().with_timeout(cap))?;
        for (number, answer) in &solved {
            if moves[number - 1]
                .winner_after
                .is_some_and(|winner| Answer::Winner(winner) != *answer)
            {
                bench.fault(format!(
                    "{name}: the review and `winner` differ after move {number}"
                ));
            }
        }
        let (mut blunders, mut confirmed) = (0, 0);
        for judged in moves
            .iter()
            .filter(|judged| judged.verdict == Judgement::Blunder)
        {
            blunders += 1;
            confirmed += usize::from(is_confirmed(bench, name, game, judged, cap)?);
        }
        let first = JudgedMove::judged_from(&moves).unwrap_or(moves.len() + 1);
        let (seconds, was_behind) = (caught_up.unwrap_or(cap.as_secs_f64()), caught_up.is_none());
        let first_alone = solved.last().map_or(moves.len() + 1, |last| last.0);
        let counts =
            [moves.len(), first, blunders, confirmed, first_alone].map(|count| count.to_string());
        let times = [
            time(alone),
            time_or_more(seconds, was_behind),
            ratio_or_bound((alone, false), (seconds, was_behind)),
        ];
        table::row(&[&[name.clone()][..], &counts, &times].concat());
        totals.firsts.push(first as f64);
        totals.speedups.push(alone / seconds);
        totals.alone += alone;
        totals.review += seconds;
        totals.was_behind |= was_behind;
        totals.with_blunder += usize::from(blunders > 0);
        totals.blunders += blunders;
        totals.confirmed += confirmed;
    }
    println!(
        "\nWith {} for each of {count} games, the median is solved back to move {}. {} games have a blunder. \
         Benzene confirms {} of {} blunders.\nOne by one takes {} and the review {}: faster by {} in all, and by {:.2} in the median game.",
        time(cap.as_secs_f64()),
        percentile(&totals.firsts, 50),
        totals.with_blunder,
        totals.confirmed,
        totals.blunders,
        time(totals.alone),
        time_or_more(totals.review, totals.was_behind),
        ratio_or_bound((totals.alone, false), (totals.review, totals.was_behind)),
        percentile(&totals.speedups, 50),
    );
    Ok(())
}

/// The winner after each stone from the last backwards, with new tables for each, and the time up to the last answer.
fn one_by_one(game: &GameRecord, budget: &Budget) -> Result<(Vec<(usize, Answer)>, f64)> {
    let (mut solved, mut seconds) = (Vec::new(), 0.0);
    let stones = (1..)
        .zip(game.moves())
        .filter(|(_, (_, ply))| matches!(ply, Ply::Place(_)));
    for (number, (colour, _)) in Vec::from_iter(stones).into_iter().rev() {
        let board = game.after(number).ok_or("no such move")?.region();
        let start = Instant::now();
        match Question::Winner(!colour).answer(&board, budget) {
            Err(Error::Stopped(_)) => break,
            answer => solved.push((number, answer?)),
        }
        seconds += start.elapsed().as_secs_f64();
    }
    Ok((solved, seconds))
}

/// What a review knows at its end, and when it knew all that was `solved`.
fn review(
    game: &GameRecord,
    solved: &[(usize, Answer)],
    budget: &Budget,
) -> Result<(Vec<JudgedMove>, Option<f64>)> {
    let (start, mut caught_up) = (Instant::now(), None);
    let mut review = Review::new(game, budget)?;
    while review.step(budget) == Ok(true) {
        let moves = review.moves();
        if (solved.iter()).all(|(number, _)| moves[number - 1].winner_after.is_some()) {
            caught_up.get_or_insert(start.elapsed().as_secs_f64());
        }
    }
    Ok((review.moves(), caught_up))
}

/// Whether Benzene finds that the move loses and the better one wins. It gets ten times the cap for each.
fn is_confirmed(
    bench: &Bench,
    name: &str,
    game: &GameRecord,
    judged: &JudgedMove,
    cap: Duration,
) -> Result<bool> {
    let (Ply::Place(played), Some(better), player) = (judged.ply, judged.better(), judged.player)
    else {
        return Ok(false);
    };
    let board = game
        .after(judged.number - 1)
        .ok_or("no such move")?
        .region();
    for (cell, winner) in [(played, !player), (better, player)] {
        let name = format!("{name} with {cell} as move {}", judged.number);
        let mut claim = Claim::open(
            name,
            Question::Winner(!player),
            board.play(player, &[cell])?,
        );
        claim.expected = Some(Answer::Winner(winner));
        let answer = bench
            .ask_benzene(&claim, 10 * cap)?
            .filter(|answer| !answer.was_stopped());
        if answer.is_none() || !bench.agree(&claim, &[], answer.as_ref()) {
            return Ok(false);
        }
    }
    Ok(true)
}
