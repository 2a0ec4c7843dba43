//! The one statement of which steps between neighbours are legal, and what they cost.

use super::Grid;
use crate::topology::{Corner, Direction, Topology};
use crate::values::{Bounds, Cost, Pos};

/// A cell and one of its neighbours on the map. Either may be a wall. Links are mutual, so one
/// serves for the steps both ways.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) near: Pos,
    pub(crate) far: Pos,
    /// The row-major index of `far`.
    pub(crate) cell: usize,
    pub(crate) direction: Direction,
    pub(crate) length: Cost,
    pub(super) corner: Option<Corner>,
    pub(super) bounds: Bounds,
    /// Whether the cells beside a diagonal are known to be on the map.
    pub(super) is_inland: bool,
}

impl Link {
    #[inline(always)]
    pub(super) fn new(
        (bounds, topology): (Bounds, &impl Topology),
        near: Pos,
        direction: Direction,
    ) -> Option<Self> {
        let far = topology.neighbour(near, direction)?;
        let (cell, corner) = (bounds.index_of(far)?, topology.corner(near, direction));
        // A free step would let a field's arrows point at each other.
        let length = topology.length(direction).max(Cost(1));
        Some(Self { near, far, cell, direction, length, corner, bounds, is_inland: false })
    }

    #[inline(always)]
    pub(crate) fn is_diagonal(&self) -> bool {
        self.corner.is_some()
    }

    /// What the step from `near` to `far` costs, if it is legal.
    #[inline(always)]
    pub(crate) fn price_out<G: Grid + ?Sized>(&self, grid: &G) -> Option<Cost> {
        self.price(grid, (self.near, self.far))
    }

    /// What the step from `far` to `near` costs, if it is legal.
    #[inline(always)]
    pub(crate) fn price_in<G: Grid + ?Sized>(&self, grid: &G) -> Option<Cost> {
        self.price(grid, (self.far, self.near))
    }

    #[inline(always)]
    fn price<G: Grid + ?Sized>(&self, grid: &G, (from, to): (Pos, Pos)) -> Option<Cost> {
        let entered = Some(grid.cost(to)).filter(|&cost| cost != 0)?;
        let surcharge = self.surcharge(
            grid,
            (from, to),
            #[inline(always)]
            |side, _| grid.cost(side),
        )?;
        Some(self.length * entered.into() + surcharge)
    }

    /// The surcharge on a step from one end to the other, if corners and rules allow it. `cost_of`
    /// is given the position and index of a cell beside a diagonal.
    #[inline(always)]
    pub(crate) fn surcharge<G: Grid + ?Sized>(
        &self,
        grid: &G,
        (from, to): (Pos, Pos),
        cost_of: impl Fn(Pos, usize) -> u8,
    ) -> Option<Cost> {
        if self.is_clear(grid, (from, to), cost_of) { grid.surcharge(from, to) } else { None }
    }

    /// Whether a step from one end to the other has a surcharge, or crosses a side with a thin wall.
    #[inline(always)]
    pub(super) fn has_rule<G: Grid + ?Sized>(&self, grid: &G, (from, to): (Pos, Pos)) -> bool {
        grid.surcharge(from, to) != Some(Cost::ZERO)
            || (!self.is_diagonal() && grid.thin_wall(from, to))
    }

    /// The corner rule, with thin walls.
    #[inline(always)]
    pub(super) fn is_clear<G: Grid + ?Sized>(
        &self,
        grid: &G,
        step @ (from, to): (Pos, Pos),
        cost_of: impl Fn(Pos, usize) -> u8,
    ) -> bool {
        let Some(Corner { sides: [a, b], open_needed }) = self.corner else {
            return !grid.thin_wall(from, to);
        };
        let by_first = self.may_pass(grid, step, (a, open_needed), &cost_of);
        if by_first == (open_needed < 2) {
            by_first
        } else {
            self.may_pass(grid, step, (b, open_needed), &cost_of)
        }
    }

    /// Whether a diagonal may go by way of one of its side cells.
    #[inline(always)]
    fn may_pass<G: Grid + ?Sized>(
        &self,
        grid: &G,
        (from, to): (Pos, Pos),
        (side, open_needed): (Pos, u8),
        cost_of: &impl Fn(Pos, usize) -> u8,
    ) -> bool {
        (self.is_inland || self.bounds.contains(side))
            && (open_needed == 0 || cost_of(side, self.bounds.index_within(side)) != 0)
            && !grid.thin_wall(from, side)
            && !grid.thin_wall(side, to)
    }
}
