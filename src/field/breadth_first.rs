//! `Checkerboard` where every step costs the same: one queue yields distances and arrows together.

use super::arrows::{ARRIVED, CUT_OFF};
use super::ties::Priority;
use crate::engine::{Lane, Net, TileNet};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;
use core::hint::select_unpredictable;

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
        arrows[cell] = ARRIVED;
        ring.push(cell as u32);
    }
    let Some(step) = ring.first().map(|&cell| net.entry(cell as usize, 0)) else { return true };
    let odd_reverses = priority.is_reversed(net.pos(net.layout.first | 1));
    let (mut count, mut is_cluttered) = (ring.len(), false);
    for (age, distance) in
        (0..L::FAR.into() - net.moves.headroom()).step_by(step as usize).enumerate()
    {
        if count == 0 {
            return true;
        }
        if beyond.len() < count * N + 8 {
            beyond.resize(count * N + 8, 0);
        }
        if age % 16 == 15 {
            let sample = &ring[..count.min(64)];
            is_cluttered = 2 * net.open_sides(sample) < 7 * sample.len();
        }
        let (stores, rings) = ((&mut *distances, &mut *arrows), (&ring[..count], &mut beyond[..]));
        count = if is_cluttered {
            expand::<L, N, true>(&net, stores, rings, L::clamped(distance), odd_reverses)
        } else {
            expand::<L, N, false>(&net, stores, rings, L::clamped(distance), odd_reverses)
        };
        core::mem::swap(ring, beyond);
    }
    false
}

/// Lets each cell of a ring claim its neighbours, and returns how many were open. Branches are
/// quicker on open ground, but cannot be predicted among walls.
#[inline(never)]
fn expand<L: Lane, const N: usize, const BRANCHLESS: bool>(
    net: &TileNet<'_, N>,
    (distances, arrows): (&mut [L], &mut [u8]),
    (ring, beyond): (&[u32], &mut [u32]),
    distance: L,
    odd_reverses: bool,
) -> usize {
    let (net, mut count) = (*net, 0);
    for cell in ring.iter().map(|&cell| cell as usize) {
        distances[cell] = distance;
        let (arrows, shifted) = (&mut arrows[net.block(cell)], net.is_shifted(cell));
        let mut claim = |direction: usize| {
            let shift = TileNet::<N>::shift(shifted, direction);
            let arrow = &mut arrows[net.in_block(shift)];
            let (old, back) = (*arrow, TileNet::<N>::opposite(direction as u8));
            if BRANCHLESS || old >= CUT_OFF {
                *arrow = select_unpredictable(old >= CUT_OFF, back, old);
                beyond[count] = net.offset(cell, shift) as u32;
                count += usize::from(old == CUT_OFF);
            }
        };
        if (cell % 2 == 1) == odd_reverses {
            (0..N).rev().for_each(&mut claim);
        } else {
            (0..N).for_each(&mut claim);
        }
    }
    count
}
