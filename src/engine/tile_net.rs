//! Plain costs in a padded layout, as the specialised engines see them.

use super::net::Net;
use crate::grid::CellLayout;
use crate::topology::{Direction, Hex, Square, Tiling, Topology};
use crate::values::{Cost, Pos};
use core::ops::Range;

/// A tiling's steps in stored columns and rows, and the units that distances are counted in.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Moves {
    pub(crate) directions: usize,
    /// How many side cells a diagonal needs open.
    pub(crate) open_needed: u8,
    /// The lengths of steps. Without diagonals the two are equal.
    pub(crate) straight: u32,
    pub(crate) diagonal: u32,
    /// Costs above this count as this: 1 makes an evenly dear map a unit one.
    pub(crate) cap: u8,
    /// Whether stored row 0 is a shifted row of hexes.
    pub(crate) first_shifted: bool,
}

impl Moves {
    /// Counts in whole steps where they all have one length, and else in the units of [`Cost`].
    #[inline]
    pub(crate) fn new(layout: &CellLayout, tiling: Tiling, whole_steps: bool) -> Self {
        let (open_needed, first_shifted) = match tiling {
            Tiling::Square(square) => (square.open_needed(), false),
            Tiling::Hex(hex) => (0, hex.is_shifted(layout.bounds.origin())),
        };
        let directions = tiling.direction_count();
        let longest = tiling.length(Direction(directions - 1));
        let (straight, diagonal) = if whole_steps && longest == Cost::ONE {
            (1, 1)
        } else {
            (Cost::ONE.0 as u32, longest.0 as u32)
        };
        let directions = directions.into();
        Self { directions, open_needed, straight, diagonal, cap: u8::MAX, first_shifted }
    }

    #[inline]
    pub(crate) fn fits_narrow(&self) -> bool {
        self.straight == 1
    }

    #[inline(always)]
    pub(crate) fn is_shifted(&self, row: usize) -> bool {
        (row & 1 == 1) != self.first_shifted
    }

    /// How far from its limit a distance must stay for every next one to be stored.
    #[inline]
    pub(crate) fn headroom(&self) -> u64 {
        2 * u64::from(u8::MAX) * u64::from(self.diagonal) + 1
    }
}

/// Evaluates `$work` with the constant `$n` set to the number of directions.
macro_rules! with_directions {
    ($moves:expr, $n:ident => $work:expr) => {
        if $moves.directions == 4 {
            const $n: usize = 4;
            $work
        } else if $moves.directions == 6 {
            const $n: usize = 6;
            $work
        } else {
            const $n: usize = 8;
            $work
        }
    };
}
pub(crate) use with_directions;

#[derive(Clone, Copy)]
pub(crate) struct TileNet<'a, const N: usize> {
    pub(crate) layout: &'a CellLayout,
    pub(crate) costs: &'a [u8],
    pub(crate) moves: Moves,
    stride: u32,
}

impl<'a, const N: usize> TileNet<'a, N> {
    #[inline(always)]
    pub(crate) fn new(layout: &'a CellLayout, costs: &'a [u8], moves: &Moves) -> Self {
        Self { layout, costs, moves: *moves, stride: layout.stride as u32 }
    }

    /// The columns and rows that a step moves by, from a shifted row of hexes or any other.
    #[inline(always)]
    pub(crate) fn shift(shifted: bool, direction: usize) -> (isize, isize) {
        let (columns, rows) = if N == 6 {
            let ([plain, moved], direction) = (&Hex::OFFSETS, direction % 6);
            let extra = (moved[direction].0 - plain[direction].0) * i32::from(shifted);
            (plain[direction].0 + extra, plain[direction].1)
        } else {
            Square::OFFSETS[direction % 8]
        };
        (columns as isize, rows as isize)
    }

    #[inline(always)]
    pub(crate) fn opposite(direction: u8) -> u8 {
        if N == 6 { (direction + 3) % 6 } else { direction ^ 1 }
    }

    #[inline(always)]
    pub(crate) fn is_shifted(&self, cell: usize) -> bool {
        // The ring of walls is row 0 of the storage, one before stored row 0.
        N == 6 && self.moves.is_shifted(self.layout.padded_row(cell) + 1)
    }

    #[inline(always)]
    pub(crate) fn offset(&self, cell: usize, (columns, rows): (isize, isize)) -> usize {
        cell.wrapping_add_signed(columns + rows * self.stride as isize)
    }

    /// The indices from a cell's upper left neighbour to its lower right one. Slicing by this once
    /// spares the bounds checks of [`Self::in_block`].
    #[inline(always)]
    pub(crate) fn block(&self, cell: usize) -> Range<usize> {
        let first = (cell as u32).wrapping_sub(self.stride + 1) as usize;
        first..first + 2 * self.stride as usize + 3
    }

    /// Where a neighbour is within a block.
    #[inline(always)]
    pub(crate) fn in_block(&self, (columns, rows): (isize, isize)) -> usize {
        (rows + 1) as usize * self.stride as usize + (columns + 1) as usize
    }

    #[inline(always)]
    pub(crate) fn neighbour(&self, cell: usize, direction: usize) -> usize {
        self.offset(cell, Self::shift(self.is_shifted(cell), direction))
    }

    /// Whether the corner rule allows a step. It is the same both ways.
    #[inline(always)]
    pub(crate) fn is_clear(&self, cell: usize, direction: usize) -> bool {
        let (columns, rows) = Self::shift(false, direction);
        let open = |shift| u8::from(self.is_open(self.offset(cell, shift)));
        N != 8 || direction < 4 || open((columns, 0)) + open((0, rows)) >= self.moves.open_needed
    }

    /// What a step in that direction into `cell` costs; 0 on a wall.
    #[inline(always)]
    pub(crate) fn entry(&self, cell: usize, direction: usize) -> u64 {
        let Moves { straight, diagonal, cap, .. } = self.moves;
        let length = if N == 8 && direction >= 4 { diagonal } else { straight };
        u64::from(self.costs.get(cell).map_or(0, |&cost| cost.min(cap))) * u64::from(length)
    }
}

impl<const N: usize> Net for TileNet<'_, N> {
    #[inline(always)]
    fn index(&self, pos: Pos) -> Option<usize> {
        self.layout.index(pos)
    }

    #[inline(always)]
    fn pos(&self, cell: usize) -> Pos {
        self.layout.pos_at(self.layout.place_of(cell))
    }

    #[inline(always)]
    fn is_open(&self, cell: usize) -> bool {
        self.costs.get(cell).is_some_and(|&cost| cost != 0)
    }

    #[inline(always)]
    fn directions(&self) -> u8 {
        N as u8
    }

    #[inline(always)]
    fn step_from(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        let to = self.neighbour(cell, direction.into());
        let cost = self.entry(to, direction.into());
        (cost != 0 && self.is_clear(cell, direction.into())).then_some((to, cost))
    }

    #[inline(always)]
    fn step_into(&self, cell: usize, direction: u8) -> Option<(usize, u64)> {
        let cost = self.entry(cell, direction.into());
        let from = self.neighbour(cell, direction.into());
        (cost != 0 && self.is_clear(cell, direction.into())).then_some((from, cost))
    }
}
