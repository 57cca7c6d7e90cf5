//! Sets of small numbers, as wide as a position needs and no wider.

use super::widths::{UNROLLED, array_of, unrolled_if_narrow};
use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A set of numbers below `64 * W`. It is its own iterator, lowest first. A greater number panics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Bits<const W: usize>(pub [u64; W]);

/// The words of each narrow set with one member.
static SINGLETONS: [[u64; UNROLLED]; 64 * UNROLLED] = {
    let (mut sets, mut index) = ([[0; UNROLLED]; 64 * UNROLLED], 0);
    while index < sets.len() {
        sets[index][index / 64] = 1 << (index % 64);
        index += 1;
    }
    sets
};

impl<const W: usize> Bits<W> {
    pub const EMPTY: Self = Self([0; W]);
    pub const FULL: Self = Self([!0; W]);

    /// Such a set is read as one vector, which stalls the processor if a word of it has just been written alone.
    const CHANGES_WHOLE: bool = W > 1 && W <= UNROLLED;

    #[inline(always)]
    pub fn one(index: usize) -> Self {
        if Self::CHANGES_WHOLE {
            let words = &SINGLETONS[..64 * W][index];
            Self(array_of(|word| words[word]))
        } else {
            let mut set = Self::EMPTY;
            set.0[index / 64] = 1 << (index % 64);
            set
        }
    }

    /// The numbers below `end`.
    #[inline(always)]
    pub fn below(end: usize) -> Self {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || {
                Self(array_of(|word| match end.saturating_sub(64 * word) {
                    64.. => !0,
                    bits => (1 << bits) - 1,
                }))
            },
        )
    }

    #[inline(always)]
    pub fn has(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 == 1
    }

    #[inline(always)]
    pub fn with(mut self, index: usize) -> Self {
        self.insert(index);
        self
    }

    /// Unlike [`Bits::with`], it does not copy a wide set.
    #[inline(always)]
    pub fn insert(&mut self, index: usize) {
        if Self::CHANGES_WHOLE {
            *self |= Self::one(index);
        } else {
            self.0[index / 64] |= 1 << (index % 64);
        }
    }

    #[inline(always)]
    pub fn without(mut self, index: usize) -> Self {
        if Self::CHANGES_WHOLE {
            self -= Self::one(index);
        } else {
            self.0[index / 64] &= !(1 << (index % 64));
        }
        self
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || self.0.iter().fold(0, |any, word| any | word) == 0,
        )
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || (0..W).fold(0, |any, word| any | self.0[word] & other.0[word]) != 0,
        )
    }

    #[inline(always)]
    pub fn within(self, other: Self) -> bool {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || (0..W).fold(0, |any, word| any | self.0[word] & !other.0[word]) == 0,
        )
    }

    #[inline(always)]
    pub fn len(self) -> usize {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || self.0.iter().map(|word| word.count_ones() as usize).sum(),
        )
    }

    /// The set without `index`, and with each greater number one less.
    #[inline(always)]
    pub fn closed_up(self, index: usize) -> Self {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || {
                let low = Self::below(index);
                let shifted = |word: usize| {
                    self.0[word] >> 1 | self.0.get(word + 1).map_or(0, |next| next << 63)
                };
                (self & low) | (Self(array_of(shifted)) - low)
            },
        )
    }

    /// The set without `gaps`, renumbered as if they had never been there.
    #[inline(always)]
    pub fn closed_over(mut self, gaps: Self) -> Self {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || {
                if W > 1 && gaps.len() > self.len() {
                    return (self - gaps)
                        .map(|index| index - (gaps & Self::below(index)).len())
                        .collect();
                }
                for (closed, gap) in gaps.enumerate() {
                    self = self.closed_up(gap - closed);
                }
                self
            },
        )
    }

    /// The members of `self` whose ranks in it are `ranks`.
    #[inline]
    pub fn select<const V: usize>(self, ranks: Bits<V>) -> Self {
        self.enumerate()
            .filter(|&(rank, _)| ranks.has(rank))
            .map(|(_, index)| index)
            .collect()
    }

    /// The places of the words that are not zero.
    pub fn occupied_words(&self) -> Bits<2> {
        (0..W).filter(|&word| self.0[word] != 0).collect()
    }

    /// The same set at another width, which must hold it.
    #[inline(always)]
    pub fn resized<const V: usize>(self) -> Bits<V> {
        assert!(self.0.iter().skip(V).all(|&word| word == 0));
        Bits(array_of(|word| self.0.get(word).copied().unwrap_or(0)))
    }

    #[inline(always)]
    pub fn first(mut self) -> Option<usize> {
        self.next()
    }

    /// The least and the greatest member of a set that has some. Unlike [`Bits::first`], it needs no branch.
    #[inline(always)]
    pub fn ends(self) -> [usize; 2] {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || {
                let [mut least, mut greatest] = [0; 2];
                for high in 0..W {
                    let low = W - 1 - high;
                    let first = 64 * low + self.0[low].trailing_zeros() as usize;
                    let last = 64 * high + (self.0[high] | 1).ilog2() as usize;
                    least = select_unpredictable(self.0[low] == 0, least, first);
                    greatest = select_unpredictable(self.0[high] == 0, greatest, last);
                }
                [least, greatest]
            },
        )
    }
}

impl<const W: usize> Default for Bits<W> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<const W: usize> Iterator for Bits<W> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        unrolled_if_narrow::<W, _>(
            #[inline(always)]
            || {
                for (position, word) in self.0.iter_mut().enumerate() {
                    if *word != 0 {
                        let bit = word.trailing_zeros() as usize;
                        *word &= *word - 1;
                        return Some(64 * position + bit);
                    }
                }
                None
            },
        )
    }

    /// Unlike `next`, it passes each word of a wide set once.
    #[inline(always)]
    fn fold<T, F: FnMut(T, usize) -> T>(self, mut result: T, mut step: F) -> T {
        for (position, mut word) in self.0.into_iter().enumerate() {
            while word != 0 {
                result = step(result, 64 * position + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
        result
    }
}

impl<const W: usize> FromIterator<usize> for Bits<W> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut set = Self::EMPTY;
        indices.into_iter().for_each(|index| set.insert(index));
        set
    }
}

macro_rules! word_by_word {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const W: usize> $Assign for Bits<W> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                unrolled_if_narrow::<W, _>(
                    #[inline(always)]
                    || {
                        for word in 0..W {
                            let ($a, $b) = (self.0[word], other.0[word]);
                            self.0[word] = $word;
                        }
                    },
                )
            }
        }

        impl<const W: usize> $Op for Bits<W> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                $Assign::$assign(&mut self, other);
                self
            }
        }
    };
}
word_by_word!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
word_by_word!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
word_by_word!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "out of bounds")]
    fn a_number_past_the_width_does_not_wrap() {
        Bits::<1>::one(64);
    }

    #[test]
    #[should_panic(expected = "out of bounds")]
    fn nor_does_it_vanish_from_a_set_of_two_words() {
        Bits::<2>::one(128);
    }

    #[test]
    #[should_panic(expected = "assertion failed")]
    fn narrowing_loses_no_member() {
        Bits::<2>::one(64).resized::<1>();
    }
}
