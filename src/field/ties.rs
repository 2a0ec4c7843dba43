use crate::grid::CellLayout;
use crate::topology::{Square, Tiling, Topology};
use crate::values::Pos;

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
    /// topology's order where `x + y` is even and in reverse where it is odd. A repair redoes
    /// every arrow.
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

/// A [`Priority`] in the form that vectors need.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Phases {
    /// The phase of stored column 0, which repeats every eight rows.
    pub(super) of_row: [u8; 8],
    pub(super) bit: u8,
    /// The bits of a direction to flip, to put the directions in reverse.
    pub(super) reversal: u8,
}

impl Phases {
    /// A direction's rank on this stored cell is its number with these bits flipped.
    #[inline(always)]
    pub(super) fn flip(&self, column: usize, row: usize) -> u8 {
        let phase = self.of_row[row % 8].wrapping_add(column as u8);
        core::hint::select_unpredictable(phase & self.bit == 0, 0, self.reversal)
    }
}

impl Priority {
    pub(super) fn new(rule: TieBreak, topology: &impl Topology) -> Self {
        let tiling = topology.builtin().map(|builtin| builtin.tiling);
        Self { rule, tiling, directions: topology.direction_count() }
    }

    /// A number that grows by one from column to column, and the bit of it that reverses a cell's
    /// order. Every step changes a staircase's phase by 1, 2 or 3 of 4, so no direction is taken
    /// three times running while another ties with it.
    #[inline]
    fn phase(self, pos: Pos) -> (u8, u8) {
        let (x, y) = (i64::from(pos.x), i64::from(pos.y));
        match (self.rule, self.tiling) {
            (TieBreak::Straight, _) => (0, 0),
            (TieBreak::Checkerboard, _) | (_, None | Some(Tiling::Square(Square::Four))) => {
                ((x + y) as u8, 1)
            }
            (_, Some(Tiling::Square(_))) => ((x + 2 * y) as u8, 2),
            (_, Some(Tiling::Hex(hex))) => {
                let (q, r) = hex.axial(pos);
                ((q + 2 * r) as u8, 2)
            }
        }
    }

    /// Whether the cell tries its directions in reverse.
    #[inline]
    pub(super) fn is_reversed(self, pos: Pos) -> bool {
        let (phase, bit) = self.phase(pos);
        phase & bit != 0
    }

    pub(super) fn phases(self, layout: &CellLayout) -> Phases {
        Phases {
            of_row: core::array::from_fn(|row| self.phase(layout.pos_at((0, row))).0),
            bit: self.phase(Pos::default()).1,
            reversal: if self.tiling == Some(Square::King.into()) { 3 } else { 7 },
        }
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
