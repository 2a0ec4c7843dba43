//! Distances on an evenly priced map of one window, by breadth-first search on bits. On so small
//! a map, the wave would still be setting out when this has finished.

use crate::engine::{Distance, TileNet, vectorised};
use crate::grid::WINDOW;
use crate::values::{Cost, Pos};
use alloc::vec::Vec;
use fearless_simd::{mask16x16, prelude::*, u8x16, u16x16};

/// A bit for each cell, a lane for each row.
type Cells<S> = u16x16<S>;

/// Every open cell costs the cap of the net's moves, and every step has length 1.
#[inline(never)]
pub(super) fn flood<const N: usize>(
    net: &TileNet<'_, N>,
    seeds: &[(Pos, Cost)],
    distances: &mut Vec<u16>,
) {
    let (layout, mut goals) = (net.layout, [0_u16; WINDOW]);
    for (column, row) in seeds.iter().filter_map(|seed| layout.place(seed.0)) {
        goals[row] |= 1 << column;
    }
    distances.clear();
    distances.resize(layout.len, u16::FAR);
    vectorised!(simd => {
        let mut open = [0; WINDOW];
        for (row, open) in open.iter_mut().enumerate() {
            let costs = u8x16::from_slice(simd, &net.costs[layout.index_at((0, row))..][..WINDOW]);
            *open = !costs.simd_eq(0).to_bitmask() as u16;
        }
        let (digits, reached) = count_rings(net, goals.simd_into(simd), open.simd_into(simd));
        for row in 0..layout.size().1 {
            let cells = |set: &Cells<_>| mask16x16::from_bitmask(simd, set[row].into());
            let mut steps = u16x16::splat(simd, 0);
            for digit in digits.iter().rev() {
                steps = cells(digit).select(steps + steps + 1, steps + steps);
            }
            let lanes = cells(&reached).select(steps * u16::from(net.moves.cap), u16x16::splat(simd, u16::FAR));
            lanes.store_slice(&mut distances[layout.index_at((0, row))..][..WINDOW]);
        }
    });
}

/// The binary digits of each cell's number of steps from a goal, and the cells that have one.
#[inline(always)]
fn count_rings<S: Simd, const N: usize>(
    net: &TileNet<'_, N>,
    goals: Cells<S>,
    open: Cells<S>,
) -> ([Cells<S>; 8], Cells<S>) {
    let simd = open.simd;
    let is_shifted =
        mask16x16::from_bitmask(simd, if net.moves.is_shifted(0) { 0x5555 } else { 0xAAAA });
    // The cells not yet reached count up in a Gray code, where a step changes only one digit.
    let mut digits = [Cells::splat(simd, 0); 8];
    let (mut ring, mut left, mut steps) = (goals, open & !goals, 0_u32);
    while ring.simd_ne(0).any_true() {
        steps += 1;
        digits[steps.trailing_zeros() as usize % 8] ^= left;
        let vertical = ring.shift_elements_left::<1>(0) | ring.shift_elements_right::<1>(0);
        let slanted = match N {
            4 => vertical,
            6 => vertical | is_shifted.select(vertical >> 1, vertical << 1),
            _ => vertical | vertical >> 1 | vertical << 1,
        };
        ring = (ring >> 1 | ring << 1 | slanted) & left;
        left ^= ring;
    }
    for digit in (0..7).rev() {
        digits[digit] ^= digits[digit + 1];
    }
    (digits, open ^ left)
}
