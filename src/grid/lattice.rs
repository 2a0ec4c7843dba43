//! The links between a grid's cells, for loops that visit very many of them.
//!
//! Away from the sides of a built-in tiling, every neighbour is on the map at a fixed offset. The
//! loop over them is written out, so that what is left of the rules of a step is a few loads.

use super::{Grid, Link};
use crate::topology::{Corner, Direction, Square, Tiling, Topology};
use crate::values::{Bounds, Cost, Pos};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    pub(crate) bounds: Bounds,
    /// The cells that have no neighbour off the map or across a seam.
    inland: Bounds,
    tiling: Option<Tiling>,
    diagonal: Cost,
    open_needed: u8,
}

impl Lattice {
    #[inline]
    pub(crate) fn of<G: Grid + ?Sized>(grid: &G) -> Self {
        let (bounds, builtin) = (grid.bounds(), grid.topology().builtin());
        let within_seams = builtin
            .is_some_and(|builtin| builtin.wrapped.is_none_or(|seams| seams.bounds == bounds));
        let inland = if within_seams { bounds.without_rim() } else { Bounds::NONE };
        let tiling = builtin.map(|builtin| builtin.tiling);
        let square = if let Some(Tiling::Square(square)) = tiling { square } else { Square::Four };
        Self {
            bounds,
            inland,
            tiling,
            diagonal: square.diagonal(),
            open_needed: square.open_needed(),
        }
    }

    /// Calls `visit`, which should be `#[inline(always)]`, with each link of a cell on the map. The
    /// last direction comes first, so that a last-in-first-out queue returns them in order.
    #[inline(always)]
    pub(crate) fn visit_links(
        &self,
        topology: &impl Topology,
        near: Pos,
        mut visit: impl FnMut(Link),
    ) {
        let Some(tiling) = self.tiling_around(near) else {
            for direction in (0..topology.direction_count()).rev().map(Direction) {
                if let Some(link) = Link::new((self.bounds, topology), near, direction) {
                    visit(link);
                }
            }
            return;
        };
        macro_rules! visit_each {
            ($offsets:expr, $is_diagonal:literal, $($way:literal)*) => {$(
                visit(self.inland_link(near, (Direction($way), $offsets[$way]), $is_diagonal));
            )*};
        }
        match tiling {
            Tiling::Square(square) => {
                if square != Square::Four {
                    visit_each!(Square::OFFSETS, true, 7 6 5 4);
                }
                visit_each!(Square::OFFSETS, false, 3 2 1 0);
            }
            Tiling::Hex(hex) => {
                let offsets = hex.offsets(near);
                visit_each!(offsets, false, 5 4 3 2 1 0);
            }
        }
    }

    /// The link in one direction from a cell on the map.
    #[inline(always)]
    pub(crate) fn link(
        &self,
        topology: &impl Topology,
        near: Pos,
        direction: Direction,
    ) -> Option<Link> {
        let way = usize::from(direction.0);
        let (offset, is_diagonal) = match self.tiling_around(near) {
            Some(Tiling::Square(_)) => (Square::OFFSETS.get(way)?, way >= 4),
            Some(Tiling::Hex(hex)) => (hex.offsets(near).get(way)?, false),
            None => return Link::new((self.bounds, topology), near, direction),
        };
        Some(self.inland_link(near, (direction, *offset), is_diagonal))
    }

    /// The link between two cells, if they are neighbours and `near` is inland.
    #[inline(always)]
    pub(super) fn link_between(&self, near: Pos, far: Pos) -> Option<Link> {
        let tiling = self.tiling_around(near)?;
        let offset = (far.x.wrapping_sub(near.x), far.y.wrapping_sub(near.y));
        let direction = tiling.direction_of(near, offset)?;
        let is_diagonal = matches!(tiling, Tiling::Square(_)) && direction.0 >= 4;
        Some(self.inland_link(near, (direction, offset), is_diagonal))
    }

    /// The tiling, if the cell is inland.
    #[inline(always)]
    fn tiling_around(&self, pos: Pos) -> Option<Tiling> {
        self.tiling.filter(|_| self.inland.contains(pos))
    }

    #[inline(always)]
    fn inland_link(
        &self,
        near: Pos,
        (direction, (dx, dy)): (Direction, (i32, i32)),
        is_diagonal: bool,
    ) -> Link {
        let (bounds, far) = (self.bounds, Pos::new(near.x + dx, near.y + dy));
        let shift = dx as isize + dy as isize * bounds.width() as isize;
        Link {
            near,
            far,
            cell: bounds.index_within(near).wrapping_add_signed(shift),
            direction,
            length: if is_diagonal { self.diagonal } else { Cost::ONE },
            corner: is_diagonal.then_some(Corner::between(near, far, self.open_needed)),
            bounds,
            is_inland: true,
        }
    }
}

/// Whether a thin wall or a surcharge bears on any step of the map. For a grid that overrides
/// neither method, this compiles to nothing.
#[inline]
pub(crate) fn has_step_rules_anywhere<G: Grid + ?Sized>(grid: &G) -> bool {
    let lattice = Lattice::of(grid);
    lattice.bounds.cells().any(|pos| {
        let mut found = false;
        lattice.visit_links(
            grid.topology(),
            pos,
            #[inline(always)]
            |link| found = found || link.has_rule(grid, (link.far, pos)),
        );
        found
    })
}
