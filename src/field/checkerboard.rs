//! Arrows by the classic queue, over finished distances.

use super::arrows::{ARRIVED, CUT_OFF};
use super::ties::Priority;
use crate::engine::{Distance, Net, TileNet};
use crate::values::{Cost, Pos};
use alloc::collections::VecDeque;

/// Where the arrows go. Every cell starts without one.
pub(super) trait Claims {
    fn is_claimed(&self, cell: usize) -> bool;
    fn set_arrived(&mut self, cell: usize);
    /// Points `cell` at `by`, from which it lies in `direction` unless a portal joins them.
    fn claim(&mut self, cell: usize, by: usize, direction: Option<u8>);
}

/// `seeds` are in row-major order.
#[inline]
pub(super) fn claim_arrows<D: Distance>(
    net: &impl Net,
    distances: &[D],
    (seeds, priority): (&[(Pos, Cost)], Priority),
    queue: &mut VecDeque<u32>,
    arrows: &mut impl Claims,
) {
    queue.clear();
    for cell in seeds.iter().filter_map(|seed| net.index(seed.0)) {
        if !arrows.is_claimed(cell) && distances[cell].into() < net.best_through(distances, cell) {
            arrows.set_arrived(cell);
            queue.push_back(cell as u32);
        }
    }
    while let Some(cell) = queue.pop_front() {
        let cell = cell as usize;
        let (here, reversed) = (distances[cell].into(), priority.is_reversed(net.pos(cell)));
        let mut offer = |(from, cost): (usize, u64), direction: Option<u8>| {
            if arrows.is_claimed(from) {
                return;
            }
            let open = net.is_open(from);
            let best =
                if open { distances[from].into() } else { net.best_through(distances, from) };
            if here.checked_add(cost) == Some(best) {
                arrows.claim(from, cell, direction);
                if open {
                    queue.push_back(from as u32);
                }
            }
        };
        for rank in 0..net.directions() {
            let direction = priority.rank(reversed, rank);
            if let Some(step) = net.step_into(cell, direction) {
                offer(step, Some(direction));
            }
        }
        net.portals_into(cell).for_each(|step| offer(step, None));
    }
}

/// Arrows as the tile engine stores them.
pub(super) struct TileClaims<'a, const N: usize>(pub(super) &'a mut [u8]);

impl<const N: usize> Claims for TileClaims<'_, N> {
    #[inline(always)]
    fn is_claimed(&self, cell: usize) -> bool {
        self.0[cell] < CUT_OFF
    }

    #[inline(always)]
    fn set_arrived(&mut self, cell: usize) {
        self.0[cell] = ARRIVED;
    }

    #[inline(always)]
    fn claim(&mut self, cell: usize, _by: usize, direction: Option<u8>) {
        self.0[cell] = TileNet::<N>::opposite(direction.unwrap_or_default());
    }
}
