use super::{Navigator, Plan, Workspace};
use crate::grid::{Grid, Target};
use crate::values::{NoPath, Path, Pos};

/// Follows a [`FlowField`](crate::FlowField) that the [`Workspace`] keeps for every unit with the
/// same target.
///
/// On a [`TileGrid`](crate::TileGrid) the field is repaired after each edit, so every step is the
/// best one now and the unit stores nothing. A grid of your own cannot say what has changed, so
/// there the unit reads a path from a new field and keeps it as [`AStar`](super::AStar) does.
///
/// ```
/// use gridnav::navigate::{Navigator, SharedField, Workspace};
/// use gridnav::{Pos, Square, Target, TileGrid};
///
/// let grid = TileGrid::new(9, 9, Square::Four)?;
/// let mut workspace = Workspace::new();
/// for (x, way_out) in [(1, 0), (7, 8)] {
///     let next = SharedField::new().step(&grid, Pos::new(x, 4), Target::Edge, &mut workspace)?;
///     assert_eq!(next, Some(Pos::new(way_out, 4)));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[doc(alias = "FlowField")]
pub struct SharedField {
    pub(crate) plan: Plan,
}

impl SharedField {
    /// A navigator with no plan yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops the plan, if it keeps one, so that the next step makes a new one.
    pub fn reset(&mut self) {
        self.plan.clear();
    }
}

impl<G: Grid + ?Sized> Navigator<G> for SharedField {
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        if grid.packed().is_none() {
            return self.plan.step(grid, from, target, || workspace.field_path(grid, from, target));
        }
        target.check(grid, from)?;
        self.reset();
        if target.is_met(grid, from) {
            return Ok(None);
        }
        workspace.fields.current(grid, target)?.next(from).ok_or(NoPath::Unreachable).map(Some)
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
        workspace.field_path(grid, from, target)
    }
}
