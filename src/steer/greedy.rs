use super::nearness;
use crate::grid::{Grid, portals_from, step_from};
use crate::search::Target;
use crate::topology::{Direction, Topology};
use crate::values::Pos;

/// The legal step from `from`, other than back to `left`, that ends nearest to a checked target.
#[inline]
pub(crate) fn greedy_step<G: Grid + ?Sized>(
    grid: &G,
    [left, from]: [Pos; 2],
    target: Target<'_>,
) -> Option<Pos> {
    let directions = (0..grid.topology().direction_count()).map(Direction);
    let steps = directions.filter_map(|direction| step_from(grid, from, direction));
    let (mut least, mut best) = (u64::MAX, None);
    steps.chain(portals_from(grid, from)).for_each(|(to, _)| {
        let distance = nearness(grid, to, target);
        if distance < least && to != left && to != from {
            (least, best) = (distance, Some(to));
        }
    });
    best
}

/// Whether a greedy walk that has just made `step` makes it again within `limit` more, on the map
/// as it is now.
#[cold]
pub(crate) fn circles<G: Grid + ?Sized>(
    grid: &G,
    step: [Pos; 2],
    target: Target<'_>,
    limit: u32,
) -> bool {
    let onward = |&[left, at]: &[Pos; 2]| {
        let next = greedy_step(grid, [left, at], target)?;
        (!target.is_met(grid, next)).then_some([at, next])
    };
    core::iter::successors(onward(&step), onward).take(limit as usize).any(|later| later == step)
}
