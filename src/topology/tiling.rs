use super::{Builtin, Corner, Direction, Hex, Square, Topology};
use crate::values::{Cost, Pos};

/// Any built-in topology, chosen at run time. [`Square`] and [`Hex`] convert into it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tiling {
    /// Square cells.
    Square(Square),
    /// Hexagonal cells.
    Hex(Hex),
}

impl Tiling {
    /// All nine, for menus and tests.
    pub const ALL: [Self; 9] = [
        Self::Square(Square::Four),
        Self::Square(Square::Eight),
        Self::Square(Square::EightCut),
        Self::Square(Square::EightSqueeze),
        Self::Square(Square::King),
        Self::Hex(Hex::OddR),
        Self::Hex(Hex::EvenR),
        Self::Hex(Hex::OddQ),
        Self::Hex(Hex::EvenQ),
    ];

    /// The direction that moves by so many columns and rows from a cell.
    #[inline(always)]
    pub(crate) fn direction_of(self, from: Pos, offset: (i32, i32)) -> Option<Direction> {
        const SQUARE: [[u8; 3]; 3] = [[5, 1, 6], [3, u8::MAX, 2], [7, 0, 4]];
        let way = match self {
            Self::Square(_) => {
                let [column, row] = [offset.0, offset.1].map(|by| by.wrapping_add(1) as usize);
                *SQUARE.get(row)?.get(column)?
            }
            Self::Hex(hex) => hex.offsets(from).iter().position(|&step| step == offset)? as u8,
        };
        (way < self.direction_count()).then_some(Direction(way))
    }

    /// The direction that undoes another.
    #[inline]
    pub(crate) fn opposite(self, Direction(way): Direction) -> Direction {
        Direction(if matches!(self, Self::Hex(_)) { (way + 3) % 6 } else { way ^ 1 })
    }
}

impl Default for Tiling {
    fn default() -> Self {
        Square::default().into()
    }
}

impl From<Square> for Tiling {
    #[inline]
    fn from(square: Square) -> Self {
        Self::Square(square)
    }
}

impl From<Hex> for Tiling {
    #[inline]
    fn from(hex: Hex) -> Self {
        Self::Hex(hex)
    }
}

macro_rules! either {
    ($tiling:ident . $($call:tt)*) => {
        match $tiling {
            Tiling::Square(square) => square.$($call)*,
            Tiling::Hex(hex) => hex.$($call)*,
        }
    };
}

impl Topology for Tiling {
    #[inline]
    fn direction_count(&self) -> u8 {
        either!(self.direction_count())
    }

    #[inline]
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        either!(self.neighbour(from, direction))
    }

    #[inline]
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        either!(self.estimate(from, to))
    }

    #[inline]
    fn length(&self, direction: Direction) -> Cost {
        either!(self.length(direction))
    }

    #[inline]
    fn corner(&self, from: Pos, direction: Direction) -> Option<Corner> {
        either!(self.corner(from, direction))
    }

    #[inline]
    fn distance_squared(&self, from: Pos, to: Pos) -> u64 {
        either!(self.distance_squared(from, to))
    }

    #[inline]
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin { tiling: *self, wrapped: None })
    }
}
