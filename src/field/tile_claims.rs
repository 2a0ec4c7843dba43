//! `Checkerboard` arrows for the tile engine.

use super::arrows::exact_steps_into;
use super::breadth_first::Rings;
use super::ties::Priority;
use crate::engine::{Fan, Lane, Net, Order, Steps, TileNet, Way, vectorised};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

/// A cell's two bytes: 1 if it is open and nobody has claimed it, and its arrow in the low bits.
pub(super) type Mark = [u8; 2];
pub(super) const IS_FREE: usize = 0;
pub(super) const ARROW: usize = 1;
/// Set above the direction of an arrow, unless the cell has none.
pub(super) const POINTS: u8 = 8;

/// The cells where distances start, in row-major order, and the rule for ties.
pub(super) type Start<'a> = (&'a [(Pos, Cost)], Priority);

#[derive(Clone, Debug, Default)]
pub(super) struct TileClaims {
    marks: Vec<Mark>,
    queue: Steps,
    rings: Rings,
}

impl TileClaims {
    /// The arrow of a cell that has been claimed.
    #[inline(always)]
    pub(super) fn arrow(&self, cell: usize) -> Option<u8> {
        let arrow = self.marks[cell][ARROW];
        (arrow & POINTS != 0).then_some(arrow % POINTS)
    }

    /// Frees every open cell, and returns the orders of even and of odd indices. The stride is odd,
    /// so the parity of an index follows that of `x + y`.
    fn begin<const N: usize>(&mut self, net: &TileNet<'_, N>, priority: Priority) -> [Order; 2] {
        self.marks.resize(net.costs.len(), [0; 2]);
        vectorised!(_simd => for (mark, &cost) in self.marks.iter_mut().zip(net.costs) {
            *mark = u16::from(cost != 0).to_le_bytes();
        });
        [0, 1].map(|parity| priority.order(net.pos(net.layout.first + parity)))
    }

    /// Finds blank distances too. Every step must cost the same, and no seed have a handicap.
    /// Returns false if they do not fit.
    pub(super) fn measure_and_claim<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &mut [L],
        (seeds, priority): Start<'_>,
    ) -> bool {
        let (orders, goals) =
            (self.begin(net, priority), &mut seeds.iter().filter_map(|seed| net.index(seed.0)));
        self.rings.spread(net, (distances, &mut self.marks), (goals, orders))
    }

    /// The classic queue over finished distances, without a branch on what a cell finds.
    #[inline(never)]
    pub(super) fn claim<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        distances: &[L],
        (seeds, priority): Start<'_>,
    ) {
        let (net, orders) = (*net, self.begin(net, priority));
        let (marks, distances) =
            (&mut self.marks[..net.costs.len()], &distances[..net.costs.len()]);
        let claim_around = |marks: &mut [Mark], cell: usize, is_shifted: bool| {
            let ways = exact_steps_into(&net, distances, cell, is_shifted);
            let (marks, mut set) = (&mut marks[net.block(cell)], 0);
            for direction in (0..N).rev() {
                let mark =
                    &mut marks[net.in_block(TileNet::<N>::shift(is_shifted, direction))][IS_FREE];
                let is_claimed = *mark & ways >> direction;
                *mark ^= is_claimed;
                set = 2 * set + is_claimed;
            }
            Fan { set, order: orders[cell % 2], is_shifted }
        };
        self.queue.reset(&net);
        for cell in seeds.iter().filter_map(|seed| net.index(seed.0)) {
            if distances[cell].into() < net.best_through(distances, cell) {
                self.queue.push(cell, claim_around(marks, cell, net.is_shifted(cell)));
            }
        }
        let take = |_, cell: usize, way: &Way| {
            marks[cell][ARROW] = POINTS | way.back;
            claim_around(marks, cell, N == 6 && way.lands_shifted)
        };
        self.queue.drain::<N>(take, |_, _| {});
    }
}
