//! What jump point search needs to know of each open cell, kept current under edits.
//!
//! Of the equally short paths between two cells, the search follows only those that take their
//! diagonals first. Such a path has reason to turn otherwise only beside the corner of a wall: at a
//! jump point. Each cell records how far off the next one lies in the four straight directions.

use super::layout::CellLayout;
use crate::topology::Square;
use alloc::{vec, vec::Vec};

/// What lies ahead in one straight direction: a wall or a jump point, and after how many steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Run(u8);

impl Run {
    /// The longest run that is counted. Beyond it, look again from this many cells on.
    pub(crate) const LONGEST: usize = 126;
    const FURTHER: u8 = 127;
    const JUMP_POINT: u8 = 128;
    /// One cell in so many treats a long dead end as if it might not be one. An edit changes no
    /// run behind such a cell, which bounds its cost.
    const CHECKPOINT: usize = 1024;

    /// Whether a wall is known to come first.
    #[inline(always)]
    pub(crate) fn is_dead_end(self) -> bool {
        self.0 < Self::JUMP_POINT
    }

    #[inline(always)]
    pub(crate) fn goes_further(self) -> bool {
        self.steps() > Self::LONGEST
    }

    /// The open cells before the wall, or up to the jump point.
    #[inline(always)]
    pub(crate) fn steps(self) -> usize {
        usize::from(self.0 & Self::FURTHER)
    }

    /// This run as seen from `cell`, one step further back.
    #[inline(always)]
    fn seen_from(self, cell: usize) -> Self {
        match self.goes_further() {
            false => Self(self.0 + 1),
            true if cell.is_multiple_of(Self::CHECKPOINT) => Self(self.0 | Self::JUMP_POINT),
            true => self,
        }
    }
}

/// Four runs, then a bit for each open neighbour, both by direction. An array, because zeroed
/// arrays cost nothing to allocate.
pub(crate) type JumpCell = [u8; 5];

#[inline(always)]
pub(crate) fn run(cell: &JumpCell, direction: usize) -> Run {
    Run(cell[direction % 4])
}

/// A bit for each straight direction whose run is not a dead end.
#[inline(always)]
pub(crate) fn live_runs(cell: &JumpCell) -> u8 {
    // The product gathers the top bit of each byte in its own top four.
    (live_flags(cell).wrapping_mul(0x0020_4081) >> 28) as u8
}

/// Whether either of two runs is not a dead end.
#[inline(always)]
pub(crate) fn is_live(cell: &JumpCell, [one, other]: [usize; 2]) -> bool {
    live_flags(cell) & (0xFF << (8 * one) | 0xFF << (8 * other)) != 0
}

#[inline(always)]
fn live_flags(cell: &JumpCell) -> u32 {
    u32::from_le_bytes([cell[0], cell[1], cell[2], cell[3]])
        & u32::from_le_bytes([Run::JUMP_POINT; 4])
}

#[inline(always)]
pub(crate) fn open_around(cell: &JumpCell) -> usize {
    cell[4].into()
}

/// Sets of directions under one corner rule, by the set of open neighbours.
#[derive(Debug)]
pub(crate) struct Turns {
    pub(crate) legal: [u8; 256],
    /// By the direction of arrival: the turns that only a wall makes worth taking.
    pub(crate) forced: [[u8; 256]; 8],
    /// By diagonal direction: whether a path that arrives so must turn or stop.
    pub(crate) ends: [[bool; 256]; 4],
    /// Whether some straight arrival has a forced turn.
    is_jump_point: [bool; 256],
}

const fn bit((dx, dy): (i32, i32)) -> u8 {
    let mut direction = 0;
    while Square::OFFSETS[direction].0 != dx || Square::OFFSETS[direction].1 != dy {
        direction += 1;
    }
    1 << direction
}

impl Turns {
    /// For the rule that a diagonal needs so many side cells open.
    #[inline]
    pub(crate) fn of(open_needed: u8) -> &'static Self {
        static TURNS: [Turns; 3] = [Turns::new(0), Turns::new(1), Turns::new(2)];
        &TURNS[usize::from(open_needed)]
    }

    const fn new(open_needed: u32) -> Self {
        let mut turns = Self {
            ends: [[false; 256]; 4],
            legal: [0; 256],
            forced: [[0; 256]; 8],
            is_jump_point: [false; 256],
        };
        let mut case = 0;
        while case < 2 * 8 * 256 {
            let (forcing, direction, around) = (case >= 8 * 256, case / 256 % 8, case % 256);
            let (open, step @ (dx, dy)) = (around as u8, Square::OFFSETS[direction]);
            if forcing {
                let (one, other) =
                    if direction < 4 { ((dy, dx), (-dy, -dx)) } else { ((-dx, 0), (0, -dy)) };
                let forced = forced_by(one, step, open, open_needed)
                    | forced_by(other, step, open, open_needed);
                turns.forced[direction][around] = forced & turns.legal[around];
                if direction >= 4 {
                    turns.ends[direction - 4][around] = turns.forced[direction][around] != 0
                        || turns.legal[around] & 1 << direction == 0;
                }
                let can_arrive = direction < 4 && open & bit((-dx, -dy)) != 0;
                turns.is_jump_point[around] |= can_arrive && turns.forced[direction][around] != 0;
            } else if direction < 4
                || (open & (bit((dx, 0)) | bit((0, dy)))).count_ones() >= open_needed
            {
                turns.legal[around] |= open & bit(step);
            }
            case += 1;
        }
        turns
    }
}

/// The turns towards `side` that a wall forces on a path that arrives by `step`.
const fn forced_by(side: (i32, i32), step: (i32, i32), open: u8, open_needed: u32) -> u8 {
    let is_straight = step.0 == 0 || step.1 == 0;
    if open_needed == 2 {
        // The path has just cleared the wall, which it could not have passed diagonally.
        let cleared = is_straight && open & bit((side.0 - step.0, side.1 - step.1)) == 0;
        if cleared { bit(side) | bit((side.0 + step.0, side.1 + step.1)) } else { 0 }
    } else if open & bit(side) != 0 {
        0
    } else {
        // The path is alongside the wall, and may cut round it.
        bit(if side.0 == 0 { (step.0, side.1) } else { (side.0, step.1) })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Jumps {
    pub(crate) turns: &'static Turns,
    /// In the layout of the costs. Those of walls mean nothing.
    pub(crate) cells: Vec<JumpCell>,
    pub(crate) offsets: [isize; 8],
    pub(crate) jump_points: usize,
}

impl Jumps {
    pub(super) fn new(layout: &CellLayout, square: Square, costs: &[u8]) -> Self {
        let offsets =
            Square::OFFSETS.map(|(dx, dy)| dx as isize + dy as isize * layout.stride as isize);
        let turns = Turns::of(square.open_needed());
        let mut jumps = Self { turns, cells: vec![[0; 5]; layout.len], offsets, jump_points: 0 };
        // A run builds on the next cell's: north and west on the way down, the rest on the way up.
        for cell in (0..costs.len()).filter(|&cell| costs[cell] != 0) {
            jumps.survey(cell, costs);
            jumps.measure(cell, 1);
            jumps.measure(cell, 3);
        }
        for cell in (0..costs.len()).rev().filter(|&cell| costs[cell] != 0) {
            jumps.measure(cell, 0);
            jumps.measure(cell, 2);
        }
        jumps
    }

    /// Catches up with `edited` having become a wall or stopped being one.
    pub(super) fn toggle(&mut self, edited: usize, costs: &[u8]) {
        let (offsets, is_open) = (self.offsets, |cell: usize| costs[cell] != 0);
        let block: [usize; 9] =
            core::array::from_fn(|at| edited.wrapping_add_signed(*offsets.get(at).unwrap_or(&0)));
        for cell in block {
            if is_open(cell) != (cell == edited) {
                self.jump_points -=
                    usize::from(self.turns.is_jump_point[open_around(&self.cells[cell])]);
            }
            if is_open(cell) {
                self.survey(cell, costs);
            }
        }
        for direction in 0..4 {
            let (back, side) = (-offsets[direction], offsets[direction ^ 2]);
            for line in [-side, 0, side] {
                // Three cells of the line have new surroundings. Behind them, a run changes only
                // if the one ahead of it has.
                let mut cell = edited.wrapping_add_signed(line - back);
                for passed in 0.. {
                    let changed = costs.get(cell).is_some_and(|&cost| cost != 0)
                        && self.measure(cell, direction);
                    if !changed && passed >= 3 {
                        break;
                    }
                    cell = cell.wrapping_add_signed(back);
                }
            }
        }
    }

    #[inline(always)]
    fn survey(&mut self, cell: usize, costs: &[u8]) {
        let is_open =
            |direction: usize| costs[cell.wrapping_add_signed(self.offsets[direction])] != 0;
        let around =
            (0..8).fold(0, |bits, direction| bits | u8::from(is_open(direction)) << direction);
        self.cells[cell][4] = around;
        self.jump_points += usize::from(self.turns.is_jump_point[usize::from(around)]);
    }

    /// Returns whether the run has changed.
    #[inline(always)]
    fn measure(&mut self, cell: usize, direction: usize) -> bool {
        let next = &self.cells[cell.wrapping_add_signed(self.offsets[direction])];
        let Run(new) = if open_around(&self.cells[cell]) & 1 << direction == 0 {
            Run(0)
        } else if self.turns.forced[direction][open_around(next)] != 0 {
            Run(Run::JUMP_POINT + 1)
        } else {
            run(next, direction).seen_from(cell)
        };
        core::mem::replace(&mut self.cells[cell][direction], new) != new
    }
}
