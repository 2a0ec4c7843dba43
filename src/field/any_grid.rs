//! The field engine that serves every grid: Dijkstra's algorithm, run backwards from the goals.

use super::buckets::Buckets;
use super::checkerboard::{Claims, claim_arrows};
use super::forget::forget_unsupported;
use super::goals::Goals;
use super::reading::Flow;
use super::ties::{Priority, TieBreak};
use crate::engine::{Distance, GridNet, Net};
use crate::grid::{Grid, Lattice, portals_into, step_from, write_costs};
use crate::topology::{Direction, Topology};
use crate::values::{Bounds, Cost, Pos};
use alloc::{collections::VecDeque, vec::Vec};
use core::array::from_fn;

// An arrow is the index of the next cell under its rank among that cell's steps, or one of these.
// Of two equally cheap arrows, the lower wins.
const ARRIVED: u32 = u32::MAX - 2;
const CUT_OFF: u32 = u32::MAX - 1;
const BURIED: u32 = u32::MAX;
const INDEX_BITS: u32 = Bounds::MAX_CELLS.ilog2();
const PORTAL_RANK: u32 = 8 << INDEX_BITS;

#[derive(Clone, Debug, Default)]
pub(super) struct AnyField {
    bounds: Option<Bounds>,
    cells: Cells,
    claims: VecDeque<u32>,
    suspects: Vec<u32>,
    changed: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
struct Cells {
    costs: Vec<u8>,
    /// A wall's is that of its way out, during a build, and means nothing afterwards.
    distances: Vec<u64>,
    arrows: Vec<u32>,
    queue: Buckets,
}

impl AnyField {
    #[inline]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(bounds) = self.bounds else { return Flow::OffMap };
        match bounds.index_of(pos).map(|cell| self.cells.arrows[cell]) {
            None => Flow::OffMap,
            Some(ARRIVED) => Flow::Arrived,
            Some(CUT_OFF) => Flow::CutOff,
            Some(BURIED) => Flow::Buried,
            Some(arrow) => Flow::To(bounds.pos_at(arrow as usize % Bounds::MAX_CELLS)),
        }
    }

    #[inline]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        Some(Cost(self.cells.distance(self.bounds?.index_of(pos)?)))
            .filter(|cost| cost.0 != u64::FAR)
    }

    pub(super) fn build<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        seeds: &[(Pos, Cost)],
        priority: Priority,
    ) {
        let (bounds, cells) = (grid.bounds(), &mut self.cells);
        self.bounds = Some(bounds);
        write_costs(grid, &mut cells.costs);
        cells.distances.clear();
        cells.distances.resize(bounds.cell_count(), u64::FAR);
        cells.blank_arrows();
        cells.queue.reset();
        for &(pos, handicap) in seeds {
            if let Some(cell) = bounds.index_of(pos) {
                cells.frontier().offer((pos, cell), handicap.0, ARRIVED);
            }
        }
        cells.spread(grid, priority, None);
        if priority.rule == TieBreak::Checkerboard {
            self.claim_all(grid, seeds, priority);
        } else if grid.topology().builtin().is_none() {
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
            (cells.distances[cell], cells.costs[cell]) = (cells.distance(cell), grid.cost(pos));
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
            cells.frontier().offer((net.pos(cell), cell), distance, ARRIVED);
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
        let Cells { distances, arrows, .. } = &mut self.cells;
        claim_arrows(&GridNet::new(grid), distances, (seeds, priority), &mut self.claims, arrows);
    }
}

impl Cells {
    #[inline]
    fn distance(&self, cell: usize) -> u64 {
        if self.costs[cell] == 0 { u64::FAR } else { self.distances[cell] }
    }

    fn blank_arrows(&mut self) {
        self.arrows.clear();
        self.arrows.extend(self.costs.iter().map(|&cost| if cost == 0 { BURIED } else { CUT_OFF }));
    }

    #[inline(always)]
    fn frontier(&mut self) -> Frontier<'_> {
        let count = self.costs.len();
        Frontier {
            costs: &self.costs,
            distances: &mut self.distances[..count],
            arrows: &mut self.arrows[..count],
            queue: &mut self.queue,
        }
    }

    /// Settles the queue. Given a list and its limit, notes each cell there and gives up when it
    /// is full. Ties are broken rightly on built-in topologies alone.
    fn spread<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        priority: Priority,
        mut settled: Option<(&mut Vec<u32>, usize)>,
    ) -> bool {
        let (lattice, mut frontier) = (Lattice::of(grid), self.frontier());
        let (costs, ranks) = (frontier.costs, Ranks::new(grid.topology(), priority));
        let mut slots = 0..0;
        loop {
            let Some(slot) = slots.next() else {
                let Some(more) = frontier.queue.take() else { return true };
                slots = more;
                continue;
            };
            let waiting = frontier.queue.read(slot);
            let (pos, cell) = (waiting.pos, lattice.bounds.index_within(waiting.pos));
            let (distance, cost) = (Cost(frontier.distances[cell]), u32::from(costs[cell]));
            if !waiting.is_current(distance.0) {
                continue;
            }
            if let Some((settled, limit)) = &mut settled {
                settled.push(cell as u32);
                if settled.len() > *limit {
                    return false;
                }
            }
            lattice.visit_links(
                grid.topology(),
                pos,
                #[inline(always)]
                |link| {
                    // Rules only make a step dearer, so most steps fail without asking them.
                    let least = distance + link.length * cost;
                    if least.0 <= frontier.distances[link.cell]
                        && let Some(surcharge) =
                            link.surcharge(grid, (link.far, pos), |_, side| costs[side])
                    {
                        let arrow = ranks.back_along(link.far, link.direction) | cell as u32;
                        frontier.offer((link.far, link.cell), (least + surcharge).0, arrow);
                    }
                },
            );
            for (from, price) in portals_into(grid, pos) {
                let entry = (from, lattice.bounds.index_within(from));
                frontier.offer(entry, (distance + price).0, PORTAL_RANK | cell as u32);
            }
        }
    }

    fn redo_arrow<G: Grid + ?Sized>(&mut self, grid: &G, cell: usize, priority: Priority) {
        self.distances[cell] = self.distance(cell);
        self.arrows[cell] =
            arrow(grid, &self.distances, (cell, grid.bounds().pos_at(cell)), priority);
    }
}

struct Frontier<'a> {
    costs: &'a [u8],
    distances: &'a mut [u64],
    arrows: &'a mut [u32],
    queue: &'a mut Buckets,
}

impl Frontier<'_> {
    #[inline(always)]
    fn offer(&mut self, (pos, cell): (Pos, usize), distance: u64, arrow: u32) {
        if distance < self.distances[cell] {
            (self.distances[cell], self.arrows[cell]) = (distance, arrow);
            if self.costs[cell] != 0 {
                self.queue.push(pos, distance);
            }
        } else if distance == self.distances[cell] && distance != u64::FAR {
            self.arrows[cell] = self.arrows[cell].min(arrow);
        }
    }
}

/// A rule for ties on a built-in tiling, where it repeats every eight columns and rows.
struct Ranks {
    is_reversed: [[bool; 8]; 8],
    opposites: [[u32; 2]; 8],
}

impl Ranks {
    fn new(topology: &impl Topology, priority: Priority) -> Self {
        let tiling = topology.builtin().map(|builtin| builtin.tiling).unwrap_or_default();
        let is_reversed =
            from_fn(|y| from_fn(|x| priority.is_reversed(Pos::new(x as i32, y as i32))));
        let opposites = from_fn(|way| {
            let back = tiling.opposite(Direction(way as u8));
            [false, true]
                .map(|reversed| u32::from(priority.rank(reversed, back.0) % 8) << INDEX_BITS)
        });
        Self { is_reversed, opposites }
    }

    /// The top bits of the arrow of a cell that was reached in this direction.
    #[inline(always)]
    fn back_along(&self, pos: Pos, direction: Direction) -> u32 {
        let reversed = self.is_reversed[pos.y as usize % 8][pos.x as usize % 8];
        self.opposites[usize::from(direction.0 % 8)][usize::from(reversed)]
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
    for (to, cost) in GridNet::new(grid).portals_from(cell) {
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
