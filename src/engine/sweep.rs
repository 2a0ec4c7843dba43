//! The vector kernel: settles every distance within one window.
//!
//! A sweep relaxes each row from the one above it and from the one below, a whole row at a time.
//! Steps along rows are made by transposing the window and sweeping again. The kernel works on
//! each cell's distance plus the cost of entering it, which is what a neighbour would pay: walls
//! then stay `FAR` by themselves, and a straight step is one add and one minimum.

use super::fold::{HALF, Strip, Strips, transpose};
use super::lanes::Lane;
use super::rows::Row;
use super::tile_net::Moves;
use fearless_simd::prelude::*;

// Rules for diagonals, each with a kernel of its own.
/// Both side cells must be open, or neither need be.
pub(super) const ANY: u8 = 0;
/// One side cell must be open.
pub(super) const CUT: u8 = 1;
/// Both must be, and every open cell costs 1.
pub(super) const EVEN: u8 = 2;

const INNERMOST: usize = HALF - 1;

/// A strip's costs.
#[derive(Clone, Copy)]
pub(super) struct Ground<R> {
    /// A straight step into the cell; `FAR` on walls.
    pub(super) entry: Strip<R>,
    /// What a diagonal step into it costs on top. Under `EVEN`, `FAR` on walls.
    pub(super) extra: Strip<R>,
    /// `FAR` on walls if diagonals mind them, else 0.
    pub(super) corner: Strip<R>,
}

impl<S: Simd, R: Row<S> + ExtractToken<S = S>> Ground<R> {
    /// With `whole_steps`, every step has length 1 and no corner matters.
    #[inline(always)]
    pub(super) fn new<const RULE: u8>(costs: Strip<R>, moves: &Moves, whole_steps: bool) -> Self {
        let splat =
            |value: u32| Strip::<R>::splat(costs.even.token(), R::Element::wrapped(value as usize));
        let (straight, extra) = (splat(moves.straight), splat(moves.diagonal - moves.straight));
        let is_wall = costs.far_if_equal(splat(0));
        let costs = costs.min(splat(moves.cap.into()));
        let corner = is_wall.and(splat(if moves.open_needed == 0 { 0 } else { u32::MAX }));
        if whole_steps {
            Self { entry: costs.or(is_wall), extra: splat(0), corner: splat(0) }
        } else if RULE == EVEN {
            Self { entry: straight.or(is_wall), extra: extra.or(is_wall), corner }
        } else {
            Self { entry: costs.times(straight).or(is_wall), extra: costs.times(extra), corner }
        }
    }
}

/// The best that the strip at `depth` can get from the one beside it, which holds `values`. If
/// they are hexes, the odd rows are the shifted ones.
#[inline(always)]
fn offer<S: Simd, R: Row<S>, const N: usize, const RULE: u8>(
    held: Strip<R>,
    values: Strip<R>,
    (from, to): (&Ground<R>, &Ground<R>),
    depth: usize,
) -> Strip<R> {
    if N == 4 {
        held.min(values.plus(to.entry))
    } else if N == 6 {
        let other = if depth % 2 == 1 { values.right() } else { values.left() };
        held.min(values.plus(to.entry)).min(other.plus(to.entry))
    } else if RULE == EVEN {
        // A diagonal costs a straight step and the extra, and needs all four cells open.
        let straight = values.plus(to.entry);
        let diagonal = straight.left().min(straight.right()).plus(to.extra.or(from.extra));
        held.min(straight).min(diagonal)
    } else if RULE == CUT {
        // Either side cell will do: the one in this row, or the one in that.
        let out = values.plus(from.extra);
        let left = out.left().or(from.corner.and(to.corner.left()));
        let right = out.right().or(from.corner.and(to.corner.right()));
        held.min(values.min(left).min(right).plus(to.entry))
    } else {
        let out = values.plus(from.extra.or(to.corner));
        let diagonal = out.left().min(out.right()).plus(to.entry.or(from.corner));
        held.min(values.plus(to.entry)).min(diagonal)
    }
}

struct Terrain<'a, R, const N: usize, const RULE: u8>(&'a [Ground<R>; HALF]);

impl<S: Simd, R: Row<S> + ExtractToken<S = S>, const N: usize, const RULE: u8>
    Terrain<'_, R, N, RULE>
{
    #[inline(always)]
    fn by_strip(&self, strips: &Strips<R>, from: usize, to: usize) -> Strip<R> {
        offer::<S, R, N, RULE>(strips[to], strips[from], (&self.0[from], &self.0[to]), to)
    }

    #[inline(always)]
    fn across_fold(&self, strips: &Strips<R>) -> Strip<R> {
        let (strip, to @ &Ground { entry, extra, corner }) =
            (strips[INNERMOST], &self.0[INNERMOST]);
        let from = Ground { entry, extra: extra.turned(), corner: corner.turned() };
        offer::<S, R, N, RULE>(strip, strip.turned(), (&from, to), INNERMOST)
    }

    /// In to the middle and out again, which is down and up at once.
    #[inline(always)]
    fn sweep_between_rows(&self, strips: &mut Strips<R>) {
        for to in 1..HALF {
            strips[to] = self.by_strip(strips, to - 1, to);
        }
        strips[INNERMOST] = self.across_fold(strips);
        for to in (0..INNERMOST).rev() {
            strips[to] = self.by_strip(strips, to + 1, to);
        }
    }

    /// What steps towards the middle would change. No strip waits on another, so this is quicker
    /// than a sweep.
    #[inline(always)]
    fn changes_inwards(&self, strips: &Strips<R>) -> Strip<R> {
        let mut changes = self.across_fold(strips).xor(strips[INNERMOST]);
        for to in 1..HALF {
            changes = changes.or(self.by_strip(strips, to - 1, to).xor(strips[to]));
        }
        changes
    }

    #[inline(always)]
    fn changes_along_rows(&self, strips: &Strips<R>) -> Strip<R> {
        let mut changes = strips[0].xor(strips[0]);
        for (&strip, ground) in strips.iter().zip(self.0) {
            let offer = strip.left().min(strip.right()).plus(ground.entry);
            changes = changes.or(strip.min(offer).xor(strip));
        }
        changes
    }

    /// Rightwards and leftwards at once, so that neither waits on its own last column alone.
    #[inline(always)]
    fn sweep_along_rows(&self, strips: &mut Strips<R>) {
        let mut entries = *strips;
        for (entry, ground) in entries.iter_mut().zip(self.0) {
            *entry = ground.entry;
        }
        let (entries, mut pairs) = (transpose(&entries), transpose(strips));
        let (mut rightwards, mut leftwards) = (pairs[0].even, pairs[INNERMOST].odd);
        for at in 0..HALF {
            let back = INNERMOST - at;
            if at > 0 {
                step::<S, R>(&mut rightwards, &mut pairs[at].even, entries[at].even);
                step::<S, R>(&mut leftwards, &mut pairs[back].odd, entries[back].odd);
            }
            step::<S, R>(&mut rightwards, &mut pairs[at].odd, entries[at].odd);
            step::<S, R>(&mut leftwards, &mut pairs[back].even, entries[back].even);
        }
        *strips = transpose(&pairs);
    }
}

#[inline(always)]
fn step<S: Simd, R: Row<S>>(last: &mut R, column: &mut R, entry: R) {
    *column = column.min(last.plus(entry));
    *last = *column;
}

/// Returns the number of sweeps that it took. With `sideways`, the first is along the rows.
///
/// A sweep leaves undone only paths that turn back to the row they came from. Most rules make a
/// step along that row cheaper, so it is enough to look for those.
#[inline(always)]
pub(super) fn settle<S: Simd, R: Row<S>, const N: usize, const RULE: u8>(
    ground: &[Ground<R>; HALF],
    strips: &mut Strips<R>,
    sideways: bool,
) -> usize {
    let (terrain, mut sweeps) = (Terrain::<R, N, RULE>(ground), 0);
    let mut along = sideways;
    loop {
        if along {
            terrain.sweep_along_rows(strips);
            sweeps += 1;
        }
        terrain.sweep_between_rows(strips);
        sweeps += 1;
        along = terrain.changes_along_rows(strips).any();
        let may_zigzag = N == 8 && RULE != EVEN;
        if !(along || may_zigzag && terrain.changes_inwards(strips).any()) {
            return sweeps;
        }
    }
}
