use super::Grid;
use super::interface::CostsOnly;
use crate::topology::Topology;
use crate::values::{Bounds, Pos};
use core::fmt;

/// A view of your own tiles through a closure. Making one copies nothing, so make one per query.
///
/// ```
/// use gridnav::{Bounds, FnGrid, Pathfinder, Square};
///
/// let tiles = [["grass", "rock", "grass"], ["grass", "mud", "grass"]];
/// let grid = FnGrid::new(Bounds::new(3, 2)?, Square::Four, |pos| {
///     match tiles[pos.y as usize][pos.x as usize] {
///         "rock" => 0,
///         "mud" => 5,
///         _ => 1,
///     }
/// });
/// assert_eq!(Pathfinder::new().find(&grid, (0, 0), (2, 0))?.cost().to_f64(), 8.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct FnGrid<T, F> {
    bounds: Bounds,
    topology: T,
    cost: F,
}

impl<T: Topology, F: Fn(Pos) -> u8> FnGrid<T, F> {
    /// `cost` returns 0 for a wall, otherwise the cost of entering. It is asked only about cells
    /// within `bounds`.
    #[must_use]
    pub fn new(bounds: Bounds, topology: T, cost: F) -> Self {
        Self { bounds, topology, cost }
    }
}

impl<T: Topology, F: Fn(Pos) -> u8> Grid for FnGrid<T, F> {
    type Topology = T;

    #[inline]
    fn bounds(&self) -> Bounds {
        self.bounds
    }

    #[inline]
    fn topology(&self) -> &T {
        &self.topology
    }

    #[inline]
    fn cost(&self, pos: Pos) -> u8 {
        if self.bounds.contains(pos) { (self.cost)(pos) } else { 0 }
    }

    #[inline]
    fn costs_only(&self) -> Option<CostsOnly> {
        Some(CostsOnly)
    }
}

impl<T: fmt::Debug, F> fmt::Debug for FnGrid<T, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FnGrid")
            .field("bounds", &self.bounds)
            .field("topology", &self.topology)
            .finish_non_exhaustive()
    }
}
