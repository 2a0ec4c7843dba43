//! How the kernel holds a window in vectors: folded in half, with even and odd columns apart.
//!
//! The lower eight rows are turned half round and laid beside the upper eight, so one instruction
//! steps both towards the middle. Each half then lies in its own group of lanes, and steps along a
//! row never leave the group.

use super::net::Distance;
use super::rows::{GROUP, Row};
use fearless_simd::prelude::*;

/// The rows in half a window.
pub(super) const HALF: usize = GROUP;

/// Two rows, equally far from the top and from the bottom.
#[derive(Clone, Copy)]
pub(super) struct Strip<R> {
    pub(super) even: R,
    pub(super) odd: R,
}

/// A window's strips, from the outside in.
pub(super) type Strips<R> = [Strip<R>; HALF];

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

impl<S: Simd, R: Row<S> + ExtractToken<S = S>> Strip<R> {
    lane_by_lane! {
        min: |a, b| a.min(b);
        max: |a, b| a.max(b);
        plus: |a, b| a.plus(b);
        minus: |a, b| a - b;
        times: |a, b| a * b;
        and: |a, b| a & b;
        or: |a, b| a | b;
        xor: |a, b| a ^ b;
        far_if_equal: |a, b| far_where::<S, R>(a.token(), a.simd_eq(b));
    }

    #[inline(always)]
    pub(super) fn splat(simd: S, value: R::Element) -> Self {
        let row = R::splat(simd, value);
        Self { even: row, odd: row }
    }

    #[inline(always)]
    pub(super) fn fold((upper, lower): (R, R)) -> Self {
        let (even, odd) = R::fold(upper, lower);
        Self { even, odd }
    }

    /// The inverse of [`Self::fold`].
    #[inline(always)]
    pub(super) fn unfold(self) -> (R, R) {
        R::unfold(self.even, self.odd)
    }

    /// Swaps the two rows. For the innermost strip, that gives what lies across the fold.
    #[inline(always)]
    pub(super) fn turned(self) -> Self {
        Self { even: self.odd.reversed(), odd: self.even.reversed() }
    }

    /// Each cell's left neighbour, or `FAR`.
    #[inline(always)]
    pub(super) fn left(self) -> Self {
        Self { even: self.odd.before(), odd: self.even }
    }

    #[inline(always)]
    pub(super) fn right(self) -> Self {
        Self { even: self.odd, odd: self.even.after() }
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        (self.even | self.odd).simd_ne(R::Element::default()).any_true()
    }
}

/// `FAR` in the marked lanes, and 0 in the others.
#[inline(always)]
fn far_where<S: Simd, R: Row<S>>(simd: S, marked: R::Mask) -> R {
    marked.select(R::splat(simd, R::Element::FAR), R::splat(simd, R::Element::default()))
}

/// Turns strips into pairs of columns, from left to right, and back again.
#[inline(always)]
pub(super) fn transpose<S: Simd, R: Row<S>>(strips: &Strips<R>) -> Strips<R> {
    let mut new = *strips;
    // Each pass rotates the bits of a cell's strip and lane by one place.
    for _ in 0..HALF.ilog2() {
        let old = new;
        for at in 0..HALF / 2 {
            let (a, b) = (old[at], old[at + HALF / 2]);
            let (even, odd) = (a.even.zip_groups(b.even), a.odd.zip_groups(b.odd));
            new[2 * at] = Strip { even: even.0, odd: odd.0 };
            new[2 * at + 1] = Strip { even: even.1, odd: odd.1 };
        }
    }
    new
}
