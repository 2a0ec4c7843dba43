//! The field engine that serves every grid: how it builds, and how it repairs.

use super::any_cells::AnyCells;
use super::checkerboard::claim_arrows;
use super::forget::forget_unsupported;
use super::goals::Goals;
use super::ties::{Priority, TieBreak};
use crate::engine::{Distance, GridNet, Net};
use crate::grid::Grid;
use crate::topology::Topology;
use crate::values::{Cost, Pos};
use alloc::{collections::VecDeque, vec::Vec};

#[derive(Clone, Debug, Default)]
pub(super) struct AnyField {
    pub(super) cells: AnyCells,
    claims: VecDeque<u32>,
    suspects: Vec<u32>,
    changed: Vec<u32>,
}

impl AnyField {
    pub(super) fn build<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        seeds: &[(Pos, Cost)],
        priority: Priority,
    ) {
        let (bounds, cells) = (grid.bounds(), &mut self.cells);
        cells.clear(grid);
        for &(pos, handicap) in seeds {
            if let Some(cell) = bounds.index_of(pos) {
                cells.sow((pos, cell), handicap.0);
            }
        }
        cells.spread(grid, priority, None);
        if priority.rule == TieBreak::Checkerboard {
            self.claim_all(grid, seeds, priority);
        } else if grid.topology().builtin().is_none() {
            // Only a built-in topology tells which direction undoes another, and so its rank.
            (0..bounds.cell_count()).for_each(|cell| cells.redo_arrow(grid, cell, priority));
        }
    }

    /// Mends the field around `suspects`. `seeds` are needed for `Checkerboard` alone. Returns
    /// false, leaving the field unusable, when a rebuild would be quicker.
    pub(super) fn repair<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        (suspects, seeds): (&[Pos], &[(Pos, Cost)]),
        goals: &Goals,
        priority: Priority,
    ) -> bool {
        let (net, limit) = (GridNet::new(grid), 64 + grid.bounds().cell_count() / 32);
        let own = |cell: usize| {
            goals.met_at(grid, net.pos(cell)).map_or(u64::FAR, |goal| goal.handicap.0)
        };
        let Self { cells, changed, .. } = self;
        changed.clear();
        for (pos, cell) in suspects.iter().filter_map(|&pos| Some((pos, net.index(pos)?))) {
            cells.set_cost(cell, grid.cost(pos));
            changed.push(cell as u32);
        }
        self.suspects.clone_from(changed);
        let forget = |cell: usize, _| {
            changed.push(cell as u32);
            (changed.len() <= limit).then(|| own(cell))
        };
        if !forget_unsupported(&net, &mut cells.distances, &mut self.suspects, forget) {
            return false;
        }
        cells.queue.reset();
        for cell in changed.iter().map(|&cell| cell as usize).filter(|&cell| net.is_open(cell)) {
            let distance = own(cell).min(net.best_through(&cells.distances, cell));
            cells.sow((net.pos(cell), cell), distance);
        }
        if !cells.spread(grid, priority, Some((changed, 2 * limit))) {
            return false;
        }
        if priority.rule == TieBreak::Checkerboard {
            self.claim_all(grid, seeds, priority);
        } else {
            for cell in changed.iter().map(|&cell| cell as usize) {
                cells.redo_arrow(grid, cell, priority);
                net.visit_steps_into(cell, |from, _| cells.redo_arrow(grid, from, priority));
            }
        }
        true
    }

    fn claim_all<G: Grid + ?Sized>(&mut self, grid: &G, seeds: &[(Pos, Cost)], priority: Priority) {
        self.cells.blank_arrows();
        let AnyCells { distances, arrows, .. } = &mut self.cells;
        claim_arrows(&GridNet::new(grid), distances, (seeds, priority), &mut self.claims, arrows);
    }
}
