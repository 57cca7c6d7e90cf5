//! Judges the moves of a game, from its end backwards, on one prover.
//!
//! The proof of a position holds most of the proof of the one before it. So the last position that is open gets most
//! of the work. Those before it get a falling share, because a player who missed a quick win leaves an easy position
//! behind a hard one.

mod line;
mod positions;

use std::fmt;
use std::ops::RangeInclusive;

use self::line::MainLine;
use self::positions::{Moment, Played};
use super::{Prover, WholeBoard};
use crate::budget::Stopped;
use crate::error::{Error, Result};
use crate::grid::{Cell, Colour};
use crate::region::{GameRecord, Ply};
use crate::tuning::{Budget, Threads};

/// Each move keeps a copy of the board.
const MOST_MOVES: usize = 5000;

/// What a move did to the outcome of its game, with perfect play from there on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// Its player wins after it.
    Winning,
    /// Its player could have won, and loses after it.
    Blunder,
    /// Its player had lost already.
    Lost,
    /// None of these is proved.
    Unknown,
}

impl fmt::Display for Judgement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["winning", "blunder", "lost", "unknown"][*self as usize])
    }
}

/// What is proved of one move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct JudgedMove {
    /// Its place in the game, from 1.
    pub number: usize,
    /// The colour that its player had before it.
    pub player: Colour,
    /// The move.
    pub ply: Ply,
    /// The verdict.
    pub verdict: Judgement,
    /// The colour that wins the position before it.
    pub winner_before: Option<Colour>,
    /// The colour that wins the position after it, which giving up does not change.
    pub winner_after: Option<Colour>,
    /// For a blunder, a move that wins, and how the game might go on. Each move of the winner is proved.
    pub line: Vec<Cell>,
}

impl JudgedMove {
    /// For a blunder, a move that wins. Only the winner of a full board, who gives up, has none.
    pub fn better(&self) -> Option<Cell> {
        self.line.first().copied()
    }

    /// The number of the first of `moves` from which all are judged, if the last one is.
    pub fn judged_from(moves: &[JudgedMove]) -> Option<usize> {
        let is_judged = |judged: &&JudgedMove| judged.verdict != Judgement::Unknown;
        Some(moves.iter().rev().take_while(is_judged).last()?.number)
    }
}

#[derive(Clone, Copy)]
enum Work {
    /// Who wins the moment at this place.
    Winner(usize),
    /// The main line in place of the move at this place.
    Line(usize),
}

/// The review of one game. It can be stopped at any time, be read, and go on.
///
/// It has no clock, threads or files of its own: each call spends the budget that it is given.
///
/// ```
/// use hexcgt::{Budget, GameRecord, Judgement, Ply, Review};
///
/// let mut game = GameRecord::new(4, 4)?;
/// for cell in ["a1", "c2"] {
///     game.play(game.mover(), Ply::Place(cell.parse()?))?;
/// }
/// let budget = Budget::default();
/// let mut review = Review::new(&game, &budget)?;
/// while review.step(&budget)? {
///     // `review.moves()` has what is known so far.
/// }
/// let first = &review.moves()[0];
/// assert_eq!(first.verdict, Judgement::Blunder);
/// assert!(first.better().is_some());
/// # Ok::<(), hexcgt::Error>(())
/// ```
pub struct Review {
    moments: Vec<Moment>,
    moves: Vec<Played>,
    lines: Vec<MainLine>,
    focus: RangeInclusive<usize>,
    has_lines: bool,
    prover: Prover,
}

impl Review {
    /// A review in which nothing is known yet. Its tables count against the memory of `budget`.
    pub fn new(game: &GameRecord, budget: &Budget) -> Result<Self> {
        if game.count() > MOST_MOVES {
            let (what, most) = ("moves in a review", MOST_MOVES);
            return Err(Error::PastLimit { what, most });
        }
        let (moments, moves) = positions::of(game);
        Ok(Self {
            lines: moves.iter().map(|_| MainLine::default()).collect(),
            focus: 1..=moves.len(),
            has_lines: true,
            moments,
            moves,
            prover: Prover::new(budget),
        })
    }

    /// Looks only for the better move of each blunder, and not for the line after it.
    #[must_use]
    pub fn without_lines(mut self) -> Self {
        self.has_lines = false;
        self
    }

    /// From now on, works only on the moves with these numbers. What is known of the others stays.
    pub fn focus(&mut self, numbers: RangeInclusive<usize>) {
        self.focus = numbers;
    }

    /// Works until each move in focus is judged. After [`Error::Stopped`], what was found stays, and a new call goes on.
    pub fn run(&mut self, budget: &Budget) -> Result<()> {
        while self.step(budget)? {}
        Ok(())
    }

    /// Gives one question one turn, or gives `false` if none is left.
    ///
    /// A turn is a few milliseconds, or a quarter of what that question has had. A budget with less cuts it short, as
    /// in [`Review::run`].
    pub fn step(&mut self, budget: &Budget) -> Result<bool> {
        let Some(work) = self.most_urgent(budget) else {
            return Ok(false);
        };
        budget.check()?;
        let turn = (*self.spent(work) / 4).max(budget.tuning().first_turn_of_review);
        let before = budget.work_done();
        let done = budget.attempt_on(Threads::All, turn, |budget| self.take_on(work, budget));
        let used = match done {
            Ok(Some(())) => 0,
            Ok(None) => turn,
            Err(_) => turn.min(budget.work_done() - before),
        };
        *self.spent(work) = self.spent(work).saturating_add(used);
        done?;
        Ok(true)
    }

    /// Each move of the game, with what is proved of it so far.
    pub fn moves(&self) -> Vec<JudgedMove> {
        let judged = |(place, (played, line)): (usize, (&Played, &MainLine))| JudgedMove {
            number: place + 1,
            player: played.player,
            ply: played.ply,
            verdict: match self.verdict(played) {
                // A blunder is told only with its better move.
                Judgement::Blunder if line.cells.is_empty() && !line.is_finished => {
                    Judgement::Unknown
                }
                verdict => verdict,
            },
            winner_before: self.moments[played.before].winner,
            winner_after: self.moments[played.after].winner,
            line: line.cells.clone(),
        };
        let moves = self.moves.iter().zip(&self.lines);
        moves.enumerate().map(judged).collect()
    }

    fn verdict(&self, played: &Played) -> Judgement {
        let wins = |place: usize| Some(self.moments[place].winner? == played.player);
        let before = wins(played.before);
        let after = match played.ply {
            // Either swap hands the player the opponent's position.
            ply if ply.is_swap() => before.map(|wins| !wins),
            ply if ply.gives_up() => Some(false),
            _ => wins(played.after),
        };
        match (before, after) {
            (_, Some(true)) => Judgement::Winning,
            (Some(false), _) => Judgement::Lost,
            (Some(true), Some(false)) => Judgement::Blunder,
            _ => Judgement::Unknown,
        }
    }

    /// The question that has had the least of its share.
    fn most_urgent(&self, budget: &Budget) -> Option<Work> {
        let tuning = budget.tuning();
        let falloff = f64::from(tuning.review_falloff);
        let cost = |spent: u64| spent as f64 + tuning.first_turn_of_review as f64;
        let mut is_wanted = vec![false; self.moments.len()];
        let mut open = Vec::new();
        for (place, (played, line)) in self.moves.iter().zip(&self.lines).enumerate().rev() {
            if self.focus.contains(&(place + 1)) {
                (is_wanted[played.before], is_wanted[played.after]) = (true, true);
                let is_short = !line.is_finished && (self.has_lines || line.cells.is_empty());
                if is_short && self.verdict(played) == Judgement::Blunder {
                    // The verdict waits for the first move of the line, and nothing waits for the rest.
                    let weight = if line.cells.is_empty() { 0.0 } else { falloff };
                    open.push((weight * cost(line.spent), Work::Line(place)));
                }
            }
        }
        // Each run of open moments is weighed from its end. One that lies between two winners holds a blunder.
        let (mut weight, mut end) = (1.0, self.moments.len());
        for run in (self.moments)
            .chunk_by(|one, next| one.winner.is_some() == next.winner.is_some())
            .rev()
        {
            let places = end - run.len()..end;
            end = places.start;
            let winner = |place: usize| self.moments.get(place)?.winner;
            let ends = (places.start.checked_sub(1).and_then(winner)).zip(winner(places.end));
            let holds_blunder = ends.is_some_and(|(first, last)| first != last);
            for place in places
                .rev()
                .filter(|&place| is_wanted[place] && winner(place).is_none())
            {
                let own = if holds_blunder { 1.0 } else { weight };
                open.push((own * cost(self.moments[place].spent), Work::Winner(place)));
                weight *= falloff;
            }
        }
        let least = open
            .into_iter()
            .min_by(|one, other| one.0.total_cmp(&other.0));
        Some(least?.1)
    }

    fn spent(&mut self, work: Work) -> &mut u64 {
        match work {
            Work::Winner(place) => &mut self.moments[place].spent,
            Work::Line(place) => &mut self.lines[place].spent,
        }
    }

    fn take_on(&mut self, work: Work, budget: &Budget) -> Result<(), Stopped> {
        match work {
            Work::Winner(place) => {
                let (moment, prover) = (&self.moments[place], &self.prover);
                let board = WholeBoard::new(moment.region(), moment.mover, prover);
                let proof = prover.solve(&board.task, &board.stones, moment.mover, budget)?;
                positions::settle(&mut self.moments, place, proof.winner, budget);
                Ok(())
            }
            Work::Line(place) => {
                // One who gives up out of turn would win moving second, and so also moving first.
                let Played { player, before, .. } = self.moves[place];
                let board = self.moments[before].region();
                self.lines[place].extend(board, player, &self.prover, budget)
            }
        }
    }
}
