//! Strategies in regions with a wire that the goal may not name.

use hexcgt::{Cell, Colour, Duel, Goal, Move, Reason, Role};

use super::contests::{stone, verify_pairs};
use super::{Rules, Tally, check};
use crate::{BUDGET, Clue, for_each_seed, wires};

struct Wired {
    start: wires::Rules,
    goal: Goal,
}

impl Wired {
    fn after(&self, played: &[Move]) -> wires::Rules {
        let mut rules = self.start.clone();
        for stone in played {
            rules.empty.retain(|&cell| cell != stone.cell);
            (rules.stones).extend((stone.colour == Colour::Red).then_some(stone.cell));
        }
        rules
    }
}

impl Rules for Wired {
    fn legal_moves(&self, played: &[Move], mover: Role) -> Vec<Move> {
        let empty = self.after(played).empty.into_iter();
        empty.map(|cell| stone(mover, cell)).collect()
    }

    fn winner(&self, played: &[Move], mover: Role) -> Role {
        let (red, rules) = (Role::Player(Colour::Red), self.after(played));
        let wins_with = |&cell: &Cell| {
            let line = [played, &[stone(red, cell)]].concat();
            self.after(&line).forces(&self.goal)
        };
        match rules.forces(&self.goal) || mover == red && rules.empty.iter().any(wins_with) {
            true => red,
            false => !red,
        }
    }

    fn verify(&self, played: &[Move], winner: Role, reason: &Reason) {
        match reason {
            Reason::Finished => verify_pairs(self, played, winner, &[]),
            Reason::Pairs(pairs) => verify_pairs(self, played, winner, pairs),
            _ => assert_eq!(self.winner(played, !winner), winner),
        }
    }
}

#[test]
fn strategies_allow_for_wires() {
    let mut tally = Tally::default();
    for_each_seed(100, |rng| {
        let region = wires::wired(rng, 7, 3);
        let _clue = Clue(&region);
        let start = wires::Rules::of(&region);
        let goal = Goal::Joined(start.terminals[..2].to_vec());
        let duel = Duel::template(&region, Colour::Red, &goal, &BUDGET).unwrap();
        check(rng, &Wired { start, goal }, &duel, &mut tally);
    });
    tally.assert_met(&["Red", "Blue", "Pairs"]);
}
