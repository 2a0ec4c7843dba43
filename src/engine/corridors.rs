//! The scalar engine for one-cell corridors, where a vector sweep gains only a few cells at a time.
//!
//! Steps pass through a plain queue, without a branch on what they find. That is exact at once where
//! there are no loops; to bound the rework elsewhere, distances are settled in bands, lowest first.

use super::block::short_vectors;
use super::lanes::Lane;
use super::net::Crossings;
use super::queue::Queue;
use super::steps::{Fan, Order, Steps, Way};
use super::tile_net::TileNet;
use core::{cell::Cell, hint::select_unpredictable};

/// Corridors seldom add more steps than this to the queue within one band.
const MOST_WAITING: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Corridors {
    /// Cells whose neighbours have yet to hear of their distance, by band.
    later: Queue<u32>,
    /// A band is `1 << band_bits` wide.
    band_bits: u32,
    now: Steps,
    /// The lowest and highest cell stepped from or crossed to.
    pub(super) extent: (u32, u32),
    pub(super) expansions: usize,
}

pub(super) enum Band {
    /// Nothing is left below the bound.
    None,
    Corridor,
    /// The band began on open ground, which sweeps cross faster, and is left to them.
    Open,
    Overflowed,
}

impl Corridors {
    pub(super) fn reset<const N: usize>(&mut self, net: &TileNet<'_, N>, band_bits: u32) {
        self.now.reset(net);
        self.later.reset(0);
        (self.band_bits, self.extent, self.expansions) = (band_bits, (u32::MAX, 0), 0);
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
        (distances, crossings): (&mut [L], Crossings<'_, L>),
        bound: u64,
    ) -> Band {
        let mut next = self.later.pop();
        let Some((band, _)) = next.filter(|next| next.0 << self.band_bits < bound) else {
            return Band::None;
        };
        let end = (band + 1) << self.band_bits;
        if end + 2 * net.moves.headroom() >= L::FAR.into() {
            return Band::Overflowed;
        }
        let mut cells = 0;
        while let Some((_, cell)) = next.filter(|next| next.0 == band) {
            if let Some((_, cross)) = crossings.filter(|(ends, _)| ends.contains(cell as usize))
                && !cross((cell as usize, 1), distances, &mut |far, distance| {
                    self.extent = widen(self.extent, &(far as u32));
                    self.postpone(far, distance);
                })
            {
                return Band::Overflowed;
            }
            self.now.push(cell as usize, fan(net, cell as usize, net.is_shifted(cell as usize)));
            (next, cells) = (self.later.pop(), cells + 1);
        }
        if let Some((band, cell)) = next {
            self.later.push(band, cell);
        }
        let is_open = cells >= 16 && 2 * self.now.len() > if N == 4 { 6 } else { 9 } * cells;
        let end = if is_open { 0 } else { end };
        match crossings {
            Some((ends, _)) => self.relax(net, distances, end, |cell| ends.contains(cell)),
            None => self.relax(net, distances, end, |_| false),
        }
        if is_open { Band::Open } else { Band::Corridor }
    }

    /// Postpones the distances from `end` on, and all of them once the queue swells, as it does on
    /// open ground. The ends of crossings are postponed too, to be crossed when they are taken up.
    #[inline(never)]
    fn relax<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        end: u64,
        may_cross: impl Fn(usize) -> bool,
    ) {
        let (net, distances) = (*net, &mut distances[..net.costs.len()]);
        let (end, most_waiting) = (Cell::new(end), MOST_WAITING + 4 * self.now.len());
        let take = |from: usize, to: usize, way: &Way| {
            let length = if L::NARROW { 1 } else { way.length };
            let step = u64::from(net.costs[from].min(net.moves.cap)) * u64::from(length);
            let (through, known) = (distances[from].into() + step, distances[to].into());
            distances[to] = L::wrapped(through.min(known) as usize);
            let mut fan = fan(&net, to, N == 6 && way.lands_shifted);
            fan.set &= select_unpredictable(through < known, way.onward, 0);
            if through >= end.get() || may_cross(to) {
                fan.set = 0;
                if through < known {
                    postpone(&mut self.later, through >> self.band_bits, to);
                }
            }
            fan
        };
        self.now.drain::<N>(take, |cells, waiting| {
            if waiting > most_waiting {
                end.set(0);
            }
            self.extent = cells.iter().fold(self.extent, widen);
            self.expansions += cells.len();
        });
    }
}

#[inline(always)]
fn widen((low, high): (u32, u32), &cell: &u32) -> (u32, u32) {
    (low.min(cell), high.max(cell))
}

/// Every legal step from a cell.
#[inline(always)]
fn fan<const N: usize>(net: &TileNet<'_, N>, cell: usize, is_shifted: bool) -> Fan {
    let set = short_vectors!(simd => net.legal_ways(net.costs_around(simd, cell), is_shifted));
    Fan { set, order: Order::Forward, is_shifted }
}

#[cold]
#[inline(never)]
fn postpone(later: &mut Queue<u32>, band: u64, cell: usize) {
    later.push(band, cell as u32);
}
