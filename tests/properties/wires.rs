//! Walled regions whose terminals are scattered stones, against the plain method and a bare minimax.

use std::collections::HashMap;

use fastrand::Rng;
use hexcgt::format::hexboard;
use hexcgt::{Board, Budget, Cell, Colour, Duel, Goal, Region, Role, Side, Spot, Terminal, leq};

use crate::samples::sketch::around;
use crate::{BUDGET, Clue, for_each_seed};

fn plain() -> Budget {
    BUDGET.clone().with_plain(true)
}

/// A region with at most `most_empty` empty cells and two to `most_terminals` terminals, some of them wires.
pub fn wired(rng: &mut Rng, most_empty: usize, most_terminals: usize) -> Region {
    loop {
        let edges = [Side::Top, Side::Bottom];
        let edges = edges.into_iter().filter(|_| rng.u8(..3) == 0);
        let edges: Vec<Side> = edges.collect();
        let board = Board::new(rng.usize(3..=5), rng.usize(4..=6), edges).unwrap();
        let mut cells: Vec<Cell> = board.cells().collect();
        rng.shuffle(&mut cells);
        let mut terminals: Vec<Terminal> = board.edges().map(Terminal::from).collect();
        terminals.resize(rng.usize(2..=most_terminals), Terminal::default());
        let mut spots = Vec::new();
        for terminal in &mut terminals {
            let stones = rng.usize(usize::from(terminal.edge.is_none())..=2);
            terminal.cells = cells.split_off(cells.len() - stones);
            spots.extend(terminal.cells.iter().map(|&cell| (cell, Some(Colour::Red))));
        }
        for (index, cell) in cells.into_iter().enumerate() {
            match rng.u8(..6) {
                _ if index < most_empty => spots.push((cell, None)),
                0 => spots.push((cell, Some(Colour::Red))),
                1..=3 => spots.push((cell, Some(Colour::Blue))),
                _ => {}
            }
        }
        let spots = spots.into_iter().map(|(at, stone)| (at, Spot::from(stone)));
        let region = Region::new(board, spots).unwrap().walled_with(&terminals);
        let is_open = |region: &Region| {
            let rules = Rules::of(region);
            let pairs = pairs(&rules.terminals);
            let links = |red: &[Cell]| pairs.iter().filter(|goal| rules.meets(goal, red)).count();
            links(&[]) < links(&rules.empty)
        };
        if let Some(region) = region.ok().filter(Region::has_wires).filter(is_open) {
            return region;
        }
    }
}

fn pairs(terminals: &[Terminal]) -> Vec<Goal> {
    let pairs = (0..terminals.len()).flat_map(|one| (0..one).map(move |other| [other, one]));
    let goal = |pair: [usize; 2]| Goal::Joined(pair.map(|at| terminals[at].clone()).to_vec());
    pairs.map(goal).collect()
}

/// The game with none of the library's graphs.
#[derive(Clone)]
pub struct Rules {
    board: Board,
    pub terminals: Vec<Terminal>,
    pub stones: Vec<Cell>,
    pub empty: Vec<Cell>,
}

impl Rules {
    pub fn of(region: &Region) -> Rules {
        Rules {
            board: region.board(),
            terminals: region.terminals().unwrap(),
            stones: region.stones(Colour::Red),
            empty: region.empty(),
        }
    }

    /// A terminal's stones, and the row of cells beyond its edge.
    fn cells_of(&self, terminal: &Terminal) -> Vec<Cell> {
        let y = (terminal.edge).map(|side| match side {
            Side::Top => -1,
            _ => self.board.rows() as i16,
        });
        let row = (-1..=self.board.columns() as i16).filter_map(|x| Some(Cell::new(x, y?)));
        terminal.cells.iter().copied().chain(row).collect()
    }

    fn meets(&self, goal: &Goal, played: &[Cell]) -> bool {
        let joined = match goal {
            Goal::All(goals) => return goals.iter().all(|goal| self.meets(goal, played)),
            Goal::Any(goals) => return goals.iter().any(|goal| self.meets(goal, played)),
            Goal::Joined(joined) => joined,
        };
        let wires: Vec<Vec<Cell>> = self.terminals.iter().map(|t| self.cells_of(t)).collect();
        let mut loose = [&self.stones, played, &wires.concat()].concat();
        let mut todo = vec![self.cells_of(&joined[0])[0]];
        while let Some(cell) = todo.pop() {
            if loose.extract_if(.., |stone| *stone == cell).count() > 0 {
                todo.extend(around(cell));
                todo.extend(wires.iter().filter(|wire| wire.contains(&cell)).flatten());
            }
        }
        (joined.iter()).all(|terminal| !loose.contains(&self.cells_of(terminal)[0]))
    }

    /// Whether Red reaches `goal` moving second.
    pub fn forces(&self, goal: &Goal) -> bool {
        let wins: Vec<bool> = (0..1_usize << self.empty.len())
            .map(|red| {
                let chosen = (0..self.empty.len()).filter(|bit| red >> bit & 1 == 1);
                self.meets(goal, &chosen.map(|bit| self.empty[bit]).collect::<Vec<_>>())
            })
            .collect();
        survives(&wins, 0, wins.len() - 1, &mut HashMap::new())
    }
}

/// Blue is to move on one of the bits of `empty`.
fn survives(wins: &[bool], red: usize, empty: usize, seen: &mut HashMap<[usize; 2], bool>) -> bool {
    if wins[red] == wins[red | empty] {
        return wins[red];
    }
    if let Some(&known) = seen.get(&[red, empty]) {
        return known;
    }
    let bits = |set: usize| {
        (0..16)
            .map(|bit| 1 << bit)
            .filter(move |bit| set & bit != 0)
    };
    let verdict = bits(empty).all(|blue| {
        bits(empty ^ blue).any(|reply| survives(wins, red | reply, empty ^ blue ^ reply, seen))
    });
    seen.insert([red, empty], verdict);
    verdict
}

#[test]
fn a_wire_conducts_whatever_the_goal_names() {
    let mut helped = 0;
    for_each_seed(150, |rng| {
        let region = wired(rng, 8, 4);
        let _clue = Clue(&region);
        let rules = Rules::of(&region);
        let bare = Region::new(
            region.board(),
            region.spots().map(|(at, spot)| (at, spot.clone())),
        );
        let (bare, mut goals) = (bare.unwrap(), pairs(&rules.terminals));
        goals.push(Goal::Any(goals.clone()));
        goals.push(Goal::Joined(rules.terminals.clone()));
        let mut stone = || Terminal::from(*rng.choice(&rules.stones).unwrap());
        goals.push(Goal::Joined(vec![stone(), stone()]));
        for goal in goals {
            let expected = rules.forces(&goal);
            for budget in [&BUDGET, &plain()] {
                let found = region.forces(Colour::Red, &goal, budget);
                assert_eq!(found, Ok(expected), "{goal:?}");
            }
            let duel = Duel::template(&region, Colour::Red, &goal, &BUDGET).unwrap();
            let winner = duel.winner(&[], duel.first(), &BUDGET).unwrap();
            assert_eq!(winner == Role::Player(Colour::Red), expected, "{goal:?}");
            helped += usize::from(bare.forces(Colour::Red, &goal, &BUDGET) != Ok(expected));
        }
    });
    assert!(helped > 10, "only {helped} goals needed a wire");
}

#[test]
fn spare_cells_are_those_of_the_definition() {
    for_each_seed(120, |rng| {
        let region = wired(rng, 7, 3);
        let _clue = Clue(&region);
        let rules = Rules::of(&region);
        let ends = &rules.terminals[..2];
        let goal = Goal::Joined(ends.to_vec());
        let connects = rules.forces(&goal);
        let mut expected = [rules.empty.clone(), rules.stones.clone()].concat();
        expected.retain(|cell| {
            let mut rest = rules.clone();
            if rest.stones.extract_if(.., |stone| stone == cell).count() > 0 {
                rest.empty.push(*cell);
                (rest.terminals.iter_mut()).for_each(|one| one.cells.retain(|stone| stone != cell));
            } else {
                rest.empty.retain(|empty| empty != cell);
            }
            connects && ends.iter().all(|end| !end.cells.contains(cell)) && rest.forces(&goal)
        });
        expected.sort_unstable();
        for budget in [&BUDGET, &plain()] {
            assert_eq!(region.connects(Colour::Red, ends, budget), Ok(connects));
            assert_eq!(
                region.spare(Colour::Red, ends, budget),
                Ok(expected.clone())
            );
            let minimal = region.minimal(Colour::Red, ends, budget);
            assert_eq!(minimal, Ok(connects && expected.is_empty()));
        }
    });
}

#[test]
fn values_and_splits_are_those_of_the_plain_method() {
    let mut wired_parts = 0;
    for_each_seed(150, |rng| {
        let region = wired(rng, 8, 4);
        let _clue = Clue(&region);
        let expected = region.value(&plain()).unwrap().to_string();
        assert_eq!(region.value(&BUDGET).unwrap().to_string(), expected);
        let split = region.split(&BUDGET).unwrap();
        assert_eq!(split.value.to_string(), expected);
        for part in split.parts.iter().filter(|part| part.region.has_wires()) {
            assert_eq!(part.region.to_string().parse(), Ok(part.region.clone()));
            wired_parts += 1;
        }
    });
    assert!(wired_parts > 10, "only {wired_parts} parts had a wire");
}

#[test]
fn comparisons_are_those_of_the_plain_method() {
    for_each_seed(120, |rng| {
        let region = wired(rng, 9, 4);
        let _clue = Clue(&region);
        let [one, other] = [(); 2].map(|()| {
            let colour = crate::generate::colour(rng);
            (region.play(colour, &[rng.choice(region.empty()).unwrap()])).unwrap()
        });
        let [lower, upper] = [&one, &other].map(|region| region.value(&plain()).unwrap());
        let expected = leq(&lower, &upper, &plain());
        assert_eq!(leq(&one, &other, &BUDGET), expected, "{one}\n{other}");
        assert_eq!(leq(&lower, &other, &BUDGET), expected, "{one}\n{other}");
    });
}

#[test]
fn dead_cells_are_those_of_the_definition() {
    for_each_seed(60, |rng| {
        let region = wired(rng, 6, 4);
        let _clue = Clue(&region);
        let (rules, mut expected) = (Rules::of(&region), region.cells());
        let goals = pairs(&rules.terminals);
        let is_free = |cell: &Cell| rules.terminals.iter().all(|one| !one.cells.contains(cell));
        expected.retain(|&cell| {
            let mut rest = rules.clone();
            rest.stones.retain(|&stone| stone != cell);
            rest.empty.retain(|&empty| empty != cell);
            is_free(&cell)
                && (0..1_usize << rest.empty.len()).all(|red| {
                    let chosen = (0..rest.empty.len()).filter(|bit| red >> bit & 1 == 1);
                    let played: Vec<Cell> = chosen.map(|bit| rest.empty[bit]).collect();
                    let more = [&played[..], &[cell]].concat();
                    (goals.iter()).all(|goal| rest.meets(goal, &played) == rest.meets(goal, &more))
                })
        });
        let mut dead = region.dead(&BUDGET).unwrap();
        assert_eq!(region.dead(&plain()), Ok(dead.clone()));
        dead.retain(is_free);
        assert_eq!(dead, expected);
    });
}

#[test]
fn wires_are_kept_by_text_and_by_symmetries() {
    for_each_seed(80, |rng| {
        let region = wired(rng, 7, 4);
        let _clue = Clue(&region);
        let smaller = region
            .without(&[rng.choice(region.cells()).unwrap()])
            .unwrap();
        let images = [region.turned(3), region.mirrored(), Ok(region.walled())].map(Result::unwrap);
        for region in images.iter().chain([&region, &smaller]) {
            assert_eq!(region.to_string().parse().as_ref(), Ok(region));
            assert_eq!(hexboard::write(region).parse().as_ref(), Ok(region));
        }
        for image in images {
            assert!(image.has_wires());
            assert_eq!(image.odds(&BUDGET), region.odds(&BUDGET));
        }
    });
}
