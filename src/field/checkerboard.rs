//! Arrows by the classic queue, over finished distances.

use super::ties::Priority;
use crate::engine::{Distance, Net};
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
            let is_its_step = if open {
                here.checked_add(cost) == Some(distances[from].into())
            } else {
                way_out(net, distances, from, priority).is_some_and(|(to, _)| to == cell)
            };
            if is_its_step {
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

/// The cell that the best step out of one leads to, and the distance by it. Portals lose ties.
pub(super) fn way_out<D: Distance>(
    net: &impl Net,
    distances: &[D],
    cell: usize,
    priority: Priority,
) -> Option<(usize, u64)> {
    let reversed = priority.is_reversed(net.pos(cell));
    let steps =
        (0..net.directions()).filter_map(|rank| net.step_from(cell, priority.rank(reversed, rank)));
    let reached = steps.chain(net.portals_from(cell)).filter(|&(to, _)| distances[to] != D::FAR);
    reached
        .map(|(to, cost)| (to, distances[to].into().saturating_add(cost)))
        .min_by_key(|way| way.1)
}
