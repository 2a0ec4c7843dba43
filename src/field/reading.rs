//! What a built field can be asked.

use super::{FlowField, Goal};
use crate::grid::{Grid, Step, cost_or_wall, steps, walk_cost};
use crate::values::{Cost, NoPath, Path, Pos};
use smallvec::SmallVec;

/// What a field tells a unit on one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Flow {
    /// Step to this cell.
    To(Pos),
    /// The unit has reached a goal.
    Arrived,
    /// The cell is open, but no goal can be reached from it.
    CutOff,
    /// The cell is a wall, and no step out of it leads to a goal.
    Buried,
    /// The cell is not on the map.
    OffMap,
}

impl FlowField {
    /// The next cell towards the nearest goal, from a wall too. `None` on a goal, cut off, or off
    /// the map; [`flow`](Self::flow) tells those apart.
    #[inline]
    #[must_use]
    pub fn next(&self, pos: impl Into<Pos>) -> Option<Pos> {
        match self.flow(pos) {
            Flow::To(next) => Some(next),
            _ => None,
        }
    }

    /// The next cell, or why there is none.
    ///
    /// ```
    /// use gridnav::{FlowField, Square, TileGrid, field::Flow};
    ///
    /// let grid = TileGrid::from_costs(4, 1, Square::Four, &[1, 0, 0, 1])?;
    /// let field = FlowField::new(&grid, [(0, 0)])?;
    /// let flows = [0, 1, 2, 3].map(|x| field.flow((x, 0)));
    /// assert_eq!(flows, [Flow::Arrived, Flow::To((0, 0).into()), Flow::Buried, Flow::CutOff]);
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn flow(&self, pos: impl Into<Pos>) -> Flow {
        self.engines.flow(pos.into())
    }

    /// The cost from a cell to the nearest goal, plus that goal's handicap. `None` on a wall, cut
    /// off, or off the map.
    #[inline]
    #[must_use]
    pub fn distance(&self, pos: impl Into<Pos>) -> Option<Cost> {
        self.engines.distance(pos.into())
    }

    /// Every cell, row by row, with its flow and its distance: all that a drawing needs.
    pub fn iter(&self) -> impl Iterator<Item = (Pos, Flow, Option<Cost>)> {
        self.bounds.cells().map(|pos| (pos, self.flow(pos), self.distance(pos)))
    }

    /// The goals, row by row.
    #[must_use]
    pub fn goals(&self) -> &[Goal] {
        self.goals.as_slice()
    }

    /// The goals that attract nothing on `grid`, because no unit could stand on or next to them.
    pub fn blocked_goals<G: Grid + ?Sized>(&self, grid: &G) -> impl Iterator<Item = Goal> {
        self.goals().iter().copied().filter(move |goal| {
            let mut blocked = true;
            goal.visit_cells(grid, |_| blocked = false);
            blocked
        })
    }

    /// The goal that the arrows lead to from a cell, found by following them. A fleeing field has
    /// none.
    #[must_use]
    pub fn goal_of<G: Grid + ?Sized>(&self, grid: &G, pos: impl Into<Pos>) -> Option<Goal> {
        let end = self.follow(pos.into()).last().filter(|&end| self.flow(end) == Flow::Arrived)?;
        self.goals.met_at(grid, end).filter(|_| !self.fleeing)
    }

    /// The path that the arrows take from a cell, priced on `grid`.
    ///
    /// # Errors
    /// [`NoPath::OffMap`], [`NoPath::Unreachable`], or [`NoPath::Stuck`] if the field is out of
    /// date and the way is shut.
    pub fn path<G: Grid + ?Sized>(&self, grid: &G, from: impl Into<Pos>) -> Result<Path, NoPath> {
        let mut path = Path::default();
        self.write_path(grid, from, &mut path).map(|()| path)
    }

    /// [`path`](Self::path), into a path of your own.
    ///
    /// # Errors
    /// As for `path`. Yours is then unchanged.
    pub fn write_path<G: Grid + ?Sized>(
        &self,
        grid: &G,
        from: impl Into<Pos>,
        path: &mut Path,
    ) -> Result<(), NoPath> {
        let from = from.into();
        match self.flow(from) {
            Flow::OffMap => return Err(NoPath::OffMap(from)),
            Flow::CutOff | Flow::Buried => return Err(NoPath::Unreachable),
            Flow::Arrived if cost_or_wall(grid, from) == 0 => return Err(NoPath::Stuck),
            Flow::Arrived | Flow::To(_) => {}
        }
        let mut at = from;
        let cost =
            walk_cost(grid, self.follow(from).inspect(|&pos| at = pos)).ok_or(NoPath::Stuck)?;
        if self.flow(at) != Flow::Arrived {
            return Err(NoPath::Stuck);
        }
        path.clear();
        path.cells.extend(self.follow(from));
        path.cost = cost;
        Ok(())
    }

    /// Every step from a cell that brings a unit nearer to a goal, best first, for when the first
    /// choice is taken. The first is the arrow's.
    ///
    /// ```
    /// use gridnav::{FlowField, Pos, Square, TileGrid};
    ///
    /// let grid = TileGrid::from_costs(2, 2, Square::Four, &[1, 1, 5, 1])?;
    /// let field = FlowField::new(&grid, [(1, 1)])?;
    /// let choices: Vec<Pos> = field.choices(&grid, (0, 0)).map(|step| step.to).collect();
    /// assert_eq!(choices, [Pos::new(1, 0), Pos::new(0, 1)]);
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    pub fn choices<G: Grid + ?Sized>(
        &self,
        grid: &G,
        pos: impl Into<Pos>,
    ) -> impl Iterator<Item = Step> {
        let pos = pos.into();
        let (arrow, here) = (self.next(pos), self.distance(pos));
        let mut ranked = SmallVec::<[(Cost, Step); 16]>::new();
        for step in steps(grid, pos).filter(|_| arrow.is_some()) {
            if let Some(left) = self.distance(step.to).filter(|&left| here.is_none_or(|d| left < d))
            {
                ranked.push((left + step.cost, step));
            }
        }
        // Small wrapped maps and portals can offer one cell twice.
        ranked.sort_unstable_by_key(|&(total, step)| (step.to, total));
        ranked.dedup_by_key(|(_, step)| step.to);
        ranked.sort_unstable_by_key(|&(total, step)| (Some(step.to) != arrow, total, step.to));
        ranked.into_iter().map(|(_, step)| step)
    }

    /// `from` and the cells after it. Bounded, as a grid that broke its contract may leave a loop.
    fn follow(&self, from: Pos) -> impl Iterator<Item = Pos> {
        core::iter::successors(Some(from), |&pos| self.next(pos)).take(self.bounds.cell_count())
    }
}
