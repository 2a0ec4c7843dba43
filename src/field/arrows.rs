//! Arrows under the rules that need only the neighbours' distances. Each is worked out when it is
//! read, in a few vector instructions; storing them all would take a third of a rebuild.

use crate::engine::{Lane, Net, TileNet};
use crate::grid::Turns;
use crate::topology::{Hex, Square};
use alloc::vec::Vec;
use fearless_simd::{Level, dispatch, mask16x8, prelude::*, u8x16, u16x8, u32x4};

// An arrow is a direction, or one of these.
pub(super) const ARRIVED: u8 = 8;
pub(super) const CUT_OFF: u8 = 9;
pub(super) const BURIED: u8 = 10;

/// Gives every cell the arrow of one that no goal has reached.
pub(super) fn blank_all(arrows: &mut Vec<u8>, costs: &[u8]) {
    arrows.clear();
    arrows.extend(costs.iter().map(|&cost| CUT_OFF + u8::from(cost == 0)));
}

/// A block is the three rows around a cell, four lanes each. The last lane is never a neighbour.
const BLOCKS: usize = 1 << 11;

/// The directions that a set of a block's lanes lie in: on squares, then from a plain and from a
/// shifted row of hexes.
static DIRECTIONS: [[u8; BLOCKS]; 3] =
    [directions(&Square::OFFSETS), directions(&Hex::OFFSETS[0]), directions(&Hex::OFFSETS[1])];

const fn directions(offsets: &[(i32, i32)]) -> [u8; BLOCKS] {
    let (mut table, mut case) = ([0; BLOCKS], 0);
    while case < BLOCKS * offsets.len() {
        let (lanes, direction) = (case % BLOCKS, case / BLOCKS);
        let (columns, rows) = offsets[direction];
        table[lanes] |= (lanes >> (4 * rows + columns + 5) & 1) as u8 * (1 << direction);
        case += 1;
    }
    table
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

/// The arrow of a cell in stored row `row`.
#[inline(always)]
pub(super) fn arrow<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    distances: &[L],
    (cell, row): (usize, usize),
    flip: u8,
) -> u8 {
    let (exact, open) = dispatch!(Level::baseline(), simd => survey(simd, net, distances, cell));
    // Added, not tested: a branch on the row would be mispredicted for scattered units.
    let table = &DIRECTIONS[if N == 6 { 1 + usize::from(net.moves.is_shifted(row)) } else { 0 }];
    let legal = match N {
        8 => Turns::of(net.moves.open_needed).legal[usize::from(table[open % BLOCKS])],
        _ => u8::MAX >> (8 - N),
    };
    match table[exact % BLOCKS] & legal {
        0 => arrow_off_the_flow(net, distances, cell, flip),
        ways => FIRST[usize::from(flip % 8)][usize::from(ways)],
    }
}

/// The lanes of a cell's block where a step gains exactly what it costs, and those that are open.
#[inline(always)]
fn survey<S: Simd, L: Lane, const N: usize>(
    simd: S,
    net: &TileNet<'_, N>,
    distances: &[L],
    cell: usize,
) -> (usize, usize) {
    let (first, stride) = (net.block(cell).start, net.in_block((-1, 0)));
    let span = first..first + 2 * stride + 4;
    let (costs, distances) = (&net.costs[span.clone()], &distances[span]);
    let here = distances[stride + 1];
    if here == L::FAR {
        return (0, 0);
    }
    let word = |at: usize| u32::from_ne_bytes(core::array::from_fn(|lane| costs[at + lane]));
    let costs: u8x16<S> =
        u32x4::simd_from(simd, [word(0), word(stride), word(2 * stride), 0]).bitcast();
    let (upper, lower) = costs.widen();
    let row = |at: usize| -> [L; 4] { core::array::from_fn(|lane| distances[at + lane]) };
    let rows = [row(0), row(stride), row(2 * stride)];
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
    (exact[0].narrow(exact[1]).to_bitmask() as usize, !costs.simd_eq(0).to_bitmask() as usize)
}

/// The arrow of a goal, a wall, or a cell that is cut off.
#[cold]
#[inline(never)]
fn arrow_off_the_flow<L: Lane, const N: usize>(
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
