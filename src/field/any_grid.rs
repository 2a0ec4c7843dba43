//! The field engine that serves every grid: Dijkstra's algorithm, run backwards from the goals.

use super::checkerboard::{Claims, claim_arrows};
use super::forget::forget_unsupported;
use super::goals::Goals;
use super::reading::Flow;
use super::ties::{Priority, TieBreak};
use crate::engine::{Distance, GridNet, Net, Queue};
use crate::grid::{Grid, portals_into, step_from, step_into};
use crate::topology::{Direction, Topology, neighbours};
use crate::values::{Bounds, Cost, Pos};
use alloc::{collections::VecDeque, vec::Vec};

// An arrow is the index of the next cell, or one of these.
const ARRIVED: u32 = u32::MAX - 2;
const CUT_OFF: u32 = u32::MAX - 1;
const BURIED: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct AnyField {
    bounds: Option<Bounds>,
    distances: Vec<u64>,
    arrows: Vec<u32>,
    queue: Queue<u32>,
    claims: VecDeque<u32>,
    suspects: Vec<u32>,
    changed: Vec<u32>,
}

impl AnyField {
    #[inline]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(bounds) = self.bounds else { return Flow::OffMap };
        match bounds.index_of(pos).map(|cell| self.arrows[cell]) {
            None => Flow::OffMap,
            Some(ARRIVED) => Flow::Arrived,
            Some(CUT_OFF) => Flow::CutOff,
            Some(BURIED) => Flow::Buried,
            Some(next) => Flow::To(bounds.pos_at(next as usize)),
        }
    }

    #[inline]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        Some(Cost(self.distances[self.bounds?.index_of(pos)?])).filter(|cost| cost.0 != u64::FAR)
    }

    pub(super) fn build<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        seeds: &[(Pos, Cost)],
        priority: Priority,
    ) {
        let (net, cells) = (GridNet(grid), grid.bounds().cell_count());
        self.bounds = Some(grid.bounds());
        self.distances.clear();
        self.distances.resize(cells, u64::FAR);
        self.queue.reset(0);
        for &(pos, handicap) in seeds {
            if let Some(cell) = net.index(pos) {
                lower(&mut self.distances, &mut self.queue, cell, handicap.0);
            }
        }
        self.spread(grid, |_| true);
        self.arrows.clear();
        if priority.rule == TieBreak::Checkerboard {
            self.claim_all(grid, seeds, priority);
        } else {
            self.arrows.resize(cells, CUT_OFF);
            let each = grid.bounds().cells().enumerate();
            each.for_each(|cell| {
                self.arrows[cell.0] = arrow(grid, &self.distances, cell, priority)
            });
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
        let (net, limit) = (GridNet(grid), 64 + grid.bounds().cell_count() / 8);
        let own = |cell: usize| {
            goals.met_at(grid, net.pos(cell)).map_or(u64::FAR, |goal| goal.handicap.0)
        };
        let mut changed = core::mem::take(&mut self.changed);
        changed.clear();
        changed.extend(suspects.iter().filter_map(|&pos| net.index(pos)).map(|cell| cell as u32));
        self.suspects.clone_from(&changed);
        let mut finished =
            forget_unsupported(&net, &mut self.distances, &mut self.suspects, |cell, _| {
                changed.push(cell as u32);
                (changed.len() <= limit).then(|| own(cell))
            });
        if finished {
            self.queue.reset(0);
            for cell in changed.iter().map(|&cell| cell as usize).filter(|&cell| net.is_open(cell))
            {
                let distance = own(cell).min(net.best_through(&self.distances, cell));
                lower(&mut self.distances, &mut self.queue, cell, distance);
            }
            finished = self.spread(grid, |cell| {
                changed.push(cell);
                changed.len() <= 2 * limit
            });
        }
        if finished && priority.rule == TieBreak::Checkerboard {
            self.claim_all(grid, seeds, priority);
        } else if finished {
            let mut redo = |cell: usize| {
                self.arrows[cell] = arrow(grid, &self.distances, (cell, net.pos(cell)), priority)
            };
            for &cell in &changed {
                redo(cell as usize);
                net.visit_steps_into(cell as usize, |from, _| redo(from));
            }
        }
        self.changed = changed;
        finished
    }

    fn claim_all<G: Grid + ?Sized>(&mut self, grid: &G, seeds: &[(Pos, Cost)], priority: Priority) {
        self.arrows.clear();
        let blank = |pos: Pos| if grid.cost(pos) == 0 { BURIED } else { CUT_OFF };
        self.arrows.extend(grid.bounds().cells().map(blank));
        claim_arrows(
            &GridNet(grid),
            &self.distances,
            (seeds, priority),
            &mut self.claims,
            &mut self.arrows,
        );
    }

    /// Settles the queue, and tells `settled` of each cell. Stops early if that returns false.
    fn spread<G: Grid + ?Sized>(&mut self, grid: &G, mut settled: impl FnMut(u32) -> bool) -> bool {
        let (bounds, distances, queue) = (grid.bounds(), &mut self.distances[..], &mut self.queue);
        while let Some((distance, cell)) = queue.pop() {
            if distance > distances[cell as usize] {
                continue;
            }
            if !settled(cell) {
                return false;
            }
            let pos = bounds.pos_at(cell as usize);
            for (direction, from) in neighbours(grid.topology(), pos) {
                // Pricing a step is the slow part, so it comes last.
                if let Some(cell) = bounds.index_of(from)
                    && distances[cell] > distance
                    && grid.cost(from) != 0
                    && let Some((_, cost)) = step_into(grid, pos, direction)
                {
                    lower(distances, queue, cell, distance.saturating_add(cost.0));
                }
            }
            for (from, cost) in portals_into(grid, pos).filter(|step| grid.cost(step.0) != 0) {
                if let Some(cell) = bounds.index_of(from) {
                    lower(distances, queue, cell, distance.saturating_add(cost.0));
                }
            }
        }
        true
    }
}

#[inline(always)]
fn lower(distances: &mut [u64], queue: &mut Queue<u32>, cell: usize, distance: u64) {
    if distance < distances[cell] {
        distances[cell] = distance;
        queue.push(distance, cell as u32);
    }
}

/// A cell's arrow under a rule that needs only its neighbours' distances. Portals lose ties.
#[inline]
fn arrow<G: Grid + ?Sized>(
    grid: &G,
    distances: &[u64],
    (cell, pos): (usize, Pos),
    priority: Priority,
) -> u32 {
    let (bounds, topology, reversed) = (grid.bounds(), grid.topology(), priority.is_reversed(pos));
    let (own, mut best, mut arrow) = (distances[cell], u64::FAR, None);
    for rank in 0..topology.direction_count() {
        let direction = Direction(priority.rank(reversed, rank));
        if let Some(to) = topology.neighbour(pos, direction).and_then(|to| bounds.index_of(to))
            && distances[to] < best.min(own)
            && let Some((_, cost)) = step_from(grid, pos, direction)
            && distances[to].saturating_add(cost.0) < best
        {
            (best, arrow) = (distances[to] + cost.0, Some(to));
            if best == own {
                return to as u32;
            }
        }
    }
    for (to, cost) in GridNet(grid).portals_from(cell) {
        if distances[to].saturating_add(cost) < best {
            (best, arrow) = (distances[to] + cost, Some(to));
        }
    }
    match arrow {
        _ if own < best => ARRIVED,
        Some(to) => to as u32,
        None if grid.cost(pos) == 0 => BURIED,
        None => CUT_OFF,
    }
}

impl Claims for Vec<u32> {
    #[inline]
    fn is_claimed(&self, cell: usize) -> bool {
        self[cell] < CUT_OFF
    }

    #[inline]
    fn set_arrived(&mut self, cell: usize) {
        self[cell] = ARRIVED;
    }

    #[inline]
    fn claim(&mut self, cell: usize, by: usize, _direction: Option<u8>) {
        self[cell] = by as u32;
    }
}
