//! The scalar engine for one-cell corridors, where a vector sweep gains only a few cells at a time.
//!
//! Steps pass through a plain queue, without a branch on what they find. That is exact at once where
//! there are no loops; to bound the rework elsewhere, distances are settled in bands, lowest first.

use super::block::short_vectors;
use super::lanes::Lane;
use super::queue::Queue;
use super::tile_net::TileNet;
use alloc::vec::Vec;
use core::hint::select_unpredictable;
use fearless_simd::prelude::*;

/// Set in a queued direction if it starts on a shifted row of hexes.
const SHIFTED: u8 = 8;

/// The members of each set of directions, a byte each.
static MEMBERS: [u64; 256] = {
    let (mut table, mut set) = ([0; 256], 1_usize);
    while set < 256 {
        table[set] = table[set & (set - 1)] << 8 | set.trailing_zeros() as u64;
        set += 1;
    }
    table
};

/// The size of each set, since counting bits is slow on some processors.
static SIZES: [u8; 256] = {
    let (mut table, mut set) = ([0; 256], 0);
    while set < 256 {
        table[set] = set.count_ones() as u8;
        set += 1;
    }
    table
};

/// How many steps are tried between moves of the queue's tail to its front.
const BATCH: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// Cells whose neighbours have yet to hear of their distance, by band.
    later: Queue<u32>,
    /// A band is `1 << band_bits` wide.
    band_bits: u32,
    /// The steps to try in this band: the cell that each starts on, and its direction.
    origins: Vec<u32>,
    ways: Vec<u8>,
    table: [Way; 16],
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
    pub(super) fn reset<const N: usize>(&mut self, net: &TileNet<'_, N>, band_bits: u32) {
        self.table = core::array::from_fn(|queued| Way::new(net, queued));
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
        if end + 2 * net.moves.headroom() >= L::FAR.into() {
            return Band::Overflowed;
        }
        let (mut next, mut cells, mut count) = (Some((band, first)), 0, 0);
        while let Some((_, cell)) = next.filter(|next| next.0 == band) {
            let shifted = net.is_shifted(cell as usize);
            let ways = short_vectors!(simd => net.legal_ways(net.costs_around(simd, cell as usize), shifted));
            self.make_room(count + 8);
            count = push::<8>(
                (&mut self.origins, &mut self.ways),
                count,
                (cell as usize, shifted),
                ways,
            );
            (next, cells) = (self.later.pop(), cells + 1);
        }
        if let Some((band, cell)) = next {
            self.later.push(band, cell);
        }
        let is_open = cells >= 16 && 2 * count > if N == 4 { 6 } else { 9 } * cells;

        let mut head = 0;
        while head < count {
            if head >= count - head {
                self.origins.copy_within(head..count, 0);
                self.ways.copy_within(head..count, 0);
                (head, count) = (0, count - head);
            }
            self.make_room(count + (BATCH + 1) * 8);
            (head, count) =
                short_vectors!(simd => self.try_batch(simd, net, distances, (head, count), end));
        }
        if is_open { Band::Open } else { Band::Corridor }
    }

    fn make_room(&mut self, steps: usize) {
        self.origins.resize(self.origins.len().max(steps), 0);
        self.ways.resize(self.origins.len(), 0);
    }

    #[inline(never)]
    fn try_batch<S: Simd, L: Lane, const N: usize>(
        &mut self,
        simd: S,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        (first, mut tail): (usize, usize),
        end: u64,
    ) -> (usize, usize) {
        let (net, origins) = (*net, &mut self.origins[..]);
        let (ways, distances) =
            (&mut self.ways[..origins.len()], &mut distances[..net.costs.len()]);
        let mut head = first;
        while head < tail && head < first + BATCH {
            let (from, way) = (origins[head] as usize, &self.table[usize::from(ways[head] % 16)]);
            head += 1;
            let (to, shifted) = (from.wrapping_add_signed(way.offset), N == 6 && way.lands_shifted);
            let length = if L::NARROW { 1 } else { way.length };
            let through = distances[from].into()
                + u64::from(net.costs[from].min(net.moves.cap)) * u64::from(length);
            let known = distances[to].into();
            distances[to] = L::wrapped(through.min(known) as usize);
            if through >= end {
                if through < known {
                    postpone(&mut self.later, through >> self.band_bits, to);
                }
                continue;
            }
            let onward = net.legal_ways(net.costs_around(simd, to), shifted) & way.onward;
            let onward = select_unpredictable(through < known, onward, 0);
            tail = if N == 8 {
                push::<8>((origins, ways), tail, (to, shifted), onward)
            } else {
                push::<4>((origins, ways), tail, (to, shifted), onward)
            };
        }
        let (low, high) = origins[first..head]
            .iter()
            .fold((u32::MAX, 0), |(low, high), &cell| (low.min(cell), high.max(cell)));
        self.extent = (self.extent.0.min(low as usize), self.extent.1.max(high as usize));
        self.expansions += head - first;
        (head, tail)
    }
}

/// What follows from a queued direction.
#[derive(Clone, Copy, Debug, Default)]
struct Way {
    offset: isize,
    length: u32,
    lands_shifted: bool,
    /// The steps on from there to cells that its origin cannot reach as cheaply.
    onward: u8,
}

impl Way {
    fn new<const N: usize>(net: &TileNet<'_, N>, queued: usize) -> Self {
        let (shifted, direction) = (queued & usize::from(SHIFTED) != 0, queued % 8);
        let shift = TileNet::<N>::shift(shifted, direction);
        let lands_shifted = N == 6 && shifted == (shift.1 == 0);
        let is_onward = |next: usize| {
            let (columns, rows) = TileNet::<N>::shift(lands_shifted, next);
            let total = (shift.0 + columns, shift.1 + rows);
            let mut straights = 0..if N == 8 { 4 } else { N };
            total != (0, 0) && straights.all(|way| TileNet::<N>::shift(shifted, way) != total)
        };
        Self {
            offset: net.offset(0, shift) as isize,
            length: if N == 8 && direction >= 4 { net.moves.diagonal } else { net.moves.straight },
            lands_shifted,
            onward: (0..N).fold(0, |set, next| set | u8::from(is_onward(next)) << next),
        }
    }
}

/// Queues a set of up to `MOST` steps from a cell, and returns the new tail.
#[inline(always)]
fn push<const MOST: usize>(
    (origins, ways): (&mut [u32], &mut [u8]),
    tail: usize,
    (cell, shifted): (usize, bool),
    set: u8,
) -> usize {
    let members =
        MEMBERS[usize::from(set)] | (u64::from(shifted) * u64::from_ne_bytes([SHIFTED; 8]));
    origins[tail..tail + MOST].fill(cell as u32);
    ways[tail..tail + MOST].copy_from_slice(&members.to_le_bytes()[..MOST]);
    tail + usize::from(SIZES[usize::from(set)])
}

#[cold]
#[inline(never)]
fn postpone(later: &mut Queue<u32>, band: u64, cell: usize) {
    later.push(band, cell as u32);
}
