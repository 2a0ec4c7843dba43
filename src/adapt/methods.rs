use super::adapted::{Adapted, Rule};
use super::size::Size;
use super::steps::{Linked, Occupied, StepRule, ThinWalls, Tolls};
use crate::grid::{FnGrid, Grid, Portals, Shape};
use crate::topology::Topology;
use crate::values::{Cost, Error, Pos};

/// Adds rules to any [`Grid`]. A map is borrowed; an adapter or an [`FnGrid`] is taken by value,
/// so that calls chain.
///
/// Rules add up, in any order, but [`with_size`](Self::with_size) goes last. Closures are asked
/// only about cells on the map. These grids keep no record of edits, so
/// [`FlowField::update`](crate::FlowField::update) reads them in full, and
/// [`update_cells`](crate::FlowField::update_cells) repairs.
pub trait Adapt: Grid + Sized {
    #[doc(hidden)]
    const IS_BODY: bool = false;

    /// Forbids entering the cells that others stand on. They are not walls: a diagonal may pass
    /// one, sight crosses it, and a unit on it may leave. A goal on one is
    /// [unreachable](crate::NoPath::Unreachable); ask for a cell
    /// [next to](crate::Target::NextTo) it.
    ///
    /// ```
    /// use gridnav::{Cost, Pathfinder, Square, TileGrid, adapt::Adapt};
    ///
    /// let map = TileGrid::new(3, 2, Square::Eight)?;
    /// let crowded = map.with_occupied(|pos| pos == (1, 0).into());
    /// assert_eq!(Pathfinder::new().find(&crowded, (0, 0), (2, 0))?.cost(), Cost::DIAGONAL * 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "occupancy", alias = "units")]
    fn with_occupied<F: Fn(Pos) -> bool>(self, is_occupied: F) -> Adapted<Self, Occupied<F>> {
        adapt(self, Occupied(is_occupied))
    }

    /// Adds a charge for entering each cell, the same from every direction: for pushing past a
    /// friend, or for danger.
    #[doc(alias = "penalty", alias = "influence")]
    fn with_tolls<F: Fn(Pos) -> Cost>(self, toll: F) -> Adapted<Self, Tolls<F>> {
        adapt(self, Tolls(toll))
    }

    /// Puts a thin wall between two cells that share a side if `stands` is true of them, in either
    /// order. It stops steps and sight, and diagonals treat its ends as corners.
    #[doc(alias = "fence", alias = "edge_walls")]
    fn with_thin_walls<F: Fn(Pos, Pos) -> bool>(self, stands: F) -> Adapted<Self, ThinWalls<F>> {
        adapt(self, ThinWalls(stands))
    }

    /// Asks `rule` about each move from one cell to another, diagonals and portals included. It
    /// returns an extra cost, or `None` to forbid the move.
    ///
    /// ```
    /// use gridnav::{Cost, Pathfinder, Square, TileGrid, adapt::Adapt};
    ///
    /// let map = TileGrid::new(3, 1, Square::Four)?;
    /// let river = map.with_step_rule(|from, to| (to.x > from.x).then_some(Cost::ZERO));
    /// let mut finder = Pathfinder::new();
    /// assert!(finder.find(&river, (0, 0), (2, 0)).is_ok());
    /// assert!(finder.find(&river, (2, 0), (0, 0)).is_err());
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    #[doc(alias = "one_way", alias = "ledge", alias = "slope")]
    fn with_step_rule<F>(self, rule: F) -> Adapted<Self, StepRule<F>>
    where
        F: Fn(Pos, Pos) -> Option<Cost>,
    {
        adapt(self, StepRule(rule))
    }

    /// Adds links between distant cells. If the grid has some already, both sets are copied into
    /// one, so keep the adapter rather than make it for each query.
    ///
    /// # Errors
    /// [`Error::OffMap`] if either end of a portal is.
    #[doc(alias = "teleport", alias = "stairs")]
    fn with_portals(self, portals: &Portals) -> Result<Adapted<Self, Linked<'_>>, Error> {
        let linked = Linked::new(&self, portals)?;
        Ok(adapt(self, linked))
    }

    /// The map for a unit `size` cells along each side. Every position, in questions and in
    /// answers, is then the unit's anchor: the top left cell of a square, or the centre of a
    /// hexagon of radius `size - 1`. Three things speak of the whole unit instead: it is
    /// [next to](crate::Target::NextTo) a cell that any of its own touches and none covers, it is
    /// at the [edge](crate::Target::Edge) when any of them is, and
    /// [`update_cells`](crate::FlowField::update_cells) takes the cells of the map that changed.
    ///
    /// The unit fits where it covers no wall and no thin wall, and pays for the dearest cell under
    /// it. A move must be allowed for each of its cells, and bears the highest of their
    /// surcharges, so leave the unit's own cells out of the occupied ones. Reading one position
    /// takes time in proportion to the unit's area.
    ///
    /// ```
    /// use gridnav::{NoPath, Pathfinder, Square, TileGrid, adapt::Adapt};
    ///
    /// let mut map = TileGrid::new(5, 3, Square::Four)?;
    /// map.set_cost((2, 1), 0)?;
    /// let mut finder = Pathfinder::new();
    /// assert!(finder.find(&map, (0, 0), (3, 0)).is_ok());
    /// assert_eq!(finder.find(&map.with_size(2)?, (0, 0), (3, 0)), Err(NoPath::Unreachable));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    ///
    /// A rule chained after this one would see the anchor alone, so it does not compile:
    ///
    /// ```compile_fail,E0080
    /// # use gridnav::{Square, TileGrid, adapt::Adapt};
    /// # let map = TileGrid::new(5, 3, Square::Four).unwrap();
    /// let _ = map.with_size(2).unwrap().with_occupied(|pos| pos.x == 2);
    /// ```
    ///
    /// Behind a reference the compiler cannot tell, and such a rule does apply to anchors alone.
    ///
    /// # Errors
    /// [`Error::Invalid`] if `size` is 0, the topology is one of your own, or the grid is already
    /// that of a large unit.
    #[doc(alias = "clearance", alias = "footprint", alias = "radius")]
    fn with_size(self, size: u8) -> Result<Adapted<Self, Size>, Error> {
        let shape = Shape::new(&self, size)?;
        Ok(adapt(self, Size(shape)))
    }
}

fn adapt<G: Adapt, R>(grid: G, rule: R) -> Adapted<G, R> {
    const { assert!(!G::IS_BODY, "`with_size` must be the last adapter in a chain") };
    Adapted { grid, rule }
}

impl<G: Grid + ?Sized> Adapt for &G {}

impl<T: Topology, F: Fn(Pos) -> u8> Adapt for FnGrid<T, F> {}

impl<G: Grid, R: Rule<G>> Adapt for Adapted<G, R> {
    const IS_BODY: bool = R::IS_BODY;
}
