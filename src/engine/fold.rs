//! How the kernel holds a window in vectors: folded in half, with even and odd columns apart.
//!
//! The lower eight rows are turned half round and laid beside the upper eight, so one instruction
//! steps both towards the middle. Each half of a vector then stands alone, and processors move
//! lanes within a half far quicker than across the whole.

use super::lanes::{Lane, each_depth};
use crate::grid::WINDOW;
use fearless_simd::prelude::*;

/// The rows in half a window, and the lanes in half a vector.
pub(super) const HALF: usize = WINDOW / 2;

/// Two rows, equally far from the top and from the bottom.
pub(super) struct Strip<S: Simd, L: Lane> {
    pub(super) even: L::Row<S>,
    pub(super) odd: L::Row<S>,
}

/// A window's strips, from the outside in.
pub(super) type Strips<S, L> = [Strip<S, L>; HALF];

impl<S: Simd, L: Lane> Copy for Strip<S, L> {}

impl<S: Simd, L: Lane> Clone for Strip<S, L> {
    fn clone(&self) -> Self {
        *self
    }
}

macro_rules! lane_by_lane {
    ($($name:ident: |$a:ident, $b:ident| $result:expr;)*) => {$(
        #[inline(always)]
        pub(super) fn $name(self, other: Self) -> Self {
            Self {
                even: { let ($a, $b) = (self.even, other.even); $result },
                odd: { let ($a, $b) = (self.odd, other.odd); $result },
            }
        }
    )*};
}

impl<S: Simd, L: Lane> Strip<S, L> {
    lane_by_lane! {
        min: |a, b| a.min(b);
        max: |a, b| a.max(b);
        plus: |a, b| L::plus::<S>(a, b);
        minus: |a, b| a - b;
        times: |a, b| a * b;
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        far_if_equal: |a, b| a.simd_eq(b).select(L::Row::<S>::splat(a.token(), L::FAR), a ^ a);
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, value: L) -> Self {
        let row = L::Row::<S>::splat(simd, value);
        Self { even: row, odd: row }
    }

    #[inline(always)]
    pub(super) fn fold(upper: L::Row<S>, lower: L::Row<S>) -> Self {
        let (even, odd) = upper.deinterleave(lower.reverse());
        Self { even, odd }
    }

    /// The inverse of [`Self::fold`].
    #[inline(always)]
    pub(super) fn unfold(self) -> (L::Row<S>, L::Row<S>) {
        let (upper, lower) = self.even.interleave(self.odd);
        (upper, lower.reverse())
    }

    /// Swaps the two rows. For the innermost strip, that gives what lies across the fold.
    #[inline(always)]
    pub(super) fn turned(self) -> Self {
        Self { even: self.odd.reverse(), odd: self.even.reverse() }
    }

    /// Each cell's left neighbour, or `FAR`.
    #[inline(always)]
    pub(super) fn left(self) -> Self {
        Self { even: L::before_in_half::<S>(self.odd), odd: self.even }
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self { even: self.odd, odd: L::after_in_half::<S>(self.even) }
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        (self.even | self.odd).simd_ne(L::default()).any_true()
    }
}

/// Turns strips into pairs of columns, from left to right, and back again.
#[inline(always)]
pub(super) fn transpose<S: Simd, L: Lane>(strips: &Strips<S, L>) -> Strips<S, L> {
    shuffle(&shuffle(&shuffle(strips)))
}

/// Rotates the bits of each cell's strip and lane by one place.
#[inline(always)]
fn shuffle<S: Simd, L: Lane>(old: &Strips<S, L>) -> Strips<S, L> {
    let mut new = *old;
    each_depth!(S, at => { if at < HALF / 2 {
        let (a, b) = (old[at], old[(at + HALF / 2) % HALF]);
        let (even, odd) = (L::zip_halves::<S>(a.even, b.even), L::zip_halves::<S>(a.odd, b.odd));
        new[2 * at % HALF] = Strip { even: even.0, odd: odd.0 };
        new[2 * at % HALF + 1] = Strip { even: even.1, odd: odd.1 };
    }});
    new
}
