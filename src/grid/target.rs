use super::{Grid, cost_or_wall, is_edge, touches};
use crate::topology::{Topology, Wrap, neighbours};
use crate::values::{NoPath, Pos};

/// Where a unit wants to be. A position converts into [`Target::Cell`].
///
/// A [large unit](crate::adapt::Adapt::with_size) meets `Cell` and `AnyOf` with its anchor, and
/// `NextTo` and `Edge` with any of its cells.
///
/// ```
/// use gridnav::{Pathfinder, Pos, Square, Target, TileGrid};
///
/// let (grid, mut finder) = (TileGrid::new(9, 9, Square::Four)?, Pathfinder::new());
/// let mut cost = |target| finder.search(&grid, (3, 4), target).map(|path| path.cost().to_f64());
/// assert_eq!(cost(Target::Cell(Pos::new(8, 4))), Ok(5.0));
/// assert_eq!(cost(Target::NextTo(Pos::new(8, 4))), Ok(4.0));
/// assert_eq!(cost(Target::Edge), Ok(3.0));
/// # Ok::<(), gridnav::Error>(())
/// ```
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
    /// Any open cell on the [edge](crate::grid::is_edge) of the map.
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
            Self::NextTo(solid) => match grid.body() {
                Some(body) => body.touches(pos, solid),
                None => touches(grid, pos, solid),
            },
            Self::Edge => is_edge(grid, pos),
        };
        there && cost_or_wall(grid, pos) != 0
    }

    /// Calls `visit` with each cell where a unit would have arrived, unless the target is the edge.
    pub(crate) fn visit_goals<G: Grid + ?Sized>(&self, grid: &G, visit: impl FnMut(Pos)) {
        let Self::NextTo(solid) = *self else {
            let cells = self.cells().iter().copied();
            return cells.filter(|&pos| cost_or_wall(grid, pos) != 0).for_each(visit);
        };
        let is_met = |&pos: &Pos| grid.bounds().contains(pos) && self.is_met(grid, pos);
        let beside = neighbours(grid.topology(), solid).map(|(_, pos)| pos);
        match grid.body() {
            Some(body) => body.shape.anchors_around(solid).filter(is_met).for_each(visit),
            None => beside.filter(is_met).for_each(visit),
        }
    }

    /// How near the target looks to a unit on `pos`: the squared straight-line distance, or
    /// `u64::MAX` if there is nothing to aim at.
    #[inline]
    pub(crate) fn nearness<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> u64 {
        let distance = |from: Pos, to: Pos| grid.topology().distance_squared(from, to);
        let nearest = match *self {
            Self::Cell(goal) => Some(distance(pos, goal)),
            // Walls count only if all are, or a stepper would circle one for ever.
            Self::AnyOf(goals) => {
                let rank = |&goal: &Pos| (cost_or_wall(grid, goal) == 0, distance(pos, goal));
                goals.iter().map(rank).min().map(|(_, distance)| distance)
            }
            Self::NextTo(solid) => least_under(grid, pos, |cell| Some(distance(cell, solid))),
            Self::Edge => least_under(grid, pos, |cell| distance_to_edge(grid, cell)),
        };
        nearest.unwrap_or(u64::MAX)
    }
}

/// The least that `measure` gives for a cell of the unit on `pos`.
#[inline]
fn least_under<G: Grid + ?Sized>(
    grid: &G,
    pos: Pos,
    measure: impl Fn(Pos) -> Option<u64>,
) -> Option<u64> {
    match grid.body() {
        Some(body) => body.shape.cells_under(pos).filter_map(measure).min(),
        None => measure(pos),
    }
}

/// A lower bound on the steps that a unit needs to reach the edge of a built-in tiling.
#[inline]
pub(crate) fn steps_to_edge<G: Grid + ?Sized>(grid: &G, pos: Pos) -> u32 {
    let (bounds, builtin) = (grid.bounds(), grid.topology().builtin());
    let (columns, rows) = bounds.margins(pos);
    let seams = builtin.and_then(|builtin| builtin.wrapped);
    let steps = match seams.map(|seams| seams.wrap) {
        None => columns.min(rows),
        Some(Wrap::X) => rows,
        Some(Wrap::Y) => columns,
        Some(Wrap::Both) => 0,
    };
    steps.saturating_sub(grid.body().map_or(0, |body| body.shape.size() as u32 - 1))
}

/// Squared; `None` on a torus.
fn distance_to_edge<G: Grid + ?Sized>(grid: &G, pos: Pos) -> Option<u64> {
    let (bounds, topology) = (grid.bounds(), grid.topology());
    let (first, last) = (bounds.origin(), bounds.pos_at(bounds.cell_count() - 1));
    let sides = [(first.x, pos.y), (last.x, pos.y), (pos.x, first.y), (pos.x, last.y)];
    let real_sides = match topology.builtin().and_then(|builtin| Some(builtin.wrapped?.wrap)) {
        None => 0..4,
        Some(Wrap::X) => 2..4,
        Some(Wrap::Y) => 0..2,
        Some(Wrap::Both) => 0..0,
    };
    sides[real_sides].iter().map(|side| topology.distance_squared(pos, side.into())).min()
}
