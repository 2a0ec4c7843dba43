//! The vector kernel: settles every distance within one window.
//!
//! A sweep relaxes each row from the one above it and from the one below, a whole row at a time.
//! Steps along rows are made by transposing the window and sweeping again. The kernel works on
//! each cell's distance plus the cost of entering it, which is what a neighbour would pay: walls
//! then stay `FAR` by themselves, and a straight step is one add and one minimum.

use super::lanes::{Lane, each_row, entry_costs};
use super::tile_net::Moves;
use super::wave::Aim;
use crate::grid::{CellLayout, WINDOW};
use fearless_simd::prelude::*;

const LAST: usize = WINDOW - 1;

type Rows<S, L> = [<L as Lane>::Row<S>; WINDOW];

/// What settling a window changed.
#[derive(Default)]
pub(super) struct Settled<L> {
    /// The lowest key among the improved cells that each neighbouring window shares, or `FAR`:
    /// top, bottom, left, right, then top left, top right, bottom left, bottom right.
    pub(super) borders: [L; 8],
    pub(super) sweeps: usize,
    /// How many cells improved, judged from one row in five.
    pub(super) improved: u32,
    /// Whether a distance came too near `FAR` for its neighbours' to be stored.
    pub(super) overflowed: bool,
}

/// A window's costs. Its odd rows are the shifted ones, if they are hexes.
struct Ground<S: Simd, L: Lane> {
    /// A straight step into the cell; `FAR` on walls.
    entry: Rows<S, L>,
    /// What a diagonal step into it costs on top.
    extra: Rows<S, L>,
    /// `FAR` on walls if diagonals mind them, else 0.
    corner: Rows<S, L>,
}

#[inline(always)]
fn from_right<S: Simd, L: Lane>(row: L::Row<S>) -> L::Row<S> {
    row.slide::<1>(L::FAR)
}

#[inline(always)]
fn from_left<S: Simd, L: Lane>(row: L::Row<S>) -> L::Row<S> {
    L::Row::<S>::splat(row.token(), L::FAR).slide::<LAST>(row)
}

#[inline(always)]
fn transpose<S: Simd, L: Lane>(rows: &Rows<S, L>) -> Rows<S, L> {
    shuffle::<S, L>(shuffle::<S, L>(shuffle::<S, L>(shuffle::<S, L>(*rows))))
}

/// Rotates the bits of each cell's row and column by one place.
#[inline(always)]
fn shuffle<S: Simd, L: Lane>(old: Rows<S, L>) -> Rows<S, L> {
    let mut rows = old;
    for r in 0..WINDOW / 2 {
        (rows[2 * r], rows[2 * r + 1]) = old[r].interleave(old[r + WINDOW / 2]);
    }
    rows
}

impl<S: Simd, L: Lane> Ground<S, L> {
    /// The best that row `to` can get from the row `from` beside it, which holds `values`.
    #[inline(always)]
    fn offer<const N: usize, const CUT: bool>(
        &self,
        values: L::Row<S>,
        from: usize,
        to: usize,
    ) -> L::Row<S> {
        let entry = self.entry[to];
        if N == 4 {
            L::plus::<S>(values, entry)
        } else if N == 6 {
            let other =
                if to % 2 == 1 { from_right::<S, L>(values) } else { from_left::<S, L>(values) };
            L::plus::<S>(values.min(other), entry)
        } else if CUT {
            // Either side cell will do: the one in this row, or the one in that.
            let out = values + self.extra[from];
            let (left, right) = (
                self.corner[from] & from_left::<S, L>(self.corner[to]),
                self.corner[from] & from_right::<S, L>(self.corner[to]),
            );
            let diagonal = (from_left::<S, L>(out) | left).min(from_right::<S, L>(out) | right);
            values.min(diagonal) + entry
        } else {
            let out = values + (self.extra[from] | self.corner[to]);
            let diagonal = from_left::<S, L>(out).min(from_right::<S, L>(out));
            (values + entry).min(diagonal + (entry | self.corner[from]))
        }
    }

    /// Sweeps down and up at once, so that neither waits on its own last row alone.
    #[inline(always)]
    fn sweep<const N: usize, const CUT: bool>(&self, rows: &mut Rows<S, L>) {
        each_row!(S, step => { if step > 0 {
            rows[step] = rows[step].min(self.offer::<N, CUT>(rows[step - 1], step - 1, step));
            let (from, to) = (WINDOW - step, LAST - step);
            rows[to] = rows[to].min(self.offer::<N, CUT>(rows[from], from, to));
        }});
    }

    /// Whether a sweep would change anything. No row waits on another, so this is the quicker.
    #[inline(always)]
    fn can_improve_between_rows<const N: usize, const CUT: bool>(&self, rows: &Rows<S, L>) -> bool {
        let mut changed = L::Row::<S>::splat(rows[0].token(), L::default());
        each_row!(S, r => {
            let mut best = rows[r];
            if r > 0 {
                best = best.min(self.offer::<N, CUT>(rows[r - 1], r - 1, r));
            }
            if r < LAST {
                best = best.min(self.offer::<N, CUT>(rows[r + 1], r + 1, r));
            }
            changed |= best ^ rows[r];
        });
        changed.simd_ne(L::default()).any_true()
    }

    #[inline(always)]
    fn can_improve_along_rows(&self, rows: &Rows<S, L>) -> bool {
        let mut changed = L::Row::<S>::splat(rows[0].token(), L::default());
        each_row!(S, r => {
            let (row, entry) = (rows[r], self.entry[r]);
            let beside = from_left::<S, L>(row).min(from_right::<S, L>(row));
            changed |= row.min(L::plus::<S>(beside, entry)) ^ row;
        });
        changed.simd_ne(L::default()).any_true()
    }

    /// Returns the number of sweeps that it took.
    #[inline(always)]
    fn settle<const N: usize, const CUT: bool>(&self, rows: &mut Rows<S, L>) -> usize {
        let columns = Self { entry: transpose::<S, L>(&self.entry), ..*self };
        let mut sweeps = 0;
        loop {
            self.sweep::<N, CUT>(rows);
            sweeps += 1;
            if self.can_improve_along_rows(rows) {
                let mut turned = transpose::<S, L>(rows);
                columns.sweep::<4, false>(&mut turned);
                *rows = transpose::<S, L>(&turned);
                sweeps += 1;
            } else if N == 4 {
                return sweeps;
            }
            if !self.can_improve_between_rows::<N, CUT>(rows) {
                return sweeps;
            }
        }
    }
}

/// Adds to each distance a lower bound on the walk from the aim's cell to it.
#[inline(always)]
fn add_estimates<S: Simd, L: Lane, const N: usize>(
    rows: &mut Rows<S, L>,
    (column, row_of): (usize, impl Fn(usize) -> usize),
    moves: &Moves,
    aim: &Aim,
) {
    let simd = rows[0].token();
    let splat = |value: usize| L::Row::<S>::splat(simd, L::wrapped(value));
    let gap = |a: L::Row<S>, b: L::Row<S>| a.max(b) - a.min(b);
    let columns = L::Row::<S>::from_fn(simd, L::wrapped) + L::wrapped(column);
    let straight = moves.straight as usize * usize::from(aim.min_cost);
    let extra = (moves.diagonal - moves.straight) as usize * usize::from(aim.min_cost);
    let (aim_column, aim_row) = aim.place;
    let [a, b] = if N == 6 {
        let halves = splat(2 * aim_column + usize::from(moves.is_shifted(aim_row)));
        let gaps = (gap(columns + columns, halves), gap(columns + columns + splat(1), halves));
        [gaps.0 * splat(straight), gaps.1 * splat(straight)]
    } else {
        let across = gap(columns, splat(aim_column));
        [across * splat(straight), across * splat(extra)]
    };
    each_row!(S, r => {
        let down = row_of(r).abs_diff(aim_row);
        let vertical = splat(down * straight);
        let estimate = match N {
            4 => a + vertical,
            6 => vertical.max(([a, b][r % 2] + vertical) >> 1),
            _ => (a + splat(down * extra)).max(b + vertical),
        };
        rows[r] = L::plus::<S>(rows[r], estimate);
    });
}

/// Settles the window whose top left cell is at `corner`.
#[inline(always)]
pub(super) fn settle<S: Simd, L: Lane, const N: usize, const CUT: bool>(
    simd: S,
    (layout, moves, costs): (&CellLayout, &Moves, &[u8]),
    distances: &mut [L],
    corner: (usize, usize),
    aim: Option<&Aim>,
    settled: &mut Settled<L>,
) {
    // Loading every other band of hexes upside down keeps the shifted rows odd.
    let flip = if N == 6 && moves.is_shifted(corner.1) { LAST } else { 0 };
    let (stride, moves) = (layout.stride as u32 as usize, &{ *moves });
    let (first, span) = (layout.index_at(corner), LAST * stride + WINDOW);
    let (costs, distances) = (&costs[first..][..span], &mut distances[first..][..span]);
    let (zero, far) = (L::Row::<S>::splat(simd, L::default()), L::Row::<S>::splat(simd, L::FAR));
    let load =
        |distances: &[L], at: usize| L::Row::<S>::from_slice(simd, &distances[at..at + WINDOW]);

    let mut ground =
        Ground::<S, L> { entry: [zero; WINDOW], extra: [zero; WINDOW], corner: [zero; WINDOW] };
    let mut rows = [zero; WINDOW];
    let corner_wall = if moves.open_needed == 0 { zero } else { far };
    each_row!(S, r => {
        let at = (r ^ flip) * stride;
        let (entry, extra) = entry_costs::<S, L>(simd, &costs[at..at + WINDOW], moves);
        let is_wall = entry.simd_eq(zero);
        ground.entry[r] = is_wall.select(far, entry);
        if N == 8 {
            (ground.extra[r], ground.corner[r]) = (extra, is_wall.select(corner_wall, zero));
        }
        rows[r] = L::plus::<S>(load(distances, at), ground.entry[r]).min(far);
    });

    settled.sweeps = ground.settle::<N, CUT>(&mut rows);

    let (mut highest, mut improved, mut columns) = (zero, zero, far);
    each_row!(S, r => {
        let at = (r ^ flip) * stride;
        let old = load(distances, at);
        let is_reached = rows[r].simd_lt(far);
        highest = is_reached.select(highest.max(rows[r]), highest);
        let new = is_reached.select(rows[r] - ground.entry[r], old);
        new.store_slice(&mut distances[at..at + WINDOW]);
        rows[r] = new.simd_lt(old).select(new, far);
        columns = columns.min(rows[r]);
        if r % 5 == 2 {
            improved += (old - new).min(L::from(1));
        }
    });
    let headroom = moves.headroom() + aim.map_or(0, |aim| aim.longest_estimate);
    settled.overflowed = highest.simd_gt(L::clamped(L::FAR.into() - headroom)).any_true();
    settled.improved = 5 * improved.reduce_sum().into() as u32;
    if let Some(aim) = aim {
        add_estimates::<S, L, N>(&mut rows, (corner.0, |r| corner.1 + (r ^ flip)), moves, aim);
        columns = far;
        each_row!(S, r => { columns = columns.min(rows[r]); });
    }
    let (top, bottom) = if flip == 0 { (rows[0], rows[LAST]) } else { (rows[LAST], rows[0]) };
    settled.borders[..4].copy_from_slice(&[
        top.reduce_min(),
        bottom.reduce_min(),
        columns[0],
        columns[LAST],
    ]);
    if N != 4 {
        settled.borders[4..].copy_from_slice(&[top[0], top[LAST], bottom[0], bottom[LAST]]);
    }
}
