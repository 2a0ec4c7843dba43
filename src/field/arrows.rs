//! The vector kernel for arrows, under the rules that need only the neighbours' distances.

use super::ties::Flips;
use crate::engine::{Distance, Moves, TileNet, Window, entry_costs, vectorised};
use crate::grid::WINDOW;
use alloc::vec::Vec;
use fearless_simd::{prelude::*, u32x16};

// An arrow is a direction, or one of these.
pub(super) const ARRIVED: u8 = 8;
pub(super) const CUT_OFF: u8 = 9;
pub(super) const BURIED: u8 = 10;

/// A step's rank sits below its cost, so that one minimum finds the cheapest and breaks the tie.
pub(super) const RANK_BITS: u32 = 3;

/// Gives every cell the arrow of one that no goal has reached.
pub(super) fn blank_all(arrows: &mut Vec<u8>, costs: &[u8]) {
    arrows.clear();
    arrows.extend(costs.iter().map(|&cost| CUT_OFF + u8::from(cost == 0)));
}

/// Writes the arrows of each window listed.
#[inline(never)]
pub(super) fn point_windows<const N: usize>(
    net: &TileNet<'_, N>,
    (distances, arrows): (&[u32], &mut [u8]),
    windows: [&[Window]; 2],
    flips: &Flips,
) {
    vectorised!(simd => for window in windows.into_iter().flatten() {
        point::<_, N>(simd, net, (distances, arrows), window.corner(), flips);
    });
}

/// What a row of cells offers to those that step into it. Steps leave room for a rank.
#[derive(Clone, Copy)]
struct Offer<S: Simd> {
    distance: u32x16<S>,
    entry: u32x16<S>,
    straight: u32x16<S>,
    diagonal: u32x16<S>,
    /// All ones on walls if diagonals mind them, else 0.
    corner: u32x16<S>,
}

/// The offers of the rows that start on each of the first three cells.
#[inline(always)]
fn offers<S: Simd>(
    (costs, distances): (&[u8], &[u32]),
    scaled: &Moves,
    corner_wall: u32x16<S>,
) -> [Offer<S>; 3] {
    let (simd, zero) = (corner_wall.simd, u32x16::splat(corner_wall.simd, 0));
    let mut offers =
        [Offer { distance: zero, entry: zero, straight: zero, diagonal: zero, corner: zero }; 3];
    for (at, offer) in offers.iter_mut().enumerate() {
        let distance = u32x16::from_slice(simd, &distances[at..at + WINDOW]);
        let (entry, extra) = entry_costs::<S, u32>(simd, &costs[at..], scaled);
        let (straight, corner) =
            ((distance << RANK_BITS) + entry, entry.simd_eq(0).select(corner_wall, zero));
        *offer = Offer { distance, entry, straight, diagonal: straight + extra, corner };
    }
    offers
}

/// Writes the arrows of the window whose top left cell is at `corner`.
#[inline(always)]
fn point<S: Simd, const N: usize>(
    simd: S,
    net: &TileNet<'_, N>,
    (distances, arrows): (&[u32], &mut [u8]),
    corner: (usize, usize),
    flips: &Flips,
) {
    let (stride, moves) = (net.layout.stride as u32 as usize, net.moves);
    let (straight, diagonal) = (moves.straight << RANK_BITS, moves.diagonal << RANK_BITS);
    let scaled = &Moves { straight, diagonal, cap: u8::MAX, ..moves };
    let splat = |value: u8| u32x16::splat(simd, value.into());
    // From one cell above and to the left, to one below and to the right.
    let (first, span) =
        (net.layout.index_at(corner) - stride - 1, (WINDOW + 1) * stride + WINDOW + 2);
    let (costs, distances) = (&net.costs[first..][..span], &distances[first..][..span]);
    let arrows = &mut arrows[first..][..span];
    let line =
        |r: usize| (&costs[r * stride..][..WINDOW + 2], &distances[r * stride..][..WINDOW + 2]);

    let corner_wall = if moves.open_needed > 0 { !splat(0) } else { splat(0) };
    let one_shuts = if moves.open_needed > 1 { !splat(0) } else { splat(0) };
    let mut middle = offers(line(0), scaled, corner_wall);
    let mut below = offers(line(1), scaled, corner_wall);
    for (r, row) in (corner.1..corner.1 + WINDOW).enumerate() {
        let around = [middle, below, offers(line(r + 2), scaled, corner_wall)];
        (middle, below) = (around[1], around[2]);
        let cell =
            |(columns, rows): (isize, isize)| around[(rows + 1) as usize][(columns + 1) as usize];
        let flips = flips.from(corner.0, row);
        let flip = u32x16::from_fn(
            simd,
            #[inline(always)]
            |lane| flips[lane].into(),
        );
        // Two minimums, so that neither waits long on the other.
        let mut best = [!splat(0); 2];
        for direction in 0..N {
            let shift @ (columns, rows) = TileNet::<N>::shift(false, direction);
            let step = if N == 8 && direction >= 4 {
                let (a, b) = (cell((columns, 0)).corner, cell((0, rows)).corner);
                cell(shift).diagonal | (a & b) | ((a | b) & one_shuts)
            } else if N == 6 && moves.is_shifted(row) {
                cell(TileNet::<N>::shift(true, direction)).straight
            } else {
                cell(shift).straight
            };
            best[direction % 2] = best[direction % 2].min(step | (flip ^ direction as u32));
        }
        let (best, here) = (best[0].min(best[1]), cell((0, 0)));
        let (through, direction) = ((best >> RANK_BITS).min(u32::FAR), (best ^ flip) & 7);
        let unreached = here.entry.simd_eq(0).select(splat(BURIED), splat(CUT_OFF));
        let arrow = through.simd_lt(u32::FAR).select(direction, unreached);
        let arrow = here.distance.simd_lt(through).select(splat(ARRIVED), arrow);
        let (low, high) = arrow.split();
        let (low, high) = low.relaxed_narrow(high).split();
        low.relaxed_narrow(high).store_slice(&mut arrows[(r + 1) * stride + 1..][..WINDOW]);
    }
}
