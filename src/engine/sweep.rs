//! The vector kernel: settles every distance within one window.
//!
//! A sweep relaxes each row from the one above it and from the one below, a whole row at a time.
//! Steps along rows are made by transposing the window and sweeping again. The kernel works on
//! each cell's distance plus the cost of entering it, which is what a neighbour would pay: walls
//! then stay `FAR` by themselves, and a straight step is one add and one minimum.

use super::fold::{HALF, Strip, Strips, transpose};
use super::lanes::{Lane, each_depth};
use fearless_simd::prelude::*;

const INNERMOST: usize = HALF - 1;

/// A strip's costs.
#[derive(Clone, Copy)]
pub(super) struct Ground<S: Simd, L: Lane> {
    /// A straight step into the cell; `FAR` on walls.
    pub(super) entry: Strip<S, L>,
    /// What a diagonal step into it costs on top.
    pub(super) extra: Strip<S, L>,
    /// `FAR` on walls if diagonals mind them, else 0.
    pub(super) corner: Strip<S, L>,
}

/// The best that the strip at `depth` can get from the one beside it, which holds `values`. If
/// they are hexes, the odd rows are the shifted ones.
#[inline(always)]
fn offer<S: Simd, L: Lane, const N: usize, const CUT: bool>(
    held: Strip<S, L>,
    values: Strip<S, L>,
    (from, to): (&Ground<S, L>, &Ground<S, L>),
    depth: usize,
) -> Strip<S, L> {
    if N == 4 {
        held.min(values.plus(to.entry))
    } else if N == 6 {
        held.min(values.min(if depth % 2 == 1 { values.right() } else { values.left() }).plus(to.entry))
    } else if CUT {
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

struct Terrain<'a, S: Simd, L: Lane, const N: usize, const CUT: bool>(&'a [Ground<S, L>; HALF]);

impl<S: Simd, L: Lane, const N: usize, const CUT: bool> Terrain<'_, S, L, N, CUT> {
    #[inline(always)]
    fn by_strip(&self, strips: &Strips<S, L>, from: usize, to: usize) -> Strip<S, L> {
        offer::<S, L, N, CUT>(strips[to], strips[from], (&self.0[from], &self.0[to]), to)
    }

    #[inline(always)]
    fn across_fold(&self, strips: &Strips<S, L>) -> Strip<S, L> {
        let (strip, to @ &Ground { entry, extra, corner }) = (strips[INNERMOST], &self.0[INNERMOST]);
        let from = Ground { entry, extra: extra.turned(), corner: corner.turned() };
        offer::<S, L, N, CUT>(strip, strip.turned(), (&from, to), INNERMOST)
    }

    /// In to the middle and out again, which is down and up at once.
    #[inline(always)]
    fn sweep_between_rows(&self, strips: &mut Strips<S, L>) {
        each_depth!(S, from => { if from < INNERMOST {
            strips[(from + 1) % HALF] = self.by_strip(strips, from, (from + 1) % HALF);
        }});
        strips[INNERMOST] = self.across_fold(strips);
        each_depth!(S, passed => { if passed > 0 {
            let to = INNERMOST - passed;
            strips[to] = self.by_strip(strips, to + 1, to);
        }});
    }

    /// What steps towards the middle would change. No strip waits on another, so this is quicker
    /// than a sweep.
    #[inline(always)]
    fn changes_inwards(&self, strips: &Strips<S, L>) -> Strip<S, L> {
        let mut changes = self.across_fold(strips).xor(strips[INNERMOST]);
        each_depth!(S, to => { if to > 0 {
            changes = changes.or(self.by_strip(strips, to - 1, to).xor(strips[to]));
        }});
        changes
    }

    #[inline(always)]
    fn changes_along_rows(&self, strips: &Strips<S, L>) -> Strip<S, L> {
        let mut changes = strips[0].xor(strips[0]);
        each_depth!(S, depth => {
            let strip = strips[depth];
            let offer = strip.left().min(strip.right()).plus(self.0[depth].entry);
            changes = changes.or(strip.min(offer).xor(strip));
        });
        changes
    }

    /// Rightwards and leftwards at once, so that neither waits on its own last column alone.
    #[inline(always)]
    fn sweep_along_rows(&self, strips: &mut Strips<S, L>) {
        let mut entries = *strips;
        each_depth!(S, depth => { entries[depth] = self.0[depth].entry; });
        let (entries, mut pairs) = (transpose(&entries), transpose(strips));
        let (mut rightwards, mut leftwards) = (pairs[0].even, pairs[INNERMOST].odd);
        each_depth!(S, at => {
            let back = INNERMOST - at;
            if at > 0 {
                step::<S, L>(&mut rightwards, &mut pairs[at].even, entries[at].even);
                step::<S, L>(&mut leftwards, &mut pairs[back].odd, entries[back].odd);
            }
            step::<S, L>(&mut rightwards, &mut pairs[at].odd, entries[at].odd);
            step::<S, L>(&mut leftwards, &mut pairs[back].even, entries[back].even);
        });
        *strips = transpose(&pairs);
    }
}

#[inline(always)]
fn step<S: Simd, L: Lane>(last: &mut L::Row<S>, column: &mut L::Row<S>, entry: L::Row<S>) {
    *column = column.min(L::plus::<S>(*last, entry));
    *last = *column;
}

/// Returns the number of sweeps that it took.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane, const N: usize, const CUT: bool>(
    ground: &[Ground<S, L>; HALF],
    strips: &mut Strips<S, L>,
    may_zigzag: bool,
    sideways: bool,
) -> usize {
    let (terrain, mut sweeps) = (Terrain::<S, L, N, CUT>(ground), 0);
    let mut along = sideways;
    loop {
        if along {
            terrain.sweep_along_rows(strips);
            sweeps += 1;
        }
        terrain.sweep_between_rows(strips);
        sweeps += 1;
        along = terrain.changes_along_rows(strips).any();
        if !along && !(N == 8 && may_zigzag && terrain.changes_inwards(strips).any()) {
            return sweeps;
        }
    }
}
