//! The cells that a large unit covers, which targets and edits must reckon with.

use super::{Grid, touches};
use crate::topology::{Builtin, Hex, Tiling, Topology};
use crate::values::{Bounds, Error, Pos};

/// A unit of several cells, on the map whose cells they are.
#[expect(missing_debug_implementations, reason = "users cannot name it")]
pub struct Body<'a, T> {
    pub(crate) shape: &'a Shape,
    pub(crate) map: &'a dyn Grid<Topology = T>,
}

impl<T: Topology> Body<'_, T> {
    /// Whether some cell of the unit touches `cell`, and none covers it.
    pub(crate) fn touches(&self, anchor: Pos, cell: Pos) -> bool {
        self.shape.cells_under(anchor).all(|own| own != cell)
            && self.shape.cells_under(anchor).any(|own| touches(self.map, own, cell))
    }
}

/// Where a unit's cells lie around its anchor. On a small wrapped map, its lists may have repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    geometry: Builtin,
    bounds: Bounds,
    /// One less than the size.
    reach: i32,
}

/// From the anchor to another cell: axial on hexes, so that it holds on every row.
type Offset = (i32, i32);

impl Shape {
    pub(crate) fn new(grid: &impl Grid, size: u8) -> Result<Self, Error> {
        let geometry = grid.topology().builtin();
        let geometry = geometry.ok_or(Error::Invalid("a unit's size needs squares or hexes"))?;
        let reach =
            size.checked_sub(1).ok_or(Error::Invalid("a unit's size must be at least 1"))?;
        if grid.body().is_some() {
            return Err(Error::Invalid("this grid is already that of a large unit"));
        }
        Ok(Self { geometry, bounds: grid.bounds(), reach: reach.into() })
    }

    #[inline]
    pub(crate) fn size(&self) -> i32 {
        self.reach + 1
    }

    /// Each cell of the unit, with `None` for those off the map.
    #[inline]
    pub(crate) fn places(&self, anchor: Pos) -> impl Iterator<Item = Option<Pos>> {
        self.offsets(0).map(move |offset| self.shifted(anchor, offset))
    }

    pub(crate) fn cells_under(&self, anchor: Pos) -> impl Iterator<Item = Pos> {
        self.places(anchor).flatten()
    }

    /// The cells that ring the unit, corners included.
    pub(crate) fn cells_around(&self, anchor: Pos) -> impl Iterator<Item = Pos> {
        self.ring().filter_map(move |offset| self.shifted(anchor, offset))
    }

    /// The inverse of [`Self::cells_under`].
    pub(crate) fn anchors_over(&self, cell: Pos) -> impl Iterator<Item = Pos> {
        self.offsets(0).filter_map(move |(q, r)| self.shifted(cell, (-q, -r)))
    }

    /// The inverse of [`Self::cells_around`].
    pub(crate) fn anchors_around(&self, cell: Pos) -> impl Iterator<Item = Pos> {
        self.ring().filter_map(move |(q, r)| self.shifted(cell, (-q, -r)))
    }

    /// The step that each cell of the unit takes, leaving out those that are off the map.
    #[inline]
    pub(crate) fn moves(&self, from: Pos, to: Pos) -> impl Iterator<Item = (Pos, Pos)> {
        self.offsets(0).filter_map(move |at| Some((self.shifted(from, at)?, self.shifted(to, at)?)))
    }

    /// Each pair of the unit's cells that share a side, once.
    pub(crate) fn inner_sides(&self, anchor: Pos) -> impl Iterator<Item = (Pos, Pos)> {
        let sides: &[Offset] = match self.geometry.tiling {
            Tiling::Square(_) => &[(1, 0), (0, 1)],
            Tiling::Hex(_) => &[(1, 0), (0, 1), (-1, 1)],
        };
        self.offsets(0).flat_map(move |(q, r)| {
            let beside = sides.iter().map(move |(dq, dr)| (q + dq, r + dr));
            beside.filter(|&other| self.covers(other)).filter_map(move |other| {
                self.shifted(anchor, (q, r)).zip(self.shifted(anchor, other))
            })
        })
    }

    /// The unit's cells, and `margin` rings of cells round them.
    #[inline]
    fn offsets(&self, margin: i32) -> impl Iterator<Item = Offset> {
        let (last, is_hex) = (self.reach + margin, matches!(self.geometry.tiling, Tiling::Hex(_)));
        let first = if is_hex { -last } else { -margin };
        (first..last + 1).flat_map(move |r| {
            let row = if is_hex { first - r.min(0)..last - r.max(0) + 1 } else { first..last + 1 };
            row.map(move |q| (q, r))
        })
    }

    fn ring(&self) -> impl Iterator<Item = Offset> {
        self.offsets(1).filter(|&offset| !self.covers(offset))
    }

    fn covers(&self, (q, r): Offset) -> bool {
        match self.geometry.tiling {
            Tiling::Square(_) => q.min(r) >= 0 && q.max(r) <= self.reach,
            Tiling::Hex(_) => q.abs().max(r.abs()).max((q + r).abs()) <= self.reach,
        }
    }

    /// The cell at an offset, across any seam; `None` off the map.
    #[inline]
    fn shifted(&self, anchor: Pos, offset: Offset) -> Option<Pos> {
        let offset = match self.geometry.tiling {
            Tiling::Square(_) => offset,
            Tiling::Hex(hex) => columns_and_rows(hex, anchor, offset),
        };
        let pos = anchor.offset(offset)?;
        let pos = self.geometry.wrapped.map_or(pos, |wrapped| wrapped.fold(pos));
        self.bounds.contains(pos).then_some(pos)
    }
}

#[inline]
fn columns_and_rows(hex: Hex, anchor: Pos, (q, r): Offset) -> (i32, i32) {
    hex.pointy(Pos::new(q + ((r + i32::from(hex.is_shifted(anchor))) >> 1), r)).into()
}
