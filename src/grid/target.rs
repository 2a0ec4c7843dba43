use super::{Grid, cost_or_wall, is_edge, touches};
use crate::topology::{Topology, Wrap, neighbours};
use crate::values::{NoPath, Pos};

/// Where a unit wants to be. A position converts into [`Target::Cell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target<'a> {
    /// One cell.
    Cell(Pos),
    /// The nearest of several cells. Those that are walls are passed over.
    AnyOf(&'a [Pos]),
    /// Any open cell that touches this one, which may be solid. A unit cannot reach round a corner
    /// that it could not walk round, or through a thin wall.
    #[doc(alias = "Adjacent")]
    NextTo(Pos),
    /// Any open cell on the edge of the map.
    Edge,
}

impl<P: Into<Pos>> From<P> for Target<'_> {
    #[inline]
    fn from(pos: P) -> Self {
        Self::Cell(pos.into())
    }
}

impl Target<'_> {
    /// The cells that the target names.
    #[inline]
    pub(crate) fn cells(&self) -> &[Pos] {
        match self {
            Self::Cell(pos) | Self::NextTo(pos) => core::slice::from_ref(pos),
            Self::AnyOf(cells) => cells,
            Self::Edge => &[],
        }
    }

    /// Refuses a start or a target that is off the map, and a target that is all wall.
    #[inline]
    pub(crate) fn check<G: Grid + ?Sized>(&self, grid: &G, start: Pos) -> Result<(), NoPath> {
        let (cells, bounds) = (self.cells(), grid.bounds());
        if let Some(&off) = [start].iter().chain(cells).find(|&&pos| !bounds.contains(pos)) {
            return Err(NoPath::OffMap(off));
        }
        let must_be_open = !matches!(self, Self::NextTo(_)) && !cells.is_empty();
        if must_be_open && cells.iter().all(|&pos| grid.cost(pos) == 0) {
            return Err(NoPath::GoalBlocked);
        }
        Ok(())
    }

    /// Whether a unit on `pos` has arrived.
    #[inline]
    pub(crate) fn is_met<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> bool {
        let there = match *self {
            Self::Cell(goal) => pos == goal,
            Self::AnyOf(goals) => goals.contains(&pos),
            Self::NextTo(solid) => touches(grid, pos, solid),
            Self::Edge => is_edge(grid, pos),
        };
        there && cost_or_wall(grid, pos) != 0
    }

    /// Calls `visit` with each cell where a unit would have arrived, unless the target is the edge.
    pub(crate) fn visit_goals<G: Grid + ?Sized>(&self, grid: &G, visit: impl FnMut(Pos)) {
        if let Self::NextTo(solid) = *self {
            let around = neighbours(grid.topology(), solid).map(|(_, pos)| pos);
            around
                .filter(|&pos| grid.bounds().contains(pos) && self.is_met(grid, pos))
                .for_each(visit);
        } else {
            self.cells()
                .iter()
                .copied()
                .filter(|&pos| cost_or_wall(grid, pos) != 0)
                .for_each(visit);
        }
    }

    /// The squared straight-line distance from `pos`: how near the target looks.
    #[inline]
    pub(crate) fn nearness<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> u64 {
        let distance = |to: &Pos| grid.topology().distance_squared(pos, *to);
        let nearest = |cells: &[Pos]| cells.iter().map(distance).min().unwrap_or(u64::MAX);
        if *self != Self::Edge {
            return nearest(self.cells());
        }
        let bounds = grid.bounds();
        let (first, last) = (bounds.origin(), bounds.pos_at(bounds.cell_count() - 1));
        let sides = [(first.x, pos.y), (last.x, pos.y), (pos.x, first.y), (pos.x, last.y)];
        let wrap = grid.topology().builtin().and_then(|builtin| builtin.wrapped).map(|w| w.wrap);
        let real_sides = match wrap {
            None => 0..4,
            Some(Wrap::X) => 2..4,
            Some(Wrap::Y) => 0..2,
            Some(Wrap::Both) => 0..0,
        };
        nearest(&sides.map(Pos::from)[real_sides])
    }
}
