//! A* in a small box on the stack, for a goal just round a corner. It is over before a larger
//! engine would have cleared its memory.

use super::aimed_wave::{Answer, Job};
use crate::engine::{Moves, TileNet};
use crate::grid::Turns;
use crate::values::{Cost, Path, Pos};

/// Cells of the box are numbered row by row in one byte.
const SIDE: i32 = 16;
/// The furthest goal that is tried, in columns or rows.
const REACH: i32 = 6;
const MOST_EXPANSIONS: usize = 32;

/// A loop that is written out, so that each direction's offsets are constants.
macro_rules! each_direction {
    ($count:expr, $way:ident => $body:block) => {
        each_direction!($count, $way, $body, 0 1 2 3 4 5 6 7)
    };
    ($count:expr, $way:ident, $body:block, $($number:literal)*) => {
        $(if const { $number < $count } { let $way: usize = $number; $body })*
    };
}

/// Returns the answer and the number of expansions. `cost` takes stored columns and rows from the
/// start, and is asked only about cells beside the start or an open one.
#[inline]
pub(super) fn search_nearby<const N: usize>(
    job: &Job<'_>,
    goal: Pos,
    cost: impl Fn(isize, isize) -> u8,
    path: &mut Path,
) -> (Answer, usize) {
    let (Some(start), Some(goal)) = (job.layout.place(job.start), job.layout.place(goal)) else {
        return (Answer::Declined, 0);
    };
    let gap = (goal.0 as i32 - start.0 as i32, goal.1 as i32 - start.1 as i32);
    if gap.0.abs().max(gap.1.abs()) > REACH {
        return (Answer::Declined, 0);
    }
    let moves = Moves::new(job.layout, job.tiling, false);
    // A king's diagonal costs one unit more, which breaks ties and is taken off at the end.
    let hair = u32::from(N == 8 && moves.diagonal == moves.straight);
    let first = (SIDE / 2 - gap.0 / 2, SIDE / 2 - gap.1 / 2);
    let last = (first.0 + gap.0, first.1 + gap.1);
    let is_shifted = |y: i32| moves.is_shifted(start.1.wrapping_add_signed((y - first.1) as isize));
    let estimate = |(x, y): (i32, i32)| {
        let (dx, dy) = (x.abs_diff(last.0), y.abs_diff(last.1));
        let length = match N {
            4 => (dx + dy) * moves.straight,
            6 => {
                let halves = (2 * x + i32::from(is_shifted(y)))
                    .abs_diff(2 * last.0 + i32::from(is_shifted(last.1)));
                dy.max((dy + halves) / 2) * moves.straight
            }
            _ => dx.abs_diff(dy) * moves.straight + dx.min(dy) * moves.diagonal,
        };
        length * u32::from(job.min_cost)
    };
    let number = |(x, y): (i32, i32)| usize::from((y * SIDE + x) as u8);
    let legal = &Turns::of(moves.open_needed).legal;

    // For each cell, the complement of its cost and of the direction that entered it.
    let mut best = [0_u32; 256];
    // A total and a cell, highest total first.
    let (mut waiting, mut count) = ([0_u32; 64], 1);
    best[number(first)] = !0;
    waiting[0] = estimate(first) << 8 | number(first) as u32;
    for expansions in 0..MOST_EXPANSIONS {
        if count == 0 {
            return (Answer::Unreachable, expansions);
        }
        count -= 1;
        let cell = waiting[count % 64] as u8;
        let (at @ (x, y), so_far) =
            ((i32::from(cell) % SIDE, i32::from(cell) / SIDE), !best[usize::from(cell)] >> 3);
        if at == last {
            let back = |&(x, y): &(i32, i32)| {
                let way = TileNet::<N>::opposite(!best[number((x, y))] as u8 & 7);
                let (dx, dy) = TileNet::<N>::shift(is_shifted(y), way.into());
                ((x, y) != first).then_some((x + dx as i32, y + dy as i32))
            };
            path.clear();
            for (x, y) in core::iter::successors(Some(last), back) {
                let (column, row) = (start.0 as i32 + x - first.0, start.1 as i32 + y - first.1);
                path.cells.push(job.layout.pos_at((column as usize, row as usize)));
            }
            path.cells.reverse();
            path.cost = Cost((so_far - hair * (so_far % Cost::ONE.0 as u32)).into());
            return (Answer::Found, expansions);
        }
        if x.min(y) == 0 || x.max(y) == SIDE - 1 || count + N > waiting.len() {
            return (Answer::Declined, expansions);
        }
        let (shifted, mut costs, mut open) = (is_shifted(y), [0; N], 0);
        for (way, slot) in costs.iter_mut().enumerate() {
            let (dx, dy) = TileNet::<N>::shift(shifted, way);
            *slot = cost((x - first.0) as isize + dx, (y - first.1) as isize + dy);
            open |= usize::from(*slot != 0) << way;
        }
        let ways = if N == 8 { legal[open].into() } else { open };
        each_direction!(N, way => {
            let (length, hair) =
                if N == 8 && way >= 4 { (moves.diagonal, hair) } else { (moves.straight, 0) };
            let (dx, dy) = TileNet::<N>::shift(shifted, way);
            let next = cell.wrapping_add_signed((dy * SIDE as isize + dx) as i8);
            let (through, known) = (so_far + length * u32::from(costs[way % N]) + hair, &mut best[usize::from(next)]);
            if ways >> way & 1 == 1 && !(through << 3 | 7) > *known {
                *known = !(through << 3 | way as u32);
                let total = (through + estimate((x + dx as i32, y + dy as i32))) << 8;
                let mut slot = count;
                while slot > 0 && waiting[(slot - 1) % 64] < total {
                    waiting[slot % 64] = waiting[(slot - 1) % 64];
                    slot -= 1;
                }
                (waiting[slot % 64], count) = (total | u32::from(next), count + 1);
            }
        });
    }
    (Answer::Declined, MOST_EXPANSIONS)
}
