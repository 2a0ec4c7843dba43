//! The scalar engine for one-cell corridors, where a vector sweep gains only a few cells at a time.
//!
//! Cells pass through a plain queue, without a branch on what their neighbours hold. That is exact
//! at once where there are no loops; to bound the rework elsewhere, distances are settled in
//! bands, lowest first.

use super::lanes::Lane;
use super::queue::Queue;
use super::tile_net::TileNet;
use crate::grid::Turns;
use alloc::vec::Vec;
use core::hint::select_unpredictable;

/// How many cells are expanded between moves of the queue's tail to its front.
const BATCH: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// Cells whose neighbours have yet to hear of their distance, by band.
    later: Queue<u32>,
    /// A band is `1 << band_bits` wide.
    band_bits: u32,
    now: Vec<u32>,
    /// The lowest and highest cell expanded.
    pub(super) extent: (usize, usize),
    pub(super) expansions: usize,
}

pub(super) enum Band {
    /// Nothing is left below the bound.
    None,
    Corridor,
    /// The band began on open ground, which sweeps cross faster.
    Open,
    Overflowed,
}

impl Corridors {
    pub(super) fn reset(&mut self, band_bits: u32) {
        self.later.reset(0);
        (self.band_bits, self.extent, self.expansions) = (band_bits, (usize::MAX, 0), 0);
    }

    #[inline(always)]
    pub(super) fn postpone(&mut self, cell: usize, distance: u64) {
        self.later.push(distance >> self.band_bits, cell as u32);
    }

    /// Empties the queue.
    pub(super) fn waiting(&mut self) -> impl Iterator<Item = usize> {
        core::iter::from_fn(|| self.later.pop().map(|(_, cell)| cell as usize))
    }

    /// Settles the lowest band, if it starts below `bound`.
    #[inline(never)]
    pub(super) fn settle_band<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        bound: u64,
    ) -> Band {
        let Some((band, first)) = self.later.pop().filter(|next| next.0 << self.band_bits < bound)
        else {
            return Band::None;
        };
        let end = (band + 1) << self.band_bits;
        if end + net.moves.headroom() >= L::FAR.into() {
            return Band::Overflowed;
        }
        self.now.resize(self.now.len().max(1), 0);
        self.now[0] = first;
        let mut count = 1;
        while let Some((next, cell)) = self.later.pop() {
            if next != band {
                self.later.push(next, cell);
                break;
            }
            self.now.resize(self.now.len().max(count + 1), 0);
            self.now[count] = cell;
            count += 1;
        }
        let is_open = count >= 16 && net.open_sides(&self.now[..count]) > 3 * count;

        let mut head = 0;
        while head < count {
            if head >= count - head {
                self.now.copy_within(head..count, 0);
                (head, count) = (0, count - head);
            }
            self.now.resize(self.now.len().max(count + (BATCH + 1) * 8), 0);
            (head, count) = self.expand_batch(net, distances, (head, count), end);
        }
        if is_open { Band::Open } else { Band::Corridor }
    }

    #[inline(never)]
    fn expand_batch<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        (first, mut tail): (usize, usize),
        end: u64,
    ) -> (usize, usize) {
        let (net, now) = (*net, &mut self.now[..]);
        let (costs, distances) = (net.costs, &mut distances[..net.costs.len()]);
        let legal = &Turns::of(net.moves.open_needed).legal;
        let mut head = first;
        while head < tail && head < first + BATCH {
            let cell = now[head] as usize;
            head += 1;
            let (costs, distances) = (&costs[net.block(cell)], &mut distances[net.block(cell)]);
            let here: u64 = distances[net.in_block((0, 0))].into();
            if here >= end {
                postpone(&mut self.later, here >> self.band_bits, cell);
                continue;
            }
            let shifted = net.is_shifted(cell);
            let shift = |direction: usize| TileNet::<N>::shift(shifted, direction);
            let is_open = |direction: usize| costs[net.in_block(shift(direction))] != 0;
            let entry = u64::from(costs[net.in_block((0, 0))].min(net.moves.cap));
            let (out, mut added) = (&mut now[tail..tail + 8], 0);
            let mut relax = |direction: usize, length: u32| {
                let through = L::wrapped((here + entry * u64::from(length)) as usize);
                let distance = &mut distances[net.in_block(shift(direction))];
                let is_better = (through < *distance) & is_open(direction);
                *distance = select_unpredictable(is_better, through, *distance);
                out[added % 8] = net.offset(cell, shift(direction)) as u32;
                added += usize::from(is_better);
            };
            for direction in 0..if N == 8 { 4 } else { N } {
                relax(direction, net.moves.straight);
            }
            if N == 8 {
                let around = (0..8).fold(0, |bits, way| bits | usize::from(is_open(way)) << way);
                let mut diagonals = legal[around] & 0xF0;
                while diagonals != 0 {
                    relax(diagonals.trailing_zeros() as usize, net.moves.diagonal);
                    diagonals &= diagonals - 1;
                }
            }
            tail += added;
        }
        let expanded = now[first..head].iter().map(|&cell| cell as usize);
        self.extent =
            expanded.fold(self.extent, |(low, high), cell| (low.min(cell), high.max(cell)));
        self.expansions += head - first;
        (head, tail)
    }
}

#[cold]
#[inline(never)]
fn postpone(later: &mut Queue<u32>, band: u64, cell: usize) {
    later.push(band, cell as u32);
}
