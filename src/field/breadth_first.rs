//! `Checkerboard` where every step costs the same: one queue yields distances and arrows together.
//!
//! A cell claims its neighbours without a branch: it reads which are free, marks them all as taken,
//! and queues the free ones from a table.

use super::tile_claims::{ARROW, IS_FREE, Mark, POINTS};
use crate::engine::{Lane, Order, TileNet};
use alloc::vec::Vec;

/// A queued cell is the first index of its block, above its arrow in so many bits.
const ARROW_BITS: u32 = 4;
/// No index may reach this.
pub(super) const MOST_CELLS: usize = 1 << (u32::BITS - ARROW_BITS);
/// How many cells share one check that the queue has room for what they claim.
const BATCH: usize = 128;
const ROOM: usize = 1024;

/// What to add to a queued cell to queue each of a set of its neighbours. Last, how many they are.
type Claimed = [u32; 8];

#[derive(Clone, Debug, Default)]
pub(super) struct Rings {
    /// The cells at one distance, and those found beyond them.
    rings: [Vec<u32>; 2],
    /// By the shift of the row, the parity of the index, and the set.
    claimed: Vec<Claimed>,
    /// The stride and the orders that `claimed` was made for. Its length tells the tiling.
    shape: (usize, [Order; 2]),
}

impl Rings {
    /// Fills blank distances and marks from `goals`, in their order. `orders` are those of even and
    /// odd indices. Returns false if the distances do not fit.
    #[inline(never)]
    pub(super) fn spread<L: Lane, const N: usize>(
        &mut self,
        net: &TileNet<'_, N>,
        (distances, marks): (&mut [L], &mut [Mark]),
        (goals, orders): (&mut dyn Iterator<Item = usize>, [Order; 2]),
    ) -> bool {
        self.tabulate(net, orders);
        let ([ring, beyond], mut step) = (&mut self.rings, 0);
        ring.clear();
        for cell in goals {
            (marks[cell][IS_FREE], step) = (0, net.entry(cell, 0));
            ring.push((net.block(cell).start as u32) << ARROW_BITS);
        }
        let (mut count, mut distance) = (ring.len(), 0);
        while count > 0 {
            if distance >= L::FAR.into() - net.moves.headroom() {
                return false;
            }
            count = ring[..count].chunks(BATCH).fold(0, |found, batch| {
                if beyond.len() < found + ROOM + 8 {
                    beyond.resize(found + ROOM + 8, 0);
                }
                let queues = (batch, &mut beyond[found..]);
                found + expand(net, &self.claimed, (distances, marks), queues, L::clamped(distance))
            });
            distance += step;
            core::mem::swap(ring, beyond);
        }
        true
    }

    fn tabulate<const N: usize>(&mut self, net: &TileNet<'_, N>, orders: [Order; 2]) {
        let shape = (net.layout.stride, orders);
        if core::mem::replace(&mut self.shape, shape) == shape && self.claimed.len() == cases(N) {
            return;
        }
        self.claimed.clear();
        self.claimed.extend((0..cases(N)).map(|case| {
            let (shifted, order) = (case >> N > 1, orders[(case >> N) % 2]);
            let (mut set, mut claimed) = ((case % (1 << N)) as u8, [0; 8]);
            while set != 0 {
                let direction = order.first(set);
                let offset = net.offset(0, TileNet::<N>::shift(shifted, direction.into())) as u32;
                claimed[claimed[7] as usize] =
                    offset << ARROW_BITS | u32::from(POINTS | TileNet::<N>::opposite(direction));
                (set, claimed[7]) = (set ^ 1 << direction, claimed[7] + 1);
            }
            claimed
        }));
    }
}

const fn cases(directions: usize) -> usize {
    (if directions == 6 { 4 } else { 2 }) << directions
}

/// Lets a batch of cells claim their free neighbours, and returns how many there were.
#[inline(always)]
fn expand<L: Lane, const N: usize>(
    net: &TileNet<'_, N>,
    claimed: &[Claimed],
    (distances, marks): (&mut [L], &mut [Mark]),
    (batch, beyond): (&[u32], &mut [u32]),
    distance: L,
) -> usize {
    let (net, claimed, beyond) = (*net, &claimed[..cases(N)], &mut beyond[..ROOM + 8]);
    let (distances, middle, mut count) = (&mut distances[..marks.len()], net.in_block((0, 0)), 0);
    for &queued in batch {
        let first = (queued >> ARROW_BITS) as usize;
        let (block, shifted) = (first..first + 2 * middle + 1, net.is_shifted(first + middle));
        distances[block.clone()][middle] = distance;
        // The stride is odd, so a cell and the first of its block have one parity.
        let (marks, mut case) = (&mut marks[block], 2 * usize::from(shifted) + first % 2);
        marks[middle][ARROW] = queued as u8;
        for direction in (0..N).rev() {
            let mark = &mut marks[net.in_block(TileNet::<N>::shift(shifted, direction))];
            case = 2 * case + usize::from(core::mem::take(&mut mark[IS_FREE]));
        }
        let (claimed, lanes) = (claimed[case % cases(N)], N.next_power_of_two());
        for (slot, add) in beyond[count % ROOM..][..lanes].iter_mut().zip(claimed) {
            *slot = (queued >> ARROW_BITS << ARROW_BITS).wrapping_add(add);
        }
        count += claimed[7] as usize;
    }
    count
}
