//! Jump point search, for evenly priced ground with diagonals of length √2.
//!
//! Only jump points enter the queue. From each, the search follows the directions worth taking,
//! and from every cell of a diagonal it reads off the two straight runs that branch from it.

use super::aimed_wave::Answer;
use super::shortest::Shortest;
use crate::engine::{Queue, prefetch};
use crate::grid::{CellLayout, JumpCell, Jumps, Run, is_live, live_runs, open_around, run};
use crate::topology::Square;
use crate::values::{Cost, Path, Pos};
use alloc::vec::Vec;
use core::iter::successors;

const STRAIGHT: u64 = Cost::ONE.0;
const DIAGONAL: u64 = Cost::DIAGONAL.0;
/// The queue orders keys only down to this many bits, so that its ring reaches further.
const COARSENESS: u32 = 6;
/// The search asks whether to give up after each so many expansions.
const EXPANSIONS_PER_CHECK: usize = 256;
/// By direction: itself and, for a diagonal, its two straight parts.
const ONWARD: [u8; 8] = [1, 2, 4, 8, 0b0001_0101, 0b0010_1010, 0b0100_0110, 0b1000_1001];

/// A cell as reached by one path.
#[derive(Clone, Copy, Debug)]
struct Node {
    cell: u32,
    /// Columns and rows still to go to the goal.
    gap: (i32, i32),
    length: u32,
    parent: u32,
    arrival: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct JumpSearch {
    shortest: Shortest,
    queue: Queue<Node, true>,
    /// The gaps of the goal and of the jump points before it, back to the start.
    turns: Vec<(i32, i32)>,
    pub(super) expansions: usize,
}

#[inline(always)]
fn octile((dx, dy): (i32, i32)) -> u64 {
    let (dx, dy) = (u64::from(dx.unsigned_abs()), u64::from(dy.unsigned_abs()));
    dx.max(dy) * STRAIGHT + dx.min(dy) * (DIAGONAL - STRAIGHT)
}

/// One query in progress.
struct Scan<'a> {
    jumps: &'a Jumps,
    cells: &'a [JumpCell],
    shortest: &'a mut Shortest,
    queue: &'a mut Queue<Node, true>,
    /// The node being expanded.
    parent: u32,
    /// The shortest path to the goal so far, and the last jump point on it.
    best: (u64, u32),
}

impl JumpSearch {
    /// Both ends are open cells, and every open cell costs `cost`.
    pub(super) fn find(
        &mut self,
        (layout, jumps, cost): (&CellLayout, &Jumps, u8),
        (start, goal): (Pos, Pos),
        path: &mut Path,
        give_up: &mut dyn FnMut(usize) -> bool,
    ) -> Answer {
        let Some(cell) = layout.index(start) else { return Answer::Declined };
        self.shortest.reset(self.queue.items().map(|node| node.cell), layout.len);
        let gap = (goal.x - start.x, goal.y - start.y);
        self.shortest.note(cell as u32, 0);
        self.queue.reset(octile(gap) >> COARSENESS);
        self.queue.push(
            octile(gap) >> COARSENESS,
            Node { cell: cell as u32, gap, length: 0, parent: 0, arrival: 0 },
        );
        self.expansions = 0;

        // One expansion adds no more than this to a length, which must fit in 32 bits.
        let (columns, rows) = layout.size();
        let longest = u64::from(u32::MAX).saturating_sub((columns + rows) as u64 * DIAGONAL);
        let cells = &jumps.cells[..];
        let (shortest, queue) = (&mut self.shortest, &mut self.queue);
        let mut scan = Scan { jumps, cells, shortest, queue, parent: 0, best: (u64::MAX, 0) };
        while let Some((key, index)) = scan.queue.pop_number() {
            if key << COARSENESS >= scan.best.0 {
                break;
            }
            let node = scan.queue.item(index);
            let length = u64::from(node.length);
            if node.length > scan.shortest.of(node.cell)
                || (scan.best.0 != u64::MAX && length + octile(node.gap) >= scan.best.0)
            {
                continue;
            }
            if length >= longest {
                return Answer::Declined;
            }
            self.expansions += 1;
            if self.expansions.is_multiple_of(EXPANSIONS_PER_CHECK) {
                if give_up(EXPANSIONS_PER_CHECK * 16) {
                    return Answer::Unreachable;
                }
                scan.shortest.grow(scan.queue.items().len(), layout.len);
            }
            scan.parent = index;
            scan.expand(node);
        }
        let (length, last) = scan.best;
        if length == u64::MAX {
            return Answer::Unreachable;
        }
        self.trace(last, goal, path);
        path.cost = Cost(length) * cost.into();
        Answer::Found
    }

    /// Each leg is diagonal first.
    fn trace(&mut self, last: u32, goal: Pos, path: &mut Path) {
        let before = |&index: &u32| (index != 0).then(|| self.queue.item(index).parent);
        self.turns.clear();
        self.turns.push((0, 0));
        self.turns.extend(successors(Some(last), before).map(|index| self.queue.item(index).gap));
        path.clear();
        for pair in self.turns.windows(2).rev() {
            let mut at = Pos::new(goal.x - pair[1].0, goal.y - pair[1].1);
            let (dx, dy) = (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1);
            let (diagonal, slant) = ((dx.signum(), dy.signum()), dx.abs().min(dy.abs()));
            let straight = if dx.abs() > dy.abs() { (diagonal.0, 0) } else { (0, diagonal.1) };
            for ((x, y), steps) in [(diagonal, slant), (straight, dx.abs().max(dy.abs()) - slant)] {
                path.cells
                    .extend((0..steps).map(|step| Pos::new(at.x + x * step, at.y + y * step)));
                at = Pos::new(at.x + x * steps, at.y + y * steps);
            }
        }
        path.cells.push(goal);
    }
}

/// A point on a scan: the cell, what is left to the goal, and the length so far.
#[derive(Clone, Copy)]
struct Point {
    cell: usize,
    gap: (i32, i32),
    length: u64,
}

impl Scan<'_> {
    #[inline(always)]
    fn advance(&self, from: Point, direction: usize, steps: usize, step_length: u64) -> Point {
        let (dx, dy) = Square::OFFSETS[direction];
        Point {
            cell: from.cell.wrapping_add_signed(self.jumps.offsets[direction] * steps as isize),
            gap: (from.gap.0 - dx * steps as i32, from.gap.1 - dy * steps as i32),
            length: from.length + step_length * steps as u64,
        }
    }

    #[inline(always)]
    fn expand(&mut self, node: Node) {
        let from = Point { cell: node.cell as usize, gap: node.gap, length: node.length.into() };
        let (turns, arrival) = (self.jumps.turns, usize::from(node.arrival % 8));
        let around = open_around(&self.cells[from.cell]);
        let worth = if self.parent == 0 {
            u8::MAX
        } else {
            ONWARD[arrival] | turns.forced[arrival][around]
        };
        let ways = worth & turns.legal[around];
        self.look_for_goal(from);
        let (mut straights, mut diagonals) = (ways & live_runs(&self.cells[from.cell]), ways >> 4);
        while straights != 0 {
            self.straight(from, straights.trailing_zeros() as usize % 4);
            straights &= straights - 1;
        }
        while diagonals != 0 {
            self.diagonal(from, 4 + diagonals.trailing_zeros() as usize % 4);
            diagonals &= diagonals - 1;
        }
    }

    #[inline(always)]
    fn straight(&mut self, mut from: Point, direction: usize) {
        let mut ahead = run(&self.cells[from.cell], direction);
        while !ahead.is_dead_end() {
            if !ahead.goes_further() {
                return self
                    .reach(self.advance(from, direction, ahead.steps(), STRAIGHT), direction);
            }
            from = self.advance(from, direction, Run::LONGEST, STRAIGHT);
            ahead = run(&self.cells[from.cell], direction);
        }
    }

    #[inline(always)]
    fn diagonal(&mut self, from: Point, direction: usize) {
        let (dx, dy) = Square::OFFSETS[direction];
        let (vertical, horizontal) = (usize::from(dy < 0), 2 + usize::from(dx < 0));
        let (turns, offset) = (self.jumps.turns, self.jumps.offsets[direction]);
        (2..6)
            .for_each(|steps| prefetch(self.cells, from.cell.wrapping_add_signed(offset * steps)));
        let (branches, ends) = ([vertical, horizontal], &turns.ends[direction % 4]);
        let forced = &turns.forced[direction];
        let (mut cell, mut steps) = (from.cell, 0);
        loop {
            // Most cells of a diagonal need nothing done.
            let here = loop {
                (cell, steps) = (cell.wrapping_add_signed(offset), steps + 1);
                let here = &self.cells[cell];
                if is_live(here, branches) | ends[open_around(here)] {
                    break here;
                }
            };
            if forced[open_around(here)] != 0 {
                self.reach(self.advance(from, direction, steps, DIAGONAL), direction);
                break;
            }
            if !run(here, vertical).is_dead_end() {
                self.straight(self.advance(from, direction, steps, DIAGONAL), vertical);
            }
            if !run(here, horizontal).is_dead_end() {
                self.straight(self.advance(from, direction, steps, DIAGONAL), horizontal);
            }
            if turns.legal[open_around(here)] & 1 << direction == 0 {
                break;
            }
        }
        let abreast = (from.gap.0 * dx).min(from.gap.1 * dy);
        if (abreast as u32).wrapping_sub(1) < steps as u32 {
            self.look_for_goal(self.advance(from, direction, abreast as usize, DIAGONAL));
        }
    }

    /// Notes the path if the goal is in plain sight along a row or a column.
    #[inline(always)]
    fn look_for_goal(&mut self, mut from: Point) {
        let (dx, dy) = from.gap;
        if dx != 0 && dy != 0 {
            return;
        }
        let direction = if dx == 0 { usize::from(dy < 0) } else { 2 + usize::from(dx < 0) };
        let mut left = (dx + dy).unsigned_abs() as usize;
        let length = from.length + left as u64 * STRAIGHT;
        while left > Run::LONGEST && run(&self.cells[from.cell], direction).goes_further() {
            (from, left) =
                (self.advance(from, direction, Run::LONGEST, STRAIGHT), left - Run::LONGEST);
        }
        if left <= run(&self.cells[from.cell], direction).steps() && length < self.best.0 {
            self.best = (length, self.parent);
        }
    }

    #[inline(always)]
    fn reach(&mut self, Point { cell, gap, length }: Point, arrival: usize) {
        if (length as u32) < self.shortest.of(cell as u32) {
            self.shortest.note(cell as u32, length as u32);
            // Its turn may come at once, and a wrong guess at a branch should not wait on memory.
            for offset in [0, self.jumps.offsets[0], self.jumps.offsets[1]] {
                prefetch(self.cells, cell.wrapping_add_signed(offset));
            }
            let key = (length + octile(gap)) >> COARSENESS;
            let (cell, length, arrival) = (cell as u32, length as u32, arrival as u8);
            self.queue.push(key, Node { cell, gap, length, parent: self.parent, arrival });
        }
    }
}
