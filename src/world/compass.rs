//! The directions of the built-in tilings as vectors, on regular cells one apart with hexes pointy.
//! Where a function takes an `Option<Hex>`, `None` means squares.

use super::vector::Vector;
use crate::topology::{Direction, Hex, Square};
use crate::values::Pos;
use core::f64::consts::FRAC_1_SQRT_2 as SLANT;

/// The distance between rows of hexes: √3/2.
pub(super) const HEX_ROW: f64 = 0.866_025_403_784_438_6;

/// The unit vector of each direction.
const SQUARE_WAYS: [Vector; 8] = [
    [0.0, 1.0],
    [0.0, -1.0],
    [1.0, 0.0],
    [-1.0, 0.0],
    [SLANT, SLANT],
    [-SLANT, -SLANT],
    [SLANT, -SLANT],
    [-SLANT, SLANT],
];
const HEX_WAYS: [Vector; 6] =
    [[-0.5, -HEX_ROW], [0.5, -HEX_ROW], [1.0, 0.0], [0.5, HEX_ROW], [-0.5, HEX_ROW], [-1.0, 0.0]];

/// The direction to each cell of the block of nine round a cell, by row and column.
type Directions = [[Option<Direction>; 3]; 3];
const SQUARE_DIRECTIONS: Directions = directions(&Square::OFFSETS);
const HEX_DIRECTIONS: [Directions; 2] =
    [directions(&Hex::OFFSETS[0]), directions(&Hex::OFFSETS[1])];

const fn directions(offsets: &[(i32, i32)]) -> Directions {
    let (mut table, mut way) = ([[None; 3]; 3], 0);
    while way < offsets.len() {
        let (x, y) = offsets[way];
        table[(y + 1) as usize][(x + 1) as usize] = Some(Direction(way as u8));
        way += 1;
    }
    table
}

#[inline(always)]
pub(super) fn unit_vector(hex: Option<Hex>, direction: Direction) -> Vector {
    let ways: &[Vector] = if hex.is_some() { &HEX_WAYS } else { &SQUARE_WAYS };
    ways[usize::from(direction.0)]
}

/// The direction between two cells of one map, if they touch other than across a seam.
#[inline(always)]
pub(super) fn direction_between(hex: Option<Hex>, from: Pos, to: Pos) -> Option<Direction> {
    let offset = Pos::new(to.x - from.x, to.y - from.y);
    let (table, Pos { x, y }) = match hex {
        None => (&SQUARE_DIRECTIONS, offset),
        Some(hex) => (&HEX_DIRECTIONS[usize::from(hex.is_shifted(from))], hex.pointy(offset)),
    };
    *table.get((y + 1) as usize)?.get((x + 1) as usize)?
}

#[inline(always)]
pub(super) fn is_diagonal(on_squares: Direction) -> bool {
    on_squares.0 >= 4
}

/// The two straight directions, across and then down or up, on either side of a vector.
#[inline(always)]
pub(super) fn sides_towards([x, y]: Vector) -> [Direction; 2] {
    [Direction(2 + u8::from(x < 0.0)), Direction(u8::from(y < 0.0))]
}
