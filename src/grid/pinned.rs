//! A grid whose bounds hold still for one call, so that whatever is sized by them stays in range.

use super::interface::CostsOnly;
use super::{Body, Grid, Packed, Portals};
use crate::values::{Bounds, Cost, Pos};

pub(crate) struct Pinned<'a, G: ?Sized> {
    grid: &'a G,
    bounds: Bounds,
}

impl<'a, G: Grid + ?Sized> Pinned<'a, G> {
    #[inline(always)]
    pub(crate) fn new(grid: &'a G) -> Self {
        Self { grid, bounds: grid.bounds() }
    }

    /// The grid itself, for loops that ask it only for costs. The compiler can hoist more out of
    /// those when they read it directly.
    #[inline(always)]
    pub(crate) fn unpinned(&self) -> &'a G {
        self.grid
    }

    /// The grid itself, if it is one of this crate's, which cannot change their bounds.
    #[inline(always)]
    fn steady(&self) -> Option<&'a G> {
        (self.grid.packed().is_some() || self.grid.costs_only().is_some()).then_some(self.grid)
    }
}

impl<G: Grid + ?Sized> Grid for Pinned<'_, G> {
    type Topology = G::Topology;

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        self.steady().map_or(self.bounds, G::bounds)
    }

    #[inline(always)]
    fn topology(&self) -> &G::Topology {
        self.grid.topology()
    }

    #[inline(always)]
    fn cost(&self, pos: Pos) -> u8 {
        self.grid.cost(pos)
    }

    #[inline(always)]
    fn min_cost(&self) -> u8 {
        self.grid.min_cost()
    }

    #[inline(always)]
    fn thin_wall(&self, a: Pos, b: Pos) -> bool {
        self.grid.thin_wall(a, b)
    }

    #[inline(always)]
    fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
        self.grid.surcharge(from, to)
    }

    #[inline(always)]
    fn portals(&self) -> Option<&Portals> {
        self.grid.portals()
    }

    #[inline(always)]
    fn body(&self) -> Option<Body<'_, G::Topology>> {
        self.grid.body()
    }

    #[inline(always)]
    fn packed(&self) -> Option<Packed<'_>> {
        self.grid.packed()
    }

    #[inline(always)]
    fn terrain(&self) -> Option<Packed<'_>> {
        self.grid.terrain()
    }

    #[inline(always)]
    fn costs_only(&self) -> Option<CostsOnly> {
        self.grid.costs_only()
    }
}
