use super::{Lap, window};
use crate::grid::{Grid, Lattice, Target, portals_from};
use crate::topology::Topology;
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
    match target {
        Target::Cell(goal) => nearest_step(
            grid,
            [left, from],
            #[inline(always)]
            |to| grid.topology().distance_squared(to, goal),
        ),
        _ => nearest_step(grid, [left, from], |to| target.nearness(grid, to)),
    }
}

#[inline(always)]
fn nearest_step<G: Grid + ?Sized>(
    grid: &G,
    [left, from]: [Pos; 2],
    nearness: impl Fn(Pos) -> u64,
) -> Option<Pos> {
    let (mut least, mut best) = (u64::MAX - 1, None);
    // Links come last direction first, so a later one wins a tie.
    Lattice::of(grid).visit_links(
        grid.topology(),
        from,
        #[inline(always)]
        |link| {
            let distance = nearness(link.far);
            if distance <= least
                && link.far != left
                && link.far != from
                && link.price_out(grid).is_some()
            {
                (least, best) = (distance, Some(link.far));
            }
        },
    );
    for (to, _) in portals_from(grid, from).filter(|&(to, _)| to != left && to != from) {
        let distance = nearness(to);
        if distance < least {
            (least, best) = (distance, Some(to));
        }
    }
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
