//! From the size of a position to code that is compiled for sets of that width.

use std::any::Any;
use std::sync::OnceLock;

/// What the widest set holds.
pub(crate) const MOST_VERTICES: usize = 69 * 64;

/// Evaluates `$body` with the constant `$W` set to the fewest words on offer that hold `$size` bits.
///
/// Two hold an 11x11 board, three a 13x13 and six a 19x19. The widest holds the largest board with a ring of ports round it.
macro_rules! with_width {
    ($size:expr, $W:ident => $body:expr) => {
        match $size {
            0..=64 => {
                const $W: usize = 1;
                $body
            }
            65..=128 => {
                const $W: usize = 2;
                $body
            }
            129..=192 => {
                const $W: usize = 3;
                $body
            }
            193..=384 => {
                const $W: usize = 6;
                $body
            }
            _ => {
                const $W: usize = $crate::grid::MOST_VERTICES / 64;
                $body
            }
        }
    };
}
pub(crate) use with_width;

/// Wider sets are worked on by calls, with no vector instructions. Positions that large are seldom searched for long, and
/// unrolling their loops at every use would take minutes to compile.
pub(super) const UNROLLED: usize = 3;

/// Runs `work` with the vector and bit instructions that this processor has.
///
/// They reach only code that is inlined into `work`, so mark it and what it calls `#[inline(always)]`. The compiler
/// will not inline `zip` or `array::from_fn` there, so hot loops go by index, and use [`array_of`].
#[inline(always)]
pub(crate) fn vectorised<const W: usize, T>(work: impl FnOnce() -> T) -> T {
    // WebAssembly's instructions are fixed when it is built, so a choice would only double the code.
    if const { cfg!(debug_assertions) || cfg!(target_family = "wasm") || W > UNROLLED } {
        work()
    } else {
        pulp::Arch::new().dispatch(work)
    }
}

/// `array::from_fn`, in a form that is inlined into [`vectorised`] code.
#[inline(always)]
pub(crate) fn array_of<T: Copy + Default, const N: usize>(item: impl Fn(usize) -> T) -> [T; N] {
    let (mut array, mut index) = ([T::default(); N], 0);
    while index < N {
        array[index] = item(index);
        index += 1;
    }
    array
}

/// Compiles `work` once, however often its caller is inlined.
#[inline(never)]
pub(crate) fn apart<const W: usize, T>(work: impl FnOnce() -> T) -> T {
    vectorised::<W, _>(work)
}

/// Inlines a small piece of `work`, unless the sets are wide.
#[inline(always)]
pub(crate) fn unrolled_if_narrow<const W: usize, T>(work: impl FnOnce() -> T) -> T {
    if const { W <= UNROLLED } {
        work()
    } else {
        apart::<W, _>(work)
    }
}

/// Inlines a large piece of `work` only where that pays.
#[inline(always)]
pub(crate) fn inlined_if_narrow<const W: usize, T>(work: impl FnOnce() -> T) -> T {
    if const { W <= 2 && !cfg!(debug_assertions) } {
        work()
    } else {
        apart::<W, _>(work)
    }
}

/// At most one value for each width, whose type depends on it. This is the one place that erases a width.
#[derive(Default)]
pub(crate) struct PerWidth([OnceLock<Box<dyn Any + Send + Sync>>; 5]);

impl PerWidth {
    const fn slot(width: usize) -> usize {
        if width <= 3 {
            width - 1
        } else if width == 6 {
            3
        } else {
            4
        }
    }

    /// The value at width `W`, which `make` gives if there is none yet.
    pub fn get<const W: usize, T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> &T {
        let value = self.0[Self::slot(W)].get_or_init(|| Box::new(make()));
        value.downcast_ref().expect("a width has one type")
    }

    pub fn get_mut<const W: usize, T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        let slot = &mut self.0[Self::slot(W)];
        slot.get_or_init(|| Box::new(T::default()));
        (slot.get_mut().and_then(|value| value.downcast_mut())).expect("a width has one type")
    }
}

/// `value` itself, if the widths of the two types are the same.
#[inline(always)]
pub(crate) fn at_same_width<A: Any, B: Any>(value: &A) -> Option<&B> {
    (value as &dyn Any).downcast_ref()
}
