use super::{Lap, window};
use crate::grid::{Grid, Target, portals_from, step_from};
use crate::topology::{Direction, Topology};
use crate::values::Pos;

/// The legal step from `from`, other than back to `left`, that ends nearest to a checked target.
#[inline(always)]
pub(crate) fn greedy_step<G: Grid + ?Sized>(
    grid: &G,
    last_step: [Pos; 2],
    target: Target<'_>,
) -> Option<Pos> {
    if let Target::Cell(goal) | Target::NextTo(goal) = target
        && let Some(next) =
            grid.packed().and_then(|grid| window::greedy_step(grid, last_step, goal))
    {
        return next;
    }
    on_any_grid(grid, last_step, target)
}

#[inline(never)]
fn on_any_grid<G: Grid + ?Sized>(
    grid: &G,
    [left, from]: [Pos; 2],
    target: Target<'_>,
) -> Option<Pos> {
    let directions = (0..grid.topology().direction_count()).map(Direction);
    let steps = directions.filter_map(|direction| step_from(grid, from, direction));
    let (mut least, mut best) = (u64::MAX, None);
    steps.chain(portals_from(grid, from)).for_each(|(to, _)| {
        let distance = target.nearness(grid, to);
        if distance < least && to != left && to != from {
            (least, best) = (distance, Some(to));
        }
    });
    best
}

/// Whether a greedy walk that has just made `step` would make it again, on the map as it is now.
#[cold]
pub(crate) fn circles<G: Grid + ?Sized>(grid: &G, step: [Pos; 2], target: Target<'_>) -> bool {
    let (mut last, mut lap) = (step, Lap::default());
    while !lap.is_closed_by(last) {
        lap.record(last);
        match greedy_step(grid, last, target) {
            Some(next) if [last[1], next] == step => return true,
            Some(next) if !target.is_met(grid, next) => last = [last[1], next],
            _ => break,
        }
    }
    false
}
