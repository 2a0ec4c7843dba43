use super::{Builtin, Direction, Topology};
use crate::values::{Cost, Pos};

/// Hexagonal cells in offset coordinates: plain columns and rows, every other one shifted.
///
/// Parity follows the absolute coordinate, below zero too.
///
/// ```text
///  OddR         EvenR        OddQ        EvenQ
///  a b c         a b c       a   c         b
///   d e f       d e f          b         a   c
///  g h i         g h i       d   f         e
///                              e         d   f
/// ```
///
/// Directions start at the upper left. They run clockwise on pointy-top hexes (`OddR`, `EvenR`)
/// and anticlockwise on flat-top ones, which are their mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hex {
    /// Pointy tops; odd rows are shifted towards +x.
    OddR,
    /// Pointy tops; even rows are shifted towards +x.
    EvenR,
    /// Flat tops; odd columns are shifted towards +y.
    OddQ,
    /// Flat tops; even columns are shifted towards +y.
    EvenQ,
}

impl Hex {
    /// Pointy-top steps from an unshifted row, then from a shifted one.
    pub(crate) const OFFSETS: [[(i32, i32); 6]; 2] = [
        [(-1, -1), (0, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)],
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 0)],
    ];

    /// The columns and rows that each direction moves by from a cell.
    #[inline(always)]
    pub(crate) fn offsets(self, from: Pos) -> &'static [(i32, i32); 6] {
        const FLAT: [[(i32, i32); 6]; 2] = [
            [(-1, -1), (-1, 0), (0, 1), (1, 0), (1, -1), (0, -1)],
            [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (0, -1)],
        ];
        &(if self.is_flat() { &FLAT } else { &Self::OFFSETS })[usize::from(self.is_shifted(from))]
    }

    #[inline]
    pub(crate) const fn is_flat(self) -> bool {
        matches!(self, Self::OddQ | Self::EvenQ)
    }

    /// Mirrors a flat-top cell into the pointy-top frame, and back.
    #[inline]
    pub(crate) const fn pointy(self, pos: Pos) -> Pos {
        if self.is_flat() { pos.transposed() } else { pos }
    }

    /// Whether the cell's row (its column, on flat tops) is a shifted one.
    #[inline]
    pub(crate) const fn is_shifted(self, pos: Pos) -> bool {
        (self.pointy(pos).y & 1 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }

    /// Axial coordinates in the pointy-top frame, where each direction is a constant offset.
    #[inline]
    pub(crate) const fn axial(self, pos: Pos) -> (i64, i64) {
        let Pos { x, y } = self.pointy(pos);
        let even = matches!(self, Self::EvenR | Self::EvenQ) as i64;
        (x as i64 - ((y as i64 + even) >> 1), y as i64)
    }

    #[inline]
    pub(crate) fn axial_gap(self, from: Pos, to: Pos) -> (i64, i64) {
        let (from, to) = (self.axial(from), self.axial(to));
        (to.0 - from.0, to.1 - from.1)
    }
}

impl Topology for Hex {
    #[inline]
    fn direction_count(&self) -> u8 {
        6
    }

    #[inline]
    fn neighbour(&self, from: Pos, direction: Direction) -> Option<Pos> {
        from.offset(*self.offsets(from).get(usize::from(direction.0))?)
    }

    #[inline]
    fn estimate(&self, from: Pos, to: Pos) -> Cost {
        let (q, r) = self.axial_gap(from, to);
        Cost((q.unsigned_abs() + r.unsigned_abs() + (q + r).unsigned_abs()) / 2 * Cost::ONE.0)
    }

    #[inline]
    fn distance_squared(&self, from: Pos, to: Pos) -> u64 {
        let (q, r) = self.axial_gap(from, to);
        let (across, down) = ((2 * q + r).unsigned_abs(), r.unsigned_abs());
        across.saturating_mul(across).saturating_add((down * down).saturating_mul(3)) / 4
    }

    #[inline]
    fn builtin(&self) -> Option<Builtin> {
        Some(Builtin { tiling: (*self).into(), wrapped: None })
    }
}
