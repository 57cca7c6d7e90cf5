//! The library's turns, mirrors, duals and renumberings.

use fastrand::Rng;
use hexcgt::format::hexboard;
use hexcgt::{Colour, Error, Game, Region, Shade, Spot, leq};

use crate::generate::Family;
use crate::{BUDGET, decided, for_each_family, for_each_seed, symmetry};

/// Each image that the region's edges allow.
fn images(region: &Region) -> Vec<Region> {
    let hands = [Ok(region.clone()), region.mirrored()];
    let turns = |hand: Region| (0..6).filter_map(move |sixths| hand.turned(sixths).ok());
    hands.into_iter().flatten().flat_map(turns).collect()
}

/// The value with its atoms renamed, as a text that does not depend on the order of options.
fn spelt(value: &Game, rename: impl Fn(String) -> String) -> String {
    let mut texts: Vec<String> = Vec::new();
    for form in value.forms() {
        let text = match form {
            hexcgt::Form::Atom(atom) => rename(value.outcomes().atoms()[*atom].to_string()),
            hexcgt::Form::Options([left, right]) => {
                let sides = [left, right].map(|side| {
                    let mut options: Vec<_> = side.iter().map(|&at| texts[at].as_str()).collect();
                    options.sort_unstable();
                    options.join(",")
                });
                format!("{{{}}}", sides.join("|"))
            }
        };
        texts.push(text);
    }
    texts.pop().unwrap()
}

fn decorated(region: &Region, rng: &mut Rng) -> Region {
    let labels = ["↑", "↗", "→", "↘", "↓", "↙", "←", "↖", "x", "1"];
    let shades = [None, Some(Shade::Red), Some(Shade::Blue), Some(Shade::Grey)];
    let spots = region.spots().map(|(cell, spot)| {
        let spot = Spot {
            label: rng.choice(labels).map(String::from),
            shade: rng.choice(&shades).unwrap().clone(),
            ..spot.clone()
        };
        (cell, spot)
    });
    Region::new(region.board(), spots).unwrap()
}

#[track_caller]
fn assert_reads_back(region: &Region) {
    for text in [region.to_string(), hexboard::write(region)] {
        assert_eq!(text.parse().as_ref(), Ok(region), "{text}");
    }
}

for_each_family!(the_dual_undoes_itself_and_reverses_the_order:
    open Open, at_one_edge AtOneEdge, at_corners AtCorners, sheltering Sheltering,
    enclosed Enclosed, whole Whole);
fn the_dual_undoes_itself_and_reverses_the_order(family: Family) {
    for_each_seed(40, |rng| {
        let (sketch, other) = family.pair(rng, 5);
        let (p, q) = (sketch.region(), other.region());
        let dual = |region: &Region| region.dual().unwrap();
        assert_eq!(dual(&p), symmetry::dual(&sketch).region());
        let marked = decorated(&p, rng);
        assert_eq!(dual(&dual(&marked)), marked);
        assert_eq!(marked.turned(3).unwrap().turned(-3).unwrap(), marked);
        let verdicts = [leq(&p, &q, &BUDGET), leq(&dual(&q), &dual(&p), &BUDGET)];
        if let [Some(before), Some(after)] = verdicts.map(decided) {
            assert_eq!(before, after, "{p} <= {q}");
        }
    });
}

#[test]
fn shading_and_arrows_make_the_dual_a_template_for_blue() {
    for_each_seed(60, |rng| {
        let walled = Family::Walled.region(rng, 7).region();
        assert_eq!(walled.dual(), Err(Error::WalledDual));
        let pattern = decorated(&walled, rng);
        let connects = |region: &Region, owner| region.connects(owner, &[], &BUDGET).ok();
        assert_eq!(
            connects(&pattern, Colour::Red),
            connects(&pattern.dual().unwrap(), Colour::Blue),
            "{pattern}"
        );
    });
}

for_each_family!(images_keep_values_and_verdicts);
fn images_keep_values_and_verdicts(family: Family) {
    for_each_seed(20, |rng| {
        let (p, q) = family.pair(rng, 5);
        let (p, q) = (p.region(), q.region());
        let shows = |colour| p.board().edges().any(|side| side.owner() == colour);
        let expected = match (shows(Colour::Red), shows(Colour::Blue)) {
            (false, false) => 12,
            (true, true) => 2,
            _ => 4,
        };
        assert_eq!(images(&p).len(), expected, "{p}");
        let (value, verdict) = (p.value(&BUDGET).unwrap(), decided(leq(&p, &q, &BUDGET)));
        for (image, other) in images(&p).iter().zip(&images(&q)) {
            assert_reads_back(image);
            assert_eq!(image.kind(), p.kind(), "{p}");
            let moved = image.value(&BUDGET).unwrap();
            if value
                .outcomes()
                .doubt()
                .or(moved.outcomes().doubt())
                .is_some()
            {
                continue;
            }
            assert_eq!(decided(leq(image, other, &BUDGET)), verdict, "{p} <= {q}");
            assert_eq!(moved.nodes(), value.nodes(), "{p} and {image}");
            // At two edges several partitions can be one outcome, which any of them may name.
            if p.terminals().is_some() && (p.is_walled() || p.board().edges().count() < 2) {
                let same = |name| name;
                assert_eq!(spelt(&moved, same), spelt(&value, same), "{p} and {image}");
            }
        }
    });
}

for_each_family!(renumbering_permutes_the_letters: enclosed Enclosed, walled Walled);
fn renumbering_permutes_the_letters(family: Family) {
    for_each_seed(60, |rng| {
        let is_plain = |region: &Region| {
            region.terminals().is_some_and(|all| all.len() == 3)
                && (region.is_walled() || region.board().edges().count() < 2)
        };
        let mut regions = std::iter::repeat_with(|| family.region(rng, 6).region());
        let region = regions.find(is_plain).unwrap();
        let mut order = [0, 1, 2];
        rng.shuffle(&mut order);
        let renumbered = region.renumbered(&order).unwrap();
        let old = region.terminals().unwrap();
        let terminals = order.map(|place| old[place].clone()).to_vec();
        assert_reads_back(&renumbered);
        for cell in renumbered.empty() {
            let played = renumbered.play(Colour::Red, &[cell]).unwrap();
            assert_eq!(played.terminals().as_ref(), Some(&terminals));
            assert_reads_back(&played);
        }
        // Each letter leaves out the terminal of its own place.
        let letters = ["a", "b", "c"];
        let old_name = |name: String| match letters.iter().position(|&letter| letter == name) {
            Some(place) => letters[order[place]].to_owned(),
            None => name,
        };
        let [before, after] = [&region, &renumbered].map(|region| region.value(&BUDGET).unwrap());
        assert_eq!(
            spelt(&after, old_name),
            spelt(&before, |name| name),
            "{renumbered}"
        );
    });
}

for_each_family!(renumbering_a_value_gives_the_value_of_the_renumbered_region:
    enclosed Enclosed, walled Walled);
fn renumbering_a_value_gives_the_value_of_the_renumbered_region(family: Family) {
    for_each_seed(200, |rng| {
        let region = family.region(rng, 6).region();
        let mut order = Vec::from_iter(0..region.terminals().unwrap().len());
        rng.shuffle(&mut order);
        let searched = region.renumbered(&order).unwrap().value(&BUDGET).unwrap();
        let value = region.value(&BUDGET).unwrap();
        let renamed = value.renumbered(&order, &BUDGET).unwrap();
        assert_eq!(
            renamed.outcomes().terminals(),
            searched.outcomes().terminals()
        );
        assert_ne!(
            decided(renamed.identical(&searched, &BUDGET)),
            Some(false),
            "{region}"
        );
    });
}
