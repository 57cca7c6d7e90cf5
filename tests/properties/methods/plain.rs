//! Regions that the plain method reaches.

use hexcgt::{Colour, leq};

use super::{PLAIN, assert_value_prints_as, check_literals, in_every_way, relations};
use crate::samples::for_each_layout;
use crate::samples::layouts::Layout;
use crate::{BUDGET, Clue, decided, for_each_seed};

/// Returns how many of the literals were not passable.
fn check_values(layout: Layout, count: u64, sizes: std::ops::RangeInclusive<usize>) -> usize {
    let mut impassable = 0;
    for_each_seed(count, |rng| {
        let empty = rng.usize(sizes.clone());
        let sketch = layout.region(rng, empty);
        let (region, _clue) = (sketch.region(), Clue(&sketch));
        let value = region.value(&PLAIN).unwrap();
        assert_value_prints_as(&region, &value);
        impassable += check_literals(rng, &region, &value);
    });
    impassable
}

for_each_layout!(values_and_claims_on_literals_are_the_plain_ones);
fn values_and_claims_on_literals_are_the_plain_ones(layout: Layout) {
    let impassable = check_values(layout, 25, layout.small() - 2..=layout.small());
    assert!(impassable > 0);
}

for_each_layout!(so_are_those_that_are_guessed_or_split: three_terminals ThreeTerminals, closed_chain ClosedChain);
fn so_are_those_that_are_guessed_or_split(layout: Layout) {
    check_values(layout, 4, 11..=13);
}

#[test]
fn regions_with_five_terminals_compare_as_their_plain_values_do() {
    regions_compare_as_their_plain_values_do(Layout::FiveTerminals);
}

for_each_layout!(regions_compare_as_their_plain_values_do);
fn regions_compare_as_their_plain_values_do(layout: Layout) {
    let mut verdicts = [0; 2];
    for_each_seed(60, |rng| {
        let [first, second] = layout.pair(rng, layout.small() - 1);
        let _clue = Clue(format!("{first} against {second}"));
        let (p, q) = (first.region(), second.region());
        let [g, h] = [&p, &q].map(|region| region.value(&PLAIN).unwrap());
        let expected = relations(&g, &h, &PLAIN).map(decided);
        for (answer, expected) in relations(&p, &q, &BUDGET)
            .map(decided)
            .into_iter()
            .zip(expected)
        {
            if let Some(holds) = expected {
                assert_eq!(answer, expected);
                verdicts[usize::from(holds)] += 1;
            }
        }
        let answers = in_every_way(|budget| leq(&p, &q, budget)).map(decided);
        assert_eq!(answers, [answers[0]; 4]);
        let plain = decided(leq(&p, &q, &PLAIN));
        assert!(plain.is_none() || plain == answers[0]);
    });
    assert!(verdicts.iter().all(|&count| count >= 10), "{verdicts:?}");
}

#[test]
fn boards_have_their_plain_winners_and_winning_moves() {
    for_each_seed(60, |rng| {
        let empty = rng.usize(2..=9);
        let sketch = Layout::Whole.region(rng, empty);
        let (board, _clue) = (sketch.region(), Clue(&sketch));
        for mover in [Colour::Red, Colour::Blue] {
            let [answers, plain] = [&*BUDGET, &*PLAIN].map(|budget| {
                (
                    board.winner(mover, budget).unwrap(),
                    board.winning_moves(mover, budget).unwrap(),
                )
            });
            assert_eq!(answers, plain, "{mover} to move");
            assert_eq!(board.mustplay(mover, &[], &PLAIN).unwrap(), plain.1);
        }
    });
}

#[test]
fn patterns_connect_and_are_minimal_as_they_plainly_are() {
    let (mut connected, mut minimal) = (0, 0);
    for_each_seed(200, |rng| {
        let empty = rng.usize(2..=8);
        let mut sketch = crate::generate::Family::Walled.region(rng, empty);
        // Giving up spare cells ends in a minimal pattern.
        loop {
            let (region, clue) = (sketch.region(), Clue(&sketch));
            let [answers, plain] = [&*BUDGET, &*PLAIN].map(|budget| {
                (
                    region.connects(Colour::Red, &[], budget).unwrap(),
                    region.minimal(Colour::Red, &[], budget).unwrap(),
                    region.spare(Colour::Red, &[], budget).unwrap(),
                )
            });
            assert_eq!(answers, plain);
            drop(clue);
            let (connects, is_minimal, spare) = plain;
            connected += usize::from(connects);
            minimal += usize::from(is_minimal);
            let Some(cell) = rng.choice(spare) else { break };
            let stone = sketch.cells.get_mut(&cell).unwrap();
            *stone = stone.is_none().then_some(Colour::Blue);
        }
    });
    assert!(
        minimal >= 10 && connected >= minimal + 10,
        "{connected} connect, {minimal} are minimal"
    );
}
