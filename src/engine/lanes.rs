//! The widths of stored distances, the choice of vector instructions at run time, and hints
//! that keep them fed.

use super::net::Distance;
use alloc::vec::Vec;
use core::hint::black_box;
use fearless_simd::{Level, prelude::*};

/// A distance that fills the lanes of a vector. `FAR` is all ones below some bit, so that `|`
/// blocks a step.
pub(crate) trait Lane: Distance + SimdIntElement {
    /// Whether distances count whole steps in 16 bits.
    const NARROW: bool;

    /// The low bits of `value`.
    fn wrapped(value: usize) -> Self;

    /// Whichever of two buffers holds this type.
    fn pick<'a>(narrow: &'a mut Vec<u16>, wide: &'a mut Vec<u32>) -> &'a mut Vec<Self>;

    /// The same distances, under the name of their type.
    fn named(distances: &mut [Self]) -> Width<'_>;
}

pub(crate) enum Width<'a> {
    Narrow(&'a mut [u16]),
    Wide(&'a mut [u32]),
}

impl Lane for u16 {
    const NARROW: bool = true;

    #[inline(always)]
    fn wrapped(value: usize) -> Self {
        value as Self
    }

    #[inline(always)]
    fn pick<'a>(narrow: &'a mut Vec<u16>, _: &'a mut Vec<u32>) -> &'a mut Vec<Self> {
        narrow
    }

    #[inline(always)]
    fn named(distances: &mut [Self]) -> Width<'_> {
        Width::Narrow(distances)
    }
}

impl Lane for u32 {
    const NARROW: bool = false;

    #[inline(always)]
    fn wrapped(value: usize) -> Self {
        value as Self
    }

    #[inline(always)]
    fn pick<'a>(_: &'a mut Vec<u16>, wide: &'a mut Vec<u32>) -> &'a mut Vec<Self> {
        wide
    }

    #[inline(always)]
    fn named(distances: &mut [Self]) -> Width<'_> {
        Width::Wide(distances)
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

/// Starts to bring an entry into the cache. It need not exist.
#[inline(always)]
pub(crate) fn prefetch<T>(entries: &[T], index: usize) {
    branches::prefetch_read_data::<T, 0>(entries.as_ptr().wrapping_add(index));
}

/// Gives the caller a stack frame aligned for the widest vectors. Without one, the compiler may
/// spill them across cache lines and pages.
#[inline(always)]
pub(super) fn align_stack() {
    #[repr(align(64))]
    struct Line(#[expect(dead_code, reason = "it only takes up room")] u8);
    black_box(&Line(black_box(0)));
}

/// Runs `$body` for each strip of a window. Unrolled, it keeps strips in registers and sheds its
/// bounds checks; only for pairs of windows is that worth the build time, and never the stack in a
/// debug build.
macro_rules! each_depth {
    ($row:ty, $depth:ident => $body:block) => {
        if const { <$row>::LEN > 2 * HALF && !cfg!(debug_assertions) } {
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
