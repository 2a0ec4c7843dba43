//! What the engine for every grid stores for each cell, and Dijkstra's algorithm over it, run
//! backwards from the goals.

use super::buckets::Buckets;
use super::checkerboard::Claims;
use super::reading::Flow;
use super::ties::Priority;
use crate::engine::{Distance, GridNet, Net};
use crate::grid::{Grid, Lattice, portals_into, step_from, write_costs};
use crate::topology::{Direction, Topology};
use crate::values::{Bounds, Cost, Pos};
use alloc::vec::Vec;
use core::array::from_fn;

// An arrow is the index of the next cell under its rank among that cell's steps, or one of these.
// Of two equally cheap arrows, the lower wins.
const ARRIVED: u32 = u32::MAX - 2;
const CUT_OFF: u32 = u32::MAX - 1;
const BURIED: u32 = u32::MAX;
const INDEX_BITS: u32 = Bounds::MAX_CELLS.ilog2();
const PORTAL_RANK: u32 = 8 << INDEX_BITS;

#[derive(Clone, Debug, Default)]
pub(super) struct AnyCells {
    bounds: Option<Bounds>,
    costs: Vec<u8>,
    /// A wall's is that of its way out while distances spread, and means nothing afterwards.
    pub(super) distances: Vec<u64>,
    pub(super) arrows: Vec<u32>,
    pub(super) queue: Buckets,
}

impl AnyCells {
    #[inline]
    pub(super) fn flow(&self, pos: Pos) -> Flow {
        let Some(bounds) = self.bounds else { return Flow::OffMap };
        match bounds.index_of(pos).map(|cell| self.arrows[cell]) {
            None => Flow::OffMap,
            Some(ARRIVED) => Flow::Arrived,
            Some(CUT_OFF) => Flow::CutOff,
            Some(BURIED) => Flow::Buried,
            Some(arrow) => Flow::To(bounds.pos_at(arrow as usize % Bounds::MAX_CELLS)),
        }
    }

    #[inline]
    pub(super) fn distance(&self, pos: Pos) -> Option<Cost> {
        Some(Cost(self.open_distance(self.bounds?.index_of(pos)?)))
            .filter(|cost| cost.0 != u64::FAR)
    }

    /// Starts again, with no cell reached.
    pub(super) fn clear<G: Grid + ?Sized>(&mut self, grid: &G) {
        self.bounds = Some(grid.bounds());
        write_costs(grid, &mut self.costs);
        self.distances.clear();
        self.distances.resize(self.costs.len(), u64::FAR);
        self.blank_arrows();
        self.queue.reset();
    }

    #[inline]
    pub(super) fn set_cost(&mut self, cell: usize, cost: u8) {
        (self.distances[cell], self.costs[cell]) = (self.open_distance(cell), cost);
    }

    /// Starts a distance at a cell, unless it has a lower one.
    #[inline]
    pub(super) fn sow(&mut self, place: (Pos, usize), distance: u64) {
        self.frontier().offer(place, distance, ARRIVED);
    }

    #[inline]
    fn open_distance(&self, cell: usize) -> u64 {
        if self.costs[cell] == 0 { u64::FAR } else { self.distances[cell] }
    }

    pub(super) fn blank_arrows(&mut self) {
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
    pub(super) fn spread<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        priority: Priority,
        mut settled: Option<(&mut Vec<u32>, usize)>,
    ) -> bool {
        let (lattice, mut frontier) = (Lattice::of(grid), self.frontier());
        let ranks = Ranks::new(grid.topology(), priority);
        while let Some(slots) = frontier.queue.take() {
            for slot in slots {
                let waiting = frontier.queue.read(slot);
                let cell = lattice.bounds.index_within(waiting.pos);
                if !waiting.is_current(frontier.distances[cell]) {
                    continue;
                }
                if let Some((settled, limit)) = &mut settled {
                    settled.push(cell as u32);
                    if settled.len() > *limit {
                        return false;
                    }
                }
                frontier.expand((grid, &lattice), (waiting.pos, cell), &ranks);
            }
        }
        true
    }

    pub(super) fn redo_arrow<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        cell: usize,
        priority: Priority,
    ) {
        self.distances[cell] = self.open_distance(cell);
        self.arrows[cell] =
            arrow(grid, &self.distances, (cell, grid.bounds().pos_at(cell)), priority);
    }
}

/// The cells as slices of one length, which spares bounds checks.
struct Frontier<'a> {
    costs: &'a [u8],
    distances: &'a mut [u64],
    arrows: &'a mut [u32],
    queue: &'a mut Buckets,
}

impl Frontier<'_> {
    /// Offers a way through a cell to each that can step into it.
    #[inline(always)]
    fn expand<G: Grid + ?Sized>(
        &mut self,
        (grid, lattice): (&G, &Lattice),
        (pos, cell): (Pos, usize),
        ranks: &Ranks,
    ) {
        let (costs, distance) = (self.costs, Cost(self.distances[cell]));
        let cost = costs[cell].into();
        lattice.visit_links(
            grid.topology(),
            pos,
            #[inline(always)]
            |link| {
                // Rules only make a step dearer, so most steps fail without asking them.
                let least = distance + link.length * cost;
                if least.0 <= self.distances[link.cell]
                    && let Some(surcharge) =
                        link.surcharge(grid, (link.far, pos), |_, side| costs[side])
                {
                    let arrow = ranks.back_along(link.far, link.direction) | cell as u32;
                    self.offer((link.far, link.cell), (least + surcharge).0, arrow);
                }
            },
        );
        for (from, price) in portals_into(grid, pos) {
            let entry = (from, lattice.bounds.index_within(from));
            self.offer(entry, (distance + price).0, PORTAL_RANK | cell as u32);
        }
    }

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
