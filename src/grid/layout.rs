//! Where each cell sits in the flat arrays that the specialised engines share.

use crate::topology::Tiling;
use crate::values::{Bounds, Pos};
use core::ops::Range;

/// The side of the square of cells that the vector kernel settles at once.
pub(crate) const WINDOW: usize = 16;
/// Windows overlap by one cell, so that every step lies wholly inside one of them.
pub(crate) const PITCH: usize = WINDOW - 1;

/// Row-major storage, padded to whole windows and ringed by walls so that no engine checks for
/// the map's edge. Flat-top hex maps are stored transposed, which makes them pointy-top ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CellLayout {
    pub(crate) bounds: Bounds,
    /// `None` where only the generic engines apply; the storage is then unpadded.
    pub(crate) tiling: Option<Tiling>,
    pub(crate) transposed: bool,
    /// Odd when padded, so that the parity of an index follows that of `x + y`.
    pub(crate) stride: usize,
    /// The index of the origin.
    pub(crate) first: usize,
    pub(crate) len: usize,
    pub(crate) windows_across: usize,
    pub(crate) windows_down: usize,
    /// 2^64 over the stride, rounded up: multiplying by it divides an index exactly.
    reciprocal: u64,
}

impl CellLayout {
    pub(crate) fn new(bounds: Bounds, tiling: Option<Tiling>) -> Self {
        let transposed = matches!(tiling, Some(Tiling::Hex(hex)) if hex.is_flat());
        let (width, height) = (bounds.width() as usize, bounds.height() as usize);
        let (columns, rows) = if transposed { (height, width) } else { (width, height) };
        let windows = |cells: usize| cells.saturating_sub(1).div_ceil(PITCH).max(1);
        let (windows_across, windows_down) = (windows(columns), windows(rows));
        let stride = (windows_across * PITCH + 2) | 1;
        // The slack lets a vector load start on any cell of the last row.
        let len = stride.saturating_mul(windows_down * PITCH + 3).saturating_add(2 * WINDOW);
        // A long, thin map would be mostly padding.
        if tiling.is_some() && len <= 2 * bounds.cell_count() + (1 << 16) {
            let (first, reciprocal) = (stride + 1, u64::MAX / stride as u64 + 1);
            Self {
                bounds,
                tiling,
                transposed,
                stride,
                first,
                len,
                windows_across,
                windows_down,
                reciprocal,
            }
        } else {
            Self {
                bounds,
                tiling: None,
                transposed: false,
                stride: width,
                first: 0,
                len: bounds.cell_count(),
                windows_across: 0,
                windows_down: 0,
                reciprocal: 0,
            }
        }
    }

    /// The stored column and row of a cell.
    #[inline(always)]
    pub(crate) fn place(&self, pos: Pos) -> Option<(usize, usize)> {
        let (x, y) = self.bounds.relative(pos)?;
        Some(if self.transposed { (y, x) } else { (x, y) })
    }

    #[inline(always)]
    pub(crate) fn index_at(&self, (column, row): (usize, usize)) -> usize {
        self.first + row * self.stride + column
    }

    #[inline(always)]
    pub(crate) fn index(&self, pos: Pos) -> Option<usize> {
        self.place(pos).map(|place| self.index_at(place))
    }

    /// The row of the padded storage that holds an index.
    #[inline(always)]
    pub(crate) fn padded_row(&self, index: usize) -> usize {
        ((index as u128 * u128::from(self.reciprocal)) >> 64) as usize
    }

    /// The inverse of [`Self::index_at`], for padded storage.
    #[inline(always)]
    pub(crate) fn place_of(&self, index: usize) -> (usize, usize) {
        let row = self.padded_row(index - self.first);
        (index - self.first - row * self.stride, row)
    }

    /// Sets every entry of the window whose top left cell is at `corner`.
    #[inline(always)]
    pub(crate) fn fill_window<T: Copy>(&self, entries: &mut [T], corner: (usize, usize), value: T) {
        let (entries, stride) =
            (&mut entries[self.window_span(corner)], self.stride as u32 as usize);
        for row in 0..WINDOW {
            entries[row * stride..row * stride + WINDOW].copy_from_slice(&[value; WINDOW]);
        }
    }

    /// The indices from a window's top left cell to its bottom right one.
    #[inline(always)]
    fn window_span(&self, corner: (usize, usize)) -> Range<usize> {
        // Narrowing shows the compiler that no index within the span overflows.
        let first = self.index_at(corner) as u32 as usize;
        first..first + PITCH * (self.stride as u32 as usize) + WINDOW
    }

    /// The inverse of [`Self::place`].
    #[inline(always)]
    pub(crate) fn pos_at(&self, (column, row): (usize, usize)) -> Pos {
        let (x, y) = if self.transposed { (row, column) } else { (column, row) };
        let origin = self.bounds.origin();
        Pos::new(origin.x.wrapping_add(x as i32), origin.y.wrapping_add(y as i32))
    }

    /// The stored columns and rows that hold cells.
    #[inline]
    pub(crate) fn size(&self) -> (usize, usize) {
        let (width, height) = (self.bounds.width() as usize, self.bounds.height() as usize);
        if self.transposed { (height, width) } else { (width, height) }
    }
}

impl Default for CellLayout {
    fn default() -> Self {
        Self::new(Bounds::NONE, None)
    }
}
