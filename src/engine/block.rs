//! The cells around one cell, in one short vector: three rows of four lanes. The last lane of each
//! row is never a neighbour.

use super::tile_net::TileNet;
use crate::grid::Turns;
use crate::topology::{Hex, Square};
use fearless_simd::{prelude::*, u8x16, u32x4};

/// How many sets of lanes there are.
const SETS: usize = 1 << 11;

/// The directions that a set of lanes lie in: on squares, then from a plain and from a shifted row
/// of hexes.
static DIRECTIONS: [[u8; SETS]; 3] =
    [directions(&Square::OFFSETS), directions(&Hex::OFFSETS[0]), directions(&Hex::OFFSETS[1])];

const fn directions(offsets: &[(i32, i32)]) -> [u8; SETS] {
    let (mut table, mut case) = ([0; SETS], 0);
    while case < SETS * offsets.len() {
        let (lanes, direction) = (case % SETS, case / SETS);
        let (columns, rows) = offsets[direction];
        table[lanes] |= (lanes >> (4 * rows + columns + 5) & 1) as u8 * (1 << direction);
        case += 1;
    }
    table
}

/// Evaluates `$work` with `$simd` bound to the instructions that every processor of the target has.
/// For one cell, asking for wider ones would cost more than they save.
macro_rules! short_vectors {
    ($simd:ident => $work:expr) => {
        fearless_simd::dispatch!(fearless_simd::Level::baseline(), $simd => $work)
    };
}
pub(crate) use short_vectors;

impl<const N: usize> TileNet<'_, N> {
    /// The rows of a cell's block.
    #[inline(always)]
    pub(crate) fn rows_around<T: Copy + Default>(&self, entries: &[T], cell: usize) -> [[T; 4]; 3] {
        let (first, stride) = (self.block(cell).start, self.in_block((-1, 0)));
        let entries = &entries[first..first + 2 * stride + 4];
        let row = |at: usize| entries[at..].first_chunk().copied().unwrap_or_default();
        [row(0), row(stride), row(2 * stride)]
    }

    #[inline(always)]
    pub(crate) fn costs_around<S: Simd>(&self, simd: S, cell: usize) -> u8x16<S> {
        let [above, beside, below] = self.rows_around(self.costs, cell);
        let word = u32::from_ne_bytes;
        u32x4::simd_from(simd, [word(above), word(beside), word(below), 0]).bitcast()
    }

    /// A bit for each direction whose lane is set.
    #[inline(always)]
    pub(crate) fn directions_of(lanes: u64, shifted: bool) -> u8 {
        // Added, not tested: a branch on the row would be mispredicted.
        let table = if N == 6 { 1 + usize::from(shifted) } else { 0 };
        DIRECTIONS[table][lanes as usize % SETS] & u8::MAX >> (8 - N)
    }

    /// A bit for each legal step out of the middle of a block.
    #[inline(always)]
    pub(crate) fn legal_ways<S: Simd>(&self, costs: u8x16<S>, shifted: bool) -> u8 {
        let open = Self::directions_of(!costs.simd_eq(0).to_bitmask(), shifted);
        if N == 8 { Turns::of(self.moves.open_needed).legal[usize::from(open)] } else { open }
    }
}
