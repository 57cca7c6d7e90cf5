//! Random games, passable or not, over three posets.

use fastrand::Rng;
use hexcgt::format::{self, Notation};
use hexcgt::{Atom, Game, Poset, leq, tri};
use num_rational::BigRational;

use crate::reference::games::{Games, Id, Tree};
use crate::{BUDGET, for_each_seed};

/// One poset, as the library and as the reference know it.
pub struct World {
    pub poset: Poset,
    pub atoms: Vec<Atom>,
    pub reference: Games,
}

impl World {
    pub fn random(rng: &mut Rng) -> Self {
        let name = |name: &str| Atom::Name(name.to_owned());
        let third = |n: i32| Atom::Number(BigRational::new(n.into(), 3.into()));
        let bounded = |names: [&str; 3]| {
            [vec![Atom::Bottom], names.map(name).into(), vec![Atom::Top]].concat()
        };
        let apart = |x, y| x == y || x == 0 || y == 4;
        let (poset, atoms, reference) = match rng.u8(..3) {
            0 => (
                Poset::default(),
                bounded(["a", "b", "c"]),
                Games::new(5, apart),
            ),
            1 => {
                let chains = [vec![name("x"), name("y")], vec![Atom::Bottom, name("z")]];
                let poset = Poset::default().redeclare(&chains).unwrap();
                let reference = Games::new(5, |x, y| apart(x, y) || (x, y) == (1, 2));
                (poset, bounded(["x", "y", "z"]), reference)
            }
            _ => (
                Poset::default(),
                [-3, -1, 0, 2, 6].map(third).into(),
                Games::new(5, |x, y| x <= y),
            ),
        };
        Self {
            poset,
            atoms,
            reference,
        }
    }

    pub fn game(&mut self, rng: &mut Rng, depth: u32) -> Id {
        if depth == 0 || rng.u8(..5) == 0 {
            return self.reference.atom(rng.usize(..self.atoms.len()));
        }
        let mut side = || {
            (0..rng.usize(1..=3))
                .map(|_| self.game(rng, depth - 1))
                .collect()
        };
        let [left, right]: [Vec<Id>; 2] = [side(), side()];
        // Mostly give Left the better side, or nearly every value would be an atom or impassable.
        let swap = rng.u8(..4) > 0 && !self.reference.leq(right[0], left[0]);
        self.reference
            .composite(if swap { [right, left] } else { [left, right] })
    }

    pub fn export(&self, game: Id) -> Game {
        match self.reference.tree(game) {
            Tree::Atom(atom) => Game::atom(self.atoms[*atom].clone(), &self.poset),
            Tree::Options(options) => {
                let side = |ids: &Vec<Id>| Vec::from_iter(ids.iter().map(|&id| self.export(id)));
                Game::new(&side(&options[0]), &side(&options[1]))
            }
        }
        .unwrap()
    }

    pub fn import(&mut self, game: &Game) -> Id {
        let theirs = game.outcomes().atoms();
        let ours = |outcome: usize| self.atoms.iter().position(|atom| *atom == theirs[outcome]);
        self.reference
            .import(game, |outcome| ours(outcome).unwrap())
    }
}

/// A game as it might be written, over any of the posets.
pub fn random_game(rng: &mut Rng) -> Game {
    let mut world = World::random(rng);
    let game = world.game(rng, 4);
    world.export(game)
}

pub fn text(game: &Game, notation: Notation) -> String {
    format::game::write(game, notation, &BUDGET).unwrap()
}

#[test]
fn the_order_follows_the_definition() {
    for_each_seed(1500, |rng| {
        let mut world = World::random(rng);
        let (x, y) = (world.game(rng, 3), world.game(rng, 2));
        for (x, y) in [(x, y), (y, x)] {
            let (g, h) = (world.export(x), world.export(y));
            assert_eq!(
                leq(&g, &h, &BUDGET).unwrap(),
                world.reference.leq(x, y),
                "{g} <= {h}"
            );
            assert_eq!(
                tri(&g, &h, &BUDGET).unwrap(),
                world.reference.tri(x, y),
                "{g} <| {h}"
            );
            assert_eq!(
                g.passable(&BUDGET).unwrap(),
                world.reference.passable(x),
                "{g}"
            );
            assert_eq!(
                g.monotone(&BUDGET).unwrap(),
                world.reference.monotone(x),
                "{g}"
            );
        }
    });
}

#[test]
fn a_value_is_equivalent_to_its_source_and_cannot_be_simplified() {
    for_each_seed(1500, |rng| {
        let mut world = World::random(rng);
        let source = world.game(rng, 3);
        let game = world.export(source);
        assert_eq!(world.import(&game), source, "{game} keeps its tree");
        let value = world.import(&game.value(&BUDGET).unwrap());
        assert!(world.reference.equivalent(value, source), "{game}");
        assert_eq!(value, world.reference.value(source), "{game}");
    });
}

#[test]
fn values_are_identical_exactly_for_equivalent_games() {
    let mut equivalent_pairs = 0;
    for_each_seed(1500, |rng| {
        let mut world = World::random(rng);
        let (x, extra) = (world.game(rng, 3), world.game(rng, 2));
        // One more option is often a gift horse, which makes another form of the same value.
        let mut options = world
            .reference
            .options(x)
            .map(|side| if side.is_empty() { vec![x] } else { side });
        options[rng.usize(..2)].push(extra);
        let y = world.reference.composite(options);

        let [g, h] = [x, y].map(|id| world.export(id).value(&BUDGET).unwrap());
        let equivalent = world.reference.equivalent(x, y);
        assert_eq!(g.identical(&h, &BUDGET).unwrap(), equivalent, "{g} and {h}");
        if equivalent && x != y {
            assert_eq!(text(&g, Notation::Braces), text(&h, Notation::Braces));
            equivalent_pairs += 1;
        }
    });
    assert!(equivalent_pairs >= 100, "{equivalent_pairs}");
}

#[test]
fn posets_that_were_declared_apart_meet_only_if_they_agree() {
    let atom = |name: &str, chain: [&str; 2]| {
        let chain = chain.map(|name| Atom::Name(name.into())).to_vec();
        let poset = Poset::default().redeclare(&[chain]).unwrap();
        Game::atom(Atom::Name(name.into()), &poset).unwrap()
    };
    let lesser = atom("x", ["x", "y"]);
    assert_eq!(leq(&lesser, &atom("y", ["x", "y"]), &BUDGET), Ok(true));
    assert_eq!(
        leq(&lesser, &atom("y", ["y", "x"]), &BUDGET),
        Err(hexcgt::Error::DifferentPosets)
    );
}
