//! Sums, maps, duals and lists of values, against their definitions.

use std::collections::BTreeSet;

use fastrand::Rng;
use hashbrown::HashMap;
use hexcgt::{Atom, Error, Game, Poset, leq, tri};

use crate::games::World;
use crate::reference::games::{Games, Id, Tree};
use crate::samples::generate::Family;
use crate::{BUDGET, decided, for_each_family, for_each_seed};

/// The number of atoms in each world.
const ATOMS: usize = 5;

fn passable_game(world: &mut World, rng: &mut Rng) -> Id {
    loop {
        let game = world.game(rng, 2);
        if world.reference.passable(game) {
            return game;
        }
    }
}

fn order(world: &mut World) -> [[bool; ATOMS]; ATOMS] {
    let atoms: [Id; ATOMS] = std::array::from_fn(|atom| world.reference.atom(atom));
    atoms.map(|lower| atoms.map(|upper| world.reference.leq(lower, upper)))
}

fn atom(world: &World, index: usize) -> Game {
    Game::atom(world.atoms[index].clone(), &world.poset).unwrap()
}

fn sum(one: &Game, other: &Game) -> Game {
    one.sum(other, &BUDGET).unwrap()
}

/// The whole tree with a move in either part, built in `product`.
fn plain_sum(
    worlds: &[World; 2],
    parts: [Id; 2],
    product: &mut Games,
    known: &mut HashMap<[Id; 2], Id>,
) -> Id {
    if let Some(&sum) = known.get(&parts) {
        return sum;
    }
    let trees = [0, 1].map(|part| worlds[part].reference.tree(parts[part]));
    if let [Tree::Atom(one), Tree::Atom(other)] = trees {
        return product.atom(one * ATOMS + other);
    }
    let [mine, theirs] = [0, 1].map(|part| worlds[part].reference.options(parts[part]));
    let options = [0, 1].map(|side| {
        let here = mine[side].iter().map(|&option| [option, parts[1]]);
        let there = theirs[side].iter().map(|&option| [parts[0], option]);
        (here.chain(there))
            .map(|after| plain_sum(worlds, after, product, known))
            .collect()
    });
    let sum = product.composite(options);
    known.insert(parts, sum);
    sum
}

#[test]
fn a_sum_is_the_value_of_the_product_tree() {
    for_each_seed(150, |rng| {
        let mut worlds = [World::random(rng), World::random(rng)];
        let parts = worlds.each_mut().map(|world| passable_game(world, rng));
        let [rows, columns] = worlds.each_mut().map(order);
        let mut product = Games::new(ATOMS * ATOMS, |x, y| {
            rows[x / ATOMS][y / ATOMS] && columns[x % ATOMS][y % ATOMS]
        });
        let tree = plain_sum(&worlds, parts, &mut product, &mut HashMap::new());

        let pair = |x| sum(&atom(&worlds[0], x / ATOMS), &atom(&worlds[1], x % ATOMS));
        let pairs: Vec<Game> = (0..ATOMS * ATOMS).map(pair).collect();
        let ours = sum(&worlds[0].export(parts[0]), &worlds[1].export(parts[1]));
        let number = |place| {
            let name = Some(&ours.outcomes().atoms()[place]);
            pairs
                .iter()
                .position(|pair| pair.as_atom() == name)
                .unwrap()
        };
        assert_eq!(product.import(&ours, number), product.value(tree), "{ours}");
    });
}

#[test]
fn sums_keep_the_order_and_need_no_brackets() {
    let mut in_order = 0;
    for_each_seed(200, |rng| {
        let (mut here, mut there) = (World::random(rng), World::random(rng));
        let [g, h] = [(); 2].map(|()| passable_game(&mut here, rng));
        let holds = here.reference.leq(g, h);
        let k = passable_game(&mut there, rng);
        let (g, h, k) = (here.export(g), here.export(h), there.export(k));
        if holds {
            in_order += 1;
            assert!(leq(&sum(&g, &k), &sum(&h, &k), &BUDGET).unwrap());
            assert!(leq(&sum(&k, &g), &sum(&k, &h), &BUDGET).unwrap());
        }
        let fixed = atom(&there, rng.usize(..ATOMS));
        assert_eq!(leq(&sum(&g, &fixed), &sum(&h, &fixed), &BUDGET), Ok(holds));
        let [early, late] = [sum(&sum(&g, &fixed), &k), sum(&g, &sum(&fixed, &k))];
        assert!(early.identical(&late, &BUDGET).unwrap());
        let duals = sum(&g.dual(), &k.dual());
        assert!(sum(&g, &k).dual().identical(&duals, &BUDGET).unwrap());
    });
    assert!(in_order > 30);
}

#[test]
fn only_passable_games_are_added() {
    for_each_seed(200, |rng| {
        let mut world = World::random(rng);
        let game = world.game(rng, 2);
        let refusal = (!world.reference.passable(game)).then_some(Error::NotPassable);
        let game = world.export(game);
        assert_eq!(atom(&world, 0).sum(&game, &BUDGET).err(), refusal);
        if let Some(impasse) = game.impasse(&BUDGET).unwrap() {
            assert_eq!(tri(&impasse, &impasse, &BUDGET), Ok(false));
        }
    });
}

#[test]
fn a_monotone_table_replaces_each_atom_and_any_other_is_refused() {
    let mut accepted = 0;
    for_each_seed(600, |rng| {
        let (mut domain, mut range) = (World::random(rng), World::random(rng));
        let mut images: [usize; ATOMS] = std::array::from_fn(|_| rng.usize(..ATOMS));
        if rng.u8(..4) > 0 {
            images.sort_unstable();
        }
        let (before, after) = (order(&mut domain), order(&mut range));
        let is_monotone =
            (0..ATOMS).all(|x| (0..ATOMS).all(|y| !before[x][y] || after[images[x]][images[y]]));
        let row = |x| (atom(&domain, x), atom(&range, images[x]));
        let table: Vec<_> = (0..ATOMS).map(row).collect();
        let game = domain.game(rng, 3);
        let game = domain.export(game);
        match game.map(&table, &BUDGET) {
            Ok(mapped) if is_monotone => {
                accepted += 1;
                let image = |place| {
                    let name = &game.outcomes().atoms()[place];
                    images[domain.atoms.iter().position(|atom| atom == name).unwrap()]
                };
                assert_eq!(range.import(&mapped), range.reference.import(&game, image));
            }
            Err(Error::NotMonotone { .. }) if !is_monotone => {}
            other => panic!("{images:?} gave {other:?}"),
        }
    });
    assert!(accepted > 100);
}

fn assert_duals_reverse(g: &Game, h: &Game) {
    assert!(g.dual().dual().identical(g, &BUDGET).unwrap(), "{g}");
    let stands = |lower: &Game, upper: &Game| {
        [leq(lower, upper, &BUDGET), tri(lower, upper, &BUDGET)].map(decided)
    };
    assert_eq!(stands(&g.dual(), &h.dual()), stands(h, g), "{g} and {h}");
}

#[test]
fn the_dual_reverses_the_order_and_undoes_itself() {
    for_each_seed(600, |rng| {
        let mut world = World::random(rng);
        let [g, h] = [3, 2].map(|depth| world.game(rng, depth));
        let (g, h) = (world.export(g), world.export(h));
        assert_duals_reverse(&g, &h);
        let [early, late] = [
            g.dual().value(&BUDGET).unwrap(),
            g.value(&BUDGET).unwrap().dual(),
        ];
        assert!(early.identical(&late, &BUDGET).unwrap(), "{g}");
    });
}

fn values_of_regions_keep_their_order_and_doubt(family: Family) {
    let middle = Game::atom(Atom::Name("a".into()), &Poset::default()).unwrap();
    for_each_seed(12, |rng| {
        let (one, other) = family.pair(rng, 3);
        let (g, h) = (one.value(), other.value());
        assert_duals_reverse(&g, &h);
        let holds = decided(leq(&g, &h, &BUDGET));
        let [lower, upper] = [&g, &h].map(|value| sum(value, &middle));
        assert_eq!(decided(leq(&lower, &upper, &BUDGET)), holds);
        assert_duals_reverse(&lower, &upper);
        if holds == Some(true) {
            assert_eq!(leq(&sum(&g, &g), &sum(&h, &h), &BUDGET), Ok(true));
        }
    });
}
for_each_family!(values_of_regions_keep_their_order_and_doubt);

#[test]
fn the_dual_of_a_value_is_the_value_of_the_dual_where_they_can_be_compared() {
    let mut compared = 0;
    for_each_seed(150, |rng| {
        let family = [Family::Enclosed, Family::Whole, Family::Open][rng.usize(..3)];
        let region = family.region(rng, 4).region();
        let early = region.dual().unwrap().value(&BUDGET).unwrap();
        match region
            .value(&BUDGET)
            .unwrap()
            .dual()
            .identical(&early, &BUDGET)
        {
            Err(Error::DualOfValue | Error::Undecided(_)) => {}
            same => {
                assert_eq!(same, Ok(true), "{region}");
                compared += 1;
            }
        }
    });
    assert!(compared > 50);
}

/// The passable values of all games whose options are any sets of `known` values.
fn one_deeper(games: &mut Games, known: &BTreeSet<Id>) -> BTreeSet<Id> {
    let subset = |bits: usize| {
        let members = (known.iter().enumerate()).filter(|(place, _)| bits >> place & 1 == 1);
        Vec::from_iter(members.map(|(_, &game)| game))
    };
    let mut sides: Vec<Vec<Id>> = (1..1 << known.len()).map(subset).collect();
    // A side with a dominated option has the value of a smaller one.
    sides.retain(|side| (side.iter()).all(|&x| side.iter().all(|&y| x == y || !games.leq(x, y))));
    let mut deeper = known.clone();
    for left in &sides {
        for right in &sides {
            let game = games.composite([left.clone(), right.clone()]);
            let value = games.value(game);
            deeper.extend(games.passable(value).then_some(value));
        }
    }
    deeper
}

#[test]
fn the_list_of_values_is_what_simplifying_every_game_gives() {
    for_each_seed(25, |rng| {
        let mut world = World::random(rng);
        let size = rng.usize(1..=ATOMS);
        let chosen = rng.choose_multiple(0..ATOMS, size);
        let atoms: Vec<Game> = chosen.iter().map(|&index| atom(&world, index)).collect();
        let mut expected = BTreeSet::from_iter(chosen.iter().map(|&x| world.reference.atom(x)));
        for depth in 0..5 {
            let values = Game::values(&atoms, depth, &BUDGET).unwrap();
            let mut listed: Vec<Id> = values.iter().map(|value| world.import(value)).collect();
            listed.sort_unstable();
            assert_eq!(listed, Vec::from_iter(expected.clone()), "depth {depth}");
            if expected.len() > 15 {
                break;
            }
            expected = one_deeper(&mut world.reference, &expected);
        }
    });
}
