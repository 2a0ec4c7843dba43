//! The vectors that kernels work in, and the choice of instructions at run time.

use super::net::Distance;
use alloc::vec::Vec;
use fearless_simd::{Level, prelude::*, u16x16, u32x16};

/// A distance that fills the lanes of a vector. `FAR` is all ones below some bit, so that `|`
/// blocks a step.
pub(crate) trait Lane: Distance + SimdIntElement + From<u8> {
    /// One row of a window.
    type Row<S: Simd>: SimdInt<S, Element = Self>;
    /// Whether distances count whole steps in 16 bits, which leaves no room for diagonals.
    const NARROW: bool;

    /// The low bits of `value`.
    fn wrapped(value: usize) -> Self;

    /// Whichever of two buffers holds this type.
    fn pick<'a>(narrow: &'a mut Vec<u16>, wide: &'a mut Vec<u32>) -> &'a mut Vec<Self>;

    fn as_wide(_: &mut [Self]) -> Option<&mut [u32]> { None }

    fn from_narrow<S: Simd>(row: u16x16<S>) -> Self::Row<S>;

    fn widened<S: Simd>(row: Self::Row<S>) -> u32x16<S>;

    /// For each lane, the one before it in its half of the row, or `FAR`.
    fn before_in_half<S: Simd>(row: Self::Row<S>) -> Self::Row<S>;

    fn after_in_half<S: Simd>(row: Self::Row<S>) -> Self::Row<S>;

    /// Interleaves each half of `a` with the same half of `b`.
    fn zip_halves<S: Simd>(a: Self::Row<S>, b: Self::Row<S>) -> (Self::Row<S>, Self::Row<S>);

    /// A sum that is at least `FAR` if either term is, for up to four terms.
    #[inline(always)]
    fn plus<S: Simd>(a: Self::Row<S>, b: Self::Row<S>) -> Self::Row<S> {
        if Self::NARROW { a.saturating_add(b) } else { a + b }
    }
}

macro_rules! zip_halves {
    () => {
        #[inline(always)]
        fn zip_halves<S: Simd>(a: Self::Row<S>, b: Self::Row<S>) -> (Self::Row<S>, Self::Row<S>) {
            let (a, b) = (a.split(), b.split());
            let (low, high) = (a.0.interleave(b.0), a.1.interleave(b.1));
            (low.0.combine(high.0), low.1.combine(high.1))
        }
    };
}

impl Lane for u16 {
    type Row<S: Simd> = u16x16<S>;
    const NARROW: bool = true;

    #[inline(always)]
    fn pick<'a>(narrow: &'a mut Vec<u16>, _: &'a mut Vec<u32>) -> &'a mut Vec<Self> {
        narrow
    }

    zip_halves!();

    #[inline(always)]
    fn from_narrow<S: Simd>(row: u16x16<S>) -> u16x16<S> {
        row
    }

    #[inline(always)]
    fn widened<S: Simd>(row: u16x16<S>) -> u32x16<S> {
        u32::from_narrow(row)
    }

    #[inline(always)]
    fn before_in_half<S: Simd>(row: u16x16<S>) -> u16x16<S> {
        u16x16::splat(row.simd, Self::FAR).slide_within_blocks::<7>(row)
    }

    #[inline(always)]
    fn after_in_half<S: Simd>(row: u16x16<S>) -> u16x16<S> {
        row.slide_within_blocks::<1>(Self::FAR)
    }

    #[inline(always)]
    fn wrapped(value: usize) -> Self {
        value as Self
    }
}

impl Lane for u32 {
    type Row<S: Simd> = u32x16<S>;
    const NARROW: bool = false;

    #[inline(always)]
    fn pick<'a>(_: &'a mut Vec<u16>, wide: &'a mut Vec<u32>) -> &'a mut Vec<Self> {
        wide
    }

    zip_halves!();

    #[inline(always)]
    fn as_wide(distances: &mut [u32]) -> Option<&mut [u32]> { Some(distances) }

    #[inline(always)]
    fn from_narrow<S: Simd>(row: u16x16<S>) -> u32x16<S> {
        let (left, right) = row.widen();
        left.combine(right)
    }

    #[inline(always)]
    fn widened<S: Simd>(row: u32x16<S>) -> u32x16<S> {
        row
    }

    #[inline(always)]
    fn before_in_half<S: Simd>(row: u32x16<S>) -> u32x16<S> {
        let (low, high) = row.split();
        low.shift_elements_right::<1>(Self::FAR).combine(high.shift_elements_right::<1>(Self::FAR))
    }

    #[inline(always)]
    fn after_in_half<S: Simd>(row: u32x16<S>) -> u32x16<S> {
        let (low, high) = row.split();
        low.slide::<1>(Self::FAR).combine(high.slide::<1>(Self::FAR))
    }

    #[inline(always)]
    fn wrapped(value: usize) -> Self {
        value as Self
    }
}

/// The widest instructions that this processor has.
#[inline]
pub(crate) fn level() -> Level {
    #[cfg(test)]
    if let Some(forced) = testing::FORCED.get() {
        return forced;
    }
    Level::try_detect().unwrap_or(Level::baseline())
}

/// Evaluates `$work` with `$simd` bound to the widest instructions that this processor has.
macro_rules! vectorised {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!($crate::engine::level(), $simd => $work)
    };
}
pub(crate) use vectorised;

/// Runs `$body` for each strip of a window. Unrolled, it keeps strips in registers and sheds its
/// bounds checks; that is not worth the build time for short vectors, nor the stack in a debug build.
macro_rules! each_depth {
    ($simd:ty, $depth:ident => $body:block) => {
        if const { <$simd as Simd>::u8s::LEN >= 32 && !cfg!(debug_assertions) } {
            each_depth!(@unrolled $depth $body 0 1 2 3 4 5 6 7);
        } else {
            #[allow(clippy::needless_range_loop, reason = "the unrolled form needs an index")]
            for $depth in 0..HALF $body
        }
    };
    (@unrolled $depth:ident $body:block $($number:literal)*) => {
        $({ let $depth: usize = $number; $body })*
    };
}
pub(super) use each_depth;

#[cfg(test)]
pub(crate) mod testing {
    extern crate std;
    use core::cell::Cell;
    use fearless_simd::Level;

    std::thread_local!(pub(crate) static FORCED: Cell<Option<Level>> = const { Cell::new(None) });
}
