//! What the tile engine stores for each cell, and how it is read.

use super::arrows::{ARRIVED, BURIED, CUT_OFF, RANK_BITS};
use super::reading::Flow;
use super::ties::{Flips, Priority};
use crate::engine::{Distance, Moves, TileNet};
use crate::grid::CellLayout;
use crate::topology::{Direction, Tiling, Topology};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(super) struct TileCells {
    pub(super) layout: CellLayout,
    pub(super) moves: Moves,
    /// A stored distance of 1, as a [`Cost`].
    pub(super) unit: u64,
    pub(super) is_narrow: bool,
    pub(super) narrow: Vec<u16>,
    pub(super) wide: Vec<u32>,
    /// Each cell's arrow, or else its cost. Without diagonals an arrow takes a few instructions to
    /// work out when it is asked for, and storing them all would take a quarter of a rebuild.
    pub(super) bytes: Vec<u8>,
    pub(super) stores_arrows: bool,
    pub(super) flips: Flips,
    priority: Priority,
    /// Where each direction leads from an even and from an odd stored row.
    steps: [[(i32, i32); 8]; 2],
}

impl TileCells {
    /// Returns whether the layout or the rule for ties is a new one.
    #[inline]
    pub(super) fn adopt(
        &mut self,
        layout: &CellLayout,
        tiling: Tiling,
        priority: Priority,
    ) -> bool {
        if self.layout == *layout && self.priority == priority {
            return false;
        }
        (self.layout, self.priority, self.flips) = (*layout, priority, priority.flips(layout));
        for (row, steps) in self.steps.iter_mut().enumerate() {
            let from = layout.pos_at((0, row));
            let from = Pos::new(from.x & 1, from.y & 1);
            for (direction, step) in (0..).zip(steps) {
                let to = tiling.neighbour(from, Direction(direction));
                *step = to.map_or((0, 0), |to| (to.x - from.x, to.y - from.y));
            }
        }
        true
    }

    #[inline(always)]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(place) = self.layout.place(pos) else { return Flow::OffMap };
        let arrow = if self.stores_arrows {
            self.bytes[self.layout.index_at(place)]
        } else if self.moves.directions == 4 {
            self.work_out::<4>(place)
        } else {
            self.work_out::<6>(place)
        };
        match self.steps[place.1 % 2].get(usize::from(arrow)) {
            Some(&(dx, dy)) => Flow::To(Pos::new(pos.x.wrapping_add(dx), pos.y.wrapping_add(dy))),
            None if arrow == ARRIVED => Flow::Arrived,
            None if arrow == BURIED => Flow::Buried,
            None => Flow::CutOff,
        }
    }

    /// A cell's arrow from narrow distances, without a branch on any of them.
    #[inline]
    fn work_out<const N: usize>(&self, (column, row): (usize, usize)) -> u8 {
        let net = TileNet::<N>::new(&self.layout, &self.bytes, &self.moves);
        let block = net.block(self.layout.index_at((column, row)));
        let (distances, costs) = (&self.narrow[block.clone()], &self.bytes[block]);
        let flip = u32::from(self.flips.from(column, row)[0]);
        // Added, not tested: a branch on the row would be mispredicted for scattered units.
        let shift = if N == 6 { (row + usize::from(self.moves.first_shifted)) % 2 } else { 0 };
        let mut best = u32::MAX;
        for direction in 0..N {
            let step = TileNet::<N>::shift(false, direction);
            let to = net.in_block(step) + if step.1 == 0 { 0 } else { shift };
            let through = u32::from(distances[to]) + u32::from(costs[to]);
            best = best.min(through << RANK_BITS | (direction as u32 ^ flip));
        }
        let (here, through) = (net.in_block((0, 0)), best >> RANK_BITS);
        if through <= u32::from(distances[here].min(u16::FAR - 1)) {
            (best ^ flip) as u8 % (1 << RANK_BITS)
        } else if distances[here] != u16::FAR {
            ARRIVED
        } else if costs[here] == 0 {
            BURIED
        } else {
            CUT_OFF
        }
    }

    #[inline(always)]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        fn known<D: Distance>(distance: D) -> Option<u64> {
            (distance != D::FAR).then(|| distance.into())
        }
        let cell = self.layout.index(pos)?;
        let stored = if self.is_narrow { known(self.narrow[cell]) } else { known(self.wide[cell]) };
        Some(Cost(stored? * self.unit))
    }
}
