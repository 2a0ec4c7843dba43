use crate::grid::{Grid, Target, cost_or_wall};
use crate::topology::neighbours;
use crate::values::{Bounds, Cost, Error, Pos};
use alloc::vec::Vec;

/// A place that a [`FlowField`](crate::FlowField) leads to. A position converts into one.
///
/// ```
/// use gridnav::{FlowField, Pos, Square, TileGrid, field::Goal};
///
/// let grid = TileGrid::new(7, 1, Square::Four)?;
/// let (feast, scraps) = (Goal::at((0, 0)), Goal::at((6, 0)).with_handicap(3));
/// let field = FlowField::new(&grid, [feast, scraps])?;
/// assert_eq!(field.next((4, 0)), Some(Pos::new(3, 0)));
/// assert_eq!(field.goal_of(&grid, (5, 0)), Some(scraps));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Goal {
    /// The cell.
    pub pos: Pos,
    /// Whether units stop next to the cell instead of on it.
    pub next_to: bool,
    /// What is added to every distance to this goal.
    pub handicap: Cost,
}

impl Goal {
    /// Units walk onto this cell. While it is a wall it attracts nothing.
    #[inline]
    #[must_use]
    pub fn at(pos: impl Into<Pos>) -> Self {
        Self { pos: pos.into(), next_to: false, handicap: Cost::ZERO }
    }

    /// Units stop next to this cell, which may be solid, as for [`Target::NextTo`].
    #[must_use]
    pub fn next_to(pos: impl Into<Pos>) -> Self {
        Self { next_to: true, ..Self::at(pos) }
    }

    /// Makes the goal seem this much further away, which gives the others a head start. A unit on
    /// it walks on if another goal is as good.
    #[must_use]
    #[doc(alias = "head_start", alias = "weight", alias = "priority")]
    pub fn with_handicap(self, handicap: impl Into<Cost>) -> Self {
        Self { handicap: handicap.into(), ..self }
    }

    /// Calls `visit` with each open cell where a unit has reached this goal.
    #[inline]
    pub(super) fn visit_cells<G: Grid + ?Sized>(self, grid: &G, visit: impl FnMut(Pos)) {
        let target = if self.next_to { Target::NextTo(self.pos) } else { Target::Cell(self.pos) };
        if grid.bounds().contains(self.pos) {
            target.visit_goals(grid, visit);
        }
    }
}

impl<P: Into<Pos>> From<P> for Goal {
    #[inline]
    fn from(pos: P) -> Self {
        Self::at(pos)
    }
}

/// A field's goals, sorted row by row, without repeats.
#[derive(Clone, Debug, Default)]
pub(super) struct Goals {
    list: Vec<Goal>,
    /// Holds new goals until all have been checked.
    pending: Vec<Goal>,
    /// Whether any goal since the last replacement has been `next_to`.
    pub(super) any_next_to: bool,
    /// No goal has a larger handicap, so while it is zero only a cell at distance 0 is a goal.
    pub(super) largest_handicap: Cost,
}

impl Goals {
    #[inline]
    pub(super) fn as_slice(&self) -> &[Goal] {
        &self.list
    }

    pub(super) fn replace(&mut self, goals: impl Iterator<Item = Goal>) {
        (self.any_next_to, self.largest_handicap) = (false, Cost::ZERO);
        self.list.clear();
        for goal in goals {
            self.list.push(goal);
            self.account_for(goal);
        }
        self.list.sort_unstable();
        self.list.dedup();
    }

    /// Refuses a goal outside `bounds`, and then changes nothing.
    pub(super) fn replace_within(
        &mut self,
        bounds: Bounds,
        mut goals: impl Iterator<Item = Goal>,
    ) -> Result<(), Error> {
        let mut pending = core::mem::take(&mut self.pending);
        pending.clear();
        let checked = goals.try_for_each(|goal| bounds.check(goal.pos).map(|_| pending.push(goal)));
        if checked.is_ok() {
            self.replace(pending.iter().copied());
        }
        self.pending = pending;
        checked
    }

    fn account_for(&mut self, goal: Goal) {
        self.any_next_to |= goal.next_to;
        self.largest_handicap = self.largest_handicap.max(goal.handicap);
    }

    pub(super) fn insert(&mut self, goal: Goal) {
        if let Err(index) = self.list.binary_search(&goal) {
            self.list.insert(index, goal);
            self.account_for(goal);
        }
    }

    /// Removes every goal at `pos`, and says whether there was one.
    pub(super) fn remove(&mut self, pos: Pos) -> bool {
        let run = self.run_at(pos);
        self.list.drain(run).len() > 0
    }

    fn run_at(&self, pos: Pos) -> core::ops::Range<usize> {
        let first = self.list.partition_point(|goal| goal.pos < pos);
        first..first + self.list[first..].iter().take_while(|goal| goal.pos == pos).count()
    }

    /// The best goal that a unit on `pos` has reached.
    pub(super) fn met_at<G: Grid + ?Sized>(&self, grid: &G, pos: Pos) -> Option<Goal> {
        let at = |pos: Pos| self.list[self.run_at(pos)].iter().copied();
        let on = at(pos).filter(|goal| !goal.next_to && cost_or_wall(grid, pos) != 0);
        if !self.any_next_to {
            return on.min_by_key(|goal| goal.handicap);
        }
        let is_met = |goal: &Goal| goal.next_to && Target::NextTo(goal.pos).is_met(grid, pos);
        let best_beside = |cells: &mut dyn Iterator<Item = Pos>| {
            let beside = cells.filter(|&cell| grid.bounds().contains(cell)).flat_map(at);
            on.chain(beside.filter(is_met)).min_by_key(|goal| goal.handicap)
        };
        match grid.body() {
            Some(body) => best_beside(&mut body.shape.cells_around(pos)),
            None => best_beside(&mut neighbours(grid.topology(), pos).map(|(_, cell)| cell)),
        }
    }

    /// Calls `visit` with each cell where a goal is met and that goal's handicap.
    #[inline]
    pub(super) fn visit_seeds<G: Grid + ?Sized>(&self, grid: &G, mut visit: impl FnMut(Pos, Cost)) {
        for goal in &self.list {
            goal.visit_cells(grid, |pos| visit(pos, goal.handicap));
        }
    }
}
