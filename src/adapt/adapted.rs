//! The one wrapper behind every adapter.

use crate::grid::{Body, Grid, Packed, Portals};
use crate::values::{Bounds, Cost, Pos};
use core::fmt;

/// A grid with one rule changed. The methods of [`Adapt`](super::Adapt) make these.
///
/// The rules' types are private. To return one from a function, write `impl Grid`, or
/// `impl Adapt` to go on chaining.
#[derive(Clone, Copy)]
#[must_use]
pub struct Adapted<G, R> {
    pub(super) grid: G,
    pub(super) rule: R,
}

/// The answers that an adapter changes. The rest are the grid's own.
pub trait Rule<G: Grid> {
    /// Whether positions stand for a unit that covers several cells.
    const IS_BODY: bool = false;
    /// Whether every cell costs what it does on the grid.
    const KEEPS_COSTS: bool = false;

    #[inline]
    fn cost(&self, grid: &G, pos: Pos) -> u8 {
        grid.cost(pos)
    }

    #[inline]
    fn min_cost(&self, grid: &G) -> u8 {
        grid.min_cost()
    }

    #[inline]
    fn thin_wall(&self, grid: &G, a: Pos, b: Pos) -> bool {
        grid.thin_wall(a, b)
    }

    #[inline]
    fn surcharge(&self, grid: &G, from: Pos, to: Pos) -> Option<Cost> {
        grid.surcharge(from, to)
    }

    #[inline]
    fn portals<'a>(&'a self, grid: &'a G) -> Option<&'a Portals> {
        grid.portals()
    }

    #[inline]
    fn body<'a>(&'a self, grid: &'a G) -> Option<Body<'a, G::Topology>> {
        grid.body()
    }

    /// Not forwarded: the engines that read packed bytes would miss the rule.
    #[inline]
    fn packed<'a>(&'a self, _grid: &'a G) -> Option<Packed<'a>> {
        None
    }
}

impl<G: Grid, R: Rule<G>> Grid for Adapted<G, R> {
    type Topology = G::Topology;

    #[inline]
    fn bounds(&self) -> Bounds {
        self.grid.bounds()
    }

    #[inline]
    fn topology(&self) -> &G::Topology {
        self.grid.topology()
    }

    #[inline]
    fn cost(&self, pos: Pos) -> u8 {
        self.rule.cost(&self.grid, pos)
    }

    #[inline]
    fn min_cost(&self) -> u8 {
        self.rule.min_cost(&self.grid)
    }

    #[inline]
    fn thin_wall(&self, a: Pos, b: Pos) -> bool {
        self.rule.thin_wall(&self.grid, a, b)
    }

    #[inline]
    fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
        self.rule.surcharge(&self.grid, from, to)
    }

    #[inline]
    fn portals(&self) -> Option<&Portals> {
        self.rule.portals(&self.grid)
    }

    #[inline]
    fn body(&self) -> Option<Body<'_, G::Topology>> {
        self.rule.body(&self.grid)
    }

    #[inline]
    fn packed(&self) -> Option<Packed<'_>> {
        self.rule.packed(&self.grid)
    }

    #[inline]
    fn terrain(&self) -> Option<Packed<'_>> {
        if R::KEEPS_COSTS { self.grid.terrain() } else { self.packed() }
    }
}

impl<G: fmt::Debug, R> fmt::Debug for Adapted<G, R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Adapted").field("grid", &self.grid).finish_non_exhaustive()
    }
}
