//! Picks the fastest engine for a field, and feeds it.

use super::any_grid::AnyField;
use super::goals::Goals;
use super::reading::Flow;
use super::ties::Priority;
use super::tile_field::{Ground, TileField};
use crate::engine::copy_costs;
use crate::grid::{CellLayout, Grid, Packed, Pinned, has_step_rules, has_step_rules_anywhere};
use crate::topology::plain_tiling;
use crate::values::{Cost, Pos};
use alloc::vec::Vec;

/// The engines give identical fields, so which one holds the answer never shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    uses_tiles: bool,
    tiles: TileField,
    any: AnyField,
    /// The costs of a grid that does not store them as the tile engine needs.
    copy: Vec<u8>,
}

impl Engines {
    #[inline(always)]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        if self.uses_tiles { self.tiles.cells.flow(pos) } else { self.any.cells.flow(pos) }
    }

    #[inline(always)]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        if self.uses_tiles { self.tiles.cells.distance(pos) } else { self.any.cells.distance(pos) }
    }

    /// `same_costs` says that the grid is known to be the one last built from or repaired for.
    pub(super) fn build<G: Grid + ?Sized>(
        &mut self,
        grid: &Pinned<'_, G>,
        same_costs: bool,
        seeds: &[(Pos, Cost)],
        priority: Priority,
    ) {
        let packed = grid.packed();
        let layout = packed.map_or_else(
            || CellLayout::new(grid.bounds(), plain_tiling(grid.topology())),
            |p| p.tiles.layout,
        );
        let tiling = layout
            .tiling
            .filter(|_| packed.is_some() || !has_rules(grid, || has_step_rules_anywhere(grid)));
        if tiling.is_some() && !(same_costs && self.uses_tiles) {
            self.tiles.note_new_costs();
            self.copy.clear();
            if packed.and_then(Packed::stored_costs).is_none() {
                self.copy.resize(layout.len, 0);
                copy_costs(
                    grid.unpinned(),
                    &layout,
                    (0..usize::MAX, 0..usize::MAX),
                    &mut self.copy,
                );
            }
        }
        let ground = ground(grid, &self.copy, priority, seeds);
        self.uses_tiles = tiling.is_some_and(|tiling| self.tiles.build(&layout, tiling, &ground));
        if !self.uses_tiles {
            self.any.build(grid, seeds, priority);
        }
    }

    /// Appends the cells of a grid that keeps no record whose costs differ from the copy. False if
    /// that does not tell all that has changed, or a rebuild would be quicker.
    pub(super) fn find_edits<G: Grid + ?Sized>(
        &self,
        grid: &Pinned<'_, G>,
        edits: &mut Vec<Pos>,
    ) -> bool {
        let (layout, bounds) = (&self.tiles.cells.layout, grid.bounds());
        let comparable = self.uses_tiles && !self.copy.is_empty() && layout.bounds == bounds;
        comparable
            && self.compare_costs(grid.unpinned(), edits)
            && !has_rules(grid, || has_step_rules_anywhere(grid))
    }

    /// Appends the cells whose costs differ from the copy. False if there are too many.
    fn compare_costs<G: Grid + ?Sized>(&self, grid: &G, edits: &mut Vec<Pos>) -> bool {
        let layout = &self.tiles.cells.layout;
        let (columns, rows) = layout.size();
        (0..rows).all(|row| {
            let costs = &self.copy[layout.index_at((0, row))..][..columns];
            let cells = (0..columns).map(|column| layout.pos_at((column, row))).zip(costs);
            edits.extend(cells.filter(|&(pos, &cost)| grid.cost(pos) != cost).map(|(pos, _)| pos));
            edits.len() <= 16 + layout.bounds.cell_count() / 256
        })
    }

    /// Mends the field around `suspects`. `seeds` are needed for `Checkerboard` alone. Returns
    /// false, leaving the field unusable, when a rebuild is needed or would be quicker.
    pub(super) fn repair<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        (suspects, seeds): (&[Pos], &[(Pos, Cost)]),
        goals: &Goals,
        priority: Priority,
    ) -> bool {
        if !self.uses_tiles {
            return self.any.repair(grid, (suspects, seeds), goals, priority);
        }
        let near_suspects = || suspects.iter().any(|&pos| has_step_rules(grid, pos));
        if grid.packed().is_none() && has_rules(grid, near_suspects) {
            return false;
        }
        if grid.packed().and_then(Packed::stored_costs).is_none() {
            for (&pos, cell) in
                suspects.iter().filter_map(|pos| Some((pos, self.tiles.cells.layout.index(*pos)?)))
            {
                self.copy[cell] = grid.cost(pos);
            }
        }
        let handicap_at = |pos: Pos| Some(goals.met_at(grid, pos)?.handicap);
        let ground = ground(grid, &self.copy, priority, seeds);
        self.tiles.repair(&ground, suspects, (&handicap_at, goals.largest_handicap))
    }
}

#[inline]
fn ground<'a, G: Grid + ?Sized>(
    grid: &'a G,
    copy: &'a [u8],
    priority: Priority,
    seeds: &'a [(Pos, Cost)],
) -> Ground<'a> {
    let range = grid.packed().map(Packed::cost_range);
    Ground {
        costs: grid.packed().and_then(Packed::stored_costs).unwrap_or(copy),
        min_cost: range.map_or_else(|| grid.min_cost(), |range| range.0),
        max_cost: range.map(|range| range.1),
        priority,
        seeds,
    }
}

/// Whether anything but costs governs the steps that `scan` looks at.
#[inline]
fn has_rules<G: Grid + ?Sized>(grid: &G, scan: impl FnOnce() -> bool) -> bool {
    grid.costs_only().is_none() && (grid.portals().is_some() || scan())
}
