//! The greedy step on a plain `TileGrid`. It is worked in a small window round the unit, where
//! every position is a constant and the rules of movement compile down to a few loads.

use crate::grid::{Grid, Packed, step_from};
use crate::topology::{Direction, Hex, Square, Tiling, Topology};
use crate::values::{Bounds, Pos};

/// Where the unit stands in the window, which makes its row a shifted one under `Hex::OddR`.
const ON_ODD_ROW: Pos = Pos::new(1, 1);
const ON_EVEN_ROW: Pos = Pos::new(1, 2);

/// The stored cells round a unit. The wall that rings the storage stands in for the map's end.
#[derive(Clone, Copy)]
struct Window<'a, T> {
    topology: T,
    unit: Pos,
    cells: Cells<'a>,
}

#[derive(Clone, Copy)]
struct Cells<'a> {
    costs: &'a [u8],
    index: usize,
    stride: usize,
}

impl<T: Topology> Grid for Window<'_, T> {
    type Topology = T;

    #[inline(always)]
    fn bounds(&self) -> Bounds {
        Bounds::new(3, 4).unwrap_or(Bounds::NONE)
    }

    #[inline(always)]
    fn topology(&self) -> &T {
        &self.topology
    }

    #[inline(always)]
    fn cost(&self, pos: Pos) -> u8 {
        let Cells { costs, index, stride } = self.cells;
        let offset =
            (pos.y - self.unit.y) as isize * stride as isize + (pos.x - self.unit.x) as isize;
        costs[index.wrapping_add_signed(offset)]
    }
}

impl<T: Topology> Window<'_, T> {
    /// `left`, `goal` and the result are offsets from the unit.
    #[inline(always)]
    fn nearest(self, [left, goal]: [Pos; 2]) -> Option<Pos> {
        let (left, goal) = (plus(self.unit, left), plus(self.unit, goal));
        // The direction in the low bits breaks ties, and no map is wide enough to overflow.
        let mut least = u64::MAX;
        // Written out, because the compiler will not unroll a loop that is this large at first.
        macro_rules! try_directions {
            ($($way:literal)*) => {$(
                if let Some(to) = self.topology.neighbour(self.unit, Direction($way)) {
                    let key = self.topology.distance_squared(to, goal) << 3 | $way;
                    // Corner rules cost more than distances, so diagonals must earn a look.
                    let promising = to != left && ($way < 4 || key < least);
                    if promising && step_from(&self, self.unit, Direction($way)).is_some() {
                        least = least.min(key);
                    }
                }
            )*};
        }
        try_directions!(0 1 2 3 4 5 6 7);
        let way = (least != u64::MAX).then_some(Direction(least as u8 & 7))?;
        Some(minus(self.topology.neighbour(self.unit, way)?, self.unit))
    }
}

/// The greedy step towards `goal`, or `None` if the grid is not one that has windows.
#[inline]
pub(super) fn greedy_step(
    grid: Packed<'_>,
    [left, from]: [Pos; 2],
    goal: Pos,
) -> Option<Option<Pos>> {
    let layout = &grid.tiles.layout;
    let tiling = layout.tiling.filter(|_| grid.table.is_none())?;
    let cells =
        Cells { costs: &grid.tiles.costs, index: layout.index(from)?, stride: layout.stride };
    let offsets = [minus(left, from), minus(goal, from)];
    macro_rules! nearest {
        ($topology:expr, $unit:expr, $offsets:expr) => {
            Window { topology: $topology, unit: $unit, cells }.nearest($offsets)
        };
    }
    let offset = match tiling {
        Tiling::Square(Square::Four) => nearest!(Square::Four, ON_ODD_ROW, offsets),
        Tiling::Square(Square::Eight) => nearest!(Square::Eight, ON_ODD_ROW, offsets),
        Tiling::Square(Square::EightCut) => nearest!(Square::EightCut, ON_ODD_ROW, offsets),
        Tiling::Square(Square::EightSqueeze | Square::King) => {
            nearest!(Square::King, ON_ODD_ROW, offsets)
        }
        Tiling::Hex(hex) => {
            let offsets = offsets.map(|offset| hex.pointy(offset));
            let offset = match hex.is_shifted(from) {
                true => nearest!(Hex::OddR, ON_ODD_ROW, offsets),
                false => nearest!(Hex::OddR, ON_EVEN_ROW, offsets),
            };
            offset.map(|offset| hex.pointy(offset))
        }
    };
    Some(offset.map(|offset| plus(from, offset)))
}

#[inline(always)]
fn plus(a: Pos, b: Pos) -> Pos {
    Pos::new(a.x.wrapping_add(b.x), a.y.wrapping_add(b.y))
}

#[inline(always)]
fn minus(a: Pos, b: Pos) -> Pos {
    Pos::new(a.x.wrapping_sub(b.x), a.y.wrapping_sub(b.y))
}
