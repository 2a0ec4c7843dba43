use super::{Builtin, Corner, Direction, Topology};
use crate::values::{Cost, Pos};

/// Square cells, with a rule for diagonal steps.
///
/// Directions are numbered as below, so the straight ones come first:
///
/// ```text
/// 5 1 6
/// 3 . 2
/// 7 0 4
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Square {
    /// No diagonals.
    #[default]
    #[doc(alias = "Manhattan", alias = "Cardinal")]
    Four,
    /// Diagonals of length √2 that need both side cells open.
    #[doc(alias = "Octile")]
    Eight,
    /// Diagonals of length √2 that need one side cell open, and so may cut a corner.
    EightCut,
    /// Diagonals of length √2 that may squeeze between two walls.
    EightSqueeze,
    /// The roguelike move: diagonals of length 1 that may squeeze between two walls.
    /// Straight steps win ties.
    #[doc(alias = "Chebyshev")]
    King,
}

impl Square {
    /// Opposite directions differ in their lowest bit.
    pub(crate) const OFFSETS: [(i32, i32); 8] =
        [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (1, -1), (-1, 1)];

    /// How many side cells a diagonal needs open.
    #[inline]
    pub(crate) const fn open_needed(self) -> u8 {
        match self {
            Self::Four | Self::Eight => 2,
            Self::EightCut => 1,
            Self::EightSqueeze | Self::King => 0,
        }
    }

    /// The length of the shortest walk across so many columns and rows.
    #[inline(always)]
    pub(super) fn length_across(self, columns: u32, rows: u32) -> Cost {
        let (straights, diagonals) = (columns.abs_diff(rows), columns.min(rows));
        Cost(u64::from(straights) * Cost::ONE.0 + u64::from(diagonals) * self.diagonal().0)
    }

    /// The cheapest way to move one cell along both axes.
    #[inline]
    pub(crate) const fn diagonal(self) -> Cost {
        match self {
            Self::Four => Cost::from_steps(2),
            Self::King => Cost::ONE,
            Self::Eight | Self::EightCut | Self::EightSqueeze => Cost::DIAGONAL,
        }
    }
}

impl Topology for Square {
    #[inline]
    fn direction_count(&self) -> u8 {
        if *self == Self::Four { 4 } else { 8 }
    }

    #[inline]
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        let offsets = &Self::OFFSETS[..self.direction_count().into()];
        from.offset(*offsets.get(usize::from(direction.0))?)
    }

    #[inline]
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        self.length_across(from.x.abs_diff(to.x), from.y.abs_diff(to.y))
    }

    #[inline]
    fn length(&self, direction: Direction) -> Cost {
        if direction.0 < 4 { Cost::ONE } else { self.diagonal() }
    }

    #[inline]
    fn corner(&self, from: Pos, direction: Direction) -> Option<Corner> {
        if direction.0 < 4 {
            return None;
        }
        Some(Corner::between(from, self.neighbour(from, direction)?, self.open_needed()))
    }

    #[inline]
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin { tiling: (*self).into(), wrapped: None })
    }
}
