//! What the tile engine stores for each cell, and how it is read.

use super::arrows::{ARRIVED, BURIED, arrow, arrow_off_the_flow};
use super::reading::Flow;
use super::ties::{Flips, Priority};
use crate::engine::{Distance, Lane, Moves, TileNet, with_directions};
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
    /// Each cell's arrow under `Checkerboard`, or else its cost.
    pub(super) bytes: Vec<u8>,
    pub(super) stores_arrows: bool,
    flips: Flips,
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
        } else if self.is_narrow {
            self.work_out(&self.narrow, place)
        } else {
            self.work_out(&self.wide, place)
        };
        match self.steps[place.1 % 2].get(usize::from(arrow)) {
            Some(&(dx, dy)) => Flow::To(Pos::new(pos.x.wrapping_add(dx), pos.y.wrapping_add(dy))),
            None if arrow == ARRIVED => Flow::Arrived,
            None if arrow == BURIED => Flow::Buried,
            None => Flow::CutOff,
        }
    }

    #[inline]
    fn work_out<L: Lane>(&self, distances: &[L], (column, row): (usize, usize)) -> u8 {
        let (cell, flip) = (self.layout.index_at((column, row)), self.flips[row % 8][column % 4]);
        let arrow = with_directions!(L, self.moves, N => arrow(&self.net::<N>(), distances, (cell, row), flip));
        arrow.unwrap_or_else(|| self.off_the_flow(distances, cell, flip))
    }

    #[cold]
    #[inline(never)]
    fn off_the_flow<L: Lane>(&self, distances: &[L], cell: usize, flip: u8) -> u8 {
        with_directions!(L, self.moves, N => arrow_off_the_flow(&self.net::<N>(), distances, cell, flip))
    }

    #[inline(always)]
    fn net<const N: usize>(&self) -> TileNet<'_, N> {
        TileNet::new(&self.layout, &self.bytes, &self.moves)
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
