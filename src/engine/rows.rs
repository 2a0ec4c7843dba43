//! The vectors that the kernel works in. Each holds sixteen lanes of one window, or of two windows
//! side by side. Lanes come in groups of eight, within which processors move them quickest.

use super::lanes::Lane;
use super::net::Distance;
use super::x86;
use crate::grid::WINDOW;
use fearless_simd::{prelude::*, u8x16, u16x16, u16x32, u32x16};

/// The lanes in a group.
pub(super) const GROUP: usize = 8;

pub(super) trait Row<S: Simd>: SimdInt<S, Element: Lane> + ExtractToken<S = S> {
    /// One window's share of the lanes.
    type Share: Row<S, Element = Self::Element>;

    /// `share` is asked for each window in turn.
    fn from_shares(share: impl Fn(usize) -> Self::Share) -> Self;
    fn share(self, window: usize) -> Self::Share;
    fn from_narrow(narrow: u16x16<S>) -> Self::Share;
    fn widened(share: Self::Share) -> u32x16<S>;

    /// For each lane, the one before it in its group, or `FAR`.
    fn before(self) -> Self;

    /// For each lane, the one after it in its group, or `FAR`.
    fn after(self) -> Self;

    /// Interleaves each group with the same group of `other`.
    fn zip_groups(self, other: Self) -> (Self, Self);

    /// A window's width of bytes, as lanes.
    #[inline(always)]
    fn from_bytes_of(simd: S, bytes: &[u8]) -> Self::Share {
        let (low, high) = u8x16::from_slice(simd, bytes).widen();
        Self::from_narrow(low.combine(high))
    }

    /// Swaps the marked lanes of two rows.
    #[inline(always)]
    fn swap_if(marked: Self::Mask, (a, b): (Self, Self)) -> (Self, Self) {
        (marked.select(b, a), marked.select(a, b))
    }

    /// Reverses each share.
    #[inline(always)]
    fn reversed(self) -> Self {
        self.reverse()
    }

    /// In each share: the even lanes of `upper` and of `lower` reversed, then the odd ones.
    #[inline(always)]
    fn fold(upper: Self, lower: Self) -> (Self, Self) {
        upper.deinterleave(lower.reverse())
    }

    #[inline(always)]
    fn unfold(even: Self, odd: Self) -> (Self, Self) {
        let (upper, lower) = even.interleave(odd);
        (upper, lower.reverse())
    }

    /// A sum that is at least `FAR` if either term is, for up to four terms.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        if Self::Element::NARROW { self.saturating_add(other) } else { self + other }
    }
}

macro_rules! one_window {
    () => {
        type Share = Self;

        #[inline(always)]
        fn from_shares(share: impl Fn(usize) -> Self) -> Self {
            share(0)
        }

        #[inline(always)]
        fn share(self, _: usize) -> Self {
            self
        }

        #[inline(always)]
        fn zip_groups(self, other: Self) -> (Self, Self) {
            let (a, b) = (self.split(), other.split());
            let (low, high) = (a.0.interleave(b.0), a.1.interleave(b.1));
            (low.0.combine(high.0), low.1.combine(high.1))
        }
    };
}

macro_rules! narrow_lanes {
    () => {
        #[inline(always)]
        fn from_narrow(narrow: u16x16<S>) -> u16x16<S> {
            narrow
        }

        #[inline(always)]
        fn widened(share: u16x16<S>) -> u32x16<S> {
            u32x16::from_narrow(share)
        }

        #[inline(always)]
        fn before(self) -> Self {
            Self::splat(self.simd, u16::FAR).slide_within_blocks::<7>(self)
        }

        #[inline(always)]
        fn after(self) -> Self {
            self.slide_within_blocks::<1>(u16::FAR)
        }
    };
}

impl<S: Simd> Row<S> for u16x16<S> {
    one_window!();
    narrow_lanes!();
}

impl<S: Simd> Row<S> for u32x16<S> {
    one_window!();

    #[inline(always)]
    fn from_narrow(narrow: u16x16<S>) -> Self {
        let (low, high) = narrow.widen();
        low.combine(high)
    }

    #[inline(always)]
    fn widened(share: Self) -> Self {
        share
    }

    #[inline(always)]
    fn before(self) -> Self {
        let (low, high) = self.split();
        low.shift_elements_right::<1>(u32::FAR).combine(high.shift_elements_right::<1>(u32::FAR))
    }

    #[inline(always)]
    fn after(self) -> Self {
        let (low, high) = self.split();
        low.slide::<1>(u32::FAR).combine(high.slide::<1>(u32::FAR))
    }
}

/// Rearranges both shares alike. `$source` numbers the share of `$a` from 0 and that of `$b` from 16.
macro_rules! pick {
    ($a:expr, $b:expr, |$lane:ident| $source:expr) => {
        $a.concat_swizzle_dyn(
            $b,
            const {
                let (mut bytes, mut byte) = ([0_u8; 64], 0);
                while byte < 64 {
                    let $lane: usize = byte / 2 % WINDOW;
                    bytes[byte] =
                        ($source / WINDOW * 64 + byte / 32 * 32 + $source % WINDOW * 2 + byte % 2)
                            as u8;
                    byte += 1;
                }
                bytes
            },
        )
    };
}

impl<S: Simd> Row<S> for u16x32<S> {
    type Share = u16x16<S>;
    narrow_lanes!();

    #[inline(always)]
    fn from_shares(share: impl Fn(usize) -> u16x16<S>) -> Self {
        share(0).combine(share(1))
    }

    #[inline(always)]
    fn share(self, window: usize) -> u16x16<S> {
        if window == 0 { self.split().0 } else { self.split().1 }
    }

    #[inline(always)]
    fn zip_groups(self, other: Self) -> (Self, Self) {
        x86::zip_groups(self, other).unwrap_or_else(
            #[inline(always)]
            || {
                let (first, second) = (
                    self.share(0).zip_groups(other.share(0)),
                    self.share(1).zip_groups(other.share(1)),
                );
                (first.0.combine(second.0), first.1.combine(second.1))
            },
        )
    }

    #[inline(always)]
    fn reversed(self) -> Self {
        pick!(self, self, |lane| 15 - lane)
    }

    #[inline(always)]
    fn fold(upper: Self, lower: Self) -> (Self, Self) {
        (
            pick!(upper, lower, |lane| if lane < 8 { 2 * lane } else { 47 - 2 * lane }),
            pick!(upper, lower, |lane| if lane < 8 { 2 * lane + 1 } else { 46 - 2 * lane }),
        )
    }

    #[inline(always)]
    fn unfold(even: Self, odd: Self) -> (Self, Self) {
        (
            pick!(even, odd, |lane| lane % 2 * 16 + lane / 2),
            pick!(even, odd, |lane| (15 - lane) % 2 * 16 + 15 - lane / 2),
        )
    }
}
