//! The steps of a finite order, found without looking at every pair.
//!
//! Each element comes with the monotone tests that it passes, so only those that pass the same and more can be above it.
//! A trie finds these. Most of them are then known to be above by transitivity, and only the rest are compared. Where the
//! tests are the whole order, each step that is found also cuts off the branches above it, so that few pairs are met at all.

use std::cmp::Reverse;
use std::ops::Range;

use crate::budget::Meter;
use crate::error::Result;
use crate::grid::ColdSort;
use crate::tuning::Budget;

/// For each element a bit for each test, in as many words. An element passes all that one below it does.
pub(super) struct Passed {
    pub tests: Vec<Vec<u64>>,
    /// Whether no two elements pass the same, and each is below all that pass its tests and more.
    pub is_exact: bool,
}

type IsBelow<'a> = dyn FnMut(usize, usize, &mut Meter) -> Result<bool> + 'a;

/// The sorted steps of the strict order `is_below`.
pub(super) fn covers(
    Passed { tests, is_exact }: &Passed,
    budget: &Budget,
    is_below: &mut IsBelow,
) -> Result<Vec<(usize, usize)>> {
    let (mut meter, mut lease) = (budget.meter(), budget.lease());
    let words = tests.first().map_or(1, Vec::len);
    lease.take((160 + 40 * words) * tests.len())?;
    let elements = lowest_first(tests, is_below, &mut meter)?;
    let trie = Trie::new(
        &Vec::from_iter(elements.iter().map(|&element| &tests[element][..])),
        words,
    );

    // These go by places in `elements`: the steps up from each, and the last place that it was found to be above.
    let mut steps = vec![Vec::new(); elements.len()];
    let mut is_above = vec![usize::MAX; elements.len()];
    // With exact tests: those that each step up from the element in hand adds.
    let mut gains = Vec::new();
    for lower in (0..elements.len()).rev() {
        let (own, mut next) = (&tests[elements[lower]], Vec::new());
        gains.clear();
        let mut node = 0;
        while let Some(places) = trie.places.get(node) {
            meter.spend(1)?;
            let passed = &trie.passed[node * words..][..words];
            if places.end <= lower + 1
                || lacks(own, passed, ANY)
                || gains.chunks(words).any(|gain| !lacks(gain, passed, ALL))
            {
                node += nodes_over(places);
                continue;
            }
            node += 1;
            if places.len() > 1 {
                continue;
            }
            let upper = places.start;
            // Whatever lies between the two has come earlier, and the last of it has marked this one.
            if is_above[upper] != lower {
                if !is_below(elements[lower], elements[upper], &mut meter)? {
                    continue;
                }
                next.push(upper);
                if *is_exact {
                    let theirs = tests[elements[upper]].iter().zip(own);
                    gains.extend(theirs.map(|(theirs, own)| theirs & !own));
                }
            }
            for &higher in &steps[upper] {
                is_above[higher] = lower;
            }
        }
        lease.take(32 * next.len())?;
        steps[lower] = next;
    }
    let elements = &elements;
    let mut covers = Vec::from_iter(elements.iter().zip(steps).flat_map(|(&lower, uppers)| {
        (uppers.into_iter()).map(move |upper| (lower, elements[upper]))
    }));
    covers.sort_unstable();
    Ok(covers)
}

/// The elements, each before all that are above it.
///
/// More tests sort later. Among those that pass the same, a lower one has more of them above it.
fn lowest_first(
    tests: &[Vec<u64>],
    is_below: &mut IsBelow,
    meter: &mut Meter,
) -> Result<Vec<usize>> {
    let mut elements = Vec::from_iter(0..tests.len());
    elements.cold_sort_by_key(|&element| &tests[element]);
    let mut above = vec![0_usize; tests.len()];
    for alike in elements.chunk_by_mut(|&one, &other| tests[one] == tests[other]) {
        for &lower in &*alike {
            meter.spend(1 + alike.len() / 16)?;
            for &upper in alike.iter().filter(|&&upper| upper != lower) {
                above[lower] += usize::from(is_below(lower, upper, meter)?);
            }
        }
        alike.cold_sort_by_key(|&element| Reverse(above[element]));
    }
    Ok(elements)
}

/// A word of the tests that any element under a node passes, and of those that all do.
type Word = [u64; 2];
const ANY: usize = 0;
const ALL: usize = 1;

/// A binary trie of a sorted list of tests. Each node is followed by the nodes of its first half, and then of its second.
struct Trie {
    /// The part of the list under each node.
    places: Vec<Range<usize>>,
    /// A run of words for each node.
    passed: Vec<Word>,
}

impl Trie {
    fn new(sorted: &[&[u64]], words: usize) -> Self {
        let (mut places, mut pending) = (Vec::new(), Vec::new());
        pending.extend((!sorted.is_empty()).then_some(0..sorted.len()));
        while let Some(part) = pending.pop() {
            if part.len() > 1 {
                let middle = part.start + first_half(&sorted[part.clone()]);
                pending.extend([middle..part.end, part.start..middle]);
            }
            places.push(part);
        }
        let mut passed = vec![[0; 2]; places.len() * words];
        for (node, part) in places.iter().enumerate().rev() {
            for word in 0..words {
                passed[node * words + word] = if part.len() == 1 {
                    [sorted[part.start][word]; 2]
                } else {
                    let halves = [node + 1, node + 1 + nodes_over(&places[node + 1])];
                    let [one, other] = halves.map(|half| passed[half * words + word]);
                    [one[ANY] | other[ANY], one[ALL] & other[ALL]]
                };
            }
        }
        Self { places, passed }
    }
}

fn nodes_over(places: &Range<usize>) -> usize {
    2 * places.len() - 1
}

/// How many fail the first test on which the list differs, or half of them if there is none.
fn first_half(sorted: &[&[u64]]) -> usize {
    let differences =
        (sorted[0].iter().zip(sorted[sorted.len() - 1])).map(|(low, high)| low ^ high);
    match differences.enumerate().find(|word| word.1 != 0) {
        Some((word, bits)) => sorted.partition_point(|tests| tests[word] >> bits.ilog2() & 1 == 0),
        None => sorted.len() / 2,
    }
}

/// Whether one of `tests` is not among those that `ANY` or `ALL` of a node's elements pass.
fn lacks(tests: &[u64], node: &[Word], whose: usize) -> bool {
    let words = tests.iter().zip(node);
    words.fold(0, |lacking, (tests, word)| lacking | tests & !word[whose]) != 0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::{BUDGET, for_each_seed};

    #[test]
    fn the_steps_are_the_pairs_with_nothing_between() {
        for_each_seed(60, |rng| {
            let mut sets = Vec::from_iter((0..rng.usize(..150)).map(|_| rng.u8(..)));
            let are_distinct = rng.bool();
            if are_distinct {
                sets = indexmap::IndexSet::<u8>::from_iter(sets)
                    .into_iter()
                    .collect();
            }
            let is_below = |lower: usize, upper: usize| {
                sets[lower] != sets[upper] && sets[lower] & !sets[upper] == 0
            };
            let all = || 0..sets.len();
            let pairs = all().flat_map(|lower| all().map(move |upper| (lower, upper)));
            let expected = Vec::from_iter(pairs.filter(|&(lower, upper)| {
                is_below(lower, upper)
                    && !all().any(|between| is_below(lower, between) && is_below(between, upper))
            }));
            for tested in [0, rng.u8(..), u8::MAX] {
                let words = |set: &u8| [set & tested & 15, (set & tested) >> 4].map(u64::from);
                let passed = Passed {
                    tests: sets.iter().map(|set| words(set).into()).collect(),
                    is_exact: tested == u8::MAX && are_distinct,
                };
                let found = covers(&passed, &BUDGET, &mut |lower, upper, _| {
                    Ok(is_below(lower, upper))
                });
                assert_eq!(found.unwrap(), expected);
            }
        });
    }

    #[test]
    fn with_exact_tests_the_work_goes_with_the_steps() {
        let work_for_a_step = |bits: usize| {
            let passed = Passed {
                tests: (0..1 << bits).map(|set| vec![set]).collect(),
                is_exact: true,
            };
            let budget = Budget::default();
            let steps = covers(&passed, &budget, &mut |lower, upper, _| {
                Ok(lower & !upper == 0)
            });
            assert_eq!(steps.unwrap().len(), bits << (bits - 1));
            budget.work_done() / (bits << (bits - 1)) as u64
        };
        assert!(work_for_a_step(14) <= 2 * work_for_a_step(10));
    }
}
