use super::{Grid, Packed, Tiles};
use crate::topology::{Tiling, Topology, Wrap, Wrapped, plain_tiling};
use crate::values::{Bounds, Error, Pos};
use alloc::{vec, vec::Vec};
use core::fmt;

/// A map that owns its cells: one byte each, 0 for a wall and otherwise the cost of entering.
///
/// This is the fastest [`Grid`], and it remembers its recent edits so that fields can repair
/// themselves. Write the type as plain `TileGrid`; the parameter is only for
/// [`wrapped`](Self::wrapped) and [`with_topology`](Self::with_topology).
///
/// ```
/// use gridnav::{Hex, TileGrid};
///
/// let mut grid = TileGrid::from_costs(3, 2, Hex::OddR, &[1, 0, 1, 1, 5, 1])?;
/// assert_eq!(grid.cost((1, 1)), 5);
/// grid.set_cost((1, 1), 0)?;
/// assert!(!grid.is_open((1, 1)));
/// # Ok::<(), gridnav::Error>(())
/// ```
#[derive(Clone)]
pub struct TileGrid<T = Tiling> {
    topology: T,
    tiles: Tiles,
}

impl TileGrid {
    /// An open map whose cells all cost 1.
    ///
    /// # Errors
    /// [`Error::EmptyGrid`] or [`Error::TooLarge`].
    pub fn new(width: u32, height: u32, topology: impl Into<Tiling>) -> Result<Self, Error> {
        let bounds = Bounds::new(width, height)?;
        Ok(Self::build(bounds, topology.into(), &vec![1; bounds.cell_count()]))
    }

    /// A map from its costs, row by row.
    ///
    /// # Errors
    /// [`Error::EmptyGrid`], [`Error::TooLarge`] or [`Error::WrongLength`].
    pub fn from_costs(
        width: u32,
        height: u32,
        topology: impl Into<Tiling>,
        costs: &[u8],
    ) -> Result<Self, Error> {
        let bounds = Bounds::new(width, height)?;
        if costs.len() != bounds.cell_count() {
            return Err(Error::WrongLength { expected: bounds.cell_count(), actual: costs.len() });
        }
        Ok(Self::build(bounds, topology.into(), costs))
    }

    /// A map anywhere in the plane, from the cost of each cell, asked for row by row.
    ///
    /// ```
    /// use gridnav::{Bounds, Square, TileGrid};
    ///
    /// let bounds = Bounds::new(9, 9)?.with_origin((-4, -4))?;
    /// let island = TileGrid::from_fn(bounds, Square::Eight, |p| u8::from(p.x * p.x + p.y * p.y < 16));
    /// assert!(island.is_open((-3, 0)) && !island.is_open((-4, 0)));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[must_use]
    pub fn from_fn(
        bounds: Bounds,
        topology: impl Into<Tiling>,
        cost: impl FnMut(Pos) -> u8,
    ) -> Self {
        let mut costs = Vec::new();
        bounds.collect_into(&mut costs, cost);
        Self::build(bounds, topology.into(), &costs)
    }

    /// The same cells, with the top left one at `origin`. Hex parity follows the new coordinates.
    ///
    /// # Errors
    /// [`Error::OriginTooFar`].
    pub fn with_origin(self, origin: impl Into<Pos>) -> Result<Self, Error> {
        Ok(Self::build(self.bounds().with_origin(origin)?, self.topology, &self.to_costs()))
    }

    /// The same cells, with sides that join up.
    ///
    /// ```
    /// use gridnav::{Pathfinder, Square, TileGrid, topology::Wrap};
    ///
    /// let world = TileGrid::new(8, 1, Square::Four)?.wrapped(Wrap::X)?;
    /// assert_eq!(Pathfinder::new().find(&world, (1, 0), (6, 0))?.cost().to_f64(), 3.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Wrapped::new`].
    pub fn wrapped(self, wrap: Wrap) -> Result<TileGrid<Wrapped>, Error> {
        let topology = Wrapped::new(self.topology, self.bounds(), wrap)?;
        Ok(self.with_topology(topology))
    }
}

impl<T: Topology> TileGrid<T> {
    /// `costs` is row-major, one for each cell.
    pub(crate) fn build(bounds: Bounds, topology: T, costs: &[u8]) -> Self {
        Self { tiles: Tiles::new(bounds, plain_tiling(&topology), costs), topology }
    }

    /// The same cells under other moves: a [`Tiling`], or a [`Topology`] of your own.
    #[must_use]
    pub fn with_topology<U: Topology>(self, topology: U) -> TileGrid<U> {
        TileGrid::build(self.bounds(), topology, &self.to_costs())
    }

    /// The cells that exist: the width, the height and the origin.
    #[doc(alias = "width", alias = "height", alias = "size")]
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Bounds {
        self.tiles.layout.bounds
    }

    /// Which cells touch.
    #[inline]
    #[must_use]
    pub fn topology(&self) -> &T {
        &self.topology
    }

    /// The cost of entering a cell; 0 for a wall, and off the map.
    #[inline]
    #[must_use]
    pub fn cost(&self, pos: impl Into<Pos>) -> u8 {
        self.tiles.cost(pos.into())
    }

    /// Whether a cell is on the map and not a wall.
    #[inline]
    #[must_use]
    pub fn is_open(&self, pos: impl Into<Pos>) -> bool {
        self.cost(pos) != 0
    }

    /// Changes a cell: 0 makes it a wall.
    ///
    /// # Errors
    /// [`Error::OffMap`].
    #[doc(alias = "set_wall", alias = "block")]
    pub fn set_cost(&mut self, pos: impl Into<Pos>, cost: u8) -> Result<(), Error> {
        let pos = self.bounds().check(pos.into())?;
        self.tiles.set_cost(pos, cost);
        Ok(())
    }

    /// Every cost, row by row, as [`from_costs`](TileGrid::from_costs) takes them.
    #[must_use]
    pub fn to_costs(&self) -> Vec<u8> {
        let mut costs = Vec::new();
        write_costs(self, &mut costs);
        costs
    }

    #[inline]
    pub(crate) fn tiles(&self) -> &Tiles {
        &self.tiles
    }
}

/// Fills `costs` with those of any grid, row by row.
#[inline]
pub(crate) fn write_costs<G: Grid + ?Sized>(grid: &G, costs: &mut Vec<u8>) {
    let bounds = grid.bounds();
    let stored =
        grid.packed().and_then(|packed| Some((&packed.tiles.layout, packed.stored_costs()?)));
    let Some((layout, stored)) = stored.filter(|(layout, _)| !layout.transposed) else {
        return bounds.collect_into(costs, |pos| grid.cost(pos));
    };
    costs.clear();
    costs.reserve_exact(bounds.cell_count());
    for row in 0..bounds.height() as usize {
        costs.extend_from_slice(&stored[layout.index_at((0, row))..][..bounds.width() as usize]);
    }
}

impl<T: Topology> Grid for TileGrid<T> {
    type Topology = T;

    #[inline]
    fn bounds(&self) -> Bounds {
        self.tiles.layout.bounds
    }

    #[inline]
    fn topology(&self) -> &T {
        &self.topology
    }

    #[inline]
    fn cost(&self, pos: Pos) -> u8 {
        self.tiles.cost(pos)
    }

    #[inline]
    fn min_cost(&self) -> u8 {
        Packed { tiles: &self.tiles, table: None }.cost_range().0
    }

    #[inline]
    fn packed(&self) -> Option<Packed<'_>> {
        Some(Packed { tiles: &self.tiles, table: None })
    }
}

impl<T: PartialEq> PartialEq for TileGrid<T> {
    fn eq(&self, other: &Self) -> bool {
        self.topology == other.topology
            && self.tiles.layout == other.tiles.layout
            && self.tiles.costs == other.tiles.costs
    }
}

impl<T: Eq> Eq for TileGrid<T> {}

impl<T: fmt::Debug> fmt::Debug for TileGrid<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TileGrid")
            .field("bounds", &self.tiles.layout.bounds)
            .field("topology", &self.topology)
            .finish_non_exhaustive()
    }
}
