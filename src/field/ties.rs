use crate::engine::Order;
use crate::grid::CellLayout;
use crate::topology::{Square, Tiling, Topology};
use crate::values::Pos;
use core::array::from_fn;

/// Which way a field points where several steps are equally good. Distances never depend on it.
///
/// ```text
///  Staircase     Straight
///  S . . .       S . . .
///  * * . .       * . . .
///  . * * .       * . . .
///  . . * G       * * * G
/// ```
///
/// Under every rule, [`Square::King`] tries straight steps before diagonal ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// Zigzags along diagonals. Each cell tries the topology's directions in order or in reverse,
    /// by its position alone, so repairs stay local.
    #[default]
    Staircase,
    /// The classic tower-defence search, which also zigzags. Goals enter a queue in row-major
    /// order; a cell leaving it claims the unclaimed neighbours whose cheapest step it is, in the
    /// topology's order where `x + y` is even and in reverse where it is odd. A wall is never
    /// claimed, and tries the directions in that order itself. A repair redoes every arrow.
    Checkerboard,
    /// Every cell tries the directions in the same order: long straight legs and few turns.
    Straight,
}

/// A tie rule on one topology: the order in which each cell tries its directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Priority {
    pub(super) rule: TieBreak,
    tiling: Option<Tiling>,
    directions: u8,
}

/// A [`Priority`] as a table, which repeats every four stored columns and eight rows.
pub(super) type Orders = [[Order; 4]; 8];

impl Priority {
    pub(super) fn new(rule: TieBreak, topology: &impl Topology) -> Self {
        let tiling = topology.builtin().map(|builtin| builtin.tiling);
        Self { rule, tiling, directions: topology.direction_count() }
    }

    /// Whether the cell tries its directions in reverse. Every step changes a staircase's phase by
    /// 1, 2 or 3 of 4, so no direction is taken three times running while another ties with it.
    #[inline]
    pub(super) fn is_reversed(self, pos: Pos) -> bool {
        let (x, y) = (i64::from(pos.x), i64::from(pos.y));
        match (self.rule, self.tiling) {
            (TieBreak::Straight, _) => false,
            (TieBreak::Checkerboard, _) | (_, None | Some(Tiling::Square(Square::Four))) => {
                (x + y) & 1 != 0
            }
            (_, Some(Tiling::Square(_))) => (x + 2 * y) & 2 != 0,
            (_, Some(Tiling::Hex(hex))) => {
                let (q, r) = hex.axial(pos);
                (q + 2 * r) & 2 != 0
            }
        }
    }

    #[inline]
    pub(super) fn order(self, pos: Pos) -> Order {
        match (self.is_reversed(pos), self.tiling) {
            (false, _) => Order::Forward,
            (true, Some(Tiling::Square(Square::King))) => Order::StraightsFirst,
            (true, _) => Order::Backward,
        }
    }

    pub(super) fn orders(self, layout: &CellLayout) -> Orders {
        from_fn(|row| from_fn(|column| self.order(layout.pos_at((column, row)))))
    }

    /// A direction's place in the order, lowest first. The mapping is its own inverse.
    #[inline]
    pub(super) fn rank(self, reversed: bool, direction: u8) -> u8 {
        match (reversed, self.tiling) {
            (false, _) => direction,
            (true, Some(Tiling::Square(Square::King))) => direction ^ 3,
            (true, _) => self.directions.wrapping_sub(1).wrapping_sub(direction),
        }
    }
}
