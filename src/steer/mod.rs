//! Steppers that look only a little way ahead.

mod greedy;
mod lap;
mod rays;
mod window;

pub use rays::{Ray, rays};

pub(crate) use greedy::{circles, greedy_step};
pub(crate) use lap::Lap;

use crate::grid::{Grid, Target};
use crate::values::Pos;

/// How near a checked target looks from `pos`, or `u64::MAX` if there is nothing to aim at. Walls
/// among several cells are passed over, or a stepper would circle one for ever.
#[inline(always)]
fn nearness<G: Grid + ?Sized>(grid: &G, pos: Pos, target: Target<'_>) -> u64 {
    let Target::AnyOf(cells) = target else { return target.nearness(grid, pos) };
    let open = cells.iter().filter(|&&cell| grid.cost(cell) != 0);
    open.map(|&cell| Target::Cell(cell).nearness(grid, pos)).min().unwrap_or(u64::MAX)
}
