use super::Workspace;
use crate::grid::{Grid, Target, TileGrid, step_cost};
use crate::steer::Lap;
use crate::topology::Topology;
use crate::values::{NoPath, Path, Pos};
use alloc::boxed::Box;

/// One unit's way of choosing its next step.
///
/// Give each unit its own, and pass them all the same [`Workspace`]. The map, the target and the
/// unit's position may all change between calls. An answer depends on the arguments and on that
/// navigator's own earlier calls, never on other units'.
///
/// ```
/// use gridnav::navigate::{AStar, Greedy, Navigator, Workspace};
/// use gridnav::{Pos, Square, Target, TileGrid};
///
/// let grid = TileGrid::new(5, 5, Square::Eight)?;
/// let mut workspace = Workspace::new();
/// let monsters: [Box<dyn Navigator>; 2] = [Box::new(Greedy::new()), Box::new(AStar::new())];
/// for mut monster in monsters {
///     let (mut at, hero) = (Pos::new(0, 0), Pos::new(4, 2));
///     while let Some(next) = monster.step(&grid, at, Target::Cell(hero), &mut workspace)? {
///         at = next;
///     }
///     assert_eq!(at, hero);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Navigator<G: Grid + ?Sized = TileGrid> {
    /// The cell that a unit on `from` should step to, or `None` if it has arrived.
    ///
    /// # Errors
    /// [`NoPath::OffMap`] or [`NoPath::GoalBlocked`] from any navigator. Those that search add
    /// [`NoPath::Unreachable`] and [`NoPath::OverBudget`]; the others, [`NoPath::Stuck`].
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath>;

    /// Forgets every plan and earlier step, so that the next step is chosen afresh.
    #[doc(alias = "replan")]
    fn reset(&mut self) {}

    /// The whole way that this navigator would take from a fresh start. It always ends.
    ///
    /// # Errors
    /// As for [`step`](Self::step), and [`NoPath::Stuck`] if the walk is seen to repeat a step, or
    /// makes an illegal one.
    fn walk<'w>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &'w mut Workspace,
    ) -> Result<&'w Path, NoPath> {
        target.check(grid, from)?;
        self.reset();
        let mut path = core::mem::take(&mut workspace.path);
        let walked = trace(grid, from, &mut path, |at| self.step(grid, at, target, workspace));
        self.reset();
        workspace.path = path;
        walked.map(|()| &workspace.path)
    }
}

/// Writes the cells that `step` leads through.
fn trace<G: Grid + ?Sized>(
    grid: &G,
    mut at: Pos,
    path: &mut Path,
    mut step: impl FnMut(Pos) -> Result<Option<Pos>, NoPath>,
) -> Result<(), NoPath> {
    // A navigator that wanders at random may dodge the lap's mark, but not this count.
    let portals = grid.portals().map_or(0, |portals| portals.as_slice().len());
    let directions = grid.topology().direction_count().into();
    let all_steps = grid.bounds().cell_count().saturating_mul(directions).saturating_add(portals);
    let mut lap = Lap::default();
    path.clear();
    path.cells.push(at);
    while let Some(next) = step(at)? {
        if lap.is_closed_by([at, next]) || path.cells.len() > all_steps {
            return Err(NoPath::Stuck);
        }
        lap.record([at, next]);
        path.cost += step_cost(grid, at, next).ok_or(NoPath::Stuck)?;
        path.cells.push(next);
        at = next;
    }
    Ok(())
}

impl<G: Grid + ?Sized, N: Navigator<G> + ?Sized> Navigator<G> for Box<N> {
    #[inline]
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        N::step(self, grid, from, target, workspace)
    }

    fn reset(&mut self) {
        N::reset(self);
    }

    fn walk<'w>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &'w mut Workspace,
    ) -> Result<&'w Path, NoPath> {
        N::walk(self, grid, from, target, workspace)
    }
}
