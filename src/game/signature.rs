//! A quick way to see that two games are not in order.
//!
//! A monotone yes-or-no test of the outcome turns a game into one that Left wins or loses.
//! Such a map keeps `≤` and `⊲`, so a test that Left wins only in the lesser game refutes them.

use super::{Relation, StoredGame};

/// One bit for each test.
pub(crate) type Tests = u128;

/// The tests that Left wins moving first, and moving second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Signature([u64; 4]);

impl Signature {
    /// It is kept in words, which are compared as one vector, and need no padding in a game.
    fn new(first: Tests, second: Tests) -> Self {
        Self(bytemuck::cast([first, second]))
    }

    fn halves(&self) -> [Tests; 2] {
        bytemuck::cast(self.0)
    }

    pub fn of_atom(passed: Tests) -> Self {
        Self::new(passed, passed)
    }

    pub fn of_options(left: &[&StoredGame], right: &[&StoredGame]) -> Self {
        let first = left
            .iter()
            .fold(0, |won, option| won | option.signature.halves()[1]);
        // `⊤ ≤ G` asks for `⊤ ⊲ G` as well, which matters in games that are not passable.
        let second = right
            .iter()
            .fold(first, |won, option| won & option.signature.halves()[0]);
        Self::new(first, second)
    }

    #[inline(always)]
    pub fn allows(&self, relation: Relation, upper: &Self) -> bool {
        let lost = |mine: usize, theirs: usize| self.0[mine] & !upper.0[theirs];
        match relation {
            Relation::Leq => lost(0, 0) | lost(1, 1) | lost(2, 2) | lost(3, 3) == 0,
            Relation::Tri => lost(2, 0) | lost(3, 1) == 0,
        }
    }
}

/// Fills all bits from the results of any number of basic tests.
///
/// Monotone formulas of tests are tests too. Surplus tests share bits, and spare bits get fixed formulas.
pub(crate) fn mix_tests(basic: &[bool]) -> Tests {
    let width = Tests::BITS as usize;
    let mut passed = 0;
    for (index, &result) in basic.iter().enumerate() {
        passed |= Tests::from(result) << (index % width);
    }
    if passed == 0 {
        return 0;
    }
    for bit in basic.len()..width {
        let dice = xxhash_rust::xxh3::xxh3_128(&[bit as u8]).to_le_bytes();
        let test = |die: u8| basic[usize::from(die) % basic.len()];
        let term = |dice: &[u8]| test(dice[0]) && (!dice[1].is_multiple_of(3) || test(dice[2]));
        passed |= Tests::from(dice.chunks_exact(3).take(2 + bit % 3).any(term)) << bit;
    }
    passed
}
