//! How stored distances become the lanes that the kernel works in, and get back.

use super::lanes::Lane;
use super::rows::Row;
use super::windows::News;
use crate::grid::WINDOW;
use fearless_simd::{i32x16, prelude::*, u16x16, u16x32, u32x16};

pub(super) trait Frame: Copy {
    type Stored: Lane;
    type Lane: Lane;
    type Row<S: Simd>: Row<S, Element = Self::Lane, Share = Self::Row<S>>;
    /// Whether lanes count from a base that differs from visit to visit.
    const IS_RELATIVE: bool = false;

    fn new(news: News) -> Self;

    /// What a lane of 0 is as a distance.
    #[inline(always)]
    fn base(self) -> u32 {
        0
    }

    fn load<S: Simd>(self, simd: S, row: &[Self::Stored]) -> Self::Row<S>;

    /// Stores the lanes that are lower than what is there.
    fn lower<S: Simd>(self, new: Self::Row<S>, row: &mut [Self::Stored]);
}

/// A frame whose lanes are narrow enough for two windows to share a vector.
pub(super) trait Pairable: Frame {
    type Pair<S: Simd>: Row<S, Element = Self::Lane, Share = Self::Row<S>>;
}

impl Pairable for Narrow {
    type Pair<S: Simd> = u16x32<S>;
}

impl Pairable for Relative {
    type Pair<S: Simd> = u16x32<S>;
}

macro_rules! as_stored {
    ($($name:ident: $lane:ty, $row:ident;)*) => {$(
        /// Lanes are the distances as they are stored.
        #[derive(Clone, Copy)]
        pub(super) struct $name;

        impl Frame for $name {
            type Stored = $lane;
            type Lane = $lane;
            type Row<S: Simd> = $row<S>;

            #[inline(always)]
            fn new(_: News) -> Self {
                Self
            }

            #[inline(always)]
            fn load<S: Simd>(self, simd: S, row: &[$lane]) -> $row<S> {
                $row::from_slice(simd, &row[..WINDOW])
            }

            #[inline(always)]
            fn lower<S: Simd>(self, new: $row<S>, row: &mut [$lane]) {
                new.min(self.load(new.simd, row)).store_slice(&mut row[..WINDOW]);
            }
        }
    )*};
}

as_stored! {
    Narrow: u16, u16x16;
    Wide: u32, u32x16;
}

/// Wide distances in narrow lanes, which count from the lowest that is news. Any lower one is held
/// as 0, which does no harm: its neighbours have had a better offer from it already.
#[derive(Clone, Copy)]
pub(super) struct Relative(u32);

impl Frame for Relative {
    type Stored = u32;
    type Lane = u16;
    type Row<S: Simd> = u16x16<S>;
    const IS_RELATIVE: bool = true;

    #[inline(always)]
    fn new(news: News) -> Self {
        Self(news.lowest)
    }

    #[inline(always)]
    fn base(self) -> u32 {
        self.0
    }

    #[inline(always)]
    fn load<S: Simd>(self, simd: S, row: &[u32]) -> u16x16<S> {
        const MIDDLE: u16 = 1 << 15;
        let centred = Wide.load(simd, row) - self.0.wrapping_add(MIDDLE.into());
        let (left, right) = centred.bitcast::<i32x16<S>>().split();
        left.saturating_narrow(right).bitcast::<u16x16<S>>() ^ MIDDLE
    }

    #[inline(always)]
    fn lower<S: Simd>(self, new: u16x16<S>, row: &mut [u32]) {
        let (old, new) = (Wide.load(new.simd, row), u32x16::from_narrow(new));
        new.simd_eq(u32::from(u16::MAX))
            .select(old, old.min(new + self.0))
            .store_slice(&mut row[..WINDOW]);
    }
}
