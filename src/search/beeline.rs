//! The answer to the commonest question: a goal across open or lightly cluttered ground.
//!
//! A path that only ever steps towards the goal, on the cheapest ground, is the cheapest of all. It
//! uses two directions, so a depth-first walk finds one quickly where there are many.

use crate::grid::{Grid, cost_or_wall};
use crate::topology::{Hex, Square, Tiling, Topology};
use crate::values::{Cost, Path, Pos};
use alloc::vec::Vec;

/// The walk gives up after backing out of this many cells, and one for every two that it has gained.
const LEAST_PATIENCE: usize = 4;

/// Corners leave such a walk less room, so further than this the other engines are as quick.
const LONGEST_WITH_DIAGONALS: Cost = Cost::from_steps(16);

/// One of the two directions, and how many steps are still to be taken in it.
#[derive(Clone, Copy)]
struct Leg {
    /// From a plain cell and from a shifted hex.
    offsets: [(i32, i32); 2],
    left: u32,
}

/// True if it has found a path within `max_cost` and written it. It knows nothing of a grid but
/// its costs.
#[inline]
pub(super) fn beeline<G: Grid + ?Sized>(
    grid: &G,
    tiling: Tiling,
    ends: (Pos, Pos),
    max_cost: Option<Cost>,
    path: &mut Path,
) -> bool {
    path.clear();
    path.cost = tiling.estimate(ends.0, ends.1) * grid.min_cost().max(1).into();
    max_cost.is_none_or(|limit| path.cost <= limit)
        && legs(tiling, ends)
            .is_some_and(|legs| walk((grid, tiling), ends.0, legs, &mut path.cells))
}

#[inline]
fn legs(tiling: Tiling, (start, goal): (Pos, Pos)) -> Option<[Leg; 2]> {
    let (dx, dy) = (goal.x - start.x, goal.y - start.y);
    let leg = |offset, left: i32| Leg { offsets: [offset; 2], left: left.unsigned_abs() };
    match tiling {
        Tiling::Square(Square::Four) => {
            Some([leg((0, dy.signum()), dy), leg((dx.signum(), 0), dx)])
        }
        Tiling::Square(_) if tiling.estimate(start, goal) > LONGEST_WITH_DIAGONALS => None,
        Tiling::Square(_) => {
            let straight = if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
            let diagonal = leg((dx.signum(), dy.signum()), dx.abs().min(dy.abs()));
            Some([leg(straight, dx.abs() - dy.abs()), diagonal])
        }
        Tiling::Hex(hex) => Some(hex_legs(hex, (start, goal))),
    }
}

/// A gap in cube coordinates is the sum of steps in two neighbouring directions.
#[inline]
fn hex_legs(hex: Hex, (start, goal): (Pos, Pos)) -> [Leg; 2] {
    let (q, r) = hex.axial_gap(start, goal);
    // Each is how far the gap reaches along one direction, when the next is the other.
    let reaches = [-q - r, -r, q, q + r, r, -q];
    let first = (0..6).find(|&way| reaches[way] >= 0 && reaches[(way + 2) % 6] >= 0).unwrap_or(0);
    [(first, reaches[first]), ((first + 1) % 6, reaches[(first + 2) % 6])].map(|(way, left)| {
        let offsets = Hex::OFFSETS.map(|offsets| offsets[way]);
        Leg {
            offsets: offsets.map(|(x, y)| if hex.is_flat() { (y, x) } else { (x, y) }),
            left: left as u32,
        }
    })
}

/// Takes the leg with more steps left where it can, which keeps both open for longest.
#[inline(always)]
fn walk<G: Grid + ?Sized>(
    (grid, tiling): (&G, Tiling),
    start: Pos,
    mut legs: [Leg; 2],
    cells: &mut Vec<Pos>,
) -> bool {
    let (min_cost, mut at, mut tried) = (grid.min_cost().max(1), start, 0);
    let (mut backed_out, mut furthest) = (0, 0);
    let open_needed = match tiling {
        Tiling::Square(square) if square != Square::Four => square.open_needed(),
        _ => 0,
    };
    let is_shifted = |pos: Pos| matches!(tiling, Tiling::Hex(hex) if hex.is_shifted(pos));
    let ahead = |at: Pos, leg: &Leg| {
        let (dx, dy) = leg.offsets[usize::from(is_shifted(at))];
        Pos::new(at.x.wrapping_add(dx), at.y.wrapping_add(dy))
    };
    let is_open = |x: i32, y: i32| u8::from(grid.cost(Pos::new(x, y)) != 0);
    while legs[0].left + legs[1].left > 0 {
        let leg = &mut legs[usize::from(legs[1].left > legs[0].left) ^ (tried & 1)];
        if tried < 2 {
            let to = ahead(at, leg);
            let is_clear = || {
                open_needed == 0
                    || is_open(at.x, to.y) + is_open(to.x, at.y) >= open_needed
                    || at.x == to.x
                    || at.y == to.y
            };
            tried += 1;
            if leg.left > 0 && cost_or_wall(grid, to) == min_cost && is_clear() {
                cells.push(at);
                (at, leg.left, tried) = (to, leg.left - 1, 0);
            }
            continue;
        }
        (backed_out, furthest) = (backed_out + 1, cells.len().max(furthest));
        let Some(before) = cells.pop().filter(|_| backed_out <= LEAST_PATIENCE + furthest / 2)
        else {
            return false;
        };
        let taken = usize::from(ahead(before, &legs[0]) != at);
        legs[taken].left += 1;
        (at, tried) = (before, 1 + (taken ^ usize::from(legs[1].left > legs[0].left)));
    }
    cells.push(at);
    true
}
