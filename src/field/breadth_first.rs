//! `Checkerboard` where every step costs the same: one queue yields distances and arrows together.

use super::arrows::{ARRIVED, CUT_OFF};
use super::ties::Priority;
use crate::engine::{Lane, Net, TileNet};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

/// The cells at one distance, and those found beyond them.
#[derive(Clone, Debug, Default)]
pub(super) struct Rings([Vec<u32>; 2]);

/// Fills blank distances and arrows from `seeds`, which are in row-major order and have no
/// handicaps. Returns false if the distances do not fit.
#[inline(never)]
pub(super) fn breadth_first<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    (distances, arrows): (&mut [L], &mut [u8]),
    (seeds, priority): (&[(Pos, Cost)], Priority),
    Rings([ring, beyond]): &mut Rings,
) -> bool {
    let (net, distances) = (*net, &mut distances[..arrows.len()]);
    ring.clear();
    for cell in seeds.iter().filter_map(|seed| net.index(seed.0)) {
        (distances[cell], arrows[cell]) = (L::default(), ARRIVED);
        ring.push(cell as u32);
    }
    let Some(step) = ring.first().map(|&cell| net.entry(cell as usize, 0)) else { return true };
    let odd_reverses = priority.is_reversed(net.pos(net.layout.first | 1));
    let (mut count, mut distance) = (ring.len(), 0);
    while count > 0 {
        distance += step;
        if distance >= L::FAR.into() - net.moves.headroom() {
            return false;
        }
        if beyond.len() < (count + 1) * N {
            beyond.resize((count + 1) * N, 0);
        }
        let (found, cells, distance) = (&mut beyond[..], &ring[..count], L::clamped(distance));
        count = 0;
        for cell in cells.iter().map(|&cell| cell as usize) {
            let (arrows, shifted) = (&mut arrows[net.block(cell)], net.is_shifted(cell));
            let mut claim = |direction: usize| {
                let shift = TileNet::<N>::shift(shifted, direction);
                let arrow = &mut arrows[net.in_block(shift)];
                if *arrow >= CUT_OFF
                    && core::mem::replace(arrow, TileNet::<N>::opposite(direction as u8)) == CUT_OFF
                {
                    let from = net.offset(cell, shift);
                    (distances[from], found[count]) = (distance, from as u32);
                    count += 1;
                }
            };
            if (cell % 2 == 1) == odd_reverses {
                (0..N).rev().for_each(&mut claim);
            } else {
                (0..N).for_each(&mut claim);
            }
        }
        core::mem::swap(ring, beyond);
    }
    true
}
