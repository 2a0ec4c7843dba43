//! A map's bytes read as kinds of terrain.

use super::adapted::{Adapted, Rule};
use crate::grid::{CostTable, Grid, Packed, TileGrid};
use crate::topology::Topology;
use crate::values::Pos;

#[derive(Clone, Copy, Debug)]
pub struct Costs {
    table: CostTable,
    /// The lowest cost of an open terrain, whether or not the map has any of it.
    lowest: u8,
}

impl<T: Topology> TileGrid<T> {
    /// The map as one kind of unit sees it. Each byte, 0 included, names a terrain, and `costs`
    /// gives the cost of entering it: 0 for a wall, as is any terrain past the end of the slice.
    ///
    /// This is the one adapter that keeps the fast engines, and lets
    /// [`FlowField::update`](crate::FlowField::update) repair only what edits have changed.
    ///
    /// ```
    /// use gridnav::{Cost, NoPath, Pathfinder, Square, TileGrid};
    ///
    /// // 0 is a chasm, 1 grass and 2 forest.
    /// let map = TileGrid::from_costs(4, 1, Square::Four, &[1, 2, 0, 1])?;
    /// let (walker, flyer) = (map.with_costs(&[0, 1, 3]), map.with_costs(&[1, 1, 1]));
    /// let mut finder = Pathfinder::new();
    /// assert_eq!(finder.find(&walker, (0, 0), (3, 0)), Err(NoPath::Unreachable));
    /// assert_eq!(finder.find(&flyer, (0, 0), (3, 0))?.cost(), Cost::from_steps(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[doc(alias = "cost_table", alias = "terrain", alias = "movement_type")]
    pub fn with_costs(&self, costs: &[u8]) -> Adapted<&Self, Costs> {
        let mut table: CostTable = [0; 256];
        table.iter_mut().zip(costs).for_each(|(slot, &cost)| *slot = cost);
        let lowest = costs.iter().take(table.len()).copied().filter(|&cost| cost != 0).min();
        Adapted { grid: self, rule: Costs { table, lowest: lowest.unwrap_or(1) } }
    }
}

impl<'g, T: Topology> Rule<&'g TileGrid<T>> for Costs {
    #[inline]
    fn cost(&self, grid: &&TileGrid<T>, pos: Pos) -> u8 {
        if grid.bounds().contains(pos) {
            self.table[usize::from(grid.tiles().cost(pos))]
        } else {
            0
        }
    }

    #[inline]
    fn min_cost(&self, grid: &&TileGrid<T>) -> u8 {
        // The map knows its lowest byte. If that is the cheapest terrain, no scan is needed.
        if self.table[usize::from(grid.min_cost())] == self.lowest {
            return self.lowest;
        }
        self.packed(grid).map_or(1, |packed| packed.cost_range().0)
    }

    #[inline]
    fn packed<'a>(&'a self, grid: &'a &'g TileGrid<T>) -> Option<Packed<'a>> {
        Some(Packed { tiles: grid.tiles(), table: Some(&self.table) })
    }
}
