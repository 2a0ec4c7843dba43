//! Which cells touch, and how far apart they are. A topology knows nothing of walls.

pub(crate) mod hex;
pub(crate) mod square;
mod tiling;
mod wrapped;

pub use tiling::Tiling;
pub use wrapped::{Wrap, Wrapped};

pub(crate) use hex::Hex;
pub(crate) use sealed::Builtin;
pub(crate) use square::Square;

use crate::values::{Bounds, Cost, Pos};

/// One of a topology's directions, numbered from 0 in the order that breaks ties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Direction(pub u8);

/// The two cells that a diagonal step passes between.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Corner {
    /// The cells on either side of the step.
    pub sides: [Pos; 2],
    /// How many of them must be open: 0, 1 or 2.
    pub open_needed: u8,
}

impl Corner {
    /// The corner of a diagonal step on squares.
    #[inline(always)]
    pub(crate) const fn between(from: Pos, to: Pos, open_needed: u8) -> Self {
        Self { sides: [Pos::new(to.x, from.y), Pos::new(from.x, to.y)], open_needed }
    }
}

/// The moves of a map. [`Square`] and [`Hex`] are built in, and three methods make your own.
///
/// Two laws must hold. Neighbours are mutual, with the same length and corner both ways (one-way
/// steps belong to the [`Grid`](crate::Grid)). And [`estimate`](Self::estimate) never overshoots.
/// A topology that breaks them may get a poor path, but never a hang or a panic.
///
/// ```
/// use gridnav::topology::{Direction, Topology};
/// use gridnav::{Cost, Pathfinder, Pos, Square, TileGrid};
///
/// struct Knight;
///
/// impl Topology for Knight {
///     fn direction_count(&self) -> u8 {
///         8
///     }
///     fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
///         let leaps = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
///         let (dx, dy) = leaps.get(usize::from(direction.0))?;
///         Some(Pos::new(from.x + dx, from.y + dy))
///     }
///     fn estimate(&self, from: Pos, to: Pos) -> Cost {
///         Cost::from_steps(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).div_ceil(2))
///     }
/// }
///
/// let board = TileGrid::new(8, 8, Square::Four)?.with_topology(Knight);
/// assert_eq!(Pathfinder::new().find(&board, (0, 0), (7, 7))?.cost(), Cost::from_steps(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Topology {
    /// How many directions there are.
    fn direction_count(&self) -> u8;

    /// The cell one step away, on the map or not; `None` where there is no such step.
    /// Repeating one direction draws a straight ray.
    #[doc(alias = "neighbor")]
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos>;

    /// A lower bound on the length of any walk between two cells. The tighter, the faster.
    #[doc(alias = "heuristic")]
    fn estimate(&self, from: Pos, to: Pos) -> Cost;

    /// The length of a step, above zero. The cost of the entered cell multiplies it.
    #[inline]
    fn length(&self, _direction: Direction) -> Cost {
        Cost::ONE
    }

    /// The cells that a step passes between, if it is a diagonal.
    #[inline]
    fn corner(&self, _from: Pos, _direction: Direction) -> Option<Corner> {
        None
    }

    /// The squared straight-line distance between two cells' centres, which says what looks
    /// nearest. Adjacent cells are 1 apart.
    #[inline]
    fn distance_squared(&self, from: Pos, to: Pos) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        (dx * dx).saturating_add(dy * dy)
    }

    /// Only this crate can name the return type, so no other topology can claim to be built in.
    #[doc(hidden)]
    #[inline]
    fn builtin(&self) -> Option<Builtin> {
        None
    }
}

mod sealed {
    /// A topology whose geometry this crate knows.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Builtin {
        pub(crate) tiling: super::Tiling,
        pub(crate) wrapped: Option<super::Wrapped>,
    }
}

/// The tiling, if the topology is exactly that and so open to the specialised engines.
#[inline]
pub(crate) fn plain_tiling(topology: &impl Topology) -> Option<Tiling> {
    topology.builtin().filter(|builtin| builtin.wrapped.is_none()).map(|builtin| builtin.tiling)
}

/// Each direction in order, with the cell that it leads to.
#[inline]
pub(crate) fn neighbours<T: Topology>(
    topology: &T,
    from: Pos,
) -> impl DoubleEndedIterator<Item = (Direction, Pos)> {
    (0..topology.direction_count())
        .map(Direction)
        .filter_map(move |direction| Some((direction, topology.neighbour(from, direction)?)))
}

/// Whether every diagonal passes only cells that are next to its start, and so to both its ends.
/// An edit then changes only the steps of that cell and its neighbours.
#[inline]
pub(crate) fn corners_are_neighbours(topology: &impl Topology, bounds: Bounds) -> bool {
    let holds_at = |pos: Pos| {
        let corners = neighbours(topology, pos).filter_map(|(way, _)| topology.corner(pos, way));
        let mut sides = corners.flat_map(|corner| corner.sides);
        sides.all(|side| neighbours(topology, pos).any(|(_, other)| other == side))
    };
    topology.builtin().is_some() || bounds.cells().all(holds_at)
}
