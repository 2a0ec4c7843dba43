use super::labels::{Labels, WALL};
use super::race::Race;
use crate::grid::{Grid, Pinned, Seen, step_from, steps};
use crate::topology::{Topology, corners_are_neighbours, neighbours};
use crate::values::{Error, Pos};
use core::fmt;
use smallvec::SmallVec;

/// A snapshot of which cells are connected, for asking "can A reach B?" thousands of times a frame.
///
/// It borrows nothing: after the map changes, call [`update`](Self::update). Its answers agree with
/// [`Pathfinder::find`](crate::Pathfinder::find), and depend on the map alone.
///
/// ```
/// use gridnav::search::Regions;
/// use gridnav::{Square, TileGrid};
///
/// let mut grid = TileGrid::new(5, 1, Square::Four)?;
/// let mut regions = Regions::new(&grid)?;
/// assert!(regions.can_reach(&grid, (0, 0), (4, 0)));
///
/// grid.set_cost((2, 0), 0)?;
/// regions.update(&grid)?;
/// assert!(!regions.can_reach(&grid, (0, 0), (4, 0)));
/// assert_eq!((regions.count(), regions.size_at((0, 0))), (2, 2));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone, Default)]
#[doc(alias = "ConnectedComponents", alias = "Islands", alias = "Reachability")]
pub struct Regions {
    labels: Labels,
    /// Holds new labels until the grid has been accepted.
    pending: Labels,
    seen: Seen,
    /// Whether an edit changes only the steps of that cell and its neighbours.
    edits_are_local: bool,
    race: Race,
}

impl Regions {
    /// The regions of a grid. Two-way portals join regions, and one-way steps and portals may lie
    /// within one.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a one-way step or portal joins cells that two-way ones do not.
    pub fn new<G: Grid + ?Sized>(grid: &G) -> Result<Self, Error> {
        let mut regions = Self::default();
        regions.update(grid).map(|()| regions)
    }

    /// Brings the snapshot up to date with `grid`, whatever has happened to it.
    ///
    /// On a [`TileGrid`](crate::TileGrid), an edit costs as much as the way round it, or as the
    /// smaller of the regions that it splits or joins. Any other grid is read again in full.
    ///
    /// # Errors
    /// As for [`new`](Self::new). The snapshot is then still that of the last grid it accepted.
    pub fn update<G: Grid + ?Sized>(&mut self, grid: &G) -> Result<(), Error> {
        let grid = &Pinned::new(grid);
        if !self.repair(grid) {
            let (packed, builtin) = (grid.packed().is_some(), grid.topology().builtin().is_some());
            if builtin && (packed || grid.costs_only().is_some()) {
                self.labels.build(grid);
            } else {
                self.pending.build_checked(grid)?;
                core::mem::swap(&mut self.labels, &mut self.pending);
            }
            self.edits_are_local = packed && corners_are_neighbours(grid.topology(), grid.bounds());
        }
        self.seen.note(grid.packed());
        Ok(())
    }

    /// Whether `find` would return a path, in constant time. As there, `from` may be a wall that
    /// the unit steps out of, which is all that `grid` is read for.
    #[inline]
    #[must_use]
    #[doc(alias = "connected", alias = "is_reachable")]
    pub fn can_reach<G: Grid + ?Sized>(
        &self,
        grid: &G,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
    ) -> bool {
        let from = from.into();
        match (self.labels.get(from), self.labels.get(to.into())) {
            (_, WALL) => false,
            (WALL, goal) => steps(grid, from).any(|step| self.labels.get(step.to) == goal),
            (start, goal) => start == goal,
        }
    }

    /// How many regions there are.
    #[must_use]
    pub fn count(&self) -> usize {
        self.labels.count()
    }

    /// How many cells the region round a cell holds; 0 on a wall, and off the map.
    #[must_use]
    pub fn size_at(&self, pos: impl Into<Pos>) -> usize {
        self.labels.size(self.labels.get(pos.into()))
    }

    /// Whether the snapshot is known to be up to date: `grid` is a [`TileGrid`](crate::TileGrid)
    /// with no edit since the last update.
    #[must_use]
    pub fn is_current<G: Grid + ?Sized>(&self, grid: &G) -> bool {
        self.seen.is_current(grid.packed())
    }

    /// Replays the grid's edits one at a time. False if it cannot, or a rebuild would be quicker.
    fn repair<G: Grid + ?Sized>(&mut self, grid: &G) -> bool {
        let Some(mut edits) = self.seen.edits(grid.packed()) else { return false };
        if !self.edits_are_local {
            return edits.len() == 0;
        }
        let (mut work, limit) = (0, 256 + grid.bounds().cell_count() / 2);
        edits.all(|pos| {
            let affordable = work <= limit;
            match (self.labels.get(pos) != WALL, grid.cost(pos) != 0) {
                (false, true) if affordable => work += self.open(grid, pos),
                (true, false) if affordable => work += self.close(grid, pos),
                _ => {}
            }
            affordable
        })
    }

    /// Returns the cells visited.
    fn open<G: Grid + ?Sized>(&mut self, grid: &G, pos: Pos) -> usize {
        let (labels, mut work) = (&mut self.labels, 0);
        let label = labels.fresh();
        labels.set(pos, label);
        labels.transfer(1, WALL, label);
        // The cell may also have opened a diagonal between two of its neighbours.
        for from in neighbours(grid.topology(), pos).map(|(_, from)| from) {
            for (way, to) in neighbours(grid.topology(), from) {
                let (a, b) = (labels.get(from), labels.get(to));
                if a != b && a != WALL && step_from(&labels.view(grid), from, way).is_some() {
                    let (seed, into) =
                        if labels.size(a) < labels.size(b) { (from, b) } else { (to, a) };
                    work += labels.relabel(grid, seed, into);
                }
            }
        }
        work
    }

    /// Returns the cells visited.
    fn close<G: Grid + ?Sized>(&mut self, grid: &G, pos: Pos) -> usize {
        self.labels.transfer(1, self.labels.get(pos), WALL);
        self.labels.set(pos, WALL);
        let around = neighbours(grid.topology(), pos).map(|(_, other)| self.labels.get(other));
        let mut touched: SmallVec<[u32; 16]> = around.filter(|&label| label != WALL).collect();
        touched.sort_unstable();
        touched.dedup();
        touched.into_iter().map(|label| self.race.run(grid, &mut self.labels, pos, label)).sum()
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Regions")
            .field("bounds", &self.labels.bounds)
            .field("count", &self.count())
            .finish_non_exhaustive()
    }
}
