//! Whether an edit would be accepted.

use super::pieces::Pieces;
use super::tree::ROOT;
use super::{Board, Refusal};
use crate::grid::{Masked, steps};
use crate::topology::Topology;
use crate::values::Pos;
use core::ops::Range;
use smallvec::SmallVec;

/// Open cells on the board, sorted, without repeats.
pub(super) type Footprint = SmallVec<[Pos; 64]>;

impl<T: Topology> Board<T> {
    /// What [`set_wall`](Self::set_wall) would return. On a built-in topology the time does not
    /// depend on the size of the map, and nothing is allocated.
    ///
    /// # Errors
    /// Any [`Refusal`] but `LastDestination`.
    #[doc(alias = "can_place", alias = "can_build", alias = "would_block")]
    pub fn check_wall(&self, pos: impl Into<Pos>) -> Result<(), Refusal> {
        let pos = pos.into();
        let cell = self.check_site(pos)?;
        if self.links.gated_by(cell).next().is_some() {
            return self.check_walls([pos]);
        }
        let Some(number) = self.tree.number(cell) else { return Ok(()) };
        let mut lost = SmallVec::<[Range<u32>; 16]>::new();
        lost.push(number..number + 1);
        lost.extend(self.tree.dependants(number));
        self.check_loss(&lost, &[pos])
    }

    /// What [`set_walls`](Self::set_walls) would return. It floods nothing, and for a footprint
    /// of up to 64 cells on a built-in topology it allocates nothing.
    ///
    /// ```
    /// use gridnav::{Square, TileGrid, board::Board};
    ///
    /// let board = Board::new(TileGrid::new(5, 2, Square::Eight)?, [(4, 0)])?;
    /// assert!(board.check_wall((1, 0)).is_ok() && board.check_wall((2, 1)).is_ok());
    /// assert!(board.check_walls([(1, 0), (2, 1)]).is_err());
    /// # Ok::<(), gridnav::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`check_wall`](Self::check_wall).
    pub fn check_walls(&self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<(), Refusal> {
        self.check_change(&self.footprint(cells)?, None)
    }

    /// Every cell where [`check_wall`](Self::check_wall) refuses, row by row, in linear time.
    #[doc(alias = "articulation_points", alias = "cut_vertices", alias = "chokepoints")]
    pub fn forbidden_walls(&self) -> impl Iterator<Item = Pos> {
        self.grid.bounds().cells().filter(|&pos| self.check_wall(pos).is_err())
    }

    pub(super) fn cell(&self, pos: Pos) -> Result<usize, Refusal> {
        self.grid.bounds().index_of(pos).ok_or(Refusal::OffMap(pos))
    }

    /// Refuses a wall for what it would land on.
    fn check_site(&self, pos: Pos) -> Result<usize, Refusal> {
        let cell = self.cell(pos)?;
        if self.destinations.contains(cell) {
            Err(Refusal::Destination(pos))
        } else if self.protected.contains(pos) && self.grid.is_open(pos) {
            Err(Refusal::Protected(pos))
        } else {
            Ok(cell)
        }
    }

    pub(super) fn footprint(
        &self,
        cells: impl IntoIterator<Item: Into<Pos>>,
    ) -> Result<Footprint, Refusal> {
        let mut walls = Footprint::new();
        for pos in cells.into_iter().map(Into::into) {
            self.check_site(pos)?;
            walls.extend(self.grid.is_open(pos).then_some(pos));
        }
        walls.sort_unstable();
        walls.dedup();
        Ok(walls)
    }

    /// Refuses new `walls`, or the end of a `retired` destination, for what would be cut off.
    pub(super) fn check_change(
        &self,
        walls: &[Pos],
        retired: Option<usize>,
    ) -> Result<(), Refusal> {
        let mut lifted = SmallVec::<[u32; 64]>::new();
        lifted.extend(retired.and_then(|cell| self.tree.number(cell)));
        for cell in walls.iter().filter_map(|&pos| self.grid.bounds().index_of(pos)) {
            let changed = self.links.gated_by(cell).chain([cell]);
            lifted.extend(changed.filter_map(|cell| self.tree.number(cell)));
        }
        lifted.sort_unstable();
        lifted.dedup();
        let mut pieces = Pieces::new(&self.grid, &self.links, &self.tree, &lifted);
        for &number in &lifted {
            let (cell, pos) = (self.tree.node(number).cell as usize, self.pos_of(number));
            if walls.binary_search(&pos).is_err() {
                self.visit_next_nodes(pos, walls, |next| pieces.link(number, next));
                if self.destinations.contains(cell) && retired != Some(cell) {
                    pieces.link(number, ROOT);
                }
            }
        }
        self.check_loss(&pieces.lost().collect::<SmallVec<[_; 256]>>(), walls)
    }

    /// Refuses to lose a protected cell. `lost` is in order, and has a run for each of `walls`.
    fn check_loss(&self, lost: &[Range<u32>], walls: &[Pos]) -> Result<(), Refusal> {
        let victim = if self.protected.cells().is_none() {
            let mut firsts = lost.iter().map(|run| self.pos_of(run.start));
            firsts.find(|pos| walls.binary_search(pos).is_err())
        } else {
            let mut at_risk = self.protected.at_risk(lost);
            at_risk.find(|&pos| self.grid.is_open(pos) || !self.has_way_out(pos, lost, walls))
        };
        victim.map_or(Ok(()), |pos| Err(Refusal::CutsOff(pos)))
    }

    /// Whether a unit inside a wall could still step onto a node that is not lost.
    fn has_way_out(&self, pos: Pos, lost: &[Range<u32>], walls: &[Pos]) -> bool {
        let mut found = false;
        self.visit_next_nodes(pos, walls, |next| {
            let run = lost.get(lost.partition_point(|run| run.end <= next));
            found |= run.is_none_or(|run| next < run.start);
        });
        found
    }

    /// Calls `visit` with each node that would be a legal step from `pos` if `walls` stood.
    fn visit_next_nodes(&self, pos: Pos, walls: &[Pos], visit: impl FnMut(u32)) {
        let is_open = |pos: Pos| self.grid.is_open(pos) && walls.binary_search(&pos).is_err();
        steps(&Masked { grid: &self.grid, is_open }, pos)
            .filter_map(|step| self.tree.number(self.grid.bounds().index_of(step.to)?))
            .for_each(visit);
    }

    fn pos_of(&self, number: u32) -> Pos {
        self.grid.bounds().pos_at(self.tree.node(number).cell as usize)
    }
}
