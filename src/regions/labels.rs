//! A label for each cell, shared by exactly the cells of one region. The values depend on history.

use crate::grid::{Grid, Lattice, Link, Masked, portals_from, step_cost, steps};
use crate::values::{Bounds, Error, Pos};
use alloc::{collections::VecDeque, vec::Vec};

pub(super) const WALL: u32 = u32::MAX;
const UNLABELLED: u32 = u32::MAX - 1;

#[derive(Clone, Debug)]
pub(super) struct Labels {
    pub(super) bounds: Bounds,
    cells: Vec<u32>,
    /// How many cells hold each label.
    sizes: Vec<u32>,
    unused: Vec<u32>,
    queue: VecDeque<Pos>,
}

impl Default for Labels {
    fn default() -> Self {
        let (cells, sizes, unused, queue) = Default::default();
        Self { bounds: Bounds::NONE, cells, sizes, unused, queue }
    }
}

impl Labels {
    /// [`WALL`] off the map.
    #[inline(always)]
    pub(super) fn get(&self, pos: Pos) -> u32 {
        self.bounds.index_of(pos).map_or(WALL, |cell| self.cells[cell])
    }

    /// Leaves the sizes to the caller.
    #[inline(always)]
    pub(super) fn set(&mut self, pos: Pos, label: u32) {
        if let Some(cell) = self.bounds.index_of(pos) {
            self.cells[cell] = label;
        }
    }

    #[inline]
    pub(super) fn size(&self, label: u32) -> usize {
        self.sizes.get(label as usize).map_or(0, |&size| size as usize)
    }

    pub(super) fn count(&self) -> usize {
        self.sizes.len() - self.unused.len()
    }

    /// A label that no cell holds.
    pub(super) fn fresh(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.sizes.push(0);
            self.sizes.len() as u32 - 1
        })
    }

    /// Records that `count` cells have changed label. Either may be one that has no size.
    pub(super) fn transfer(&mut self, count: usize, from: u32, to: u32) {
        if let Some(size) = self.sizes.get_mut(to as usize) {
            *size += count as u32;
        }
        if let Some(size) = self.sizes.get_mut(from as usize) {
            *size -= count as u32;
            self.unused.extend((*size == 0).then_some(from));
        }
    }

    /// `grid` with the walls that the labels know of, which lag behind it during an update.
    #[inline(always)]
    pub(super) fn view<'a, G: Grid + ?Sized>(&'a self, grid: &'a G) -> impl Grid {
        Masked { grid, is_open: |pos| self.get(pos) != WALL }
    }

    /// Labels a grid whose steps all go both ways.
    pub(super) fn build<G: Grid + ?Sized>(&mut self, grid: &G) {
        self.build_with(grid, |labels, seed, label| labels.relabel(grid, seed, label));
    }

    /// Labels any grid by its two-way steps, and refuses it if another step leaves a region.
    pub(super) fn build_checked<G: Grid + ?Sized>(&mut self, grid: &G) -> Result<(), Error> {
        let (lattice, mut leaks) = (Lattice::of(grid), false);
        self.build_with(grid, |labels, seed, label| {
            labels.flood(seed, label, |labels, from| {
                let mut follow = |labels: &mut Self, to: Pos| {
                    if labels.get(to) == UNLABELLED && step_cost(grid, to, from).is_some() {
                        labels.reach(to, label);
                    } else {
                        leaks |= labels.get(to) != label;
                    }
                };
                lattice.visit_links(
                    grid.topology(),
                    from,
                    #[inline(always)]
                    |link| {
                        let found = labels.cells[link.cell];
                        if found == label
                            || found == WALL
                            || !labels.allows(grid, link, (from, link.far))
                        {
                            return;
                        }
                        if found == UNLABELLED && labels.allows(grid, link, (link.far, from)) {
                            labels.reach(link.far, label);
                        } else {
                            follow(labels, link.far);
                        }
                    },
                );
                portals_from(grid, from).for_each(|(to, _)| follow(labels, to));
            })
        });
        // A suspect step may lead to a cell that joined the region later.
        let leaves = |from: Pos| steps(grid, from).any(|step| self.get(step.to) != self.get(from));
        if leaks && self.bounds.cells().filter(|&pos| self.get(pos) != WALL).any(leaves) {
            return Err(Error::Invalid(
                "a one-way step or portal leads from one region to another; use find or a field",
            ));
        }
        Ok(())
    }

    fn build_with<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        mut flood: impl FnMut(&mut Self, Pos, u32) -> usize,
    ) {
        self.bounds = grid.bounds();
        self.sizes.clear();
        self.unused.clear();
        let blank = |pos| if grid.cost(pos) == 0 { WALL } else { UNLABELLED };
        self.bounds.collect_into(&mut self.cells, blank);
        for cell in 0..self.cells.len() {
            if self.cells[cell] == UNLABELLED {
                let label = self.fresh();
                flood(self, self.bounds.pos_at(cell), label);
            }
        }
    }

    /// Gives `label` to `seed` and the connected cells that share its label. Returns their number.
    pub(super) fn relabel<G: Grid + ?Sized>(&mut self, grid: &G, seed: Pos, label: u32) -> usize {
        let (lattice, old) = (Lattice::of(grid), self.get(seed));
        self.flood(seed, label, |labels, from| {
            lattice.visit_links(
                grid.topology(),
                from,
                #[inline(always)]
                |link| {
                    if labels.cells[link.cell] == old && labels.allows(grid, link, (from, link.far))
                    {
                        labels.reach(link.far, label);
                    }
                },
            );
        })
    }

    /// Whether a step between open cells is legal, among the walls that the labels know of.
    #[inline(always)]
    fn allows<G: Grid + ?Sized>(&self, grid: &G, link: Link, step: (Pos, Pos)) -> bool {
        link.surcharge(grid, step, |_, side| (self.cells[side] != WALL).into()).is_some()
    }

    #[inline]
    fn flood(&mut self, seed: Pos, label: u32, mut expand: impl FnMut(&mut Self, Pos)) -> usize {
        let (old, mut count) = (self.get(seed), 0);
        self.set(seed, label);
        self.queue.push_back(seed);
        while let Some(from) = self.queue.pop_front() {
            count += 1;
            expand(self, from);
        }
        self.transfer(count, old, label);
        count
    }

    /// `pos` is on the map.
    #[inline(always)]
    fn reach(&mut self, pos: Pos, label: u32) {
        self.cells[self.bounds.index_within(pos)] = label;
        self.queue.push_back(pos);
    }
}
