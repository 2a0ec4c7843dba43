//! The cells behind a `TileGrid`, and what is derived from them and kept current under edits.

use super::edits::{EditLog, Revision};
use super::jumps::Jumps;
use super::layout::CellLayout;
use crate::topology::{Square, Tiling};
use crate::values::{Bounds, Pos};
use alloc::{boxed::Box, vec, vec::Vec};

/// A cost for each terrain byte.
pub(crate) type CostTable = [u8; 256];

#[derive(Clone, Debug)]
pub(crate) struct Tiles {
    pub(crate) layout: CellLayout,
    pub(crate) costs: Vec<u8>,
    /// How many cells hold each byte.
    counts: Box<[u32; 256]>,
    /// The lowest and highest cost of an open cell; `(1, 1)` if there is none.
    range: (u8, u8),
    /// Kept for every tiling that jump point search knows, since an edit can even out the costs.
    pub(crate) jumps: Option<Jumps>,
    edits: EditLog,
}

impl Tiles {
    /// `costs` is row-major, one for each cell.
    pub(super) fn new(bounds: Bounds, tiling: Option<Tiling>, costs: &[u8]) -> Self {
        let layout = CellLayout::new(bounds, tiling);
        let mut stored = vec![0; layout.len];
        let mut counts = Box::new([0; 256]);
        for (y, row) in costs.chunks_exact(bounds.width() as usize).enumerate() {
            if layout.transposed {
                let column = stored[layout.index_at((y, 0))..].iter_mut().step_by(layout.stride);
                column.zip(row).for_each(|(slot, &cost)| *slot = cost);
            } else {
                stored[layout.index_at((0, y))..][..row.len()].copy_from_slice(row);
            }
            for run in row.chunk_by(|a, b| a == b) {
                counts[usize::from(run[0])] += run.len() as u32;
            }
        }
        let (range, edits) = (open_range(&counts, |byte| byte), EditLog::new(costs.len()));
        let jumps = match layout.tiling {
            Some(Tiling::Square(
                square @ (Square::Eight | Square::EightCut | Square::EightSqueeze),
            )) => Some(Jumps::new(&layout, square, &stored)),
            _ => None,
        };
        Self { layout, costs: stored, counts, range, jumps, edits }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, pos: Pos) -> u8 {
        self.layout.index(pos).map_or(0, |index| self.costs[index])
    }

    #[inline]
    pub(crate) fn open_cells(&self) -> usize {
        self.layout.bounds.cell_count() - self.counts[0] as usize
    }

    /// Does nothing off the map.
    pub(super) fn set_cost(&mut self, pos: Pos, cost: u8) {
        let Some(index) = self.layout.index(pos) else { return };
        let old = core::mem::replace(&mut self.costs[index], cost);
        if old == cost {
            return;
        }
        self.edits.record(pos);
        if let Some(jumps) = self.jumps.as_mut().filter(|_| old == 0 || cost == 0) {
            jumps.toggle(index, &self.costs);
        }
        self.counts[usize::from(old)] -= 1;
        self.counts[usize::from(cost)] += 1;
        let last_gone = old != 0 && self.counts[usize::from(old)] == 0;
        if last_gone || (cost != 0 && self.counts[usize::from(cost)] == 1) {
            self.range = open_range(&self.counts, |byte| byte);
        }
    }
}

fn open_range(counts: &[u32; 256], cost: impl Fn(u8) -> u8) -> (u8, u8) {
    let present = (0..=255).zip(counts).filter(|(_, count)| **count > 0);
    let open = present.map(|(byte, _)| cost(byte)).filter(|&cost| cost != 0);
    open.map(|cost| (cost, cost)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1, 1))
}

/// A grid that is nothing but stored bytes, perhaps read through a table: no thin walls,
/// surcharges or portals.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'a> {
    pub(crate) tiles: &'a Tiles,
    pub(crate) table: Option<&'a CostTable>,
}

/// What a [`Packed`] grid looked like, kept by whatever was derived from it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Seen {
    revision: Option<Revision>,
    table: Vec<u8>,
}

impl<'a> Packed<'a> {
    /// The lowest and highest cost of an open cell.
    #[inline]
    pub(crate) fn cost_range(self) -> (u8, u8) {
        match self.table {
            None => self.tiles.range,
            Some(table) => open_range(&self.tiles.counts, |byte| table[usize::from(byte)]),
        }
    }

    /// The costs, if the bytes stand for themselves.
    #[inline]
    pub(crate) fn stored_costs(self) -> Option<&'a [u8]> {
        self.table.is_none().then_some(&self.tiles.costs)
    }

    /// Whether the walls are exactly the stored ones.
    #[inline]
    pub(crate) fn keeps_walls(self) -> bool {
        self.table.is_none_or(|table| {
            let mut bytes = table.iter().zip(self.tiles.counts.iter()).enumerate();
            bytes.all(|(byte, (&cost, &count))| count == 0 || (cost == 0) == (byte == 0))
        })
    }

    #[inline]
    fn table_bytes(self) -> &'a [u8] {
        self.table.map_or(&[], |table| table)
    }
}

impl Seen {
    /// Remembers the grid as it is now. `None`, for a grid that keeps no record, forgets.
    #[inline]
    pub(crate) fn note(&mut self, grid: Option<Packed<'_>>) {
        self.revision = grid.map(|grid| grid.tiles.edits.revision());
        self.table.clear();
        self.table.extend_from_slice(grid.map_or(&[], Packed::table_bytes));
    }

    /// The cells edited since [`Self::note`], with repeats, or `None` if anything may have changed.
    #[inline]
    pub(crate) fn edits<'a>(
        &self,
        grid: Option<Packed<'a>>,
    ) -> Option<impl ExactSizeIterator<Item = Pos> + use<'a>> {
        let grid = grid.filter(|grid| grid.table_bytes() == self.table)?;
        grid.tiles.edits.since(self.revision?)
    }

    /// Whether the grid last noted was one that records its edits.
    #[inline]
    pub(crate) fn is_recorded(&self) -> bool {
        self.revision.is_some()
    }

    #[inline]
    pub(crate) fn is_current(&self, grid: Option<Packed<'_>>) -> bool {
        self.edits(grid).is_some_and(|edits| edits.len() == 0)
    }
}
