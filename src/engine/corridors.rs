//! The scalar engine for one-cell corridors, where a vector sweep gains only a few cells at a time.
//!
//! Cells pass through a plain queue, without a branch on what their neighbours hold. That is exact
//! at once where there are no loops; to bound the rework elsewhere, distances are settled in
//! bands, lowest first.

use super::lanes::Lane;
use super::net::Net;
use super::queue::Queue;
use super::tile_net::TileNet;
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
        let sides = [(0, 1), (0, -1), (1, 0), (-1, 0)];
        let exits = |&cell: &u32| {
            sides.iter().filter(|&&side| net.is_open(net.offset(cell as usize, side))).count()
        };
        let is_open = count >= 16 && self.now[..count].iter().map(exits).sum::<usize>() > 3 * count;

        let mut head = 0;
        while head < count {
            if head >= count - head {
                self.now.copy_within(head..count, 0);
                (head, count) = (0, count - head);
            }
            self.now.resize(self.now.len().max(count + (BATCH + 1) * N), 0);
            (head, count) = self.expand_batch(net, distances, (head, count), end);
        }
        if is_open { Band::Open } else { Band::Corridor }
    }

    #[inline(always)]
    fn expand_batch<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        (first, mut tail): (usize, usize),
        end: u64,
    ) -> (usize, usize) {
        let (net, now, mut extent) = (*net, &mut self.now[..], self.extent);
        let distances = &mut distances[..net.costs.len()];
        let mut head = first;
        while head < tail && head < first + BATCH {
            let cell = now[head] as usize;
            head += 1;
            extent = (extent.0.min(cell), extent.1.max(cell));
            let here: u64 = distances[cell].into();
            if here >= end {
                self.later.push(here >> self.band_bits, cell as u32);
                continue;
            }
            let (shifted, straight) = (net.is_shifted(cell), here + net.entry(cell, 0));
            let mut relax = |from: usize, through: u64| {
                let (old, through) = (distances[from], L::wrapped(through as usize));
                let is_better = (through < old) & (net.costs[from] != 0);
                distances[from] = select_unpredictable(is_better, through, old);
                now[tail] = from as u32;
                tail += usize::from(is_better);
            };
            for direction in 0..N {
                let from = net.offset(cell, TileNet::<N>::shift(shifted, direction));
                if N != 8 || direction < 4 {
                    relax(from, straight);
                } else if net.is_open(from) & net.is_clear(cell, direction) {
                    relax(from, here + net.entry(cell, direction));
                }
            }
        }
        self.extent = extent;
        self.expansions += head - first;
        (head, tail)
    }
}
