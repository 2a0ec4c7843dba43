//! How stored distances become the lanes that the kernel works in, and get back.

use super::lanes::Lane;
use crate::grid::WINDOW;
use core::marker::PhantomData;
use fearless_simd::{i32x16, prelude::*, u16x16, u32x16};

pub(super) trait Frame: Copy {
    type Stored: Lane;
    type Lane: Lane;
    /// Whether a lane of 0 stands for a distance too low to be shown, and so to be improved.
    const HIDES_LOW: bool;

    /// What a lane of 0 would be as a distance.
    fn base(self) -> u32;

    fn load<S: Simd>(self, simd: S, row: &[Self::Stored]) -> <Self::Lane as Lane>::Row<S>;

    /// Stores the lanes that are not `FAR`.
    fn lower<S: Simd>(self, new: <Self::Lane as Lane>::Row<S>, row: &mut [Self::Stored]);
}

/// Lanes are the distances as they are stored.
#[derive(Clone, Copy)]
pub(super) struct Whole<L>(pub(super) PhantomData<L>);

impl<L: Lane> Frame for Whole<L> {
    type Stored = L;
    type Lane = L;
    const HIDES_LOW: bool = false;

    #[inline(always)]
    fn base(self) -> u32 {
        0
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, row: &[L]) -> L::Row<S> {
        L::Row::<S>::from_slice(simd, &row[..WINDOW])
    }

    #[inline(always)]
    fn lower<S: Simd>(self, new: L::Row<S>, row: &mut [L]) {
        new.min(self.load(new.token(), row)).store_slice(&mut row[..WINDOW]);
    }
}

/// Wide distances in narrow lanes, which count from just below the lowest that has news to pass on.
#[derive(Clone, Copy)]
pub(super) struct Relative {
    pub(super) lowest: u32,
}

impl Frame for Relative {
    type Stored = u32;
    type Lane = u16;
    const HIDES_LOW: bool = true;

    #[inline(always)]
    fn base(self) -> u32 {
        self.lowest.wrapping_sub(1)
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, row: &[u32]) -> u16x16<S> {
        const MIDDLE: u16 = 1 << 15;
        let centred = u32x16::from_slice(simd, &row[..WINDOW]) - self.base().wrapping_add(MIDDLE.into());
        let (left, right) = centred.bitcast::<i32x16<S>>().split();
        left.saturating_narrow(right).bitcast::<u16x16<S>>() ^ MIDDLE
    }

    #[inline(always)]
    fn lower<S: Simd>(self, new: u16x16<S>, row: &mut [u32]) {
        let (old, new) = (u32x16::from_slice(new.simd, &row[..WINDOW]), u16::widened(new));
        new.simd_eq(u32::from(u16::MAX)).select(old, new + self.base()).store_slice(&mut row[..WINDOW]);
    }
}
