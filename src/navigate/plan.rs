//! The path that a unit keeps between steps.

use super::KeptTarget;
use crate::grid::{Grid, Seen, Target, walk_cost};
use crate::values::{NoPath, Path, Pos};
use alloc::vec::Vec;

#[derive(Clone, Debug, Default)]
pub(crate) struct Plan {
    pub(crate) target: KeptTarget,
    /// The rest of the way, backwards: the last cell is where the unit last stood.
    pub(crate) cells: Vec<Pos>,
    /// Saves work and changes no answer, so it need not be stored.
    pub(crate) cache: Cache,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    /// The map on which the plan was last known to be walkable, or on which planning failed.
    seen: Seen,
    /// Where planning failed and why, so that a sealed-in unit does not search on every step.
    failure: Option<(Pos, NoPath)>,
}

impl Plan {
    pub(super) fn clear(&mut self) {
        self.cells.clear();
        self.cache.failure = None;
    }

    /// The next step of the kept path, or of a new one from `find` if that no longer serves.
    pub(super) fn step<'w, G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        from: Pos,
        target: Target<'_>,
        find: impl FnOnce() -> Result<&'w Path, NoPath>,
    ) -> Result<Option<Pos>, NoPath> {
        target.check(grid, from)?;
        if self.target.replace(target) {
            self.clear();
        }
        if target.is_met(grid, from) {
            self.clear();
            return Ok(None);
        }
        // Cells already passed go. A unit that was pushed off the plan finds nothing left.
        let rest = self.cells.iter().rposition(|&pos| pos == from).map_or(0, |index| index + 1);
        self.cells.truncate(rest);
        let unedited = self.cache.seen.is_current(grid.packed());
        if !unedited {
            self.cache.seen.note(grid.packed());
            self.cache.failure = None;
        }
        if rest < 2 || !(unedited || self.is_walkable(grid)) {
            self.replace(from, find)?;
        }
        Ok(self.cells.iter().rev().nth(1).copied())
    }

    fn is_walkable<G: Grid + ?Sized>(&self, grid: &G) -> bool {
        walk_cost(grid, self.cells.iter().rev().copied()).is_some()
            && self.target.get().is_met(grid, self.cells[0])
    }

    fn replace<'w>(
        &mut self,
        from: Pos,
        find: impl FnOnce() -> Result<&'w Path, NoPath>,
    ) -> Result<(), NoPath> {
        self.cells.clear();
        let found = match self.cache.failure {
            Some((at, reason)) if at == from => Err(reason),
            _ => find(),
        };
        self.cache.failure = found.err().map(|reason| (from, reason));
        self.cells.extend(found?.cells().iter().rev());
        Ok(())
    }
}

impl PartialEq for Plan {
    fn eq(&self, other: &Self) -> bool {
        self.target == other.target && self.cells == other.cells
    }
}

impl Eq for Plan {}
