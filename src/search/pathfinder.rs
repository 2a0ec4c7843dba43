use super::aimed_wave::Answer;
use super::best_first::GenericSearch;
use super::legs::{Legs, Walker};
use super::probe::Probe;
use super::query::Query;
use super::range::MovementRange;
use super::shortcuts::Shortcuts;
use crate::grid::{Grid, Pinned, Target, walk_cost};
use crate::values::{Cost, NoPath, Path, Pos};
use alloc::vec::Vec;
use core::fmt;

/// Finds cheapest paths on any [`Grid`].
///
/// It owns the memory that searches need and borrows nothing, so keep one (one per thread) and use
/// it for every unit and every map. Once its buffers have grown it no longer allocates. An answer
/// depends on the grid and the question alone, never on earlier queries or on the platform.
///
/// ```
/// use gridnav::{NoPath, Pathfinder, Square, TileGrid};
///
/// let mut grid = TileGrid::new(5, 3, Square::Eight)?;
/// let mut finder = Pathfinder::new();
/// assert_eq!(finder.find(&grid, (0, 1), (4, 1))?.cells().len(), 5);
///
/// grid.set_cost((4, 1), 0)?;
/// assert_eq!(finder.find(&grid, (0, 1), (4, 1)), Err(NoPath::GoalBlocked));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "AStar", alias = "astar", alias = "jps", alias = "dijkstra")]
pub struct Pathfinder {
    path: Path,
    range: MovementRange,
    /// The open cells where the current query may end, sorted.
    goals: Vec<Pos>,
    shortcuts: Shortcuts,
    legs: Legs,
    best_first: GenericSearch,
    probe: Probe,
    expansions: usize,
}

impl Pathfinder {
    /// A pathfinder that has not yet allocated anything.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// The cheapest path from `start` to `goal`. The start may be a wall; the unit steps out of it.
    ///
    /// The path is lent until the next query. To keep it, `clone` it, or reuse a [`Path`] of your
    /// own with `clone_from`.
    ///
    /// # Errors
    /// [`NoPath::OffMap`], [`NoPath::GoalBlocked`] or [`NoPath::Unreachable`].
    #[inline]
    pub fn find<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: impl Into<Pos>,
        goal: impl Into<Pos>,
    ) -> Result<&Path, NoPath> {
        self.search(grid, start, Target::Cell(goal.into()))
    }

    /// [`find`](Self::find) for any [`Target`], or for a [`Query`] with options.
    ///
    /// ```
    /// use gridnav::{Pathfinder, Pos, Square, Target, TileGrid};
    ///
    /// let grid = TileGrid::from_costs(4, 1, Square::Four, &[1, 1, 1, 0])?;
    /// let mut finder = Pathfinder::new();
    /// let path = finder.search(&grid, (0, 0), Target::NextTo(Pos::new(3, 0)))?;
    /// assert_eq!(path.cells().last(), Some(&Pos::new(2, 0)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for `find`, and [`NoPath::OverBudget`].
    #[inline]
    pub fn search<'q, G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: impl Into<Pos>,
        query: impl Into<Query<'q>>,
    ) -> Result<&Path, NoPath> {
        self.answer(&Pinned::new(grid), start.into(), &query.into())?;
        Ok(&self.path)
    }

    /// Every cell that a unit on `start` can reach for at most `points`, in time proportional to
    /// their number.
    ///
    /// ```
    /// use gridnav::{Cost, Pathfinder, Square, TileGrid};
    ///
    /// let grid = TileGrid::from_costs(4, 1, Square::Four, &[1, 1, 2, 1])?;
    /// let mut finder = Pathfinder::new();
    /// let range = finder.range(&grid, (0, 0), 3)?;
    /// assert_eq!(range.cost_to((2, 0)), Some(Cost::from_steps(3)));
    /// assert_eq!(range.cost_to((3, 0)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`NoPath::OffMap`].
    pub fn range<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        start: impl Into<Pos>,
        points: impl Into<Cost>,
    ) -> Result<&MovementRange, NoPath> {
        let grid = &Pinned::new(grid);
        let everywhere = Query::to(Target::AnyOf(&[])).max_cost(points);
        if let Err(off_map @ NoPath::OffMap(_)) =
            self.best_first.run(grid, (start.into(), &[]), &everywhere, &mut self.probe)
        {
            return Err(off_map);
        }
        self.expansions = self.best_first.expansions;
        self.range.collect(grid.bounds(), &mut self.best_first);
        Ok(&self.range)
    }

    /// How many cells the last query looked beyond: a measure of its work, for tuning
    /// [`Query::max_expansions`]. Queries without a budget may use engines that count differently.
    #[must_use]
    pub fn expansions(&self) -> usize {
        self.expansions
    }

    fn answer<G: Grid + ?Sized>(
        &mut self,
        grid: &Pinned<'_, G>,
        start: Pos,
        query: &Query<'_>,
    ) -> Result<(), NoPath> {
        self.expansions = 0;
        let target = query.target;
        let partial = query.partial && (target == Target::Edge || !target.cells().is_empty());
        match target.check(grid, start) {
            Err(NoPath::GoalBlocked) if partial => {}
            checked => checked?,
        }
        self.goals.clear();
        target.visit_goals(grid, |goal| self.goals.push(goal));
        self.goals.sort_unstable();
        if self.goals.is_empty() && !partial && query.test.is_none() && target != Target::Edge {
            return Err(NoPath::Unreachable);
        }
        self.probe.reset();
        if query.max_expansions.is_none() && !query.greedy && !self.goals.is_empty() {
            let answer = self.find_quickly(grid, start, query.max_cost);
            match answer {
                Answer::Found => return Ok(()),
                Answer::Unreachable if !partial => return Err(NoPath::Unreachable),
                Answer::Unreachable | Answer::Declined => self.probe.reset(),
            }
        }
        let found = self.best_first.run(grid, (start, &self.goals), query, &mut self.probe);
        self.expansions += self.best_first.expansions;
        let bounds = grid.bounds();
        let end = match found {
            Err(reason) if partial => self.closest(grid, target).ok_or(reason)?,
            found => found?,
        };
        self.best_first.trace(bounds, end, &mut self.path);
        // Out of budget, a path that happens to end on the target is not known to be the cheapest.
        self.path.partial = found.is_err();
        if found.is_err() || query.greedy {
            // Such a search may have found a cheaper way into a cell since it was last passed.
            self.path.cost =
                walk_cost(grid, self.path.cells.iter().copied()).unwrap_or(self.path.cost);
        }
        Ok(())
    }

    #[inline]
    fn find_quickly<G: Grid + ?Sized>(
        &mut self,
        grid: &Pinned<'_, G>,
        start: Pos,
        max_cost: Option<Cost>,
    ) -> Answer {
        let Self { shortcuts, legs, goals, probe, path, expansions, .. } = self;
        let answer;
        if let Some(builtin) = Legs::geometry(grid) {
            let walker = Walker { shortcuts, probe, path, max_cost };
            answer = legs.find((grid, builtin), (start, goals), walker);
            *expansions = legs.expansions;
        } else {
            answer = shortcuts.find(grid, (start, goals), (probe, max_cost), path);
            *expansions = shortcuts.expansions;
        }
        answer
    }

    /// The open cell, of those that the last search reached, that looks nearest to the target.
    fn closest<G: Grid + ?Sized>(&self, grid: &G, target: Target<'_>) -> Option<usize> {
        let bounds = grid.bounds();
        let ranked = self.best_first.reached().filter_map(|(index, cost, _)| {
            let pos = bounds.pos_at(index);
            (grid.cost(pos) != 0).then(|| (target.nearness(grid, pos), cost, index))
        });
        ranked.min().map(|(_, _, index)| index)
    }
}

impl fmt::Debug for Pathfinder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pathfinder").field("path", &self.path).finish_non_exhaustive()
    }
}
