//! The links between a grid's cells, for loops that visit very many of them.
//!
//! Away from the sides of a built-in tiling, every neighbour is on the map at a fixed offset. The
//! loop over them is written out, so that what is left of the rules of a step is a few loads.

use super::Grid;
use super::rules::{is_clear_beside, is_ruled, step_length};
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

/// A cell and one of its neighbours on the map. Either may be a wall.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) near: Pos,
    pub(crate) far: Pos,
    /// The row-major index of `far`.
    pub(crate) cell: usize,
    pub(crate) direction: Direction,
    pub(crate) length: Cost,
    corner: Option<Corner>,
    bounds: Bounds,
    is_inland: bool,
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
            let directions = (0..topology.direction_count()).rev().map(Direction);
            for direction in directions {
                if let Some(link) = self.any_link(topology, near, direction) {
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
            None => return self.any_link(topology, near, direction),
        };
        Some(self.inland_link(near, (direction, *offset), is_diagonal))
    }

    /// The link from an inland cell to a neighbour. `None` says nothing about other cells.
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
    fn any_link(&self, topology: &impl Topology, near: Pos, direction: Direction) -> Option<Link> {
        let (bounds, far) = (self.bounds, topology.neighbour(near, direction)?);
        let (length, corner) = (step_length(topology, direction), topology.corner(near, direction));
        Some(Link {
            near,
            far,
            cell: bounds.index_of(far)?,
            direction,
            length,
            corner,
            bounds,
            is_inland: false,
        })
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

impl Link {
    #[inline(always)]
    pub(crate) fn is_diagonal(&self) -> bool {
        self.corner.is_some()
    }

    /// What the step from `near` to `far` costs, if it is legal.
    #[inline(always)]
    pub(crate) fn price_out<G: Grid + ?Sized>(&self, grid: &G) -> Option<Cost> {
        self.price(grid, (self.near, self.far))
    }

    /// What a step from one end to the other costs, if it is legal.
    #[inline(always)]
    pub(crate) fn price<G: Grid + ?Sized>(&self, grid: &G, (from, to): (Pos, Pos)) -> Option<Cost> {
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
        let is_clear = is_clear_beside(
            grid,
            (from, to),
            self.corner,
            #[inline(always)]
            |side| {
                let is_on_map = self.is_inland || self.bounds.contains(side);
                is_on_map.then(|| cost_of(side, self.bounds.index_within(side)))
            },
        );
        if is_clear { grid.surcharge(from, to) } else { None }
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
            |link| found = found || is_ruled(grid, (link.far, link.near), link.is_diagonal()),
        );
        found
    })
}
