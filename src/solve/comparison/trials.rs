//! The yes-or-no games in which the prover may tell two positions apart: goals, and contexts that wire two arcs.

use hashbrown::HashSet;
use xxhash_rust::xxh3::xxh3_64;

use crate::budget::{Meter, Stopped};
use crate::grid::Colour;
use crate::region::{Frame, Goal, Links};
use crate::tuning::Budget;

type Pair = [usize; 2];

/// A goal that is made by "and" and "or" from the joining of `pairs` of terminals.
pub(super) struct GoalTrial {
    pub goal: Goal,
    pub pairs: Vec<Pair>,
}

impl GoalTrial {
    /// Whether a better outcome never loses the goal, without which it tells nothing about the order.
    ///
    /// "And" and "or" keep that. It can fail beside edges, where some joins are worthless.
    pub fn is_monotone(&self, frame: &Frame, meter: &mut Meter) -> Result<bool, Stopped> {
        for &pair in &self.pairs {
            if !frame.keeps_joined(pair, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

pub(super) type GoalTrials<'a> = Box<dyn Iterator<Item = GoalTrial> + 'a>;

/// The goals that join two terminals, and then larger ones. Most comparisons end at the first few, so all is lazy.
pub(super) fn goals<'a>(
    frame: &'a Frame,
    seed: usize,
    budget: &Budget,
) -> Result<GoalTrials<'a>, Stopped> {
    const MOST_PAIRS: usize = 28;
    /// With more, it takes too long to see that a goal is monotone.
    const MOST_TERMINALS: usize = 10;
    const MOST_FOR_FORMULAS: usize = 5;
    let has_goals = match frame.doubt() {
        // A no would be undecided, and might come before the yes of a patch.
        Some(_) => frame.is_by_partitions(&mut budget.meter())?,
        None => {
            frame.sole_terminals().is_some()
                && (frame.is_walled() || frame.ports() <= MOST_TERMINALS)
        }
    };
    if !has_goals {
        return Ok(Box::new(std::iter::empty()));
    }
    let pairs = Vec::from_iter(frame.pairs().take(MOST_PAIRS));
    let pairs = pairs.into_iter().rev().map(|pair| GoalTrial {
        goal: joining(frame, pair),
        pairs: vec![pair],
    });
    let allies = [Colour::Blue, Colour::Red].into_iter();
    let ends = allies.filter(|_| frame.ports() > 2).map(|ally| GoalTrial {
        goal: frame.goal(ally, &frame.best_for(ally)),
        pairs: frame.pairs().collect(),
    });
    let has_formulas = (3..=MOST_FOR_FORMULAS).contains(&frame.ports());
    let formulas =
        (has_formulas.then_some(seed).into_iter()).flat_map(|seed| formulas(frame, seed));
    Ok(Box::new(pairs.chain(ends).chain(formulas)))
}

fn joining(frame: &Frame, pair: Pair) -> Goal {
    frame.goal(Colour::Red, &frame.joining(&pair))
}

/// That all pairs of some clause are joined if `is_any`, and else some pair of each clause.
struct Formula {
    is_any: bool,
    clauses: Vec<Vec<Pair>>,
}

impl Formula {
    fn of_pairs(is_any: bool, pairs: &[Pair]) -> Self {
        let clauses = pairs.iter().map(|&pair| vec![pair]).collect();
        Self { is_any, clauses }
    }

    fn holds(&self, links: &Links) -> bool {
        let agrees = |&[one, other]: &Pair| links.has(one, other) == self.is_any;
        self.clauses.iter().any(|clause| clause.iter().all(agrees)) == self.is_any
    }

    fn trial(self, frame: &Frame) -> GoalTrial {
        let [outer, inner] = match self.is_any {
            true => [Goal::Any, Goal::All],
            false => [Goal::All, Goal::Any],
        };
        let clause = |pairs: &Vec<Pair>| match pairs[..] {
            [pair] => joining(frame, pair),
            _ => inner(pairs.iter().map(|&pair| joining(frame, pair)).collect()),
        };
        GoalTrial {
            goal: outer(self.clauses.iter().map(clause).collect()),
            pairs: self.clauses.concat(),
        }
    }
}

/// The formulas of two pairs and then seeded larger ones, but for those that say the same as an earlier goal.
fn formulas(frame: &Frame, seed: usize) -> impl Iterator<Item = GoalTrial> {
    const SEEDED: usize = 200;
    let (pairs, partitions) = (Vec::from_iter(frame.pairs()), frame.partitions());
    let meaning = move |formula: &Formula| {
        Vec::from_iter(partitions.iter().map(|links| formula.holds(links)))
    };
    let singles = pairs.iter().map(|&pair| Formula::of_pairs(true, &[pair]));
    let ends = [true, false].map(|is_any| Formula::of_pairs(is_any, &pairs));
    let mut seen: HashSet<_> = singles
        .chain(ends)
        .map(|formula| meaning(&formula))
        .collect();

    let mut twos = Vec::new();
    for (index, &one) in pairs.iter().enumerate() {
        for &other in &pairs[..index] {
            twos.extend([true, false].map(|is_any| Formula::of_pairs(is_any, &[one, other])));
        }
    }
    if seed.is_multiple_of(2) {
        twos.reverse();
    }
    let mut dice = seed as u64;
    let mut roll = move |sides| roll(&mut dice, sides);
    let seeded = (0..SEEDED).map(move |_| Formula {
        is_any: roll(2) == 0,
        clauses: (0..2 + roll(2))
            .map(|_| (0..1 + roll(2)).map(|_| pairs[roll(pairs.len())]).collect())
            .collect(),
    });
    (twos.into_iter().chain(seeded))
        .filter(move |formula| seen.insert(meaning(formula)))
        .map(|formula| formula.trial(frame))
}

fn roll(dice: &mut u64, sides: usize) -> usize {
    *dice = xxh3_64(&dice.to_le_bytes());
    *dice as usize % sides
}

/// A seeded walk through the contexts that wire one arc of the rim to the top and one to the bottom.
pub(super) struct ArcWalk {
    /// The ports along the rim, and where the two arcs start and end.
    pub rim: Vec<usize>,
    cuts: [usize; 4],
    last: [usize; 4],
    dice: u64,
}

impl ArcWalk {
    pub fn new(frame: &Frame, seed: usize) -> Self {
        let rim = frame.rim();
        let cuts = [0, 1, 2, 3].map(|quarter| quarter * rim.len() / 4);
        Self {
            rim,
            cuts,
            last: cuts,
            dice: seed as u64,
        }
    }

    /// The arcs, and whether the sheltered ports are red. If this test is too hard for now, the next is elsewhere.
    pub fn next_context(&mut self) -> ([Vec<usize>; 2], bool) {
        let size = self.rim.len();
        let arc =
            |from: usize, to: usize| Vec::from_iter((from..to).map(|step| self.rim[step % size]));
        let arcs = [
            arc(self.cuts[0], self.cuts[1]),
            arc(self.cuts[2], self.cuts[3]),
        ];
        let sheltered_are_red = self.roll(2) == 0;
        self.last = self.cuts;
        let start = self.roll(size);
        self.cuts = [0; 4].map(|_| start + self.roll(size + 1));
        self.cuts.sort_unstable();
        (arcs, sheltered_are_red)
    }

    /// The ports that stay empty, up to three quarters of them. Many moves differ only if the outside has moves too.
    pub fn live_ports(&mut self) -> Vec<usize> {
        let (mut live, share) = (self.rim.clone(), self.roll(4));
        live.retain(|_| self.roll(4) < share);
        live
    }

    /// A difference shows only where the game is close, so the last arcs grow if Red lost, and shrink if Red won.
    pub fn follow(&mut self, red_lost: Option<bool>) {
        let should_grow = red_lost.unwrap_or_else(|| self.roll(2) == 0);
        let (cut, size) = (self.roll(4), self.rim.len());
        let mut moved = self.last.map(|cut| cut + size);
        moved[cut] = if should_grow == (cut % 2 == 1) {
            moved[cut] + 1
        } else {
            moved[cut] - 1
        };
        if moved.is_sorted() && moved[3] <= moved[0] + size && self.roll(16) > 0 {
            self.cuts = moved;
        }
    }

    fn roll(&mut self, sides: usize) -> usize {
        roll(&mut self.dice, sides)
    }
}
