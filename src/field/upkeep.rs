//! How a field is brought up to date: what has changed, and whether to repair or rebuild.

use super::ties::{Priority, TieBreak};
use super::{FlowField, Goal};
use crate::grid::{Grid, Pinned, visit_steps_into};
use crate::topology::{Builtin, Topology, corners_are_neighbours, neighbours};
use crate::values::{Cost, Pos};

/// What a grid's steps depend on that no list of edits shows. If it changes, a field is rebuilt.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Geometry {
    builtin: Option<Builtin>,
    /// `None` for a unit of one cell.
    unit_size: Option<i32>,
}

impl Geometry {
    #[inline]
    fn of<G: Grid + ?Sized>(grid: &G) -> Self {
        let unit_size = grid.body().map(|body| body.shape.size());
        Self { builtin: grid.topology().builtin(), unit_size }
    }
}

impl FlowField {
    pub(super) fn update_with_goal<G: Grid + ?Sized>(
        &mut self,
        grid: &Pinned<'_, G>,
        changed_goal: Option<Pos>,
    ) {
        self.suspects.clear();
        changed_goal.into_iter().for_each(|cell| self.suspect(grid, cell));
        let edits_known = if grid.packed().is_some() || self.seen.is_recorded() {
            self.seen.edits(grid.packed()).map(|edits| self.suspects.extend(edits)).is_some()
        } else {
            // What a large unit touches can change while every position costs what it did.
            !(self.goals.any_next_to && grid.body().is_some())
                && self.engines.find_edits(grid, &mut self.suspects)
        };
        if edits_known { self.repair(grid) } else { self.build(grid) }
    }

    pub(super) fn build<G: Grid + ?Sized>(&mut self, grid: &Pinned<'_, G>) {
        let same_costs = self.seen.is_current(grid.packed());
        self.bounds = grid.bounds();
        self.priority = Priority::new(self.priority.rule, grid.topology());
        self.geometry = Geometry::of(grid);
        self.edits_are_local = corners_are_neighbours(grid.topology(), self.bounds);
        self.seen.note(grid.packed());
        self.list_seeds(grid);
        self.engines.build(grid, same_costs, &self.seeds, self.priority);
        if self.fleeing {
            self.dangers.list_refuges(grid, &self.engines, &mut self.seeds);
            self.engines.build(grid, true, &self.seeds, self.priority);
        }
    }

    fn list_seeds<G: Grid + ?Sized>(&mut self, grid: &G) {
        self.seeds.clear();
        self.goals.visit_seeds(grid, |pos, handicap| self.seeds.push((pos, handicap)));
        if self.fleeing {
            self.surround_solid_threats(grid);
        }
        self.seeds.sort_unstable();
    }

    /// A threat that nobody can step onto, as when its cell is occupied, is no less a threat.
    fn surround_solid_threats<G: Grid + ?Sized>(&mut self, grid: &G) {
        for threat in self.goals.as_slice().iter().filter(|threat| !threat.next_to) {
            let mut is_solid = true;
            if self.bounds.contains(threat.pos) {
                visit_steps_into(grid, threat.pos, |from, _| is_solid &= from == threat.pos);
            }
            if is_solid {
                let distance = threat.handicap + Cost::ONE;
                Goal::next_to(threat.pos).visit_cells(grid, |pos| self.seeds.push((pos, distance)));
            }
        }
    }

    /// Catches up with changes to the cells in `suspects`.
    pub(super) fn repair<G: Grid + ?Sized>(&mut self, grid: &Pinned<'_, G>) {
        let same_map = self.bounds == grid.bounds()
            && self.geometry == Geometry::of(grid)
            && self.priority == Priority::new(self.priority.rule, grid.topology());
        if same_map && self.suspects.is_empty() {
            return;
        }
        if !same_map || self.fleeing || !self.edits_are_local {
            return self.build(grid);
        }
        self.suspect_surroundings(grid);
        if self.priority.rule == TieBreak::Checkerboard {
            self.list_seeds(grid);
        }
        if self.engines.repair(grid, (&self.suspects, &self.seeds), &self.goals, self.priority) {
            self.seen.note(grid.packed());
        } else {
            self.build(grid);
        }
    }

    /// Marks a cell of the map as changed, for every position from which a unit would cover it.
    pub(super) fn suspect<G: Grid + ?Sized>(&mut self, grid: &G, cell: Pos) {
        match grid.body() {
            Some(body) => self.suspects.extend(body.shape.anchors_over(cell)),
            None => self.suspects.push(cell),
        }
    }

    /// Adds the cells whose steps enter or pass a suspect.
    fn suspect_surroundings<G: Grid + ?Sized>(&mut self, grid: &G) {
        self.suspects.retain(|&pos| self.bounds.contains(pos));
        for index in 0..self.suspects.len() {
            let pos = self.suspects[index];
            self.suspects.extend(neighbours(grid.topology(), pos).map(|(_, neighbour)| neighbour));
            if let Some(portals) = grid.portals() {
                self.suspects.extend(portals.entering(pos).iter().map(|portal| portal.from));
            }
        }
    }
}
