//! Vectors of 32-bit lanes. The compiler does not find them reliably in loops over so few lanes.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Sub};

/// Eight lanes: in AVX2, which is chosen as the program runs, or else in what the build may use, such as NEON.
///
/// They stay in the processor's type, since debug builds check each cast at great cost.
#[cfg(target_arch = "x86_64")]
type Part = std::arch::x86_64::__m256i;
#[cfg(not(target_arch = "x86_64"))]
type Part = wide::u32x8;

/// Shows that this processor has vectors worth using. They are quick only within [`Simd::run`].
#[derive(Clone, Copy)]
pub(crate) struct Simd(#[cfg(target_arch = "x86_64")] pulp::x86::V3);

/// `8 * K` lanes. Its `-` is the difference of sets of bits, as for [`Bits`](super::Bits), and `+` and `*` wrap.
#[derive(Clone, Copy)]
pub(crate) struct Vector<const K: usize> {
    pub simd: Simd,
    parts: [Part; K],
}

impl Simd {
    #[inline(always)]
    pub fn new() -> Option<Self> {
        Some(Self(
            #[cfg(target_arch = "x86_64")]
            pulp::x86::V3::try_new()?,
        ))
    }

    /// As [`vectorised`](super::vectorised), but also in debug builds, where each operation would else be a call.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        return pulp::Simd::vectorize(self.0, work);
        #[cfg(not(target_arch = "x86_64"))]
        work()
    }

    #[inline(always)]
    fn of<const K: usize>(self, part: impl Fn(usize) -> Part) -> Vector<K> {
        let (mut parts, mut index) = (self.splat::<K>(0).parts, 0);
        while index < K {
            parts[index] = part(index);
            index += 1;
        }
        Vector { simd: self, parts }
    }

    #[inline(always)]
    pub fn splat<const K: usize>(self, word: u32) -> Vector<K> {
        #[cfg(target_arch = "x86_64")]
        let part = self.0.avx._mm256_set1_epi32(word as i32);
        #[cfg(not(target_arch = "x86_64"))]
        let part = Part::splat(word);
        Vector {
            simd: self,
            parts: [part; K],
        }
    }

    /// The first of `words`.
    #[inline(always)]
    pub fn load<const K: usize>(self, words: &[u32; 32]) -> Vector<K> {
        self.of(
            #[inline(always)]
            |part| {
                let word = |lane: usize| words[8 * part + lane];
                #[cfg(target_arch = "x86_64")]
                let [a, b, c, d, e, f, g, h] = [
                    word(0),
                    word(1),
                    word(2),
                    word(3),
                    word(4),
                    word(5),
                    word(6),
                    word(7),
                ];
                #[cfg(target_arch = "x86_64")]
                return self.0.avx._mm256_setr_epi32(
                    a as _, b as _, c as _, d as _, e as _, f as _, g as _, h as _,
                );
                #[cfg(not(target_arch = "x86_64"))]
                Part::new(super::array_of(word))
            },
        )
    }
}

/// An operation on each pair of lanes, by an AVX2 instruction or else by the portable one.
macro_rules! lanewise {
    ($(#[$doc:meta])* $vis:vis $name:ident, $instruction:ident($first:tt, $second:tt), $portable:expr) => {
        $(#[$doc])*
        #[inline(always)]
        $vis fn $name(self, other: Self) -> Self {
            self.simd.of(
                #[inline(always)]
                |part| {
                    let pair = (self.parts[part], other.parts[part]);
                    #[cfg(target_arch = "x86_64")]
                    return self.simd.0.avx2.$instruction(pair.$first, pair.$second);
                    #[cfg(not(target_arch = "x86_64"))]
                    ($portable as fn(Part, Part) -> Part)(pair.0, pair.1)
                },
            )
        }
    };
}

macro_rules! operators {
    ($($operator:ident $name:ident, $instruction:ident $order:tt, $portable:expr;)*) => {$(
        impl<const K: usize> $operator for Vector<K> {
            type Output = Self;

            lanewise!($name, $instruction $order, $portable);
        }
    )*};
}

operators! {
    BitAnd bitand, _mm256_and_si256(0, 1), |a, b| a & b;
    BitOr bitor, _mm256_or_si256(0, 1), |a, b| a | b;
    BitXor bitxor, _mm256_xor_si256(0, 1), |a, b| a ^ b;
    Sub sub, _mm256_andnot_si256(1, 0), |a, b| a & !b;
    Add add, _mm256_add_epi32(0, 1), |a, b| a + b;
    Mul mul, _mm256_mullo_epi32(0, 1), |a, b| a * b;
}

impl<const K: usize> Vector<K> {
    lanewise!(
        /// All bits in the lanes that are equal.
        pub equals, _mm256_cmpeq_epi32(0, 1), |a, b| a.simd_eq(b)
    );
    lanewise!(
        /// All bits in the lanes that are greater. All must be below 2³¹.
        pub exceeds, _mm256_cmpgt_epi32(0, 1), |a, b| a.simd_gt(b)
    );
    lanewise!(pub each_shifted_up, _mm256_sllv_epi32(0, 1), |a, b| a << b);
    // WebAssembly has no instruction that shifts each lane by its own count.
    lanewise!(all_shifted_up, _mm256_sllv_epi32(0, 1), |a, b| a
        .unbounded_shl_scalar(b.as_array()[0]));
    lanewise!(all_shifted_down, _mm256_srlv_epi32(0, 1), |a, b| a
        .unbounded_shr_scalar(b.as_array()[0]));

    #[inline(always)]
    pub fn shifted_up(self, bits: u32) -> Self {
        self.all_shifted_up(self.simd.splat(bits))
    }

    #[inline(always)]
    pub fn shifted_down(self, bits: u32) -> Self {
        self.all_shifted_down(self.simd.splat(bits))
    }

    /// All bits in the lanes that have every bit of `other`.
    #[inline(always)]
    pub fn has(self, other: Self) -> Self {
        (self & other).equals(other)
    }

    /// All bits in the lanes that have none.
    #[inline(always)]
    pub fn is_zero(self) -> Self {
        self.equals(self.simd.splat(0))
    }

    #[inline(always)]
    pub fn lanes(&self) -> &[u32] {
        bytemuck::cast_slice(&self.parts)
    }

    /// The set of the lanes that are not zero.
    #[inline(always)]
    pub fn occupied(self) -> u32 {
        let (is_zero, mut zeros) = (self.is_zero(), 0);
        for part in 0..K {
            #[cfg(target_arch = "x86_64")]
            let signs = self
                .simd
                .0
                .avx
                ._mm256_movemask_ps(self.simd.0.avx._mm256_castsi256_ps(is_zero.parts[part]))
                as u32;
            #[cfg(not(target_arch = "x86_64"))]
            let signs = is_zero.parts[part].to_bitmask();
            zeros |= signs << (8 * part);
        }
        !zeros & u32::MAX >> (32 - 8 * K)
    }
}
