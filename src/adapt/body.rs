//! Units that cover several cells. Nothing is cached, so edits to the map show at once.

use super::adapted::{Adapted, Rule};
use crate::grid::{Grid, touches};
use crate::topology::{Builtin, Hex, Tiling, Topology, neighbours};
use crate::values::{Bounds, Cost, Error, Pos};

#[derive(Clone, Copy, Debug)]
pub struct Body {
    geometry: Builtin,
    bounds: Bounds,
    /// One less than the size.
    reach: i32,
}

impl Body {
    pub(super) fn new(grid: &impl Grid, size: u8) -> Result<Self, Error> {
        let geometry = grid.topology().builtin();
        let geometry = geometry.ok_or(Error::Invalid("a unit's size needs squares or hexes"))?;
        let reach =
            size.checked_sub(1).ok_or(Error::Invalid("a unit's size must be at least 1"))?;
        Ok(Self { geometry, bounds: grid.bounds(), reach: reach.into() })
    }

    /// Where each cell lies from the anchor: axial on hexes, so that it holds on every row.
    #[inline]
    fn offsets(&self) -> impl Iterator<Item = (i32, i32)> {
        let (reach, is_hex) = (self.reach, matches!(self.geometry.tiling, Tiling::Hex(_)));
        (if is_hex { -reach } else { 0 }..reach + 1).flat_map(move |r| {
            let row = if is_hex { -reach - r.min(0)..reach - r.max(0) + 1 } else { 0..reach + 1 };
            row.map(move |q| (q, r))
        })
    }

    /// The cell at an offset, across any seam; `None` off the map.
    #[inline]
    fn shifted(&self, anchor: Pos, (q, r): (i32, i32)) -> Option<Pos> {
        let offset = match self.geometry.tiling {
            Tiling::Square(_) => (q, r),
            Tiling::Hex(hex) => hex_offset(hex, anchor, (q, r)),
        };
        let pos = anchor.offset(offset)?;
        let pos = self.geometry.wrapped.map_or(pos, |wrapped| wrapped.fold(pos));
        self.bounds.contains(pos).then_some(pos)
    }

    /// The step that each cell of the unit takes, leaving out those that are off the map.
    #[inline]
    fn moves(&self, from: Pos, to: Pos) -> impl Iterator<Item = (Pos, Pos)> {
        self.offsets().filter_map(move |at| Some((self.shifted(from, at)?, self.shifted(to, at)?)))
    }

    fn covers(&self, (q, r): (i32, i32)) -> bool {
        match self.geometry.tiling {
            Tiling::Square(_) => q.min(r) >= 0 && q.max(r) <= self.reach,
            Tiling::Hex(_) => q.abs().max(r.abs()).max((q + r).abs()) <= self.reach,
        }
    }

    fn straddles_a_thin_wall(&self, grid: &impl Grid, anchor: Pos) -> bool {
        // Half of a cell's sides, so that each is asked about once.
        let sides: &[_] = match self.geometry.tiling {
            Tiling::Square(_) => &[(1, 0), (0, 1)],
            Tiling::Hex(_) => &[(1, 0), (0, 1), (-1, 1)],
        };
        self.offsets().any(|(q, r)| {
            let beside = sides.iter().map(|(dq, dr)| (q + dq, r + dr));
            beside
                .filter(|&other| self.covers(other))
                .filter_map(|other| self.shifted(anchor, (q, r)).zip(self.shifted(anchor, other)))
                .any(|(a, b)| grid.thin_wall(a, b))
        })
    }
}

/// An axial offset from `anchor`, in columns and rows.
#[inline]
fn hex_offset(hex: Hex, anchor: Pos, (q, r): (i32, i32)) -> (i32, i32) {
    hex.pointy(Pos::new(q + ((r + i32::from(hex.is_shifted(anchor))) >> 1), r)).into()
}

/// A packed grid has no thin walls or surcharges to look for.
impl<G: Grid> Rule<G> for Body {
    const IS_BODY: bool = true;

    #[inline]
    fn cost(&self, grid: &G, anchor: Pos) -> u8 {
        let dearest = self.offsets().try_fold(0, |dearest: u8, offset| {
            let cost = grid.cost(self.shifted(anchor, offset)?);
            (cost != 0).then_some(dearest.max(cost))
        });
        let fits = || grid.packed().is_some() || !self.straddles_a_thin_wall(grid, anchor);
        dearest.filter(|_| fits()).unwrap_or(0)
    }

    #[inline]
    fn thin_wall(&self, grid: &G, a: Pos, b: Pos) -> bool {
        grid.packed().is_none() && self.moves(a, b).any(|(a, b)| grid.thin_wall(a, b))
    }

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        if grid.packed().is_some() {
            return Some(Cost::ZERO);
        }
        let dearer = |most: Cost, (from, to)| Some(most.max(grid.surcharge(from, to)?));
        self.moves(from, to).try_fold(Cost::ZERO, dearer)
    }
}

/// Between the map's cells and the anchors of a unit from
/// [`with_size`](super::Adapt::with_size). Lists may repeat a position.
impl<G: Grid> Adapted<G, Body> {
    /// The cells of the map that the unit covers when it stands on `anchor`.
    pub fn cells_under(&self, anchor: impl Into<Pos>) -> impl Iterator<Item = Pos> {
        let anchor = anchor.into();
        self.rule.offsets().filter_map(move |offset| self.rule.shifted(anchor, offset))
    }

    /// The anchors from which the unit would cover `cell`. They are what an edit to it changes,
    /// for [`FlowField::update_cells`](crate::FlowField::update_cells).
    pub fn anchors_over(&self, cell: impl Into<Pos>) -> impl Iterator<Item = Pos> {
        let cell = cell.into();
        self.rule.offsets().filter_map(move |(q, r)| self.rule.shifted(cell, (-q, -r)))
    }

    /// The anchors where the unit fits, and touches `cell` without covering it: the goals for
    /// walking up to something solid.
    pub fn anchors_next_to(&self, cell: impl Into<Pos>) -> impl Iterator<Item = Pos> {
        let (cell, bounds) = (cell.into(), self.rule.bounds);
        neighbours(self.grid.topology(), cell)
            .map(|(_, pos)| pos)
            .filter(move |&pos| bounds.contains(cell) && bounds.contains(pos))
            .filter(move |&pos| touches(&self.grid, pos, cell))
            .flat_map(|pos| self.anchors_over(pos))
            .filter(move |&at| self.cost(at) != 0 && self.cells_under(at).all(|pos| pos != cell))
    }
}
