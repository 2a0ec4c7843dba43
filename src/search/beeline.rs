//! The answer to the commonest question: a goal a few steps away across open ground.

use crate::grid::{Grid, step_from};
use crate::topology::{Direction, Hex, Square, Tiling, Topology};
use crate::values::{Cost, Path, Pos};

/// Further than this, the line is seldom clear and the engines are as quick.
const LONGEST: Cost = Cost::from_steps(16);

/// Walks straight at the goal. True if no step cost more than the least that it could, which
/// proves the path the cheapest. The grid must have no portals.
#[inline]
pub(super) fn beeline<G: Grid + ?Sized>(
    grid: &G,
    tiling: Tiling,
    (start, goal): (Pos, Pos),
    path: &mut Path,
) -> bool {
    let length = tiling.estimate(start, goal);
    if length > LONGEST {
        return false;
    }
    let (min_cost, mut at) = (u32::from(grid.min_cost()), start);
    path.clear();
    path.cells.push(start);
    while at != goal {
        let direction = towards(tiling, at, goal);
        match step_from(grid, at, direction) {
            Some((to, cost)) if cost == tiling.length(direction) * min_cost => at = to,
            _ => return false,
        }
        path.cells.push(at);
    }
    path.cost = length * min_cost;
    true
}

/// A direction in which a shortest walk over open ground may set out.
#[inline]
fn towards(tiling: Tiling, from: Pos, to: Pos) -> Direction {
    Direction(match tiling {
        Tiling::Square(square) => {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            if square != Square::Four && dx.abs() == dy.abs() {
                4 + 2 * u8::from(dx != dy) + u8::from(dx < 0)
            } else if dx.abs() > dy.abs() {
                2 + u8::from(dx < 0)
            } else {
                u8::from(dy < 0)
            }
        }
        Tiling::Hex(hex) => hex_towards(hex, from, to),
    })
}

#[inline]
fn hex_towards(hex: Hex, from: Pos, to: Pos) -> u8 {
    let (q, r) = hex.axial_gap(from, to);
    match (r.signum(), 2 * q + r >= 0) {
        (-1, false) => 0,
        (-1, true) => 1,
        (0, true) => 2,
        (1, true) => 3,
        (1, false) => 4,
        _ => 5,
    }
}
