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

/// What a strip of cells offers to those that step into it.
#[derive(Clone, Copy)]
struct Offer<V> {
    distance: V,
    straight: V,
    diagonal: V,
    /// `FAR` on walls, else 0.
    wall: V,
}

/// The offers of the strips that start on each of the first three cells.
#[inline(always)]
fn offers<S: Simd, L: Lane>(
    simd: S,
    costs: &[u8],
    distances: &[L],
    moves: &Moves,
) -> [Offer<L::Strip<S>>; 3] {
    let (zero, far) = (L::Strip::<S>::splat(simd, 0.into()), L::Strip::<S>::splat(simd, L::FAR));
    let mut offers = [Offer { distance: far, straight: far, diagonal: far, wall: far }; 3];
    for (at, offer) in offers.iter_mut().enumerate() {
        let distance = L::Strip::<S>::from_slice(simd, &distances[at..at + L::Strip::<S>::LEN]);
        let (entry, extra) = entry_costs::<S, L, L::Strip<S>>(simd, &costs[at..], moves);
        let (straight, wall) = (L::plus(distance, entry), entry.simd_eq(zero).select(far, zero));
        *offer = Offer { distance, straight, diagonal: L::plus(straight, extra), wall };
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
    let columns = L::Strip::<S>::from_fn(simd, L::wrapped) + L::wrapped(corner.0 % 4);
    // A diagonal is shut by two walls if one side must be open, and by one wall if both must.
    let [by_two, by_one] =
        [1, 2].map(|needed| if moves.open_needed >= needed { far } else { zero });
    let mut middle = offers::<S, L>(simd, costs, distances, moves);
    let mut below = offers::<S, L>(simd, &costs[stride..], &distances[stride..], moves);
    for r in 0..WINDOW {
        let (row, next) = (corner.1 + r, (r + 2) * stride..(r + 2) * stride + lanes + 2);
        let around =
            [middle, below, offers::<S, L>(simd, &costs[next.clone()], &distances[next], moves)];
        (middle, below) = (around[1], around[2]);
        let mut choices = [(far, zero); N];
        for (direction, choice) in choices.iter_mut().enumerate() {
            let cell = |(columns, rows): (isize, isize)| {
                around[(rows + 1) as usize][(columns + 1) as usize]
            };
            let shift @ (columns, rows) = TileNet::<N>::shift(false, direction);
            let through = if N == 8 && direction >= 4 {
                let (a, b) = (cell((columns, 0)).wall, cell((0, rows)).wall);
                cell(shift).diagonal | (a & b & by_two) | ((a | b) & by_one)
            } else if N == 6 && moves.is_shifted(row) {
                cell(TileNet::<N>::shift(true, direction)).straight
            } else {
                cell(shift).straight
            };
            *choice = (through, splat((direction as u8).into()));
        }
        // Where the order is reversed, the later direction wins a tie.
        let reversed =
            ((columns + L::from(phases.of_row[row % 8])) & L::from(phases.bit)).min(L::from(1));
        let mut best = choices[0];
        for &choice in &choices[1..if N == 8 { 4 } else { N }] {
            best = better::<S, L>(best, choice, reversed);
        }
        if N == 8 {
            let mut diagonal = choices[4 % N];
            for &choice in &choices[5.min(N)..] {
                diagonal = better::<S, L>(diagonal, choice, reversed);
            }
            best = better::<S, L>(
                best,
                diagonal,
                if phases.straights_first { zero } else { reversed },
            );
        }
        let unreached = splat(CUT_OFF.into()) + (around[1][1].wall & L::from(1));
        let arrow = best.0.simd_lt(far).select(best.1, unreached);
        let arrow =
            around[1][1].distance.simd_lt(best.0.min(far)).select(splat(ARRIVED.into()), arrow);
        let at = (r + 1) * stride + 1;
        let mut store = |count: usize| {
            for (byte, &code) in arrows[at..at + count].iter_mut().zip(arrow.as_slice()) {
                *byte = code.into() as u8;
            }
        };
        // A strip from the last window would run on into the next row.
        if corner.0 + lanes <= stride { store(lanes) } else { store(WINDOW) }
    }
}

/// The cheaper of two steps, each a cost and a direction. `later` wins ties where `bias` is 1.
#[inline(always)]
fn better<S: Simd, L: Lane>(
    earlier: (L::Strip<S>, L::Strip<S>),
    later: (L::Strip<S>, L::Strip<S>),
    bias: L::Strip<S>,
) -> (L::Strip<S>, L::Strip<S>) {
    let wins = later.0.simd_lt(L::plus(earlier.0, bias));
    (earlier.0.min(later.0), wins.select(later.1, earlier.1))
}
