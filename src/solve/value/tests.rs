//! Each method of the value builder, at sizes where the tuned values would not choose it.

use fastrand::Rng;

use super::*;
use crate::Tuning;
use crate::game::Form;
use crate::samples::layouts::Layout;
use crate::samples::{BUDGET, Clue, for_each_layout, for_each_seed, literals};

/// Only the reductions.
fn all_moves() -> Tuning {
    let off = [
        Technique::GuessAndVerify,
        Technique::Oracle,
        Technique::Parts,
    ];
    off.into_iter().fold(Tuning::default(), Tuning::without)
}

fn guessing(mut tuning: Tuning) -> Tuning {
    (
        tuning.most_ports_to_guess,
        tuning.fewest_cells_to_guess,
        tuning.most_cells_to_evaluate,
    ) = (usize::MAX, 0, 0);
    tuning
}

fn splitting(mut tuning: Tuning) -> Tuning {
    (tuning.fewest_cells_to_split, tuning.most_ports_of_part) = (0, 6);
    tuning
}

fn guess() -> Tuning {
    guessing(
        Tuning::default()
            .without(Technique::Oracle)
            .without(Technique::Parts),
    )
}

fn oracle() -> Tuning {
    let mut tuning = guessing(Tuning::default().without(Technique::Parts));
    (
        tuning.fewest_cells_to_prove,
        tuning.most_cells_up_to_isomorphism,
    ) = (0, 0);
    tuning
}

fn split() -> Tuning {
    splitting(
        Tuning::default()
            .without(Technique::GuessAndVerify)
            .without(Technique::Oracle),
    )
}

fn wide() -> Tuning {
    let mut tuning = guess();
    tuning.most_small_vertices = 5;
    tuning
}

/// The methods together, so that what one leaves in the tables meets the others.
fn mixed(rng: &mut Rng) -> Tuning {
    let mut tuning = splitting(guessing(Tuning::default()));
    tuning.fewest_cells_to_guess = rng.usize(0..=8);
    tuning.most_cells_to_evaluate = rng.usize(0..=4);
    tuning.fewest_cells_to_prove = rng.usize(0..=10);
    tuning.most_cells_up_to_isomorphism = rng.usize(0..=12);
    for technique in [Technique::Lanes, Technique::WorsePositions] {
        if rng.u8(..4) == 0 {
            tuning = tuning.without(technique);
        }
    }
    if rng.u8(..4) == 0 {
        tuning.most_small_vertices = rng.usize(5..=14);
    }
    tuning
}

fn tuned(tuning: &Tuning) -> Budget {
    BUDGET.clone().with_tuning(tuning.clone())
}

fn value(position: &Position, budget: &Budget) -> Dag {
    position
        .built_value(budget)
        .unwrap()
        .sorted(|outcome| outcome)
}

fn plain_value(position: &Position) -> Dag {
    position
        .plain_value(&BUDGET)
        .unwrap()
        .sorted(|outcome| outcome)
}

/// Checks the search for claims on games near `value`, and counts the noes and the yeses.
fn check_claims(
    rng: &mut Rng,
    position: &Position,
    value: &Dag,
    tuning: &Tuning,
    verdicts: &mut [usize; 2],
) {
    let ends = [&position.least, &position.greatest]
        .map(|links| position.table.number(links, &mut BUDGET.meter()).unwrap());
    let atoms: Vec<Outcome> = value.outcomes().chain(ends).collect();
    let outcomes: Vec<Outcome> = (0..=*atoms.iter().max().unwrap()).collect();
    let games = [(); 3].map(|()| Dag(literals::near(rng, &value.0, &atoms)));
    // One builder answers them all, so that facts from one claim must settle the next rightly.
    let answers = position.build(&tuned(tuning), |builder, root| {
        let mut answers = Vec::new();
        let value = builder
            .games
            .import(value, &outcomes, Calculator::unsimplified)?
            .pop()
            .unwrap();
        for dag in &games {
            let written = builder
                .games
                .import(dag, &outcomes, Calculator::unsimplified)?
                .pop()
                .unwrap();
            let game = builder
                .games
                .import(dag, &outcomes, Calculator::simplified)?
                .pop()
                .unwrap();
            for ally in Colour::BOTH {
                for relation in [Relation::Leq, Relation::Tri] {
                    let expected =
                        builder
                            .games
                            .holds_for(ally.player(), written, relation, value)?;
                    let answer = builder.root_verdict(
                        root,
                        Claim {
                            game,
                            relation,
                            ally,
                        },
                    )?;
                    assert_eq!(answer, expected, "{dag:?} {relation:?} for {ally}");
                    answers.push(answer);
                }
            }
        }
        Ok(answers)
    });
    answers
        .unwrap()
        .into_iter()
        .for_each(|answer| verdicts[usize::from(answer)] += 1);
}

for_each_layout!(each_method_agrees_with_the_plain_value);
fn each_method_agrees_with_the_plain_value(layout: Layout) {
    let mut verdicts = [0; 2];
    for_each_seed(12, |rng| {
        let empty = layout.small() - rng.usize(0..=2);
        let sketch = layout.region(rng, empty);
        let position = Position::new(&sketch.region(), &BUDGET);
        let expected = plain_value(&position);
        let no_lanes = all_moves().without(Technique::Lanes);
        let unassuming = all_moves().without(Technique::HelpfulMoves);
        for tuning in [
            all_moves(),
            no_lanes,
            unassuming,
            guess(),
            oracle(),
            split(),
            wide(),
            mixed(rng),
        ] {
            let _clue = Clue(format!("{sketch} with {tuning:?}"));
            assert_eq!(value(&position, &tuned(&tuning)), expected);
            check_claims(rng, &position, &expected, &tuning, &mut verdicts);
        }
    });
    assert!(verdicts.iter().all(|&count| count >= 50), "{verdicts:?}");
}

for_each_layout!(larger_values_do_not_depend_on_the_method:
    whole Whole, two_terminals TwoTerminals, three_terminals ThreeTerminals, closed_chain ClosedChain);
fn larger_values_do_not_depend_on_the_method(layout: Layout) {
    let mut verdicts = [0; 2];
    for_each_seed(4, |rng| {
        let empty = rng.usize(11..=17);
        let sketch = layout.region(rng, empty);
        let position = Position::new(&sketch.region(), &BUDGET);
        let expected = value(&position, &tuned(&all_moves()));
        let mut oracle = Tuning::default();
        oracle.fewest_cells_to_prove = 9;
        for tuning in [Tuning::default(), guess(), oracle, mixed(rng)] {
            let budget = tuned(&tuning).with_forced_threads(1 << rng.u8(0..=2));
            let _clue = Clue(format!(
                "{sketch} with {tuning:?} on {} threads",
                budget.threads()
            ));
            assert_eq!(value(&position, &budget), expected);
            check_claims(rng, &position, &expected, &tuning, &mut verdicts);
        }
    });
    assert!(verdicts.iter().all(|&count| count >= 30), "{verdicts:?}");
}

for_each_layout!(a_chain_has_the_value_of_its_parts: closed ClosedChain, open OpenChain);
fn a_chain_has_the_value_of_its_parts(layout: Layout) {
    let mut splits = 0;
    for_each_seed(60, |rng| {
        let empty = layout.small() + rng.usize(0..=3);
        let sketch = layout.region(rng, empty);
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let expected = value(&position, &tuned(&all_moves()));
        assert_eq!(value(&position, &tuned(&split())), expected);
        let is_split = position.build(&tuned(&split()), |builder, root| {
            Ok(builder.split(&root.unwrap().graph)?.is_some())
        });
        splits += usize::from(is_split.unwrap() && !matches!(expected.0[..], [Form::Atom(_)]));
    });
    assert!(splits >= 6, "only {splits} chains were split");
}

#[test]
fn the_oracle_agrees_with_the_value_and_its_carriers_are_enough() {
    let mut verdicts = [0; 2];
    for_each_seed(60, |rng| {
        let layouts = [
            Layout::Whole,
            Layout::TwoTerminals,
            Layout::ThreeTerminals,
            Layout::FourTerminals,
        ];
        let sketch = layouts[rng.usize(..4)].region(rng, 9);
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let (mover, choice) = (Colour::BOTH[rng.usize(..2)], rng.usize(..64));
        let outcomes: Vec<Outcome> = value(&position, &tuned(&all_moves())).outcomes().collect();
        let answers = position.build(
            &tuned(&Tuning::default().without(Technique::GuessAndVerify)),
            |builder, root| {
                let (root, mut answers) = (root.unwrap(), Vec::new());
                let mut small = root.clone();
                if let Some(cell) = root.graph.cells.cycle().nth(choice) {
                    small.follow(root, mover, cell, &BUDGET);
                }
                for (&outcome, ally) in outcomes
                    .iter()
                    .flat_map(|outcome| Colour::BOTH.map(|ally| (outcome, ally)))
                {
                    for relation in [Relation::Leq, Relation::Tri] {
                        let game = builder.games.atom(outcome)?;
                        let Some(fact) = builder.ask_oracle(
                            Some(oracle::Stones {
                                empty: small.graph.cells,
                                red: small.red,
                            }),
                            Claim {
                                game,
                                relation,
                                ally,
                            },
                        )?
                        else {
                            continue;
                        };
                        let mut needed = small.graph.clone();
                        (small.graph.cells - fact.carrier)
                            .for_each(|cell| needed.play(!fact.winner(), cell));
                        needed.reduce();
                        for graph in [&small.graph, &needed] {
                            let value = builder.value_of_any(graph)?;
                            let expected =
                                builder
                                    .games
                                    .holds_for(ally.player(), game, relation, value)?;
                            assert_eq!(fact.holds, expected, "{outcome} {relation:?} for {ally}");
                        }
                        answers.push(fact.holds);
                    }
                }
                Ok(answers)
            },
        );
        answers
            .unwrap()
            .into_iter()
            .for_each(|answer| verdicts[usize::from(answer)] += 1);
    });
    assert!(verdicts.iter().all(|&count| count >= 50), "{verdicts:?}");
}

for_each_layout!(lanes_keep_the_value_of_a_position_that_fills_them);
fn lanes_keep_the_value_of_a_position_that_fills_them(layout: Layout) {
    for_each_seed(3, |rng| {
        let sketch = layout.region(rng, layout.small() + 2);
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let off = [Technique::Lanes, Technique::HelpfulMoves];
        let without = off.into_iter().fold(all_moves(), Tuning::without);
        assert_eq!(
            value(&position, &tuned(&all_moves())),
            value(&position, &tuned(&without))
        );
    });
}

#[test]
fn a_collection_keeps_the_value_and_lets_it_fit() {
    let mut rescued = [0; 2];
    for_each_seed(24, |rng| {
        let sketch = Layout::FourTerminals.region(rng, 12);
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let expected = plain_value(&position);
        for (threads, rescued) in [1, 3].into_iter().zip(&mut rescued) {
            let mut memory = 128 << 10;
            loop {
                let budget = BUDGET.clone().with_forced_threads(threads);
                let budget = budget.with_memory(memory).with_stats();
                // The value stays packed, so that only the store has to fit.
                let packed = position.build(&budget, |builder, root| {
                    let value = builder.root_value(root)?;
                    builder.games.pack(value)
                });
                match packed {
                    Ok(packed) => {
                        let value = packed.into_dag(&BUDGET).unwrap();
                        assert_eq!(value.sorted(|outcome| outcome), expected);
                        *rescued += budget.stats().unwrap().uses(Technique::Collection).min(1);
                        break;
                    }
                    Err(stopped) => assert_eq!(stopped, Stopped::Memory),
                }
                memory += memory / 12;
            }
        }
    });
    // What several threads need at once varies from run to run.
    assert!(rescued[0] >= 2 && rescued[1] >= 1, "{rescued:?}");
}

for_each_layout!(the_carriers_of_bounds_are_enough:
    whole Whole, three_terminals ThreeTerminals, four_terminals FourTerminals, open Open, corner Corner);
fn the_carriers_of_bounds_are_enough(layout: Layout) {
    let mut spared = 0;
    for_each_seed(10, |rng| {
        let sketch = layout.region(rng, layout.small());
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let value = plain_value(&position);
        let outcomes = Vec::from_iter(0..=value.outcomes().max().unwrap());
        let mut tuning = guess();
        tuning.most_cells_up_to_isomorphism = rng.usize(0..=4);
        let spared_here = position.build(&tuned(&tuning), |builder, root| {
            let (Some(root), mut spared) = (root, 0) else {
                return Ok(0);
            };
            let games = builder
                .games
                .import(&value, &outcomes, Calculator::simplified)?;
            for (&game, ally) in games
                .iter()
                .take(12)
                .flat_map(|game| Colour::BOTH.map(|ally| (game, ally)))
            {
                for relation in [Relation::Leq, Relation::Tri] {
                    let fact = builder
                        .decide(
                            root,
                            Claim {
                                game,
                                relation,
                                ally,
                            },
                            false,
                        )?
                        .unwrap();
                    let mut needed = root.graph.clone();
                    (root.graph.cells - fact.carrier)
                        .for_each(|cell| needed.play(!fact.winner(), cell));
                    spared += root.graph.cells.len() - needed.cells.len();
                    needed.reduce();
                    let left = builder.value_of_any(&needed)?;
                    let holds = builder
                        .games
                        .holds_for(ally.player(), game, relation, left)?;
                    assert_eq!(holds, fact.winner() == ally, "{relation:?} for {ally}");
                }
            }
            Ok(spared)
        });
        spared += spared_here.unwrap();
    });
    assert!(spared >= 20, "only {spared} cells were spared");
}

#[test]
fn a_search_goes_on_when_its_table_is_full() {
    let mut renewed = 0;
    for_each_seed(6, |rng| {
        let sketch = Layout::ThreeTerminals.region(rng, 17);
        let (position, _clue) = (Position::new(&sketch.region(), &BUDGET), Clue(&sketch));
        let expected = value(&position, &tuned(&all_moves()));
        for threads in [1, 3] {
            let budget = tuned(&guess())
                .with_forced_threads(threads)
                .with_memory(700 << 10);
            let found = position.build(&budget, |builder, root| {
                let value = builder.root_value(root)?;
                Ok((builder.games.pack(value)?, builder.shared.bounds.tables()))
            });
            let (packed, tables) = found.unwrap();
            assert_eq!(
                packed.into_dag(&BUDGET).unwrap().sorted(|outcome| outcome),
                expected
            );
            renewed += tables.saturating_sub(1);
        }
    });
    assert!(renewed >= 10, "only {renewed} tables were full");
}

/// Sets of more than 32 cells are stored apart.
#[test]
fn bounds_on_wide_positions_agree_with_the_prover() {
    let mut wins = [0; 2];
    for_each_seed(24, |rng| {
        let (rows, columns) = [(3, 15), (15, 3), (4, 11), (11, 4)][rng.usize(..4)];
        let mut board = crate::Region::whole(rows, columns).unwrap();
        for colour in Colour::BOTH {
            let cell = rng.choice(board.empty()).unwrap();
            board = board.play(colour, &[cell]).unwrap();
        }
        let (position, ally) = (Position::new(&board, &BUDGET), Colour::BOTH[rng.usize(..2)]);
        let budget = tuned(&Tuning::default().without(Technique::Oracle));
        let found = position.build(
            &budget.with_work(Budget::ONE_SECOND / 50),
            |builder, root| {
                let root = root.unwrap();
                let game = builder.outcome_if_all(&root.graph, ally)?;
                let fact = builder.decide(
                    root,
                    Claim {
                        game,
                        relation: Relation::Tri,
                        ally,
                    },
                    false,
                )?;
                Ok(fact
                    .filter(|_| root.graph.cells.len() > 32)
                    .map(|fact| fact.winner()))
            },
        );
        if let Ok(Some(winner)) = found {
            assert_eq!(winner, board.winner(ally, &BUDGET).unwrap(), "{board:?}");
            wins[winner as usize] += 1;
        }
    });
    assert!(wins.iter().all(|&count| count >= 2), "{wins:?}");
}
