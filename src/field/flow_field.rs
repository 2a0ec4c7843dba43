use super::dangers::Dangers;
use super::engines::Engines;
use super::goals::{Goal, Goals};
use super::ties::{Priority, TieBreak};
use super::upkeep::Geometry;
use crate::grid::{Grid, Pinned, Seen};
use crate::values::{Bounds, Cost, Error, Pos};
use alloc::vec::Vec;
use core::fmt;

/// The distance and the next step to the nearest goal, from every cell of a map.
///
/// Build one for each destination and share it among all the units that go there. It borrows
/// nothing: after the map changes, call [`update`](Self::update). Its distances equal the costs of
/// [`Pathfinder::find`](crate::Pathfinder::find), exactly, and a repaired field is identical to a
/// fresh one.
///
/// ```
/// use gridnav::{FlowField, Pos, Square, TileGrid};
///
/// let mut grid = TileGrid::new(5, 2, Square::Four)?;
/// let mut field = FlowField::new(&grid, [(4, 0)])?;
/// assert_eq!(field.next((1, 0)), Some(Pos::new(2, 0)));
///
/// grid.set_cost((2, 0), 0)?;
/// field.update(&grid);
/// assert_eq!(field.next((1, 0)), Some(Pos::new(1, 1)));
/// assert_eq!(field.distance((1, 0)).map(|cost| cost.to_f64()), Some(5.0));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias = "DijkstraMap", alias = "DistanceField", alias = "VectorField", alias = "bfs")]
pub struct FlowField {
    pub(super) bounds: Bounds,
    pub(super) goals: Goals,
    pub(super) priority: Priority,
    pub(super) fleeing: bool,
    pub(super) seen: Seen,
    pub(super) geometry: Geometry,
    /// Whether an edit changes only the steps of that cell and its neighbours.
    pub(super) edits_are_local: bool,
    pub(super) engines: Engines,
    /// The cells where distances start, in row-major order.
    pub(super) seeds: Vec<(Pos, Cost)>,
    pub(super) dangers: Dangers,
    /// The cells whose steps an edit may have changed.
    pub(super) suspects: Vec<Pos>,
}

impl Default for FlowField {
    /// A field over no map, to [`rebuild`](Self::rebuild) later.
    fn default() -> Self {
        Self::with_tie_break(TieBreak::default())
    }
}

impl FlowField {
    /// A field towards the nearest of `goals`: positions, or [`Goal`]s with options. A goal on a
    /// wall attracts nothing for as long as the wall stands.
    ///
    /// # Errors
    /// [`Error::OffMap`] if a goal is.
    pub fn new<G: Grid + ?Sized>(
        grid: &G,
        goals: impl IntoIterator<Item: Into<Goal>>,
    ) -> Result<Self, Error> {
        let mut field = Self::default();
        field.rebuild(grid, goals)?;
        Ok(field)
    }

    /// A field that leads away from `threats`. Its goals are the threats, its distances measure
    /// danger, and a unit has arrived where no step makes it safer. Every update rebuilds it.
    ///
    /// It prefers open country to a dead end, even if the way there is through a threat's own
    /// cell. To forbid that, mark the cell [occupied](crate::adapt::Adapt::with_occupied).
    ///
    /// ```
    /// use gridnav::{FlowField, Pos, Square, TileGrid};
    ///
    /// let grid = TileGrid::new(7, 1, Square::Four)?;
    /// let field = FlowField::fleeing(&grid, [(0, 0)])?;
    /// assert_eq!(field.next((2, 0)), Some(Pos::new(3, 0)));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffMap`] if a threat is.
    #[doc(alias = "flee", alias = "safety_map")]
    pub fn fleeing<G: Grid + ?Sized>(
        grid: &G,
        threats: impl IntoIterator<Item: Into<Goal>>,
    ) -> Result<Self, Error> {
        let mut field = Self { fleeing: true, ..Self::default() };
        field.rebuild(grid, threats)?;
        Ok(field)
    }

    /// A field over no map, to [`rebuild`](Self::rebuild) with this rule for ties.
    ///
    /// ```
    /// use gridnav::{FlowField, Pos, Square, TileGrid, field::TieBreak};
    ///
    /// let mut field = FlowField::with_tie_break(TieBreak::Straight);
    /// field.rebuild(&TileGrid::new(4, 4, Square::Four)?, [(3, 3)])?;
    /// assert!((0..3).all(|y| field.next((0, y)) == Some(Pos::new(0, y + 1))));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[must_use]
    pub fn with_tie_break(rule: TieBreak) -> Self {
        let mut priority = Priority::default();
        priority.rule = rule;
        Self {
            bounds: Bounds::NONE,
            goals: Goals::default(),
            priority,
            fleeing: false,
            seen: Seen::default(),
            geometry: Geometry::default(),
            edits_are_local: false,
            engines: Engines::default(),
            seeds: Vec::new(),
            dangers: Dangers::default(),
            suspects: Vec::new(),
        }
    }

    /// A field that holds its goals and options, and is built by its first update.
    pub(crate) fn unbuilt(
        goals: impl Iterator<Item = Goal>,
        rule: TieBreak,
        fleeing: bool,
    ) -> Self {
        let mut field = Self { fleeing, ..Self::with_tie_break(rule) };
        field.goals.replace(goals);
        field
    }

    /// Starts again with new goals, on this grid or another, in the same memory and with the same
    /// options.
    ///
    /// # Errors
    /// [`Error::OffMap`] if a goal is; the field is then unchanged.
    pub fn rebuild<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        goals: impl IntoIterator<Item: Into<Goal>>,
    ) -> Result<(), Error> {
        let grid = &Pinned::new(grid);
        self.goals.replace_within(grid.bounds(), goals.into_iter().map(Into::into))?;
        self.build(grid);
        Ok(())
    }

    /// Brings the field up to date with `grid`, whatever has happened to it.
    ///
    /// A [`TileGrid`](crate::TileGrid) remembers its edits, so the work is in proportion to what
    /// they changed. Any other grid is read again in full; see [`update_cells`](Self::update_cells).
    pub fn update<G: Grid + ?Sized>(&mut self, grid: &G) {
        self.update_with_goal(&Pinned::new(grid), None);
    }

    /// [`update`](Self::update) for a grid of your own, given every cell whose cost has changed
    /// and both ends of every step or portal whose rule has. For a
    /// [large unit](crate::adapt::Adapt::with_size) too, these are the cells of the map.
    pub fn update_cells<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        changed: impl IntoIterator<Item: Into<Pos>>,
    ) {
        if grid.packed().is_some() || self.seen.is_recorded() {
            return self.update(grid);
        }
        let grid = &Pinned::new(grid);
        self.suspects.clear();
        changed.into_iter().for_each(|cell| self.suspect(grid, cell.into()));
        self.repair(grid);
    }

    /// Adds a goal, and updates the field.
    ///
    /// # Errors
    /// [`Error::OffMap`] if the goal is; the field is then unchanged.
    pub fn add_goal<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        goal: impl Into<Goal>,
    ) -> Result<(), Error> {
        let grid = &Pinned::new(grid);
        let goal = goal.into();
        grid.bounds().check(goal.pos)?;
        self.goals.insert(goal);
        self.update_with_goal(grid, Some(goal.pos));
        Ok(())
    }

    /// Removes every goal at a cell, and updates the field. Returns whether there was one.
    pub fn remove_goal<G: Grid + ?Sized>(&mut self, grid: &G, pos: impl Into<Pos>) -> bool {
        let pos = pos.into();
        let removed = self.goals.remove(pos);
        self.update_with_goal(&Pinned::new(grid), removed.then_some(pos));
        removed
    }

    /// Changes the rule for ties, and updates the field.
    pub fn set_tie_break<G: Grid + ?Sized>(&mut self, grid: &G, rule: TieBreak) {
        if core::mem::replace(&mut self.priority.rule, rule) == rule {
            self.update(grid);
        } else {
            self.build(&Pinned::new(grid));
        }
    }

    /// The rule for ties.
    #[must_use]
    pub fn tie_break(&self) -> TieBreak {
        self.priority.rule
    }

    /// Whether the field leads away from its goals; see [`fleeing`](Self::fleeing).
    #[must_use]
    pub fn is_fleeing(&self) -> bool {
        self.fleeing
    }

    /// Whether the field is known to be up to date. For a [`TileGrid`](crate::TileGrid) that means
    /// no edit since the last update, and is answered at once. For any other grid the field is
    /// built afresh and compared.
    #[must_use]
    pub fn is_current<G: Grid + ?Sized>(&self, grid: &G) -> bool {
        if grid.packed().is_some() {
            return self.seen.is_current(grid.packed());
        }
        let mut fresh = Self::unbuilt(self.goals().iter().copied(), self.tie_break(), self.fleeing);
        fresh.build(&Pinned::new(grid));
        self.iter().eq(fresh.iter())
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FlowField")
            .field("bounds", &self.bounds)
            .field("goals", &self.goals())
            .field("tie_break", &self.priority.rule)
            .field("fleeing", &self.fleeing)
            .finish_non_exhaustive()
    }
}
