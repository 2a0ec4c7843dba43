//! The edits that a board accepts.

use super::protected::Protected;
use super::{Board, Refusal, Tile};
use crate::field::TieBreak;
use crate::topology::Topology;
use crate::values::{Error, Pos};

impl<T: Topology> Board<T> {
    /// Puts a wall on a cell, unless one is there already.
    ///
    /// # Errors
    /// Any [`Refusal`] but `LastDestination`.
    pub fn set_wall(&mut self, pos: impl Into<Pos>) -> Result<(), Refusal> {
        let pos = pos.into();
        self.check_wall(pos)?;
        self.write_walls([pos], true);
        Ok(())
    }

    /// Puts walls on all of `cells` or on none: a large tower, or a dragged line.
    ///
    /// # Errors
    /// As for [`set_wall`](Self::set_wall).
    #[doc(alias = "footprint")]
    pub fn set_walls(&mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<(), Refusal> {
        let walls = self.footprint(cells)?;
        self.check_change(&walls, None)?;
        self.write_walls(&walls, true);
        Ok(())
    }

    /// Removes the wall from a cell, which gets its [`terrain`](Self::terrain) cost back. This is
    /// never refused. Returns whether there was a wall.
    pub fn clear_wall(&mut self, pos: impl Into<Pos>) -> bool {
        self.write_walls([pos], false)
    }

    /// [`clear_wall`](Self::clear_wall) for several cells, at the price of one edit.
    pub fn clear_walls(&mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> bool {
        self.write_walls(cells, false)
    }

    /// Clears the wall on a cell, or sets one. Returns what stands there now.
    ///
    /// # Errors
    /// As for [`set_wall`](Self::set_wall).
    pub fn toggle_wall(&mut self, pos: impl Into<Pos>) -> Result<Tile, Refusal> {
        let pos = pos.into();
        if self.clear_wall(pos) { Ok(Tile::Empty) } else { self.set_wall(pos).map(|()| Tile::Wall) }
    }

    /// Makes a cell a destination, in place of any wall on it.
    ///
    /// # Errors
    /// [`Refusal::OffMap`].
    pub fn set_destination(&mut self, pos: impl Into<Pos>) -> Result<(), Refusal> {
        let pos = pos.into();
        let cell = self.cell(pos)?;
        if !self.destinations.put(cell) {
            self.write_wall(pos, false);
            self.field.add_goal(&self.grid, pos).map_err(|_| Refusal::OffMap(pos))?;
            self.catch_up();
        }
        Ok(())
    }

    /// Turns a destination into an empty cell, and leaves any other cell alone.
    ///
    /// # Errors
    /// [`Refusal::OffMap`], [`Refusal::LastDestination`], or [`Refusal::CutsOff`] if a protected
    /// cell, which may be this one, can reach no other destination.
    pub fn clear_destination(&mut self, pos: impl Into<Pos>) -> Result<(), Refusal> {
        let pos = pos.into();
        let cell = self.cell(pos)?;
        if !self.destinations.contains(cell) {
            return Ok(());
        }
        if self.destinations().len() == 1 {
            return Err(Refusal::LastDestination);
        }
        self.check_change(&[], Some(cell))?;
        self.destinations.remove(cell);
        self.field.remove_goal(&self.grid, pos);
        self.catch_up();
        Ok(())
    }

    /// Clears the destination on a cell, or sets one. Returns what stands there now.
    ///
    /// # Errors
    /// As for [`clear_destination`](Self::clear_destination).
    pub fn toggle_destination(&mut self, pos: impl Into<Pos>) -> Result<Tile, Refusal> {
        let pos = pos.into();
        if self.tile(pos) == Some(Tile::Destination) {
            self.clear_destination(pos).map(|()| Tile::Empty)
        } else {
            self.set_destination(pos).map(|()| Tile::Destination)
        }
    }

    /// Changes what a cell costs to enter. Under a wall, it takes effect when the wall is cleared.
    ///
    /// # Errors
    /// [`Error::OffMap`], or [`Error::Invalid`] for a cost of 0.
    #[doc(alias = "set_cost")]
    pub fn set_terrain(&mut self, pos: impl Into<Pos>, cost: u8) -> Result<(), Error> {
        let (pos, bounds) = (pos.into(), self.grid.bounds());
        let cell = bounds.index_of(pos).ok_or(Error::OffMap { pos, bounds })?;
        if cost == 0 {
            return Err(Error::Invalid("terrain must cost at least 1; use set_wall for a wall"));
        }
        self.terrain[cell] = cost;
        if self.grid.is_open(pos) {
            self.grid.set_cost(pos, cost)?;
            self.field.update(&self.grid);
        }
        Ok(())
    }

    /// Changes the rule that picks among equally good arrows.
    pub fn set_tie_break(&mut self, rule: TieBreak) {
        self.field.set_tie_break(&self.grid, rule);
    }

    /// Protects these cells and no others: spawns and live units, say. They can be neither walled
    /// nor cut off. The time depends only on their number, so call it whenever units move.
    ///
    /// ```
    /// use gridnav::board::{Board, Refusal};
    /// use gridnav::{Pos, Square, TileGrid};
    ///
    /// let mut board = Board::new(TileGrid::new(5, 1, Square::Four)?, [(4, 0)])?;
    /// let spawn = Pos::new(2, 0);
    /// board.protect([spawn])?;
    /// assert_eq!(board.check_wall((1, 0)), Ok(()));
    /// assert_eq!(board.check_wall((2, 0)), Err(Refusal::Protected(spawn)));
    /// assert_eq!(board.check_wall((3, 0)), Err(Refusal::CutsOff(spawn)));
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::OffMap`] if a cell is; the board is then unchanged.
    pub fn protect(&mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<(), Error> {
        self.protected.choose(self.grid.bounds(), cells.into_iter().map(Into::into))?;
        self.protected.index(&self.grid, &self.links, &self.tree);
        Ok(())
    }

    /// Goes back to the default: no open cell may be cut off, and any empty one may be walled.
    pub fn protect_all(&mut self) {
        self.protected = Protected::default();
    }

    /// Returns whether any cell changed.
    fn write_walls(&mut self, cells: impl IntoIterator<Item: Into<Pos>>, wall: bool) -> bool {
        let changed =
            cells.into_iter().fold(false, |any, at| any | self.write_wall(at.into(), wall));
        if changed {
            self.catch_up();
        }
        changed
    }

    fn write_wall(&mut self, pos: Pos, wall: bool) -> bool {
        let cost = self.terrain(pos).filter(|_| !wall).unwrap_or(0);
        self.grid.cost(pos) != cost && self.grid.set_cost(pos, cost).is_ok()
    }
}
