//! What a window tells its neighbours after a visit.

use super::aim::Aim;
use super::fold::{HALF, Strips, transpose};
use super::lanes::Lane;
use super::net::Distance;
use super::rows::Row;
use super::tile_net::Moves;
use super::windows::Window;
use crate::grid::PITCH;
use fearless_simd::{prelude::*, u32x16};

/// The windows beside one: above, below, to either side, then at the corners.
pub(super) const BESIDE: [(i32, i32); 8] =
    [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];

/// For each window in [`BESIDE`], the lowest key among the improved cells that it shares.
pub(super) type Keys = [u32; 8];
/// The key of a border where nothing improved.
pub(super) const NO_KEY: u32 = u32::MAX;

/// The improved distances on each side, and `FAR` elsewhere. Columns run from either end to the
/// middle.
#[derive(Clone, Copy)]
pub(super) struct Borders<R> {
    top: R,
    bottom: R,
    left: R,
    right: R,
}

impl<S: Simd, R: Row<S> + ExtractToken<S = S>> Borders<R> {
    #[inline(always)]
    pub(super) fn of(strips: &Strips<R>, is_flipped: R::Mask) -> Self {
        let (pairs, (first, last)) = (transpose(strips), strips[0].unfold());
        // The lower rows are turned round, so each side is half in one column and half in the other.
        let lanes = R::from_fn(first.token(), |lane| R::Element::wrapped(lane % (2 * HALF)));
        let is_upper = lanes.simd_lt(R::Element::wrapped(HALF));
        let (left, right) = R::swap_if(is_upper, (pairs[HALF - 1].odd, pairs[0].even));
        let (top, bottom) = R::swap_if(is_flipped, (first, last));
        Self { top, bottom, left, right }
    }

    #[inline(always)]
    pub(super) fn share(self, window: usize) -> Borders<R::Share> {
        let [top, bottom, left, right] = [self.top, self.bottom, self.left, self.right];
        Borders {
            top: top.share(window),
            bottom: bottom.share(window),
            left: left.share(window),
            right: right.share(window),
        }
    }

    #[inline(always)]
    fn least(self) -> [R::Element; 8] {
        let Self { top, bottom, left, right } = self;
        let [a, b, c, d] =
            [top.reduce_min(), bottom.reduce_min(), left.reduce_min(), right.reduce_min()];
        [a, b, c, d, top[0], top[PITCH], bottom[0], bottom[PITCH]]
    }

    /// The lowest distance of all. Lanes count from `base`.
    #[inline(always)]
    pub(super) fn lowest(self, base: u32) -> u32 {
        let lowest = self.top.min(self.bottom).min(self.left).min(self.right).reduce_min();
        (lowest.into() as u32).wrapping_add(base)
    }

    /// Keys that are distances.
    #[inline(always)]
    pub(super) fn keys(self, base: u32) -> Keys {
        let mut keys = [NO_KEY; 8];
        for (key, lane) in keys.iter_mut().zip(self.least()) {
            if lane != R::Element::FAR {
                *key = (lane.into() as u32).wrapping_add(base);
            }
        }
        keys
    }

    /// Keys that add an estimate of the walk to the aim.
    #[inline(always)]
    pub(super) fn aimed_keys<const N: usize>(
        self,
        base: u32,
        (window, is_flipped): (Window, bool),
        (aim, moves): (&Aim, &Moves),
    ) -> Keys {
        let (simd, (column, row)) = (self.top.token(), window.corner());
        let splat = |value: usize| u32x16::splat(simd, value as u32);
        let columns = u32x16::from_fn(simd, |lane| lane as u32) + splat(column);
        let rows = u32x16::from_fn(simd, |lane| (lane ^ (lane / HALF * (HALF - 1))) as u32);
        let rows = (rows ^ splat(PITCH * usize::from(is_flipped))) + splat(row);
        let sides = [
            (self.top, (columns, splat(row))),
            (self.bottom, (columns, splat(row + PITCH))),
            (self.left, (splat(column), rows)),
            (self.right, (splat(column + PITCH), rows)),
        ];
        let mut keys = [u32x16::splat(simd, NO_KEY); 4];
        for (keys, (border, cells)) in keys.iter_mut().zip(sides) {
            let border = R::widened(border.share(0));
            let total = border + base + aim.estimates::<S, N>(moves, cells);
            *keys = border.simd_eq(R::Element::FAR.into() as u32).select(*keys, total);
        }
        let [top, bottom, left, right] = keys;
        Borders { top, bottom, left, right }.least()
    }
}
