//! Arrows under the rules that need only the neighbours' distances. Each is worked out when it is
//! read, in a few vector instructions; storing them all would take a third of a rebuild.

use crate::engine::{Lane, Net, TileNet, short_vectors};
use alloc::vec::Vec;
use fearless_simd::{mask16x8, prelude::*, u8x16, u16x8, u32x4};

// An arrow is a direction, or one of these.
pub(super) const ARRIVED: u8 = 8;
pub(super) const CUT_OFF: u8 = 9;
pub(super) const BURIED: u8 = 10;

/// Gives every cell the arrow of one that no goal has reached.
pub(super) fn blank_all(arrows: &mut Vec<u8>, costs: &[u8]) {
    arrows.clear();
    arrows.extend(costs.iter().map(|&cost| CUT_OFF + u8::from(cost == 0)));
}

/// The first of a set of directions, by the bits that a tie rule flips in their numbers.
static FIRST: [[u8; 256]; 8] = {
    let (mut table, mut case) = ([[0; 256]; 8], 8 * 8 * 256);
    while case > 0 {
        case -= 1;
        let (rank, flip, set) = (case / 256 / 8, case / 256 % 8, case % 256);
        if set >> (rank ^ flip) & 1 == 1 {
            table[flip][set] = (rank ^ flip) as u8;
        }
    }
    table
};

/// The arrow of a cell in stored row `row`, if it is open and leads to a goal.
#[inline(always)]
pub(super) fn arrow<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    (cell, row): (usize, usize),
    flip: u8,
) -> Option<u8> {
    let shifted = net.moves.is_shifted(row);
    let ways = short_vectors!(simd => {
        let costs = net.costs_around(simd, cell);
        let exact = exact_lanes(net, net.rows_around(distances, cell), costs);
        // A wall is never exact, so only a corner can make an exact step illegal.
        TileNet::<N>::directions_of(exact, shifted) & if N == 8 { net.legal_ways(costs, shifted) } else { u8::MAX }
    });
    (ways != 0).then(|| FIRST[usize::from(flip % 8)][usize::from(ways)])
}

/// The lanes of a block where a step from the middle gains exactly what it costs.
#[inline(always)]
fn exact_lanes<S: Simd, L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    rows: [[L; 4]; 3],
    costs: u8x16<S>,
) -> u64 {
    let (simd, here) = (costs.simd, rows[1][1]);
    if here == L::FAR {
        return 0;
    }
    let (upper, lower) = costs.widen();
    let exact: [mask16x8<S>; 2] = if L::NARROW {
        let pair = |a: [L; 4], b: [L; 4]| {
            u16x8::from_fn(simd, |lane| [a, b][lane / 4][lane % 4].into() as u16)
        };
        let is_exact = |through: u16x8<S>| through.simd_eq(here.into() as u16);
        [
            is_exact(pair(rows[0], rows[1]).saturating_add(upper)),
            is_exact(pair(rows[2], [L::default(); 4]).saturating_add(lower)),
        ]
    } else {
        let (s, d) = (net.moves.straight as u16, net.moves.diagonal as u16);
        let lengths = u16x8::simd_from(simd, [d, s, d, 0, s, 0, s, 0]);
        let ((above, beside), (below, _)) = ((upper * lengths).widen(), (lower * lengths).widen());
        let is_exact = |row: [L; 4], steps: u32x4<S>| {
            (u32x4::from_fn(simd, |lane| row[lane].into() as u32) + steps)
                .simd_eq(here.into() as u32)
        };
        let below = is_exact(rows[2], below);
        [is_exact(rows[0], above).narrow(is_exact(rows[1], beside)), below.narrow(below)]
    };
    exact[0].narrow(exact[1]).to_bitmask()
}

/// The arrow of a goal, a wall, or a cell that is cut off.
pub(super) fn arrow_off_the_flow<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    cell: usize,
    flip: u8,
) -> u8 {
    if net.is_open(cell) {
        return if distances[cell] == L::FAR { CUT_OFF } else { ARRIVED };
    }
    let steps = (0..N as u8).filter_map(|direction| {
        let (to, cost) = net.step_from(cell, direction)?;
        (distances[to] != L::FAR).then(|| (distances[to].into() + cost, direction ^ flip))
    });
    steps.min().map_or(BURIED, |(_, rank)| rank ^ flip)
}
