//! The vectors that kernels work in, and the choice of instructions at run time.

use super::net::Distance;
use super::tile_net::Moves;
use crate::grid::WINDOW;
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

    /// A sum that is at least `FAR` if either term is, for up to four terms.
    #[inline(always)]
    fn plus<S: Simd>(a: Self::Row<S>, b: Self::Row<S>) -> Self::Row<S> {
        if Self::NARROW { a.saturating_add(b) } else { a + b }
    }
}

impl Lane for u16 {
    type Row<S: Simd> = u16x16<S>;
    const NARROW: bool = true;

    #[inline(always)]
    fn pick<'a>(narrow: &'a mut Vec<u16>, _: &'a mut Vec<u32>) -> &'a mut Vec<Self> {
        narrow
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

    #[inline(always)]
    fn wrapped(value: usize) -> Self {
        value as Self
    }
}

/// What a straight step into each of the first cells of `costs` costs, and what a diagonal one
/// costs on top. Both are 0 on walls.
#[inline(always)]
pub(crate) fn entry_costs<S: Simd, L: Lane>(
    simd: S,
    costs: &[u8],
    moves: &Moves,
) -> (L::Row<S>, L::Row<S>) {
    let bytes = &costs[..WINDOW];
    let cost = L::Row::<S>::from_fn(
        simd,
        #[inline(always)]
        |lane| bytes[lane].into(),
    );
    let cost = cost.min(L::from(moves.cap));
    let times = |length: u32| L::wrapped(length as usize);
    if L::NARROW {
        (cost, cost)
    } else {
        (cost * times(moves.straight), cost * times(moves.diagonal - moves.straight))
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

/// Runs `$body` for each row of a window. Unrolled, it keeps rows in registers and sheds its bounds
/// checks; that is not worth the build time for short vectors, nor the stack in a debug build.
macro_rules! each_row {
    ($simd:ty, $row:ident => $body:block) => {
        if const { <$simd as Simd>::u8s::LEN >= 32 && !cfg!(debug_assertions) } {
            each_row!(@unrolled $row $body 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
        } else {
            #[allow(clippy::needless_range_loop, reason = "the unrolled form needs an index")]
            for $row in 0..WINDOW $body
        }
    };
    (@unrolled $row:ident $body:block $($number:literal)*) => {
        $({ let $row: usize = $number; $body })*
    };
}
pub(super) use each_row;

#[cfg(test)]
pub(crate) mod testing {
    extern crate std;
    use core::cell::Cell;
    use fearless_simd::Level;

    std::thread_local!(pub(crate) static FORCED: Cell<Option<Level>> = const { Cell::new(None) });
}
