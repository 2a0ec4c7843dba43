use super::{Navigator, Workspace};
use crate::grid::{Grid, Target};
use crate::steer::{Ray, rays};
use crate::values::{NoPath, Pos};
use core::{cmp::Reverse, fmt};

/// Casts [`rays`] and steps along the best, as the cat does in "circle the cat".
///
/// Towards the edge, that is the first ray to leave the map, or else the longest. Towards cells,
/// it is the ray that arrives soonest, or else the one that passes nearest. The first wins ties.
/// With no free step the unit is trapped, and gets [`NoPath::Stuck`].
///
/// It remembers nothing, so it may circle: [`walk`](Navigator::walk) notices that, and
/// [`step`](Navigator::step) never does.
///
/// ```
/// use gridnav::navigate::{Navigator, RayScoring, Workspace};
/// use gridnav::{Hex, Pos, Target, TileGrid};
///
/// let mut grid = TileGrid::new(9, 9, Hex::EvenR)?;
/// grid.set_cost((3, 2), 0)?; // In the way of the first ray, to the upper left.
/// let next = RayScoring::new().step(&grid, Pos::new(4, 4), Target::Edge, &mut Workspace::new())?;
/// assert_eq!(next, Some(Pos::new(5, 3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct RayScoring<F = ()> {
    pub(crate) score: F,
}

impl RayScoring {
    /// A navigator that goes by [`Ray::score`].
    #[must_use]
    pub fn new() -> Self {
        Self { score: () }
    }

    /// A navigator that goes by a score of your own. The highest wins, and the first among equals.
    /// Only rays with a free step are scored.
    ///
    /// ```
    /// use gridnav::navigate::{Navigator, RayScoring, Workspace};
    /// use gridnav::{Pos, Square, Target, TileGrid};
    ///
    /// let mut hasty = RayScoring::with_score(|ray| (ray.leaves_map, -i64::from(ray.length)));
    /// let grid = TileGrid::new(9, 9, Square::Four)?;
    /// let next = hasty.step(&grid, Pos::new(1, 4), Target::Edge, &mut Workspace::new())?;
    /// assert_eq!(next, Some(Pos::new(0, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_score<F: Fn(&Ray) -> S, S: Ord>(score: F) -> RayScoring<F> {
        RayScoring { score }
    }
}

impl Default for RayScoring {
    fn default() -> Self {
        Self::new()
    }
}

impl<F> RayScoring<F> {
    /// Does nothing, as there is nothing to forget. It lets this stand in for any other navigator.
    pub fn reset(&mut self) {}
}

impl<G: Grid + ?Sized> Navigator<G> for RayScoring {
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        Self::with_score(|ray| ray.score).step(grid, from, target, workspace)
    }
}

impl<G: Grid + ?Sized, F: Fn(&Ray) -> S, S: Ord> Navigator<G> for RayScoring<F> {
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        _workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        let rays = rays(grid, from, target)?;
        if target.is_met(grid, from) {
            return Ok(None);
        }
        // A ray has no nearest cell if it has no free step, or there is nothing to aim at.
        let usable = rays.filter(|ray| ray.nearest_squared.is_some());
        let best = usable.min_by_key(|ray| Reverse((self.score)(ray)));
        best.map(|ray| ray.first).ok_or(NoPath::Stuck)
    }
}

impl<F> fmt::Debug for RayScoring<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RayScoring").finish_non_exhaustive()
    }
}
