//! Each strategy is replayed against every opposing move, by the rules of its game alone.

mod comparisons;
mod contests;
mod wired;

use std::collections::BTreeMap;

use fastrand::Rng;
use hexcgt::{Case, Cell, Duel, Move, Plan, Reason, Role};

use crate::{BUDGET, Clue};

/// A game as the reference knows it. Each method takes the moves so far.
trait Rules {
    fn legal_moves(&self, played: &[Move], mover: Role) -> Vec<Move>;

    /// By brute force.
    fn winner(&self, played: &[Move], mover: Role) -> Role;

    /// Asserts that `reason` is true, and wins for `winner` with the loser to move.
    fn verify(&self, played: &[Move], winner: Role, reason: &Reason);

    /// The name of the move's cell on board 0.
    fn cell(&self, stone: Move) -> Cell {
        stone.cell
    }
}

/// How often each kind of plan and reason has come up, so that a test can tell that it met them.
#[derive(Default, Debug)]
struct Tally(BTreeMap<String, usize>);

impl Tally {
    fn count(&mut self, kind: &str) {
        let word = kind.split(|letter: char| !letter.is_alphabetic()).next();
        *self.0.entry(word.unwrap().into()).or_default() += 1;
    }

    #[track_caller]
    fn assert_met(&self, kinds: &[&str]) {
        for kind in kinds {
            assert!(self.0.contains_key(*kind), "no {kind} in {self:?}");
        }
    }
}

struct Replay<'a> {
    rules: &'a dyn Rules,
    duel: &'a Duel,
    size: usize,
    tally: &'a mut Tally,
}

/// Replays the whole strategy, opening every branch, and then plays one game out.
fn check(rng: &mut Rng, rules: &dyn Rules, duel: &Duel, tally: &mut Tally) {
    let size = rng.choice([0, 5, 1000]).unwrap();
    let mut replay = Replay {
        rules,
        duel,
        size,
        tally,
    };
    let winner = replay.strategy(&[], duel.first());
    assert_eq!(winner, rules.winner(&[], duel.first()));
    tally.count(&winner.to_string());
    play_out(rng, rules, duel);
}

impl Replay<'_> {
    fn strategy(&mut self, played: &[Move], mover: Role) -> Role {
        let found = self.duel.strategy(played, mover, self.size, &BUDGET);
        let found = found.unwrap();
        let _clue = Clue(format!("{found:?} after {played:?}, {mover} to move"));
        assert_ne!(found.plan, Plan::Unopened);
        assert!(found.opening.is_none() || found.winner == mover);
        if !found.copied.is_empty() {
            assert_eq!(found.winner, Role::Truthifier);
            self.tally.count("Copied");
        }
        let played = self.extended(played, found.winner, found.opening.as_slice());
        self.plan(&played, found.winner, &found.copied, &found.plan);
        found.winner
    }

    fn extended(&self, played: &[Move], mover: Role, moves: &[Move]) -> Vec<Move> {
        let mut played = played.to_vec();
        for stone in moves {
            let legal = self.rules.legal_moves(&played, mover);
            assert!(legal.contains(stone), "{stone:?} is not legal");
            played.push(*stone);
        }
        played
    }

    fn plan(&mut self, played: &[Move], winner: Role, copied: &[Cell], plan: &Plan) {
        self.tally.count(&format!("{plan:?}"));
        let cases = match plan {
            Plan::Unopened => return assert_eq!(self.strategy(played, !winner), winner),
            Plan::Plain(reason) => {
                let _clue = Clue(format!("{reason:?} after {played:?}"));
                self.tally.count(&format!("{reason:?}"));
                return self.rules.verify(played, winner, reason);
            }
            Plan::Cases(cases) => cases,
        };
        assert!(!cases.is_empty());
        let replies = self.rules.legal_moves(played, winner);
        for attack in self.rules.legal_moves(played, !winner) {
            let answers = cases.iter().filter(|case| case.attacks.contains(&attack));
            let cell = self.rules.cell(attack);
            let is_copy =
                |reply: &Move| reply.board != attack.board && self.rules.cell(*reply) == cell;
            let is_copied = copied.contains(&cell) && replies.iter().any(is_copy);
            assert_eq!(answers.count(), usize::from(!is_copied), "{attack:?}");
        }
        // The plan must stand all the attacks of its case at once, which is worse than any one.
        for Case {
            attacks,
            reply,
            plan,
        } in cases
        {
            let attacked = self.extended(played, !winner, attacks);
            let answered = self.extended(&attacked, winner, reply.as_slice());
            self.plan(&answered, winner, copied, plan);
        }
    }
}

/// Along a game of best and random moves, the best move always keeps a win.
fn play_out(rng: &mut Rng, rules: &dyn Rules, duel: &Duel) {
    let (mut played, mut mover) = (Vec::new(), duel.first());
    loop {
        let _clue = Clue(format!("{played:?}, {mover} to move"));
        let (legal, winner) = (
            rules.legal_moves(&played, mover),
            rules.winner(&played, mover),
        );
        assert_eq!(duel.legal_moves(&played, mover), legal);
        assert_eq!(duel.winner(&played, mover, &BUDGET), Ok(winner));
        let at_worst = [&played[..], &rules.legal_moves(&played, !winner)].concat();
        let result = (rules.winner(&at_worst, mover) == winner).then_some(winner);
        assert_eq!(duel.result(&played, &BUDGET), Ok(result));

        let Some(best) = duel.best_move(&played, mover, &BUDGET).unwrap() else {
            return assert_eq!(legal, []);
        };
        assert!(legal.contains(&best));
        let after_best = rules.winner(&[&played[..], &[best]].concat(), !mover);
        assert_eq!(after_best, winner, "{best:?}");
        played.extend(if rng.bool() {
            Some(best)
        } else {
            rng.choice(legal)
        });
        mover = !mover;
    }
}
