//! Picks the fastest engine for a cheapest path.

use super::aimed_wave::{AimedWave, Answer, Job};
use super::beeline::beeline;
use super::jump::JumpSearch;
use super::nearby::search_nearby;
use super::probe::{End, Probe};
use crate::engine::{CostSource, LazyCosts, Moves, copy_costs, with_directions};
use crate::grid::{CellLayout, Grid, Packed, cost_or_wall, has_step_rules, step_cost};
use crate::topology::{Topology, plain_tiling};
use crate::values::{Cost, Path, Pos};

/// Where jump points lie thicker than one in so many open cells, a wave is the faster.
const CELLS_PER_JUMP_POINT: usize = 8;
/// The probe floods one cell for every so many that a wave covers.
const COVERED_PER_PROBED: usize = 1024;

#[derive(Clone, Debug, Default)]
pub(super) struct Shortcuts {
    jump: JumpSearch,
    wave: AimedWave,
    lazy: LazyCosts,
    pub(super) expansions: usize,
}

impl Shortcuts {
    /// The choice depends on the grid and the question alone. `goals` are open, sorted, and at
    /// least one. A search that must stay within `max_cost` is declined once it cannot have.
    #[inline]
    pub(super) fn find<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        ends @ (start, goals): (Pos, &[Pos]),
        (probe, max_cost): (&mut Probe, Option<Cost>),
        path: &mut Path,
    ) -> Answer {
        self.expansions = 0;
        let Some(tiling) = plain_tiling(grid.topology()).filter(|_| grid.portals().is_none())
        else {
            return Answer::Declined;
        };
        let is_affordable = |cost: Cost| max_cost.is_none_or(|limit| cost <= limit);
        if let [goal] = *goals
            && beeline(grid, tiling, (start, goal), max_cost, path)
            && obeys_rules(grid, path)
        {
            self.expansions = path.cells.len() - 1;
            return Answer::Found;
        }
        let (packed, own_layout);
        packed = grid.terrain();
        let layout = if let Some(packed) = packed {
            &packed.tiles.layout
        } else {
            own_layout = CellLayout::new(grid.bounds(), Some(tiling));
            &own_layout
        };
        if layout.tiling.is_none()
            || !goals.iter().any(|&goal| is_affordable(tiling.estimate(start, goal)))
        {
            return Answer::Declined;
        }
        let range = packed.map(Packed::cost_range);
        let min_cost = range.map_or_else(|| grid.min_cost().max(1), |range| range.0);
        let job =
            Job { layout, tiling, start, goals, min_cost, max_cost: range.map(|range| range.1) };

        // No more cells than this lie within the budget of one end.
        let radius =
            max_cost.map_or(u64::MAX, |limit| limit.0 / (Cost::ONE.0 * u64::from(min_cost)));
        let mut allowance = Some(radius.saturating_mul(radius).saturating_mul(4));
        let mut give_up = |end: End, covered: usize| {
            allowance = allowance.and_then(|left| left.checked_sub(covered as u64));
            allowance.is_none()
                || probe.proves_unreachable(grid, ends, end, covered.div_ceil(COVERED_PER_PROBED))
        };
        match self.find_by_costs(grid, &job, &mut give_up, path) {
            Answer::Found if is_affordable(path.cost) && obeys_rules(grid, path) => Answer::Found,
            Answer::Unreachable if allowance.is_some() => Answer::Unreachable,
            _ => Answer::Declined,
        }
    }

    /// The cheapest path if the grid had no rules but its costs.
    #[inline]
    fn find_by_costs<G: Grid + ?Sized>(
        &mut self,
        grid: &G,
        job: &Job<'_>,
        give_up: &mut dyn FnMut(End, usize) -> bool,
        path: &mut Path,
    ) -> Answer {
        let (packed, layout) = (grid.terrain(), job.layout);
        let stored = packed.and_then(Packed::stored_costs);
        if let [goal] = *job.goals {
            let answer;
            (answer, self.expansions) = match stored {
                Some(costs) => nearby_in_storage(job, goal, costs, path),
                None => nearby_on_grid(job, goal, &|pos| cost_or_wall(grid, pos), path),
            };
            if answer != Answer::Declined {
                return answer;
            }
            if let Some(packed) = packed
                && let Some(jumps) = &packed.tiles.jumps
                && job.max_cost == Some(job.min_cost)
                && jumps.jump_points * CELLS_PER_JUMP_POINT <= packed.tiles.open_cells()
                && packed.keeps_walls()
                && grid.cost(job.start) != 0
            {
                let give_up = &mut |covered| give_up(End::Goals, covered);
                let answer =
                    self.jump.find((layout, jumps, job.min_cost), (job.start, goal), path, give_up);
                self.expansions += self.jump.expansions;
                return answer;
            }
        }
        let copy = |block, out: &mut [u8]| copy_costs(grid, layout, block, out);
        let mut source = if let Some(costs) = stored {
            CostSource::Ready(costs)
        } else {
            self.lazy.reset(layout);
            CostSource::Lazy(&mut self.lazy, &copy)
        };
        let answer =
            self.wave.find(job, &mut source, path, &mut |covered| give_up(End::Start, covered));
        self.expansions += self.wave.improvements();
        answer
    }
}

fn nearby_in_storage(job: &Job<'_>, goal: Pos, costs: &[u8], path: &mut Path) -> (Answer, usize) {
    let (start, stride) = (job.layout.index(job.start).unwrap_or(0), job.layout.stride as isize);
    let cost =
        |columns: isize, rows: isize| costs[start.wrapping_add_signed(rows * stride + columns)];
    with_directions!(Moves::new(job.layout, job.tiling, false), N => search_nearby::<N>(job, goal, cost, path))
}

/// Not generic over the grid, so that it is compiled once.
fn nearby_on_grid(
    job: &Job<'_>,
    goal: Pos,
    cost_at: &dyn Fn(Pos) -> u8,
    path: &mut Path,
) -> (Answer, usize) {
    let cost = |columns: isize, rows: isize| {
        let (x, y) = if job.layout.transposed { (rows, columns) } else { (columns, rows) };
        job.start.offset((x as i32, y as i32)).map_or(0, cost_at)
    };
    with_directions!(Moves::new(job.layout, job.tiling, false), N => search_nearby::<N>(job, goal, cost, path))
}

/// Rules only forbid steps or make them dearer, so a path that is the cheapest by costs alone is
/// the cheapest of all if they leave its price as it is.
#[inline]
fn obeys_rules<G: Grid + ?Sized>(grid: &G, path: &Path) -> bool {
    let prices = path.cells.windows(2).map(|pair| step_cost(grid, pair[0], pair[1]));
    grid.packed().is_some()
        || !path.cells.iter().any(|&pos| has_step_rules(grid, pos))
        || prices.sum::<Option<Cost>>() == Some(path.cost)
}
