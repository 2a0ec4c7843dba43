//! What a board holds, and how it is read.

use super::links::Links;
use super::protected::Protected;
use super::tree::Tree;
use crate::field::{Flow, FlowField, TieBreak};
use crate::grid::{TileGrid, steps};
use crate::topology::{Tiling, Topology};
use crate::values::{Error, Pos};
use alloc::vec::Vec;
use core::fmt;
use fixedbitset::FixedBitSet;

/// What stands on one cell of a [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tile {
    /// Open ground.
    Empty,
    /// A wall or a tower.
    Wall,
    /// Open ground that the arrows lead to.
    Destination,
}

/// A map with destinations and an always-current [`FlowField`], which refuses any edit that would
/// cut a protected cell off from every destination.
///
/// Every open cell is protected until you [`protect`](Self::protect) a chosen few. A cell that is
/// already cut off never causes a refusal. An accepted edit takes time in proportion to the map,
/// which keeps [`check_wall`](Self::check_wall) quick enough for every mouse move.
///
/// ```
/// use gridnav::board::{Board, Refusal};
/// use gridnav::{Pos, Square, TileGrid};
///
/// let mut board = Board::new(TileGrid::new(5, 2, Square::Four)?, [(4, 0)])?;
/// board.set_wall((2, 0))?;
/// assert_eq!(board.next((1, 0)), Some(Pos::new(1, 1)));
/// assert!(matches!(board.set_wall((2, 1)), Err(Refusal::CutsOff(_))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
#[doc(alias = "TowerDefense", alias = "TowerDefence", alias = "GameBoard")]
pub struct Board<T = Tiling> {
    pub(super) grid: TileGrid<T>,
    pub(super) field: FlowField,
    /// What each cell costs while no wall stands on it, row by row. Never 0.
    pub(super) terrain: Vec<u8>,
    pub(super) destinations: FixedBitSet,
    pub(super) protected: Protected,
    pub(super) links: Links,
    pub(super) tree: Tree,
}

impl<T: Topology> Board<T> {
    /// A board with [`TieBreak::Checkerboard`] arrows. The grid may have sealed pockets. The ground
    /// under its walls costs 1.
    ///
    /// # Errors
    /// [`Error::OffMap`] if a destination is; [`Error::Invalid`] if one is a wall or there is none.
    pub fn new(
        grid: TileGrid<T>,
        destinations: impl IntoIterator<Item: Into<Pos>>,
    ) -> Result<Self, Error> {
        let mut field = FlowField::with_tie_break(TieBreak::Checkerboard);
        field.rebuild(&grid, destinations.into_iter().map(Into::<Pos>::into))?;
        if field.goals().is_empty() {
            return Err(Error::Invalid("a board needs at least one destination"));
        }
        if field.blocked_goals(&grid).next().is_some() {
            return Err(Error::Invalid("a board's destination cannot be on a wall"));
        }
        let bounds = grid.bounds();
        let mut destinations = FixedBitSet::with_capacity(bounds.cell_count());
        destinations.extend(field.goals().iter().filter_map(|goal| bounds.index_of(goal.pos)));
        let terrain = grid.to_costs().into_iter().map(|cost| cost.max(1)).collect();
        let (protected, links, tree) = (Protected::default(), Links::new(&grid), Tree::default());
        let mut board = Self { grid, field, terrain, destinations, protected, links, tree };
        board.catch_up();
        Ok(board)
    }

    /// Brings all that is derived up to date with the walls and destinations.
    pub(super) fn catch_up(&mut self) {
        self.field.update(&self.grid);
        self.tree.rebuild(&self.grid, &self.links, &self.destinations);
        self.protected.index(&self.grid, &self.links, &self.tree);
    }

    /// The map, for searches, sight and fields of your own.
    #[inline]
    #[must_use]
    pub fn grid(&self) -> &TileGrid<T> {
        &self.grid
    }

    /// The field towards the destinations, for distances and whole paths.
    #[inline]
    #[must_use]
    pub fn field(&self) -> &FlowField {
        &self.field
    }

    /// What stands on a cell; `None` off the board.
    #[inline]
    #[must_use]
    pub fn tile(&self, pos: impl Into<Pos>) -> Option<Tile> {
        let pos = pos.into();
        Some(if self.destinations.contains(self.grid.bounds().index_of(pos)?) {
            Tile::Destination
        } else if self.grid.is_open(pos) {
            Tile::Empty
        } else {
            Tile::Wall
        })
    }

    /// What a cell costs to enter while no wall stands on it; `None` off the board.
    #[must_use]
    pub fn terrain(&self, pos: impl Into<Pos>) -> Option<u8> {
        self.grid.bounds().index_of(pos).map(|cell| self.terrain[cell])
    }

    /// The destinations, row by row.
    pub fn destinations(&self) -> impl ExactSizeIterator<Item = Pos> {
        self.field.goals().iter().map(|goal| goal.pos)
    }

    /// The cells passed to [`protect`](Self::protect), row by row, or `None` while every open cell
    /// is protected.
    #[must_use]
    pub fn protected(&self) -> Option<&[Pos]> {
        self.protected.cells()
    }

    /// The next cell for a unit; see [`flow`](Self::flow).
    #[inline]
    #[must_use]
    pub fn next(&self, pos: impl Into<Pos>) -> Option<Pos> {
        if let Flow::To(next) = self.flow(pos) { Some(next) } else { None }
    }

    /// The next cell for a unit, or why there is none. Unlike the field alone, this leads out of a
    /// wall even into a sealed pocket, so [`Flow::Buried`] means that there is no legal step at all.
    #[inline]
    #[must_use]
    pub fn flow(&self, pos: impl Into<Pos>) -> Flow {
        let pos = pos.into();
        match self.field.flow(pos) {
            Flow::Buried => {
                let way_out = steps(&self.grid, pos).min_by_key(|step| step.cost);
                way_out.map_or(Flow::Buried, |step| Flow::To(step.to))
            }
            flow => flow,
        }
    }
}

/// Boards are equal when they hold the same things, whatever edits led there.
impl<T: Topology + PartialEq> PartialEq for Board<T> {
    fn eq(&self, other: &Self) -> bool {
        self.grid == other.grid
            && self.terrain == other.terrain
            && self.field.goals() == other.field.goals()
            && self.field.tie_break() == other.field.tie_break()
            && self.protected() == other.protected()
    }
}

impl<T: Topology + Eq> Eq for Board<T> {}

impl<T: fmt::Debug> fmt::Debug for Board<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Board")
            .field("grid", &self.grid)
            .field("field", &self.field)
            .field("protected", &self.protected.cells())
            .finish_non_exhaustive()
    }
}
