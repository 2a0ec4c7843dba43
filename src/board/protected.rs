//! The cells that a game has chosen to protect, indexed by their place in the tree.

use super::links::Links;
use super::tree::{ROOT, Tree};
use crate::grid::{Grid, steps};
use crate::values::{Bounds, Error, Pos};
use alloc::vec::Vec;
use core::ops::Range;

#[derive(Clone, Default)]
pub(super) struct Protected {
    /// False while every open cell is protected.
    chosen: bool,
    /// Sorted, without repeats.
    cells: Vec<Pos>,
    /// Holds new cells until all have been checked.
    pending: Vec<Pos>,
    /// Each cell that reaches a destination, under the node that keeps it safe: its own, or for a
    /// wall a way out. A wall with only gated ways out is always at risk, and goes under the root.
    by_node: Vec<(u32, Pos)>,
}

impl Protected {
    #[inline]
    pub(super) fn cells(&self) -> Option<&[Pos]> {
        self.chosen.then_some(&self.cells)
    }

    #[inline]
    pub(super) fn contains(&self, pos: Pos) -> bool {
        self.cells.binary_search(&pos).is_ok()
    }

    pub(super) fn choose(
        &mut self,
        bounds: Bounds,
        mut cells: impl Iterator<Item = Pos>,
    ) -> Result<(), Error> {
        self.pending.clear();
        cells.try_for_each(|pos| bounds.check(pos).map(|pos| self.pending.push(pos)))?;
        self.pending.sort_unstable();
        self.pending.dedup();
        self.cells.clone_from(&self.pending);
        self.chosen = true;
        Ok(())
    }

    pub(super) fn index(&mut self, grid: &impl Grid, links: &Links, tree: &Tree) {
        let number = |pos: Pos| tree.number(grid.bounds().index_of(pos)?);
        let anchor = |pos: Pos| {
            if grid.cost(pos) != 0 {
                return number(pos);
            }
            let way_out =
                links.ungated(grid.bounds().index_of(pos)?).find_map(|to| tree.number(to));
            way_out.or_else(|| steps(grid, pos).find_map(|step| number(step.to)).map(|_| ROOT))
        };
        self.by_node.clear();
        self.by_node.extend(self.cells.iter().filter_map(|&pos| Some((anchor(pos)?, pos))));
        self.by_node.sort_unstable();
    }

    /// The cells that may be cut off if the nodes in `lost` are.
    #[inline]
    pub(super) fn at_risk(&self, lost: &[Range<u32>]) -> impl Iterator<Item = Pos> {
        core::iter::once(ROOT..ROOT + 1).chain(lost.iter().cloned()).flat_map(|run| {
            let rest = &self.by_node[self.by_node.partition_point(|entry| entry.0 < run.start)..];
            rest.iter().take_while(move |entry| entry.0 < run.end).map(|entry| entry.1)
        })
    }
}
