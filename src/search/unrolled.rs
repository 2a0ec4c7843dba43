//! A grid without its portals, and with its seams laid flat, which the fast engines can search.
//!
//! A wrapped map repeats across the plane. This is the part of the plane round one start, where a
//! goal may appear more than once. A path found here is the cheapest of all if no path that leaves
//! this part could cost less.

use crate::grid::{Grid, Packed};
use crate::topology::{Builtin, Tiling, Topology};
use crate::values::{Bounds, Cost, Pos};

/// Across a seam, the part reaches this many times as far as the nearest goal, and a little more.
const REACH_PER_STEP: u64 = 4;
const LEAST_REACH: u64 = 32;

pub(super) struct Unrolled<'a, G: ?Sized> {
    grid: &'a G,
    builtin: Builtin,
    bounds: Bounds,
}

impl<'a, G: Grid + ?Sized> Unrolled<'a, G> {
    /// `None` if the part would be too large for a grid.
    pub(super) fn new(
        grid: &'a G,
        builtin: Builtin,
        (start, goals): (Pos, &[Pos]),
    ) -> Option<Self> {
        let Some(seams) = builtin.wrapped else {
            return Some(Self { grid, builtin, bounds: grid.bounds() });
        };
        let steps = goals.iter().map(|&goal| seams.estimate(start, goal)).min()?.0 / Cost::ONE.0;
        let bounds = seams.plane_around(start, REACH_PER_STEP * steps + LEAST_REACH)?;
        Some(Self { grid, builtin, bounds })
    }

    /// The places where a cell of the map appears, perhaps with repeats.
    pub(super) fn copies(&self, start: Pos, cell: Pos) -> impl Iterator<Item = Pos> {
        let copies = self.builtin.wrapped.map_or([cell; 4], |seams| seams.copies(start, cell));
        copies.into_iter().filter(|&copy| self.bounds.contains(copy))
    }

    /// The least that a path can cost if it leaves this part. `None` if none can.
    pub(super) fn least_by_leaving(&self, start: Pos, goals: &[Pos]) -> Option<Cost> {
        let seams = self.builtin.wrapped?;
        let least = goals.iter().map(|&goal| seams.estimate_beyond(self.bounds, start, goal)).min();
        Some(least? * self.min_cost().into())
    }

    #[inline(always)]
    pub(super) fn fold(&self, pos: Pos) -> Pos {
        // Asked afresh, so that the compiler can tell when a grid has no seams.
        self.grid
            .topology()
            .builtin()
            .and_then(|builtin| builtin.wrapped)
            .map_or(pos, |seams| seams.fold(pos))
    }
}

impl<G: Grid + ?Sized> Grid for Unrolled<'_, G> {
    type Topology = Tiling;

    #[inline]
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn topology(&self) -> &Tiling {
        &self.builtin.tiling
    }

    #[inline]
    fn cost(&self, pos: Pos) -> u8 {
        self.grid.cost(self.fold(pos))
    }

    #[inline]
    fn min_cost(&self) -> u8 {
        self.grid.min_cost()
    }

    #[inline]
    fn thin_wall(&self, a: Pos, b: Pos) -> bool {
        self.grid.thin_wall(self.fold(a), self.fold(b))
    }

    #[inline]
    fn surcharge(&self, from: Pos, to: Pos) -> Option<Cost> {
        self.grid.surcharge(self.fold(from), self.fold(to))
    }

    #[inline]
    fn terrain(&self) -> Option<Packed<'_>> {
        self.grid.terrain().filter(|_| self.builtin.wrapped.is_none())
    }
}
