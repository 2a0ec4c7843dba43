//! A grid as numbered cells and priced steps, so that one routine serves every kind of storage.

use crate::grid::{Grid, Lattice, portals_from, portals_into};
use crate::topology::{Direction, Topology};
use crate::values::{Cost, Pos};
use fixedbitset::FixedBitSet;

/// A stored distance. Narrower ones fit more cells in a vector.
pub(crate) trait Distance: Copy + Ord + Into<u64> {
    /// Not reached. Every real distance is lower.
    const FAR: Self;

    /// `value`, or [`Self::FAR`] if it does not fit below that.
    fn clamped(value: u64) -> Self;
}

macro_rules! distance {
    ($($int:ty: $far:expr),*) => {$(
        impl Distance for $int {
            const FAR: Self = $far;

            #[inline(always)]
            fn clamped(value: u64) -> Self {
                value.min(Self::FAR.into()) as Self
            }
        }
    )*};
}

// Vectors of `u32` have no saturating add, so theirs leaves room for a sum, times eight.
distance!(u16: u16::MAX, u32: (1 << 28) - 1, u64: u64::MAX);

/// The steps that lie in no window: the cells at their ends, and how to take them.
pub(super) type Crossings<'a, D> = Option<(&'a FixedBitSet, Cross<'a, D>)>;

/// Passes on the distances in a square, given by its first cell and its side, and reports each cell
/// that it lowers with the new distance. False if one does not fit.
pub(super) type Cross<'a, D> =
    &'a dyn Fn((usize, usize), &mut [D], &mut dyn FnMut(usize, u64)) -> bool;

/// Costs are in the units of the distances that go with the net.
pub(crate) trait Net {
    fn index(&self, pos: Pos) -> Option<usize>;
    fn pos(&self, cell: usize) -> Pos;
    fn is_open(&self, cell: usize) -> bool;
    fn directions(&self) -> u8;
    /// The cell entered by a legal step in one direction, and the cost.
    fn step_from(&self, cell: usize, direction: u8) -> Option<(usize, u64)>;
    /// The neighbour in one direction, wall or not, if it may step into `cell`, and the cost.
    fn step_into(&self, cell: usize, direction: u8) -> Option<(usize, u64)>;

    #[inline(always)]
    fn portals_from(&self, _cell: usize) -> impl Iterator<Item = (usize, u64)> {
        core::iter::empty()
    }

    #[inline(always)]
    fn portals_into(&self, _cell: usize) -> impl Iterator<Item = (usize, u64)> {
        core::iter::empty()
    }

    #[inline(always)]
    fn visit_steps_into(&self, cell: usize, mut visit: impl FnMut(usize, u64)) {
        for direction in 0..self.directions() {
            if let Some((from, cost)) = self.step_into(cell, direction) {
                visit(from, cost);
            }
        }
        self.portals_into(cell).for_each(|(from, cost)| visit(from, cost));
    }

    /// The distance that the best step out of `cell` would give it; `u64::MAX` if there is none.
    #[inline(always)]
    fn best_through<D: Distance>(&self, distances: &[D], cell: usize) -> u64 {
        let mut best = u64::MAX;
        let mut offer = |(to, cost): (usize, u64)| {
            if distances[to] != D::FAR {
                best = best.min(distances[to].into().saturating_add(cost));
            }
        };
        for direction in 0..self.directions() {
            if let Some(step) = self.step_from(cell, direction) {
                offer(step);
            }
        }
        self.portals_from(cell).for_each(offer);
        best
    }
}

/// Any grid, numbered row by row, in the units of [`Cost`].
pub(crate) struct GridNet<'a, G: ?Sized> {
    grid: &'a G,
    lattice: Lattice,
}

impl<'a, G: Grid + ?Sized> GridNet<'a, G> {
    #[inline]
    pub(crate) fn new(grid: &'a G) -> Self {
        Self { grid, lattice: Lattice::of(grid) }
    }

    #[inline(always)]
    fn numbered(&self, (pos, cost): (Pos, Cost)) -> Option<(usize, u64)> {
        Some((self.index(pos)?, cost.0))
    }
}

impl<G: Grid + ?Sized> Net for GridNet<'_, G> {
    #[inline(always)]
    fn index(&self, pos: Pos) -> Option<usize> {
        self.lattice.bounds.index_of(pos)
    }

    #[inline(always)]
    fn pos(&self, cell: usize) -> Pos {
        self.lattice.bounds.pos_at(cell)
    }

    #[inline(always)]
    fn is_open(&self, cell: usize) -> bool {
        self.grid.cost(self.pos(cell)) != 0
    }

    #[inline(always)]
    fn directions(&self) -> u8 {
        self.grid.topology().direction_count()
    }

    #[inline(always)]
    fn step_from(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        let link = self.lattice.link(self.grid.topology(), self.pos(cell), Direction(direction))?;
        Some((link.cell, link.price_out(self.grid)?.0))
    }

    #[inline(always)]
    fn step_into(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        let link = self.lattice.link(self.grid.topology(), self.pos(cell), Direction(direction))?;
        Some((link.cell, link.price_in(self.grid)?.0))
    }

    #[inline(always)]
    fn portals_from(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        portals_from(self.grid, self.pos(cell)).filter_map(|step| self.numbered(step))
    }

    #[inline(always)]
    fn portals_into(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        portals_into(self.grid, self.pos(cell)).filter_map(|step| self.numbered(step))
    }
}
