//! Picks the fastest engine for a field, and feeds it.

use super::any_grid::AnyField;
use super::goals::Goals;
use super::links::Joins;
use super::reading::Flow;
use super::ties::{Priority, TieBreak};
use super::tile_field::{Ground, TileField};
use crate::engine::copy_costs;
use crate::grid::{
    CellLayout, FnGrid, Grid, Packed, Pinned, Portal, Portals, has_step_rules,
    has_step_rules_anywhere,
};
use crate::topology::{Square, Topology};
use crate::values::{Cost, Pos};
use alloc::vec::Vec;
use core::ops::Range;

const EVERYWHERE: (Range<usize>, Range<usize>) = (0..usize::MAX, 0..usize::MAX);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Engine {
    Tiles,
    /// Apart from `Tiles`, so that reading a plain field never asks about links.
    LinkedTiles,
    #[default]
    Any,
}

/// The engines give identical fields, so which one holds the answer never shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Engines {
    in_use: Engine,
    tiles: TileField,
    any: AnyField,
    /// The costs of a grid that does not store them as the tile engine needs.
    copy: Vec<u8>,
}

impl Engines {
    #[inline(always)]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        if self.in_use == Engine::Tiles {
            self.tiles.cells.flow(pos)
        } else if self.in_use == Engine::Any {
            self.any.cells.flow(pos)
        } else {
            self.tiles.cells.linked_flow(pos)
        }
    }

    #[inline(always)]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        if self.uses_tiles() {
            self.tiles.cells.distance(pos)
        } else {
            self.any.cells.distance(pos)
        }
    }

    #[inline(always)]
    fn uses_tiles(&self) -> bool {
        self.in_use != Engine::Any
    }

    /// Notes whether the tile engine holds the answer, and returns the same.
    #[inline]
    fn note_tiles(&mut self, succeeded: bool) -> bool {
        self.in_use = match succeeded {
            true if self.tiles.cells.links.is_empty() => Engine::Tiles,
            true => Engine::LinkedTiles,
            false => Engine::Any,
        };
        succeeded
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
        let layout = padded(grid).map_or_else(
            || CellLayout::new(grid.bounds(), grid.topology().builtin().map(|b| b.tiling)),
            |p| p.tiles.layout,
        );
        let tiling = layout.tiling.filter(|_| {
            serves_ties(grid, priority) && !has_rules(grid, || has_step_rules_anywhere(grid))
        });
        if tiling.is_some() && !(same_costs && self.uses_tiles()) {
            self.tiles.note_new_costs();
            self.copy.clear();
            if padded(grid).and_then(Packed::stored_costs).is_none() {
                self.copy.resize(layout.len, 0);
                match packed.filter(|packed| packed.tiles.layout != layout) {
                    Some(packed) => pad_costs(packed, &layout, &mut self.copy),
                    None => copy_costs(grid.unpinned(), &layout, EVERYWHERE, &mut self.copy),
                }
            }
        }
        let ground = ground(grid, &self.copy, priority, seeds);
        let built = tiling.is_some_and(|tiling| self.tiles.build(&layout, tiling, &ground));
        if !self.note_tiles(built) {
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
        let comparable = self.uses_tiles() && !self.copy.is_empty() && layout.bounds == bounds;
        comparable
            && self.tiles.cells.links.are_for(layout, joins(grid))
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
        if !self.uses_tiles() {
            return self.any.repair(grid, (suspects, seeds), goals, priority);
        }
        let near_suspects = || suspects.iter().any(|&pos| has_step_rules(grid, pos));
        if !serves_ties(grid, priority) || has_rules(grid, near_suspects) {
            return false;
        }
        if padded(grid).and_then(Packed::stored_costs).is_none() {
            for (&pos, cell) in
                suspects.iter().filter_map(|pos| Some((pos, self.tiles.cells.layout.index(*pos)?)))
            {
                self.copy[cell] = grid.cost(pos);
            }
        }
        let handicap_at = |pos: Pos| Some(goals.met_at(grid, pos)?.handicap);
        let ground = ground(grid, &self.copy, priority, seeds);
        self.tiles.repair(&ground, suspects, (&handicap_at, goals.largest_handicap))
            && self.note_tiles(true)
    }
}

#[inline]
fn ground<'a, G: Grid + ?Sized>(
    grid: &'a G,
    copy: &'a [u8],
    priority: Priority,
    seeds: &'a [(Pos, Cost)],
) -> Ground<'a> {
    let range = grid.terrain().map(Packed::cost_range);
    Ground {
        costs: padded(grid).and_then(Packed::stored_costs).unwrap_or(copy),
        min_cost: range.map_or_else(|| grid.min_cost(), |range| range.0),
        max_cost: range.map(|range| range.1),
        joins: joins(grid),
        priority,
        seeds,
    }
}

/// The grid's own cells, if they are laid out for the tile engine. A wrapped map's are not.
#[inline]
fn padded<G: Grid + ?Sized>(grid: &G) -> Option<Packed<'_>> {
    grid.packed().filter(|packed| packed.tiles.layout.tiling.is_some())
}

/// Copies cells that are stored in another layout.
fn pad_costs(Packed { tiles, table }: Packed<'_>, layout: &CellLayout, out: &mut [u8]) {
    let cost = |pos| table.map_or(tiles.cost(pos), |table| table[usize::from(tiles.cost(pos))]);
    copy_costs(&FnGrid::new(layout.bounds, Square::Four, cost), layout, EVERYWHERE, out);
}

#[inline]
fn joins<G: Grid + ?Sized>(grid: &G) -> Joins<'_> {
    let seams = grid.topology().builtin().and_then(|builtin| builtin.wrapped);
    (seams, grid.portals().map_or(&[], Portals::as_slice))
}

/// The tile engine's `Checkerboard` knows nothing of links.
#[inline]
fn serves_ties<G: Grid + ?Sized>(grid: &G, priority: Priority) -> bool {
    priority.rule != TieBreak::Checkerboard || matches!(joins(grid), (None, []))
}

/// Whether a thin wall or a surcharge bears on a portal, or on the steps that `scan` looks at.
#[inline]
fn has_rules<G: Grid + ?Sized>(grid: &G, scan: impl FnOnce() -> bool) -> bool {
    let has_surcharge = |&Portal { from, to, .. }: &Portal| {
        grid.bounds().contains(from)
            && grid.bounds().contains(to)
            && grid.surcharge(from, to) != Some(Cost::ZERO)
    };
    grid.packed().is_none()
        && grid.costs_only().is_none()
        && (joins(grid).1.iter().any(has_surcharge) || scan())
}
