//! Picks the fastest engine for a query without options.

use super::beeline::beeline;
use super::jump::JumpSearch;
use super::probe::{End, Probe};
use super::sweeps::{Answer, Job, Sweeps};
use crate::engine::{CostSource, LazyCosts, copy_costs};
use crate::grid::{Grid, Layout, Packed, has_step_rules, step_cost};
use crate::topology::plain_tiling;
use crate::values::{Cost, Path, Pos};

/// Where jump points lie thicker than one in so many open cells, a wave is the faster.
const CELLS_PER_JUMP_POINT: usize = 8;
/// The probe floods one cell for every so many that a wave covers.
const COVERED_PER_PROBED: usize = 512;

#[derive(Clone, Debug, Default)]
pub(super) struct Shortcuts {
    jump: JumpSearch,
    sweeps: Sweeps,
    lazy: LazyCosts,
    pub(super) expansions: usize,
}

impl Shortcuts {
    /// The choice depends on the grid and the question alone. `goals` are open, sorted, and at
    /// least one.
    #[inline]
    pub(super) fn find<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        ends @ (start, goals): (Pos, &[Pos]),
        probe: &mut Probe,
        path: &mut Path,
    ) -> Answer {
        self.expansions = 0;
        let Some(tiling) = plain_tiling(grid.topology()).filter(|_| grid.portals().is_none())
        else {
            return Answer::Declined;
        };
        if let [goal] = *goals
            && beeline(grid, tiling, (start, goal), path)
        {
            self.expansions = path.cells.len() - 1;
            return Answer::Found;
        }
        let packed = grid.packed();
        let layout =
            &packed.map_or_else(|| Layout::new(grid.bounds(), Some(tiling)), |p| p.tiles.layout);
        if layout.tiling.is_none() {
            return Answer::Declined;
        }
        let range = packed.map(Packed::cost_range);
        let min_cost = range.map_or_else(|| grid.min_cost().max(1), |range| range.0);
        let job =
            Job { layout, tiling, start, goals, min_cost, max_cost: range.map(|range| range.1) };
        let mut is_hopeless = |end: End, covered: usize| {
            probe.proves_unreachable(grid, ends, end, covered.div_ceil(COVERED_PER_PROBED))
        };
        if let (Some(packed), &[goal]) = (packed, goals)
            && let Some(jumps) = &packed.tiles.jumps
            && job.max_cost == Some(min_cost)
            && jumps.jump_points * CELLS_PER_JUMP_POINT <= packed.tiles.open_cells()
            && packed.keeps_walls()
            && grid.cost(start) != 0
        {
            let is_hopeless = &mut |covered| is_hopeless(End::Goals, covered);
            let answer =
                self.jump.find((layout, jumps, min_cost), (start, goal), path, is_hopeless);
            self.expansions = self.jump.expansions;
            return answer;
        }
        let copy = |block, out: &mut [u8]| copy_costs(grid, layout, block, out);
        let mut source = if let Some(Packed { tiles, table: None }) = packed {
            CostSource::Ready(&tiles.costs)
        } else {
            self.lazy.reset(layout);
            CostSource::Lazy(&mut self.lazy, &copy)
        };
        let is_hopeless = &mut |covered| is_hopeless(End::Start, covered);
        let answer = self.sweeps.find(&job, &mut source, path, is_hopeless);
        self.expansions = self.sweeps.cells_covered();
        // The wave saw costs alone. Other rules only forbid steps or make them dearer, so its path
        // is the cheapest if they leave its price as it is.
        let meets_rules = || path.cells.iter().any(|&pos| has_step_rules(grid, pos));
        let price = || {
            path.cells
                .windows(2)
                .map(|pair| step_cost(grid, pair[0], pair[1]))
                .sum::<Option<Cost>>()
        };
        if answer == Answer::Found
            && packed.is_none()
            && meets_rules()
            && price() != Some(path.cost)
        {
            return Answer::Declined;
        }
        answer
    }
}
