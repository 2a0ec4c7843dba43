//! The navigators that plan with the shared `Pathfinder`.

use super::{Navigator, Plan, Workspace};
use crate::grid::{Grid, Target};
use crate::search::Query;
use crate::values::{NoPath, Path, Pos};

/// Finds the cheapest path, and keeps to it.
///
/// It plans again when its target changes, the rest of its path is blocked, the unit leaves the
/// path, or it is [`reset`](Self::reset). Until then it ignores short cuts that open.
///
/// ```
/// use gridnav::navigate::{AStar, Navigator, Workspace};
/// use gridnav::{Pos, Square, Target, TileGrid};
///
/// let mut grid = TileGrid::new(4, 2, Square::Four)?;
/// let (mut unit, mut workspace) = (AStar::new(), Workspace::new());
/// let (start, home) = (Pos::new(0, 0), Target::Cell(Pos::new(3, 0)));
/// assert_eq!(unit.step(&grid, start, home, &mut workspace)?, Some(Pos::new(1, 0)));
///
/// grid.set_cost((2, 0), 0)?;
/// assert_eq!(unit.step(&grid, Pos::new(1, 0), home, &mut workspace)?, Some(Pos::new(1, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct AStar {
    pub(crate) plan: Plan,
}

impl AStar {
    /// A navigator with no plan yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops the plan, so that the next step makes a new one.
    pub fn reset(&mut self) {
        self.plan.clear();
    }
}

impl<G: Grid + ?Sized> Navigator<G> for AStar {
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        self.plan.step(grid, from, target, || workspace.finder.search(grid, from, target))
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn walk<'w>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &'w mut Workspace,
    ) -> Result<&'w Path, NoPath> {
        target.check(grid, from)?;
        self.reset();
        workspace.finder.search(grid, from, target)
    }
}

/// Plans by a [greedy search](Query::greedy): the nearest-looking cell first, and none twice.
///
/// Unlike [`Greedy`](super::Greedy) it finds a path whenever there is one, though not always the
/// cheapest. It keeps its plan as [`AStar`] does.
///
/// ```
/// use gridnav::navigate::{BestFirst, Navigator, Workspace};
/// use gridnav::{NoPath, Pos, Square, Target, TileGrid};
///
/// let grid = TileGrid::new(9, 1, Square::Four)?;
/// let (mut unit, mut workspace) = (BestFirst::new().max_expansions(5), Workspace::new());
/// let mut walk_to = |x| unit.walk(&grid, Pos::new(0, 0), Target::from((x, 0)), &mut workspace).err();
/// assert_eq!((walk_to(5), walk_to(6)), (None, Some(NoPath::OverBudget)));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BestFirst {
    pub(crate) plan: Plan,
    pub(crate) max_expansions: Option<usize>,
}

impl BestFirst {
    /// A navigator with no plan yet, and no cap on its searches.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up with [`NoPath::OverBudget`] rather than look beyond more than this many cells for
    /// one plan.
    #[must_use]
    pub fn max_expansions(mut self, limit: usize) -> Self {
        self.reset();
        Self { max_expansions: Some(limit), ..self }
    }

    /// Drops the plan, so that the next step makes a new one.
    pub fn reset(&mut self) {
        self.plan.clear();
    }

    fn query<'a>(&self, target: Target<'a>) -> Query<'a> {
        let query = Query::to(target).greedy();
        self.max_expansions.map_or(query, |limit| query.max_expansions(limit))
    }
}

impl<G: Grid + ?Sized> Navigator<G> for BestFirst {
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        let query = self.query(target);
        self.plan.step(grid, from, target, || workspace.finder.search(grid, from, query))
    }

    fn reset(&mut self) {
        self.reset();
    }

    fn walk<'w>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &'w mut Workspace,
    ) -> Result<&'w Path, NoPath> {
        target.check(grid, from)?;
        self.reset();
        workspace.finder.search(grid, from, self.query(target))
    }
}
