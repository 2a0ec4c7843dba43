//! The search that serves every grid: A*, Dijkstra or greedy, by the key that orders its queue.

use super::estimate::Estimate;
use super::probe::{End, Probe};
use super::query::Query;
use crate::engine::Queue;
use crate::grid::{Grid, Lattice, Target, portals_from};
use crate::values::{Bounds, Cost, NoPath, Path, Pos};
use alloc::{vec, vec::Vec};

/// The probe floods one cell for every eight expansions, in batches of this many.
const PROBE_BATCH: usize = 16;

/// A cost in two halves, then a link. An array, because zeroed arrays cost nothing to allocate.
/// The cost's bits are inverted, so that any cost improves on a node of zeros.
type Node = [u32; 3];
/// Set in the link of every node that has been reached. Below the flags is the parent's index.
const REACHED: u32 = 1 << 31;
const EXPANDED: u32 = 1 << 30;

#[inline(always)]
fn cost_of(node: Node) -> Cost {
    Cost(!(u64::from(node[0]) | u64::from(node[1]) << 32))
}

#[inline(always)]
fn reached_from(parent: usize, cost: Cost) -> Node {
    [!cost.0 as u32, (!cost.0 >> 32) as u32, REACHED | parent as u32]
}

#[inline(always)]
fn parent_of(node: Node) -> usize {
    (node[2] & (EXPANDED - 1)) as usize
}

#[derive(Clone, Debug, Default)]
pub(super) struct GenericSearch {
    nodes: Vec<Node>,
    /// Every node that the last search wrote, for the next one to clear.
    reached: Vec<u32>,
    queue: Queue<Pos>,
    /// The promising steps out of one cell, and their prices.
    steps: Vec<(Pos, Cost)>,
    pub(super) expansions: usize,
}

impl GenericSearch {
    /// Returns the index of the goal reached. `goals` are the target's open cells, sorted, if it
    /// can be listed. On failure the nodes still hold all that was found.
    pub(super) fn run<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        (start, goals): (Pos, &[Pos]),
        query: &Query<'_>,
        probe: &mut Probe,
    ) -> Result<usize, NoPath> {
        let bounds = grid.bounds();
        let index_of = |pos: Pos| bounds.index_of(pos).ok_or(NoPath::OffMap(pos));
        let (lattice, estimate) =
            (Lattice::of(grid), Estimate::new(grid, query.target, goals).without_detours(grid));
        let is_goal = |pos: Pos| match (query.test, goals) {
            (Some(test), _) => grid.cost(pos) != 0 && test(pos),
            (None, [goal]) => pos == *goal,
            (None, []) => {
                query.target == Target::Edge
                    && estimate.from(grid, pos) == Cost::ZERO
                    && query.target.is_met(grid, pos)
            }
            (None, _) => goals.binary_search(&pos).is_ok(),
        };
        let max_cost = query.max_cost.unwrap_or(Cost(u64::MAX - 1));
        let min_cost = u32::from(grid.min_cost());
        let greedy = query.greedy && query.test.is_none();
        // Under a limit on cost, a greedy search must take a cheaper way back into a cell, or it
        // could miss the only path within the limit.
        let reopens = !greedy || query.max_cost.is_some();
        let probing = !goals.is_empty() && !query.partial;

        self.begin(bounds, index_of(start)?);
        let Self { nodes, reached, queue, steps, expansions } = self;
        let nodes = &mut nodes[..];
        let mut highest = if greedy { 0 } else { estimate.from(grid, start).0 };
        queue.reset(highest);
        queue.push(highest, start);
        let mut failure = NoPath::Unreachable;
        while let Some((key, pos)) = queue.pop() {
            let index = index_of(pos)?;
            if nodes[index][2] & EXPANDED != 0 {
                continue;
            }
            if is_goal(pos) {
                return Ok(index);
            }
            if Some(*expansions) == query.max_expansions {
                return Err(NoPath::OverBudget);
            }
            *expansions += 1;
            if probing
                && *expansions % (8 * PROBE_BATCH) == 0
                && probe.proves_unreachable(grid, (start, goals), End::Goals, PROBE_BATCH)
            {
                return Err(NoPath::Unreachable);
            }
            nodes[index][2] |= EXPANDED;
            highest = highest.max(key);
            let here = cost_of(nodes[index]);
            steps.clear();
            lattice.visit_links(
                grid.topology(),
                pos,
                #[inline(always)]
                |link| {
                    // Most steps fail on their length alone, before the grid is read.
                    if here + link.length * min_cost < cost_of(nodes[link.cell])
                        && let Some(price) = link.price_out(grid)
                    {
                        steps.push((link.far, price));
                    }
                },
            );
            portals_from(grid, pos).for_each(|step| steps.push(step));
            for &(to, price) in &*steps {
                let (next, cost) = (bounds.index_within(to), here + price);
                let node = &mut nodes[next];
                if cost >= cost_of(*node) || (!reopens && node[2] & EXPANDED != 0) {
                    continue;
                }
                let total = cost + estimate.from(grid, to);
                // A partial path may end anywhere within the limit, however far from the goal.
                if if query.partial { cost } else { total } > max_cost {
                    failure = NoPath::OverBudget;
                    continue;
                }
                if node[2] == 0 {
                    reached.push(next as u32);
                }
                *node = reached_from(index, cost);
                // A total can fall only under an uneven estimate. Taking such cells in order of
                // cost keeps their re-expansion from growing exponentially.
                let by_cost = if total.0 < highest { cost } else { total };
                queue.push(if greedy { query.target.nearness(grid, to) } else { by_cost.0 }, to);
            }
        }
        Err(failure)
    }

    fn begin(&mut self, bounds: Bounds, start: usize) {
        if self.nodes.len() < bounds.cell_count() {
            self.nodes = vec![[0; 3]; bounds.cell_count()];
        } else {
            self.reached.iter().for_each(|&index| self.nodes[index as usize] = [0; 3]);
        }
        self.reached.clear();
        self.reached.push(start as u32);
        self.nodes[start] = reached_from(start, Cost::ZERO);
        self.expansions = 0;
    }

    /// Makes [`Self::reached`] go row by row.
    pub(super) fn sort_reached(&mut self) {
        self.reached.sort_unstable();
    }

    /// The index of each cell that the last search reached, with its cost and its parent's index.
    pub(super) fn reached(&self) -> impl Iterator<Item = (usize, Cost, usize)> {
        self.reached.iter().map(|&index| {
            let node = self.nodes[index as usize];
            (index as usize, cost_of(node), parent_of(node))
        })
    }

    /// Writes the path from the start to `end`.
    pub(super) fn trace(&self, bounds: Bounds, end: usize, path: &mut Path) {
        let parent = |&index: &usize| Some(parent_of(self.nodes[index])).filter(|&up| up != index);
        path.clear();
        path.cells.extend(core::iter::successors(Some(end), parent).map(|at| bounds.pos_at(at)));
        path.cells.reverse();
        path.cost = cost_of(self.nodes[end]);
    }
}
