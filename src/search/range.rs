use super::best_first::GenericSearch;
use crate::values::{Bounds, Cost, Path, Pos};
use alloc::vec::Vec;

/// Every cell that a unit can reach with the points it has, from
/// [`Pathfinder::range`](crate::Pathfinder::range).
///
/// Costs run outwards, from the unit to each cell. Those of a [`FlowField`](crate::FlowField) run
/// the other way, and differ wherever terrain does.
///
/// ```
/// use gridnav::{Pathfinder, Square, TileGrid};
///
/// let grid = TileGrid::from_costs(4, 1, Square::Four, &[9, 1, 2, 1])?;
/// let mut finder = Pathfinder::new();
/// let range = finder.range(&grid, (1, 0), 3)?;
/// assert!(range.iter().map(|(pos, cost)| (pos.x, cost.to_f64())).eq([(1, 0.), (2, 2.), (3, 3.)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Default, PartialEq, Eq)]
#[doc(alias = "Reachable", alias = "field_of_movement")]
pub struct MovementRange {
    /// Sorted by cell.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    pos: Pos,
    /// The cell before it on the way from the unit; the unit's own cell is its own.
    parent: Pos,
    cost: Cost,
}

impl MovementRange {
    pub(super) fn collect(&mut self, bounds: Bounds, search: &mut GenericSearch) {
        search.sort_reached();
        self.entries.clear();
        self.entries.extend(search.reached().map(|(index, cost, parent)| Entry {
            pos: bounds.pos_at(index),
            parent: bounds.pos_at(parent),
            cost,
        }));
    }

    fn entry(&self, pos: Pos) -> Option<&Entry> {
        self.entries.get(self.entries.binary_search_by_key(&pos, |entry| entry.pos).ok()?)
    }

    /// Each cell in range, the unit's own included, row by row, with the cost of getting there.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Pos, Cost)> {
        self.entries.iter().map(|entry| (entry.pos, entry.cost))
    }

    /// The cost of getting to a cell, or `None` if it is out of range.
    #[must_use]
    pub fn cost_to(&self, pos: impl Into<Pos>) -> Option<Cost> {
        self.entry(pos.into()).map(|entry| entry.cost)
    }

    /// The cheapest path from the unit to a cell, or `None` if it is out of range.
    #[must_use]
    pub fn path_to(&self, pos: impl Into<Pos>) -> Option<Path> {
        let mut path = Path::default();
        self.write_path_to(pos, &mut path).then_some(path)
    }

    /// [`path_to`](Self::path_to), into a path of your own. False, and nothing written, if the
    /// cell is out of range.
    #[must_use]
    pub fn write_path_to(&self, pos: impl Into<Pos>, path: &mut Path) -> bool {
        let Some(end) = self.entry(pos.into()) else { return false };
        let parent = |entry: &&Entry| self.entry(entry.parent).filter(|up| up.pos != entry.pos);
        path.clear();
        path.cells.extend(core::iter::successors(Some(end), parent).map(|entry| entry.pos));
        path.cells.reverse();
        path.cost = end.cost;
        true
    }
}

impl Clone for MovementRange {
    fn clone(&self) -> Self {
        Self { entries: self.entries.clone() }
    }

    fn clone_from(&mut self, source: &Self) {
        self.entries.clone_from(&source.entries);
    }
}
