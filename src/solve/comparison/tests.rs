//! Each of the three searches alone, since together the quickest hides the others.

use super::*;
use crate::region::Links;
use crate::samples::layouts::Layout;
use crate::samples::{BUDGET, Clue, decided, for_each_layout, for_each_seed};

#[derive(Debug, Default)]
struct Tally {
    /// The noes and the yeses of the whole game.
    verdicts: [usize; 2],
    patched: usize,
    refuted: usize,
}

/// Checks the searches on pairs with `empty` empty cells against the order of the values that `budget` finds.
fn check_searches(layout: Layout, count: u64, empty: usize, budget: &Budget) {
    let mut tally = Tally::default();
    for_each_seed(count, |rng| {
        let sketches = layout.pair(rng, empty);
        let regions = sketches.each_ref().map(|sketch| sketch.region());
        let values = regions
            .each_ref()
            .map(|region| region.value(budget).unwrap());
        let frame = if regions[0].terminals() == regions[1].terminals() {
            Frame::of(&regions[0])
        } else {
            Frame::open(regions[0].shape())
        };
        for ([x, y], relation) in [[0, 1], [1, 0]]
            .into_iter()
            .flat_map(|order| [(order, Relation::Leq), (order, Relation::Tri)])
        {
            let _clue = Clue(format!("{} {relation:?} {}", sketches[x], sketches[y]));
            let expected = decided(match relation {
                Relation::Leq => crate::leq(&values[x], &values[y], &BUDGET),
                Relation::Tri => crate::tri(&values[x], &values[y], &BUDGET),
            });
            let pair = [&regions[x], &regions[y]];

            let whole = ComparisonGame::new(frame.clone(), pair, &BUDGET);
            let holds = whole.play(relation, &BUDGET).unwrap().is_none();
            assert_eq!(holds, expected == Some(true), "the whole game");
            tally.verdicts[usize::from(holds)] += 1;

            // A patch may know more than the links of a shape that is in doubt.
            let is_patched = Patches::new(pair, relation).prove(&BUDGET).unwrap();
            assert!(!is_patched || expected != Some(false), "a patch");
            tally.patched += usize::from(is_patched);

            let mut refutations = Refutations::new(&frame, pair, relation, &BUDGET);
            if rng.bool() {
                refutations.allow_live_contexts();
            }
            let mut tests = refutations.tests(rng.usize(..4), &BUDGET).unwrap();
            let tried = BUDGET.attempt(Budget::ONE_SECOND / 2000, |budget| tests.decide(budget));
            let tried = tried.unwrap().flatten();
            assert!(tried != Some(!holds), "the prover");
            assert!(!is_patched || tried != Some(false), "a patch or the prover");
            tally.refuted += usize::from(tried == Some(false));
        }
    });
    let [noes, yeses] = tally.verdicts;
    assert!(20 * noes.min(yeses) >= noes + yeses, "{tally:?}");
    assert!(4 * tally.patched >= yeses, "{tally:?}");
    // Round a strip there are too many arcs to meet the right pair so soon.
    assert!(
        4 * tally.refuted >= noes || layout == Layout::Strip,
        "{tally:?}"
    );
}

for_each_layout!(each_search_agrees_with_the_plain_values);
fn each_search_agrees_with_the_plain_values(layout: Layout) {
    check_searches(
        layout,
        25,
        layout.small() - 1,
        &BUDGET.clone().with_plain(true),
    );
}

for_each_layout!(each_search_agrees_with_larger_values:
    whole Whole, two_terminals TwoTerminals, three_terminals ThreeTerminals, closed_chain ClosedChain);
fn each_search_agrees_with_larger_values(layout: Layout) {
    check_searches(layout, 25, 10, &BUDGET);
}

/// Many terminals have too many goals for the plain test above to reach them all.
fn each_goal_is_sound(layout: Layout, terminals: usize) {
    let (mut monotone, mut refuted) = (0, 0);
    for_each_seed(25, |rng| {
        let sketches = layout.pair(rng, 7);
        let _clue = Clue(format!("{} {}", sketches[0], sketches[1]));
        let [lower, upper] = sketches.each_ref().map(|sketch| sketch.region());
        let (frame, [lower, upper]) = in_one_frame(&lower, &upper, &BUDGET).unwrap();
        if frame
            .sole_terminals()
            .is_none_or(|all| all.len() > terminals)
        {
            return;
        }
        let meter = &mut BUDGET.meter();
        let assumed = frame.assumed_order(meter).unwrap().unwrap();
        for [one, other] in frame.pairs() {
            let is_lost =
                |[lower, upper]: &[Links; 2]| lower.has(one, other) && !upper.has(one, other);
            let is_kept = frame.keeps_joined([one, other], meter).unwrap();
            assert_eq!(is_kept, !assumed.iter().any(is_lost));
            monotone += usize::from(is_kept);
        }
        let plain = BUDGET.clone().with_plain(true);
        for pair in [[&lower, &upper], [&upper, &lower]] {
            let refutations = Refutations::new(&frame, pair, Relation::Leq, &BUDGET);
            let mut tests = refutations.tests(rng.usize(..2), &BUDGET).unwrap();
            if let Some(holds) = tests.decide(&BUDGET).unwrap() {
                assert_eq!(holds, crate::leq(pair[0], pair[1], &plain) == Ok(true));
                refuted += usize::from(!holds);
            }
        }
    });
    assert!(monotone >= 25 && refuted >= 5, "{monotone} {refuted}");
}

#[test]
fn goals_refute_only_what_the_plain_values_do() {
    each_goal_is_sound(Layout::ThreeTerminals, 3);
    each_goal_is_sound(Layout::FourTerminals, 4);
    each_goal_is_sound(Layout::FiveTerminals, 5);
}

#[test]
fn many_short_steps_still_stop_at_the_work_limit() {
    let regions = ["R a1", "B a1"].map(|stone| {
        let tag = format!(r#"<hexboard size="2x3" edges="none" contents="{stone}"/>"#);
        tag.parse::<Region>().unwrap()
    });
    let ([red, blue], frame) = (regions.each_ref(), Frame::of(&regions[0]));
    let little = || Budget::default().with_work(100);

    let patches = Patches::new([red, blue], Relation::Leq);
    assert_eq!(patches.prove(&little()), Err(Stopped::Work));
    let refutations = Refutations::new(&frame, [blue, red], Relation::Leq, &BUDGET);
    let mut tests = refutations.tests(0, &BUDGET).unwrap();
    let budget = little();
    assert_eq!(tests.decide(&budget), Err(Stopped::Work));
    assert!(budget.work_done() < 1000);
}
