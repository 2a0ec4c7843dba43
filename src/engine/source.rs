//! Where the vector engines get their costs: a `TileGrid`'s own bytes, or a copy of any grid's.

use super::windows::Window;
use crate::grid::{CellLayout, Grid, Packed, WINDOW};
use alloc::{vec, vec::Vec};
use core::ops::Range;
use fixedbitset::FixedBitSet;

/// Copies the costs of a block of stored columns and rows into `out`, which has `layout`.
#[inline]
pub(crate) fn copy_costs<G: Grid + ?Sized>(
    grid: &G,
    layout: &CellLayout,
    (columns, rows): (Range<usize>, Range<usize>),
    out: &mut [u8],
) {
    let (width, height) = layout.size();
    let (first, count) = (columns.start, columns.end.min(width).saturating_sub(columns.start));
    let terrain = grid.terrain().filter(|terrain| terrain.tiles.layout == *layout);
    for row in rows.start..rows.end.min(height) {
        let at = layout.index_at((first, row));
        let out = &mut out[at..at + count];
        if let Some(Packed { tiles, table }) = terrain {
            let bytes = &tiles.costs[at..at + count];
            match table {
                Some(table) => out
                    .iter_mut()
                    .zip(bytes)
                    .for_each(|(cost, &byte)| *cost = table[usize::from(byte)]),
                None => out.copy_from_slice(bytes),
            }
        } else {
            for (cost, column) in out.iter_mut().zip(first..) {
                *cost = grid.cost(layout.pos_at((column, row)));
            }
        }
    }
}

/// Costs that are copied a window at a time, when a search first needs them. The rest are walls.
#[derive(Clone, Debug, Default)]
pub(crate) struct LazyCosts {
    layout: CellLayout,
    costs: Vec<u8>,
    is_copied: FixedBitSet,
    copied: Vec<Window>,
}

impl LazyCosts {
    pub(crate) fn reset(&mut self, layout: &CellLayout) {
        for window in self.copied.drain(..) {
            self.is_copied.remove(window.index(self.layout.windows_across as u32));
            self.layout.fill_window(&mut self.costs, window.corner(), 0);
        }
        if self.costs.len() < layout.len {
            self.costs = vec![0; layout.len];
        }
        self.is_copied.grow(layout.windows_across * layout.windows_down);
        self.layout = *layout;
    }
}

/// [`copy_costs`] with the grid and the layout filled in.
type Copier<'a> = &'a dyn Fn((Range<usize>, Range<usize>), &mut [u8]);

pub(crate) enum CostSource<'a> {
    Ready(&'a [u8]),
    Lazy(&'a mut LazyCosts, Copier<'a>),
}

impl CostSource<'_> {
    #[inline(always)]
    pub(crate) fn costs(&self) -> &[u8] {
        match self {
            Self::Ready(costs) => costs,
            Self::Lazy(lazy, _) => &lazy.costs,
        }
    }

    /// Makes sure of one window's costs. Does nothing past the lattice.
    #[inline(always)]
    pub(super) fn prepare(&mut self, window: Window) {
        if let Self::Lazy(lazy, copy) = self
            && (window.across as usize) < lazy.layout.windows_across
            && (window.down as usize) < lazy.layout.windows_down
            && !lazy.is_copied.put(window.index(lazy.layout.windows_across as u32))
        {
            let (column, row) = window.corner();
            copy((column..column + WINDOW, row..row + WINDOW), &mut lazy.costs);
            lazy.copied.push(window);
        }
    }

    /// Makes sure of the costs of a cell and its neighbours.
    #[inline]
    pub(crate) fn prepare_around(&mut self, place: (usize, usize)) {
        if matches!(self, Self::Lazy(..)) {
            Window::visit_holders(place, |window| self.prepare(window));
        }
    }

    /// Makes sure of every cost, unless that means copying more than `most` windows.
    pub(super) fn prepare_all(&mut self, layout: &CellLayout, most: usize) -> bool {
        let Self::Lazy(lazy, _) = self else { return true };
        let (across, down) = (layout.windows_across as u32, layout.windows_down as u32);
        let affordable = (across * down) as usize - lazy.copied.len() <= most;
        if affordable {
            (0..across * down)
                .for_each(|at| self.prepare(Window { across: at % across, down: at / across }));
        }
        affordable
    }
}
