use super::{Cost, Pos};
use alloc::vec::Vec;

/// A walk from a start to a goal: every cell, both ends included, and what it costs.
///
/// To keep a path that a [`Pathfinder`](crate::Pathfinder) lends you, `clone` it, or copy it into
/// one of your own with `clone_from`, which reuses that path's memory.
///
/// ```
/// use gridnav::{Path, Pathfinder, Pos, Square, TileGrid};
///
/// let grid = TileGrid::new(3, 1, Square::Four)?;
/// let mut kept = Path::default();
/// kept.clone_from(Pathfinder::new().find(&grid, (0, 0), (2, 0))?);
/// assert_eq!(kept.cells(), [Pos::new(0, 0), Pos::new(1, 0), Pos::new(2, 0)]);
/// assert_eq!(kept.cost().to_f64(), 2.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Path {
    pub(crate) cells: Vec<Pos>,
    pub(crate) cost: Cost,
    pub(crate) partial: bool,
}

impl Path {
    /// Every cell from the start to the end. Empty only in `Path::default()`.
    #[inline]
    #[must_use]
    pub fn cells(&self) -> &[Pos] {
        &self.cells
    }

    /// The sum of the steps. The start cell is free.
    #[inline]
    #[must_use]
    pub fn cost(&self) -> Cost {
        self.cost
    }

    /// Whether the path stops short of its target, which only
    /// [`Query::allow_partial`](crate::Query::allow_partial) permits.
    #[inline]
    #[must_use]
    pub fn is_partial(&self) -> bool {
        self.partial
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        (self.cost, self.partial) = (Cost::ZERO, false);
    }
}

impl Clone for Path {
    fn clone(&self) -> Self {
        Self { cells: self.cells.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.cells.clone_from(&source.cells);
        (self.cost, self.partial) = (source.cost, source.partial);
    }
}

impl AsRef<[Pos]> for Path {
    fn as_ref(&self) -> &[Pos] {
        &self.cells
    }
}
