//! The vector kernel for arrows under the rules that need only the neighbours' distances.

use super::ties::Phases;
use crate::engine::{Lane, Moves, TileNet, entry_costs};
use crate::grid::{Layout, WINDOW};
use alloc::vec::Vec;
use fearless_simd::prelude::*;

// An arrow is a direction, or one of these.
pub(super) const ARRIVED: u8 = 8;
pub(super) const CUT_OFF: u8 = 9;
pub(super) const BURIED: u8 = 10;

/// Gives every cell the arrow of one that no goal has reached.
pub(super) fn blank_all(arrows: &mut Vec<u8>, costs: &[u8]) {
    arrows.clear();
    arrows.extend(costs.iter().map(|&cost| CUT_OFF + u8::from(cost == 0)));
}

/// A bit above every rank.
const NO_RANK: u8 = 8;

/// What a strip of cells offers to those that step into it.
#[derive(Clone, Copy)]
struct Offer<V> {
    distance: V,
    entry: V,
    straight: V,
    diagonal: V,
    /// `FAR` on walls if diagonals mind them, else 0.
    corner: V,
}

/// The offers of the strips that start on each of the first three cells.
#[inline(always)]
fn offers<S: Simd, L: Lane>(
    (costs, distances): (&[u8], &[L]),
    moves: &Moves,
    corner_wall: L::Strip<S>,
) -> [Offer<L::Strip<S>>; 3] {
    let simd = corner_wall.token();
    let zero = L::Strip::<S>::splat(simd, 0.into());
    let mut offers =
        [Offer { distance: zero, entry: zero, straight: zero, diagonal: zero, corner: zero }; 3];
    for (at, offer) in offers.iter_mut().enumerate() {
        let distance = L::Strip::<S>::from_slice(simd, &distances[at..at + L::Strip::<S>::LEN]);
        let (entry, extra) = entry_costs::<S, L, L::Strip<S>>(simd, &costs[at..], moves);
        let (straight, corner) =
            (L::plus(distance, entry), entry.simd_eq(zero).select(corner_wall, zero));
        *offer = Offer { distance, entry, straight, diagonal: L::plus(straight, extra), corner };
    }
    offers
}

/// Writes the arrows of one strip of a band of windows, from the cell at `corner` on.
#[inline(always)]
pub(super) fn point<S: Simd, L: Lane, const N: usize>(
    simd: S,
    (layout, moves, costs): (&Layout, &Moves, &[u8]),
    (distances, arrows): (&[L], &mut [u8]),
    corner: (usize, usize),
    phases: &Phases,
) {
    let (stride, lanes) = (layout.stride as u32 as usize, L::Strip::<S>::LEN);
    let (moves, phases) = (&Moves { cap: u8::MAX, ..*moves }, *phases);
    let splat = |value: L| L::Strip::<S>::splat(simd, value);
    let (zero, far) = (splat(0.into()), splat(L::FAR));
    // From one cell above and to the left, to one below and to the right.
    let (first, span) = (layout.index_at(corner) - stride - 1, (WINDOW + 1) * stride + lanes + 2);
    let (costs, distances) = (&costs[first..][..span], &distances[first..][..span]);
    let arrows = &mut arrows[first..][..span];
    let line =
        |r: usize| (&costs[r * stride..][..lanes + 2], &distances[r * stride..][..lanes + 2]);

    // A direction's rank is its number with these bits flipped, by the phase of the first cell.
    let (mut flips, columns) = ([zero; 4], L::Strip::<S>::from_fn(simd, L::wrapped));
    for (phase, flip) in flips.iter_mut().enumerate() {
        let bits = (columns + L::wrapped(phase + corner.0 % 4)) & L::from(phases.bit);
        *flip = bits.simd_eq(zero).select(zero, splat(phases.reversal.into()));
    }
    let [corner_wall, one_shuts] =
        [1, 2].map(|needed| if moves.open_needed >= needed { far } else { zero });
    let mut middle = offers::<S, L>(line(0), moves, corner_wall);
    let mut below = offers::<S, L>(line(1), moves, corner_wall);
    for (r, row) in (corner.1..corner.1 + WINDOW).enumerate() {
        let around = [middle, below, offers::<S, L>(line(r + 2), moves, corner_wall)];
        (middle, below) = (around[1], around[2]);
        let cell =
            |(columns, rows): (isize, isize)| around[(rows + 1) as usize][(columns + 1) as usize];
        let mut steps = [far; N];
        for (direction, step) in steps.iter_mut().enumerate() {
            let shift @ (columns, rows) = TileNet::<N>::shift(false, direction);
            *step = if N == 8 && direction >= 4 {
                let (a, b) = (cell((columns, 0)).corner, cell((0, rows)).corner);
                cell(shift).diagonal | (a & b) | ((a | b) & one_shuts)
            } else if N == 6 && moves.is_shifted(row) {
                cell(TileNet::<N>::shift(true, direction)).straight
            } else {
                cell(shift).straight
            };
        }
        let (best, direction) =
            choose::<S, L, N>(steps, flips[usize::from(phases.of_row[row % 8] % 4)]);
        let unreached =
            cell((0, 0)).entry.simd_eq(zero).select(splat(BURIED.into()), splat(CUT_OFF.into()));
        let arrow = best.simd_lt(far).select(direction, unreached);
        let arrow =
            cell((0, 0)).distance.simd_lt(best.min(far)).select(splat(ARRIVED.into()), arrow);
        let (bytes, at) = (L::bytes(arrow), (r + 1) * stride + 1);
        // A strip from the last window would run on into the next row.
        if corner.0 + lanes <= stride {
            arrows[at..at + lanes].copy_from_slice(&bytes[..lanes]);
        } else {
            arrows[at..at + WINDOW].copy_from_slice(&bytes[..WINDOW]);
        }
    }
}

/// The lowest of `steps`, and the direction of lowest rank among those that share it.
#[inline(always)]
fn choose<S: Simd, L: Lane, const N: usize>(
    mut steps: [L::Strip<S>; N],
    flip: L::Strip<S>,
) -> (L::Strip<S>, L::Strip<S>) {
    let rank = |direction: usize| flip ^ L::wrapped(direction);
    if L::NARROW {
        let (best, none) = (least::<S, L, N>(steps), flip | L::from(NO_RANK));
        for (direction, step) in steps.iter_mut().enumerate() {
            *step = step.simd_eq(best).select(rank(direction), none);
        }
        (best, least::<S, L, N>(steps) ^ flip)
    } else {
        // Wide lanes have room for the rank below the distance.
        for (direction, step) in steps.iter_mut().enumerate() {
            *step = *step << NO_RANK.ilog2() | rank(direction);
        }
        let best = least::<S, L, N>(steps);
        (best >> NO_RANK.ilog2(), (best ^ flip) & L::from(NO_RANK - 1))
    }
}

/// A tree of minimums, whose branches do not wait on each other.
#[inline(always)]
fn least<S: Simd, L: Lane, const N: usize>(all: [L::Strip<S>; N]) -> L::Strip<S> {
    let four = all[0].min(all[1]).min(all[2].min(all[3]));
    match N {
        4 => four,
        _ => four.min(all[N - 1].min(all[N - 2]).min(all[N - 3].min(all[N - 4]))),
    }
}
