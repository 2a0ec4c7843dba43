//! One visit to a window: loads it, settles it, stores it, and reports what its neighbours must know.

use super::aim::Aim;
use super::fold::{HALF, Strip, Strips, transpose};
use super::frame::Frame;
use super::lanes::{Lane, each_depth};
use super::sweep::{Ground, settle};
use super::tile_net::Moves;
use super::windows::News;
use crate::grid::{CellLayout, WINDOW};
use fearless_simd::{prelude::*, u8x16, u16x16, u32x16};

const LAST: usize = WINDOW - 1;
/// The key of a border where nothing improved is at least this.
pub(super) const NO_KEY: u32 = 1 << 30;

/// What a visit works on.
pub(super) struct Visit<'a> {
    pub(super) layout: &'a CellLayout,
    pub(super) moves: &'a Moves,
    pub(super) costs: &'a [u8],
    pub(super) aim: Option<&'a Aim>,
    /// The stored column and row of the window's top left cell.
    pub(super) corner: (usize, usize),
    pub(super) news: News,
}

/// What a visit changed.
#[derive(Default)]
pub(super) struct Settled {
    /// The lowest key among the improved cells that each neighbouring window shares: top, bottom,
    /// left, right, then top left, top right, bottom left, bottom right.
    pub(super) keys: [u32; 8],
    /// Covers the improved cells on the borders.
    pub(super) news: News,
    pub(super) sweeps: usize,
    /// How many cells improved.
    pub(super) improved: usize,
}

impl Visit<'_> {
    /// Returns false, and stores nothing, if distances come too near the limit of the lanes for
    /// their neighbours' to be held.
    #[inline(always)]
    pub(super) fn make<S: Simd, L: Lane, F: Frame<Lane = L>, const N: usize, const CUT: bool>(
        &self,
        simd: S,
        frame: F,
        distances: &mut [F::Stored],
        settled: &mut Settled,
    ) -> bool {
        let (stride, moves) = (self.layout.stride as u32 as usize, *self.moves);
        let (first, span) = (self.layout.index_at(self.corner), LAST * stride + WINDOW);
        let (costs, distances) = (&self.costs[first..][..span], &mut distances[first..][..span]);
        // Loading every other band of hexes upside down keeps the shifted rows odd.
        let flip = if N == 6 && moves.is_shifted(self.corner.1) { LAST } else { 0 };
        let starts = |depth: usize| ((depth ^ flip) * stride, (depth ^ flip ^ LAST) * stride);
        let splat = |value: u32| Strip::<S, L>::splat(simd, L::wrapped(value as usize));
        let (zero, far) = (splat(0), Strip::splat(simd, L::FAR));

        let mut ground = [Ground { entry: zero, extra: zero, corner: zero }; HALF];
        let (mut before, mut dearest) = ([zero; HALF], zero);
        let corner_wall = if moves.open_needed == 0 { zero } else { far };
        each_depth!(S, depth => {
            let (upper, lower) = starts(depth);
            let cost = fold_costs::<S, L>(simd, &costs[upper..], &costs[lower..], moves.cap);
            let held = Strip::fold(frame.load(simd, &distances[upper..]), frame.load(simd, &distances[lower..]));
            let wall = cost.far_if_equal(zero);
            let shut = if F::HIDES_LOW { cost.min(held).far_if_equal(zero) } else { wall };
            let entry = if F::Stored::NARROW { cost } else { cost.times(splat(moves.straight)) }.or(shut);
            let extra = cost.times(splat(moves.diagonal - moves.straight));
            ground[depth] = Ground { entry, extra, corner: wall.and(corner_wall) };
            (before[depth], dearest) = (held.plus(entry).min(far), dearest.max(cost));
        });

        let mut new = before;
        let largest = |strip: Strip<S, L>| -> u64 { strip.even.max(strip.odd).reduce_max().into() };
        let dearest = largest(dearest);
        settled.sweeps = settle::<S, L, N, CUT>(&ground, &mut new, dearest > 1 || moves.open_needed < 2, self.news.sideways);

        let (mut highest, mut kept) = (zero, zero);
        each_depth!(S, depth => {
            let (distance, same) = (new[depth].minus(ground[depth].entry), new[depth].far_if_equal(before[depth]));
            new[depth] = distance.or(same).and(far);
            (highest, kept) = (highest.max(new[depth].xor(same)), kept.minus(same));
        });
        let highest = largest(highest) as u32;
        let needed = if F::HIDES_LOW {
            let highest = highest.max(self.news.highest.wrapping_sub(frame.base()));
            u64::from(highest) + 2 * dearest * u64::from(moves.diagonal)
        } else {
            u64::from(highest) + moves.headroom()
        };
        if needed >= L::FAR.into() {
            return false;
        }
        each_depth!(S, depth => {
            let ((upper, lower), rows) = (starts(depth), new[depth].unfold());
            frame.lower::<S>(rows.0, &mut distances[upper..]);
            frame.lower::<S>(rows.1, &mut distances[lower..]);
        });
        settled.improved = WINDOW * WINDOW - ((kept.even + kept.odd).reduce_sum().into() & L::FAR.into()) as usize;
        settled.news.highest = highest.wrapping_add(frame.base());
        self.report::<S, L, N>(&new, (frame.base(), flip), settled);
        true
    }

    /// `new` holds the improved distances, counted from `base`, and `FAR` elsewhere.
    #[inline(always)]
    fn report<S: Simd, L: Lane, const N: usize>(
        &self,
        new: &Strips<S, L>,
        (base, flip): (u32, usize),
        settled: &mut Settled,
    ) {
        let (pairs, (first, last)) = (transpose(new), new[0].unfold());
        let (top, bottom) = if flip == 0 { (first, last) } else { (last, first) };
        // The lower rows are turned round, so each side is half in one column and half in the other.
        let simd = top.token();
        let is_upper = L::Row::<S>::from_fn(simd, L::wrapped).simd_lt(L::wrapped(HALF));
        let (one, other) = (pairs[0].even, pairs[HALF - 1].odd);
        let (left, right) = (is_upper.select(one, other), is_upper.select(other, one));
        let key = |lane: L| if lane == L::FAR { NO_KEY } else { (lane.into() as u32).wrapping_add(base) };
        settled.news.lowest = key(top.min(bottom).min(one).min(other).reduce_min());
        let Some(aim) = self.aim else {
            let sides = [key(top.reduce_min()), key(bottom.reduce_min()), key(left.reduce_min()), key(right.reduce_min())];
            settled.keys[..4].copy_from_slice(&sides);
            if N != 4 {
                settled.keys[4..].copy_from_slice(&[key(top[0]), key(top[LAST]), key(bottom[0]), key(bottom[LAST])]);
            }
            return;
        };
        let (column, row) = (self.corner.0 as u32, self.corner.1 as u32);
        let columns = u32x16::from_fn(simd, |lane| lane as u32) + column;
        let rows = (u32x16::from_fn(simd, |lane| if lane < HALF { lane } else { lane ^ (HALF - 1) } as u32) ^ flip as u32) + row;
        let splat = |value: u32| u32x16::splat(simd, value);
        let keys = core::convert::identity(#[inline(always)] |border: L::Row<S>, cells| {
            let border = L::widened::<S>(border);
            let keys = border + base + aim.estimates::<S, N>(self.moves, cells);
            border.simd_eq(L::FAR.into() as u32).select(splat(NO_KEY), keys)
        });
        let (top, bottom) = (keys(top, (columns, splat(row))), keys(bottom, (columns, splat(row + LAST as u32))));
        let (left, right) = (keys(left, (splat(column), rows)), keys(right, (splat(column + LAST as u32), rows)));
        settled.keys[..4].copy_from_slice(&[top.reduce_min(), bottom.reduce_min(), left.reduce_min(), right.reduce_min()]);
        if N != 4 {
            settled.keys[4..].copy_from_slice(&[top[0], top[LAST], bottom[0], bottom[LAST]]);
        }
    }
}

/// [`Strip::fold`] for two rows of costs. Neighbouring bytes are the halves of one narrow lane.
#[inline(always)]
fn fold_costs<S: Simd, L: Lane>(simd: S, upper: &[u8], lower: &[u8], cap: u8) -> Strip<S, L> {
    let lower = u8x16::from_slice(simd, &lower[..WINDOW]).reverse();
    let bytes = u8x16::from_slice(simd, &upper[..WINDOW]).combine(lower).min(cap);
    let pairs: u16x16<S> = bytes.bitcast();
    let (low, high) = (L::from_narrow::<S>(pairs & 0xFF), L::from_narrow::<S>(pairs >> 8));
    let (even, odd) = if cfg!(target_endian = "little") { (low, high) } else { (high, low) };
    Strip { even, odd }
}
