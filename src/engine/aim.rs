//! The one cell whose distance a wave may be asked for. It heads there as A* would, and stops.

use super::lanes::Lane;
use super::net::Net;
use super::tile_net::{Moves, TileNet};
use fearless_simd::{prelude::*, u32x16};

pub(crate) struct Aim {
    pub(crate) place: (usize, usize),
    pub(crate) min_cost: u8,
    /// Whether every cheapest path needs its distances, and not just one.
    pub(crate) settles_ties: bool,
}

impl Aim {
    /// Estimates must stay below this.
    pub(crate) const LONGEST_ESTIMATE: u64 = 1 << 28;

    /// A lower bound on the walk to each of these stored columns and rows.
    #[inline(always)]
    pub(super) fn estimates<S: Simd, const N: usize>(
        &self,
        moves: &Moves,
        (columns, rows): (u32x16<S>, u32x16<S>),
    ) -> u32x16<S> {
        let (column, row) = (self.place.0 as u32, self.place.1 as u32);
        let straight = moves.straight * u32::from(self.min_cost);
        let down = gap(rows, row);
        match N {
            4 => (gap(columns, column) + down) * straight,
            6 => {
                let halves = columns + columns + ((rows ^ u32::from(moves.first_shifted)) & 1);
                let halves = gap(halves, 2 * column + u32::from(moves.is_shifted(self.place.1)));
                down.max((halves + down) >> 1) * straight
            }
            _ => {
                let extra = (moves.diagonal - moves.straight) * u32::from(self.min_cost);
                let across = gap(columns, column);
                across.max(down) * straight + across.min(down) * extra
            }
        }
    }

    /// The cell's distance so far. Work that cannot beat it is not done.
    #[inline(always)]
    pub(super) fn bound<L: Lane, const N: usize>(
        &self,
        net: &TileNet<'_, N>,
        distances: &[L],
    ) -> u64 {
        let cell = net.layout.index_at(self.place);
        let so_far = match distances[cell] {
            distance if distance != L::FAR => distance.into(),
            _ if net.is_open(cell) => u64::MAX,
            _ => net.best_through(distances, cell),
        };
        so_far.saturating_add(self.settles_ties.into())
    }
}

#[inline(always)]
fn gap<S: Simd>(from: u32x16<S>, to: u32) -> u32x16<S> {
    (from - to).cast_signed().unsigned_abs()
}
