use super::{KeptTarget, Navigator, Workspace};
use crate::grid::{Grid, Target};
use crate::steer::{Lap, circles, greedy_step};
use crate::values::{NoPath, Pos};

/// Steps to whichever neighbour is nearest the target in a straight line, but never straight back.
///
/// The topology's first direction wins ties, and portals come last. Costs are ignored. It reports
/// [`NoPath::Stuck`] in a dead end, and once it has gone round a loop that the map still has.
/// A new target, or a push to a cell that it did not choose, clears its memory.
///
/// ```
/// use gridnav::navigate::{Greedy, Navigator, Workspace};
/// use gridnav::{NoPath, Pos, Square, Target, TileGrid};
///
/// let grid = TileGrid::from_costs(4, 1, Square::Four, &[1, 1, 0, 1])?;
/// let (mut unit, mut workspace) = (Greedy::new(), Workspace::new());
/// let mut step = |x| unit.step(&grid, Pos::new(x, 0), Target::from((3, 0)), &mut workspace);
/// assert_eq!(step(0), Ok(Some(Pos::new(1, 0))));
/// assert_eq!(step(1), Err(NoPath::Stuck));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Greedy {
    pub(crate) target: KeptTarget,
    /// The cell left, the cell where the unit last stood, and the cell it was sent to. The middle
    /// one stands in for either of the others where there is none.
    pub(crate) trail: [Pos; 3],
    pub(crate) lap: Lap,
}

impl Greedy {
    /// A navigator that has not yet moved.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets its earlier steps, which lets it back out of a dead end.
    #[inline]
    pub fn reset(&mut self) {
        (self.trail, self.lap) = Default::default();
    }
}

impl<G: Grid + ?Sized> Navigator<G> for Greedy {
    #[inline]
    fn step(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        _workspace: &mut Workspace,
    ) -> Result<Option<Pos>, NoPath> {
        target.check(grid, from)?;
        if self.target.replace(target) {
            self.reset();
        }
        if target.is_met(grid, from) {
            self.reset();
            return Ok(None);
        }
        let [mut left, stood, sent] = self.trail;
        if from != stood {
            if from == sent {
                self.lap.record([left, stood]);
                left = stood;
            } else {
                (left, self.lap) = (from, Lap::default());
            }
        }
        self.trail = [left, from, from];
        if self.lap.is_closed_by([left, from]) {
            // The map may have changed on the way round, so the loop must be shown to exist now.
            if circles(grid, [left, from], target) {
                return Err(NoPath::Stuck);
            }
            self.lap = Lap::default();
        }
        self.trail[2] = greedy_step(grid, [left, from], target).ok_or(NoPath::Stuck)?;
        Ok(Some(self.trail[2]))
    }

    fn reset(&mut self) {
        self.reset();
    }
}
