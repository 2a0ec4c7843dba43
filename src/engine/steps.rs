//! A plain queue of steps, which takes a whole set of directions from a cell without a branch.

use super::tile_net::TileNet;
use alloc::vec::Vec;

/// How many steps are taken between moves of the queue's tail to its front.
const BATCH: usize = 256;
/// Set in a queued direction if it starts on a shifted row of hexes.
const SHIFTED: u8 = 8;

/// The members of each set of directions, a byte each: in order, in reverse within each four, and
/// in reverse.
static MEMBERS: [[u64; 256]; 3] = {
    let (mut table, mut case) = ([[0; 256]; 3], 8 * 3 * 256);
    while case > 0 {
        case -= 1;
        let (order, set) = (case / 256 % 3, case % 256);
        let direction = (case / 256 / 3) ^ [0, 3, 7][order];
        if set >> direction & 1 == 1 {
            table[order][set] = table[order][set] << 8 | direction as u64;
        }
    }
    table
};

/// The size of each set, since counting bits is slow on some processors.
static SIZES: [u8; 256] = {
    let (mut table, mut set) = ([0; 256], 0);
    while set < 256 {
        table[set] = set.count_ones() as u8;
        set += 1;
    }
    table
};

/// An order in which to try directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Order {
    #[default]
    Forward,
    /// Straight steps in reverse, then diagonal ones in reverse.
    StraightsFirst,
    Backward,
}

impl Order {
    /// The first of a set of directions.
    #[inline(always)]
    pub(crate) fn first(self, set: u8) -> u8 {
        MEMBERS[self as usize][usize::from(set)] as u8
    }
}

/// A queued direction.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Way {
    offset: isize,
    pub(crate) length: u32,
    pub(crate) lands_shifted: bool,
    /// The opposite direction.
    pub(crate) back: u8,
    /// The steps on from its end to cells that its origin cannot reach as cheaply.
    pub(crate) onward: u8,
}

impl Way {
    fn new<const N: usize>(net: &TileNet<'_, N>, queued: u8) -> Self {
        let (shifted, direction) = (queued & SHIFTED != 0, usize::from(queued % 8));
        let shift = TileNet::<N>::shift(shifted, direction);
        let lands_shifted = N == 6 && shifted == (shift.1 == 0);
        let is_onward = |next: usize| {
            let (columns, rows) = TileNet::<N>::shift(lands_shifted, next);
            let total = (shift.0 + columns, shift.1 + rows);
            let mut straights = 0..if N == 8 { 4 } else { N };
            total != (0, 0) && straights.all(|way| TileNet::<N>::shift(shifted, way) != total)
        };
        Self {
            offset: net.offset(0, shift) as isize,
            length: if N == 8 && direction >= 4 { net.moves.diagonal } else { net.moves.straight },
            lands_shifted,
            back: TileNet::<N>::opposite(direction as u8),
            onward: (0..N).fold(0, |set, next| set | u8::from(is_onward(next)) << next),
        }
    }
}

/// The steps to queue from a cell.
#[derive(Clone, Copy)]
pub(crate) struct Fan {
    pub(crate) set: u8,
    pub(crate) order: Order,
    pub(crate) is_shifted: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Steps {
    origins: Vec<u32>,
    directions: Vec<u8>,
    len: usize,
    ways: [Way; 16],
    /// The stride, the directions and the lengths that `ways` were made for.
    shape: (usize, usize, u32, u32),
}

impl Steps {
    #[inline]
    pub(crate) fn reset<const N: usize>(&mut self, net: &TileNet<'_, N>) {
        let shape = (net.layout.stride, N, net.moves.straight, net.moves.diagonal);
        if core::mem::replace(&mut self.shape, shape) != shape {
            self.ways = core::array::from_fn(|queued| Way::new(net, queued as u8));
        }
        self.len = 0;
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn push(&mut self, cell: usize, fan: Fan) {
        self.make_room(8);
        self.len = append::<8>((&mut self.origins, &mut self.directions), self.len, cell, fan);
    }

    #[inline]
    fn make_room(&mut self, more: usize) {
        if self.origins.len() < self.len + more {
            // Doubling would leave a field with far more memory than its frontier needs.
            let room = self.len + self.len / 8 + more;
            self.origins.reserve_exact(room - self.origins.len());
            self.directions.reserve_exact(room - self.origins.len());
            self.origins.resize(room, 0);
            self.directions.resize(room, 0);
        }
    }

    /// Empties the queue. `take` is given the two ends of each step and answers with the steps on
    /// from the second, which without diagonals are at most four. `taken` is shown the
    /// origins of each batch, and how many steps are waiting.
    #[inline(always)]
    pub(crate) fn drain<const N: usize>(
        &mut self,
        mut take: impl FnMut(usize, usize, &Way) -> Fan,
        mut taken: impl FnMut(&[u32], usize),
    ) {
        let mut head = 0;
        while head < self.len {
            if 4 * head >= self.len {
                self.origins.copy_within(head..self.len, 0);
                self.directions.copy_within(head..self.len, 0);
                (head, self.len) = (0, self.len - head);
            }
            self.make_room((BATCH + 1) * N);
            let (origins, first, mut tail) = (&mut self.origins[..], head, self.len);
            let directions = &mut self.directions[..origins.len()];
            while head < tail && head < first + BATCH {
                let (from, way) =
                    (origins[head] as usize, &self.ways[usize::from(directions[head] % 16)]);
                let to = from.wrapping_add_signed(way.offset);
                let (queue, fan) = ((&mut *origins, &mut *directions), take(from, to, way));
                tail = if N == 8 {
                    append::<8>(queue, tail, to, fan)
                } else {
                    append::<4>(queue, tail, to, fan)
                };
                head += 1;
            }
            taken(&origins[first..head], tail - head);
            self.len = tail;
        }
        self.len = 0;
    }
}

/// Writes `MOST` steps whatever the size of the set, and returns the new tail.
#[inline(always)]
fn append<const MOST: usize>(
    (origins, directions): (&mut [u32], &mut [u8]),
    tail: usize,
    cell: usize,
    fan: Fan,
) -> usize {
    let shifted = u64::from(fan.is_shifted) * u64::from_ne_bytes([SHIFTED; 8]);
    let members = MEMBERS[fan.order as usize][usize::from(fan.set)] | shifted;
    origins[tail..tail + MOST].fill(cell as u32);
    directions[tail..tail + MOST].copy_from_slice(&members.to_le_bytes()[..MOST]);
    tail + usize::from(SIZES[usize::from(fan.set)])
}
