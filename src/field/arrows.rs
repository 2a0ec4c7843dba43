//! The vector kernel for arrows under the rules that need only the neighbours' distances.

use super::ties::Phases;
use crate::engine::{Lane, Moves, TileNet, entry_costs};
use crate::grid::{Layout, WINDOW};
use fearless_simd::prelude::*;

// An arrow is a direction, or one of these.
pub(super) const ARRIVED: u8 = 8;
pub(super) const CUT_OFF: u8 = 9;
pub(super) const BURIED: u8 = 10;

/// The arrow of a cell that no goal has reached.
#[inline(always)]
pub(super) fn blank(cost: u8) -> u8 {
    CUT_OFF + u8::from(cost == 0)
}

/// What a strip of cells offers to those that step into it.
#[derive(Clone, Copy)]
struct Offer<V> {
    straight: V,
    diagonal: V,
    /// `FAR` on walls, else 0.
    wall: V,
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
    let (stride, lanes) = (layout.stride, L::Strip::<S>::LEN);
    let splat = |value: L| L::Strip::<S>::splat(simd, value);
    let (zero, far) = (splat(0.into()), splat(L::FAR));
    let load = |at: usize| L::Strip::<S>::from_slice(simd, &distances[at..at + lanes]);
    macro_rules! offers {
        ($at:expr) => {{
            let mut offers = [Offer { straight: far, diagonal: far, wall: far }; 3];
            for (offer, at) in offers.iter_mut().zip($at - 1..) {
                let (entry, extra) = entry_costs::<S, L, L::Strip<S>>(simd, costs, at, moves);
                let straight = L::plus(load(at), entry);
                let wall = entry.simd_eq(zero).select(far, zero);
                *offer = Offer { straight, diagonal: L::plus(straight, extra), wall };
            }
            offers
        }};
    }
    let columns = L::Strip::<S>::from_fn(simd, L::wrapped) + L::wrapped(corner.0 % 4);
    // A diagonal is shut by two walls if one side must be open, and by one wall if both must.
    let [by_two, by_one] =
        [1, 2].map(|needed| if moves.open_needed >= needed { far } else { zero });
    let first = layout.index_at(corner);
    let mut around = [offers!(first - stride), offers!(first - stride), offers!(first)];
    for (row, at) in (corner.1..corner.1 + WINDOW).zip((first..).step_by(stride)) {
        around = [around[1], around[2], offers!(at + stride)];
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
        let arrow = load(at).simd_lt(best.0.min(far)).select(splat(ARRIVED.into()), arrow);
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
